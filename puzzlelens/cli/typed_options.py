"""`--option KEY=VALUE` and `--option KEY=@FILE`."""

from collections.abc import Iterable
from pathlib import Path

from puzzlelens.files.sources import MOST_TEXT_BYTES, naming, text_in
from solver.errors import InputError


def typed_options(arguments: Iterable[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    for argument in arguments:
        name, equals, value = argument.partition("=")
        key = name.strip().lower().replace("-", "_")
        if not key or not equals or value == "@":
            raise InputError(f"cannot read the option {argument[:40]!r}; write it as KEY=VALUE or KEY=@FILE")
        if key in options:
            raise InputError(f"the option {key!r} is given twice; part the entries of a list with ;")
        options[key] = _read(value[1:]) if value.startswith("@") else value
    return options


def _read(name: str) -> str:
    with naming(name), Path(name).expanduser().open("rb") as file:
        return text_in(file.read(MOST_TEXT_BYTES + 1))
