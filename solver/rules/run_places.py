"""Where the runs of one line lie, when their order is known."""

from collections.abc import Sequence

from solver.engine.model import FALSE, TRUE, Lit, Model
from solver.rules.line_solving import covered_from


def place_run(
    model: Model, starts: int, length: int, earlier: Sequence[Lit], distance: int, covers: Sequence[list[Lit]]
) -> list[Lit]:
    """Start a run at one of the bits of `starts`, and add to `covers` that it covers each cell.

    Returns, for each cell, that the run starts there or earlier. `earlier` is the same for the run before,
    which starts at least `distance` cells sooner.
    """
    begun = _begun_by(model, starts, len(covers))
    reach = covered_from(starts, length)
    for index in range((starts & -starts).bit_length() - 1, reach.bit_length()) if starts else ():
        if earlier and starts >> index & 1:
            model.define.any_of([~begun[index], earlier[index - distance]])
        if reach >> index & 1:
            ended = begun[index - length] if index >= length else FALSE
            covers[index].append(_but_not(model, begun[index], ended))
    return begun


def _begun_by(model: Model, starts: int, size: int) -> list[Lit]:
    begun, latest = [], FALSE
    for index in range(size):
        if starts >> index & 1:
            previous, latest = latest, model.new() if starts >> index + 1 else TRUE
            model.define.any_of([~previous, latest])
        begun.append(latest)
    return begun


def _but_not(model: Model, begun: Lit, ended: Lit) -> Lit:
    if ended == FALSE or begun == TRUE:
        return begun if ended == FALSE else ~ended
    within = model.new()
    model.define.exactly(1, [~begun, within, ended])
    return within
