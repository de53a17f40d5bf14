import io
import struct
import warnings
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image, ImageFile
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from solver.errors import InputError
from vision.input import files
from vision.input.files import open_document


def marked(mode="RGB"):
    """White, 120 wide and 80 high, with a black top left quarter."""
    image = Image.new("RGB", (120, 80), "white")
    image.paste("black", (0, 0, 60, 40))
    return image.convert(mode)


def encoded(image, kind, **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def pdf(draw=lambda canvas: None, size=(612, 792), pages=1, **options):
    canvas = Canvas(io.BytesIO(), pagesize=size, **options)
    for _ in range(pages):
        draw(canvas)
        canvas.showPage()
    return canvas.getpdfdata()


def dark_quarters(picture):
    height, width = picture.shape[:2]
    return [bool(picture[height * r // 4, width * c // 4].mean() < 100) for r in (1, 3) for c in (1, 3)]


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *((kind, "RGB") for kind in files.IMAGE_FORMATS),
        *(("PNG", mode) for mode in ("1", "L", "P", "LA", "RGBA")),
        ("JPEG", "CMYK"),
    ],
)
def test_images_decode_to_rgb(kind, mode):
    picture = open_document(encoded(marked(mode), kind)).page(1).picture
    assert (picture.shape, picture.dtype) == ((80, 120, 3), np.uint8)
    assert dark_quarters(picture) == [True, False, False, False]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "HEIF", "GIF", "BMP", "AVIF"])
def test_the_format_is_told_by_content(kind):
    assert open_document(encoded(marked(), kind)).format == kind


@pytest.mark.parametrize(("kind", "name"), [("MPO", "JPEG"), ("GIF", "GIF")])
def test_further_frames_are_not_pages(kind, name):
    document = open_document(encoded(marked(), kind, save_all=True, append_images=[marked().rotate(180)]))
    assert (document.format, document.page_count) == (name, 1)
    assert dark_quarters(document.page(1).picture) == [True, False, False, False]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "HEIF", "AVIF"])
