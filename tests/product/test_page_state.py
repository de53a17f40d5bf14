"""The page's parts that need no browser."""

import io
import threading
import time
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import puzzlelens
from puzzlelens import Found, InputError, Marks
from puzzlelens.page.board.backdrop import Backdrop
from puzzlelens.page.board.lists import lists_json
from puzzlelens.page.board.scenes import scenes_json
from puzzlelens.page.editing import reshaping
from puzzlelens.page.editing.blanks import blank
from puzzlelens.page.editing.clue_entries import edited
from puzzlelens.page.editing.corners import mesh_from_taps
from puzzlelens.page.state import desk as desk_module
from puzzlelens.page.state import visitors
from puzzlelens.page.state.desk import Desk
from puzzlelens.page.state.drafts import Draft
from puzzlelens.page.state.tasks import Tasks, Watch
from puzzlelens.sample_files import SAMPLES
from solver.puzzle.boxes import boxes
from solver.puzzle.doubt import Doubt
from tests.solver.classics import sample
from vision.draw.figures import Box
from vision.mesh import Mesh, project

FIRST = SAMPLES / "shapelink-basic" / "first.png"
TYPED = ("first.toml", FIRST.with_suffix(".toml").read_bytes())
FOREVER = 120


def report(revision, pushes=0, **entries):
    return {"revision": revision, "pushes": pushes, "entries": entries, "asked": ""}


def test_a_repeated_or_late_report_changes_nothing():
    draft = Draft("work")
    for state in (report(1, a="1"), report(3, b="2"), report(3, b="2"), report(2, a="1", c="3")):
        draft.take(state)
    assert draft.entries == {"b": "2"}


def test_the_servers_change_outlasts_a_report_that_crossed_it_but_not_an_undo():
    draft = Draft("clues", {"a": "1"})
    draft.push({"a": None, "version": "1"})
    draft.take(report(1, a="1", b="2"))
    assert draft.entries == {"b": "2", "version": "1"}
    draft.take(report(2, pushes=1, a="1", b="2"))
    assert draft.entries == {"a": "1", "b": "2"}


def test_a_desk_is_kept_for_a_day_after_the_last_visit():
    everyone = visitors.Visitors()
    desk = everyone.visit("one")
    desk.open([TYPED])
    everyone.sweep(time.time() + 23 * 3600)
    assert everyone.find("one") is desk
    assert not everyone.visit("another").files
    everyone.sweep(time.time() + 25 * 3600)
    assert (everyone.find("one"), desk.files) == (None, {})


def test_a_full_desk_or_server_refuses_files_and_drops_none(monkeypatch):
    monkeypatch.setattr(desk_module, "MOST_FILES", 2)
    monkeypatch.setattr(visitors, "MOST_BYTES_IN_ALL", 3 * len(TYPED[1]))
    everyone, files = visitors.Visitors(), [(name, TYPED[1]) for name in "abc"]
    first, second = (everyone.visit(token).open(files) for token in ("one", "another"))
    assert (len(first.opened), len(second.opened), len(everyone.find("one").files)) == (2, 1, 2)
    assert first.errors[0].startswith("c: no more than 2 files")
    assert second.errors[0].startswith("b: the server has no room")


def test_an_unfinished_file_must_still_be_well_formed():
    (error,) = Desk().open([("a", b'genre = "word-search"\ngrid = [". .", ". tri-n"]')]).errors
    assert error.startswith("a: row ")


def test_nothing_is_scanned_or_solved_twice(monkeypatch):
    calls = []
    for name in ("scan_page", "solve_found"):
        real = getattr(desk_module, name)
        monkeypatch.setattr(
            desk_module, name, lambda *args, name=name, real=real: calls.append(name) or real(*args)
        )
    desk = Desk()
    for _ in range(2):
        (file,) = desk.open([("first.png", FIRST.read_bytes())]).opened
        desk.scan(file, 1, FOREVER)
        (board,) = file.sheet(1).boards
        assert desk.solved(board, FOREVER).status == "unique"
        board.clues.push({"cell 0,2": "diamond"})
        assert desk.solved(board, FOREVER).status == "none"
        board.clues.push({"cell 0,2": None, "title": "Mine"})
    assert desk.solved(board).puzzle.title == "Mine"
    assert calls == ["scan_page", "solve_found", "solve_found"]


def test_work_that_nobody_waits_for_is_cancelled_and_not_remembered():
    tasks, watch, started = Tasks(), Watch(), threading.Event()
    watch.begin_run()
    task = tasks.get("slow", lambda task: started.set() or task.cancel.wait(FOREVER), patience=0)
    started.wait(FOREVER)
    watch.begin_run()
    watch.end_run()
    task.finished.wait(FOREVER)
    assert (task.cancel.is_set(), task.result) == (True, None)
    assert tasks.get("slow", lambda task: "afresh", patience=FOREVER).result == "afresh"


