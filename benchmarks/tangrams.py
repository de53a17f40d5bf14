"""Measures the reading of silhouettes and the Tangram solver: python -m benchmarks.tangrams [--count N]"""

import argparse
import math
import random
import statistics
import time
from itertools import product
from pathlib import Path

import cv2
import numpy as np
import shapely
from shapely import affinity

from puzzlelens.actions.solving import solve_found
from puzzlelens.results import wording
from puzzlelens.results.records import Found
from puzzlelens.results.report import as_json
from solver.catalogue import genres_named
from solver.engine.budget import Budget
from solver.silhouettes.figure import Silhouette
from solver.silhouettes.filling import fill
from solver.silhouettes.pieces import TANGRAM, regular
from tools.simulate.photos import Damage, photograph
from vision.input.files import open_document
from vision.input.page import Page
from vision.mesh import project
from vision.pipeline import read_page

REAL = Path(__file__).resolve().parents[2] / "shared" / "data" / "tangram-silhouettes"
TIME_LIMIT = 30
LEAST_OVERLAP = 0.92
STYLES = ("black", "coloured", "outlined", "seams", "light on dark")


def convex_figures():
    """The 20 convex polygons of 16 half squares: rectangles with corners cut off. The pieces make 13."""
    found = {}
    for width, height in product(range(1, 10), repeat=2):
        for a, b, c, d in product(range(min(width, height) + 1), repeat=4):
            fits = max(a + b, c + d) <= width and max(a + d, b + c) <= height
            if fits and 2 * width * height - a * a - b * b - c * c - d * d == 16:
                sides = [width - a - b, b, height - b - c, c, width - c - d, d, height - d - a, a]
                mirrored = sides[:1] + sides[:0:-1]
                key = min(tuple(s[i:] + s[:i]) for s in (sides, mirrored) for i in range(0, 8, 2))
                ring = [(0, a), (0, width - b), (b, width), (height - c, width)]
                ring += [(height, width - c), (height, d), (height - d, 0), (a, 0)]
                found[key] = tuple(dict.fromkeys(ring))
    return list(found.values())


def unmakeable_figures():
    def box(width):
        return ((0, 0), (0, width), (1, width), (1, 0))

    return {
        "circle": tuple((math.sin(i * math.pi / 45), math.cos(i * math.pi / 45)) for i in range(90)),
        "regular hexagon": regular(6).corners,
        "regular pentagon": regular(5).corners,
        "regular octagon": regular(8).corners,
        "equilateral triangle": regular(3).corners,
        "1x8 strip": box(8),
        "1.3:1 rectangle": box(1.3),
        "1.15:1 rectangle": box(1.15),
    }


def random_figure(seed, pieces=TANGRAM):
    """Each piece lies against an edge of an earlier one, and half of them are slid along it."""
    rng = random.Random(seed)
    order = rng.sample(pieces, len(pieces))
    laid = [shapely.Polygon(order[0].corners)]
    for piece in order[1:]:
        slid, whole, options = rng.random() < 0.5, shapely.union_all(laid), []
        wanted = rng.choice((1, 3, 12))
        while len(options) < wanted:
            own = affinity.scale(shapely.Polygon(piece.corners), rng.choice((1, -1)))
            (start, end, _), (first, second, points) = _edge(rng, rng.choice(laid)), _edge(rng, own)
            along = (end - start) / abs(end - start)
            spare = abs(end - start) - abs(second - first)
            shift = rng.uniform(-0.7, 0.7) + spare * rng.random() if slid else rng.choice((0, spare))
            points = (
                (points - second) * along * abs(first - second) / (first - second) + start + shift * along
            )
            shape = shapely.Polygon(np.column_stack([points.real, points.imag]))
            if not shape.buffer(-1e-6).intersects(whole):
                options.append(shape)
        laid.append(min(options, key=lambda shape: (shape | whole).convex_hull.area))
    angle = rng.choice((0, 45, rng.uniform(0, 360)))
    return [affinity.rotate(shape, angle, origin=(0, 0)) for shape in laid]


