"""How large a text may be, whatever its format."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from solver.errors import InputError
from solver.puzzle.options import LONGEST_TEXT
from solver.puzzle.puzzle import Puzzle

T = TypeVar("T")

# The longest option still fits once each of its words is quoted.
MOST_CHARACTERS = 4 * LONGEST_TEXT
MOST_PUZZLES = 10_000
DEEPEST = 20


def check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"the text is too long; the limit is {MOST_CHARACTERS:,} characters")


def check_depth(depth: int) -> None:
    if depth > DEEPEST:
        raise InputError(f"not a puzzle file: it is nested more than {DEEPEST} deep")


def check_count(count: int) -> None:
    if count > MOST_PUZZLES:
        raise InputError(f"there are {count:,} puzzles; the limit for one file is {MOST_PUZZLES:,}")


@contextmanager
def numbered(number: int, count: int) -> Iterator[None]:
    """Where there are several puzzles, a complaint says which one it is about."""
    try:
        yield
    except InputError as error:
        if count == 1:
            raise
        raise InputError(f"puzzle {number}: {error}") from error


def each_puzzle(parts: Sequence[T], parse: Callable[[T], Puzzle]) -> tuple[Puzzle, ...]:
    check_count(len(parts))
    puzzles = []
    for number, part in enumerate(parts, start=1):
        with numbered(number, len(parts)):
            puzzles.append(parse(part))
    return tuple(puzzles)
