"""What a genre builds: Boolean variables, and counts of them under named rules.

It is plain data, so that CP-SAT can search it and hints can trace which rule forces what.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from solver.engine.budget import Budget
from solver.puzzle.atoms import FILLING, Atom
from solver.puzzle.board import Cell
from solver.puzzle.places import Place, cells_at, in_order

Lit = int
"""A variable's index. `~literal` is its negation, as in CP-SAT's own format."""

TRUE: Lit = 0
FALSE: Lit = ~TRUE

Holds = Callable[[Lit], bool]
"""The values of a candidate solution."""


class Count(NamedTuple):
    """If all of `when` hold, so do between `least` and `most` of `literals`."""

    literals: list[Lit]
    least: int
    most: int
    when: tuple[Lit, ...]
    rule: "Rule"


class Order(NamedTuple):
    """If `when` holds, one rank is lower than another."""

    lower: int
    higher: int
    when: Lit
    rule: "Rule"


class Circuit(NamedTuple):
    """The arcs that hold make one loop through all nodes, but for those whose arc to themselves holds."""

    arcs: list[tuple[int, int, Lit]]
    """From, to and literal. Nodes count from 0."""


class Loop(NamedTuple):
    """For hints, which cannot follow a `Circuit`: the links that hold make one loop."""

    rule: "Rule"
    links: dict[Lit, tuple[Cell, Cell]]


@dataclass(slots=True, eq=False)
class Rule:
    model: "Model" = field(repr=False)
    name: str
    """A key of the genre's `rule_texts`, or empty for constraints that only define variables."""
    at: tuple[Cell, ...] = ()
    clue: Place | None = None

    def between(self, literals: Iterable[Lit], least: int, most: int, *when: Lit) -> None:
        if FALSE in when:
            return
        counted = list(literals)
        if FALSE in counted:
            counted = [literal for literal in counted if literal != FALSE]
        if TRUE in counted:
            held, counted = counted.count(TRUE), [literal for literal in counted if literal != TRUE]
            least, most = max(least - held, 0), most - held
        size = len(counted)
        if least > 0 or most < size:
            self.model.add(Count(counted, least, most if most < size else size, when, self))

    def any_of(self, literals: Sequence[Lit], *when: Lit) -> None:
        self.between(literals, 1, len(literals), *when)

    def all_of(self, literals: Sequence[Lit], *when: Lit) -> None:
        self.between(literals, len(literals), len(literals), *when)

    def none_of(self, literals: Iterable[Lit], *when: Lit) -> None:
        self.between(literals, 0, 0, *when)

    def at_most_one(self, literals: Iterable[Lit], *when: Lit) -> None:
        self.between(literals, 0, 1, *when)

    def exactly(self, number: int, literals: Iterable[Lit], *when: Lit) -> None:
        self.between(literals, number, number, *when)

    def total(self, terms: Iterable[tuple[int, Lit]], least: int, most: int, *when: Lit) -> None:
        """The weights of the literals that hold add up to between `least` and `most`. Keep weights small."""
        literals: list[Lit] = []
        for weight, literal in terms:
            literals += [literal if weight > 0 else ~literal] * abs(weight)
            least, most = least - min(weight, 0), most - min(weight, 0)
        self.between(literals, max(least, 0), most, *when)

    def same(self, first: Lit, second: Lit, *when: Lit) -> None:
        self.any_of([~first, second], *when)
        self.any_of([first, ~second], *when)

    def one_of(self, literals: Iterable[Lit]) -> Lit:
        """Allow at most one of `literals`, and return the literal that says there is one."""
        possible = list(filter(FALSE.__ne__, literals))
        if len(possible) <= 1:
            return possible[0] if possible else FALSE
        some = self.model.new()
        self.model.add(Count([*possible, ~some], 1, 1, (), self))
        return some

    def precedes(self, lower: int, higher: int, when: Lit) -> None:
        self.model.orders.append(Order(lower, higher, when, self))


