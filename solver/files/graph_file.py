"""Graphs as people type them: a grid whose empty nodes may have names, and links such as `1-2` or `a-b`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise, product
from math import dist
from string import ascii_lowercase

from solver.catalogue import layout_of
from solver.clues.graphs import Graph, NameBoxes, Patches
from solver.errors import InputError
from solver.files import quilt_file, typed, values
from solver.files.board_file import aligned
from solver.files.values import Table, drawn
from solver.puzzle.board import Cell
from solver.puzzle.graphs import LINK, link, links_of, neighbours
from solver.puzzle.places import short_name
from solver.puzzle.puzzle import EMPTY, OUTSIDE, Puzzle
from solver.puzzle.tokens import CIRCLE

_DASH = "[-\u2010-\u2014\u2212]"
_LINKS_TO_A_LINE = 8


def keys(kind: Graph) -> list[str]:
    return ["grid", "links", *("outlines", "patches") * isinstance(kind, Patches)]


def load(kind: Graph, table: Table, puzzle: Puzzle) -> Puzzle:
    if "patches" in table:
        if both := table.keys() & {"grid", "links", "outlines"}:
            raise InputError(f"'patches' says all that {min(both)!r} does; give only one of them")
        return quilt_file.with_patches(puzzle, table["patches"], kind)
    if "grid" not in table:
        raise InputError("the key 'grid' is missing" + ", or else 'patches'" * isinstance(kind, Patches))
    names: dict[str, Cell] = {}

    def token(cell: Cell, text: str) -> str:
        own = typed.named_token(re.sub(_DASH, OUTSIDE, text), kind.own_tokens)
        if own in kind.own_tokens or not re.fullmatch("[a-zA-Z]{1,2}", text):
            return own
        if names.setdefault(text.lower(), cell) != cell:
            raise InputError(f"row {cell[0] + 1}, column {cell[1] + 1}: the name {text!r} is used twice")
        return EMPTY

    rows = values.rows(table, "grid")
    grid = tuple(tuple(token((r, c), text) for c, text in enumerate(row)) for r, row in enumerate(rows))
    puzzle = replace(puzzle, grid=grid)
    if not grid or len(set(map(len, grid))) > 1:
        # Validation names the fault.
        return puzzle
    puzzle = with_links(puzzle, table.get("links", ""), names)
    return quilt_file.with_outlines(puzzle, table["outlines"]) if "outlines" in table else puzzle


def with_links(puzzle: Puzzle, value: object, names: Mapping[str, Cell] | None = None) -> Puzzle:
    """Between two boxes, a link is given its circle."""
    links = set()
    for first, second in _pairs(puzzle, value, names or {}):
        if first == second:
            raise InputError(f"links: {short_name(first)} is linked to itself")
        links.add(link(first, second))
    has_circles = layout_of(puzzle).has(NameBoxes)
    if has_circles and len(links) > NameBoxes.most_nodes * 2:
        raise InputError(f"there are {len(links)} links; the limit is {NameBoxes.most_nodes * 2}")
    for edge in sorted(links, key=lambda edge: edge.cells) if has_circles else ():
        if all(puzzle.tokens.get(cell) == EMPTY for cell in edge.cells):
            free = [cell for cell, token in puzzle.tokens.items() if token == OUTSIDE]
            if not free:
                raise InputError("links: the grid has no - left to put a circle on; spread the boxes out")
            circle = min((dist(cell, edge.point), cell) for cell in free)[1]
            puzzle = puzzle.with_tokens({circle: CIRCLE})
            links = links - {edge} | {link(cell, circle) for cell in edge.cells}
    return replace(puzzle, edges=dict.fromkeys(links, LINK))


def _pairs(puzzle: Puzzle, value: object, names: Mapping[str, Cell]) -> Iterator[tuple[Cell, Cell]]:
    """From chains such as `1-2-3`, or from pairs of cells as the JSON has them."""
    known = {**{token: cell for cell, token in _sole_tokens(puzzle).items()}, **names}

    def node(text: str) -> Cell:
        if place := re.fullmatch("r([0-9]{1,3})c([0-9]{1,3})", text):
            return int(place[1]) - 1, int(place[2]) - 1
        if text not in known:
            fault = "stands in several places" if text in puzzle.clues.values() else "is not in the grid"
            raise InputError(f"links: {text!r} {fault}; a place may also be named as in r2c3")
        return known[text]

    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, str):
            if len(ends := values.points(item, "links")) != 2:
                raise InputError("links: a link is the two places that it joins")
            yield ends[0], ends[1]
            continue
        for chain in re.findall(
            r"[^\s,;]+", re.sub(f" ?{_DASH} ?", "-", re.sub(r"[ \t]+", " ", item.lower()))
        ):
            if len(parts := chain.split("-")) < 2 or not all(parts):
                raise InputError(f"links: {chain[:20]!r} is not a link, such as 1-2, a-b or r1c1-r2c5")
            yield from pairwise(map(node, parts))


def _sole_tokens(puzzle: Puzzle) -> dict[Cell, str]:
    uses = Counter(puzzle.clues.values())
    return {cell: token for cell, token in puzzle.clues.items() if uses[token] == 1}


def links_text(puzzle: Puzzle, names: Mapping[Cell, str] | None = None) -> str:
    """The two links of a circle make one chain."""
    called, near = {**_sole_tokens(puzzle), **(names or {})}, neighbours(puzzle)
    circles = [cell for cell, token in puzzle.clues.items() if token == CIRCLE and len(near[cell]) == 2]
    chains: list[tuple[Cell, ...]] = [(near[cell][0], cell, near[cell][1]) for cell in circles]
    chains += [pair for pair in links_of(puzzle) if set(pair).isdisjoint(circles)]
    texts = ["-".join(called.get(cell) or short_name(cell) for cell in chain) for chain in chains]
    starts = range(0, len(texts), _LINKS_TO_A_LINE)
    return "".join(" ".join(texts[start : start + _LINKS_TO_A_LINE]) + "\n" for start in starts)


def save(kind: Graph, puzzle: Puzzle) -> str:
    spelt = ("".join(letters) for size in (1, 2) for letters in product(ascii_lowercase, repeat=size))
    unused = (name for name in spelt if typed.named_token(name, kind.own_tokens) not in kind.own_tokens)
    names = dict(zip(sorted(puzzle.board.cells - puzzle.clues.keys()), unused, strict=False))
    shown = names | {cell: "o" for cell, token in puzzle.clues.items() if token == CIRCLE}
    rows = [[shown.get((r, c), token) for c, token in enumerate(row)] for r, row in enumerate(puzzle.grid)]
    links = drawn("links", links_text(puzzle, names)) if puzzle.edges else ""
    return drawn("grid", aligned(rows)) + links + quilt_file.outlines_text(puzzle)
