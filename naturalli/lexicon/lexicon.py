"""The lexicon as the rest of the package sees it: questions about terms, and the operator tables."""

import hashlib
from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from pathlib import Path

from naturalli.errors import ModelError
from naturalli.lexicon import places
from naturalli.lexicon.graph import DERIVED, HEAD, Graph
from naturalli.lexicon.links import Link
from naturalli.lexicon.neighbours import neighbours
from naturalli.lexicon.relate import CACHED_WORDS, Word, Words, relate

DATA = Path(__file__).parent.parent / "data" / "lexicon"
_CACHED_PAIRS = 1 << 18
_INCLUDED_IN = ("forward", "equivalent")
_ITSELF = Link("equivalent", "synonym", 0.0)


def table_rows(text: str) -> tuple[tuple[str, ...], ...]:
    """The rows of one of our tab-separated tables, without its comment lines and blank lines."""
    lines = (line for line in text.splitlines() if line.strip() and not line.startswith("#"))
    return tuple(tuple(cell.strip() for cell in line.split("\t")) for line in lines)


class Lexicon:
    """WordNet, our supplement and a user's own links, as one graph. Get one from ``naturalli.lexicon.load``.

    A term is a lower-case lemma, with spaces between its words. ``pos`` is "n", "v", "a" or "r".
    """

    def __init__(self, user_files: tuple[Path, ...] = ()) -> None:
        self.user_files = user_files
        self._graph = Graph.open(DATA / "graph.bin")
        self._tables = {path.stem: path.read_text("utf-8") for path in sorted((DATA / "operators").glob("*.tsv"))}
        content = hashlib.blake2b(self._graph.digest + repr(self._tables).encode(), digest_size=8)
        if user_files:
            from naturalli.lexicon.user_links import add_user_files

            content.update(repr(add_user_files(self._graph, user_files)).encode())
        self.version = content.hexdigest()
        self._words = Words(self._graph)
        self._find = lru_cache(4 * CACHED_WORDS)(self._graph.find)
        self._wholes = lru_cache(CACHED_WORDS)(lambda name: places.wholes(self._graph, name))
        # Caches belong to the instance, and stand in front of the methods so that a hit runs no Python code.
        sizes = {"relate": _CACHED_PAIRS, "neighbours": CACHED_WORDS, "ancestors": CACHED_WORDS, "table": None}
        sizes |= {"derived": CACHED_WORDS, "is_head_of": CACHED_WORDS, "_includes": _CACHED_PAIRS}
        for method, size in sizes.items():
            setattr(self, method, lru_cache(size)(getattr(self, method)))

    def __reduce__(self) -> tuple[Callable[..., "Lexicon"], tuple[object, ...]]:
        """Cross to another process as the names of the user's files."""
        from naturalli.lexicon import load

        return load, (self.user_files,)

    def __repr__(self) -> str:
        return f"<Lexicon {self.version}>"

    def _word(self, term: str, pos: str) -> Word | None:
        node = self._find(term, pos)
        return None if node is None else self._words.word(node)

    def has(self, term: str, pos: str) -> bool:
        """Whether a term is known. Multi-word nouns ("sea lion") and phrasal verbs ("give off") count."""
        return self._find(term, pos) is not None

    def relate(self, a: str, b: str, pos: str) -> Link | None:
        """How ``a`` stands to ``b``, at any distance: "poodle" to "animal" is forward. Places are ``part_of``'s."""
        if a == b:
            return _ITSELF
        first, second = self._word(a, pos), self._word(b, pos)
        return relate(first, second) if first and second else None

    def part_of(self, a: str, b: str) -> Link | None:
        """A forward link if the place ``a`` lies within the place ``b``, at any distance."""
        part, whole = self._find(a, "n"), self._find(b, "n")
        return None if part is None or whole is None else self._wholes(part).get(whole)

    def neighbours(self, term: str, pos: str, limit: int = 32) -> tuple[tuple[str, int], ...]:
        """Up to ``limit`` terms that are likely to be related, each with a rough distance in links.

        Synonyms, ancestors, antonyms and containing places come first, the nearest first; then the commonest
        hyponyms, contained places, and exclusive terms.
        """
        word = self._word(term, pos)
        return tuple(neighbours(self._graph, word, limit)) if word else ()

    def ancestors(self, term: str, pos: str) -> frozenset[str]:
        """The terms that include this one in its likely senses, synonyms among them."""
        word = self._word(term, pos)
        if word is None:
            return frozenset()
        return frozenset(self._graph.name(node)[1:] for node in word.names_above if self._includes(node, word))

    def are_siblings(self, a: str, b: str, pos: str) -> bool:
        """Whether two terms share most of their ``ancestors``, as *granite* and *sandstone* do."""
        first, second = self._word(a, pos), self._word(b, pos)
        if first is None or second is None:
            return False
        both = first.names_above & second.names_above
        pairs = [(self._includes(node, first), self._includes(node, second)) for node in both]
        lead = sum(map(all, pairs)) - sum(one != other for one, other in pairs)
        # The ancestors of one alone are costly to confirm, so only as many are as would undo that lead.
        own = (node for word in (first, second) for node in word.names_above - both if self._includes(node, word))
        return len(list(islice(own, max(lead, 0)))) < lead

    def _includes(self, node: int, word: Word) -> bool:
        link = relate(word, self._words.word(node))
        return link is not None and link.relation in _INCLUDED_IN

    def derived(self, term: str, pos: str) -> tuple[tuple[str, str], ...]:
        """The words of the same stem and a related meaning, each with its part of speech."""
        node = self._find(term, pos)
        names = [] if node is None else [self._graph.name(other) for other, _ in self._graph.edges(node, DERIVED)]
        return tuple((name[1:], name[0]) for name in names)

    def is_head_of(self, term: str) -> bool:
        """Whether a multi-word noun is a kind of its last word: true of "tennis ball", false of "sea lion".

        A phrase that is not in the lexicon is taken to mean what its words say.
        """
        node = self._find(term, "n")
        if node is None or self._graph.edges(node, HEAD):
            return True
        link = self.relate(term, term.rpartition(" ")[2], "n")
        return link is not None and link.relation in _INCLUDED_IN

    def table(self, name: str) -> tuple[tuple[str, ...], ...]:
        """The rows of the operator table ``lexicon/operators/NAME.tsv``."""
        if name not in self._tables:
            mend = "In a clone, run: python -m lexicon.build --operators"
            raise ModelError(f'there is no operator table "{name}"', mend, file=DATA / "operators")
        return table_rows(self._tables[name])
