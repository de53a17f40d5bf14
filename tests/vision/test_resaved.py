"""Publishers' pictures, changed as people change them before they send them on."""

import cv2
import pytest

import puzzlelens
from benchmarks.publishers import FOLDER
from tools.simulate.photos import Damage, photograph

pytestmark = pytest.mark.usefixtures("shared_data")


def messaged(path):
    """As a chat app passes a picture on."""
    picture = cv2.imread(str(path))
    scale = min(1, 800 / max(picture.shape))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 60])[1].tobytes()


CASES = {
    "a faintly ruled board that is cropped to its frame": "hitori/Minfang-Lin-hitori_e.png",
    "boxes that are frames of their own": "killer-sudoku/Ar-Kareem-sudoku_killer_unsolved.png",
}


@pytest.mark.parametrize("case", CASES)
def test_a_smaller_jpeg_gives_the_same_puzzle(case):
    path = FOLDER / CASES[case]
    (original,), (copy,) = puzzlelens.scan(path), puzzlelens.scan(messaged(path))
    assert not copy.turned_down
    assert copy.puzzle == original.puzzle


@pytest.mark.parametrize("name", ["queens_board_1", "queens_board_158"])
def test_a_shadow_parts_no_coloured_area(name):
    path = FOLDER / f"star-battle/AadamHaq-{name}.png"
    picture = cv2.copyMakeBorder(cv2.imread(str(path)), *[60] * 4, cv2.BORDER_CONSTANT, value=(255,) * 3)
    photo = photograph(picture, 1, Damage(shadow=0.45)).picture
    (original,), (copy,) = puzzlelens.scan(path), puzzlelens.scan(cv2.imencode(".jpg", photo)[1].tobytes())
    assert (copy.puzzle.genre, copy.puzzle.regions) == ("star-battle", original.puzzle.regions)
