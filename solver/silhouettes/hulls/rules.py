"""Which pieces a HullGrams puzzle has, and how they may be turned."""

from dataclasses import dataclass

import numpy as np
import shapely

from solver.errors import InputError
from solver.silhouettes.hulls.plane import Floats, anticlockwise
from solver.silhouettes.piece_sets import ANY_ANGLE, MOST_PIECES
from solver.silhouettes.pieces import Piece

LEAST_STEP = 1
# Each piece in each pose is tried in each corner, so this bounds the memory of a search.
_MOST_POSED_CORNERS = 20_000


@dataclass(frozen=True)
class HullRules:
    pieces: tuple[Piece, ...]
    step: float = 90
    """Pieces may be turned by multiples of this many degrees. It divides 360, or is `ANY_ANGLE`."""
    flips: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "pieces", tuple(self.pieces))
        if not 2 <= len(self.pieces) <= MOST_PIECES:
            raise InputError(f"HullGrams takes 2 to {MOST_PIECES} pieces, not {len(self.pieces)}.")
        divides = LEAST_STEP <= self.step <= 360 and abs(round(360 / self.step) * self.step - 360) <= 0.1
        if not divides and self.step != ANY_ANGLE:
            raise InputError(
                f"The step of rotation must divide 360 degrees and be at least {LEAST_STEP}, "
                f"as 90, 45 and 15 do; {self.step:g} does not. For free turning, say any."
            )
        for piece in self.pieces:
            shape = shapely.Polygon(piece.corners)
            if shape.area < shape.convex_hull.area * (1 - 1e-9):
                raise InputError(f"HullGrams takes convex pieces only, and {piece.name!r} has a dent.")
        corners = sum(len(piece.corners) for piece in set(self.pieces))
        if not self.is_free and (self.turns or 0) * corners > _MOST_POSED_CORNERS:
            raise InputError("There are too many different pieces for so fine a step of rotation.")

    @property
    def turns(self) -> int | None:
        """None if the pieces turn by any angle."""
        return None if self.step == ANY_ANGLE else round(360 / self.step)

    @property
    def has_circles(self) -> bool:
        return any(piece.radius for piece in self.pieces)

    @property
    def is_free(self) -> bool:
        """Whether there is no end to the ways in which two pieces can meet corner to corner."""
        return self.turns is None or self.has_circles

    @property
    def shapes(self) -> list[Floats]:
        """The pieces' corners, anticlockwise round their mean."""
        rings = [np.array(piece.corners, float) for piece in self.pieces]
        return [anticlockwise(ring - ring.mean(axis=0)) for ring in rings]
