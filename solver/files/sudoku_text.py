"""Sudoku as plain text: a line for each puzzle (.sdm), or a line for each row (.sdk, .ss)."""

import re
from dataclasses import dataclass, field, replace

from solver.clues.validate import validate
from solver.errors import InputError
from solver.files.limits import MOST_PUZZLES, check_count, each_puzzle, numbered
from solver.files.sudoku_grid import BLANKS, DASHES, PARTINGS, WIDEST_IN_DIGITS, grids_in, is_rule
from solver.files.sudoku_variants import refuse_variant
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, Grid, Puzzle

_CELL = f"[{BLANKS}0-9]"
_ONE_LINE = re.compile(
    rf"""\s*["']?({_CELL}{{81}}|[{BLANKS}0-6]{{36}}|[{BLANKS}0-4]{{16}})["']?(?:[\s,;#:|]+(.*))?"""
)
_LETTERED = re.compile(f"(?=.*{_CELL})[{BLANKS}0-9A-Za-z]{{10,}}")
_SECTION = re.compile(r"\s*\[([A-Za-z][A-Za-z ]*)\]\s*")
_NOTE_SECTIONS = ("pencilmarks", "pencil marks", "colours", "colors", "properties")
_FEWEST_CELLS = 16
_SAMPLE_CHARACTERS, _SAMPLE_LINES = 50_000, 200
_LONGEST_LINE = 10_000
_MOST_LINES = 20 * MOST_PUZZLES


@dataclass
class _Block:
    """Rows that follow one another."""

    title: str | None = None
    lines: list[str] = field(default_factory=list)


def recognises(text: str) -> bool:
    """Prose with a few numbers in it is not taken for a faulty Sudoku."""
    lines = text[:_SAMPLE_CHARACTERS].split("\n")[:_SAMPLE_LINES]
    lettered = _is_lettered(lines)
    rows = [line for line in lines if _ONE_LINE.fullmatch(line) or _is_row(line, lettered)]
    cells = PARTINGS.sub("", "".join(row for row in rows if not is_rule(row)))
    if any(dash in cells for dash in DASHES):
        cells = PARTINGS.sub("", "".join(rows))
    prose = [line for line in lines if line.strip() and line not in rows and not _is_comment(line)]
    has_sections = any(line.strip().lower() == "[puzzle]" for line in lines)
    size = max(len(cells), sum(len(re.split("[,;\t]", row)) for row in rows))
    return has_sections or (
        size >= _FEWEST_CELLS and any(map(str.isalnum, cells)) and len(prose) <= len(rows) + 2
    )


def puzzles_in(text: str) -> tuple[Puzzle, ...]:
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"there are too many lines; the limit is {_MOST_LINES:,}")
    sections = _sections(text)
    blocks = _blocks(sections["puzzle"])
    check_count(len(blocks))
    grids: list[tuple[Grid, str | None]] = []
    for block in blocks:
        with numbered(len(grids) + 1, len(blocks)):
            grids += [(grid, block.title) for grid in grids_in(block.lines)]
    if not grids:
        raise InputError("the grid is empty")
    puzzles = each_puzzle(grids, lambda part: _puzzle(*part))
    return (_with_state(puzzles, sections["state"]),) if "state" in sections else puzzles


def _puzzle(grid: Grid, title: str | None) -> Puzzle:
    cells = [token for row in grid for token in row]
    if EMPTY not in cells and cells.count("0") > len(grid):
        # On a wide board 0 may be a symbol, but not so many times.
        grid = tuple(tuple(EMPTY if token == "0" else token for token in row) for row in grid)
    puzzle = Puzzle("sudoku", grid, title)
    validate(puzzle)
    return puzzle


