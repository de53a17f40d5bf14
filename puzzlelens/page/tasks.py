"""One visitor's slow work: run in the background, remembered, and cancelled once nobody is waiting for it."""

import logging
import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from solver.errors import PuzzleLensError
from solver.puzzle.marks import Marks

T = TypeVar("T")

AT_ONCE = 2


class Task(Generic[T]):
    def __init__(self, *, interruptible: bool) -> None:
        self.interruptible = interruptible
        self.cancel = threading.Event()
        self.finished = threading.Event()
        self.result: T | None = None
        self.error: str | None = None
        self.first: Marks | None = None
        """A solution that is known before the work is done."""
        self.stopped = False
        """By the visitor."""

    def note_first(self, marks: Marks) -> None:
        self.first = marks

    def stop(self) -> None:
        if not self.finished.is_set():
            self.stopped = True
            if self.interruptible:
                self.cancel.set()

    @property
    def progress(self) -> tuple[bool, bool]:
        return self.finished.is_set(), self.first is not None


class Tasks:
    def __init__(self) -> None:
        self._tasks: dict[Hashable, Task[Any]] = {}
        self._shown: dict[Hashable, tuple[bool, bool]] = {}
        self._turns = threading.Semaphore(AT_ONCE)

    def get(
        self,
        key: Hashable,
        work: Callable[[Task[T]], T],
        *,
        interruptible: bool = True,
        patience: float = 0.5,
    ) -> Task[T]:
        """The task with this key, started if need be. Quick work is waited for, so that nothing flickers."""
        task = self._tasks.get(key)
        if task is None:
            task = self._tasks[key] = Task(interruptible=interruptible)
            threading.Thread(target=self._run, args=(task, work), daemon=True).start()
            task.finished.wait(patience)
        self._shown.setdefault(key, task.progress)
        return task

    def resume(self, task: Task[Any]) -> None:
        task.stopped = False
        if task.cancel.is_set():
            self._tasks = {key: other for key, other in self._tasks.items() if other is not task}

    def begin_run(self) -> None:
        self._shown = {}

    def end_run(self) -> None:
        """Drops work that this run did not ask for, such as solving a puzzle that has since been edited."""
        for key, task in list(self._tasks.items()):
            if key not in self._shown and task.interruptible and not task.finished.is_set():
                task.cancel.set()
                del self._tasks[key]

    def cancel_all(self) -> None:
        for task in self._tasks.values():
            task.cancel.set()

    @property
    def is_waiting(self) -> bool:
        return any(not finished for finished, _ in self._shown.values())

    @property
    def has_news(self) -> bool:
        return any(
            key in self._tasks and self._tasks[key].progress != shown for key, shown in self._shown.items()
        )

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
