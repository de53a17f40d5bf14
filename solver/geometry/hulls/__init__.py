"""HullGrams: the silhouette is the convex hull of the pieces."""

from solver.geometry.hulls.check import BROKEN_RULES, UNFINISHED, check_hull
from solver.geometry.hulls.generating import generate_hull
from solver.geometry.hulls.rules import VERSION_1, VERSION_2, VERSION_3, HullRules
from solver.geometry.hulls.search import solve_hull

__all__ = [
    "BROKEN_RULES",
    "UNFINISHED",
    "VERSION_1",
    "VERSION_2",
    "VERSION_3",
    "HullRules",
    "check_hull",
    "generate_hull",
    "solve_hull",
]
