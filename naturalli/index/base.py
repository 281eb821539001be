"""What question answering needs of a knowledge base, beyond what the search needs."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from naturalli.search.store import Ids, Store

Vectors = NDArray[np.float32]
"""One row of unit length for each text."""


class Query(NamedTuple):
    """Analysed terms to score by BM25; a term given twice counts twice.

    A sentence is retrieved only if it has a term of each group in ``groups``. A group adds nothing to the score, and an
    empty group matches nothing.
    """

    terms: Sequence[str]
    groups: Sequence[Sequence[str]] = ()


class Hits(NamedTuple):
    """At most ``k`` sentences, best first. Equal scores are ordered by id."""

    ids: Ids
    scores: NDArray[np.float32]


class Index(Store, Protocol):
    """A store with retrieval, word counts and sentence vectors.

    Every method takes a batch, which a remote index answers in a few requests. Terms come from ``analysis.terms``.
    Ids run from 0, and hold for as long as the index stays open.
    """

    @property
    def name(self) -> str:
        """What results call this knowledge base. It holds no credentials."""

    @property
    def has_vectors(self) -> bool:
        """Whether ``vectors`` and ``nearest`` may be called."""

    def search(self, queries: Sequence[Query], k: int) -> list[Hits]:
        """The best ``k`` sentences for each query by Lucene's BM25."""

    def frequencies(self, terms: Sequence[str]) -> Ids:
        """How many sentences have each term."""

    def cooccurrences(self, groups: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[Ids]:
        """For each pair of term lists, a matrix: how many sentences have both the row's term and the column's."""

    def texts(self, ids: Sequence[int]) -> list[str]:
        """These sentences' texts, without the cost of their trees."""

    def analysed(self, ids: Sequence[int]) -> list[list[str]]:
        """These sentences' terms, in the order of their words."""

    def vectors(self, ids: Sequence[int]) -> Vectors:
        """These sentences' vectors."""

    def nearest(self, vectors: Vectors, k: int) -> list[Hits]:
        """For each vector, the ``k`` sentences of highest cosine. A large index answers approximately."""