def test_confirming_a_cell_settles_only_its_doubt():
    (found,) = puzzlelens.scan(FIRST)
    doubts = tuple(Doubt((2, column), ".", 0.6) for column in (4, 5))
    found = replace(found, reading=replace(found.reading, doubts=doubts))
    assert edited(found, {"cell 2,4": "."}).found.doubts == doubts[1:]


def test_genre_rotation_and_size_of_a_photo_can_be_changed():
    (found,) = puzzlelens.scan(FIRST)
    page = found.origin.document.page(1)
    sideways = reshaping.turned(found, 1, page)
    assert sideways.puzzle.grid != found.puzzle.grid
    assert reshaping.turned(sideways, 3, page).puzzle.grid == found.puzzle.grid
    assert reshaping.resized(found, 5, 6, page).puzzle.board.width == 6
    flow = reshaping.with_genre(found, "shapelink-flow", page)
    assert (flow.candidates, flow.puzzle.grid) == (("shapelink-flow",), found.puzzle.grid)
    assert reshaping.with_genre(found, "sudoku", page).candidates == ("sudoku",)


def test_a_typed_board_keeps_the_clues_that_still_fit_and_counts_the_rest():
    found = Found(blank("shapelink", 5, 5).with_tokens({(0, 0): "3", (0, 1): "wide", (4, 4): "1"}))
    changed = reshaping.with_genre(reshaping.resized(found, 4, 4, None), "sudoku", None).puzzle
    assert changed.clues == {(0, 0): "3"}
    assert "2 clues" in reshaping.losses(found.puzzle, changed)


def test_a_jigsaw_keeps_its_regions_when_resized_and_boxes_do_not():
    jigsaw = replace(blank("sudoku", 4, 4), regions=tuple(map(tuple, ("aaab", "cabb", "ccdb", "cddd"))))
    assert reshaping.resized(Found(jigsaw), 5, 5, None).puzzle.regions[1] == tuple("cabbb")
    turned = reshaping.turned(Found(blank("sudoku", 6, 6)), 1, None)
    assert turned.puzzle.regions != boxes(6)
    assert reshaping.resized(turned, 9, 9, None).puzzle.regions is None


def test_corners_may_be_tapped_in_any_order_after_the_first():
    mesh = mesh_from_taps([(300, 0), (0, 0), (300, 300), (0, 300)], 3, 3)
    assert mesh.corners[0, [0, -1]].ravel() == pytest.approx([300, 0, 300, 300], abs=0.01)
    with pytest.raises(InputError, match="do not frame"):
        mesh_from_taps([(0, 0), (100, 0), (200, 0), (300, 1)], 3, 3)


@pytest.mark.parametrize("quarters", range(4))
def test_a_turned_photo_is_shown_upright(quarters):
    mesh = Mesh.from_quad([(50, 80), (450, 80), (450, 280), (50, 280)], 2, 4).turned(quarters)
    (file,) = Desk().open([("first.png", FIRST.read_bytes())]).opened
    backdrop = Backdrop.round_board(
        file.source, 1, mesh, Box(-0.5, -0.5, mesh.height - 0.5, mesh.width - 0.5)
    )
    corners = project(backdrop.from_page, mesh.corners) / backdrop.size
    assert np.ravel([corners[0, 0], corners[-1, -1]]) == pytest.approx([0, 0, 1, 1], abs=0.01)


def test_numbers_that_fall_off_a_picture_stand_on_white():
    found = puzzlelens.scan(FIRST)[0]
    backdrop = Backdrop.round_board(found.origin, 1, found.reading.mesh, Box(-0.5, -2, 2, 2))
    assert backdrop.box[0] < 0
    shown = Image.open(io.BytesIO(backdrop._jpeg()))
    assert (shown.size, shown.getpixel((0, 0))) == (backdrop.size, (255, 255, 255))


def test_loose_pieces_are_listed_as_numbered_pictures_and_words_as_text():
    (pieces,) = lists_json(sample("fragments"), Marks())
    assert pieces["numbered"]
    assert pieces["entries"][0]["box"][2] > pieces["entries"][1]["box"][2]
    (words,) = lists_json(sample("word-search"), Marks())
    assert not any("figures" in entry for entry in words["entries"])


@pytest.mark.parametrize("genre", ["band-it", "patchwork-quilt", "elastic-bands"])
def test_the_numbers_of_rows_and_columns_stand_clear_of_a_blank_graph(genre):
    puzzle = blank(genre, 6, 6)
    labels = scenes_json(Desk().links, "", Found(puzzle), puzzle)["numbers"]
    assert len(labels) == 12
    assert not any(all(-0.5 < at < 5.5 for at in label["centre"]) for label in labels)


def test_starting_a_blank_board_takes_away_the_last_files_error():
    desk = Desk()
    assert desk.open([("note.txt", b"hello")]).errors
    desk.start(blank("sudoku", 4, 4))
    assert desk.batch is None
