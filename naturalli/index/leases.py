"""A reader's claim on a file, which keeps a writer from deleting it. It ends with the reader, or with its process."""

import os
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

if sys.platform != "win32":  # where a file that is open cannot be deleted anyway
    import fcntl


def lease(path: Path, holder: object) -> Callable[[], object]:
    """Keep the file for as long as ``holder`` lives, or until the result is called."""
    descriptor = os.open(path, os.O_RDONLY)
    end = weakref.finalize(holder, os.close, descriptor)
    if sys.platform != "win32":
        with suppress(OSError):  # a file system without locks has no writers either
            fcntl.flock(descriptor, fcntl.LOCK_SH)
    os.stat(path)  # a writer may have deleted it just before the lock
    return end


def delete_unless_leased(path: Path) -> bool:
    """Whether the file is now gone."""
    try:
        if sys.platform == "win32":
            path.unlink()
        else:
            with path.open("r+b") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                path.unlink()
    except OSError:
        return False
    return True
