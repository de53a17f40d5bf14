"""Landscapes full of things, and small changes to them."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

import numpy as np

from tools.pictures.shapes import INK, PAINTS, WHITE, Shape, arc, box, line, oval, polygon, radial

Thing = list[Shape]
"""Drawn from -1 to 1 each way. Its first shape is its body."""


def _house(rng: Random) -> Thing:
    wall, roof, door = rng.sample(PAINTS, 3)
    eaves, side = rng.uniform(-0.4, 0), rng.choice((-1, 1))
    return [
        box(wall, complex(-0.8, eaves), 0.8 + 0.9j),
        box(door, 0.4 * side - 0.9j, complex(0.65 * side, eaves)),
        polygon(roof, complex(-1, eaves), complex(rng.uniform(-0.3, 0.3), -1), complex(1, eaves)),
        box(door, complex(0.15 * side, rng.uniform(0.1, 0.3)), 0.6 * side + 0.9j),
        rng.choice(
            (box(WHITE, -0.6 * side + 0.15j, -0.15 * side + 0.6j), oval(WHITE, 0.4j - 0.4 * side, 0.23))
        ),
    ]


def _tree(rng: Random) -> Thing:
    lobes = 0.7 + 0.07 * np.cos(np.arange(60) * np.pi / 30 * rng.randint(5, 9))
    fruit = [
        oval(rng.choice(PAINTS[:3]), 0.38 * 1j ** (turn + rng.random() / 2) - 0.3j, 0.15)
        for turn in (0, 1.4, 2.7)
    ]
    return [radial(PAINTS[3], -0.3j, lobes), box(PAINTS[6], -0.14 + 0.35j, 0.14 + 1j), *fruit]


def _fish(rng: Random) -> Thing:
    body, fin = rng.sample(PAINTS, 2)
    depth = rng.uniform(0.35, 0.55)
    return [
        oval(body, -0.2, 0.75, depth),
        polygon(fin, 0.5, complex(1, -depth), rng.uniform(0.8, 1), complex(1, depth)),
        polygon(fin, complex(-0.4, -depth), complex(0.2, -depth - 0.4), complex(0.1, 0.05 - depth)),
        oval(INK, -0.6 - 0.08j, 0.09),
        Shape(arc(-0.4, 0.3, depth * 0.8, -0.2, 0.2)),
    ]


def _boat(rng: Random) -> Thing:
    hull, sail, flag = rng.sample(PAINTS, 3)
    return [
        polygon(hull, -1 + 0.4j, 1 + 0.4j, rng.uniform(0.5, 0.8) + 0.9j, -0.6 + 0.9j),
        line(0.4j, -1j),
        polygon(sail, 0.1 - 0.7j, rng.uniform(0.6, 0.95) + 0.25j, 0.1 + 0.25j),
        polygon(flag, -1j, complex(-0.6, rng.uniform(-0.9, -0.6)), -0.5j),
    ]


def _flower(rng: Random) -> Thing:
    petals = 0.3 + 0.35 * np.abs(np.cos(np.arange(80) * np.pi / 80 * rng.randint(4, 7)))
    outer, heart = rng.sample(PAINTS, 2)
    leaf = polygon(PAINTS[3], 0.9j, 0.25 + 0.45j, 0.7 + 0.4j, 0.5 + 0.8j)
    return [radial(outer, -0.35j, petals), line(0.3j, 1j), oval(heart, -0.35j, 0.2), leaf]


def _snowman(rng: Random) -> Thing:
    belly = rng.uniform(0.5, 0.65)
    return [
        oval(WHITE, 0.45j, belly, 0.55),
        oval(WHITE, -0.35j, 0.35),
        box(rng.choice((INK, *PAINTS)), -0.28 - 1j, 0.28 - 0.6j),
        line(belly + 0.3j, complex(1, rng.uniform(-0.4, 0.1))),
        line(-belly + 0.3j, complex(-1, rng.uniform(-0.4, 0.1))),
        oval(INK, 0.4j, 0.1),
    ]


def _van(rng: Random) -> Thing:
    roof = rng.uniform(-0.7, -0.4)
    return [
        polygon(rng.choice(PAINTS), -1 + 0.5j, complex(-1, roof), complex(0.4, roof), 1, 1 + 0.5j),
        *(oval(INK, x + 0.55j, rng.uniform(0.2, 0.26)) for x in (-0.55, 0.55)),
        *(box(WHITE, complex(x, roof + 0.15), x + 0.45 + 0.1j) for x in (-0.8, -0.15)),
    ]


def _kite(rng: Random) -> Thing:
    tail = np.linspace(0.3j, 1j + rng.uniform(-0.8, 0.8), 20) + 0.12 * np.sin(np.linspace(0, 9, 20))
    cloth, patch = rng.sample(PAINTS, 2)
    wing = rng.uniform(0.5, 0.8)
    return [polygon(cloth, -1j, wing - 0.5j, 0.3j, -wing - 0.5j), oval(patch, -0.45j, 0.2), Shape(tail)]


def _star(rng: Random) -> Thing:
    rays, middle = rng.sample(PAINTS, 2)
    return [radial(rays, 0, (0.9, rng.uniform(0.4, 0.6)) * rng.randint(5, 9)), oval(middle, 0, 0.25)]


THINGS: tuple[Callable[[Random], Thing], ...] = (
    _house, _tree, _fish, _boat, _flower, _snowman, _van, _kite, _star,
)  # fmt: skip


def scene(rng: Random, height: float, across: int, *, grounded: bool) -> list[Thing]:
    """About `across` things to a row, 1 wide in all. The first is the ground, which may be nothing."""
    ground: Thing = []
    if grounded:
        ground.append(box((200, 228, 248), -0.1 - 0.1j, complex(1.1, height + 0.1)))
        xs = np.linspace(-0.1, 1.1, 60)
        for level, paint in ((0.35, (190, 220, 150)), (0.7, (235, 215, 160))):
            ys = height * (level + 0.07 * np.sin(xs * rng.uniform(4, 11) + rng.uniform(0, 6)))
            ground.append(Shape(np.r_[xs + 1j * ys, 1.1 + 9j, -0.1 + 9j], paint))
    things, rows = [ground], round(across * height)
    for row, column in np.ndindex(rows, across):
        x, y = (at + 0.5 + rng.uniform(-0.14, 0.14) for at in (column, row))
        middle = complex(0.03 + 0.94 * x / across, 0.03 + (height - 0.06) * y / rows)
        scale = rng.uniform(0.36, 0.48) / across * 1j ** rng.uniform(-0.2, 0.2)
        things.append([shape.placed(middle, scale) for shape in rng.choice(THINGS)(rng)])
    return things


def changed(rng: Random, thing: Thing) -> Thing:
    """Without one part, with a part repainted or enlarged, or gone altogether."""
    index = rng.randrange(1, len(thing))
    part, way = thing[index], rng.random()
    if way < 0.1:
        return []
    if way < 0.35 and part.fill:
        others = [replace(part, fill=rng.choice([paint for paint in (*PAINTS, INK) if paint != part.fill]))]
    elif way < 0.55:
        others = [part.placed(-0.7 * part.points.mean(), 1.7)]
    else:
        others = []
    return [*thing[:index], *others, *thing[index + 1 :]]
