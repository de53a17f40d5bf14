"""Photograph a paper puzzle and see the solution drawn on it."""
