"""Finds and reads boards of hexagons."""
