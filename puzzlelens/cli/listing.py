"""`puzzlelens genres` and `puzzlelens samples`."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from puzzlelens.cli import screen
from puzzlelens.files.atomic import write_whole
from puzzlelens.results.wording import counted, sentence
from puzzlelens.sample_files import SAMPLES, sample_files
from solver.catalogue import genres_named
from solver.errors import InputError
from solver.genre import Genre


def list_genres(name: str | None, *, as_json: bool) -> None:
    genres = genres_named(name)
    if as_json:
        screen.show_json({"genres": list(map(_genre_json, genres))})
    elif name:
        for genre in genres:
            _show_rules(genre)
    else:
        _show_sections(genres)


def _genre_json(genre: Genre) -> dict[str, object]:
    return {
        "id": genre.id,
        "name": genre.name,
        "family": genre.family,
        "section": genre.section,
        "max_size": genre.layout.max_size or None,
        "can_generate": genre.can_generate,
        "rules": genre.rules,
        "options": [
            {
                "key": option.key,
                "kind": option.kind,
                "label": option.label,
                "default": option.value_of(option.default),
                **({"min": option.numbers[0], "max": option.numbers[-1]} if option.kind == "number" else {}),
            }
            for option in genre.options
        ],
    }


def _show_sections(genres: Sequence[Genre]) -> None:
    ids, names = max(len(genre.id) for genre in genres), max(len(genre.name) for genre in genres)
    for section, members in groupby(genres, lambda genre: genre.section):
        screen.show(section, "bold")
        for genre in members:
            screen.show(f"  {genre.id:{ids}}  {genre.name:{names}}  {_summary(genre)}")
        screen.show()
    screen.show("`puzzlelens genres ID` shows the rules and options of one.", "dim")


def _summary(genre: Genre) -> str:
    side, keys = genre.layout.max_size, " ".join(option.key for option in genre.options)
    facts = (
        f"up to {side}x{side}" if side else "pictures" if genre.match else "a silhouette",
        "scored" if genre.scoring else "",
        "can be generated" if genre.can_generate else "",
        f"--option {keys}" if keys else "",
    )
    return ", ".join(filter(None, facts))


def _show_rules(genre: Genre) -> None:
    screen.show(f"{genre.name} ({genre.id})", "bold")
    for rule in genre.rules:
        screen.show(f"- {rule}")
    for option in genre.options:
        values = {"flag": "yes|no", "number": f"{option.numbers[0]}..{option.numbers[-1]}"}
        default = f" Default: {option.default}." if option.default else ""
        typed = f"{option.key}={values.get(option.kind, 'ENTRY;ENTRY|@FILE')}"
        screen.show(f"--option {typed}  {sentence(option.label)}{default}")
    screen.show()


def copy_samples(folder: Path) -> None:
    """A file that is already there is left alone, since it may have been edited."""
    samples, kept = sample_files(), 0
    for sample in samples:
        copy = folder / sample.relative_to(SAMPLES)
        try:
            if copy.exists():
                kept += 1
            else:
                write_whole(copy, sample.read_bytes())
        except OSError as error:
            raise InputError(f"{copy}: {error.strerror}") from error
    screen.show(
        f"Copied {counted(len(samples) - kept, 'file')} to {folder}."
        + f" Left as they were: {kept}." * bool(kept)
    )
    screen.show(
        "Start with photo.jpg or page.pdf. Each genre's folder has a print and its typed file.", "dim"
    )
