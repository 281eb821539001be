"""Collects, for each claim of a batch, the sentences of a knowledge base that the reasoner should see."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

import numpy as np

from naturalli.logic import node as n
from naturalli.logic.arithmetic import order_of
from naturalli.logic.inference import alternatives, conditions
from naturalli.logic.node import Node
from naturalli.search.classes import classifies
from naturalli.search.keys import EVERY, LONGEST_LINK, link_key, links, simple_clauses, topic_keys
from naturalli.search.lookup import LARGE, Lookup, Query
from naturalli.search.memory import MemoryStore
from naturalli.search.store import Sentence, Store

LINK_ROUNDS = 3
"""One fewer in a large store, where the links multiply and a longer chain seldom holds."""
MOST_LINKS = 8
"""A word with more class statements than this is too common to chain through."""
LONGEST_CHAINED = 4
"""There, chains are followed only for a claim of at most this many content words."""
LONGEST_JOINED = 5
"""The same for the sentences that a smaller store joins by a middle term."""
MOST_ROUTES = 16
MOST_NEIGHBOURS = 12
MOST_SENTENCES = 24
_CONTENT = (n.NOUN, n.NAME, n.VERB, n.ADJECTIVE)

Pool = dict[int, Sentence]
Routes = dict[tuple[str, str], tuple[Sentence, ...]]
"""For a word of the claim and a word that links lead to, the sentences along the way."""
Lead = tuple[int, str, str, str]
"""A claim's number, a kind of link, the claim's word, and the word reached so far."""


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
        self._split: dict[int, list[Node]] = {}

    def direct(self, claims: Sequence[Node]) -> tuple[list[Pool], list[list[tuple[str, str]]]]:
        """The sentences that may settle each claim alone, and the links worth following if they do not."""
        pools: list[Pool] = [{} for _ in claims]
        leads: list[list[tuple[str, str]]] = [[] for _ in claims]
        asked = [(i, Query(c, {})) for i, claim in enumerate(claims) for c in simple_clauses(self.grammar, claim)[:8]]
        for (index, query), missing in zip(asked, self._fill(pools, asked), strict=True):
            if len(self.store) < LARGE or len(_content(claims[index])) <= LONGEST_CHAINED:
                leads[index] += _leads(query.clause, missing)
        return pools, leads

    def chained(self, claims: Sequence[Node], pools: list[Pool], leads: list[list[tuple[str, str]]]) -> list[Pool]:
        """The class statements and comparisons that the leads reach. The pools gain what these make relevant."""
        routes: list[Routes] = [{} for _ in claims]
        frontier = [(index, kind, word, word) for index, own in enumerate(leads) for kind, word in dict.fromkeys(own)]
        for _ in range(LINK_ROUNDS - (len(self.store) >= LARGE)):
            frontier = self._follow(frontier, routes)
        asked = []
        for index, claim in enumerate(claims):
            linked: dict[str, list[str]] = {}
            for origin, word in routes[index]:
                linked.setdefault(origin, []).append(word)
            asked += [(index, Query(c, linked)) for c in (simple_clauses(self.grammar, claim)[:8] if linked else ())]
        self._fill(pools, asked)
        chains = list(map(self._useful, claims, pools, routes))
        if len(self.store) < LARGE:
            chains = [near | own for near, own in zip(self._neighbours(claims), chains, strict=True)]
        supposed = [
            (index, Query(clause, {}))
            for index, pool in enumerate(pools)
            for sentence in (pool | chains[index]).values()
            for needed in self._needs(self.read(sentence))
            for clause in simple_clauses(self.grammar, needed)
        ]
        self._fill(chains, supposed)
        return chains

    def _neighbours(self, claims: Sequence[Node]) -> list[Pool]:
        """For each short claim, the short sentences on the same things that may be joined to settle it."""
        asked = [
            (index, key)
            for index, claim in enumerate(claims)
            if len(_content(claim)) <= LONGEST_JOINED
            for key in topic_keys(claim)
        ]
        hits, sentences = self._rare([key for _, key in asked])
        found: list[dict[int, Node]] = [{} for _ in claims]
        for position, id_ in hits:
            found[asked[position][0]][id_] = self.read(sentences[id_])
        return [{id_: sentences[id_] for id_ in self._joinable(*own)} for own in zip(claims, found, strict=True)]

    def _joinable(self, claim: Node, near: dict[int, Node]) -> list[int]:
        """Conditionals, comparisons, and the pairs that have all the claim's words and a middle term."""
        wanted, words = _content(claim), {id_: _content(node) for id_, node in near.items()}
        ordered = bool(near) and order_of(self.grammar, claim)
        chosen = [id_ for id_, node in near.items() if (ordered and order_of(self.grammar, node)) or self._needs(node)]
        for first, second in combinations(near, 2):
            joined = words[first] & words[second] and (classifies(near[first]) or classifies(near[second]))
            alone = wanted <= words[first] or wanted <= words[second]
            if joined and not alone and wanted <= words[first] | words[second]:
                chosen += [first, second]
        return chosen[:MOST_NEIGHBOURS]

    def _rare(self, keys: list[int]) -> tuple[list[tuple[int, int]], Pool]:
        """The hits of those keys that few sentences have, each a position and an id; and those sentences."""
        if not keys:
            return [], {}
        positions, ids = self.store.postings(np.array(keys, np.uint64))
        rare = np.bincount(positions, minlength=len(keys))[positions] <= MOST_LINKS
        return list(zip(positions[rare].tolist(), ids[rare].tolist(), strict=True)), self._fetch(ids[rare].tolist())

    def _needs(self, sentence: Node) -> list[Node]:
        """The two sides of a conditional and the options of a disjunction, which other sentences may settle."""
        options = [option for listed in alternatives(self.grammar, sentence) for option in listed]
        return [side for sides in conditions(self.grammar, sentence) for side in sides] + options

    def _useful(self, claim: Node, pool: Pool, routes: Routes) -> Pool:
        """The sentences of the routes that end at a phrase of the claim, or at one that a candidate speaks of."""
        if not routes:
            return {}
        clauses = (clause for sentence in pool.values() for clause in self._clauses(sentence))
        topics = {child.word for clause in clauses for child in clause.children if child.is_argument}
        wanted = {node.word for node in claim.walk() if node.pos in (n.NOUN, n.NAME)}
        found: Pool = {}
        for (origin, word), route in routes.items():
            ends = word in topics or any(self._leads_to(word, other) for other in wanted - {origin})
            if ends and len(found) < MOST_SENTENCES:
                found.update((sentence.id, sentence) for sentence in route)
        return found

    def _leads_to(self, word: str, other: str) -> bool:
        link = self.grammar.lexicon.relate(word, other, n.NOUN)
        return link is not None and link.relation != "reverse"

    def _clauses(self, sentence: Sentence) -> list[Node]:
        if sentence.id not in self._split:
            self._split[sentence.id] = simple_clauses(self.grammar, self.read(sentence))
        return self._split[sentence.id]

    def _fill(self, pools: list[Pool], asked: list[tuple[int, Query]]) -> list[list[str]]:
        """Add each query's candidates to its claim's pool; return the labels of the edges that no sentence has."""
        found = self.lookup.candidates([query for _, query in asked], self.store)
        sentences = self._fetch(id_ for candidates in found for id_ in candidates.ids)
        large = len(self.store) >= LARGE
        for (index, query), candidates in zip(asked, found, strict=True):
            for id_ in candidates.ids[: max(0, MOST_SENTENCES - len(pools[index]))]:
                if not large or _shares_words(sentences[id_], query):
                    pools[index][id_] = sentences[id_]
        return [[entry.label for entry in candidates.missing] for candidates in found]

    def _fetch(self, ids: Iterable[int]) -> Pool:
        wanted = sorted(set(ids))
        return dict(zip(wanted, self.store.sentences(wanted), strict=True)) if wanted else {}

    def _follow(self, frontier: list[Lead], routes: list[Routes]) -> list[Lead]:
        """One more link from each lead."""
        hits, sentences = self._rare([link_key(kind, word) for _, kind, _, word in frontier])
        following = []
        for position, id_ in hits:
            index, kind, origin, word = frontier[position]
            own = routes[index]
            if len(self.store) >= LARGE and len(sentences[id_].tree.words) > LONGEST_LINK:
                continue
            for link in (link for clause in self._clauses(sentences[id_]) for link in links(clause)):
                new = link[:2] == (kind, word) and link[2] != origin and (origin, link[2]) not in own
                if new and len(own) < MOST_ROUTES:
                    own[origin, link[2]] = (*own.get((origin, word), ()), sentences[id_])
                    following.append((index, kind, origin, link[2]))
        return following


def _content(clause: Node) -> set[str]:
    return {node.word for node in clause.walk() if node.pos in _CONTENT and node.word != "be"}


def _shares_words(sentence: Sentence, query: Query) -> bool:
    """Whether a sentence has about half of the clause's words as they stand, or words that they are linked to."""
    lemmas = {word.lemma for word in sentence.tree.words}
    wanted = _content(query.clause)
    shared = sum(word.split()[-1] in lemmas or not lemmas.isdisjoint(query.linked.get(word, ())) for word in wanted)
    return 2 * shared >= len(wanted) + (len(wanted) > 3)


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
