"""Tangram and HullGrams: lay a set of pieces so that they make a silhouette.

The geometry is imported late, as SciPy's optimiser takes longer to load than most puzzles take to solve.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from solver.clues.grids import Figure
from solver.clues.layout import Layout
from solver.engine.budget import Budget
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre, Laying
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.figure import CURVED, Arrangement, Attempt, Ring, Silhouette
from solver.silhouettes.piece_sets import TANGRAM_NAMES
from solver.silhouettes.pieces import Piece, piece_named

if TYPE_CHECKING:
    from solver.silhouettes.hulls import HullRules

LAYOUT = Layout(Figure(), marks=("polygons",))
SHARED_RULES = {
    "pieces": "Use pieces of the set, all at one scale, and none twice.",
    "unfinished": "Use every piece.",
    "inside": "Every piece lies inside the silhouette.",
    "overlap": "No two pieces overlap.",
}
TANGRAM_RULES = {
    **SHARED_RULES,
    "cover": "The pieces cover the silhouette. They may be turned any way, and turned over.",
}
HULL_RULES = {
    **SHARED_RULES,
    "contact": "Each piece meets another, along an edge or at a vertex. Figures dealt here can be made with "
    "pieces that meet at whole edges or corners. Only in the harder setting, sliding, may a piece have to be "
    "slid part way along an edge.",
    "hull": "The silhouette is the pieces' convex hull: the shape that a rubber band round them would take.",
}
FAULTS = {
    "pieces": "These shapes are not pieces of the set.",
    "unfinished": "Some pieces are still to be laid.",
    "inside": "A piece sticks out.",
    "overlap": "Two pieces overlap.",
    "cover": "Part of the silhouette is left bare.",
    "contact": "A piece touches no other.",
    "hull": "The pieces do not reach every corner.",
    "turns": "A piece is turned by an angle that is not allowed.",
}
VERSIONS = ("hullgrams-1", "hullgrams-2", "hullgrams-3")
DEFAULT_STEP = 90.0


def _broken(rules: Sequence[str]) -> list[Broken]:
    return [Broken(rule, (), FAULTS[rule], unfinished=rule == "unfinished") for rule in rules]


def _pieces(puzzle: Puzzle, usual: tuple[str, ...]) -> tuple[Piece, ...]:
    return tuple(map(piece_named, puzzle.pieces or usual))


def _fill(puzzle: Puzzle, budget: Budget, placed: Sequence[Ring]) -> Attempt:
    from solver.silhouettes.filling import fill

    if puzzle.figure.curved:
        return CURVED
    return fill(puzzle.figure, _pieces(puzzle, TANGRAM_NAMES), budget, flips=puzzle.flips, placed=placed)


def _check_filling(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    from solver.silhouettes.filling import check_filling

    pieces = _pieces(puzzle, TANGRAM_NAMES)
    return _broken(check_filling(puzzle.figure, pieces, marks.polygons, flips=puzzle.flips))


def _validate_tangram(puzzle: Puzzle) -> None:
    if puzzle.step is not None:
        raise InputError("Tangram pieces may be turned any way, so there is no step; HullGrams has one")
    if any(piece.radius for piece in _pieces(puzzle, TANGRAM_NAMES)):
        raise InputError("Tangram pieces have straight edges; circles are for HullGrams")
    _check_filling(puzzle, Marks())


def _hull_genre(suffix: str, usual: tuple[str, ...], step: float, turns: str, *names: str) -> Genre:
    def rules(puzzle: Puzzle) -> "HullRules":
        from solver.silhouettes.hulls import HullRules

        return HullRules(_pieces(puzzle, usual), step if puzzle.step is None else puzzle.step, puzzle.flips)

    def lay(puzzle: Puzzle, budget: Budget, placed: Sequence[Ring]) -> Attempt:
        from solver.silhouettes.hulls import solve_hull

        return solve_hull(puzzle.figure, rules(puzzle), budget, placed=placed)

    def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
        from solver.silhouettes.hulls import check_hull

        return _broken(check_hull(puzzle.figure, rules(puzzle), marks.polygons))

    def invent(puzzle: Puzzle, random: Random, sliding: bool) -> tuple[Silhouette, Arrangement]:
        from solver.silhouettes.hulls import generate_hull

        return generate_hull(rules(puzzle), random, sliding=sliding)

    def validate(puzzle: Puzzle) -> None:
        if usual and (puzzle.pieces or puzzle.step is not None):
            raise InputError(f"HullGrams {suffix} has its own pieces and turns; for others, use hullgrams")
        if not puzzle.pieces and puzzle.step is not None:
            raise InputError('a step needs a set of pieces, such as "5 squares"')
        if puzzle.silhouette and (usual or puzzle.pieces):
            check(puzzle, Marks())

    genre_id = f"hullgrams-{suffix}" if suffix else "hullgrams"
    laying = Laying(usual, lay, invent, otherwise=() if usual else VERSIONS)
    texts = {"turns": turns, **HULL_RULES}
    return _genre(
        genre_id, f"HullGrams {suffix}".strip(), names, texts, laying, check=check, validate=validate
    )


def _genre(
    genre_id: str,
    name: str,
    printed_as: tuple[str, ...],
    texts: Mapping[str, str],
    laying: Laying,
    **rest: Any,
) -> Genre:
    return Genre(
        id=genre_id,
        name=name,
        section="Silhouettes",
        printed_as=printed_as,
        known_by_layout=True,
        layout=LAYOUT,
        rule_texts=texts,
        laying=laying,
        **rest,
    )


GENRES = (
    _genre(
        "tangram",
        "Tangram",
        ("tangram",),
        TANGRAM_RULES,
        Laying(TANGRAM_NAMES, _fill),
        check=_check_filling,
        validate=_validate_tangram,
    ),
    _hull_genre("1", ("square",) * 4, 90, "The pieces are four squares of one size, all upright."),
    _hull_genre(
        "2", ("square",) * 4, 45, "The pieces are four squares of one size, upright or turned by 45 degrees."
    ),
    _hull_genre(
        "3",
        ("trapezoid",) * 4,
        90,
        "The pieces are four trapezoids with parallel sides of 1 and 2 and sharp angles of 45 degrees. "
        "Those sides run level or upright.",
    ),
    _hull_genre(
        "",
        (),
        DEFAULT_STEP,
        "The puzzle lists its pieces. They turn by multiples of its step, or freely if the step is any.",
        "hullgrams",
        "hullgram",
        "hull grams",
    ),
)
