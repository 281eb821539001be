"""A neural reader, as one more signal for the ranker. It needs the ``reader`` extra, and never proves anything."""

import logging
import sys
from collections.abc import Sequence
from functools import cache
from string import ascii_uppercase
from typing import Any, NamedTuple

from naturalli.errors import ModelError, missing_extra
from naturalli.qa.retrieval import Floats

DEFAULT_READER = "google/flan-t5-large"
MAX_TOKENS = 512
BATCH = 8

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

    def score(self, prompts: Sequence[Prompt]) -> list[Floats]:
        """The log-probability of each choice's letter. Prompts of like length share a batch, which is fastest."""
        torch, tokenizer, model = _load(self.name)
        texts = [_text(prompt) for prompt in prompts]
        *opening, _ = tokenizer("(A", add_special_tokens=False).input_ids
        letters = [tokenizer(f"({letter}", add_special_tokens=False).input_ids[-1] for letter in ascii_uppercase]
        order = sorted(range(len(texts)), key=lambda at: len(texts[at]))
        scores: dict[int, Floats] = {}
        for start in range(0, len(order), BATCH):
            batch = order[start : start + BATCH]
            inputs = tokenizer(
                [texts[at] for at in batch], padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
            )
            said = torch.tensor([[model.config.decoder_start_token_id, *opening]] * len(batch))
            with torch.inference_mode():
                logits = model(**inputs, decoder_input_ids=said, use_cache=False).logits[:, -1, letters].float()
            for at, row in zip(batch, logits, strict=True):
                choices = prompts[at].choices
                scores[at] = row[: len(choices)].log_softmax(0).numpy()[list(map(sorted(choices).index, choices))]
        return [scores[at] for at in range(len(texts))]


def _text(prompt: Prompt) -> str:
    """The model sees the choices sorted, so their order is moot."""
    options = (f"({letter}) {choice}" for letter, choice in zip(ascii_uppercase, sorted(prompt.choices), strict=False))
    return f"{' '.join(prompt.context)}\n\n{prompt.stem}\nOptions: {' '.join(options)}\nAnswer:".strip()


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
        model = AutoModelForSeq2SeqLM.from_pretrained(name, local_files_only=offline, dtype=torch.float32)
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
