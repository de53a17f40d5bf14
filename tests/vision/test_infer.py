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


@pytest.fixture(scope="module")
def unnamed():
    file = BytesIO()
    Image.fromarray(print_picture(sample("shikaku"), captioned=False).picture).save(file, "PNG")
    return file.getvalue()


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
