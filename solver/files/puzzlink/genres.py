"""The genres that puzz.link has too, and the parts of each one's link."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from solver.files.puzzlink.borders import Inequalities, Products, Regions
from solver.files.puzzlink.cells import Boxes, Cells, Pairs, Stones, spelt, sudoku_symbols
from solver.files.puzzlink.codes import CIRCLES, Dense, Sparse, UpToFour
from solver.files.puzzlink.outside import Counts, Ends, Fleet, Letters, Runs, Stars, letters_of
from solver.files.puzzlink.part import UNKNOWN, Part, Spelling
from solver.files.puzzlink.sums import Sums, framed
from solver.puzzle.options import NO, YES
from solver.puzzle.puzzle import VOID, Puzzle
from solver.puzzle.symbols import WATER
from solver.puzzle.tokens import CIRCLE, SPOT


@dataclass(frozen=True)
class Form:
    genre: str
    names: str
    """Those that a link may give it, separated by spaces. We write the first."""
    parts: tuple[Part, ...]
    options: Mapping[str, str] = field(default_factory=dict)
    """What its rules are there, where ours leave a choice."""
    flags: str = ""
    frame: Callable[[Puzzle], Puzzle] | None = None
    """Gives our board the top row and the left column that the link's size does not count."""
    is_written: bool = True


NUMBERS = Cells()
LETTERS = Spelling(letters_of)
BLACK_CELLS = spelt({UNKNOWN: VOID, **{lamps: str(lamps) for lamps in range(5)}})
SHIPS = spelt(dict(enumerate((WATER, "ship-n", "ship-s", "ship-w", "ship-e", "ship-middle", "ship-single"))))

FORMS = (
    Form("akari", "akari lightup bijutsukan", (Cells(UpToFour(), BLACK_CELLS),)),
    Form("battleships", "battleship", (Counts(), Cells(spelling=SHIPS), Fleet())),
    Form("easy-as", "easyasabc", (Letters(), Ends(LETTERS), Cells(spelling=LETTERS, optional=True))),
    Form("fillomino", "fillomino fillomino01", (NUMBERS,)),
    Form("futoshiki", "minarism", (Inequalities(),)),
    Form("hashi", "hashi hashikake bridges", (NUMBERS,)),
    Form("hiroimono", "goishi", (Stones(),)),
    Form("hitori", "hitori", (Cells(Dense()),)),
    Form("kakuro", "kakuro", (Sums(),), frame=framed),
    Form("kenken", "factors", (Products(),)),
    Form("masyu", "mashu masyu pearl", (Cells(CIRCLES, spelt({1: CIRCLE, 2: SPOT})),)),
    Form("nonogram", "nonogram", (Runs(),)),
    Form("numberlink", "numlin numberlink", (Pairs(),), {"fill": NO}),
    Form("numberlink", "arukone", (Pairs(lettered=True),), {"fill": YES}),
    Form("numberlink", "arukone", (Pairs(lettered=True),), {"fill": NO}, flags="e"),
    Form("nurikabe", "nurikabe", (NUMBERS,)),
    Form("shikaku", "shikaku", (NUMBERS,)),
    Form("skyscrapers", "skyscrapers skyscraper building", (Ends(), Cells(optional=True))),
    Form("slitherlink", "slither slitherlink", (Cells(UpToFour()),)),
    Form("star-battle", "starbattle", (Stars(), Regions())),
    Form("sudoku", "sudoku", (Boxes(), Cells(spelling=Spelling(sudoku_symbols)))),
    # It is known on pzprxs.vercel.app only, so a puzz.link address might not open.
    Form("suguru", "suguru", (Regions(), NUMBERS), is_written=False),
    Form("tents", "tents", (Counts(), Cells(Sparse(), spelt({1: "tree"})))),
)

FLAGS = {
    ("fillomino", "t"): "no region over 3 cells",
    ("masyu", "f"): "a loop through every cell",
    ("slitherlink", "f"): "a loop through every dot",
}
"""Variants that we lack, for a message."""
