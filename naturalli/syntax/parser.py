"""What every parser back end promises."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from naturalli.errors import InputError, LimitError
from naturalli.syntax.tree import Tree

MAX_WORDS = 400
MAX_CHARACTERS = 5000
REVISION = 3
"""Part of every parser's name. Raise it when the trees change, so that indexes are derived again."""

PLAIN_PUNCTUATION = dict.fromkeys(map(ord, "‘’‛ʼ´"), "'") | dict.fromkeys(map(ord, "“”„"), '"')
PLAIN_PUNCTUATION |= dict.fromkeys(map(ord, "‐‑"), "-")
_PLAIN = PLAIN_PUNCTUATION | dict.fromkeys(range(0xD800, 0xE000), "\ufffd")
_PLAIN |= dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"), "")


class Parser(ABC):
    """Turns sentences into trees. ``name`` holds the versions that the trees depend on."""

    name: str

    def parse(self, texts: Sequence[str]) -> list[Tree]:
        """One tree with one root for each text, in order. Batches are much faster than single calls."""
        if isinstance(texts, str):
            raise TypeError("parse takes a list of sentences, not one string")
        distinct = list(dict.fromkeys(texts))
        trees = self._parse(distinct, [_checked(text) for text in distinct]) if distinct else []
        by_text = dict(zip(distinct, trees, strict=True))
        return [by_text[text] for text in texts]

    @abstractmethod
    def _parse(self, texts: list[str], plain: list[str]) -> list[Tree]:
        """Parse ``plain``, which is ``texts`` with straight quotes and single spaces."""


def fits(text: str) -> bool:
    """Whether ``parse`` accepts the text: it is neither blank nor past the limits."""
    return len(text) <= MAX_CHARACTERS and 0 < len(_pieces(text)) <= MAX_WORDS


def _pieces(text: str) -> list[str]:
    return (text if text.isascii() else text.translate(_PLAIN)).split()


def _checked(text: str) -> str:
    if fits(text):
        return " ".join(_pieces(text))
    if not _pieces(text):
        raise InputError("a sentence is empty", "Give it at least one word.")
    raise LimitError(
        f'the sentence that begins "{text.strip()[:40]}" is longer than {MAX_WORDS} words or {MAX_CHARACTERS:,} '
        "characters",
        "Split it into shorter sentences.",
    )
