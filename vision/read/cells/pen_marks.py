"""Tells a person's shading, crosses and drawings from the print, on boards that are solved by shading."""

from dataclasses import dataclass

import numpy as np

from solver.clues.appearance import Emblem, emblem_of, marks_ships
from solver.clues.layout import Layout
from vision.arrays import Floats
from vision.network import outputs as out
from vision.network.model import Glyphs

# One cell that looks drawn in is more likely odd print.
_FEWEST, _SURE, _PLAINLY_PRINT = 2, 0.9, 0.02
# A sea has dots printed in a smaller share of its cells than this.
_GIVEN_WATER = 0.08


@dataclass(frozen=True, eq=False)
class PenMarks:
    """Each cell's chance of each."""

    shading: Floats
    crosses: Floats
    drawings: Floats
    """Stars, rings, tents and whatever else is no cross."""
    writing: Floats

    @classmethod
    def of(cls, glyphs: Glyphs) -> "PenMarks":
        by_hand = glyphs.extra(out.HANDWRITTEN) * (1 - glyphs.chance(out.BLANK, out.DOT))
        crosses, text = cross_chances(glyphs), glyphs.chance(out.TEXT, out.CIRCLED)
        # Where most marks of a shape were drawn by hand, so were the neater ones.
        for shape in (crosses, *map(glyphs.chance, (out.CIRCLE, out.STAR, "tri-n"))):
            if (own := (shape > 0.5) & (by_hand > _PLAINLY_PRINT)).sum() > _FEWEST:
                by_hand = np.maximum(by_hand, own * (np.median(by_hand[own]) > 0.5))
        writing = np.maximum(text - _spelt(glyphs, "XxOo0"), 0)
        marks = glyphs.extra(out.SHADED), by_hand * crosses, by_hand * np.maximum(1 - crosses - writing, 0)
        is_worked = (np.max(marks, axis=0) > _SURE).sum() >= _FEWEST
        return cls(*(chances * is_worked for chances in (*marks, by_hand * writing)))

    @property
    def any(self) -> Floats:
        """Writing may be a clue of a puzzle that was copied by hand, and does not count."""
        return np.asarray(np.maximum(self.shading, self.crosses + self.drawings))


def cross_chances(glyphs: Glyphs) -> Floats:
    return glyphs.chance(out.CROSS, "plus") + _spelt(glyphs, "Xx")


def emblem_chances(glyphs: Glyphs, pen: PenMarks, emblem: Emblem) -> Floats:
    """Whatever is drawn but a cross or a dot. An app's stars and lamps are too neat to look drawn."""
    drawn = pen.drawings + pen.writing
    if emblem == "tent":
        return np.asarray(drawn)
    # Stars are drawn in many ways, and nothing is printed in the cells that they stand in.
    neat = (
        glyphs.chance(out.STAR, out.OTHER)
        if emblem == "star"
        else glyphs.chance(out.CIRCLE) + _spelt(glyphs, "Oo0")
    )
    return np.asarray(np.maximum(drawn, neat) * (1 - glyphs.extra(out.DARK)))


def _spelt(glyphs: Glyphs, characters: str) -> Floats:
    units = glyphs.units[..., list(map(out.LAST_CHARACTERS.index, characters))].sum(axis=-1)
    return np.asarray(glyphs.chance(out.TEXT) * units * glyphs.tens[..., 0])


def is_solved_by_shading(layout: Layout) -> bool:
    return layout.marks == ("shaded",)


def may_be_filled(layout: Layout) -> bool:
    """Whether a solid cell is work, as nothing like it is printed."""
    return is_solved_by_shading(layout) and not layout.symbols and not emblem_of(layout)


def without_pen_marks(glyphs: Glyphs, pen: PenMarks, layout: Layout) -> Glyphs:
    """What was printed. An app's crosses and stars go too, where the layout prints none."""
    if not is_solved_by_shading(layout):
        return glyphs
    if layout.surface.full:
        # People ring the numbers that stay, and shade over the others.
        return glyphs.mixed(out.TEXT, (glyphs.chance(out.CIRCLED) > 0.5) | (pen.shading > 0.5))
    work = pen.any
    if not layout.symbols:
        work = np.maximum(work, cross_chances(glyphs))
    if emblem := emblem_of(layout):
        work = np.maximum(work, emblem_chances(glyphs, pen, emblem))
    if marks_ships(layout) and (pen.shading > _SURE).any():
        dots = glyphs.chance(out.DOT)
        work = np.maximum(work, dots * (dots.mean() > _GIVEN_WATER or glyphs.chance(out.WAVES).max() > _SURE))
    # A mark that is likelier work than print must not leave a clue in doubt in each cell.
    return glyphs.mixed(out.BLANK, np.interp(work, (0.1, 0.6), (0, 1)))
