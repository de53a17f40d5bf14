"""What hints say, and that it is neither more nor less than the step needs."""

import re
from dataclasses import replace
from random import Random

import pytest

import puzzlelens
from puzzlelens.results.hint_wording import hint_lines
from solver.catalogue import genre_of
from solver.engine.budget import Budget
from solver.engine.cpsat import Search
from solver.engine.solving import solve
from solver.explain.conflict import explaining_model, with_their_stacks
from solver.explain.hints import hint
from solver.explain.judge import own_work
from solver.files.puzzle_file import loads
from solver.puzzle.atoms import marks_of
from solver.puzzle.boxes import boxes
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from tests.solver.classics import ROOT, sample

TEN = (
    *("sudoku", "kakuro", "nonogram", "battleships", "kenken", "killer-sudoku"),
    *("futoshiki", "slitherlink", "star-battle", "shapelink-basic"),
)
WITH_SAMPLES = sorted({path.parent.name for path in (ROOT / "samples").glob("*/*.toml")})


def sudoku(digits):
    return Puzzle("sudoku", tuple(tuple(digits[start : start + 9]) for start in range(0, 81, 9)))


def following(puzzle):
    """Each hint, with the marks that it went on from."""
    atoms, done = genre_of(puzzle.genre).atoms, frozenset()
    while (step := hint(puzzle, marks_of(done))).mark:
        yield step, done
        assert not atoms(step.mark) <= done
        done |= atoms(step.mark)
    assert step.kind == "done"


def first(puzzle, count):
    return [step for _, (step, _) in zip(range(count), following(puzzle), strict=False)]


def assert_reads_well(step):
    assert not step.mark.crossed
    assert 1 <= step.explanation.count(". ") + 1 <= 2, step.explanation
    for text in (*step.working, *step.outline, step.explanation):
        assert text.endswith(".")
        assert not re.search(r"  | [,.:]|^[ ,.:]|[{}]|None|, so \.", text), text


@pytest.mark.full
@pytest.mark.parametrize("name", WITH_SAMPLES)
def test_hints_alone_finish_the_sample(name):
    puzzle = sample(name)
    genre = genre_of(puzzle.genre)
    if genre.laying or genre.scoring:
        pytest.skip("it has no one solution")
    solved = solve(puzzle)
    assert solved.status == "unique"
    answer = genre.essence(own_work(puzzle, solved.solution))
    # Two frames that may swap their contents leave the first piece a choice of frame.
    choices = int(name == "crossword-pieces")
    for number, (step, _) in enumerate(following(puzzle)):
        assert_reads_well(step)
        assert number < choices or step.kind == "step" or genre.essence(step.mark).isdisjoint(answer), step


def assert_each_clue_is_needed(puzzle):
    """Judged by CP-SAT with every general rule on, and so not by the reasoning that chose the clues."""
    step, budget = hint(puzzle, Marks()), Budget.of(60)
    model = explaining_model(puzzle, budget)
    marks = [model.marks[atom] for atom in genre_of(puzzle.genre).atoms(step.mark)]
    search = Search(model)

    def forces(clues):
        return all(search.refute(budget, clues, ~literal) is not None for literal in marks)

    assert forces(step.clues)
    for clue in step.clues:
        assert not forces(set(step.clues) - set(with_their_stacks(puzzle, [clue]))), clue
    return step


@pytest.mark.parametrize("name", [name for name in TEN if name != "star-battle"])
def test_each_cited_clue_is_needed(name):
    assert assert_each_clue_is_needed(sample(name)).clues


def test_each_cited_digit_is_needed_as_a_sudoku_fills():
    puzzle = sample("sudoku")
    for _ in range(10):
        ((row, column, digit),) = assert_each_clue_is_needed(puzzle).mark.written
        puzzle = puzzle.with_tokens({(row, column): digit})


@pytest.mark.parametrize("name", TEN)
def test_the_first_hints_are_whole_sentences(name):
    for step in first(sample(name), 5):
        assert_reads_well(step)
        assert step.kind == "step"
        assert step.explanation not in step.message


def test_a_hidden_single_tints_its_box_and_rings_what_the_free_cells_see():
    puzzle = sample("sudoku")
    step = hint(puzzle, Marks())
    assert step.explanation == (
        "In the middle-left box, 5 fits only at r4c2: the other free cells see a 5 (a hidden single)."
    )
    assert step.tint == tuple((row, column) for row in (3, 4, 5) for column in (0, 1, 2))
    assert step.rings == ((1, 2), (5, 8))
    assert set(step.rules) == {"row", "column", "region"}
    # A photo gives its boxes as regions.
    assert hint(replace(puzzle, regions=boxes(9)), Marks()).explanation == step.explanation


@pytest.mark.parametrize(
    ("digits", "words"),
    [
        (
            ".287..4.....8152395..2.47.8472..89......2.87.856...32..1598.643.83...197.....1582",
            "In the middle-left box, 3 fits only in row 5 (a pointing pair), so r5c6 is not 3.",
        ),
        (
            "...5..8.9.8...9..5...1784.6642951387.1.327694739...1524.....5..351....48.....5...",
            "r1c1 and r2c1 can hold only 1 and 2 (a naked pair)",
        ),
        (
            "..1...3..5.961.287.6...9.......58.73...3....8.9...6..2452..7.3.......724...42185.",
            "6 and 9 fit only at r1c8 and r1c9 (a hidden pair)",
        ),
        (
            "..2..3416653147892814269375...7..9.8..93.6.5...7.952..23..7..89..69.8.23..8.32.4.",
            "1 fits only in row 4 and row 7 (an X-wing), so r4c5 is not 1. r4c5 can only be 2",
        ),
        (
            "4.39.71.59.145.7.3578361249..974.631..6.938747348165923.56.49.7642179358.97.3.4.6",
            "Suppose r4c6 is not 5: then row 4 needs its 5 at r4c2;",
        ),
    ],
)
def test_sudoku_techniques_go_by_their_names(digits, words):
    assert words in hint(sudoku(digits), Marks()).explanation


