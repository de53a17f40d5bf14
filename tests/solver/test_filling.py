import math

import pytest
import shapely
from shapely import affinity

from benchmarks.tangrams import convex_figures, random_figure, typed, unmakeable_figures
from solver.engine.budget import Budget
from solver.errors import InputError
from solver.silhouettes.figure import Silhouette
from solver.silhouettes.filling import UNFINISHED, check_filling, fill
from solver.silhouettes.pieces import PARALLELOGRAM, SQUARE, TANGRAM, TRIANGLE, piece_named, regular

BIG_SQUARE = Silhouette((((0, 0), (0, 4), (4, 4), (4, 0)),))
CLASSIC = (
    ((0, 0), (0, 4), (2, 2)),
    ((0, 0), (2, 2), (4, 0)),
    ((4, 2), (2, 4), (4, 4)),
    ((0, 4), (2, 4), (1, 3)),
    ((2, 2), (3, 3), (3, 1)),
    ((2, 2), (1, 3), (2, 4), (3, 3)),
    ((4, 0), (3, 1), (3, 3), (4, 2)),
)


def filled(silhouette, pieces=TANGRAM, **options):
    return fill(silhouette, pieces, Budget.of(120), **options)


def moved(ring, down, right):
    return tuple((y + down, x + right) for y, x in ring)


@pytest.mark.full
def test_of_the_twenty_convex_polygons_thirteen_are_made_and_seven_are_proved_impossible():
    endings = [filled(Silhouette((ring,))).ending for ring in convex_figures()]
    assert (endings.count("found"), endings.count("impossible")) == (13, 7)


@pytest.mark.parametrize("seed", range(6))
def test_pieces_that_have_slid_along_each_other_are_found_at_any_scale(seed):
    shapes = [affinity.scale(shape, 37, 37, origin=(0, 0)) for shape in random_figure(seed)]
    arrangement = filled(typed(shapes)).arrangement
    laid = [shapely.Polygon(ring) for ring in arrangement.pieces]
    assert arrangement.scale == pytest.approx(37, rel=1e-3)
    assert [shape.area / 37**2 for shape in laid] == pytest.approx([2, 2, 1, 0.5, 0.5, 1, 1], rel=1e-3)
    assert shapely.union_all(laid).symmetric_difference(shapely.union_all(shapes)).area < 0.05 * 37**2


@pytest.mark.parametrize("name", ["circle", "regular hexagon", "1x8 strip", "1.15:1 rectangle"])
@pytest.mark.full
def test_only_a_typed_figure_is_ever_called_impossible(name):
    ring = unmakeable_figures()[name]
    assert filled(Silhouette((ring,))).ending == "impossible"
    assert filled(Silhouette((ring,), accuracy=0.002)).ending == "none-found"


def test_a_hole_is_left_bare():
    frame = Silhouette((((0, 0), (0, 3), (3, 3), (3, 0)),), (((1, 1), (1, 2), (2, 2), (2, 1)),))
    laid = shapely.union_all(
        [shapely.Polygon(ring) for ring in filled(frame, [SQUARE] * 8).arrangement.pieces]
    )
    assert laid.area == pytest.approx(8)
    assert not laid.contains(shapely.Point(1.5, 1.5))


def test_other_piece_sets_have_other_angles():
    assert filled(Silhouette((regular(6).corners,)), [TRIANGLE] * 6).ending == "found"
    ell = piece_named("0,0 0,2 1,2 1,1 2,1 2,0")
    assert filled(Silhouette((((0, 0), (0, 3), (2, 3), (2, 0)),)), [ell] * 2).ending == "found"


def test_a_piece_is_turned_over_only_if_that_is_allowed():
    mirrored = Silhouette((tuple((y, -x) for y, x in PARALLELOGRAM.corners),))
    assert filled(mirrored, [PARALLELOGRAM]).ending == "found"
    assert filled(mirrored, [PARALLELOGRAM], flips=False).ending == "impossible"


def test_pieces_already_placed_stay_where_they_are():
    assert set(CLASSIC[2:5]) <= set(filled(BIG_SQUARE, placed=CLASSIC[2:5]).arrangement.pieces)
    in_the_middle = moved(CLASSIC[5], 0, -1)
    assert filled(BIG_SQUARE, placed=[in_the_middle]).ending == "impossible"


@pytest.mark.parametrize(
    ("rings", "broken"),
    [
        (CLASSIC, []),
        (CLASSIC[::-1], []),
        (CLASSIC[:3], [UNFINISHED]),
        ([moved(CLASSIC[0], -0.3, 0)], ["inside", UNFINISHED]),
        ([CLASSIC[0], moved(CLASSIC[5], -0.3, 0)], ["overlap", UNFINISHED]),
        ([((0, 0), (0, 3), (1, 0))], ["pieces", UNFINISHED]),
        ([*CLASSIC[:2], ((0, 4), (4, 4), (2, 2))], ["pieces", UNFINISHED]),
        ([*CLASSIC[:6], moved(CLASSIC[6], -2, 0)], ["overlap", "cover"]),
        ([((0, 0), (0, math.nan), (1, 0))], ["pieces"]),
    ],
)
def test_the_check_names_each_broken_rule(rings, broken):
    assert check_filling(BIG_SQUARE, TANGRAM, rings) == broken


def test_running_out_of_time_is_not_taken_for_a_proof():
    assert fill(BIG_SQUARE, TANGRAM, Budget.of(0)).ending == "timeout"


@pytest.mark.parametrize(
    ("ring", "pieces", "complaint"),
    [
        (((0, 0), (1, 1), (2, 2)), TANGRAM, "no area"),
        (((0, 0), (1, math.inf), (2, 0)), TANGRAM, "ordinary number"),
        (BIG_SQUARE.outlines[0], [SQUARE] * 41, "1 to 40 pieces"),
    ],
)
def test_unusable_input_is_refused_with_its_cause(ring, pieces, complaint):
    with pytest.raises(InputError, match=complaint):
        filled(Silhouette((ring,)), pieces)
