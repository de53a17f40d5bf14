"""Match Maker: pair off the cards so that each pair shares a symbol."""

from functools import cache
from heapq import nsmallest

from solver.clues.layout import Layout
from solver.clues.pictures import Cards
from solver.engine.matches import Call, Match, margin, outlined
from solver.genre import Genre
from solver.puzzle.puzzle import Puzzle

Pair = tuple[int, int]
MOST_CARDS = 20
# One pair that shares nothing must cost more than many that are a little unlike.
POWER = 4


def match(puzzle: Puzzle) -> Match:
    count = len(puzzle.pictures.outlines)
    if count % 2 or not 4 <= count <= MOST_CARDS:
        return Match(reason=f"{count} cards were found. It takes an even number, from 4 to {MOST_CARDS}.")
    shared = {(c.first.panel, c.second.panel): c for c in puzzle.pictures.comparisons if c.second}

    @cache
    def best_two(cards: tuple[int, ...]) -> list[tuple[float, tuple[Pair, ...]]]:
        if not cards:
            return [(0.0, ())]
        ways = (
            (cost + shared[cards[0], other].difference ** POWER, ((cards[0], other), *pairs))
            for other in cards[1:]
            for cost, pairs in best_two(tuple(card for card in cards[1:] if card != other))
        )
        return nsmallest(2, ways)

    (_, best), (_, second) = best_two(tuple(range(count)))
    if 2 * sum(shared[pair].difference > 1 for pair in best) > len(best):
        return Match(reason="No way was found to pair the cards so that each pair shares a symbol.")
    runner_up = max(shared[pair].difference for pair in second if pair not in best)
    calls = []
    for pair in best:
        rival = next(other for other in second if pair[0] in other)
        limit, otherwise = (1.0, "a false match") if rival == pair else (min(runner_up, 1), _name(rival))
        calls.append(
            Call(shared[pair], margin(shared[pair].difference, limit), f"{_name(pair)} pair up", otherwise)
        )
    rings = [(p, f"{a + 1}+{b + 1}") for a, b in best for p in (shared[a, b].first, shared[a, b].second) if p]
    return Match(outlined(rings), calls, {"pairs": tuple(map(_name, best))})


def _name(pair: Pair) -> str:
    return f"{pair[0] + 1} and {pair[1] + 1}"


GENRES = (
    Genre(
        id="match-maker",
        name="Match Maker",
        section="Pictures",
        printed_as=("match maker", "matchmaker"),
        layout=Layout(Cards(), marks=("polygons", "written")),
        rule_texts={"pairs": "Pair off all the cards, so that the two of each pair show the same symbol."},
        assumptions=(
            "A symbol may be turned or scaled, but keeps its colours and is not mirrored.",
            "The cards are numbered from 1 in reading order.",
        ),
        match=match,
    ),
)
