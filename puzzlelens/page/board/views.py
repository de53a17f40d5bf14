"""The three views of a board, each as the data of the one component that shows them all."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from puzzlelens.actions.checking import work_on
from puzzlelens.page.board import advice, downloads
from puzzlelens.page.board.editors import Subject, editors_of, option_fields
from puzzlelens.page.board.figures import Json, figures_json
from puzzlelens.page.board.lists import lists_json
from puzzlelens.page.board.pens import pens_for
from puzzlelens.page.board.replies import Reply, action, meanwhile
from puzzlelens.page.board.scenes import scenes_json
from puzzlelens.page.board.sheet import sheet_json
from puzzlelens.page.board.status import reading_replies, status
from puzzlelens.page.editing.ends import ends_of
from puzzlelens.page.editing.honeycombs import places_round
from puzzlelens.page.editing.read_work import doubt_entries
from puzzlelens.page.editing.work_entries import entries_of, marks_in
from puzzlelens.page.state.desk import SETTINGS, Desk
from puzzlelens.page.state.drafts import Draft
from puzzlelens.page.state.workspace import Workspace
from puzzlelens.results import pictures, wording
from solver.catalogue import layout_of
from solver.clues.appearance import PAINTS
from solver.clues.graphs import Links, NameBoxes
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import OUTSIDE
from vision.draw import notes
from vision.draw.figures import Figure
from vision.draw.graphs import NAME_ROOM, link_figures
from vision.draw.marks import mark_figures


def solution_view(desk: Desk, board: Workspace) -> Json:
    found, task, solved = board.with_work(board.found), desk.solve(board), desk.solved(board)
    reply, puzzle = status(desk, board, corrects=True), (solved or found).puzzle
    links = [
        *([] if puzzle.panels else [downloads.puzzle_link(desk.links, board.id, found, puzzle)]),
        *downloads.site_links(solved or found),
    ]
    figures, extras = pictures.figures_of(found), Json()
    if desk.holds_back(board):
        show = action("Show solution", board.choices, {"revealed": "1"}, primary=True)
        reply = replace(reply, actions=[*[show] * bool(solved and solved.solution), *reply.actions])
    elif solved:
        figures, links = (
            pictures.figures_of(solved),
            [*downloads.solution_links(desk.links, board.id, solved), *links],
        )
        extras["ink"] = figures_json(pictures.ink_figures(solved))
        extras["solved"] = solved.solution is not None
        if solved.second is not None:
            extras["second"] = figures_json(pictures.figures_of(solved, second=True))
        hide = action("Hide solution", board.choices, {"revealed": None})
        reply = replace(reply, actions=[*reply.actions, *[hide] * desk.no_spoilers])
    elif task and task.first:
        figures = [*mark_figures(puzzle, task.first), *figures]
    fields = [] if found.turned_down else option_fields(puzzle, in_use=True)
    return _view(desk, board, board.clues, reply, figures) | extras | {"fields": fields, "downloads": links}


def clues_view(desk: Desk, board: Workspace) -> Json:
    found, solved = board.found, desk.solved(board)
    shown = solved or found
    puzzle, tiling = shown.puzzle, shown.puzzle.board.tiling
    tools, fields = editors_of(Subject(puzzle, found.candidates, shown.doubts, board.edits.shift))
    around = (
        [] if puzzle.silhouette else ends_of(puzzle) if puzzle.tiling == "squares" else places_round(puzzle)
    )
    figures = [
        *notes.vacancy_figures((place for place in around if place not in puzzle.outside), tiling),
        *(link_figures(puzzle, notes.BLUE) if layout_of(puzzle).has(Links) else ()),
        *notes.highlight_figures(solved.differing if solved else (), tiling),
        *notes.fault_figures(solved.conflict if solved else (), tiling),
        *notes.doubt_figures(() if found.turned_down else shown.doubts, tiling),
        *(pictures.outline_figures(found.puzzle) if puzzle.silhouette else ()),
    ]
    reply = status(desk, board)
    extra = ["Two solutions differ in the yellow cells."] * bool(solved and solved.differing)
    extra += [wording.sentence(fault) for key, fault in board.edits.faults.items() if key.startswith("end")]
    reply = replace(reply, lines=[*filter(None, [board.version.remark]), *extra, *reply.lines])
    return _view(desk, board, board.clues, reply, figures, around) | {
        "editing": True,
        "tools": [] if found.turned_down else tools,
        "fields": [] if found.turned_down else [*option_fields(puzzle), *fields],
        "downloads": [
            downloads.puzzle_link(desk.links, board.id, found, puzzle),
            *downloads.site_links(solved or found),
        ],
        "lists": [],
    }


def work_view(desk: Desk, board: Workspace) -> Json:
    found, solved = board.found, desk.solved(board)
    shown, task = solved or found, desk.solve(board)
    figures = notes.doubt_figures(shown.doubts, shown.puzzle.board.tiling)
    is_blocked = board.unfinished or (task and task.error)
    # Print that was taken for handwriting, or the reverse, may be what blocks it, and is put right here.
    has_sheet = found.reading and (found.puzzle.answer or board.pad_id in board.pads)
    if found.problem or (is_blocked and not has_sheet):
        return _view(desk, board, board.clues, status(desk, board), figures)
    if found.puzzle.silhouette:
        return _pieces_view(desk, board)
    if (waiting := _copy_work(desk, board)) and board.pad_id not in board.pads:
        return _view(desk, board, board.clues, waiting, figures)
    pad, puzzle = board.pads[board.pad_id], shown.puzzle
    stroke = advice.doubtful_stroke(pad)
    reply = status(desk, board) if is_blocked else advice.answer(desk, board.with_work(found), solved, pad)
    view = _view(desk, board, pad, reply, [*figures, *(stroke.figures if stroke else ())])
    view["more"][:0] = [replace(each, figures=()).as_json() for each in (stroke, waiting) if each]
    return view | {
        **({"sheet": sheet_json(board, shown)} if found.reading else {}),
        "tools": pens_for(puzzle),
        "cells": sorted(puzzle.board.cells),
        "paints": PAINTS,
        **({"nameRoom": NAME_ROOM} if layout_of(puzzle).has(NameBoxes) else {}),
        "questions": advice.questions(pad),
        "lists": lists_json(puzzle, marks_in(puzzle, pad.entries)),
        "downloads": [downloads.work_link(desk.links, found, puzzle, pad)],
    }


def _copy_work(desk: Desk, board: Workspace) -> Reply | None:
    """Starts the pad from what is on the sheet or in the file. Says so if that is slow or impossible."""
    found = board.found
    if board.pad_id in board.pads and not found.is_inked_over:
        return None
    task = desk.tasks.get(("ink", board.pad_id), lambda task: work_on(found))
    if task.finished.is_set() and board.pad_id not in board.pads:
        entries = entries_of(found.puzzle, *task.result) | doubt_entries(found) if task.result else {}
        asked = advice.CHECK if entries and (desk.aim == "check" or not desk.no_spoilers) else ""
        board.pads[board.pad_id] = Draft(board.pad_id, entries, advice.WHERE if desk.aim == "hint" else asked)
    if task.error:
        return Reply("unsure", "Your writing on the sheet was left out", ["Enter it on the board to go on."])
    return None if task.result else meanwhile(task, "Reading your answer…")


def _pieces_view(desk: Desk, board: Workspace) -> Json:
    solved, name = desk.solved(board), f"{board.id}-pieces"
    if not (solved and solved.solution):
        return _view(desk, board, board.clues, status(desk, board), [])
    pad = board.pads.setdefault(name, Draft(name))
    actions = [
        action("Place one piece", pad, count="pieces", primary=True),
        action("Start again", pad, {"pieces": None}),
    ]
    view = _view(desk, board, pad, replace(advice.next_piece(desk, solved, pad), actions=actions), [])
    view["more"][:0] = [reply.as_json() for reply in advice.typed_verdict(desk, solved.found)]
    return view


def _view(
    desk: Desk,
    board: Workspace,
    draft: Draft,
    reply: Reply | None,
    figures: Sequence[Figure],
    around: Sequence[Cell] = (),
) -> Json:
    found, solved = board.with_work(board.found), desk.solved(board)
    puzzle = (solved or found).puzzle
    drafts = {each.id: each for each in (draft, board.clues, board.choices, desk.drafts[SETTINGS])}
    return {
        "drafts": list(map(desk.share, drafts.values())),
        "tiling": asdict(puzzle.board.tiling),
        **scenes_json(desk.links, board.id, solved.found if solved else found, puzzle, around),
        "figures": figures_json(figures),
        "reply": reply and reply.as_json(),
        "more": [each.as_json() for each in reading_replies(found, solved)],
        "lists": lists_json(puzzle, Marks()),
        "originals": _originals(board),
        "faults": {key: wording.sentence(fault) for key, fault in board.edits.faults.items()},
    }


def _originals(board: Workspace) -> dict[str, str]:
    """What each corrected place held before, so that the browser can show an undo at once."""
    if not board.clues.entries:
        return {}
    found = board.version.found
    tools, fields = editors_of(Subject(found.puzzle, found.candidates))
    parts = [*(place for tool in tools for place in tool["places"]), *fields, *option_fields(found.puzzle)]
    values = {part["key"]: part["value"] for part in parts}
    return {key: values.get(key, OUTSIDE if key.startswith("cell") else "") for key in board.clues.entries}
