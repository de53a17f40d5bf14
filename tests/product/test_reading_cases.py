"""The pictures in ../shared/cases, through the command line."""

import json

import pytest

import puzzlelens
from puzzlelens.sample_files import SAMPLES

pytestmark = pytest.mark.usefixtures("tesseract")


@pytest.fixture
def expected(shared_cases):
    return json.loads((shared_cases / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def solved(cli, shared_cases):
    def solve(name, *options):
        (entry,) = cli("solve", shared_cases / name, "--json", "--pages", "1", *options).puzzles
        assert entry["status"] == "unique"
        return entry

    return solve


@pytest.mark.parametrize("name", ["thick-border-22px.png", "fax.tif", "mirrored.png"])
def test_a_sudoku(solved, expected, name):
    entry = solved(name)
    assert entry["genre"] == "sudoku"
    if name in expected:
        assert "".join(map("".join, entry["grid"])) == expected[name]["givens"]


def test_serif_ones_do_not_turn_a_board_over(solved):
    entry = solved("serif-one.jpg")
    assert (entry["genre"], entry["genre_source"]) == ("shapelink-tangram", "caption")
    assert entry["to_image"][0][0] > 0


@pytest.mark.parametrize(
    ("name", "genre", "options"),
    [
        ("hexum-on-wood.jpg", "hexum", ()),
        ("hex-loops-on-wood.jpg", "hex-loops", ()),
        ("houses-in-shadow.jpg", "houses-and-trees", ("--genre", "houses-and-trees")),
    ],
)
def test_a_photo_of_a_sample(solved, name, genre, options):
    sample, entry = puzzlelens.load(min((SAMPLES / genre).glob("*.toml"))), solved(name, *options)
    assert (entry["genre"], tuple(map(tuple, entry["grid"]))) == (genre, sample.grid)


@pytest.mark.parametrize("name", ["lower-case.png", "shaped.png", "shaped.toml"])
def test_every_word_is_found(solved, expected, name):
    paths = solved(name)["solution"]["paths"]
    assert sorted(map(sorted, paths)) == sorted(map(sorted, expected[name]["words"].values()))


def test_a_word_search_headed_word_find(solved):
    assert solved("headed-word-find.pdf")["genre"] == "word-search"


def test_a_diagonal_sudoku_is_read_with_its_rule(cli, shared_cases):
    (entry,) = cli("solve", shared_cases / "diagonal-named.png", "--json").puzzles
    assert (entry["genre"], entry["options"], entry["link"]) == ("sudoku", {"diagonals": True}, None)


@pytest.mark.parametrize("name", ["kakuro50.toml", "nonogram100.toml"])
def test_a_large_print_is_read_back_or_the_limit_is_stated(cli, shared_cases, name):
    cli("print", shared_cases / name, "--out", "large.png")
    ran = cli("scan", "large.png", "--json")
    grids = [tuple(map(tuple, entry["grid"])) for entry in ran.puzzles]
    assert grids == [puzzlelens.load(shared_cases / name).grid] or (not grids and "too many cells" in ran.err)


@pytest.mark.parametrize("name", ["half-solved.png", "screen-notes.png", "screen-mistake.png"])
def test_the_print_is_the_grid_and_the_rest_is_the_answer(cli, shared_cases, expected, name):
    (entry,) = cli("scan", shared_cases / name, "--json").puzzles
    givens, work = expected[name]["givens"], expected[name]["work"]
    assert "".join(map("".join, entry["grid"])) == givens
    assert entry["answer"]["written"] == [[*divmod(n, 9), work[n]] for n in range(81) if work[n] != givens[n]]


def test_a_mistake_on_a_screen_is_named_at_its_cell(cli, solved, shared_cases):
    (entry,) = cli("hint", shared_cases / "screen-mistake.png", "--json").puzzles
    assert entry["hints"][0]["message"] == "There is a mistake at row 8, column 6."
    assert solved("screen-mistake.png")["mistakes"] == [[7, 5]]


@pytest.mark.parametrize("name", ["part-shaded.png", "clues-ticked.png"])
def test_a_nonogram_that_is_partly_shaded(shared_cases, expected, name):
    truth, (found,) = expected[name], puzzlelens.scan(shared_cases / name)
    solved = puzzlelens.solve(found)
    assert (solved.puzzle.genre, solved.status) == ("nonogram", "unique")
    for side in ("top", "left"):
        assert [list(map(int, runs)) for runs in solved.puzzle.margins[side]] == truth[side]
    done = {(r, c): mark for r in range(truth["rows_done"]) for c, mark in enumerate(truth["picture"][r])}
    work = found.puzzle.answer
    assert dict.fromkeys(work.shaded, "#") | dict.fromkeys(work.crossed, ".") == done
    assert puzzlelens.check(found).verdict == "incomplete"
    hint = puzzlelens.hint(found)
    assert hint.kind == "step" and done.keys().isdisjoint(hint.mark.shaded + hint.mark.crossed)
