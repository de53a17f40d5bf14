"""Every kind of clue in every layer, and cages, edges, corners and pieces from a typed file to a print."""

import importlib
import json
import pkgutil
from dataclasses import replace

import numpy as np
import pytest
import tomli_w

import puzzlelens
import solver.clues
from puzzlelens.cli.terminal.boards import drawing
from puzzlelens.cli.terminal.clues import ON_LINES
from puzzlelens.page.board.editors import EDITORS, PROMPTS, Subject, editors_of
from puzzlelens.page.editing.blanks import blank
from puzzlelens.page.editing.clue_entries import edited
from puzzlelens.results.clue_json import WRITERS, clues_json
from puzzlelens.results.pictures import clean_print
from puzzlelens.results.places import cell_names, place_name
from puzzlelens.results.report import as_json, hint_json
from solver import catalogue
from solver.clues.banks import Bank, Pieces
from solver.clues.graphs import Links, NameList
from solver.clues.in_cells import InCells
from solver.clues.kind import Kind, listed_as
from solver.clues.validate import validate
from solver.engine.choose import solve_any
from solver.engine.solving import solve
from solver.errors import InputError
from solver.explain.judge import judge
from solver.files.forms import FORMS
from solver.files.puzzle_file import dumps, loads
from solver.files.typed import BANKS
from solver.puzzle.doubt import Doubt
from solver.puzzle.marks import Marks
from solver.puzzle.places import Cage, Corner, Edge, Entry
from solver.puzzle.symmetry import SYMMETRIES, TURNS, transformed, transformed_marks
from tests.solver.small_genres import GENRES, TYPED
from vision.draw.banks import BLOCKS
from vision.draw.board import PRINTERS
from vision.draw.printing import print_picture
from vision.read.banks.readers import BANK_READERS
from vision.read.readers import READERS

# A clue of each puzzle, what is printed there, a token that spoils the puzzle, and the clue's name.
CLUES = {
    "kenken": (Cage([(1, 0), (2, 0)]), "6x", "7x", "the cage at row 2, column 1"),
    "killer": (Cage([(1, 2), (1, 3)]), "3", "8", "the cage at row 2, column 3"),
    "futoshiki": (Edge((1, 0), (2, 0)), "<", "spot", "the clue between r2c1 and r3c1"),
    "sums": (Corner(0, 3), "3", "4", "the clue at the top right corner of r1c3"),
    "tiles": (Entry("tiles", 0), "1,./-,1", "1,./-,2", "entry 1 in the tiles list"),
}
each_genre = pytest.mark.parametrize("name", TYPED)


@pytest.fixture(autouse=True)
def small_genres(monkeypatch):
    offered = catalogue._genres_in
    catalogue.all_genres()
    monkeypatch.setattr(catalogue, "_genres_in", lambda modules: (*offered(modules), *GENRES))
    yield
    catalogue.genres_named.cache_clear()


def typed(name, text=None):
    return loads(f'genre = "tiny-{name}"\n{text or TYPED[name]}')


def kinds_under(base):
    """Those that a genre may list: all but the mere bases."""
    for module in pkgutil.iter_modules(solver.clues.__path__):
        importlib.import_module(f"solver.clues.{module.name}")
    used = {type(kind) for genre in catalogue.all_genres() for kind in genre.layout.all(base)}

    def leaves(kind):
        return {leaf for child in kind.__subclasses__() for leaf in leaves(child)} or {kind}

    return used | leaves(base)


@pytest.mark.parametrize(
    ("base", "table"),
    [
        *((Kind, table) for table in (FORMS, TURNS, WRITERS, PRINTERS, ON_LINES, EDITORS)),
        (Bank, PROMPTS),
        (Bank, BANKS),
        (Bank, BLOCKS),
    ],
)
def test_every_kind_has_its_entry_in_every_layer(base, table):
    assert base not in table, "an entry for the base would hide a missing one"
    for kind in kinds_under(base):
        assert listed_as(kind, table) in table


@each_genre
def test_the_editors_of_its_kinds_make_the_puzzle_from_a_blank_board(name):
    puzzle = typed(name)
    tools, fields = editors_of(Subject(puzzle))
    parts = [*(place for tool in tools if tool["name"] != "Regions" for place in tool["places"]), *fields]
    bare = puzzlelens.Found(blank(puzzle.genre, puzzle.board.height, puzzle.board.width))
    assert edited(bare, {part["key"]: part["value"] for part in parts}).found.puzzle == puzzle


