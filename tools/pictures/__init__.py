"""Draws picture puzzles by seed, each with its true answer."""
