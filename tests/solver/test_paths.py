"""Paths and loops: agreement with plain enumeration, ways of marking an answer, and bad input."""

from collections import deque
from dataclasses import replace
from itertools import pairwise, permutations, product
from random import Random

import pytest

from solver.catalogue import genre_of
from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.engine.solving import solve
from solver.errors import InputError
from solver.explain.hints import hint
from solver.explain.judge import judge
from solver.genres.black_spot_maze import tours
from solver.puzzle.atoms import atoms_of, marks_of
from solver.puzzle.board import SIDE_STEPS
from solver.puzzle.margins import SIDES, line_from, place
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import closed, corners_of, marks_from_steps, step_between, steps_of
from tests.solver.cases.paths import ARCH, CIRCLES, CORNERS, MAZE, RING, STONES, paths
from tests.solver.classics import sample, typed, written


def puzzle_of(genre, height, width, clues, **keys):
    grid = tuple(tuple(clues.get((r, c), ".") for c in range(width)) for r in range(height))
    return Puzzle(genre, grid, **keys)


def cells_of(height, width):
    return list(product(range(height), range(width)))


def trails(board, start):
    waiting = [(start,)]
    for trail in waiting:
        waiting += [(*trail, near) for near in board.neighbours(trail[-1]) if near not in trail]
    return waiting


def every_loop(board):
    return [
        trail
        for start in sorted(board.cells)
        for trail in trails(replace(board, cells=frozenset(c for c in board.cells if c >= start)), start)
        if len(trail) > 2 and trail[1] < trail[-1] and start in board.neighbours(trail[-1])
    ]


def every_path(puzzle, start, end):
    return [Marks(paths=(trail,)) for trail in trails(puzzle.board, start) if trail[-1] == end]


def agreed_count(puzzle, candidates, random):
    """How many answers there are, once the model and the checker are seen to accept the same ones."""
    genre = genre_of(puzzle.genre)
    right = {atoms_of(marks) for marks in candidates if not genre.check(puzzle, marks)}
    answers = find_answers(puzzle, Budget.of(60), limit=len(right) + 1)
    assert (set(map(atoms_of, answers.found)), answers.complete) == (right, True), puzzle
    assert not (right and genre.impossible(puzzle))
    for answer in sorted(map(sorted, right)):
        part = marks_of(random.sample(answer, random.randint(0, len(answer))))
        assert all(fault.unfinished for fault in genre.check(puzzle, part)), (puzzle, part)
    return len(right)


def full_loops(height, width):
    loops = every_loop(puzzle_of("one2seven", height, width, {}).board)
    return [loop for loop in loops if len(loop) == height * width]


def corner_puzzles(random):
    loops = full_loops(4, 4)
    for loop, first, slips in product(loops, (0, 1), (0, 1)):
        circles = set(corners_of(loop)[first::2]) ^ set(random.sample(loop, slips))
        puzzle = puzzle_of("alternate-corners", 4, 4, dict.fromkeys(circles, "circle"))
        yield puzzle, [Marks((other,)) for other in loops]


def number_puzzles(random):
    loops = full_loops(4, 4)
    for highest, rounds, is_planted in product((1, 2, 3, 4, 7), (1, 2), (True, False)):
        cells = random.sample(loops[0], highest * rounds)
        cells = [cell for cell in random.choice(loops) if cell in cells] if is_planted else cells
        numbers = {cell: str(index % highest + 1) for index, cell in enumerate(cells)}
        yield puzzle_of("one2seven", 4, 4, numbers), [Marks((loop,)) for loop in loops]


def circle_puzzles(random):
    for height, width, count, _ in product((1, 3, 4), (4,), range(3), range(3)):
        start, end, *circles = random.sample(cells_of(height, width), 2 + count)
        clues = {start: "A", end: "B", **dict.fromkeys(circles, "circle")}
        puzzle = puzzle_of("take-circles", height, width, clues)
        yield puzzle, every_path(puzzle, start, end)


def square_puzzles(random):
    for _ in range(20):
        row, column = random.randrange(3), random.randrange(3)
        grey = {(row + down, column + right): "grey" for down, right in cells_of(2, 2)}
        start, end, void = random.sample([cell for cell in cells_of(4, 4) if cell not in grey], 3)
        puzzle = puzzle_of("pass-squares", 4, 4, {**grey, start: "circle", end: "circle", void: "#"})
        yield puzzle, every_path(puzzle, start, end)


