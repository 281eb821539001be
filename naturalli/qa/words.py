"""Fixed vectors for analysed terms, with which near-synonyms align at no cost at answering time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np

from naturalli.index.analysis import terms
from naturalli.index.base import Vectors
from naturalli.index.vectors import embed, quantise, unit

DIMENSIONS = 128
MIN_COUNT = 4


class WordVectors:
    """A unit vector for each known term and its rate in textbooks, and zeros for the other terms."""

    def __init__(self, vocabulary: Sequence[str], vectors: Vectors, rates: Vectors) -> None:
        self._rates = np.concatenate([np.zeros(1, np.float32), rates])
        self._rows = {term: row for row, term in enumerate(vocabulary, 1)}
        self._vectors = np.vstack([np.zeros((1, vectors.shape[1]), np.float32), vectors])

    def of(self, wanted: Iterable[str]) -> Vectors:
        row = self._rows.get
        return self._vectors[[row(term, 0) for term in wanted]]

    def rates(self, wanted: Iterable[str]) -> Vectors:
        """How often each term occurs, per sentence."""
        row = self._rows.get
        return self._rates[[row(term, 0) for term in wanted]]


@cache
def word_vectors() -> WordVectors:
    with files("naturalli").joinpath("data/models/words.npz").open("rb") as file, np.load(file) as arrays:
        return WordVectors(arrays["terms"].tobytes().decode().split("\n"), unit(arrays["vectors"]), arrays["rates"])


def save_word_vectors(counts: Counter[str], sentences: int, path: Path) -> None:
    """Embed each term's commonest spelling with the sentence model, and keep the principal components."""
    spelling: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for word, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        for term in terms(word):
            spelling.setdefault(term, word)
            totals[term] += count
    vocabulary = sorted(term for term in spelling if totals[term] >= MIN_COUNT)
    vectors = embed([spelling[term] for term in vocabulary])
    vectors -= vectors.mean(axis=0)
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :DIMENSIONS]
    joined = np.frombuffer("\n".join(vocabulary).encode(), np.uint8)
    rates = np.array([totals[term] / sentences for term in vocabulary], np.float32)
    np.savez_compressed(path, terms=joined, rates=rates, vectors=quantise(vectors @ axes))
