"""Readers for what is printed in and round a board. A layout picks among them."""
