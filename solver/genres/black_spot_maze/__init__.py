"""Black Spot Maze: walk from arrow to arrow, turning only at spots and walls, and meet every spot."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

from solver.checks.lines import drawn_steps, lines_only
from solver.checks.mazes import require_doors
from solver.clues.at_ends import Arrows
from solver.clues.borders import Walls
from solver.clues.grids import Squares
from solver.clues.in_cells import Symbols
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre, Scoring
from solver.genres.black_spot_maze.drawings import Walks
from solver.genres.black_spot_maze.walks import walk
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.margins import line_from
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import heading, marks_from_steps, step_between, steps_of
from solver.puzzle.tokens import IN, OUT, SPOT

RULES = {
    "walk": "Draw a walk that enters the maze at one arrow and leaves it at the other.",
    "walls": "It goes along rows and columns, and never through a wall.",
    "turns": "It goes straight on until it comes to a spot or a wall, and there it must turn left or right.",
    "spots": "It meets every spot. The fewer visits to spots in all, the better.",
}
ASSUMPTIONS = (
    "The walk may cross and retrace itself, and each visit to a spot counts.",
    "A step must follow each turn, so there is no turning round in a dead end.",
    "The entrance is a gap and not a wall: the walk can neither turn at it nor leave by it.",
    "A drawing is scored as the best walk that takes all of its lines and no others.",
)

MOST_SPOTS = 100


def validate(puzzle: Puzzle) -> None:
    require_doors(puzzle)
    if len(puzzle.clues) > MOST_SPOTS:
        raise InputError(f"the maze has {len(puzzle.clues)} spots; the limit is {MOST_SPOTS}")


def _arrow(puzzle: Puzzle, way: str) -> Cell:
    return next(cell for cell, arrow in puzzle.outside.items() if arrow == way)


def _runs(puzzle: Puzzle) -> list[list[Cell]]:
    """The cells of each straight run that a walker can come to, from one turn or arrow to the next."""
    entrance, way_out = _arrow(puzzle, IN), _arrow(puzzle, OUT)
    gaps = {step_between(arrow, line_from(arrow, puzzle.board)[0]) for arrow in (entrance, way_out)}
    passable = gaps | set(puzzle.board.sides) - {step_between(*wall) for wall in puzzle.walls}
    runs, starts = [], [(entrance, heading(entrance, line_from(entrance, puzzle.board)[0]))]
    for start, (down, right) in starts:
        run = [start]
        while step_between(run[-1], ahead := (run[-1][0] + down, run[-1][1] + right)) in passable:
            run.append(ahead)
            if ahead in puzzle.clues:
                break
        if run[-1] not in (start, entrance):
            runs.append(run)
            starts += [
                turn for way in ((right, down), (-right, -down)) if (turn := (run[-1], way)) not in starts
            ]
    return runs


def build(puzzle: Puzzle, model: Model) -> None:
    runs, way_out = _runs(puzzle), _arrow(puzzle, OUT)
    # A node is a cell, and whether the walk leaves it along a row.
    arcs = [((run[0], run[0][0] == run[1][0]), (run[-1], run[0][0] != run[1][0])) for run in runs]
    end = (way_out, not 0 <= way_out[0] < puzzle.board.height)
    spots = {(spot, way): number for number, spot in enumerate(puzzle.clues) for way in (False, True)}
    taken = walk(model.rule("turns"), arcs, arcs[0][0], end, spots)
    along: dict[tuple[Cell, Cell], list[Lit]] = defaultdict(list)
    arrivals = defaultdict(list)
    for run, literal in zip(runs, taken, strict=True):
        arrivals[run[-1]].append(literal)
        for step in pairwise(run):
            along[step_between(*step)].append(literal)
    for step in puzzle.board.sides:
        drawn = model.new()
        model.mark(Atom("step", step), drawn)
        model.define.any_of(along[step], drawn)
        model.define.none_of(along[step], ~drawn)
    for spot in puzzle.clues:
        model.clue("spots", spot).any_of(arrivals[spot])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    steps, broken = drawn_steps(puzzle.board, marks, "walls")
    walls, barred = (
        {step_between(*wall) for wall in puzzle.walls},
        Walks(puzzle, puzzle.board.sides).unreached(),
    )
    for step in sorted(set(steps).intersection(barred)):
        if step in walls:
            broken.append(Broken("walls", step, "The line goes through a wall."))
        else:
            broken.append(Broken("turns", step, "No walk that turns only where it must comes this way."))
    walks = Walks(puzzle, steps)
    if not walks.can_finish():
        loose = tuple(sorted({cell for step in walks.unreached() for cell in step}))
        message = "The lines do not make one walk from arrow to arrow that turns only where it must."
        broken.append(Broken("walk", loose, message, unfinished=True))
    met = {line_from(_arrow(puzzle, IN), puzzle.board)[0], *(cell for step in steps for cell in step)}
    if missed := tuple(spot for spot in puzzle.clues if spot not in met):
        broken.append(Broken("spots", missed, "The walk does not meet these spots.", unfinished=True))
    return broken


@lru_cache(maxsize=8)
def _spots_met(puzzle: Puzzle, marks: Marks) -> tuple[Cell, ...]:
    return Walks(puzzle, steps_of(marks)).spots_met()


def findings(puzzle: Puzzle, marks: Marks) -> Mapping[str, tuple[str, ...]]:
    return {"order": tuple(f"r{row + 1}c{column + 1}" for row, column in _spots_met(puzzle, marks))}


def _within_the_maze(puzzle: Puzzle, marks: Marks) -> Marks:
    """A line may be drawn on to the arrows."""
    marks, cells = lines_only(puzzle, marks), puzzle.board.cells
    outside = {point for stroke in (*marks.polygons, *marks.paths) for point in stroke} - cells
    if not outside or not outside <= puzzle.outside.keys():
        return marks
    gaps = {step_between(arrow, line_from(arrow, puzzle.board)[0]) for arrow in outside}
    return marks_from_steps(set(steps_of(marks)) - gaps)


GENRES = (
    Genre(
        id="black-spot-maze",
        name="Black Spot Maze",
        section="Paths and loops",
        printed_as=("black spot maze",),
        layout=Layout(Squares(max_size=20), Symbols((SPOT,)), Walls(), Arrows(), marks=("paths",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=ASSUMPTIONS,
        scoring=Scoring(lambda puzzle, marks: len(_spots_met(puzzle, marks)), "spot visit", fewest=True),
        validate=validate,
        tidy=_within_the_maze,
        findings=findings,
    ),
)
