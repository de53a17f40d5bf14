"""Photograph a paper puzzle and see the solution drawn on it.

The names listed here are the whole public API; docs/api.md describes them.
"""

import importlib
from typing import TYPE_CHECKING

from puzzlelens.clashes import refuse_clashes

if TYPE_CHECKING:
    from puzzlelens.api import (
        Checked,
        Found,
        Hint,
        InputError,
        Marks,
        Puzzle,
        PuzzleLensError,
        Solved,
        check,
        generate,
        hint,
        load,
        overlay,
        save,
        scan,
        solve,
    )

__all__ = [
    "Checked",
    "Found",
    "Hint",
    "InputError",
    "Marks",
    "Puzzle",
    "PuzzleLensError",
    "Solved",
    "check",
    "generate",
    "hint",
    "load",
    "overlay",
    "save",
    "scan",
    "solve",
]

refuse_clashes()


def __getattr__(name: str) -> object:
    # OpenCV and OR-Tools take a second to import, which `puzzlelens --help` should not pay.
    if name in __all__:
        return getattr(importlib.import_module("puzzlelens.api"), name)
    raise AttributeError(f"module 'puzzlelens' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
