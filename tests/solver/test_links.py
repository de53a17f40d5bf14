"""puzz.link addresses. benchmarks/links.py compares many more with pzpr."""

import subprocess
import sys
from random import Random

import pytest

from benchmarks.links import random_puzzle
from solver.errors import InputError
from solver.files.formats import puzzles_in
from solver.files.puzzlink import link_to, puzzle_at
from solver.files.puzzlink.genres import FORMS
from solver.puzzle.marks import Marks

HOME = "https://puzz.link/p?"
SUDOKU = "sudoku/4/4/1h4g41g2h3g3h"
STARS = 'grid = "....|....|....|...."; regions = ["1 1 2 2", "1 3 2 2", "3 3 4 2", "3 4 4 4"]'
WRITTEN_BY_PZPR = {
    "akari/5/3/g.h2aj9b": 'akari; grid = ". # . . 2|0 . . . .|. . 4 . 1"',
    "easyasabc/3/3/2/12l2g11": 'easy-as; symbols = "A-B"; top = "A B ."; left = ". . B"; right = ". A A"',
    "fillomino/5/4/1h-11i3m2j": 'fillomino; grid = "1 . . 17 .|. . 3 . .|. . . . .|2 . . . ."',
    "minarism/3/3/gjhmhj": 'futoshiki; grid = "...|...|..."; edges = "r1c1 < r1c2, r2c2 > r2c3, r2c1 > r3c1"',
    "hashi/3/2/2g1g3g": 'hashi; grid = "2 . 1|. 3 ."',
    "goishi/5/4/vlpv": 'hiroimono; grid = ". . . . .|. o . o .|. . o o .|. . . . ."',
    "hitori/3/2/12c331": 'hitori; grid = "1 2 12|3 3 1"',
    "kakuro/3/3/l70m0bl4D9A": 'kakuro; grid = "# 4/ 23/ #|/9 . . 7/|/20 . . .|# /11 . ."',
    "factors/3/3/egl061+12c=388": 'kenken; cages = "a:6x a b:1|c:300x a d:5000x|c c d"',
    "mashu/4/3/ia06": 'masyu; grid = "* . . o|. o . .|. . * ."',
    "numlin/3/2/1g21g2": 'numberlink; fill = false; grid = "1 . 2|1 . 2"',
    "arukone/3/2/1g21g2": 'numberlink; fill = true; grid = "A . B|A . B"',
    "nurikabe/4/2/2l3": 'nurikabe; grid = "2 . . .|. . . 3"',
    "shikaku/3/2/g4i2": 'shikaku; grid = ". 4 .|. . 2"',
    "skyscrapers/3/3/3i2i11g2": 'skyscrapers; top = "3 . ."; bottom = ". 2 ."; '
    'left = ". . 1"; right = "1 . 2"',
    "slither/3/2/3dga": 'slitherlink; grid = "3 3 .|. . 0"',
    "starbattle/4/4/1/b70998": f"star-battle; stars = 1; {STARS}",
    SUDOKU: 'sudoku; grid = "1..4|.41.|2..3|.3.."',
}
# Newer than pzpr 0.10.1, so these are worked out from the format.
NEWER = {
    "battleship/3/3/2g11111g0l/2/11g/21o": 'battleships; fleet = [2, 1]; top = "2 . 1"; left = "1 1 1"; '
    'grid = "ship-n . water|. . .|. . ."',
    "battleship/3/2/1j234561//c": 'battleships; fleet = [3, 2, 2, 1, 1, 1]; top = "1 . ."; '
    'grid = "ship-s ship-w ship-e|ship-middle ship-single ship-n"',
    "nonogram/4/3/3g1i2g1g2112": "nonogram; top = [[3], [1], [0], [2]]; left = [[1], [1, 2], [2, 1]]",
    "tents/3/2/1g1g2i21": 'tents; top = "1 . 1"; left = ". 2"; grid = ". tree .|. tree ."',
    "skyscrapers/2/2/2mi1": 'skyscrapers; top = "2 ."; grid = ". .|. 1"',
}
WRITTEN = [form.genre for form in FORMS if form.is_written]


def typed(text):
    genre, _, keys = text.partition("; ")
    return puzzles_in(f'genre = "{genre}"\n' + keys.replace("; ", "\n").replace("|", "\\n"))[0]