def test_every_kind_that_an_offered_genre_lists_has_a_reader():
    offered = (genre for genre in catalogue.board_genres() if genre not in GENRES)
    kinds = {type(kind) for genre in offered for kind in genre.layout.clues if not isinstance(kind, InCells)}
    # The last three are read together with their surface: a frame or a graph.
    assert kinds <= {*READERS, *BANK_READERS, Pieces, Links, NameList}


def test_typed_clues_mean_what_they_look_like():
    assert typed("kenken").cages[Cage([(2, 2), (2, 1)])] == "2/"
    assert typed("futoshiki").edges[Edge((1, 0), (2, 0))] == "<"
    assert typed("futoshiki").edges[Edge((2, 1), (2, 2))] == "spot"
    assert typed("sums").corners[Corner(1, 1)] == "8"
    assert typed("tiles").banks == {"tiles": ("1,./-,1", ".,2")}


@each_genre
def test_a_saved_file_and_the_json_both_load_as_the_same_puzzle(name):
    puzzle = typed(name)
    assert loads(dumps(puzzle)) == puzzle
    table = json.loads(json.dumps({"genre": puzzle.genre, "grid": puzzle.grid, **clues_json(puzzle)}))
    assert loads(tomli_w.dumps(table)) == puzzle


@each_genre
def test_a_turned_puzzle_has_the_turned_solution(name):
    puzzle = typed(name)
    result, size = solve(puzzle), (puzzle.board.height, puzzle.board.width)
    assert result.status == "unique"
    for turn in SYMMETRIES:
        turned = transformed(puzzle, *turn)
        again = solve(turned)
        assert again.status == "unique"
        assert set(again.solution.written) == set(transformed_marks(result.solution, size, *turn).written)
    assert transformed(transformed(puzzle, 1), 3) == puzzle != transformed(puzzle, 1)


@each_genre
def test_a_misread_clue_is_repaired(name):
    puzzle, (place, right, wrong, _) = typed(name), CLUES[name]
    misread = puzzle.with_tokens({place: wrong})
    outcome = solve_any(misread, (), [Doubt(place, wrong, 0.6, ((right, 0.4),))])
    assert (outcome.puzzle, outcome.doubts[0].repaired_to) == (puzzle, right)


@each_genre
def test_a_conflict_is_located_named_and_marked(name):
    place, right, wrong, words = CLUES[name]
    solved = puzzlelens.solve(typed(name).with_tokens({place: wrong}))
    assert solved.status == "none"
    assert place in solved.conflict
    assert place_name(place, solved.puzzle) == words
    assert words in cell_names(solved.conflict, solved.puzzle)
    entry = json.loads(json.dumps(as_json(solved)))
    assert entry["conflict_places"]
    assert len(entry["conflict"]) + len(entry["conflict_places"]) == len(solved.conflict)

    printed = clean_print(solved.puzzle)
    point = printed.entries[place].outline[0] if isinstance(place, Entry) else place.point
    x, y = np.round(printed.mesh.to_pixels(point)).astype(int)
    unmarked = replace(solved, conflict=())
    doubted = replace(unmarked, doubts=(Doubt(place, wrong, 0.6, repaired_to=right),))
    bare, *marked = (
        np.asarray(puzzlelens.overlay(record))[max(y - 48, 0) : y + 48, max(x - 48, 0) : x + 48]
        for record in (unmarked, replace(solved, conflict=(place,)), doubted)
    )
    assert all((picture != bare).any() for picture in marked)
    assert len(as_json(doubted)["place_doubts"] + as_json(doubted)["list_doubts"]) == 1


def test_clues_that_clash_by_themselves_are_all_named():
    puzzle = typed("futoshiki", 'grid = "2 1\\n. ."\nedges = "r1c1 < r1c2"')
    assert solve(puzzle).conflict == ((0, 0), (0, 1), Edge((0, 0), (0, 1)))


@pytest.mark.parametrize("name", ["kenken", "futoshiki", "sums", "tiles"])
def test_a_hint_cites_clues_that_stand_in_no_cell(name):
    hint = puzzlelens.hint(typed(name))
    assert hint.kind == "step"
    assert hint_json(hint)["clue_places"]


