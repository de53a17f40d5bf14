"""The small model that reads one cell at a time."""
