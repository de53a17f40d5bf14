"""One module or package per genre. Each lists its records in `GENRES`."""
