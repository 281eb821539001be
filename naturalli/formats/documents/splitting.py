"""Passages to sentences, each with its own line."""

import re
from collections.abc import Callable, Iterator, Sequence

from naturalli.formats.documents.unasserted import sentence_reason
from naturalli.formats.records import Passage, Skipped

Splitter = Callable[[str], Sequence[tuple[int, int]]]
"""Gives the start and end of each sentence of a text."""

MAX_SENTENCE = 2_000
"""Characters in a sentence."""

_LETTERS = re.compile(r"[^\W\d_]{2}")
_ADDRESS = re.compile(r"\S+://\S+|www\.\S+")
_CODE = re.compile(r"[{}]$|\);$|^(?:\$|>>>|:::|!!! |#include|def \w+\(|import [\w.]+$|</?\w+[ >].*>$)\s?(?![\d.])")


def sentences(passage: Passage, split: Splitter) -> Iterator[Passage | Skipped]:
    """Each sentence of a passage as a passage of its own, or as skipped if it states nothing."""
    if passage.conllu:
        yield passage
        return
    spans = split(passage.text)
    texts = [passage.text[start:end] for start, end in spans]
    continues = passage.continues
    for (start, _), text, following in zip(spans, texts, [*texts[1:], ""], strict=False):
        line, page = passage.line_at(start), passage.page_at(start)
        sentence = Passage(text, passage.file, line, page, passage.context, continues=continues)
        reason = _unfit(text) or sentence_reason(text, following)
        yield Skipped(passage.file, sentence.place, reason, text[:MAX_SENTENCE]) if reason else sentence
        continues = not reason


def _unfit(text: str) -> str | None:
    if len(text) > MAX_SENTENCE:
        return "too long"
    if not _LETTERS.search(text) or _ADDRESS.fullmatch(text):
        return "no words"
    return "code" if text[-1] != "." and _CODE.search(text) else None
