"""What a print does not show, and the user therefore says."""

from dataclasses import dataclass
from typing import Literal

from solver.errors import InputError

YES, NO = "yes", "no"
LONGEST_TEXT = 2_000_000
_FLAGS = {**dict.fromkeys((YES, "true", "on", "1"), YES), **dict.fromkeys((NO, "false", "off", "0"), NO)}


@dataclass(frozen=True)
class Option:
    key: str
    """Its name in `Puzzle.options`, in a puzzle file and after `--option`."""
    kind: Literal["flag", "number", "lines"]
    """Its text is `yes` or `no`, a whole number, or entries with one to a line."""
    label: str
    default: str = ""
    numbers: range = range(1, 100)
    is_extra: bool = False
    """It is about a rule that most puzzles lack, so results mention it only where it is set."""

    def text_of(self, value: object) -> str:
        """From a value as it is typed. Semicolons part entries as line ends do."""
        items = value if isinstance(value, list | tuple) else [value]
        if not all(isinstance(item, str | int) for item in items):
            raise InputError(f"{self.key}: expected text in quotes, a whole number, or a list of them")
        text = "\n".join(map(str, items)).strip()
        if len(text) > LONGEST_TEXT:
            raise InputError(f"{self.key} is too long; the limit is {LONGEST_TEXT:,} characters")
        if self.kind == "lines":
            return "\n".join(filter(None, map(str.strip, text.replace(";", "\n").splitlines())))
        if self.kind == "flag":
            if text.lower() not in _FLAGS:
                raise InputError(f"{self.key} must be true or false, not {text[:20]!r}")
            return _FLAGS[text.lower()]
        if not (text.isascii() and text.isdecimal() and len(text) < 10 and int(text) in self.numbers):
            raise InputError(
                f"{self.key} must be a whole number from {self.numbers[0]} to {self.numbers[-1]}"
            )
        return str(int(text))

    def value_of(self, text: str) -> bool | int | list[str]:
        """As TOML and JSON have it."""
        return (
            text.splitlines() if self.kind == "lines" else text == YES if self.kind == "flag" else int(text)
        )
