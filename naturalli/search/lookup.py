"""Narrows a knowledge base to the few sentences that may prove or refute each claim, in a fixed number of requests."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from naturalli.logic import node as n
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.search import kernel
from naturalli.search.keys import GOVERNOR, NEGATIVE, Entry, skeleton, word_hash
from naturalli.search.settings import Settings
from naturalli.search.store import Keys, Store

LARGE = 5_000
"""From this many sentences on, loose matches are too many to try."""
MOST_CANDIDATES = 6
MUTATION_COST = 3.0
"""The most that the mutations of one claim may cost together."""
_PER_LINK = 0.1
_LEXICAL = {n.NOUN: "n", n.NAME: "n", n.VERB: "v", n.ADJECTIVE: "a", n.ADVERB: "r"}

Mask = NDArray[np.bool_]


class Query(NamedTuple):
    """A clause to look up, and for its words the further ones that the knowledge base's own sentences link them to."""

    clause: Node
    linked: Mapping[str, Sequence[str]]


class Candidates(NamedTuple):
    ids: list[int]
    """The most promising first."""
    missing: list[Entry]
    """The required words whose edges no sentence has."""


class Lookup:
    def __init__(self, grammar: Grammar, settings: Settings) -> None:
        self.grammar, self.settings = grammar, settings
        self._mutations = lru_cache(1 << 16)(self._find_mutations)

    def _find_mutations(self, word: str, pos: str, width: int) -> tuple[Keys, kernel.Costs]:
        """The word, and the nearest of those that a premise may have in its place."""
        related = (
            self.grammar.lexicon.neighbours(word, _LEXICAL[pos], width) if pos in _LEXICAL and word != "be" else ()
        )
        words, costs = zip((word, 0.0), *((other, _PER_LINK * (1 + far)) for other, far in related), strict=True)
        scaled = np.array(costs, np.float32) * self.settings.costs["word"]
        return np.array([word_hash(other) for other in words], np.uint64), scaled

    def slots(self, query: Query, entries: list[Entry], width: int) -> list[kernel.Slot]:
        negative = any(child.is_not for child in query.clause.children)
        slots: list[kernel.Slot] = []
        governors: list[Keys] = []
        for entry in entries:
            words, costs = self._mutations(entry.word, entry.pos, width if entry.pos != n.VERB else min(width, 24))
            if linked := query.linked.get(entry.word):
                words = np.append(words, np.array([word_hash(word) for word in linked], np.uint64))
                costs = np.append(costs, np.full(len(linked), self.settings.costs["premise"], np.float32))
            above = governors[entry.parent] if entry.parent >= 0 else _ROOT
            edges = above[:, None] + (words + word_hash(f"\0{entry.label}"))
            governors.append(words * GOVERNOR)
            deletion = self.settings.costs["deletion"] if entry.restricts or (negative and entry.optional) else inf
            slots.append(kernel.Slot(entry.parent, edges, entry.path, costs, deletion))
        return slots

    def candidates(self, queries: Sequence[Query], store: Store, filtered: bool = True) -> list[Candidates]:
        """For each query, the sentences with a fact that the mutation search reaches, then those with its edges."""
        if not queries:
            return []
        width = 128 if len(store) < LARGE else 16
        skeletons = [skeleton(query.clause) for query in queries]
        slotted = [self.slots(query, entries, width) for query, entries in zip(queries, skeletons, strict=True)]
        edges = [slot.edges.ravel() for slots in slotted for slot in slots]
        held = iter(_split(store.holds(np.concatenate(edges)), edges))
        masks = [[next(held).reshape(slot.edges.shape) for slot in slots] for slots in slotted]
        searches = [_Search(*parts, large=len(store) >= LARGE) for parts in zip(skeletons, slotted, masks, strict=True)]
        holders = _holders(store, [search.edge_keys() for search in searches])
        facts = [search.facts(own, filtered) for search, own in zip(searches, holders, strict=True)]
        hits = _holders(store, [[keys] for keys in facts])
        return [
            Candidates(search.ranked(own, found), search.missing)
            for search, own, (found,) in zip(searches, holders, hits, strict=True)
        ]


class _Search:
    """One clause's look-up. ``holders`` are the sentences behind each of its ``edge_keys``."""

    def __init__(self, entries: list[Entry], slots: list[kernel.Slot], held: list[Mask], large: bool) -> None:
        self._entries, self._slots, self._held, self._large = entries, slots, held, large
        self._present = [slot.edges[mask] for slot, mask in zip(slots, held, strict=True)]
        required = [at for at, slot in enumerate(slots) if slot.deletion == inf]
        self.missing = [entries[at] for at in required if not len(self._present[at])]
        self._needed = [at for at in required if at or len(entries) == 1]

    def edge_keys(self) -> list[Keys]:
        """Each word's edges that some sentence has, and last the subject's in a negative clause."""
        if self._large and any(not entry.optional for entry in self.missing):
            return []
        present = list(self._present)
        core = (own for own, e in zip(present, self._entries, strict=True) if e.parent == 0 and not e.optional)
        negative = next(core, _NONE) ^ np.uint64(NEGATIVE)
        if len(present) > 1 and self._large:
            present[0] = _NONE  # a verb alone is in too many sentences
        return [*present, negative]

    def facts(self, holders: list[list[int]], filtered: bool) -> Keys:
        """The facts that mutations reach, cheapest first. None can be stored unless one sentence has all its edges."""
        if filtered and (self.missing or (self._needed and not _common([holders[at] for at in self._needed]))):
            return _NONE
        reached = kernel.search(self._slots, self._held if filtered else None, MUTATION_COST)
        return reached.hashes[np.argsort(reached.costs, kind="stable")]

    def ranked(self, holders: list[list[int]], hits: list[int]) -> list[int]:
        """Fact hits, then sentences with every edge that the claim needs, then negative ones with its core."""
        ranked = hits[: 4 * MOST_CANDIDATES]
        if holders:
            *own, negative = holders
            core = [own[at] for at in range(len(own) > 1, len(own)) if not self._entries[at].optional]
            complete = _common([own[at] for at in self._needed]) | _common([negative, *core])
            if len(verbs := set(own[0])) <= MOST_CANDIDATES:  # a rare verb is lead enough, however far the rest is
                complete |= verbs
            shared = [complete.intersection(ids) for ids in own] if len(complete) > 1 else []
            ranked += sorted(complete, key=lambda id_: (-sum(id_ in ids for ids in shared), id_))
        return list(dict.fromkeys(ranked))[:MOST_CANDIDATES]


_ROOT = np.array([word_hash("")], np.uint64) * np.uint64(GOVERNOR)
_NONE = np.zeros(0, np.uint64)


def _split(flags: np.ndarray, parts: Sequence[Keys]) -> list[np.ndarray]:
    return [flags[start:end] for start, end in pairwise(np.cumsum([0, *map(len, parts)]).tolist())]


def _holders(store: Store, requests: list[list[Keys]]) -> list[list[list[int]]]:
    """The sentences behind each array of keys, in one request."""
    keys = [part for request in requests for part in request]
    positions, ids = store.postings(np.concatenate([_NONE, *keys]))
    bounds = np.searchsorted(positions, np.cumsum([0, *map(len, keys)])).tolist()
    found = (ids[start:end].tolist() for start, end in pairwise(bounds))
    return [list(islice(found, len(request))) for request in requests]


def _common(lists: list[list[int]]) -> set[int]:
    """The ids that are in all the lists."""
    shortest, *others = sorted(lists, key=len) or [[]]
    common = set(shortest)
    for ids in others:
        common = common and common.intersection(ids)
    return common
