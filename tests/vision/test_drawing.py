import io

import numpy as np
import pypdfium2
import pytest
from reportlab.pdfgen.canvas import Canvas

from solver.genres.sudoku import groups_of
from solver.puzzle.boxes import regions_of
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from vision.draw.figures import Area, cell_outline
from vision.draw.marks import mark_figures
from vision.draw.overlay import Layer, overlay_pdf, overlay_picture
from vision.draw.printing import Panel, caption_of, print_pdf, print_picture
from vision.draw.style import Style
from vision.input.files import open_document
from vision.mesh import Mesh


def typed(*rows, genre="shapelink-basic", title=None):
    return Puzzle(genre, tuple(tuple(row.split()) for row in rows), title)


RAGGED = typed("- . . ?", "square . # 3", ". . . .")
OPEN = typed(*[". . . . . ."] * 6)
WHITE = np.full((400, 400, 3), 255, np.uint8)
FLAT = Mesh.from_quad([(20, 20), (380, 20), (380, 380), (20, 380)], 6, 6)


def at(picture, mesh, point):
    x, y = mesh.to_pixels(point).round().astype(int)
    return np.asarray(picture)[y, x].astype(int)


def drawn(puzzle, marks, mesh=FLAT, picture=WHITE):
    return np.asarray(overlay_picture(picture, [Layer(mark_figures(puzzle, marks), mesh)]))


def test_a_print_has_its_voids_outline_and_dots_where_its_mesh_says():
    printed = print_picture(RAGGED)
    places = {"void": (1.3, 2.3), "outside": (0, 0), "border": (0, 0.5), "dot": (2, 2), "paper": (2.25, 2.25)}
    greys = {name: at(printed.picture, printed.mesh, point)[0] < 60 for name, point in places.items()}
    assert greys == {"void": True, "outside": False, "border": True, "dot": True, "paper": False}


def test_style_sets_the_rules_and_the_dots():
    printed = print_picture(
        RAGGED, style=Style(rule_weight=0.1, rule_grey=0.6, dots=False, font="Times-Roman")
    )
    assert at(printed.picture, printed.mesh, (2, 1.53))[0] == 153
    assert at(printed.picture, printed.mesh, (2, 2))[0] == 255


@pytest.mark.parametrize("side", [4, 6, 8, 9, 12, 16])
def test_printed_boxes_are_the_ones_that_are_solved(side):
    puzzle = Puzzle("sudoku", ((".",) * side,) * side)
    labels = regions_of(puzzle)
    boxes = [{labels[r][c] for r, c in cells} for name, cells in groups_of(puzzle) if name == "region"]
    assert [len(box) for box in boxes] == [1] * side
    assert len(set.union(*boxes)) == side


def test_lines_follow_the_curl_of_the_paper():
    corners = FLAT.corners.copy()
    corners[..., 1] += 18 * np.sin(np.linspace(0, np.pi, 7))
    curled = Mesh(corners)
    picture = drawn(OPEN, Marks(polygons=(((1, 0), (1, 5), (4, 5), (4, 0)),)), curled)
    assert at(picture, curled, (1, 2.5)).tolist() == [0x00, 0x72, 0xB2]
    x, y = curled.to_pixels([(1, 0), (1, 5)]).mean(axis=0).astype(int)
    assert picture[y, x].min() == 255


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_digits_stand_the_same_way_up_as_the_board(quarters):
    centred = Mesh(FLAT.corners - 0.5)
    marks = Marks(written=((1, 2, "7"),))
    upright, turned = drawn(OPEN, marks, centred), drawn(OPEN, marks, centred.turned(quarters))
    first, second = upright[..., 0] < 128, np.rot90(turned, quarters)[..., 0] < 128
    assert (first & second).sum() > 0.8 * (first | second).sum()


def test_neighbouring_polygons_differ_in_colour_and_paths_from_both():
    triangles = (((0, 0), (0, 1), (1, 0)), ((0, 2), (0, 3), (1, 2)))
    picture = drawn(OPEN, Marks(polygons=triangles, paths=(((3, 0), (3, 5)),)))
    colours = {tuple(at(picture, FLAT, point)) for point in ((0, 0.5), (0, 2.5), (3, 0), (5, 5))}
    assert len(colours) == 4


def test_lines_fade_over_clues_and_holes_are_light():
    puzzle = OPEN.with_tokens({(0, 1): "?"})
    picture = drawn(puzzle, Marks(polygons=(((0, 0), (0, 3), (3, 0)),), shaded=((5, 5),)))
    assert at(picture, FLAT, (0, 1))[0] > at(picture, FLAT, (0, 2))[0] + 60
    assert 200 < at(picture, FLAT, (5, 5))[0] < 245


def test_the_overlay_leaves_the_rest_of_the_picture_alone():
    noise = np.random.default_rng(0).integers(0, 255, (900, 700, 3), np.uint8)
    picture = drawn(OPEN, Marks(shaded=((0, 0),)), picture=noise.copy())
    changed = np.argwhere((picture != noise).any(axis=-1))
    assert picture.shape == noise.shape
    assert (changed.min(), changed.max()) == pytest.approx((20, 80), abs=1)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_pdf_is_drawn_on_as_displayed_however_it_is_turned_and_cropped(rotation):
    canvas = Canvas(io.BytesIO(), pagesize=(800, 800))
    canvas.setPageRotation(rotation)
    canvas.setCropBox((50, 80, 550, 780))
    canvas.drawString(300, 300, "Kept")
    canvas.scale(3, 3)
    canvas.showPage()
    layer = Layer([Area([cell_outline((0, 1))], "#ff0000")], FLAT)
    page = open_document(overlay_pdf(canvas.getpdfdata(), {1: [layer]})).page(1)
    red = np.argwhere((page.picture == (255, 0, 0)).all(axis=-1)) * page.units_per_pixel
    assert red.mean(axis=0) == pytest.approx((50.5, 110.5), abs=1)
    assert [line.text for line in page.text] == ["Kept"]


def test_sheets_hold_several_boards_as_vectors_and_captions_stay_text():
    caption = r"<b>(x) Tj \ **y**</b>"
    pdf = pypdfium2.PdfDocument(print_pdf([Panel(OPEN, caption)] * 7, [Panel(OPEN, "Key")]))
    texts = [page.get_textpage().get_text_bounded() for page in pdf]
    assert [text.count(caption) for text in texts] == [6, 1, 0]
    assert not list(pdf[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    pdf.close()


@pytest.mark.parametrize(
    ("genre", "title", "caption"),
    [
        ("shapelink-flow", None, "Shapelink Flow"),
        ("shapelink-flow", "River", "River (Shapelink Flow)"),
        ("shapelink-flow", "Shapelink Flow 2", "Shapelink Flow 2"),
        ("shapelink", None, "Shapelink"),
    ],
)
def test_a_caption_names_the_rules(genre, title, caption):
    assert caption_of(typed(". .", genre=genre, title=title)) == caption
