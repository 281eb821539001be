"""Look-ups from 64-bit keys to rows, in one sorted array.

An entry is 44 bits of a key above the 20 bits of a row, so sorting the entries builds the table. Among 25 million
entries, about one absent key in a million finds a row; the search confirms each hit against the row's tree.
"""

from collections.abc import Sequence

import numpy as np
import xxhash
from numpy.typing import NDArray

from naturalli.search.store import Ids, Keys

Entries = NDArray[np.uint64]

ROW_BITS = 20
MAX_ROWS = 1 << ROW_BITS
ROW = np.uint64(MAX_ROWS - 1)

_SPREAD = np.uint64(0x9E3779B97F4A7C15)
_FILTER_BITS_PER_KEY = 10
_PATTERNS = np.array(
    [sum({1 << (byte & 63) for byte in xxhash.xxh32_digest(n.to_bytes(2, "little"))}) for n in range(4096)], np.uint64
)


def prefixes(keys: Keys) -> Entries:
    """Each key's entry for row 0."""
    return (np.asarray(keys, np.uint64) * _SPREAD) & ~ROW


def entries(keys: Sequence[Keys]) -> Entries:
    """The unsorted entries of rows that have these keys."""
    rows = np.repeat(np.arange(len(keys), dtype=np.uint64), [len(row) for row in keys])
    return prefixes(np.concatenate([np.empty(0, np.uint64), *keys])) | rows


def rows_of(table: Entries) -> Ids:
    return (table & ROW).view(np.int64)


def starts_of_runs(ordered: Entries) -> Ids:
    """Where each run of equal values starts."""
    return np.flatnonzero(np.concatenate([np.ones(min(len(ordered), 1), bool), ordered[1:] != ordered[:-1]]))


def ranges(table: Entries, wanted: Entries) -> tuple[Ids, Ids]:
    """Where each prefix's entries start and end in a sorted table."""
    order = wanted.argsort()  # neighbouring searches share cache lines
    starts, ends = np.empty((2, len(wanted)), np.int64)
    starts[order], ends[order] = table.searchsorted(wanted[order]), table.searchsorted(wanted[order] | ROW, "right")
    return starts, ends


def matches(table: Entries, wanted: Entries) -> tuple[Ids, Ids]:
    """Pairs of a position in ``wanted`` and the position in ``table`` of an entry with that prefix."""
    starts, ends = ranges(table, wanted)
    counts = ends - starts
    places = np.repeat(starts - (np.cumsum(counts) - counts), counts)
    places += np.arange(len(places))
    return np.repeat(np.arange(len(wanted)), counts), places


def contains(table: Entries, wanted: Entries) -> NDArray[np.bool_]:
    """Whether a sorted table has each prefix."""
    found = np.zeros(len(wanted), bool)
    if len(table):
        order = wanted.argsort()  # neighbouring searches share cache lines
        ordered = wanted[order]
        found[order] = (table.take(table.searchsorted(ordered), mode="clip") ^ ordered) <= ROW
    return found


def distinct(table: Entries) -> Entries:
    """The prefixes of a sorted table, once each."""
    stripped = table & ~ROW
    return stripped[starts_of_runs(stripped)]


def empty_filter(keys: int) -> Entries:
    """A Bloom filter for so many keys, each of which sets up to four bits of one word. It passes 1 or 2% of others."""
    return np.zeros(2 << (keys * _FILTER_BITS_PER_KEY >> 7).bit_length(), np.uint64)


def filter_words(bloom: Entries, wanted: Entries) -> Ids:
    """The word of the filter that answers for each prefix."""
    return (wanted >> np.uint64(65 - len(bloom).bit_length())).view(np.int64)


def fill_filter(bloom: Entries, wanted: Entries) -> None:
    np.bitwise_or.at(bloom, filter_words(bloom, wanted), _patterns(wanted))


def passes(bloom: Entries, wanted: Entries) -> NDArray[np.bool_]:
    """False for the prefixes that were surely never put in the filter."""
    patterns = _patterns(wanted)
    return bloom.take(filter_words(bloom, wanted)) & patterns == patterns


def key_arrays(unsorted: Entries) -> dict[str, Entries]:
    """A sorted table and its filter."""
    table = np.sort(unsorted)
    keys = distinct(table)
    bloom = empty_filter(len(keys))
    fill_filter(bloom, keys)
    return {"table": table, "filter": bloom}


def _patterns(wanted: Entries) -> Entries:
    return _PATTERNS.take((wanted.view(np.int64) >> ROW_BITS) & (len(_PATTERNS) - 1))
