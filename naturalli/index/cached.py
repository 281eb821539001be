"""Indexes that are made unasked, in the cache: of the study guide, and of a user's notes."""

import json
import logging
import os
from pathlib import Path

import xxhash

from naturalli import __version__
from naturalli.cache import cache_dir
from naturalli.errors import StoreError
from naturalli.formats.documents import corpus_files, read_corpus
from naturalli.index import changes, units
from naturalli.index.base import Index
from naturalli.index.embedded import EmbeddedIndex
from naturalli.index.folder import is_index_file
from naturalli.index.records import Document
from naturalli.progress import Progress

GUIDE = Path(__file__).parents[1] / "data" / "guide"
GUIDE_NAME = "the built-in study guide (model-written)"

log = logging.getLogger(__name__)


def guide(parser: str, progress: Progress) -> Index:
    """The study guide's index."""
    if not GUIDE.is_dir():
        mend = "Install NaturalLI again, from a wheel or from a clone made with git -c core.symlinks=true."
        raise StoreError("the study guide is missing", mend, file=GUIDE)
    return _cached(sorted(map(str, GUIDE.glob("*.txt"))), GUIDE_NAME, "", parser, _guide_document, progress)


def notes(path: str, parser: str, progress: Progress) -> Index:
    """The index of a file or folder. Only the files that have changed are read again."""
    path = str(Path(path))  # notes, notes/ and ./notes share one index
    return _cached([path], path, units.document_path(path), parser, units.as_given, progress)


def _guide_document(file: str) -> Document:
    name = f"guide/{Path(file).name}"
    return Document(name, name, model_written=True)


def _cached(paths: list[str], name: str, place: str, parser: str, label: units.Label, progress: Progress) -> Index:
    """An index in the cache. Beside it lies a stamp of each file that it was built from."""
    recipe = units.recipe_for(parser, True)
    files = [file for file in corpus_files(paths) if isinstance(file, str) and not is_index_file(file)]
    stamps = {label(file).path: _stamp(file) for file in files}
    identity = [name, recipe.parser, place]
    folder = cache_dir("indexes") / xxhash.xxh3_64_hexdigest(json.dumps(identity).encode())
    index, built_from = _reuse(folder, name)
    if index and built_from == stamps and index.recipe == recipe and not index.lacks_vector_index:
        return index
    from filelock import FileLock

    with FileLock(folder.with_suffix(".lock")):
        index, built_from = _reuse(folder, name)
        changed = {file for file in files if built_from.get(label(file).path) != stamps[label(file).path]}
        if not index or changed or built_from != stamps:
            log.warning("Indexing %s into %s.", name, folder)
        with changes.editing(folder, None if index else recipe, None, None, progress, wait=True) as (writer, summary):
            changes.renew(writer, summary, recipe)
            writer.drop(lambda document: built_from.get(document.path) != stamps.get(document.path, ""))
            if not index or changed:
                corpus = (item for item in read_corpus(paths) if not index or item.file in changed)
                changes.ingest(writer, summary, corpus, label)
            if not any(writer.segments):
                raise changes.nothing_to_index(summary, [name])
        _write_stamps(folder, stamps)
        for item in summary.skipped_files:
            log.warning("%s was not indexed (%s). %s", item.file, item.reason, item.text)
        return EmbeddedIndex(folder, name)


def _stamp(file: str) -> str:
    """A small file's checksum, which no clock can fool, or a large one's size and times."""
    try:
        status = os.stat(file)
        if status.st_size <= 1_000_000:
            return xxhash.xxh3_64_hexdigest(Path(file).read_bytes())
    except OSError:
        return "unreadable"
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _reuse(folder: Path, name: str) -> tuple[EmbeddedIndex | None, dict[str, str]]:
    """The cached index and its stamps, if they are whole and belong together."""
    try:
        index, saved = EmbeddedIndex(folder, name), json.loads(folder.with_suffix(".json").read_bytes())
        if saved["index"] == _mark(index):
            for part in index.segments:
                part.verify()
            return index, saved["files"]
    except (StoreError, OSError, ValueError, KeyError):
        pass
    return None, {}


def _mark(index: EmbeddedIndex) -> list[str]:
    return [__version__, *(entry.files["records"].name for entry in index.manifest.segments)]


def _write_stamps(folder: Path, stamps: dict[str, str]) -> None:
    folder.with_suffix(".json").write_text(json.dumps({"index": _mark(EmbeddedIndex(folder)), "files": stamps}))
