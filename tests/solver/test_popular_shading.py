"""The popular shading, loop and region genres: each model against its checker, and what is assumed."""

from dataclasses import replace
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from puzzlelens.cli.terminal.boards import drawing
from solver.catalogue import genre_of
from solver.engine.solving import solve
from solver.explain.hints import hint
from solver.explain.judge import judge
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import marks_from_steps
from tests.solver.agreement import agree
from tests.solver.classics import sample, shaded, typed, written
from vision.draw.printing import print_picture


def scattered(genre, random, height, width, tokens, **keys):
    """The tokens in random cells, and the other cells empty."""
    cells = random.sample([*tokens, *"." * (height * width - len(tokens))], height * width)
    return Puzzle(genre, tuple(tuple(cells[r * width : (r + 1) * width]) for r in range(height)), **keys)


def subsets(items):
    return (chosen for count in range(len(items) + 1) for chosen in combinations(sorted(items), count))


def shadings(puzzle):
    free = puzzle.board.cells if puzzle.genre == "hitori" else puzzle.board.cells - puzzle.clues.keys()
    return puzzle, (Marks(shaded=cells) for cells in subsets(free))


def drawings(puzzle):
    """Every set of steps that leaves no loose end but at a Numberlink's clues."""
    ends = puzzle.clues if puzzle.genre == "numberlink" else ()

    def is_whole(steps):
        odd = set(ends)
        for step in steps:
            odd.symmetric_difference_update(step)
        return not odd

    return puzzle, map(marks_from_steps, filter(is_whole, subsets(puzzle.board.sides)))


def test_star_battle_agrees_with_brute_force():
    random = Random(1)
    rows = [Marks(shaded=tuple(enumerate(columns))) for columns in product(range(4), repeat=4)]
    regions = (scattered("star-battle", random, 4, 4, "abcd" * 4).grid for _ in range(40))
    agree((Puzzle("star-battle", ((".",) * 4,) * 4, regions=grid), rows) for grid in regions)


def test_akari_agrees_with_brute_force():
    random = Random(2)
    agree(shadings(scattered("akari", random, 3, 4, random.choices("##-0112", k=3))) for _ in range(20))


def test_nurikabe_agrees_with_brute_force():
    random = Random(3)
    agree(shadings(scattered("nurikabe", random, 3, 4, random.choices("1234", k=2))) for _ in range(20))


def test_hitori_agrees_with_brute_force():
    random = Random(4)
    agree(shadings(scattered("hitori", random, 3, 3, random.choices("1234", k=9))) for _ in range(25))


def test_hitori_agrees_with_brute_force_where_shading_could_cut_the_board():
    def never_side_by_side(puzzle):
        shadings = [()]
        for cell in sorted(puzzle.board.cells):
            beside = set(puzzle.board.neighbours(cell))
            shadings += [(*cells, cell) for cells in shadings if beside.isdisjoint(cells)]
        return puzzle, (Marks(shaded=cells) for cells in shadings)

    random = Random(4)
    sizes = [(4, 4)] * 10 + [(1, 2), (1, 5), (2, 2), (2, 5), (5, 2)]
    puzzles = (scattered("hitori", random, h, w, random.choices("123456789", k=h * w)) for h, w in sizes)
    agree(map(never_side_by_side, puzzles))


def test_tents_agrees_with_brute_force():
    random = Random(5)
    tops = (tuple(random.choices([(), (), (), ("0",), ("1",)], k=4)) for _ in range(25))
    agree(shadings(scattered("tents", random, 3, 4, ["tree"] * 3, top=top)) for top in tops)


def test_masyu_agrees_with_brute_force():
    random = Random(6)
    loops = list(drawings(scattered("masyu", random, 3, 4, ()))[1])
    circles = (random.choices(("circle", "spot"), k=random.randint(0, 2)) for _ in range(25))
    agree((scattered("masyu", random, 3, 4, tokens), loops) for tokens in circles)


def test_shikaku_agrees_with_brute_force():
    random = Random(7)
    puzzles = (scattered("shikaku", random, 2, 4, random.choice(("44", "224", "1223"))) for _ in range(15))
    agree((puzzle, (Marks(walls=walls) for walls in subsets(puzzle.board.sides))) for puzzle in puzzles)


def test_fillomino_agrees_with_brute_force():
    def fillings(puzzle):
        empty = sorted(puzzle.board.cells - puzzle.clues.keys())
        for numbers in product("1234", repeat=len(empty)):
            yield Marks(written=tuple((*cell, number) for cell, number in zip(empty, numbers, strict=True)))

    random = Random(8)
    givens = (random.choices("1234", k=3) for _ in range(12))
    puzzles = (scattered("fillomino", random, 2, 4, tokens, options={"highest": "4"}) for tokens in givens)
    agree((puzzle, fillings(puzzle)) for puzzle in puzzles)


