"""Text on a tile, in print and by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from tools.training.fonts import GLYPH_PIXELS, SIGN_SPELLINGS, Face, open_four
from tools.training.handwriting import Hands
from tools.training.pen import CELL, placed
from tools.training.script import penned
from vision.arrays import Picture

Option = TypeVar("Option")


@dataclass(frozen=True)
class Lettering:
    rng: Generator
    families: list[list[Face]]
    hands: Hands

    def pick(self, options: Sequence[Option]) -> Option:
        return options[int(self.rng.random() * len(options))]

    def number(self) -> str:
        low, high = ((0, 10), (10, 26), (10, 100), (100, 401))[
            np.searchsorted((0.45, 0.65, 0.95), self.rng.random())
        ]
        return str(self.rng.integers(low, high))

    def clue(self) -> str:
        pick = self.rng.random()
        if pick < 0.32:
            return "?" if pick < 0.02 else self.pick(ascii_uppercase if pick < 0.19 else ascii_lowercase)
        return self.pick("123456789") if pick < 0.68 else self.number()

    def label(self) -> tuple[str, str]:
        """A cage's number and its operation."""
        operation = self.pick("+++--xxxx//")
        largest = {"+": 60, "-": 10, "/": 10, "x": self.pick((100, 100, 1000, 1000, 10000))}[operation]
        return str(self.rng.integers(1, largest)), operation * (self.rng.random() < 0.9)

    def word(self, text: str, operation: str = "") -> Picture:
        rng, face = self.rng, self.pick(self.pick(self.families))
        letters = text + (self.pick(SIGN_SPELLINGS[operation]) if operation else "")
        glyphs = [
            open_four(rng) if letter == "4" and rng.random() < 0.12 else face[letter] for letter in letters
        ]
        gap = np.zeros((len(face["0"]), rng.integers(0, 9)), np.uint8)
        word = np.hstack([part for glyph in glyphs for part in (gap, glyph)][1:])
        return cv2.dilate(word, None) if rng.random() < 0.15 else word

    def set(
        self, word: Picture, height: float, widest: float, centre: ArrayLike = (0, 0), stray: float = 0
    ) -> Picture:
        rng = self.rng
        stretch = rng.uniform(0.5, 0.85) if rng.random() < 0.2 else rng.uniform(0.82, 1.2)
        scale, most = height * CELL / GLYPH_PIXELS, widest * CELL / word.shape[1]
        # A long number is made to fit by being narrower, or else by being smaller.
        stretch = min(stretch, max(most / scale, 0.4)) if rng.random() < 0.5 else stretch
        scale = min(scale, most / stretch)
        room = np.maximum(0.47 - np.array([GLYPH_PIXELS, word.shape[1] * stretch]) * scale / CELL / 2, 0)
        centre = np.clip(centre + rng.normal(0, stray, 2), -room, room)
        slant = rng.uniform(-0.22, 0) if rng.random() < 0.05 else 0.0
        return placed(word, scale, scale * stretch, centre, slant)

    def written(self, text: str, height: float, centre: ArrayLike) -> Picture:
        rng, glyphs = self.rng, [self._by_hand(character) for character in text]
        tallest = max(map(len, glyphs))
        gaps = rng.integers(0, tallest // 6 + 1, len(glyphs))
        glyph = np.hstack(
            [
                np.pad(each, ((tallest - len(each), 0), (0, gap)))
                for each, gap in zip(glyphs, gaps, strict=True)
            ]
        )
        return self.scrawled(glyph, height, centre)

    def scrawled(self, glyph: Picture, height: float, centre: ArrayLike) -> Picture:
        rng, scale = self.rng, height * CELL / max(glyph.shape)
        across = min(scale * rng.uniform(0.75, 1.3), 0.95 * CELL / glyph.shape[1])
        ink = placed(glyph, scale, across, centre, rng.normal(-0.04, 0.12))
        if rng.random() < 0.3:
            # A pencil skips over the grain of the paper.
            ink = cv2.multiply(ink, rng.integers(110, 256, ink.shape, np.uint8), scale=1 / 255)
        return ink

    def _by_hand(self, character: str) -> Picture:
        rng = self.rng
        if character not in self.hands or rng.random() < 0.3:
            glyph = penned(rng, character)
        else:
            glyph = self.pick(self.hands[character])
            if rng.random() < 0.4:
                glyph = cv2.dilate(np.pad(glyph, 1), np.ones(rng.integers(1, 4, 2), np.uint8))
        scale = rng.uniform(50, 60) / max(glyph.shape)
        return cv2.resize(glyph, (max(round(glyph.shape[1] * scale), 1), max(round(len(glyph) * scale), 1)))
