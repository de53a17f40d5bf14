"""Puzzles of pictures, from a page to an overlay, and what is said when more is asked of them."""

import io
import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import puzzlelens
from benchmarks.pictures import is_exact, photographed
from puzzlelens import InputError, Puzzle
from puzzlelens.page.board.views import solution_view
from puzzlelens.page.state.desk import Desk
from puzzlelens.page.state.workspace import Workspace
from puzzlelens.results import pictures, report
from puzzlelens.sample_files import SAMPLES
from solver.catalogue import all_genres
from tools.pictures.sheets import HOUSE_FONT, SAMPLE_SEEDS, SHEETS, spot_the_difference

PAIR = SAMPLES / "ice-fishing" / "two.png"
every_genre = pytest.mark.parametrize("genre", [genre.id for genre in all_genres() if genre.match])


def encoded(picture):
    data = io.BytesIO()
    Image.fromarray(picture).save(data, "BMP")
    return data.getvalue()


@cache
def solved_pair():
    (found,) = puzzlelens.scan(PAIR, genre="ice-fishing")
    return puzzlelens.solve(found)


@pytest.mark.full
@pytest.mark.parametrize("name", SHEETS)
def test_each_sample_is_solved_by_its_title(name, tesseract):
    genre, draw = SHEETS[name]
    sheet = draw(SAMPLE_SEEDS[name], HOUSE_FONT)
    (solved,) = map(puzzlelens.solve, puzzlelens.scan(SAMPLES / genre / f"{name}.png"))
    assert (solved.puzzle.genre, solved.status, solved.doubts) == (genre, "solved", ())
    assert is_exact(solved, sheet, np.array(sheet.places))


def test_unframed_line_art_is_compared_in_a_photo_that_is_upside_down():
    sheet = spot_the_difference(2)
    page, places = photographed(sheet, 2)
    (solved,) = map(puzzlelens.solve, puzzlelens.scan(encoded(page.picture), genre="ice-fishing"))
    assert is_exact(solved, sheet, places)
    assert not solved.doubts


def test_the_json_places_each_ring_on_the_page():
    entry = json.loads(json.dumps(report.as_json(solved_pair())))
    assert (entry["status"], entry["grid"], len(entry["panels"]), entry["list_doubts"]) == (
        "solved",
        [],
        2,
        [],
    )
    assert 0.2 < entry["margin"] < 1
    rings = np.mean(entry["solution"]["polygons"], axis=1)
    points = np.c_[rings[:, ::-1], np.ones(len(rings))] @ np.transpose(entry["to_image"])
    places = np.array(spot_the_difference(SAMPLE_SEEDS["two"]).places)
    assert 2 * len(entry["differences"]) == len(places)
    assert np.linalg.norm(places[:, None] - points[:, :2] / points[:, 2:], axis=2).min(axis=1).max() < 30


def test_the_rings_are_drawn_on_the_page_and_sent_to_the_browser():
    solved, desk = solved_pair(), Desk()
    assert (np.asarray(puzzlelens.overlay(solved)) != np.asarray(Image.open(PAIR).convert("RGB"))).any()
    assert pictures.clean_pdf([solved], [solved]).startswith(b"%PDF")
    board = Workspace.of(solved.found)
    assert desk.solved(board, patience=30)
    sent = json.loads(json.dumps(solution_view(desk, board), allow_nan=False))
    assert (sent["reply"]["headline"], bool(sent["photo"])) == ("Solved", True)
    assert len(sent["figures"]) > len(solved.solution.polygons)
    assert [link["label"] for link in sent["downloads"]] == ["Image", "PDF"]


@pytest.mark.full
def test_a_pdf_is_named_by_its_text_and_solved_as_a_pdf(cli):
    sheet = Canvas("page.pdf")
    sheet.drawString(60, 790, "Can you spot the differences?")
    untitled = Image.open(PAIR).convert("RGB")
    untitled = untitled.crop((0, 150, *untitled.size))
    sheet.drawImage(ImageReader(untitled), 40, 60, 520, 700, preserveAspectRatio=True, anchor="n")
    sheet.save()
    (entry,) = cli("solve", "page.pdf", "--json", "--out", "out").puzzles
    assert len(entry["differences"]) == len(solved_pair().findings["differences"])
    assert Path("out/page-solved.pdf").exists()


@pytest.mark.parametrize(
    ("ask", "lacks"),
    [
        (puzzlelens.hint, "hints"),
        (puzzlelens.check, "checking"),
        (lambda found: puzzlelens.save(found, "saved.toml"), "typed form"),
        (lambda found: puzzlelens.save(found, "saved.png"), "typed form or clean copy"),
        (lambda found: puzzlelens.solve(Puzzle("ice-fishing", (("1",),))), "typed form"),
    ],
)
def test_what_pictures_lack_is_said(ask, lacks, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=f"Ice Fishing is solved by comparing .* has no {lacks}"):
        ask(solved_pair().found)


@every_genre
def test_a_typed_file_a_blank_page_and_generating_are_refused(cli, genre):
    Path("typed.toml").write_text(f'genre = "{genre}"\n')
    assert "has no typed form" in cli("solve", "typed.toml").err
    Image.new("RGB", (300, 200), "white").save("blank.png")
    assert "could not be made out" in cli("solve", "blank.png", "--genre", genre).err
    with pytest.raises(InputError):
        puzzlelens.generate(genre)


@pytest.mark.parametrize("genre", ["ice-fishing", "closer-look"])
def test_two_unrelated_pictures_are_no_puzzle(genre):
    noise = np.random.default_rng(0).integers(0, 255, (2, 20, 20, 3), np.uint8).repeat(12, 1).repeat(12, 2)
    page = np.hstack([np.pad(each, ((30, 30), (30, 30), (0, 0)), constant_values=255) for each in noise])
    assert puzzlelens.scan(encoded(page), genre=genre) == []
