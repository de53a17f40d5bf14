"""Generates HullGrams, prints them at random scales, and solves the prints and simulated photos of them.

python -m benchmarks.hullgrams [GENRE...] [--count 50] [--seed 1000] [--unnamed]
"""

import argparse
import random
import time

import cv2
import numpy as np
import shapely

import puzzlelens
from benchmarks.tangrams import ending_of, in_pixels, printed, report, solved
from solver.genres.silhouettes import VERSIONS
from tools.simulate.photos import Damage, photograph


def damage_of(rng):
    return Damage(
        tilt=rng.uniform(0, 30),
        rotation=rng.uniform(0, 360),
        curl=rng.uniform(0, 0.02),
        shadow=rng.uniform(0, 0.45),
        glare=rng.uniform(0, 0.3),
        blur=rng.uniform(0.6, 1.4),
    )


def pictures_of(genre, seed):
    """A print and a photo of it, each with the hull in its pixels."""
    rng = random.Random(seed)
    hull = shapely.Polygon(puzzlelens.generate(genre, seed=seed).silhouette.outlines[0])
    page, truth = printed([hull], size=rng.uniform(250, 800))
    photo = photograph(page, seed, damage_of(rng))
    in_photo = shapely.transform(truth.segmentize(20), photo.to_photo).buffer(0)
    return {"prints": (page, truth), "simulated photos": (photo.picture, in_photo)}


def measured(name, picture, truth, genre, given):
    started = time.perf_counter()
    result = solved(picture, given)
    seconds = time.perf_counter() - started
    if result is None or result.solution is None:
        return name, ending_of(result), 0.0, seconds
    # Whatever upright squares can make, those that may also turn can make.
    if result.puzzle.genre not in (genre, genre.replace("2", "1")):
        return name, f"solved as {result.puzzle.genre}", 0.0, seconds
    hull = shapely.multipoints(np.vstack([piece.exterior.coords for piece in in_pixels(result)])).convex_hull
    return name, ending_of(result), (hull & truth).area / (hull | truth).area, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", metavar="GENRE")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1000, help="seeds below 1000 are for tuning")
    parser.add_argument("--unnamed", action="store_true", help="give no genre")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for genre in options.genres or VERSIONS:
        results = {}
        for seed in range(options.seed, options.seed + options.count):
            for kind, (picture, truth) in pictures_of(genre, seed).items():
                given = None if options.unnamed else genre
                results.setdefault(kind, []).append(measured(seed, picture, truth, genre, given))
        for kind, measures in results.items():
            report(f"{genre}, {kind}", measures)


if __name__ == "__main__":
    main()
