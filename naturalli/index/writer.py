"""Turns the results of work units into segments, and old segments into new ones, in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from naturalli.formats.records import Skipped
from naturalli.index import folder as folders
from naturalli.index import nearest, postings, segment, units
from naturalli.index.manifest import Manifest, Recipe
from naturalli.index.pool import Pool
from naturalli.index.records import Document
from naturalli.index.rows import Rows, join
from naturalli.index.segment import Segment
from naturalli.progress import Progress

Skip = Callable[[Skipped], None]

SEGMENT_ROWS = postings.MAX_ROWS
SEGMENT_BYTES = 750_000_000
"""What is gathered for one segment. This bounds a writer's memory, at about two and a half times as much."""


class Writer:
    """The next state of an index. Readers see none of it before ``commit``. The caller holds the folder's lock."""

    def __init__(self, folder: Path, recipe: Recipe, segments: list[Segment], pool: Pool, progress: Progress) -> None:
        self.folder, self.recipe, self.segments = folder, recipe, segments
        self._pool, self._progress = pool, progress

    def commit(self) -> Manifest:
        manifest = Manifest(self.recipe, tuple(part.entry for part in self.segments))
        folders.commit(self.folder, manifest)
        return manifest

    def append(self, work: Iterable[units.Unit], skip: Skip = lambda item: None) -> tuple[int, int]:
        """Add the units' sentences. Returns how many there were, and how many of those were duplicates."""
        return self.extend(self._results(work, skip))

    def prepare(self, work: Iterable[units.Unit], skip: Skip) -> Iterator[Rows]:
        """Run the units now, and return their rows, for ``extend`` to read back from the disk."""
        digests: list[str] = []

        def noted() -> Iterator[units.Unit]:
            for unit in work:
                digests.append(units.digest(unit))
                yield unit

        deque(self._results(noted(), skip), maxlen=0)
        return (units.read_result(self._pool.saved(digest))[0] for digest in digests)

    def extend(self, batches: Iterable[Rows]) -> tuple[int, int]:
        """Add rows that have everything derived. Returns what ``append`` does."""
        before = sum(map(len, self.segments))
        pending: list[Rows] = []
        total = count = size = 0
        for rows in batches:
            if pending and (count + len(rows) > SEGMENT_ROWS or size + rows.bytes > SEGMENT_BYTES):
                self._flush(pending, [])
                count = size = 0
            pending.append(rows)
            total, count, size = total + len(rows), count + len(rows), size + rows.bytes
        duplicates: list[Rows] = []
        while count and self.segments:  # as in a binary counter, small segments merge, so that there are few
            last = self.segments[-1].entry
            count, size = count + last.sentences + last.duplicates, size + sum(f.size for f in last.files.values())
            if count > SEGMENT_ROWS or size > SEGMENT_BYTES or 3 * (last.sentences + last.duplicates) > 2 * count:
                break
            sentences, repeated = self.segments.pop().rows()
            pending.insert(0, sentences)
            duplicates.insert(0, repeated)
        if total:
            self._flush(pending, duplicates)
        return total, total - (sum(map(len, self.segments)) - before)

    def drop(self, doomed: Callable[[Document], bool]) -> list[Document]:
        """Remove documents, and return them. A sentence that another document also has passes to that one."""
        found: dict[Document, None] = {}
        gone = []
        for part in self.segments:
            documents = part.all_documents()
            marks = np.array(list(map(doomed, documents)), bool)
            found |= {document: None for document, marked in zip(documents, marks, strict=True) if marked}
            gone.append(marks[part["records"]["owners"]])
        if not found:
            return []
        pairs = list(zip(self.segments, gone, strict=True))
        lost = np.concatenate([part.prints[rows[: len(part)]] for part, rows in pairs])
        heirs, self.segments = [], []
        for part, rows in pairs:
            inherit = np.isin(part["records"]["prints"][len(part) :], lost) & ~rows[len(part) :]
            if not (rows.any() or inherit.any()):
                self.segments.append(part)
                continue
            heirs.append((part, inherit))
            self._trim(part, ~rows[: len(part)], ~(rows[len(part) :] | inherit))
        revived = (part.rows(derived=False)[1].take(inherit) for part, inherit in heirs if inherit.any())
        kinds = units.kinds_of(self.recipe)
        self.append(unit for rows in revived for unit in units.deriving(rows, self.recipe, kinds))
        return list(found)

    def regenerate(self, old: Recipe) -> None:
        """Make again whatever the segments' recipe leaves stale, and share the other files with the old segments."""
        kinds, done, total = units.stale(old, self.recipe), 0, sum(map(len, self.segments))
        for number, part in enumerate(self.segments if kinds else ()):
            sentences, duplicates = part.rows(derived=False)
            parts = []
            for data in self._pool.map(units.deriving(sentences, self.recipe, kinds)):
                parts.append(units.read_result(data)[0])
                done += len(parts[-1])
                self._progress(f"Updating {' and '.join(kinds)}", done, total)
            parsed = None
            if "trees" in kinds:
                again = self._pool.map(units.deriving(duplicates, self.recipe, ("trees",)))
                parsed = join([units.read_result(data)[0] for data in again])
            self.segments[number] = segment.write(self.folder, join(parts), parsed, part.entry)
            part.release()

    def leave_format_1(self) -> None:
        """Give the large segments their vector index."""
        for number, part in enumerate(self.segments):
            if part.needs_vector_index:
                self._progress("Updating the vector index", number, len(self.segments))
                ready = {"vectors": nearest.vector_arrays(part.vectors.codes(np.arange(len(part))))}
                self.segments[number] = segment.write(self.folder, join([]), None, part.entry, ready)

    def _results(self, work: Iterable[units.Unit], skip: Skip) -> Iterator[Rows]:
        done = 0
        for data in self._pool.map(work):
            rows, skipped = units.read_result(data)
            for item in skipped:
                skip(item)
            done += len(rows)
            self._progress("Indexing sentences", done, None)
            yield rows

    def _trim(self, part: Segment, kept: NDArray[np.bool_], kept_duplicates: NDArray[np.bool_]) -> None:
        """Keep some of a segment's rows."""
        if not (kept.any() or kept_duplicates.any()):
            return
        sentences, duplicates = part.rows(derived=not kept.all(), vectors=False)
        sentences, duplicates = sentences.take(kept), duplicates.take(kept_duplicates)
        ready = {"vectors": nearest.trimmed(part["vectors"], kept)} if self.recipe.vectors and not kept.all() else {}
        part.release()
        self.segments.append(segment.write(self.folder, sentences, duplicates, part.entry, ready))

    def _flush(self, pending: list[Rows], duplicates: list[Rows]) -> None:
        """Write the pending rows as one segment, in which each sentence that the index lacks stands once."""
        self._progress("Writing a segment", 0, None)
        rows = join(pending)
        pending.clear()
        new = np.zeros(len(rows), bool)
        prints, firsts = np.unique(rows.prints, return_index=True)
        new[firsts] = True
        for part in self.segments:
            new[firsts[np.isin(prints, part.prints, assume_unique=True)]] = False
            part.release()
        elsewhere = rows.owners != rows.owners[firsts[prints.searchsorted(rows.prints)]]
        elsewhere[firsts] = True  # a copy in the first one's own document comes and goes with it, so is not kept
        repeated = join([*duplicates, rows.bare().take(~new & elsewhere)])
        rows = rows.take(new)
        self.segments.append(segment.write(self.folder, rows, repeated))
