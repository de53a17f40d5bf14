"""Glyph pictures from openly licensed fonts. DejaVu and Liberation are kept out, to test with."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Picture
from vision.network.outputs import LAST_CHARACTERS

GLYPH_PIXELS = 56
"""The height of a digit in the pictures."""

# Debian package: (file patterns, weight). The faces that puzzles are mostly set in weigh more.
FAMILIES: dict[str, tuple[tuple[str, ...], int]] = {
    "fonts-urw-base35": (
        ("NimbusSans*.otf", "NimbusRoman*.otf", "C059*.otf", "URW[GB]*.otf", "P052*.otf"),
        8,
    ),
    "fonts-cmu": (("cmunrm.ttf", "cmunbx.ttf", "cmunss.ttf", "cmunsx.ttf", "cmuntt.ttf", "cmunbmr.ttf"), 4),
    "fonts-freefont-ttf": (("Free*.ttf",), 3),
    "fonts-open-sans": (("OpenSans-*.ttf",), 2),
    "fonts-roboto-unhinted": (("Roboto-*.ttf", "RobotoCondensed-*.ttf"), 2),
    "fonts-paratype": (("PT*.ttf",), 2),
    "fonts-adf-universalis": (("Universalis*.otf",), 2),
    "fonts-crosextra-carlito": (("Carlito-*.ttf",), 1),
    "fonts-crosextra-caladea": (("Caladea-*.ttf",), 1),
    "fonts-adf-gillius": (("Gillius*.otf",), 1),
    "fonts-b612": (("B612-*.otf",), 1),
    "fonts-cabin": (("Cabin-*.otf",), 1),
    "fonts-cantarell": (("Cantarell-*.otf",), 1),
    "fonts-clear-sans": (("ClearSans-*.ttf",), 1),
    "fonts-comic-neue": (("ComicNeue-*.otf",), 1),
    "fonts-courier-prime": (("Courier Prime*.otf",), 1),
    "fonts-dosis": (("Dosis-*.otf",), 1),
    "fonts-go": (("Go-Regular.ttf", "Go-Bold.ttf", "Go-Mono.ttf"), 1),
    "fonts-inter": (("Inter-*.otf",), 1),
    "fonts-jetbrains-mono": (("JetBrainsMono-*.ttf",), 1),
    "fonts-karla": (("Karla-*.otf",), 1),
    "fonts-lato": (("Lato-*.ttf",), 1),
    "fonts-league-spartan": (("LeagueSpartan-*.otf",), 1),
    "fonts-linuxlibertine": (("LinLibertine_R*.otf", "LinBiolinum_R*.otf"), 1),
    "fonts-manrope": (("Manrope-*.ttf",), 1),
    "fonts-oldstandard": (("OldStandard-*.ttf",), 1),
    "fonts-play": (("Play-*.ttf",), 1),
    "fonts-quicksand": (("Quicksand-*.ttf",), 1),
    "fonts-roboto-slab": (("RobotoSlab-*.otf",), 1),
    "fonts-routed-gothic": (("routed-gothic.ttf", "routed-gothic-narrow.ttf"), 1),
    "fonts-sil-andika": (("Andika-*.ttf",), 1),
    "fonts-sil-charis": (("CharisSIL-*.ttf",), 1),
    "fonts-sora": (("Sora-*.otf",), 1),
    "fonts-yanone-kaffeesatz": (("YanoneKaffeesatz-*.otf",), 2),
    "fonts-adf-berenis": (("BerenisADFPro-*.otf",), 1),
    "fonts-adf-ikarius": (("IkariusADFStd-*.otf",), 1),
    "fonts-adf-switzera": (("SwitzeraADF-*.otf",), 2),
    "fonts-adf-verana": (("Verana*.otf",), 1),
    "fonts-comfortaa": (("Comfortaa-*.ttf",), 1),
    "fonts-firacode": (("FiraCode-*.ttf",), 1),
    "fonts-inconsolata": (("Inconsolata.otf",), 1),
    "fonts-ipafont-gothic": (("ipagp.ttf",), 1),
    "fonts-league-mono": (("LeagueMono-Cond*.otf", "LeagueMono-Narrow*.otf"), 1),
    "fonts-ocr-b": (("OCRB.otf",), 1),
    "fonts-opendin": (("OSP-DIN.ttf",), 2),
    "fonts-oxygen": (("Oxygen*.ttf",), 1),
    "fonts-roadgeek": (("RG2014[BCDE].ttf",), 2),
    "fonts-sil-gentium": (("Gentium-R.ttf",), 1),
    "fonts-tuffy": (("Tuffy.ttf", "Tuffy_Bold.ttf"), 1),
    "fonts-vlgothic": (("VL-PGothic-Regular.ttf",), 1),
    "fonts-vollkorn": (("Vollkorn-*.ttf",), 1),
    "fonts-wine": (("tahoma*.ttf",), 2),
}
# Slant is simulated, and hairline faces vanish at the size of a cell.
_UNWANTED = ("ital", "obli", "it.", "thin", "hair", "alight", "56f", "76f", "_rbi", "_ri", "_rzi", "_rbo")

SIGN_SPELLINGS = {
    "+": "+",
    "-": "-\N{EN DASH}\N{EN DASH}\N{EM DASH}",
    "x": "\N{MULTIPLICATION SIGN}\N{MULTIPLICATION SIGN}\N{MULTIPLICATION SIGN}x*",
    "/": "\N{DIVISION SIGN}\N{DIVISION SIGN}\N{DIVISION SIGN}//:",
}
_CHARACTERS = {*LAST_CHARACTERS, *"".join(SIGN_SPELLINGS.values()), *"=()<>"}

Face = dict[str, Picture]


def load_faces(folder: Path) -> list[list[Face]]:
    """The faces of each family, with each family repeated by its weight."""
    families, files = [], sorted(folder.rglob("*.[ot]tf"))
    for package, (patterns, weight) in FAMILIES.items():
        paths = [path for path in files if any(map(path.match, patterns))]
        paths = [path for path in paths if not any(word in path.name.lower() for word in _UNWANTED)]
        if not paths:
            raise SystemExit(f"no fonts of {package} under {folder}")
        families += [[_draw_face(path) for path in paths]] * weight
    return families


def _draw_face(path: Path) -> Face:
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("8")
    font = ImageFont.truetype(path, 100 * GLYPH_PIXELS / (bottom - top))
    margin = GLYPH_PIXELS * 3 // 8
    face = {}
    for character in sorted(_CHARACTERS):
        left, _, right, _ = font.getbbox(character, anchor="ls")
        canvas = Image.new("L", (int(right - left) + 2, GLYPH_PIXELS + 2 * margin))
        ImageDraw.Draw(canvas).text((1 - left, GLYPH_PIXELS + margin), character, 255, font, anchor="ls")
        face[character] = np.asarray(canvas)
    return face


def open_four(rng: np.random.Generator) -> Picture:
    """A 4 with an open top. Newspapers use it and few open fonts have it."""
    weight = int(rng.integers(4, 13))
    canvas = np.zeros((GLYPH_PIXELS * 3 // 2, 48), np.uint8)
    bar, stem = rng.integers(50, 58), rng.integers(31, 36)
    arm = np.array([(rng.integers(8, 24), 17), (6, bar), (42, bar)])
    upright = np.array([(stem, rng.integers(17, 40)), (stem, 67)])
    four = cv2.polylines(canvas, [arm, upright], False, (255,), weight, cv2.LINE_AA)
    return np.pad(four, ((GLYPH_PIXELS // 8,), (0,)))
