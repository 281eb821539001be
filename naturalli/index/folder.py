"""An index's folder: who may write to it, and how a new manifest takes effect."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from naturalli.errors import StoreError
from naturalli.index.arrays import replace_file
from naturalli.index.manifest import MANIFEST, SEGMENT_FILE, Manifest, NewerFormat

LOCK = "naturalli-index.lock"
WORK = "naturalli-work"
"""The results of the work units of a build that has not finished."""


@contextmanager
def writing(folder: Path, wait: bool = False, name: str | None = None) -> Iterator[Path]:
    """Be the folder's one writer. The lock is the operating system's, so it ends with the process.

    Whatever happens, the files that the manifest does not name are deleted afterwards, except for saved work.
    """
    from filelock import FileLock, Timeout

    try:
        _refuse_strangers(folder)
        created = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / LOCK, timeout=-1 if wait else 0):
            with suppress_damage():
                Manifest.read(folder)
            try:
                yield folder
                forget_work(folder)
            finally:
                _sweep(folder)
                if created and os.listdir(folder) == [LOCK]:
                    shutil.rmtree(folder, ignore_errors=True)
    except Timeout:
        raise StoreError(
            "another process is writing this index", "Wait for it to finish.", file=name or folder
        ) from None
    except OSError as error:
        mend = "Free some space or check the folder's rights, then run the same command again: it resumes."
        raise StoreError(f"the index cannot be written: {error.strerror or error}", mend, file=folder) from error


@contextmanager
def suppress_damage() -> Iterator[None]:
    """A missing or damaged index may be replaced; one of a newer format may not."""
    try:
        yield
    except NewerFormat:
        raise
    except StoreError:
        pass


def commit(folder: Path, manifest: Manifest) -> None:
    """Make ``manifest`` current in one rename, once every file that it names is safely on the disk."""
    _sync(folder)
    replace_file(folder / MANIFEST, [manifest.dumps().encode()])
    _sync(folder)


def forget_work(folder: Path) -> None:
    shutil.rmtree(folder / WORK, ignore_errors=True)


def is_index(path: Path) -> bool:
    """Whether this is the folder of an index, finished or not."""
    return (path / MANIFEST).is_file() or (path / WORK).is_dir() or (path / LOCK).is_file()


def is_index_file(file: str) -> bool:
    """Whether a file belongs to an index, as one may that lies among the documents."""
    path = Path(file)
    return path.name in (MANIFEST, LOCK) or path.parent.name == WORK or bool(SEGMENT_FILE.fullmatch(path.name))


def _refuse_strangers(folder: Path) -> None:
    if not folder.exists() or (folder / MANIFEST).is_file():
        return
    own = (LOCK, WORK, ".DS_Store")
    if not folder.is_dir() or any(name not in own and not SEGMENT_FILE.fullmatch(name) for name in os.listdir(folder)):
        raise StoreError("this exists and is not an index", "Name a new or empty folder.", file=folder)


def _sweep(folder: Path) -> None:
    try:
        needed = {stored.name for stored in Manifest.read(folder).files} if (folder / MANIFEST).exists() else set()
    except StoreError:
        return  # with a good copy of the manifest, these files are an index again
    for name in set(os.listdir(folder)) - needed:
        if SEGMENT_FILE.fullmatch(name):
            with suppress(OSError):  # Windows keeps a file that a reader has mapped; the next write deletes it
                (folder / name).unlink()


def _sync(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
