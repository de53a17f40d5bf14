"""New puzzles, titled with the seed that makes them again."""

import random
import threading
from dataclasses import replace

from puzzlelens.actions.scanning import Wanted
from puzzlelens.defaults import Sparseness
from puzzlelens.results.records import Found, Solved
from solver.catalogue import genre_of, genres_named
from solver.engine.generator import generate, generate_figure
from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.laying import meant_by


def random_seed() -> int:
    return random.SystemRandom().randrange(100_000)


def generate_one(
    wanted: Wanted,
    seed: int,
    *,
    size: tuple[int, int] = (8, 8),
    ragged: bool = False,
    voids: int = 0,
    sparseness: Sparseness = "sparse",
    sliding: bool = False,
    cancel: threading.Event | None = None,
) -> Solved:
    """A family's variants take turns as the seed counts up."""
    variants = [meant for genre in genres_named(wanted.genre) for meant in meant_by(genre.id, wanted.pieces)]
    chosen = genre_of(variants[seed % len(variants)])
    if chosen.laying:
        if ragged or voids:
            raise InputError("a silhouette has neither voids nor a ragged outline")
        title = f"{chosen.name}, {'sliding, ' * sliding}no. {seed}"
        blank = Puzzle(chosen.id, (), title, pieces=wanted.pieces, step=wanted.step)
        puzzle, solution = generate_figure(blank, seed, sliding=sliding)
        return Solved(Found(puzzle), puzzle, "solved", solution, overlap=1.0)
    if sliding:
        raise InputError("only HullGrams has sliding pieces")
    puzzle, solution = generate(
        chosen.id, size=size, seed=seed, ragged=ragged, voids=voids, sparseness=sparseness, cancel=cancel
    )
    puzzle = replace(puzzle, title=f"{chosen.name} {seed}")
    return Solved(Found(puzzle), puzzle, "unique", solution)
