"""What can be typed in a place, and the keys that type it."""

import re
from collections.abc import Callable, Iterable, Sequence
from string import digits

from puzzlelens.page.board.figures import Json, figures_json
from puzzlelens.results.wording import token_name
from solver.clues.appearance import PAINTS
from solver.puzzle.puzzle import EMPTY, OUTSIDE, SPLIT
from solver.puzzle.tiling import Tiling
from solver.puzzle.tokens import IN, OUT, SIGNS, is_grey
from vision.draw.figures import Area, Figure, cell_outline
from vision.draw.style import HOUSE_STYLE
from vision.draw.tokens import token_figures

CAPTIONS = {OUTSIDE: "no cell", IN: IN, OUT: OUT}
SPELLINGS = {**{sign: name for name, sign in SIGNS.items()}, "-": "minus", "*": "times", "x": "times"}
SPELLINGS |= {"\\": SPLIT}
"""Characters that stand for a token or a part of one, on boards that have it."""
_NUMBER = re.compile("[0-9]+")


def keypad(tokens: Iterable[str], picture: Callable[[str], Sequence[Figure]], **manner: bool) -> Json:
    """A key puts a whole token, types a character of one, or gives the number that is there another form."""
    tokens = [token for token in dict.fromkeys(tokens) if token != EMPTY]
    numbered = [token for token in tokens if _NUMBER.search(token)]
    forms = {_NUMBER.sub("{}", token): token for token in reversed(numbered) if SPLIT not in token}
    is_spelt = any(len(token) > 1 for token in numbered) or manner.get("stacked")
    keys: list[Json] = [
        {"label": text, "type" if is_spelt else "put": text}
        for text in (digits[1:] + digits[0] if is_spelt else numbered)
    ]
    keys += [{"label": SPLIT, "type": SPLIT}] * any(SPLIT in token for token in numbered)
    keys += [
        {"label": form.format("n"), "form": form, "figures": figures_json(picture(example))}
        for form, example in reversed(forms.items())
        if form != "{}"
    ]
    for token in (token for token in tokens if not _NUMBER.search(token)):
        is_text = token in CAPTIONS or (len(token) == 1 and token.isalpha())
        figures = {} if is_text else {"figures": figures_json(picture(token))}
        keys.append({"label": CAPTIONS.get(token, token_name(token)), "put": token, **figures})
    known = {*tokens, *(key.get("type") for key in keys)}
    spellings = {sign: name for sign, name in SPELLINGS.items() if name in known}
    return {"tokens": tokens, "keys": keys, "spellings": spellings, **manner}


def text_keypad(characters: str) -> Json:
    """For any text of these characters. The server says if it means nothing."""
    keys = [{"label": character, "type": character} for character in characters]
    return {"tokens": [], "keys": keys, "spellings": {"*": "x"}, "free": True}


def word_keypad(words: Sequence[str]) -> Json:
    """Each has a key of its own, though it has digits in it."""
    return {"tokens": list(words), "keys": [{"label": word, "put": word} for word in words], "spellings": {}}


def in_cell(tiling: Tiling) -> Callable[[str], Sequence[Figure]]:
    def picture(token: str) -> Sequence[Figure]:
        ground = PAINTS.get(token) or (HOUSE_STYLE.cell_colour if is_grey(token) else None)
        figures = [] if token in PAINTS else token_figures((0, 0), token, HOUSE_STYLE, tiling)
        return [Area([cell_outline((0, 0), 0, tiling)], ground), *figures] if ground else figures

    return picture