class Model:
    _CONSTRAINTS_BETWEEN_CHECKS = 512

    def __init__(self, budget: Budget, breadth: int, *, explaining: bool = False) -> None:
        self.budget = budget
        self.breadth = breadth
        """How many options (placements, say) a genre may list. One that has more sets `narrowed`."""
        self.narrowed = False
        """Some options were left out: the solutions are real, but a lack of them proves nothing."""
        self.explaining = explaining
        """Each clue must act through its own rule alone, so the genre may not prune by the clues."""
        self.size = 1
        self.counts: list[Count] = []
        self.orders: list[Order] = []
        self.circuits: list[Circuit] = []
        self.merit: list[tuple[int, Lit]] = []
        """For a scored genre: weights of literals, whose total is to be as large as it can be."""
        self.bound_by_lp = False
        """The linear relaxation bounds the merit closely, as in a packing, and so is worth its cost."""
        self.ranks: dict[int, int] = {}
        """The variables that are whole numbers from 0, with their largest values."""
        self.marks: dict[Atom, Lit] = {}
        self.answer: dict[Atom, Lit] = {}
        """Two solutions are the same when they agree on these: the atoms of the genre's `essence`."""
        self.vetoes: list[Callable[[Holds], bool]] = []
        """For rules too large to state in full. Each rejects a candidate by adding a constraint it breaks."""
        self.define = Rule(self, "")
        self.unspoken = Rule(self, "")
        """For what helps the search, but would make a hint hard to follow."""
        self.shown: dict[Atom, Lit] = {}
        """While explaining: what hints may speak of though it is no mark, such as a printed digit."""
        self.subjects: dict[Rule, str] = {}
        """While explaining: what hints call a rule that no cells or clue would name."""
        self.loops: list[Loop] = []

    def new(self) -> Lit:
        self.size += 1
        return self.size - 1

    def new_rank(self, largest: int) -> int:
        rank = self.new()
        self.ranks[rank] = largest
        return rank

    def mark(self, atom: Atom, literal: Lit) -> None:
        """Make `atom` part of the answer whenever `literal` holds."""
        self.marks[atom] = self.answer[atom] = literal

    def rule(self, name: str, at: Iterable[Cell] = ()) -> Rule:
        return Rule(self, name, tuple(at))

    def clue(self, name: str, place: Place) -> Rule:
        """The rule that one printed clue imposes. Conflicts and hints switch these off one by one."""
        return Rule(self, name, cells_at(place), place)

    @property
    def clues(self) -> tuple[Place, ...]:
        """Those that impose a rule."""
        return in_order(count.rule.clue for count in self.counts if count.rule.clue is not None)

    @property
    def is_settled(self) -> bool:
        """The genre's own pruning has left nothing to search."""
        return self.size == 1 and not (self.counts or self.circuits)

    def add(self, count: Count) -> None:
        self.counts.append(count)
        if not len(self.counts) % self._CONSTRAINTS_BETWEEN_CHECKS:
            self.budget.check()

    def require(self, atoms: Iterable[Atom]) -> None:
        """Keep only the solutions that hold all of these marks."""
        for atom, literal in self.literals_of(atoms).items():
            self.rule(OWN_MARKS, atom.cells).all_of([literal])

    def literals_of(self, atoms: Iterable[Atom]) -> dict[Atom, Lit]:
        """A cross holds where the answer leaves its cell empty."""
        ordered = sorted(atoms)
        fillings: dict[tuple[Cell, ...], list[Lit]] = {a.cells: [] for a in ordered if a.kind == "crossed"}
        for atom, literal in self.marks.items() if fillings else ():
            if atom.kind in FILLING and atom.cells in fillings:
                fillings[atom.cells].append(literal)
        return {
            atom: ~self.define.one_of(fillings[atom.cells])
            if atom.kind == "crossed"
            else self.marks.get(atom, FALSE)
            for atom in ordered
        }


OWN_MARKS = "own-marks"
"""The name of the rule under which a person's work so far is taken as given."""
