"""An index's folder: who may write to it, and how a new manifest takes effect."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import xxhash

from naturalli.errors import StoreError
from naturalli.index.arrays import replace_file
from naturalli.index.leases import delete_unless_leased
from naturalli.index.manifest import HEAD, SEGMENT_FILE, Head, Manifest, NewerFormat

LOCK = "naturalli-index.lock"
WORK = "naturalli-work"
"""The results of the work units of a build that has not finished."""


@contextmanager
def writing(folder: Path, wait: bool = False, name: str | None = None) -> Iterator[Path]:
    """Be the folder's one writer. The lock is the operating system's, so it ends with the process.

    Whatever happens, the files that no state needs are deleted afterwards, except for saved work.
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
    data = manifest.dumps().encode()
    file = folder / f"{xxhash.xxh3_128_hexdigest(data)}.manifest"
    if not file.exists() or file.read_bytes() != data:  # a new copy would shed its readers' leases
        replace_file(file, [data])
    _sync(folder)
    replace_file(folder / HEAD, [Head(manifest.recipe, manifest.sentences, file.name).dumps().encode()])
    _sync(folder)


def forget_work(folder: Path) -> None:
    shutil.rmtree(folder / WORK, ignore_errors=True)


def is_index(path: Path) -> bool:
    """Whether this is the folder of an index, finished or not."""
    return (path / HEAD).is_file() or (path / WORK).is_dir() or (path / LOCK).is_file()


def is_index_file(file: str) -> bool:
    """Whether a file belongs to an index, as one may that lies among the documents."""
    path = Path(file)
    return path.name in (HEAD, LOCK) or path.parent.name == WORK or bool(SEGMENT_FILE.fullmatch(path.name))


def _refuse_strangers(folder: Path) -> None:
    if not folder.exists() or (folder / HEAD).is_file():
        return
    own = (LOCK, WORK, ".DS_Store")
    if not folder.is_dir() or any(name not in own and not SEGMENT_FILE.fullmatch(name) for name in os.listdir(folder)):
        raise StoreError("this exists and is not an index", "Name a new or empty folder.", file=folder)


def _sweep(folder: Path) -> None:
    """Keep the current state, and the older ones that readers have leased."""
    needed: set[str] = set()
    if (folder / HEAD).exists():
        try:
            head = Head.read(folder)
            needed = {str(head.manifest), *(stored.name for stored in head.manifest_in(folder).files)}
        except StoreError:
            return  # with a good copy of the manifest, these files are an index again
    for file in folder.glob("*.manifest"):
        if file.name not in needed and SEGMENT_FILE.fullmatch(file.name) and not delete_unless_leased(file):
            with suppress_damage():
                needed |= {file.name, *(stored.name for stored in Manifest.loads(file.read_bytes(), file).files)}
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
