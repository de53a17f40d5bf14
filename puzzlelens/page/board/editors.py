"""The editor for each kind of clue: tools that work on the board, and fields of text beside it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from string import digits
from typing import Any

from puzzlelens.page.board.figures import Json
from puzzlelens.page.board.keypads import in_cell, keypad, text_keypad
from puzzlelens.page.editing import extra_entries, graph_entries
from puzzlelens.page.editing.clue_entries import MOST_CHARACTERS, cage_names, figure_entries
from puzzlelens.page.editing.ends import TOTALS, end_at, ends_of, stack_cells
from puzzlelens.page.editing.honeycombs import places_round
from puzzlelens.page.editing.keys import key_of
from puzzlelens.results import wording
from puzzlelens.results.places import ENDS, cell_name, place_name, short_name, stack_at
from solver.catalogue import all_genres, genres_named, layout_of
from solver.clues.arithmetic import Claims, DigitStrings
from solver.clues.at_ends import AtEnds, ColouredRuns, Stacks, Totals
from solver.clues.banks import Bank, CrossingWords, Fleet, Pairs, Pieces, SymbolRange, Words
from solver.clues.borders import Regions, Walls
from solver.clues.cages import Arithmetic, Cages
from solver.clues.extras import DOTS, PARITIES, ExtraRules
from solver.clues.graphs import Graph, Links, NameList, Pegs
from solver.clues.grids import Figure, Hexagons, Surface, TwinSquares
from solver.clues.in_cells import InCells, SplitCells
from solver.clues.kind import Kind, entry_for
from solver.clues.on_lines import OnCorners, OnEdges, OnLines
from solver.clues.shape_banks import StrokeShapes, ValuedShips
from solver.files.extras_file import markings_text
from solver.files.graph_file import links_text
from solver.puzzle import claims
from solver.puzzle.board import Cell
from solver.puzzle.boxes import drawn_regions
from solver.puzzle.doubt import Doubt
from solver.puzzle.letters import letters_of
from solver.puzzle.places import Corner, Edge, Entry, Place
from solver.puzzle.puzzle import EMPTY, OUTSIDE, Puzzle
from vision.draw.extras import parity_figures
from vision.draw.figures import Point
from vision.draw.places import point_figures
from vision.draw.style import HOUSE_STYLE

PROMPTS: dict[type[Kind], tuple[str, str]] = {
    Fleet: ("The length of each, such as 4 3 3 2", " "),
    SymbolRange: ("A range such as A-C, or each one", " "),
    StrokeShapes: ("Digits such as 0-9, or lines through corners by row and column, such as 00-01-21", " "),
    ValuedShips: ("Each length with its value, such as 3=7 2=4", " "),
    Pairs: ("Each pair, such as 0-0 0-1 1-1", " "),
    Words: ("One to a line", "\n"),
    NameList: ("One to a line", "\n"),
    DigitStrings: ("One row of digits to a line", "\n"),
    CrossingWords: ("Two words that cross to a line, such as OAK@ELK", "\n"),
    Pieces: ("Each piece in rows, with # for a black cell, - for no cell, and a blank line after it", "\n\n"),
}
"""With what separates the entries."""


@dataclass(frozen=True)
class Subject:
    """What is being edited."""

    puzzle: Puzzle
    candidates: Sequence[str] = ()
    doubts: Sequence[Doubt] = ()
    shift: Cell = (0, 0)

    def place(
        self, key: str, label: str, value: str, spots: Iterable[Point], at: Place | None = None
    ) -> Json:
        """The first of `spots` is its middle. With a doubt `at` it, the ways it was read are offered."""
        doubts = (doubt for doubt in self.doubts if doubt.cell == at and not doubt.of_walls)
        likely = [token for doubt in doubts for token in (doubt.read, *dict(doubt.alternatives))]
        centres = [[round(n, 3) for n in self.puzzle.board.tiling.centre(spot)] for spot in spots]
        return {"key": key, "label": label, "value": value, "spots": centres} | (
            {"likely": likely} if likely else {}
        )


def editors_of(subject: Subject) -> tuple[list[Json], list[Json]]:
    """The tools and the fields. Tools of one name are joined, and each place keeps its own keypad."""
    parts = [
        part for kind, editor in layout_of(subject.puzzle).look_up(EDITORS) for part in editor(kind, subject)
    ]
    tools: dict[str, Json] = {}
    for part in (part for part in parts if part.get("places")):
        tool = tools.setdefault(part["name"], {**part, "places": [], "keypads": [], "how": ""})
        tool["places"] += [{**place, "keypad": len(tool["keypads"])} for place in part["places"]]
        tool["keypads"] += part.get("keypads", ())
        tool["how"] = f"{tool['how']} {part['how']}".strip()
    title = _field("title", "Title", subject.puzzle.title or "")
    return list(tools.values()), [*(part for part in parts if "key" in part), title]


def option_fields(puzzle: Puzzle, *, in_use: bool = False) -> list[Json]:
    """A list that is too long to type is changed by uploading another."""
    genre = genres_named(puzzle.genre)[0]
    return [
        _field(f"option {option.key}", option.label, puzzle.option(option), option.kind)
        for option in (genre.options_in(puzzle) if in_use else genre.options)
        if len(puzzle.option(option)) <= MOST_CHARACTERS
    ]


def _field(key: str, label: str, value: str, kind: str = "line", **more: object) -> Json:
    return {"key": key, "label": label, "value": value, "kind": kind, **more}


def _typing(name: str, how: str, keys: Json, places: Iterable[Json]) -> Json:
    return {"name": name, "gesture": "type", "how": how, "keypads": [keys], "places": list(places)}


def _cells(kind: Surface, subject: Subject) -> Iterator[Json]:
    puzzle, layout, (down, right) = subject.puzzle, layout_of(subject.puzzle), subject.shift
    size = (puzzle.board.height, puzzle.board.width)
    genres = (genre for name in subject.candidates or [puzzle.genre] for genre in genres_named(name))
    tokens = [token for genre in genres for token in genre.layout.alphabet(*size)]
    if layout.has(Words):
        tokens = [*letters_of(puzzle), *(token for token in tokens if not token.isalpha())]
    tokens = [token for token in tokens if token != OUTSIDE or not isinstance(kind, TwinSquares)]
    is_fixed = isinstance(kind, Hexagons | TwinSquares)
    cells = [cell for cell, token in puzzle.tokens.items() if token != OUTSIDE or not is_fixed]
    how = "Pick a cell and type its clue. A full stop leaves it empty."
    if isinstance(kind, Hexagons):
        cells = sorted({*cells, *(cell for cell in places_round(puzzle) if max(cell) < kind.max_size)})
        how += " Emptying a dotted place adds a cell."
    how += " Type sums as down/across, such as 17/9." * layout.has(SplitCells)
    places = (
        subject.place(
            key_of("cell", (row - down, column - right)),
            cell_name((row, column)) if (row, column) in puzzle.tokens else "beside the board",
            puzzle.tokens.get((row, column), OUTSIDE),
            [(row, column)],
            (row, column),
        )
        for row, column in cells
    )
    if layout.has(Claims):
        how = f"Each digit is seven cells in five rows. Type a claim in each, such as {claims.EXAMPLES}."
        yield _typing("Clues", how, text_keypad(claims.CHARACTERS) | {"spellings": {}}, places)
    elif set(tokens) != {EMPTY}:
        yield _typing(
            "Clues", how, keypad(tokens, in_cell(puzzle.board.tiling), letters=layout.has(Words)), places
        )


def _ends(kind: AtEnds, subject: Subject) -> Iterator[Json]:
    puzzle, places = subject.puzzle, []
    for end in ends_of(puzzle):
        side, line = end_at(puzzle, end) or ("top", 0)
        stack = " ".join(stack_at(puzzle, side, line)) or EMPTY
        at = None if isinstance(kind, Stacks) else end
        places.append(
            subject.place(
                f"end {side} {line}", f"{ENDS[side]} {line + 1}", stack, stack_cells(puzzle, end), at
            )
        )
    how = "Clues at the ends of lines go in the dotted places."
    if isinstance(kind, Stacks):
        how = "Pick the end of a line. Type its numbers with spaces between, and Enter for the next line."
    how += f" From the board outward they are {' and '.join(TOTALS)}." * isinstance(kind, Totals)
    how += " A colour follows its number, as in 3red." * isinstance(kind, ColouredRuns)
    tokens = kind.alphabet(max(puzzle.board.height, puzzle.board.width))
    yield _typing(
        "Clues", how, keypad(tokens, in_cell(puzzle.board.tiling), stacked=isinstance(kind, Stacks)), places
    )


def _grouping(name: str, word: str, labels: dict[Cell, str], subject: Subject) -> Json:
    places = [
        subject.place(key_of(word, cell), cell_name(cell), label, [cell]) for cell, label in labels.items()
    ]
    how = f"Drag from a cell over others to bring them into its {word}, or use Shift and the arrow keys."
    return {"name": name, "gesture": "group", "how": how, "places": places, "fresh": f"New {word}"}


def _regions(kind: Regions, subject: Subject) -> Iterator[Json]:
    rows = drawn_regions(subject.puzzle) or ()
    labels = {(r, c): label for r, row in enumerate(rows) for c, label in enumerate(row)}
    yield _grouping("Regions", "region", labels, subject)


def _cages(kind: Cages, subject: Subject) -> Iterator[Json]:
    yield _grouping("Cages", "cage", cage_names(subject.puzzle), subject)
    places = (
        subject.place(
            key_of("label", cage.cells[0]), place_name(cage, subject.puzzle), label, cage.cells, cage
        )
        for cage, label in sorted(subject.puzzle.cages.items(), key=lambda pair: pair[0].cells)
    )
    keys = text_keypad(digits[1:] + digits[0] + "+-x/" * isinstance(kind.label, Arithmetic))
    yield _typing("Labels", "Pick a cage and type its label. Enter goes to the next.", keys, places)


def wall_places(subject: Subject) -> list[Json]:
    puzzle = subject.puzzle
    return [
        subject.place(
            key_of("wall", *side),
            f"between {' and '.join(map(short_name, side))}",
            "1" if side in puzzle.walls else EMPTY,
            [Edge(*side).point],
        )
        for side in puzzle.board.sides
    ]


def _walls(kind: Walls, subject: Subject) -> Iterator[Json]:
    how = "Tap or drag along the side between two cells to put a wall there, or to take it away."
    yield {"name": "Walls", "gesture": "fill", "how": how, "places": wall_places(subject), "small": True}


def _edges(kind: OnEdges, subject: Subject, name: str = "Edges") -> Iterator[Json]:
    edges = [Edge(*side) for side in subject.puzzle.board.sides]
    clues = [(key_of("edge", *edge.cells), edge, subject.puzzle.edges.get(edge, EMPTY)) for edge in edges]
    yield _on_lines(name, kind, subject, clues)


def _corners(kind: OnCorners, subject: Subject) -> Iterator[Json]:
    cells = sorted(
        {at for row, column in subject.puzzle.board.cells for at in Corner(row + 1, column + 1).cells}
    )
    clues = [
        (key_of("corner", at), Corner(*at), subject.puzzle.corners.get(Corner(*at), EMPTY)) for at in cells
    ]
    yield _on_lines("Corners", kind, subject, clues)


def _on_lines(
    name: str, kind: OnLines, subject: Subject, clues: Sequence[tuple[str, Edge | Corner, str]]
) -> Json:
    places = (
        subject.place(key, place_name(at, subject.puzzle), clue, [at.point], at) for key, at, clue in clues
    )
    keys = keypad(kind.names, lambda token: point_figures((0, 0), token, HOUSE_STYLE))
    return _typing(name, "Pick a place on the grid lines and give its clue.", keys, places) | {"small": True}


def _extras(kind: ExtraRules, subject: Subject) -> Iterator[Json]:
    puzzle = subject.puzzle

    def places(word: str, values: dict[Cell, str]) -> Iterator[Json]:
        return (
            subject.place(key_of(word, at), cell_name(at), values.get(at, EMPTY), [at])
            for at in puzzle.tokens
        )

    yield from _edges(DOTS, subject, "Dots")
    keys = keypad(PARITIES, lambda name: parity_figures((0, 0), name, HOUSE_STYLE))
    how = "Pick a cell and give it a circle for odd or a square for even."
    yield _typing("Odd and even", how, keys, places(extra_entries.PARITY, extra_entries.parities(puzzle)))
    keys = keypad(map(str, range(1, puzzle.board.height + 1)), in_cell(puzzle.board.tiling))
    how = "Type the same number in every cell of a shaded region, and another for the next region."
    yield _typing("Shading", how, keys, places(extra_entries.SHADE, extra_entries.region_numbers(puzzle)))
    how = "One to a line, from the bulb, such as r1c1 r2c2 r2c3. A straight run may be typed r2c3-r2c7."
    yield _field(
        extra_entries.THERMOMETERS, "Thermometers", markings_text(puzzle, "thermometer"), "lines", help=how
    )


def _nodes(kind: Graph, subject: Subject) -> Iterator[Json]:
    how = f"Pick a place. A full stop puts an empty {kind.node} there, and - takes it away with its links."
    return (tool | {"how": how} for tool in _cells(kind, subject))


def _links(kind: Links, subject: Subject) -> Iterator[Json]:
    doubts = (
        wording.doubt_line(each, subject.puzzle) for each in subject.doubts if isinstance(each.cell, Edge)
    )
    by_number = ["A number may stand for its peg."] * layout_of(subject.puzzle).has(Pegs)
    how = " ".join(["Each joins two places, such as r1c7-r4c2.", *by_number, *doubts])
    yield _field(graph_entries.LINKS, "Links", links_text(subject.puzzle), "lines", help=how)


def _list(kind: Bank, subject: Subject) -> Iterator[Json]:
    prompt, separator = entry_for(kind, PROMPTS)
    prompt += ". The order within a pair counts" * (isinstance(kind, Pairs) and kind.ordered)
    doubts = (each for each in subject.doubts if isinstance(each.cell, Entry) and each.cell.bank == kind.key)
    text = separator.join(subject.puzzle.banks.get(kind.key, ()))
    yield _field(
        f"list {kind.key}",
        kind.key.capitalize(),
        text.replace(",", " ").replace("/", "\n") if isinstance(kind, Pieces) else text,
        "line" if isinstance(kind, Fleet | SymbolRange) else "lines",
        help=" ".join([f"{prompt}.", *(wording.doubt_line(doubt, subject.puzzle) for doubt in doubts)]),
    )


def _figure(kind: Figure, subject: Subject) -> Iterator[Json]:
    genre, pieces, step, flips = figure_entries(subject.puzzle).items()
    genres = {genre.id: genre.name for genre in all_genres() if genre.layout.has(Figure)}
    yield _field(genre[0], "Genre", genre[1], "choice", choices=list(genres.items()))
    yield _field(pieces[0], "Pieces, if not the genre's own", pieces[1], help="Such as 3 squares, 2 circles.")
    yield _field(step[0], "Step of rotation in degrees, for HullGrams", step[1], help="Such as 45, or any.")
    yield _field(flips[0], "Pieces may be turned over", flips[1], "flag")


EDITORS: dict[type[Kind], Callable[[Any, Subject], Iterable[Json]]] = {
    Cages: _cages,
    Surface: _cells,
    Figure: _figure,
    # These are typed in the surface's cells.
    InCells: lambda kind, subject: (),
    AtEnds: _ends,
    Regions: _regions,
    Walls: _walls,
    OnEdges: _edges,
    OnCorners: _corners,
    ExtraRules: _extras,
    Graph: _nodes,
    Links: _links,
    Bank: _list,
}