def test_exif_orientation_is_applied_once(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture = open_document(encoded(marked(), kind, exif=exif.tobytes())).page(1).picture
    assert picture.shape[:2] == (120, 80)
    assert dark_quarters(picture) == [False, True, False, False]


def test_transparency_becomes_white_paper():
    image = Image.new("RGBA", (120, 80), (0, 0, 0, 0))
    image.paste((0, 0, 0, 255), (0, 0, 60, 40))
    assert dark_quarters(open_document(encoded(image, "PNG")).page(1).picture) == [True, False, False, False]


def test_sixteen_bit_grey_is_scaled_not_clipped():
    deep = Image.fromarray(np.where(np.asarray(marked("L")) > 0, 60000, 9000).astype(np.uint16))
    assert dark_quarters(open_document(encoded(deep, "PNG")).page(1).picture) == [True, False, False, False]


@pytest.mark.parametrize(
    ("mode", "options"),
    [("RGB", {}), ("RGB", {"big_tiff": True}), ("1", {"compression": "group4"}), ("I;16B", {})],
)
def test_a_tiff_has_pages(mode, options):
    first, second = (marked("L").rotate(angle).convert("I").convert(mode) for angle in (0, 180))
    document = open_document(encoded(first, "TIFF", save_all=True, append_images=[second], **options))
    assert document.page_count == 2
    assert dark_quarters(document.page(2).picture) == [False, False, False, True]


def test_a_tiff_whose_pages_run_in_a_circle_ends():
    data = bytearray(encoded(marked(), "TIFF"))
    (first,) = struct.unpack_from("<I", data, 4)
    struct.pack_into("<I", data, first + 2 + 12 * struct.unpack_from("<H", data, first)[0], first)
    assert open_document(bytes(data)).page_count == 1


def test_a_book_may_have_any_number_of_pages():
    book = open_document(pdf(lambda canvas: canvas.drawString(9, 9, str(canvas.getPageNumber())), pages=327))
    assert (book.page_count, book.page(300).text[0].text) == (327, "300")
    first, *rest = (Image.new("L", (2, 2), shade) for shade in range(250))
    scans = open_document(encoded(first, "TIFF", save_all=True, append_images=rest))
    assert (scans.page_count, scans.page(230).picture[0, 0, 0]) == (250, 229)


def test_decoding_never_touches_the_warning_filters(monkeypatch):
    """Another thread could save them in their changed state, and put that back for good."""
    before, during, load = list(warnings.filters), [], ImageFile.ImageFile.load
    monkeypatch.setattr(
        ImageFile.ImageFile, "load", lambda image: during.append(list(warnings.filters)) or load(image)
    )
    open_document(encoded(marked(), "PNG")).page(1)
    assert during[0] == before == warnings.filters


@pytest.mark.parametrize(("size", "side"), [((612, 792), 2200), ((40, 50), 1400), ((9000, 14000), 4400)])
def test_pages_of_any_size_render_to_a_workable_picture(size, side):
    page = open_document(pdf(size=size)).page(1)
    assert max(page.picture.shape) == pytest.approx(side, abs=1)
    assert max(page.picture.shape) * page.units_per_pixel == pytest.approx(max(size), rel=1e-3)


def test_a_scan_on_a_tiny_page_keeps_its_pixels():
    scan = ImageReader(Image.new("L", (2000, 3000), 255))
    page = open_document(pdf(lambda canvas: canvas.drawImage(scan, 0, 0, 100, 150), (100, 150))).page(1)
    assert page.picture.shape[0] == pytest.approx(3000, abs=1)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_captions_side_by_side_are_separate_lines_placed_on_their_ink(rotation):
    def draw(canvas):
        canvas.setPageRotation(rotation)
        canvas.drawString(100, 400, "Left one")
        canvas.drawString(300, 400, "Right one")

    page = open_document(pdf(draw, (600, 600))).page(1)
    assert sorted(line.text for line in page.text) == ["Left one", "Right one"]
    ink = page.picture.min(axis=2) < 128
    assert ink.any()
    for line in page.text:
        left, top, right, bottom = map(int, line.box)
        ink[top - 2 : bottom + 2, left - 2 : right + 2] = False
    assert not ink.any()


def test_threads_can_share_pdfium():
    document = open_document(pdf(lambda canvas: canvas.drawString(10, 10, "Words"), (100, 100), pages=8))
    with ThreadPoolExecutor(4) as pool:
        assert [page.text[0].text for page in pool.map(document.page, range(1, 9))] == ["Words"] * 8


def png_claiming(width, height):
    data = encoded(marked(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def first_half(data):
    return data[: len(data) // 2]


NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 255, (200, 200, 3), np.uint8))
BAD_FILES = {
    "cut jpeg": (lambda: first_half(encoded(NOISE, "JPEG")), "damaged"),
    "cut png": (lambda: first_half(encoded(NOISE, "PNG")), "damaged"),
    "cut webp": (lambda: first_half(encoded(NOISE, "WEBP")), "damaged"),
    "cut heic": (lambda: first_half(encoded(NOISE, "HEIF")), "damaged"),
    "cut pdf": (lambda: pdf()[:300], "damaged"),
    "encrypted": (lambda: pdf(encrypt="secret"), "encrypted"),
    "cut gif": (lambda: first_half(encoded(NOISE, "GIF")), "damaged"),
    "cut bmp": (lambda: first_half(encoded(NOISE, "BMP")), "damaged"),
    "cut avif": (lambda: first_half(encoded(NOISE, "AVIF")), "damaged"),
    "cut tiff": (
        lambda: first_half(encoded(NOISE, "TIFF", save_all=True, append_images=[NOISE] * 2)),
        "damaged",
    ),
    "large": (lambda: png_claiming(11_000, 11_000), "120 megapixels"),
    "vast": (lambda: png_claiming(60_000, 60_000), "120 megapixels"),
}


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("case", BAD_FILES)
def test_bad_files_are_refused_with_their_cause(case):
    make, cause = BAD_FILES[case]
    with pytest.raises(InputError, match=cause):
        open_document(make()).page(1)


def test_the_pixel_limit_holds_inside_a_pdf(monkeypatch):
    monkeypatch.setattr(files, "MAX_PIXELS", 10_000)
    document = open_document(pdf(lambda canvas: canvas.drawImage(ImageReader(NOISE), 0, 0, 50, 50)))
    with pytest.raises(InputError, match="200x200"):
        document.page(1)


@pytest.mark.parametrize("text", [b'genre = "sudoku"', b"BMT 2024, the second round of puzzles"])
def test_text_is_not_a_document(text):
    assert open_document(text) is None
