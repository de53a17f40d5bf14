"""Compares pictures: finds a page's panels, registers them, and measures how unlike their parts are."""
