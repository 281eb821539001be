"""Scores candidate programs: a linear model plus one small hidden layer, over sparse features.

A program's `fit` to the statement never depends on its result, so the top program is the likeliest meaning and
not the likeliest truth. `belief` adds what the result says: a count that comes out right is seldom an accident.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from naturalli.tables.features import COST, GUESSES, TRUE, Features

PRIOR = 1.0
VOTES = ("voting", "weighted-voting", "ranking")


class Scores(NamedTuple):
    fit: np.ndarray
    belief: np.ndarray


@dataclass(frozen=True)
class Ranker:
    hashes: np.ndarray  # of the known features, sorted
    weights: np.ndarray  # a row for each: its linear weight, then its weights into the hidden units
    output: np.ndarray  # from the hidden units

    def score(self, features: Features) -> Scores:
        rows = np.searchsorted(self.hashes, features.hashes).clip(max=len(self.hashes) - 1)
        weights = self.weights[rows].astype(np.float32) * (self.hashes[rows] == features.hashes)[:, None]
        bags = sums(weights, features.bag_sizes)
        units = sums(bags[features.bags], features.candidate_sizes)
        fit = units[:, 0] + np.maximum(units[:, 1:], 0) @ self.output + prior(features)
        return Scores(fit, fit + bags[features.outcomes, 0])


def prior(features: Features) -> np.ndarray:
    """The search's own costs. Labels alone cannot tell a program that drops a condition from one that keeps it."""
    costs = features.facts[:, COST].copy()
    costs[-GUESSES:] = 0
    return -PRIOR * costs


def votes(features: Features, scores: Scores) -> dict[str, float]:
    """The share for "true" by each of LPA's three ways to decide. With no program, LPA says "refuted"."""
    true, fit = features.results[:-GUESSES] == TRUE, scores.fit[:-GUESSES]
    shares = (true.mean(), softmax(fit)[true].sum(), true[fit.argmax()]) if len(true) else (0, 0, 0)
    return dict(zip(VOTES, map(float, shares), strict=True))


def sums(rows: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The sums of consecutive runs of rows. A run may be empty."""
    totals = np.zeros((len(sizes), *rows.shape[1:]), rows.dtype)
    filled = sizes > 0
    totals[filled] = np.add.reduceat(rows, (np.cumsum(sizes) - sizes)[filled])
    return totals


def softmax(scores: np.ndarray) -> np.ndarray:
    weights = np.exp(scores - scores.max())
    return np.asarray(weights / weights.sum())
