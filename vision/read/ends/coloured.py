"""Reads stacks of numbers that stand in coloured boxes, or are printed in colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import cv2
import numpy as np
import scipy

from solver.puzzle.board import Board, Cell
from solver.puzzle.margins import Side, line_count, place
from solver.puzzle.puzzle import EMPTY
from solver.puzzle.tokens import COLOURS, coloured
from vision.arrays import Floats, Picture
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice
from vision.network import outputs
from vision.network.patches import ink_box, patch, read_patches, without_rules
from vision.read.ends.free import STACKED_SIDES, MarginPrint, MarginReading, read_margins
from vision.read.ends.paints import paint_chances
from vision.read.tokens import token_chances

_CELL = 48
_COARSE_CELL = 20
# Pixels from a box's middle: its colour is taken between the first two, and its sides lie at the third.
_GROUND, _WALL = (15, 19), 23
# How many pixels a box may be from where the one before it puts it, and how many lines move together.
_DRIFT, _LINES_TOGETHER = 8, 1.2
# Of the last move, how much is expected again; and how large a surprise is, in pixels.
_MOMENTUM, _SURPRISE = 0.65, 9.0
# Boxes on bare paper have sides with at least this slope, in shares of white to a pixel.
_RULED = 0.004
# What a number in the middle of a box counts for, beside its sides.
_CENTRING = 2.0
# What a move of one pixel must gain in the evenness of a rim, as a share of white.
_RECENTRING = 0.003
# A box is this much darker than paper, in its darkest channel.
_FILLED = 0.25
# No shadow makes the channels differ by this much.
_TINTED = 0.1
# Shares of the paper's brightness by which a number stands out: under the first there is none.
_PRINTED = (0.05, 0.1)
# A number that stands out less than this is grainy, and is smoothed.
_FAINT = 0.2
# A printed cell counts this many blank ones against a rectangle being the board.
_NOT_BOARD = 4


@dataclass(frozen=True, eq=False)
class _Box:
    cell: Cell
    ink: Floats
    """The number, dark on light however it is printed."""
    ground: Floats
    stroke: Floats
    """Both RGB, as shares of the paper's white."""
    is_filled: bool
    is_framed: bool
    printed: float
    """The chance that it holds anything."""


def blank_corner(colours: Pyramid, mesh: Mesh) -> Mesh:
    """The board, without the boxes above it and to its left that its lattice has taken in."""
    flat = cv2.GaussianBlur(colours.flatten(mesh, _COARSE_CELL), (0, 0), 0.7).astype(np.float32)
    cells = flat.reshape(mesh.height, _COARSE_CELL, mesh.width, _COARSE_CELL, 3).swapaxes(1, 2)
    middles = cells[:, :, 5:-5, 5:-5].reshape(mesh.height, mesh.width, -1, 3)
    contrast = (np.ptp(middles, axis=2) / np.maximum(middles.max(axis=(2, 3))[..., None], 1)).max(axis=-1)
    is_printed = contrast > 2 * _PRINTED[1]
    merit = np.where(is_printed, -_NOT_BOARD, 1)[::-1, ::-1].cumsum(axis=0).cumsum(axis=1)[::-1, ::-1]
    row, column = map(int, np.unravel_index(merit.argmax(), merit.shape))
    return mesh.part(slice(row, mesh.height), slice(column, mesh.width))


def read_coloured_stacks(
    picture: Picture, colours: Pyramid, mesh: Mesh, alphabet: Sequence[str], depths: dict[Side, int]
) -> MarginReading:
    """`colours` is the pyramid of the RGB `picture`. No stack on a side is deeper than `depths` says."""
    paper = np.median(colours.flatten(mesh, 4).reshape(-1, 3), axis=0)
    balance = (paper.mean() / np.maximum(paper, 1)).astype(np.float32)
    numbers = [token for token in alphabet if token == EMPTY or token.isdecimal()]
    stacks = [
        stack for side in STACKED_SIDES for stack in _stacks(colours, mesh, side, depths[side], balance)
    ]
    nearest = [stack[0] for stack in stacks if stack]
    if 2 * sum(box.is_framed for box in nearest) > len(nearest):
        are_filled = 2 * sum(box.is_filled for box in nearest) > len(nearest)
        read, paints = _in_boxes(stacks, numbers, are_filled)
    else:
        read, paints, are_filled = *_in_colour(picture, mesh, numbers, depths, balance), False
    if not read:
        return MarginReading(tuple(alphabet), {})
    painted = paint_chances(np.array(paints), np.array([row < 0 for row, _ in read]), are_filled)
    chances = {
        cell: _as_tokens(dict(zip(numbers, number, strict=True)), paint, alphabet)
        for (cell, number), paint in zip(read.items(), painted, strict=True)
    }
    plain = sum(bool(token[1:].max() > 0.8) for token in chances.values())
    return MarginReading(tuple(alphabet), chances, plain)


