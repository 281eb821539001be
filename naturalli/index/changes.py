"""Building an index, and adding to, removing from and refreshing one, in a folder or in Solr."""

import os
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from naturalli.errors import InputError
from naturalli.formats.documents import corpus_files, read_corpus, sentences
from naturalli.formats.records import Passage, Skipped
from naturalli.formats.text import name_of
from naturalli.index import folder as folders
from naturalli.index import units
from naturalli.index import vectors as embedding
from naturalli.index.locations import Location, Paths, is_url, listed, shown
from naturalli.index.manifest import HEAD, Head, Manifest, Recipe
from naturalli.index.pool import Pool
from naturalli.index.records import Document
from naturalli.index.reports import Summary
from naturalli.index.segment import Segment
from naturalli.index.snapshot import open_segments
from naturalli.index.units import Label
from naturalli.index.writer import Writer
from naturalli.progress import Progress, silent
from naturalli.syntax.sentences import split


def build(
    paths: Paths,
    out: Location,
    *,
    parser: str | os.PathLike[str] = "spacy",
    vectors: bool = True,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Summary:
    """Index files and folders into ``out``, a folder or a Solr URL. An index that is there is replaced atomically.

    ``workers`` is the number of local processes (one a core by default); ``scheduler``, a Dask cluster to use instead.
    Given an index's folder and a Solr URL, this is ``upload``.
    """
    paths = _found(paths)
    if is_url(out) and len(paths) == 1 and (Path(paths[0]) / HEAD).is_file():
        return upload(paths[0], os.fspath(out), progress=progress)
    recipe = units.recipe_for(os.fspath(parser), vectors)
    with editing(out, recipe, workers, scheduler, progress) as (writer, summary):
        ingest(writer, summary, read_corpus(paths))
        if not summary.read:
            raise nothing_to_index(summary, paths)
    return summary


def add(
    paths: Paths,
    location: Location,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Summary:
    """Add documents to an index. One that is already there is replaced by its present text."""
    paths = _found(paths)
    with editing(location, None, workers, scheduler, progress) as (writer, summary):
        renew(writer, summary, units.recipe_for(writer.recipe.parser, writer.recipe.vectors is not None))
        ingest(writer, summary, read_corpus(paths))
        if not summary.read:
            raise nothing_to_index(summary, paths)
    return summary


def remove(paths: Paths, location: Location, *, workers: int | None = None, progress: Progress = silent) -> Summary:
    """Remove documents, named by their path, their folder or the name that evidence cites. They need not exist now."""
    with editing(location, None, workers, None, progress) as (writer, summary):
        known = {document for part in writer.segments for document in part.all_documents()}
        doomed: set[str] = set()
        for name in map(name_of, map(shown, listed(paths))):
            path = units.document_path(name)
            found = {d.path for d in known if d.path == path or d.path.startswith(os.path.join(path, ""))}
            if not found and len(found := {d.path for d in known if d.name == name}) > 1:
                raise InputError(f"the index has {len(found)} documents of this name", "Give a full path.", file=name)
            if not found:
                raise InputError("the index has no such document", "See its documents with: naturalli info", file=name)
            doomed |= found
        renew(writer, summary, _same_trees(writer.recipe))
        summary.removed = [document.name for document in writer.drop(lambda document: document.path in doomed)]
    return summary


def refresh(
    location: Location,
    *,
    reparse: bool = True,
    wait: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Summary:
    """Make again what is stale: keys from the stored trees, and, if the parser has changed, trees from the sentences.

    Keys are stale if their version has changed, or if a sample of the trees no longer gives them.
    With ``wait``, a second writer waits for the first instead of being refused.
    """
    with editing(location, None, workers, scheduler, progress, wait) as (writer, summary):
        old = writer.recipe
        if not units.stale(old, _same_trees(old)) and any(map(Segment.lacks_keys, writer.segments)):
            writer.recipe = replace(old, keys="")
        renew(writer, summary, units.recipe_for(old.parser, old.vectors is not None) if reparse else _same_trees(old))
    return summary


def upload(folder: Location, url: str, *, progress: Progress = silent) -> Summary:
    """Copy a finished index from a folder to Solr, in place of the index that is there."""
    from naturalli.index.solr import transfer

    started = time.monotonic()
    transfer.upload(Path(folder), url, progress)
    return Summary(shown(url), Manifest.read(Path(folder)).sentences, seconds=time.monotonic() - started)


@contextmanager
def editing(
    location: Location,
    fresh: Recipe | None,
    workers: int | None,
    scheduler: str | None,
    progress: Progress,
    wait: bool = False,
) -> Iterator[tuple[Writer, Summary]]:
    """A writer that commits if all goes well. It starts from nothing if given a recipe, and else from the index."""
    started, summary = time.monotonic(), Summary(shown(location))
    if is_url(location):
        from naturalli.index.solr.transfer import staged

        place = staged(os.fspath(location), fresh is None, progress)
    else:
        if fresh is None:
            Head.read(Path(location))
        place = folders.writing(Path(location), wait)
    with place as folder, Pool(folder / folders.WORK, workers, scheduler) as pool:
        manifest, segments = (Manifest(fresh, ()), []) if fresh else open_segments(folder)
        writer = Writer(folder, manifest.recipe, segments, pool, progress)
        if manifest.format == 1:
            writer.leave_format_1()
        yield writer, summary
        summary.sentences, summary.resumed = writer.commit().sentences, pool.reused
    summary.seconds = time.monotonic() - started


def renew(writer: Writer, summary: Summary, recipe: Recipe) -> None:
    old, writer.recipe = writer.recipe, recipe
    summary.regenerated = units.stale(old, recipe)
    writer.regenerate(old)


def ingest(
    writer: Writer, summary: Summary, corpus: Iterable[Passage | Skipped], label: Label = units.as_given
) -> None:
    """Index the corpus, in place of any earlier text of the same documents."""
    if writer.recipe.vectors:
        embedding.download()  # once, before the workers all want it
    files: set[str] = set()
    in_an_index = lru_cache(1)(folders.is_index_file)

    def passages() -> Iterator[Passage]:
        for item in _short(item for item in corpus if not in_an_index(item.file)):
            if isinstance(item, Passage) or item.place is not None:
                files.add(item.file)
            if isinstance(item, Passage):
                yield item
            else:
                summary.skip(item)

    work = units.reading(passages(), writer.recipe, label)
    if writer.segments:
        # Which documents are replaced is known only once they are read, so their results wait on the disk.
        results = writer.prepare(work, summary.skip)
        emptied = {item.file for item in summary.skipped_files if item.reason == "empty"}
        summary.removed = [document.name for document in writer.drop(_replaced_by(files | emptied))]
        summary.read, summary.duplicates = writer.extend(results)
    else:
        summary.read, summary.duplicates = writer.append(work, summary.skip)
    summary.files = len(files)
    if not summary.read:
        folders.forget_work(writer.folder)


def _found(paths: Paths) -> list[str]:
    """The paths as a list. A mistyped one is an error now, and not after the others have been parsed."""
    paths = listed(paths)
    if url := next(filter(is_url, paths), None):
        raise InputError("a URL cannot be read as a document", "Download it, and name the file.", file=shown(url))
    deque(corpus_files(paths), maxlen=0)
    return paths


def _replaced_by(files: set[str]) -> Callable[[Document], bool]:
    """A file replaces the document with its path, or one cited under its name that has since moved."""
    files = files - {name_of("-")}
    paths = set(map(units.document_path, files))
    return lambda document: document.path in paths or (document.name in files and not os.path.exists(document.path))


def _same_trees(recipe: Recipe) -> Recipe:
    return units.recipe_for(recipe.parser, recipe.vectors is not None, recipe.parser_version)


def _short(corpus: Iterable[Passage | Skipped]) -> Iterator[Passage | Skipped]:
    """The corpus, with any passage too long for one work unit cut into its sentences."""
    for item in corpus:
        if isinstance(item, Passage) and len(item.text) > units.UNIT_CHARACTERS:
            yield from sentences(item, split)
        else:
            yield item


def nothing_to_index(summary: Summary, paths: list[str]) -> InputError:
    if len(summary.skipped_files) == 1 and not summary.skipped:
        only = summary.skipped_files[0]
        return InputError(f"has no sentences to index ({only.reason})", only.text, file=only.file)
    reasons = summary.skipped + Counter(item.reason for item in summary.skipped_files)
    skipped = ", ".join(f"{count} {reason}" for reason, count in reasons.most_common())
    return InputError(
        "has no sentences to index" + (f" (skipped: {skipped})" if skipped else ""),
        "Give files of English statements.",
        file=", ".join(map(name_of, paths[:3])) or None,
    )
