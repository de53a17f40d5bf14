"""The stages that compare pictures, each on a small page that shows one kind of fault."""

from itertools import chain
from random import Random

import cv2
import numpy as np
import pytest

from tools.pictures.faces import faces
from tools.pictures.scenes import scene
from tools.pictures.shapes import render
from vision.compare.cards import compare_cards
from vision.compare.differences import changes
from vision.compare.outlines import find_outlines, holds
from vision.compare.pairs import find_pair
from vision.compare.plane import Spread, corners_of, mesh_over
from vision.compare.register import blurred, nudged, textures, warped
from vision.compare.repeats import compare_repeats
from vision.compare.rings import rings_round
from vision.compare.rows import in_rows
from vision.compare.versions import FAINTEST
from vision.input.pyramid import Pyramid


def drawing(coloured=True):
    return render(chain(*scene(Random(1), 0.5, 6, grounded=True)), 360, 180, 1.5, coloured=coloured)


def square(x, y, side):
    return corners_of(np.array([x, y, x + side, y + side]))


def side_by_side(pictures):
    side, page = len(pictures[0]), np.hstack(pictures)
    outlines = [square(side * at, 0, side) - 0.5 for at in range(len(pictures))]
    return Spread(Pyramid(page), mesh_over(outlines, page), outlines)


@pytest.mark.parametrize("stack", [np.hstack, np.vstack])
@pytest.mark.parametrize("margin", [0, 40])
def test_a_plain_sky_is_part_of_two_pictures_that_touch(stack, margin):
    picture = np.vstack([np.full((100, 360, 3), (120, 170, 230), np.uint8), drawing()])
    page = np.pad(stack([picture] * 2), ((margin,) * 2, (margin,) * 2, (0, 0)), constant_values=255)
    first = min(find_pair(page, find_outlines(page).frames), key=np.sum)
    assert np.allclose(
        [first.min(axis=0), first.max(axis=0)], margin + np.array([(0, 0), (360, 280)]), atol=5
    )


def test_a_title_is_no_part_of_two_pictures_that_fill_the_page():
    page = np.pad(np.hstack([drawing(False)] * 2), ((70, 0), (0, 0), (0, 0)), constant_values=255)
    cv2.putText(page, "Spot the difference", (10, 40), cv2.FONT_HERSHEY_SIMPLEX, 1, (0, 0, 0), 2)
    assert np.min(find_pair(page, [])[0][:, 1]) > 45


def test_the_title_is_sought_right_up_to_the_panels():
    outlines = [square(x, 100, 130) for x in (0, 150, 300, 450)]
    mesh = mesh_over(outlines, np.zeros((300, 600, 3)), snug=True)
    assert np.allclose(np.ptp(mesh.outline.reshape(-1, 2), axis=0), (580, 130), atol=1)


def test_blur_is_no_change():
    sharp = blurred(drawing(False).astype(np.float32) / 255, 0.9)
    assert (
        blurred(changes(sharp, cv2.GaussianBlur(sharp, (0, 0), 1.8, sigmaY=0.3)), 1.5).max() < 0.8 * FAINTEST
    )


def test_a_crease_is_followed():
    picture, steps = drawing().astype(np.float32) / 255, np.dstack(np.meshgrid(range(360), range(180)))
    bent = steps + np.maximum(3 - np.abs(steps[..., :1] - 180) / 20, 0) * (0, 1)
    moving, fixed = (textures(each)[-1] for each in (picture, warped(picture, bent.astype(np.float32))))
    assert np.median(np.abs(nudged(moving, fixed, steps.astype(np.float32)) - bent)[:, 170:190, 1]) < 1


@pytest.mark.parametrize(
    ("start", "end", "count"), [((200, 240), (200, 260), 1), ((190, 240), (210, 240), 2)]
)
def test_the_two_ends_of_a_lengthened_line_get_one_ring(start, end, count):
    strengths = cv2.line(np.zeros((400, 400), np.float32), (200, 160), (200, 180), 4, 2)
    rings = rings_round(cv2.line(strengths, start, end, 3, 2), is_single=False)
    assert sum(ring.strength > 1 for ring in rings) == count


def test_the_ring_round_a_long_change_does_not_swallow_its_neighbour():
    strengths = cv2.line(np.zeros((400, 400), np.float32), (200, 150), (200, 250), 4, 2)
    rings = rings_round(cv2.circle(strengths, (260, 200), 5, 3, -1), is_single=False)
    assert sum(ring.strength > 1 for ring in rings) == 2


def test_a_gap_in_the_rows_is_filled_however_faint_and_a_stray_is_dropped():
    frames, edges = (
        [square(20 + 50 * x, 20 + 50 * y, 40) for x, y in np.ndindex(4, 4)],
        np.zeros((300, 300), np.uint8),
    )
    for frame in frames:
        is_faint = frame is frames[5]
        cv2.circle(edges, frame.mean(axis=0).astype(int).tolist(), 3 if is_faint else 14, 1, -1)
    panels = in_rows([*frames[:5], *frames[6:], square(220, 220, 40)], edges, framed=True)
    assert len(panels) == 16
    assert any(holds(panel, frames[5].mean(axis=0)) for panel in panels)


def test_faint_labels_do_not_tell_copies_apart():
    pictures = []
    for number, face in enumerate(faces(Random(0), 8) * 3):
        picture = render((shape.placed(0.5 + 0.6j, 0.36) for shape in face), 76, 76, 1.5, coloured=False)
        pictures.append(
            cv2.putText(picture, str(number * 5), (5, 16), cv2.FONT_HERSHEY_SIMPLEX, 0.4, (130,) * 3)
        )
    alike = [
        (c.first.panel, c.second.panel) for c in compare_repeats(side_by_side(pictures)) if c.difference < 0.6
    ]
    assert sorted(alike) == [(a, b) for a in range(24) for b in range(a + 8, 24, 8)]


def test_a_symbol_in_two_parts_is_matched_at_another_size_and_in_a_shaded_corner():
    cards = []
    for scale, other in ((1.0, cv2.MARKER_CROSS), (1.4, cv2.MARKER_TRIANGLE_UP)):
        card = np.full((320, 320, 3), 255, np.uint8)
        cv2.circle(card, (55, 55), round(22 * scale), (0, 0, 0), 3)
        cv2.circle(card, (55, 55 + round(35 * scale)), round(7 * scale), (0, 0, 0), -1)
        for at in ((240, 80), (80, 240), (240, 240)):
            cv2.drawMarker(card, at, (0, 0, 0), other, 60, 3)
        cards.append(card)
    light = np.clip(np.add.outer(range(320), range(320)) / 60 - 2, 0.5, 1)
    (best,) = compare_cards(side_by_side([cards[0], (cards[1] * light[..., None]).astype(np.uint8)]))
    assert best.difference < 0.8
    assert np.ptp(best.second.outline, axis=0)[0] == pytest.approx(
        1.4 * np.ptp(best.first.outline, axis=0)[0], 0.1
    )
