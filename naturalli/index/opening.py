"""Opening and describing an index, and finding the knowledge base that a user names."""

import logging
import os
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from naturalli.errors import InputError, ModelError, StoreError
from naturalli.index import cached, changes, units
from naturalli.index import folder as folders
from naturalli.index.base import Index
from naturalli.index.embedded import EmbeddedIndex
from naturalli.index.locations import Location, is_url, shown
from naturalli.index.manifest import Recipe
from naturalli.index.reports import Info
from naturalli.progress import Progress, silent

if TYPE_CHECKING:
    from naturalli.index.solr.store import SolrIndex

QUICK_REPARSE = 50_000
"""An index of up to this many sentences is parsed again unasked when its parser has changed."""

log = logging.getLogger(__name__)


def open_index(location: Location, *, regenerate: bool = True, progress: Progress = silent) -> Index:
    """Open a folder or a Solr URL. It takes the same time at any size: the files are read when they are needed.

    Keys or terms of another release would hide proofs, so a folder's are first derived again from its stored trees.
    Solr's are shared with other clients, so there that is an error. ``regenerate=False`` opens the index as it is.
    """
    index = _open(location)
    if regenerate and (stale := _stale(index.recipe)):
        what = " and ".join(stale)
        if is_url(location) or not os.access(location, os.W_OK):
            mend = "Where it may be written, run: naturalli index --refresh --out INDEX"
            raise StoreError(f"the index's {what} are from another release", mend, file=shown(location))
        log.warning("Updating the %s of %s for this release. This happens once.", what, location)
        changes.refresh(location, reparse=False, wait=True, progress=progress)
        return _open(location)
    if regenerate and isinstance(index, EmbeddedIndex) and index.lacks_vector_index:
        if not os.access(location, os.W_OK):
            log.warning("%s is slow until it is updated with: naturalli index --refresh --out INDEX", location)
            return index
        log.warning("Updating the vector index of %s for this release. This happens once.", location)
        changes.refresh(location, reparse=False, wait=True, progress=progress)
        return _open(location)
    return index


def knowledge_base(
    location: Location | None = None, *, parser: str | os.PathLike[str] = "spacy", progress: Progress = silent
) -> Index:
    """An index, a Solr URL, a file or folder of notes, or, for None, the study guide.

    Notes and the guide are indexed into the cache with ``parser``, and again as far as they have changed.
    """
    parser = os.fspath(parser)
    if location is None:
        return cached.guide(parser, progress)
    if is_url(location) or folders.is_index(Path(location)):
        _follow_parser(location, parser, progress)
        return open_index(location, progress=progress)
    if not os.fspath(location) or not os.path.exists(location):
        mend = "Name an index, a Solr URL, or a file or folder of notes."
        raise InputError("no such file or folder", mend, file=os.fspath(location) or '""')
    return cached.notes(os.fspath(location), parser, progress)


def info(location: Location) -> Info:
    """Describe an index. For a folder, this verifies every file."""
    index = _open(location)
    manifest, recipe = index.manifest, index.manifest.recipe
    documents: Counter[str] = Counter()
    if isinstance(index, EmbeddedIndex):
        for part in index.segments:
            part.verify()
            counts = np.bincount(part["records"]["owners"][: len(part)], minlength=len(part.documents))
            for document, count in zip(part.all_documents(), counts.tolist(), strict=True):
                documents[document.path] += count
    else:
        documents = index.document_counts()
    stale = _stale(recipe)
    with suppress(ModelError):  # the parser that built it need not be installed here
        stale = units.stale(recipe, units.recipe_for(recipe.parser, recipe.vectors is not None))
    return Info(
        shown(location),
        "solr" if is_url(location) else "embedded",
        manifest.format,
        manifest.sentences,
        dict(sorted(documents.items())),
        len(manifest.segments),
        sum(stored.size for stored in manifest.files),
        recipe,
        stale,
    )


def _open(location: Location) -> "EmbeddedIndex | SolrIndex":
    if not is_url(location):
        return EmbeddedIndex(Path(location), os.fspath(location))
    from naturalli.index.solr.store import SolrIndex

    return SolrIndex(os.fspath(location))


def _stale(recipe: Recipe) -> tuple[str, ...]:
    """What is stale, the trees aside."""
    return units.stale(recipe, units.recipe_for(recipe.parser, recipe.vectors is not None, recipe.parser_version))


def _follow_parser(location: Location, parser: str, progress: Progress) -> None:
    """Older trees still give sound proofs, only fewer, so a long re-parse is left for the user to start."""
    index = _open(location)
    current = units.recipe_for(parser, False)
    if current.parser != index.recipe.parser or current.parser_version == index.recipe.parser_version:
        return
    if is_url(location) or len(index) > QUICK_REPARSE or not os.access(location, os.W_OK):
        log.warning(
            "%s has an older parser's trees. Update it with: naturalli index --refresh --out INDEX", shown(location)
        )
    else:
        log.warning("Parsing %s again for this release. This happens once.", location)
        changes.refresh(location, wait=True, progress=progress)
