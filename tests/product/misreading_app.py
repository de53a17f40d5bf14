"""The page with a reader that always misreads alike, so that tests of correcting do not rest on the network.

It sees work on the blank samples of Sudoku and nonogram, and doubts the mark in the first cell.
"""

from dataclasses import replace

import streamlit as st

from puzzlelens.actions.scanning import scan_page
from puzzlelens.page.main import main
from puzzlelens.page.server import MIDDLEWARE, ROUTES
from puzzlelens.page.state import desk
from solver.puzzle.atoms import Atom, marks_of
from solver.puzzle.doubt import MarkDoubt


def digit(row, column, text):
    return Atom("written", ((row, column),), text)


def misread(found):
    if found.puzzle.genre == "sudoku":
        # The solution has a 6 in the first cell, and a 3 in the second.
        work = [digit(0, 0, "1"), digit(0, 1, "3")]
        doubt = MarkDoubt(work[0], 0.6, (digit(0, 0, "6"), digit(0, 0, "7")))
    else:
        work = [Atom("shaded", ((0, 0),))]
        doubt = MarkDoubt(work[0], 0.6, (Atom("crossed", ((0, 0),)), None))
    puzzle = replace(found.puzzle, answer=marks_of(work))
    reading = replace(found.reading, puzzle=puzzle, doubts=(), work_doubts=(doubt,))
    return replace(found, puzzle=puzzle, reading=reading)


def scan_and_misread(*arguments):
    scan = scan_page(*arguments)
    return replace(scan, found=tuple(map(misread, scan.found)))


desk.scan_page = scan_and_misread
app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE)
