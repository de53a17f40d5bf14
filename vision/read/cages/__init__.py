"""Reads cages: where their labels stand, what those say, and which cells each takes in."""
