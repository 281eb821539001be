"""Logistic classifiers: fitted with scikit-learn, and applied without it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Classifier(NamedTuple):
    weights: tuple[float, ...]
    bias: float

    def logit(self, features: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(features, float) @ np.array(self.weights) + self.bias

    def probability(self, features: ArrayLike) -> NDArray[np.float64]:
        return (1 + np.tanh(self.logit(features) / 2)) / 2


def fit(features: ArrayLike, labels: Sequence[bool]) -> Classifier:
    """Both classes weigh the same, since the share of true examples says only how they were gathered."""
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(class_weight="balanced", max_iter=1000).fit(np.asarray(features, float), labels)
    return Classifier(
        tuple(round(weight, 6) for weight in model.coef_[0].tolist()), round(float(model.intercept_[0]), 6)
    )
