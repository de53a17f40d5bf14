"""Finds the boards in a picture, stands each upright, and fits every layout to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from solver.clues.layout import Layout
from vision.doubts import DOUBT_BELOW
from vision.evidence import Evidence
from vision.find.hexagons.finder import find_hex_boards
from vision.find.ruled.finder import find_lattices
from vision.find.ruled.lattice import Lattice
from vision.find.ruled.seeds import Seed
from vision.find.unruled.finder import find_unruled
from vision.fit import Fit
from vision.fitting.layouts import fit_layout
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.listing import slots_of
from vision.mesh import Mesh
from vision.orientation import Way, way_of_caption, way_of_list, way_of_neighbours, ways_up
from vision.read.slots import has_slots
from vision.sighting import Sighting, sight
from vision.twins import fit_half

# With more of its print foreign than this, a lattice is a table or some other puzzle.
MAX_FOREIGN_SHARE = 0.3
MIN_SIDE = 3
LIKE_AREA = 0.5
# Clear regions, stacks or split cells reach this score, as do several picture clues.
PLAIN_SCORE = 15.0
# An empty board with this many cells, and gaps among them, may be one that a list of words fills.
MIN_SLOT_CELLS = 12


@dataclass(frozen=True, eq=False)
class SeenBoard:
    fits: dict[Layout, Fit]
    """The best first."""
    upright: bool
    """The way up is sure."""
    evidence: Evidence | None
    """None for a board of hexagons."""
    caption_mesh: Mesh
    _further: dict[Layout, Fit] = field(default_factory=dict)

    @classmethod
    def of(cls, evidence: Evidence, layouts: Sequence[Layout], upright: bool) -> "SeenBoard":
        fits = _ranked([_fit(layout, evidence) for layout in layouts])
        return cls(fits, upright, evidence, next(iter(fits.values())).outer_mesh)

    @property
    def best(self) -> Fit:
        return next(iter(self.fits.values()))

    @property
    def is_beyond_doubt(self) -> bool:
        return self.best.distinctive and self.best.score >= PLAIN_SCORE and not self.best.foreign.any()

    @property
    def is_unruled(self) -> bool:
        return self.evidence is not None and self.evidence.sighting.unruled

    def fit(self, layout: Layout) -> Fit | None:
        """Any layout, such as one that is fitted only when its genre is named. None for other cells."""
        if self.evidence and not layout.hexagonal and layout not in self.fits | self._further:
            self._further[layout] = _fit(layout, self.evidence)
        return (self.fits | self._further).get(layout)

    def facing(self, other: "SeenBoard") -> "SeenBoard":
        """Turned to stand as another does."""
        if self.evidence is None or other.evidence is None:
            return self
        sighting = self.evidence.sighting.facing(other.evidence.sighting.rightward)
        return SeenBoard.of(replace(self.evidence, sighting=sighting), [other.best.layout], other.upright)


def _fit(layout: Layout, evidence: Evidence) -> Fit:
    return (fit_half if layout.twin else fit_layout)(layout, evidence)


def _ranked(fits: Sequence[Fit]) -> dict[Layout, Fit]:
    ranked = sorted(fits, key=lambda fit: (bool(fit.misfit) or not is_puzzle(fit)) * NO_PUZZLE - fit.score)
    return {fit.layout: fit for fit in ranked}


NO_PUZZLE = 6.0
"""What it costs a layout, in score, to see no puzzle in a board."""


@dataclass(frozen=True, eq=False)
class Look:
    """What was found in the picture, or in its negative."""

    pyramid: Pyramid
    seeds: list[Seed]
    lattices: list[Lattice]
    boards: list[SeenBoard]
    oversized: bool = False
    """A grid was left unread for its size."""

    @property
    def puzzles(self) -> list[SeenBoard]:
        return [board for board in self.boards if is_puzzle(board.best)]

    @property
    def candidates(self) -> list[SeenBoard]:
        """Those worth naming. Beside a puzzle, a grid that only a name could explain must be as large."""
        puzzles = self.puzzles
        least = min((_area(board) for board in puzzles), default=0.0)
        return [
            board
            for board in self.boards
            if board in puzzles or not board.evidence or _area(board) > LIKE_AREA * least
        ]


def _area(board: SeenBoard) -> float:
    mesh = board.best.mesh
    return mesh.height * mesh.width * mesh.cell_size**2


def look_at(page: Page, pyramid: Pyramid, layouts: Sequence[Layout]) -> Look:
    squared = [layout for layout in layouts if not layout.hexagonal]
    look = _look_for_squares(page, pyramid, squared) if squared else Look(pyramid, [], [], [])
    is_graph_paper = any(lattice.is_oversized for lattice in look.lattices)
    if squared == layouts or is_graph_paper or any(board.is_beyond_doubt for board in look.boards):
        return look
    hex_boards, oversized = find_hex_boards(pyramid)
    hexagonal = [
        SeenBoard(
            _ranked([hexes.fit(layout) for layout in layouts if layout.hexagonal]),
            hexes.upright,
            None,
            hexes.caption_mesh,
        )
        for hexes in hex_boards
    ]
    # Hexagons, and the numbers in them, may pass for scraps of a square grid.
    apart = [b for b in look.boards if not any(_holds_middle(h.caption_mesh, b.best.mesh) for h in hexagonal)]
    return replace(look, boards=[*hexagonal, *apart], oversized=look.oversized or oversized)


def _look_for_squares(page: Page, pyramid: Pyramid, layouts: Sequence[Layout]) -> Look:
    lattices, seeds = find_lattices(pyramid)
    readable = [lattice for lattice in lattices if not lattice.is_oversized]
    boards = _boards(page, pyramid, [seen for each in readable for seen in sight(pyramid, each)], layouts)
    plain = [board for board in boards if board.best.distinctive and is_puzzle(board.best)]
    # Pages seldom mix a ruled genre with an unruled one, and the search takes time.
    unruled = [layout for layout in layouts if layout.unruled]
    dotted = False
    if unruled and all(board.best.layout.unruled for board in plain):
        meshes, dotted = find_unruled(pyramid)
        sightings = [replace(Sighting.whole(mesh), unruled=True).facing(1) for mesh in meshes]
        found = _boards(page, pyramid, sightings, unruled)
        found = [board for board in found if is_puzzle(board.best) and not board.best.misfit]
        boards = _without_doubles([*boards, *found])
    boards = [board for board in boards if not _is_list(board, boards)]
    return Look(pyramid, seeds, lattices, boards, oversized=dotted or len(readable) < len(lattices))


def is_puzzle(fit: Fit) -> bool:
    printed = int((fit.clues | fit.foreign).sum())
    clear = int((fit.clues & (fit.chances.max(axis=-1) > DOUBT_BELOW)).sum()) + fit.margins.plain
    return is_possible(fit) and (clear > 0 or (fit.distinctive and printed > 0) or _has_slots(fit))


def is_possible(fit: Fit) -> bool:
    printed = int((fit.clues | fit.foreign).sum()) + fit.margins.plain
    is_large_enough = min(fit.mesh.height, fit.mesh.width) >= MIN_SIDE
    return is_large_enough and int(fit.foreign.sum()) <= MAX_FOREIGN_SHARE * printed


def _has_slots(fit: Fit) -> bool:
    cells = sum(token not in "#-" for row in fit.grid for token in row)
    return has_slots(fit.layout) and MIN_SLOT_CELLS <= cells < 0.9 * fit.clues.size


def _boards(
    page: Page, pyramid: Pyramid, sightings: Sequence[Sighting], layouts: Sequence[Layout]
) -> list[SeenBoard]:
    seen = [Evidence(page.picture, pyramid, s) for s in sightings if min(s.cells.shape) >= MIN_SIDE]
    # Spots and arrows may look like letters that stand on their heads.
    has_text = any(_has_text(layout) for layout in layouts)
    ways = ways_up(seen, bool(page.text)) if has_text else [Way(0, bool(page.text))] * len(seen)
    settled = [_stood_up(pyramid, evidence, way, layouts) for evidence, way in zip(seen, ways, strict=True)]
    uprights = [
        evidence.sighting.turned(way.quarters)
        for evidence, (board, way) in zip(seen, settled, strict=True)
        if way.sure and is_puzzle(board.best)
    ]
    boards = []
    for evidence, (board, way) in zip(seen, settled, strict=True):
        told = way if way.sure else way_of_neighbours(evidence.sighting, uprights, way)
        boards.append(board if told == way else SeenBoard.of(evidence.turned(told.quarters), layouts, False))
    return boards


def _has_text(layout: Layout) -> bool:
    on_board = layout.numbers or layout.letters or any(len(name) == 1 for name in layout.symbols)
    return bool(on_board) or layout.margins not in (None, "arrows")


def _stood_up(
    pyramid: Pyramid, evidence: Evidence, way: Way, layouts: Sequence[Layout]
) -> tuple[SeenBoard, Way]:
    board = SeenBoard.of(evidence.turned(way.quarters), layouts, way.sure)
    told = way
    # Letters that begin the lines of a list pass for clues, so even a sure way is tested.
    slotted = next((fit for fit in board.fits.values() if _has_slots(fit)), None)
    if slotted and not board.best.distinctive:
        told = way_of_list(pyramid, slotted.mesh.turned(-way.quarters), slots_of(slotted), way)
    if not told.sure and is_puzzle(board.best):
        told = way_of_caption(pyramid, evidence.sighting, way)
    if told != way:
        board = SeenBoard.of(evidence.turned(told.quarters), layouts, told.sure)
    return board, told


def _without_doubles(boards: Sequence[SeenBoard]) -> list[SeenBoard]:
    """Faint rules may give a part of a board that its glyphs give whole."""

    def merit(board: SeenBoard) -> int:
        return int(board.best.clues.sum())

    kept: list[SeenBoard] = []
    for board in sorted(boards, key=merit, reverse=True):
        if not any(_holds_middle(other.best.mesh, board.best.mesh) for other in kept):
            kept.append(board)
    return kept


def _is_list(board: SeenBoard, boards: Sequence[SeenBoard]) -> bool:
    """Pieces drawn in rows beside a board make a lattice of their own, but one that reads far worse."""

    def doubtful(fit: Fit) -> float:
        return float((fit.chances.max(axis=-1) < DOUBT_BELOW).mean() + fit.foreign.mean())

    return any(
        other.best.layout.full
        and not other.best.misfit
        and doubtful(board.best) > max(2 * doubtful(other.best), MAX_FOREIGN_SHARE)
        for other in boards
    )


def _holds_middle(mesh: Mesh, other: Mesh) -> bool:
    row, column = mesh.from_pixels(other.corners.mean(axis=(0, 1)))
    return bool(-0.5 < row < mesh.height - 0.5 and -0.5 < column < mesh.width - 0.5)
