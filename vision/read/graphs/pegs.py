"""Reads networks of pegs, and the numbers in them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np
import scipy

from solver.clues.graphs import Pegs
from solver.puzzle.puzzle import EMPTY
from vision.arrays import Floats
from vision.find.graphs.links import find_links
from vision.find.graphs.nodes import DIAMETER, Sketch, sampled
from vision.network.patches import ink_box, patch, read_patches
from vision.read.doubts import doubt_among
from vision.read.graphs.drawn import Drawn, is_filled, networks_of, on_grid
from vision.read.tokens import token_chances

# No number is ruled out by the network alone. With more than this share so unlikely, they are not numbers.
_LEAST_CHANCE, _ILLEGIBLE_SHARE = 1e-4, 0.25
_ENLARGED = 2


def read_pegs(genre: str, found: Sketch, ways: Sequence[complex]) -> Iterator[Drawn]:
    """`ways` are those in which the rows may run. Of several, the numbers show the right one."""
    sketch = replace(found, boxes=found.boxes[:0])
    traced, filled = find_links(sketch), is_filled(sketch)
    for networks in _puzzles(sketch, networks_of(sketch, traced), filled):
        numbered = [peg for network in networks for peg in network if filled[peg]]
        numbers = Pegs.own_tokens[: max(*map(len, networks), sum(map(len, networks)) // 2)]
        seen = {way: _chances(sketch, numbered, way, numbers) for way in ways}
        way = max(ways, key=lambda way: np.log(seen[way].max(axis=1)).sum())
        chances = dict(zip(numbered, seen[way], strict=True))
        for network in networks:
            if len(own := [peg for peg in network if filled[peg]]) <= len(numbers):
                chances.update(zip(own, _each_once([chances[peg] for peg in own]), strict=True))
        read = {peg: numbers[own.argmax()] for peg, own in chances.items()}
        tokens = {peg: read.get(peg, EMPTY) for network in networks for peg in network}
        drawn, cells = on_grid(genre, sketch, traced, tokens, way)
        doubts = (
            doubt_among(cells[peg], dict(zip(numbers, own.tolist(), strict=True)))
            for peg, own in chances.items()
        )
        unlikely = sum(
            own[chances[peg].argmax()] < 0.01 for peg, own in zip(numbered, seen[way], strict=True)
        )
        is_illegible = unlikely > _ILLEGIBLE_SHARE * len(numbered)
        yield replace(
            drawn,
            doubts=(*filter(None, doubts), *drawn.doubts),
            misfit=drawn.misfit
            or (f"its pegs do not show the numbers 1 to {len(numbers)}" if is_illegible else None),
            is_filled_in=len(numbered) == len(tokens),
        )


def _puzzles(sketch: Sketch, networks: Sequence[list[int]], filled: Floats) -> list[list[list[int]]]:
    """Each network with empty pegs goes with the nearest numbered one of its size, if all have one."""

    def middle(network: list[int]) -> complex:
        return complex(*sketch.circles[network].mean(axis=0))

    whole, pairs = [network for network in networks if filled[network].all()], []
    for network in (network for network in networks if network not in whole):
        alike = [
            (abs(middle(other) - middle(network)), other) for other in whole if len(other) == len(network)
        ]
        if not alike:
            return [list(networks)]
        pairs.append([min(alike)[1], network])
    # Networks that are small may be the parts of one.
    return pairs if pairs and all(len(network) > 4 for network in networks) else [list(networks)]


def _chances(sketch: Sketch, pegs: Sequence[int], way: complex, numbers: Sequence[str]) -> Floats:
    if not pegs:
        return np.zeros((0, len(numbers)))
    steps = np.arange(-DIAMETER * _ENLARGED * 0.6, DIAMETER * _ENLARGED * 0.6) / _ENLARGED
    square, patches = steps + 1j * steps[:, None], []
    for peg in pegs:
        ink = sampled(sketch.ink, complex(*sketch.circles[peg]) + square * way)
        # A wide number touches its circle, so the circle is subtracted and not just cut away.
        inward, profile = sketch.radii[peg] - np.abs(square), sketch.profiles[peg]
        ring = np.minimum.accumulate(profile[sketch.radii[peg] :: -1])
        ink = (ink - np.interp(inward, range(len(ring)), ring)) * np.clip((inward - 2) / 2, 0, 1)
        sharp = np.maximum(1.8 * ink - 0.8 * cv2.GaussianBlur(ink, (0, 0), 1.5 * _ENLARGED), 0)
        patches.append(patch(sharp, ink_box(sharp)))
    chances = token_chances(read_patches(patches).as_text(), (EMPTY, *numbers)).chances[0, :, 1:]
    return np.asarray(chances + _LEAST_CHANCE)


def _each_once(chances: Sequence[Floats]) -> list[Floats]:
    """The chance of each number at each peg, by the likeliest numbering that has it there."""
    costs = -np.log(chances)
    best = np.zeros(costs.shape)
    for peg, number in np.ndindex(*costs.shape) if len(chances) else ():
        rest = np.delete(np.delete(costs, peg, axis=0), number, axis=1)
        best[peg, number] = costs[peg, number] + rest[scipy.optimize.linear_sum_assignment(rest)].sum()
    odds = [np.exp(own.min() - own) for own in best]
    return [own / own.sum() for own in odds]
