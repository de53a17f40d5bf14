"""HullGrams: the silhouette is the convex hull of the pieces."""

from solver.silhouettes.hulls.check import UNFINISHED, check_hull
from solver.silhouettes.hulls.generating import generate_hull
from solver.silhouettes.hulls.rules import HullRules
from solver.silhouettes.hulls.search import solve_hull

__all__ = ["UNFINISHED", "HullRules", "check_hull", "generate_hull", "solve_hull"]
