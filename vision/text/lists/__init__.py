"""Reads the words that are listed beside a board."""
