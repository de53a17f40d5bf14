"""Reads an upright grid under one layout, a kind of clue at a time."""
