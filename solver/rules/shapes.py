"""A bank of shapes, made of cells or of strokes, laid on a board with a rule of contact and counts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from solver.engine.model import Lit, Model
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Board, Cell
from solver.puzzle.stroke_shapes import Shape, atom_of, extent_of, holes_of, moved
from solver.puzzle.tiling import SQUARES
from solver.rules.tiles import placements


class Placement(NamedTuple):
    """One way in which a shape may lie."""

    atoms: frozenset[Atom]
    """The marks that draw it. No two shapes share one."""
    points: frozenset[Cell]
    """Two shapes touch exactly when they share one of these."""


class LineCount(NamedTuple):
    rule: str
    clue: Cell
    atoms: frozenset[Atom]
    number: int
    subject: str = ""
    """What hints call the line, if not by its clue."""


def cell_placements(board: Board, shape: Iterable[Cell]) -> Iterator[Placement]:
    """Turned and mirrored in every way."""
    steps, scale = board.tiling.steps, 2 if board.tiling == SQUARES else 3
    # A corner lies between each two steps. Scaled so, all the cells that meet there give it one name.
    corners = [(a[0] + b[0], a[1] + b[1]) for a, b in zip(steps, (*steps[1:], steps[0]), strict=True)]
    for cells in placements(board, shape):
        points = ((scale * r + down, scale * c + right) for r, c in cells for down, right in corners)
        yield Placement(shading(cells), frozenset(points))


def stroke_placements(board: Board, forms: Iterable[Shape], *, holes: bool = False) -> Iterator[Placement]:
    """With `holes`, the cells that a shape encloses are shaded."""
    for form in sorted(forms, key=sorted):
        (height, width), enclosed = extent_of(form), holes_of(form) if holes else ()
        for row in range(board.height - height + 1):
            for column in range(board.width - width + 1):
                strokes = moved(form, row, column)
                # In half cells, since slanted strokes may meet in their middles.
                points = ((a[0] + b[0], a[1] + b[1]) for ends in strokes for a in ends for b in ends)
                inside = shading((row + down, column + right) for down, right in enclosed)
                yield Placement(inside.union(map(atom_of, strokes)), frozenset(points))


def shading(cells: Iterable[Cell]) -> frozenset[Atom]:
    return frozenset(Atom("shaded", (cell,)) for cell in cells)


class Laid:
    """The shapes of a bank in a model, whose answer is the marks that draw them."""

    def __init__(self, model: Model, shapes: Iterable[Iterable[Placement]]) -> None:
        self._model = model
        self.shapes: list[dict[Placement, Lit]] = []
        self._drawing: dict[Atom, list[Lit]] = defaultdict(list)
        for ways in shapes:
            model.budget.check()
            self.shapes.append({placement: model.new() for placement in ways})
            for placement, literal in self.shapes[-1].items():
                for atom in placement.atoms:
                    self._drawing[atom].append(literal)
        self.marks = {atom: model.define.one_of(self._drawing[atom]) for atom in sorted(self._drawing)}
        for atom, literal in self.marks.items():
            model.mark(atom, literal)

    def use(self, name: str, subjects: Sequence[str], least: int, most: int) -> None:
        """Each shape this many times. Hints call the shapes by `subjects`."""
        for own, subject in zip(self.shapes, subjects, strict=True):
            (rule := self._model.rule(name)).between(own.values(), least, most)
            if self._model.explaining:
                self._model.subjects[rule] = subject

    def use_all_but_one(self, name: str) -> None:
        used = [self._model.rule(name).one_of(own.values()) for own in self.shapes]
        self._model.rule(name).exactly(len(used) - 1, used)

    def keep_apart(self, name: str) -> None:
        meeting: dict[Cell, list[Lit]] = defaultdict(list)
        for own in self.shapes:
            for placement, literal in own.items():
                for point in placement.points:
                    meeting[point].append(literal)
        for point in sorted(meeting):
            self._model.rule(name).at_most_one(meeting[point])

    def meet(self, counts: Sequence[LineCount]) -> None:
        for name, clue, atoms, number, subject in counts:
            rule = self._model.clue(name, clue)
            rule.exactly(number, [self.marks[atom] for atom in sorted(atoms) if atom in self.marks])
            if number:
                ways = (way for own in self.shapes for way in own.items())
                rule.none_of(literal for placement, literal in ways if len(placement.atoms & atoms) > number)
            if subject and self._model.explaining:
                self._model.subjects[rule] = subject

    def meet_together(self, counts: Sequence[LineCount]) -> None:
        """For parallel lines, and shapes that are used once at most. It repeats `meet` to speed the search.

        Sliding a shape along the lines changes no count, so the search can settle its lines before its place.
        """
        terms: list[list[tuple[int, Lit]]] = [[] for _ in counts]
        for own in self.shapes:
            for shares, literals in _by_shares(own, counts).items():
                some = self._model.define.one_of(literals)
                for line, share in zip(terms, shares, strict=True):
                    line += [(share, some)] * bool(share)
        for count, line in zip(counts, terms, strict=True):
            rule = self._model.clue(count.rule, count.clue)
            rule.total(line, count.number, count.number)
            if count.subject and self._model.explaining:
                self._model.subjects[rule] = count.subject


def _by_shares(
    ways: Mapping[Placement, Lit], counts: Sequence[LineCount]
) -> dict[tuple[int, ...], list[Lit]]:
    alike: dict[tuple[int, ...], list[Lit]] = defaultdict(list)
    for placement, literal in ways.items():
        alike[tuple(len(placement.atoms & count.atoms) for count in counts)].append(literal)
    return alike
