"""What one line's runs settle by themselves. A line is a set of bits, with its first cell lowest."""

from collections import deque
from collections.abc import Callable, Sequence

from solver.engine.budget import Budget

Options = tuple[int, int]
"""The cells of a line that may be shaded, and those that may be empty."""


def fitting_starts(may_shade: int, length: int) -> int:
    """Where `length` cells in a row may all be shaded."""
    covered = 1
    while covered < length:
        step = min(covered, length - covered)
        may_shade &= may_shade >> step
        covered += step
    return may_shade


def covered_from(starts: int, length: int) -> int:
    covered = 1
    while covered < length:
        step = min(covered, length - covered)
        starts |= starts << step
        covered += step
    return starts


def _onward(places: int, may_skip: int) -> int:
    """The places reached by passing over empty cells. The carry of an addition does the walking."""
    return places | ((places & may_skip) + may_skip) ^ may_skip


def _backward(places: int, may_skip: int) -> int:
    step = 1
    while (more := places | (places >> step) & may_skip) != places:
        places, may_skip, step = more, may_skip & may_skip >> step, 2 * step
    return places


def ordered_starts(runs: Sequence[int], size: int, options: Options) -> tuple[list[int], int]:
    """Where each run starts in some arrangement of the whole line, and the cells empty in some."""
    # With one more empty cell at the end, every run is followed by a gap.
    may_shade, may_skip = options[0], options[1] | 1 << size
    reached = [_onward(1, may_skip)]
    starts = []
    for length in runs:
        starts.append(reached[-1] & fitting_starts(may_shade, length) & may_skip >> length)
        reached.append(_onward(starts[-1] << length + 1, may_skip))
    finishing = _backward(1 << size + 1, may_skip)
    empty = reached[-1] & finishing >> 1 & may_skip
    for index in reversed(range(len(runs))):
        starts[index] &= finishing >> runs[index] + 1
        finishing = _backward(starts[index], may_skip)
        empty |= starts[index] << runs[index] | reached[index] & finishing >> 1 & may_skip
    return starts, empty & (1 << size) - 1


def in_order(runs: Sequence[int], size: int, options: Options) -> Options:
    starts, empty = ordered_starts(runs, size, options)
    shaded = 0
    for places, length in zip(starts, runs, strict=True):
        shaded |= covered_from(places, length)
    return shaded, empty


def solve_lines(
    clues: Sequence[Sequence[int]],
    height: int,
    narrow: Callable[[Sequence[int], int, Options], Options],
    budget: Budget,
) -> list[Options] | None:
    """Narrow rows, then columns, until none changes. None if some line cannot be drawn."""
    sizes = [len(clues) - height] * height + [height] * (len(clues) - height)
    options = [((1 << size) - 1, (1 << size) - 1) for size in sizes]
    waiting, is_waiting = deque(range(len(clues))), [True] * len(clues)
    while waiting:
        budget.check()
        line = waiting.popleft()
        is_waiting[line] = False
        before = options[line]
        shaded, empty = options[line] = narrow(clues[line], sizes[line], before)
        if shaded | empty != (1 << sizes[line]) - 1:
            return None
        first_crossing, own_bit = (height, 1 << line) if line < height else (0, 1 << line - height)
        settled = before[0] & before[1] & ~(shaded & empty)
        while settled:
            bit = settled & -settled
            settled ^= bit
            crossing = first_crossing + bit.bit_length() - 1
            may_shade, may_skip = options[crossing]
            options[crossing] = (
                (may_shade, may_skip & ~own_bit) if shaded & bit else (may_shade & ~own_bit, may_skip)
            )
            if not is_waiting[crossing]:
                is_waiting[crossing] = True
                waiting.append(crossing)
    return options
