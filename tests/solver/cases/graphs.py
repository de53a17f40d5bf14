from solver.puzzle.marks import Marks
from tests.solver.cases import Case
from tests.solver.classics import typed, written

# A path of three pegs, whose printed 1 says which end is which.
BANDS = typed("elastic-bands", "1 2 3|a b 1", links="r1c1-2-3 b-a-r2c3")
# Only OAK has three letters to share, and only YAK shares two with it.
NAMES = typed("band-it", "a o b o c|- o - - -", links="a-r1c2-b a-r2c2-b b-r1c4-c", names="oak, yak, o 2")
# Red, green and blue cross at the top. Below, yellow leads nowhere.
QUILT = typed(
    "patchwork-quilt",
    "- red green blue -|start yellow green green finish",
    links="start-r1c2-r1c3-blue-finish start-yellow-r2c3-r2c4-finish r1c2-yellow r1c3-r2c3 blue-r2c4",
)


def path(text):
    cells = [(int(point[0]), int(point[1])) for point in text.split()]
    return Marks(paths=(tuple(cells),))


def filled(**texts):
    """Such as `_02="OAK"`."""
    return Marks(written=tuple((int(at[1]), int(at[2]), text) for at, text in texts.items()))


CASES = [
    Case(
        BANDS,
        written("... 23."),
        [
            ("peg", BANDS, written("... 3..")),
            ("given", BANDS, written("... ..3")),
            ("once", BANDS, written("... 21.")),
            ("band", BANDS, written("... 3..")),
        ],
    ),
    Case(
        QUILT,
        path("10 01 02 03 14"),
        [
            ("path", QUILT, path("10 02")),
            ("colours", QUILT, path("10 01 02 12")),
            ("end", QUILT, path("10 01 11 12 13 14")),
        ],
    ),
    Case(
        NAMES,
        filled(_00="YAK", _01="A", _11="K", _02="OAK", _03="O", _04="O2"),
        [
            ("box", NAMES, filled(_00="ELM")),
            ("once", NAMES, filled(_00="OAK", _02="OAK")),
            ("circle", NAMES, filled(_00="YAK", _01="O")),
            ("different", NAMES, filled(_01="A", _11="A")),
        ],
    ),
]
