"""A neural reader, as one more signal for the ranker. It needs the ``reader`` extra, and never proves anything."""

import logging
import sys
from collections.abc import Sequence
from functools import cache
from string import ascii_uppercase
from typing import Any, NamedTuple

import numpy as np

from naturalli.errors import ModelError, missing_extra
from naturalli.qa.retrieval import Floats

DEFAULT_READER = "google/flan-t5-large"
MAX_TOKENS = 512

log = logging.getLogger(__name__)


class Prompt(NamedTuple):
    """A question, and the sentences to read before answering it."""

    stem: str
    choices: Sequence[str]
    context: Sequence[str] = ()


class Reader:
    """An instruction-tuned encoder-decoder model, by its name on the Hugging Face hub or by its folder."""

    def __init__(self, name: str = DEFAULT_READER) -> None:
        self.name = name

    def score(self, prompt: Prompt) -> Floats:
        """The log-probability of each choice's letter. The model sees the choices sorted, so their order is moot."""
        torch, tokenizer, model = _load(self.name)
        order = sorted(range(len(prompt.choices)), key=prompt.choices.__getitem__)
        letters = ascii_uppercase[: len(order)]
        options = " ".join(f"({letter}) {prompt.choices[at]}" for letter, at in zip(letters, order, strict=True))
        text = f"{' '.join(prompt.context)}\n\n{prompt.stem}\nOptions: {options}\nAnswer:"
        inputs = tokenizer(text.strip(), truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
        targets = [tokenizer(f"({letter})", add_special_tokens=False).input_ids for letter in letters]
        with torch.inference_mode():
            encoded = model.get_encoder()(**inputs)
            logits = _letter_logits(torch, model, encoded, targets)
        scores = np.empty(len(order), np.float32)
        scores[order] = logits.log_softmax(0).numpy()
        return scores


def _letter_logits(torch: Any, model: Any, encoded: Any, targets: list[list[int]]) -> Any:
    """The log-probability of each target up to the token that tells it from the others."""
    shared = 0
    while len({tuple(target[: shared + 1]) for target in targets}) < len(targets):
        shared += 1
    start = model.config.decoder_start_token_id
    steps = {}
    for prefix in {tuple(target[:shared]) for target in targets}:
        output = model(encoder_outputs=encoded, decoder_input_ids=torch.tensor([[start, *prefix]]))
        steps[prefix] = output.logits[0].float().log_softmax(-1)
    return torch.stack(
        [
            sum(steps[tuple(target[:shared])][at, token] for at, token in enumerate(target[: shared + 1]))
            for target in targets
        ]
    )


@cache
def _load(name: str) -> tuple[Any, Any, Any]:
    try:
        import torch
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
        from transformers.utils.logging import disable_progress_bar
    except ImportError as error:
        raise missing_extra("reader", "The reader") from error
    if not sys.stderr.isatty():
        disable_progress_bar()

    def load(offline: bool) -> tuple[Any, Any, Any]:
        tokenizer = AutoTokenizer.from_pretrained(name, local_files_only=offline, truncation_side="left")
        model = AutoModelForSeq2SeqLM.from_pretrained(name, local_files_only=offline, dtype=torch.bfloat16)
        return torch, tokenizer, model.eval()

    try:
        try:
            return load(offline=True)
        except (OSError, ValueError):
            log.warning("Downloading the reader %s to the Hugging Face cache. This happens once.", name)
            return load(offline=False)
    except (OSError, ValueError) as error:
        raise ModelError(
            f'cannot load the reader "{name}" ({type(error).__name__})',
            f"Name an encoder-decoder model such as {DEFAULT_READER}, or its folder; the first use needs the network.",
        ) from error
