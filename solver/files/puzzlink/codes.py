"""The ways in which a link spells a list of values. None of them knows what the values mean."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from solver.files.puzzlink.part import DIGITS, UNKNOWN, Text, Unwritable, Value


@dataclass(frozen=True)
class Gaps:
    """The digits from `first` to z stand for 1, 2, 3... places with no clue."""

    first: str

    def length(self, text: Text) -> int:
        """Takes a gap if one is next, or else gives 0."""
        length = DIGITS.find(text.take()) - DIGITS.index(self.first) + 1
        text.position -= length <= 0
        return max(length, 0)

    def read(self, text: Text, count: int, read_clue: Callable[[Text], list[Value]]) -> list[Value]:
        values: list[Value] = []
        while len(values) < count:
            gap = self.length(text)
            if len(values) + gap > count:
                raise text.fault()
            values += [None] * gap or read_clue(text)
        # The gap that a clue brings with it may run over the end.
        return values[:count]

    def write(self, spelt: Sequence[str]) -> str:
        """An empty text is a place with no clue."""
        digits, written = DIGITS[DIGITS.index(self.first) :], []
        for is_clue, group in groupby(spelt, key=bool):
            run = list(group)
            whole, rest = divmod(len(run), len(digits))
            written += run if is_clue else [digits[-1] * whole, digits[rest - 1] if rest else ""]
        return "".join(written)


class Code:
    def read(self, text: Text, count: int) -> list[Value]:
        raise NotImplementedError

    def write(self, values: Sequence[Value]) -> str:
        raise NotImplementedError


class Hexadecimal(Code):
    """A number over 15 starts with a sign, which says how many digits follow and what to add to them."""

    SIGNS = (
        ("", 1, 0),
        ("-", 2, 0),
        ("+", 3, 0),
        ("=", 3, 4096),
        ("%", 3, 8192),
        ("*", 4, 12240),
        ("$", 5, 77776),
    )
    GAPS = Gaps("g")

    def read(self, text: Text, count: int) -> list[Value]:
        return self.GAPS.read(text, count, self._clue)

    def write(self, values: Sequence[Value]) -> str:
        return self.GAPS.write(["" if value is None else self._spelt(value) for value in values])

    def _clue(self, text: Text) -> list[Value]:
        if text.take_if("."):
            return [UNKNOWN]
        for sign, length, offset in self.SIGNS[1:]:
            if text.take_if(sign):
                return [offset + text.number(16, length)]
        return [text.number(16)]

    def _spelt(self, value: int) -> str:
        if value == UNKNOWN:
            return "."
        latest = max(offset for _, _, offset in self.SIGNS if offset <= value)
        for sign, length, offset in self.SIGNS:
            if offset == latest and value - offset < 16**length:
                return f"{sign}{value - offset:0{length}x}"
        raise Unwritable


class UpToFour(Code):
    """A number from 0 to 4, with 5 added for each of up to two empty places after it."""

    GAPS = Gaps("g")

    def read(self, text: Text, count: int) -> list[Value]:
        return self.GAPS.read(text, count, self._clue)

    def write(self, values: Sequence[Value]) -> str:
        return self.GAPS.write(list(self._spelt(values)))

    def _clue(self, text: Text) -> list[Value]:
        if text.take_if("."):
            return [UNKNOWN]
        gap, value = divmod(text.number(15), 5)
        return [value, *[None] * gap]

    def _spelt(self, values: Sequence[Value]) -> Iterator[str]:
        at = 0
        while at < len(values):
            value, at = values[at], at + 1
            if value is None or value == UNKNOWN:
                yield "" if value is None else "."
                continue
            gap = next((gap for gap, after in enumerate(values[at : at + 2]) if after is not None), 2)
            yield DIGITS[5 * gap + value]
            at += gap


class Dense(Code):
    """For boards with a number in every cell: one digit in base 36, or two after a minus sign."""

    def read(self, text: Text, count: int) -> list[Value]:
        return [self._clue(text) for _ in range(count)]

    def write(self, values: Sequence[Value]) -> str:
        return "".join(map(self._spelt, values))

    def _clue(self, text: Text) -> Value:
        if text.take_if("."):
            return None
        return UNKNOWN if text.take_if("%") else text.number(36, 2 if text.take_if("-") else 1)

    def _spelt(self, value: Value) -> str:
        if value is None:
            return "."
        high, low = divmod(value, 36)
        if high >= 36:
            raise Unwritable
        return f"-{DIGITS[high]}{DIGITS[low]}" if high else DIGITS[low]


class Sparse(Code):
    """For one sort of clue, whose value is 1. A digit is a first place, clue or not, and the gap after it."""

    SPAN = 18

    def read(self, text: Text, count: int) -> list[Value]:
        values: list[Value] = []
        while len(values) < count:
            is_empty, gap = divmod(text.number(36), self.SPAN)
            values += [None if is_empty else 1, *[None] * gap]
        if len(values) > count:
            raise text.fault()
        return values

    def write(self, values: Sequence[Value]) -> str:
        digits: list[int] = []
        for value in values:
            if value or not digits or digits[-1] % self.SPAN == self.SPAN - 1:
                digits.append(0 if value else self.SPAN)
            else:
                digits[-1] += 1
        return "".join(DIGITS[digit] for digit in digits)


@dataclass(frozen=True)
class Packed(Code):
    """Several small values in each digit, the first being the most significant. 0 is no clue."""

    base: int
    places: int

    def read(self, text: Text, count: int) -> list[Value]:
        values: list[Value] = []
        while len(values) < count:
            digit = text.number(self.base**self.places)
            values += [digit // weight % self.base or None for weight in self._weights()]
        return values[:count]

    def write(self, values: Sequence[Value]) -> str:
        groups = (values[at : at + self.places] for at in range(0, len(values), self.places))
        return "".join(
            DIGITS[sum((value or 0) * weight for value, weight in zip(group, self._weights(), strict=False))]
            for group in groups
        )

    def _weights(self) -> list[int]:
        return [self.base**power for power in reversed(range(self.places))]


HEXADECIMAL = Hexadecimal()
BITS = Packed(2, 5)
CIRCLES = Packed(3, 3)
