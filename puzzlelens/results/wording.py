"""The sentences that the terminal and the page share. Rows and columns count from 1 here, as people do."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from puzzlelens.results.places import cell_name, cell_names, place_name
from puzzlelens.results.work_wording import correction_lines, mark_doubt_line
from solver.catalogue import genres_named
from solver.clues.banks import Words
from solver.clues.graphs import Graph
from solver.engine.results import Broken
from solver.explain.judge import DEAD_END
from solver.explain.mistakes import mistake_message
from solver.puzzle.board import Cell
from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID, Entry, Puzzle
from solver.puzzle.strokes import cells_along
from solver.silhouettes.piece_sets import described

if TYPE_CHECKING:
    from puzzlelens.results.records import Checked, Found, Record, Solved

STATUSES = {
    "unique": "Exactly one solution",
    "optimal": "The best possible score",
    "multiple": "More than one solution",
    "none": "No solution",
    "solved": "Solved, but not proved to be the only solution",
    "timeout": "No answer in the time allowed",
}
VERDICTS = {"correct": "Correct", "incomplete": "Incomplete: nothing wrong so far", "wrong": "Wrong"}
TOKEN_NAMES = {EMPTY: "empty", VOID: "void", OUTSIDE: "off the board"}
GENRE_SOURCES = {
    "option": "as you chose",
    "file": "as the file says",
    "caption": "going by the caption",
    "heading": "going by the heading",
    "layout": "going by the layout",
}
FINDINGS = {
    "missing": "Not in the grid",
    "repeated": "In the grid more than once",
    "unused": "Left out",
    "twice": "Printed only twice",
    "order": "Met in this order",
}
COMPARE = "compare the reading with the print"
# Controls, direction overrides and undecodable bytes. Joiners stay, since Persian and emoji need them.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line with no control characters, so that a name or caption cannot steer a terminal."""
    return _UNSAFE.sub("\N{REPLACEMENT CHARACTER}", re.sub(r"\s", " ", text))


def sentence(phrase: str) -> str:
    return f"{phrase[:1].upper()}{phrase[1:].rstrip('.')}."


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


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
    if found.origin and found.origin.page_count > 1:
        return f"{found.source}, {found.origin.unit} {found.page}"
    return found.source or ""


def doubt_line(doubt: Doubt, puzzle: Puzzle) -> str:
    """`puzzle` is as it was read."""
    if puzzle.panels:
        return f"A close call: {doubt.read}, but it may be {doubt.alternatives[0][0]}."
    is_on_board = not isinstance(doubt.cell, Entry) and doubt.cell in puzzle.tokens

    def named(token: str) -> str:
        return token_name(token) if is_on_board or token != EMPTY else "nothing"

    place, read = place_name(doubt.cell, puzzle), named(doubt.read)
    if doubt.of_walls:
        return f"Unsure of the walls below and to the right of {place}."
    if doubt.repaired_to is not None:
        return f"Repaired {place}: read as {read}, but solved as {named(doubt.repaired_to)}."
    others = " or ".join(named(token) for token, _ in doubt.alternatives[:3])
    return f"Unsure of {place}: read as {read}" + (f", but it may be {others}." if others else ".")


def reading_notes(record: "Record", found: "Found") -> list[str]:
    doubts = [doubt_line(doubt, found.puzzle) for doubt in record.doubts]
    doubts += [mark_doubt_line(doubt, found.puzzle) for doubt in record.work_doubts]
    return [*doubts, *unconfirmed_lines(record), *map(sentence, found.advice)]


def unconfirmed_lines(record: "Record") -> list[str]:
    """Elsewhere a misread clue all but always spoils the puzzle, so one solution speaks for the reading."""
    genre = genres_named(record.puzzle.genre)[0]
    if record.doubts and genre.match:
        return ["The best match is not a clear one. Compare the places in dashed outlines yourself."]
    if record.doubts and genre.scoring:
        cause = "a misread puzzle has a best answer too"
    elif record.doubts and genre.layout.has(Words):
        cause = "words can fit with a letter misread"
    elif record.doubts and genre.layout.has(Graph):
        cause = "a misread graph may have one solution too"
    else:
        return []
    return [f"Solving does not confirm the reading, since {cause}. {sentence(COMPARE)}"]


