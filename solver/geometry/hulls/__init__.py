"""HullGrams: the silhouette is the convex hull of the pieces."""

from solver.geometry.hulls.check import UNFINISHED, check_hull
from solver.geometry.hulls.generating import generate_hull
from solver.geometry.hulls.rules import HullRules
from solver.geometry.hulls.search import solve_hull

__all__ = ["UNFINISHED", "HullRules", "check_hull", "generate_hull", "solve_hull"]