def hex_puzzles(random):
    blank = typed("hex-loops", ". . .|. . . .|. . . . -|. . . .")
    loops = [Marks((loop,)) for loop in every_loop(blank.board) if len(loop) < 11]
    for count in (0, 1, 1, 1, 1, 1, 1, 2):
        cells = random.sample(sorted(blank.board.cells), count)
        yield blank.with_tokens({cell: str(random.randint(1, 3)) for cell in cells}), loops


def stone_puzzles(random):
    for count, first, _ in product((1, 2, 4, 5, 6), ("spot", "circle"), range(2)):
        stones = random.sample(cells_of(2, 4), count)
        puzzle = puzzle_of("hiroimono", 2, 4, {**dict.fromkeys(stones, "circle"), stones[0]: first})
        orders = (enumerate(order, start=1) for order in permutations(stones))
        yield puzzle, [Marks(written=tuple((*cell, str(n)) for n, cell in order)) for order in orders]


@pytest.mark.parametrize(
    "puzzles", [corner_puzzles, number_puzzles, circle_puzzles, square_puzzles, hex_puzzles, stone_puzzles]
)
def test_the_model_finds_just_the_answers_that_the_checker_accepts(puzzles):
    random = Random(1)
    counts = {agreed_count(puzzle, candidates, random) for puzzle, candidates in puzzles(random)}
    assert 0 in counts
    assert len(counts) > 1


def random_maze(random, height, width, spots, walls):
    puzzle = puzzle_of(
        "black-spot-maze", height, width, dict.fromkeys(random.sample(cells_of(height, width), spots), "spot")
    )
    board = puzzle.board
    gates = [place(side, line, board) for side in SIDES for line in range(min(height, width))]
    puzzle = puzzle.with_tokens(dict(zip(random.sample(gates, 2), ("in", "out"), strict=True)))
    return replace(puzzle, walls=tuple(sorted(random.sample(board.sides, walls))))


def walked_out(puzzle):
    """Each drawing that a legal walk leaves, with its fewest visits, by trying one cell after another."""
    arrows = {arrow: cell for cell, arrow in puzzle.outside.items()}
    first = line_from(arrows["in"], puzzle.board)[0]
    waiting = deque([(first, (first[0] - arrows["in"][0], first[1] - arrows["in"][1]), frozenset(), 0)])
    fewest, drawings = {}, {}
    while waiting:
        cell, way, steps, visits = waiting.popleft()
        if fewest.get((cell, way, steps), visits + 1) <= visits:
            continue
        fewest[cell, way, steps] = visits
        visits += cell in puzzle.clues
        near = {(down, right): (cell[0] + down, cell[1] + right) for down, right in SIDE_STEPS}
        free = [
            onward
            for onward, there in near.items()
            if there in puzzle.tokens | puzzle.outside and step_between(cell, there) not in puzzle.walls
        ]
        turns = [onward for onward in free if abs(onward[0]) != abs(way[0])]
        for onward in turns if cell in puzzle.clues or way not in free else [way]:
            if near[onward] in puzzle.tokens:
                waiting.append((near[onward], onward, steps | {step_between(cell, near[onward])}, visits))
            elif near[onward] == arrows["out"] and puzzle.clues.keys() <= {first}.union(*steps):
                drawings[steps] = min(visits, drawings.get(steps, visits))
    return drawings


def test_mazes_are_judged_scored_and_solved_as_walking_them_shows():
    random, genre, repeats = Random(2), genre_of("black-spot-maze"), set()
    for _ in range(60):
        puzzle = random_maze(random, 3, 4, random.randrange(5), random.randrange(3))
        drawings, result = walked_out(puzzle), solve(puzzle)
        assert result.status == ("optimal" if drawings else "none"), puzzle
        if not drawings:
            continue
        assert drawings[frozenset(steps_of(result.solution))] == min(drawings.values())
        repeats.add(min(drawings.values()) > len(puzzle.clues))
        for steps in random.sample(sorted(map(sorted, drawings)), min(len(drawings), 3)):
            marks = marks_from_steps(steps)
            assert genre.check(puzzle, marks) == []
            assert genre.scoring.score(puzzle, marks) == drawings[frozenset(steps)]
            assert find_answers(puzzle, Budget.of(60), limit=1, progress=marks).found
            for side in puzzle.board.sides:
                other = frozenset(steps) ^ {side}
                assert (not genre.check(puzzle, marks_from_steps(other))) == (other in drawings)
    assert repeats == {False, True}


