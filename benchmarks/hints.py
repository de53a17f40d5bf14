"""How long `puzzlelens.hint` takes on 9x9 boards, at every stage from blank to finished.

    python -m benchmarks.hints

Each board is finished by following its hints. Times are CPU seconds, once everything is imported.
"""

import statistics
import time
from pathlib import Path

import puzzlelens
from solver.catalogue import genre_of
from solver.engine.answers import BREADTHS
from solver.engine.budget import Budget
from solver.engine.generator import Sparseness, generate
from solver.engine.model import Model
from solver.puzzle.atoms import marks_of
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle

TARGET_SECONDS = 0.3
SAMPLES = Path(__file__).parent.parent / "samples"
SPARSE_SEEDS = range(20)


def is_hard(puzzle: Puzzle) -> bool:
    model = Model(Budget.of(60), BREADTHS[0])
    genre_of(puzzle.genre).build(puzzle, model)
    return not model.is_settled


def boards() -> dict[str, list[Puzzle]]:
    def samples(genre: str) -> list[Puzzle]:
        return [puzzlelens.load(path) for path in sorted((SAMPLES / genre).glob("*.toml"))]

    def generated(sparseness: Sparseness, seeds: range) -> list[Puzzle]:
        return [generate("sudoku", size=(9, 9), seed=seed, sparseness=sparseness)[0] for seed in seeds]

    sparse = generated("sparse", SPARSE_SEEDS)
    return {
        "Sudoku, easy": generated("easy", range(2)),
        "Sudoku that singles do not finish": list(filter(is_hard, sparse)),
        "Sudoku samples, with extra rules": samples("sudoku"),
        "Killer Sudoku sample": samples("killer-sudoku"),
    }


def timed_hints(puzzle: Puzzle) -> list[tuple[float, puzzlelens.Hint]]:
    atoms, progress, timed = genre_of(puzzle.genre).atoms, Marks(), []
    while True:
        start = time.process_time()
        hint = puzzlelens.hint(puzzle, progress)
        if not hint.mark:
            return timed
        timed.append((time.process_time() - start, hint))
        progress = marks_of(atoms(progress) | atoms(hint.mark))


def main() -> None:
    for name, puzzles in boards().items():
        timed = [each for puzzle in puzzles for each in timed_hints(puzzle)]
        seconds = [taken for taken, _ in timed]
        slow = sum(taken >= TARGET_SECONDS for taken in seconds)
        print(
            f"{name}: {len(puzzles)} boards, {len(timed)} hints, median {statistics.median(seconds):.3f} s, "
            f"slowest {max(seconds):.2f} s, {slow} over the target, "
            f"{sum(bool(hint.working) for _, hint in timed)} with working"
        )


if __name__ == "__main__":
    main()
