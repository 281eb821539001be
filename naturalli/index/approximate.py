"""A large segment's vectors, in a Faiss index.

The vectors lie in cells around k-means centres. A query scans the nearest cells' product codes, of 48 bytes a vector,
and ranks the best of those again by a finer copy, of six bits a dimension. That copy stays in the mapped file.
"""

import io
import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from naturalli.index.arrays import Arrays
from naturalli.index.base import Hits, Vectors
from naturalli.index.bm25 import best
from naturalli.index.vectors import DIMENSIONS, Codes, quantise, unit
from naturalli.search.store import Ids

PROBED = 128
"""How many cells a query reads. Segments share them, but each has at least a third."""
SHORTLIST = 10
"""How many candidates are ranked again for each that Faiss returns."""
_RANGE = 0.22
"""The finer copy covers this much on either side of zero. It is fixed, so that merges add no further rounding."""
_BLOCK = 4096

if sys.platform == "darwin":  # Faiss and PyTorch each bring an OpenMP library, and the second would end the process
    os.environ.setdefault("KMP_DUPLICATE_LIB_OK", "True")


@contextmanager
def _one_thread() -> Iterator[None]:
    """So a build is repeatable, and a fork finds no thread pool. PyTorch may share the setting, and gets it back."""
    usual = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(1)
    try:
        yield
    finally:
        faiss.omp_set_num_threads(usual)


@_one_thread()
def trained(codes: Codes) -> Any:
    """An index of these vectors."""
    cells = 2 * math.isqrt(len(codes))
    coarse = faiss.index_factory(DIMENSIONS, f"IVF{cells},PQ96x4fs", faiss.METRIC_INNER_PRODUCT)
    coarse.cp.niter, coarse.cp.min_points_per_centroid = 6, 1
    coarse.train(unit(codes[np.random.default_rng(0).permutation(len(codes))[: 40 * cells]]))
    fine = faiss.IndexScalarQuantizer(DIMENSIONS, faiss.ScalarQuantizer.QT_6bit, faiss.METRIC_INNER_PRODUCT)
    fine.train(np.full((2, DIMENSIONS), [[-_RANGE], [_RANGE]], np.float32))
    index = faiss.IndexRefine(coarse, fine)
    for start in range(0, len(codes), _BLOCK):
        index.add(unit(codes[start : start + _BLOCK]))
    return index


def arrays_of(index: Any) -> Arrays:
    file = io.BytesIO()
    faiss.write_index(index, faiss.PyCallbackIOWriter(file.write))
    return {"faiss": np.frombuffer(file.getbuffer(), np.uint8)}


@_one_thread()
def trimmed(arrays: Arrays, kept: NDArray[np.bool_]) -> Arrays:
    """The arrays of the marked rows, numbered afresh. They stay in their cells, which is quicker than a build."""
    index = faiss.read_index(faiss.PyCallbackIOReader(io.BytesIO(arrays["faiss"].data).read))
    doomed, numbers = faiss.IDSelectorBatch(np.flatnonzero(~kept)), np.cumsum(kept) - 1
    index.base_index.remove_ids(doomed)
    index.refine_index.remove_ids(doomed)
    index.ntotal = index.refine_index.ntotal
    cells = faiss.extract_index_ivf(index.base_index).invlists
    for cell in range(cells.nlist):
        if size := cells.list_size(cell):
            ids = faiss.rev_swig_ptr(cells.get_ids(cell), size)
            ids[:] = numbers[ids]
    return arrays_of(index)


class Approximate:
    def __init__(self, arrays: Arrays) -> None:
        self._file = arrays["faiss"]  # the index points into it
        self._index = faiss.read_index(faiss.ZeroCopyIOReader(faiss.swig_ptr(self._file), len(self._file)))

    def __len__(self) -> int:
        return self._index.ntotal

    @_one_thread()
    def nearest(self, vectors: Vectors, k: int, share: float = 1) -> list[Hits]:
        """Each query runs alone. In a batch, its neighbours would decide the ties among its candidates."""
        cells = faiss.SearchParametersIVF(nprobe=math.ceil(PROBED * max(share, 1 / 3)))
        effort, found = faiss.IndexRefineSearchParameters(k_factor=SHORTLIST, base_index_params=cells), []
        for vector in vectors:
            rows = self._index.search(vector[None], 2 * k or 1, params=effort)[1]
            rows = rows[rows >= 0]  # Faiss ranks by products, and rounding has changed the lengths a little
            found.append(best(rows, unit(self._index.reconstruct_batch(rows)) @ vector, k))
        return found

    @_one_thread()
    def codes(self, rows: Ids) -> Codes:
        codes = np.empty((len(rows), DIMENSIONS), np.int8)
        for start in range(0, len(rows), _BLOCK):
            codes[start : start + _BLOCK] = quantise(self._index.reconstruct_batch(rows[start : start + _BLOCK]))
        return codes
