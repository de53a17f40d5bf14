"""The genres of frames and pieces, against brute force and as people type them."""

from itertools import combinations, product
from random import Random

import pytest

from solver.catalogue import genre_of
from solver.engine.solving import solve
from solver.errors import InputError
from solver.explain.hints import hint
from solver.explain.judge import judge
from solver.puzzle.loose_pieces import piece_cells, piece_entry, places_for
from solver.puzzle.marks import Marks
from solver.puzzle.places import Entry
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID, Puzzle
from tests.solver.agreement import by_model
from tests.solver.cases.loose_pieces import CROSSWORDS, crosswords
from tests.solver.classics import sample, typed


def cut_up(genre, picture, rng):
    held = {(r, c): t for r, row in enumerate(picture) for c, t in enumerate(row) if t != OUTSIDE}
    grid = tuple(tuple(OUTSIDE if token == OUTSIDE else EMPTY for token in row) for row in picture)
    board, left, pieces = Puzzle(genre, grid).board, set(held), []
    while left:
        piece = [min(left)]
        for _ in range(rng.choice((1, 1, 2))):
            near = sorted({n for cell in piece for n in board.neighbours(cell)} & left - set(piece))
            piece += rng.sample(near, min(len(near), 1))
        left -= set(piece)
        pieces.append(piece_entry({cell: held[cell] for cell in piece}))
    return Puzzle(genre, grid, banks={"pieces": tuple(pieces)})


def fillings(cells, entries):
    if not entries:
        yield {}
    for index, entry in enumerate(entries):
        for place in places_for(piece_cells(entry), cells):
            if min(cells) in place:
                rest = fillings(cells - place.keys(), entries[:index] + entries[index + 1 :])
                yield from (place | others for others in rest)


def marks_for(held):
    return Marks(
        shaded=tuple(sorted(cell for cell, token in held.items() if token == VOID)),
        written=tuple(sorted((*cell, token) for cell, token in held.items() if token not in (VOID, EMPTY))),
    )


def some_colours(rng):
    return ["".join(rng.choices("#.", k=4)) for _ in range(3)]


def some_sum(rng):
    first, second = rng.randrange(10, 99), rng.randrange(100, 500)
    return [f"-{first}", str(second), str(first + second)]


def some_crosswords(rng):
    first = ["".join(rng.choices("AB#", k=3)) for _ in range(2)]
    second = rng.choice([first, first[::-1], [row[::-1] for row in first]])
    return [f"{one}--{other}" for one, other in zip(first, second, strict=True)]


@pytest.mark.parametrize(
    ("genre_id", "picture"),
    [("fragments", some_colours), ("dominetics", some_sum), ("crossword-pieces", some_crosswords)],
)
def test_the_model_finds_each_filling_that_the_checker_passes_once(genre_id, picture):
    genre, rng, counts = genre_of(genre_id), Random(1), []
    for _ in range(25):
        puzzle = cut_up(genre_id, picture(rng), rng)
        every = set(map(marks_for, fillings(puzzle.board.cells, puzzle.banks["pieces"])))
        right = {genre.essence(marks) for marks in every if not genre.check(puzzle, marks)}
        found = [genre.essence(marks) for marks in by_model(puzzle)]
        assert (set(found), len(found)) == (right, len(right)), puzzle
        counts.append(len(right))
    assert 1 in counts
    assert max(counts) > 1


@pytest.mark.parametrize(
    ("grid", "parts"),
    [
        (". . . - . . -|. . - - - . .|- - - - - . -", 2),
        (". . . - . . -|. . - - - . .|- - - - - . -", 3),
        (". . . - . - -|. . . - . . .|- - - - - . .", 3),
        (". . . . . - - . -|- - - - - - . . .|- - - - - - - . -", 2),
        (". . . . - . . - . .|- - - - - . . - - .|- - - - - - - - - .", 3),
        (". . . . . - . . -|- - - - - - - . .|- - - - - - - - .", 4),
    ],
)
def test_pieceful_has_every_cut_that_the_checker_passes(grid, parts):
    puzzle, check = typed("pieceful", grid, parts=parts), genre_of("pieceful").check
    board = puzzle.board

    def cuts(figure):
        sides = [side for side in board.sides if side[0] in figure]
        every = (walls for size in range(len(sides) + 1) for walls in combinations(sides, size))
        return [walls for walls in every if len(board.groups(figure, walls)) == parts]

    every = (Marks(walls=tuple(sorted(sum(w, ())))) for w in product(*map(cuts, board.groups(board.cells))))
    assert by_model(puzzle) == {marks for marks in every if not check(puzzle, marks)}


def test_equal_pieces_and_other_joints_make_no_second_answer():
    assert solve(typed("fragments", ". .|. .", pieces=["##", "##"])).status == "unique"
    assert solve(typed("fragments", ". . .", pieces=["##", "#"])).status == "unique"


@pytest.mark.parametrize("picture", ["AT..A# #O..TO", "A#..AT TO..#O"])
def test_the_crosswords_may_be_begun_either_way_round(picture):
    assert judge(CROSSWORDS, crosswords(picture)).verdict == "correct"
    assert judge(CROSSWORDS, crosswords(picture.split()[0])).verdict == "incomplete"


def test_pieces_are_the_same_however_they_are_typed():
    clean = typed("crossword-pieces", ". . - - . .|. . - - . .", pieces=["A,T/#,O", "A,#/T,-", "O"])
    assert typed("crossword-pieces", "..--..|..--..", pieces=["at / # o", " a # / t ", "o"]) == clean


def test_a_piece_of_one_white_cell_outlives_a_change_to_another():
    puzzle = typed("fragments", ". . .", pieces=[".", "##"])
    assert puzzle.with_tokens({Entry("pieces", 1): "#,."}).banks == {"pieces": (".", "#,.")}


def test_faulty_pieces_are_told_of_their_fault():
    with pytest.raises(InputError, match=r"entry 1: '1,\.' has '\.'"):
        solve(typed("dominetics", ". .|. .|. .", pieces=["1 ."]))
    assert (
        "have 2 cells in all, but there are 4" in solve(typed("fragments", ". .|. .", pieces=["#."])).reason
    )
    assert solve(typed("fragments", ". .|. .", pieces=["#.#", "#"])).conflict == (Entry("pieces", 0),)


def test_a_hint_lays_a_whole_piece_and_says_why_no_other_fits():
    step = hint(sample("dominetics"), Marks())
    assert (step.kind, step.mark.written, step.clues) == (
        "step",
        ((3, 0, "1"), (3, 1, "6")),
        (Entry("pieces", 1),),
    )
    assert "Lay piece 2 of the list, which carries 1 6, on r4c1 and r4c2" in step.explanation
    assert step.working == ("Covering r4c1 with piece 3 leads to a dead end, however you go on.",)
    assert hint(CROSSWORDS, Marks()).kind == "choice"
