"""Finds the genres, so that adding one touches nothing else."""

import importlib
import pkgutil
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import get_args

import solver.genres
from solver.clues.grids import Figure
from solver.clues.layout import Layout
from solver.errors import InputError
from solver.genre import Genre, Section
from solver.puzzle.puzzle import Puzzle


@cache
def _module_names() -> tuple[str, ...]:
    return tuple(module.name for module in pkgutil.iter_modules(solver.genres.__path__))


def _genres_in(module_names: Iterable[str]) -> tuple[Genre, ...]:
    modules = (importlib.import_module(f"solver.genres.{name}") for name in module_names)
    found = (genre for module in modules for genre in module.GENRES)
    return tuple(sorted(found, key=lambda genre: get_args(Section).index(genre.section)))


@cache
def all_genres() -> tuple[Genre, ...]:
    return _genres_in(_module_names())


@lru_cache(maxsize=256)
def genres_named(name: str | None) -> tuple[Genre, ...]:
    """The genre with this id, the variants of the family with this id, or every genre for None."""
    if name is None:
        return all_genres()
    wanted = name.strip().lower()
    # Most ids start with their module's name, and then the other genres need not be loaded.
    likely = [module for module in _module_names() if wanted.replace("-", "_").startswith(module)]
    for modules in (likely, _module_names()):
        if found := tuple(genre for genre in _genres_in(modules) if wanted in (genre.id, genre.family)):
            return found
    raise InputError(f"unknown genre {name!r}; `puzzlelens genres` lists them")


def board_genres() -> tuple[Genre, ...]:
    """Those that are printed as cells."""
    return tuple(genre for genre in all_genres() if not (genre.layout.has(Figure) or genre.match))


def layout_of(puzzle: Puzzle) -> Layout:
    return genres_named(puzzle.genre)[0].layout


def genre_of(genre_id: str) -> Genre:
    first, *others = genres_named(genre_id)
    if others:
        raise InputError(f"{genre_id} has several variants; name one, such as {first.id}")
    return first
