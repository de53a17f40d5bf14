from dataclasses import replace
from random import Random

import numpy as np
import pytest
import shapely
from scipy.sparse.csgraph import connected_components
from shapely import affinity

from solver.engine.budget import Budget
from solver.errors import InputError
from solver.silhouettes.arcs import ring_round
from solver.silhouettes.figure import Silhouette
from solver.silhouettes.hulls import UNFINISHED, HullRules, check_hull, generate_hull, solve_hull
from solver.silhouettes.piece_sets import ANY_ANGLE
from solver.silhouettes.pieces import SQUARE, TRAPEZOID, TRIANGLE, piece_named, regular

UPRIGHT = HullRules((SQUARE,) * 4, 90)
FREE = HullRules((SQUARE,) * 4, ANY_ANGLE)
CIRCLE = piece_named("circle")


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
        FREE,
        HullRules((CIRCLE,) * 3 + (piece_named("circle-2"),)),
        HullRules((CIRCLE, CIRCLE, TRAPEZOID, TRAPEZOID), 90),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_a_generated_hull_is_solved_at_an_unknown_scale(rules, seed):
    silhouette, made = generate_hull(rules, Random(seed), sliding=seed == 2)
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


@pytest.mark.parametrize("rules", [UPRIGHT, replace(UPRIGHT, step=45), HullRules((TRAPEZOID,) * 4), FREE])
@pytest.mark.parametrize("sliding", [False, True])
def test_dealt_pieces_hang_together_by_their_corners_unless_they_slide(rules, sliding):
    for seed in range(6):
        corners = shapely.multipoints(generate_hull(rules, Random(seed), sliding=sliding)[1].pieces)
        groups, _ = connected_components(shapely.dwithin(corners[:, None], corners, 1e-6))
        assert (groups > 1) == sliding


def test_a_free_angle_is_found_exactly_with_the_piece_that_holds_no_corner():
    hinged = affinity.rotate(shapely.Polygon(square(1, 3)), 17.3, origin=(1, 3)).exterior.coords[:-1]
    figure = hull_of(*ROW, hinged)
    found = solve_hull(figure, FREE, Budget.of(120)).arrangement
    laid = shapely.polygons(found.pieces)
    turns = sorted(
        abs((np.degrees(np.arctan2(*np.subtract(*ring[:2]))) + 45) % 90 - 45) for ring in found.pieces
    )
    assert (turns[0], turns[-1], found.scale) == pytest.approx((0, 17.3, 1), abs=0.01)
    assert shapely.union_all(laid).area == pytest.approx(4 * found.scale**2, abs=1e-6)
    assert connected_components(shapely.dwithin(laid[:, None], laid, 1e-6))[0] == 1
    assert check_hull(figure, replace(FREE, step=15), found.pieces) == ["turns"]


def disc(y, x, radius=0.5):
    return ring_round((y, x, radius))


PILL = (disc(0.5, -0.5), square(0, 0), disc(0.5, 1.5))
OVAL = tuple((y, 1.5 + 0.8 * (x - 1.5)) for y, x in PILL[2])


@pytest.mark.parametrize(
    ("figure", "rings", "broken"),
    [
        (PILL, PILL, []),
        (PILL, (PILL[0][::2], *PILL[1:]), []),
        (PILL, PILL[:1], [UNFINISHED]),
        (PILL, (*PILL[:2], disc(0.5, 1.4, 0.4)), ["pieces", "hull"]),
        (PILL, (PILL[1], OVAL), ["pieces", UNFINISHED]),
        (PILL, (PILL[1], PILL[2][:55]), ["pieces", UNFINISHED]),
        (PILL, (PILL[0], disc(0.5, 0.4)), ["overlap", UNFINISHED]),
        (PILL, (disc(0.6, 0.5),), ["inside", UNFINISHED]),
        ((*PILL, disc(0.5, 1.7)), (*PILL[:2], disc(0.5, 1.7)), ["contact"]),
        ((*PILL, square(0, 1)), PILL, ["hull"]),
    ],
)
def test_the_check_knows_a_circle_from_what_is_like_one(figure, rings, broken):
    assert check_hull(hull_of(*figure), HullRules((CIRCLE, CIRCLE, SQUARE)), rings) == broken


def test_circles_keep_placed_pieces_and_make_no_sharp_corner():
    rules = HullRules((CIRCLE, CIRCLE, SQUARE))
    assert PILL[2] in solve_hull(hull_of(*PILL), rules, Budget.of(120), placed=PILL[2:]).arrangement.pieces
    assert solve_hull(hull_of(*STAIRS), HullRules((CIRCLE,) * 3), Budget.of(120)).ending == "none-found"
    assert solve_hull(hull_of(*PILL), rules, Budget.of(0)).ending == "timeout"


def test_a_long_piece_swings_to_its_step_in_a_picture_beside_a_placed_circle():
    pieces = (TRAPEZOID, TRAPEZOID, CIRCLE, CIRCLE)
    flat, upright = (
        ((0, 1.5), (0, 0.5), (0.5, 0), (0.5, 2)),
        ((0.67, 1.83), (1.67, 1.83), (2.17, 2.33), (0.17, 2.33)),
    )
    rings = (flat, upright, disc(2.3, 2.975), disc(1.31, 2.83))
    figure = replace(hull_of(*rings), accuracy=0.005)
    assert solve_hull(figure, HullRules(pieces, 90), Budget.of(120), placed=rings[3:]).ending == "found"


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
