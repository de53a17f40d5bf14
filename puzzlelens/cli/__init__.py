"""The command line. `commands` declares it, and the other modules do the work."""
