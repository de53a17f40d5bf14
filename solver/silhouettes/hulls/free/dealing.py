"""Lays pieces against one another at random, at any angle that the rules allow."""

from random import Random

import numpy as np

from solver.silhouettes.arcs import Circle
from solver.silhouettes.hulls.free.poses import Poses, Stock, gaps, joined

# The shares of joints that are side to side, and in the harder setting, slid.
_FLUSH, _SLID = 0.3, 0.5
# A slide stops short of the ends of a side, or it would pass for a badly laid corner.
SLIDE = (0.2, 0.8)
_EXACT = 1e-9
# Pieces that swing freely straggle, so the nearest of several places is taken.
_PLACES = 3


def random_poses(stock: Stock, random: Random, *, sliding: bool) -> Poses:
    """In the order of the set. Each touches an earlier one, corner to corner unless it is slid."""
    order = random.sample(range(len(stock.kind_of_piece)), len(stock.kind_of_piece))
    faces = [
        random.choice(np.flatnonzero(stock.kind_of_face == stock.kind_of_piece[i]).tolist()) for i in order
    ]
    laid = _posed(stock, faces[0], random.uniform(0, 2 * np.pi))
    for face in faces[1:]:
        clear = laid[:0]
        while not clear:
            slid = sliding and random.random() < _SLID
            tries = joined(
                [_against(laid[[random.randrange(len(laid))]], face, random, slid) for _ in range(_PLACES)]
            )
            clear = tries[gaps(tries[:, None], laid[None]).min(axis=1) > -_EXACT]
        laid = joined([laid, clear[[np.abs(clear.at - laid.at.mean()).argmin()]]])
    return laid[np.argsort(order)]


def _posed(stock: Stock, face: int, angle: float) -> Poses:
    faces = np.array([face])
    return Poses(stock, faces, np.zeros(1, complex), stock.snapped(faces, np.array([angle])))


def _against(host: Poses, face: int, random: Random, slid: bool) -> Poses:
    """Two convex pieces touch, and do not overlap, where their tips in opposite directions meet."""
    stock, sides = host.stock, int(host.stock.sides[host.faces[0]])
    side, flush = random.randrange(sides), sides > 1 and stock.sides[face] > 1 and random.random() < _FLUSH
    away = host.normals[:, side] if sides > 1 and (flush or slid) else np.exp([2j * np.pi * random.random()])
    facing = float(np.angle(-away[0] / stock.normals[face, random.randrange(stock.sides[face])]))
    own = _posed(stock, face, facing if flush else random.uniform(0, 2 * np.pi))
    # A hair to one side or the other picks the end at which two sides line up.
    hair = np.exp(random.choice((-1e-10j, 1e-10j)))
    spot = host.tips(away * hair)
    if slid and sides > 1:
        start, end = host.cores[:, side], host.cores[:, (side + 1) % sides]
        spot = start + random.uniform(*SLIDE) * (end - start)
    return own.moved(spot - own.tips(-away / hair))


def corner_circles(poses: Poses) -> list[list[Circle]]:
    """For each piece in piece units: its corners as circles of no radius, or the circle that it is."""
    stock = poses.stock
    return [
        [(point.real, point.imag, radius) for point in (core[:sides] * stock.unit).tolist()]
        for core, sides, radius in zip(
            poses.cores, stock.sides[poses.faces], (poses.radii * stock.unit).tolist(), strict=True
        )
    ]
