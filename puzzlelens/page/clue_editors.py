"""The dialog for one cell, or for the clues at one end of a line."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from puzzlelens.page import editing, text
from puzzlelens.page.backdrop import close_up
from puzzlelens.page.desk import Desk
from puzzlelens.page.ends import TOTALS, end_at, ends_of, stack_cells
from puzzlelens.page.palette import listed_symbols, palette
from puzzlelens.page.typing_form import typing_form
from puzzlelens.page.workspace import Workspace
from puzzlelens.results import wording
from puzzlelens.results.places import ENDS, cell_name, stack_at
from puzzlelens.results.records import Found
from solver.catalogue import genre_of, layout_of
from solver.clues.at_ends import ColouredRuns, Stacks, Totals
from solver.clues.banks import Words
from solver.clues.borders import Areas
from solver.clues.grids import TwinSquares
from solver.clues.in_cells import LARGEST_SUM, Pointers, SplitCells
from solver.puzzle.board import SIDE_STEPS, Cell
from solver.puzzle.letters import letters_of
from solver.puzzle.margins import Side, place
from solver.puzzle.places import NotCell
from solver.puzzle.puzzle import EMPTY, OUTSIDE, SPLIT, VOID, Grid, Puzzle
from solver.puzzle.tiling import HEX_DIRECTIONS
from solver.puzzle.tokens import COLOURS, pointer
from vision.draw.board import drawn_regions

SIDES = ("Above", "Right", "Below", "Left")


def clue_dialog(desk: Desk, board: Workspace, puzzle: Puzzle, cell: Cell) -> None:
    where = end_at(puzzle, cell)

    def body() -> None:
        # A tap here runs only the dialog again, and the page behind it must follow.
        if board.editing != cell:
            st.rerun()
        if not where:
            _cell_editor(desk, board, puzzle, cell)
        elif layout_of(puzzle).has(Stacks):
            _stack_editor(desk, board, puzzle, *where)
        else:
            _end_editor(desk, board, puzzle, *where)

    title = (
        f"{ENDS[where[0]]} {where[1] + 1}"
        if where
        else cell_name(cell)
        if cell in puzzle.tokens
        else "beside the board"
    )
    st.dialog(title.capitalize(), on_dismiss=partial(setattr, board, "editing", None))(body)()


def _show_print(desk: Desk, found: Found, cells: Sequence[Cell], lines: Sequence[str]) -> None:
    if found.reading and (page := desk.page_of(found)):
        shape = " wide" * (cells[0][1] != cells[-1][1])
        url = close_up(page.picture, found.reading.mesh, list(map(found.puzzle.board.tiling.centre, cells)))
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
    found, layout, current = board.found, layout_of(puzzle), puzzle.tokens.get(cell, OUTSIDE)
    size = (puzzle.board.height, puzzle.board.width)
    alphabet = [token for name in found.candidates for token in genre_of(name).layout.alphabet(*size)]
    if layout.has(Words):
        alphabet = [*(token for token in alphabet if not token.isalpha()), *letters_of(puzzle)]
    plain = [
        t
        for t in alphabet
        if SPLIT not in t and not pointer(t) and not (layout.has(TwinSquares) and t == OUTSIDE)
    ]
    likely = _likeliest(desk, found, cell)

    def put(token: str) -> None:
        # A grid that grows renumbers its cells.
        board.edit(editing.with_token(found, cell, token), reshapes=min(cell) < 0)

    if layout.has(SplitCells):
        _sums(board, cell, current)
        text.quiet("Or a cell with no sums")
    if layout.has(Pointers):
        palette(f"pointers-{board.id}", puzzle, _pointers(board, puzzle, cell, current), current, put)
        text.quiet("Or a place with no clue")
    offered = list(dict.fromkeys([*likely, *listed_symbols(puzzle), *plain]))
    palette(f"palette-{board.id}", puzzle, offered, current, put)
    if regions := drawn_regions(puzzle):
        _regions(board, puzzle, regions, cell)


def _pointers(board: Workspace, puzzle: Puzzle, cell: Cell, current: str) -> list[str]:
    """Asks for the number, and returns it with each of its arrows."""
    longest, clue = max(puzzle.board.height, puzzle.board.width), pointer(current)
    number = st.number_input(
        "A clue: set its number, then pick its arrow",
        0,
        longest,
        min(clue[0], longest) if clue else 1,
        key=f"pointer-{board.id}-{cell}-{current}",
    )
    return [f"{number}{way}" for way in HEX_DIRECTIONS]


def _regions(board: Workspace, puzzle: Puzzle, regions: Grid, cell: Cell) -> None:
    has_areas = layout_of(puzzle).has(Areas)
    text.quiet(f"Or move this cell into a neighbour's {'area' if has_areas else 'region'}")

    def move(label: str, near: Cell | None, *, possible: bool) -> None:
        if st.button(label, disabled=not possible):
            board.edit(editing.with_region_of(board.found, regions, cell, near))
            st.rerun()

    with st.container(horizontal=True):
        for side, (down, right) in zip(SIDES, SIDE_STEPS, strict=True):
            row, column = near = (cell[0] + down, cell[1] + right)
            move(
                side,
                near,
                possible=near in puzzle.board.cells and regions[row][column] != regions[cell[0]][cell[1]],
            )
        if has_areas:
            move("A new area", None, possible=True)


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
        puzzle,
        [token for token in dict.fromkeys(offered) if token in alphabet],
        puzzle.outside.get(end, EMPTY),
        lambda token: board.edit(editing.with_stack(found, side, line, token)),
    )


def _stack_prompt(puzzle: Puzzle, side: Side) -> str:
    order = "top to bottom" if side in ("top", "bottom") else "left to right"
    layout = layout_of(puzzle)
    if layout.has(Totals):
        first, second = TOTALS if side in ("bottom", "right") else TOTALS[::-1]
        return f"{first.capitalize()}, a space, then {second}. A lone number is {TOTALS[0]}"
    if layout.has(ColouredRuns):
        names = f"A bare number is {COLOURS[0]}, and the other colours are {', '.join(COLOURS[1:])}"
        return f"Runs from {order}, such as 3red 2 1blue. {names}"
    return f"Numbers from {order}, with spaces between"


def _stack_editor(desk: Desk, board: Workspace, puzzle: Puzzle, side: Side, line: int) -> None:
    found, end = board.found, place(side, line, puzzle.board)
    cells = stack_cells(puzzle, end)
    # One cell more, in case the outermost clue was missed.
    cells += (place(side, line, puzzle.board, len(cells) + 1),)
    doubts = [
        wording.doubt_line(doubt, found.puzzle)
        for doubt in found.doubts
        if not isinstance(doubt.cell, NotCell) and doubt.cell in cells
    ]
    _show_print(desk, found, cells, ["Type what is printed here.", *doubts])
    stack = stack_at(puzzle, side, line)
    changed = typing_form(
        f"stack-{board.id}-{side}-{line}",
        _stack_prompt(puzzle, side),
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
