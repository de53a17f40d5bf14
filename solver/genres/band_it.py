"""Band It: a name in each box, and in each circle a character that the names on both sides of it have."""

from collections import Counter

from solver.checks.cells import repeats
from solver.clues.graphs import Links, NameBoxes, NameList
from solver.clues.layout import Layout
from solver.engine.model import FALSE, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.phrases import Phrases, counted, listed, symbols
from solver.explain.steps import Step
from solver.explain.telling import since
from solver.explain.wording import Wording
from solver.files import typed
from solver.genre import Genre
from solver.puzzle.atoms import Atom, atoms_of
from solver.puzzle.board import Cell
from solver.puzzle.graphs import neighbours
from solver.puzzle.marks import Marks
from solver.puzzle.places import short_name
from solver.puzzle.puzzle import Puzzle

RULES = {
    "box": "Each box holds one of the listed names.",
    "once": "Each name is used once.",
    "circle": "Each circle holds a letter or digit that the names on both sides of it have.",
    "different": "The circles of one box all hold different characters.",
}
NAMES = NameList("names")


def names_of(puzzle: Puzzle) -> tuple[str, ...]:
    return puzzle.banks.get(NAMES.key, ())


def boxes_of(puzzle: Puzzle) -> list[Cell]:
    return sorted(puzzle.board.cells - puzzle.clues.keys())


def shared(puzzle: Puzzle) -> dict[str, list[str]]:
    """For each name, the characters that another name has too."""
    uses = Counter(character for name in names_of(puzzle) for character in set(name))
    return {name: sorted(each for each in set(name) if uses[each] > 1) for name in names_of(puzzle)}


def validate(puzzle: Puzzle) -> None:
    names, boxes = names_of(puzzle), boxes_of(puzzle)
    for node, near in neighbours(puzzle).items():
        if node in puzzle.clues and (len(near) != 2 or any(other in puzzle.clues for other in near)):
            raise InputError(f"the circle at {short_name(node)} must be linked to two boxes and nothing else")
        if node in boxes and any(other in boxes for other in near):
            raise InputError(f"the box at {short_name(node)} is linked to a box with no circle between them")
    if twice := [name for name, uses in Counter(names).items() if uses > 1]:
        raise InputError(f"the name {twice[0]} is listed twice")
    if len(names) != len(boxes):
        raise InputError(
            f"each box needs a name, but the boxes number {len(boxes)} and the names {len(names)}"
        )


def build(puzzle: Puzzle, model: Model) -> None:
    near, offers = neighbours(puzzle), shared(puzzle)
    named = {
        box: {name: model.new() if len(own) >= len(near[box]) else FALSE for name, own in offers.items()}
        for box in boxes_of(puzzle)
    }
    characters = sorted(set().union(*offers.values()))
    holds = {circle: {each: model.new() for each in characters} for circle in sorted(puzzle.clues)}
    for box, names in named.items():
        model.rule("box", at=[box]).exactly(1, names.values())
        for name, literal in names.items():
            if literal != FALSE:
                model.mark(Atom("written", (box,), name), literal)
        for each in characters:
            rule = model.rule("different", at=near[box])
            model.subjects[rule] = f"the box at {short_name(box)}"
            rule.at_most_one(holds[circle][each] for circle in near[box])
    for name in offers:
        rule = model.rule("once")
        model.subjects[rule] = "the diagram"
        rule.exactly(1, [names[name] for names in named.values()])
    for circle, own in holds.items():
        model.rule("circle", at=[circle]).exactly(1, own.values())
        # Answers are told apart by their names alone.
        model.marks |= {Atom("written", (circle,), each): literal for each, literal in own.items()}
        for box, other in (near[circle], near[circle][::-1]):
            rule = model.rule("circle", at=[box, circle, other])
            for each, literal in own.items():
                rule.any_of([named[box][name] for name in offers if each in name], literal)
            # The characters imply this, but a hint should go from name to name.
            for name, literal in named[box].items():
                fitting = [named[other][its] for its in offers if its != name and set(its) & set(name)]
                rule.any_of(fitting, literal)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    near, names, boxes = neighbours(puzzle), names_of(puzzle), boxes_of(puzzle)
    values: dict[Cell, str] = {}
    broken = []
    for row, column, text in marks.written:
        cell, rule = (row, column), "circle" if (row, column) in puzzle.clues else "box"
        fits = len(text) == 1 if rule == "circle" else cell in boxes and text in names
        if not fits or values.setdefault(cell, text) != text:
            broken.append(Broken(rule, (cell,), f"{text!r} cannot be written here."))
    broken += repeats(values, boxes, "once", "diagram")
    for box in boxes:
        broken += repeats(values, near[box], "different", "box")
        for circle in near[box]:
            if box in values and circle in values and values[circle] not in values[box]:
                broken.append(Broken("circle", (box, circle), f"{values[box]} has no {values[circle]}."))
    for rule, cells in (("box", boxes), ("circle", sorted(puzzle.clues))):
        if empty := tuple(cell for cell in cells if cell not in values):
            broken.append(Broken(rule, empty, f"Not every {rule} is filled yet.", unfinished=True))
    return broken


