"""Choosing one row out of each question's rows: the softmax over them, and a linear model fitted by it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def softmax(logits: NDArray) -> NDArray:
    """Along the last axis."""
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return raised / raised.sum(axis=-1, keepdims=True)


def grouped_softmax(logits: NDArray, sizes: NDArray[np.int64]) -> NDArray:
    """Over consecutive runs of rows."""
    starts = np.cumsum(sizes) - sizes
    raised = np.exp(logits - np.repeat(np.maximum.reduceat(logits, starts), sizes))
    return raised / np.repeat(np.add.reduceat(raised, starts), sizes)


def fit_linear(
    tables: Sequence[NDArray], keys: Sequence[int], weights: Sequence[float], prior: NDArray, pull: float = 2.0
) -> NDArray[np.float64]:
    """A conditional logit, by Newton's method. ``pull`` holds a weight near ``prior`` where the data say little."""
    fitted = np.array(prior, float)
    if not tables:
        return fitted
    rows, sizes = np.vstack(tables).astype(float), np.array([len(table) for table in tables])
    starts, counted = np.cumsum(sizes) - sizes, np.asarray(weights)
    right = starts + np.asarray(keys)

    def loss(at: NDArray[np.float64]) -> float:
        likelihood = np.log(grouped_softmax(rows @ at, sizes)[right] + 1e-300)
        return float(pull * np.square(at - prior).sum() / 2 - counted @ likelihood)

    for _ in range(50):
        chances = grouped_softmax(rows @ fitted, sizes)
        centred = rows - np.repeat(np.add.reduceat(rows * chances[:, None], starts), sizes, axis=0)
        gradient = pull * (fitted - prior) - counted @ centred[right]
        curvature = (centred.T * chances * np.repeat(counted, sizes)) @ centred + pull * np.eye(len(fitted))
        step, before = np.linalg.solve(curvature, gradient), loss(fitted)
        while loss(fitted - step) > before and np.abs(step).max() > 1e-7:
            step /= 2
        fitted -= step
        if np.abs(step).max() < 1e-5:
            break
    return fitted
