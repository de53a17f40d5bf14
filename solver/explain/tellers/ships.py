"""A fleet of ships that do not touch."""

from solver.explain.phrases import Phrases, cell_of
from solver.explain.steps import Step
from solver.explain.telling import since
from solver.explain.wording import Wording
from solver.puzzle.places import short_name

_PARTS = {
    "ship-single": "a whole ship",
    "ship-middle": "the middle of a ship",
    "ship-n": "the top end of a ship",
    "ship-e": "the right end of a ship",
    "ship-s": "the bottom end of a ship",
    "ship-w": "the left end of a ship",
}


def _by_the_ships(step: Step, words: Phrases) -> str | None:
    """Which rule strikes out the last place of a ship matters less than what kind of reasoning it is."""
    found, names = words.state(step.found), {rule.name for rule in step.rules}
    if step.count and step.rule.name == "touch":
        return f"Ships never touch, even at a corner, and {words.state(step.given)}, so {found}"
    printed = filter(None, (cell_of(rule) for rule in step.rules if rule.name == "given"))
    parts = [cell for cell in printed if words.puzzle.clues[cell] in _PARTS]
    if fleets := [words.subject(rule) for rule in step.rules if rule.name == "fleet"]:
        if len(fleets) == 1 and not parts and step.found[0].holds:
            return f"{since(step, words)}wherever {fleets[0]} can still go, {found}"
        return f"{since(step, words)}the ships that are left in the fleet fit only if {found}"
    if len(parts) == 1:
        part = f"{short_name(parts[0])} is {_PARTS[words.puzzle.clues[parts[0]]]}"
        others = [fact for fact in step.given if fact.cell != parts[0]]
        reasons = [
            part,
            *([words.state(others)] if others else []),
            *["ships never touch"] * ("touch" in names),
        ]
        return f"{', and '.join(reasons)}, so {found}"
    return f"{since(step, words)}the ships can keep apart only if {found}"


SHIPS = Wording(
    dict.fromkeys(("touch", "given", "fleet"), _by_the_ships),
    noun="ship cell",
    unshaded="water",
)
