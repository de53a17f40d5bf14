"""Reads heavy lines between cells."""
