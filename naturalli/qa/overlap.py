"""How far each retrieved sentence covers a question's stem and each of its choices, word by word."""

from collections import Counter
from functools import cached_property

import numpy as np

from naturalli.index.analysis import terms
from naturalli.qa.retrieval import NEGATION, Floats, Pool
from naturalli.qa.words import word_vectors

SCENARIO_WEIGHT = 0.4
"""What a word of the scenario counts for, beside one of the sentence that asks."""
UNRELATED = 0.35
"""Word vectors at this cosine or lower do not align at all."""
ABSENT = 10_000


class Overlap:
    """Arrays over the question's terms (the stem's first), its choices and the pool's sentences."""

    def __init__(self, pool: Pool) -> None:
        self.pool, topic = pool, pool.topic
        asked = list(dict.fromkeys(topic.stem + [term for choice in topic.choices for term in choice]))
        self.asked = len(asked)
        flat = [term for sentence in pool.terms for term in sentence]
        self.vocabulary = list(dict.fromkeys(asked + flat))
        self.column = {term: at for at, term in enumerate(self.vocabulary)}
        self.idf = pool.idf(self.vocabulary)
        self.words = word_vectors().of(self.vocabulary)
        self.lengths = np.array([len(sentence) for sentence in pool.terms], np.int64)
        self._columns = np.array([self.column[term] for term in flat], np.int64)
        self._owners = np.repeat(np.arange(len(pool.terms)), self.lengths)
        self._starts = np.cumsum(self.lengths) - self.lengths

        self.holds = np.zeros((len(pool.terms), len(self.vocabulary)), np.float32)
        """Sentences by vocabulary: 1 where the sentence has the term."""
        self.holds[self._owners, self._columns] = 1
        self.exact = self.holds[:, : self.asked].T
        """The question's terms by sentences."""
        self.ask = self._weights(topic.ask)
        self.stem = self.ask + SCENARIO_WEIGHT * self._weights(topic.scenario)
        self.choices = np.array([self._weights(choice) for choice in topic.choices])
        sharers = Counter(term for choice in topic.choices for term in choice)
        self.own = self.choices / np.array([sharers.get(term, 1) ** 2 for term in asked], np.float32)
        """The choices' weights, less for the words that several of them share."""

    def _weights(self, wanted: list[str]) -> Floats:
        weights = np.zeros(self.asked, np.float32)
        columns = [self.column[term] for term in wanted]
        weights[columns] = self.idf[columns]
        return weights

    @cached_property
    def similar(self) -> Floats:
        """The question's terms by vocabulary, from 0 for unrelated words to 1 for the same word."""
        similar = np.clip((self.words[: self.asked] @ self.words.T - UNRELATED) / (1 - UNRELATED), 0, 1)
        np.fill_diagonal(similar, 1)
        return similar.astype(np.float32, copy=False)

    @cached_property
    def soft(self) -> Floats:
        """The question's terms by sentences: the likeness of each sentence's closest word."""
        soft = np.zeros((self.asked, len(self.lengths)), np.float32)
        filled = np.flatnonzero(self.lengths)
        if len(filled):
            soft[:, filled] = np.maximum.reduceat(self.similar[:, self._columns], self._starts[filled], axis=1)
        return soft

    @cached_property
    def places(self) -> Floats:
        """The question's terms by sentences: where the term first stands, or ``ABSENT``."""
        places = np.full((self.asked, len(self.lengths)), ABSENT, np.float32)
        found = np.flatnonzero(self._columns < self.asked)[::-1]
        places[self._columns[found], self._owners[found]] = found - self._starts[self._owners[found]]
        return places

    @cached_property
    def opposed(self) -> Floats:
        """Choices by sentences: 1 where just one of the statement and the sentence has a negation."""
        statements, sentences = (
            np.array([NEGATION.search(text) is not None for text in texts])
            for texts in (self.pool.topic.statements, self.pool.texts)
        )
        return (statements[:, None] != sentences).astype(np.float32)

    def density(self) -> Floats:
        """Choices by sentences: how much of the sentence the stem and the choice account for."""
        said = (self.choices + self.stem > 0)[:, :, None] * self.similar
        explained = said.max(axis=1, initial=0) * self.idf
        return explained @ self.holds.T / np.maximum(self.holds @ self.idf, 1e-6)

    def sequence(self) -> tuple[Floats, Floats, Floats]:
        """Choices by sentences: the statement's word pairs that stand side by side in the sentence, how far the
        sentence orders the choice and the stem as the statement does, and how near it puts them."""
        shape = len(self.choices), len(self.lengths)
        pairs, order, nearness = np.zeros(shape, np.float32), np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        for at, statement in enumerate(self.pool.topic.statements):
            columns = [self.column.get(term, self.asked) for term in dict.fromkeys(terms(statement))]
            columns = [column for column in columns if column < self.asked]
            chosen = np.flatnonzero(self.choices[at, columns])
            if len(columns) < 2 or not len(chosen):
                continue
            places, present = self.places[columns], self.exact[columns]
            pairs[at] = (np.diff(places, axis=0) == 1).sum(axis=0) / (len(columns) - 1)
            gaps = places[None] - places[chosen, None]
            both = present[None] * present[chosen, None] * (gaps != 0)
            expected = np.sign(np.arange(len(columns))[None] - chosen[:, None])[:, :, None]
            order[at] = (both * np.sign(gaps) * expected).sum(axis=(0, 1)) / (both.sum(axis=(0, 1)) + 0.5)
            of_stem = both * (self.choices[at, columns] == 0)[None, :, None]
            nearness[at] = (of_stem / np.maximum(np.abs(gaps), 1)).max(axis=(0, 1))
        return pairs, order, nearness


def share(weights: Floats, matches: Floats) -> Floats:
    """The weighted share of some terms that each sentence matches."""
    return weights @ matches / np.maximum(weights.sum(axis=-1, keepdims=True), 1e-6)
