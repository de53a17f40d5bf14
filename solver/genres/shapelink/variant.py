"""What tells the five variants apart, and the wording of their rules."""

from dataclasses import dataclass

MAX_SIZE = 20
MYSTERY = "?"


@dataclass(frozen=True)
class Variant:
    covered: bool = False
    """Holes need clues."""
    ghosts: bool = False
    districts: bool = False
    flow: bool = False

    @property
    def rule_texts(self) -> dict[str, str]:
        texts = {
            "polygon": "Draw triangles and four-sided polygons, with their corners on cell centres and "
            "their sides level, upright or at 45 degrees.",
            "on-board": "A line fills each cell whose centre it meets, and may fill only cells of the board.",
            "touching": "Lines of different polygons never meet, in a cell or where two diagonals cross.",
            "clones": "No polygon is a shifted copy of another. Turned or mirrored copies are fine.",
            "shape-clue": "A shape lies on a polygon of that kind, facing the same way, of any size.",
            "mystery-clue": "A question mark lies on some polygon.",
            "hole-clue": "Unfilled cells that join side to side form a hole. A number lies in a hole of "
            "that many cells.",
        }
        if self.covered:
            texts["covering"] = "There is a number in every hole."
        if self.ghosts:
            texts["ghosts"] = "No hole is a shifted copy of another."
        if self.districts:
            texts["covering"] = "A hole with no number in it must be inside a polygon."
            texts["circled-clue"] = (
                "A circled number gives the size of its hole, and the polygon round that hole has no other "
                "polygon within it."
            )
        if self.flow:
            del texts["clones"]
            texts["twins"] = "Polygons come in twins: each has just one shifted copy."
            texts["paths"] = (
                "One path runs from each polygon to its twin, in steps of any of the eight directions. It "
                "fills its cells, meets no other line on the way, and counts for no clue."
            )
        return texts
