"""State that the browser owns and the server keeps a copy of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

Entries = Mapping[str, str]
"""A key is a word and a place, such as `cell 3,4`."""
Changes = Mapping[str, str | None]
"""None removes an entry."""


@dataclass(eq=False)
class Draft:
    id: str
    entries: Entries = field(default_factory=dict)
    """Replaced and never changed, so that background work can read it."""
    asked: str = ""
    """The question that waits for an answer about these entries."""
    revision: int = 0
    pushes: int = 0
    pushed: Changes = field(default_factory=dict)
    """The server's own changes, until the browser has made them too."""

    def take(self, state: Mapping[str, Any]) -> None:
        """A repeated or late report changes nothing."""
        if state["revision"] > self.revision:
            self.pushed = {} if state["pushes"] >= self.pushes else self.pushed
            self.entries = _changed(state["entries"], self.pushed)
            self.asked, self.revision = state["asked"], state["revision"]

    def push(self, changes: Changes) -> None:
        self.entries, self.pushed = _changed(self.entries, changes), {**self.pushed, **changes}
        self.pushes += 1


def _changed(entries: Entries, changes: Changes) -> Entries:
    return {key: str(value) for key, value in {**entries, **changes}.items() if value is not None}
