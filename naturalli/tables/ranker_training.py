"""Trains the ranker from labels and gold programs.

With a label alone the program is latent: the loss is the probability of all the candidates that give that label.
Two candidates that merely guess take the statements whose program was not found, so that those do not reward
spurious programs.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from naturalli.tables.features import GUESSES, TRUE, Features
from naturalli.tables.ranker import Ranker, prior

HIDDEN = 24
BATCH = 64
EPOCHS = 4
RATE, HIDDEN_RATE = 0.06, 0.03
DAMPING = 1.0  # the first steps of a rare feature stay small
DROPOUT = 0.35
NOISE = 0.02  # the chance that a label contradicts the right program
MIN_COUNT, MAX_FEATURES = 6, 110_000


class Sample(NamedTuple):
    features: Features
    label: bool | None  # None for a gold program that is known to be true, since all its kind are
    gold: np.ndarray | None = None  # which candidates mean what the gold program does


class _Batch(NamedTuple):
    rows: np.ndarray  # of the weights
    bags: Any  # bags x rows
    candidates: Any  # candidates x bags
    outcomes: np.ndarray
    sizes: np.ndarray
    targets: np.ndarray  # the probability of what was observed, given each candidate
    prior: np.ndarray
    labelled: np.ndarray  # a gold program's statement is always true, which must teach nothing


def _targets(sample: Sample) -> np.ndarray:
    if sample.gold is not None:
        return np.append(sample.gold, [False] * GUESSES) + 1e-6
    return np.where((sample.features.results == TRUE) == sample.label, 1 - NOISE, NOISE)


def _matrix(columns: np.ndarray, sizes: np.ndarray, width: int, values: np.ndarray | None = None) -> Any:
    from scipy.sparse import csr_array

    values = np.ones(len(columns), np.float32) if values is None else values
    return csr_array((values, columns, np.append(0, np.cumsum(sizes))), shape=(len(sizes), width))


def _batch(samples: Sequence[Sample], known: np.ndarray) -> _Batch:
    features = [sample.features for sample in samples]
    hashes, columns = np.unique(np.concatenate([f.hashes for f in features]), return_inverse=True)
    rows = np.searchsorted(known, hashes).clip(max=len(known) - 1)
    kept = known[rows] == hashes
    bags = _matrix(columns, np.concatenate([f.bag_sizes for f in features]), len(hashes))[:, kept]
    starts = np.cumsum([0, *(len(f.bag_sizes) for f in features)])
    members = np.concatenate([f.bags + start for f, start in zip(features, starts, strict=False)])
    sizes = np.array([len(f.results) for f in features])
    return _Batch(
        rows[kept],
        bags,
        _matrix(members, np.concatenate([f.candidate_sizes for f in features]), starts[-1]),
        np.concatenate([f.outcomes + start for f, start in zip(features, starts, strict=False)]),
        sizes,
        np.concatenate([_targets(sample) for sample in samples]).astype(np.float32),
        np.concatenate([prior(f) for f in features]),
        np.repeat([sample.gold is None for sample in samples], sizes),
    )


def _known_features(samples: Sequence[Sample]) -> np.ndarray:
    hashes, counts = np.unique(np.concatenate([np.unique(s.features.hashes) for s in samples]), return_counts=True)
    commonest = np.sort(np.argsort(-counts, kind="stable")[:MAX_FEATURES])
    return np.asarray(hashes[commonest[counts[commonest] >= min(MIN_COUNT, 1 + len(samples) // 200)]])


def fit_ranker(samples: Sequence[Sample], seed: int = 0) -> Ranker:
    """AdaGrad on the marginal likelihood, starting from the search's own costs."""
    random = np.random.default_rng(seed)
    known = _known_features(samples)
    order = random.permutation(len(samples))
    batches = [_batch([samples[k] for k in order[at : at + BATCH]], known) for at in range(0, len(order), BATCH)]
    weights = np.zeros((len(known), 1 + HIDDEN), np.float32)
    weights[:, 1:] = random.normal(0, 0.01, (len(known), HIDDEN))
    output = np.resize(np.array([0.5, -0.5], np.float32), HIDDEN)
    squares = np.full((len(known), 2), DAMPING, np.float32)
    for _ in range(EPOCHS):
        for at in random.permutation(len(batches)):
            batch = batches[at]
            kept = ((random.random(len(batch.rows)) > DROPOUT) / (1 - DROPOUT)).astype(np.float32)[:, None]
            gradient = kept * _gradient(batch, weights[batch.rows] * kept, output)
            linear, hidden = gradient[:, 0], gradient[:, 1:]
            seen = squares[batch.rows] + np.stack([linear**2, np.einsum("ij,ij->i", hidden, hidden) / HIDDEN], axis=1)
            squares[batch.rows] = seen
            linear *= RATE / np.sqrt(seen[:, 0])
            hidden *= HIDDEN_RATE / np.sqrt(seen[:, 1:])
            weights[batch.rows] -= gradient
    return Ranker(known, weights.astype(np.float16), output)


def _gradient(batch: _Batch, weights: np.ndarray, output: np.ndarray) -> np.ndarray:
    bags = batch.bags @ weights
    units = batch.candidates @ bags
    active = units[:, 1:] > 0
    scores = units[:, 0] + (units[:, 1:] * active) @ output + batch.prior + bags[batch.outcomes, 0] * batch.labelled
    starts = np.cumsum(batch.sizes) - batch.sizes
    guesses = (starts + batch.sizes)[:, None] - np.arange(1, GUESSES + 1)
    scores[guesses[~batch.labelled[starts]]] = -1e4
    prior = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), batch.sizes))
    posterior = prior * batch.targets
    error = sum(
        sign * mass / np.repeat(np.add.reduceat(mass, starts), batch.sizes)
        for sign, mass in ((1, prior), (-1, posterior))
    )
    into_bags = batch.candidates.T @ np.column_stack([error, np.outer(error, output) * active])
    into_bags[:, 0] += np.bincount(batch.outcomes, error * batch.labelled, len(bags))
    return np.asarray(batch.bags.T @ into_bags)
