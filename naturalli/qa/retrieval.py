"""The sentences that bear on each question, fetched for a whole batch in a few calls to the index."""

import re
from collections import Counter
from collections.abc import Sequence, Sized
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from naturalli.index.analysis import terms
from naturalli.index.base import Hits, Index, Query, Vectors
from naturalli.index.vectors import embed
from naturalli.qa.wording.kinds import Kind
from naturalli.qa.wording.statements import Reading
from naturalli.qa.words import word_vectors

T = TypeVar("T")
Floats = NDArray[np.float32]

PREMISES = 10
"""How many sentences a query retrieves."""
MAX_TERMS = 60
"""How many distinct terms of a stem or a choice are compared."""
BRIDGES = 6
BACKGROUND = 2000
"""How many textbook sentences are imagined beside the knowledge base's own, in judging a term's rarity."""
NEGATION = re.compile(r"\b(?:no|not|never|cannot|neither|nor|none|without|lacks?|least)\b|n['’]t\b", re.I)
_EXAMINERS_WORDS = frozenset(
    terms("best most likely following statement describes explains except true false correctly least example")
)


@dataclass
class Topic:
    """A question's terms. The lists of choices hold only those that speak for themselves."""

    ask: list[str]
    scenario: list[str]
    """The terms that only the sentences around the asking one have."""
    choices: list[list[str]]
    """The terms that each choice adds to the stem, or all of its terms if it adds none."""
    stem_text: str
    choice_texts: list[str]
    statements: list[str]

    @property
    def stem(self) -> list[str]:
        return self.ask + self.scenario


@dataclass
class Embedded:
    """The sentence vectors of a question and of its pool."""

    stem: Vectors
    choices: Vectors
    statements: Vectors
    sentences: Vectors


@dataclass
class Pool:
    """All that was retrieved for one question."""

    topic: Topic
    hits: list[Hits]
    """For each choice, the best sentences by BM25 that have a word of the stem and a word of the choice."""
    ids: list[int]
    texts: list[str]
    """The sentences of ``ids`` and then a blank one, so that no pool is empty."""
    terms: list[list[str]]
    frequency: dict[str, int]
    together: NDArray[np.int64]
    """How many sentences have each term of the stem with each term of the choices."""
    size: int
    """The number of sentences in the knowledge base."""
    embedded: Embedded | None = None

    def idf(self, wanted: Sequence[str]) -> Floats:
        """Each term's rarity, from near 0 to 1 whatever the size of the knowledge base.

        A few notes cannot tell that *make* is a common word, so textbook rates are added to their counts.
        """
        counts = np.array([self.frequency[term] for term in wanted]) + BACKGROUND * word_vectors().rates(wanted)
        size = self.size + BACKGROUND
        return (np.log((size + 2) / (counts + 1)) / np.log(size + 2)).astype(np.float32)


def topic_of(reading: Reading) -> Topic:
    """A true-or-false question is one choice, its statement, with no stem."""
    if reading.kind is Kind.TRUE_FALSE:
        claim = reading.statements[0].positive
        return Topic([], [], [_distinct(claim)], reading.scenario or claim, [claim], [claim])
    texts = [reading.question.choices[at].text for at in reading.plain]
    ask = [term for term in _distinct(reading.ask) if term not in _EXAMINERS_WORDS]
    scenario = [term for term in _distinct(reading.scenario) if term not in ask and term not in _EXAMINERS_WORDS]
    stem = {*ask, *scenario}
    choices = [[term for term in own if term not in stem] or own for own in map(_distinct, texts)]
    statements = [reading.statements[at].positive for at in reading.plain]
    return Topic(ask, scenario, choices, f"{reading.scenario} {reading.ask}".strip(), texts, statements)


def _distinct(text: str) -> list[str]:
    return list(dict.fromkeys(terms(text)))[:MAX_TERMS]


def premises(topics: Sequence[Topic], index: Index) -> list[list[Hits]]:
    """For each choice, the best sentences that have a word of the stem and a word of the choice."""
    queries = [
        Query(topic.stem + choice, [topic.stem, choice] if topic.stem else [choice])
        for topic in topics
        for choice in topic.choices
    ]
    return _by_topic(index.search(queries, PREMISES), topics)


def retrieve(topics: Sequence[Topic], index: Index, vectors: bool) -> list[Pool]:
    """Pool the premises, the sentences on the stem alone, a second hop from those, and the nearest by vector."""
    hits = premises(topics, index)
    on_stem = index.search([Query(topic.ask + topic.stem) for topic in topics], PREMISES)
    hops = _second_hops(topics, on_stem, index)
    found = [[*own, stem, *hop] for own, stem, hop in zip(hits, on_stem, hops, strict=True)]
    if vectors:
        queries = [_vectors([topic.stem_text, *topic.statements]) for topic in topics]
        for own, nearest in zip(found, regrouped(index.nearest(np.vstack(queries), PREMISES), queries), strict=True):
            own.extend(nearest)
    ids = [sorted({id_ for hit in own for id_ in hit.ids.tolist()}) for own in found]
    texts = [[*own, ""] for own in regrouped(index.texts([id_ for own in ids for id_ in own]), ids)]
    analysed = [[terms(text) for text in own] for own in texts]
    pairs = [(topic.stem, [term for choice in topic.choices for term in choice]) for topic in topics]
    vocabulary = list({term for own in (*analysed, *pairs) for sentence in own for term in sentence})
    frequency = dict(zip(vocabulary, index.frequencies(vocabulary).tolist(), strict=True))
    pools = [
        Pool(topic, hits[at], ids[at], texts[at], analysed[at], frequency, together, len(index))
        for at, (topic, together) in enumerate(zip(topics, index.cooccurrences(pairs), strict=True))
    ]
    if vectors:
        for pool, query in zip(pools, queries, strict=True):
            sentences = np.vstack([index.vectors(pool.ids), np.zeros_like(query[:1])])
            pool.embedded = Embedded(query[0], _vectors(pool.topic.choice_texts), query[1:], sentences)
    return pools


def _vectors(texts: Sequence[str]) -> Vectors:
    return np.array([_vector(text) for text in texts])


@lru_cache(1 << 15)
def _vector(text: str) -> Vectors:
    """Remembered, since choices recur and training asks each question of several knowledge bases."""
    return embed([text])[0]


def _second_hops(topics: Sequence[Topic], on_stem: Sequence[Hits], index: Index) -> list[list[Hits]]:
    """For each choice, sentences that join it to the words that the stem's own sentences bring in."""
    ids = [hits.ids.tolist() for hits in on_stem]
    queries: list[Query] = []
    for topic, sentences in zip(
        topics, regrouped(index.analysed([id_ for own in ids for id_ in own]), ids), strict=True
    ):
        asked = {term for own in (topic.stem, *topic.choices) for term in own}
        votes: Counter[str] = Counter()
        for rank, sentence in enumerate(sentences):
            votes.update({term: PREMISES - rank for term in sentence if term not in asked})
        bridges = [term for term, _ in votes.most_common(BRIDGES)]
        queries.extend(Query(bridges + choice, [choice]) for choice in topic.choices)
    return _by_topic(index.search(queries, PREMISES // 2), topics)


def _by_topic(hits: list[Hits], topics: Sequence[Topic]) -> list[list[Hits]]:
    return regrouped(hits, [topic.choices for topic in topics])


def regrouped(flat: Sequence[T], like: Sequence[Sized]) -> list[list[T]]:
    """A flat sequence, cut into lists as long as those of ``like``."""
    items = iter(flat)
    return [list(islice(items, len(own))) for own in like]
