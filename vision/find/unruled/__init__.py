"""Finds grids with no lines, from the spacing of their letters."""
