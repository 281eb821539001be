"""Named arrays in one immutable file, which is named for its checksum.

A file is the length of a JSON header, the header, and each array's bytes at a multiple of 64. Nothing in it is code.
"""

import json
import mmap
import os
import uuid
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import xxhash
from numpy.typing import NDArray

from naturalli.errors import StoreError

Arrays = Mapping[str, NDArray[Any]]

REBUILD = "Restore the index from a copy, or build it again with: naturalli index"
_ALIGNMENT = 64


class Stored(NamedTuple):
    """What a manifest says of a file."""

    name: str
    size: int


def serialise(arrays: Arrays) -> Iterator[Any]:
    """The pieces of a file that holds these arrays."""
    header = json.dumps([[name, array.dtype.str, array.shape] for name, array in arrays.items()]).encode()
    size = 0
    for piece in (len(header).to_bytes(8, "little") + header, *(a.reshape(-1).view(np.uint8) for a in arrays.values())):
        yield bytes(-size % _ALIGNMENT)
        yield piece
        size += -size % _ALIGNMENT + len(piece)


def deserialise(buffer: Any) -> Arrays:
    """Read-only views of the arrays in a file's bytes."""
    at = 8 + int.from_bytes(buffer[:8], "little")
    arrays = {}
    for name, dtype, shape in json.loads(buffer[8:at]):
        at += -at % _ALIGNMENT
        arrays[name] = np.frombuffer(buffer, dtype, int(np.prod(shape)), at).reshape(shape)
        at += arrays[name].nbytes
    return arrays


def replace_file(path: Path, pieces: Iterable[Any]) -> None:
    """Write beside ``path``, flush to the disk and rename, so that the file is whole or absent."""
    draft = path.with_name(f"{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("wb") as stream:
            for piece in pieces:
                stream.write(piece)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def store(folder: Path, kind: str, arrays: Arrays) -> Stored:
    """Write a file of arrays into ``folder``."""
    pieces, checksum = list(serialise(arrays)), xxhash.xxh3_128()
    for piece in pieces:
        checksum.update(piece)
    stored = Stored(f"{checksum.hexdigest()}.{kind}", sum(map(len, pieces)))
    replace_file(folder / stored.name, pieces)
    return stored


def unopened(path: Path, error: OSError) -> StoreError:
    return StoreError(f"cannot be opened: {error.strerror}", REBUILD, file=path)


class ArrayFile:
    """A mapped file. Its size is checked on opening and its checksum on first use. It outlives its deletion."""

    def __init__(self, folder: Path, stored: Stored) -> None:
        self.path = folder / stored.name
        try:
            with self.path.open("rb") as stream:
                if (size := os.fstat(stream.fileno()).st_size) != stored.size:
                    raise StoreError(f"is damaged: it has {size:,} bytes, not {stored.size:,}", REBUILD, file=self.path)
                self._map = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
        except OSError as error:
            raise unopened(self.path, error) from None

    @cached_property
    def arrays(self) -> Arrays:
        if xxhash.xxh3_128_hexdigest(self._map) != self.path.stem:
            raise StoreError("is damaged: its checksum is wrong", REBUILD, file=self.path)
        self.release()
        return deserialise(self._map)

    def release(self) -> None:
        """Stop counting the file's pages as this process's memory. They come back when they are next read."""
        if hasattr(mmap, "MADV_DONTNEED"):
            self._map.madvise(mmap.MADV_DONTNEED)


def join_blobs(name: str, blobs: list[bytes]) -> Arrays:
    """Byte strings as two arrays, for ``Blobs``."""
    starts = np.zeros(len(blobs) + 1, np.uint32)
    np.cumsum(np.fromiter(map(len, blobs), np.uint32, len(blobs)), out=starts[1:])
    return {name: np.frombuffer(b"".join(blobs), np.uint8), f"{name}.starts": starts}


class Blobs:
    """A list of byte strings, read in place."""

    def __init__(self, name: str, arrays: Arrays) -> None:
        self._data, self._starts = arrays[name].data, arrays[f"{name}.starts"].data

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> bytes:
        return self._data[self._starts[index] : self._starts[index + 1]].tobytes()

    def __iter__(self) -> Iterator[bytes]:
        return map(self.__getitem__, range(len(self)))
