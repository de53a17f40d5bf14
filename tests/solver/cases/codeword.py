"""A codeword of the words QUIZ, QUAD, ZERO and DODO."""

from tests.solver.cases import Case
from tests.solver.classics import typed, written

RING = typed("codeword", "1 2 3 4|2 # # E|5 # # R|6 7 6 7", starters="1=Q, 7=O")

CASES = [
    Case(
        RING,
        written("QUIZ U... A... DODO"),
        [
            ("code", RING, written(".U.. A")),
            ("distinct", RING, written(".UU")),
            ("given", RING, written("S")),
            ("words", RING, written("QUIX")),
        ],
    )
]
