"""How hints speak of polygons and holes."""

from solver.explain.phrases import Phrases, cell_list, cell_of, counted, listed
from solver.explain.steps import Step
from solver.explain.wording import Wording
from solver.puzzle.atoms import cells_of, marks_of
from solver.puzzle.places import short_name

_MOST_NAMED = 4


def _polygons(step: Step, words: Phrases) -> str | None:
    drawn = [fact for fact in step.given if fact.atom.kind == "step"]
    lines = [fact for fact in step.found if fact.atom.kind == "step"]
    plain_to_see = {*cells_of(fact.atom for fact in drawn), *words.puzzle.clues}
    if not lines and plain_to_see.issuperset(fact.cell for fact in step.found):
        return ""
    noun = "line" if "paths" in words.genre.rule_texts else "polygon"
    shapes = list(dict.fromkeys(rule.clue for rule in step.rules if rule.name == "shape-clue" and rule.clue))
    filled = [fact.cell for fact in step.given if not fact.holds and fact.cell not in shapes]
    needs = [
        *map(words.clue, shapes),
        *([cell_list(filled)] if len(filled) > _MOST_NAMED else map(short_name, sorted(filled))),
    ]
    limits = _limits(step, words)
    outcome = f"runs along {words.routes(lines)}" if lines else f"fills {words.places(step.found)}"
    if not lines and any(fact.holds for fact in step.found):
        return f"No {noun} can reach {words.places(step.found, 'or')}{limits}, so {words.state(step.found)}"
    if len(shapes) + len(filled) == 1:
        if marks_of(fact.atom for fact in lines).polygons:
            return f"Only one {noun} fits through {needs[0]}{limits}: {words.routes(lines)}"
        return f"Every {noun} that fits through {needs[0]}{limits} {outcome}"
    through = f" through {listed(needs)}" if needs else ""
    return f"However the {noun}s are completed{through}{limits}, one of them {outcome}"


def _limits(step: Step, words: Phrases) -> str:
    """What the polygons in question must agree with."""
    lines = [fact for fact in step.given if fact.atom.kind == "step"]
    holes = {fact.cell for fact in step.given if fact.atom.kind == "shaded" and fact.holds}
    limits = []
    if holes:
        named = [*map(words.clue, sorted(holes & words.puzzle.clues.keys()))]
        named += [f"the hole at {cell_list(rest)}"] if (rest := holes - words.puzzle.clues.keys()) else []
        limits.append(f"without filling {listed(named, 'or') if len(holes) <= _MOST_NAMED else 'a hole'}")
    if lines:
        routes = words.routes(lines)
        is_short = routes.count("-") <= _MOST_NAMED
        limits.append(
            f"given the line{'s' * (' and ' in routes)} {routes}" if is_short else "given the lines so far"
        )
    if any(rule.name == "clones" for rule in step.rules):
        limits.append("without making a shifted copy of a polygon")
    return f" ({', '.join(limits)})" if limits else ""


def _holes(step: Step, words: Phrases) -> str | None:
    if any(fact.atom.kind == "step" for fact in step.found):
        return _polygons(step, words)
    if not (cell := cell_of(step.rule)):
        return None
    size, subject, found = (
        int(words.puzzle.clues[cell].strip("()")),
        words.clue(cell),
        words.state(step.found),
    )
    if size == 1:
        return f"{subject} is a hole by itself, so {found}"
    given = words.state(fact for fact in step.given if fact.atom.cells != (cell,))
    return f"{subject} needs a hole of just {counted(size, 'cell')}{given and f', and {given}'}, so {found}"


def _covering(step: Step, words: Phrases) -> str | None:
    if any(fact.atom.kind == "step" for fact in step.found):
        return _polygons(step, words)
    if any(fact.holds for fact in step.found) or "circled-clue" in words.genre.rule_texts:
        return None
    cells, found = words.places(step.found, "or"), words.state(step.found)
    return f"Every hole has a number, and no number's hole can reach {cells}, so {found}"


WORDING = Wording(
    {
        **dict.fromkeys(("", "touching", "clones", "shape-clue", "mystery-clue", "paths"), _polygons),
        "hole-clue": _holes,
        "covering": _covering,
    },
    noun="hole cell",
    shaded="in a hole",
    unshaded="filled",
    unspoken_gaps=True,
)
