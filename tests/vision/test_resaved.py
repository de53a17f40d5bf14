"""Publishers' pictures, changed as people change them before they send them on."""

import cv2
import pytest

import puzzlelens
from benchmarks.publishers import FOLDER
from tools.simulate.photos import Damage, photograph

pytestmark = pytest.mark.usefixtures("shared_data")
WHITE = (255, 255, 255)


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
    picture = cv2.copyMakeBorder(cv2.imread(str(path)), *[60] * 4, cv2.BORDER_CONSTANT, value=WHITE)
    photo = photograph(picture, 1, Damage(shadow=0.45)).picture
    (original,), (copy,) = puzzlelens.scan(path), puzzlelens.scan(cv2.imencode(".jpg", photo)[1].tobytes())
    assert (copy.puzzle.genre, copy.puzzle.regions) == ("star-battle", original.puzzle.regions)


@pytest.mark.parametrize("name", ["kakuro/Ar-Kareem-kakuro_unsolved", "masyu/joehuang922-board-masyu"])
def test_a_light_board_on_a_dark_screen_is_not_read_as_a_negative(name):
    picture = cv2.imread(str(path := FOLDER / f"{name}.png"))
    picture = cv2.resize(
        picture, (1000, 1000 * len(picture) // picture.shape[1]), interpolation=cv2.INTER_CUBIC
    )
    screen = cv2.copyMakeBorder(picture, 420, 800, 40, 40, cv2.BORDER_CONSTANT, value=(24, 18, 18))
    cv2.putText(screen, "Daily   Hard   02:17", (200, 330), cv2.FONT_HERSHEY_SIMPLEX, 1.6, WHITE, 3)
    for key, left in enumerate(range(40, 1000, 112), 1):
        cv2.rectangle(screen, (left, len(screen) - 330), (left + 100, len(screen) - 210), WHITE, 2)
        cv2.putText(screen, str(key), (left + 30, len(screen) - 250), cv2.FONT_HERSHEY_SIMPLEX, 2, WHITE, 4)
    (original,), (copy,) = puzzlelens.scan(path), puzzlelens.scan(cv2.imencode(".png", screen)[1].tobytes())
    assert (copy.puzzle.genre, copy.puzzle.grid) == (original.puzzle.genre, original.puzzle.grid)
