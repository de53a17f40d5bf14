"""The page's parts that need no browser."""

import threading
from dataclasses import replace

import numpy as np
import pytest

import puzzlelens
from puzzlelens import Found, InputError, Marks
from puzzlelens.page import booklet_panel, editing
from puzzlelens.page import desk as desk_module
from puzzlelens.page.backdrop import round_board
from puzzlelens.page.blanks import blank
from puzzlelens.page.desk import Desk
from puzzlelens.page.pad import Pad
from puzzlelens.page.tasks import Tasks
from puzzlelens.sample_files import SAMPLES
from solver.puzzle.board import Board
from solver.puzzle.doubt import Doubt
from vision.mesh import Mesh

FIRST = SAMPLES / "shapelink-basic" / "first.png"
BOARD = Board(4, 4, frozenset((r, c) for r in range(4) for c in range(4)) - {(3, 1)})
FOREVER = 120


def tapped(*cells):
    pad = Pad()
    for cell in cells:
        pad.line_to(cell, BOARD)
    return pad


def test_closing_a_line_makes_a_polygon_and_lifts_the_pen():
    pad = tapped((0, 0), (0, 2), (2, 0), (0, 0))
    assert [set(polygon) for polygon in pad.work.marks.polygons] == [{(0, 0), (0, 2), (2, 0)}]
    assert pad.pen is None


@pytest.mark.parametrize(
    "cells",
    [[(0, 0), (1, 2)], [(3, 0), (3, 2)], [(0, 0), (0, 0), (0, 2)], [(0, 0), (0, 2), (0, 0)]],
    ids=["crooked", "over a void", "pen lifted", "rubbed out"],
)
def test_taps_that_leave_no_line(cells):
    assert tapped(*cells).work.marks == Marks()


def test_writing_replaces_and_undo_restores():
    pad = Pad(pen=(1, 1))
    pad.write("3")
    pad.write("4")
    assert pad.work.marks.written == ((1, 1, "4"),)
    pad.undo()
    assert pad.work.marks.written == ((1, 1, "3"),)


def test_the_solved_pdf_outlasts_a_rerun_and_follows_an_edit(monkeypatch, tmp_path):
    offered = []
    monkeypatch.setattr(booklet_panel.st, "download_button", lambda _, data, *a, **k: offered.append(data))
    (path,) = puzzlelens.save([puzzlelens.load(FIRST.with_suffix(".toml"))], tmp_path / "one.pdf")
    desk = Desk()
    desk.open([(path.name, path.read_bytes())])
    file = desk.current
    desk.scan(file, 1, FOREVER)
    (board,) = file.sheet(1).boards

    def run():
        desk.solve(board, FOREVER)
        booklet_panel.booklet_panel(desk, file, file.source.document)
        return offered.pop()

    first = run()
    assert first.startswith(b"%PDF")
    assert run() is first
    board.edit(editing.with_token(board.found, next(iter(board.found.puzzle.clues)), "12"))
    assert run() != first


def test_nothing_is_scanned_or_solved_twice(monkeypatch):
    calls = []
    for name in ("scan_page", "solve_found"):
        real = getattr(desk_module, name)
        monkeypatch.setattr(
            desk_module, name, lambda *args, name=name, real=real: calls.append(name) or real(*args)
        )
    desk = Desk()
    for _ in range(2):
        desk.open([("first.png", FIRST.read_bytes())])
        desk.scan(desk.current, 1, FOREVER)
        (board,) = desk.current.sheet(1).boards
        assert desk.solved(board, FOREVER).status == "unique"
        board.edit(editing.with_token(board.found, (0, 2), "diamond"))
        assert desk.solved(board, FOREVER).status == "none"
        board.undo()
    assert calls == ["scan_page", "solve_found", "solve_found"]


def test_work_that_nobody_waits_for_is_cancelled_and_not_remembered():
    tasks, started = Tasks(), threading.Event()
    task = tasks.get("slow", lambda task: started.set() or task.cancel.wait(FOREVER), patience=0)
    started.wait(FOREVER)
    tasks.begin_run()
    tasks.end_run()
    task.finished.wait(FOREVER)
    assert (task.cancel.is_set(), task.result) == (True, None)
    assert tasks.get("slow", lambda task: "afresh", patience=FOREVER).result == "afresh"


def test_confirming_a_cell_settles_only_its_doubt():
    (found,) = puzzlelens.scan(FIRST)
    doubts = tuple(Doubt((2, column), ".", 0.6) for column in (4, 5))
    found = replace(found, reading=replace(found.reading, doubts=doubts))
    assert editing.with_token(found, (2, 4), ".").doubts == doubts[1:]


def test_genre_rotation_and_size_of_a_photo_can_be_changed():
    (found,) = puzzlelens.scan(FIRST)
    page = found.origin.document.page(1)
    sideways = editing.turned(found, 1, page)
    assert sideways.puzzle.grid != found.puzzle.grid
    assert editing.turned(sideways, 3, page).puzzle.grid == found.puzzle.grid
    assert editing.resized(found, 5, 6, page).puzzle.board.width == 6
    flow = editing.with_genre(found, "shapelink-flow", page)
    assert (flow.candidates, flow.puzzle.grid) == (("shapelink-flow",), found.puzzle.grid)
    assert editing.with_genre(found, "sudoku", page).candidates == ("sudoku",)


def test_a_typed_board_keeps_the_clues_that_still_fit():
    found = Found(blank("shapelink", 5, 5).with_tokens({(0, 0): "3", (0, 1): "wide", (4, 4): "1"}))
    assert editing.with_genre(editing.resized(found, 4, 4, None), "sudoku", None).puzzle.clues == {
        (0, 0): "3"
    }


def test_corners_may_be_tapped_in_any_order_after_the_first():
    mesh = editing.mesh_from_taps([(300, 0), (0, 0), (300, 300), (0, 300)], 3, 3)
    assert mesh.corners[0, [0, -1]].ravel() == pytest.approx([300, 0, 300, 300], abs=0.01)
    with pytest.raises(InputError, match="do not frame"):
        editing.mesh_from_taps([(0, 0), (100, 0), (200, 0), (300, 1)], 3, 3)


@pytest.mark.parametrize("quarters", range(4))
def test_a_turned_photo_is_shown_upright(quarters):
    mesh = Mesh.from_quad([(50, 80), (450, 80), (450, 280), (50, 280)], 2, 4).turned(quarters)
    scene = round_board(np.zeros((400, 600, 3), np.uint8), mesh)
    corners = scene.mesh.corners / (scene.backdrop.width, scene.backdrop.height)
    assert [*corners[0, 0], *corners[-1, -1]] == pytest.approx([0.07, 0.07, 0.93, 0.93], abs=0.04)
