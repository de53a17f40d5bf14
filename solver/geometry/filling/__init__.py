"""Fills a silhouette with a set of pieces, as in Tangram."""

from solver.geometry.filling.check import UNFINISHED, check_filling
from solver.geometry.filling.search import fill

__all__ = ["UNFINISHED", "check_filling", "fill"]
