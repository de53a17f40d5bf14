"""Reads boxes with circles between them, and the list of names that goes with them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from solver.files import typed
from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import EMPTY, Entry
from solver.puzzle.tokens import CIRCLE
from vision.find.graphs.links import find_links
from vision.find.graphs.nodes import Sketch
from vision.flat import gaps, groups
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.outputs import LAST_CHARACTERS
from vision.network.patches import patch, read_patches
from vision.read.graphs.drawn import Drawn, frame_round, is_filled, networks_of, on_grid
from vision.text import tesseract
from vision.text.close_look import clear_phrases, darkness_of
from vision.text.lists.checked import FIRST_LOOK, FURTHER_LOOKS, NO_TESSERACT, read_lines
from vision.text.lists.entries import Line
from vision.text.lists.phrases import Phrase, apart
from vision.text.lists.view import View, view_round
from vision.text.names import names_in

# In heights of a letter: the widest gaps across and down within a list.
_GUTTER, _LEADING = 14.0, 2.6
_PAD, _SURE_TWIN = 8, 0.9
_MOST_WORDS, _PHRASES_TO_A_NAME = 5, 8
# Grain and show-through have less than this share of the darkness of the graph.
_FROM_THE_BACK = 0.5
_TWINS = dict(zip("SOIZ01", "5012OI", strict=True))
_MAY_BE_TWIN = re.compile(r"(?<=\d)[SOIZ]|[SOIZ](?=\d)|(?<!\d)[01](?!\d)")
# A spelling is sure with this share of the votes, if one look was this confident of it.
_SURE_SHARE, _SURE_LOOK, _FAINTEST_VOTE = 0.7, 0.6, 0.15
_LOOKS = (FIRST_LOOK, *FURTHER_LOOKS, (30, 1.2))

Spellings = list[tuple[str, float]]
"""Likeliest first."""


def read_boxes(genre: str, key: str, pyramid: Pyramid, sketch: Sketch, ways: Sequence[complex]) -> Drawn:
    """`ways` are those in which the rows may run. Of several, the list shows the right one."""
    traced, filled, circles = find_links(sketch), is_filled(sketch), len(sketch.circles)
    networks = [network for network in networks_of(sketch, traced) if network[1:]] or [
        list(range(len(filled)))
    ]
    # A worked example may stand beside the puzzle.
    open_ones = [network for network in networks if not filled[network].all()] or networks
    nodes = sorted(node for network in open_ones for node in network)
    boxes = sketch.boxes[[node - circles for node in nodes if node >= circles]]
    corners = np.concatenate([boxes.reshape(-1, 2), sketch.centres[nodes]])
    lists = {way: _names(pyramid, frame_round(sketch, corners, way), len(boxes)) for way in ways}
    way = max(ways, key=lambda way: sum(spellings[0][1] for spellings in lists[way]))
    drawn, _ = on_grid(
        genre, sketch, traced, {node: CIRCLE if node < circles else EMPTY for node in nodes}, way
    )
    doubts = tuple(
        Doubt(Entry(key, number), read, chance, tuple(others))
        for number, ((read, chance), *others) in enumerate(lists[way])
        if chance < 1
    )
    misfit = drawn.misfit
    if not lists[way]:
        misfit = NO_TESSERACT if tesseract.fault() else "no list of names could be read beside it"
    elif filled[nodes].any():
        misfit = "something is written in its boxes or circles already"
    return replace(
        drawn,
        puzzle=replace(drawn.puzzle, banks={key: tuple(each[0][0] for each in lists[way])}),
        doubts=(*drawn.doubts, *doubts),
        misfit=misfit,
        is_filled_in=bool(filled[nodes].all()),
    )


def _names(pyramid: Pyramid, frame: Mesh, wanted: int) -> list[Spellings]:
    """From the block of text near the graph that comes nearest to having a name for each box."""
    view = view_round(pyramid, frame)
    # The frame reaches half a cell beyond the graph.
    board = view.box_of(frame) + np.array([1, 1, -1, -1]) * 0.4 * view.cell
    left, top, right, bottom = board.clip(0).astype(int)
    least = _FROM_THE_BACK * np.quantile(view.ink[top:bottom, left:right], 0.99)
    phrases = [phrase for phrase in clear_phrases(view, board, 0.8) if darkness_of(view, phrase) > least]
    del phrases[_PHRASES_TO_A_NAME * wanted :]
    lines = [line for line in read_lines(view, phrases, _LOOKS[:1])[0] if _may_be_listed(line)]
    if not lines:
        return []
    boxes, heights = np.array([line.box for line in lines]), np.array([line.phrase.height for line in lines])
    across, down = gaps(boxes, boxes)
    spread = np.where(down == 0, across / _GUTTER, np.where(across == 0, down / _LEADING, np.inf)) / heights
    are_alike = np.abs(np.log(heights[:, None] / heights)) < np.log(1.5)
    # A list may be spread over the whole width of the page.
    blocks = [block for most in (1, 2.5) for block in groups(are_alike & (spread < most))]

    def misfit(choice: tuple[list[int], bool]) -> tuple[int, float]:
        block, by_words = choice
        count = sum(len(_entries(lines[index].text, by_words)) for index in block)
        return abs(count - wanted), min(apart(boxes[index], board) for index in block)

    block, by_words = min(((block, by_words) for by_words in (False, True) for block in blocks), key=misfit)
    listed = sorted((lines[index] for index in block), key=lambda line: line.box[1])
    further = read_lines(view, [line.phrase for line in listed], _LOOKS[1:])
    names = [
        _with_twins(view, looks[0].phrase, name)
        for looks in zip(listed, *further, strict=True)
        for name in _voted(looks, by_words)
    ]
    return sorted(names)


def _with_twins(view: View, phrase: Phrase, spellings: Spellings) -> Spellings:
    """Tesseract takes a digit for the letter that it looks like, in every look alike. The network decides."""
    (read, chance), *others = spellings
    if not (found := _MAY_BE_TWIN.search(read)):
        return spellings
    twin, share = read[: found.start()] + _TWINS[found[0]] + read[found.end() :], 0.6
    if len(phrase.letters) == len(read):
        left, top, right, bottom = phrase.letters[found.start()]
        alone = np.pad(view.ink[top:bottom, left:right], _PAD)
        units = read_patches([patch(alone, (_PAD, _PAD, _PAD + right - left, _PAD + bottom - top))]).units[
            0, 0
        ]
        own, its = (units[LAST_CHARACTERS.index(each)] + 0.02 for each in (found[0], _TWINS[found[0]]))
        share = float(own / (own + its))
    if max(share, 1 - share) > _SURE_TWIN:
        return [(read if share > 0.5 else twin, chance), *(each for each in others if each[0] != twin)]
    both = dict(others) | {read: chance * share, twin: chance * (1 - share)}
    return sorted(both.items(), key=lambda each: -each[1])


def _may_be_listed(line: Line) -> bool:
    is_prose = any(len(part.split()) > _MOST_WORDS for part in re.split("[,;]", line.text))
    return bool(_entries(line.text, False)) and not (is_prose or line.is_aside or names_in(line.text).genres)


def _entries(text: str, by_words: bool) -> list[str]:
    parts = re.split(r"[,;\s]" if by_words else "[,;]", re.sub(r"^\W*\d{1,2}[.)] ", "", text))
    # Among capitals, a small l or a bar is an I.
    spelt = (
        re.sub(r"(?<=[A-Z])[l|]+(?![a-z])|^[l|](?=[A-Z])", lambda found: "I" * len(found[0]), part.strip())
        for part in parts
    )
    return [name for name in map(typed.word, spelt) if len(name) > 1]


def _voted(looks: Sequence[Line], by_words: bool) -> list[Spellings]:
    seen = [(_entries(look.text, by_words), look.sureness) for look in looks]
    count = Counter(len(entries) for entries, _ in seen if entries).most_common(1)[0][0]
    names = []
    for place in range(count):
        votes: dict[str, list[float]] = {}
        for entries, sureness in seen:
            if len(entries) == count:
                votes.setdefault(entries[place], []).append(max(sureness, _FAINTEST_VOTE))
        total = sum(map(sum, votes.values()))
        (read, share), *others = sorted(
            ((name, sum(own) / total) for name, own in votes.items()), key=lambda each: -each[1]
        )
        is_sure = share > _SURE_SHARE and max(votes[read]) > _SURE_LOOK
        names.append([(read, 1.0)] if is_sure else [(read, min(share, 0.9)), *others])
    return names
