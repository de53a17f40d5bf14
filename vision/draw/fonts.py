"""Fonts for printing. They are embedded, so a sheet looks the same everywhere."""

import unicodedata
from functools import cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR = "Vera.ttf"
BOLD = "VeraBd.ttf"
"""Both ship with reportlab, which finds them by these names."""

# DejaVu is Vera with more alphabets. It is ten times the size, so it is loaded only when needed.
_WIDER_REGULAR, _WIDER_BOLD = "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"
_FILES = {name: Path(__file__).with_name("dejavu") / name for name in (_WIDER_REGULAR, _WIDER_BOLD)}
_RIGHT_TO_LEFT = ("R", "AL")


@cache
def registered(font: str) -> str:
    """The name to give a canvas for a TrueType file, or for a standard PDF font such as `Times-Roman`."""
    if font not in pdfmetrics.standardFonts:
        pdfmetrics.registerFont(TTFont(font, str(_FILES.get(font, font))))
    return font


def typeset(text: str, font: str) -> tuple[str, str]:
    """The text as it is drawn, with a mark for each character that no font has, and the font for it."""
    text = _plain(text)
    if all(_has(font, character) for character in text):
        return text, font
    wider = _WIDER_BOLD if font == BOLD else _WIDER_REGULAR
    return "".join(each if _has(wider, each) else "\N{REPLACEMENT CHARACTER}" for each in text), wider


def undrawable(text: str) -> str:
    """The characters that will not print right, each once.

    Those of Hebrew and Arabic are among them: their letters are drawn, but unjoined and from left to right.
    """
    return "".join(
        character
        for character in dict.fromkeys(_plain(text))
        if unicodedata.bidirectional(character) in _RIGHT_TO_LEFT
        or not (_has(_WIDER_REGULAR, character) and _has(_WIDER_BOLD, character))
    )


def text_width(text: str, font: str) -> float:
    """In ems."""
    text, font = typeset(text, font)
    return float(pdfmetrics.stringWidth(text, registered(font), 1))


def _plain(text: str) -> str:
    """With accents joined to their letters, and only ordinary spaces."""
    return "".join(" " if each.isspace() else each for each in unicodedata.normalize("NFC", text))


def _has(font: str, character: str) -> bool:
    if " " <= character <= "~":
        return True
    if font in pdfmetrics.standardFonts:
        return bool(character.encode("cp1252", "ignore"))
    return bool(pdfmetrics.getFont(registered(font)).face.charToGlyph.get(ord(character)))
