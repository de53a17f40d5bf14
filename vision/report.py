"""Turns a board's chosen genre into its reading: the puzzle, the doubts, and whether it may be solved."""

from collections.abc import Sequence
from dataclasses import replace

from solver.clues.banks import Words
from solver.clues.borders import Areas
from solver.clues.extras import ExtraRules
from solver.puzzle.atoms import marks_of
from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import Puzzle
from vision import problems
from vision.answers.readers import read_work
from vision.input import quality
from vision.input.page import Page, TextLine
from vision.input.pyramid import Pyramid
from vision.read.banks.readers import hides_words, letter_grid
from vision.read.candidate import Candidate
from vision.read.doubts import doubts_of
from vision.read.extras.named import missing_print, with_named_rules
from vision.reading import GenreSource, Reading
from vision.shortlist import Choice
from vision.text.names import Names, likeness, names_in
from vision.text.titles import CONFIDENT, caption_of

# With more of its clues in real doubt than this, a solution would be a guess.
MAX_DOUBTFUL_SHARE = 0.6


def reading_of(
    page: Page, pyramid: Pyramid, choice: Choice, names: Names, text: Sequence[TextLine]
) -> Reading:
    read, caption = choice.read, caption_of(text, choice.read.outer_mesh)
    captioned = names_in(caption.text) if caption else Names()
    title = caption.text if caption and (caption.confidence > CONFIDENT or captioned) else None
    source: GenreSource = "layout"
    if names.is_chosen:
        source = (
            "option"
            if len(choice.genres) != 1 or not captioned.genres or len(names.genres) == 1
            else "caption"
        )
    if choice.is_named and not names.is_chosen:
        source = "caption" if set(captioned.genres) & set(choice.genres) else "heading"
    # A half-read caption proves nothing, but says what to prefer in a tie.
    genres = sorted(
        choice.genres,
        key=lambda genre: (
            bool(genre.loosens),
            likeness(caption.text if caption else "", genre.printed_as) < 0.6,
        ),
    )
    puzzle = replace(read.puzzle(genres[0].id, title), banks=choice.listed.banks)
    puzzle = with_named_rules(puzzle, _named_rules(choice, names))
    puzzle, doubts = _with_words_found(puzzle, read, doubts_of(read))
    causes = quality.board_faults(page, pyramid, read.mesh) if doubts or not choice.is_sound else []
    problem = _problem(page, choice, names, doubts, causes)
    is_known = not isinstance(problem, problems.UnknownGenre)
    return Reading(
        puzzle=puzzle,
        mesh=read.mesh,
        candidates=tuple(genre.id for genre in genres),
        genre_source=source,
        confidence=tuple(map(tuple, read.chances.max(axis=-1).tolist())),
        doubts=(*doubts, *choice.listed.doubts),
        drawn_on=is_known and (choice.leftovers.drawn_on or read.is_filled_in),
        problem=problem,
        advice=(*(str(cause) for cause in causes if cause != problem), *choice.listed.advice),
        suspected=_suspected(choice, names),
        unexplained=() if names.is_chosen else choice.leftovers.decoration,
    )


def with_work(reading: Reading, page: Page, choice: Choice) -> Reading:
    """With what a person has drawn or written on the board, if it may be solved."""
    if reading.problem:
        return reading
    puzzle = reading.puzzle
    work = read_work(puzzle, choice.read, choice.board)
    # A booklet prints its solutions in a colour of their own.
    written = {atom.cells[0] for atom in work.atoms if atom.kind == "written"}
    is_example = bool(page.text and written) and written.union(puzzle.clues) >= puzzle.board.cells
    return replace(
        reading,
        puzzle=replace(puzzle, answer=marks_of(work.atoms) or None),
        drawn_on=reading.drawn_on or is_example,
        advice=(*reading.advice, *(f"{kind} cannot be read, and were left out" for kind in work.unread)),
        work_doubts=work.doubts,
        reads_work=work.is_read,
    )


def _problem(
    page: Page, choice: Choice, names: Names, doubts: Sequence[Doubt], causes: Sequence[problems.Problem]
) -> problems.Problem | None:
    read, left, genre = choice.read, choice.leftovers, min(choice.genres, key=lambda each: bool(each.loosens))
    name = genre.name if len(choice.genres) == 1 else genre.family.title()
    is_themed = read.layout.has(Words) and any(choice.listed.banks.values())
    is_recognised = choice.is_named or choice.is_guess or read.is_telling or choice.is_evident
    if names.typed_only and not (choice.is_evident and not names.is_caption):
        return problems.TypedOnly(names.typed_only)
    # A heading may be that of the puzzle next to this one, and a word puzzle's title is its theme.
    is_other = names.is_variant or not (is_themed or (choice.is_evident and not names.is_caption))
    if names.other and is_other and not (names.is_borrowed and choice.is_evident):
        return problems.NotOffered(names.other)
    # A lattice that does not fit the print may stray off the picture though the board does not.
    if read.is_cut and (is_recognised or choice.is_legible):
        return problems.CutOff(page.is_photo)
    if not is_recognised or not (choice.is_named or choice.is_guess or genre.known_by_layout):
        return problems.Unnamed(left.rules + left.decoration)
    if read.misfit:
        return problems.Misfit(name, read.misfit)
    if left.drawn_on or read.is_filled_in:
        return None
    if read.is_mostly_foreign:
        return next(iter(causes), problems.Misfit(name, "much of its print is something else"))
    if left.rules and not names.is_chosen:
        return problems.Unexplained(name, left.rules)
    if (named := _named_rules(choice, names)) and not names.is_chosen:
        missing = missing_print(with_named_rules(read.puzzle(genre.id), named), named)
        if missing:
            return problems.RuleNotRead(missing[0])
    unsure = sum(doubt.confidence < 0.8 for doubt in doubts)
    clues = int(read.clues.sum()) + len(read.outside) + len(read.cages) + len(read.edges) + len(read.markings)
    if unsure > max(3, MAX_DOUBTFUL_SHARE * clues):
        return next(iter(causes), problems.Illegible())
    has_borders = bool(read.walls or (read.regions and read.layout.has(Areas)))
    if not read.layout.banks and not read.explained and read.tiling == "squares" and not has_borders:
        return problems.Misfit(name, "it has no clues")
    return problems.NoList() if read.layout.has(Words) and not is_themed else None


def _named_rules(choice: Choice, names: Names) -> frozenset[str]:
    """Another board's title says nothing of this one's extra rules."""
    return names.extras if choice.read.layout.has(ExtraRules) and not names.is_borrowed else frozenset()


def _suspected(choice: Choice, names: Names) -> str | None:
    if choice.read.layout.has(Words):
        return None
    rare = [genre.name for genre in names.genres if not genre.known_by_layout and not choice.is_named]
    return names.other or names.unknown or next(iter(rare), None)


def _with_words_found(
    puzzle: Puzzle, read: Candidate, doubts: tuple[Doubt, ...]
) -> tuple[Puzzle, tuple[Doubt, ...]]:
    """A word that is not found is no contradiction, so the solver would never repair these letters."""
    if not hides_words(read.layout):
        return puzzle, doubts
    words = [word for bank in puzzle.banks.values() for word in bank]
    mended = letter_grid(read).mends(words)
    repairs = tuple(
        Doubt(cell, puzzle.tokens[cell], float(read.chances[cell].max()), ((token, 0.0),), repaired_to=token)
        for cell, token in sorted(mended.items())
    )
    return puzzle.with_tokens(mended), (*repairs, *(doubt for doubt in doubts if doubt.cell not in mended))
