"""Adds the pieces that hold no corner of the figure, each against one that is already laid."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from solver.engine.budget import Budget
from solver.silhouettes.hulls.free.goal import Goal
from solver.silhouettes.hulls.free.poses import Poses, gaps, joined, picked, unit
from solver.silhouettes.hulls.free.refining import Layouts

_TRIES = 16
# The share of tries that lie side to side with their neighbour, as pieces in a tight place do.
_FLUSH = 0.5


def completed(layouts: Layouts, goal: Goal, rng: Generator, budget: Budget) -> Layouts:
    """Each piece takes the place, of a few, in which it overlaps and sticks out least."""
    stock, each = layouts.poses.stock, np.arange(len(layouts))
    directions = (unit(layouts.scale).conj()[:, None] * goal.directions)[:, None]
    limits = (goal.reach / np.abs(layouts.scale)[:, None])[:, None]
    while layouts.pieces < len(stock.kind_of_piece):
        budget.check()
        laid = layouts.poses
        tries = _against(laid, rng)
        outside = np.maximum((tries.reach(directions) - limits).max(axis=-1), 0)
        overlaps = np.minimum(gaps(tries[:, :, None], laid[:, None]), 0)
        best = (outside**2 + (overlaps**2).sum(axis=-1)).argmin(axis=1)
        layouts = replace(layouts, poses=joined([laid, tries[each, best][:, None]], axis=1))
    return layouts


def _against(laid: Poses, rng: Generator) -> Poses:
    """For each layout, tries of one of the pieces that it lacks."""
    stock, shape, each = laid.stock, (len(laid), _TRIES), np.arange(len(laid))[:, None]
    used = (laid.kinds[..., None] == stock.kind_of_face).sum(axis=1)
    lacking = used < np.bincount(stock.kind_of_piece)[stock.kind_of_face]
    kinds = stock.kind_of_face[(lacking * (1 + rng.random(lacking.shape))).argmax(axis=1)]
    faces = (
        (kinds[:, None, None] == stock.kind_of_face) * (1 + rng.random((*shape, lacking.shape[1])))
    ).argmax(-1)
    hosts = laid[each, rng.integers(laid.faces.shape[1], size=shape)]
    flush = (rng.random(shape) < _FLUSH) & (hosts.radii == 0)
    host_side, own_side = (rng.integers(stock.sides[own]) for own in (hosts.faces, faces))
    away = np.where(flush, picked(hosts.normals, host_side), np.exp(2j * np.pi * rng.random(shape)))
    angles = np.where(flush, np.angle(-away / stock.normals[faces, own_side]), 2 * np.pi * rng.random(shape))
    tries = Poses(stock, faces, np.zeros(shape, complex), stock.snapped(faces, angles))
    # A hair to one side or the other picks the end at which two sides line up.
    hair = np.exp(1j * rng.normal(0, 1e-6, shape))
    return tries.moved(hosts.tips(away * hair) - tries.tips(-away / hair))