def _as_tokens(numbers: dict[str, float], paints: Floats, alphabet: Sequence[str]) -> Floats:
    runs = [None if token == "0" else coloured(token) for token in alphabet]
    return np.array(
        [
            numbers[str(run[0])] * paints[COLOURS.index(run[1])] if run else numbers[token]
            for token, run in zip(alphabet, runs, strict=True)
        ]
    )


def _in_boxes(
    stacks: list[list[_Box]], numbers: Sequence[str], are_filled: bool
) -> tuple[dict[Cell, Floats], list[Floats]]:
    """Beyond the first place, print that is in no box is a caption."""
    stacks = [
        [*s[:1], *takewhile(lambda box: box.is_filled if are_filled else box.is_framed, s[1:])]
        for s in stacks
    ]
    boxes = [box for stack in stacks for box in stack]
    glyphs = read_patches([patch(box.ink, ink_box(box.ink)) for box in boxes])
    is_text = glyphs.kind[0, :, outputs.KINDS.index(outputs.TEXT)]
    seen = dict(
        zip(
            boxes, zip(token_chances(glyphs.as_text(), numbers).chances[0], is_text, strict=True), strict=True
        )
    )
    read, paints = {}, []
    for stack in stacks:
        for box in stack:
            number, text = seen[box]
            is_plain_box = box.is_framed and np.ptp(box.ground) > _TINTED
            belief = box.printed * float(np.interp(text, (0, 0.5), (0.9 if is_plain_box else 0.3, 1)))
            read[box.cell] = belief * number + (1 - belief) * np.equal(numbers, EMPTY)
            paints.append(box.ground if are_filled and box.is_filled else box.stroke)
            if belief < 0.5:
                break
    return read, paints


def _in_colour(
    picture: Picture, mesh: Mesh, numbers: Sequence[str], depths: dict[Side, int], balance: Floats
) -> tuple[dict[Cell, Floats], list[Floats]]:
    # Yellow is all but white in grey, and every colour is dark in some channel.
    red, green, blue = cv2.split(picture)
    darkest = Pyramid(cv2.min(cv2.min(red, green), blue))
    reading = read_margins(MarginPrint.round(darkest, mesh, depths), mesh, numbers, stacked=True)
    paints = []
    for cell in reading.chances:
        blob = reading.blobs[cell]
        x, y = mesh.to_pixels(blob.centre).round().astype(int).tolist()
        reach = round(0.65 * max(blob.height, blob.width) * mesh.cell_size) + 1
        around = cv2.getRectSubPix(picture, (2 * reach + 1,) * 2, (x, y)).reshape(-1, 3) * balance
        paints.append(_stroke(around))
    return reading.chances, paints


def _stacks(colours: Pyramid, mesh: Mesh, side: Side, depth: int, balance: Floats) -> list[list[_Box]]:
    """For each line, the places that hold print, from the board outward."""
    board = Board(mesh.height, mesh.width, frozenset())
    lines = line_count(side, board)
    stacks: list[list[_Box]] = [[] for _ in range(lines)]
    going, shifts, steps = np.ones(lines, bool), np.zeros((lines, 2)), np.zeros((lines, 2))
    likely = np.exp(-((np.arange(-_DRIFT, _DRIFT + 1) / _SURPRISE) ** 2) / 4)
    for away in range(1, depth + 1):
        cells = [place(side, line, board, away) for line in np.flatnonzero(going).tolist()]
        # Paper bends beyond the board, so each box is sought where those before it lead.
        expected = shifts + _MOMENTUM * steps
        views = [_view(colours, mesh, at) * balance for at in cells + expected[going] / _CELL]
        walls, merits = np.zeros((2, lines, len(likely), len(likely)))
        walls[going], merits[going] = zip(*map(_framing, views), strict=True)
        pooled = scipy.ndimage.gaussian_filter1d(merits, _LINES_TOGETHER, axis=0, mode="constant")
        pooled = (pooled * np.outer(likely, likely)).reshape(lines, -1)
        moves = np.transpose(np.unravel_index(pooled.argmax(axis=1), walls.shape[1:])) - _DRIFT
        moves[going] = [_onto_fill(view, move) for view, move in zip(views, moves[going], strict=True)]
        steps, shifts = expected + moves - shifts, expected + moves
        for line, cell, view in zip(np.flatnonzero(going), cells, views, strict=True):
            box = _box(cell, view, moves[line], float(walls[line].max()) > _RULED)
            going[line] = box.printed > 0
            stacks[line] += [box] if going[line] else []
        if not going.any():
            break
    return stacks


