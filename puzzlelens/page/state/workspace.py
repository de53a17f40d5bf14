"""Everything that a visitor has done with one board."""

from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import uuid4

from puzzlelens.actions.solving import refuse_untrusted
from puzzlelens.page.editing.blanks import is_bare
from puzzlelens.page.editing.clue_entries import Edited, edited
from puzzlelens.page.editing.read_work import with_work
from puzzlelens.page.state.drafts import Draft, Entries
from puzzlelens.page.state.location import number_in
from puzzlelens.results.records import Found
from solver.errors import InputError

NO_CLUES = "there are no clues yet"
MOST_TRIES = 3


class Version(NamedTuple):
    """A puzzle as the server made it: read, opened, turned, resized, or given another genre."""

    found: Found
    pad: int = 0
    """Versions of one shape share it, so a corrected clue does not cost the work so far."""
    remark: str = ""
    """What was lost in making it."""


@dataclass(eq=False)
class Workspace:
    id: str
    versions: list[Version]
    clues: Draft
    """Names a version, and holds the corrections to it. So undoing in the browser reaches versions too."""
    choices: Draft
    """Whether the solution is revealed, and how long to look for it."""
    pads: dict[str, Draft] = field(default_factory=dict)
    """The visitor's own work."""
    first_view: str = ""
    _last: tuple[Entries, Edited] | None = None

    @classmethod
    def of(cls, found: Found) -> "Workspace":
        name = uuid4().hex[:12]
        return cls(name, [Version(found)], Draft(f"{name}-clues"), Draft(f"{name}-choices"))

    @property
    def version(self) -> Version:
        return self.versions[min(number_in(self.clues.entries.get("version", ""), 0), len(self.versions) - 1)]

    @property
    def edits(self) -> Edited:
        entries = self.clues.entries
        if self._last is None or self._last[0] != entries:
            self._last = entries, edited(self.version.found, entries)
        return self._last[1]

    @property
    def found(self) -> Found:
        return self.edits.found

    @property
    def pad_id(self) -> str:
        """A board of hexagons that grows upward or leftward renumbers its cells."""
        return "-".join(map(str, (self.id, "work", self.version.pad, *self.edits.shift)))

    def with_work(self, found: Found) -> Found:
        """With the visitor's work in the place of that which was read."""
        pad = self.pads.get(self.pad_id)
        return with_work(found, self.version.found, pad.entries) if pad else found

    @property
    def tries(self) -> int:
        return min(number_in(self.choices.entries.get("tries", ""), 0), MOST_TRIES)

    @property
    def is_stopped(self) -> bool:
        """A cancelling lapses when the clues change."""
        return self.choices.entries.get("stopped") == str(self.clues.revision)

    @property
    def unfinished(self) -> str | None:
        """What a typed board still lacks. A reading's faults may yet be repaired by solving."""
        if self.found.problem:
            return None
        if is_bare(self.found.puzzle):
            return NO_CLUES
        try:
            refuse_untrusted(self.found)
        except InputError as fault:
            # The example that follows is of a puzzle file.
            return str(fault).partition(", as in ")[0]
        return None

    def add_version(self, found: Found, *, reshapes: bool, remark: str = "") -> None:
        """`found` takes in the corrections so far."""
        is_new_shape = reshapes or any(self.edits.shift)
        self.versions.append(Version(found, len(self.versions) if is_new_shape else self.version.pad, remark))
        self.clues.push({**dict.fromkeys(self.clues.entries), "version": str(len(self.versions) - 1)})
