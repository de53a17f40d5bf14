"""Finds all the grids in a picture: ruled, unruled or of hexagons, dark on light or light on dark."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from solver.clues.grids import Crossings, Hexagons, Squares
from solver.clues.layout import Layout
from solver.clues.on_lines import OnEdges
from vision.find.boxes import boxed_boards
from vision.find.grid import Grid, grids_on
from vision.find.hexagons.board import HexBoard
from vision.find.hexagons.finder import find_hex_boards
from vision.find.ruled.finder import find_lattices
from vision.find.ruled.framed import framed_boards, snapped
from vision.find.ruled.lattice import Lattice
from vision.find.ruled.seeds import Seed
from vision.find.unruled.boards import has_other_numbers, lineless_boards
from vision.find.unruled.finder import find_unruled, overlap
from vision.input.lighting import greys, is_print
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network import outputs as out
from vision.read.cages.corners import FEWEST_LABELS
from vision.read.cells.contents import FULL_SHARE
from vision.read.seen import SeenGrid

MIN_SIDE = 3
LEGIBLE_SHARE = 0.7
_STRETCH, _LABELLED_SHARE = 0.06, 0.15
# A grid with this many cells or this share of the picture, and few scraps of other print, is no chance find.
PLAIN_CELLS, PLAIN_AREA, MAX_SCRAP_SHARE = 25, 0.15, 0.15


@dataclass(frozen=True, eq=False)
class Finds:
    pyramid: Pyramid
    """Of the picture in grey, or of its negative."""
    grids: list[SeenGrid]
    hexagons: list[HexBoard]
    oversized: bool
    """A grid was left unread for its size."""
    seeds: list[Seed]
    lattices: list[Lattice]

    @property
    def is_plain(self) -> bool:
        return (
            self.oversized or any(map(is_plain, self.grids)) or any(h.extent.is_whole for h in self.hexagons)
        )

    @property
    def is_legible(self) -> bool:
        return any(is_plain(seen) and seen.legible > LEGIBLE_SHARE for seen in self.grids)

    @property
    def cell_count(self) -> int:
        return sum(int(seen.grid.ragged.cells.sum()) for seen in self.grids)


def find_grids(
    page: Page, layouts: Sequence[Layout], is_boardless: Callable[[], bool] = bool
) -> Finds | None:
    """Only the surfaces of `layouts` are sought. Pages seldom mix them, so a plain find ends the search.

    `is_boardless` is asked when the likelier of the picture and its negative gave none, and if it holds,
    the result is None.
    """
    pyramids = map(Pyramid, greys(page.picture))
    first = _find(page, next(pyramids), layouts)
    # In the negative of a light board on a dark screen, scraps may pass for a board, but not a legible one.
    if first.is_plain and (first.oversized or not _is_dark_screen(page) or first.is_legible):
        return first
    if (pyramid := next(pyramids, None)) is None:
        return first
    if not first.is_plain and is_boardless():
        return None
    second = _find(page, pyramid, layouts)
    if first.is_plain or second.is_plain:
        return second if second.is_legible or not first.is_plain else first
    return max(first, second, key=lambda finds: (bool(finds.hexagons), finds.cell_count))


def _is_dark_screen(page: Page) -> bool:
    return not page.is_photo and bool(np.median(page.picture[::16, ::16]) < 128)


def is_plain(seen: SeenGrid) -> bool:
    cells = seen.grid.ragged.cells
    scraps = seen.glyphs.chance(out.OTHER, out.CROSSING, out.LINE)[cells].mean()
    # Pictures in cells count as scraps too, but a wholly ruled rectangle is no texture.
    is_whole = cells.all() and cells.size >= 2 * PLAIN_CELLS and not seen.grid.unruled
    is_light = seen.grid.ragged.voids[cells].mean() < 0.75
    area = cells.sum() * seen.grid.mesh.cell_size**2 / seen.pyramid.levels[0].size
    is_large = cells.sum() >= PLAIN_CELLS or (cells.sum() > MIN_SIDE**2 and area > PLAIN_AREA)
    return (
        seen.grid.framed
        or bool(seen.grid.box_size or seen.grid.surface)
        or bool(is_large and scraps < MAX_SCRAP_SHARE * (1 + is_whole) and is_light)
    )


def _find(page: Page, pyramid: Pyramid, layouts: Sequence[Layout]) -> Finds:
    lattices, seeds = (
        find_lattices(pyramid) if any(each.has(Squares, Crossings) for each in layouts) else ([], [])
    )
    oversized = any(lattice.is_oversized for lattice in lattices)
    found = (grid for lattice in lattices if not lattice.is_oversized for grid in grids_on(pyramid, lattice))
    grids = [SeenGrid(page, pyramid, grid) for grid in found if min(grid.cells.shape) >= MIN_SIDE]
    if any(each.has(Squares) for each in layouts) and not oversized:
        grids = _with_framed(page, pyramid, grids)
    if any(each.has(OnEdges) for each in layouts) and not oversized:
        grids = _with_boxes(page, pyramid, grids, seeds)
    if not oversized and not any(s.grid.framed or (is_plain(s) and has_other_numbers(s)) for s in grids):
        lineless = lineless_boards(page, pyramid, layouts)
        grids = [*lineless, *(s for s in grids if not any(overlap(s.frame, o.frame) for o in lineless))]
    # Faint lines may give a part of a board that its letters give whole.
    has_room = any(is_plain(s) and (s.text - s.handwritten)[s.grid.cells].mean() < 0.5 for s in grids)
    has_room = has_room or any(seen.grid.surface or seen.grid.framed for seen in grids)
    if not has_room and not oversized and any(s.unruled for each in layouts for s in each.all(Squares)):
        spaced, oversized = find_unruled(pyramid)
        grids = list(
            _without_doubles([*grids, *(SeenGrid(page, pyramid, Grid.spaced(*each)) for each in spaced)])
        )
    grids = _without_lists(grids)
    hexagons: list[HexBoard] = []
    is_ruled = any(is_plain(seen) and not seen.grid.unruled for seen in grids)
    if not is_ruled and not oversized and any(each.has(Hexagons) for each in layouts):
        hexagons, oversized = find_hex_boards(pyramid)
        # Hexagons, and the numbers in them, may pass for scraps of a square grid.
        grids = [seen for seen in grids if not any(holds_middle(h.frame, seen.frame) for h in hexagons)]
    # In a photo, cloth and grain pass for endless dots or hexagons.
    oversized = oversized and (any(lattice.is_oversized for lattice in lattices) or is_print(page.picture))
    return Finds(pyramid, grids, hexagons, oversized, seeds, lattices)


def _with_framed(page: Page, pyramid: Pyramid, grids: list[SeenGrid]) -> list[SeenGrid]:
    """Growth loses its way among cages, dashed rules and black cells, and then the frame knows better."""
    whole = [seen.grid.mesh for seen in grids if _is_whole(seen)]
    for mesh in framed_boards(pyramid, whole):
        inside = [seen for seen in grids if holds_middle(mesh, seen.frame)]
        count = mesh.height * mesh.width
        if any(seen.grid.ragged.cells.sum() >= count and not seen.may_have_labels for seen in inside):
            continue
        framed = SeenGrid(page, pyramid, Grid.whole(snapped(pyramid, mesh)).facing(1))
        if mesh.height == mesh.width and _has_labels(framed):
            framed = replace(framed, grid=replace(framed.grid, framed=True))
        elif (
            not is_plain(framed)
            or framed.legible < LEGIBLE_SHARE
            or any(_is_sound(s, framed) for s in inside)
        ):
            continue
        else:
            ragged = replace(framed.grid.ragged, void_chance=framed.glyphs.extra(out.DARK))
            framed = replace(framed, grid=replace(framed.grid, ragged=ragged))
        grids = [*(seen for seen in grids if seen not in inside), framed]
    return grids


def _is_whole(seen: SeenGrid) -> bool:
    cells = seen.grid.ragged
    return bool(cells.cells.all() and not cells.voids.any() and is_plain(seen) and not seen.may_have_labels)


def _has_labels(seen: SeenGrid) -> bool:
    """The network must agree, as any picture may reach into the corners of cells."""
    if seen.corners.way is None:
        return False
    upright = seen.turned(seen.corners.way)
    labels = upright.glyphs.extra(out.LABEL)
    if seen.corners.stands_apart:
        return bool((labels > 0.5).sum() >= FEWEST_LABELS)
    # Or somebody has written in the cells.
    return bool((labels > 0.9)[upright.text].sum() >= max(FEWEST_LABELS, _LABELLED_SHARE * labels.size))


def _is_sound(seen: SeenGrid, framed: SeenGrid) -> bool:
    """Whether what grew in a frame is a board in its own right, and no scrap of the frame's."""
    # By area: lines drawn through the middles of cells divide a frame twice as finely.
    own, whole = (int(each.grid.ragged.cells.sum()) * each.grid.mesh.cell_size**2 for each in (seen, framed))
    is_large = own > whole / 2
    is_in_step = _oblong(seen.grid.mesh) < _oblong(framed.grid.mesh) + _STRETCH
    # A puzzle beside its solution is half of a frame round both.
    is_whole = bool(seen.grid.ragged.cells.all()) and seen.grid.cells.size > PLAIN_CELLS
    return (is_large or is_whole) and is_in_step and is_plain(seen)


