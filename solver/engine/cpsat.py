"""The one place that talks to OR-Tools."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Literal

from ortools.sat.python import cp_model_helper as sat

from solver.engine.budget import Budget, OutOfTime
from solver.engine.model import TRUE, Circuit, Count, Holds, Lit, Model, Order, Rule
from solver.puzzle.places import Place

Ending = Literal["exhausted", "interrupted"]

# See docs/solving.md. One worker keeps every search reproducible.
PARAMETERS = """
    num_workers: 1  cp_model_presolve: false  linearization_level: 0  symmetry_level: 0
    cp_model_probing_level: 0  use_sat_inprocessing: false  catch_sigint_signal: false
"""
_POLL_SECONDS = 0.05
# CP-SAT is deaf while it takes in a large model. After this long it is left to wind down by itself.
_SECONDS_TO_STOP = 0.5
# The parser holds the interpreter's lock, so it is fed little enough at a time for Ctrl+C to get through.
_CHUNK = 5000
_BOOLEAN = "variables{domain:[0,1]}"


class Search:
    """A model loaded into CP-SAT. Constraints added to the model later are picked up by the next run."""

    def __init__(self, model: Model, *, maximising: bool = False) -> None:
        self._model, self._maximising = model, maximising
        self._proto = sat.CpModelProto()
        self._variables = self._counts = self._orders = self._circuits = 0
        self._switches: dict[Place, Lit] = {}
        if model.explaining:
            self._switches = {clue: model.new() for clue in model.clues}
        if maximising:
            self._proto.merge_text_format(_objective_text(model.merit))
        self._last: list[int] = []
        self.effort = 0.0
        """The deterministic seconds used so far."""

    def solutions(
        self, budget: Budget, visit: Callable[[Holds], bool], meanwhile: Callable[[], None] = lambda: None
    ) -> Ending:
        """Visit solutions for as long as `visit` returns True. `meanwhile` runs on the caller's thread.

        When maximising, each is better than the last.
        """
        visitor = _Visitor(visit)
        response = self._run(budget, budget.effort - self.effort, visitor, meanwhile)
        if visitor.error is not None:
            raise visitor.error
        self._proto.clear_solution_hint()
        self._last = list(response.solution)
        finished = response.status in (sat.CpSolverStatus.OPTIMAL, sat.CpSolverStatus.INFEASIBLE)
        return "exhausted" if finished and visitor.wants_more else "interrupted"

    def stay_near_last(self) -> None:
        """Begin the next run of `solutions` at the last one visited."""
        self._proto.solution_hint.vars.extend(range(len(self._last)))
        self._proto.solution_hint.values.extend(self._last)

    def refute(self, budget: Budget, clues: Collection[Place], *assumed: Lit) -> set[Place] | None:
        """Those of `clues` that suffice to rule `assumed` out, or None if that could not be shown."""
        switches = {self._switches[clue]: clue for clue in clues if clue in self._switches}
        self._proto.assumptions.clear()
        self._proto.assumptions.extend([*assumed, *sorted(switches)])
        while True:
            response = self._run(budget, budget.effort, None, lambda: None)
            if response.status == sat.CpSolverStatus.INFEASIBLE:
                core = response.sufficient_assumptions_for_infeasibility
                return {switches[literal] for literal in core if literal in switches}
            if response.status == sat.CpSolverStatus.UNKNOWN:
                return None
            holds = _reader(list(response.solution))
            if not any(veto(holds) for veto in self._model.vetoes):
                return None

    def _run(
        self, budget: Budget, effort: float, visitor: "_Visitor | None", meanwhile: Callable[[], None]
    ) -> sat.CpSolverResponse:
        self._load(budget)
        parameters = sat.SatParameters()
        parameters.merge_text_format(PARAMETERS)
        if self._maximising and self._model.bound_by_lp:
            parameters.linearization_level = 2
        parameters.max_time_in_seconds = budget.seconds_left
        parameters.max_deterministic_time = max(effort, 0.0)
        parameters.enumerate_all_solutions = visitor is not None and not self._maximising
        solver = sat.SolveWrapper()
        solver.set_parameters(parameters)
        if visitor is not None:
            solver.add_solution_callback(visitor)
        # Python delivers Ctrl+C only between its own instructions, so this thread must stay out of C++.
        pool = ThreadPoolExecutor(1)
        running = pool.submit(solver.solve, self._proto)
        try:
            while not wait([running], _POLL_SECONDS).done and budget.seconds_left:
                meanwhile()
        finally:
            solver.stop_search()
            stopped = bool(wait([running], _SECONDS_TO_STOP).done)
            if visitor is not None and not stopped:
                visitor.wants_more = False
            pool.shutdown(wait=stopped)
        if not stopped:
            raise OutOfTime
        response: sat.CpSolverResponse = running.result()
        if response.status == sat.CpSolverStatus.MODEL_INVALID:
            raise ValueError(f"CP-SAT refused the model: {response.solution_info}")
        self.effort += response.deterministic_time
        return response

    def _load(self, budget: Budget) -> None:
        """Through the text format, which takes a fraction of the time of one API call per constraint."""
        model = self._model
        for start in range(self._variables, model.size, _CHUNK):
            indices = range(start, min(start + _CHUNK, model.size))
            domains = [_BOOLEAN if i and i not in model.ranks else _domain_text(model, i) for i in indices]
            self._merge(budget, "".join(domains))
            self._variables = indices.stop
        while counts := model.counts[self._counts : self._counts + _CHUNK]:
            if self._switches:
                counts = [count._replace(when=count.when + self._switch(count.rule)) for count in counts]
            self._merge(budget, "".join(map(_count_text, counts)))
            self._counts += len(counts)
        while orders := model.orders[self._orders : self._orders + _CHUNK]:
            self._merge(budget, "".join(self._order_text(order) for order in orders))
            self._orders += len(orders)
        for circuit in model.circuits[self._circuits :]:
            self._merge(budget, _circuit_text(circuit))
            self._circuits += 1
        budget.check()

    def _merge(self, budget: Budget, text: str) -> None:
        budget.check()
        if not self._proto.merge_text_format(text):
            raise ValueError("CP-SAT could not parse the model")

    def _switch(self, rule: Rule) -> tuple[Lit, ...]:
        return (self._switches[rule.clue],) if self._switches and rule.clue is not None else ()

    def _order_text(self, order: Order) -> str:
        return (
            f"constraints{{enforcement_literal:{[order.when, *self._switch(order.rule)]} "
            f"linear{{vars:[{order.higher},{order.lower}] coeffs:[1,-1] "
            f"domain:[1,{self._model.ranks[order.higher]}]}}}}"
        )


def _domain_text(model: Model, variable: int) -> str:
    return f"variables{{domain:[{int(variable == TRUE)},{model.ranks.get(variable, 1)}]}}"


def _count_text(count: Count) -> str:
    """The cheapest of CP-SAT's constraints that says the same."""
    literals, least, most, when, _ = count
    if least > most:
        return f"constraints{{bool_or{{literals:{[~literal for literal in when]}}}}}"
    if least == 1 and most == len(literals):
        return f"constraints{{bool_or{{literals:{literals + [~literal for literal in when]}}}}}"
    if least == 0 and most == len(literals) - 1:
        return f"constraints{{bool_or{{literals:{[~literal for literal in (*literals, *when)]}}}}}"
    if most == 1 and not when:
        return f"constraints{{{'exactly_one' if least else 'at_most_one'}{{literals:{literals}}}}}"
    if least == len(literals) or most == 0:
        body = f"bool_and{{literals:{literals if most else [~literal for literal in literals]}}}"
    elif min(literals) >= 0 and len(set(literals)) == len(literals):
        body = f"linear{{vars:{literals} coeffs:{[1] * len(literals)} domain:[{least},{most}]}}"
    else:
        weights = Counter(literal for literal in literals if literal >= 0)
        negated = [~literal for literal in literals if literal < 0]
        weights.subtract(negated)
        terms = {variable: weight for variable, weight in weights.items() if weight}
        domain = [least - len(negated), most - len(negated)]
        body = f"linear{{vars:{list(terms)} coeffs:{list(terms.values())} domain:{domain}}}"
    return f"constraints{{enforcement_literal:{list(when)} {body}}}"


