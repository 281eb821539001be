"""An index of a few sentences in memory, such as a claim's own context."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from naturalli.index import bm25, nearest, postings, vectors
from naturalli.index.arrays import Arrays
from naturalli.index.base import Vectors
from naturalli.index.embedded import ArrayIndex
from naturalli.index.postings import Entries
from naturalli.index.vectors import Codes
from naturalli.search.store import Sentence

if TYPE_CHECKING:
    from naturalli.lexicon import Lexicon


class MemoryIndex(ArrayIndex):
    """It ranks as an index on disk does. A sentence's id is its position; keys and vectors are made when first used."""

    def __init__(
        self, sentences: Sequence[Sentence], lexicon: "Lexicon", name: str = "context", vectors: bool = True
    ) -> None:
        self.name, self.has_vectors, self._lexicon = name, vectors, lexicon
        self._sentences = [s if s.id == id else replace(s, id=id) for id, s in enumerate(sentences)]
        occurrences = bm25.term_entries([sentence.text for sentence in sentences])
        self._arrays = {"terms": bm25.term_arrays(occurrences)}
        self._size, self._terms = len(sentences), len(occurrences)

    def sentences(self, ids: Sequence[int]) -> list[Sentence]:
        return [self._sentences[id] for id in ids]

    def texts(self, ids: Sequence[int]) -> list[str]:
        return [self._sentences[id].text for id in ids]

    def vectors(self, ids: Sequence[int]) -> Vectors:
        if not self.has_vectors:
            raise vectors.no_vectors(self.name)
        return vectors.unit(self._codes[np.asarray(ids, np.int64)])

    @cached_property
    def _codes(self) -> Codes:
        return vectors.quantise(vectors.embed([sentence.text for sentence in self._sentences]))

    @property
    def _length(self) -> int:
        return self._terms

    @cached_property
    def _vector_tables(self) -> list[tuple[int, nearest.Table]]:
        return [(0, nearest.table_of(nearest.vector_arrays(self._codes)))]

    def _keys(self) -> Entries:
        from naturalli.search.keys import sentence_keys

        return postings.entries([sentence_keys(sentence.tree, self._lexicon) for sentence in self._sentences])

    def _tables(self, kind: str) -> list[tuple[int, Arrays]]:
        if kind not in self._arrays:
            self._arrays[kind] = postings.key_arrays(self._keys())
        return [(0, self._arrays[kind])]
