"""A segment: up to a million sentences in four immutable files, of records, keys, terms and vectors."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from naturalli.index import bm25, nearest, postings, records, units
from naturalli.index.arrays import ArrayFile, Arrays, Blobs, store
from naturalli.index.manifest import SegmentEntry
from naturalli.index.records import Document
from naturalli.index.rows import Rows, join

SAMPLE = 2000
LAYOUTS: dict[str, Callable[[NDArray], Arrays]] = {
    "keys": postings.key_arrays,
    "terms": bm25.term_arrays,
    "vectors": nearest.vector_arrays,
}
"""How each of ``Rows.derived`` is arranged for look-ups."""

_document = lru_cache(1 << 10)(Document.unpack)


class Segment:
    """The records of its sentences come first. Those of its duplicates follow, and nothing is derived from them."""

    def __init__(self, folder: Path, entry: SegmentEntry) -> None:
        self.entry = entry
        self._files = {kind: ArrayFile(folder, stored) for kind, stored in entry.files.items()}

    def __len__(self) -> int:
        return self.entry.sentences

    def __getitem__(self, kind: str) -> Arrays:
        return self._files[kind].arrays

    @cached_property
    def records(self) -> Blobs:
        return Blobs("records", self["records"])

    @cached_property
    def documents(self) -> Blobs:
        return Blobs("documents", self["records"])

    @property
    def prints(self) -> NDArray[np.uint64]:
        """The fingerprints of its sentences."""
        return self["records"]["prints"][: len(self)]

    @property
    def needs_vector_index(self) -> bool:
        """Whether, if it is of format 1, its vectors are too many to be read whole."""
        return "vectors" in self._files and len(self) > nearest.EXACT_ROWS

    def all_documents(self) -> list[Document]:
        return list(map(Document.unpack, self.documents))

    def document(self, row: int) -> Document:
        return _document(self.documents[int(self["records"]["owners"][row])])

    @cached_property
    def vectors(self) -> nearest.Table:
        return nearest.table_of(self["vectors"])

    def rows(self, derived: bool = True, vectors: bool = True) -> tuple[Rows, Rows]:
        """Its sentences and its duplicates, as they were before they were written."""
        everything = Rows.from_arrays(self["records"])
        sentences = everything.slice(0, len(self))
        if derived:
            sentences.derived = {"keys": self["keys"]["table"], "terms": bm25.occurrences(self["terms"])}
            if vectors and "vectors" in self._files:
                sentences.derived["vectors"] = self.vectors.codes(np.arange(len(self)))
        return sentences, everything.slice(len(self), len(everything))

    def lacks_keys(self) -> bool:
        """Whether a sample of its trees now gives keys that it does not hold, whatever their version says."""
        rows = np.unique(np.linspace(0, len(self) - 1, min(len(self), SAMPLE)).astype(np.uint64))
        derived = units.derive([records.unpack(self.records[row]).tree for row in rows.tolist()], ["keys"])["keys"]
        wanted, table = derived & ~postings.ROW | rows[postings.rows_of(derived)], self["keys"]["table"]
        return bool((table.take(table.searchsorted(wanted), mode="clip") != wanted).any())

    def verify(self) -> None:
        """Check every file against its checksum now."""
        for kind in self._files:
            self[kind]

    def release(self) -> None:
        """Give back the memory that reading it took."""
        for file in self._files.values():
            file.release()


def write(
    folder: Path,
    sentences: Rows,
    duplicates: Rows | None,
    old: SegmentEntry | None = None,
    ready: dict[str, Arrays] | None = None,
) -> Segment:
    """Write what ``sentences`` has derived, the arrays that are ``ready``, and, given ``duplicates``, the records.

    Any other file is shared with ``old``. The rows lose their derived arrays, each as soon as it is written.
    """
    entry = old or SegmentEntry(0, 0, 0, {})
    files = entry.files | {kind: store(folder, kind, arrays) for kind, arrays in (ready or {}).items()}
    if "terms" in sentences.derived:
        entry = replace(entry, length=len(sentences.derived["terms"]))
    for kind in sorted(sentences.derived, reverse=True):
        files[kind] = store(folder, kind, LAYOUTS[kind](sentences.derived.pop(kind)))
    if duplicates is not None:
        files["records"] = store(folder, "records", join([sentences, duplicates]).to_arrays())
        entry = replace(entry, sentences=len(sentences), duplicates=len(duplicates))
    return Segment(folder, replace(entry, files=dict(sorted(files.items()))))
