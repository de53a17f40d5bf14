"""A silhouette, and pieces laid in it."""

from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
"""(y, x), with y growing downwards."""
Ring = tuple[Point, ...]
"""A polygon's corners in order, either way round. The first is not repeated at the end."""


@dataclass(frozen=True)
class Silhouette:
    """One figure, in any unit. It has several outlines when its parts lie apart or meet only at points."""

    outlines: tuple[Ring, ...]
    holes: tuple[Ring, ...] = ()
    accuracy: float = 0.0
    """How far its edges may be from the truth, in its own unit; 0 for a typed figure."""


@dataclass(frozen=True)
class Arrangement:
    pieces: tuple[Ring, ...]
    """In the silhouette's coordinates, in the order of the piece set."""
    scale: float
    """Silhouette units to one piece unit."""
    overlap: float
    """Intersection over union of the silhouette and the figure that the pieces make."""


@dataclass(frozen=True)
class Attempt:
    arrangement: Arrangement | None
    ending: Literal["found", "impossible", "none-found", "timeout"]
    """Only a proof gives "impossible"."""
    reason: str
    """Fit to show a user."""
