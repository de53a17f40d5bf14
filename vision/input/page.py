"""One page of a file, as pixels."""

from dataclasses import dataclass

from vision.arrays import Picture


@dataclass(frozen=True)
class TextLine:
    """Words that stand together on one baseline."""

    text: str
    box: tuple[float, float, float, float]
    """Left, top, right and bottom, in the pixels of the picture that it was read from."""


@dataclass(frozen=True, eq=False)
class Page:
    picture: Picture
    """RGB, as displayed: EXIF orientation and a PDF's page rotation are applied."""
    number: int = 1
    units_per_pixel: float = 1.0
    """PDF points per pixel for a PDF page; 1 for an image."""
    text: tuple[TextLine, ...] = ()
    """A PDF's text layer. It serves captions and headings, never clues."""
