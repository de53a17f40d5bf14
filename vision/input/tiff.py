"""Finds the pages of a TIFF. Pillow decodes every tag on the way, in time that grows with their square."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

_BIG_TIFF = 43


def count_pages(data: bytes) -> int:
    return sum(1 for _ in _pointers(data))


def starting_at(data: bytes, number: int) -> bytes:
    """The same file with this page, counted from 1, as its first."""
    first = next(_pointers(data))
    wanted = next(islice(_pointers(data), number - 1, None))
    return b"".join((data[: first.start], data[wanted], memoryview(data)[first.stop :]))


def _pointers(data: bytes) -> Iterator[slice]:
    """Where the address of each page's directory is written. Each directory ends with that of the next."""
    order: Literal["little", "big"] = "little" if data[:2] == b"II" else "big"
    is_big = int.from_bytes(data[2:4], order) == _BIG_TIFF
    address_size, count_size, tag_size = (8, 8, 20) if is_big else (4, 2, 12)
    pointer = slice(address_size, 2 * address_size)
    seen = {0}
    while (address := int.from_bytes(data[pointer], order)) not in seen:
        if address >= len(data):
            raise EOFError("a page lies beyond the end of the file")
        seen.add(address)
        yield pointer
        end = address + count_size + tag_size * int.from_bytes(data[address : address + count_size], order)
        pointer = slice(end, end + address_size)
