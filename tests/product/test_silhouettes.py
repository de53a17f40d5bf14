"""Tangram and HullGrams, from a picture or a file to what is shown."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image

import puzzlelens
from benchmarks.tangrams import printed, random_figure
from puzzlelens import InputError, Marks
from puzzlelens.sample_files import SAMPLES
from solver.files.puzzle_file import dumps, loads
from solver.silhouettes.piece_sets import described, pieces_in
from solver.silhouettes.pieces import regular
from tools.simulate.photos import Damage, photograph
from vision.draw.piece_sheet import piece_sheet
from vision.draw.printing import print_picture
from vision.input.files import open_document
from vision.mesh import project

CAT = SAMPLES / "tangram" / "cat.toml"
ROUNDED = SAMPLES / "hullgrams" / "rounded.toml"
SQUARE = 'genre = "tangram"\nsilhouette = [[0, 0], [0, 4], [4, 4], [4, 0]]\n'
PILL = 'genre = "hullgrams"\npieces = "3 circles"\nsilhouette = [[1, 1, 1], [1, 5, 1]]\n'
LARGE = ((0, 0), (0, 4), (2, 2))


def saved(picture, name="figure.png"):
    Image.fromarray(picture).save(name)
    return name


def test_a_photo_with_no_name_gives_pieces_in_their_units_and_on_the_figure(cli):
    page, truth = printed(random_figure(5))
    photo = photograph(page, 3, Damage(rotation=100))
    ran = cli("solve", saved(photo.picture, "photo.jpg"), "--json", "--out", "solved")
    (entry,) = ran.puzzles
    assert (ran.status, entry["genre"], entry["status"]) == (0, "tangram", "solved")
    rings = [np.array(ring) for ring in entry["solution"]["polygons"]]
    assert [shapely.Polygon(ring).area for ring in rings] == pytest.approx(
        [2, 2, 1, 0.5, 0.5, 1, 1], rel=0.01
    )
    laid = shapely.union_all(
        [shapely.Polygon(project(np.array(entry["to_image"]), r[:, ::-1])) for r in rings]
    )
    seen = shapely.transform(truth.segmentize(20), photo.to_photo).buffer(0)
    assert (laid & seen).area > 0.95 * (laid | seen).area
    x, y = np.array(seen.buffer(-8).representative_point().coords[0], int)
    assert np.array(Image.open("solved/photo-solved.jpg"))[y, x].max() > 120 > photo.picture[y, x].max()


@pytest.mark.parametrize("suffix", [".pdf", ".png"])
def test_generated_hullgrams_read_back_with_their_versions_and_pieces(cli, tesseract, suffix):
    assert (
        cli("generate", "hullgrams", "--seed", 0, "--count", 3, "--no-key", "--out", f"new{suffix}").status
        == 0
    )
    cli(
        "generate",
        "hullgrams",
        "--pieces",
        "3 Hexagons, 1 square",
        "--step",
        30,
        "--no-key",
        "--seed",
        1,
        "--out",
        f"own{suffix}",
    )
    entries = cli("solve", *sorted(Path().iterdir()), "--json").puzzles
    assert [entry["genre"] for entry in entries] == ["hullgrams-1", "hullgrams-2", "hullgrams-3", "hullgrams"]
    assert (entries[3]["pieces"], entries[3]["step"]) == (["hexagon"] * 3 + ["square"], 30)
    assert all(entry["overlap"] > 0.99 for entry in entries)
    assert shapely.Polygon(entries[0]["solution"]["polygons"][0]).area == pytest.approx(1, rel=0.01)


@pytest.mark.parametrize("pieces", ["4 squares", "3 squares, 1 circle"])
def test_a_print_says_that_its_pieces_turn_freely_and_that_they_slide(cli, pieces):
    options = ("--pieces", pieces, "--step", "Any", "--sliding", "--seed", 2)
    cli("generate", "hullgrams", *options, "--no-key", "--out", "new.pdf")
    (entry,) = cli("solve", "new.pdf", "--json").puzzles
    assert (entry["title"], entry["step"], entry["status"]) == ("HullGrams, sliding, no. 2", 0, "solved")
    assert (tuple(entry["pieces"]), entry["overlap"] > 0.995) == (pieces_in(pieces), True)
    assert loads(cli("generate", "hullgrams", *options).out) == puzzlelens.generate(
        "hullgrams", pieces=pieces, step="any", sliding=True, seed=2
    )


def test_a_solid_figure_of_four_rounded_corners_is_not_taken_for_a_framed_board(cli, tesseract):
    (entry,) = cli("solve", SAMPLES / "hullgrams" / "coins.png", "--json").puzzles
    assert (entry["pieces"], entry["status"]) == (["circle"] * 5, "solved")


def test_only_hullgrams_slide(cli):
    ran = cli("generate", "shapelink-basic", "--sliding")
    assert (ran.status, "only HullGrams" in ran.err) == (2, True)


def test_a_short_arc_is_traced_as_an_arc_once_circles_are_named_and_survives_a_file(cli):
    puzzle = puzzlelens.generate("hullgrams", pieces="3 squares, 2 circles", step=90, seed=3)
    name = saved(printed([shapely.Polygon(puzzle.silhouette.outlines[0])], size=400)[0])
    (found,) = puzzlelens.scan(name, genre="hullgrams", pieces="3 squares, 2 circles")
    assert puzzlelens.solve(loads(dumps(found.puzzle))).overlap > 0.995


@pytest.mark.parametrize(
    ("circles", "verdict"),
    [
        ("[1, 1, 1]", "incomplete"),
        ("[[1, 5, 1], [1, 1, 1], [1, 3, 1]]", "correct"),
        ("[[1, 1, 1], [1, 2, 1]]", "wrong"),
    ],
)
def test_typed_circles_are_judged_and_saved(circles, verdict):
    puzzle = loads(f"{PILL}[answer]\ncircles = {circles}")
    assert puzzlelens.check(puzzle).verdict == verdict
    assert loads(dumps(puzzle)) == puzzle


def test_a_hint_gives_a_circle_by_its_centre(cli):
    Path("pill.toml").write_text(PILL + "[answer]\ncircles = [[1, 1, 1], [1, 5, 1]]")
    assert "at [1.00, 3.00], and its radius is 1.00" in " ".join(cli("hint", "pill.toml").out.split())


def test_options_give_the_pieces_that_a_picture_does_not_show(cli):
    name = saved(printed([shapely.Polygon(regular(6).corners)])[0])
    ran = cli("solve", name, "--genre", "tangram", "--json")
    assert (ran.status, ran.puzzles[0]["status"], ran.puzzles[0]["proved"]) == (1, "none", False)
    assert "No solution found" in cli("solve", name, "--genre", "tangram").out
    assert cli("solve", name, "--genre", "tangram", "--pieces", "6 triangles").status == 0
    ran = cli("solve", name, "--pieces", "6 triangles")
    assert (ran.status, "tangram or hullgrams" in ran.err) == (2, True)


@pytest.mark.parametrize("options", [(), ("--genre", "tangram"), ("--genre", "hullgrams-2")])
def test_a_circle_and_a_blank_page_get_a_clear_answer(cli, options):
    circle = cli("solve", saved(printed([shapely.Point(0, 0).buffer(1, quad_segs=64)])[0]), *options)
    assert (circle.status, "curved" in circle.out + circle.err) == (1, True)
    blank = cli("solve", saved(np.full((900, 700, 3), 255, np.uint8)), *options)
    assert (blank.status, "no puzzle found" in blank.err) == (1, True)


@pytest.mark.parametrize("size", [200, 350])
def test_a_small_sharp_figure_on_a_bare_page_is_not_taken_for_a_blurred_board(cli, size):
    page, _ = printed(random_figure(5), size=size)
    assert [e["status"] for e in cli("solve", saved(page), "--json").puzzles] == ["solved"]


def test_a_lone_piece_belongs_to_the_figure_beside_it_but_like_figures_are_separate(cli):
    pieces = [shapely.Polygon(ring) for ring in puzzlelens.solve(puzzlelens.load(CAT)).solution.polygons]
    apart = [*pieces[:-1], shapely.transform(pieces[-1], lambda points: points + np.array([-3, 1]))]
    assert [e["status"] for e in cli("solve", saved(printed(apart)[0]), "--json").puzzles] == ["solved"]
    page = None
    for centre in [(260, 330), (740, 330), (260, 1000), (740, 1000)]:
        page, _ = printed([shapely.box(0, 0, 1, 1)], size=300, centre=centre, page=page)
    assert [e["status"] for e in cli("solve", saved(page), "--json").puzzles] == ["solved"] * 4


@pytest.mark.parametrize(
    "path",
    [
        CAT,
        SAMPLES / "hullgrams-3" / "shield.toml",
        CAT.with_suffix(".png"),
        ROUNDED,
        ROUNDED.with_suffix(".png"),
        SAMPLES / "hullgrams" / "any-angle.toml",
    ],
)
def test_hints_place_one_piece_each_until_it_is_solved(cli, tesseract, path):
    (entry,) = cli("hint", path, "--count", 9, "--json").puzzles
    *steps, last = entry["hints"]
    assert [len(step["mark"]["polygons"]) for step in steps] == [1] * len(entry["pieces"])
    assert last["kind"] == "done"


@pytest.mark.parametrize(
    ("rings", "verdict", "rule"),
    [
        ([LARGE], "incomplete", None),
        ([LARGE, ((0, 0), (0, 2), (1, 1))], "wrong", "overlap"),
        ([((2, 1), (1, 2), (2, 3), (3, 2))], "wrong", "dead-end"),
    ],
)
def test_typed_pieces_are_judged_in_the_files_own_units(rings, verdict, rule):
    checked = puzzlelens.check(loads(SQUARE), Marks(polygons=tuple(rings)))
    assert (checked.verdict, next((fault.rule for fault in checked.broken), None)) == (verdict, rule)


def test_a_scanned_figure_and_an_answer_survive_a_puzzle_file():
    solved = puzzlelens.solve(*puzzlelens.scan(CAT.with_suffix(".png")))
    puzzle = replace(solved.puzzle, answer=solved.solution, flips=True)
    assert loads(dumps(puzzle)) == puzzle
    assert puzzlelens.check(loads(dumps(puzzle))).verdict == "correct"


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("2 Squares,1 triangle", ("square", "square", "triangle")),
        (["2x rhombi", " Small Triangle "], ("rhombus", "rhombus", "small-triangle")),
        ("2 x 0,0 0,2 1,0; regular-7\r\n", ("0,0 0,2 1,0", "0,0 0,2 1,0", "regular-7")),
        ("2 rhombus-45, trapezium", ("rhombus-45", "rhombus-45", "trapezoid")),
    ],
)
def test_pieces_as_people_list_them(typed, names):
    assert pieces_in(typed) == pieces_in(described(names)) == names


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('genre = "tangram"', "'silhouette' is missing"),
        ('genre = "tangram"\nsilhouette = []', "no area"),
        ('genre = "tangram"\nsilhouette = [[0, 0], [1, 1], [2, 2]]', "no area"),
        ('genre = "tangram"\nsilhouette = [[0, 0], [1, nan], [2, 0]]', "ordinary number"),
        ('genre = "tangram"\nsilhouette = [[0, 0], [1], [2, 0]]', r"a corner is \[y, x\]"),
        (SQUARE + 'pieces = "squares"', "how many"),
        (SQUARE + 'pieces = "99999 squares"', "limit is 40"),
        (SQUARE + 'pieces = "2 blobs"', "no piece called"),
        (SQUARE + "pieces = 4", "text in quotes"),
        (SQUARE + "step = 45", "no step"),
        (SQUARE + 'pieces = "2 circles"', "circles are for HullGrams"),
        (PILL + 'step = "often"', 'degrees or "any"'),
        (PILL.replace("5, 1]", "5, -1]"), "radius above 0"),
        (PILL.replace("5, 1]", "5, 1], [1, 3]"), "must be convex"),
        (PILL + "[answer]\ncircles = [[1, 1]]", "list of circles"),
        (SQUARE + 'grid = "."', "unknown key"),
        (SQUARE.replace("tangram", "hullgrams-1") + 'pieces = "5 squares"', "its own pieces"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(text, complaint):
    with pytest.raises(InputError, match=complaint):
        loads(text)


@pytest.mark.parametrize("piece", ["square", "circle"])
def test_printed_pieces_have_the_size_that_was_asked_for(piece):
    page = open_document(piece_sheet([piece], 40)).page(1)
    coloured = np.ptp(page.picture, axis=-1) > 60
    assert coloured.any(axis=0).sum() * page.units_per_pixel * 25.4 / 72 == pytest.approx(40, abs=0.5)


@pytest.mark.parametrize("blur", [4, 7])
def test_a_board_too_blurred_to_read_is_not_solved_as_a_square(cli, blur):
    board = print_picture(
        puzzlelens.load(SAMPLES / "sudoku" / "morning.toml"), cell_size=30, margin=2, captioned=False
    )
    ran = cli("solve", saved(photograph(board.picture, 2, Damage(blur=blur)).picture), "--json")
    assert (ran.status, ran.puzzles) == (1, [])


def test_an_outlined_figure_needs_no_name(cli):
    (entry,) = cli("solve", saved(printed(random_figure(3), "outlined")[0]), "--json").puzzles
    assert (entry["genre"], entry["status"]) == ("tangram", "solved")