def option_lines(puzzle: Puzzle) -> list[str]:
    """No print says these, so whoever relies on an answer must be told what was taken."""
    lines, lists = [], []
    for option in genres_named(puzzle.genre)[0].options_in(puzzle):
        if option.kind != "lines":
            source = "option" if option.key in puzzle.options else "the default for the option"
            lines.append(f"{option.label}: {puzzle.option(option)} ({source} {option.key}).")
        elif entries := puzzle.option(option).splitlines():
            lists.append(f"{option.key} ({len(entries):,} {'entries' if entries[1:] else 'entry'})")
    return lines + ([f"Given as options: {', '.join(lists)}."] if lists else [])


def extra_rule_lines(puzzle: Puzzle) -> list[str]:
    genre = genres_named(puzzle.genre)[0]
    names = [name for name in genre.rules_of(puzzle) if name not in genre.rule_texts]
    return [f"Extra rules: {', '.join(names)}."] if names else []


def _inferred_lines(solved: "Solved") -> list[str]:
    keys = sorted(solved.puzzle.options.keys() - solved.found.puzzle.options.keys())
    reason = (
        "This setting gives exactly one solution"
        if is_settled(solved)
        else "No setting was found to give exactly one solution"
    )
    return [f"The puzzle does not say which setting of {key} is meant. {reason}." for key in keys]


def candidate_names(found: "Found") -> str:
    """A whole family goes by its own name."""
    names = []
    for genre in (genres_named(candidate)[0] for candidate in found.candidates):
        is_whole = all(variant.id in found.candidates for variant in genres_named(genre.family))
        names.append(genre_name(genre.family if is_whole else genre.id))
    return " or ".join(dict.fromkeys(names))


def genre_lines(found: "Found") -> list[str]:
    """What the print was taken for, and why. A typed file speaks for itself."""
    if not found.reading:
        return []
    return [
        f"Read as {candidate_names(found)}, {GENRE_SOURCES[found.genre_source]}.",
        *([f"Pieces: {described(found.puzzle.pieces)}."] if found.puzzle.pieces else []),
        *suspicion_lines(found),
    ]


def suspicion_lines(found: "Found") -> list[str]:
    return [f'"{found.suspected}" is printed near it, and may name another genre.'] if found.suspected else []


def open_genre(found: "Found") -> str:
    """How a sentence about a choice among the candidates starts."""
    families = {genres_named(candidate)[0].family for candidate in found.candidates}
    return "No variant is named" if len(families) == 1 else "Nothing printed settles the genre"


def is_settled(solved: "Solved") -> bool:
    """Whether it has all one can ask: one solution, the best one, or any for a silhouette or pictures."""
    return solved.status in (
        ("solved",) if solved.puzzle.silhouette or solved.puzzle.panels else ("unique", "optimal")
    )


def status_line(solved: "Solved") -> str:
    if solved.status == "solved" and is_settled(solved):
        return "Solved"
    if (scoring := genres_named(solved.puzzle.genre)[0].scoring) and solved.score is not None:
        score = counted(solved.score, scoring.unit)
        if solved.status == "optimal":
            return f"{STATUSES['optimal']}: {score}"
        return f"The best found in the time allowed: {score}, not proved to be the best"
    return STATUSES[solved.status] if solved.proved or solved.status != "none" else "No solution found"


def solution_notes(solved: "Solved", *, spoilers: bool = True) -> list[str]:
    lines = genre_lines(solved.found)
    if len(solved.found.candidates) > 1:
        lines.append(_variant_line(solved))
    lines += [*extra_rule_lines(solved.puzzle), *option_lines(solved.puzzle), *_inferred_lines(solved)]
    if solved.status == "optimal":
        lines.append("Other answers may score the same.")
    lines += correction_lines(solved) if spoilers else []
    if solved.reason:
        lines.append(solved.reason)
    if solved.overlap is not None:
        lines.append(
            f"The pieces match {solved.overlap:.1%} of the figure. There may be other ways to lay them."
        )
    if solved.margin is not None:
        lines.append(
            f"This comes from comparing {len(solved.puzzle.pictures.outlines)} pictures, and is not a proof. "
            f"The closest call had a margin of {solved.margin:.0%}."
        )
    if solved.conflict:
        lines.append(f"These clues cannot all hold: {cell_names(solved.conflict, solved.puzzle)}.")
    if solved.found.reading and solved.status in ("none", "multiple") and solved.puzzle.grid:
        lines.append(f"Printed puzzles usually have one solution, so {COMPARE}.")
        if solved.found.genre_source == "layout":
            lines.append("No caption names the genre, so it may also have rules of its own.")
    for key, entries in solved.findings.items() if spoilers else ():
        if entries:
            lines.append(f"{FINDINGS.get(key, key.capitalize())}: {', '.join(entries)}.")
        if entries and key == "missing" and solved.found.reading:
            lines.append(f"One misread letter hides a word, so {COMPARE}.")
    return lines


