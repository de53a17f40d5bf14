"""Puzzles as text in the formats that other programs use."""
