"""What a collection holds.

Its documents are sentences, spare duplicates, pages of the key table, pages of the Bloom filter and one manifest. An
id starts with the generation, so a client that reads on after the index is replaced finds nothing, and says so.
Terms are stored and queried as the hex digits of their hashes: no user's text ever stands in a query.
"""

import base64
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from naturalli.index.bm25 import term_keys
from naturalli.index.postings import Entries
from naturalli.index.vectors import DIMENSIONS
from naturalli.search.store import Ids

SENTENCE, DUPLICATE, KEY_PAGE, FILTER_PAGE = "sdkf"
MANIFEST_ID = "naturalli-manifest"
ENTRIES_PER_PAGE = 128
WORDS_PER_PAGE = 1024

KEY_ENTRY = np.dtype([("prefix", "<u8"), ("id", "<u4")])

TYPES = [
    {"name": "naturalli_number", "class": "solr.LongPointField", "indexed": False, "stored": False, "docValues": True},
    {"name": "naturalli_label", "class": "solr.StrField", "indexed": False, "stored": False, "docValues": True},
    {"name": "naturalli_bytes", "class": "solr.BinaryField", "indexed": False, "stored": True, "docValues": False},
    {
        "name": "naturalli_terms",
        "class": "solr.TextField",
        "stored": False,
        "omitPositions": True,
        "analyzer": {"tokenizer": {"class": "solr.WhitespaceTokenizerFactory"}},
    },
    {
        "name": "naturalli_vector",
        "class": "solr.DenseVectorField",
        "stored": False,
        "vectorDimension": DIMENSIONS,
        "vectorEncoding": "BYTE",
        "similarityFunction": "cosine",
    },
]
NUMBER, DOCUMENT, DATA = "nli_number", "nli_document", "nli_data"
CODES, TERMS, VECTOR = "nli_codes", "nli_terms", "nli_vector"
FIELDS = [
    {"name": NUMBER, "type": "naturalli_number"},
    {"name": DOCUMENT, "type": "naturalli_label"},
    {"name": DATA, "type": "naturalli_bytes"},
    {"name": CODES, "type": "naturalli_bytes"},
    {"name": TERMS, "type": "naturalli_terms"},
    {"name": VECTOR, "type": "naturalli_vector"},
]

CONFIGSET = {
    "solrconfig.xml": """<config>
  <luceneMatchVersion>9.0</luceneMatchVersion>
  <statsCache class="org.apache.solr.search.stats.ExactStatsCache"/>
  <updateHandler class="solr.DirectUpdateHandler2">
    <updateLog/>
    <autoCommit><maxTime>120000</maxTime><openSearcher>false</openSearcher></autoCommit>
  </updateHandler>
  <query><filterCache size="4096" maxRamMB="128" autowarmCount="0"/></query>
  <requestHandler name="/select" class="solr.SearchHandler"/>
</config>""",
    "managed-schema.xml": """<schema name="naturalli" version="1.6">
  <fieldType name="string" class="solr.StrField" docValues="true"/>
  <fieldType name="long" class="solr.LongPointField" docValues="true"/>
  <field name="id" type="string" required="true"/>
  <field name="_version_" type="long" indexed="false" stored="false"/>
  <uniqueKey>id</uniqueKey>
</schema>""",
}
"""SolrCloud's configuration. ``ExactStatsCache`` makes BM25 use the word counts of all the shards together."""


def document_id(generation: str, kind: str, number: int) -> str:
    return f"{generation}{kind}{number}"


def tokens(terms: Sequence[str]) -> list[str]:
    return [f"{key >> 16:012x}" for key in term_keys(terms).tolist()]


def key_pages(wanted: Entries, pages: int) -> Ids:
    """The page that holds each prefix. ``pages`` is a power of two, and at least 2."""
    return (wanted >> np.uint64(65 - pages.bit_length())).view(np.int64)


def encode(data: bytes | NDArray[Any]) -> str:
    return base64.b64encode(data if isinstance(data, bytes) else data.tobytes()).decode()


def decode(document: dict[str, Any], field: str = DATA) -> bytes:
    return base64.b64decode(document.get(field, ""))