def test_a_dot_removes_a_clue_but_leaves_a_cage():
    cage, edge = CLUES["kenken"][0], CLUES["futoshiki"][0]
    unlabelled = typed("kenken").with_tokens({cage: "."})
    assert loads(dumps(unlabelled)).cages[cage] == "."
    assert edge not in typed("futoshiki").with_tokens({edge: "."}).edges
    assert Corner(1, 1) != (1, 1)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("kenken", 'cages = "a:2 b\\nb a"', "row 1, column 1 is in several parts"),
        ("kenken", 'cages = "a:2 a:3\\n. ."', "two labels"),
        ("kenken", 'cages = "a:2? a\\n. ."', "'2\\?' is not a number with"),
        ("kenken", 'cages = "a a\\nb"', "cages, row 2: it has 1 tokens; it needs 2"),
        ("kenken", 'cages = ":3 a\\n. ."', "a label needs a cage"),
        ("kenken", "cages = 3", "cages must be rows"),
        ("kenken", 'grid = "."\ncages = [{cage = [], label = 1}]', "no cells"),
        ("kenken", 'grid = "."\ncages = [{cage = [[0, 1]], label = 1}]', "not all on the board"),
        ("kenken", 'grid = "."\ncages = [{cells = [[0, 0]]}]', "needs the keys cage and label"),
        (
            "kenken",
            'grid = ". .\\n. ."\n'
            "cages = [{cage = [[0, 0]], label = 1}, {cage = [[0, 0], [0, 1]], label = 3}]",
            "is in two cages",
        ),
        ("futoshiki", 'grid = ". .\\n. ."\nedges = "r1c1 < r2c2"', "not neighbouring"),
        ("futoshiki", 'grid = ". .\\n. ."\nedges = "r1c1 = r1c2"', "'=' is not one of < >"),
        ("futoshiki", 'grid = ". .\\n. ."\nedges = "r1c1 < r1c2, r1c2 < r1c1"', "two clues"),
        ("futoshiki", 'grid = "."\nedges = "1 < 2"', "as in r1c1 < r1c2"),
        ("futoshiki", 'grid = "."\ncages = "a"', "unknown key 'cages'"),
        ("sums", 'grid = "."\ncorners = "1"', "corners has 1 rows; it needs 2"),
        ("sums", 'grid = "."\ncorners = [{corner = [2, 2], token = 1}]', "no cell has this corner"),
        ("tiles", 'grid = "."\ntiles = ["1 - 2"]', "not one piece"),
        ("tiles", 'grid = "."\ntiles = ["1 9"]', "has '9'"),
    ],
)
def test_a_faulty_clue_is_refused_with_its_cause(name, text, message):
    with pytest.raises(InputError, match=message):
        typed(name, text)


def test_a_genre_refuses_a_kind_that_it_does_not_list():
    with pytest.raises(InputError, match="has no cages"):
        validate(replace(typed("futoshiki"), cages=typed("kenken").cages))


@each_genre
def test_each_clue_shows_in_print_and_in_the_terminal(name):
    puzzle, (place, _, wrong, _) = typed(name), CLUES[name]
    other = puzzle.with_tokens({place: wrong})
    assert not np.array_equal(print_picture(puzzle).picture, print_picture(other).picture)
    assert drawing(puzzle).plain != drawing(other).plain


def test_an_upright_inequality_points_at_the_smaller_cell():
    puzzle = typed("futoshiki", 'grid = ". .\\n. ."\nedges = "r1c1 < r2c1"')
    assert "\N{LOGICAL AND}" in drawing(puzzle).plain
    printed = print_picture(puzzle)
    tip, mouth = (np.round(printed.mesh.to_pixels((row, 0))).astype(int) for row in (0.42, 0.58))
    assert printed.picture[tip[1], tip[0]].max() < 100 < printed.picture[mouth[1], mouth[0]].min()


def test_no_word_crosses_a_gap_in_a_shaped_word_search():
    puzzle = typed("search", 'words = "oak, elm"\ngrid = "-OAK-\\nEL-MX\\n-XXX-"')
    solved = puzzlelens.solve(puzzle)
    assert solved.solution.paths == (((0, 1), (0, 3)),)
    assert solved.findings["missing"] == ("ELM",)
    assert judge(puzzle, Marks(paths=[[(1, 0), (1, 3)]])).verdict == "wrong"
    assert loads(dumps(puzzle)) == puzzle
    assert drawing(puzzle, solved.solution).plain.split()[:4] == ["O", "A", "K", "e"]
    printed = print_picture(puzzle, captioned=False)
    x, y = np.round(printed.mesh.to_pixels((-0.5, -0.5))).astype(int)
    assert printed.picture[y : y + 40, x : x + 40].min() == 255
