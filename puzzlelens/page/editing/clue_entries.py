"""Makes the puzzle that a version and the browser's corrections to it stand for."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from puzzlelens.actions.scanning import Wanted
from puzzlelens.page.editing import changes, extra_entries, graph_entries
from puzzlelens.page.editing.honeycombs import grown_to
from puzzlelens.page.editing.keys import cells_in, key_of, word_of
from puzzlelens.page.state.drafts import Entries
from puzzlelens.results.records import Found
from solver.catalogue import genres_named, layout_of
from solver.clues.validate import validate
from solver.errors import InputError
from solver.puzzle.board import Cell
from solver.puzzle.boxes import drawn_regions
from solver.puzzle.margins import SIDES
from solver.puzzle.options import NO, YES
from solver.puzzle.places import Cage, Corner, Edge, Place
from solver.puzzle.puzzle import EMPTY, OUTSIDE, Puzzle
from solver.silhouettes.piece_sets import described, step_text
from vision.find.silhouettes.reader import with_pieces

MOST_CHARACTERS = 20_000


class Edited(NamedTuple):
    found: Found
    faults: dict[str, str]
    """Why each of these entries was left out."""
    shift: Cell
    """How far a board of hexagons has moved its cells by growing. Keys go by the cells as they were."""


def edited(found: Found, entries: Entries) -> Edited:
    groups: dict[str, dict[str, str]] = {}
    for key, value in entries.items():
        groups.setdefault(word_of(key), {})[key] = value
    found, shift = _with_cells(found, groups.get("cell", {}))
    found = _with_regions(found, groups["region"]) if "region" in groups else found
    found = _with_cages(found, entries) if "cage" in groups or "label" in groups else found
    found = extra_entries.with_shading(found, entries)
    found = graph_entries.without_loose_links(found)
    faults = {}
    for word, change in _ONE_BY_ONE.items():
        for key, value in groups.get(word, {}).items():
            try:
                if len(value) > MOST_CHARACTERS:
                    raise InputError(f"the limit is {MOST_CHARACTERS:,} characters")
                found = change(found, key, value)
            except InputError as error:
                faults[key] = str(error)
    try:
        found = _with_figure(found, groups["figure"]) if "figure" in groups else found
    except InputError as error:
        faults["figure pieces"] = str(error)
    return Edited(found, faults, shift)


def _with_cells(found: Found, entries: Entries) -> tuple[Found, Cell]:
    tokens = {cells_in(key)[0]: token for key, token in entries.items()}
    down = right = 0
    if found.puzzle.tiling != "squares":
        for row, column in (cell for cell, token in tokens.items() if token != OUTSIDE):
            found, (new_row, new_column) = grown_to(found, (row + down, column + right))
            down, right = new_row - row, new_column - column
    moved = {(row + down, column + right): token for (row, column), token in tokens.items()}
    inside: dict[Place, str] = {cell: token for cell, token in moved.items() if cell in found.puzzle.tokens}
    return (changes.with_tokens(found, inside) if inside else found), (down, right)


def _with_regions(found: Found, entries: Entries) -> Found:
    regions = tuple(
        tuple(entries.get(key_of("region", (row, column)), label) for column, label in enumerate(labels))
        for row, labels in enumerate(drawn_regions(found.puzzle) or ())
    )
    return changes.with_puzzle(found, replace(found.puzzle, regions=regions or None))


def cage_names(puzzle: Puzzle) -> dict[Cell, str]:
    """For each cell, what its cage is called, or `.` for none."""
    caged = {cell: str(number) for number, cage in enumerate(puzzle.cages, 1) for cell in cage.cells}
    return {cell: caged.get(cell, EMPTY) for cell in sorted(puzzle.board.cells)}


def _with_cages(found: Found, entries: Entries) -> Found:
    """A label belongs to the cell that it was typed in, and so follows that cell from cage to cage."""
    puzzle, members = found.puzzle, dict[str, list[Cell]]()
    for cell, name in cage_names(puzzle).items():
        members.setdefault(entries.get(key_of("cage", cell), name), []).append(cell)
    labels = {cage.cells[0]: label for cage, label in puzzle.cages.items()}
    labels |= {cells_in(key)[0]: label for key, label in entries.items() if word_of(key) == "label"}
    groups = (part for name, cells in members.items() if name != EMPTY for part in puzzle.board.groups(cells))
    cages = {
        cage: next((labels[cell] for cell in cage.cells if cell in labels), EMPTY)
        for cage in map(Cage, groups)
    }
    doubts = tuple(
        doubt
        for doubt in found.doubts
        if not isinstance(doubt.cell, Cage)
        or (doubt.cell in cages and key_of("label", doubt.cell.cells[0]) not in entries)
    )
    found = replace(found, reading=found.reading and replace(found.reading, doubts=doubts))
    return changes.with_puzzle(found, replace(puzzle, cages=cages))


def _with_end(found: Found, key: str, value: str) -> Found:
    _, side, line = key.split()
    return changes.with_stack(found, next(each for each in SIDES if each == side), int(line), value)


def _with_wall(found: Found, key: str, value: str) -> Found:
    first, second = cells_in(key)
    walls = set(found.puzzle.walls) - {(first, second)} | ({(first, second)} if value != EMPTY else set())
    return changes.with_puzzle(found, replace(found.puzzle, walls=tuple(sorted(walls))))


def _with_list(found: Found, key: str, value: str) -> Found:
    bank = next((bank for bank in layout_of(found.puzzle).banks if key == f"list {bank.key}"), None)
    return changes.with_bank(found, bank, value) if bank else found


def _with_option(found: Found, key: str, value: str) -> Found:
    options = genres_named(found.puzzle.genre)[0].options
    option = next((option for option in options if key == f"option {option.key}"), None)
    return changes.with_option(found, option, value) if option else found


def _with_title(found: Found, key: str, value: str) -> Found:
    return changes.with_puzzle(found, replace(found.puzzle, title=" ".join(value.split()) or None))


_ONE_BY_ONE: dict[str, Callable[[Found, str, str], Found]] = {
    "end": _with_end,
    "wall": _with_wall,
    "edge": lambda found, key, token: changes.with_tokens(found, {Edge(*cells_in(key)): token}),
    "corner": lambda found, key, token: changes.with_tokens(found, {Corner(*cells_in(key)[0]): token}),
    extra_entries.THERMOMETERS: extra_entries.with_thermometers,
    graph_entries.LINKS: graph_entries.with_links,
    "list": _with_list,
    "option": _with_option,
    "title": _with_title,
    "vouched": lambda found, key, value: changes.vouched_for(found),
}


def figure_entries(puzzle: Puzzle) -> dict[str, str]:
    """What can be said of a silhouette."""
    return {
        "figure genre": puzzle.genre,
        "figure pieces": described(puzzle.pieces) if puzzle.pieces else "",
        "figure step": "" if puzzle.step is None else step_text(puzzle.step),
        "figure flips": YES if puzzle.flips else NO,
    }


def _with_figure(found: Found, entries: Entries) -> Found:
    genre, pieces, step, flips = (figure_entries(found.puzzle) | dict(entries)).values()
    bare = replace(found.puzzle, pieces=(), step=None, flips=flips == YES)
    puzzle = Wanted.of(genre, pieces.strip() or None, step.strip() or None).applied_to(bare)
    validate(puzzle)
    reading = found.reading and with_pieces(found.reading, puzzle)
    return replace(found, puzzle=reading.puzzle if reading else puzzle, reading=reading)
