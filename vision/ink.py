"""Reads the lines that a person drew on a board."""

from dataclasses import dataclass

import numpy as np

from solver.marks import Marks
from solver.strokes import Step, marks_from_steps
from vision.glyphs.model import read_glyphs
from vision.lighting import greys
from vision.page import Page
from vision.pyramid import Pyramid
from vision.readers.strokes import step_chances
from vision.reading import Reading

SURE = 0.95


@dataclass(frozen=True)
class Answer:
    marks: Marks
    """The likeliest reading of the lines."""
    doubtful: tuple[Step, ...] = ()
    """Steps that may or may not be drawn, whether or not `marks` holds them."""


def read_answer(page: Page, reading: Reading) -> Answer:
    board = reading.puzzle.board
    wanted = np.ones((board.height, board.width), bool)
    strokes = read_glyphs(Pyramid(next(greys(page.picture))), reading.mesh, wanted).strokes
    chances = {step: chance for step, chance in step_chances(strokes).items() if board.cells.issuperset(step)}
    return Answer(
        marks_from_steps(step for step, chance in chances.items() if chance > 0.5),
        tuple(step for step, chance in chances.items() if 1 - SURE < chance < SURE),
    )
