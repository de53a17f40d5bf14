"""How solving went, in words that give nothing away."""

from dataclasses import replace

from puzzlelens.page.board.figures import Json
from puzzlelens.page.board.replies import Reply, action, meanwhile
from puzzlelens.page.state.desk import Desk
from puzzlelens.page.state.workspace import MOST_TRIES, NO_CLUES, Workspace
from puzzlelens.page.text import Tone
from puzzlelens.results import wording
from puzzlelens.results.records import Found, Solved
from solver.clues.validate import validate
from solver.errors import InputError


def status(desk: Desk, board: Workspace, *, corrects: bool = False) -> Reply:
    """Only if it `corrects` does it say what the visitor's wrong marks should be."""
    found, task, solved = board.found, desk.solve(board), desk.solved(board)
    if found.problem:
        # The screen itself starts with the problem.
        return Reply("plain", "Not solved yet", actions=[] if found.turned_down else [_vouch(board)])
    if board.unfinished == NO_CLUES:
        return Reply("plain", "No clues yet", ["The puzzle is solved afresh after each one that you add."])
    if board.unfinished:
        return Reply("plain", "Not ready to solve", [wording.sentence(board.unfinished)])
    if task is None:
        return Reply("plain", "Cancelled", actions=[action("Carry on", board.choices, {"stopped": None})])
    if task.error and (fault := _fault(found)):
        return Reply("plain", "Not ready to solve", [wording.sentence(fault)])
    if task.error and found.reading:
        lines = [wording.sentence(task.error), *wording.genre_lines(found)]
        return Reply("unsure", "This may be another kind of puzzle", lines, [_vouch(board)])
    if solved is None:
        doing = "Found a solution. Making sure it is the only one…" if task.first else "Solving…"
        return meanwhile(task, doing, action("Cancel", board.choices, {"stopped": str(board.clues.revision)}))
    if not corrects:
        solved = replace(solved, found=replace(found, puzzle=replace(found.puzzle, answer=None)))
    is_held = desk.holds_back(board)
    is_open = solved.status in ("solved", "timeout") and not wording.is_settled(solved)
    longer = action("Try for longer", board.choices, {"tries": str(board.tries + 1)})
    notes = wording.solution_notes(solved, spoilers=not is_held)
    return Reply(_tone(solved), status_line(solved), notes, [longer] * (is_open and board.tries < MOST_TRIES))


def status_line(solved: Solved) -> str:
    if missing := solved.findings.get("missing"):
        return f"{wording.counted(len(missing), 'word')} not found"
    return wording.status_line(solved)


def reading_replies(found: Found, solved: Solved | None) -> list[Reply]:
    notes = wording.reading_notes(solved or found, found) if not found.problem else []
    notes += ["The board is already drawn on, and the ink may hide clues."] * found.is_inked_over
    return [Reply("unsure", "Check the reading", notes)] if notes else []


def _fault(found: Found) -> str | None:
    """In clues that solving could not repair."""
    try:
        validate(found.puzzle)
    except InputError as fault:
        return str(fault)
    return None


def _tone(solved: Solved) -> Tone:
    is_sure = wording.is_settled(solved) and not wording.unconfirmed_lines(solved)
    if is_sure and not solved.findings.get("missing"):
        return "good"
    return "bad" if solved.status == "none" else "unsure"


def _vouch(board: Workspace) -> Json:
    label = f"I have checked it: solve it as {wording.candidate_names(board.found)}"
    return action(label, board.clues, {"vouched": "1"})
