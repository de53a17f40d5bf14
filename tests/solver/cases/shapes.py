from itertools import pairwise

from solver.puzzle.atoms import marks_of
from solver.puzzle.stroke_shapes import atom_of
from solver.puzzle.strokes import cells_along, step_between
from tests.solver.cases import Case
from tests.solver.classics import shaded, typed
from tests.solver.kit import strokes


def drawn(*lines):
    """Each line is the corners that it runs through, as pairs of digits."""
    return marks_of(
        {atom_of(step_between(*ends)) for line in strokes(*lines) for ends in pairwise(cells_along(line))}
    )


# Two strokes in each row leave out the 0. The 7 needs the second column, which pushes the 1 to the left.
DIG_IT = typed("dig-it", digits="0 1 7", top="0 1", left="2 2")
LOPSIDED = typed("lopsided", digits="0 1 00-01-10-20", top="0 2", left="2 2")
# The holes place the 0, and the 1 must stand beside it without sharing its side.
BIG_FIGURES = typed("big-figures", digits="0 1", top="2 0", left="1 1", bottom="2 0", right="3 3")
APART = typed("big-figures", ". . .|. . .", digits="0 1", touching="no")
SIX_PACKS = typed("six-packs", "3e . . . .|3e . . . .|- - - - 0nw")
# The long ship has room only in the top row, and then a short one is left the last row.
ARMADA = typed("scored-battleships", ". . .|water . .|. . water", ships="3=7 2=3")

CASES = [
    Case(
        DIG_IT,
        drawn("00 20", "01 02 22"),
        [
            ("digits", DIG_IT, drawn("00 02")),
            ("touch", typed("dig-it", ". .|. .", digits="1 4 7"), drawn("00 01 21", "00 20")),
            ("count", DIG_IT, drawn("00 01 21", "02 22")),
        ],
    ),
    Case(
        LOPSIDED,
        drawn("00 20", "01 02 11 21"),
        [
            ("digits", LOPSIDED, drawn("01 12")),
            ("touch", LOPSIDED, drawn("02 22", "01 02 11 21")),
            ("count", LOPSIDED, drawn("00 01 10 20", "02 22")),
        ],
    ),
    Case(
        BIG_FIGURES,
        drawn("00 01 21 20 00", "02 22"),
        [
            ("digits", BIG_FIGURES, drawn("00 01 21 20 00", "02 12 11")),
            ("touch", APART, drawn("00 01 21 20 00", "21 23")),
            ("holes", BIG_FIGURES, drawn("01 02 22 21 01", "00 20")),
            ("count", BIG_FIGURES, drawn("00 02 12 10 00", "20 22")),
        ],
    ),
    Case(
        SIX_PACKS,
        shaded(".xxx. .xxx."),
        [
            ("pack", SIX_PACKS, shaded(".xxxx")),
            ("touch", SIX_PACKS, shaded(".xxxx .xxxx")),
            ("count", SIX_PACKS, shaded("..xxx ..xxx")),
        ],
    ),
    Case(
        ARMADA,
        shaded("xxx ... xx."),
        [
            ("fleet", typed("scored-battleships", ". . .", ships="2=3"), shaded("xxx")),
            ("touch", ARMADA, shaded("xx. ..x")),
            ("water", ARMADA, shaded("... xx.")),
        ],
    ),
]
