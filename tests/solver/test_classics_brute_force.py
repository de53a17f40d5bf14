"""On random tiny puzzles, each model allows just the answers that pass the genre's checker."""

from itertools import combinations, permutations, product
from random import Random

import pytest

from solver.catalogue import genre_of
from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.explain.conflict import explaining_model, fewest_clues, plain_fault
from solver.puzzle.atoms import atoms_of
from solver.puzzle.marks import Marks
from solver.puzzle.symbols import SHIP_PARTS
from tests.solver.classics import runs_puzzle, typed


def fillings(puzzle, symbols):
    cells = sorted(puzzle.board.cells - puzzle.clues.keys())
    for texts in product(symbols, repeat=len(cells)):
        yield Marks(written=tuple((*cell, text) for cell, text in zip(cells, texts, strict=True)))


def shadings(puzzle, count):
    return (Marks(shaded=cells) for cells in combinations(sorted(puzzle.board.cells), count))


def easy_as(random):
    margins = {side: random.choices("AB.", [1, 1, 6], k=3) for side in ("top", "bottom", "left", "right")}
    grid = "|".join(" ".join(random.choices("ABX.", [1, 1, 1, 24], k=3)) for _ in range(3))
    puzzle = typed("easy-as", grid, symbols="AB", **margins)
    squares = (
        [(r, c, text) for r, row in enumerate(rows) for c, text in enumerate(row) if text != "."]
        for rows in product(permutations("AB."), repeat=3)
    )
    given = {(*cell, text) for cell, text in puzzle.clues.items() if text != "X"}
    return puzzle, (Marks(written=tuple(set(marks) - given)) for marks in squares if given <= set(marks))


def kakuro(random):
    a, b, c, d = (random.randint(1, 9) for _ in range(4))
    sums = [random.choice([total, total, total, ""]) for total in (a + c, b + d, a + b, c + d)]
    puzzle = typed("kakuro", "# {}/ {}/|/{} . .|/{} . {}".format(*sums, random.choice([d, d, 5])))
    return puzzle, fillings(puzzle, "123456789")


def battleships(random):
    height, width, fleet = random.choice([(3, 4, [3, 1]), (4, 3, [2, 1, 1]), (1, 6, [2, 1]), (4, 4, [2, 1])])
    top, left = (
        [random.choice("....0112"[: 7 + (length > 1)]) for _ in range(count)]
        for count, length in ((width, height), (height, width))
    )
    puzzle = typed("battleships", top=top, left=left, fleet=fleet)
    cell = random.choice(sorted(puzzle.board.cells))
    token = random.choice([".", ".", "water", "water", *SHIP_PARTS])
    options = shadings(puzzle, sum(fleet))
    return puzzle.with_tokens({cell: token}), (
        m for m in options if token not in SHIP_PARTS or cell in m.shaded
    )


def runs(genre, random):
    """The rows' clues come from one picture, and half the time the columns' from a shuffle of it."""
    dark = [random.random() < 0.55 for _ in range(12)]
    pictures = [dark, random.choice([dark, random.sample(dark, 12)])]
    first, second = (runs_puzzle(genre, [cells[:6], cells[6:]]) for cells in pictures)
    puzzle = typed(genre, left=list(map(list, first.left)), top=list(map(list, second.top)))
    return puzzle, shadings(puzzle, sum(dark))


def dominoes(random):
    halves = random.choices("012", k=8)
    listed = [f"{a}-{b}" for a, b in zip(halves[::2], halves[1::2], strict=True)]
    random.shuffle(halves)
    puzzle = typed("dominoes", f"{' '.join(halves[:4])}|{' '.join(halves[4:])}", dominoes=listed)
    edges = [(a, b) for a in sorted(puzzle.board.cells) for b in puzzle.board.neighbours(a) if a < b]
    return puzzle, (Marks(walls=chosen) for chosen in combinations(edges, len(edges) - 4))


def crisscross(random):
    banks = {}
    for _ in range(4):
        key = random.choice(["words", "words", "words", "across", "down"])
        banks.setdefault(key, []).append("".join(random.choices("AB", k=2)))
    puzzle = typed("crisscross", f"{random.choice('..A')} .|. .", **banks)
    return puzzle, fillings(puzzle, "AB")


MAKERS = {
    "easy-as": easy_as,
    "kakuro": kakuro,
    "battleships": battleships,
    "nonogram": lambda random: runs("nonogram", random),
    "closed-order": lambda random: runs("closed-order", random),
    "dominoes": dominoes,
    "crisscross": crisscross,
}


@pytest.mark.parametrize("genre", MAKERS)
@pytest.mark.full
def test_the_model_and_the_checker_agree(genre):
    random, counts = Random(genre), set()
    for _ in range(40):
        puzzle, options = MAKERS[genre](random)
        expected = {atoms_of(marks) for marks in options if not genre_of(genre).check(puzzle, marks)}
        counts.add(min(len(expected), 2))
        if plain_fault(puzzle):
            assert not expected, puzzle
            continue
        answers = find_answers(puzzle, Budget.of(60), limit=1000)
        assert answers.complete
        assert set(map(atoms_of, answers.found)) == expected, puzzle
        # The model behind hints and conflicts is built without the shortcuts.
        refuted = fewest_clues(explaining_model(puzzle, Budget.of(60)), Budget.of(60), puzzle.printed)
        assert (refuted is None) == bool(expected), puzzle
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("seed", range(10))
def test_a_large_nonogram_keeps_its_own_picture(seed):
    random = Random(seed)
    rows = [[random.random() < 0.55 for _ in range(14)] for _ in range(11)]
    picture = Marks(shaded=tuple((r, c) for r, row in enumerate(rows) for c, dark in enumerate(row) if dark))
    assert find_answers(runs_puzzle("nonogram", rows), Budget.of(60), limit=1, progress=picture).found == [
        picture
    ]
