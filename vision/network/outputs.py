"""What the network takes and gives. Training and reading both import this, so they cannot drift apart."""

from string import ascii_lowercase, ascii_uppercase, digits

from solver.puzzle.symbols import SHAPES

CROP_PIXELS = 40
CELL_PIXELS = 36
"""A crop shows a little of the neighbours, so that the network sees what crosses the grid lines."""

# Kinds are named for how they look. `vision.read.tokens` says which tokens each may stand for.
BLANK, DOT, OTHER, TEXT, CIRCLED = "blank", "dot", "other", "text", "circled"
WAVES, CROSS, CIRCLE, SPOT, SOLID, STAR = "waves", "cross", "circle", "spot", "solid", "star"
CROSSING, LINE = "crossing", "line"
"""For crops that are centred on a corner or on an edge, with nothing printed there."""
SPLIT, SPLIT_TURNED = "split", "split-turned"
"""A diagonal from the top left, or from the top right."""
ROUND_ENDS, ARROWS, CHEVRONS = (
    tuple(f"{name}-{way}" for way in "nesw") for name in ("end", "arrow", "chevron")
)
SIGNS = ("plus", "minus", "divide", "equals", "open", "close")
KINDS = (
    *(BLANK, DOT, OTHER, TEXT, CIRCLED, WAVES, CROSS, CIRCLE, SPOT, SOLID, STAR),
    *(CROSSING, LINE, SPLIT, SPLIT_TURNED, *ROUND_ENDS, *ARROWS, *CHEVRONS, *SIGNS, *SHAPES),
)

LAST_CHARACTERS = (*digits, *ascii_uppercase, "?", *ascii_lowercase)
LEADING_DIGITS = ("", *digits)
OPERATIONS = ("", "+", "-", "x", "/")
MIRRORED = 4
TURN_SHARES = (0.82, 0.045, 0.045, 0.045, 0.045)
"""How often training text stands each way, or is mirrored. The reader divides this out."""

DARK, HANDWRITTEN, LABEL, NOTES = "dark", "handwritten", "label", "notes"
CAGE, EDGE_MARK, GREY_SHAPE = "cage", "edge mark", "grey shape"
SHADED = "shaded"
"""With a pen or a pencil."""
EXTRAS = (DARK, HANDWRITTEN, LABEL, NOTES, CAGE, EDGE_MARK, GREY_SHAPE, SHADED)

CHOICES = {
    "kind": len(KINDS),
    # Text is read whole and not cut into characters, because blur joins neighbouring digits.
    "units": len(LAST_CHARACTERS),
    "tens": len(LEADING_DIGITS),
    "hundreds": len(LEADING_DIGITS),
    "thousands": len(LEADING_DIGITS),
    # The sign after a cage's number.
    "operation": len(OPERATIONS),
    # How many times np.rot90 has turned the text from upright.
    "turn": len(TURN_SHARES),
}
"""Heads that choose one of several."""
FLAGS = {
    # For each of COMPASS_STEPS, whether a line leaves the cell that way.
    "strokes": 8,
    "extras": len(EXTRAS),
}
"""Heads whose outputs are each true or false."""
HEADS = CHOICES | FLAGS


def head_slices() -> dict[str, slice]:
    """Where each head lies in the network's one output row."""
    slices, start = {}, 0
    for name, size in HEADS.items():
        slices[name] = slice(start, start + size)
        start += size
    return slices
