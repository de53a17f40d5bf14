"""Runs the network over the cells of a grid."""

import threading
from dataclasses import dataclass, fields, replace
from importlib import resources

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network import outputs as out
from vision.network.crops import cell_crops

# The network keeps its working memory between calls, so each thread has its own, and batches are alike.
_OWN = threading.local()
_BATCH = 16
# A cell whose kind or characters are less sure than this is looked at again, sharper and paler.
_SECOND_LOOK_BELOW = 0.99
# On a grid with more cells than this, those whose middle is lighter than this are not shown to the network.
_MANY_CELLS, _BARE = 400, 0.3
SHOW_THROUGH = 0.5
"""Print on the back of the sheet has less than this share of the darkness of the print nearby."""


@dataclass(frozen=True, eq=False)
class Glyphs:
    """Probabilities for each cell, named as in `outputs.HEADS`; shape (height, width, choices)."""

    kind: Floats
    units: Floats
    tens: Floats
    hundreds: Floats
    thousands: Floats
    operation: Floats
    turn: Floats
    strokes: Floats
    extras: Floats
    crops: Floats
    """What the network saw: 0 is paper and 1 is full print."""

    def chance(self, *kinds: str) -> Floats:
        return np.asarray(self.kind[..., list(map(out.KINDS.index, kinds))].sum(axis=-1))

    def extra(self, name: str) -> Floats:
        return self.extras[..., out.EXTRAS.index(name)]

    @property
    def darkness(self) -> Floats:
        """Of the middle of each cell."""
        return np.asarray(self.crops[..., 8:-8, 8:-8].max(axis=(-2, -1), initial=0))

    def __getitem__(self, window: tuple[slice, slice]) -> "Glyphs":
        return Glyphs(*(getattr(self, field.name)[window] for field in fields(self)))

    def as_text(self) -> "Glyphs":
        """For print that can only be text. What looked unlike text stays a little in doubt."""
        kind = np.zeros_like(self.kind)
        kind[..., out.KINDS.index(out.TEXT)] = 0.9 + 0.1 * self.chance(out.TEXT)
        kind[..., out.KINDS.index(out.OTHER)] = 1 - kind.sum(axis=-1)
        return replace(self, kind=kind)

    def mixed(self, kind: str, chances: Floats | Mask) -> "Glyphs":
        """With these chances that each cell is of this kind, whatever was seen."""
        share = np.asarray(chances, float)[..., None]
        return replace(self, kind=(1 - share) * self.kind + share * np.equal(out.KINDS, kind))


def read_glyphs(pyramid: Pyramid, mesh: Mesh, wanted: Mask | None = None, carefully: bool = True) -> Glyphs:
    wanted = np.ones((mesh.height, mesh.width), bool) if wanted is None else wanted
    return read_crops(cell_crops(pyramid, mesh, wanted), wanted, carefully)


def read_crops(crops: Floats, wanted: Mask, carefully: bool = True) -> Glyphs:
    slices = out.head_slices()
    bare = wanted & (wanted.sum() > _MANY_CELLS) & (crops[..., 7:-7, 7:-7].max(axis=(-2, -1)) < _BARE)
    wanted = wanted & ~bare
    chances = _chances(crops[wanted])
    if carefully:
        sureness = {name: chances[:, head].max(axis=1) for name, head in slices.items()}
        blank, dot, _, text, circled = chances[:, :5].T
        spelling = sureness["units"] * sureness["tens"] * sureness["hundreds"]
        sure = np.maximum(blank + dot, sureness["kind"] * np.where(text + circled > 0.5, spelling, 1))
        again = sure < _SECOND_LOOK_BELOW
        unsure = crops[wanted][again]
        sharpened = np.array([1.8 * crop - 0.8 * cv2.GaussianBlur(crop, (0, 0), 1.5) for crop in unsure])
        looks = np.mean([chances[again], _chances(sharpened), _chances(0.8 * unsure)], axis=0)
        # Only the choices: the halo of a sharpened line passes for further print.
        chances[again, : slices["strokes"].start] = looks[:, : slices["strokes"].start]
    everywhere = np.zeros((*wanted.shape, chances.shape[1]))
    everywhere[wanted] = chances
    everywhere[bare, out.KINDS.index(out.BLANK)] = 1
    return Glyphs(crops=crops, **{name: everywhere[..., head] for name, head in slices.items()})


def _chances(crops: Floats) -> Floats:
    if not hasattr(_OWN, "network"):
        model = resources.files("vision.network").joinpath("network.onnx").read_bytes()
        _OWN.network = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
    scores = np.zeros((len(crops), sum(out.HEADS.values())))
    for start in range(0, len(crops), _BATCH):
        part = crops[start : start + _BATCH]
        batch = np.zeros((_BATCH, 1, out.CROP_PIXELS, out.CROP_PIXELS), np.float32)
        batch[: len(part), 0] = part
        _OWN.network.setInput(batch)
        scores[start : start + _BATCH] = _OWN.network.forward()[: len(part)]
    odds = np.exp(np.clip(scores, -200, 200))
    for name, head in out.head_slices().items():
        odds[:, head] /= (
            odds[:, head].sum(axis=1, keepdims=True) if name in out.CHOICES else 1 + odds[:, head]
        )
    return np.asarray(odds)
