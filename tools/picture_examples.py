"""Draws the cells that the models of circles, arithmetic signs and stones are trained on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from string import digits

import cv2
import numpy as np
from numpy.random import Generator

from solver.puzzle.board import COMPASS_STEPS, SIDE_STEPS
from solver.puzzle.puzzle import EMPTY
from solver.puzzle.tokens import CIRCLE, SIGNS, SPOT
from tools.part_examples import (
    CELL,
    FONTS,
    RAMP,
    SIDE,
    circle,
    example,
    lettering,
    other,
    part,
    rules,
    text,
    traced,
    water,
)
from vision.arrays import Floats, Picture
from vision.read.pictures import CIRCLE_MODEL, CROSSING, OTHER, SIGN_MODEL, STONE_MODEL, Perceptron
from vision.read.ship_parts import CROP_PIXELS, paper_of

SPELLINGS = {
    "plus": "+",
    "minus": "\N{MINUS SIGN}\N{EN DASH}-",
    "times": "\N{MULTIPLICATION SIGN}\N{MULTIPLICATION SIGN}\N{MULTIPLICATION SIGN}x*",
    "divide": "///\N{DIVISION SIGN}\N{DIVISION SIGN}:",
    "equals": "=",
    "open": "(",
    "close": ")",
}
SQUARE = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]) / 2
EXAMPLES_TO_A_MARK = 5
FILLED_IN = 170


@dataclass(frozen=True)
class Course:
    model: Perceptron
    shares: Mapping[str, float]
    """Of each of the model's outputs among the examples."""
    mark: Callable[[Generator, str], Picture]
    frame: Callable[[Generator], Floats]
    tinted_share: float = 0.0


def _moved(rng: Generator, ink: Picture, spread: float | tuple[float, float]) -> Picture:
    move = np.c_[np.eye(2), rng.normal(0, np.multiply(spread, CELL), 2)]
    return cv2.warpAffine(ink, move, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)


def _speck(rng: Generator) -> Picture:
    place = rng.normal(0, rng.choice([0.01, 0.2]), 2)
    return traced(circle(rng.uniform(0.015, 0.055)) + place) * np.uint8(rng.random() < 0.3)


def _stroke(rng: Generator) -> Picture:
    first, last = rng.choice(COMPASS_STEPS[:: rng.choice([1, 2, 2])], 2, replace=False) * 0.65
    path = np.array([first, (0, 0), last]) + rng.normal(0, 0.04, (3, 2))
    return (traced(path, width=rng.uniform(0.02, 0.07)) * rng.uniform(0.4, 1)).astype(np.uint8)


def _unround(rng: Generator) -> Picture:
    style = rng.random()
    if style < 0.06:
        return water(rng)
    if style < 0.18:
        return part(rng, f"ship-{rng.choice(list('nesw'))}")
    ink = other(rng)
    # A cell that is filled in is a grey one, or else a void, which other readers tell.
    return _unround(rng) if ink.mean() > FILLED_IN else _moved(rng, ink, 0.025)


def _disc(rng: Generator, radius: float, token: str) -> Picture:
    if token == SPOT:
        return traced(circle(radius))
    return traced(circle(radius), width=rng.uniform(0.014, min(0.085, radius / 3)))


def _circle_mark(rng: Generator, output: str) -> Picture:
    if output == OTHER:
        return _unround(rng)
    smallest = 0.11 if output == SPOT else 0.16
    ink = _speck(rng) if output == EMPTY else _disc(rng, rng.uniform(smallest, 0.46), output)
    return np.maximum(ink, _stroke(rng)) if rng.random() < 0.15 else ink


