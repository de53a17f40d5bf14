from solver.puzzle.marks import Marks
from tests.solver.cases import Case
from tests.solver.classics import cells_in, typed


def fenced(picture):
    """The walls round the cells that are marked."""
    inside = cells_in(picture)
    sides = (((r, c), near) for r, c in inside for near in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)))
    return Marks(walls=tuple(sorted(tuple(sorted(side)) for side in sides if side[1] not in inside)))


# The 0 keeps the loop off the third column, which leaves it one way round the two 3s.
SLITHERLINK = typed("slitherlink", "3 3 .|. . 0")
OPEN_FIELD = typed("slitherlink", ". . .|. . .")

CASES = [
    Case(
        SLITHERLINK,
        fenced("##. ..."),
        [
            ("count", SLITHERLINK, fenced("#.. ...")),
            ("loop", OPEN_FIELD, fenced("#.# ...")),
            ("loop", OPEN_FIELD, fenced("#.. .#.")),
        ],
    ),
]
