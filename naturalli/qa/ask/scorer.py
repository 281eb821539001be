"""The weights that rank an open question's answers, and the fitting of the network that picks them out."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from naturalli.qa.listwise import grouped_softmax, softmax
from naturalli.qa.model import SHIPPED
from naturalli.qa.retrieval import Floats

FILE = "ask.json"
HIDDEN = 32


class Scorer(NamedTuple):
    """One hidden layer over a mention's features, and the weights of the final ranking."""

    inner: Floats
    bias: Floats
    outer: Floats
    final: Floats

    def hidden(self, features: Floats) -> Floats:
        return np.maximum(features @ self.inner + self.bias, 0)

    def chances(self, features: Floats) -> Floats:
        """For each mention of one question, the probability that it is the answer, given that one of them is."""
        return softmax(self.hidden(features) @ self.outer)

    def save(self, folder: Path) -> None:
        weights = {name: np.round(array.astype(float), 4).tolist() for name, array in self._asdict().items()}
        (folder / FILE).write_text(json.dumps(weights, separators=(",", ":")) + "\n", "utf-8")


@cache
def shipped() -> Scorer:
    weights = json.loads((SHIPPED / FILE).read_bytes())
    return Scorer(*(np.array(weights[name], np.float32) for name in Scorer._fields))


def fit(tables: Sequence[Floats], right: Sequence[NDArray[np.bool_]], epochs: int = 12, seed: int = 0) -> Scorer:
    """Raise the probability that each question's right mentions have between them, by Adam with weight decay."""
    random, width = np.random.default_rng(seed), tables[0].shape[1]
    shapes = ((width, HIDDEN), (HIDDEN,), (HIDDEN,))
    weights = [random.normal(0, 0.15, shape).astype(np.float32) for shape in shapes]
    scorer = Scorer(weights[0], weights[1], weights[2], np.zeros(0, np.float32))
    means, squares = [np.zeros_like(own) for own in weights], [np.zeros_like(own) for own in weights]
    for epoch in range(epochs):
        rate = 0.01 * (1 - epoch / epochs)
        for batch in np.array_split(random.permutation(len(tables)), -(-len(tables) // 16)):
            rows, sizes = np.vstack([tables[at] for at in batch]), np.array([len(tables[at]) for at in batch])
            hidden = scorer.hidden(rows)
            logits, wanted = hidden @ scorer.outer, np.concatenate([right[at] for at in batch])
            error = (grouped_softmax(logits, sizes) - grouped_softmax(np.where(wanted, logits, -1e9), sizes)) / 16
            back = np.outer(error, scorer.outer) * (hidden > 0)
            gradients = (rows.T @ back, back.sum(axis=0), error @ hidden)
            for own, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient**2 - square)
                own -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.05 * own)
    return scorer
