"""Makes a seeded, simulated phone photo of a flat page, with each kind of damage adjustable."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from vision.arrays import Floats, Picture

# The camera stands this many page lengths away, as a phone does when a page fills its frame.
_DISTANCE = 1.25
# The smooth fields and the warp are computed on a grid this many pixels apart.
_COARSE = 8


@dataclass(frozen=True)
class Damage:
    """Each amount is exact; the seed picks directions and places. The defaults are an ordinary photo."""

    scale: float = 1.0
    """Photo pixels to a page pixel, at the middle of the page."""
    tilt: float = 15.0
    """Degrees between the camera's axis and the page's normal."""
    rotation: float = 3.0
    """Degrees anticlockwise."""
    curl: float = 0.02
    """The height of the paper's wave, in page lengths."""
    fold: float = 0.0
    """Degrees by which the paper is bent along one crease."""
    shadow: float = 0.3
    """The share of light that a shadow takes."""
    glare: float = 0.15
    """The share of contrast that a reflection takes at its middle."""
    blur: float = 0.8
    """A standard deviation in photo pixels."""
    noise: float = 4.0
    """A standard deviation in grey levels."""
    contrast: float = 0.8
    show_through: float = 0.05
    """The darkness of the mirrored print on the back."""
    clutter: int = 12
    """Things on the table."""
    jpeg_quality: int = 85


