"""BM25 and word counts over the term tables of an index's segments, with Lucene's formula and constants."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
import xxhash
from numpy.typing import NDArray

from naturalli.index import postings
from naturalli.index.analysis import terms
from naturalli.index.arrays import Arrays
from naturalli.index.base import Hits, Query
from naturalli.index.postings import Entries
from naturalli.search.store import Ids, Keys

K1, B = 1.2, 0.75
_SHARING = 32
"""Consecutive queries that share the lists that they load."""

T = TypeVar("T")


def term_keys(words: Sequence[str]) -> Keys:
    return np.array([xxhash.xxh3_64_intdigest(word.encode()) for word in words], np.uint64)


def term_entries(texts: Sequence[str]) -> Entries:
    """An unsorted entry for each occurrence of a term."""
    return postings.entries([term_keys(terms(text)) for text in texts])


def term_arrays(occurrences: Entries) -> Arrays:
    """A sorted table, and beside each entry its shape: the sentence's length times 256, plus the term's count."""
    ordered = np.sort(occurrences)
    starts = postings.starts_of_runs(ordered)
    table, counts = ordered[starts], np.diff(starts, append=len(ordered))
    lengths = np.bincount(postings.rows_of(ordered))[postings.rows_of(table)]
    return {"table": table, "shapes": (np.minimum(lengths, 255) << 8 | np.minimum(counts, 255)).astype(np.uint16)}


def occurrences(arrays: Arrays) -> Entries:
    """The inverse of ``term_arrays``."""
    return np.repeat(arrays["table"], arrays["shapes"] & 255)


def best(ids: Ids, scores: NDArray[np.float32], k: int, repeats: int = 1) -> Hits:
    """The ``k`` best of ids that each stand at most ``repeats`` times, with one score."""
    if 0 < k * repeats < len(ids):
        kept = np.flatnonzero(scores >= np.partition(scores, -k * repeats)[-k * repeats])
        ids, scores = ids[kept], scores[kept]
    order = np.lexsort((ids, -scores))
    if repeats > 1:
        order = order[postings.starts_of_runs(ids[order].view(np.uint64))]
    return Hits(ids[order[:k]], scores[order[:k]])


class _List(NamedTuple):
    ids: Ids
    weights: NDArray[np.float32]


class Retriever:
    """Scores a term at a time into one array over all the sentences."""

    def __init__(self, segments: Sequence[tuple[int, Arrays]], sentences: int, length: int) -> None:
        """``segments`` pairs each table with its first id; ``length`` is the number of terms in all the sentences."""
        self._segments, self._size = segments, sentences
        longest = max((int(arrays["shapes"].max(initial=0)) for _, arrays in segments), default=0)
        shapes = np.arange(longest + 1)
        counts, relative = shapes & 255, (shapes >> 8) * sentences / max(length, 1)
        self._saturation = (counts / (counts + K1 * (1 - B + B * relative))).astype(np.float32)

    def frequencies(self, words: Sequence[str]) -> Ids:
        counts = np.zeros(len(words), np.int64)
        for starts, ends in self._ranges(words):
            counts += ends - starts
        return counts

    def search(self, queries: Sequence[Query], k: int) -> list[Hits]:
        totals, marks = np.zeros(self._size, np.float32), np.zeros(self._size, bool)
        found = []
        for batch in _batches(queries):
            lists = self._lists([word for query in batch for word in chain(query.terms, *query.groups)], True)
            found += [_search(query, lists, k, totals, marks) for query in batch]
        return found

    def cooccurrences(self, groups: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[Ids]:
        marks = np.zeros(self._size, "<u2")
        found = []
        for batch in _batches(groups):
            lists = self._lists([word for group in batch for word in chain(*group)], False)
            for rows, columns in batch:
                found.append(
                    _overlaps([lists[word].ids for word in rows], [lists[word].ids for word in columns], marks)
                )
        return found

    def _ranges(self, words: Sequence[str]) -> list[tuple[Ids, Ids]]:
        wanted = postings.prefixes(term_keys(words))
        return [postings.ranges(arrays["table"], wanted) for _, arrays in self._segments]

    def _lists(self, words: list[str], weighted: bool) -> dict[str, _List]:
        words = list(dict.fromkeys(words))
        spans = [list(map(slice, starts.tolist(), ends.tolist())) for starts, ends in self._ranges(words)]
        lists = {}
        for word, *slices in zip(words, *spans, strict=True):
            count = sum(span.stop - span.start for span in slices)
            ids, weights, at = np.empty(count, np.int64), np.empty(count * weighted, np.float32), 0
            for (first, arrays), span in zip(self._segments, slices, strict=True):
                entries = arrays["table"][span]
                if len(entries):  # an id is its entry, less the prefix, plus the segment's first id
                    shift = np.uint64((first - int(entries[0] & ~postings.ROW)) % 2**64)
                    np.add(entries, shift, out=ids[at : at + len(entries)].view(np.uint64))
                    if weighted:
                        self._saturation.take(arrays["shapes"][span], out=weights[at : at + len(entries)], mode="wrap")
                    at += len(entries)
            weights *= math.log(1 + (self._size - count + 0.5) / (count + 0.5))
            lists[word] = _List(ids, weights)
        return lists


def _search(
    query: Query, lists: dict[str, _List], k: int, totals: NDArray[np.float32], marks: NDArray[np.bool_]
) -> Hits:
    counts = Counter(query.terms)
    for word, count in counts.items():
        ids, weights = lists[word]
        np.add.at(totals, ids, weights if count == 1 else weights * count)
    groups = [[lists[word].ids for word in dict.fromkeys(group)] for group in query.groups or [list(counts)]]
    smallest, *others = sorted(groups, key=lambda group: sum(map(len, group)))
    candidates = np.concatenate([np.empty(0, np.int64), *smallest])
    for group in others:
        for ids in group:
            marks[ids] = True
        candidates = candidates[marks.take(candidates)]
        for ids in group:
            marks[ids] = False
    hits = best(candidates, totals.take(candidates), k, len(smallest))
    for word in counts:
        totals[lists[word].ids] = 0
    scored = hits.scores > 0
    return Hits(hits.ids[scored], hits.scores[scored])


def _overlaps(rows: list[Ids], columns: list[Ids], marks: NDArray[np.uint16]) -> Ids:
    """Give each of 16 rows a bit in its sentences' marks, then count the bits in each column's sentences."""
    counts = np.zeros((len(rows), len(columns)), np.int64)
    for first in range(0, len(rows), 16):
        block = rows[first : first + 16]
        for bit, ids in enumerate(block):
            np.add.at(marks, ids, np.uint16(1 << bit))
        for column, ids in enumerate(columns):
            seen = marks.take(ids)
            bits = np.unpackbits(seen[seen != 0].view(np.uint8), bitorder="little").reshape(-1, 16)
            counts[first : first + 16, column] = bits.sum(axis=0, dtype=np.int32)[: len(block)]
        for ids in block:
            marks[ids] = 0
    return counts


def _batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + _SHARING] for start in range(0, len(items), _SHARING))
