"""Latin squares with the kinds of clue that no offered genre has."""

from dataclasses import replace
from itertools import product
from math import prod

from solver.checks.cells import filled_in, repeats, still_empty
from solver.clues.banks import Pieces
from solver.clues.borders import Boxes
from solver.clues.cages import Arithmetic, Cages
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.clues.on_lines import OnCorners, OnEdges
from solver.engine.results import Broken
from solver.genre import Genre
from solver.genres import word_search
from solver.puzzle.loose_pieces import piece_cells
from solver.puzzle.places import Entry, cells_at
from solver.rules.latin import once_each
from solver.rules.writing import candidates_of, write


def _makes(label, numbers):
    most = max(numbers)
    made = {"x": prod(numbers), "-": 2 * most - sum(numbers), "/": most * most / prod(numbers)}
    return label == "." or int(label.rstrip("+-x/")) == made.get(label[-1], sum(numbers))


def _compares(token, numbers):
    a, b = numbers
    return {"<": a < b, ">": a > b, "circle": abs(a - b) == 1, "spot": a == 2 * b or b == 2 * a}[token]


def _covers(entry, cells, numbers):
    """The piece lies somewhere on the board, as it is printed."""
    held, piece = dict(zip(cells, map(str, numbers), strict=True)), piece_cells(entry).items()
    return any(
        all((r + y, c + x) in held and token in (".", held[r + y, c + x]) for (y, x), token in piece)
        for r, c in cells
    )


def _conditions(puzzle):
    """Each clue's place, the cells that it speaks of, and a test of their numbers."""
    for clues, test in ((puzzle.cages, _makes), (puzzle.corners, _makes), (puzzle.edges, _compares)):
        for place, token in clues.items():
            cells = [cell for cell in cells_at(place) if cell in puzzle.board.cells]
            yield place, cells, lambda numbers, test=test, token=token: test(token, numbers)
    cells = sorted(puzzle.board.cells)
    for number, entry in enumerate(puzzle.banks.get("tiles", ())):
        yield Entry("tiles", number), cells, lambda numbers, entry=entry: _covers(entry, cells, numbers)


def _symbols(puzzle):
    return [str(number + 1) for number in range(puzzle.board.height)]


def _build(puzzle, model):
    symbols = _symbols(puzzle)
    written = write(model, puzzle, symbols, candidates_of(model, puzzle, symbols), "line")
    for line in (*puzzle.board.rows, *puzzle.board.columns):
        once_each(model.rule("line", at=line), written, line, len(symbols))
    for place, cells, holds in _conditions(puzzle):
        rule = model.clue("clue", place)
        for numbers in product(range(1, len(symbols) + 1), repeat=len(cells)):
            if not holds(numbers):
                rule.any_of([~written[cell][n - 1] for cell, n in zip(cells, numbers, strict=True)])


def _check(puzzle, marks):
    values, broken = filled_in(puzzle, marks, _symbols(puzzle), "line")
    for line in (*puzzle.board.rows, *puzzle.board.columns):
        broken += repeats(values, line, "line", "line")
    for place, cells, holds in _conditions(puzzle):
        if values.keys() >= set(cells) and not holds([int(values[cell]) for cell in cells]):
            broken.append(Broken("clue", tuple(cells), "This clue does not hold.", clues=(place,)))
    return broken + still_empty(puzzle, values, "line")


def _latin(name, *kinds):
    return Genre(
        id=f"tiny-{name}",
        name=f"Tiny {name}",
        section="Numbers",
        printed_as=(),
        layout=Layout(Squares(max_size=4, square=True), Numbers("side"), *kinds, marks=("written",)),
        build=_build,
        check=_check,
        rule_texts={"line": "Each line has each number.", "given": "Givens stay.", "clue": "Clues hold."},
    )


(_SEARCH,) = word_search.GENRES
GENRES = (
    _latin("kenken", Cages("heavy", Arithmetic())),
    _latin("killer", Boxes(), Cages("dashed")),
    _latin("futoshiki", OnEdges("<", ">", "circle", "spot")),
    _latin("sums", OnCorners(*map(str, range(1, 13)))),
    _latin("tiles", Pieces("tiles", carrying=("1", "2", "3"))),
    replace(
        _SEARCH,
        id="tiny-search",
        layout=Layout(replace(_SEARCH.layout.surface, ragged=True), *_SEARCH.layout.clues, marks=("paths",)),
    ),
)

TYPED = {
    "kenken": 'cages = """\na:3+ a b:3\nc:6* d:2- d\nc e:2÷ e\n"""',
    "killer": 'grid = "1.3.\\n.41.\\n2.4.\\n...1"\n'
    'cages = """\na:3 a . .\nb:5 . c:3 c\nb d:4 . .\n. d e:3 e\n"""',
    "futoshiki": 'grid = "...\\n...\\n..."\n'
    'edges = "r1c1 < r1c2, r1c3>r1c2, r3c1 > R2C1, r3c2 * r3c3, r2c1 o r2c2"',
    "sums": 'grid = "...\\n...\\n..."\ncorners = """\n1 . . 3\n3 8 . .\n. . . .\n. . . .\n"""',
    "tiles": 'grid = ". .\\n. ."\ntiles = """\n1 .\n- 1\n\n. 2\n"""',
}
