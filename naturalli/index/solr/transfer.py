"""Moving an index between a folder and Solr. A change is made in a folder, then uploaded as a new generation."""

import json
import secrets
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

from naturalli.cache import cache_dir
from naturalli.errors import StoreError
from naturalli.index import folder as folders
from naturalli.index import postings, records
from naturalli.index.analysis import terms
from naturalli.index.manifest import HEAD, NewerFormat
from naturalli.index.pool import Pool
from naturalli.index.records import Document
from naturalli.index.rows import Rows
from naturalli.index.segment import Segment
from naturalli.index.snapshot import open_segments
from naturalli.index.solr import layout, servers
from naturalli.index.solr.client import Client, NoSuchCollection
from naturalli.index.solr.layout import CODES, DATA, DOCUMENT, NUMBER, TERMS, VECTOR
from naturalli.index.solr.store import DOCUMENTS_PER_REQUEST, SolrIndex
from naturalli.index.vectors import DIMENSIONS
from naturalli.index.writer import Writer
from naturalli.progress import Progress, silent

_UPLOAD = 1000
_PAGES_AT_ONCE = 4096

SolrDocument = dict[str, Any]


@contextmanager
def staged(url: str, download: bool, progress: Progress) -> Iterator[Path]:
    """A folder in the cache, whose index replaces the one at ``url`` if the block ends well."""
    client = Client(url)
    current = SolrIndex(url) if download else _current(url)
    stage = cache_dir("solr") / xxhash.xxh3_64_hexdigest(client.url.encode())
    with folders.writing(stage, name=client.url):
        try:
            if current and download:
                _download(current, stage, progress)
            yield stage
            _upload(stage, url, current, progress)
        finally:
            (stage / HEAD).unlink(missing_ok=True)


def upload(folder: Path, url: str, progress: Progress = silent) -> None:
    """Copy an embedded index to Solr, in place of the index that is there."""
    _upload(folder, url, _current(url), progress)


def _current(url: str) -> SolrIndex | None:
    """The index to be replaced, or None if there is none, or only one that has lost a shard."""
    try:
        return SolrIndex(url)
    except NewerFormat:
        raise
    except StoreError as error:
        server = servers.connect(Client(url))  # fail before any work is done, if this is no Solr at all
        if isinstance(error, NoSuchCollection) or server.names_a_generation():
            return None
        raise


