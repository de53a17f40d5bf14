"""The extra rules of Sudoku and Killer Sudoku."""

import json
from dataclasses import replace
from itertools import permutations, product
from random import Random

import pytest

import puzzlelens
from puzzlelens.cli.terminal.boards import drawing
from puzzlelens.page.board.editors import Subject, editors_of, option_fields
from puzzlelens.page.editing import reshaping
from puzzlelens.page.editing.blanks import blank
from puzzlelens.page.editing.clue_entries import edited
from puzzlelens.results import report, wording
from puzzlelens.sample_files import SAMPLES
from solver.catalogue import genre_of
from solver.clues import extras
from solver.errors import InputError
from solver.explain.hints import hint
from solver.explain.judge import judge
from solver.files.puzzle_file import dumps, loads
from solver.files.puzzlink import link_to
from solver.puzzle.marks import Marks
from solver.puzzle.places import Cage, Edge, Marking
from solver.puzzle.symmetry import SYMMETRIES, transformed, transformed_marks
from tests.solver.agreement import agree, by_model
from tests.solver.classics import sample

ROWS = ("1234", "3412", "2143", "4321")
RULES = {
    "diagonal": "diagonals = true",
    "extra region": 'extra_regions = "r2c2-r3c3"',
    "odd": 'odd = "r1c2"',
    "even": 'even = "r1c1"',
    "white dot": 'edges = "r1c1 o r2c1"',
    "black dot": 'edges = "r1c2 * r1c3"',
    "no dot": 'all_dots = true\nedges = "r1c1 o r1c2"',
    "thermometer": 'thermometers = "r1c1-r3c1"',
    "antiknight": "antiknight = true",
}
"""`ROWS` breaks each of them."""
ALL = """diagonals = true
all_dots = false
extra_regions = "r1c1 r1c4 r4c1 r4c4"
odd = "r1c1"
even = "r1c2 r2c2"
thermometers = "r1c1-r1c3 r2c2"
edges = "r2c1 o r2c2, r1c2 * r2c2"
"""
both_genres = pytest.mark.parametrize("genre", ["sudoku", "killer-sudoku"])


def typed(keys, genre="sudoku", grid="." * 16):
    return loads(f'genre = "{genre}"\ngrid = "{grid}"\n{keys}')


def written(rows):
    return Marks(written=tuple((r, c, text) for r, row in enumerate(rows) for c, text in enumerate(row)))


def all_boards():
    for rows in product(permutations("1234"), repeat=3):
        if all(len(set(column)) == 3 for column in zip(*rows, strict=True)):
            yield written([*rows, [min(set("1234") - set(column)) for column in zip(*rows, strict=True)]])


@both_genres
@pytest.mark.parametrize("rule", extras.RULES)
def test_each_rule_has_a_wrong_answer_and_is_never_lost(rule, genre):
    puzzle = typed(RULES[rule], genre)
    assert {fault.rule for fault in judge(puzzle, written(ROWS)).broken} == {rule}
    assert rule in genre_of(genre).rules_of(puzzle)
    assert loads(dumps(puzzle)) == puzzle
    assert link_to(puzzle) is None


@both_genres
def test_the_model_agrees_with_brute_force(genre):
    random, boards = Random(1), list(all_boards())
    bare = typed("", genre)
    bare = replace(bare, cages={Cage([(0, 0), (0, 1)]): "5"}) if genre != "sudoku" else bare

    def mixed():
        cells = random.sample(sorted(bare.board.cells), 6)
        markings = [
            Marking("odd", (cells[0],)),
            Marking("even", (cells[1],)),
            Marking.of("extra region", cells[2:]),
            Marking.of("thermometer", random.choice(bare.board.sides)[::-1]),
        ]
        dots = {Edge(*side): random.choice(extras.DOTS.names) for side in random.sample(bare.board.sides, 2)}
        options = {random.choice(("diagonals", "antiknight")): random.choice(("yes", "no"))}
        return replace(bare, markings=frozenset(random.sample(markings, 2)), edges=dots, options=options)

    def dotted(marks, names):
        numbers = {(r, c): int(text) for r, c, text in marks.written}
        pairs = {Edge(*side): sorted(map(numbers.get, side)) for side in bare.board.sides}
        dots = {edge: "circle" for edge, (low, high) in pairs.items() if high == low + 1}
        dots |= {edge: "spot" for edge, (low, high) in pairs.items() if high == 2 * low and "spot" in names}
        return replace(bare, edges=dots, options={"all_dots": "yes"})

    puzzles = [*(typed(keys, genre) for keys in RULES.values()), *(mixed() for _ in range(12))]
    puzzles += [dotted(marks, names) for marks in boards[::150] for names in ((), ("spot",))]
    agree((puzzle, boards) for puzzle in puzzles)


