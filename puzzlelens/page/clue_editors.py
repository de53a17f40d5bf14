"""The dialog for one cell, or for the clues at one end of a line."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from puzzlelens import wording
from puzzlelens.page import editing, text
from puzzlelens.page.backdrop import close_up
from puzzlelens.page.desk import Desk
from puzzlelens.page.ends import ends_of, stack_cells
from puzzlelens.page.palette import listed_symbols, palette
from puzzlelens.page.typing_form import typing_form
from puzzlelens.page.workspace import Workspace
from puzzlelens.places import ENDS, cell_name, stack_at
from puzzlelens.records import Found
from solver.board import SIDE_STEPS, Cell
from solver.catalogue import genre_of
from solver.layout import LARGEST_SUM
from solver.margins import Side, locate, place
from solver.puzzle import EMPTY, SPLIT, VOID, Entry, Puzzle
from vision.drawing.board import drawn_regions, layout_of

SIDES = ("Above", "Right", "Below", "Left")


def clue_dialog(desk: Desk, board: Workspace, puzzle: Puzzle, cell: Cell) -> None:
    where = locate(cell, puzzle.board)

    def body() -> None:
        # A tap here runs only the dialog again, and the page behind it must follow.
        if board.editing != cell:
            st.rerun()
        if not where:
            _cell_editor(desk, board, puzzle, cell)
        elif layout_of(puzzle).margins == "runs":
            _stack_editor(desk, board, puzzle, *where[:2])
        else:
            _end_editor(desk, board, puzzle, *where[:2])

    title = f"{ENDS[where[0]]} {where[1] + 1}" if where else cell_name(cell)
    st.dialog(title.capitalize(), on_dismiss=partial(setattr, board, "editing", None))(body)()


def _show_print(desk: Desk, found: Found, cells: Sequence[Cell], lines: Sequence[str]) -> None:
    if found.reading and (page := desk.page_of(found)):
        shape = " wide" * (cells[0][1] != cells[-1][1])
        url = close_up(page.picture, found.reading.mesh, cells)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.html(
                f'<img class="close-up{shape}" alt="This place in your photo" src="{url}">', width="content"
            )
            text.quiet(" ".join(lines))


def _likeliest(desk: Desk, found: Found, cell: Cell) -> list[str]:
    """Shows the cell's print, and returns the ways in which it was read."""
    doubts = [doubt for doubt in found.doubts if doubt.cell == cell]
    _show_print(
        desk, found, [cell], ["Pick what is printed here.", "The likeliest come first." * bool(doubts)]
    )
    return [token for doubt in doubts for token in (doubt.read, *dict(doubt.alternatives))]


def _cell_editor(desk: Desk, board: Workspace, puzzle: Puzzle, cell: Cell) -> None:
    found, current = board.found, puzzle.tokens[cell]
    size = (puzzle.board.height, puzzle.board.width)
    alphabet = [token for name in found.candidates for token in genre_of(name).layout.alphabet(*size)]
    likely = _likeliest(desk, found, cell)
    if layout_of(puzzle).split:
        _sums(board, cell, current)
        text.quiet("Or a cell with no sums")
    palette(
        f"palette-{board.id}",
        puzzle.genre,
        list(dict.fromkeys([*likely, *listed_symbols(puzzle), *(t for t in alphabet if SPLIT not in t)])),
        current,
        lambda token: board.edit(editing.with_token(found, cell, token)),
    )
    if regions := drawn_regions(puzzle):
        text.quiet("Or move this cell into a neighbour's region")
        with st.container(horizontal=True):
            for side, (down, right) in zip(SIDES, SIDE_STEPS, strict=True):
                row, column = near = (cell[0] + down, cell[1] + right)
                is_apart = near in puzzle.board.cells and regions[row][column] != regions[cell[0]][cell[1]]
                if st.button(side, disabled=not is_apart):
                    board.edit(editing.with_region_of(found, regions, cell, near))
                    st.rerun()


def _sums(board: Workspace, cell: Cell, current: str) -> None:
    halves = current.split(SPLIT) if SPLIT in current else ["", ""]
    key = f"sums-{board.id}-{cell}-{current}"
    with st.form(key, border=False), st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        sums = [
            st.number_input(label, 1, LARGEST_SUM, int(half) if half else None, key=f"{key}-{label}")
            for label, half in zip(("Sum down", "Sum across"), halves, strict=True)
        ]
        if st.form_submit_button("Save", type="primary"):
            token = SPLIT.join(str(total or "") for total in sums) if any(sums) else VOID
            board.edit(editing.with_token(board.found, cell, token))
            st.rerun()


def _end_editor(desk: Desk, board: Workspace, puzzle: Puzzle, side: Side, line: int) -> None:
    found, end = board.found, place(side, line, puzzle.board)
    length = puzzle.board.height if side in ("top", "bottom") else puzzle.board.width
    alphabet = layout_of(puzzle).margin_alphabet(length)
    offered = [*_likeliest(desk, found, end), EMPTY, *listed_symbols(puzzle), *alphabet]
    palette(
        f"palette-{board.id}",
        puzzle.genre,
        [token for token in dict.fromkeys(offered) if token in alphabet],
        puzzle.outside.get(end, EMPTY),
        lambda token: board.edit(editing.with_stack(found, side, line, token)),
    )


def _stack_editor(desk: Desk, board: Workspace, puzzle: Puzzle, side: Side, line: int) -> None:
    found, end = board.found, place(side, line, puzzle.board)
    cells = stack_cells(puzzle, end)
    # One cell more, in case the outermost clue was missed.
    cells += (place(side, line, puzzle.board, len(cells) + 1),)
    doubts = [
        wording.doubt_line(doubt, found.puzzle)
        for doubt in found.doubts
        if not isinstance(doubt.cell, Entry) and doubt.cell in cells
    ]
    _show_print(desk, found, cells, ["Type what is printed here.", *doubts])
    stack = stack_at(puzzle, side, line)
    order = "top to bottom" if side in ("top", "bottom") else "left to right"
    changed = typing_form(
        f"stack-{board.id}-{side}-{line}",
        f"Numbers from {order}, with spaces between",
        " ".join(stack),
        partial(editing.with_stack, found, side, line),
    )
    if changed:
        board.edit(changed)
        if not stack and not found.reading:
            # Whoever is filling in a blank grid goes on to the next line.
            ends = ends_of(puzzle)
            board.editing = next((e for e in ends[ends.index(end) + 1 :] if e not in puzzle.outside), None)
        st.rerun()
