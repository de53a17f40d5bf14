"""How long a piece of work may go on."""

import math
import threading
import time
from dataclasses import dataclass, replace


class OutOfTime(Exception):
    """The time ran out or the work was cancelled. Entry points turn this into a status."""


@dataclass(frozen=True)
class Budget:
    deadline: float
    cancel: threading.Event | None = None
    effort: float = math.inf
    """A cap on each search in CP-SAT's deterministic seconds, which do not depend on the machine's load."""

    @classmethod
    def of(cls, seconds: float, cancel: threading.Event | None = None) -> "Budget":
        return cls(time.monotonic() + seconds, cancel)

    @property
    def seconds_left(self) -> float:
        if self.cancel is not None and self.cancel.is_set():
            return 0.0
        return max(0.0, self.deadline - time.monotonic())

    def at_most(self, seconds: float) -> "Budget":
        return replace(self, deadline=min(self.deadline, time.monotonic() + seconds))

    def check(self) -> None:
        if not self.seconds_left:
            raise OutOfTime