def _upload(folder: Path, url: str, current: SolrIndex | None, progress: Progress) -> None:
    manifest, segments = open_segments(folder)
    client, generation = Client(url), secrets.token_hex(4)
    server = servers.connect(client)
    name = server.staging_name(generation)
    tables = [part["keys"]["table"] for part in segments]
    bloom = postings.empty_filter(sum(len(postings.distinct(table)) for table in tables))
    pages = 2 << (sum(map(len, tables)) // (2 * layout.ENTRIES_PER_PAGE)).bit_length()
    header = {"generation": generation, "collection": server.reading_name(generation), "manifest": manifest.dumps()}
    numbered = chain(
        _numbered(generation, layout.SENTENCE, _sentences(segments, manifest.sentences, progress)),
        _numbered(generation, layout.DUPLICATE, _duplicates(segments)),
        _numbered(generation, layout.KEY_PAGE, _key_pages(segments, pages, bloom)),
        _numbered(generation, layout.FILTER_PAGE, _filter_pages(bloom)),
    )
    data = json.dumps(header | {"key_pages": pages, "filter_words": len(bloom)}).encode()
    server.create(generation)
    sent = _send(url, name, chain(numbered, [{"id": layout.MANIFEST_ID, DATA: layout.encode(data)}]))
    client.commit(name)
    if (held := client.select(name, "*:*", rows=0)["response"]["numFound"]) != sent:
        raise StoreError(f"Solr holds {held:,} of the {sent:,} documents sent", "Run this again.", file=client.url)
    latest = _current(url)
    if (latest and latest.generation) != (current and current.generation):
        raise StoreError("another writer replaced this index meanwhile", "Run this again.", file=client.url)
    server.publish(generation)
    server.sweep([server.reading_name(generation), *([current.collection] if current else [])])


def _send(url: str, collection: str, documents: Iterator[SolrDocument]) -> int:
    """Keep two requests a shard under way while the next is prepared."""
    limit, sent = 2 * Client(url).options["shards"], 0
    requests: deque[Future[None]] = deque()
    with ThreadPoolExecutor(limit) as threads:
        while batch := list(islice(documents, _UPLOAD)):
            requests.append(threads.submit(Client(url).add, collection, batch))
            sent += len(batch)
            if len(requests) > limit:
                requests.popleft().result()
        for request in requests:
            request.result()
    return sent


def _numbered(generation: str, kind: str, documents: Iterable[SolrDocument]) -> Iterator[SolrDocument]:
    return ({"id": layout.document_id(generation, kind, n), **fields} for n, fields in enumerate(documents))


def _record(part: Segment, row: int) -> SolrDocument:
    return {DATA: layout.encode(part.records[row]), DOCUMENT: part.document(row).pack().decode()}


def _sentences(segments: list[Segment], total: int, progress: Progress) -> Iterator[SolrDocument]:
    for first, part in zip(accumulate(map(len, segments), initial=0), segments, strict=False):
        for row in range(len(part)):
            tokens = layout.tokens(terms(records.text_of(part.records[row])))
            fields = {**_record(part, row), NUMBER: first + row, TERMS: " ".join(tokens)}
            if "vectors" in part.entry.files:
                codes = part.vectors.codes(np.array([row]))[0]
                fields |= {CODES: layout.encode(codes), VECTOR: codes.tolist()}
            yield fields
            if (first + row + 1) % _UPLOAD == 0 or first + row + 1 == total:
                progress("Uploading to Solr", first + row + 1, total)
        part.release()


def _duplicates(segments: list[Segment]) -> Iterator[SolrDocument]:
    return (_record(part, row) for part in segments for row in range(len(part), len(part.records)))


def _key_pages(segments: list[Segment], pages: int, bloom: postings.Entries) -> Iterator[SolrDocument]:
    """The segments' tables, merged a few pages at a time. On the way, this fills ``bloom``."""
    width, step = 2**64 // pages, min(pages, _PAGES_AT_ONCE)
    for page in range(0, pages, step):
        pieces = [np.empty(0, layout.KEY_ENTRY)]
        for first, part in zip(accumulate(map(len, segments), initial=0), segments, strict=False):
            table = part["keys"]["table"]
            start = table.searchsorted(np.uint64(page * width))
            entries = table[start : table.searchsorted(np.uint64((page + step) * width - 1), "right")]
            pieces.append(np.empty(len(entries), layout.KEY_ENTRY))
            pieces[-1]["prefix"], pieces[-1]["id"] = entries & ~postings.ROW, postings.rows_of(entries) + first
        merged = np.concatenate(pieces)
        merged = merged[np.argsort(merged["prefix"], kind="stable")]
        prefixes = np.ascontiguousarray(merged["prefix"])
        postings.fill_filter(bloom, prefixes)
        for piece in np.split(merged, layout.key_pages(prefixes, pages).searchsorted(np.arange(page + 1, page + step))):
            yield {DATA: layout.encode(piece)}


def _filter_pages(bloom: postings.Entries) -> Iterator[SolrDocument]:
    for start in range(0, len(bloom), layout.WORDS_PER_PAGE):
        yield {DATA: layout.encode(bloom[start : start + layout.WORDS_PER_PAGE])}


def _download(index: SolrIndex, folder: Path, progress: Progress) -> None:
    """Write the records and vectors as an index whose keys and terms are stale, for the writer to derive again."""
    duplicates = sum(entry.duplicates for entry in index.manifest.segments)

    def batches() -> Iterator[Rows]:
        for kind, count in ((layout.SENTENCE, len(index)), (layout.DUPLICATE, duplicates)):
            for start in range(0, count, DOCUMENTS_PER_REQUEST):
                numbers = range(start, min(start + DOCUMENTS_PER_REQUEST, count))
                yield _rows(index.fetch(kind, numbers, DATA, DOCUMENT, CODES), index.has_vectors)
                progress("Downloading from Solr", numbers.stop, count)

    with Pool(folder / folders.WORK, 1, None) as pool:
        writer = Writer(folder, replace(index.manifest.recipe, keys="", analysis=""), [], pool, progress)
        writer.extend(batches())
        writer.commit()


def _rows(found: list[SolrDocument], with_vectors: bool) -> Rows:
    packed = list(map(layout.decode, found))
    prints = np.array([records.unpack(data).fingerprint() for data in packed], np.uint64)
    numbers: dict[str, int] = {}
    owners = np.array([numbers.setdefault(document[DOCUMENT], len(numbers)) for document in found], np.uint32)
    rows = Rows(packed, prints, owners, list(map(Document.unpack, numbers)))
    if with_vectors:  # a duplicate has none, and needs none
        codes = b"".join(layout.decode(document, CODES) or bytes(DIMENSIONS) for document in found)
        rows.derived["vectors"] = np.frombuffer(codes, np.int8).reshape(-1, DIMENSIONS)
    return rows
