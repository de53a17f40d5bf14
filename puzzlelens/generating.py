"""New puzzles, titled with the seed that makes them again."""

import random
import threading
from dataclasses import replace

from puzzlelens.defaults import Sparseness
from puzzlelens.records import Found, Solved
from solver.catalogue import genres_named
from solver.generator import generate


def random_seed() -> int:
    return random.SystemRandom().randrange(100_000)


def generate_one(
    genre: str,
    seed: int,
    *,
    size: tuple[int, int],
    ragged: bool,
    voids: int,
    sparseness: Sparseness,
    cancel: threading.Event | None = None,
) -> Solved:
    """A family's variants take turns as the seed counts up."""
    variants = genres_named(genre)
    chosen = variants[seed % len(variants)]
    puzzle, solution = generate(
        chosen.id, size=size, seed=seed, ragged=ragged, voids=voids, sparseness=sparseness, cancel=cancel
    )
    puzzle = replace(puzzle, title=f"{chosen.name} {seed}")
    return Solved(Found(puzzle), puzzle, "unique", solution)
