"""Every genre's sample through the JSON, the drawings and the page's editing, with no browser."""

import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import tomli_w

import puzzlelens
from puzzlelens import Found, InputError
from puzzlelens.cli.terminal.boards import drawing
from puzzlelens.page.board import views
from puzzlelens.page.board.editors import Subject, editors_of
from puzzlelens.page.board.pens import pens_for
from puzzlelens.page.editing import changes, reshaping
from puzzlelens.page.editing.blanks import blank, is_bare, size_of
from puzzlelens.page.editing.clue_entries import edited
from puzzlelens.page.editing.honeycombs import places_round
from puzzlelens.page.editing.keys import cells_in, key_of, word_of
from puzzlelens.page.editing.work_entries import entries_of, marks_in
from puzzlelens.page.state.desk import Desk
from puzzlelens.page.state.workspace import Workspace
from puzzlelens.results import pictures, report, wording
from puzzlelens.sample_files import SAMPLES
from solver.catalogue import board_genres, genre_of
from solver.clues.borders import Boxes
from solver.clues.grids import Hexagons
from solver.explain.judge import own_work
from solver.files.puzzle_file import dumps, loads
from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import EMPTY, OUTSIDE
from vision.draw.printing import print_picture
from vision.reading import Reading

every_genre = pytest.mark.parametrize("genre", board_genres(), ids=lambda genre: genre.id)


@cache
def sample(genre_id):
    return puzzlelens.load(min((SAMPLES / genre_id).glob("*.toml")))


@cache
def solved(genre_id):
    return puzzlelens.solve(sample(genre_id))


def photographed(puzzle, *doubts):
    mesh = print_picture(puzzle, cell_size=20).mesh
    sure = tuple((1.0,) * len(row) for row in puzzle.grid)
    return Found(puzzle, reading=Reading(puzzle, mesh, (puzzle.genre,), "caption", sure, doubts))


def printed(puzzle):
    return (
        puzzle.grid,
        puzzle.tiling,
        puzzle.outside,
        puzzle.walls,
        puzzle.regions,
        puzzle.banks,
        puzzle.corners,
    )


@every_genre
def test_the_json_holds_all_that_a_puzzle_file_needs(genre):
    puzzle, entry = sample(genre.id), json.loads(json.dumps(report.as_json(solved(genre.id))))
    assert entry["status"] == ("optimal" if genre.scoring else "unique")
    assert ("score" in entry) == bool(genre.scoring)
    keys = ["genre", "grid", "regions", "walls", "links", "corners", *puzzle.margins, *puzzle.banks]
    table = {key: entry[key] for key in [*keys, *["tiling"] * genre.layout.has(Hexagons)] if key in entry}
    again = loads(tomli_w.dumps(table | entry["options"]))
    assert printed(again) == printed(puzzle)
    assert all(again.option(option) == puzzle.option(option) for option in genre.options)


@every_genre
def test_the_solution_shows_in_the_terminal_and_on_the_print(genre):
    result = solved(genre.id)
    for width in (200, 40):
        assert (
            drawing(result.puzzle, result.solution, width=width).plain
            != drawing(result.puzzle, width=width).plain
        )
    clean = pictures.clean_print(result.puzzle).picture
    assert not np.array_equal(np.asarray(puzzlelens.overlay(result)), clean)


@every_genre
def test_the_sample_can_be_entered_on_a_blank_board(genre):
    puzzle = sample(genre.id)
    bare = replace(blank(genre.id, *size_of(puzzle)), tiling=puzzle.tiling)
    tools, fields = editors_of(Subject(puzzle))
    entries = {field["key"]: field["value"] for field in fields}
    entries |= {key_of("cell", cell): OUTSIDE for cell in bare.tokens if puzzle.tiling != "squares"}
    for tool in tools:
        for place in tool["places"]:
            entries[place["key"]] = place["value"]
            # A keypad with no tokens takes free text.
            if tool["keypads"] and (tokens := tool["keypads"][place["keypad"]]["tokens"]):
                assert set(place["value"].split()) <= {EMPTY, *tokens}
    if not puzzle.regions:
        entries = {key: value for key, value in entries.items() if word_of(key) != "region"}
    found, faults, _ = edited(Found(bare), entries)
    assert (printed(found.puzzle), found.puzzle.title, faults) == (printed(puzzle), puzzle.title, {})


@every_genre
def test_whatever_the_editor_saves_opens_again(genre):
    shrunk = [reshaping.resized(Found(sample(genre.id)), 3, 3, None).puzzle] * reshaping.can_resize(
        Found(sample(genre.id))
    )
    for puzzle in (blank(genre.id, 6, 6), replace(sample(genre.id), banks={}), *shrunk):
        (file,) = Desk().open([("saved.toml", dumps(puzzle).encode())]).opened
        assert printed(file.source.puzzles[0]) == printed(puzzle)


