"""A sentence's Universal Dependencies tree."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

ROOT = -1


class Word(NamedTuple):
    """One syntactic word. ``lemma`` is lower-case, ``xpos`` a Penn tag, and ``head`` a 0-based index or ``ROOT``."""

    form: str
    lemma: str
    upos: str
    xpos: str
    head: int
    deprel: str


@dataclass(frozen=True, eq=False)
class Tree:
    """The words of ``text`` in order, with exactly one root."""

    text: str
    words: tuple[Word, ...]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self.text == other.text and self.words == other.words

    def __hash__(self) -> int:
        return hash(self.text)

    @cached_property
    def root(self) -> int:
        return next(index for index, word in enumerate(self.words) if word.head == ROOT)

    @cached_property
    def children(self) -> list[list[int]]:
        """Each word's dependents, left to right."""
        children: list[list[int]] = [[] for _ in self.words]
        for index, word in enumerate(self.words):
            if word.head != ROOT:
                children[word.head].append(index)
        return children

    def span(self, index: int) -> list[int]:
        """A word and everything below it, left to right."""
        found = [index]
        for member in found:
            found.extend(self.children[member])
        return sorted(found)

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "words": [list(word) for word in self.words]}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Tree":
        return cls(data["text"], tuple(Word(*word) for word in data["words"]))
