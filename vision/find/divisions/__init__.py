"""Finds long divisions, whose boxes stand in rows at uneven distances."""
