"""A second look at close calls: a small transformer reads the stem, a choice and its best sentences together."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from naturalli.index.vectors import session, token_ids
from naturalli.qa.blend import Logits
from naturalli.qa.listwise import softmax
from naturalli.qa.retrieval import Floats
from naturalli.qa.study import Study

NETWORK = Path(__file__).parent.parent / "data" / "models" / "cross_encoder.onnx"
CLOSE = 0.25
"""A choice is in the running if it has at least this share of the favourite's probability."""
SENTENCES = 2
ASKED_TOKENS, MAX_TOKENS = 90, 150
PRIOR = {"ranker": 1.0, "opinion": 0.0}
"""The weights that leave the ranker's logits as they are."""


def contenders(logits: Logits) -> list[int]:
    """The choices to read. There are none where the favourite is far ahead."""
    close = np.flatnonzero(logits >= logits.max() + np.log(CLOSE)).tolist()
    return close if len(close) > 1 else []


def passage(stem: str, choice: str, sentences: Sequence[str]) -> list[int]:
    """The network's input. A long stem keeps its end, which is where it asks."""
    opening, *asked = token_ids(f"{stem} {choice}")
    _, *said, end = token_ids(" ".join(sentences))
    return [*[opening, *asked[-ASKED_TOKENS:], *said][: MAX_TOKENS - 1], end]


def passage_on(study: Study, row: int, weights: Floats) -> list[int]:
    """A choice with the sentences that the ranker weighs most for it."""
    best = study.features.shortlist[row, np.argsort(-weights[row], kind="stable")[:SENTENCES]]
    topic = study.pool.topic
    return passage(topic.stem_text, topic.choice_texts[row], [study.pool.texts[at] for at in best])


def opinion(ids: Sequence[int]) -> float:
    """A passage's logit. Each runs alone, since the network scales its activations by a whole batch's."""
    return float(_network().run(None, {"ids": np.array([ids], np.int64)})[0][0])


def table(logits: Logits, opinions: Sequence[float]) -> Logits:
    """Choices by ``PRIOR``, given an opinion on each contender. What one contender gains, the others lose."""
    gains = np.zeros(len(logits))
    if close := contenders(logits):
        gains[close] = np.asarray(opinions) - softmax(logits[close]) @ opinions
    return np.column_stack([logits, gains])


def revised(study: Study, logits: Logits, weights: Floats, mix: Mapping[str, float]) -> Logits:
    """The ranker's logits after a second look. ``weights`` are those of its shortlisted sentences."""
    if not mix or study.pool.embedded is None or study.reading.negated:
        return logits
    opinions = [opinion(passage_on(study, row, weights)) for row in contenders(logits)]
    return table(logits, opinions) @ np.array([mix[name] for name in PRIOR])


@cache
def _network() -> Any:
    return session(NETWORK, "Install NaturalLI again.")
