"""The contest booklet, end to end."""

import json
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

from vision.input.files import open_document
from vision.mesh import project


@pytest.fixture
def folder(shared_data):
    return shared_data / "shapelink"


@pytest.fixture
def contest(folder):
    return json.loads((folder / "contest.json").read_text())


def grid_of(truth):
    return [row.split() for row in truth["grid"]]


def corners(polygons):
    return sorted(map(sorted, polygons))


def test_the_whole_booklet_is_solved_and_comes_back_as_a_pdf(cli, folder, contest):
    ran = cli("solve", folder / "problems.pdf", "--json", "--out", "solved")
    assert ran.status == 0

    problems = [entry for entry in ran.puzzles if entry["page"] >= 10]
    for entry, truth in zip(problems, contest, strict=True):
        assert (entry["page"], entry["genre"], entry["status"]) == (truth["page"], truth["genre"], "unique")
        assert entry["title"].startswith(truth["title"])
        assert entry["grid"] == grid_of(truth)
        assert corners(entry["solution"]["polygons"]) == corners(truth["polygons"])
        far_corner = (len(entry["grid"][0]) - 0.5, len(entry["grid"]) - 0.5)
        box = project(np.array(entry["to_image"]), np.array([(-0.5, -0.5), far_corner]))
        assert box.ravel() == pytest.approx(truth["box"], abs=1.5)

    examples = json.loads((folder / "examples.json").read_text())
    solved = [entry["grid"] for entry in ran.puzzles if entry["status"] == "unique"]
    assert [example["title"] for example in examples if grid_of(example) not in solved] == []
    assert not any(entry["drawn_on"] for entry in ran.puzzles)
    assert any(entry["drawn_on"] for entry in ran.json["skipped"])

    document = open_document(Path("solved/problems-solved.pdf").read_bytes())
    assert document.page_count == 16
    assert np.ptp(document.page(10).picture, axis=-1).max() > 150


@pytest.mark.parametrize("dpi", [120, 150, 300])
def test_jpeg_scans_read_exactly(cli, folder, contest, tesseract, dpi):
    """`scan` and not `solve`: the same grids are solved above."""
    with pypdfium2.PdfDocument(folder / "problems.pdf") as pdf:
        for number in range(10, 17):
            pdf[number - 1].render(scale=dpi / 72).to_pil().save(f"{number}.jpg", quality=80)
    ran = cli("scan", *(f"{number}.jpg" for number in range(10, 17)), "--json")
    assert ran.status == 0
    assert [(e["candidates"], e["grid"]) for e in ran.puzzles] == [
        ([t["genre"]], grid_of(t)) for t in contest
    ]


def test_the_official_solutions_are_correct(cli, folder):
    ran = cli("check", folder / "solutions.pdf", "--json")
    assert [entry["verdict"] for entry in ran.puzzles] == ["correct"] * 15
    assert ran.status == 0
