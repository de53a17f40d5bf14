"""Lays out each picture genre on a page, in a manner that the seed picks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain, combinations
from math import ceil
from pathlib import Path
from random import Random
from string import ascii_uppercase

import cv2
import numpy as np
import reportlab
from PIL import Image, ImageDraw, ImageFont

from tools.pictures.faces import faces, symbols
from tools.pictures.scenes import Thing, changed, scene
from tools.pictures.shapes import INK, render
from vision.arrays import Floats, Picture

HOUSE_FONT = str(Path(reportlab.__file__).with_name("fonts") / "Vera.ttf")
MARGIN, TOP = 90, 190
# A change that a person can be asked to see alters this many pixels by this many levels.
VISIBLE_PIXELS, VISIBLE_LEVELS = 60, 90
TRIES = 30


@dataclass
class Sheet:
    image: Image.Image
    font: str
    findings: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """What the genre should report."""
    places: list[Floats] = field(default_factory=list)
    """The (x, y) of everything that the answer outlines."""

    @classmethod
    def titled(cls, title: str, width: int, height: int, font: str) -> "Sheet":
        sheet = cls(Image.new("RGB", (width + 2 * MARGIN, height + TOP + MARGIN), "white"), font)
        sheet.write(title, (MARGIN, TOP - 85), 50, "ls")
        return sheet

    @property
    def picture(self) -> Picture:
        return np.asarray(self.image)

    def write(self, text: str, at: tuple[float, float], size: int, anchor: str) -> None:
        ImageDraw.Draw(self.image).text(at, text, INK, ImageFont.truetype(self.font, size), anchor)

    def put(
        self, picture: Picture, x: int, y: int, frame: int, label: str = "", *, inside: bool = False
    ) -> Floats:
        """Returns the top left corner on the page."""
        x, y, (height, width) = x + MARGIN, y + TOP, picture.shape[:2]
        self.image.paste(Image.fromarray(picture), (x, y))
        if frame:
            ImageDraw.Draw(self.image).rectangle((x, y, x + width, y + height), outline=INK, width=frame)
        size = int(np.clip(width / 8, 17, 26))
        if inside:
            self.write(label, (x + 7, y + 7), size, "lt")
        else:
            self.write(label, (x + width / 2, y + height + 9), size, "mt")
        return np.array([x, y], float)


def _versions(
    rng: Random, things: list[Thing], count: int, draw: Callable[[list[Thing]], Picture], apart: int = 0
) -> list[tuple[int, Thing, Floats]]:
    """Visible changes to different things, each with the middle of what it alters.

    Changes to one picture are kept `apart` by some pixels, so that a person can count them.
    """
    original, found = draw(things).astype(np.int16), []
    taken = np.zeros(original.shape[:2], bool)
    for index in rng.sample(range(1, len(things)), len(things) - 1):
        for _ in range(TRIES * (len(found) < count)):
            thing = changed(rng, things[index])
            other = draw([*things[:index], thing, *things[index + 1 :]])
            altered = np.argwhere(np.abs(other - original).max(axis=2) > VISIBLE_LEVELS)
            if len(altered) >= VISIBLE_PIXELS:
                if apart and taken[tuple(altered.T)].any():
                    break
                (top, left), (bottom, right) = (
                    np.maximum(altered.min(axis=0) - apart, 0),
                    altered.max(axis=0) + apart,
                )
                taken[top:bottom, left:right] = True
                found.append((index, thing, (altered.min(axis=0) + altered.max(axis=0))[::-1] / 2))
                break
    return found


def _painter(rng: Random, width: int, height: int, coloured: bool) -> Callable[[list[Thing]], Picture]:
    pen = rng.uniform(1.8, 2.8)
    return lambda things: render(chain(*things), width, height, pen, coloured=coloured)


def ice_fishing(seed: int, font: str = HOUSE_FONT) -> Sheet:
    rng = Random(seed)
    width, height, gap, inside = 380, rng.choice((310, 380)), rng.randint(24, 40), rng.random() < 0.4
    draw, frame = _painter(rng, width, height, rng.random() < 0.5), rng.randint(3, 5)
    things = scene(rng, height / width, 4 if width == height else 5, grounded=True)
    versions: list[tuple[int, Thing, Floats] | None] = [*_versions(rng, things, 15, draw), None]
    rng.shuffle(versions)
    sheet = Sheet.titled("9. Ice Fishing", 4 * (width + gap) - gap, 4 * (height + gap + 26), font)
    for number, (version, letter) in enumerate(zip(versions, ascii_uppercase, strict=False)):
        shown = [
            version[1] if version and index == version[0] else thing for index, thing in enumerate(things)
        ]
        x, y = number % 4 * (width + gap), number // 4 * (height + gap + 26)
        corner = sheet.put(draw(shown), x, y, frame, letter, inside=inside)
        if version:
            sheet.places.append(corner + version[2])
        else:
            sheet.findings["original"] = (letter,)
    return sheet


def spot_the_difference(seed: int, font: str = HOUSE_FONT) -> Sheet:
    rng = Random(seed)
    is_stacked, coloured, frame = rng.random() < 0.5, rng.random() < 0.5, rng.choice((0, 4))
    width, height, gap = *((960, 640) if is_stacked else (760, 880)), rng.randint(20, 70)
    draw = _painter(rng, width, height, coloured)
    things = scene(rng, height / width, 6 if is_stacked else 5, grounded=rng.random() < 0.6)
    changes = _versions(rng, things, rng.randint(5, 10), draw, apart=85)
    x, y = (0, height + gap) if is_stacked else (width + gap, 0)
    sheet = Sheet.titled(
        rng.choice(("Spot the difference", "Find the differences!")), x + width, y + height, font
    )
    other = {index: thing for index, thing, _ in changes}
    corners = (
        sheet.put(draw(things), 0, 0, frame),
        sheet.put(draw([other.get(index, thing) for index, thing in enumerate(things)]), x, y, frame),
    )
    sheet.places = [corner + middle for corner in corners for *_, middle in changes]
    return sheet


def closer_look(seed: int, font: str = HOUSE_FONT) -> Sheet:
    rng = Random(seed)
    width, height, side, step = 1320, 960, 180, 228
    cut, turns, is_above = rng.randint(95, 170), rng.choice((1, 4, 4)), rng.random() < 0.3
    things = scene(rng, height / width, rng.randint(9, 12), grounded=True)
    large = render(chain(*things), width, height, rng.uniform(1.8, 2.8), coloured=rng.random() < 0.5)
    sheet = Sheet.titled("13. A Closer Look", width, height + 2 * (step + 20) + 30, font)
    corner = sheet.put(large, 0, is_above * (2 * (step + 20) + 20), 4)
    for number, letter in enumerate(ascii_uppercase[:12]):
        while True:
            at = np.array([rng.randrange(8, width - cut - 8), rng.randrange(8, height - cut - 8)])
            detail, middle = large[at[1] : at[1] + cut, at[0] : at[0] + cut], corner + at + cut / 2
            if (detail.max(axis=2) < 110).mean() > 0.05 and all(
                np.abs(middle - p).max() > cut for p in sheet.places
            ):
                break
        shown = np.rot90(
            cv2.resize(detail, (side, side), interpolation=cv2.INTER_CUBIC), rng.randrange(turns)
        )
        sheet.put(
            shown, number % 6 * step, (not is_above) * (height + 50) + number // 6 * (step + 20), 3, letter
        )
        sheet.places.append(middle)
    return sheet


def making_faces(seed: int, font: str = HOUSE_FONT) -> Sheet:
    rng = Random(seed)
    kinds, twice, across, side = faces(rng, 48), rng.randint(3, 6), rng.choice((10, 12, 14)), 124
    frame, inside, coloured, pen = (
        rng.choice((0, 3)),
        rng.random() < 0.5,
        rng.random() < 0.5,
        rng.uniform(2, 3),
    )
    drawn = [
        render((s.placed(0.5 + 0.54j, 0.41) for s in face), side, side, pen, coloured=coloured)
        for face in kinds
    ]
    order = [*range(48), *range(48), *range(twice, 48)]
    rng.shuffle(order)
    right, down = side + 18 * bool(frame), side + (18 if inside else 40)
    sheet = Sheet.titled("1. Making Faces", across * right, ceil(len(order) / across) * down, font)
    for number, kind in enumerate(order):
        x, y = number % across * right, number // across * down
        corner = sheet.put(drawn[kind], x, y, frame, str(number + 1), inside=inside)
        sheet.places += [corner + side / 2] * (kind < twice)
    sheet.findings["twice"] = _pair_names(
        [[n for n, k in enumerate(order) if k == kind] for kind in range(twice)]
    )
    return sheet


def match_maker(seed: int, font: str = HOUSE_FONT) -> Sheet:
    """Cards share symbols with others than their partners too, in ways that leave only one pairing."""
    rng = Random(seed)
    order = rng.sample(range(14), 14)
    pairs = [(order[at], order[at + 1]) for at in range(0, 14, 2)]
    # Each pair's second card shares only with earlier pairs, so the first pair is forced, and so on.
    decoys = [(pairs[early][0], rng.choice(pairs[late])) for early, late in combinations(range(7), 2)]
    hands: list[list[int]] = [[] for _ in order]
    for symbol, cards in enumerate([*pairs, *rng.sample(decoys, 8)]):
        for card in cards if all(len(hands[card]) < 5 for card in cards) else ():
            hands[card].append(symbol)
    drawings, spare = symbols(rng, 68), iter(range(15, 68))
    across, side, gap, coloured = rng.choice((4, 5)), 330, rng.randint(26, 44), rng.random() < 0.5
    sheet = Sheet.titled(
        "11. Match Maker", across * (side + gap) - gap, ceil(14 / across) * (side + gap + 24), font
    )
    for card, hand in enumerate(hands):
        hand += [next(spare) for _ in range(5 - len(hand))]
        spots = rng.sample([0.5 + 0.5j, *(0.5 + 0.5j + 0.39 * 1j ** (turn + 0.5) for turn in range(4))], 5)
        shapes = []
        for symbol, spot in zip(hand, spots, strict=True):
            scale = rng.uniform(0.1, 0.145) * 1j ** rng.uniform(0, 4)
            shapes += [shape.placed(spot, scale) for shape in drawings[symbol]]
        x, y = card % across * (side + gap), card // across * (side + gap + 24)
        corner = sheet.put(render(shapes, side, side, 2.4, coloured=coloured), x, y, 4, str(card + 1))
        sheet.places += [
            corner + side * np.array([s.real, s.imag]) for n, s in zip(hand, spots, strict=True) if n < 7
        ]
    sheet.findings["pairs"] = _pair_names(pairs)
    return sheet


def _pair_names(pairs: Sequence[Sequence[int]]) -> tuple[str, ...]:
    return tuple(f"{first + 1} and {second + 1}" for first, second in sorted(map(sorted, pairs)))


SHEETS: dict[str, tuple[str, Callable[[int, str], Sheet]]] = {
    "details": ("closer-look", closer_look),
    "faces": ("making-faces", making_faces),
    "sixteen": ("ice-fishing", ice_fishing),
    "two": ("ice-fishing", spot_the_difference),
    "cards": ("match-maker", match_maker),
}
"""By the name of its sample, each with its genre."""
SAMPLE_SEEDS = {"details": 4, "faces": 4, "sixteen": 1, "two": 4, "cards": 9}
