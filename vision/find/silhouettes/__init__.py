"""Finds silhouettes in a picture and turns them into polygons. Start at `finder.find_silhouettes`."""
