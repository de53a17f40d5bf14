"""Other programs' formats: any puzzle written in one comes back, and damage gives only InputError."""

from contextlib import suppress
from itertools import groupby
from random import Random

import pytest

from solver.errors import InputError
from solver.files.formats import UNKNOWN, is_link, puzzles_in
from solver.files.limits import MOST_CHARACTERS, MOST_PUZZLES
from solver.files.puzzle_file import dumps
from solver.puzzle.puzzle import Puzzle

ROUNDS = 60
LINE = "1.3" + "." * 75 + "9.7"
BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4)}
PAINTS = {"a": ("red", "e01010"), "b": ("blue", "22f"), "c": ("", "000")}


def sudoku(random, sides=(4, 6, 9)):
    side = random.choice(sides)
    symbols = "0123456789ABCDEF" if side == 16 else "123456789"[:side]
    share = random.uniform(0.05, 0.7)
    cells = [symbols[-1], symbols[0]]
    cells += [random.choice(symbols) if random.random() < share else "." for _ in range(side * side - 2)]
    random.shuffle(cells)
    return Puzzle("sudoku", tuple(tuple(cells[r * side : (r + 1) * side]) for r in range(side)))


def typed_rows(random, puzzle, blanks=".0_*xX-"):
    blank = random.choice(blanks if len(puzzle.grid) <= 9 else ".-_")
    return [[blank if token == "." else token for token in row] for row in puzzle.grid]


def one_line(random, puzzle, blanks=".0_*xX-"):
    return "".join(map("".join, typed_rows(random, puzzle, blanks)))


def boxed(random, puzzle):
    tall, wide = BOXES[len(puzzle.grid)]
    gap, (bar, stroke, cross) = random.choice(["", " "]), random.choice(["|-+", "!-+", "│─┼"])
    lines = []
    for number, row in enumerate(typed_rows(random, puzzle)):
        parts = [gap.join(row[start : start + wide]) for start in range(0, len(row), wide)]
        if number and number % tall == 0:
            lines.append(cross.join(stroke * len(part) for part in parts))
        lines.append(f"{gap}{bar}{gap}".join(parts))
    return "\n".join(lines)


def as_sdm(random):
    puzzles = [sudoku(random, [9]) for _ in range(random.randint(1, 12))]
    return puzzles, "\n".join(one_line(random, puzzle) for puzzle in puzzles)


def as_line(random):
    return [puzzle := sudoku(random, list(BOXES))], one_line(random, puzzle)


def as_sdk(random):
    puzzle, heading = sudoku(random, list(BOXES)), random.choice(["", "#AAnn\n#LEasy\n", "[Puzzle]\n"])
    return [puzzle], heading + "\n".join(map("".join, typed_rows(random, puzzle)))


def as_ss(random):
    return [puzzle := sudoku(random, list(BOXES))], boxed(random, puzzle)


def as_spreadsheet(random):
    puzzle, parting = sudoku(random), random.choice(",;\t")
    return [puzzle], "\n".join(parting.join(row).replace(".", "") for row in puzzle.grid)


def as_link(random):
    puzzle, form = sudoku(random, [9]), random.choice(["s.htm?bd={}", "play/{}", "?s={}&d=3", "#{}"])
    return [puzzle], "https://example.org/" + form.format(one_line(random, puzzle, ".0"))


def as_toml(random):
    puzzle = sudoku(random, list(BOXES))
    return [puzzle], f'genre = "sudoku"\ngrid = """\n{random.choice([boxed, one_line])(random, puzzle)}\n"""'


def nonogram(random, inks):
    height, width = random.randint(1, 9), random.randint(1, 9)
    picture = [[random.choice(f"  {inks}") for _ in range(width)] for _ in range(height)]
    rows, columns = (
        [[(len(list(run)), ink) for ink, run in groupby(line) if ink != " "] for line in lines]
        for lines in (picture, zip(*picture, strict=True))
    )
    coloured = len({ink for line in rows for _, ink in line}) > 1
    left, top = (
        tuple(tuple(f"{n}{PAINTS[ink][0] * coloured}" for n, ink in line) or ("0",) for line in lines)
        for lines in (rows, columns)
    )
    genre = "colour-nonogram" if coloured else "nonogram"
    return Puzzle(genre, ((".",) * width,) * height, top=top, left=left), rows, columns


def listed(lines, parting, empty="0"):
    return "".join(
        (parting.join(f"{n}{ink.strip('c')}" for n, ink in line) or empty) + "\n" for line in lines
    )


def as_non(random):
    puzzle, rows, columns = nonogram(random, random.choice(["c", "abc"]))
    parts = [f"rows\n{listed(rows, ',')}", f"columns\n{listed(columns, ',')}"]
    random.shuffle(parts)
    heading = f'by "Ann"\ncolor a #e01010\ncolor b #2222ff\nwidth {len(columns)}\nheight {len(rows)}\n'
    return [puzzle], "\n".join([heading, *parts])


def as_cwd(random):
    puzzle, rows, columns = nonogram(random, "c")
    return [puzzle], f"{len(rows)}\n{len(columns)}\n{listed(rows, ' ')}\n{listed(columns, ' ')}"


def as_xml(random):
    puzzles, text = [], '<?xml version="1.0"?>\n<!DOCTYPE pbn SYSTEM "pbn-0.3.dtd">\n<puzzleset>'
    for _ in range(random.randint(1, 3)):
        puzzle, rows, columns = nonogram(random, random.choice(["c", "abc"]))
        puzzles.append(puzzle)
        text += '<puzzle defaultcolor="c"><copyright>&copy; Ann</copyright>\n'
        text += "".join(f'<color name="{ink}">{value}</color>' for ink, (_, value) in PAINTS.items())
        for name, lines in (("columns", columns), ("rows", rows)):
            counts = ("".join(f'<count color="{ink}">{n}</count>' for n, ink in line) for line in lines)
            text += f'<clues type="{name}">' + "".join(f"<line>{c}</line>\n" for c in counts) + "</clues>"
        text = text.replace(' color="c">', ">") + "</puzzle>"
    return puzzles, text + "</puzzleset>"


