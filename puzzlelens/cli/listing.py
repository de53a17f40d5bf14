"""`puzzlelens genres` and `puzzlelens samples`."""

import shutil
from pathlib import Path

from puzzlelens.cli import screen
from puzzlelens.sample_files import SAMPLES, sample_files
from solver.catalogue import all_genres
from solver.errors import InputError


def list_genres(*, as_json: bool) -> None:
    genres = all_genres()
    if as_json:
        entries = [
            {
                "id": genre.id,
                "name": genre.name,
                "family": genre.family,
                "max_size": genre.layout.max_size or None,
                "can_generate": genre.can_generate,
                "rules": genre.rules,
            }
            for genre in genres
        ]
        screen.show_json({"genres": entries})
        return
    ids, names = max(len(genre.id) for genre in genres), max(len(genre.name) for genre in genres)
    for genre in genres:
        side, generated = genre.layout.max_size, ", can be generated" * genre.can_generate
        size = f"up to {side}x{side}" if side else "a silhouette"
        screen.show(f"{genre.id:{ids}}  {genre.name:{names}}  {size}{generated}")


def copy_samples(folder: Path) -> None:
    """A file that is already there is left alone, since it may have been edited."""
    for sample in sample_files():
        copy = folder / sample.relative_to(SAMPLES)
        try:
            copy.parent.mkdir(parents=True, exist_ok=True)
            if not copy.exists():
                shutil.copyfile(sample, copy)
        except OSError as error:
            raise InputError(f"{copy}: {error.strerror}") from error
        screen.show(str(copy))
