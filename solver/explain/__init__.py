"""Hints, conflicts, and verdicts on a person's work."""
