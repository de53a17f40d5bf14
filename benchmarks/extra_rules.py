"""Reads prints and simulated photos of fresh Sudokus with extra rules, with no genre given.

python -m benchmarks.extra_rules [RULE[+RULE]...] [--prints]
"""

import argparse
from collections import Counter
from dataclasses import replace

import cv2

import puzzlelens
from benchmarks.classics import solved_on
from benchmarks.samples import page_of
from solver.clues.extras import ALL_DOTS, rules_in
from solver.puzzle.puzzle import Puzzle
from tools.extra_rule_puzzles import RULES, make

GIVENS = 20


def print_of(puzzle: Puzzle) -> tuple[object, ...]:
    return puzzle.grid, puzzle.edges, puzzle.markings, rules_in(puzzle).keys() - {"no dot"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", metavar="RULE", default=RULES)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=200, help="lower seeds are for tuning")
    parser.add_argument("--prints", action="store_true", help="read the clean prints in place of the photos")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for rules in options.rules:
        seeds: dict[str, list[int]] = {}
        # Each rule has seeds of its own, or all would meet the same few cameras.
        first = options.first_seed + 1000 * sum(rules.encode())
        for seed in range(first, first + options.seeds):
            puzzle = make(rules.split("+"), seed, GIVENS)
            # The caption must not give away whether all dots are given.
            shown = replace(puzzle, options={k: v for k, v in puzzle.options.items() if k != ALL_DOTS.key})
            results = solved_on(page_of(shown, seed, options.prints), None, {})
            solved = next((each for each in results if each.status == "unique"), None)
            if solved is None:
                outcome = "not solved"
            elif solved.solution == puzzlelens.solve(puzzle).solution:
                outcome = "exact" if print_of(solved.puzzle) == print_of(puzzle) else "right answer"
            else:
                outcome = "other answer, with a doubt" if solved.doubts else "other answer, with no doubt"
            seeds.setdefault(outcome, []).append(seed)
        tally = Counter({outcome: len(own) for outcome, own in seeds.items()})
        missed = [seed for outcome, own in seeds.items() if outcome != "exact" for seed in own]
        print(f"{rules:24} {dict(tally)}; not exact: {missed}", flush=True)


if __name__ == "__main__":
    main()
