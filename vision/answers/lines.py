"""Reads the lines that a person drew on a board."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import scipy

from solver.puzzle.atoms import Atom
from solver.puzzle.board import COMPASS_STEPS, Board
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step, marks_from_steps, step_between
from vision.answers.placing import steadied
from vision.answers.strips import CELL_PIXELS, SAMPLES, clearest_line
from vision.answers.strokes import front_strokes, is_drawn_on, shows_through_lines
from vision.answers.work import Work, work_among
from vision.arrays import Floats
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.model import read_glyphs
from vision.read.candidate import Candidate
from vision.read.seen import SeenGrid
from vision.reading import Reading

# Evidence is in log odds. A step with less than this either way is a doubt.
CLEAR_ODDS = 3.0
# A line this dark, as a share of the sheet's typical line, says nothing either way.
EVEN_DARKNESS = 0.5
ODDS_PER_DARKNESS = 10.0
# Hatching and printed shapes hold lines too, so the measured line may speak only this loudly.
MOST_MEASURED_ODDS = 4.0
# Lines seldom end loose. This only settles which way a doubt is read, and it stays a doubt.
LOOSE_END_ODDS = 1.5

_FURTHEST_PIXELS = 7
_WIDEST_PIXELS = 7
_FAINTEST_LINE = 0.01
_CERTAINTY_CAP = 1e-4


@dataclass(frozen=True)
class Answer:
    marks: Marks
    """The likeliest reading of the lines."""
    doubtful: tuple[Step, ...] = ()
    """Steps that may or may not be drawn, whether or not `marks` holds them."""


def read_answer(page: Page, reading: Reading) -> Answer:
    """The ink alone decides. No solution is consulted, for that would hide a real mistake."""
    board = reading.puzzle.board
    steps = sorted(
        {step_between(c, near) for c in board.cells for near in board.neighbours(c, COMPASS_STEPS)}
    )
    if not steps:
        return Answer(Marks())
    pyramid = Pyramid.in_grey(page.picture)
    evidence = _evidence(pyramid, steadied(pyramid, reading), board, steps)
    doubtful = tuple(step for step in steps if abs(evidence[step]) < CLEAR_ODDS)
    return Answer(marks_from_steps(_likeliest(evidence, doubtful)), doubtful)


def read_lines(puzzle: Puzzle, read: Candidate, seen: SeenGrid) -> Work:
    """Along rows and columns, where the print can be trusted under them. `read_answer` reads all others."""
    if not shows_through_lines(read.layout):
        return Work(is_read=False)
    if not is_drawn_on(front_strokes(seen.glyphs), expected=True):
        return Work()
    evidence = _evidence(seen.pyramid, read.mesh, puzzle.board, puzzle.board.sides)
    return work_among({Atom("step", step): scipy.special.expit(odds)} for step, odds in evidence.items())


def _evidence(pyramid: Pyramid, mesh: Mesh, board: Board, steps: Sequence[Step]) -> dict[Step, float]:
    odds = _model_odds(pyramid, mesh, board, steps)
    if (plain := odds > CLEAR_ODDS).any():
        darkness = _line_darkness(pyramid, mesh, steps)
        share = darkness / max(float(np.median(darkness[plain])), _FAINTEST_LINE)
        odds += np.clip(ODDS_PER_DARKNESS * (share - EVEN_DARKNESS), -MOST_MEASURED_ODDS, MOST_MEASURED_ODDS)
    return dict(zip(steps, odds.tolist(), strict=True))


def _likeliest(evidence: dict[Step, float], doubtful: Sequence[Step]) -> set[Step]:
    """The steps that are drawn, with each doubtful one read the way that leaves fewer loose ends."""
    drawn = {step for step, odds in evidence.items() if odds > 0}
    for step in sorted(doubtful, key=lambda step: abs(evidence[step])):
        drawn.discard(step)
        lines_at = Counter(cell for other in drawn for cell in other)
        ends_tied = sum((lines_at[cell] == 1) - (lines_at[cell] == 0) for cell in step)
        if evidence[step] + LOOSE_END_ODDS * ends_tied > 0:
            drawn.add(step)
    return drawn


def _model_odds(pyramid: Pyramid, mesh: Mesh, board: Board, steps: Sequence[Step]) -> Floats:
    """The network's log odds of each step, from both of its cells and with the board each way up."""
    wanted = np.zeros((board.height, board.width), bool)
    wanted[tuple(np.transpose(list(board.cells)))] = True
    looks = []
    for quarters in range(4):
        seen = read_glyphs(
            pyramid, mesh.turned(quarters), np.rot90(wanted, quarters), carefully=False
        ).strokes
        looks.append(np.roll(np.rot90(seen, -quarters), 2 * quarters, axis=-1))
    chances = np.clip(looks, _CERTAINTY_CAP, 1 - _CERTAINTY_CAP)
    odds = np.log(chances / (1 - chances)).mean(axis=0)
    ways = (COMPASS_STEPS.index((second[0] - first[0], second[1] - first[1])) for first, second in steps)
    return np.array([odds[a][way] + odds[b][(way + 4) % 8] for (a, b), way in zip(steps, ways, strict=True)])


def _line_darkness(pyramid: Pyramid, mesh: Mesh, steps: Sequence[Step]) -> Floats:
    """For each step, the darkness of the clearest thin line that runs most of its length."""
    flat = cv2.GaussianBlur(pyramid.flatten(mesh, CELL_PIXELS).astype(np.float32), (0, 0), 0.7)
    first, second = ((np.array(ends) + 0.5) * CELL_PIXELS - 0.5 for ends in zip(*steps, strict=True))
    along = second - first
    across = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    middle = _FURTHEST_PIXELS + _WIDEST_PIXELS
    shares, offsets = np.linspace(0.15, 0.85, SAMPLES), np.arange(-middle, middle + 1)
    points = first.T[..., None, None] + along.T[..., None, None] * shares[:, None]
    strips = scipy.ndimage.map_coordinates(
        flat, points + across.T[..., None, None] * offsets, order=1, mode="nearest"
    )
    # Against the paper on both sides, so that a rule which crosses the step, or a shadow, counts for nothing.
    paper = scipy.ndimage.grey_closing(strips, size=(1, 1, _WIDEST_PIXELS + 2))
    return clearest_line(1 - strips / np.maximum(paper, 1), margin=_WIDEST_PIXELS)
