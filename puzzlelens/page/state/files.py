"""A file that a visitor has open, and the boards on its pages."""

from dataclasses import dataclass, field
from uuid import uuid4

from puzzlelens.actions.scanning import Wanted
from puzzlelens.files.sources import Source
from puzzlelens.page.state.workspace import Workspace


@dataclass
class Sheet:
    """One page of a file."""

    readings: dict[str | None, tuple[list[Workspace], tuple[str, ...]]] = field(default_factory=dict)
    """The boards and the advice under each genre that was named, so that naming another loses nothing."""
    genre: str | None = None
    marked: list[Workspace] = field(default_factory=list)
    """By hand."""
    removed: set[str] = field(default_factory=set)

    @property
    def is_read(self) -> bool:
        return self.genre in self.readings

    @property
    def advice(self) -> tuple[str, ...]:
        return self.readings.get(self.genre, ([], ()))[1]

    @property
    def boards(self) -> list[Workspace]:
        read = self.readings.get(self.genre, ([], ()))[0]
        return [board for board in (*read, *self.marked) if board.id not in self.removed]

    @property
    def every_board(self) -> list[Workspace]:
        return [*(board for boards, _ in self.readings.values() for board in boards), *self.marked]


@dataclass(eq=False)
class OpenFile:
    source: Source
    size: int = 0
    digest: bytes = b""
    wanted: Wanted = field(default_factory=Wanted)
    id: str = field(default_factory=lambda: uuid4().hex[:12])
    sheets: dict[int, Sheet] = field(default_factory=dict)
    booklet: str = ""
    """The pages being solved for one PDF, as typed."""

    def sheet(self, number: int) -> Sheet:
        return self.sheets.setdefault(number, Sheet())
