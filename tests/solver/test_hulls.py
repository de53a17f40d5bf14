from dataclasses import replace
from random import Random

import pytest
import shapely

from solver.engine.budget import Budget
from solver.errors import InputError
from solver.silhouettes.figure import Silhouette
from solver.silhouettes.hulls import UNFINISHED, HullRules, check_hull, generate_hull, solve_hull
from solver.silhouettes.pieces import SQUARE, TRAPEZOID, TRIANGLE, piece_named, regular

UPRIGHT = HullRules((SQUARE,) * 4, 90)


def square(top, left):
    return ((top, left), (top, left + 1), (top + 1, left + 1), (top + 1, left))


def hull_of(*rings):
    hull = shapely.MultiPoint([point for ring in rings for point in ring]).convex_hull
    return Silhouette((tuple(hull.exterior.coords[:-1]),))


STAIRS = (square(0, 0), square(0, 1), square(1, 1), square(1, 2))
DIAMOND = ((1, 1.5), (1.7071, 2.2071), (2.4142, 1.5), (1.7071, 0.7929))
ROW = (square(0, 0), square(0, 1), square(0, 2))


@pytest.mark.parametrize(
    "rules",
    [
        UPRIGHT,
        HullRules((SQUARE,) * 4, 45),
        HullRules((TRAPEZOID,) * 4, 90),
        HullRules((SQUARE, SQUARE, TRIANGLE, TRIANGLE, regular(6)), 30),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_a_generated_hull_is_solved_at_an_unknown_scale(rules, seed):
    silhouette, made = generate_hull(rules, Random(seed))
    assert check_hull(silhouette, rules, made.pieces) == []
    enlarged = silhouette.rescaled(1 / 37)
    laid = [shapely.Polygon(ring) for ring in solve_hull(enlarged, rules, Budget.of(120)).arrangement.pieces]
    figure = shapely.Polygon(enlarged.outlines[0])
    assert shapely.GeometryCollection(laid).convex_hull.symmetric_difference(figure).area < 0.01 * figure.area
    assert shapely.union_all(laid).area == pytest.approx(sum(piece.area for piece in laid), rel=0.005)


@pytest.mark.parametrize(
    ("figure", "rings", "broken"),
    [
        (STAIRS, STAIRS, []),
        (STAIRS, STAIRS[:2], [UNFINISHED]),
        (STAIRS, (*STAIRS[:3], ((1, 2), (1, 3), (2, 3))), ["pieces"]),
        (STAIRS, (square(-0.5, 0),), ["inside", UNFINISHED]),
        (STAIRS, (square(0, 0), square(0, 0.5)), ["overlap", UNFINISHED]),
        ((*ROW, DIAMOND), (*ROW, DIAMOND), ["turns"]),
        ((*ROW, square(2, 1)), (*ROW, square(2, 1)), ["contact"]),
        ((*STAIRS, square(1, 0)), STAIRS, ["hull"]),
    ],
)
def test_the_check_names_each_broken_rule(figure, rings, broken):
    assert check_hull(hull_of(*figure), UPRIGHT, rings) == broken


def test_a_turned_square_needs_the_finer_step_and_its_lack_is_no_proof():
    figure = hull_of(*ROW, DIAMOND)
    assert solve_hull(figure, replace(UPRIGHT, step=45), Budget.of(120)).ending == "found"
    assert solve_hull(figure, UPRIGHT, Budget.of(120)).ending == "none-found"


def test_a_dent_and_too_many_corners_are_proofs():
    dented = Silhouette((((0, 0), (1, 2), (0, 4), (4, 4), (4, 0)),))
    for figure in (dented, Silhouette((regular(24).corners,))):
        assert solve_hull(figure, UPRIGHT, Budget.of(120)).ending == "impossible"


def test_placed_pieces_stay_and_time_may_run_out():
    assert (
        STAIRS[3]
        in solve_hull(hull_of(*STAIRS), UPRIGHT, Budget.of(120), placed=STAIRS[3:]).arrangement.pieces
    )
    assert solve_hull(hull_of(*STAIRS), UPRIGHT, Budget.of(0)).ending == "timeout"


@pytest.mark.parametrize(
    ("pieces", "step", "complaint"),
    [
        ((SQUARE,), 90, "2 to 40"),
        ((SQUARE,) * 2, 50, "divide 360"),
        ((piece_named("0,0 0,2 1,1 2,2 2,0"),) * 2, 90, "convex"),
    ],
)
def test_unusable_rules_are_refused(pieces, step, complaint):
    with pytest.raises(InputError, match=complaint):
        HullRules(pieces, step)
