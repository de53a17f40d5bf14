"""A person's digits are told from the print, on sheets and screens that are drawn here."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import puzzlelens
from puzzlelens.sample_files import SAMPLES
from tools.training.script import penned
from vision.draw.printing import print_picture
from vision.draw.style import Style

BLUE = (30, 80, 220)


def sample(genre):
    puzzle = puzzlelens.load(min((SAMPLES / genre).glob("*.toml")))
    return replace(puzzle, answer=None), puzzlelens.solve(puzzle).solution


def png(picture):
    return cv2.imencode(".png", picture[..., ::-1])[1].tobytes()


def slanted(ink, slant=0.35):
    """As most hands are. A very neat upright digit may pass for print."""
    shift = slant * len(ink)
    return cv2.warpAffine(
        ink, np.array([[1, -slant, shift], [0, 1, 0]]), (round(ink.shape[1] + shift), len(ink))
    )


def written_on(puzzle, written, height=0.62, lift=0.0):
    printed, rng = print_picture(puzzle, cell_size=64), np.random.default_rng(3)
    picture = printed.picture.astype(float)
    for row, column, text in written:
        forms = [slanted(penned(rng, character)) for character in text]
        size = round(height * rng.uniform(0.88, 1.12) * printed.mesh.cell_size)
        ink = np.hstack([cv2.resize(f, (max(size * f.shape[1] // len(f), 2), size)) for f in forms]) / 255
        middle = puzzle.board.tiling.centre((row, column)) + rng.normal(0, 0.035, 2)
        x, y = printed.mesh.to_pixels(middle) - np.divide(ink.shape[::-1], 2)
        top, left = round(y - lift * printed.mesh.cell_size), round(x)
        picture[top : top + size, left : left + ink.shape[1]] *= 1 - 0.85 * ink[..., None]
    return png(picture.astype(np.uint8))


def typed_into(puzzle, written, colour=BLUE):
    """As an app shows entries: in the type of the givens."""
    filled = puzzle.with_tokens({(row, column): text for row, column, text in written})
    blank, full = (print_picture(each, cell_size=64, style=Style()).picture for each in (puzzle, filled))
    ink = (blank.astype(float) - full).mean(axis=-1, keepdims=True) / 255
    return png((blank * (1 - ink) + ink * colour).astype(np.uint8))


def with_a_mistake(written):
    (row, column, text), *rest = written
    return ((row, column, "4" if text == "3" else "3"), *rest)


@pytest.mark.parametrize("genre", ["sudoku", "kenken", "killer-sudoku", "kakuro", "futoshiki", "skyscrapers"])
def test_handwriting_is_the_answer_and_a_wrong_digit_is_named(genre):
    puzzle, solution = sample(genre)
    work = with_a_mistake(solution.written[::2])
    # People write below a cage's label.
    (found,) = puzzlelens.scan(written_on(puzzle, work, *((0.48, -0.08) if puzzle.cages else ())))
    assert (found.puzzle.genre, found.puzzle.grid) == (genre, puzzle.grid)
    assert puzzlelens.hint(found).where == puzzlelens.solve(found).mistakes == (work[0][:2],)
    assert len(set(found.puzzle.answer.written) ^ set(work)) <= 2


@pytest.mark.parametrize("genre", ["sudoku", "kakuro", "suguru"])
def test_a_finished_sheet_is_correct_with_or_without_its_blank(genre):
    puzzle, solution = sample(genre)
    (found,) = puzzlelens.scan(sheet := written_on(puzzle, solution.written))
    assert puzzlelens.check(found).verdict == "correct"
    (found,) = puzzlelens.scan(sheet, blanks=[puzzle])
    assert puzzlelens.check(found, blanks=[puzzle]).verdict == "correct"


def test_work_is_not_blamed_for_a_print_that_has_no_solution():
    puzzle, solution = sample("kakuro")
    cell, sums = next((cell, token) for cell, token in puzzle.clues.items() if token.endswith("/"))
    misprinted = puzzle.with_tokens({cell: f"{int(sums[:-1]) + 1}/"})
    (found,) = puzzlelens.scan(written_on(misprinted, solution.written))
    checked = puzzlelens.check(found)
    assert (checked.verdict, puzzlelens.hint(found).kind) == ("incomplete", "stuck")
    assert "was not judged" in checked.caveats[0]


def test_a_sheet_is_no_copy_of_a_blank_with_other_cages():
    puzzle, _ = sample("kenken")
    other = puzzle.with_tokens({next(iter(puzzle.cages)): "."})
    with pytest.raises(puzzlelens.InputError, match="matches none"):
        puzzlelens.check(puzzle, puzzlelens.Marks(), blanks=[other])


def test_most_handwriting_on_hexagons_is_read_as_the_answer():
    puzzle, solution = sample("hex-hidato")
    work = solution.written[::2]
    (found,) = puzzlelens.scan(written_on(puzzle, work, height=0.5))
    assert found.puzzle.clues.items() >= puzzle.clues.items()
    assert 2 * len(set(found.puzzle.answer.written) & set(work)) > len(work)


def test_notes_are_neither_print_nor_answer():
    puzzle, solution = sample("sudoku")
    notes = [(row, column, "25") for row, column, _ in solution.written[:8]]
    (found,) = puzzlelens.scan(written_on(puzzle, notes, height=0.36, lift=0.22))
    assert (found.puzzle.grid, found.puzzle.answer) == (puzzle.grid, None)


def test_handwritten_letters_are_left_out_and_said_to_be():
    puzzle, solution = sample("easy-as")
    (found,) = puzzlelens.scan(written_on(puzzle, solution.written[:8]))
    assert (found.puzzle.grid, found.puzzle.answer) == (puzzle.grid, None)
    assert "written letters cannot be read, and were left out" in found.advice


@pytest.mark.parametrize(("genre", "colour"), [("sudoku", (200, 30, 30)), ("kenken", BLUE), ("kakuro", BLUE)])
def test_entries_in_an_app_are_told_by_their_colour(genre, colour):
    puzzle, solution = sample(genre)
    (found,) = puzzlelens.scan(typed_into(puzzle, solution.written[::3], colour))
    assert (found.puzzle.grid, found.puzzle.answer.written) == (puzzle.grid, solution.written[::3])


def test_givens_that_an_app_lights_up_stay_givens():
    puzzle, _ = sample("sudoku")
    chosen = max("123456789", key=list(puzzle.clues.values()).count)
    lit = [(*cell, text) for cell, text in puzzle.clues.items() if text == chosen]
    (found,) = puzzlelens.scan(typed_into(puzzle.with_tokens({each[:2]: "." for each in lit}), lit))
    assert (found.puzzle.grid, found.puzzle.answer) == (puzzle.grid, None)
