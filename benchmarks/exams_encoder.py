"""The cross-encoder in PyTorch, and its training. It needs the network extra."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention
from transformers import AutoModelForSequenceClassification

from naturalli.tables.network.fitting import quantise, to_onnx

BASE = "cross-encoder/ms-marco-MiniLM-L6-v2"
SEPARATOR = 102
SCALE = 0.4
"""The base model's logits are too far apart for rival choices."""
BATCH = 16
RATE = 9e-5
WARM_UP = 25


class Drill(NamedTuple):
    """A passage on each of a question's choices, and the position of the right one."""

    passages: list[list[int]]
    key: int


class CrossEncoder(nn.Module):
    """The base model, less the work that its last layer does for tokens other than the first."""

    def __init__(self) -> None:
        super().__init__()
        self.base: Any = AutoModelForSequenceClassification.from_pretrained(BASE)
        self.base.bert.embeddings.requires_grad_(False)
        self.base.bert.encoder.layer[0].requires_grad_(False)
        self.eval()  # one pass needs no dropout

    def forward(self, ids: Tensor) -> Tensor:
        bert, ends = self.base.bert, (ids == SEPARATOR).long()
        states = bert.embeddings(input_ids=ids, token_type_ids=(ends.cumsum(1) - ends).clamp(max=1))
        mask = (ids > 0)[:, None, None] if len(ids) > 1 else None
        for layer in bert.encoder.layer:
            wanted, own = states[:, :1] if layer is bert.encoder.layer[-1] else states, layer.attention.self
            query, key, value = (
                part.unflatten(2, (own.num_attention_heads, -1)).transpose(1, 2)
                for part in (own.query(wanted), own.key(states), own.value(states))
            )
            heard = scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).flatten(2)
            states = layer.attention.output(heard, wanted)
            states = layer.output(layer.intermediate(states), states)
        return SCALE * self.base.classifier(bert.pooler(states))[:, 0]

    def learn(self, questions: Sequence[Sequence[Drill]]) -> Iterator[list[list[float]]]:
        """One pass. It yields the logits of each question's drills, as they were before it learned from them."""
        optimiser = torch.optim.AdamW([part for part in self.parameters() if part.requires_grad], fused=True)
        starts, waiting = range(0, len(questions), BATCH), iter(questions)
        for step in range(len(starts)):
            optimiser.param_groups[0]["lr"] = RATE * min((step + 1) / WARM_UP, 1.05 - step / len(starts))
            for drills in islice(waiting, BATCH):
                yield [self._try(drill) for drill in drills]
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()

    def _try(self, drill: Drill) -> list[float]:
        logits = self(nn.utils.rnn.pad_sequence(list(map(torch.tensor, drill.passages)), batch_first=True))
        (-logits.log_softmax(0)[drill.key]).backward()
        return logits.tolist()

    def save(self, path: Path) -> None:
        to_onnx(self, {"ids": torch.ones(1, 9, dtype=torch.long)}, [{1: torch.export.Dim.AUTO}], path)
        quantise(path)
