"""Reads the clues that stand free at the ends of rows and columns, one to an end or in stacks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from solver.puzzle.board import Board, Cell
from solver.puzzle.margins import SIDES, Side, line_count, place
from solver.puzzle.puzzle import EMPTY
from vision.arrays import Floats, Mask
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.model import Glyphs
from vision.network.patches import read_patches
from vision.read.ends.blobs import MAX_SIZE, MIN_SIZE, Blob, find_blobs
from vision.read.tokens import token_chances

STACKED_SIDES: tuple[Side, ...] = ("top", "left")
INWARD: dict[Side, str] = {"top": "s", "bottom": "n", "left": "e", "right": "w"}
# In cells: how far a clue may be from the middle of its line, from the board, and from the clue before it.
MAX_ASTRAY = 0.3
FIRST_GAP, NEXT_GAP = 0.75, 0.95
# Digits are narrower than they are high, so those in a row stand further apart.
_NEXT_GAP_IN_ROW = 1.15
# A clue's height may differ from the others' by this factor, and its distance by this many cells.
_LIKE_HEIGHT, _LIKE_DISTANCE = 1.3, 0.3
# A number that is struck out may be this much higher. It is this wide for its height, and this legible.
_STRUCK_HEIGHT, _STRUCK_WIDTH, _STRUCK_FIT = 2.0, 0.5, 0.5
# Two digits are often set smaller, to fit the room of one.
_SQUEEZED = 0.58
# A blob that shows a token with this chance is plainly one; below the second it is plainly something else.
_PLAIN, _UNREADABLE = 0.8, 0.1
# No digit covers this share of its box, but a drawn piece beside the board does.
_SOLID = 0.72
# By chance, 60% of the letters of a sentence stand in line with a column.
_TIDY_SHARE = 0.75
# Width over height. Two digits stay under this, and letters that have run together do not.
_WIDEST_CLUE = 1.6


@dataclass(frozen=True, eq=False)
class MarginReading:
    alphabet: tuple[str, ...]
    chances: dict[Cell, Floats]
    plain: int = 0
    """How many of the clues are plainly tokens of the alphabet."""
    blobs: Mapping[Cell, Blob] = field(default_factory=dict)
    """Where the clues that stand free were found."""

    @cached_property
    def tokens(self) -> dict[Cell, str]:
        read = {cell: self.alphabet[chances.argmax()] for cell, chances in self.chances.items()}
        return {cell: token for cell, token in read.items() if token != EMPTY}


@dataclass(frozen=True, eq=False)
class MarginPrint:
    """The blobs along some sides of a board, and what the network makes of each."""

    blobs: list[tuple[Side, Blob]]
    glyphs: Glyphs

    @classmethod
    def of(cls, blobs: list[tuple[Side, Blob]]) -> "MarginPrint":
        return cls(blobs, read_patches([blob.crop for _, blob in blobs]))

    @classmethod
    def round(cls, pyramid: Pyramid, mesh: Mesh, depths: Mapping[Side, int]) -> "MarginPrint":
        """All within so many cells of each of these sides."""
        return cls.of(
            [(at, blob) for at, depth in depths.items() for blob in find_blobs(pyramid, mesh, at, depth)]
        )

    def beyond_arrows(self) -> "MarginPrint":
        """Without arrows that lead from clues to their lines, with those clues moved into their place."""
        inward = [
            self.glyphs.chance(f"arrow-{INWARD[side]}")[0, n] > 0.5 for n, (side, _) in enumerate(self.blobs)
        ]
        room = {
            (side, blob.line): blob.far
            for (side, blob), is_arrow in zip(self.blobs, inward, strict=True)
            if is_arrow
        }
        if not room:
            return self
        moves = ((side, blob, room.get((side, blob.line), 0)) for side, blob in self.blobs)
        return self.of(
            [(s, replace(b, near=b.near - by, far=b.far - by)) for s, b, by in moves if b.far > by]
        )


def placed_as_clues(blobs: Sequence[tuple[Side, Blob]]) -> Mask:
    """Those that stand at the end of a line, on sides where nearly all do. Prose strays."""
    sides = np.array([side for side, _ in blobs], str)
    measures = [(blob.near, blob.astray, blob.width / blob.height) for _, blob in blobs]
    near, astray, aspect = np.reshape(measures, (-1, 3)).T
    close = near < FIRST_GAP
    placed = close & (np.abs(astray) < MAX_ASTRAY) & (aspect < _WIDEST_CLUE)
    tidy = [at for at in SIDES if placed[sides == at].sum() > _TIDY_SHARE * close[sides == at].sum()]
    return np.asarray(placed & np.isin(sides, tidy))


@dataclass(frozen=True, eq=False)
class _Candidate:
    side: Side
    blob: Blob
    chances: Floats
    fit: float

    @property
    def is_plain(self) -> bool:
        return self.fit > _PLAIN and abs(self.blob.astray) < MAX_ASTRAY and self.blob.width < 1.6 * MAX_SIZE


def read_margins(seen: MarginPrint, mesh: Mesh, alphabet: Sequence[str], stacked: bool) -> MarginReading:
    board = Board(mesh.height, mesh.width, frozenset())
    tokens = token_chances(seen.glyphs, alphabet)
    empty = np.array(alphabet) == EMPTY
    fits = tokens.fit[0] * (1 - tokens.chances[0, :, list(alphabet).index(EMPTY)])
    everything = [
        _Candidate(side, blob, chances, float(fit))
        for (side, blob), chances, fit in zip(seen.blobs, tokens.chances[0], fits, strict=True)
    ]
    candidates = [
        candidate
        for candidate in _without_prose(everything, stacked)
        if 0 <= candidate.blob.line < line_count(candidate.side, board)
    ]
    nearest = [c for c in candidates if c.is_plain and c.blob.near < FIRST_GAP and c.blob.height > MIN_SIZE]
    if not nearest:
        return MarginReading(tuple(alphabet), {})
    heights = [candidate.blob.height for candidate in nearest]
    # Most clues may be struck out, and then the plain ones are the lowest.
    single = [c.blob.height for c in nearest if c.blob.width < 0.9 * c.blob.height] or heights
    height = float(min(np.median(heights), np.quantile(single, 0.2) * _LIKE_HEIGHT**0.5))
    distance = float(np.median([candidate.blob.near for candidate in nearest]))
    are_squeezed = bool(np.median([candidate.blob.width for candidate in nearest]) > height)
    lines: dict[tuple[Side, int], list[_Candidate]] = defaultdict(list)
    for candidate in sorted(candidates, key=lambda candidate: candidate.blob.near):
        if _may_be_clue(candidate, height, are_squeezed, stacked):
            lines[candidate.side, candidate.blob.line].append(candidate)

    chances, blobs, plain = {}, {}, 0
    for (side, line), found in lines.items():
        reached, gap = 0.0, max(FIRST_GAP if stacked else 0, distance + _LIKE_DISTANCE)
        for depth, candidate in enumerate(found if stacked else found[:1], 1):
            is_next_in_row = depth > 1 and candidate.is_plain and side in ("left", "right")
            if candidate.blob.near - reached > (_NEXT_GAP_IN_ROW if is_next_in_row else gap):
                break
            reached, gap = candidate.blob.far, NEXT_GAP
            # What is not plainly a clue may be a stray mark.
            belief = float(np.clip(candidate.fit / _PLAIN, 0.3, 1))
            cell = place(side, line, board, depth)
            chances[cell], blobs[cell] = belief * candidate.chances + (1 - belief) * empty, candidate.blob
            plain += bool(candidate.is_plain)
    return MarginReading(tuple(alphabet), chances, plain, blobs)


def _without_prose(candidates: list[_Candidate], stacked: bool) -> list[_Candidate]:
    """A caption may run as close to the board as a clue, but its letters do not keep to the lines."""
    phrases: dict[tuple[Side, int], list[_Candidate]] = defaultdict(list)
    for candidate in candidates:
        phrases[candidate.side, candidate.blob.phrase].append(candidate)
    return [
        candidate
        for phrase in phrases.values()
        if len(words := _without_pointers(phrase)) == 1
        # Strokes through the clues of a row bring them as close together as letters.
        or np.mean([each.is_plain for each in words]) > (0.45 if stacked and words[0].side == "left" else 0.6)
        for candidate in phrase
    ]


def _without_pointers(phrase: list[_Candidate]) -> list[_Candidate]:
    tallest = max(member.blob.height for member in phrase)
    return [member for member in phrase if member.blob.height > tallest / 2]


def _may_be_struck(candidate: _Candidate, stacked: bool) -> bool:
    """A stroke across a number makes its box about square. In a stack, an illegible one counts too."""
    blob = candidate.blob
    return (stacked or candidate.fit > _STRUCK_FIT) and blob.width > _STRUCK_WIDTH * blob.height


def _may_be_clue(candidate: _Candidate, height: float, are_squeezed: bool, stacked: bool) -> bool:
    """`height` is that of most clues, which may themselves be numbers of two digits."""
    blob = candidate.blob
    inked = blob.crop > 0.5
    solid = (
        inked.sum() > _SOLID * inked.any(axis=0).sum() * inked.any(axis=1).sum() and blob.width > height / 2
    )
    is_squeezed = candidate.is_plain and blob.width > 0.9 * blob.height
    tallest = 1 / _SQUEEZED if are_squeezed and candidate.is_plain else _LIKE_HEIGHT
    tallest = _STRUCK_HEIGHT if _may_be_struck(candidate, stacked) else tallest
    return (
        (_SQUEEZED if is_squeezed else 1 / _LIKE_HEIGHT) < blob.height / height < tallest
        and abs(blob.astray) < MAX_ASTRAY + 0.1 * candidate.is_plain
        and blob.width < 2.2 * height
        and not (solid and candidate.fit < _UNREADABLE)
    )
