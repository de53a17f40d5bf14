"""Stamps a result with the input that it came from, so that a later run knows which files are its own."""

import hashlib
import os
import struct
import zlib

from puzzlelens.files.sources import Source

_PNG_END_BYTES = 12


def stamped(data: bytes, source: Source) -> bytes:
    """A PNG, JPEG or PDF with a comment added. Other files stay as they are."""
    stamp = _stamp(source)
    if data.startswith(b"\x89PNG"):
        chunk = b"tEXtComment\0" + stamp
        framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        return data[:-_PNG_END_BYTES] + framed + data[-_PNG_END_BYTES:]
    if data.startswith(b"\xff\xd8"):
        # The JFIF header must stay first.
        at = 4 + int.from_bytes(data[4:6])
        return data[:at] + b"\xff\xfe" + struct.pack(">H", len(stamp) + 2) + stamp + data[at:]
    if data.startswith(b"%PDF"):
        # Nothing after this point is found by its offset.
        at = data.rindex(b"startxref")
        return data[:at] + b"%" + stamp + b"\n" + data[at:]
    return data


def is_from(data: bytes, source: Source) -> bool:
    return _stamp(source) in data


def _stamp(source: Source) -> bytes:
    """A digest, so that a picture that is passed on does not give away the user's folders."""
    place = source.name if source.is_link else os.path.realpath(source.name)
    return b"puzzlelens input " + hashlib.sha256(os.fsencode(place)).hexdigest()[:32].encode()
