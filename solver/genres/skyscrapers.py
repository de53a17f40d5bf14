"""Skyscrapers, or Towers: a Latin square of heights, clued by how many are seen from outside."""

from solver.checks.cells import filled_in, repeats
from solver.clues.at_ends import Counts
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.crosses import CROSS_SIGNS
from solver.puzzle.margins import line_from, named
from solver.puzzle.marks import Marks
from solver.puzzle.options import NO, YES, Option
from solver.puzzle.puzzle import Puzzle
from solver.rules.latin import latin_square, lines_of, numbers_to
from solver.rules.skyline import seen_from_end
from solver.rules.writing import BLANK

RULES = {
    "cell": "Write a height in each empty cell, from 1 to the width of the board. With the option for a "
    "blank, one cell of each row and column stays empty, and the heights stop one lower.",
    "given": "The printed heights stay as they are.",
    "row": "Each row has every height once.",
    "column": "Each column has every height once.",
    "seen": "A number outside the grid counts the buildings seen from that end. A building hides all the "
    "lower ones behind it.",
}
WORDING = Wording({"seen": "For {clues} to count the buildings that no taller one hides, {since}{found}"})
ASSUMPTIONS = (
    "Every cell has a building, unless the option says otherwise. Heights may repeat on a diagonal.",
)
WITH_BLANK = Option("blank", "flag", "One blank in each row and column", NO)


def heights_of(puzzle: Puzzle) -> tuple[str, ...]:
    return numbers_to(puzzle.board.height - (puzzle.option(WITH_BLANK) == YES))


def validate(puzzle: Puzzle) -> None:
    heights = heights_of(puzzle)
    for cell, token in puzzle.clues.items():
        if token not in heights:
            where = named(cell, puzzle.board)
            raise InputError(f"{where}: with a blank in each line, the heights stop at {len(heights)}")


def impossible(puzzle: Puzzle) -> Broken | None:
    board, tallest = puzzle.board, len(heights_of(puzzle))
    counts = {end: int(token) for end, token in puzzle.outside.items()}
    for end, count in counts.items():
        if not min(1, tallest) <= count <= tallest:
            return Broken("seen", (end,), f"From 1 to {tallest} buildings are seen, never {count}.")
        far = (board.height if end[0] < 0 else end[0], board.width if end[1] < 0 else end[1])
        # Only the tallest is seen from both ends, and it cannot stand at both.
        if far != end and far in counts and not min(3, 2 * tallest) <= count + counts[far] <= tallest + 1:
            message = f"No line shows {count} from one end and {counts[far]} from the other."
            return Broken("seen", (end, far), message)
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    board, heights = puzzle.board, heights_of(puzzle)
    views = (
        seen_from_end(model.clue("seen", end), line_from(end, board), len(heights), int(token))
        for end, token in puzzle.outside.items()
    )
    latin_square(model, puzzle, (*heights, BLANK)[: board.height], lines_of(board), *views)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    heights = heights_of(puzzle)
    values, broken = filled_in(puzzle, marks, heights, "cell")
    for name, line in lines_of(puzzle.board):
        broken += repeats(values, line, name, name)
        if lacking := [height for height in heights if height not in map(values.get, line)]:
            message = f"This {name} has no {' or '.join(lacking)}."
            broken.append(Broken(name, tuple(line), message, unfinished=True))
    for end, token in puzzle.outside.items():
        line = line_from(end, puzzle.board)
        built = [int(values[cell]) for cell in line if cell in values]
        seen = sum(all(near < height for near in built[:index]) for index, height in enumerate(built))
        if len(built) >= len(heights) and seen != int(token):
            broken.append(Broken("seen", (*line, end), f"Buildings seen from this end: {seen}, not {token}."))
    return broken


GENRES = (
    Genre(
        id="skyscrapers",
        name="Skyscrapers",
        section="Popular",
        printed_as=("skyscrapers", "skyscraper", "towers"),
        known_by_solving=True,
        layout=Layout(Squares(max_size=9, square=True), Numbers("side"), Counts(), marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=WORDING,
        assumptions=ASSUMPTIONS,
        options=(WITH_BLANK,),
        writable=heights_of,
        validate=validate,
        impossible=impossible,
        crosses=lambda puzzle: CROSS_SIGNS | {"0"} if puzzle.option(WITH_BLANK) == YES else (),
    ),
)