def test_a_line_that_is_filled_is_one_hint():
    step = first(sample("nonogram"), 3)[-1]
    assert step.explanation == "8, 4 and 1 with their gaps fill column 9."
    # Two of its 13 cells came with the hints before.
    assert len(step.mark.shaded) == 11
    assert step.tint == tuple((row, 8) for row in range(15))


@pytest.mark.parametrize("name", ["kakuro", "killer-sudoku", "kenken"])
def test_no_hint_rests_on_a_digit_that_is_not_yet_written(name):
    puzzle = sample(name)
    for _, (step, done) in zip(range(12), following(puzzle), strict=False):
        known = {atom.cells[0] for atom in done} | {written[:2] for written in step.mark.written}
        told = re.findall(r"r(\d+)c(\d+) is \d(?! or|, \d)", " ".join((*step.working, step.explanation)))
        assert {(int(row) - 1, int(column) - 1) for row, column in told} <= known


def test_crosses_stand_in_for_the_steps_that_rule_cells_out():
    puzzle = sample("star-battle")
    step = hint(puzzle, Marks())
    crossed = hint(puzzle, Marks(crossed=step.ruled_out))
    assert step.working
    assert (crossed.mark, crossed.working, crossed.ruled_out) == (step.mark, (), ())
    assert crossed.rings
    assert set(crossed.rings) <= set(step.ruled_out)


def test_a_loop_is_not_closed_early():
    puzzle = loads('format = 1\ngenre = "slitherlink"\ngrid = """\n. . .\n. . .\n. . .\n"""')
    corner = (((-1, 0), (0, 0)), ((0, -1), (0, 0)), ((0, 0), (1, 0)))
    step = hint(puzzle, Marks(walls=(*corner, ((2, 2), (3, 2)), ((2, 2), (2, 3)))))
    assert step.mark.walls == (((-1, 1), (0, 1)),)
    assert step.explanation.startswith("Closing the loop early would leave other lines out")


def test_a_tangram_hint_names_the_piece():
    given = puzzlelens.hint(sample("tangram"))
    assert given.explanation.startswith("Lay a large triangle at the ")
    assert given.explanation in hint_lines(given)
    assert "triangle" not in given.message


@pytest.mark.parametrize("name", ["hidato", "numbrix", "hex-hidato", "hiroimono"])
def test_a_genres_own_reasoning_gives_only_marks_of_the_answer(name):
    puzzle = sample(name)
    answer = solve(puzzle).solution
    rest = [mark for mark in answer.written if mark[:2] not in puzzle.clues or name == "hiroimono"]
    reason = genre_of(name).wording.reasoning
    works = (Marks(written=tuple(Random(count).sample(rest, count))) for count in range(len(rest)))
    given = [(work, own) for work in works if (own := reason(puzzle, work, answer))]
    assert len(given) > len(rest) / 2
    for work, own in given:
        assert (*own.cell, own.text) in set(rest).difference(work.written)


def test_a_hidato_hint_counts_the_steps_between_known_numbers():
    step = first(sample("hidato"), 3)[-1]
    assert step.explanation == (
        "24 must be next to the 23 at r5c7 and within two steps of the 26 at r4c5, going through free cells. "
        "That leaves only r4c6."
    )
    assert (step.rings, step.working) == (((4, 6), (3, 4)), ())


def test_a_hiroimono_hint_goes_on_along_the_way_and_rules_out_only_what_fails():
    steps = first(sample("hiroimono"), 4)
    assert [step.mark.written[0][2] for step in steps] == ["1", "2", "3", "4"]
    assert steps[2].explanation.endswith("r4c7 or r7c7. Trying r4c7 leaves stones behind, however you go on.")
    either_way = first(loads('genre = "hiroimono"\ngrid = "* o\\no o"'), 3)
    assert [step.kind for step in either_way] == ["step", "choice", "step"]
    assert "behind" not in either_way[1].explanation


def test_a_long_working_is_summed_up_and_can_be_had_in_full():
    puzzle = sample("kakuro")
    done = next(done for step, done in following(puzzle) if len(step.working) > 5)
    given = puzzlelens.hint(puzzle, marks_of(done))
    summary, last = given.outline
    assert summary.startswith(f"In {len(given.working) - 1} steps, working through ")
    # The explanation rests on this, which only the steps that are summed up show.
    assert "r7c2 is not 5" in summary
    assert last == given.working[-1]
    assert len(hint_lines(given, every_step=True)) - len(hint_lines(given)) == len(given.working) - 2


@pytest.mark.parametrize(
    ("name", "start"),
    [("fragments", "(1) Covering r1c1"), ("patchwork-quilt", "Join the left side and the patch")],
)
def test_a_hint_speaks_of_pieces_and_patches_and_not_of_the_marks_that_stand_for_them(name, start):
    assert hint_lines(puzzlelens.hint(sample(name)))[0].startswith(start)
