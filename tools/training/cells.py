"""Draws one cell, and says what the network should make of it."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from solver.puzzle.board import SIDE_STEPS
from solver.puzzle.symbols import SHAPES
from tools.training import additions
from tools.training.lettering import Lettering
from tools.training.pen import CELL, circle, over, tile, traced
from tools.training.pictures import picture
from tools.training.script import LETTERS, penned
from vision.arrays import Picture
from vision.network import outputs as out

UNLABELLED = -100
"""PyTorch's cross-entropy skips this label."""

_PICTURES = {
    out.DOT: 4,
    out.OTHER: 3,
    out.WAVES: 2.2,
    out.CROSS: 1,
    out.CIRCLE: 1.3,
    out.SPOT: 1,
    out.SOLID: 0.8,
    **dict.fromkeys((out.STAR, *out.CHEVRONS, *out.ARROWS), 0.12),
    **dict.fromkeys((*out.ROUND_ENDS, *out.SIGNS, *SHAPES), 0.5),
}
_PEN_MARK = "pen mark"
_PEN_MARKS = {"cross": out.CROSS, "circle": out.CIRCLE, "star": out.STAR, "tri-n": "tri-n", "tick": out.OTHER}
IN_CELLS = {out.BLANK: 15, out.TEXT: 64, out.CIRCLED: 9, out.SPLIT: 4, **_PICTURES}
IN_CELLS |= {out.HANDWRITTEN: 24, out.NOTES: 4, out.SHADED: 4, _PEN_MARK: 5}
CUT_OUT = {out.TEXT: 55, out.LABEL: 45, out.HANDWRITTEN: 12, out.OTHER: 4, **dict.fromkeys(out.ARROWS, 1)}
CUT_OUT |= dict.fromkeys((*out.CHEVRONS, *out.SIGNS, *out.ROUND_ENDS, out.CROSS, out.SOLID, out.SPOT), 0.25)
"""How often each is drawn: in a cell, and as a mark that is cut out of its surroundings."""


@dataclass
class Drawn:
    ink: Picture
    kind: str
    text: str = ""
    operation: str = ""
    turn: int = 0
    strokes: list[int] = field(default_factory=list)
    extras: set[str] = field(default_factory=set)

    def choices(self) -> list[int]:
        """A label for each of `outputs.CHOICES`."""
        if not self.text or self.turn:
            return [out.KINDS.index(self.kind), *[UNLABELLED] * 5, self.turn if self.text else UNLABELLED]
        leading = [out.LEADING_DIGITS.index(self.text[-place - 1 : -place]) for place in (1, 2, 3)]
        last, operation = out.LAST_CHARACTERS.index(self.text[-1]), out.OPERATIONS.index(self.operation)
        return [out.KINDS.index(self.kind), last, *leading, operation, 0]

    def flags(self) -> list[bool]:
        return [*(way in self.strokes for way in range(8)), *(name in self.extras for name in out.EXTRAS)]

    def add(self, ink: Picture, extra: str | None = None) -> None:
        self.ink = over(self.ink, ink)
        self.extras |= {extra} if extra else set()


def clue(letters: Lettering, kind: str, height: float, stray: float) -> Drawn:
    """`height` is that of the text."""
    rng = letters.rng
    if kind == out.TEXT:
        text = letters.clue()
        # Small letters are centred by their line's capitals, by its small letters or by their own ink.
        lift = rng.uniform(0, 0.3) * height * text.islower()
        ink = letters.set(letters.word(text), height, rng.uniform(0.62, 0.9), (-lift, 0), stray)
        drawn = Drawn(ink, kind, text)
    elif kind == out.LABEL:
        text, operation = letters.label()
        return Drawn(
            letters.set(letters.word(text, operation), height, rng.uniform(0.8, 1.05)),
            out.TEXT,
            text,
            operation,
        )
    elif kind == out.CIRCLED:
        text, radius = letters.number(), rng.uniform(0.3, 0.47)
        height = radius * rng.uniform(0.85, 1.4 if len(text) == 1 else 1.15)
        ink = letters.set(letters.word(text), height, radius * rng.uniform(1.25, 1.65), stray=0.012)
        if radius > 0.34 and rng.random() < 0.4:
            drawn = Drawn(cv2.subtract(traced(circle(radius)), ink), kind, text)
        else:
            ring = traced(circle(radius), width=rng.uniform(0.014, 0.055), closed=True, on=ink)
            drawn = Drawn(ring, kind, text)
    elif kind == out.HANDWRITTEN:
        pick = rng.random()
        text = letters.pick(LETTERS if pick < 0.16 else "0123456789123456789")
        text = str(rng.integers(10, 100)) if pick > 0.88 else text
        ink = letters.written(text, rng.uniform(0.42 + 0.2 * (len(text) > 1), 0.9), rng.normal(0, 0.055, 2))
        drawn = Drawn(ink, out.TEXT, text, extras={out.HANDWRITTEN})
    elif kind == _PEN_MARK:
        name = letters.pick(("cross", "cross", "star", *_PEN_MARKS))
        ink = letters.scrawled(penned(rng, name), rng.uniform(0.35, 0.9), rng.normal(0, 0.04, 2))
        return Drawn(ink, _PEN_MARKS[name], extras={out.HANDWRITTEN})
    elif kind == out.NOTES:
        return Drawn(additions.notes(letters), out.BLANK, extras={kind})
    elif kind == out.SHADED:
        return Drawn(additions.hatching(rng, 1), out.BLANK, extras={kind})
    else:
        return Drawn(tile() if kind == out.BLANK else picture(letters, kind), kind)
    drawn.turn = int(np.searchsorted(np.cumsum(out.TURN_SHARES)[:-1], rng.random()))
    if drawn.turn:
        is_mirrored = drawn.turn == out.MIRRORED
        quarters = letters.pick((0, 0, 0, 1, 2, 3)) if is_mirrored else drawn.turn
        drawn.ink = np.ascontiguousarray(np.rot90(drawn.ink[:, ::-1] if is_mirrored else drawn.ink, quarters))
    return drawn


