"""Which silhouette genre a title or a figure's own shape allows."""

import re
from collections.abc import Sequence

import shapely

from solver.genre import Genre
from solver.silhouettes.figure import Silhouette

# A hull fills this share of its own convex hull, even as read from a photo.
CONVEX = 0.97
_VERSION = re.compile(r"(?i)grams?\W*(?:version\W*|v\.?\s*)?([123]|lite)\b")


def id_in(title: str, named: Sequence[Genre]) -> str | None:
    """Of the genres that the title names. HullGrams may be played with the tangram set, and has versions."""
    genre = max(named, key=lambda each: (each.id == "hullgrams", each.laying is not None), default=None)
    if genre and genre.id == "hullgrams" and (version := _VERSION.search(title)):
        return f"hullgrams-{version[1].lower().replace('lite', '1')}"
    return genre.id if genre else None


def ids_for(figure: Silhouette, asked: Sequence[str]) -> tuple[str, ...]:
    corners = [corner for ring in figure.outlines for corner in ring]
    is_convex = figure.area > CONVEX * shapely.multipoints(corners).convex_hull.area
    return tuple(genre for genre in asked if genre == "tangram" or is_convex)
