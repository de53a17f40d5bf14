"""Lists that are printed beside the board."""

from dataclasses import dataclass

from solver.clues.kind import Kind


@dataclass(frozen=True)
class Bank(Kind):
    key: str
    """Its name in `Puzzle.banks`, in a puzzle file and in the JSON."""

    @property
    def holds(self) -> str:
        names = {Fleet: "lengths", SymbolRange: "symbols", Pairs: "pairs", Words: "words"}
        return names.get(type(self), "crossings")

    @property
    def is_ordered(self) -> bool:
        return getattr(self, "ordered", False)


@dataclass(frozen=True)
class Fleet(Bank):
    """Lengths such as `4`, each drawn as a ship."""


@dataclass(frozen=True)
class SymbolRange(Bank):
    """Symbols such as `A`, printed together as a range."""


@dataclass(frozen=True)
class Pairs(Bank):
    """Two numbers such as `0-6`, drawn as a domino."""

    ordered: bool = False
    """A pair is not the same either way round."""


@dataclass(frozen=True)
class Words(Bank):
    """Such as `OULU`."""


@dataclass(frozen=True)
class CrossingWords(Words):
    """Two that cross, such as `OULU@LUMI`."""
