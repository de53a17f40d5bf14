"""Compares our puzz.link addresses with those of the npm package pzpr. Needs Node.js.

python -m benchmarks.links PATH_TO_PZPR [--boards 100] [--seed 0]

For each sample and each random board, pzpr must see the puzzle's clues in our link and write the same
link back, and we must read pzpr's link as the same puzzle.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from string import ascii_uppercase

from puzzlelens.sample_files import SAMPLES
from solver.catalogue import genre_of
from solver.files.formats import puzzles_in
from solver.files.puzzlink import link_to, puzzle_at
from solver.files.puzzlink.genres import FORMS
from solver.puzzle.board import Cell
from solver.puzzle.margins import SIDES, Margin
from solver.puzzle.places import Cage, Edge
from solver.puzzle.puzzle import EMPTY, SPLIT, VOID, Grid, Puzzle
from tools.pzpr_prints import Report, ask_pzpr

Clues = dict[object, object]
"""By row and column. A place between two cells has a half in it."""
NUMBERS = {"circle": 1, "spot": 2, VOID: -2, **{letter: n for n, letter in enumerate(ascii_uppercase, 1)}}
SPLIT_CELL, NO_STONE = 51, 7
SMALLER_FIRST = (1, 3)
SLIPS = {"hitori": "-", "kenken": "0"}
"""pzpr 0.10.1 writes some numbers as it cannot read them: with a stray minus, or without a leading zero."""


def random_puzzle(genre: str, random: Random) -> Puzzle:
    """Well formed, and as a link gives it, but seldom solvable."""
    layout = genre_of(genre).layout
    # pzpr puts an empty row on each side of a board of stones.
    largest = layout.max_size - 2 * (genre == "hiroimono")
    height, width = (random.randint(3, min(largest, 20)) for _ in range(2))
    if layout.surface.square:
        height = width = random.choice((4, 6, 9, 16, 25)) if genre == "sudoku" else height
    density = 1 if layout.surface.full else random.choice((0.03, 0.2, 0.2, 0.9))
    cells = [(r, c) for r in range(height) for c in range(width)]

    def grid(token: Callable[[Cell], str]) -> Grid:
        return tuple(tuple(token((r, c)) for c in range(width)) for r in range(height))

    def scattered(tokens: list[str]) -> Grid:
        return grid(lambda cell: random.choice(tokens) if random.random() < density else EMPTY)

    def margin(count: int, tokens: list[str]) -> Margin:
        return tuple(
            (random.choice(tokens),) if not n or random.random() < density else () for n in range(count)
        )

    def numbers(last: int, first: int = 1) -> list[str]:
        return list(map(str, range(first, last + 1)))

    def runs(count: int, length: int) -> Margin:
        lines = ("".join(random.choices("# ", (density, 0.3), k=length)) for _ in range(count))
        return tuple(tuple(str(len(run)) for run in line.split()) or ("0",) for line in lines)

    rooms: dict[Cell, str] = {}
    for r, c in cells:
        near = [rooms[cell] for cell in ((r - 1, c), (r, c - 1)) if cell in rooms]
        near = [room for room in near if list(rooms.values()).count(room) < 6]
        rooms[r, c] = (
            random.choice(near) if near and random.random() < 0.8 else str(len(set(rooms.values())) + 1)
        )
    blank = Puzzle(genre, grid(lambda cell: EMPTY))
    match genre:
        case "battleships" | "tents":
            tokens = [token for token in layout.alphabet(height, width) if token != EMPTY]
            top, left = margin(width, numbers(height, 0)), margin(height, numbers(width, 0))
            fleet = sorted(
                random.choices(range(1, max(height, width) + 1), k=random.randint(1, 12)), reverse=True
            )
            banks = {bank.key: tuple(map(str, fleet)) for bank in layout.banks}
            return Puzzle(genre, scattered(tokens), top=top, left=left, banks=banks)
        case "easy-as" | "skyscrapers":
            tokens = list(ascii_uppercase[: height - 1]) if layout.banks else numbers(height)
            banks = {bank.key: tuple(tokens) for bank in layout.banks}
            givens = scattered(tokens) if random.random() < 0.25 else blank.grid
            return Puzzle(genre, givens, banks=banks, **{side: margin(height, tokens) for side in SIDES})
        case "futoshiki":
            edges = [
                Edge((r, c), after) for r, c in cells for after in ((r, c + 1), (r + 1, c)) if after in rooms
            ]
            return replace(
                blank, edges={edge: random.choice("<>") for edge in edges if random.random() < density}
            )
        case "hiroimono":
            stones = random.sample(cells, random.randint(2, min(len(cells), 80)))
            return Puzzle(genre, grid(lambda cell: "circle" if cell in stones else EMPTY))
        case "kakuro":
            white = {cell for cell in cells if min(cell) and random.random() < 0.7} | {(1, 1)}

            def sums(cell: Cell) -> str:
                firsts = (cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)
                token = SPLIT.join(str(random.randint(1, 45)) * (first in white) for first in firsts)
                return EMPTY if cell in white else VOID if token == SPLIT else token

            return Puzzle(genre, grid(sums))
        case "kenken":
            cages = dict.fromkeys(
                Cage(cell for cell in cells if rooms[cell] == room) for room in rooms.values()
            )
            digits = random.choice((2, 3, 3.6, 6))
            labels = (
                f"{int(10 ** random.uniform(0, digits))}{'x' * (len(cage.cells) > 1)}" for cage in cages
            )
            return replace(blank, cages=dict(zip(cages, labels, strict=True)))
        case "nonogram":
            return replace(blank, top=runs(width, height), left=runs(height, width))
        case "numberlink":
            ends = random.sample(cells, 2 * random.randint(1, len(cells) // 8))
            pairs = grid(lambda cell: str(ends.index(cell) // 2 + 1) if cell in ends else EMPTY)
            return Puzzle(genre, pairs, options={"fill": random.choice(("yes", "no"))})
        case "star-battle":
            return replace(
                blank, regions=grid(rooms.__getitem__), options={"stars": str(random.randint(1, 4))}
            )
        case "hitori":
            return Puzzle(genre, scattered(numbers(max(height, width))))
        case "sudoku":
            return Puzzle(genre, scattered(numbers(height)))
    return Puzzle(genre, scattered([t for t in layout.alphabet(height, width) if t not in (EMPTY, "-")]))


def _cropped(stones: list[tuple[int, ...]]) -> Clues:
    """pzpr cuts the board to its stones."""
    top, left = map(min, zip(*stones, strict=True))
    return {(r - top, c - left): "stone" for r, c in stones}


def our_clues(puzzle: Puzzle) -> Clues:
    """Worked out from the puzzle, with none of the code that writes links."""
    if puzzle.genre == "hiroimono":
        return _cropped(list(puzzle.clues))
    if puzzle.genre == "kakuro":
        clues: Clues = {(r - 1, c - 1): "white" for r, c in puzzle.board.cells}
        for (r, c), token in puzzle.clues.items():
            clues[r - 1, c - 1] = tuple(int(total or 0) for total in token.split(SPLIT))
        return clues
    printed = {cell: token for cell, token in (puzzle.tokens | puzzle.outside).items() if token != EMPTY}
    printed |= {cage.cells[0]: label.rstrip("x") for cage, label in puzzle.cages.items()}
    clues = {cell: NUMBERS.get(token) or int(token) for cell, token in printed.items()}
    clues |= {edge.point: sign for edge, sign in puzzle.edges.items()}
    rooms: dict[Cell, object] = {cell: cage for cage in puzzle.cages for cell in cage.cells}
    if puzzle.genre != "sudoku":
        rooms |= {(r, c): label for r, row in enumerate(puzzle.regions or ()) for c, label in enumerate(row)}
    for (r, c), room in rooms.items():
        others = [other for other in ((r, c + 1), (r + 1, c)) if rooms.get(other, room) != room]
        clues |= {Edge((r, c), other).point: "border" for other in others}
    if count := len(puzzle.banks.get("symbols", ())) or int(puzzle.options.get("stars", 0)):
        clues["count"] = count
    return clues


def their_clues(genre: str, report: Report) -> Clues:
    places = [*report["cells"], *report["outside"]]
    if genre == "hiroimono":
        return _cropped([tuple(place["at"]) for place in places if place["kind"] != NO_STONE])
    if genre == "kakuro":
        sums = {tuple(place["at"]): (max(place["second"], 0), max(place["number"], 0)) for place in places}
        clues: Clues = {cell: pair for cell, pair in sums.items() if any(pair)}
        return clues | {tuple(cell["at"]): "white" for cell in report["cells"] if cell["kind"] != SPLIT_CELL}
    clues = {tuple(place["at"]): place["number"] for place in places if place["number"] != -1}
    for border in report["borders"]:
        if border["way"]:
            clues[tuple(border["at"])] = "<" if border["way"] in SMALLER_FIRST else ">"
        elif border["kind"] and genre != "sudoku":
            clues[tuple(border["at"])] = "border"
    return clues | ({"count": report["count"]} if report["count"] else {})


def outcome_of(puzzle: Puzzle, link: str, report: Report | None) -> str:
    if link_to(puzzle_at(link)) != link:
        return "FAILED to come back"
    if report is None or (puzzle.genre in ("easy-as", "skyscrapers") and puzzle.clues):
        return "not in this pzpr"
    if our_clues(puzzle) != their_clues(puzzle.genre, report):
        return "FAILED: pzpr sees other clues"
    # The names are left out, as pzpr has an older one for Skyscrapers.
    ours, theirs = (address.split("/", 4)[4] for address in (link, report["address"]))
    if puzzle.genre == "kakuro":
        # A run with no sum: pzpr 0.10.1 reads today's spelling, but writes an older one.
        ours = ours.replace("-", "0").rstrip("/")
    slip = SLIPS.get(puzzle.genre)
    if slip and ours != theirs and ours.replace(slip, "") == theirs.replace(slip, ""):
        return "same clues, but pzpr misspells a number"
    if our_clues(puzzle_at(report["address"])) != our_clues(puzzle):
        return "FAILED: we see other clues"
    if ours != theirs and puzzle.genre != "hiroimono":
        return "FAILED: another link"
    return "agree"


def cases(genre: str, boards: int, random: Random) -> Iterator[Puzzle]:
    for path in sorted((SAMPLES / genre).glob("*.toml")):
        yield from puzzles_in(path.read_text(encoding="utf-8"))
    yield from (random_puzzle(genre, random) for _ in range(boards))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pzpr", type=Path)
    parser.add_argument("--boards", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    has_failed = False
    for genre in dict.fromkeys(form.genre for form in FORMS if form.is_written):
        puzzles = list(cases(genre, args.boards, Random(args.seed)))
        linked = [(puzzle, link) for puzzle in puzzles if (link := link_to(puzzle))]
        outcomes = Counter({"no link": len(puzzles) - len(linked)})
        reports = ask_pzpr(args.pzpr, [link for _, link in linked])
        for (puzzle, link), report in zip(linked, reports, strict=True):
            outcomes[outcome := outcome_of(puzzle, link, report)] += 1
            if outcome.startswith("FAILED"):
                has_failed = True
                print(outcome, link, report and report["address"])
        print(
            f"{genre:12}",
            ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common() if count),
        )
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
