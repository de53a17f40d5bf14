"""Reads what a person has written or drawn."""
