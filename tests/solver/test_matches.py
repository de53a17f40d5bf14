"""How each picture genre chooses among measured differences, and when it doubts its choice."""

from itertools import combinations

import pytest

import puzzlelens
from puzzlelens import Puzzle
from puzzlelens.results import wording
from solver.engine.matches import letter
from solver.puzzle.panels import Comparison, Panels, Patch


def square(top, left, side):
    return ((top, left), (top, left + side), (top + side, left + side), (top + side, left))


def spot(panel, at=0):
    return Patch(panel, square(at, 10 * panel + at, 1))


def solved(genre, count, comparisons, title=None):
    outlines = tuple(square(0, 10 * panel, 9) for panel in range(count))
    panels = Panels((9, 10 * count), outlines, tuple(Comparison(*each) for each in comparisons))
    return puzzlelens.solve(Puzzle(genre, (), title, panels=panels))


def between(count, alike):
    return [(spot(a), spot(b), alike.get((a, b), 2.0)) for a, b in combinations(range(count), 2)]


def test_the_original_is_the_picture_with_no_change():
    changes = [(spot(0, 1), None, 4), (spot(0, 5), None, 0.3), (spot(1), None, 0.3), (spot(2, 7), None, 3)]
    result = solved("ice-fishing", 3, changes)
    assert (result.status, result.findings, result.doubts) == ("solved", {"original": ("B",)}, ())
    assert result.solution.polygons[1:] == (spot(0, 1).outline, spot(2, 7).outline)
    assert result.margin == pytest.approx(0.8)


def test_two_pictures_with_no_change_leave_the_original_in_doubt():
    result = solved("ice-fishing", 3, [(spot(0), None, 4), (spot(1), None, 0.3), (spot(2), None, 0.33)])
    assert "A close call: B is the original, but it may be C." in wording.reading_notes(result, result.found)


@pytest.mark.parametrize(
    ("faintest", "title", "rings", "doubts"),
    [
        (0.3, None, 2, 0),
        (0.9, None, 2, 1),
        (1.1, None, 3, 1),
        (2, "Find three differences", 3, 0),
        (2, "Find the 7 differences", 3, 1),
    ],
)
def test_a_faint_difference_or_another_count_is_a_doubt(faintest, title, rings, doubts):
    places = [(spot(0, at), spot(1, at), each) for at, each in enumerate((5, 4, faintest))]
    result = solved("ice-fishing", 2, places, title)
    assert (len(result.solution.polygons), len(result.doubts)) == (2 * rings, doubts)


def test_a_second_change_in_one_of_many_pictures_is_a_doubt():
    changes = [(spot(0, 1), None, 9), (spot(0, 5), None, 3), (spot(1), None, 0.3), (spot(2, 7), None, 3)]
    assert [doubt.read for doubt in solved("ice-fishing", 3, changes).doubts] == [
        "the change in A is as ringed"
    ]


def test_a_ring_that_may_hide_several_differences_is_a_doubt():
    wide = [Patch(panel, square(1, 10 * panel + 1, 5)) for panel in (0, 1)]
    assert [doubt.read for doubt in solved("ice-fishing", 2, [(*wide, 5)]).doubts] == [
        "ring 1 is one difference"
    ]


def test_a_wide_ring_in_one_of_many_pictures_is_a_doubt():
    changes = [(Patch(0, square(1, 1, 5)), None, 9), (spot(1), None, 0.3), (spot(2, 7), None, 3)]
    assert [doubt.read for doubt in solved("ice-fishing", 3, changes).doubts] == [
        "the change in A is as ringed"
    ]


def test_a_slight_difference_among_glaring_ones_is_a_doubt():
    places = [(spot(0, at), spot(1, at), each) for at, each in enumerate((12, 11, 2.2))]
    assert [doubt.read for doubt in solved("ice-fishing", 2, places).doubts] == ["ring 3 is a difference"]


def test_the_same_picture_twice_has_no_solution():
    result = solved("ice-fishing", 2, [(spot(0), spot(1), 0.2)])
    assert (result.status, result.proved, result.margin) == ("none", False, None)


def faces(*sizes):
    kinds = [kind for kind, size in enumerate(sizes) for _ in range(size)]
    pairs = combinations(range(len(kinds)), 2)
    return solved(
        "making-faces",
        len(kinds),
        between(len(kinds), {(a, b): 0.3 for a, b in pairs if kinds[a] == kinds[b]}),
    )


def test_the_faces_that_appear_twice_are_named():
    result = faces(3, 2, 3, 3, 3, 3)
    assert (result.findings, result.doubts) == ({"twice": ("4 and 5",)}, ())


@pytest.mark.parametrize("sizes", [(3, 2, 3, 3, 3, 1), (3, 2, 2, 3, 3), (3, 2, 3, 3, 3, 3, 4)])
def test_a_lone_face_many_pairs_or_a_fourth_copy_is_a_doubt(sizes):
    assert faces(*sizes).doubts


def test_cards_are_paired_as_a_whole_and_not_likest_first():
    result = solved("match-maker", 4, between(4, {(1, 2): 0.1, (0, 1): 0.3, (2, 3): 0.3}))
    assert (result.findings, result.doubts) == ({"pairs": ("1 and 2", "3 and 4")}, ())


def test_a_second_pairing_is_a_doubt_and_an_odd_card_is_refused():
    assert solved("match-maker", 4, between(4, dict.fromkeys([(0, 1), (1, 2), (2, 3), (0, 3)], 0.3))).doubts
    assert "5 cards were found" in solved("match-maker", 5, between(5, {})).reason


def test_a_detail_that_fits_two_places_is_a_doubt():
    places = [(0, 0, 0.2), (0, 4, 0.9), (1, 7, 0.3), (1, 4, 0.32)]
    result = solved("closer-look", 3, [(spot(detail), spot(2, at), each) for detail, at, each in places])
    assert result.findings == {"places": ("A top left", "B bottom right")}
    assert [doubt.read for doubt in result.doubts] == ["B lies at the bottom right"]


def test_letters_go_on_after_z():
    assert list(map(letter, (0, 25, 26, 27))) == ["A", "Z", "AA", "AB"]
