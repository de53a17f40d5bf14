"""Finds boards by growing a lattice from local seen, then deciding cell by cell what belongs."""
