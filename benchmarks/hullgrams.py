"""Generates HullGrams, prints them at random scales, and solves the prints and simulated photos of them.

python -m benchmarks.hullgrams [ROW...] [--count 50] [--seed 1000] [--unnamed] [--sliding] [--prints]

A row is a version's id, `any-angle` or `circles`. Times are CPU seconds, for reading and solving together.
"""

import argparse
import random
import time
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
import shapely

import puzzlelens
from benchmarks.tangrams import TIME_LIMIT, ending_of, in_pixels, printed, report
from puzzlelens.actions.solving import solve_found
from puzzlelens.results.records import Found
from solver.catalogue import genres_named
from solver.genres.silhouettes import VERSIONS
from tools.simulate.photos import Damage, photograph
from vision.find.silhouettes.reader import with_pieces
from vision.input.page import Page
from vision.pipeline import read_page

MOST_SECONDS = 10
# The sets of a row take turns as the seed counts up.
SETS = {
    "any-angle": [
        ("4 squares", "any"),
        ("5 squares", "any"),
        ("4 trapezoids", "any"),
        ("3 squares, 2 triangles", "any"),
        ("4 pentagons", "any"),
        ("5 rhombi", "any"),
        ("tangram", "any"),
    ],
    "circles": [
        ("4 circles", None),
        ("6 circles", None),
        ("2 squares, 2 circles", "any"),
        ("3 squares, 2 circles", 90),
        ("3 triangles, 2 circles", "any"),
        ("3 trapezoids, 1 circle", 45),
        ("1 circle-2, 3 circles, 1 hexagon", "any"),
    ],
}


def damage_of(rng):
    return Damage(
        tilt=rng.uniform(0, 30),
        rotation=rng.uniform(0, 360),
        curl=rng.uniform(0, 0.02),
        shadow=rng.uniform(0, 0.45),
        glare=rng.uniform(0, 0.3),
        blur=rng.uniform(0.6, 1.4),
    )


def puzzle_of(row, seed, sliding):
    if row not in SETS:
        return puzzlelens.generate(row, seed=seed, sliding=sliding)
    pieces, step = SETS[row][seed % len(SETS[row])]
    return puzzlelens.generate("hullgrams", seed=seed, pieces=pieces, step=step, sliding=sliding)


def pictures_of(puzzle, seed):
    """A print and then a photo of it, each with its kind and the hull in its pixels."""
    rng = random.Random(seed)
    page, truth = printed([shapely.Polygon(puzzle.silhouette.outlines[0])], size=rng.uniform(250, 800))
    yield "prints", page, truth
    photo = photograph(page, seed, damage_of(rng))
    yield "simulated photos", photo.picture, shapely.transform(truth.segmentize(20), photo.to_photo).buffer(0)


def solved(picture, puzzle, named):
    """Through the product's own reading and solving, with the pieces given as options give them."""
    boards = read_page(Page(picture), genres_named(puzzle.genre if named else None), forced=named).boards
    if len(boards) != 1:
        return None
    (board,) = boards
    if puzzle.pieces:
        board = with_pieces(board, replace(puzzle, silhouette=board.puzzle.silhouette))
    return solve_found(Found(board.puzzle, reading=board), TIME_LIMIT)


def measured(name, picture, truth, puzzle, named):
    started, genre = time.process_time(), puzzle.genre
    result = solved(picture, puzzle, named)
    seconds = time.process_time() - started
    if result is None or result.solution is None:
        return name, ending_of(result), 0.0, seconds
    if puzzle.pieces and seconds > MOST_SECONDS:
        return name, "solved too slowly", 0.0, seconds
    # Whatever upright squares can make, those that may also turn can make.
    if result.puzzle.genre not in (genre, genre.replace("2", "1")):
        return name, f"solved as {result.puzzle.genre}", 0.0, seconds
    hull = shapely.multipoints(np.vstack([piece.exterior.coords for piece in in_pixels(result)])).convex_hull
    return name, ending_of(result), (hull & truth).area / (hull | truth).area, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1000, help="seeds below 1000 are for tuning")
    parser.add_argument("--unnamed", action="store_true", help="give no genre; for the versions")
    parser.add_argument("--sliding", action="store_true", help="deal the harder figures")
    parser.add_argument("--prints", action="store_true", help="leave out the photos")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for row in options.rows or (*VERSIONS, *SETS):
        results = {}
        for seed in range(options.seed, options.seed + options.count):
            puzzle = puzzle_of(row, seed, options.sliding)
            for kind, picture, truth in islice(pictures_of(puzzle, seed), 1 if options.prints else None):
                measure = measured(seed, picture, truth, puzzle, not options.unnamed)
                results.setdefault(kind, []).append(measure)
        for kind, measures in results.items():
            report(f"{row}, {kind}", measures)


if __name__ == "__main__":
    main()
