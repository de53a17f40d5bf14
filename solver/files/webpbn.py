"""Nonograms in the XML of webpbn.com."""

import re
from html import unescape
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from solver.errors import InputError
from solver.files.limits import check_depth, each_puzzle
from solver.files.nonogram_clues import Run, nonogram
from solver.puzzle.puzzle import Puzzle


def puzzles_in(text: str) -> tuple[Puzzle, ...]:
    if not (puzzles := list(_tree(text.strip()).iter("puzzle"))):
        raise InputError("the XML has no <puzzle>")
    return each_puzzle(puzzles, _puzzle)


def _tree(text: str) -> Element:
    """Expat is driven directly, as only so can the depth be bounded while it is still being read."""
    builder, parser, depth = TreeBuilder(), expat.ParserCreate(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        check_depth(depth := depth + 1)
        builder.start(tag.lower(), {name.lower(): value for name, value in attributes.items()})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.lower())

    def doctype(name: str, system: str | None, public: str | None, has_declarations: int) -> None:
        if has_declarations:
            raise InputError("XML that declares entities or other markup of its own is not read")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, doctype
    # The format's DTD, which is never fetched, brings in HTML's entities, such as &copy;.
    parser.UseForeignDTD(True)
    parser.SkippedEntityHandler = lambda name, _: builder.data(unescape(f"&{name};"))
    try:
        parser.Parse(text, True)
    except (expat.ExpatError, ValueError) as error:
        raise InputError(f"the XML is damaged: {error}") from error
    return builder.close()


def _puzzle(puzzle: Element) -> Puzzle:
    if (kind := puzzle.get("type", "grid")).lower() != "grid":
        raise InputError(f"only nonograms on square cells are read, and this is a {kind[:20]!r}")
    palette = {colour.get("name", ""): colour.text or "" for colour in puzzle.findall("color")}
    rows, columns = (_runs(puzzle, name) for name in ("row", "column"))
    return nonogram(rows, columns, puzzle.findtext("title", "").strip(), palette)


def _runs(puzzle: Element, name: str) -> list[list[Run]]:
    clues = [each for each in puzzle.findall("clues") if each.get("type", "").lower() == f"{name}s"]
    if len(clues) != 1:
        raise InputError(f'the puzzle needs one <clues type="{name}s">; export it with its clues')
    lines = []
    for number, line in enumerate(clues[0].findall("line"), start=1):
        runs = []
        for count in line:
            length = (count.text or "").strip()
            if count.tag != "count" or not re.fullmatch("[0-9]{1,3}", length):
                raise InputError(f"{name} {number}: {length[:20]!r} is not a <count> with a run's length")
            if int(length) == 0 and len(line) > 1:
                raise InputError(
                    f"{name} {number} has a blotted clue, and runs of unknown length are not read"
                )
            runs.append((int(length), count.get("color", puzzle.get("defaultcolor", "black"))))
        lines.append(runs)
    return lines
