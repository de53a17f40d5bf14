"""Characters as the strokes of a pen, in forms that the collection of handwriting lacks."""

import cv2
import numpy as np
from numpy.random import Generator
from scipy.interpolate import CubicSpline

from vision.arrays import Floats, Picture

# A point is two digits: across and down, from 0 to 9. A stroke curves through its points, and turns sharply
# where it is broken by a slash. Commas part the forms of one character.
_FORMS = {
    "0": "50 21 05 28 59 88 94 71 40",
    "1": "50 59, 22 50/50 59, 22 50/50 59/19 89, 31 50/50 59/29 79",
    "2": "12 30 60 82 65 09/09 99, 12 40 71 73 47 19 07 37 69 98",
    "3": "11 40 71 72 34/34 75 87 59 08, 10 80/80 34/34 75 87 59 08",
    "4": "30 06/06 96/63 69, 60 06/06 96/60 69, 20 14 25 55 85/80 79",
    "5": "20 14/14 53 85 78 49 08/20 90, 90 20/20 14/14 64 87 59 18",
    "6": "70 32 15 28 59 87 65 35 17, 60 23 17 49 78 76 45 26",
    "7": "00 90/90 39, 00 90/90 39/25 85, 00 90/90 64 49",
    "8": "81 50 21 23 55 87 59 18 36 73 81, 54 22 50 82 54 17 49 87 54",
    "9": "81 50 11 13 44 81/81 79, 81 50 11 13 44 82/81 85 68 39 08",
    "A": "09 50/50 99/26 86",
    "B": "10 19/10 60 72 34/34 85 88 19",
    "C": "81 50 12 06 39 88",
    "D": "10 19/10 61 94 78 19",
    "E": "80 10/10 19/19 89/14 74, 81 40 12 44/44 06 29 88",
    "F": "80 10/10 19/14 74",
    "G": "81 50 12 06 39 78 85/55 95",
    "H": "10 19/80 89/14 84",
    "I": "50 59/20 80/29 89",
    "J": "70 76 59 17/30 90",
    "K": "10 19/80 15/15 89",
    "L": "10 19/19 89",
    "M": "09 10/10 56/56 80/80 99",
    "N": "19 10/10 89/89 80",
    "P": "10 19/10 60 82 64 15",
    "Q": "50 21 05 28 59 88 94 71 40/56 99",
    "R": "10 19/10 60 82 64 15/15 89",
    "S": "81 50 11 23 75 88 49 08",
    "T": "00 90/50 59",
    "U": "10 16 39 69 86 80",
    "V": "00 59/59 90",
    "W": "00 29/29 53/53 79/79 90",
    "Y": "10 55/90 55/55 59",
    "Z": "10 90/90 09/09 99",
    "cross": "00 99/90 09",
    "circle": "50 11 05 18 59 88 95 81 40",
    "star": "19 50/50 89/89 03/03 93/93 19, 50 59/12 87/82 17, 50 59/05 95/11 88/81 18",
    "tri-n": "09 50/50 99/99 09",
    "tick": "05 39/39 90",
}
LETTERS = "".join(name for name in _FORMS if name.isupper())
_SIDE, _UNIT = 96, 7


def penned(rng: Generator, name: str) -> Picture:
    """The ink, cut to its box."""
    form = rng.choice(_FORMS[name].split(", "))
    sway = rng.normal(0, 0.25, (10, 10, 2))
    width = rng.uniform(0.5, 0.85) if len(name) == 1 else rng.uniform(0.85, 1.1)
    angle = rng.normal(0, 0.08)
    shape = np.diag([width, 1]) @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    ink, thickness = np.zeros((_SIDE, _SIDE), np.uint8), int(rng.integers(2, 8))
    for stroke in form.split("/"):
        places = np.array([list(map(int, point)) for point in stroke.split()])
        points = places + sway[places[:, 0], places[:, 1]] + rng.normal(0, 0.12, places.shape)
        line = (_through(rng, points) - 4.5) @ shape * _UNIT + _SIDE / 2
        cv2.polylines(ink, [line.astype(np.int32)], False, (rng.uniform(200, 255),), thickness, cv2.LINE_AA)
    left, top, across, down = cv2.boundingRect(ink)
    return ink[top : top + down, left : left + across]


def _through(rng: Generator, points: Floats) -> Floats:
    if len(points) == 2:
        points = np.array([points[0], points.mean(axis=0) + rng.normal(0, 0.22, 2), points[1]])
    along = np.r_[0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1) ** 0.5 + 1e-3)]
    return np.asarray(CubicSpline(along, points)(np.linspace(0, along[-1], 5 * len(points))))
