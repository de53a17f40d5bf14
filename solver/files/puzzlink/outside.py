"""Clues round the board, and what is said beside it."""

from dataclasses import dataclass, replace
from itertools import islice
from string import ascii_uppercase

from solver.errors import InputError
from solver.files.puzzlink.codes import BITS, HEXADECIMAL
from solver.files.puzzlink.part import DIGITS, PLAIN, Part, Spelling, Text, Unwritable, size_of
from solver.puzzle.margins import SIDES, Margin, Side, line_count
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.rules.ships_clues import FLEET, fleet_of


def _margin(puzzle: Puzzle, side: Side) -> Margin:
    return puzzle.margins.get(side) or ((),) * line_count(side, puzzle.board)


def _read_ends(text: Text, puzzle: Puzzle, sides: tuple[Side, ...], spelling: Spelling) -> Puzzle:
    counts = {side: line_count(side, puzzle.board) for side in sides}
    tokens = iter(spelling.tokens(HEXADECIMAL.read(text, sum(counts.values())), puzzle))
    margins: dict[Side, Margin] = {}
    for side, count in counts.items():
        if any(margin := tuple(() if token == EMPTY else (token,) for token in islice(tokens, count))):
            margins[side] = margin
    top, bottom, left, right = map(margins.get, SIDES)
    return replace(puzzle, top=top, bottom=bottom, left=left, right=right)


@dataclass(frozen=True)
class Ends(Part):
    """A clue at each end of each line."""

    spelling: Spelling = PLAIN
    holds = SIDES

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        return _read_ends(text, puzzle, SIDES, self.spelling)

    def write(self, puzzle: Puzzle) -> str:
        tokens = [clues[0] if clues else EMPTY for side in SIDES for clues in _margin(puzzle, side)]
        return HEXADECIMAL.write(self.spelling.values(tokens, puzzle))


class Counts(Part):
    """One for each column and each row. A link has them above and on the left, wherever we do."""

    OPPOSITES: tuple[tuple[Side, Side], ...] = (("top", "bottom"), ("left", "right"))
    holds = SIDES

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        return _read_ends(text, puzzle, ("top", "left"), PLAIN)

    def write(self, puzzle: Puzzle) -> str:
        tokens = []
        for near, far in self.OPPOSITES:
            for first, second in zip(_margin(puzzle, near), _margin(puzzle, far), strict=True):
                if first and second and first != second:
                    raise Unwritable
                tokens.append((*first, *second, EMPTY)[0])
        return HEXADECIMAL.write(PLAIN.values(tokens, puzzle))


class Runs(Part):
    """Each column, then each row, has a place for as many runs as could fit, the last run first."""

    holds = SIDES

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        places = self._places(puzzle)
        tokens = iter(PLAIN.tokens(HEXADECIMAL.read(text, sum(places)), puzzle))
        lines = tuple(
            tuple(token for token in islice(tokens, count) if token != EMPTY)[::-1] or ("0",)
            for count in places
        )
        width = size_of(puzzle)[1]
        return replace(puzzle, top=lines[:width], left=lines[width:])

    def write(self, puzzle: Puzzle) -> str:
        from solver.rules.runs import lines_of

        lines, height, tokens = lines_of(puzzle), size_of(puzzle)[0], []
        for line, count in zip(lines[height:] + lines[:height], self._places(puzzle), strict=True):
            runs = list(map(str, reversed(line.runs)))
            if len(runs) > count:
                raise Unwritable
            tokens += runs + [EMPTY] * (count - len(runs))
        return HEXADECIMAL.write(PLAIN.values(tokens, puzzle))

    def _places(self, puzzle: Puzzle) -> list[int]:
        height, width = size_of(puzzle)
        return [(height + 1) // 2] * width + [(width + 1) // 2] * height


class Letters(Part):
    """How many there are, from A."""

    holds = ("banks",)

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        if not 0 < (count := text.count()) <= len(ascii_uppercase):
            raise InputError(f"the link asks for {count} letters")
        return replace(puzzle, banks={"symbols": tuple(ascii_uppercase[:count])})

    def write(self, puzzle: Puzzle) -> str:
        return f"{len(letters_of(puzzle))}/"


def letters_of(puzzle: Puzzle) -> dict[int, str]:
    from solver.genres.easy_as import symbols_of

    return dict(enumerate(symbols_of(puzzle), 1))


class Fleet(Part):
    """A letter for a usual fleet, or else the number of ships and a small picture of each."""

    USUAL = (("c", 3), ("d", 4), ("e", 5))
    """Each with its longest ship. There is one of that, two of the next length, and so on."""
    holds = ("banks",)

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        if text.take() != "/":
            raise text.fault()
        if text.take_if("/"):
            if not (longest := dict(self.USUAL).get(text.take())):
                raise InputError("the link's fleet is not one of straight ships")
            lengths = self._usual(longest)
        else:
            lengths = [self._ship(text) for _ in range(text.count())]
        if not lengths:
            raise InputError("the link's fleet has no ships")
        return replace(puzzle, banks={FLEET.key: tuple(map(str, sorted(lengths, reverse=True)))})

    def write(self, puzzle: Puzzle) -> str:
        lengths = sorted(fleet_of(puzzle).elements())
        for letter, longest in self.USUAL:
            if lengths == self._usual(longest):
                return f"//{letter}"
        if lengths[-1] >= len(DIGITS):
            raise Unwritable
        return f"/{len(lengths)}" + "".join(
            f"/{DIGITS[length]}1{BITS.write([1] * length)}" for length in lengths
        )

    def _usual(self, longest: int) -> list[int]:
        return [length for length in range(1, longest + 1) for _ in range(longest + 1 - length)]

    def _ship(self, text: Text) -> int:
        width, height = text.number(36), text.number(36)
        if min(width, height) != 1 or not all(BITS.read(text, width * height)):
            raise InputError("the link's fleet is not one of straight ships")
        if text.rest and text.take() != "/":
            raise text.fault()
        return width * height


class Stars(Part):
    """How many go in each row, column and region. Our 0 leaves it to be worked out, which a link cannot."""

    KEY = "stars"
    holds = (KEY,)

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        if not (count := text.count()):
            raise InputError("the link asks for no stars")
        return replace(puzzle, options={self.KEY: str(count)})

    def settled(self, puzzle: Puzzle, solution: Marks) -> Puzzle:
        count = len(solution.shaded) // len(puzzle.grid)
        return replace(puzzle, options={**puzzle.options, self.KEY: str(count)})

    def write(self, puzzle: Puzzle) -> str:
        if not (count := int(puzzle.options.get(self.KEY, 0))):
            raise Unwritable
        return f"{count}/"
