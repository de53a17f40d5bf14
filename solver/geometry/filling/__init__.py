"""Fills a silhouette with a set of pieces, as in Tangram."""

from solver.geometry.filling.check import BROKEN_RULES, UNFINISHED, check_filling
from solver.geometry.filling.search import fill

__all__ = ["BROKEN_RULES", "UNFINISHED", "check_filling", "fill"]
