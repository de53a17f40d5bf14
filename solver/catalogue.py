"""Finds the genres, so that adding one touches nothing else."""

import importlib
import pkgutil
from functools import cache
from typing import get_args

import solver.genres
from solver.errors import InputError
from solver.genre import Genre, Section


@cache
def all_genres() -> tuple[Genre, ...]:
    modules = pkgutil.iter_modules(solver.genres.__path__, prefix="solver.genres.")
    found = (genre for module in modules for genre in importlib.import_module(module.name).GENRES)
    return tuple(sorted(found, key=lambda genre: get_args(Section).index(genre.section)))


def genres_named(name: str | None) -> tuple[Genre, ...]:
    """The genre with this id, the variants of the family with this id, or every genre for None."""
    if name is None:
        return all_genres()
    wanted = name.strip().lower()
    found = tuple(genre for genre in all_genres() if wanted in (genre.id, genre.family))
    if not found:
        raise InputError(f"unknown genre {name!r}; `puzzlelens genres` lists them")
    return found


def board_genres() -> tuple[Genre, ...]:
    """Those that are printed as cells."""
    return tuple(genre for genre in all_genres() if not genre.layout.silhouette)


def genre_of(genre_id: str) -> Genre:
    first, *others = genres_named(genre_id)
    if others:
        raise InputError(f"{genre_id} has several variants; name one, such as {first.id}")
    return first
