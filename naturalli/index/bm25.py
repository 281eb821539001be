"""BM25 and word counts over the term tables of an index's segments, with Lucene's formula and constants."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar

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
CACHED_POSTINGS = 12_000_000
"""How many entries of the terms' lists are kept unpacked, at 12 bytes each."""
_LIST_OVERHEAD = 32
_SHARING = 32
"""Consecutive queries whose lists are loaded together."""
_SWEEP = 16
"""Zeroing one scattered element takes about as long as zeroing this many in a row."""
_SLACK = 1.001
"""Covers the rounding of a sum of scores."""
_TINY = np.finfo(np.float32).tiny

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
    heaviest: float


class Retriever:
    """Searches and counts. It keeps the lists of the latest terms, since questions share their commonest ones."""

    def __init__(self, segments: Sequence[tuple[int, Arrays]], sentences: int, length: int) -> None:
        """``segments`` pairs each table with its first id; ``length`` is the number of terms in all the sentences."""
        self._segments, self._size = segments, sentences
        longest = max((int(arrays["shapes"].max(initial=0)) for _, arrays in segments), default=0)
        shapes = np.arange(longest + 1)
        counts, relative = shapes & 255, (shapes >> 8) * sentences / max(length, 1)
        self._saturation = (counts / (counts + K1 * (1 - B + B * relative))).astype(np.float32)
        self._cache: dict[str, _List] = {}
        self._cached = 0

    def frequencies(self, words: Sequence[str]) -> Ids:
        counts = np.zeros(len(words), np.int64)
        for starts, ends in self._ranges(words):
            counts += ends - starts
        return counts

    def search(self, queries: Sequence[Query], k: int) -> list[Hits]:
        scorer, found = _Scorer(self._size), []
        for batch in _batches(queries):
            lists = self._lists([word for query in batch for word in chain(query.terms, *query.groups)])
            found += [scorer.search(query, lists, k) for query in batch]
        return found

    def cooccurrences(self, groups: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[Ids]:
        marks = np.zeros(self._size, "<u2")
        found = []
        for batch in _batches(groups):
            lists = self._lists([word for group in batch for word in chain(*group)])
            for rows, columns in batch:
                found.append(
                    _overlaps([lists[word].ids for word in rows], [lists[word].ids for word in columns], marks)
                )
        return found

    def _ranges(self, words: Sequence[str]) -> list[tuple[Ids, Ids]]:
        wanted = postings.prefixes(term_keys(words))
        return [postings.ranges(arrays["table"], wanted) for _, arrays in self._segments]

    def _lists(self, words: list[str]) -> dict[str, _List]:
        """At least these words' lists."""
        if self._cached > CACHED_POSTINGS:
            self._cache, self._cached = {}, 0
        lists = self._cache
        words = [word for word in dict.fromkeys(words) if word not in lists]
        spans = [list(map(slice, starts.tolist(), ends.tolist())) for starts, ends in self._ranges(words)]
        for word, *slices in zip(words, *spans, strict=True):
            count = sum(span.stop - span.start for span in slices)
            ids, weights, at = np.empty(count, np.int64), np.empty(count, np.float32), 0
            for (first, arrays), span in zip(self._segments, slices, strict=True):
                entries = arrays["table"][span]
                if len(entries):  # an id is its entry, less the prefix, plus the segment's first id
                    shift = np.uint64((first - int(entries[0] & ~postings.ROW)) % 2**64)
                    np.add(entries, shift, out=ids[at : at + len(entries)].view(np.uint64))
                    self._saturation.take(arrays["shapes"][span], out=weights[at : at + len(entries)], mode="wrap")
                    at += len(entries)
            weights *= math.log(1 + (self._size - count + 0.5) / (count + 0.5))
            lists[word] = _List(ids, weights, float(weights.max(initial=0)))
            self._cached += count + _LIST_OVERHEAD
        return lists


class _Scorer:
    """Scores queries a term at a time, into arrays over all the sentences.

    Only the sentences of a query's last group are ranked. The sum of its other terms stays in place for as long as
    the next queries share those, as the choices of a question share its stem.
    """

    def __init__(self, sentences: int) -> None:
        self._shared, self._own = np.zeros(sentences, np.float32), np.zeros(sentences, np.float32)
        self._marks = np.zeros(sentences, bool)
        self._summed: dict[str, int] = {}
        self._touched: list[_List] = []

    def search(self, query: Query, lists: dict[str, _List], k: int) -> Hits:
        counts = Counter(query.terms)
        *others, last = map(set, query.groups or [query.terms])
        own = {word: counts.pop(word) for word in list(counts) if word in last} if query.groups else {}
        if list(counts.items()) != list(self._summed.items()):
            _clear(self._shared, self._touched)
            self._summed, self._touched = counts, _add(self._shared, counts, lists)
        touched = _add(self._own, own, lists)
        needs_shared = counts.keys() in others
        filters = [[lists[word] for word in group] for group in others if group != counts.keys()]
        found, least = [Hits(np.empty(0, np.int64), np.empty(0, np.float32))], _TINY
        # The most that a sentence can score if it is in none of the lists so far.
        unseen = sum(lists[word].heaviest * query.terms.count(word) for word in set(query.terms))
        for word in sorted(last, key=lambda word: len(lists[word].ids)):
            if unseen * _SLACK < least:
                break
            ids, unseen = lists[word].ids, unseen - lists[word].heaviest * query.terms.count(word)
            for group in filters:
                ids = self._within(ids, group)
            scores = self._shared.take(ids)
            if needs_shared:
                kept = np.flatnonzero(scores > 0)
                ids, scores = ids.take(kept), scores.take(kept)
            if own:
                scores += self._own.take(ids)
            kept = np.flatnonzero(scores >= least)
            found.append(Hits(ids.take(kept), scores.take(kept)))
            if len(kept) > k > 0:
                least = np.partition(found[-1].scores, -k)[-k]
        _clear(self._own, touched)
        return best(
            np.concatenate([hits.ids for hits in found]), np.concatenate([hits.scores for hits in found]), k, len(last)
        )

    def _within(self, ids: Ids, group: list[_List]) -> Ids:
        for one in group:
            self._marks[one.ids] = True
        ids = ids[self._marks.take(ids)]
        _clear(self._marks, group)
        return ids


def _add(totals: NDArray[np.float32], counts: dict[str, int], lists: dict[str, _List]) -> list[_List]:
    for word, count in counts.items():
        ids, weights, _ = lists[word]
        np.add.at(totals, ids, weights if count == 1 else weights * count)
    return [lists[word] for word in counts]


def _clear(array: NDArray[Any], touched: list[_List]) -> None:
    if _SWEEP * sum(len(one.ids) for one in touched) > len(array):
        array.fill(0)
    else:
        for one in touched:
            array[one.ids] = 0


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
