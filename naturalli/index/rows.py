"""Sentences on their way into a segment: what a work unit returns, and what a merge reorders."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, compress

import numpy as np
from numpy.typing import NDArray

from naturalli.index import postings
from naturalli.index.arrays import Arrays, Blobs, join_blobs
from naturalli.index.records import Document


@dataclass
class Rows:
    """Packed records with their fingerprints and documents, and whatever has been derived from them.

    ``derived`` may hold ``keys`` and ``terms`` (unsorted entries of the two tables) and ``vectors`` (a row each).
    """

    records: list[bytes]
    prints: NDArray[np.uint64]
    owners: NDArray[np.uint32]
    """Each record's position in ``documents``."""
    documents: list[Document]
    derived: dict[str, NDArray] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.records)

    @property
    def bytes(self) -> int:
        return sum(map(len, self.records)) + sum(array.nbytes for array in self.derived.values())

    def bare(self) -> "Rows":
        """The same rows without what was derived from them."""
        return Rows(self.records, self.prints, self.owners, self.documents)

    def take(self, kept: NDArray[np.bool_]) -> "Rows":
        """The rows that are marked, numbered afresh."""
        if kept.all():
            return self
        used, owners = np.unique(self.owners[kept], return_inverse=True)
        drops = np.cumsum(~kept).astype(np.uint64)
        derived = {}
        for kind, array in self.derived.items():
            if kind == "vectors":
                derived[kind] = array[kept]
            else:
                derived[kind] = array[kept[postings.rows_of(array)]]
                derived[kind] -= drops[postings.rows_of(derived[kind])]
        records, documents = list(compress(self.records, kept.tolist())), [self.documents[n] for n in used.tolist()]
        return Rows(records, self.prints[kept], owners.astype(np.uint32), documents, derived)

    def slice(self, start: int, end: int) -> "Rows":
        """Consecutive rows, without what was derived from them."""
        used, owners = np.unique(self.owners[start:end], return_inverse=True)
        documents = [self.documents[n] for n in used.tolist()]
        return Rows(self.records[start:end], self.prints[start:end], owners.astype(np.uint32), documents)

    def to_arrays(self) -> Arrays:
        documents = join_blobs("documents", [document.pack() for document in self.documents])
        records = join_blobs("records", self.records)
        return {**records, **documents, "prints": self.prints, "owners": self.owners, **self.derived}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Rows":
        derived = {kind: arrays[kind] for kind in ("keys", "terms", "vectors") if kind in arrays}
        documents = list(map(Document.unpack, Blobs("documents", arrays)))
        return cls(list(Blobs("records", arrays)), arrays["prints"], arrays["owners"], documents, derived)


def join(parts: Sequence[Rows]) -> Rows:
    """Rows one after another. The parts are left without their derived arrays, so that none is held twice."""
    documents = list(dict.fromkeys(chain.from_iterable(part.documents for part in parts)))
    numbers = {document: number for number, document in enumerate(documents)}
    owners = [np.array([numbers[d] for d in part.documents], np.uint32)[part.owners] for part in parts]
    firsts = np.cumsum([0, *map(len, parts)]).astype(np.uint64)
    derived = {}
    for kind in list(parts[0].derived) if parts else ():
        pieces = [part.derived.pop(kind) for part in parts]
        joined = derived[kind] = np.concatenate(pieces)
        if kind == "vectors":
            continue
        for first, end, piece in zip(firsts, np.cumsum(list(map(len, pieces))), pieces, strict=False):
            joined[end - len(piece) : end] += first
    return Rows(
        list(chain.from_iterable(part.records for part in parts)),
        np.concatenate([np.empty(0, np.uint64), *(part.prints for part in parts)]),
        np.concatenate([np.empty(0, np.uint32), *owners]),
        documents,
        derived,
    )