def _sections(text: str) -> dict[str, list[str]]:
    """An .sdk file may have the givens under [Puzzle] and the player's work under [State]."""
    lines: list[str] = []
    sections = {"puzzle": lines}
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > _LONGEST_LINE:
            raise InputError(f"line {number} is too long; the limit is {_LONGEST_LINE:,} characters")
        if heading := _SECTION.fullmatch(line):
            if (name := heading[1].lower()) not in ("puzzle", "state", *_NOTE_SECTIONS):
                raise InputError(f"the section [{heading[1][:30]}] is not one of a plain Sudoku")
            lines = sections.setdefault(name, [])
        else:
            lines.append(line)
    refuse_variant("\n".join(sections.get("properties", ())), "[Properties]")
    return sections


def _with_state(puzzles: tuple[Puzzle, ...], lines: list[str]) -> Puzzle:
    puzzle, state = puzzles[0], _puzzle(grids_in(lines)[0], None)
    if puzzles[1:] or len(state.grid) != len(puzzle.grid) or not puzzle.clues.items() <= state.clues.items():
        raise InputError("[State] does not have the givens of [Puzzle]")
    written = tuple((*cell, token) for cell, token in state.clues.items() if cell not in puzzle.clues)
    return replace(puzzle, answer=Marks(written=written) if written else None)


def _blocks(lines: list[str]) -> list[_Block]:
    lettered = _is_lettered(lines)
    blocks = [_Block()]
    for number, line in enumerate(lines, start=1):
        if not lettered and not is_rule(line) and (whole := _ONE_LINE.fullmatch(line)):
            title = _remark(whole[1], (whole[2] or "").strip(), number)
            blocks += [
                _Block(title or (None if blocks[-1].lines else blocks[-1].title), [whole[1]]),
                _Block(),
            ]
        elif _is_row(line, lettered):
            blocks[-1].lines.append(line)
        elif PARTINGS.sub("", line):
            refuse_variant(line, f"line {number}")
            # In an .sdk file, the letter after # says what follows: D is for the description.
            title = line.strip().removeprefix("#D").strip()
            if not _is_comment(title):
                blocks.append(_Block(title or None))
    return [b for b in blocks if any(PARTINGS.sub("", line) and not is_rule(line) for line in b.lines)]


def _remark(cells: str, rest: str, number: int) -> str | None:
    """Collections follow a puzzle with its name, its rating or its solution."""
    refuse_variant(rest, f"line {number}")
    for more in re.findall(f"[{BLANKS}0-9A-Za-z]{{{len(cells)},}}", rest):
        agrees = all(given in f"0{BLANKS}{digit}" for given, digit in zip(cells, more, strict=False))
        if not (agrees and more.isdecimal() and len(more) == len(cells)):
            raise InputError(f"line {number} has a second grid, which is not the solution of the first")
        rest = rest.replace(more, "")
    return rest.strip(" \t,;#\"'") or None


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "//", "```"))


def _is_lettered(lines: list[str]) -> bool:
    """The text is one wide board, and not many small ones."""
    wide = [line for line in lines if _has_many_symbols(line)]
    tall = len(wide) > WIDEST_IN_DIGITS or any(len(PARTINGS.sub("", line)) >= 144 for line in wide)
    rows = [line for line in wide if not _ONE_LINE.fullmatch(line)]
    # Most rows of a sparse 16x16 could be a 4x4 on one line.
    return tall and (
        2 * len(rows) > len(wide) or ({len(line.strip()) for line in wide} == {16} and bool(rows))
    )


def _has_many_symbols(line: str) -> bool:
    is_prose = re.search("[A-Z][a-z]{2}|[a-z]{3} [a-z]+ [a-z]{2}", line)
    return not is_prose and _LETTERED.fullmatch(PARTINGS.sub("", line)) is not None


def _is_row(line: str, lettered: bool) -> bool:
    """One with a slip of the finger is still a row, so that the slip is named."""
    cells = PARTINGS.sub("", line)
    if _is_comment(line) or not cells:
        return not _is_comment(line) and (is_rule(line) or re.search("[,;\t]", line) is not None)
    strays = len(re.sub(_CELL, "", cells))
    is_wide_row = lettered and (
        _has_many_symbols(line) or (len(cells) > 9 and set(map(len, line.split())) == {1})
    )
    return is_rule(line) or 4 * strays <= len(cells) or is_wide_row
