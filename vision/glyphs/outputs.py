"""What the glyph model takes and gives. Training and reading both import this, so they cannot drift apart."""

from string import ascii_uppercase, digits

from solver.puzzle.symbols import SHAPES

CROP_PIXELS = 40
CELL_PIXELS = 36
"""A crop shows a little of the neighbours, so that the model sees pen strokes cross the rules."""

BLANK, DOT, NOT_A_GLYPH, TEXT, CIRCLED = "blank", "dot", "not a glyph", "text", "circled"
KINDS = (BLANK, DOT, NOT_A_GLYPH, TEXT, CIRCLED, *SHAPES)
LAST_CHARACTERS = (*digits, *ascii_uppercase, "?")
LEADING_DIGITS = ("", *digits)
TURN_SHARES = (0.8, 0.2 / 3, 0.2 / 3, 0.2 / 3)
"""How often training text stands each way. The reader divides this out."""

HEADS = {
    "kind": len(KINDS),
    # Text is read whole and not cut into characters, because blur joins neighbouring digits.
    "units": len(LAST_CHARACTERS),
    "tens": len(LEADING_DIGITS),
    "hundreds": len(LEADING_DIGITS),
    # How many times np.rot90 has turned the text from upright.
    "turn": 4,
    # For each of COMPASS_STEPS, whether a drawn line leaves the cell that way.
    "strokes": 8,
}


def head_slices() -> dict[str, slice]:
    """Where each head lies in the model's one output row."""
    slices, start = {}, 0
    for name, size in HEADS.items():
        slices[name] = slice(start, start + size)
        start += size
    return slices
