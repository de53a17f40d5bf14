"""Fonts for printing. They are embedded, so a sheet looks the same everywhere."""

from functools import cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR = "Vera.ttf"
BOLD = "VeraBd.ttf"
"""Both ship with reportlab, which finds them by these names."""


@cache
def registered(font: str) -> str:
    """The name to give a canvas for a TrueType file, or for a standard PDF font such as `Times-Roman`."""
    if font not in pdfmetrics.standardFonts:
        pdfmetrics.registerFont(TTFont(font, font))
    return font


def text_width(text: str, font: str) -> float:
    """In ems."""
    return float(pdfmetrics.stringWidth(text, registered(font), 1))