def test_a_maze_is_still_solved_at_its_best_when_the_search_beforehand_is_cut_short(monkeypatch):
    monkeypatch.setattr(tours, "_MOST_STATES", 1)
    result = solve(MAZE)
    assert (result.status, genre_of(MAZE.genre).scoring.score(MAZE, result.solution)) == ("optimal", 2)


def test_a_maze_tells_the_order_of_its_spots_and_what_a_longer_walk_costs():
    genre = genre_of(MAZE.genre)
    assert genre.findings(MAZE, solve(MAZE).solution) == {"order": ("r2c8", "r1c9")}
    puzzle = typed("black-spot-maze", ". . .|. * .|. . .", left=". in .", bottom=". out .")
    assert "1 spot visit, and nothing is better" in judge(puzzle, paths("10 11 21")).caveat
    puzzle = replace(puzzle, walls=(((2, 0), (2, 1)),))
    judgement = judge(puzzle, paths("10 11 01 02 22 21 11 12"))
    assert (judgement.verdict, judgement.caveat) == (
        "correct",
        "It comes to 2 spot visits, but 1 is possible.",
    )


@pytest.mark.parametrize(
    ("puzzle", "marks"),
    [
        (CORNERS, Marks(paths=tuple(pairwise(closed(ARCH.polygons[0]))))),
        (CORNERS, replace(ARCH, shaded=((0, 0),), paths=(((1, 1),),))),
        (CIRCLES, paths("22 12 02", "00 01 02 01")),
        (typed("take-circles", ". . o|. . .|. . ."), paths("00 02 22")),
        (RING, paths("21 12 02 01 10 20 21")),
        (STONES, written("5.4 .23")),
        (STONES, written("4.3 .12")),
        (STONES, written("403 .12")),
        (STONES, replace(written("514 .23"), paths=(((0, 1), (1, 1)),))),
        (
            MAZE,
            Marks(paths=(((1, -1), (1, 7), (0, 7), (0, 8), (2, 8), (2, 7), (3, 7)),), written=((1, 7, "1"),)),
        ),
    ],
)
def test_a_right_answer_is_correct_however_it_is_marked(puzzle, marks):
    assert judge(puzzle, marks).verdict == "correct"


@pytest.mark.parametrize("puzzle", [CORNERS, CIRCLES, RING, MAZE])
def test_a_line_that_runs_far_off_the_board_is_wrong(puzzle):
    assert judge(puzzle, Marks(paths=(((1, 0), (1, 10**12)),))).verdict == "wrong"


@pytest.mark.parametrize("genre", ["alternate-corners", "take-circles", "pass-squares", "one2seven"])
def test_the_first_hint_for_a_sample_is_forced_and_names_its_rules(genre):
    step = hint(sample(genre), Marks())
    assert step.kind == "step"
    assert step.rules
    assert atoms_of(step.mark) <= atoms_of(solve(sample(genre)).solution)


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (typed("alternate-corners", "o . .|. . .|. . o"), "odd number of cells"),
        (typed("one2seven", "1 2|3 1"), "2 of 1 and 1 of 2"),
        (typed("one2seven", "1 .|3 ."), "0 of 2"),
    ],
)
def test_counting_shows_why_there_is_no_loop(puzzle, reason):
    result = solve(puzzle)
    assert result.status == "none"
    assert reason in result.reason


@pytest.mark.parametrize(
    ("genre", "grid", "keys", "complaint"),
    [
        ("take-circles", "A A|. B", {}, "A is in 2 cells"),
        ("take-circles", "B .|. .", {}, "start and end in one cell"),
        ("pass-squares", "o .|. .", {}, "two circles"),
        ("pass-squares", "o g g|o g .", {}, "row 1, column 2: this grey cell"),
        ("hiroimono", ". .|. .", {}, "0 stones"),
        ("hiroimono", "|".join(["o " * 10] * 10), {}, "100 stones"),
        ("hiroimono", "* *|o o", {}, "2 black stones"),
        ("black-spot-maze", ". *|. .", {"left": "in in"}, "2 in and 0 out"),
        ("black-spot-maze", "|".join(["* " * 11] * 11), {"left": "in out" + " ." * 9}, "121 spots"),
    ],
)
def test_a_board_that_cannot_be_meant_is_refused(genre, grid, keys, complaint):
    with pytest.raises(InputError, match=complaint):
        typed(genre, grid, **keys)


def test_a_path_may_touch_itself_at_a_corner_only_if_that_is_allowed():
    grid = "# o .|o # .|. . ."
    assert solve(typed("pass-squares", grid)).status == "none"
    assert solve(typed("pass-squares", grid, corner_contact="yes")).status == "unique"
