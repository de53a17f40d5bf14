"""Addresses for one visitor's pictures and downloads. A file is made when it is asked for."""

from collections.abc import Callable, Hashable, Mapping
from hashlib import sha256
from typing import NamedTuple

KEPT_PATH = "/lens/kept"
MOST_LINKS = 3000

Query = Mapping[str, str]


class Offer(NamedTuple):
    name: str
    make: Callable[[Query], bytes]
    is_download: bool


class Links:
    def __init__(self) -> None:
        self._offers: dict[str, Offer] = {}

    def picture(self, subject: Hashable, make: Callable[[], bytes]) -> str:
        """Of a JPEG. Browsers keep it, so another picture needs another subject."""
        return self._offer(subject, Offer("picture.jpg", lambda query: make(), is_download=False))

    def download(self, subject: Hashable, name: str, make: Callable[[Query], bytes]) -> str:
        return self._offer(subject, Offer(name, make, is_download=True))

    def find(self, key: str) -> Offer | None:
        return self._offers.get(key)

    def _offer(self, subject: Hashable, offer: Offer) -> str:
        key = sha256(repr(subject).encode()).hexdigest()[:24]
        self._offers.pop(key, None)
        self._offers[key] = offer
        if len(self._offers) > MOST_LINKS:
            self._offers.pop(next(iter(self._offers)), None)
        return f"{KEPT_PATH}/{key}"
