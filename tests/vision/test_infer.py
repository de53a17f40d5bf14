"""A genre that is inferred by solving: once, within the user's time, and with a true note."""

import threading
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

import puzzlelens
from puzzlelens.actions import solving
from puzzlelens.actions.scanning import scan_page
from puzzlelens.files.sources import open_bytes
from solver.engine import inference
from solver.engine.results import Result
from solver.engine.solving import settle, solve
from tests.solver.classics import sample
from vision.draw.printing import print_picture


def png(image):
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


@pytest.fixture(scope="module")
def unnamed():
    return png(Image.fromarray(print_picture(sample("shikaku"), captioned=False).picture))


def test_an_inferred_board_is_not_solved_again_unless_it_is_changed(unnamed, monkeypatch):
    (found,) = puzzlelens.scan(unnamed)
    changed = replace(found, puzzle=found.puzzle.with_tokens({min(found.puzzle.clues): "."}))
    assert puzzlelens.solve(changed).status == "none"
    monkeypatch.delattr(solving, "solve_any")
    solved = puzzlelens.solve(found)
    assert (solved.status, solved.solution) == ("unique", solve(sample("shikaku")).solution)


def test_the_note_names_a_rival_that_was_not_ruled_out(unnamed, monkeypatch):
    def slow_fillomino(puzzle, budget):
        return Result("timeout") if puzzle.genre == "fillomino" else settle(puzzle, budget)

    monkeypatch.setattr(inference, "settle", slow_fillomino)
    (found,) = puzzlelens.scan(unnamed)
    assert found.puzzle.genre == "shikaku"
    assert "time ran out before Fillomino" in found.advice[0]


def test_nothing_is_inferred_with_no_time_or_once_cancelled(unnamed):
    cancel = threading.Event()
    cancel.set()
    assert puzzlelens.scan(unnamed, time_limit=0)[0].turned_down
    assert scan_page(open_bytes(unnamed, "board.png"), 1, cancel=cancel).found[0].turned_down


def test_a_small_inset_is_not_solved_in_the_place_of_a_main_board_of_unknown_genre():
    small = puzzlelens.Puzzle("sudoku", tuple(map(tuple, ("1...", "..2.", ".3..", "...4"))))
    rows = [
        "".join("0123"[row % 4] if (row + 2 * at) % 5 == 0 else "." for at in range(10)) for row in range(10)
    ]
    main, inset = (
        Image.fromarray(print_picture(puzzle, captioned=False, cell_size=size).picture)
        for puzzle, size in ((puzzlelens.Puzzle("shikaku", tuple(map(tuple, rows))), 64), (small, 40))
    )
    page = Image.new("RGB", (main.width, main.height + inset.height), "white")
    page.paste(inset)
    assert [found.puzzle.grid for found in puzzlelens.scan(png(page))] == [small.grid]
    page.paste(main, (0, inset.height))
    (found,) = puzzlelens.scan(png(page))
    assert found.turned_down
    assert found.puzzle.board.height == 10
