"""Drawn graphs: circles and boxes with lines between them, and quilts."""
