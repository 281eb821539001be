"""A store of a few sentences, held in memory."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from naturalli.lexicon import Lexicon
from naturalli.search.keys import sentence_keys
from naturalli.search.store import Ids, Keys, Sentence


class MemoryStore:
    """Sentences whose ids are their positions. Their keys are derived when a search first asks for them."""

    def __init__(self, sentences: Sequence[Sentence], lexicon: Lexicon) -> None:
        self._sentences, self._lexicon = sentences, lexicon

    @cached_property
    def _table(self) -> tuple[Keys, Ids]:
        lists = [sentence_keys(sentence.tree, self._lexicon) for sentence in self._sentences]
        keys = np.concatenate([np.zeros(0, np.uint64), *lists])
        order = np.argsort(keys, kind="stable")
        return keys[order], np.repeat(np.arange(len(lists)), [len(own) for own in lists])[order]

    def __len__(self) -> int:
        return len(self._sentences)

    def holds(self, keys: Keys) -> NDArray[np.bool_]:
        return np.searchsorted(self._table[0], keys, "right") > np.searchsorted(self._table[0], keys)

    def postings(self, keys: Keys) -> tuple[Ids, Ids]:
        stored, ids = self._table
        starts = np.searchsorted(stored, keys)
        counts = np.searchsorted(stored, keys, "right") - starts
        positions = np.repeat(np.arange(len(keys)), counts)
        return positions, ids[np.arange(len(positions)) + (starts - np.cumsum(counts) + counts)[positions]]

    def sentences(self, ids: Sequence[int]) -> list[Sentence]:
        return [self._sentences[id_] for id_ in ids]
