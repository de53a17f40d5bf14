from solver.puzzle.marks import Marks
from tests.solver.cases import Case
from tests.solver.classics import cells_in, typed


def fenced(picture):
    """The walls round the cells that are marked."""
    inside = cells_in(picture)
    sides = (((r, c), near) for r, c in inside for near in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)))
    return Marks(walls=tuple(sorted(tuple(sorted(side)) for side in sides if side[1] not in inside)))


def bridges(text):
    """Each is two islands as digits, and a sign for the number of bridges between them."""
    return Marks(
        bridges=tuple(
            ((int(a), int(b)), (int(c), int(d)), "-=#".index(sign) + 1) for a, b, sign, c, d in text.split()
        )
    )


# Any other way to give the 1s their bridge cuts them off.
HASHI = typed("hashi", "1 . 1|. . .|3 . 3")
CROSSROADS = typed("hashi", ". 1 .|1 . 1|. 1 .")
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
    Case(
        HASHI,
        bridges("00-20 02-22 20=22"),
        [
            ("bridge", HASHI, bridges("00-22")),
            ("bridge", HASHI, bridges("20#22")),
            ("cross", CROSSROADS, bridges("01-21 10-12")),
            ("count", HASHI, bridges("00=20")),
            ("joined", HASHI, bridges("00-02")),
        ],
    ),
]