@pytest.mark.parametrize("fill", ["yes", "no"])
def test_numberlink_agrees_with_brute_force(fill):
    random = Random(9)
    clues = (random.choice(("11", "11AA", "11AA22")) for _ in range(40))
    agree(drawings(scattered("numberlink", random, 3, 3, tokens, options={"fill": fill})) for tokens in clues)


def test_star_battle_takes_the_highest_count_that_has_a_solution():
    rows = Puzzle("star-battle", ((".",) * 8,) * 8, regions=tuple((label,) * 8 for label in "abcdefgh"))
    one_each = shaded("x ..x ....x ......x .x ...x .....x .......x")
    for puzzle, stars in ((rows, 16), (replace(rows, options={"stars": "1"}), 8), (sample("star-battle"), 8)):
        assert len(solve(puzzle).solution.shaded) == stars
    assert genre_of("star-battle").findings(rows, solve(rows).solution) == {
        "assumed": ("2 stars in each row",)
    }
    assert judge(rows, one_each).verdict != "correct"
    assert judge(replace(rows, options={"stars": "1"}), one_each).verdict == "correct"


def test_numberlink_fills_the_board_if_it_can_and_says_when_it_cannot():
    findings = genre_of("numberlink").findings
    detour, short = typed("numberlink", "1 1|. ."), typed("numberlink", "1 . 1 .")
    assert (solve(detour).status, findings(detour, solve(detour).solution)) == ("unique", {})
    assert solve(replace(detour, options={"fill": "no"})).status == "multiple"
    assert solve(short).status == "unique"
    assert findings(short, solve(short).solution) == {"assumed": ("cells may stay empty",)}


def test_a_fillomino_region_with_no_clue_may_be_as_large_as_the_option_says():
    puzzle = typed("fillomino", "1" + " ." * 10)
    ten = Marks(written=tuple((0, column, "10") for column in range(1, 11)))
    assert judge(puzzle, ten).verdict == "wrong"
    assert judge(replace(puzzle, options={"highest": "10"}), ten).verdict == "correct"
    assert judge(puzzle, written(".9999999991")).verdict == "correct"


@pytest.mark.parametrize(
    ("genre", "others"),
    [
        ("nurikabe", ("shikaku", "numberlink")),
        ("shikaku", ("nurikabe", "numberlink")),
        ("fillomino", ("nurikabe", "shikaku", "numberlink")),
        ("numberlink", ("shikaku",)),
    ],
)
def test_counting_tells_boards_of_plain_numbers_apart(genre, others):
    for other in others:
        assert genre_of(other).impossible(replace(sample(genre), genre=other))


@pytest.mark.parametrize(
    ("genre", "grid", "culprit"),
    [
        ("nurikabe", "1 . . .|. . . 1", (0, 0)),
        ("akari", ". . .|. 4 .|. . 1", (2, 2)),
        ("masyu", ". . .|. spot .|. . .", (1, 1)),
        ("shikaku", "3 .|. 1", (0, 0)),
        ("fillomino", "3 . 2 . . .", (0, 0)),
        ("numberlink", "1 2|2 1", (0, 0)),
    ],
)
def test_a_conflict_names_the_clue_at_fault(genre, grid, culprit):
    result = solve(typed(genre, grid))
    assert result.status == "none"
    assert culprit in result.conflict


def test_fillomino_offers_a_very_high_number_only_if_it_is_printed():
    puzzle = typed("fillomino", "60" + " ." * 7 + "|. . . . . . . ." * 7)
    assert genre_of("fillomino").writable(puzzle)[-3:] == ["49", "50", "60"]


def test_a_wall_between_two_shikaku_numbers_is_hinted_with_its_rule():
    assert hint(typed("shikaku", "2 2|. ."), Marks()).rules == ("rectangle",)


def test_akari_prints_its_numbers_white_on_black():
    printed = print_picture(typed("akari", "1 .|. ."))
    (left, top), (right, bottom) = np.round(printed.mesh.to_pixels([(-0.4, -0.4), (0.4, 0.4)])).astype(int)
    cell = printed.picture[top:bottom, left:right]
    assert np.median(cell) < 30 < 220 < cell.max()


@pytest.mark.parametrize(("genre", "emblem"), [("star-battle", "★"), ("akari", "☼"), ("tents", "▲")])
def test_the_terminal_shows_a_picture_for_each_shaded_cell(genre, emblem):
    solution = solve(sample(genre)).solution
    assert drawing(sample(genre), solution).plain.count(emblem) == len(solution.shaded)
