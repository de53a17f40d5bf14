"""Reads the lists beside a board."""
