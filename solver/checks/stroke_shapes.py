"""Judges shapes that are drawn with strokes."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from solver.engine.results import Broken
from solver.puzzle.board import Board, Cell
from solver.puzzle.fences import all_sides, ends_of
from solver.puzzle.margins import line_from
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.stroke_shapes import SLANTS, Shape, atom_of, is_slanted, moved, parts_of, slant_in
from solver.puzzle.strokes import Step, step_between

Forms = frozenset[Shape]
"""The ways in which one shape may lie."""


def strokes_in(board: Board, marks: Marks) -> tuple[Shape, list[Broken]]:
    """Those that are drawn, and a fault for the marks that are none."""
    walls = {step_between(*wall) for wall in marks.walls}
    sides = walls.intersection(all_sides(board))
    slants = {((r, c), text) for r, c, text in marks.written if (r, c) in board.cells and text in SLANTS}
    stray = {cell for wall in walls - sides for cell in wall}
    stray |= {(r, c) for r, c, text in marks.written if ((r, c), text) not in slants}
    strokes = frozenset((*map(ends_of, sides), *(slant_in(*slant) for slant in slants)))
    return strokes, [Broken("digits", tuple(sorted(stray)), "This mark is no stroke.")] if stray else []


def ways_to_read(strokes: Shape, bank: Sequence[Forms]) -> Iterator[list[Shape]]:
    """Each way to divide the strokes into shapes of the bank, with no entry used twice."""
    left, hopeless = Counter(bank), set()

    def divide(rest: Shape) -> Iterator[list[Shape]]:
        if not rest:
            yield []
            return
        if (state := (rest, *left.values())) in hopeless:
            return
        (row, column), _ = min(rest)
        is_hopeless = True
        for forms in [forms for forms, number in left.items() if number]:
            for form in sorted(forms, key=sorted):
                (top, first), _ = min(form)
                shape = moved(form, row - top, column - first)
                if min(rest) in shape and shape <= rest:
                    left[forms] -= 1
                    for others in divide(rest - shape):
                        is_hopeless = False
                        yield [shape, *others]
                    left[forms] += 1
        if is_hopeless:
            hopeless.add(state)

    return divide(strokes) if len(strokes) <= sum(map(_size, bank)) else iter(())


def _size(forms: Forms) -> int:
    return len(next(iter(forms)))


def cells_by(board: Board, strokes: Iterable[Step]) -> tuple[Cell, ...]:
    return tuple(sorted(board.cells.intersection(cell for each in strokes for cell in atom_of(each).cells)))


def not_all_drawn(board: Board, strokes: Shape, bank: Sequence[Forms], wanted: int) -> Broken:
    """For strokes that do not make `wanted` of the shapes."""
    most = sum(sorted(map(_size, bank), reverse=True)[:wanted])
    message = f"The strokes do not make {wanted} of the {len(bank)} digits, each once."
    return Broken("digits", cells_by(board, strokes), message, unfinished=len(strokes) < most)


def apart_faults(board: Board, strokes: Shape, bank: Sequence[Forms], wanted: int) -> list[Broken]:
    """Where shapes may not touch, so that each group of joined strokes must be one."""
    crossed = Counter(cells_by(board, [stroke]) for stroke in strokes if is_slanted(stroke))
    broken = [Broken("touch", cells, "Two strokes cross here.") for cells in crossed if crossed[cells] > 1]
    left, parts = Counter(bank), parts_of(strokes)
    for part in parts:
        holding = [(forms, form) for forms in left for form in forms if _lies_in(part, form)]
        left.subtract({forms for forms, form in holding if len(form) == len(part)})
        if not holding:
            are_several = any(ways_to_read(part, bank))
            rule, what = ("touch", "digits touch") if are_several else ("digits", "strokes are no one digit")
            broken.append(Broken(rule, cells_by(board, part), f"These {what}."))
    is_whole = len(parts) == wanted == len(bank) - left.total() and min(left.values()) >= 0
    return broken or ([] if is_whole else [not_all_drawn(board, strokes, bank, wanted)])


def _lies_in(part: Shape, form: Shape) -> bool:
    (row, column), _ = min(part)
    return any(part <= moved(form, row - top, column - first) for (top, first), _ in form)


def miscounted_strokes(puzzle: Puzzle, strokes: Shape, ends: Collection[Cell]) -> Iterator[Broken]:
    for end in ends:
        axis, wanted = int(not 0 <= end[0] < puzzle.board.height), int(puzzle.outside[end])
        count = sum({first[axis], second[axis]} == {end[axis], end[axis] + 1} for first, second in strokes)
        if count != wanted:
            message = f"Strokes across this {('row', 'column')[axis]}: {count}, not {wanted}."
            yield Broken("count", (*line_from(end, puzzle.board), end), message, unfinished=count < wanted)