@every_genre
def test_every_view_of_a_sample_and_of_a_blank_board_can_be_sent(genre):
    for puzzle in (sample(genre.id), blank(genre.id, 4, 4)):
        desk, board = Desk(), Workspace.of(Found(puzzle))
        for view in (views.clues_view, views.work_view, views.solution_view):
            sent = json.loads(json.dumps(view(desk, board), allow_nan=False))
            assert sent["clean"]["figures"]
        desk.forget()


@every_genre
def test_turning_and_resizing_can_be_taken_back(genre):
    found = Found(sample(genre.id))
    if reshaping.can_turn(found):
        turned = reshaping.turned(found, 1, None)
        assert len(turned.puzzle.printed) == len(found.puzzle.printed)
        assert printed(reshaping.turned(turned, -1, None).puzzle) == printed(found.puzzle)
    if reshaping.can_resize(found) and not genre.layout.has(Boxes):
        rows, columns = size_of(found.puzzle)
        larger = reshaping.resized(found, rows + 1, columns + 2, None)
        assert size_of(larger.puzzle) == (rows + 1, columns + 2)
        assert printed(reshaping.resized(larger, rows, columns, None).puzzle) == printed(found.puzzle)
    for other in ("hexum", "moving-battleships", "put-numbers"):
        changed = reshaping.with_genre(found, other, None).puzzle
        assert (changed.tiling != "squares", bool(changed.regions)) == (
            other == "hexum",
            other == "put-numbers",
        )
        assert f'genre = "{other}"' in dumps(changed)


@every_genre
def test_the_solution_can_be_drawn_with_the_genres_pens(genre):
    puzzle = sample(genre.id)
    entries = entries_of(puzzle, own_work(puzzle, solved(genre.id).solution))
    pens = {pen["word"]: pen for pen in pens_for(puzzle)}
    for key, value in entries.items():
        pen = pens[word_of(key)]
        is_listed = key in {place["key"] for place in pen.get("places", ())}
        assert is_listed or set(cells_in(key)) <= puzzle.board.cells - set(pen.get("barred", ()))
        assert not pen["keypads"] or value in pen["keypads"][0]["tokens"]
    assert not genre.check(puzzle, own_work(puzzle, marks_in(puzzle, entries)))


@pytest.mark.parametrize("genre_id", ["hex-by-numbers", "black-spot-maze"])
def test_a_turned_puzzle_is_the_same_puzzle(genre_id):
    turned = puzzlelens.solve(reshaping.turned(reshaping.turned(Found(sample(genre_id)), 1, None), 2, None))
    assert (turned.status, turned.score) == (solved(genre_id).status, solved(genre_id).score)


@pytest.mark.parametrize("genre_id", ["hexum", "honeycomb-numbers"])
def test_a_hexagon_stays_over_its_print_when_the_board_grows(genre_id):
    def pixel(found, cell):
        x, y, w = np.array(report.as_json(found)["to_image"]) @ (cell[1], cell[0], 1)
        return [x / w, y / w]

    puzzle = sample(genre_id)
    cell, above = max(puzzle.board.cells), places_round(puzzle)[0]
    found = photographed(puzzle, Doubt(cell, EMPTY, 0.6))
    on_paper = found.reading.mesh.to_pixels(puzzle.board.tiling.centre(cell))
    assert pixel(found, cell) == pytest.approx(on_paper, abs=0.01)
    grown = edited(found, {key_of("cell", above): EMPTY}).found
    assert len(grown.puzzle.board.cells) == len(puzzle.board.cells) + 1
    assert grown.doubts[0].cell == max(grown.puzzle.board.cells) != cell
    assert pixel(grown, grown.doubts[0].cell) == pytest.approx(on_paper, abs=0.01)


@pytest.mark.parametrize(("genre_id", "text"), [("put-numbers", "1-2 3"), ("at-crossword", "oak elm")])
def test_a_bad_entry_is_refused(genre_id, text):
    with pytest.raises(InputError, match="pairs, entry"):
        changes.with_bank(Found(sample(genre_id)), genre_of(genre_id).layout.banks[0], text)


def test_a_score_is_called_the_best_only_when_that_is_proved():
    best = solved("black-spot-maze")
    assert wording.status_line(best) == f"The best possible score: {best.score} spot visits"
    unproved = replace(best, status="solved")
    assert "not proved to be the best" in wording.status_line(unproved)
    assert not wording.is_settled(unproved)


@pytest.mark.parametrize(("genre_id", "warns"), [("jump-start", True), ("word-find", True), ("hexum", False)])
def test_solving_does_not_vouch_for_every_doubtful_reading(genre_id, warns):
    sure = solved(genre_id)
    doubted = replace(sure, doubts=(Doubt(min(sure.puzzle.board.cells), EMPTY, 0.6),))
    assert ("does not confirm the reading" in " ".join(wording.reading_notes(doubted, sure.found))) == warns
    assert (bool(report.as_json(doubted)["caveats"]), report.as_json(sure)["caveats"]) == (warns, [])


def test_no_sample_is_said_to_have_no_clues():
    assert [path.name for path in SAMPLES.glob("*/*.toml") if is_bare(puzzlelens.load(path))] == []
