"""Nearest neighbours by an inverted file: vectors lie in cells around k-means centres, and a query reads a few."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from naturalli.index.arrays import Arrays
from naturalli.index.base import Hits, Vectors
from naturalli.index.bm25 import best
from naturalli.index.vectors import DIMENSIONS, unit
from naturalli.search.store import Ids

Codes = NDArray[np.int8]

EXACT_ROWS = 20_000
"""A segment of up to this many vectors is read whole."""
SCANNED = 16_000
"""How many vectors a query reads from the larger segments together."""
_BLOCK = 1024
_QUERIES = 512


def vector_arrays(codes: Codes, clusters: tuple[Vectors, Ids] | None = None) -> Arrays:
    """Quantised vectors laid out by cell. ``clusters`` gives the centres and each row's cell, where they are known."""
    if len(codes) <= EXACT_ROWS:
        cells = np.arange(len(codes)) // _BLOCK
        centres = np.zeros((0, DIMENSIONS), np.float32)
    else:
        centres, cells = clusters or _cluster(codes)
    rows = np.argsort(cells, kind="stable")
    ordered = codes[rows]
    squares = np.einsum("ij,ij->i", ordered, ordered, dtype=np.int32)
    return {
        "codes": ordered,
        "scales": (np.maximum(squares, 1) ** -0.5).astype(np.float32),
        "rows": rows.astype(np.uint32),
        "slots": np.argsort(rows).astype(np.uint32),
        "centres": centres,
        "starts": np.concatenate([[0], np.cumsum(np.bincount(cells, minlength=len(centres)))]),
    }


def clusters_of(arrays: Arrays, kept: NDArray[np.bool_]) -> tuple[Vectors, Ids]:
    """The centres, and the cells of the rows that are kept."""
    return arrays["centres"], arrays["starts"].searchsorted(arrays["slots"][kept], "right") - 1


def _cluster(codes: Codes) -> tuple[Vectors, Ids]:
    """Spherical k-means on a seeded sample."""
    count = 2 * math.isqrt(len(codes))
    sample = codes[np.random.default_rng(0).permutation(len(codes))[: 40 * count]]
    centres = unit(sample[:count])
    for _ in range(6):
        cells = _assign(sample, centres)
        order = np.argsort(cells, kind="stable")
        used, starts = np.unique(cells[order], return_index=True)
        centres[used] = unit(np.add.reduceat(unit(sample[order]), starts))
    return centres, _assign(codes, centres)


def _assign(codes: Codes, centres: Vectors) -> Ids:
    blocks = (codes[start : start + _BLOCK].astype(np.float32) for start in range(0, len(codes), _BLOCK))
    return np.concatenate([(block @ centres.T).argmax(axis=1) for block in blocks])


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


class Neighbours:
    """The cells of all the segments, as one inverted file."""

    def __init__(self, segments: Sequence[tuple[int, Arrays]]) -> None:
        self._cells = [
            (first, arrays, slice(start, end))
            for first, arrays in sorted(segments, key=lambda segment: not len(segment[1]["centres"]))
            for start, end in zip(arrays["starts"][:-1].tolist(), arrays["starts"][1:].tolist(), strict=True)
        ]
        self._sizes = np.array([span.stop - span.start for _, _, span in self._cells], np.int64)
        self._centres = np.concatenate([np.zeros((0, DIMENSIONS), np.float32), *(a["centres"] for _, a in segments)])

    def nearest(self, vectors: Vectors, k: int) -> list[Hits]:
        vectors = np.asarray(vectors, np.float32)
        batches = (vectors[at : at + _QUERIES] for at in range(0, len(vectors), _QUERIES))
        with _blas().limit(limits=1):  # on products this small, threads only wait for each other
            return [hits for batch in batches for hits in self._scan(batch, k)]

    def _probed(self, vectors: Vectors, k: int) -> NDArray[np.bool_]:
        """The cells that each query reads: the closest, up to the budget, and all those that have no centre."""
        probed = np.ones((len(vectors), len(self._cells)), bool)
        order = np.argsort(-(vectors @ self._centres.T), axis=1)
        before = np.cumsum(self._sizes[order], axis=1) - self._sizes[order]
        np.put_along_axis(probed, order, before < max(SCANNED, 4 * k), axis=1)
        return probed

    def _scan(self, vectors: Vectors, k: int) -> list[Hits]:
        """Read each cell once, for all the queries that want it. A query's best ``k`` lie in its best ``k`` cells."""
        probed = self._probed(vectors, k) & (self._sizes > 0)
        peaks, scored = np.full(probed.shape, -np.inf, np.float32), {}
        for cell in np.flatnonzero(probed.any(axis=0)).tolist():
            first, arrays, span = self._cells[cell]
            askers = np.flatnonzero(probed[:, cell])
            block = vectors[askers] @ arrays["codes"][span].astype(np.float32).T
            block *= arrays["scales"][span]
            peaks[askers, cell] = block.max(axis=1)
            scored[cell] = arrays["rows"][span] + np.int64(first), block
        found, nothing = [], (np.empty(0, np.int64), np.empty(0, np.float32))
        for own, tops, places in zip(probed, peaks, probed.cumsum(axis=0, dtype=np.int32) - 1, strict=True):
            cells = np.flatnonzero(own)
            if 0 < k < len(cells):
                cells = cells[tops[cells] >= np.partition(tops[cells], -k)[-k]]
            pairs = [(scored[cell][0], scored[cell][1][places[cell]]) for cell in cells.tolist()]
            ids, scores = map(np.concatenate, zip(nothing, *pairs, strict=True))
            found.append(best(ids, scores, k))
        return found
