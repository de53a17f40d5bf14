"""The picture is cut to the board, so its lists go beside it."""

from puzzlelens.page.board.figures import Json, figures_json
from puzzlelens.results import wording
from solver.catalogue import layout_of
from solver.clues.banks import Bank, Pieces
from solver.clues.kind import entry_for
from solver.clues.shape_banks import StrokeShapes
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from vision.draw.banks import BLOCKS, Room
from vision.draw.figures import Box, points_of
from vision.draw.style import HOUSE_STYLE

MARGIN = 0.1


def lists_json(puzzle: Puzzle, work: Marks) -> list[Json]:
    """Words that are marked are struck out."""
    done = {wording.word_along(puzzle, path) for path in work.paths}
    return [
        {
            "name": bank.key.capitalize(),
            "entries": [{"text": entry, "done": entry in done} | _picture(bank, entry) for entry in entries],
            # Hints speak of pieces by their numbers.
            "numbered": isinstance(bank, Pieces),
        }
        for bank in layout_of(puzzle).banks
        if (entries := puzzle.banks.get(bank.key))
    ]


def _picture(bank: Bank, entry: str) -> Json:
    """For an entry whose text is a code for a shape."""
    if not isinstance(bank, Pieces | StrokeShapes):
        return {}
    figures = entry_for(bank, BLOCKS)(bank, [entry], HOUSE_STYLE, Room(0, None, None)).figures
    box = Box.round_points(points_of(figures), MARGIN)
    return {"figures": figures_json(figures), "box": [box.left, box.top, box.width, box.height]}
