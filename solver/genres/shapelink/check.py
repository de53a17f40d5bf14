"""Judges a Shapelink answer, whole or in part, in plain Python and without the model."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise

from solver.engine.results import Broken
from solver.genres.shapelink.geometry import encloses, family_of, outline_of, shifted_home
from solver.genres.shapelink.variant import MYSTERY, Variant
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Stroke, cells_along, closed, corners_of, is_straight
from solver.puzzle.symbols import SHAPES


def check(variant: Variant, puzzle: Puzzle, marks: Marks) -> list[Broken]:
    # The other rules mean nothing until every line is a proper one.
    if malformed := list(_malformed(puzzle, marks)):
        return malformed
    sheet = _Sheet(variant, puzzle, marks)
    return [
        *sheet.touching(),
        *(sheet.twins_and_paths() if variant.flow else sheet.clones()),
        *sheet.open_strokes(),
        *sheet.polygon_clues(),
        *sheet.number_clues(),
        *(sheet.covering() if variant.covered else ()),
        *(sheet.ghosts() if variant.ghosts else ()),
        *sheet.shading(),
    ]


def _broken(rule: str, cells: Iterable[Cell], message: str, *, unfinished: bool = False) -> Broken:
    return Broken(rule, tuple(sorted(set(cells))), message, unfinished)


def _crossings(trails: Iterable[list[Cell]]) -> list[Cell]:
    """The ends of the diagonal steps that share their midpoint with another."""
    by_midpoint = defaultdict(list)
    for trail in trails:
        for a, b in pairwise(trail):
            if a[0] != b[0] and a[1] != b[1]:
                by_midpoint[a[0] + b[0], a[1] + b[1]].append((a, b))
    return [cell for steps in by_midpoint.values() if len(steps) > 1 for step in steps for cell in step]


def _malformed(puzzle: Puzzle, marks: Marks) -> Iterator[Broken]:
    strokes = [*((closed(corners), True) for corners in marks.polygons), *((p, False) for p in marks.paths)]
    for points, is_polygon in strokes:
        if outside := [point for point in points if point not in puzzle.board.cells]:
            yield _broken("on-board", outside, "A line leaves the board or meets a void.")
            continue
        trail = cells_along(points)
        visited = trail[1:] if is_polygon else trail
        if crooked := [cell for side in pairwise(points) if not is_straight(*side) for cell in side]:
            yield _broken("polygon", crooked, "A line is not level, upright or at 45 degrees.")
        elif outside := [cell for cell in trail if cell not in puzzle.board.cells]:
            yield _broken("on-board", outside, "A line leaves the board or meets a void.")
        elif not is_polygon:
            if len(trail) < 2:
                yield _broken("polygon", trail, "A line must join at least two cells.")
        elif (corners := len(corners_of(points[:-1]))) not in (3, 4):
            yield _broken("polygon", trail, f"This polygon has {corners} corners; it needs three or four.")
        elif len(set(visited)) < len(visited) or _crossings([trail]):
            yield _broken("polygon", trail, "This polygon touches or crosses itself.")
    if marks.written or marks.walls:
        cells = [*((r, c) for r, c, _ in marks.written), *(cell for wall in marks.walls for cell in wall)]
        yield _broken("polygon", cells, "A Shapelink answer has only lines and shading.")


class _Sheet:
    def __init__(self, variant: Variant, puzzle: Puzzle, marks: Marks) -> None:
        self.variant, self.puzzle, self.marks = variant, puzzle, marks
        self.polygons = [corners_of(points) for points in marks.polygons]
        self.rims = {corners: cells_along(closed(corners)) for corners in self.polygons}
        self.owner = {cell: corners for corners, rim in self.rims.items() for cell in rim}
        self.paths: list[list[Cell]] = []
        self.strokes: list[list[Cell]] = []
        for trail in map(cells_along, marks.paths):
            is_path = variant.flow and trail[0] in self.owner and trail[-1] in self.owner
            (self.paths if is_path else self.strokes).append(trail)
        self.on_path = {cell for trail in self.paths for cell in trail[1:-1]}
        self.filled = {*self.owner, *self.on_path, *(cell for trail in self.strokes for cell in trail)}
        self.holes = puzzle.board.groups(puzzle.board.cells - self.filled)
        self.numbers = {
            cell: int(token.strip("()"))
            for cell, token in puzzle.clues.items()
            if token.strip("()").isdecimal()
        }

    def touching(self) -> Iterator[Broken]:
        rims = [self.rims[corners] for corners in self.polygons]
        visits = Counter(cell for rim in rims for cell in rim[1:])
        visits.update(cell for trail in self.paths for cell in trail[1:-1])
        # In Flow, a stroke that starts on a polygon may be a path in the making.
        loose = (trail[1:-1] if self.variant.flow else trail for trail in self.strokes)
        visits.update({cell for trail in loose for cell in trail})
        if shared := [cell for cell, count in visits.items() if count > 1]:
            yield _broken("touching", shared, "Two lines meet in a cell.")
        if crossed := _crossings([*rims, *self.paths, *self.strokes]):
            yield _broken("touching", crossed, "Two diagonals cross.")

    def _alike(self) -> Iterable[list[Stroke]]:
        groups: dict[Hashable, list[Stroke]] = defaultdict(list)
        for corners in self.polygons:
            groups[outline_of(corners)].append(corners)
        return groups.values()

    def _cells(self, polygons: Iterable[Stroke]) -> list[Cell]:
        return [cell for corners in polygons for cell in self.rims[corners]]

    def clones(self) -> Iterator[Broken]:
        for group in self._alike():
            if len(group) > 1:
                yield _broken(
                    "clones", self._cells(group), "These polygons are shifted copies of each other."
                )

    def twins_and_paths(self) -> Iterator[Broken]:
        joins: Counter[frozenset[Stroke]] = Counter()
        for trail in self.paths:
            first, second = self.owner[trail[0]], self.owner[trail[-1]]
            if first == second or outline_of(first) != outline_of(second):
                yield _broken("paths", trail, "This path does not join a polygon to its twin.")
            joins[frozenset((first, second))] += 1
        for group in self._alike():
            cells = self._cells(group)
            if len(group) == 1:
                yield _broken("twins", cells, "This polygon has no twin.", unfinished=True)
            elif len(group) > 2:
                yield _broken("twins", cells, f"There are {len(group)} of this polygon; there must be two.")
            elif not joins[frozenset(group)]:
                yield _broken("paths", cells, "No path joins these twins.", unfinished=True)
            elif joins[frozenset(group)] > 1:
                yield _broken("paths", cells, "More than one path joins these twins.")

    def open_strokes(self) -> Iterator[Broken]:
        for trail in self.strokes:
            yield _broken("polygon", trail, "This line is not finished.", unfinished=True)

    def polygon_clues(self) -> Iterator[Broken]:
        for cell, token in self.puzzle.clues.items():
            if token != MYSTERY and token not in SHAPES:
                continue
            rule = "mystery-clue" if token == MYSTERY else "shape-clue"
            if cell in self.on_path:
                yield _broken(rule, [cell], "A path fills this clue, which needs a polygon.")
            elif cell not in self.owner:
                yield _broken(rule, [cell], "No polygon fills this clue.", unfinished=True)
            elif token != MYSTERY and family_of(self.owner[cell]) != token:
                yield _broken(rule, [cell], "The polygon through this clue is of another shape.")

    def number_clues(self) -> Iterator[Broken]:
        hole_of = {cell: hole for hole in self.holes for cell in hole}
        for cell, number in self.numbers.items():
            circled = self.puzzle.clues[cell].startswith("(")
            rule = "circled-clue" if circled else "hole-clue"
            if cell in self.filled:
                yield _broken(rule, [cell], f"A line fills this {number}, which must lie in a hole.")
            elif (size := len(hole_of[cell])) != number:
                message = f"The {number} lies in a hole of {size}."
                yield _broken(rule, hole_of[cell], message, unfinished=size > number)
            elif circled:
                around = [corners for corners in self.polygons if encloses(corners, cell)]
                if not around:
                    yield _broken(rule, [cell], f"The circled {number} is in no polygon.", unfinished=True)
                elif all(map(self._holds_a_polygon, around)):
                    message = f"The polygon round the circled {number} holds another polygon."
                    yield _broken(rule, [cell], message, unfinished=True)

    def _holds_a_polygon(self, outer: Stroke) -> bool:
        return any(other != outer and encloses(outer, other[0]) for other in self.polygons)

    def covering(self) -> Iterator[Broken]:
        for hole in self.holes:
            if not hole.isdisjoint(self.numbers):
                continue
            if not self.variant.districts:
                yield _broken("covering", hole, "This hole has no number.", unfinished=True)
            elif not any(encloses(corners, min(hole)) for corners in self.polygons):
                yield _broken(
                    "covering", hole, "This hole has no number and is in no polygon.", unfinished=True
                )

    def ghosts(self) -> Iterator[Broken]:
        """Holes without the right number are reported by other rules, and may yet change."""
        groups = defaultdict(list)
        for hole in self.holes:
            if any(self.numbers.get(cell) == len(hole) for cell in hole):
                groups[shifted_home(hole)].append(hole)
        for group in groups.values():
            if len(group) > 1:
                cells = (cell for hole in group for cell in hole)
                yield _broken("ghosts", cells, "These holes are shifted copies of each other.")

    def shading(self) -> Iterator[Broken]:
        board = self.puzzle.board
        if wrong := [cell for cell in self.marks.shaded if cell in self.filled or cell not in board.cells]:
            yield _broken("hole-clue", wrong, "A shaded cell is not part of a hole.")
