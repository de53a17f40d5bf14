"""Reads the print of a Sudoku's extra rules."""