def _circuit_text(circuit: Circuit) -> str:
    tails, heads, literals = map(list, zip(*circuit.arcs, strict=True))
    return f"constraints{{circuit{{tails:{tails} heads:{heads} literals:{literals}}}}}"


def _objective_text(merit: Sequence[tuple[int, Lit]]) -> str:
    """CP-SAT minimises."""
    costs: Counter[int] = Counter()
    for weight, literal in merit:
        costs[max(literal, ~literal)] -= weight if literal >= 0 else -weight
    terms = {variable: cost for variable, cost in costs.items() if cost}
    return f"objective{{vars:{list(terms)} coeffs:{list(terms.values())}}}"


def _reader(values: Sequence[int]) -> Holds:
    return lambda literal: bool(values[literal]) if literal >= 0 else not values[~literal]


class _Visitor(sat.SolutionCallback):
    def __init__(self, visit: Callable[[Holds], bool]) -> None:
        super().__init__()
        self._visit = visit
        self.wants_more = True
        self.error: Exception | None = None

    def OnSolutionCallback(self) -> None:
        if not self.wants_more:
            return
        try:
            self.wants_more = self._visit(self.SolutionBooleanValue)
        except Exception as error:  # It must not unwind through the C++ search.
            self.error, self.wants_more = error, False
        if not self.wants_more:
            self.StopSearch()