@pytest.mark.parametrize(("link", "text"), (WRITTEN_BY_PZPR | NEWER).items())
def test_a_known_link_both_ways(link, text):
    assert puzzles_in(HOME + link) == (typed(text),)
    assert link_to(typed(text)) == HOME + link


@pytest.mark.parametrize(
    "link",
    [
        f"http://pzv.jp/p.html?{SUDOKU}",
        f"http://pzv.jp/p.html?m+{SUDOKU}",
        f"https://pzprxs.vercel.app/p?{SUDOKU}/",
        f"https://pzplus.tck.mn/p?type=player&{SUDOKU}",
        f"HTTPS://PUZZ.LINK/p?{SUDOKU}#top",
        HOME + SUDOKU.replace("/", "_edit/", 1),
        HOME + SUDOKU.replace("/", "%2F") + "=&fbclid=a/b",
    ],
)
def test_other_spellings_of_an_address(link):
    assert puzzles_in(link) == (typed(WRITTEN_BY_PZPR[SUDOKU]),)


@pytest.mark.parametrize(
    ("link", "text"),
    {
        "arukone/e/3/2/1g21g2": 'numberlink; fill = false; grid = "A . B|A . B"',
        "kakuro/3/3/l7-m-bl4D9A": WRITTEN_BY_PZPR["kakuro/3/3/l70m0bl4D9A"],
        "building/3/3/3i2i11g2": WRITTEN_BY_PZPR["skyscrapers/3/3/3i2i11g2"],
        "suguru/2/2/o01i": 'suguru; grid = "1 .|. ."; regions = ["1 2", "1 2"]',
    }.items(),
)
def test_links_that_we_open_and_write_otherwise(link, text):
    assert puzzle_at(HOME + link) == typed(text)


@pytest.mark.parametrize(
    ("text", "link"),
    {
        'sudoku; grid = "1..4|.41.|2..3|.3.."; regions = "a a b b|a a b b|c c d d|c c d d"': SUDOKU,
        f'sudoku; grid = "AG{"." * 14}{("|" + "." * 16) * 15}"': f"sudoku/16/16/a-10{'z' * 12}t",
        'tents; bottom = "1 . 1"; right = ". 2"; grid = ". tree .|. tree ."': "tents/3/2/1g1g2i21",
        'easy-as; top = "1 2 ."; left = ". . 2"; right = ". 1 1"': "easyasabc/3/3/2/12l2g11",
        'kakuro; grid = ". .|. ."': "kakuro/2/2/n----/",
        'numberlink; grid = "1 . A|1 . A"': "arukone/3/2/1g21g2",
        'akari; grid = ". #"': "akari/2/1/g./",
    }.items(),
)
def test_the_same_puzzle_in_another_notation(text, link):
    assert link_to(typed(text)) == HOME + link


@pytest.mark.parametrize(
    "text",
    [
        'dominoes; dominoes = ["0-1"]; grid = "0 1"',
        'sudoku; grid = "1...|....|....|...."; regions = ["a a a a", "b b b b", "c c d d", "c c d d"]',
        f'sudoku; grid = "1.......{"|........" * 7}"',
        'skyscrapers; blank = true; top = "2 . ."; left = ". . ."',
        'futoshiki; grid = "1 .|. ."; edges = "r1c1 < r1c2"',
        'kenken; cages = "a:3+ a|b:2x b"',
        'kenken; cages = "a:2 a|b:2x b"',
        'kenken; cages = "a:2x a|. ."',
        'hiroimono; grid = "o *"',
        'akari; grid = ". -|. 1"',
        'easy-as; symbols = "A-B"; grid = "X..|...|..."',
        'tents; top = "1 ."; bottom = "0 ."; grid = ". tree"',
        "nonogram; top = [[1], [1]]; left = [[1, 1]]",
        f"star-battle; {STARS}",
        f"star-battle; stars = 1; {STARS.replace('3 4 4 4', '3 4 4 1')}",
    ],
)
def test_no_link_rather_than_another_puzzle(text):
    assert link_to(typed(text)) is None


def test_an_unfinished_puzzle_has_no_link():
    assert link_to(typed(WRITTEN_BY_PZPR[SUDOKU]).with_tokens({(0, 1): "9"})) is None


