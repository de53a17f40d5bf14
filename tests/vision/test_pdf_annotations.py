"""Form fields, other annotations and layers, as read and in the solved PDF."""

import io
import subprocess

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

from tests.programs import program
from vision.draw.figures import Area, cell_outline
from vision.draw.overlay import Layer, overlay_pdf
from vision.input.files import open_document
from vision.mesh import Mesh, corner_lattice

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
# A red square from 80 to 120 on a page of 200 points, amid any annotation from 50 to 150.
SOLUTION = Layer([Area([cell_outline((0, 0))], "#ff0000")], Mesh((corner_lattice(1, 1) + 0.5) * 40 + 80))
FIELD = "/Subtype/Widget/FT/Tx/T(a)/DA(/F 90 Tf 0 0 1 rg)"
FONTS = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"


def stream(entries, content):
    return f"<<{entries}/Length {len(content)}>>stream\n{content}\nendstream"


def pdf_with(annotation="", content=""):
    """Object 6 is a blue appearance that must be turned and scaled to fit, and 7 is a hidden layer."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[7 0 R]/D<</OFF[7 0 R]>>>>"
        f"/AcroForm<</Fields[{'5 0 R' * ('Widget' in annotation)}]/DR<<{FONTS}>>>>>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Contents 4 0 R"
        f"/Resources<</Properties<</L 7 0 R>>>>/Annots[{'5 0 R' * bool(annotation)}]>>",
        stream("", content),
        f"<</Type/Annot/Rect[50 50 150 150]/P 3 0 R{annotation}>>",
        stream("/Subtype/Form/BBox[5 5 15 25]/Matrix[0 1 -1 0 0 0]", "0 0 1 rg 5 5 10 20 re f"),
        "<</Type/OCG/Name(Answers)>>",
    ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.7\n{body}trailer<</Size 8/Root 1 0 R>>\n%%EOF".encode()


def by_pdfium(data):
    return open_document(data).thumbnail(1, 200)


def by_poppler(data):
    command = [program("pdftoppm"), "-png", "-r", "72", "-"]
    return Image.open(io.BytesIO(subprocess.run(command, input=data, capture_output=True, check=True).stdout))


@pytest.fixture(params=[by_pdfium, by_poppler])
def solved(request):
    return lambda data: request.param(overlay_pdf(data, {1: [SOLUTION]}))


@pytest.mark.parametrize(
    "annotation",
    [
        f"{FIELD}/AP<</N 6 0 R>>",
        "/Subtype/Widget/FT/Btn/T(a)/V/On/AS/On/AP<</N<</On 6 0 R>>>>",
        "/Subtype/Stamp/AP<</N 6 0 R>>",
        "/Subtype/Square/IC[0 0 1]/C[0 0 1]",
    ],
)
def test_annotations_are_read_and_lie_under_the_solution(annotation, solved):
    data = pdf_with(annotation, content="2 0 0 2 0 0 cm")
    assert by_pdfium(data).getpixel((100, 100)) == BLUE
    picture = solved(data)
    assert [picture.getpixel((at, at)) for at in (45, 55, 100, 145, 155)] == [WHITE, BLUE, RED, BLUE, WHITE]


def test_a_value_with_no_stored_appearance_is_read_and_kept(solved):
    data = pdf_with(f"{FIELD}/V(M)")
    for picture in (open_document(data).page(1).picture, solved(data)):
        assert (np.asarray(picture) == BLUE).all(axis=-1).mean() > 0.01


def test_an_empty_field_is_not_tinted():
    assert open_document(pdf_with(FIELD)).page(1).picture.min() == 255


@pytest.mark.parametrize(
    "hidden",
    [
        {"content": "/OC /L BDC 0 0 1 rg 50 50 100 100 re f EMC"},
        {"annotation": "/Subtype/Stamp/OC 7 0 R/AP<</N 6 0 R>>"},
        {"annotation": "/Subtype/Stamp/F 2/AP<</N 6 0 R>>"},
        {"annotation": "/Subtype/Stamp/AP<</N 99 0 R>>"},
    ],
)
def test_what_was_not_shown_stays_so(hidden, solved):
    picture = solved(pdf_with(**hidden))
    assert [picture.getpixel((at, at)) for at in (55, 100)] == [WHITE, RED]


@pytest.mark.parametrize("encrypt", [None, StandardEncryption("", "owner", canModify=0)])
def test_only_the_chosen_pages_are_kept_with_their_web_links(encrypt):
    canvas = Canvas(io.BytesIO(), pagesize=(200, 200), encrypt=encrypt)
    for name in ("One", "Two", "Three"):
        canvas.bookmarkPage(name)
        canvas.drawString(10, 10, name)
        canvas.linkURL("https://example.org/", (0, 0, 9, 9))
        canvas.linkRect("", "Two", (20, 20, 29, 29))
        canvas.showPage()
    result = overlay_pdf(canvas.getpdfdata(), {3: [SOLUTION], 1: []})
    pages = PdfReader(io.BytesIO(result)).pages
    assert [page.extract_text().strip() for page in pages] == ["Three", "One"]
    assert [link.get_object()["/A"]["/URI"] for link in pages[0]["/Annots"]] == ["https://example.org/"]
    assert result.count(b"/MediaBox") == 2
