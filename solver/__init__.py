"""Puzzles, their rules and their solutions. No pixels."""
