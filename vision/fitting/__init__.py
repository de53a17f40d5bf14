"""Reads a sighted board under one layout, a kind of print at a time."""
