"""Writes a file whole or not at all."""

import errno
import os
import shutil
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """A write that fails leaves the earlier file as it was."""
    if path.exists() and not path.is_file():
        # A pipe or a device, such as /dev/stdout, must not be renamed over.
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    target.parent.mkdir(parents=True, exist_ok=True)
    # Not `tempfile`, whose files only their owner may read.
    draft = target.with_name(f".puzzlelens-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