def test_a_plain_sudoku_shows_no_sign_of_them():
    plain = sample("sudoku")
    entry = report.as_json(solved := puzzlelens.solve(plain))
    assert (entry["options"], entry.keys() & {"edges", *extras.KEYS.values()}) == ({}, set())
    assert (wording.solution_notes(solved), option_fields(plain, in_use=True)) == ([], [])
    assert genre_of("sudoku").rules_of(plain) == genre_of("sudoku").rule_texts


@both_genres
def test_all_rules_at_once_survive_json_turning_and_the_editor(genre):
    puzzle = typed(ALL, genre)
    entry = json.loads(json.dumps(report.as_json(puzzlelens.solve(puzzle))))
    table = {key: entry[key] for key in extras.KEYS.values()} | entry["options"]
    again = typed("".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items()), genre)
    assert (again, len(entry["edges"])) == (replace(puzzle, edges={}), 2)
    answers = by_model(puzzle)
    assert answers
    for turn in SYMMETRIES:
        assert by_model(transformed(puzzle, *turn)) == {
            Marks(written=tuple(sorted(transformed_marks(marks, (4, 4), *turn).written))) for marks in answers
        }
    tools, fields = editors_of(Subject(puzzle))
    places = [place for tool in tools if tool["name"] != "Regions" for place in tool["places"]]
    entries = {part["key"]: part["value"] for part in (*places, *fields, *option_fields(puzzle, in_use=True))}
    assert edited(puzzlelens.Found(blank(genre, 4, 4)), entries).found.puzzle == puzzle
    assert "r1c1 < r1c2 < r1c3 < r2c2" in drawing(puzzle).plain


def test_the_editor_removes_markings_and_says_what_is_wrong():
    found = puzzlelens.Found(typed(ALL))
    entries = {"parity 0,0": ".", "parity 0,1": "odd", "thermometers": "r1c1 r3c3"}
    changed, faults, _ = edited(found, entries)
    assert [shape.cells for shape in extras.markings_of(changed.puzzle, "odd")] == [((0, 1),)]
    assert "jumps" in faults["thermometers"]
    smaller = reshaping.resized(found, 2, 2, None).puzzle
    assert {marking.name for marking in smaller.markings} == {"odd", "even"}
    assert reshaping.with_genre(found, "killer-sudoku", None).puzzle == typed(ALL, "killer-sudoku")


def test_hints_and_conflicts_cite_the_rule():
    step = hint(typed('thermometers = "r1c1-r1c4"'), Marks())
    assert extras.RULES["thermometer"] in step.reasons
    solved = puzzlelens.solve(typed('thermometers = "r1c1-r1c4"\neven = "r1c1 r4c4"'))
    assert {(place.name, place.cells[0]) for place in solved.conflict} == {
        ("thermometer", (0, 0)),
        ("even", (0, 0)),
    }
    assert "the thermometer at row 1, column 1" in " ".join(wording.solution_notes(solved))
    assert len(report.as_json(solved)["conflict_places"]) == 2
    puzzlelens.overlay(solved)


def test_all_dots_are_taken_as_given_only_where_that_settles_the_puzzle():
    path = SAMPLES / "sudoku" / "pepper.toml"
    stated = puzzlelens.load(path)
    solved = puzzlelens.solve(unstated := replace(stated, options={}))
    assert (solved.status, solved.puzzle) == ("unique", stated)
    assert "all_dots" in " ".join(wording.solution_notes(solved))
    loose = puzzlelens.solve(replace(stated, options={"all_dots": "no"}))
    assert loose.status == "multiple"
    other = loose.second if loose.solution == solved.solution else loose.solution
    assert puzzlelens.check(replace(unstated, answer=other)).verdict == "wrong"
    assert puzzlelens.solve(puzzlelens.load(path.with_stem("neighbours"))).puzzle.options == {
        "all_dots": "no"
    }


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ('odd = "r5c1"', "not on the board"),
        ('odd = "a1"', "not a cell"),
        ("odd = 3", "expected a list"),
        ('odd = "r1c1"\neven = "r1c1"', "both odd and even"),
        ('extra_regions = "r1c1-r1c3"', "needs 4"),
        ('extra_regions = "r1c1-r2c2, r2c2-r3c3"', "two extra regions"),
        ('thermometers = "r1c1"', "second cell"),
        ("thermometers = [[]]", "no cells"),
        ('thermometers = "r1c1-r2c3"', "not along"),
        ('thermometers = "r1c1 r1c2 r1c1"', "twice"),
        ('edges = "r1c1 x r1c2"', "not one of"),
        ('arrows = "r1c1 r1c2"', "unknown key"),
    ],
)
def test_a_faulty_file_is_refused(keys, fault):
    with pytest.raises(InputError, match=fault):
        typed(keys)
