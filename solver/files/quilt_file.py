"""The shapes of a quilt's patches: drawn in blocks, or listed by their corners."""

import re
from collections import defaultdict
from dataclasses import replace

from solver.clues.graphs import PATCH_PAINTS, Graph
from solver.errors import InputError
from solver.files import typed, values
from solver.puzzle.board import Cell
from solver.puzzle.graphs import patches_of, shapes_of
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.figure import Ring

_NUMBER = r"-?[0-9]{1,6}(?:\.[0-9]+)?"
_CORNER = rf"({_NUMBER}) ?, ?({_NUMBER})"
_MOST_CORNERS, _MOST_BLOCKS = 200, 10_000


def with_patches(puzzle: Puzzle, value: object, kind: Graph) -> Puzzle:
    # Shapely takes a while to load, and most puzzles do without it.
    from solver.puzzle.patches import contacts, quilted

    rows = values.rows({"patches": value}, "patches")
    if not rows:
        raise InputError("patches is empty")
    is_listed = any(re.search(_CORNER, " ".join(row)) for row in rows)
    if is_listed:
        _check_count(len(rows), kind)
    shapes = [
        (row[0], _ring(" ".join(row[1:]), f"patches, entry {n}"))
        for n, row in enumerate(rows, 1)
        if is_listed
    ]
    shapes = shapes or _blocks(rows, kind)
    colours = [typed.named_token(text, PATCH_PAINTS) for text, _ in shapes]
    if stray := [colour for colour in colours if colour not in PATCH_PAINTS]:
        raise InputError(f"patches: {stray[0][:20]!r} is not one of the colours {' '.join(PATCH_PAINTS)}")
    rings = [ring for _, ring in shapes]
    return quilted(puzzle, rings, colours, contacts(rings), kind.max_size)[0]


def _check_count(patches: int, kind: Graph) -> None:
    if patches > kind.most_nodes - 2:
        raise InputError(f"there are {patches} patches; the limit is {kind.most_nodes - 2}")


def _ring(text: str, where: str) -> Ring:
    from solver.puzzle.patches import is_simple

    ring = tuple((float(down), float(across)) for down, across in re.findall(_CORNER, text))
    if re.search(r"\w", re.sub(_CORNER, "", text)):
        raise InputError(f"{where}: a corner is two numbers, down and across, as in 0,2")
    if len(ring) > _MOST_CORNERS or not is_simple(ring):
        raise InputError(f"{where}: it needs 3 to {_MOST_CORNERS} corners, in order round the patch")
    return ring


def _blocks(rows: tuple[tuple[str, ...], ...], kind: Graph) -> list[tuple[str, Ring]]:
    """A colour is a patch of one block. Blocks of one name are one patch, as in `a:red a`."""
    from solver.puzzle.patches import outline_of_cells

    if sum(map(len, rows)) > _MOST_BLOCKS:
        raise InputError(f"patches has too many blocks; the limit is {_MOST_BLOCKS:,}")
    cells: dict[str, list[Cell]] = defaultdict(list)
    colours: dict[str, str] = {}
    for r, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InputError(f"patches, row {r + 1}: it has {len(row)} blocks; it needs {len(rows[0])}")
        for c, text in enumerate(row):
            name, _, colour = text.lower().partition(":")
            if name in (*PATCH_PAINTS, "gray"):
                name, colour = f"{r} {c}", name
            cells[name].append((r, c))
            if colour and colours.setdefault(name, colour) != colour:
                raise InputError(f"patches, row {r + 1}, column {c + 1}: the patch {name!r} has two colours")
    _check_count(len(cells), kind)
    shapes = []
    for name, own in cells.items():
        if name not in colours:
            raise InputError(f"patches: {name[:20]!r} is no colour, and is given none, as in a:red")
        if (ring := outline_of_cells(own)) is None:
            raise InputError(f"patches: {name[:20]!r} is not one piece with no hole")
        shapes.append((colours[name], ring))
    return shapes


def with_outlines(puzzle: Puzzle, value: object) -> Puzzle:
    """One for each patch in reading order, as lines of text or as the JSON has them."""
    lines = value.splitlines() if isinstance(value, str) else map(str, values.items(value, "outlines"))
    texts = [re.sub(r"\],?|\[", " ", line) for line in lines if line.strip()]
    if len(texts) != len(patches := patches_of(puzzle)):
        raise InputError(f"outlines has {len(texts)} entries, but the grid has {len(patches)} patches")
    rings = (_ring(text, f"outlines, entry {number}") for number, text in enumerate(texts, 1))
    outlines = dict(zip(patches, rings, strict=True))
    reach = max(puzzle.board.height, puzzle.board.width)
    if any(not -1 <= at <= reach for ring in outlines.values() for corner in ring for at in corner):
        raise InputError("outlines: a corner lies outside the grid")
    return replace(puzzle, outlines=outlines)


def outlines_text(puzzle: Puzzle) -> str:
    lines = (" ".join(f"{y:g},{x:g}" for y, x in ring) + "\n" for ring in shapes_of(puzzle).values())
    return values.drawn("outlines", "".join(lines)) if shapes_of(puzzle) else ""
