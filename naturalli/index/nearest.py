"""A segment's vectors, and the nearest of them. A small segment is read whole, and never loads Faiss."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from naturalli.index.arrays import Arrays
from naturalli.index.base import Hits, Vectors
from naturalli.index.bm25 import best
from naturalli.index.vectors import Codes
from naturalli.search.store import Ids

EXACT_ROWS = 20_000
"""A segment of up to this many vectors is read whole."""
_BLOCK = 1024
_QUERIES = 512


class Table(Protocol):
    def __len__(self) -> int: ...

    def nearest(self, vectors: Vectors, k: int, share: float = 1) -> list[Hits]:
        """For each vector, at most ``k`` rows and their cosines. ``share`` is this table's part of the index."""

    def codes(self, rows: Ids) -> Codes:
        """These rows' quantised vectors."""


def vector_arrays(codes: Codes) -> Arrays:
    if len(codes) <= EXACT_ROWS:
        squares = np.einsum("ij,ij->i", codes, codes, dtype=np.int32)
        return {"codes": codes, "scales": (np.maximum(squares, 1) ** -0.5).astype(np.float32)}
    from naturalli.index import approximate

    index = approximate.trained(codes)
    del codes  # a writer's memory peaks here
    return approximate.arrays_of(index)


def trimmed(arrays: Arrays, kept: NDArray[np.bool_]) -> Arrays:
    """The arrays of the marked rows."""
    if "faiss" not in arrays or kept.sum() <= EXACT_ROWS:
        return vector_arrays(table_of(arrays).codes(np.flatnonzero(kept)))
    from naturalli.index import approximate

    return approximate.trimmed(arrays, kept)


def table_of(arrays: Arrays) -> Table:
    if "faiss" not in arrays:
        return Exact(arrays)
    from naturalli.index.approximate import Approximate

    return Approximate(arrays)


def nearest(tables: Sequence[tuple[int, Table]], vectors: Vectors, k: int) -> list[Hits]:
    """The best of all the tables, each of which comes with its first id."""
    vectors, total = np.asarray(vectors, np.float32), sum(len(table) for _, table in tables) or 1
    found = [[Hits(np.empty(0, np.int64), np.empty(0, np.float32))] for _ in vectors]
    for first, table in tables:
        for own, (rows, scores) in zip(found, table.nearest(vectors, k, len(table) / total), strict=True):
            own.append(Hits(rows + first, scores))
    return [best(np.concatenate([h.ids for h in own]), np.concatenate([h.scores for h in own]), k) for own in found]


class Exact:
    def __init__(self, arrays: Arrays) -> None:
        order = arrays.get("slots", slice(None))  # format 1 kept the rows in another order
        self._codes, self._scales = arrays["codes"][order], arrays["scales"][order]

    def __len__(self) -> int:
        return len(self._codes)

    def nearest(self, vectors: Vectors, k: int, share: float = 1) -> list[Hits]:
        rows, found = np.arange(len(self._codes)), []
        for batch in np.split(vectors, range(_QUERIES, len(vectors), _QUERIES)):
            cosines = np.empty((len(batch), len(rows)), np.float32)
            with _blas().limit(limits=1):  # on products this small, threads only wait for each other
                for at in range(0, len(rows), _BLOCK):
                    cosines[:, at : at + _BLOCK] = batch @ self._codes[at : at + _BLOCK].astype(np.float32).T
            found += [best(rows, own * self._scales, k) for own in cosines]
        return found

    def codes(self, rows: Ids) -> Codes:
        return self._codes[rows]


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