@dataclass(frozen=True, eq=False)
class _Camera:
    size: Floats
    damage: Damage
    tilt_axis: float
    wave: tuple[float, float, float]
    crease: tuple[float, float]

    def view(self, points: Floats) -> Floats:
        """Where page pixels land, from the middle of the photo."""
        length = self.size.max()
        flat = (points - (self.size - 1) / 2) / length
        (wave_angle, phase, frequency), (crease_angle, crease_at) = self.wave, self.crease
        lift = self.damage.curl * np.sin(phase + frequency * (flat @ _direction(wave_angle)))
        lift += np.tan(np.radians(self.damage.fold / 2)) * np.abs(flat @ _direction(crease_angle) - crease_at)
        tilt = cv2.Rodrigues(np.append(_direction(self.tilt_axis), 0) * np.radians(self.damage.tilt))[0]
        roll = cv2.Rodrigues(np.array([0, 0, -np.radians(self.damage.rotation)]))[0]
        space = np.concatenate([flat, lift[..., None]], axis=-1) @ (roll @ tilt).T
        return np.asarray(space[..., :2] / (1 + space[..., 2:] / _DISTANCE) * length * self.damage.scale)

    @cached_property
    def frame(self) -> tuple[Floats, Floats]:
        """The top left corner and the size of a photo that holds the whole page."""
        seen = self.view(np.stack(np.meshgrid(*np.linspace(0, self.size, 12).T), axis=-1)).reshape(-1, 2)
        border = 0.03 * self.size.max() * self.damage.scale
        size = np.ceil((np.ptp(seen, axis=0) + 2 * border) / _COARSE).astype(int) * _COARSE
        return seen.min(axis=0) - border, size

    def sources(self) -> Floats:
        """The page pixel that each photo pixel shows, by Newton's method on a coarse grid."""
        corner, size = self.frame
        targets = (
            corner + (np.stack(np.meshgrid(*map(np.arange, size // _COARSE)), axis=-1) + 0.5) * _COARSE - 0.5
        )
        points = np.broadcast_to(self.size / 2, targets.shape)
        for _ in range(8):
            here = self.view(points)
            slope = np.stack([self.view(points + step) - here for step in np.eye(2)], axis=-1)
            points = points + np.linalg.solve(slope, (targets - here)[..., None])[..., 0]
            points = np.clip(points, -0.15 * self.size, 1.15 * self.size)
        return cv2.resize(points.astype(np.float32), size.tolist())


@dataclass(frozen=True, eq=False)
class Photo:
    picture: Picture
    _camera: _Camera

    def to_photo(self, points: ArrayLike) -> Floats:
        """Where (x, y) pixels of the flat page lie in the photo."""
        return np.asarray(self._camera.view(np.asarray(points, float)) - self._camera.frame[0])


def photograph(picture: Picture, seed: int, damage: Damage = Damage()) -> Photo:
    rng = np.random.default_rng(seed)
    camera = _Camera(
        size=np.array(picture.shape[1::-1], float),
        damage=damage,
        tilt_axis=rng.uniform(0, 2 * np.pi),
        wave=(rng.uniform(0, np.pi), rng.uniform(0, 2 * np.pi), rng.uniform(4, 8)),
        crease=(rng.integers(2) * np.pi / 2 + rng.normal(0, 0.05), rng.uniform(-0.15, 0.15)),
    )
    page = _printed(picture, damage)
    photo = _table(rng, camera.frame[1], damage.clutter)
    cv2.remap(page, camera.sources(), None, cv2.INTER_LINEAR, photo, cv2.BORDER_TRANSPARENT)
    return Photo(_exposed(rng, photo, damage), camera)


def _direction(angle: float) -> Floats:
    return np.array([np.cos(angle), np.sin(angle)])


def _printed(picture: Picture, damage: Damage) -> Picture:
    back = cv2.GaussianBlur(
        np.roll(picture[:, ::-1], len(picture) // 23, axis=0), (0, 0), len(picture) / 1500
    )
    faded = cv2.convertScaleAbs(back, alpha=damage.show_through, beta=255 * (1 - damage.show_through))
    page = cv2.convertScaleAbs(picture, alpha=damage.contrast, beta=255 * (1 - damage.contrast))
    page = cv2.multiply(page, faded, scale=1 / 255)
    # A sensor's pixel averages all that it covers.
    return np.asarray(cv2.GaussianBlur(page, (0, 0), 0.35 / damage.scale) if damage.scale < 0.8 else page)


def _table(rng: Generator, size: Floats, things: int) -> Picture:
    grain = rng.normal(0, 8, (60, 4, 1)) + rng.uniform(40, 190) * np.array([1.1, 0.95, 0.8])
    table = cv2.resize(np.clip(grain, 0, 255).astype(np.uint8), size.tolist())
    for _ in range(things):
        start, end = (rng.random((2, 2)) * size).astype(int).tolist()
        colour, width = rng.integers(0, 255, 3).tolist(), int(size.max() * rng.uniform(0.002, 0.02)) + 1
        (cv2.line if rng.random() < 0.6 else cv2.rectangle)(table, start, end, colour, width)
    return np.asarray(table)


def _exposed(rng: Generator, photo: Picture, damage: Damage) -> Picture:
    height, width = photo.shape[:2]
    places = np.stack(np.meshgrid(*(np.linspace(-0.5, 0.5, side // _COARSE) for side in (width, height))), -1)
    edge = (places @ _direction(rng.uniform(0, 2 * np.pi)) - rng.uniform(-0.2, 0.3)) / rng.uniform(0.01, 0.1)
    light = (1 - damage.shadow * (1 + np.tanh(edge)) / 2) * (1 - 0.25 * (places**2).sum(axis=-1))
    spot = ((places - rng.uniform(-0.3, 0.3, 2)) ** 2).sum(axis=-1) / rng.uniform(0.08, 0.2) ** 2
    glare = damage.glare * np.exp(-spot)
    gain, veil = (
        cv2.resize(field.astype(np.float32), (width, height))[..., None]
        for field in (light * (1 - glare), 255 * glare)
    )
    exposed = photo * gain
    exposed *= (rng.uniform(0.78, 0.93) * rng.uniform(0.93, 1.05, 3)).astype(np.float32)
    exposed += veil
    if damage.blur:
        exposed = cv2.GaussianBlur(exposed, (0, 0), damage.blur)
    exposed += rng.standard_normal((height, width, 1), np.float32) * damage.noise
    pixels = np.clip(exposed, 0, 255).astype(np.uint8)
    compressed = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, damage.jpeg_quality])[1]
    return np.asarray(cv2.imdecode(compressed, cv2.IMREAD_COLOR))