def test_a_solution_says_how_many_stars():
    solution = Marks(shaded=((0, 1), (1, 3), (2, 0), (3, 2)))
    assert link_to(typed(f"star-battle; {STARS}"), solution) == HOME + "starbattle/4/4/1/b70998"


REFUSALS = {
    "yajilin/3/3/i": "'yajilin', a genre",
    "kropki/2/2/00": "'kropki', a genre",
    SUDOKU.replace("/", "/v:/", 1): "variant of sudoku",
    "arukone/e/v:x/3/2/1g21g2": "variant of arukone",
    "mashu/f/4/3/ia06": "a loop through every cell",
    "nurikabe/q/4/2/2l3": "the flag 'q'",
    f"{SUDOKU}&knight=1": "'knight=1', which may change the rules",
    "": "no puzzle in it",
    "sudoku": "board's size",
    "sudoku/0/4/g": "board's size",
    "sudoku/9/9": "empty board",
    "sudoku/99999/99999/z": "the limit for Sudoku",
    "sudoku/8/8/zzzj": "one of the sides",
    "sudoku/4/4/5u": "out of range",
    "sudoku/4/4/1!t": "'!' cannot be character 2",
    "sudoku/4/4/1z": "'z' cannot be character 2",
    "sudoku/9/9/" + "z" * 30_000: "too long",
    "nurikabe/2/2/.i": "unknown value",
    "fillomino/2/2/1ig0": "goes on after its last clue",
    "minarism/2/2/1k": "differences",
    "battleship/2/2/jj//p": "straight ships",
    "battleship/2/2/jj/1/22u": "straight ships",
    "battleship/2/2/j7i//c": "value 7, which is out of range",
    "starbattle/2/2/0/o0": "no stars",
}


@pytest.mark.parametrize("link", REFUSALS, ids=lambda link: link[:30])
def test_a_refusal_names_its_cause(link):
    with pytest.raises(InputError, match=REFUSALS[link]):
        puzzles_in(HOME + link)


@pytest.mark.parametrize("link", WRITTEN_BY_PZPR | NEWER)
def test_a_link_that_is_cut_off_is_refused(link):
    for length in range(len(link)):
        # Givens come last and may be left out, so this one cut gives a whole link.
        if link[:length] != "skyscrapers/2/2/2m":
            with pytest.raises(InputError):
                puzzle_at(HOME + link[:length])


def test_short_links_cannot_make_a_vast_file(monkeypatch):
    monkeypatch.setattr("solver.files.links.MOST_CELLS", 32)
    assert len(puzzles_in(f"{HOME}{SUDOKU}\n" * 2)) == 2
    with pytest.raises(InputError, match=r"puzzle 3: .* 32 cells"):
        puzzles_in(f"{HOME}{SUDOKU}\n" * 3)


@pytest.mark.parametrize("genre", dict.fromkeys(WRITTEN))
def test_random_boards_come_back(genre):
    for seed in range(15):
        puzzle = random_puzzle(genre, Random(seed))
        opened = puzzle_at(link_to(puzzle))
        if puzzle.options.get("fill") == "yes":
            numbers = {cell: str(ord(token) - 64) for cell, token in opened.clues.items() if token.isalpha()}
            opened = opened.with_tokens(numbers)
        assert opened == puzzle, seed


@pytest.mark.parametrize("link", WRITTEN_BY_PZPR | NEWER)
def test_a_damaged_link_is_a_puzzle_or_an_input_error(link):
    random = Random(link)
    for _ in range(300):
        characters = list(link)
        for _ in range(random.randint(1, 3)):
            at = random.randrange(link.index("/"), len(link))
            junk = random.choices("0123459abfghikzAZ.-+=%*$/&:²٣é", k=random.randint(0, 3))
            characters[at : at + random.randint(0, 1)] = junk
        try:
            puzzle = puzzle_at(HOME + "".join(characters))
        except InputError:
            continue
        if again := link_to(puzzle):
            assert puzzle_at(again).board == puzzle.board


def test_a_typed_sudoku_does_not_load_the_decoders():
    code = (
        "import sys; from solver.files.formats import puzzles_in; puzzles_in('1..............2');"
        "sys.exit('solver.files.puzzlink' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
