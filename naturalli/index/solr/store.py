"""An index read from Solr alone. The search stays in the client."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from naturalli.errors import StoreError
from naturalli.index import postings, records
from naturalli.index.analysis import terms
from naturalli.index.base import Hits, Query, Vectors
from naturalli.index.manifest import Manifest
from naturalli.index.postings import Entries
from naturalli.index.records import Document
from naturalli.index.solr import layout
from naturalli.index.solr.client import QUIET, Client
from naturalli.index.solr.layout import CODES, DATA, DOCUMENT, NUMBER, TERMS, VECTOR
from naturalli.index.vectors import DIMENSIONS, no_vectors, quantise, unit
from naturalli.search.store import Ids, Keys, Sentence

DOCUMENTS_PER_REQUEST = 20_000
QUERIES_PER_REQUEST = 1000
COUNTS_PER_REQUEST = 50_000
CACHED_KEY_BYTES = 128_000_000
BEAM = 200
"""The least number of neighbours that Solr's graph search keeps in hand."""

T = TypeVar("T")


class NotAnIndex(StoreError):
    """A collection that something else made."""


class SolrIndex:
    """Each method makes one request, unless its batch is past the sizes above. Those on keys make up to two."""

    def __init__(self, url: str) -> None:
        self._client = Client(url)
        self.name = self._client.url
        found = self._client.select(self._client.name, f"{{!term f=id}}{layout.MANIFEST_ID}")["response"]["docs"]
        if not found:
            raise NotAnIndex("this collection exists and is not an index", "Name another.", file=self.name)
        header = json.loads(layout.decode(found[0]))
        self.manifest = Manifest.loads(header["manifest"], self.name)
        self.generation, self.collection = header["generation"], header["collection"]
        self.recipe = self.manifest.recipe
        self.has_vectors = self.recipe.vectors is not None
        self._key_pages, self._filter_words = header["key_pages"], header["filter_words"]
        self._fetched = np.zeros(-(-self._filter_words // layout.WORDS_PER_PAGE), bool)
        self._kept: dict[int, bytes] = {}
        self._kept_bytes = 0

    def __len__(self) -> int:
        return self.manifest.sentences

    def __repr__(self) -> str:
        return f"<index {self.name}: {len(self):,} sentences>"

    def holds(self, keys: Keys) -> NDArray[np.bool_]:
        wanted = postings.prefixes(keys)
        found = self._passes(wanted)
        found[found] = postings.contains(self._entries(wanted[found])[0], wanted[found])
        return found

    def postings(self, keys: Keys) -> tuple[Ids, Ids]:
        wanted = postings.prefixes(keys)
        likely = np.flatnonzero(self._passes(wanted))
        table, ids = self._entries(wanted[likely])
        positions, places = postings.matches(table, wanted[likely])
        return likely[positions], ids[places].astype(np.int64)

    def sentences(self, ids: Sequence[int]) -> list[Sentence]:
        return [
            records.unpack(layout.decode(found)).sentence(int(id), Document.unpack(found[DOCUMENT]))
            for id, found in zip(ids, self.fetch(layout.SENTENCE, ids, DATA, DOCUMENT), strict=True)
        ]

    def texts(self, ids: Sequence[int]) -> list[str]:
        return [records.text_of(layout.decode(found)) for found in self.fetch(layout.SENTENCE, ids, DATA)]

    def analysed(self, ids: Sequence[int]) -> list[list[str]]:
        return list(map(terms, self.texts(ids)))

    def vectors(self, ids: Sequence[int]) -> Vectors:
        if not self.has_vectors:
            raise no_vectors(self.name)
        codes = b"".join(layout.decode(found, CODES) for found in self.fetch(layout.SENTENCE, ids, CODES))
        return unit(np.frombuffer(codes, np.int8).reshape(-1, DIMENSIONS))

    def search(self, queries: Sequence[Query], k: int) -> list[Hits]:
        def params(query: Query) -> dict[str, Any] | None:
            if not (len(query.terms) and all(map(len, query.groups))):
                return None
            counts = Counter(layout.tokens(query.terms))
            groups = [f"{{!terms f={TERMS} cache=false}}{','.join(layout.tokens(group))}" for group in query.groups]
            return {"q": " ".join(f"{TERMS}:{token}^{count}" for token, count in counts.items()), "fq": groups}

        return self._ranked(list(map(params, queries)), k)

    def nearest(self, vectors: Vectors, k: int) -> list[Hits]:
        if not self.has_vectors:
            raise no_vectors(self.name)
        codes = quantise(np.asarray(vectors, np.float32)).tolist()
        search = f"{{!knn f={VECTOR} topK={max(BEAM, 2 * k)}}}"
        found = self._ranked([{"q": f"{search}{code}", "distrib.statsCache": "false"} for code in codes], k)
        return [Hits(hits.ids, 2 * hits.scores - 1) for hits in found]  # Lucene scores (1 + cosine) / 2

    def frequencies(self, terms: Sequence[str]) -> Ids:
        return self._counts([f"{TERMS}:{token}" for token in layout.tokens(terms)])

    def cooccurrences(self, groups: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[Ids]:
        hashed = [(layout.tokens(rows), layout.tokens(columns)) for rows, columns in groups]
        pairs = [sorted((row, column)) for rows, columns in hashed for row in rows for column in columns]
        counts = self._counts([f"{{!cache=false}}+{TERMS}:{first} +{TERMS}:{second}" for first, second in pairs])
        shapes = [(len(rows), len(columns)) for rows, columns in groups]
        pieces = np.split(counts, np.cumsum([rows * columns for rows, columns in shapes], dtype=np.int64))
        return [piece.reshape(shape) for piece, shape in zip(pieces, shapes, strict=False)]

    def document_counts(self) -> Counter[str]:
        """How many sentences are cited from each document."""
        facet = {"type": "terms", "field": DOCUMENT, "limit": -1, "facet": {"n": f"countvals({NUMBER})"}}
        reply = self._client.select(self.collection, "*:*", rows=0, **{"json.facet": json.dumps({"all": facet})})
        counts: Counter[str] = Counter()
        for bucket in reply["facets"].get("all", {}).get("buckets", ()):
            counts[Document.unpack(bucket["val"]).path] += bucket["n"]
        return counts

    def fetch(self, kind: str, numbers: Sequence[int], *fields: str) -> list[dict[str, Any]]:
        """Documents of one kind, in the order asked for."""
        ids = [layout.document_id(self.generation, kind, int(number)) for number in numbers]
        found: dict[str, dict[str, Any]] = {}
        for batch in _batches(list(dict.fromkeys(ids)), DOCUMENTS_PER_REQUEST):
            params = {"rows": len(batch), "fl": ",".join(["id", *fields]), "distrib.singlePass": "true"}
            query = f"{{!terms f=id cache=false}}{','.join(batch)}"
            reply = self._client.select(self.collection, query, sort="id asc", **params)
            found |= {document["id"]: document for document in reply["response"]["docs"]}
        try:
            return [found[id] for id in ids]
        except KeyError:
            raise self._replaced() from None

    @cached_property
    def _filter(self) -> Entries:
        return np.zeros(self._filter_words, np.uint64)

    def _passes(self, wanted: Entries) -> NDArray[np.bool_]:
        """What the Bloom filter lets through. Each of its pages is fetched once, when a key first needs it."""
        if not self._fetched.all():
            pages = postings.filter_words(self._filter, wanted) // layout.WORDS_PER_PAGE
            missing = np.unique(pages[~self._fetched[pages]]).tolist()
            for page, document in zip(missing, self.fetch(layout.FILTER_PAGE, missing, DATA), strict=True):
                words = np.frombuffer(layout.decode(document), "<u8")
                self._filter[page * layout.WORDS_PER_PAGE :][: len(words)] = words
                self._fetched[page] = True
        return postings.passes(self._filter, wanted)

    def _entries(self, wanted: Entries) -> tuple[Entries, NDArray[np.uint32]]:
        """The sorted prefixes, and their ids, of the key table's pages that would hold these."""
        if self._kept_bytes > CACHED_KEY_BYTES:
            self._kept, self._kept_bytes = {}, 0
        kept, pages = self._kept, np.unique(layout.key_pages(wanted, self._key_pages)).tolist()
        missing = [page for page in pages if page not in kept]
        for page, document in zip(missing, self.fetch(layout.KEY_PAGE, missing, DATA), strict=True):
            kept[page] = layout.decode(document)
            self._kept_bytes += len(kept[page])
        table = np.frombuffer(b"".join(kept[page] for page in pages), layout.KEY_ENTRY)
        return np.ascontiguousarray(table["prefix"]), table["id"]

    @property
    def _anchor(self) -> str:
        """A query for one document that only this generation has."""
        return f"id:{layout.document_id(self.generation, layout.FILTER_PAGE, 0)}"

    def _ranked(self, queries: list[dict[str, Any] | None], k: int) -> list[Hits]:
        """Many searches in one request, each as a subquery of the anchor."""
        found = [Hits(np.empty(0, np.int64), np.empty(0, np.float32))] * len(queries)
        shared = {"rows": k, "fl": f"{NUMBER},score", "sort": f"score desc,{NUMBER} asc", "distrib.singlePass": "true"}
        for batch in _batches([(n, query) for n, query in enumerate(queries) if query and k > 0], QUERIES_PER_REQUEST):
            params = {f"r{n}.{key}": value for n, query in batch for key, value in (shared | QUIET | query).items()}
            # Solr also passes a subquery's documents through the outer list of fields.
            fields = ",".join(["id", NUMBER, "score", *(f"r{n}:[subquery]" for n, _ in batch)])
            anchors = self._client.select(self.collection, self._anchor, fl=fields, **params)["response"]["docs"]
            for n, _ in batch:
                if not anchors or f"r{n}" not in anchors[0]:
                    raise self._replaced()
                ranked = anchors[0][f"r{n}"]["docs"]
                ids, scores = [hit[NUMBER] for hit in ranked], [hit["score"] for hit in ranked]
                found[n] = Hits(np.array(ids, np.int64), np.array(scores, np.float32))
        return found

    def _counts(self, queries: list[str]) -> Ids:
        counts: dict[str, int] = {}
        for batch in _batches(list(dict.fromkeys(queries)), COUNTS_PER_REQUEST):
            params = {"rows": 0, "facet": "true", "facet.query": [self._anchor, *batch]}
            counts |= self._client.select(self.collection, "*:*", **params)["facet_counts"]["facet_queries"]
            if counts[self._anchor] != 1:
                raise self._replaced()
        return np.array([counts[query] for query in queries], np.int64)

    def _replaced(self) -> StoreError:
        return StoreError(
            "the index was replaced, or has lost documents", "Open it again, or rebuild it.", file=self.name
        )


def _batches(items: list[T], size: int) -> Iterator[list[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
