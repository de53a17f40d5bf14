"""Settles what each entry of a list says, from several readings and from the board."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import Entry

SURE = 0.8
# Letters that Tesseract takes for each other, in capitals or in lower case.
_CONFUSED = (
    "ILTJ",
    "OQDC",
    "CGE",
    "EFB",
    "BRP",
    "UVY",
    "MNH",
    "WV",
    "AO",
    "HB",
    "NU",
    "GQ",
    "TF",
    "SZ",
    "KX",
)


@dataclass(frozen=True)
class Readings:
    """Each look at one entry, with Tesseract's confidence."""

    looks: tuple[tuple[str, float], ...]

    @property
    def ranked(self) -> list[tuple[str, float]]:
        """Each spelling with its share of the belief, the likeliest first."""
        votes: dict[str, float] = {}
        for text, confidence in self.looks:
            votes[text] = votes.get(text, 0) + max(confidence, 0.1)
        return sorted(
            ((text, vote / sum(votes.values())) for text, vote in votes.items()), key=lambda v: -v[1]
        )

    @property
    def confidence(self) -> float:
        best, share = self.ranked[0]
        return share * max(confidence for text, confidence in self.looks if text == best)


def settle_hidden(
    at: Entry, readings: Readings, is_found: Callable[[str], bool], near: Callable[[str], list[str]]
) -> tuple[str, Doubt | None]:
    """A word that the grid lacks is changed only if the print itself leaves room for the change."""
    (read, _), *others = readings.ranked
    if is_found(read):
        return read, None
    confidence = readings.confidence
    seen = [(text, share) for text, share in others if len(text) > 2 and is_found(text)]
    # A shorter reading is found whenever a longer word is only partly there, so it proves little.
    seen = [(text, share) for text, share in seen if text not in read or confidence < SURE]
    close = near(read) if len(read) > 3 else []
    guesses = [(text, (1 - confidence) / len(close)) for text in close if text not in dict(others)]
    slips = [guess for guess in guesses if _is_slip(read, guess[0]) and confidence < SURE]
    choice = seen or (slips if len(slips) == 1 else [])
    alternatives = tuple(sorted([*others, *guesses], key=lambda alternative: -alternative[1]))
    if choice:
        return choice[0][0], Doubt(at, read, confidence, alternatives, repaired_to=choice[0][0])
    return read, Doubt(at, read, confidence, alternatives) if confidence < SURE else None


def settle_filled(
    places: Sequence[Entry], entries: Sequence[Readings], slots: Counter[int]
) -> list[tuple[str, Doubt | None]]:
    """Another reading is preferred when a slot of its length is unfilled, and the first has no slot."""
    spare = Counter(len(readings.ranked[0][0]) for readings in entries)
    spare.subtract(slots)
    settled: list[tuple[str, Doubt | None]] = []
    for at, readings in zip(places, entries, strict=True):
        (read, _), *others = readings.ranked
        better = next((text for text, _ in others if spare[len(text)] < 0 < spare[len(read)]), None)
        if better is not None:
            spare.update({len(better): 1, len(read): -1})
        unsure = better is not None or bool(others) or readings.confidence < SURE
        doubt = Doubt(at, read, readings.confidence, tuple(others), better)
        settled.append((better or read, doubt if unsure else None))
    return settled


def _is_slip(read: str, other: str) -> bool:
    changed = {letter for pair in zip(read, other, strict=True) if pair[0] != pair[1] for letter in pair}
    return any(changed <= set(group) for group in _CONFUSED)