def _edge(rng, shape):
    points = np.array(shapely.orient_polygons(shape).exterior.coords) @ (1, 1j)
    index = rng.randrange(len(points) - 1)
    return points[index], points[index + 1], points[:-1]


def merged(shapes):
    return shapely.union_all(shapely.buffer(shapes, 1e-6, join_style="mitre")).simplify(1e-5)


def typed(shapes):
    parts = shapely.get_parts(merged(shapes))
    return Silhouette(
        tuple(tuple(part.exterior.coords[:-1]) for part in parts),
        tuple(tuple(hole.coords[:-1]) for part in parts for hole in part.interiors),
    )


def printed(shapes, style="black", size=600, centre=(500, 650), page=None):
    """An A4 page with the (y, x) shapes on it, and their union in (x, y) pixels."""
    low, high = np.reshape(merged(shapes).bounds, (2, 2))
    zoom = size / (high - low).max()
    shapes = shapely.transform(shapes, lambda points: (points - (low + high) / 2)[:, ::-1] * zoom + centre)
    whole = merged(shapes)
    paper, ink = ((25, 30, 60), (240, 230, 200)) if style == "light on dark" else ((255,) * 3, (0,) * 3)
    page = np.full((1414, 1000, 3), paper, np.uint8) if page is None else page
    colours = [(220, 40, 40), (250, 220, 60), (40, 90, 200), (60, 170, 80), (150, 60, 170), (120, 210, 230)]
    layers = {
        "outlined": [(whole.boundary.buffer(1.5), ink)],
        "seams": [(shape.buffer(-0.7), ink) for shape in shapes],
        "coloured": [(shape, colours[index % len(colours)]) for index, shape in enumerate(shapes)],
    }.get(style, [(whole, ink)])
    for shape, colour in layers:
        left, top, right, bottom = np.add(shape.bounds, (-1, -1, 3, 3)).astype(int)
        fine = _mask(affinity.translate(shape, 0.375 - left, 0.375 - top), (bottom - top, right - left), 4)
        share = cv2.resize(fine.astype(np.float32), None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        crop = page[top:bottom, left:right]
        crop[:] = np.round(crop + share[..., None] * (np.array(colour, float) - crop))
    return page, whole


def _mask(shape, size, zoom=1):
    shapely.prepare(shape)
    rows, columns = np.ogrid[: size[0] * zoom, : size[1] * zoom]
    return shapely.contains_xy(shape, columns / zoom, rows / zoom)


def solved(picture, genre):
    """Through the product's own reading and solving. None if it finds no figure."""
    boards = read_page(Page(picture), genres_named(genre), forced=genre is not None).boards
    return solve_found(Found(boards[0].puzzle, reading=boards[0]), TIME_LIMIT) if len(boards) == 1 else None


def ending_of(result):
    return "not one figure" if result is None else wording.status_line(result)


def in_pixels(result):
    """The solution's pieces, placed by the JSON's `to_image`."""
    to_image = np.array(as_json(result)["to_image"])
    return [shapely.Polygon(project(to_image, np.array(ring)[:, ::-1])) for ring in result.solution.polygons]


def report(title, results):
    """Each result is a name, an ending, an overlap and seconds."""
    good = [overlap for _, _, overlap, _ in results if overlap >= LEAST_OVERLAP]
    seconds = [result[3] for result in results]
    print(
        f"{title}: {len(good)} of {len(results)}; overlap median {statistics.median(good or [0]):.3f}, "
        f"least {min(good, default=0):.3f}; "
        f"time median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s"
    )
    for name, ending, overlap, _ in results:
        if overlap < LEAST_OVERLAP:
            print(f"  missed {name}: {ending}, overlap {overlap:.3f}")


def _from_picture(name, picture, truth, genre="tangram"):
    start = time.perf_counter()
    result = solved(picture, genre)
    ending, seconds = ending_of(result), time.perf_counter() - start
    if result is None or result.solution is None or result.puzzle.genre != "tangram":
        return name, ending, 0.0, seconds
    covered = shapely.union_all(in_pixels(result))
    if isinstance(truth, np.ndarray):
        mask = _mask(covered, truth.shape)
        return name, ending, (mask & truth).sum() / (mask | truth).sum(), seconds
    return name, ending, (covered & truth).area / (covered | truth).area, seconds


def _from_typed(name, silhouette):
    start = time.perf_counter()
    attempt = fill(silhouette, TANGRAM, Budget.of(TIME_LIMIT))
    overlap = attempt.arrangement.overlap if attempt.arrangement else 0.0
    return name, attempt.ending, overlap, time.perf_counter() - start


def _simulated(seed, shapes, damage=None):
    style = STYLES[seed % len(STYLES)]
    page, truth = printed(shapes, style, random.Random(seed).uniform(300, 800))
    if damage:
        photo = photograph(page, seed, damage)
        page, truth = photo.picture, shapely.transform(truth.segmentize(20), photo.to_photo).buffer(0)
    return _from_picture(f"{seed} ({style})", page, truth)


def real():
    if not REAL.is_dir():
        print("Real silhouettes: skipped, as the third-party data is not in ../shared/data")
        return
    pictures = {
        path.name: open_document(path.read_bytes()).page(1).picture for path in sorted(REAL.glob("*.png"))
    }
    for genre in ("tangram", None):
        results = [
            _from_picture(name, pixels, pixels[..., 1] < 128, genre) for name, pixels in pictures.items()
        ]
        report(f"Real silhouettes (sevvalbulburu/Tangram_Solver, MIT), genre {genre or 'not given'}", results)


def convex():
    figures = convex_figures()
    results = [_from_typed(ring, Silhouette((ring,))) for ring in figures]
    made = [ring for ring, ending, _, _ in results if ending == "found"]
    proved = sum(ending == "impossible" for _, ending, _, _ in results)
    print(
        f"Convex polygons of 16 half squares: {len(figures)}; "
        f"{len(made)} made (13 can be), {proved} impossible"
    )
    for title, damage in (("prints", None), ("simulated photos", Damage())):
        results = [_simulated(seed, [shapely.Polygon(ring)], damage) for seed, ring in enumerate(made)]
        report(f"Convex figures, {title}", results)


def unmakeable():
    others = [ring for ring in convex_figures() if _from_typed("", Silhouette((ring,)))[1] != "found"]
    for name, ring in (unmakeable_figures() | {f"convex {i + 1}": r for i, r in enumerate(others)}).items():
        shapes = [shapely.Polygon(ring)]
        tries = [
            _from_typed(name, Silhouette((ring,))),
            _simulated(0, shapes),
            _simulated(5, shapes, Damage()),
        ]
        endings = ", ".join(
            f"{way} {t[1]}" for way, t in zip(("typed", "print", "photo"), tries, strict=True)
        )
        print(f"Cannot be made, {name}: {endings}; at most {max(t[3] for t in tries):.2f} s")


def randoms(seeds):
    figures = {seed: random_figure(seed) for seed in seeds}
    report("Random figures, typed", [_from_typed(seed, typed(shapes)) for seed, shapes in figures.items()])
    for title, damage in (
        ("prints", None),
        ("simulated photos", Damage()),
        ("simulated steep photos", Damage(tilt=30, rotation=20, blur=1.2, shadow=0.45)),
    ):
        report(f"Random figures, {title}", [_simulated(*figure, damage) for figure in figures.items()])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=50, help="random figures")
    parser.add_argument("--seed", type=int, default=1000, help="of the first random figure")
    parser.add_argument("--only", choices=("real", "convex", "unmakeable", "random"))
    options = parser.parse_args()
    cv2.setNumThreads(1)
    seeds = range(options.seed, options.seed + options.count)
    parts = {"real": real, "convex": convex, "unmakeable": unmakeable, "random": lambda: randoms(seeds)}
    for name, part in parts.items():
        if options.only in (None, name):
            part()


if __name__ == "__main__":
    main()
