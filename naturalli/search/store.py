"""What the search needs of a knowledge base."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from naturalli.syntax.tree import Tree

Keys = NDArray[np.uint64]
Ids = NDArray[np.int64]


@dataclass(frozen=True)
class Sentence:
    """A sentence of a knowledge base. ``tree`` is the parse of ``text``, which has its pronouns resolved."""

    id: int
    text: str
    tree: Tree
    source: str = ""
    """Where it stands, such as ``notes.md:14`` or ``manual.pdf, page 3``."""
    context: tuple[str, ...] = ()
    """The headings above it, then its list's lead-in."""
    original: str | None = None
    """The sentence as its author wrote it, where that differs from ``text``."""
    model_written: bool = False


class Store(Protocol):
    """Sentences under 64-bit keys: the hashes of their facts and of their edges (see ``search.keys``).

    The search calls each method a fixed number of times for a whole batch of claims.
    """

    def __len__(self) -> int:
        """The number of sentences."""

    def holds(self, keys: Keys) -> NDArray[np.bool_]:
        """Whether some sentence has each key. It may say yes wrongly now and then, but never no."""

    def postings(self, keys: Keys) -> tuple[Ids, Ids]:
        """Pairs of a position in ``keys`` and the id of a sentence with that key, ordered by position."""

    def sentences(self, ids: Sequence[int]) -> list[Sentence]:
        """The sentences with these ids, in the same order."""
