"""One visitor's slow work: run in the background, remembered, and cancelled once nobody is waiting for it."""

import logging
import threading
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from typing import Any, Generic, TypeVar

from solver.errors import PuzzleLensError
from solver.puzzle.marks import Marks

T = TypeVar("T")

AT_ONCE = 2
MOST_REMEMBERED = 2000


class Task(Generic[T]):
    def __init__(self, *, interruptible: bool) -> None:
        self.interruptible = interruptible
        self.cancel = threading.Event()
        self.finished = threading.Event()
        self.result: T | None = None
        self.error: str | None = None
        self.first: Marks | None = None
        """A solution that is known before the work is done."""

    def note_first(self, marks: Marks) -> None:
        self.first = marks

    @property
    def progress(self) -> tuple[bool, bool]:
        return self.finished.is_set(), self.first is not None


class Watch:
    """The tasks that one browser tab shows. A visitor may have several tabs."""

    def __init__(self) -> None:
        self._shown: dict[Task[Any], tuple[bool, bool]] = {}
        self._earlier: set[Task[Any]] = set()

    def begin_run(self) -> None:
        self._earlier, self._shown = self._earlier | set(self._shown), {}
        _WATCH.set(self)

    def show(self, task: Task[Any]) -> None:
        self._shown.setdefault(task, task.progress)

    def end_run(self) -> None:
        """Stops work that this run did not ask for, such as solving a puzzle that has since been edited."""
        for task in self._earlier.difference(self._shown):
            if task.interruptible and not task.finished.is_set():
                task.cancel.set()
        self._earlier = set()

    @property
    def is_waiting(self) -> bool:
        return any(not finished for finished, _ in self._shown.values())

    @property
    def has_news(self) -> bool:
        return any(task.progress != shown for task, shown in self._shown.items())


_WATCH: ContextVar[Watch | None] = ContextVar("watch", default=None)


class Tasks:
    def __init__(self) -> None:
        self._tasks: dict[Hashable, Task[Any]] = {}
        self._turns = threading.Semaphore(AT_ONCE)

    def get(
        self,
        key: Hashable,
        work: Callable[[Task[T]], T],
        *,
        interruptible: bool = True,
        patience: float = 0.3,
    ) -> Task[T]:
        """The task with this key, started if need be. Quick work is waited for, so that nothing flickers."""
        task = self._tasks.get(key)
        if task is None or task.cancel.is_set():
            task = self._tasks[key] = Task(interruptible=interruptible)
            if len(self._tasks) > MOST_REMEMBERED:
                self._tasks.pop(next(iter(self._tasks))).cancel.set()
            threading.Thread(target=self._run, args=(task, work), daemon=True).start()
            task.finished.wait(patience)
        if watch := _WATCH.get():
            watch.show(task)
        return task

    def forget(self) -> None:
        tasks, self._tasks = self._tasks, {}
        for task in tasks.values():
            task.cancel.set()

    def _run(self, task: Task[T], work: Callable[[Task[T]], T]) -> None:
        try:
            with self._turns:
                result = None if task.cancel.is_set() else work(task)
            # Work that was cut short looks like a timeout, which is not the answer to remember.
            if not task.cancel.is_set():
                task.result = result
        except PuzzleLensError as error:
            task.error = str(error)
        except Exception as error:
            logging.getLogger(__name__).exception("A background task failed")
            task.error = f"Something went wrong here: {error!r}"
        finally:
            task.finished.set()
