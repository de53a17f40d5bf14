"""The sentences that the terminal and the page share. Rows and columns count from 1 here, as people do."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from solver.board import Cell
from solver.catalogue import genres_named
from solver.doubt import Doubt
from solver.marks import Marks
from solver.puzzle import EMPTY, OUTSIDE, VOID, Entry, Place, Puzzle
from solver.results import Broken

if TYPE_CHECKING:
    from puzzlelens.records import Checked, Found, Hint, Record, Solved

STATUSES = {
    "unique": "Exactly one solution",
    "multiple": "More than one solution",
    "none": "No solution",
    "solved": "Solved, but not proved to be the only solution",
    "timeout": "No answer in the time allowed",
}
VERDICTS = {"correct": "Correct", "incomplete": "Incomplete: nothing wrong so far", "wrong": "Wrong"}
TOKEN_NAMES = {EMPTY: "empty", VOID: "void", OUTSIDE: "off the board"}
MOST_CELLS_NAMED = 10
# Controls, direction overrides and undecodable bytes. Joiners stay, since Persian and emoji need them.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line with no control characters, so that a name or caption cannot steer a terminal."""
    return _UNSAFE.sub("\N{REPLACEMENT CHARACTER}", re.sub(r"\s", " ", text))


def sentence(phrase: str) -> str:
    return f"{phrase[:1].upper()}{phrase[1:].rstrip('.')}."


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def cell_name(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def place_name(place: Place) -> str:
    return f"entry {place.number + 1} of {place.bank}" if isinstance(place, Entry) else cell_name(place)


def _short_name(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def cell_names(cells: Iterable[Cell]) -> str:
    places = sorted(set(cells))
    if len(places) == 1:
        return cell_name(places[0])
    names = ", ".join(map(_short_name, places[:MOST_CELLS_NAMED]))
    rest = len(places) - MOST_CELLS_NAMED
    return f"{names} and {rest} more" if rest > 0 else names


def token_name(token: str) -> str:
    return TOKEN_NAMES.get(token, token)


def genre_name(genre_id: str) -> str:
    genres = genres_named(genre_id)
    return genres[0].name if len(genres) == 1 else genres[0].family.title()


def names_of(puzzle: Puzzle) -> list[str]:
    """The title and the genre, or only one where that says both."""
    title, genre = puzzle.title or "", genre_name(puzzle.genre)
    return [title] if genre.lower() in title.lower() else [name for name in (title, genre) if name]


def place_of(found: "Found") -> str:
    many_pages = found.origin and found.origin.page_count > 1
    return f"{found.source}, page {found.page}" if many_pages else found.source or ""


def doubt_line(doubt: Doubt) -> str:
    place, read = place_name(doubt.cell), token_name(doubt.read)
    if doubt.repaired_to is not None:
        return f"Repaired {place}: read as {read}, but solved as {token_name(doubt.repaired_to)}."
    others = " or ".join(token_name(token) for token, _ in doubt.alternatives[:3])
    return f"Unsure of {place}: read as {read}" + (f", but it may be {others}." if others else ".")


def reading_notes(record: "Record", found: "Found") -> list[str]:
    return [*map(doubt_line, record.doubts), *map(sentence, found.advice)]


def solution_notes(solved: "Solved") -> list[str]:
    lines = []
    if len(solved.found.candidates) > 1:
        lines.append(_variant_line(solved))
    if solved.conflict:
        lines.append(f"These clues cannot all hold: {cell_names(solved.conflict)}.")
    if solved.found.reading and solved.status in ("none", "multiple"):
        lines.append("Printed puzzles usually have one solution, so compare the reading with the print.")
    return lines


def _variant_line(solved: "Solved") -> str:
    fitting = [genre_name(genre) for genre, status in solved.tried.items() if status == "unique"]
    if not fitting:
        shown = genre_name(solved.puzzle.genre)
        return f"No variant is named, and none was found to give one solution. Shown as {shown}."
    disagreement = ", and they differ" if solved.status == "multiple" else ""
    return f"No variant is named. It has exactly one solution as {' and as '.join(fitting)}{disagreement}."


def rule_text(genre_id: str, rule: str) -> str:
    return genres_named(genre_id)[0].rule_texts.get(rule, rule)


def broken_lines(genre_id: str, faults: Iterable[Broken]) -> list[str]:
    """Each rule is quoted once, after the places that break it."""
    by_rule: dict[str, list[str]] = {}
    for fault in faults:
        place = f" See {cell_names(fault.cells)}." if fault.cells else ""
        by_rule.setdefault(fault.rule, []).append(fault.message + place)
    lines = []
    for rule, messages in by_rule.items():
        text = rule_text(genre_id, rule)
        lines += [*messages, *([f"Rule: {text}"] if text != rule else [])]
    return lines


def stroke_lines(steps: Iterable[tuple[Cell, Cell]]) -> list[str]:
    return [
        f"Unsure whether a line joins {cell_name(first)} to {cell_name(second)}." for first, second in steps
    ]


def check_notes(checked: "Checked") -> list[str]:
    faults = broken_lines(checked.puzzle.genre, checked.broken)
    return [*faults, *checked.caveats, *stroke_lines(checked.doubtful_strokes)]


def hint_lines(hint: "Hint") -> list[str]:
    """The mark and why it is forced, or what the mistake is."""
    if not hint.mark:
        return list(hint.reasons)
    lines = _instructions(hint.mark)
    if hint.kind == "choice":
        return [*lines, "This leads to a solution, but it was not shown to be the only way."]
    causes = [f"the clue{'s' * (len(hint.clues) > 1)} at {cell_names(hint.clues)}"] if hint.clues else []
    causes += ["the marks so far"] if hint.progress else []
    because = [f"It follows from {' and '.join(causes)}."] if causes else []
    return [*lines, *because, *(f"Rule: {reason}" for reason in hint.reasons)]


def _instructions(marks: Marks) -> list[str]:
    def route(cells: Iterable[Cell]) -> str:
        return " to ".join(map(_short_name, cells))

    return [
        *(f"Draw the polygon {route((*polygon, polygon[0]))}." for polygon in marks.polygons),
        *(f"Draw a line from {route(path)}." for path in marks.paths),
        *([f"Shade {cell_names(marks.shaded)}."] if marks.shaded else []),
        *(f"Write {text} at {cell_name((row, column))}." for row, column, text in marks.written),
        *(f"Draw a wall between {' and '.join(map(_short_name, wall))}." for wall in marks.walls),
    ]


def verdict_line(checked: "Checked") -> str:
    doubts = len(checked.doubts) + len(checked.doubtful_strokes)
    return VERDICTS[checked.verdict] + (f", with {counted(doubts, 'doubt')} to settle" if doubts else "")