def cut_out(letters: Lettering, kind: str, height: float) -> Drawn:
    if kind == out.HANDWRITTEN:
        text = str(letters.rng.integers(*letters.pick(((0, 10), (10, 100)))))
        ink = letters.written(text, min(height * len(text), 0.8), (0, 0))
        return Drawn(ink, out.TEXT, text, extras={kind})
    drawn = clue(letters, kind, height, 0.015)
    if kind == out.TEXT and drawn.text.isdecimal() and letters.rng.random() < 0.15:
        drawn.add(additions.strike(letters.rng))
    return drawn


def in_cell(letters: Lettering, kind: str, height: float, may_fade: bool) -> Drawn:
    rng = letters.rng
    if kind == out.SPLIT:
        return _split(letters)
    drawn, pick = clue(letters, kind, height, letters.pick((0.02, 0.04, 0.06))), rng.random()
    if may_fade and rng.random() < (0.5 if out.HANDWRITTEN in drawn.extras else 0.25) and kind != out.SHADED:
        drawn.ink = cv2.convertScaleAbs(
            drawn.ink, alpha=rng.uniform(0.3 if out.HANDWRITTEN in drawn.extras else 0.5, 1)
        )
    is_plain = kind in (out.BLANK, out.TEXT)
    if rng.random() < {out.BLANK: 0.16, out.TEXT: 0.05}.get(kind, 0):
        ground = rng.uniform(170, 255) if rng.random() < 0.4 else 255
        drawn.ink = cv2.convertScaleAbs(255 - drawn.ink, alpha=ground / 255)
        return _darkened(drawn)
    if drawn.extras and rng.random() < 0.3:
        _furnish(letters, drawn)
    if drawn.extras:
        return drawn
    if pick < (0.1 if kind == out.TEXT else 0.45 if kind in (out.DOT, *SHAPES) else 0.2):
        ink, drawn.strokes = additions.strokes(rng)
        drawn.add(ink)
    elif kind == out.TEXT and pick < 0.13:
        drawn.add(additions.strike(rng))
    elif pick > 0.96:
        drawn.add(additions.hatching(rng, 0.55), out.SHADED)
    elif is_plain and pick > (0.87 if kind == out.BLANK else 0.935):
        drawn.add(additions.grey_shape(rng), out.GREY_SHAPE)
    elif is_plain and (kind == out.BLANK or height < 0.56) and pick > (0.45 if kind == out.BLANK else 0.8):
        _furnish(letters, drawn)
    return drawn


def _darkened(drawn: Drawn) -> Drawn:
    drawn.extras.add(out.DARK)
    return drawn


def _furnish(letters: Lettering, drawn: Drawn) -> None:
    rng = letters.rng
    pick = rng.random()
    if pick < 0.5:
        drawn.add(additions.cage(rng), out.CAGE)
    if 0.3 < pick < 0.8:
        ink = np.ascontiguousarray(
            np.rot90(
                additions.label(letters), drawn.turn if drawn.text else letters.pick((0, 0, 0, 0, 1, 2, 3))
            )
        )
        drawn.ink[cv2.dilate(ink, None, iterations=2) > 0] = 0
        drawn.add(ink, out.LABEL)
    if pick > 0.8 and not drawn.text:
        drawn.add(additions.notes(letters), out.NOTES)


