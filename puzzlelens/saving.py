"""Puzzles as a puzzle file, a PNG or a PDF, chosen by the name's ending."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from PIL import Image

from puzzlelens import pictures
from puzzlelens.outputs import encoded
from puzzlelens.records import Record, Solved
from puzzlelens.wording import printable
from solver.errors import InputError
from solver.puzzle import Puzzle
from solver.puzzle_file import dumps

SUFFIXES = (".toml", ".png", ".pdf")


def checked_suffix(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: the name must end in .toml, .png or .pdf")
    return path.suffix.lower()


def puzzle_text(puzzle: Puzzle, remarks: Iterable[str] = ()) -> str:
    return "".join(f"# {printable(remark)}\n" for remark in remarks) + dumps(puzzle)


def printed_files(records: Sequence[Record], path: Path, *, key: bool) -> Iterator[tuple[Path, bytes]]:
    """A PDF holds them all. Other files hold one each, numbered if there are several."""
    suffix = checked_suffix(path)
    solutions = [record for record in records if key and isinstance(record, Solved)]
    if suffix == ".pdf":
        yield path, pictures.clean_pdf(records, solutions)
        return
    for number, record in enumerate(records, 1):
        own = path.with_stem(f"{path.stem}-{number}") if len(records) > 1 else path
        if suffix == ".toml":
            yield own, puzzle_text(record.puzzle).encode()
            continue
        printed = pictures.clean_print(record.puzzle)
        yield own, encoded(Image.fromarray(printed.picture), suffix)
        if record in solutions:
            yield own.with_stem(f"{own.stem}-key"), encoded(pictures.on_clean_board(record), suffix)
