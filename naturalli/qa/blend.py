"""From the soft score and the logic to each choice's probability."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from naturalli.qa.classifier import Classifier
from naturalli.qa.listwise import softmax
from naturalli.qa.retrieval import Floats
from naturalli.qa.support import FEW_NOTES, Support
from naturalli.qa.verdicts import Logic
from naturalli.qa.wording.kinds import Kind, truth_value
from naturalli.qa.wording.statements import Reading

PRIOR = {
    "soft": 1.0,
    "soft by coverage": 0.0,
    "soft negated": -0.5,
    "denial negated": 2.0,
    "order": 3.0,
    "logic proved": 2.0,
    "logic strictly proved": 0.0,
    "logic ruled out": -2.0,
    "logic strictly refuted": 0.0,
    "logic weaker claim proved": 0.5,
}
"""The blend's inputs, each with the weight that it keeps where the training questions say little."""
MARGIN = 0.5
"""The least by which a choice's logit exceeds that of any choice with a lower logical standing."""
CERTAIN = 3.5
"""The log-odds that a proved statement is true."""
SWAPPED = -1.2
"""The most for the log-odds of a statement that crosses two notes, which is how false statements are written."""
MISLED = 0.75
"""The most for a choice whose best sentence says something else. In small notes, 28 of 35 such were right."""
NONE_PRIOR = -1.0
"""The log-odds of "none of the above" against a choice of which nothing is known, unless the notes say otherwise."""

Logits = NDArray[np.float64]


@dataclass(frozen=True)
class Signals:
    """What is known of a question besides its soft score. ``logic`` has every choice, and the arrays the plain ones."""

    reading: Reading
    logic: list[Logic]
    support: Support
    order: Floats
    size: int
    """The number of sentences in the knowledge base."""

    @property
    def standings(self) -> NDArray[np.int64]:
        return np.array([self.logic[at].standing(self.reading.negated) for at in self.reading.plain])

    @property
    def truths(self) -> list[int]:
        """What logic says of each statement that was retrieved for, which is the positive one."""
        return (self.standings * (-1 if self.reading.negated else 1)).tolist()

    def without_logic(self) -> "Signals":
        return replace(self, logic=[Logic()] * len(self.logic))

    def table(self, soft: Floats) -> Logits:
        """Plain choices by ``PRIOR``."""
        negated, standings = self.reading.negated, self.standings
        logic = [self.logic[at] for at in self.reading.plain]
        strict = np.array([one.strict for one in logic])
        direct = soft * (not negated) * (self.reading.kind is not Kind.ORDER or not self.order.any())
        columns = {
            "soft": direct,
            "soft by coverage": direct * (self.support.coverage.max() - 0.5),
            "soft negated": soft * negated,
            "denial negated": self.support.denial * negated,
            "order": self.order,
            "logic proved": standings > 0,
            "logic strictly proved": (standings > 0) & strict,
            "logic ruled out": standings < 0,
            "logic strictly refuted": (standings < 0) & strict,
            "logic weaker claim proved": np.array([one.weaker > 0 for one in logic]) & (standings == 0),
        }
        return np.array([columns[name] for name in PRIOR], float).T


def weighed(signals: Signals, soft: Floats, weights: Mapping[str, float]) -> Logits:
    return signals.table(soft) @ np.array([weights.get(name, 0.0) for name in PRIOR])


def notes_first(signals: Signals, logits: Logits) -> Logits:
    """The only choice that a few notes support comes first, whatever the sentence model associates."""
    supported = signals.support.supported
    if signals.size > FEW_NOTES or supported.sum() != 1:
        return logits
    return outranked(logits, supported * (-1 if signals.reading.negated else 1))


def outranked(logits: Logits, standings: NDArray[np.int64]) -> Logits:
    """Lift the logits so that proved choices come first and those that are ruled out come last."""
    logits = logits.copy()
    for standing in (0, 1):
        own, lower = standings == standing, standings < standing
        if own.any() and lower.any():
            logits[own] += max(logits[lower].max() + MARGIN - logits[own].min(), 0)
    return logits


def doubted(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """The probabilities, evened out as far as it takes to bring the favourite down to ``MISLED``."""
    even = 1 / len(scores)
    kept = (MISLED - even) / (scores.max() - even) if scores.max() > MISLED > even else 1.0
    return kept * scores + (1 - kept) * even


def probabilities(signals: Signals, logits: Logits, truth: Classifier) -> NDArray[np.float64]:
    """Every choice's probability, given the plain choices' logits.

    "True", "false" and "all of the above" cannot be ranked against rivals. They rest on each statement's own odds.
    """
    reading = signals.reading
    odds = truth.logit(signals.support.truth)
    odds = np.where(signals.support.swapped, np.minimum(odds, SWAPPED), odds)
    if reading.kind is Kind.TRUE_FALSE:
        signs = np.array([1 if truth_value(choice) else -1 for choice in reading.question.choices])
        proved = np.sign(signs @ [logic.truth for logic in signals.logic])
        unknown = signals.support.truth[0, [0, 3]].max() < 0.3
        return softmax(signs * (CERTAIN * proved if proved else 0.0 if unknown else odds[0]) / 2)
    scores = np.zeros(len(reading.statements))
    scores[reading.plain] = np.log(softmax(logits) + 1e-300)
    if reading.joined:
        own = np.zeros(len(scores))
        own[reading.plain] = np.where(
            signals.standings, CERTAIN * signals.standings, -odds if reading.negated else odds
        )
        scores[reading.plain] += np.logaddexp.reduce(own[reading.plain])
        none = 0.0 if signals.support.swapped.any() and not signals.support.supported.any() else NONE_PRIOR
        for at, members in reading.joined.items():
            scores[at] = np.sort(own[list(members)]).sum() if members else none
    return softmax(scores)
