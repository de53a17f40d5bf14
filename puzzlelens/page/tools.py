"""What a tap on the board does to the visitor's work, for each kind of mark."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from puzzlelens.files.outputs import stem_of
from puzzlelens.files.saving import puzzle_text
from puzzlelens.page import text
from puzzlelens.page.pad import Pad, Work
from puzzlelens.page.palette import listed_symbols, palette
from puzzlelens.page.workspace import Workspace
from solver.catalogue import genres_named, layout_of
from solver.clues.appearance import marks_words
from solver.clues.at_ends import ColouredRuns
from solver.clues.banks import Pairs, Words
from solver.clues.layout import Layout
from solver.puzzle.board import Cell
from solver.puzzle.letters import letters_of
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.puzzle.tokens import COLOURS

LINE, WORD, SHADE, PAINT, WRITE, PAIR, WALL = "Line", "Word", "Shade", "Paint", "Write", "Pair", "Wall"
TOOLS = {"polygons": LINE, "paths": LINE, "shaded": SHADE, "written": WRITE, "walls": WALL}
HOW = {
    LINE: "Tap corner to corner to draw. Go over a line to rub it out. Tap a cell again to lift the pen.",
    WORD: "Tap a word's first letter, then its last. Do it again to take the mark away.",
    SHADE: "Tap a cell to shade or clear it.",
    PAINT: "Pick a colour, then tap cells to paint them. Tap again to clear one.",
    WRITE: "Tap a cell, then what goes in it.",
    PAIR: "Tap two neighbouring cells to wall them in together. Do it again to part them.",
    WALL: "Tap the side between two cells to put a wall there, or to take it away.",
}


def tools_for(layout: Layout) -> list[str]:
    if layout.has(ColouredRuns):
        return [PAINT]
    tools = TOOLS | ({"paths": WORD} if marks_words(layout) else {})
    has_pairs = "walls" in layout.marks and layout.has(Pairs)
    return [*[PAIR] * has_pairs, *dict.fromkeys(tools[kind] for kind in layout.marks)]


def open_cells(puzzle: Puzzle, tool: str) -> frozenset[Cell]:
    """Those that the tool can be used on."""
    is_barred = tool == WRITE and not layout_of(puzzle).surface.written_over
    return puzzle.board.cells.difference(puzzle.clues if is_barred else ())


def writable(puzzle: Puzzle) -> Sequence[str]:
    genre = genres_named(puzzle.genre)[0]
    if genre.writable:
        return genre.writable(puzzle)
    if genre.layout.has(Words):
        return letters_of(puzzle)
    alphabet = genre.layout.alphabet(puzzle.board.height, puzzle.board.width)
    return listed_symbols(puzzle) or list(filter(str.isalnum, alphabet))


def _paint(pad: Pad, puzzle: Puzzle) -> str:
    colours = writable(puzzle) or COLOURS
    return pad.paint if pad.paint and pad.paint in colours else colours[0]


def tool_panel(board: Workspace) -> str:
    """Returns the chosen tool."""
    pad, found = board.pad, board.found
    tools = tools_for(layout_of(found.puzzle))
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            tool = tools[0]
            if len(tools) > 1:
                key = f"tool-{'-'.join(tools)}"
                tool = (
                    st.segmented_control(
                        "Tool", tools, default=tool, required=True, key=key, label_visibility="collapsed"
                    )
                    or tool
                )
            st.button("Undo", icon=":material/undo:", on_click=pad.undo, disabled=len(pad.history) == 1)
            st.button("Clear", on_click=pad.clear, disabled=pad.work == Work())
        text.quiet(HOW[tool])
        saved = replace(found.puzzle, answer=pad.work.marks)
        st.download_button(
            "Save with my work",
            puzzle_text(saved),
            f"{stem_of(found.origin, found.page)}-work.toml",
            icon=":material/download:",
            type="tertiary",
            on_click="ignore",
        )
    return tool


def tapped(pad: Pad, puzzle: Puzzle, tool: str, cell: Cell) -> None:
    if tool == LINE:
        pad.line_to(cell, puzzle.board)
    elif tool == WORD:
        pad.word_to(cell)
    elif tool == PAIR:
        pad.pair_to(cell, puzzle.board)
    elif tool == PAINT:
        pad.colour(cell, _paint(pad, puzzle))
    elif tool == SHADE:
        pad.pen = None
        pad.shade(cell)
    else:
        pad.pen = cell


def symbol_palette(board: Workspace, puzzle: Puzzle) -> None:
    """What may be written in a cell, if the answer is written at all."""
    pad, layout = board.pad, layout_of(puzzle)
    if "written" not in layout.marks:
        return
    if PAINT in tools_for(layout):
        palette(
            f"paint-{board.id}", puzzle, writable(puzzle), _paint(pad, puzzle), partial(setattr, pad, "paint")
        )
        return
    palette(
        f"write-{board.id}",
        puzzle,
        [EMPTY, *writable(puzzle)],
        next((entry[2] for entry in pad.work.written if entry[:2] == pad.pen), EMPTY),
        lambda token: pad.write(None if token == EMPTY else token),
    )
