"""The one network, which reads a cell at a time."""
