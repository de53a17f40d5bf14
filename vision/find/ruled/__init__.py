"""Finds boards by growing a lattice from local evidence, then deciding cell by cell what belongs."""
