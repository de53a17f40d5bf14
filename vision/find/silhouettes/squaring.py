"""Takes the tilt out of a figure by making its edges run at multiples of 45 degrees."""

import numpy as np
import scipy

from vision.arrays import Floats
from vision.mesh import project

_STEP = np.pi / 4
# An edge within this angle of a multiple counts as one, and such edges must make up this share.
_ON_STEP, _LEAST_SHARE = np.radians(2.5), 0.8
# Edges shorter than this share of the figure's size have no reliable direction.
_SHORTEST = 0.06
_ANGLE_NOISE = np.radians(0.7)


def by_angles(rings: list[Floats], doubt: float) -> list[Floats]:
    """Homographies that square the rings up, likeliest first. `doubt` is the stretch to be expected."""
    starts, ends = np.vstack(rings), np.vstack([np.roll(ring, -1, axis=0) for ring in rings])
    middle = starts.mean(axis=0)
    size = 2 * np.linalg.norm(starts - middle, axis=1).max()
    lengths = np.linalg.norm(ends - starts, axis=1) / size
    long = lengths > _SHORTEST
    if long.sum() < 3:
        return []
    to_unit = np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, size]]) / size
    starts, ends, lengths = project(to_unit, starts[long]), project(to_unit, ends[long]), lengths[long]
    weights = np.sqrt(np.minimum(lengths / 0.3, 1)) / _ANGLE_NOISE

    def angles(values: Floats) -> Floats:
        run = project(_tilt(values), ends) - project(_tilt(values), starts)
        return np.asarray(np.arctan2(run[:, 1], run[:, 0]))

    def off_step(values: Floats) -> Floats:
        return np.asarray((angles(values) - values[4] + _STEP / 2) % _STEP - _STEP / 2)

    def misses(values: Floats) -> Floats:
        return np.concatenate([off_step(values) * weights, values[:4] / doubt * (2, 2, 1, 1)])

    fits = []
    for stretch in (0, *(doubt * np.exp(2j * np.pi * np.arange(6) / 6))):
        values = np.array([np.real(stretch), np.imag(stretch), 0, 0, 0], float)
        values[4] = np.angle(lengths @ np.exp(8j * angles(values))) / 8
        fit = scipy.optimize.least_squares(misses, values, loss="soft_l1", max_nfev=20)
        if lengths @ (np.abs(off_step(fit.x)) < _ON_STEP) >= _LEAST_SHARE * lengths.sum():
            fits.append((fit.cost, fit.x[:4]))
    kept: list[Floats] = []
    for _, values in sorted(fits, key=lambda fit: fit[0]):
        if np.abs(values).max() < 3 * doubt and all(np.abs(values - other).max() > 0.01 for other in kept):
            kept.append(values)
    return [np.linalg.inv(to_unit) @ _tilt(values) @ to_unit for values in kept[:2]]


def _tilt(values: Floats) -> Floats:
    stretch, shear, lean_x, lean_y = values[:4]
    return np.array([[1 + stretch, shear, 0], [shear, 1 - stretch, 0], [lean_x, lean_y, 1]])
