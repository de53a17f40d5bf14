"""Graph puzzles as other people might print them, drawn without our printer and on no grid."""

import math
from itertools import combinations
from random import Random

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFont

from solver.puzzle.patches import contacts

SIZE = 1300, 1000
PALETTES = (
    ("#e03030", "#30a040", "#3050d0", "#f0e030", "#f09020"),
    ("#f4a0a0", "#a0e0a0", "#a0c0f4", "#ffffff"),
    ("#103090", "#80a8ff", "#d02020", "#f0e030"),
    ("#ffffff", "#b4b4b4", "#646464"),
)


class Sheet:
    """Drawn at twice the size, for smooth edges."""

    def __init__(self, title):
        self.image = Image.new("RGB", (2 * SIZE[0], 2 * SIZE[1]), "white")
        self.pen = ImageDraw.Draw(self.image)
        self.text((80, 60), title, 34, "lm")

    def text(self, at, text, size, anchor="mm"):
        self.pen.text((2 * at[0], 2 * at[1]), text, "black", ImageFont.load_default(2 * size), anchor)

    def line(self, points, width, colour="black"):
        self.pen.line([(2 * x, 2 * y) for x, y in points], colour, round(2 * width))

    def box(self, at, across, down, radius, fill="white"):
        corners = [2 * (at[0] - across), 2 * (at[1] - down), 2 * (at[0] + across), 2 * (at[1] + down)]
        if across == down:
            self.pen.ellipse(corners, fill, "black", 4)
        else:
            self.pen.rounded_rectangle(corners, 2 * radius, fill, "black", 4)

    @property
    def picture(self):
        return np.array(self.image.reduce(2))


def _scattered(rng, pairs, left, radius):
    """Ten pegs, with no band too near a peg that is not its own."""
    while True:
        angles = [(n + rng.uniform(-0.25, 0.25)) * math.tau / 10 for n in rng.sample(range(10), 10)]
        pegs = [(left + 270 * math.cos(a) * rng.uniform(0.85, 1), 480 + 330 * math.sin(a)) for a in angles]
        others = (shapely.MultiPoint([peg for n, peg in enumerate(pegs) if n not in pair]) for pair in pairs)
        lines = (shapely.LineString([pegs[a], pegs[b]]) for a, b in pairs)
        if all(line.distance(rest) > 1.4 * radius for line, rest in zip(lines, others, strict=True)):
            return pegs


def pegs_print(seed, title="5. Elastic Bands   5 points", loose_end=False):
    """With the numbers that are joined, and where each peg of the second network stands."""
    rng, sheet = Random(seed), Sheet(title)
    pairs = sorted({*((n, n + 1) for n in range(9)), *rng.sample(list(combinations(range(10), 2)), 8)})
    radius, weight, fill = rng.uniform(16, 26), rng.uniform(1.5, 4), rng.choice(["white", "white", "#e0e0e0"])
    for left, label in ((340, "A"), (960, "B")):
        pegs = _scattered(rng, pairs, left, radius)
        sheet.text((left, 900), f"Figure {label}", 26)
        for a, b in pairs:
            sheet.line([pegs[a], pegs[b]], weight, "#303030")
        if loose_end:
            sheet.line([pegs[0], (pegs[0][0] + 5, 870)], weight)
        for number, peg in enumerate(pegs, 1):
            sheet.box(peg, radius, radius, radius, fill)
            sheet.text(peg, str(number) * (label == "A"), round(1.05 * radius))
    return sheet.picture, {(a + 1, b + 1) for a, b in pairs}, pegs


def boxes_print(seed):
    """With the names, and the pairs of boxes that are linked, each by where it stands."""
    rng, sheet = Random(seed), Sheet("4. Band It")
    names = ["The Moths", "UB40", "Kudzu", "Deep Pylon", "ZEBRA", "Vixen"]
    boxes = [
        (x + rng.uniform(-20, 20), y + rng.uniform(-20, 20)) for y in (400, 760) for x in (220, 640, 1060)
    ]
    pairs, corner = [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (2, 5), (0, 4), (1, 3)], rng.choice([0, 14])
    circles = [
        np.add(np.multiply(boxes[a], share), np.multiply(boxes[b], 1 - share))
        for (a, b), share in zip(pairs, [0.5] * 6 + [0.68] * 2, strict=True)
    ]
    for a, b in pairs:
        sheet.line([boxes[a], boxes[b]], 2.5)
    # One link goes round two corners.
    sheet.line([boxes[3], (boxes[3][0], 900), (boxes[5][0], 900), boxes[5]], 2.5)
    for at in (*circles, (640, 900)):
        sheet.box(at, 21, 21, 21)
    for at in boxes:
        sheet.box(at, 95, 32, corner)
    for number, name in enumerate(names):
        at = (150 + 330 * (number % 3), 180 + 50 * (number // 3))
        sheet.text(at, name, 28, "lm") if seed % 2 else None
    sheet.text((100, 200), "" if seed % 2 else ", ".join(names), 28, "lm")
    return sheet.picture, names, {*pairs, (3, 5)}, boxes


def quilt_print(seed):
    """Bricks in slanting courses. With a point of each patch, its colour, and the pairs that meet."""
    rng, sheet = Random(seed), Sheet("19. Patchwork Quilt")
    palette, seam = PALETTES[seed % len(PALETTES)], ("black", "white", None)[seed % 3]
    whole, shapes = shapely.box(150, 160, 1150, 910), []
    for row in range(5):
        top, cuts = 160 + 150 * row, [0, *(310 + 80 * (row % 2) + 160 * n for n in range(5)), 1300]
        slants = [rng.uniform(-22, 22) for _ in cuts]
        for (a, one), (b, other) in zip(
            zip(cuts, slants, strict=True), zip(cuts[1:], slants[1:], strict=True), strict=False
        ):
            brick = shapely.Polygon(
                [(a + one, top), (b + other, top), (b - other, top + 150), (a - one, top + 150)]
            )
            shapes.append(brick & whole)
    pairs = contacts([tuple((y, x) for x, y in shape.exterior.coords[:-1]) for shape in shapes])
    colours = {}
    seam = "black" if "#ffffff" in palette else seam
    while len(colours) < len(shapes):
        patch = len(colours)
        free = [c for c in palette if seam or all(colours.get(a) != c for a, b in pairs if b == patch)]
        colours[patch] = rng.choice(free)
    for patch, shape in enumerate(shapes):
        sheet.pen.polygon([(2 * x, 2 * y) for x, y in shape.exterior.coords], colours[patch])
    for shape in shapes if seam else ():
        sheet.line(shape.exterior.coords, 4, seam)
    return sheet.picture, [shape.centroid.coords[0] for shape in shapes], list(colours.values()), set(pairs)