def _ground(rng: Generator, tinted_share: float) -> Floats:
    """The share of light that is left by a shadow's edge, and by grey or black cells here and next door."""
    ink, tint = np.zeros((SIDE, SIDE), np.float32), rng.uniform(0.08, 0.5)
    if rng.random() < tinted_share:
        for step in ((0, 0), *COMPASS_STEPS):
            tone = rng.choice([0, tint, 0.7 if any(step) else tint], p=(0.5, 0.38, 0.12))
            ink = np.maximum(ink, traced(SQUARE + step) * np.float32(tone / 255))
    light = cv2.GaussianBlur(1 - ink, (0, 0), rng.uniform(0.8, 2))
    if rng.random() < 0.2:
        angle = rng.uniform(0, 2 * np.pi)
        across = np.cos(angle) * RAMP + np.sin(angle) * RAMP[:, None] + rng.uniform(-1, 1)
        light = light * (1 - rng.uniform(0.1, 0.6) * (1 + np.tanh(across / rng.uniform(0.15, 1))) / 2)
    return np.asarray(cv2.resize(light, (CROP_PIXELS, CROP_PIXELS), interpolation=cv2.INTER_AREA))


def _typeset(rng: Generator, character: str) -> Picture:
    """At the size that it has among digits."""
    font = rng.integers(len(FONTS))
    glyph = np.pad(lettering(character, font), 4)
    scale = rng.uniform(0.36, 0.7) * CELL / len(lettering("8", font))
    scale = min(scale * rng.uniform(0.9, 1.25 - 0.2 * character.isdigit()), 0.95 * CELL / len(glyph))
    if rng.random() < 0.3:
        glyph = cv2.dilate(glyph, np.ones(rng.integers(2, 5, 2), np.uint8))
    glyph = cv2.resize(glyph, None, fx=scale * rng.uniform(0.85, 1.3), fy=scale, interpolation=cv2.INTER_AREA)
    move = np.c_[np.eye(2), (SIDE - np.array(glyph.shape[::-1])) / 2]
    return cv2.warpAffine(glyph, move, (SIDE, SIDE))


def _drawn_sign(rng: Generator, name: str) -> Picture:
    """In proportions that the few fonts lack."""
    arm, width = rng.uniform(0.15, 0.33), rng.uniform(0.03, 0.11)
    bar = np.array([(0, -arm), (0, arm)])
    along, gap = np.linspace(-1, 1, 12), width / 2 + rng.uniform(0.025, 0.07)
    bow = np.column_stack([along * rng.uniform(0.24, 0.42), (along**2 - 0.5) * rng.uniform(0.07, 0.17)])
    slash = np.array([(1, -rng.uniform(0.28, 0.7))]) * [[1], [-1]] * rng.uniform(0.2, 0.38)
    paths = {
        "plus": [bar, bar[:, ::-1]],
        "minus": [bar],
        "times": [SQUARE[::2] * arm * 1.6, SQUARE[1::2] * arm * 1.6],
        "divide": [slash],
        "equals": [bar + np.array([way * gap, 0]) for way in (-1, 1)],
        "open": [bow],
        "close": [-bow],
    }
    return traced(*paths[name], width=width)


def _sign_mark(rng: Generator, output: str) -> Picture:
    if output == EMPTY:
        return _speck(rng)
    if output != OTHER:
        is_drawn = rng.random() < 0.35
        ink = _drawn_sign(rng, output) if is_drawn else _typeset(rng, rng.choice(list(SPELLINGS[output])))
    elif (style := rng.random()) < 0.7:
        # These two are the most like signs.
        ink = _typeset(rng, rng.choice(list(digits + "1117")))
    else:
        ink = text(rng, rng.uniform(0.3, 0.8)) if style < 0.85 else other(rng)
    return _moved(rng, ink, (0.015, 0.04))


