"""Turns drawn cells into damaged, labelled training examples."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.glyph_training.fonts import Face
from tools.glyph_training.printing import CELL, SIDE, draw_clue, draw_rules, draw_shading, draw_strokes
from vision.arrays import Floats, Picture
from vision.glyphs import outputs

UNLABELLED = -100
"""PyTorch's cross-entropy skips this label."""

_RAMP = np.linspace(-0.5, 0.5, SIDE, dtype=np.float32)


Example = tuple[Floats, list[int], Floats]
"""A crop, the labels of the five class heads, and the stroke labels."""


def jolted(rng: Generator, example: Example) -> Example:
    crop, labels, strokes = example
    right, down, slant, gain = rng.uniform(-1, 1, 4)
    move = np.array([[1, slant * 0.03, right * 0.9 - slant * 0.6], [0, 1, down * 0.9]])
    moved = cv2.warpAffine(crop, move, crop.shape, borderMode=cv2.BORDER_REPLICATE)
    return moved * np.float32(1 + 0.2 * gain), labels, strokes


def make_example(rng: Generator, families: list[list[Face]]) -> Example:
    clue = draw_clue(rng, families)
    turn = int(rng.integers(1, 4)) if clue.text and rng.random() < sum(outputs.TURN_SHARES[1:]) else 0
    tone = 1.0 if rng.random() < 0.7 else rng.uniform(0.5, 1)
    ink = cv2.max(cv2.convertScaleAbs(np.rot90(clue.ink, turn), alpha=tone), draw_rules(rng))
    strokes = np.zeros(8, np.float32)
    if rng.random() < (0.12 if clue.text.isdigit() else 0.45):
        pen, ways = draw_strokes(rng)
        ink, strokes[ways] = cv2.max(ink, pen), 1
    elif rng.random() < 0.06:
        ink = cv2.max(ink, draw_shading(rng))
    if rng.random() < 0.25:
        ink = cv2.max(ink, _show_through(rng, families))
    if rng.random() < 0.1:
        speck = rng.integers(0, SIDE, 2).tolist()
        cv2.circle(ink, speck, int(rng.integers(1, 3)), (rng.uniform(60, 255),), -1)
    labels = [outputs.KINDS.index(clue.kind), *_text_labels(clue.text, turn)]
    return _photograph(rng, ink), labels, strokes


def _text_labels(text: str, turn: int) -> list[int]:
    if not text:
        return [UNLABELLED] * 4
    if turn:
        return [UNLABELLED] * 3 + [turn]
    tens, hundreds = (outputs.LEADING_DIGITS.index(digit) for digit in (text[-2:-1], text[-3:-2]))
    return [outputs.LAST_CHARACTERS.index(text[-1]), tens, hundreds, 0]


def _show_through(rng: Generator, families: list[list[Face]]) -> Picture:
    back = np.roll(draw_clue(rng, families).ink[:, ::-1], rng.integers(-25, 26, 2), axis=(0, 1))
    return cv2.convertScaleAbs(
        cv2.GaussianBlur(back, (0, 0), rng.uniform(0.8, 2.5)), alpha=rng.uniform(0.04, 0.2)
    )


def _photograph(rng: Generator, ink: Picture) -> Floats:
    """Misplace, blur, light, sample and compress a cell, then scale its darkness as the reader does."""
    misplace = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), rng.normal(0, 1.5), rng.normal(1, 0.02))
    misplace[:, 2] += rng.normal(0, 0.018 * CELL, 2)
    dark = (
        cv2.warpAffine(ink, misplace, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE).astype(np.float32) / 255
    )
    blur = CELL * (rng.uniform(0.003, 0.025) if rng.random() < 0.6 else rng.uniform(0.02, 0.058))
    dark = cv2.GaussianBlur(
        dark, (0, 0), blur * rng.uniform(0.75, 1.25), sigmaY=blur * rng.uniform(0.75, 1.25)
    )
    if rng.random() < 0.1:
        shake = cv2.line(np.zeros((7, 7), np.float32), (3, 3), rng.integers(0, 7, 2).tolist(), (1,))
        dark = cv2.filter2D(dark, -1, shake / shake.sum())
    contrast = rng.uniform(0.3, 0.95)
    light = 1 + rng.normal(0, 0.04) * _RAMP + rng.normal(0, 0.04) * _RAMP[:, None]
    if rng.random() < 0.08:
        across = rng.normal() * _RAMP + rng.normal() * _RAMP[:, None] + rng.normal(0, 0.2)
        light = light * (1 - rng.uniform(0.03, 0.15) * (1 + np.tanh(across * rng.uniform(2, 12))))
    pixels = int(rng.uniform(20, 44) if rng.random() < 0.55 else rng.uniform(44, SIDE))
    grey = cv2.resize(
        ((1 - contrast * dark) * light).astype(np.float32), (pixels, pixels), interpolation=cv2.INTER_AREA
    )
    noise = rng.standard_normal(grey.shape, np.float32) * np.float32(contrast * 0.07 * rng.random() ** 2)
    grey = grey + (cv2.GaussianBlur(noise, (3, 3), 0.8) * 1.5 if rng.random() < 0.5 else noise)
    if rng.random() < 0.25:
        grey = cv2.addWeighted(grey, 1.8, cv2.GaussianBlur(grey, (0, 0), 1.3), -0.8, 0)
    photo = np.clip(grey * rng.uniform(110, 235), 0, 255).astype(np.uint8)
    if rng.random() < 0.5:
        photo = cv2.imdecode(
            cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 95))])[1], 0
        )
    way = cv2.INTER_AREA if pixels > outputs.CROP_PIXELS else cv2.INTER_LINEAR
    crop = cv2.resize(photo, (outputs.CROP_PIXELS,) * 2, interpolation=way).astype(np.float32)
    darkness = 1 - crop / np.sort(crop, axis=None)[crop.size * 4 // 5]
    # The reader divides by the darkest print nearby, which may be this cell's or a heavier stroke elsewhere.
    nearby = contrast * min(1.0, rng.uniform(0.02, 0.14) * CELL / (2.5 * blur + 1))
    return np.asarray(
        np.clip(darkness / (max(nearby, darkness.max() * 0.8) * rng.uniform(0.8, 1.25)), -0.5, 1.5),
        np.float32,
    )
