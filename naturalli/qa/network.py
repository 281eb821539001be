"""The ranker's soft score: a small network weighs each sentence, and a linear model weighs the choice as a whole.

A choice scores the soft maximum of its sentences plus its own features, which are centred and scaled within the
question. Several members, each fitted with one fold of the questions held out, are averaged.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from naturalli.qa.features import Features
from naturalli.qa.listwise import grouped_softmax, softmax
from naturalli.qa.retrieval import Floats

FOLDS = 5
HIDDEN = 32
EPOCHS = 8
BATCH = 64
RATE = 0.008
DECAY = 0.4


class Weights(NamedTuple):
    """One member's weights or, with a leading axis, all the members'."""

    hidden: Floats
    bias: Floats
    output: Floats
    linear: Floats


class Example(NamedTuple):
    features: Features
    key: int
    fold: int
    weight: float = 1.0


@dataclass(frozen=True)
class Network:
    pair_names: tuple[str, ...]
    choice_names: tuple[str, ...]
    pair_mean: Floats
    pair_scale: Floats
    choice_scale: Floats
    weights: Weights

    def inputs(self, features: Features) -> tuple[Floats, Floats]:
        """The features that this network was fitted on, scaled."""
        pairs = _columns(features.pairs, features.pair_names, self.pair_names)
        choices = _columns(features.choices, features.choice_names, self.choice_names)
        centred = (choices - choices.mean(axis=0)) / self.choice_scale
        return (pairs - self.pair_mean) / self.pair_scale, np.hstack([centred, centred / (centred.std(axis=0) + 0.2)])

    def score(self, features: Features, fold: int | None = None) -> tuple[Floats, Floats]:
        """Each choice's score, and each shortlisted sentence's. With ``fold``, by the member that never saw it."""
        pairs, choices = self.inputs(features)
        hidden, bias, output, linear = (array if fold is None else array[fold : fold + 1] for array in self.weights)
        active = np.maximum(pairs.reshape(pairs.shape[0] * pairs.shape[1], -1) @ hidden + bias[:, None], 0)
        sentences = (active @ output[:, :, None]).reshape(len(hidden), *pairs.shape[:2])
        scores = _soft_maximum(sentences).mean(axis=0) + choices @ linear.mean(axis=0)
        return scores - scores.mean(), sentences.mean(axis=0)


def _columns(values: Floats, names: tuple[str, ...], wanted: tuple[str, ...]) -> Floats:
    return values if names == wanted else values[..., [names.index(name) for name in wanted]]


def _soft_maximum(values: Floats) -> Floats:
    top = values.max(axis=-1)
    return top + np.log(np.exp(values - top[..., None]).sum(axis=-1))


def fit(examples: Sequence[Example], without: Sequence[str] = ()) -> Network:
    """Fit a member for each fold, on all the features but those of the groups in ``without``."""
    first = examples[0].features
    pair_names = tuple(name for name in first.pair_names if name.split()[0] not in without)
    choice_names = tuple(name for name in first.choice_names if name.split()[0] not in without)
    pairs = _columns(np.vstack([example.features.pairs for example in examples]), first.pair_names, pair_names)
    centred = np.vstack([example.features.choices - example.features.choices.mean(axis=0) for example in examples])
    choice_scale = _columns(centred, first.choice_names, choice_names).std(axis=0) + 1e-4
    scaling = pairs.mean(axis=(0, 1), dtype=float), pairs.std(axis=(0, 1), dtype=float) + 1e-4, choice_scale
    mean, scale, choice_scale = (array.astype(np.float32) for array in scaling)
    blank = Network(pair_names, choice_names, mean, scale, choice_scale, _initial(0, 0, np.random.default_rng(0)))
    inputs = [blank.inputs(example.features) for example in examples]
    members = [_fit_member(examples, inputs, fold) for fold in range(FOLDS)]
    return Network(
        pair_names, choice_names, mean, scale, choice_scale, Weights(*map(np.array, zip(*members, strict=True)))
    )


def _initial(pair_features: int, choice_features: int, random: np.random.Generator) -> Weights:
    hidden = random.normal(0, 0.6 / max(pair_features, 1) ** 0.5, (pair_features, HIDDEN))
    arrays = hidden, np.zeros(HIDDEN), random.normal(0, 0.6 / HIDDEN**0.5, HIDDEN), np.zeros(choice_features)
    return Weights(*(array.astype(np.float32) for array in arrays))


def _fit_member(examples: Sequence[Example], inputs: Sequence[tuple[Floats, Floats]], fold: int) -> Weights:
    """AdamW, at a rate that falls to nothing."""
    random = np.random.default_rng(fold)
    weights = _initial(inputs[0][0].shape[-1], inputs[0][1].shape[-1], random)
    means, squares = ([np.zeros_like(array) for array in weights] for _ in range(2))
    kept = [at for at, example in enumerate(examples) if example.fold != fold]
    splits = max(len(kept) // BATCH, 1)
    batches = [batch for _ in range(EPOCHS) for batch in np.array_split(random.permutation(kept), splits)]
    for step, batch in enumerate(batches, 1):
        pairs, choices = (np.vstack([inputs[at][part] for at in batch]) for part in (0, 1))
        gradients = gradient(weights, pairs, choices, [examples[at] for at in batch])
        rate = RATE * (1 - (step - 1) / len(batches))
        for array, slope, mean, square in zip(weights, gradients, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            array -= rate * (mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8) + DECAY * array)
    return weights


def gradient(weights: Weights, pairs: Floats, choices: Floats, batch: Sequence[Example]) -> Weights:
    """The gradient of the batch's mean cross-entropy."""
    sizes: NDArray[np.int64] = np.array([len(example.features.choices) for example in batch])
    flat = pairs.reshape(pairs.shape[0] * pairs.shape[1], -1)
    active = np.maximum(flat @ weights.hidden + weights.bias, 0)
    sentences = (active @ weights.output).reshape(pairs.shape[:2])
    error = grouped_softmax(_soft_maximum(sentences) + choices @ weights.linear, sizes)
    error[np.cumsum(sizes) - sizes + [example.key for example in batch]] -= 1
    error *= np.repeat([example.weight / len(batch) for example in batch], sizes)
    at_sentences = (softmax(sentences) * error[:, None]).ravel()
    at_hidden = (active > 0) * at_sentences[:, None] * weights.output
    return Weights(flat.T @ at_hidden, at_hidden.sum(axis=0), at_sentences @ active, error @ choices)
