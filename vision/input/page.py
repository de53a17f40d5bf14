"""One page of a file, as pixels."""

from dataclasses import dataclass
from functools import cached_property

from vision.arrays import Picture
from vision.input.lighting import is_print


@dataclass(frozen=True)
class TextLine:
    """Words that stand together on one baseline."""

    text: str
    box: tuple[float, float, float, float]
    """Left, top, right and bottom, in the pixels of the picture that it was read from.

    They are the text's own, so on a page that lies upside down its left is at the picture's right.
    """
    confidence: float = 1.0


@dataclass(frozen=True, eq=False)
class Page:
    picture: Picture
    """RGB, as displayed: EXIF orientation and a PDF's page rotation are applied."""
    number: int = 1
    units_per_pixel: float = 1.0
    """PDF points per pixel for a PDF page; 1 for an image."""
    text: tuple[TextLine, ...] = ()
    """A PDF's text layer. It serves captions and headings, never clues."""
    may_be_photo: bool = True
    """Cameras write no PDF, PNG, GIF or BMP."""

    @cached_property
    def is_photo(self) -> bool:
        return self.may_be_photo and not is_print(self.picture)
