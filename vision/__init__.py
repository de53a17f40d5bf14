"""Pixels in, readings out, and marks back onto pixels. Names no genre."""
