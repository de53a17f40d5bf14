"""Puzzles of pieces in the plane, with no board."""
