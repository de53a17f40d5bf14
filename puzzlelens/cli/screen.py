"""Results go to standard output, and progress and errors to standard error. No text is taken as markup."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console, Group
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from puzzlelens.results.wording import printable

_results = Console(soft_wrap=True)
_messages = Console(stderr=True, soft_wrap=True)
_live: Live | None = None


def show(content: str | Text = "", style: str = "") -> None:
    _clear()
    _results.print(Text(printable(content), style) if isinstance(content, str) else content)


def show_json(value: dict[str, Any]) -> None:
    _clear()
    print(json.dumps(value), flush=True)


def tell(message: str, style: str = "") -> None:
    _clear()
    _messages.print(Text(printable(message), style))


def complain(message: str) -> None:
    tell(message, "red")


def is_interactive() -> bool:
    return _messages.is_terminal


def busy(message: str, beneath: Text | None = None) -> None:
    """A spinner, on a terminal only, until anything else is printed."""
    global _live
    if not is_interactive():
        return
    content = Group(Spinner("dots", Text(printable(message), "dim")), *([beneath] if beneath else []))
    if _live is None:
        _live = Live(content, console=_messages, transient=True, redirect_stdout=False, redirect_stderr=False)
        _live.start(refresh=True)
    else:
        _live.update(content)


@contextmanager
def tidy() -> Iterator[None]:
    """Gives the terminal its cursor back, however the block ends."""
    try:
        yield
    finally:
        _clear()


def _clear() -> None:
    global _live
    if _live is not None:
        _live.stop()
        _live = None