def _view(colours: Pyramid, mesh: Mesh, centre: Floats) -> Floats:
    """A place, and as far round it as a box may have drifted."""
    place_mesh = Mesh(mesh.to_pixels(corner_lattice(1, 1)[..., ::-1] + centre))
    return colours.flatten(place_mesh, _CELL, _DRIFT + 2).astype(np.float32)


def _framing(view: Floats) -> tuple[Floats, Floats]:
    """For each move down and to the right: the slope of a box's fainter sides, and how like a box it is."""
    smooth = cv2.GaussianBlur(view, (0, 0), 1.2) / max(float(view.max()), 1)
    middle, walls, merits = len(view) // 2, [], []
    inside, moves = (
        slice(middle - _GROUND[0], middle + _GROUND[0]),
        np.arange(-_DRIFT, _DRIFT + 1) + middle - 1,
    )
    for across in (smooth[:, inside], smooth[inside].swapaxes(0, 1)):
        slopes = np.abs(np.diff(across, axis=0)).max(axis=-1)
        # A side runs all the way along, and a stroke of the number does not.
        side, any_edge = (
            scipy.ndimage.gaussian_filter1d(part, 1.5)
            for part in (np.quantile(slopes, 0.2, axis=1), slopes.mean(axis=1))
        )
        walls.append(np.sqrt(side[moves - _WALL] * side[moves + _WALL]))
        number = scipy.ndimage.gaussian_filter1d(any_edge - side, _CELL / 6)[moves]
        merits.append(walls[-1] + _CENTRING * number)
    return np.minimum.outer(*walls), np.add.outer(*merits)


def _onto_fill(view: Floats, move: Floats) -> Floats:
    """Beside a stack that has ended, bare paper pulls a filled box off centre. Its own rim tells best."""
    ring = _ring().astype(np.float32)
    top, left = (move + (len(view) - _CELL) // 2).tolist()
    ground = np.median(view[top : top + _CELL, left : left + _CELL][ring > 0], axis=0)
    if ground.min() >= (1 - _FILLED) * view.mean(axis=-1).max():
        return move
    unlike = np.abs(view - ground).max(axis=-1) / view.max()
    spare = (len(view) - _CELL) // 2 - _DRIFT
    uneven = cv2.matchTemplate(unlike.astype(np.float32), ring / ring.sum(), cv2.TM_CCORR)
    uneven = uneven[spare:-spare, spare:-spare]
    moves = np.moveaxis(np.indices(uneven.shape), 0, -1) - _DRIFT
    cost = uneven + _RECENTRING * np.linalg.norm(moves - move, axis=-1)
    return np.asarray(moves.reshape(-1, 2)[cost.argmin()])


def _radii() -> Floats:
    steps = np.abs(np.arange(_CELL) - (_CELL - 1) / 2)
    return np.asarray(np.maximum.outer(steps, steps))


def _ring() -> Floats:
    return np.asarray((_radii() > _GROUND[0]) & (_radii() < _GROUND[1]))


def _box(cell: Cell, view: Floats, move: Floats, is_framed: bool) -> _Box:
    top, left = (move + (len(view) - _CELL) // 2).tolist()
    tile = view[top : top + _CELL, left : left + _CELL]
    radius, ring = _radii(), _ring()
    ground = np.median(tile[ring], axis=0)
    white = max(float(np.quantile(view[::2, ::2].mean(axis=-1), 0.99)), float(ground.max()), 1.0)
    is_filled = bool(ground.min() < (1 - _FILLED) * white)
    # A camera keeps lightness sharper than it does colour.
    change = cv2.cvtColor(tile - ground, cv2.COLOR_RGB2GRAY) if is_filled else (tile - ground).min(axis=-1)
    smooth = cv2.blur(change, (3, 3)) / white
    # The edge of a shadow crosses the ring as it does the middle, and a number does not.
    inner, outer = (
        np.quantile(smooth[radius < _GROUND[0] - 2], (0.03, 0.97)),
        np.quantile(smooth[ring], (0.3, 0.7)),
    )
    low, high = inner - outer
    ink = without_rules((change * (1 if high > -low else -1))[None])[0]
    if max(high, -low) < _FAINT:
        ink = cv2.GaussianBlur(ink, (0, 0), 1)
    ink *= np.clip((_GROUND[1] + 1 - radius) / 3, 0, 1)
    printed = float(np.interp(max(high, -low), _PRINTED, (0, 1)))
    return _Box(cell, ink, ground / white, _stroke(tile[radius < _GROUND[0]]), is_filled, is_framed, printed)


def _stroke(pixels: Floats) -> Floats:
    """The colour of the print among these pixels, most of which are paper."""
    ranked = pixels[np.argsort(pixels.min(axis=1))]
    return np.asarray(
        ranked[: len(ranked) // 8 + 1].mean(axis=0) / np.maximum(ranked[len(ranked) // 2 :].mean(), 1)
    )
