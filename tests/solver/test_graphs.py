"""Genres on drawn graphs: their models against brute force, their files, and their editors."""

import json
from dataclasses import replace
from itertools import combinations, pairwise, permutations, product
from random import Random

import pytest

import puzzlelens
from puzzlelens.page.board.editors import Subject, editors_of
from puzzlelens.page.editing.blanks import blank
from puzzlelens.page.editing.clue_entries import edited
from puzzlelens.results.report import as_json
from solver.catalogue import genre_of
from solver.engine.solving import solve
from solver.errors import InputError
from solver.explain.hints import hint
from solver.files.puzzle_file import dumps, loads
from solver.puzzle.graphs import neighbours, patches_of
from solver.puzzle.marks import Marks
from solver.puzzle.strokes import step_between
from solver.puzzle.symmetry import transformed
from tests.solver.agreement import agree, by_model
from tests.solver.classics import sample, typed

each_genre = pytest.mark.parametrize("genre", ["elastic-bands", "band-it", "patchwork-quilt"])


def test_elastic_bands_agrees_with_brute_force():
    def case(rng):
        pairs = sorted({*pairwise(range(5)), *rng.sample(list(combinations(range(5), 2)), 3)})
        moved = rng.sample("abcde", 5)
        second = [f"{moved[a]}-{moved[b]}" for a, b in pairs]
        second[0] = rng.choice([second[0], second[0], f"{moved[0]}-{moved[3]}"])
        puzzle = typed(
            "elastic-bands", "1 2 3 4 5|a b c d e", links=[f"{a + 1}-{b + 1}" for a, b in pairs] + second
        )
        orders = permutations("12345")
        return puzzle, [Marks(written=tuple((1, c, n) for c, n in enumerate(order))) for order in orders]

    agree(case(Random(seed)) for seed in range(12))


def test_band_it_agrees_with_brute_force_on_the_names():
    genre, counts = genre_of("band-it"), []
    for rng in map(Random, range(12)):
        names = rng.sample(["AB", "BC", "CD", "ABC", "AD", "DD", "BCD"], 3)
        puzzle = typed("band-it", "a b c|o o o", links="a-r2c1-b a-r2c2-b b-r2c3-c", names=names)
        every = (
            Marks(written=tuple((*divmod(n, 3), text) for n, text in enumerate((*order, *letters))))
            for order, letters in product(permutations(names), product("ABCD", repeat=3))
        )
        right = {genre.essence(marks) for marks in every if not genre.check(puzzle, marks)}
        assert sorted(map(sorted, map(genre.essence, by_model(puzzle)))) == sorted(map(sorted, right))
        counts.append(len(right))
    assert {0, 1, 2} <= set(counts)


def test_patchwork_quilt_agrees_with_brute_force():
    def case(rng):
        colours = ["red", "green", "blue"] * 3 + ["yellow"]
        puzzle = typed("patchwork-quilt", patches=[" ".join(rng.choices(colours, k=3)) for _ in range(3)])
        near, ends = neighbours(puzzle), {token: cell for cell, token in puzzle.clues.items()}
        walks = [[ends["start"]]]
        for walk in walks:
            walks += [
                [*walk, node] for node in near[walk[-1]] if node not in walk and walk[-1] != ends["finish"]
            ]
        steps = (sorted((*step_between(*pair), 1) for pair in pairwise(walk)) for walk in walks)
        return puzzle, [Marks(bridges=tuple(each)) for each in steps]

    agree(case(Random(seed)) for seed in range(14))


def test_a_network_with_a_symmetry_has_two_solutions():
    assert solve(typed("elastic-bands", "1 2 3|a b c", links="1-2-3 a-b-c")).status == "multiple"


def colours_that_meet(puzzle):
    return {" ".join(sorted(puzzle.tokens[cell] for cell in edge.cells)) for edge in puzzle.edges}


def test_patches_that_meet_at_a_corner_are_not_neighbours():
    blocks = typed("patchwork-quilt", patches=["a:Red a green", "blue b:pink b"])
    corners = typed(
        "patchwork-quilt",
        patches=["red 0,0 0,2 1,1", "green 0,2 2,2 1,1", "blue 2,2 2,0 1,1", "pink 2,0 0,0 1,1"],
    )
    assert colours_that_meet(blocks) == {
        *("red start", "blue start", "finish green", "finish pink"),
        *("green red", "blue red", "pink red", "blue pink", "green pink"),
    }
    assert colours_that_meet(corners) == {
        "pink start",
        "finish green",
        "green red",
        "blue green",
        "blue pink",
        "pink red",
    }


