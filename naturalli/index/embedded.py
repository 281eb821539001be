"""The embedded store: an index in a folder, read in place through memory maps."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from naturalli.index import nearest, postings, records
from naturalli.index.analysis import terms
from naturalli.index.arrays import Arrays
from naturalli.index.base import Hits, Query, Vectors
from naturalli.index.bm25 import Retriever
from naturalli.index.manifest import Manifest
from naturalli.index.segment import Segment
from naturalli.index.snapshot import Snapshot
from naturalli.index.vectors import DIMENSIONS, no_vectors, unit
from naturalli.search.store import Ids, Keys, Sentence

CACHED_SENTENCES = 20_000


class ArrayIndex:
    """The look-ups of an ``Index``, over arrays wherever they lie."""

    name: str
    has_vectors: bool
    _size: int

    @property
    def _length(self) -> int:
        """The number of terms in all the sentences."""
        raise NotImplementedError

    @property
    def _vector_tables(self) -> list[tuple[int, nearest.Table]]:
        raise NotImplementedError

    def _tables(self, kind: str) -> list[tuple[int, Arrays]]:
        """Each segment's first id, and its arrays of this kind."""
        raise NotImplementedError

    def texts(self, ids: Sequence[int]) -> list[str]:
        raise NotImplementedError

    def __len__(self) -> int:
        return self._size

    def holds(self, keys: Keys) -> NDArray[np.bool_]:
        wanted, found = postings.prefixes(keys), np.zeros(len(keys), bool)
        for _, arrays in self._tables("keys"):
            likely = np.flatnonzero(postings.passes(arrays["filter"], wanted) & ~found)
            found[likely] = postings.contains(arrays["table"], wanted[likely])
        return found

    def postings(self, keys: Keys) -> tuple[Ids, Ids]:
        wanted, none = postings.prefixes(keys), np.empty(0, np.int64)
        pairs = []
        for first, arrays in self._tables("keys"):
            likely = np.flatnonzero(postings.passes(arrays["filter"], wanted))
            positions, places = postings.matches(arrays["table"], wanted[likely])
            pairs.append((likely[positions], postings.rows_of(arrays["table"][places]) + first))
        if len(pairs) == 1:
            return pairs[0]
        positions, ids = (np.concatenate(column) for column in zip((none, none), *pairs, strict=True))
        order = np.argsort(positions, kind="stable")
        return positions[order], ids[order]

    def search(self, queries: Sequence[Query], k: int) -> list[Hits]:
        return self._retriever.search(queries, k)

    def frequencies(self, terms: Sequence[str]) -> Ids:
        return self._retriever.frequencies(terms)

    def cooccurrences(self, groups: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[Ids]:
        return self._retriever.cooccurrences(groups)

    def analysed(self, ids: Sequence[int]) -> list[list[str]]:
        return list(map(terms, self.texts(ids)))

    def nearest(self, vectors: Vectors, k: int) -> list[Hits]:
        if not self.has_vectors:
            raise no_vectors(self.name)
        return nearest.nearest(self._vector_tables, vectors, k)

    @cached_property
    def _retriever(self) -> Retriever:
        return Retriever(self._tables("terms"), self._size, self._length)


class EmbeddedIndex(ArrayIndex):
    """The index as it stood when it was opened, whatever is written to its folder afterwards."""

    def __init__(self, folder: Path, name: str | None = None) -> None:
        self.name = name or str(folder)
        self._snapshot = Snapshot(folder)
        self.recipe, self._size = self._snapshot.head.recipe, self._snapshot.head.sentences
        self.has_vectors = self.recipe.vectors is not None

    @property
    def manifest(self) -> Manifest:
        return self._snapshot.mapped()[0]

    @cached_property
    def segments(self) -> list[Segment]:
        return self._snapshot.mapped()[1]

    @property
    def lacks_vector_index(self) -> bool:
        """Whether it is of format 1, and so large that reading its vectors whole is slow."""
        old = isinstance(self._snapshot.head.manifest, Manifest)
        return old and any(segment.needs_vector_index for segment in self.segments)

    def __repr__(self) -> str:
        return f"<index {self.name}: {len(self):,} sentences>"

    def sentences(self, ids: Sequence[int]) -> list[Sentence]:
        return list(map(self._sentence, map(int, ids)))

    def texts(self, ids: Sequence[int]) -> list[str]:
        return [records.text_of(segment.records[row]) for segment, row in map(self._locate, map(int, ids))]

    def vectors(self, ids: Sequence[int]) -> Vectors:
        if not self.has_vectors:
            raise no_vectors(self.name)
        wanted, codes = np.asarray(ids, np.int64), np.zeros((len(ids), DIMENSIONS), np.int8)
        for first, segment in zip(self._firsts, self.segments, strict=False):
            here = np.flatnonzero((first <= wanted) & (wanted < first + len(segment)))
            codes[here] = segment.vectors.codes(wanted[here] - first)
        return unit(codes)

    @cached_property
    def _firsts(self) -> list[int]:
        return list(accumulate(map(len, self.segments), initial=0))

    @property
    def _length(self) -> int:
        return sum(segment.entry.length for segment in self.segments)

    @property
    def _vector_tables(self) -> list[tuple[int, nearest.Table]]:
        return [(first, segment.vectors) for first, segment in zip(self._firsts, self.segments, strict=False)]

    @cached_property
    def _sentence(self) -> Callable[[int], Sentence]:
        return lru_cache(CACHED_SENTENCES)(self._unpack)

    def _tables(self, kind: str) -> list[tuple[int, Arrays]]:
        return [(first, segment[kind]) for first, segment in zip(self._firsts, self.segments, strict=False)]

    def _locate(self, id: int) -> tuple[Segment, int]:
        if not 0 <= id < self._size:
            raise IndexError(f"{self.name} has no sentence {id}")
        number = bisect_right(self._firsts, id) - 1
        return self.segments[number], id - self._firsts[number]

    def _unpack(self, id: int) -> Sentence:
        segment, row = self._locate(id)
        return records.unpack(segment.records[row]).sentence(id, segment.document(row))