def _tidy(puzzle: Puzzle, marks: Marks) -> Marks:
    return Marks(
        written=tuple((row, column, typed.word(text) or text) for row, column, text in marks.written)
    )


def _by_its_circles(box: Cell, puzzle: Puzzle) -> str:
    """Which names are rich enough for a box. Empty if all are."""
    circles = len(neighbours(puzzle)[box])
    enough = [name for name, own in shared(puzzle).items() if len(own) >= circles]
    poor = [name for name in names_of(puzzle) if name not in enough]
    only, names, how = ("", poor, "too few") if len(poor) < len(enough) else ("only ", enough, "that many")
    sharing = f"{only}{listed(names)} share{'s' * (not names[1:])} {how} characters with other names"
    return f"The box at {short_name(box)} has {counted(circles, 'circle')}, and {sharing}. " * bool(poor)


def _tell_box(step: Step, words: Phrases) -> str | None:
    (box,), fact = step.rule.at, step.found[0]
    left = f"That leaves only {fact.atom.text} for {short_name(box)}"
    return _by_its_circles(box, words.puzzle) + left if fact.holds else None


def _tell_once(step: Step, words: Phrases) -> str | None:
    fact = step.found[0]
    if not fact.holds or step.found[1:]:
        return None
    others = f"Every other box is filled, has too many circles for {fact.atom.text}, or was ruled out"
    return f"{others}, so it goes at {short_name(fact.cell)}"


def _tell_circle(step: Step, words: Phrases) -> str | None:
    if len(step.rule.at) == 1:
        fact = step.found[0]
        return f"That leaves only {fact.atom.text} for {short_name(fact.cell)}" if fact.holds else None
    box, circle, other = step.rule.at
    found, known = words.state(step.found), since(step, words)
    why = f": {known}" if known else ", so "
    if step.rules[1:]:
        return f"A circle needs a character that the names on both sides have{why}{found}"
    if all(fact.cell != circle for fact in step.found):
        pair = f"The names at {short_name(box)} and {short_name(other)} must share a character"
        return f"{_by_its_circles(other, words.puzzle)}{pair}{why}{found}"
    if any(fact.cell != circle or fact.holds for fact in step.found):
        return None
    lacking = symbols((fact.atom.text for fact in step.found), "or")
    filled = [fact.atom.text for fact in step.filled if fact.cell == box]
    subject = f"{filled[0]} has no" if filled else f"No name that can go at {short_name(box)} has"
    return f"{subject} {lacking}, so {found}"


GENRES = (
    Genre(
        id="band-it",
        name="Band It",
        section="Graphs",
        printed_as=("band it",),
        layout=Layout(NameBoxes(written_over=True), Links(NameBoxes), NAMES, marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording({"box": _tell_box, "once": _tell_once, "circle": _tell_circle}),
        assumptions=(
            "There are as many names as boxes. Spaces and signs in a name do not count.",
            "Two answers that place the names alike are the same, whatever their circles hold.",
        ),
        writable=lambda puzzle: (*names_of(puzzle), *sorted(set("".join(names_of(puzzle))))),
        essence=lambda marks: frozenset(atom for atom in atoms_of(marks) if len(atom.text) > 1),
        validate=validate,
        tidy=_tidy,
    ),
)
