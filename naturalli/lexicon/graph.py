"""The word graph's file: words and senses as numbered nodes, with typed edges, read in place from a memory map.

After the header come three arrays of little-endian 32-bit numbers (where each word's name starts, where each node's
edges start, the edges) and the names. Words come first among the nodes, sorted by name, so that finding one is a
binary search. An edge packs its type, an 8-bit note and its target, and a node's edges are sorted.
"""

import hashlib
import mmap
import struct
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from naturalli.errors import ModelError

FORMAT = 1
_MAGIC = b"NLILEXIC"
_HEADER = struct.Struct("<8s4I16s")  # magic, format, words, nodes, edges, digest of the rest
_STRIDE = 64  # every so many names are kept in a list, where most of a search is done
_NOTE_SHIFT, _TYPE_SHIFT = 19, 27
_TARGET_MASK = (1 << _NOTE_SHIFT) - 1

# Edge types, with what the note holds. They are plain numbers because an enum would double the time of a look-up.
SENSE = 0  # word to sense: its weight
MEMBER = 1  # sense to word: the same weight
UP = 2  # to a node that includes this one: a Step
DOWN = 3  # to one of the commonest words below this node: its rank
CLASH = 4  # to a node that excludes this one: a Clash
UNLINKED = 5  # to a node that this one is not related to, whatever the paths say
WHOLE = 6  # to a place that holds this one: a Place
PART = 7  # the converse of WHOLE; the less known a part, the further its note is past Place.INSIDE
DERIVED = 8  # word to a word of the same stem
HEAD = 9  # multi-word noun to its last word, when it is a kind of that
SINGULAR = 10  # irregular plural to its noun

PLURAL = "p"  # the part of speech under which irregular plurals are filed

Edge = tuple[int, int, int, int]  # source, type, target, note


def pack(names: Sequence[str], nodes: int, edges: Iterable[Edge]) -> bytes:
    """The file for a graph whose words are ``names``: each a part of speech and a term, joined, in sorted order."""
    if nodes > _TARGET_MASK:
        raise ValueError(f"the format holds at most {_TARGET_MASK} nodes")
    rows: list[set[int]] = [set() for _ in range(nodes)]
    for source, kind, target, note in edges:
        rows[source].add(kind << _TYPE_SHIFT | note << _NOTE_SHIFT | target)
    spelled = [name.encode() for name in names]
    numbers = array("I", accumulate(map(len, spelled), initial=0))
    numbers.extend(accumulate(map(len, rows), initial=0))
    for row in rows:
        numbers.extend(sorted(row))
    body = numbers.tobytes() + b"".join(spelled)
    digest = hashlib.blake2b(body, digest_size=16).digest()
    return _HEADER.pack(_MAGIC, FORMAT, len(names), nodes, sum(map(len, rows)), digest) + body


class Graph:
    """A packed graph, with the words and edges that were added to it in memory."""

    def __init__(self, data: bytes | mmap.mmap) -> None:
        magic, version, self._words, self._nodes, edges, self.digest = _HEADER.unpack_from(data)
        if (magic, version) != (_MAGIC, FORMAT):
            raise ValueError("not a word graph of this release")
        first_edge = self._words + self._nodes + 2
        self._data, self._text = data, _HEADER.size + 4 * (first_edge + edges)
        numbers = memoryview(data)[_HEADER.size : self._text].cast("I")
        self._name_starts = numbers[: self._words + 1]
        self._edge_starts = numbers[self._words + 1 : first_edge]
        self._edges = numbers[first_edge:]
        if len(data) != self._text + self._name_starts[-1]:
            raise ValueError("its length is wrong")
        self._added_nodes: dict[str, int] = {}
        self._added_names: list[str] = []
        self._added_edges: dict[tuple[int, int], list[tuple[int, int]]] = {}

    @classmethod
    def open(cls, path: Path) -> "Graph":
        """Map a graph's file into memory."""
        try:
            with path.open("rb") as file:
                return cls(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        except (OSError, ValueError, TypeError, IndexError, struct.error) as error:
            mend = "Install NaturalLI again, or in a clone run: make lexicon"
            raise ModelError(f"cannot read the word graph ({error})", mend, file=path) from error

    def _spelling(self, word: int) -> bytes:
        return self._data[self._text + self._name_starts[word] : self._text + self._name_starts[word + 1]]

    @cached_property
    def _signposts(self) -> list[bytes]:
        return list(map(self._spelling, range(0, self._words, _STRIDE)))

    def find(self, term: str, pos: str) -> int | None:
        """The node of a word, if there is one."""
        spelling = (pos + term).encode(errors="replace")
        end = min(bisect_left(self._signposts, spelling) * _STRIDE, self._words)
        word = bisect_left(range(self._words), spelling, max(end - _STRIDE, 0), end, key=self._spelling)
        if word < self._words and self._spelling(word) == spelling:
            return word
        return self._added_nodes.get(pos + term)

    def is_word(self, node: int) -> bool:
        """Whether a node is a word, and not a sense."""
        return not self._words <= node < self._nodes

    def name(self, word: int) -> str:
        """A word's part of speech, one letter, followed by its term."""
        return self._spelling(word).decode() if word < self._words else self._added_names[word - self._nodes]

    def edges(self, node: int, kind: int) -> list[tuple[int, int]]:
        """The target and note of each of a node's edges of one type: added ones first, then by note."""
        found = []
        if node < self._nodes:
            edges, end = self._edges, self._edge_starts[node + 1]
            at = bisect_left(edges, kind << _TYPE_SHIFT, self._edge_starts[node], end)
            while at < end and (edge := edges[at]) >> _TYPE_SHIFT == kind:
                found.append((edge & _TARGET_MASK, edge >> _NOTE_SHIFT & 255))
                at += 1
        if self._added_edges and (added := self._added_edges.get((node, kind))):
            return added + found
        return found

    def add_word(self, term: str, pos: str) -> int:
        """The node of a word, made if need be."""
        word = self.find(term, pos)
        if word is None:
            word = self._added_nodes[pos + term] = self._nodes + len(self._added_names)
            self._added_names.append(pos + term)
        return word

    def add_edge(self, source: int, kind: int, target: int, note: int = 0) -> None:
        """Add an edge in memory."""
        self._added_edges.setdefault((source, kind), []).append((target, note))
