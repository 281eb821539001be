"""The neural peer that the benchmarks compare with. It needs the reader extra, for PyTorch and transformers."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from naturalli.cache import cache_dir

PEER = "cross-encoder/nli-deberta-v3-base"
LABELS = ("entailment", "contradiction", "neutral")
BATCH = 32

Pairs = Sequence[tuple[str, str]]
"""Each a premise and a hypothesis."""


@cache
def load() -> tuple[Any, Any]:
    """The tokenizer and the model. Call it before starting a clock."""
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    return AutoTokenizer.from_pretrained(PEER), AutoModelForSequenceClassification.from_pretrained(PEER).eval()


def probabilities(pairs: Pairs) -> NDArray[np.float32]:
    """A row for each pair and a column for each of ``LABELS``. Pairs of like length share a batch, which is fastest."""
    import torch

    tokenizer, model = load()
    columns = [model.config.label2id[label] for label in LABELS]
    order = sorted(range(len(pairs)), key=lambda index: sum(map(len, pairs[index])))
    found = np.zeros((len(pairs), len(LABELS)), np.float32)
    for start in range(0, len(order), BATCH):
        batch = order[start : start + BATCH]
        premises, hypotheses = zip(*(pairs[index] for index in batch), strict=True)
        encoded = tokenizer(list(premises), list(hypotheses), padding=True, truncation=True, return_tensors="pt")
        with torch.inference_mode():
            found[batch] = model(**encoded).logits.softmax(-1)[:, columns].numpy()
    return found


def labels(pairs: Pairs) -> list[str]:
    """The likeliest label of each pair. The answers are kept in the cache, so only new pairs load the model."""
    path = cache_dir("peers") / f"{PEER.replace('/', '--')}.jsonl"
    path.touch()
    known = dict(map(json.loads, path.read_text().splitlines()))
    keys = [hashlib.sha256(json.dumps(pair).encode()).hexdigest() for pair in pairs]
    if new := {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in known}:
        answers = dict(zip(new, (LABELS[best] for best in probabilities(list(new.values())).argmax(1)), strict=True))
        with path.open("a") as file:
            file.writelines(json.dumps(answer) + "\n" for answer in answers.items())
        known |= answers
    return [known[key] for key in keys]
