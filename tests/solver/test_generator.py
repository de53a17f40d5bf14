import threading

import pytest

from solver.catalogue import genre_of
from solver.engine.generator import GenerationError, generate
from solver.engine.solving import solve
from solver.errors import InputError
from tests.solver.kit import VARIANTS


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_sparse_puzzle_has_one_solution_and_no_needless_clue(variant):
    genre = genre_of(f"shapelink-{variant}")
    puzzle, solution = generate(genre.id, size=(5, 6), seed=3)

    def has_only_that_solution(candidate):
        result = solve(candidate)
        return result.status == "unique" and genre.essence(result.solution) == genre.essence(solution)

    assert genre.check(puzzle, solution) == []
    assert has_only_that_solution(puzzle)
    assert not any(has_only_that_solution(puzzle.with_tokens({cell: "."})) for cell in puzzle.clues)


def test_the_seed_decides_the_puzzle():
    first, again, other = (generate("shapelink-ghosts", size=(5, 5), seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_ragged_outlines_voids_and_easier_settings():
    easy, _ = generate("shapelink-tangram", size=(6, 7), ragged=True, voids=2, sparseness="easy")
    sparse, _ = generate("shapelink-tangram", size=(6, 7), ragged=True, voids=2)
    assert (easy.board.height, easy.board.width, len(easy.board.voids)) == (6, 7, 2)
    assert "-" in easy.tokens.values()
    assert len(easy.clues) > len(sparse.clues)
    assert solve(easy).status == "unique"


@pytest.mark.parametrize(
    "options", [{"size": (3, 8)}, {"size": (21, 8)}, {"voids": 30}, {"sparseness": "hard"}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        generate("shapelink-basic", **options)


def test_cancelling_gives_no_puzzle_rather_than_another_one():
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(GenerationError):
        generate("shapelink-basic", cancel=cancel)


@pytest.mark.parametrize("side", [4, 6, 9])
def test_a_sudoku_has_one_solution_and_no_needless_given(side):
    puzzle, solution = generate("sudoku", size=(side, side), seed=1)
    result = solve(puzzle)
    assert (result.status, result.solution) == ("unique", solution)
    assert {solve(puzzle.with_tokens({cell: "."})).status for cell in puzzle.clues} == {"multiple"}


@pytest.mark.parametrize(
    ("genre", "options", "message"),
    [
        ("sudoku", {"size": (6, 9)}, "one of 4x4"),
        ("sudoku", {"size": (7, 7)}, "one of 4x4"),
        ("sudoku", {"voids": 1}, "neither voids"),
        ("kakuro", {}, "these can: .*sudoku"),
    ],
)
def test_what_cannot_be_generated_is_explained(genre, options, message):
    with pytest.raises(InputError, match=message):
        generate(genre, **options)
