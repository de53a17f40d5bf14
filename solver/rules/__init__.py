"""Constraints that are not tied to one genre."""
