"""Reads the clues at the ends of rows and columns."""
