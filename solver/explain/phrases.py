"""Cells, clues, rules and facts in words. Rows and columns count from 1 here, as people do."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

from solver.clues.appearance import emblem_of, marks_sides
from solver.clues.borders import Boxes
from solver.clues.grids import Dots
from solver.clues.in_cells import Pointers
from solver.engine.model import Count, Lit, Model, Rule
from solver.explain.facts import Fact
from solver.puzzle.board import Cell
from solver.puzzle.margins import line_from, locate
from solver.puzzle.places import Cage, Corner, Edge, Entry, Marking, NotCell, Place, short_name
from solver.puzzle.puzzle import EMPTY, SPLIT, Puzzle
from solver.puzzle.stroke_shapes import SLANTS
from solver.puzzle.strokes import marks_from_steps
from solver.puzzle.tokens import SPOT

if TYPE_CHECKING:
    from solver.genre import Genre

_MOST_LISTED = 8
_MOST_SYMBOLS = 9
_SHORTEST_RANGE = 3
_ENDS = {"top": "above column", "bottom": "below column", "left": "left of row", "right": "right of row"}
_BANDS = {2: ("top", "bottom"), 3: ("top", "middle", "bottom")}
_STACKS = {2: ("left", "right"), 3: ("left", "middle", "right")}
_SIDES = {(-1, 0): "top", (0, -1): "left", (0, 1): "right", (1, 0): "bottom"}
_PICTURES = {
    "tri": "triangle",
    "wide": "rectangle",
    "tall": "rectangle",
    "trap": "trapezoid",
    "para": "parallelogram",
    "ship": "ship part",
    "?": "question mark",
    SPOT: "black circle",
}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def listed(names: Iterable[str], joint: str = "and") -> str:
    *others, last = list(names) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def capital(text: str) -> str:
    """A cell's name stays as it is."""
    return text if text[0] == "r" and text[1].isdigit() else text[0].upper() + text[1:]


