"""Puzzles as a puzzle file, a PNG or a PDF, chosen by the name's ending."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from puzzlelens.files.outputs import Writer, kind_named
from puzzlelens.results.records import Record, Solved
from puzzlelens.results.wording import printable
from solver.catalogue import genres_named
from solver.errors import InputError
from solver.files.puzzle_file import dumps
from solver.puzzle.puzzle import Puzzle

SUFFIXES = (".toml", ".png", ".pdf")


def checked_suffix(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: the name must end in .toml, .png or .pdf")
    return path.suffix.lower()


def puzzle_text(puzzle: Puzzle, remarks: Iterable[str] = ()) -> str:
    return "".join(f"# {printable(remark)}\n" for remark in remarks) + dumps(puzzle)


def save_prints(records: Sequence[Record], path: Path, writer: Writer, *, key: bool) -> Iterator[Path]:
    """A PDF holds them all. Other files hold one each, numbered if there are several."""
    for own, data in _printed_files(records, path, key):
        yield writer.write(own, data, kind_named(path))


def _printed_files(records: Sequence[Record], path: Path, key: bool) -> Iterator[tuple[Path, bytes]]:
    for record in records:
        genres_named(record.puzzle.genre)[0].refuse_if_pictures("typed form or clean copy")
    suffix, numbers = checked_suffix(path), range(1, len(records) + 1)
    names = [path.with_stem(f"{path.stem}-{number}") for number in numbers] if records[1:] else [path]
    if suffix == ".toml":
        yield from zip(names, (puzzle_text(record.puzzle).encode() for record in records), strict=True)
        return
    from PIL import Image

    from puzzlelens.files.encoding import encoded
    from puzzlelens.results import pictures

    solutions = [record for record in records if key and isinstance(record, Solved)]
    if suffix == ".pdf":
        yield path, pictures.clean_pdf(records, solutions)
        return
    for name, record in zip(names, records, strict=True):
        yield name, encoded(Image.fromarray(pictures.clean_print(record.puzzle).picture), suffix)
        if record in solutions:
            yield name.with_stem(f"{name.stem}-key"), encoded(pictures.on_clean_board(record), suffix)
