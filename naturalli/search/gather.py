"""Collects, for each claim of a batch, the sentences of a knowledge base that the reasoner should see."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from naturalli.logic import node as n
from naturalli.logic.inference import conditions
from naturalli.logic.node import Node
from naturalli.search.classes import classifies
from naturalli.search.keys import EVERY, link_key, links, simple_clauses
from naturalli.search.lookup import Lookup, Query
from naturalli.search.memory import MemoryStore
from naturalli.search.store import Sentence, Store

LINK_ROUNDS = 3
MOST_LINKS = 8
"""A word with more class statements than this is too common to chain through."""
MOST_SENTENCES = 48

Pool = dict[int, Sentence]


def everything(store: Store) -> Pool:
    """All the sentences of a store."""
    ids = (
        range(len(store))
        if isinstance(store, MemoryStore)
        else store.postings(np.array([EVERY], np.uint64))[1].tolist()
    )
    return {sentence.id: sentence for sentence in store.sentences(ids)}


class Gatherer:
    """``read`` gives a sentence's normal form."""

    def __init__(self, lookup: Lookup, store: Store, read: Callable[[Sentence], Node]) -> None:
        self.lookup, self.store, self.read = lookup, store, read
        self.grammar = lookup.grammar

    def direct(self, claims: Sequence[Node]) -> tuple[list[Pool], list[list[tuple[str, str]]]]:
        """The sentences that may settle each claim alone, and the links worth following if they do not."""
        pools: list[Pool] = [{} for _ in claims]
        leads: list[list[tuple[str, str]]] = [[] for _ in claims]
        asked = [(i, Query(c, {})) for i, claim in enumerate(claims) for c in simple_clauses(self.grammar, claim)[:8]]
        for (index, query), missing in zip(asked, self._fill(pools, asked), strict=True):
            leads[index] += _leads(query.clause, missing)
        return pools, leads

    def chained(self, claims: Sequence[Node], pools: list[Pool], leads: list[list[tuple[str, str]]]) -> None:
        """Add the class statements and comparisons that the leads reach, and what these in turn make relevant."""
        linked: list[dict[str, list[str]]] = [{} for _ in claims]
        frontier = [(index, kind, word, word) for index, own in enumerate(leads) for kind, word in dict.fromkeys(own)]
        for _ in range(LINK_ROUNDS):
            frontier = self._follow(frontier, pools, linked)
        asked = [
            (index, Query(clause, linked[index]))
            for index, claim in enumerate(claims)
            for clause in (simple_clauses(self.grammar, claim)[:8] if linked[index] else ())
        ]
        for index, pool in enumerate(pools):
            stated = (pair for sentence in pool.values() for pair in conditions(self.grammar, self.read(sentence)))
            asked += [
                (index, Query(c, {})) for antecedent, _ in stated for c in simple_clauses(self.grammar, antecedent)
            ]
        self._fill(pools, asked)

    def _fill(self, pools: list[Pool], asked: list[tuple[int, Query]]) -> list[list[str]]:
        """Add each query's candidates to its claim's pool; return the labels of the edges that no sentence has."""
        found = self.lookup.candidates([query for _, query in asked], self.store)
        sentences = self._fetch(id_ for candidates in found for id_ in candidates.ids)
        for (index, _), candidates in zip(asked, found, strict=True):
            pools[index].update((id_, sentences[id_]) for id_ in candidates.ids if len(pools[index]) < MOST_SENTENCES)
        return [[entry.label for entry in candidates.missing] for candidates in found]

    def _fetch(self, ids: Iterable[int]) -> Pool:
        wanted = sorted(set(ids))
        return dict(zip(wanted, self.store.sentences(wanted), strict=True)) if wanted else {}

    def _follow(
        self, frontier: list[tuple[int, str, str, str]], pools: list[Pool], linked: list[dict[str, list[str]]]
    ) -> list[tuple[int, str, str, str]]:
        """One more link from each (claim, kind of link, the claim's word, the word reached so far)."""
        if not frontier:
            return []
        positions, ids = self.store.postings(
            np.array([link_key(kind, word) for _, kind, _, word in frontier], np.uint64)
        )
        rare = np.bincount(positions, minlength=len(frontier))[positions] <= MOST_LINKS
        hits = list(zip(positions[rare].tolist(), ids[rare].tolist(), strict=True))
        sentences = self._fetch(id_ for _, id_ in hits)
        following = []
        for position, id_ in hits:
            index, kind, origin, word = frontier[position]
            if id_ in pools[index] and word != origin or len(pools[index]) >= MOST_SENTENCES:
                continue
            pools[index][id_] = sentences[id_]
            reached = linked[index].setdefault(origin, [])
            for clause in simple_clauses(self.grammar, self.read(sentences[id_])):
                for link in links(clause):
                    if link[:2] == (kind, word) and link[2] not in reached:
                        reached.append(link[2])
                        following.append((index, kind, origin, link[2]))
        return following


def _leads(clause: Node, missing: list[str]) -> list[tuple[str, str]]:
    """The links that could mend a clause which fails by one argument at most."""
    found = [(kind, word) for kind, word, _ in links(clause) if kind == "compared"]
    negative = any(child.is_not for child in clause.children)
    if classifies(clause) and (subject := clause.child(n.SUBJECT)) and not subject.children:
        found.append(("class", subject.word))
    for child in clause.children if len(missing) <= 1 else ():
        if child.pos in (n.NOUN, n.NAME) and child.is_argument:
            label = "is" if child.label == n.SUBJECT and "is" in missing else child.label
            general = negative or child.det not in n.EXISTENTIAL
            if label in missing or (not missing and child.label == n.SUBJECT):
                found.append(("class" if general else "member", child.word))
    return found
