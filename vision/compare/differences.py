"""Where two registered pictures differ, once light, blur and small slips are allowed for."""

import cv2
import numpy as np

from vision.arrays import Floats
from vision.compare.register import blurred, textures

# A slip of a pixel, or another blur, changes an edge by up to this share of its height.
EDGE_SLACK = 0.12
# Print on the back of the sheet darkens the front by about this share.
SHOW_THROUGH = 0.04
# Light is fitted to pixels that differ by less than the first, and no more finely than the second, in pixels.
SAME_PAINT, FINEST_LIGHT = 0.1, 10
# Large pictures are registered to within this share of a pixel.
SLIP = 0.6
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def relit(picture: Floats, like: Floats, window: int) -> Floats:
    """As it would look in the light of the other. `window` is in pixels, and wider than any change."""
    # A median keeps the sharp edge of a shadow, and passes over a change.
    own, other = (cv2.blur(cv2.cvtColor(each, cv2.COLOR_RGB2GRAY), (5, 5)) + 0.02 for each in (picture, like))
    ratio = np.clip(128 + 100 * np.log(other / own), 0, 255).astype(np.uint8)
    gain = np.exp((cv2.medianBlur(ratio, min(window, 255) | 1).astype(np.float32) - 127.5) / 100)
    lit: Floats = picture * gain[..., None]
    for reach in (window / 3, window / 6, window / 10)[: 1 + 2 * (window > 6 * FINEST_LIGHT)]:
        lit = _refitted(lit, like, max(reach, FINEST_LIGHT))
    return lit


def _refitted(picture: Floats, like: Floats, reach: float) -> Floats:
    """Glare lifts the dark parts, so contrast and brightness are fitted locally, where the two agree."""
    size = picture.shape[1::-1]
    small = [max(round(side / reach), 2) for side in size]
    agree = 1 / (1 + (largest_channel(cv2.absdiff(picture, like)) / SAME_PAINT) ** 4)
    trust: Floats = cv2.merge([agree] * 3)

    def around(values: Floats) -> Floats:
        return np.asarray(blurred(cv2.resize(values, small, interpolation=cv2.INTER_AREA), 1.0).mean(axis=2))

    own, total = trust * picture, around(trust) + 1e-6
    x, y, xx, xy = (around(values) / total for values in (own, trust * like, own * picture, own * like))
    slope = np.clip((xy - x * y + 0.001) / (xx - x * x + 0.001), 0.5, 2)
    fitted = picture * cv2.resize(slope, size)[..., None] + cv2.resize(y - slope * x, size)[..., None]
    # The light's colour is the same all over.
    return np.asarray(fitted + np.median((like - fitted)[::4, ::4].reshape(-1, 3), axis=0))


def refocused(picture: Floats, like: Floats) -> Floats:
    """As sharp or as blurred as the other, which is in the same light. A tilt blurs one way most."""
    smooth = blurred(picture, 0.8)
    terms = [cv2.Sobel(smooth, -1, *orders, scale=1 / 4) for orders in ((2, 0), (1, 1), (0, 2))]
    terms.append(picture - blurred(picture, 2.5))
    known, error = np.array([each[..., 1].ravel() for each in terms]), (like - picture)[..., 1].ravel()
    trusted = known / (1 + (error / SAME_PAINT) ** 2)
    weights = np.linalg.solve(trusted @ known.T + 1e-4 * np.eye(len(terms)), trusted @ error)
    return picture + sum(weight * term for weight, term in zip(weights.tolist(), terms, strict=True))


def difference(first: Floats, second: Floats, slip: float = 1.0) -> Floats:
    """How far each pixel is from all within `slip` pixels of it in the other, as a share of the contrast."""
    (low, high), (other_low, other_high) = (
        [cv2.addWeighted(each, 1 - slip, far(each, _NEIGHBOURS), slip, 0) for far in (cv2.erode, cv2.dilate)]
        for each in (first, second)
    )
    beyond: Floats = cv2.max(
        cv2.max(first - other_high, other_low - first), cv2.max(second - high, low - second)
    )
    beyond -= EDGE_SLACK * cv2.min(high - low, other_high - other_low)
    beyond -= SHOW_THROUGH * cv2.min(high, other_high)
    darkest, lightest = np.quantile(second[::3, ::3], (0.01, 0.99)).tolist()
    return np.asarray(np.maximum(largest_channel(beyond), 0) / max(lightest - darkest, 0.1))


def smoothed(picture: Floats) -> Floats:
    """Without its noise. JPEG keeps colour more coarsely than brightness."""
    planes = cv2.cvtColor(picture, cv2.COLOR_RGB2YCrCb)
    coarse = blurred(planes, 2.0)
    coarse[..., 0] = blurred(planes[..., 0], 0.9)
    return np.asarray(cv2.cvtColor(coarse, cv2.COLOR_YCrCb2RGB))


def changes(guide: Floats, other: Floats) -> Floats:
    """The `difference` of two large pictures, once they are alike in light and in focus."""
    window = round(guide[..., 0].size ** 0.5 / 4)
    lit = relit(other, guide, window)
    # In a shadow, every difference is fainter.
    light = cv2.blur(widened(largest_channel(guide), window / 2), (window // 2, window // 2))
    return np.asarray(
        difference(lit, refocused(guide, lit), SLIP) / np.maximum(light / (light.max() + 1e-6), 0.5)
    )


def mutual_changes(first: Floats, second: Floats) -> Floats:
    """Each is seen in the other's light, since to undo glare magnifies noise."""
    return np.asarray(np.sqrt(changes(first, second) * changes(second, first)))


def shape_difference(first: Floats, second: Floats) -> float:
    """Of two small pictures, in the part where their edges differ most. A thin line counts as a thick one."""
    error = cv2.absdiff(*(textures(each)[-1] for each in (first, second)))
    return float(np.sqrt(blurred(error * error, len(error) / 12).max()))


def largest_channel(picture: Floats) -> Floats:
    red, green, blue = cv2.split(picture)
    return np.asarray(cv2.max(cv2.max(red, green), blue))


def widened(values: Floats, pixels: float) -> Floats:
    return np.asarray(cv2.dilate(values, np.ones((int(pixels) | 1,) * 2, np.uint8)))
