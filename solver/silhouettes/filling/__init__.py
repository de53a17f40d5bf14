"""Fills a silhouette with a set of pieces, as in Tangram."""

from solver.silhouettes.filling.check import UNFINISHED, check_filling
from solver.silhouettes.filling.search import fill

__all__ = ["UNFINISHED", "check_filling", "fill"]
