"""Opens and writes the addresses of puzz.link and its sister sites. Nothing is fetched."""

from dataclasses import fields

from solver.catalogue import genres_named
from solver.clues.validate import validate
from solver.errors import InputError
from solver.files.puzzlink.address import Address, address_of, name_and_rest
from solver.files.puzzlink.genres import FLAGS, FORMS, Form
from solver.files.puzzlink.part import Text, Unwritable, size_of
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, Puzzle

__all__ = ["link_to", "puzzle_at"]

_NOT_CLUES = ("genre", "title", "answer", "options")


def puzzle_at(link: str) -> Puzzle:
    name, rest = name_and_rest(link)
    named = [form for form in FORMS if name in form.names.split()]
    if not named:
        raise InputError(f"the link is for {name[:30]!r}, a genre that cannot be opened from a link")
    address = address_of(name, rest)
    form = next((form for form in named if form.flags == address.flags), None)
    if form is None:
        rule = FLAGS.get((named[0].genre, address.flags), f"the flag {address.flags[:10]!r}")
        raise InputError(f"the link is for a variant of {name}, with {rule}, which is not offered")
    genre = genres_named(form.genre)[0]
    height, width = address.height + bool(form.frame), address.width + bool(form.frame)
    if max(height, width) > (limit := genre.layout.max_size):
        raise InputError(f"the board is {height}x{width}; the limit for {genre.name} is {limit}x{limit}")
    if not address.clues and height * width > 1:
        raise InputError("the link has an empty board, with no clues")
    puzzle, text = Puzzle(form.genre, ((EMPTY,) * width,) * height, options=form.options), Text(address.clues)
    for part in form.parts:
        puzzle = part.read(text, puzzle)
    if text.rest:
        raise InputError(
            f"the link goes on after its last clue, with {text.rest[:20]!r}; "
            f"it is damaged, or has clues that {genre.name} does not have here"
        )
    validate(puzzle)
    return puzzle


def link_to(puzzle: Puzzle, solution: Marks | None = None) -> str | None:
    """None unless the link would be the same puzzle under the same rules. Title and answer are left out."""
    forms = [form for form in FORMS if form.genre == puzzle.genre and form.is_written]
    if not (form := next((form for form in forms if _can_hold(form, puzzle)), None)):
        return None
    try:
        validate(puzzle)
        puzzle = form.frame(puzzle) if form.frame else puzzle
        height, width = (side - bool(form.frame) for side in size_of(puzzle))
        clues = "".join(
            part.write(part.settled(puzzle, solution) if solution else puzzle) for part in form.parts
        )
    except (InputError, Unwritable):
        return None
    return str(Address(form.names.split()[0], form.flags, height, width, clues))


def _can_hold(form: Form, puzzle: Puzzle) -> bool:
    """It goes by exclusion, so a kind of clue or an option that is added later is never dropped unseen."""
    held = {name for part in form.parts for name in part.holds}
    bare = Puzzle(puzzle.genre, tuple((EMPTY,) * len(row) for row in puzzle.grid))
    names = {field.name for field in fields(puzzle)}.difference(held, _NOT_CLUES)
    if any(getattr(puzzle, name) != getattr(bare, name) for name in names):
        return False
    return all(
        option.key in held or puzzle.option(option) == form.options.get(option.key, option.default)
        for option in genres_named(puzzle.genre)[0].options
    )
