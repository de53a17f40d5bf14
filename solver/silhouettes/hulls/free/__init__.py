"""Hulls whose pieces have no list of poses to choose from: they turn by any angle, or some are circles.

A point is the complex number y + ix, so that turning is multiplying.
"""
