"""Narrows a knowledge base to the few sentences that may prove or refute each claim, in a fixed number of requests."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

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
            edges = above[:, None] + (words + np.uint64(word_hash(f"\0{entry.label}")))
            governors.append(words * np.uint64(GOVERNOR))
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
        requests: list[list[Keys]] = []
        missing = []
        for entries, slots in zip(skeletons, slotted, strict=True):
            masks = [next(held).reshape(slot.edges.shape) for slot in slots]
            present = [slot.edges[mask] for slot, mask in zip(slots, masks, strict=True)]
            absent = [i for i, slot in enumerate(slots) if not len(present[i]) and slot.deletion == inf]
            missing.append([entries[i] for i in absent])
            facts = _NONE
            if not absent or not filtered:
                reached = kernel.search(slots, masks if filtered else None, MUTATION_COST)
                facts = reached.hashes[np.argsort(reached.costs, kind="stable")]
            core = [present[i] for i, entry in enumerate(entries) if entry.parent == 0 and not entry.optional]
            if len(entries) > 1 and len(store) >= LARGE:
                present[0] = _NONE  # a verb alone is in too many sentences
            if any(not entries[i].optional for i in absent) and len(store) >= LARGE:
                requests.append([facts])
            else:
                requests.append([facts, (core[0] if core else _NONE) ^ np.uint64(NEGATIVE), *present])
        keys = [part for request in requests for part in request]
        positions, ids = store.postings(np.concatenate(keys))
        bounds = np.searchsorted(positions, np.cumsum([0, *map(len, keys)])).tolist()
        found = iter(ids[start:end] for start, end in pairwise(bounds))
        return [
            Candidates(_rank(entries, slots, [next(found).tolist() for _ in request]), absent)
            for entries, slots, request, absent in zip(skeletons, slotted, requests, missing, strict=True)
        ]


_ROOT = np.array([word_hash("")], np.uint64) * np.uint64(GOVERNOR)
_NONE = np.zeros(0, np.uint64)


def _split(flags: np.ndarray, parts: Sequence[Keys]) -> list[np.ndarray]:
    return [flags[start:end] for start, end in pairwise(np.cumsum([0, *map(len, parts)]).tolist())]


def _rank(entries: list[Entry], slots: list[kernel.Slot], postings: list[list[int]]) -> list[int]:
    """Fact hits, then sentences with every edge that the claim needs, then negative ones with its core."""
    ranked = postings[0][: 4 * MOST_CANDIDATES]
    if len(postings) > 1:
        negative, holders = set(postings[1]), [set(ids) for ids in postings[2:]]
        edges = range(len(entries) > 1, len(entries))
        needed = [holders[i] for i in edges if slots[i].deletion == inf]
        core = [holders[i] for i in edges if not entries[i].optional]
        complete = set.intersection(*needed) if needed else set()
        complete |= negative.intersection(*core)
        if len(holders[0]) <= MOST_CANDIDATES:  # a rare verb is lead enough, however far the other words are
            complete |= holders[0]
        ranked += sorted(complete, key=lambda id_: (-sum(id_ in ids for ids in holders), id_))
    return list(dict.fromkeys(ranked))[:MOST_CANDIDATES]
