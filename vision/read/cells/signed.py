"""Reads numbers that may have a sign before them. The network reads the digits without it."""

from dataclasses import replace

import cv2
import numpy as np

from solver.clues.in_cells import SignedNumbers
from solver.puzzle.puzzle import EMPTY
from vision.arrays import Floats
from vision.flat import darkness
from vision.network.patches import ink_box, patch, read_patches, without_rules
from vision.read.candidate import Candidate
from vision.read.cells.labels import as_digits
from vision.read.seen import SeenGrid
from vision.read.tokens import FOREIGN_BELOW, token_chances

_CELL, _RIM = 72, 6
# Between these shares of the print nearby, a cell may be bare.
_BARE = (0.25, 0.45)
# The rest are in heights of the digits. The tip of a 4 leads its stem by less than the first of these.
_LEADS = (0.4, 0.52)
_SHORTEST_SIGN, _TALLEST_MINUS, _TALLEST_PLUS = 0.22, 0.42, 0.92


def read_signed_numbers(kind: SignedNumbers, read: Candidate, seen: SeenGrid) -> Candidate:
    height, width = read.clues.shape
    flat = cv2.GaussianBlur(seen.pyramid.flatten(read.mesh, _CELL).astype(np.float32), (0, 0), 1)
    cells = darkness(flat, _CELL / 4).reshape(height, _CELL, width, _CELL).swapaxes(1, 2)
    inks = without_rules(cells.reshape(-1, _CELL, _CELL))[:, _RIM:-_RIM, _RIM:-_RIM]
    inks = inks - np.quantile(inks, 0.4, axis=(1, 2), keepdims=True)
    darkest = inks[:, _CELL // 6 : -_CELL // 6, _CELL // 6 : -_CELL // 6].max(axis=(1, 2))
    darkest = darkest.reshape(height, width).astype(np.float32)
    nearby = np.maximum(cv2.blur(darkest, (3, 3)), max(0.5 * float(darkest.max()), 0.1))
    printed = np.interp(darkest / nearby, _BARE, (0, 1)).reshape(-1, 1)
    minus, digits = zip(*map(_parted, inks), strict=True)
    glyphs = as_digits(read_patches([patch(own, ink_box(own)) for own in digits]))
    tokens = token_chances(glyphs, (EMPTY, *(token for token in read.alphabet if token.isdecimal())))
    sizes = tokens.chances[0][:, [tokens.alphabet.index(token.removeprefix("-")) for token in read.alphabet]]
    signs = np.abs(np.array(minus)[:, None] - [not token.startswith("-") for token in read.alphabet])
    chances = printed * sizes * signs + (1 - printed) * np.equal(read.alphabet, EMPTY)
    foreign = (tokens.fit[0] < FOREIGN_BELOW) & (printed[:, 0] > 0.5)
    return replace(read, chances=chances.reshape(height, width, -1), foreign=foreign.reshape(height, width))


def _parted(ink: Floats) -> tuple[float, Floats]:
    """The chance that a minus sign leads, and the ink without any sign."""
    start, top, _, bottom = map(int, ink_box(ink))
    height, text = bottom - top, ink[top:bottom]
    marked = text > 0.33 * text.max()
    _, _, stats, _ = cv2.connectedComponentsWithStats((text > 0.42 * text.max()).view(np.uint8))
    parts = sorted(part for part in stats[1:, :4].tolist() if max(part[2:]) > _SHORTEST_SIGN * height)
    if len(parts) > 1 and (end := parts[0][0] + parts[0][2]) <= parts[1][0]:
        _, y, length, tall = parts[0]
        is_minus = tall < min(_TALLEST_MINUS * height, length) and 0.3 < (y + tall / 2) / height < 0.8
        if is_minus or (tall < _TALLEST_PLUS * height and length > 0.75 * tall):
            return float(is_minus), _from_column(ink, (end + parts[1][0]) // 2)
    # Blur has joined the sign to its digit, or has made it pale.
    band = marked[round(0.35 * height) : round(0.8 * height)].any(axis=0)
    stems = marked[: round(0.25 * height)].any(axis=0) | marked[round(0.86 * height) :].any(axis=0)
    if not band.any() or not stems[start:].any():
        return 0.0, ink
    first, stem = int(band.argmax()), start + int(stems[start:].argmax())
    if not (chance := float(np.interp((stem - first) / height, _LEADS, (0, 1)))):
        return 0.0, ink
    earliest = first + round(_SHORTEST_SIGN * height)
    return chance, _from_column(ink, earliest + int(text[:, earliest : stem + 1].max(axis=0).argmin()))


def _from_column(ink: Floats, column: int) -> Floats:
    return np.asarray(ink * (np.arange(ink.shape[1]) >= column), np.float32)
