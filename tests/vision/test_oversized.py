"""Paper with thousands of cells is turned down before its cells are read."""

import tracemalloc

import cv2
import numpy as np
import pytest

from solver.catalogue import all_genres, genres_named
from vision.find import search
from vision.input.page import Page
from vision.no_puzzle import OVERSIZED
from vision.pipeline import read_page


def graph_paper(cells=95, pitch=15):
    paper = np.full((cells * pitch + 1,) * 2, 255, np.uint8)
    paper[::pitch] = paper[:, ::pitch] = 60
    return paper


def dotted_paper(cells=70, pitch=20):
    paper = np.full((cells * pitch,) * 2, 255, np.uint8)
    for row, column in np.ndindex(cells, cells):
        cv2.circle(paper, (column * pitch + 10, row * pitch + 10), 4, 0, -1, cv2.LINE_AA)
    return paper


def hexagon_paper(cells=45, pitch=36):
    paper = np.full((cells * pitch, (cells + 2) * pitch), 255, np.uint8)
    corners = np.exp(1j * np.radians(np.arange(30, 360, 60))) / np.sqrt(3)
    for row, column in np.ndindex(cells, cells):
        outline = (corners + complex(1 + column + row % 2 / 2, 1 + row * np.sqrt(3) / 2)) * pitch
        points = np.round(16 * np.c_[outline.real, outline.imag]).astype(np.int32)
        cv2.polylines(paper, [points], True, 0, 1, cv2.LINE_AA, 4)
    return paper


def page_of(paper):
    return Page(cv2.cvtColor(np.pad(paper, 60, constant_values=255), cv2.COLOR_GRAY2RGB))


@pytest.mark.parametrize("paper", [graph_paper, dotted_paper, hexagon_paper])
@pytest.mark.full
def test_patterned_paper_is_refused_for_its_size(paper, monkeypatch):
    honest = search.SeenGrid

    def of_small_boards_only(page, pyramid, grid):
        assert grid.cells.size < 1000
        return honest(page, pyramid, grid)

    monkeypatch.setattr(search, "SeenGrid", of_small_boards_only)
    reading = read_page(page_of(paper()), all_genres())
    assert (reading.boards, reading.advice) == ((), (str(OVERSIZED),))


@pytest.mark.full
def test_memory_does_not_grow_with_the_square_of_a_grid_within_the_limit():
    page = page_of(graph_paper(cells=64, pitch=18))
    tracemalloc.start()
    try:
        reading = read_page(page, genres_named("shapelink-basic"))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert str(OVERSIZED) not in reading.advice
    # One chance for each cell and each number up to the area, plain or circled, would take this much.
    assert peak < 64**2 * 2 * 64**2 * 8