def test_a_graph_is_the_same_however_it_is_typed():
    tidy = typed("band-it", "a o b", links="a-r1c2-b", names=["UB40", "THETHE"])
    loose = 'genre = "Band It"\r\nNames = """\r\nub-40\r\n\r\nThe The\r\n"""\r\n'
    loose += 'links = "A \u2013 B;"\r\ngrid = " A  -  B "'
    assert loads(loose) == tidy


@pytest.mark.parametrize(
    ("genre", "keys", "message"),
    [
        ("elastic-bands", {"grid": "1 2|a b", "links": "1-2 a-c"}, "'c' is not in the grid"),
        ("elastic-bands", {"grid": "1 2|a b", "links": "1-2 a"}, "'a' is not a link"),
        ("elastic-bands", {"grid": "1 2|a a"}, "the name 'a' is used twice"),
        ("elastic-bands", {"grid": "1 2|a -", "links": "a-r2c2"}, "no peg at r2c2"),
        ("elastic-bands", {"grid": "1 2|a -", "links": "1-2"}, "has 2 pegs, but the second has 1"),
        ("elastic-bands", {"grid": "1 1|a b", "links": "1-a"}, "stands in several places"),
        ("band-it", {"grid": "a o b", "links": "a-r1c2", "names": "ab bc"}, "two boxes"),
        ("band-it", {"grid": "a - b", "links": "a-b", "names": "ab"}, "each box needs a name"),
        ("patchwork-quilt", {"patches": "red gren"}, "'gren' is no colour"),
        ("patchwork-quilt", {"patches": "a:red blue a"}, "not one piece"),
        ("patchwork-quilt", {"patches": ["red 0,0 0,1"]}, "3 to 200 corners"),
        ("patchwork-quilt", {"patches": ["red 0,0 0,2 2,0", "blue 0,0 0,2 2,2"]}, "overlap"),
        ("patchwork-quilt", {"patches": "red " * 300}, "the limit is 248"),
        ("patchwork-quilt", {"grid": "start red"}, "one 'finish'"),
    ],
)
def test_a_faulty_file_is_told_its_fault(genre, keys, message):
    with pytest.raises(InputError, match=message):
        typed(genre, **keys)


@each_genre
def test_links_and_outlines_come_back_from_the_json_and_from_a_turn(genre):
    puzzle = replace(sample(genre), title=None)
    entry = as_json(puzzlelens.solve(puzzle))
    keys = entry.keys() & {"genre", "grid", "links", "outlines", "names"}
    assert loads("".join(f"{key} = {json.dumps(entry[key])}\n" for key in keys)) == puzzle
    turned = transformed(puzzle, 1)
    assert (solve(loads(dumps(turned))).status, transformed(turned, 3)) == ("unique", puzzle)


@each_genre
def test_the_editor_makes_the_links_and_drops_those_of_a_node_that_goes(genre):
    puzzle = sample(genre)
    tools, fields = editors_of(Subject(puzzle))
    entries = {part["key"]: part["value"] for part in (*tools[0]["places"], *fields)}
    bare = puzzlelens.Found(blank(genre, puzzle.board.height, puzzle.board.width))
    assert edited(bare, entries).found.puzzle == replace(puzzle, outlines={})
    row, column = node = patches_of(puzzle)[0]
    fewer = edited(puzzlelens.Found(puzzle), {f"cell {row},{column}": "-"}).found.puzzle
    assert len(puzzle.edges) - len(fewer.edges) == len(neighbours(puzzle)[node])
    assert loads(dumps(fewer), unfinished=True).edges == fewer.edges


@pytest.mark.parametrize(
    ("genre", "words"),
    [
        ("elastic-bands", "has five bands, and in the first network only 10 has that many"),
        ("band-it", "has five circles, and only"),
        ("patchwork-quilt", "only green, yellow then blue can be followed right across"),
    ],
)
def test_the_first_hint_gives_its_reason(genre, words):
    assert words in hint(sample(genre), Marks()).explanation
