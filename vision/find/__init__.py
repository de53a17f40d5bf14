"""Finds grids and silhouettes in a picture, before any is given a meaning."""
