"""Faces that share most of their features, and symbols for cards."""

from itertools import product
from random import Random

import numpy as np

from tools.pictures.scenes import THINGS, Thing
from tools.pictures.shapes import INK, PAINTS, WHITE, Shape, arc, box, line, oval, polygon, radial


def faces(rng: Random, count: int) -> list[Thing]:
    """Each seed has a few forms of each feature, so many faces differ in only one."""
    wide, tall, apart = rng.uniform(0.62, 0.72), rng.uniform(0.7, 0.8), rng.uniform(0.26, 0.32)
    hair, eyes = rng.choice(PAINTS), (-apart - 0.12j, apart - 0.12j)
    head = oval(rng.choice(((250, 215, 180), (225, 175, 130), (255, 235, 150))), 0.1j, wide, tall)
    features: list[list[Thing]] = [
        [
            [Shape(arc(-0.42j, wide * 0.85, 0.4, 0.5, 1), hair)],
            [box(hair, -0.38 - 0.92j, 0.38 - 0.5j), line(-0.7 - 0.5j, 0.7 - 0.5j)],
            [
                polygon(
                    hair,
                    -0.5 - 0.45j,
                    -0.5 - 0.9j,
                    -0.25 - 0.65j,
                    -0.95j,
                    0.25 - 0.65j,
                    0.5 - 0.9j,
                    0.5 - 0.45j,
                )
            ],
            [line(x - 0.5j, 1.5 * x - 0.95j) for x in (-0.2, 0, 0.2)],
        ],
        [
            [oval(INK, eye, 0.08) for eye in eyes],
            [oval(WHITE, eye, 0.19) for eye in eyes] + [oval(INK, eye, 0.04) for eye in eyes],
            [line(eye - 0.17, eye + 0.17) for eye in eyes],
            [box(INK, eye - 0.19 - 0.1j, eye + 0.19 + 0.12j) for eye in eyes],
        ],
        [[line(0, -0.14 + 0.28j, 0.1 + 0.28j)], [oval(PAINTS[0], 0.2j, 0.14)], [oval(INK, 0.2j, 0.07)]],
        [
            [Shape(arc(0.42j, 0.32, 0.24, 0.03, 0.47))],
            [Shape(arc(0.68j, 0.3, 0.22, 0.53, 0.97))],
            [oval(INK, 0.58j, 0.12)],
            [Shape(arc(0.46j, 0.32, 0.26, 0, 0.5), WHITE)],
        ],
        [[], [oval(head.fill or WHITE, side * (wide + 0.09) + 0.1j, 0.12, 0.2) for side in (-1, 1)]],
    ]
    forms = [rng.sample(options, min(len(options), 3)) for options in features]
    return [
        [head, *(shape for part in parts for shape in part)]
        for parts in rng.sample(list(product(*forms)), count)
    ]


def symbols(rng: Random, count: int) -> list[Thing]:
    """No two have the same outline and the same mark inside, whatever their colours."""

    def lobed(lobes: int) -> list[float]:
        return list(0.78 + 0.22 * np.cos(np.arange(90) * np.pi / 45 * lobes))

    outlines = [
        *([1.0] * sides for sides in (3, 4, 40)),
        *([1, 0.58] * points for points in (4, 5, 7)),
        *map(lobed, (2, 3, 4, 6)),
    ]
    marks: list[Thing] = [
        [],
        [oval(INK, 0, 0.22)],
        [oval(WHITE, 0, 0.38)],
        [box(INK, -0.1 - 0.45j, 0.1 + 0.45j)],
        [box(INK, -0.08 - 0.45j, 0.08 + 0.45j), box(INK, -0.45 - 0.08j, 0.45 + 0.08j)],
        [oval(INK, at, 0.14) for at in (-0.3j, 0.3j)],
    ]
    plain = [[radial(rng.choice(PAINTS), 0, radii), *mark] for radii, mark in product(outlines, marks)]
    return rng.sample([*plain, *(thing(rng) for thing in THINGS[:-1])], count)