def _variant_line(solved: "Solved") -> str:
    if solved.puzzle.silhouette:
        outcome = (
            f"It can be made as {genre_name(solved.puzzle.genre)}" if solved.solution else "Each was tried"
        )
        return f"{open_genre(solved.found)}. {outcome}."
    fitting = [genre_name(genre) for genre, status in solved.tried.items() if status == "unique"]
    opening = open_genre(solved.found)
    if not fitting:
        shown = genre_name(solved.puzzle.genre)
        return f"{opening}, and no choice was found to give one solution. Shown as {shown}."
    disagreement = ", and they differ" if solved.status == "multiple" else ""
    return f"{opening}. It has exactly one solution as {' and as '.join(fitting)}{disagreement}."


def rule_text(puzzle: Puzzle, rule: str) -> str:
    return genres_named(puzzle.genre)[0].rules_of(puzzle).get(rule, rule)


def broken_lines(puzzle: Puzzle, faults: Iterable[Broken]) -> list[str]:
    """Each rule is quoted once, after the places that break it."""
    by_rule: dict[str, list[str]] = {}
    for fault in faults:
        place = f" See {cell_names(fault.cells, puzzle)}." if fault.cells else ""
        by_rule.setdefault(fault.rule, []).append(fault.message + place)
    lines = []
    for rule, messages in by_rule.items():
        text = rule_text(puzzle, rule)
        lines += [*messages, *([f"Rule: {text}"] if text != rule else [])]
    return lines


def stroke_lines(steps: Iterable[tuple[Cell, Cell]]) -> list[str]:
    return [
        f"Unsure whether a line joins {cell_name(first)} to {cell_name(second)}." for first, second in steps
    ]


def _fault_lines(checked: "Checked") -> list[str]:
    if not checked.mistakes:
        return broken_lines(checked.puzzle, checked.broken)
    # A dead end at one cell is that mistake, which needs naming only once.
    faults = [replace(f, cells=()) if f.rule == DEAD_END and len(f.cells) == 1 else f for f in checked.broken]
    where = mistake_message(checked.puzzle, checked.wrong_marks, checked.broken[0])
    return [where, *broken_lines(checked.puzzle, faults)]


def check_notes(checked: "Checked") -> list[str]:
    faults = _fault_lines(checked)
    return [*faults, *checked.caveats, *option_lines(checked.puzzle), *stroke_lines(checked.doubtful_strokes)]


def word_along(puzzle: Puzzle, path: tuple[Cell, ...]) -> str | None:
    """The listed word that a path spells, from either end. A blank cell stands for a letter or two."""
    if not puzzle.banks or not puzzle.board.cells.issuperset(path):
        return None
    parts = [re.escape(puzzle.clues.get(cell, "")) or ".{1,2}" for cell in cells_along(path)]
    listed = dict.fromkeys(entry for entries in puzzle.banks.values() for entry in entries)
    for pattern in map("".join, (parts, parts[::-1])):
        if spelt := [word for word in listed if re.fullmatch(pattern, word)]:
            return spelt[0] if len(spelt) == 1 else None
    return None


def verdict_line(checked: "Checked") -> str:
    doubts = len(checked.doubts) + len(checked.doubtful_strokes) + len(checked.work_doubts)
    # A caveat may say that the puzzle itself is at fault.
    verdict = (
        "Incomplete" if checked.verdict == "incomplete" and checked.caveats else VERDICTS[checked.verdict]
    )
    return verdict + (f", with {counted(doubts, 'doubt')} to settle" if doubts else "")