def _split(letters: Lettering) -> Drawn:
    """Both halves black, grey or white, or else white just where a half holds a number."""
    rng, ink = letters.rng, tile()
    ground, is_mixed = (
        letters.pick((1, 1, 0, rng.uniform(0.1, 0.8), rng.uniform(0.1, 0.4))),
        rng.random() < 0.3,
    )
    numbered = [(True, False), (False, True), (True, True), (not is_mixed and rng.random() < 0.5, is_mixed)]
    tones, height, reach = [], rng.uniform(0.17, 0.36), rng.uniform(0.17, 0.25)
    for way, has_number in zip((1, -1), letters.pick(numbered), strict=True):
        tones.append(
            rng.uniform(0, 0.3) * rng.integers(2) if is_mixed and has_number else max(ground, is_mixed * 0.6)
        )
        traced([(-0.6, -0.6), (-0.6 * way, 0.6 * way), (0.6, 0.6)], on=ink, tone=tones[-1])
        if has_number:
            word = letters.word(str(rng.integers(3, 46)))
            number = letters.set(word, height, 0.45, (-reach * way, reach * way), 0.02)
            ink = cv2.min(ink, 255 - number) if tones[-1] > 0.5 else cv2.max(ink, number)
    end = 0.5 if rng.random() < 0.8 else rng.uniform(0.35, 0.5)
    traced([(-end, -end), (end, end)], width=rng.uniform(0.012, 0.05), on=ink, tone=float(min(tones) < 0.5))
    quarters = letters.pick((0, 0, 0, 1, 2, 3))
    kind = out.SPLIT_TURNED if quarters % 2 else out.SPLIT
    return Drawn(np.ascontiguousarray(np.rot90(ink, quarters)), kind)


def on_corner(letters: Lettering) -> Drawn:
    """A crossing of grid lines, with or without a stone or a number on it."""
    rng = letters.rng
    ways = np.roll(SIDE_STEPS, rng.integers(4), axis=0)[: letters.pick((2, 3, 3, 4, 4, 4))]
    width = rng.uniform(0.014, 0.06)
    ink = traced(*([(0, 0), way] for way in ways), width=width, tone=min(1, rng.uniform(0.3, 1.3)))
    if len(ways) < 4 and rng.random() < 0.4:
        traced([ways[0], (0, 0), ways[-1]], width=rng.uniform(width, 0.1), on=ink)
    kind = letters.pick((out.CROSSING,) * 4 + (out.CIRCLE, out.SPOT) * 2 + (out.CIRCLED,))
    if kind == out.CROSSING:
        return Drawn(traced(circle(rng.uniform(0.04, 0.1)), on=ink) if rng.random() < 0.08 else ink, kind)
    return _over_lines(letters, ink, kind)


def on_edge(letters: Lettering) -> Drawn:
    """An upright edge, with what stands on it and half of what stands in the cells beside it."""
    rng = letters.rng
    gap = rng.uniform(0.15, 0.25) * (rng.random() < 0.3)
    half = 0.5 - gap if gap else 0.6
    boxes = [
        [(-half, 0.6 * way), (-half, gap * way), (half, gap * way), (half, 0.6 * way)] for way in (-1, 1)
    ]
    ink = traced(*boxes, width=rng.uniform(0.014, 0.04 if gap or rng.random() < 0.7 else 0.12))
    for way in (-1, 1):
        if rng.random() < 0.3:
            beside = np.rot90(letters.set(letters.word(letters.pick("123456789")), 0.5, 0.5), rng.integers(2))
            ink = cv2.max(
                ink, cv2.warpAffine(beside.copy(), np.array([[1, 0, way * CELL / 2], [0, 1, 0.0]]), ink.shape)
            )
    kind = letters.pick((out.LINE,) * 4 + (out.CIRCLE, out.SPOT, out.CROSS, *out.CHEVRONS[1::2] * 2))
    if kind == out.LINE:
        return Drawn(ink, kind)
    if kind in (out.CIRCLE, out.SPOT):
        return _over_lines(letters, ink, kind, rng.uniform(0.08, 0.18))
    mark = picture(letters, kind)
    if not gap and rng.random() < 0.6:
        left, top, width, height = cv2.boundingRect(mark)
        ink[max(top - 2, 0) : top + height + 2, left : left + width] = 0
    return Drawn(cv2.max(ink, mark), kind)


def _over_lines(letters: Lettering, ink: Picture, kind: str, radius: float = 0) -> Drawn:
    rng = letters.rng
    if kind == out.CIRCLED:
        drawn = clue(letters, kind, 0, 0)
        drawn.add(traced(circle(cv2.boundingRect(drawn.ink)[2] / CELL / 2), on=ink, tone=0))
        return drawn
    disc = circle(radius or rng.uniform(0.25, 0.49))
    traced(disc, on=ink, tone=float(kind == out.SPOT))
    return Drawn(traced(disc, width=rng.uniform(0.014, 0.03 if radius else 0.07), closed=True, on=ink), kind)