WRITERS = [as_line, as_sdm, as_sdk, as_ss, as_spreadsheet, as_link, as_toml, as_non, as_cwd, as_xml]


@pytest.mark.parametrize("write", WRITERS)
def test_what_is_written_comes_back(write):
    for seed in range(ROUNDS):
        random = Random(seed)
        puzzles, text = write(random)
        text = f"\n{text}\n\n".replace("\n", random.choice(["\n", "\r\n", "\r", " \n", "\n\n"]))
        assert list(puzzles_in(text)) == puzzles, text
        assert puzzles_in(dumps(puzzles[0])) == (puzzles[0],)


@pytest.mark.parametrize("write", WRITERS)
def test_damage_gives_a_message_or_a_puzzle_that_can_be_saved(write):
    for seed in range(3 * ROUNDS):
        random = Random(seed)
        text = write(random)[1]
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(text) + 1)
            junk = random.choice(["", "\n", "9" * 5000, "[State]\n", *'0-²٣é<>&"[#|,\0\ud7ff'])
            text = text[:at] + junk + text[at + random.choice([0, 1, 1, 9, 9999]) :]
        puzzles = ()
        with suppress(InputError):
            puzzles = puzzles_in(text)
        assert all(puzzles_in(dumps(puzzle)) == (puzzle,) for puzzle in puzzles), text


def xml(rows, attributes="", head=""):
    columns = '<clues type="columns"><line><count>1</count></line></clues>'
    return f'<puzzle {attributes}>{head}{columns}<clues type="rows"><line>{rows}</line></clues></puzzle>'


TWO_REDS = '<color name="p">f00</color><color name="q">e11</color>'
REFUSALS = {
    "limit is 8,000,000": " " * (MOST_CHARACTERS + 1),
    "limit for one file": "1..............2\n" * (MOST_PUZZLES + 1),
    "has 80 cells": LINE[1:],
    "puzzle 2: the line has 80 cells": f"{LINE}\n{LINE[1:]}",
    "row 2, column 4: unknown token 'Q'": "1...\n...q\n....\n..2.",
    "row 2, column 4: this row has 3": "1...\n..3\n....\n..2.\n....",
    "second grid": f"{LINE} {'1' * 81}",
    "variant, 'Killer'": f"#DKiller\n{LINE}",
    "variant, 'SudokuX'": f"https://example.org/SudokuX.aspx?bd={LINE}",
    "'knight=1', which may change the rules": f"https://example.org/?bd={LINE}&knight=1",
    "more than one grid": f"https://example.org/?bd={LINE}&shape={'1' * 81}",
    "never fetched": "https://example.org/daily",
    "puzzle 2: the link ends before": f"https://example.org/?bd={LINE}\nhttps://puzz.link/p?sudoku/4/4/1t",
    "section .Cages.": f"[Puzzle]\n{LINE}\n[Cages]\n1",
    "runs for 1 rows, not 3": "width 1\nheight 3\nrows\n1\ncolumns\n1",
    "'given' is not a key": "width 1\nheight 1\ngiven 1\nrows\n1\ncolumns\n1",
    "has 4 lines of runs": "2\n2\n1\n1\n1",
    "triddler": xml("<count>1</count>", 'type="triddler"'),
    "blotted": xml("<count>0</count><count>1</count>"),
    "would both be red": xml('<count color="p">1</count><count color="q">1</count>', head=TWO_REDS),
    "declares entities": '<!DOCTYPE p [<!ENTITY a "1">]>' + xml("<count>&a;</count>"),
    "XML is damaged": "<puzzle><clues>",
    "nested more": "<puzzle>" + "<a>" * 100_000,
    "nested more than": "genre = " + "[" * 100_000,
    "nested more than 20": "genre = 1\n" + "a." * 100_000 + "a = 1",
    "at line 2": 'genre = "sudoku"\ngrid = 1..',
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        puzzles_in(REFUSALS[cause])


@pytest.mark.parametrize(
    "text",
    ["", "Buy 12 eggs\nand milk", "<html><p>Hi", '{"a": 1}', "name,age\nAnn,31", "Title\n-----------------"],
)
def test_other_text_is_told_what_is_accepted(text):
    with pytest.raises(InputError) as refusal:
        puzzles_in(text)
    assert str(refusal.value) == UNKNOWN


def test_titles_and_work_in_progress_are_kept():
    first, second = puzzles_in("Grid 01\n1000\n0000\n0000\n0002\nGrid 02\n3000\n0000\n0000\n0004")
    assert (first.title, second.title, second.clues) == ("Grid 01", "Grid 02", {(0, 0): "3", (3, 3): "4"})
    [begun] = puzzles_in(f"[Puzzle]\n{LINE}\n[State]\n12{LINE[2:]}")
    assert begun.answer.written == ((0, 1, "2"),)
    assert (0, 1) not in begun.clues


def test_a_blank_line_of_runs_is_an_empty_row():
    for text in ("width 1\nheight 3\nrows\n1\n\n1\n\ncolumns\n1,1", "3\n1\n1\n\n1\n\n1 1\n"):
        assert puzzles_in(text)[0].left == (("1",), ("0",), ("1",))


def test_a_link_is_one_web_address():
    assert is_link(" HTTPS://example.org/a\n")
    assert not any(map(is_link, ["http.toml", "file:///a", "https://example.org/ and more"]))
