"""Every genre's sample through the JSON, the drawings and the page's editing, with no browser."""

import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import puzzlelens
from puzzlelens import Found, InputError
from puzzlelens.cli.terminal.boards import drawing
from puzzlelens.page import editing, tools
from puzzlelens.page.backdrop import token_picture
from puzzlelens.page.blanks import blank, size_of
from puzzlelens.page.ends import end_at, ends_of
from puzzlelens.page.honeycombs import places_round
from puzzlelens.page.pad import Pad
from puzzlelens.results import pictures, report, wording
from puzzlelens.results.places import stack_at
from puzzlelens.sample_files import SAMPLES
from solver.catalogue import board_genres, genre_of
from solver.clues.borders import Boxes
from solver.clues.grids import Hexagons
from solver.clues.in_cells import Letters
from solver.explain.judge import own_work
from solver.files.board_file import aligned, grid_text
from solver.files.puzzle_file import dumps, loads
from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import EMPTY, OUTSIDE
from solver.puzzle.strokes import steps_of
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
    return puzzle.grid, puzzle.tiling, puzzle.outside, puzzle.walls, puzzle.regions, puzzle.banks


@every_genre
def test_the_json_holds_all_that_a_puzzle_file_needs(genre):
    puzzle, entry = sample(genre.id), json.loads(json.dumps(report.as_json(solved(genre.id))))
    assert entry["status"] == ("optimal" if genre.scoring else "unique")
    assert ("score" in entry) == bool(genre.scoring)
    keys = ["genre", "grid", "regions", "walls", *puzzle.margins, *puzzle.banks]
    table = {key: entry[key] for key in [*keys, *["tiling"] * genre.layout.has(Hexagons)] if key in entry}
    again = loads("".join(f"{k} = {json.dumps(v)}\n" for k, v in (table | entry["options"]).items()))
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
    found = Found(replace(blank(genre.id, *size_of(puzzle)), tiling=puzzle.tiling))
    if genre.layout.surface.full or genre.layout.has(Letters):
        found = editing.with_rows(found, grid_text(puzzle.grid, genre.layout))
    else:
        for cell, token in puzzle.tokens.items() - found.puzzle.tokens.items():
            found = editing.with_token(found, cell, token)
    for side, line in (end_at(puzzle, end) for end in ends_of(puzzle)):
        found = editing.with_stack(found, side, line, " ".join(stack_at(puzzle, side, line)))
    for bank in genre.layout.banks:
        found = editing.with_bank(found, bank, "\n".join(puzzle.banks.get(bank.key, ())))
    for wall in puzzle.walls:
        found = editing.with_wall_switched(found, wall)
    if puzzle.regions:
        found = editing.with_areas(found, aligned(puzzle.regions))
    assert printed(found.puzzle) == printed(puzzle)
    for token in {*puzzle.printed.values()} if len(set(puzzle.printed.values())) < 9 else ():
        assert token_picture(genre.id, token, puzzle.tiling) != token_picture(
            genre.id, OUTSIDE, puzzle.tiling
        )


@every_genre
def test_turning_and_resizing_can_be_taken_back(genre):
    found = Found(sample(genre.id))
    if editing.can_turn(found):
        turned = editing.turned(found, 1, None)
        assert len(turned.puzzle.printed) == len(found.puzzle.printed)
        assert printed(editing.turned(turned, -1, None).puzzle) == printed(found.puzzle)
    if editing.can_resize(found) and not genre.layout.has(Boxes):
        rows, columns = size_of(found.puzzle)
        larger = editing.resized(found, rows + 1, columns + 2, None)
        assert size_of(larger.puzzle) == (rows + 1, columns + 2)
        assert printed(editing.resized(larger, rows, columns, None).puzzle) == printed(found.puzzle)
    for other in ("hexum", "moving-battleships", "put-numbers"):
        changed = editing.with_genre(found, other, None).puzzle
        assert (changed.tiling != "squares", bool(changed.regions)) == (
            other == "hexum",
            other == "put-numbers",
        )
        assert f'genre = "{other}"' in dumps(changed)


@every_genre
def test_the_solution_can_be_tapped_in(genre):
    puzzle, marks, pad = sample(genre.id), solved(genre.id).solution, Pad()
    offered = tools.tools_for(genre.layout)

    def tap(tool, *cells):
        assert tool in offered
        pad.pen = None
        for cell in cells:
            assert cell in tools.open_cells(puzzle, tool)
            tools.tapped(pad, puzzle, tool, cell)

    for stroke in marks.paths if tools.WORD in offered else steps_of(marks):
        tap(tools.WORD if tools.WORD in offered else tools.LINE, *stroke)
    for cell in marks.shaded:
        tap(tools.SHADE, cell)
    for row, column, text in own_work(puzzle, marks).written:
        assert text in tools.writable(puzzle)
        pad.paint = text
        tap(tools.PAINT if tools.PAINT in offered else tools.WRITE, (row, column))
        pad.write(text)
    for wall in marks.walls:
        assert tools.WALL in offered and wall in puzzle.board.sides
        pad.wall(wall)
    assert not genre.check(puzzle, own_work(puzzle, pad.work.marks))


@pytest.mark.parametrize("genre_id", ["hex-by-numbers", "black-spot-maze"])
def test_a_turned_puzzle_is_the_same_puzzle(genre_id):
    turned = puzzlelens.solve(editing.turned(editing.turned(Found(sample(genre_id)), 1, None), 2, None))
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
    grown = editing.with_token(found, above, EMPTY)
    assert len(grown.puzzle.board.cells) == len(puzzle.board.cells) + 1
    assert grown.doubts[0].cell == max(grown.puzzle.board.cells) != cell
    assert pixel(grown, grown.doubts[0].cell) == pytest.approx(on_paper, abs=0.01)


def test_a_line_on_hexagons_keeps_to_their_six_directions():
    board, pad = blank("hex-loops", 5, 5).board, Pad()
    for cell in [(1, 1), (3, 3), (3, 1), (1, 3)]:
        pad.line_to(cell, board)
    assert pad.work.marks.paths == (((1, 3), (3, 1), (3, 3)),)


@pytest.mark.parametrize(("genre_id", "text"), [("put-numbers", "1-2 3"), ("at-crossword", "oak elm")])
def test_a_bad_entry_is_refused(genre_id, text):
    with pytest.raises(InputError, match="pairs, entry"):
        editing.with_bank(Found(sample(genre_id)), genre_of(genre_id).layout.banks[0], text)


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
