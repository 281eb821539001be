"""Whether the knowledge base backs a statement at all, whatever it says of the other choices."""

from typing import NamedTuple

import numpy as np

from naturalli.qa.overlap import Overlap, share
from naturalli.qa.retrieval import Floats

OF_CHOICE = 0.6
OF_QUESTION = 0.45
"""A supporting sentence holds at least these shares of the choice's words and of the asking sentence's."""
OF_STATEMENT = 0.75
"""The share that it holds of a statement that stands alone, and that a supporting chain holds between its sentences."""
TRUTH_FEATURES = ("coverage", "exact coverage", "rarest word held", "coverage by a denial")


class Support(NamedTuple):
    """For each choice, its best sentence as a position in the pool, or -1 where none is good enough."""

    agreeing: list[int]
    opposing: list[int]
    """Sentences that would support the statement, were just one of the two not negated."""
    truth: Floats
    """Choices by ``TRUTH_FEATURES``."""

    @property
    def coverage(self) -> Floats:
        return self.truth[:, 0]

    @property
    def denial(self) -> Floats:
        """How much better a sentence of the opposite sign covers each statement."""
        return np.maximum(self.truth[:, 3] - self.truth[:, 0], 0)


def support_of(overlap: Overlap) -> Support:
    said = overlap.ask + overlap.choices
    whole, of_choice = share(said, overlap.soft), share(overlap.own, overlap.soft)
    enough = (of_choice >= OF_CHOICE) & (share(overlap.ask, overlap.soft) >= OF_QUESTION)
    enough |= (of_choice >= OF_STATEMENT) & ((overlap.choices > 0).sum(axis=1, keepdims=True) > 2)
    if not overlap.ask.any():
        enough = of_choice >= OF_STATEMENT
    covering = whole * of_choice**0.5
    agreeing, opposing = covering * (1 - overlap.opposed), covering * overlap.opposed
    rows, best = np.arange(len(said)), agreeing.argmax(axis=1)
    missing = (said * (1 - overlap.soft[:, best].T)).max(axis=1, initial=0) / np.maximum(
        said.max(axis=1, initial=0), 1e-6
    )
    truth = [
        agreeing[rows, best],
        share(said, overlap.exact)[rows, best] * (agreeing[rows, best] > 0),
        1 - missing,
        opposing.max(axis=1),
    ]
    return Support(_best(agreeing * enough), _best(opposing * enough), np.array(truth, np.float32).T)


def _best(values: Floats) -> list[int]:
    return np.where(values.max(axis=1) > 0, values.argmax(axis=1), -1).tolist()
