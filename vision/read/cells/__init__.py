"""Reads the outline of a board and what stands in its cells."""
