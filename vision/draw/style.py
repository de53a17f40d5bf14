"""The ways in which one publisher's print differs from another's."""

from dataclasses import dataclass
from typing import Literal

from vision.draw import fonts

INK = "#000000"
WHITE = "#ffffff"
PALE_PAINTS = ("orange", "yellow")


@dataclass(frozen=True)
class Style:
    """Lengths are in cell widths."""

    font: str = fonts.REGULAR
    """The path of a TrueType file, or the name of a standard PDF font."""
    rule_weight: float = 0.022
    rule_grey: float = 0.5
    """From 0 for black to 1 for white."""
    border_weight: float = 0.06
    """Of the outline and of the walls between regions."""
    cell_grey: float = 0.74
    """Of grey cells."""
    circle_radius: float = 0.3
    """Of circles and spots. Stones on crossings are larger."""
    shape_weight: float = 0.045
    digit_height: float = 0.46
    dots: bool | None = None
    """Whether empty cells have a centre dot. None leaves it to the genre."""
    rules: Literal["solid", "dashed", "none"] | None = None
    """Between cells. None leaves it to the genre: an unruled one has none, or dashes to draw walls on."""
    framed: bool = True
    """Whether the board has a heavy outline."""
    split_cells: Literal["black", "grey", "white"] = "black"
    slots: bool = False
    """Only the cells to write in are printed, and voids are left as bare paper."""
    boxed_stacks: bool = False
    """Stacked clues stand in ruled boxes."""
    guide_every: int = 5
    """Boards with stacked clues have a heavier rule after this many lines, to count by. 0 for none."""
    box_gap: float = 0.24
    """Between the boxes of a long division."""
    bare_givens: bool = False
    """Its printed digits have no boxes, and nor have those of a string beside a board."""
    outlined: bool = False
    """A silhouette is a line, and not solid."""
    piece_scale: float = 0.7
    """The size of a loose piece's cells."""
    banks: Literal["below", "beside"] = "below"

    @property
    def bold_font(self) -> str:
        return fonts.BOLD if self.font == fonts.REGULAR else self.font

    @property
    def rule_colour(self) -> str:
        return _grey(self.rule_grey)

    @property
    def cell_colour(self) -> str:
        return _grey(self.cell_grey)


def _grey(share: float) -> str:
    return "#" + f"{round(share * 255):02x}" * 3


HOUSE_STYLE = Style()