def _oblong(mesh: Mesh) -> float:
    """How far from square the cells are. A mesh that has skipped a line is stretched."""
    down, across = (np.linalg.norm(np.diff(mesh.corners, axis=axis), axis=-1).mean() for axis in (0, 1))
    return float(abs(np.log(down / across)))


def _with_boxes(page: Page, pyramid: Pyramid, grids: list[SeenGrid], seeds: list[Seed]) -> list[SeenGrid]:
    """Boxes and their gaps pass for scraps of a grid of half the pitch."""
    for mesh, size in boxed_boards(seeds):
        boxed = SeenGrid(page, pyramid, replace(Grid.whole(mesh), box_size=size).facing(1))
        if boxed.edges.has_signs:
            grids = [*(seen for seen in grids if not holds_middle(mesh, seen.frame)), boxed]
    return grids


def _without_doubles(grids: Sequence[SeenGrid]) -> Iterator[SeenGrid]:
    kept: list[SeenGrid] = []
    for seen in sorted(grids, key=lambda seen: -int(seen.text.sum())):
        if not any(
            holds_middle(other.frame, seen.frame) for other in kept if other.grid.unruled != seen.grid.unruled
        ):
            kept.append(seen)
            yield seen


def _without_lists(grids: list[SeenGrid]) -> list[SeenGrid]:
    """Rows of tiles or words pass for a grid, but their print is not centred in its cells."""
    clear = [seen.grid.mesh.cell_size for seen in grids if is_plain(seen) and seen.legible > FULL_SHARE]
    return [
        seen
        for seen in grids
        if not clear
        or seen.legible > LEGIBLE_SHARE
        or (is_plain(seen) and (not seen.grid.unruled or seen.grid.mesh.cell_size > min(clear)))
    ]


def holds_middle(mesh: Mesh, other: Mesh) -> bool:
    return bool(mesh.holds(other.corners.mean(axis=(0, 1))))
