"""What the nonogram formats share: from runs, in a file's own colours, to a puzzle."""

import re
from collections.abc import Mapping, Sequence
from colorsys import rgb_to_hsv

from solver.clues.validate import validate
from solver.errors import InputError
from solver.puzzle.margins import Margin
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.puzzle.tokens import COLOURS

Run = tuple[int, str]
"""A length, and the file's name for its colour."""
Lines = Sequence[Sequence[Run]]

LONGEST_SIDE = 999
"""Of a board that is made at all. Each genre has a lower limit of its own."""
_HUES_END = {15: "red", 45: "orange", 70: "yellow", 170: "green", 260: "blue", 330: "purple", 361: "red"}


def runs_in(line: str, where: str) -> list[Run]:
    """Such as `3,1`, `3 1` or `3a,1b`."""
    runs, texts = [], re.findall(r"[^\s,;]+", line)
    if len(texts) > LONGEST_SIDE:
        raise InputError(f"{where} has {len(texts):,} runs, more than any board has room for")
    for text in texts:
        if not (run := re.fullmatch("([0-9]{1,3})([A-Za-z]?)", text)):
            raise InputError(f"{where}: {text[:20]!r} is not the length of a run")
        runs.append((int(run[1]), run[2]))
    return runs


def lines_of(lines: Sequence[str], count: int, name: str) -> list[list[Run]]:
    """A blank line is an empty row or column in some files, and mere spacing in others. The count tells."""
    chosen = [line for line in lines if line.strip()]
    if len(chosen) < count <= len(lines) <= count + 1 and not "".join(lines[count:]).strip():
        chosen = list(lines[:count])
    if len(chosen) != count:
        raise InputError(
            f"there are runs for {len(chosen)} {name}s, not {count}; write 0 for an empty {name}"
        )
    return [runs_in(line, f"{name} {number}") for number, line in enumerate(chosen, start=1)]


def nonogram(rows: Lines, columns: Lines, title: str | None, palette: Mapping[str, str]) -> Puzzle:
    """`palette` has each colour in hexadecimal. With only one in use, it does not matter which."""
    if max(len(rows), len(columns)) > LONGEST_SIDE:
        raise InputError(f"the board is {len(rows)}x{len(columns)}, far over the limit for a nonogram")
    used = sorted({colour for line in (*rows, *columns) for length, colour in line if length})
    names = _our_colours(used, palette) if len(used) > 1 else {}

    def token(length: int, colour: str) -> str:
        return f"{length}{names.get(colour, '') if length else ''}".removesuffix(COLOURS[0])

    def margin(lines: Lines) -> Margin:
        return tuple(tuple(token(*run) for run in line) or ("0",) for line in lines)

    grid = ((EMPTY,) * len(columns),) * len(rows)
    genre = "colour-nonogram" if names else "nonogram"
    puzzle = Puzzle(genre, grid, title or None, top=margin(columns), left=margin(rows))
    validate(puzzle)
    return puzzle


def _our_colours(used: Sequence[str], palette: Mapping[str, str]) -> dict[str, str]:
    """Two colours never become one, as that would be another puzzle."""
    if len(used) > len(COLOURS):
        raise InputError(f"the nonogram has {len(used)} colours; the limit is {len(COLOURS)}")
    theirs: dict[str, str] = {}
    for colour in used:
        ours = colour.lower() if colour.lower() in COLOURS else _nearest(colour, palette.get(colour, ""))
        if theirs.setdefault(ours, colour) != colour:
            raise InputError(
                f"the colours {theirs[ours]!r} and {colour!r} would both be {ours}; "
                f"a colour nonogram has {', '.join(COLOURS)}"
            )
    return {colour: ours for ours, colour in theirs.items()}


def _nearest(colour: str, value: str) -> str:
    if not (digits := re.fullmatch("#?((?:[0-9A-Fa-f]{3}){1,2})", value.strip())):
        raise InputError(f"the colour {colour[:20]!r} needs a value in hexadecimal, such as FF0000")
    full = digits[1] if len(digits[1]) == 6 else "".join(2 * digit for digit in digits[1])
    hue, saturation, brightness = rgb_to_hsv(*(part / 255 for part in bytes.fromhex(full)))
    if saturation < 0.15 and brightness > 0.85:
        raise InputError(f"the colour {colour[:20]!r} is white, which is kept for empty cells")
    if saturation < 0.15 or brightness < 0.2:
        return COLOURS[0]
    return next(name for end, name in _HUES_END.items() if 360 * hue < end)