def _stone_mark(rng: Generator, output: str) -> Picture:
    """With its lines, and the edges of the stones next to it."""
    radius, width = rng.uniform(0.25, 0.5), rng.uniform(0.014, 0.07)
    ways = np.array(SIDE_STEPS)
    if rng.random() < 0.45:
        ways = np.roll(ways, rng.integers(4), axis=0)[: rng.integers(2, 4)]
    ink = np.zeros((SIDE, SIDE), np.uint8)
    if output == CROSSING or (output in (CIRCLE, SPOT) and rng.random() < 0.9):
        ink = traced(*([(0, 0), way] for way in ways), width=width)
        if len(ways) < 4 and rng.random() < 0.4:
            ink = np.maximum(ink, traced([ways[0], (0, 0), ways[-1]], width=rng.uniform(width, 0.1)))
        ink = (ink * min(1, rng.uniform(0.3, 1.3))).astype(np.uint8)
        if rng.random() < 0.06:
            ink = np.maximum(ink, traced(circle(rng.uniform(0.05, 0.11))))
    if output == EMPTY:
        ink = _speck(rng)
    elif output == OTHER:
        ink = _off_the_board(rng)
    elif output != CROSSING:
        ink = np.maximum(cv2.subtract(ink, traced(circle(radius))), _disc(rng, radius, output))
    for way in ways[rng.random(len(ways)) < 0.35]:
        ink = np.maximum(ink, traced(circle(radius) + way, width=rng.uniform(0.02, 0.07)))
    return _moved(rng, ink, 0.03)


def _off_the_board(rng: Generator) -> Picture:
    """A caption, the edge of the paper, or a line that meets no other."""
    style = rng.random()
    if style < 0.35:
        return _moved(rng, _unround(rng), rng.choice([0.02, 0.2]))
    if style < 0.65:
        height = rng.uniform(0.18, 0.4)
        letters = [
            np.roll(text(rng, height), round(at * height * CELL), 1) for at in (-1.8, -0.9, 0, 0.9, 1.8)
        ]
        line = _moved(rng, np.max(letters[: rng.integers(2, 6)], axis=0), 0.22)
        return np.rot90(line, rng.integers(4)).copy()
    angle = rng.uniform(0, np.pi) if rng.random() < 0.4 else rng.integers(2) * np.pi / 2 + rng.normal(0, 0.05)
    along, across = np.array([np.sin(angle), np.cos(angle)]), np.array([np.cos(angle), -np.sin(angle)])
    width = rng.uniform(0.02, 0.15) if style < 0.85 else 1.2
    middle = across * rng.choice([-1, 1]) * (rng.normal(0, 0.2) + width / 2)
    return traced([middle - along, middle + along], width=width)


COURSES = {
    "circles": Course(
        CIRCLE_MODEL, {EMPTY: 0.27, CIRCLE: 0.25, SPOT: 0.16, OTHER: 0.32}, _circle_mark, rules, 0.35
    ),
    "signs": Course(SIGN_MODEL, {EMPTY: 0.05, **dict.fromkeys(SIGNS, 0.08), OTHER: 0.39}, _sign_mark, rules),
    "stones": Course(
        STONE_MODEL,
        {EMPTY: 0.12, CROSSING: 0.27, CIRCLE: 0.22, SPOT: 0.12, OTHER: 0.27},
        _stone_mark,
        lambda _: np.zeros((SIDE, SIDE), np.float32),
    ),
}


def examples(rng: Generator, course: Course, count: int) -> tuple[Picture, Floats, Floats]:
    shares = [course.shares[output] for output in course.model.outputs]
    marks = [
        [course.mark(rng, output) for _ in range(int(count * share / EXAMPLES_TO_A_MARK))]
        for output, share in zip(course.model.outputs, shares, strict=True)
    ]
    frames = [course.frame(rng) for _ in range(count // 50)]
    grounds = [_ground(rng, course.tinted_share) for _ in range(count // 20)]
    labels = rng.choice(len(shares), count, p=shares)
    crops = np.empty((count, CROP_PIXELS, CROP_PIXELS), np.uint8)
    for index, label in enumerate(labels):
        # The marks after the first list are those that may show through from the back.
        crops[index] = example(rng, 0, [marks[label], *marks[1:]], frames) * grounds[index % len(grounds)]
    return crops, paper_of(crops), labels
