"""Finds empty frames, and the loose pieces round them."""