def in_words(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def counted(number: int, noun: str) -> str:
    return f"{in_words(number)} {noun}{'s' * (number != 1)}"


def a(name: str) -> str:
    is_vowel = name[:1] in "8aeiouAEFHILMNORSX" or name in ("11", "18")
    return f"{'an' if is_vowel else 'a'} {name}"


def symbols(texts: Iterable[str], joint: str = "and") -> str:
    ordered = sorted(set(texts), key=lambda text: (len(text), text))
    if len(ordered) > _MOST_SYMBOLS and all(text.isdecimal() for text in ordered):
        runs = (
            [text for _, text in run] for _, run in groupby(enumerate(ordered), lambda n: int(n[1]) - n[0])
        )
        ordered = [name for run in runs for name in ([f"{run[0]} to {run[-1]}"] if run[2:] else run)]
    return listed((text or "blank" for text in ordered), joint)


def cell_list(cells: Iterable[Cell], joint: str = "and", most: int = _MOST_LISTED) -> str:
    """Three or more in a line are a range."""
    left, names = sorted(set(cells)), []
    while left:
        (row, column), runs = left[0], []
        for down, right in ((0, 1), (1, 0)):
            runs.append(run := [left[0]])
            while (onward := (row + down * len(run), column + right * len(run))) in left:
                run.append(onward)
        if len(run := max(runs, key=len)) < _SHORTEST_RANGE:
            run = run[:1]
        names.append(" to ".join(map(short_name, dict.fromkeys((run[0], run[-1])))))
        left = [cell for cell in left if cell not in run]
    return _capped(names, joint, most)


def _capped(names: Sequence[str], joint: str = "and", most: int = _MOST_LISTED) -> str:
    return listed(names if len(names) <= most else [*names[: most - 1], "others"], joint)


def _ways(cell: Cell, sides: Sequence[tuple[Cell, ...]], joint: str) -> str:
    beyond = {(row - cell[0], column - cell[1]) for side in sides if cell in side for row, column in side}
    return listed((name for step, name in _SIDES.items() if step in beyond), joint)


def cell_of(rule: Rule) -> Cell | None:
    """Where its clue is printed, if that is in a cell or round the board."""
    return None if isinstance(rule.clue, NotCell) else rule.clue


class Phrases:
    def __init__(self, puzzle: Puzzle, genre: "Genre", model: Model, facts: Mapping[Lit, Fact]) -> None:
        self.puzzle, self.genre, self.facts, self._model = puzzle, genre, facts, model
        self._emblem = emblem_of(genre.layout)
        self.is_fence = marks_sides(genre.layout)

    @cached_property
    def _counts(self) -> dict[Rule, list[Count]]:
        counts = defaultdict(list)
        for count in self._model.counts:
            counts[count.rule].append(count)
        return counts

    @cached_property
    def _candidates(self) -> dict[Cell, list[str]]:
        candidates = defaultdict(list)
        for fact in self.facts.values():
            if fact.holds and fact.is_written:
                candidates[fact.cell].append(fact.atom.text)
        return candidates

    def candidates(self, cell: Cell) -> list[str]:
        return self._candidates[cell]

    def scope(self, rule: Rule) -> list[Cell]:
        """The cells of the board that a rule is about."""
        cells = set(rule.at)
        if cell_of(rule):
            literals = (literal for count in self._counts[rule] for literal in count.literals)
            atoms = (self.facts[literal].atom for literal in literals if literal in self.facts)
            cells.update(atom.cells[0] for atom in atoms if len(atom.cells) == 1)
        return sorted(cells & self.puzzle.board.cells)

    def subject(self, rule: Rule) -> str:
        """Such as "row 3" or "the 12+ cage at r1c1". Empty for a rule that holds everywhere."""
        if rule in self._model.subjects:
            return self._model.subjects[rule]
        cell = cell_of(rule)
        if cell and SPLIT in self.puzzle.tokens.get(cell, ""):
            first = self.scope(rule)[0]
            way = "across" if first[0] == cell[0] else "down"
            return f"the {self.total(rule)} {way} from {short_name(first)}"
        if cell and locate(cell, self.puzzle.board):
            is_count = len(self._counts[rule]) == 1 and self.puzzle.tiling == "squares"
            line = sorted(line_from(cell, self.puzzle.board)) if is_count else self.scope(rule)
            return self.line(line) or self.clue(cell)
        return self.area(self.scope(rule), rule.name) if rule.clue is None else self.clue(rule.clue)

    def total(self, rule: Rule) -> int:
        """Of a cage, or of the run beside or below a split cell."""
        if isinstance(rule.clue, Cage):
            return int(self.puzzle.cages[rule.clue])
        (cell,) = rule.at
        down, _, across = self.puzzle.tokens[cell].partition(SPLIT)
        return int(across if self.scope(rule)[0][0] == cell[0] else down)

    def line(self, cells: Sequence[Cell]) -> str:
        """Empty unless they are a whole row or column."""
        board = self.puzzle.board
        if len(cells) > 1 and self.puzzle.tiling == "squares":
            row, column = cells[0]
            if list(cells) == board.rows[row]:
                return f"row {row + 1}"
            if list(cells) == board.columns[column]:
                return f"column {column + 1}"
        return ""

    def area(self, cells: Sequence[Cell], name: str) -> str:
        if name == "diagonal":
            return f"the diagonal from {short_name(cells[0])}"
        if line := self.line(cells):
            return line
        if name == "region":
            return self._box(cells) or f"the region at {short_name(cells[0])}"
        return cell_list(cells) if len(cells) <= _MOST_LISTED else f"the cells from {short_name(cells[0])} on"

    def _box(self, cells: Sequence[Cell]) -> str:
        board = self.puzzle.board
        height, width = (len(set(axis)) for axis in zip(*cells, strict=True))
        is_in_step = not (
            cells[0][0] % height or cells[0][1] % width or board.height % height or board.width % width
        )
        if not (self.genre.layout.has(Boxes) and is_in_step and height * width == len(cells)):
            return ""
        bands, stacks = _BANDS.get(board.height // height), _STACKS.get(board.width // width)
        if not bands or not stacks:
            return f"the box at {short_name(cells[0])}"
        name = f"{bands[cells[0][0] // height]}-{stacks[cells[0][1] // width]}"
        return f"the {name.replace('middle-middle', 'centre')} box"

    def clue(self, place: Place) -> str:
        puzzle = self.puzzle
        if isinstance(place, Entry):
            return puzzle.banks[place.bank][place.number]
        if isinstance(place, Cage):
            label = puzzle.cages[place]
            return f"the {'' if label == EMPTY else f'{label} '}cage at {short_name(place.cells[0])}"
        if isinstance(place, Marking):
            return f"the {place.name}{' cell' * (len(place.cells) == 1)} at {short_name(place.cells[0])}"
        if isinstance(place, Edge):
            kind = "sign" if puzzle.edges.get(place) in ("<", ">") else "clue"
            return f"the {kind} between {short_name(place.first)} and {short_name(place.second)}"
        if isinstance(place, Corner):
            return f"the clue at the corner of {cell_list(puzzle.board.cells.intersection(place.cells))}"
        if where := locate(place, puzzle.board):
            side, line, _ = where
            stack = puzzle.margins[side][line]
            return f"the {stack[0] if len(stack) == 1 else 'clues'} {_ENDS[side]} {line + 1}"
        token = puzzle.clues.get(place, "clue")
        if self.genre.layout.has(Pointers):
            token = token.rstrip("nesw")
        name = _PICTURES.get(token.partition("-")[0], token.replace("(", "circled ").rstrip(")"))
        return f"the {name} at {short_name(place)}"

    def noun(self, fact: Fact) -> str:
        """What a mark of this kind is called."""
        kind, _, text = fact.atom
        if kind == "shaded":
            return self.genre.wording.noun or self._emblem or "shaded cell"
        if kind == "wall":
            return "line" if self.is_fence else "wall"
        return {"written": text or "blank", "bridge": self.genre.wording.noun or "bridge"}.get(kind, "line")

    def places(self, facts: Iterable[Fact], joint: str = "and") -> str:
        atoms = sorted(fact.atom for fact in facts)
        if all(len(atom.cells) == 1 for atom in atoms):
            return cell_list((atom.cells[0] for atom in atoms), joint)
        if atoms[0].kind == "wall" and self.puzzle.tiling == "squares":
            return self._sides([atom.cells for atom in atoms], joint)
        ends = dict.fromkeys(f"{short_name(atom.cells[0])}-{short_name(atom.cells[-1])}" for atom in atoms)
        return _capped(list(ends), joint)

    def routes(self, facts: Iterable[Fact]) -> str:
        """Steps as whole lines, by their ends and bends."""
        lines = marks_from_steps((fact.atom.cells[0], fact.atom.cells[1]) for fact in facts)
        routes = (*((*ring, ring[0]) for ring in lines.polygons), *lines.paths)
        return _capped(["-".join(map(short_name, route)) for route in routes])

    def sides_of(self, cell: Cell, facts: Iterable[Fact]) -> str:
        return _ways(cell, [fact.atom.cells for fact in facts], "and")

    def _sides(self, sides: Sequence[tuple[Cell, ...]], joint: str) -> str:
        """By the cells that have most of them, and by clues before other cells."""
        left, names = list(sides), []
        while left:
            cells = sorted({cell for side in left for cell in side} & self.puzzle.board.cells)
            cell = max(cells, key=lambda c: (sum(c in side for side in left), c in self.puzzle.clues))
            names.append(f"the {_ways(cell, left, joint)} of {short_name(cell)}")
            left = [side for side in left if cell not in side]
        return _capped(names, joint)

    def state(self, facts: Iterable[Fact]) -> str:
        """As a clause, such as "r1c2 is 5 and r1c3 is not 4 or 6"."""
        groups: dict[tuple[bool, str], list[Fact]] = defaultdict(list)
        ordered = sorted(set(facts))
        placed = {fact.cell for fact in ordered if fact.is_written and fact.holds}
        for fact in ordered:
            if fact.holds or not fact.is_written or fact.cell not in placed:
                groups[not fact.holds, fact.atom.kind].append(fact)
        return listed(clause for key in sorted(groups) for clause in self._clauses(groups[key]))

    def _clauses(self, facts: Sequence[Fact]) -> list[str]:
        (kind, _, _), holds = facts[0]
        several = len(facts) > 1
        if kind == "written" and facts[0].atom.text in SLANTS:
            return [
                f"{'a' if holds else 'no'} stroke {f.atom.text} crosses {short_name(f.cell)}" for f in facts
            ]
        if kind == "written":
            return self._writing(facts)
        if kind == "shaded":
            wording = self.genre.wording
            shaded = wording.shaded or "shaded"
            if not wording.shaded and (noun := wording.noun or self._emblem):
                shaded = f"{noun}s" if several else a(noun)
            return [
                f"{self.places(facts)} {'are' if several else 'is'} {shaded if holds else wording.unshaded}"
            ]
        if kind == "wall" and self.is_fence and not self.genre.layout.has(Dots):
            return [
                f"{'a' if holds else 'no'} stroke runs along {self.places(facts, 'and' if holds else 'or')}"
            ]
        if kind == "wall" and self.is_fence:
            return [f"the loop {'takes' if holds else 'avoids'} {self.places(facts)}"]
        if kind == "step" and holds:
            return [f"a line runs {self.routes(facts)}"]
        if kind == "bridge":
            return self._bridges(facts)
        what, joint = "wall runs along" if kind == "wall" else "line runs", "and" if holds else "or"
        return [f"{'a' if holds else 'no'} {what} {self.places(facts, joint)}"]

    def _bridges(self, facts: Sequence[Fact]) -> list[str]:
        holds = facts[0].holds
        ordered = facts if holds else facts[::-1]
        telling = {fact.atom.cells: fact for fact in ordered}.values()
        noun = self.noun(facts[0])
        texts = (
            {"1": f"a {noun} joins", "2": "two bridges join"}
            if holds
            else {"1": f"no {noun} joins", "2": "at most one bridge joins"}
        )
        groups = {
            text: [fact for fact in telling if fact.atom.text == number] for number, text in texts.items()
        }
        return [f"{text} {self.places(group)}" for text, group in groups.items() if group]

    def _writing(self, facts: Sequence[Fact]) -> list[str]:
        holds = facts[0].holds
        texts: dict[Cell, list[str]] = defaultdict(list)
        for fact in facts:
            texts[fact.cell].append(fact.atom.text)
        alike: dict[str, list[Cell]] = defaultdict(list)
        for cell, own in texts.items():
            left = () if holds else set(self.candidates(cell)).difference(own)
            if holds or 0 < len(left) < len(own):
                alike[symbols(left or own, "or")].append(cell)
            else:
                alike[f"not {symbols(own, 'or')}"].append(cell)
        holder = self.genre.wording.holder
        clauses = [
            f"{holder.format(cell_list(cells))} {'are' if cells[1:] else 'is'} {what}"
            for what, cells in alike.items()
        ]
        return clauses if len(clauses) <= _MOST_LISTED else [*clauses[: _MOST_LISTED - 1], "so on"]
