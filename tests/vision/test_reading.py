"""Our own puzzles, printed in fonts that the network never saw, and read back."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from solver.catalogue import all_genres, genres_named
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.symbols import SHAPES
from tools.simulate.photos import Damage, photograph
from vision import problems
from vision.draw.board import Style
from vision.draw.printing import print_picture
from vision.input.page import Page
from vision.mesh import Mesh
from vision.pipeline import read_board, read_page
from vision.text import tesseract

needs_tesseract = pytest.mark.usefixtures("tesseract")


def grid(text):
    return tuple(tuple(line.split()) for line in text.strip().splitlines())


def font(name):
    path = next(Path("/usr/share/fonts").rglob(name), None)
    return str(path) if path else pytest.skip(f"{name} is not installed")


EVERY_CLUE = Puzzle(
    "shapelink-districts",
    grid(
        """
        -  - {} {} {} {} .  -  .
        .  {} {} {} {} .  .  .  .
        #  .  -  .  12 .  #  #  ?
        .  {} {} {} {} .  .  .  7
        (4) . .  -  -  . (36) . 9
        .  {} {} {} {} .  6  .  -
        68 .  {} {} {} {} .  .  -
        -  5  .  {} {} {} {} 3  #
        """.format(*SHAPES)
    ),
)
SMALL = Puzzle("shapelink-ghosts", grid("square . . 2 .\n. . 7 . .\n. ? . . tri-se\n4 . . . -"))


def sudoku(height, width):
    size = height * width
    rng = np.random.default_rng(size)
    rows = [[(r % height * width + r // height + c) % size + 1 for c in range(size)] for r in range(size)]
    return Puzzle("sudoku", tuple(tuple(str(n) if rng.random() < 0.4 else "." for n in row) for row in rows))


def read(picture):
    return read_page(Page(np.ascontiguousarray(picture)), all_genres())


def only_board(picture):
    (board,) = read(picture).boards
    assert board.problem is None
    assert not board.drawn_on
    return board


@pytest.mark.parametrize(
    ("face", "style", "cell_size"),
    [
        ("DejaVuSerif.ttf", Style(), 64),
        ("LiberationSerif-Regular.ttf", Style(dots=False, rule_grey=0.0, rule_weight=0.015), 44),
        ("LiberationSans-Bold.ttf", Style(dots=False, rule_grey=0.75, border_weight=0.1), 150),
        ("LiberationMono-Regular.ttf", Style(rule_grey=0.0, rule_weight=0.03, border_weight=0.03), 50),
        ("DejaVuSans.ttf", Style(shape_weight=0.02, digit_height=0.38), 40),
    ],
)
def test_every_clue_void_and_cut_out_is_read_in_any_style(face, style, cell_size):
    printed = print_picture(EVERY_CLUE, style=replace(style, font=font(face)), cell_size=cell_size)
    board = only_board(printed.picture)
    assert board.puzzle.grid == EVERY_CLUE.grid
    assert board.candidates == ("shapelink-districts",)
    assert np.abs(board.mesh.corners - printed.mesh.corners).max() < 0.12 * cell_size


@pytest.mark.parametrize(
    "damage",
    [
        Damage(rotation=90, tilt=38),
        Damage(rotation=180, curl=0.04),
        Damage(rotation=-100, fold=20),
        Damage(rotation=44, shadow=0.6),
        Damage(glare=0.6, show_through=0.12),
        Damage(contrast=0.35, noise=3, blur=1.4),
    ],
    ids=["tilt", "curl", "fold", "shadow", "glare", "faint"],
)
def test_a_photo_is_read_upright_and_the_mesh_follows_the_paper(damage):
    printed = print_picture(EVERY_CLUE, margin=2)
    photo = photograph(printed.picture, 3, damage)
    board = only_board(photo.picture)
    assert board.puzzle.grid == EVERY_CLUE.grid
    cells = sorted(EVERY_CLUE.board.cells)
    astray = board.mesh.to_pixels(cells) - photo.to_photo(printed.mesh.to_pixels(cells))
    assert np.abs(astray).max() < 0.08 * board.mesh.cell_size


@pytest.mark.parametrize("puzzle", [EVERY_CLUE, sudoku(3, 3)], ids=["shapelink", "sudoku"])
def test_a_screenshot_in_dark_mode(puzzle):
    dark = (220 - print_picture(puzzle).picture * 0.75).astype(np.uint8)
    assert only_board(dark).puzzle.grid == puzzle.grid


@pytest.mark.parametrize("puzzle", [SMALL, sudoku(3, 3)], ids=["shapelink", "sudoku"])
def test_a_screenshot_cropped_to_the_outline(puzzle):
    picture = print_picture(puzzle, margin=0.02, captioned=False).picture
    assert only_board(picture).puzzle.grid == puzzle.grid


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 3), (3, 4), (4, 4)])
def test_sudoku_of_any_size(box):
    puzzle, size = sudoku(*box), box[0] * box[1]
    labels = [[str(r // box[0] * box[0] + c // box[1] + 1) for c in range(size)] for r in range(size)]
    puzzle = replace(puzzle, regions=tuple(map(tuple, labels)))
    board = only_board(photograph(print_picture(puzzle, captioned=False).picture, 1).picture)
    assert (board.puzzle.genre, board.puzzle.grid, board.puzzle.regions) == (
        "sudoku",
        puzzle.grid,
        puzzle.regions,
    )


JIGSAW = Puzzle(
    "sudoku",
    grid("1 . . . .\n. . 2 . .\n. 4 . . .\n. . . . 3\n. . 5 . ."),
    regions=grid("1 1 1 2 2\n1 1 3 2 2\n4 3 3 3 2\n4 4 3 5 5\n4 4 5 5 5"),
)


def test_regions_from_heavy_lines():
    assert only_board(print_picture(JIGSAW, captioned=False).picture).puzzle.regions == JIGSAW.regions


def test_regions_from_tints_alone():
    style = Style(rule_grey=0, rule_weight=0.03, border_weight=0.03)
    printed = print_picture(JIGSAW, style=style, captioned=False)
    tints = np.array([(1, 0.75, 0.75), (0.75, 0.85, 1), (1, 1, 0.6), (0.75, 1, 0.75), (1, 1, 1)])
    picture = printed.picture.astype(float)
    for (row, column), label in np.ndenumerate(np.array(JIGSAW.regions, int)):
        left, top = printed.mesh.corners[row, column].round().astype(int)
        picture[top : top + 64, left : left + 64] *= tints[label - 1]
    assert only_board(picture.astype(np.uint8)).puzzle.regions == JIGSAW.regions


def test_dotted_rules():
    puzzle = sudoku(3, 3)
    printed = print_picture(puzzle, style=Style(rule_grey=1.0))
    picture = printed.picture.copy()
    for line in np.arange(8) + 0.5:
        for along in np.arange(-0.5, 8.5, 1 / 7):
            for x, y in printed.mesh.to_pixels([(line, along), (along, line)]).round().astype(int).tolist():
                cv2.circle(picture, (x, y), 1, (0, 0, 0), -1)
    assert only_board(photograph(picture, 2).picture).puzzle.grid == puzzle.grid


@pytest.mark.parametrize("puzzle", [EVERY_CLUE, sudoku(3, 3)], ids=["shapelink", "sudoku"])
@pytest.mark.parametrize("cells_lost", [0.6, 1.1, 2.9])
def test_a_board_cut_off_by_the_frame_is_not_offered_for_solving(puzzle, cells_lost):
    picture = print_picture(puzzle, margin=1).picture
    (board,) = read(picture[:, round(64 * (1 + cells_lost)) :]).boards
    assert board.problem == problems.CutOff(is_photo=False)


def test_boards_come_in_reading_order_even_upside_down():
    puzzles = [SMALL.with_tokens({(0, 3): str(number)}) for number in (2, 3, 4, 5)]
    pictures = [print_picture(puzzle).picture for puzzle in puzzles]
    page = np.vstack([np.hstack(pictures[:2]), np.hstack(pictures[2:])])
    assert [board.puzzle.grid for board in read(page[::-1, ::-1]).boards] == [p.grid for p in puzzles]


def test_a_blot_is_a_doubt():
    printed = print_picture(SMALL)
    picture = printed.picture.copy()
    cv2.circle(picture, printed.mesh.to_pixels((1, 2)).astype(int).tolist(), 20, (0, 0, 0), -1)
    assert [doubt.cell for doubt in only_board(picture).doubts] == [(1, 2)]


def said(page_reading):
    boards = page_reading.boards
    return " ".join(
        [*page_reading.advice, *(text for b in boards for text in (str(b.problem or ""), *b.advice))]
    )


@pytest.mark.parametrize(
    ("damage", "cause"),
    [(Damage(blur=5), "blurred"), (Damage(blur=9), "blurred"), (Damage(scale=0.2), "too small")],
)
@pytest.mark.full
def test_advice_names_the_cause(damage, cause):
    assert cause in said(read(photograph(print_picture(EVERY_CLUE).picture, 1, damage).picture))


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (700, 700)])
def test_a_blank_picture_has_no_board(shape):
    found = read(np.full((*shape, 3), 255, np.uint8))
    assert not found.boards
    assert "blank" in said(found)


def test_noise_has_no_board():
    assert not read(np.random.default_rng(0).integers(0, 256, (500, 600, 3), np.uint8)).boards


def test_a_board_over_the_limit_says_so():
    wide = Puzzle("shapelink-basic", (("?", *["."] * 20), ("2", *["."] * 20), ("square", *["."] * 20)))
    (board,) = read(print_picture(wide, cell_size=40).picture).boards
    assert "20x20" in str(board.problem)


def test_plain_numbers_with_no_caption_need_the_genre_named():
    puzzle = Puzzle("shapelink-basic", grid("2 . . 4 .\n. . 7 . .\n. 3 . . ."))
    picture = print_picture(puzzle, style=Style(dots=False), captioned=False).picture
    assert read(picture).boards[0].problem == problems.Unnamed()
    (named,) = read_page(Page(picture), genres_named("shapelink"), forced=True).boards
    assert (named.puzzle.grid, named.problem) == (puzzle.grid, None)


@needs_tesseract
def test_the_caption_names_the_variant():
    board = only_board(photograph(print_picture(SMALL, margin=2).picture, 1).picture)
    assert (board.candidates, board.genre_source) == (("shapelink-ghosts",), "caption")


@needs_tesseract
def test_a_heading_names_the_variant():
    picture = np.pad(
        print_picture(SMALL, captioned=False).picture, ((400, 0), (150, 0), (0, 0)), constant_values=255
    )
    cv2.putText(picture, "Tangram", (30, 80), cv2.FONT_HERSHEY_SIMPLEX, 1.2, (0, 0, 0), 2, cv2.LINE_AA)
    board = only_board(picture)
    assert (board.candidates, board.genre_source) == (("shapelink-tangram",), "heading")


@needs_tesseract
def test_the_caption_tells_which_way_is_up_when_there_are_only_shapes():
    puzzle = Puzzle("shapelink-tangram", grid("tri-nw . . .\n. . wide .\n. . . ."))
    assert only_board(np.rot90(print_picture(puzzle).picture)).puzzle.grid == puzzle.grid


def test_without_tesseract_the_variant_is_left_open(monkeypatch):
    monkeypatch.setenv("PATH", "")
    board = only_board(print_picture(SMALL).picture)
    assert (board.puzzle.grid, len(board.candidates)) == (SMALL.grid, 5)
    assert "install" in tesseract.missing_note()


def test_corners_placed_roughly_by_hand():
    printed = print_picture(EVERY_CLUE)
    quad = printed.mesh.corners[[0, 0, -1, -1], [0, -1, -1, 0]] + [(9, -7), (-8, 8), (7, 9), (-9, -6)]
    board = read_board(Page(printed.picture), Mesh.from_quad(quad, 8, 9), genres_named("shapelink"))
    assert board.puzzle.grid == EVERY_CLUE.grid


def test_debug_pictures(tmp_path):
    read_page(Page(print_picture(SMALL).picture), all_genres(), debug=tmp_path)
    assert sorted(path.stem[0] for path in tmp_path.glob("*.png")) == list("12345")


def test_the_simulator_is_seeded():
    picture = print_picture(SMALL).picture
    first, again, other = (photograph(picture, seed).picture for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
