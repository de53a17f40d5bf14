"""Every visitor's desk, known by a secret in their cookie. It is all in memory, bounded, and forgotten."""

import re
import secrets
import threading
import time

from puzzlelens.page.state.desk import Desk

COOKIE = "puzzlelens"
KEPT_HOURS = 24
MOST_BYTES_IN_ALL = 1_000_000_000
MOST_EMPTY_DESKS = 500
_SWEEP_SECONDS = 600


def new_token() -> str:
    return secrets.token_hex(24)


def is_token(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{48}", text))


class Visitors:
    def __init__(self) -> None:
        self._desks: dict[str, tuple[Desk, float]] = {}
        self._lock = threading.RLock()
        self._sweeper = threading.Thread(target=self._keep_sweeping, daemon=True)

    def visit(self, token: str) -> Desk:
        with self._lock:
            if not self._sweeper.is_alive():
                self._sweeper.start()
            desk = self.find(token) or Desk(self.room)
            self._desks[token] = desk, time.time()
            self.sweep(time.time())
            return desk

    def find(self, token: str) -> Desk | None:
        return self._desks.get(token, (None,))[0]

    def room(self) -> int:
        """In bytes. When there is none, new files are refused, and nobody's are dropped."""
        with self._lock:
            return MOST_BYTES_IN_ALL - sum(desk.size for desk, _ in self._desks.values())

    def sweep(self, now: float) -> None:
        with self._lock:
            newest = sorted(self._desks, key=lambda token: -self._desks[token][1])
            empty = [token for token in newest if not self._desks[token][0].files]
            old = (token for token in newest if now - self._desks[token][1] > KEPT_HOURS * 3600)
            for token in {*old, *empty[MOST_EMPTY_DESKS:]}:
                self._desks.pop(token)[0].forget()

    def _keep_sweeping(self) -> None:
        while True:
            time.sleep(_SWEEP_SECONDS)
            self.sweep(time.time())


VISITORS = Visitors()
