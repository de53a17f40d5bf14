"""Pictures that are printed in the place of a board. Each kind says what is to be compared."""

from dataclasses import dataclass
from typing import ClassVar

from solver.clues.grids import Surface


@dataclass(frozen=True)
class Pictures(Surface):
    """They are only ever read from a page: they have no typed form, editor or hints."""

    needs: ClassVar[str] = "pictures"
    """What must be found on the page, for a message."""


@dataclass(frozen=True)
class Versions(Pictures):
    """One picture, printed two or more times with small changes. The places that differ most are listed."""

    needs = "two to 36 versions of one picture"


@dataclass(frozen=True)
class Repeats(Pictures):
    """Many small pictures, some of them copies. Each is compared with those that are most like it."""

    needs = "six to 300 small pictures of one size"


@dataclass(frozen=True)
class Details(Pictures):
    """Square details, each compared with its likeliest places in a large picture, which is the last panel."""

    needs = "a large picture with two to 30 framed, square details beside it"


@dataclass(frozen=True)
class Cards(Pictures):
    """Cards with loose symbols. For every two cards, the two symbols that are most alike are compared."""

    needs = "cards of one size, each with symbols that stand apart"
