"""The 64-bit keys that a sentence is found under: its edges, its facts and its links to other sentences.

An edge is a (governor, label, word). A fact is a clause or a shortening of it, and its hash is the sum of its edges'
hashes, each keyed by its path of labels from the root. Operators are left out of both: the prover checks them when it
confirms a hit.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from naturalli.lexicon import Lexicon
from naturalli.logic import node as n
from naturalli.logic.causes import CAUSES
from naturalli.logic.converses import canonical, converse, together
from naturalli.logic.edits import Rewrites
from naturalli.logic.grammar import Grammar, grammar_of
from naturalli.logic.laws import LAWS
from naturalli.logic.node import Node
from naturalli.logic.normalise import normalise
from naturalli.logic.paraphrases import PARAPHRASES
from naturalli.logic.rewordings import kind, quality
from naturalli.logic.rewordings import term as fused_term
from naturalli.logic.splits import select
from naturalli.logic.times import is_date
from naturalli.search.facts import clauses
from naturalli.search.store import Keys
from naturalli.syntax.tree import Tree

KEYS_VERSION = 4
MOST_FACTS = 16
LONGEST_LINK = 16
"""A sentence of more words is too often misread to be joined with others from far away."""
MASK = 2**64 - 1
GOVERNOR = 0x9E3779B97F4A7C15
EVERY = 0x165667B19E3779F9
"""The key that all sentences have, by which a small store is read whole."""
NEGATIVE = 0xC2B2AE3D27D4EB4F
"""Marks the subject's edge in a clause with a negation, where a claim may add words."""
_REQUIRED = frozenset({n.SUBJECT, "is", n.OBJECT, n.PREDICATE, n.COMPLEMENT, n.CONDITION, "@than"})


class Entry(NamedTuple):
    """One content word of a clause, after its governor."""

    parent: int
    label: str
    word: str
    pos: str
    path: int
    """The hash of the labels from the root down to here; odd, so that multiplying by it loses nothing."""
    optional: bool
    """Whether it, or a word above it, is a modifier or a conjunct."""
    restricts: bool
    """Whether it narrows the subject. A general premise covers a narrower claim."""


@lru_cache(1 << 17)
def word_hash(word: str) -> int:
    return xxh3_64_intdigest(word.encode("utf-8", "replace"))


def edge_hash(governor: str, label: str, word: str) -> int:
    return (word_hash(governor) * GOVERNOR + word_hash(f"\0{label}") + word_hash(word)) & MASK


def link_key(sort: str, word: str) -> int:
    return edge_hash("", sort, word)


def skeleton(clause: Node) -> list[Entry]:
    """A clause's content words, governors first. *Be* gives way to its predicate."""
    entries: list[Entry] = []

    def visit(node: Node, parent: int, label: str, optional: bool) -> None:
        if node.pos in n.COORDINATIONS:
            for child in node.children:
                if child.label == n.CONJUNCT:
                    visit(child, parent, label, optional or (child is not node.children[0] and parent >= 0))
            return
        head = node.child(n.PREDICATE) if node.word == "be" else None
        if head and head.pos in n.COORDINATIONS:
            head = head.children[0]
        above = entries[parent] if parent >= 0 else None
        path = ((above.path if above else 0) * GOVERNOR + word_hash(label)) & MASK | 1
        restricts = above is not None and (above.restricts or (above.parent == 0 and above.label in (n.SUBJECT, "is")))
        index = len(entries)
        entries.append(Entry(parent, label, (head or node).word, (head or node).pos, path, optional, restricts))
        for child in (*node.children, *(head.children if head else ())):
            silent = child.label == n.OPERATOR or child.pos == n.GAP or child.tag == "PRP$"
            if not silent and not (head and child.label == n.PREDICATE):
                label = "@in" if is_date(child) else child.label
                name = "is" if head and child.label == n.SUBJECT else _LABELS.get(label, label)
                visit(child, index, name, optional or name not in _REQUIRED)

    visit(clause, -1, "", False)
    return entries


_LABELS = {"@of": n.MODIFIER, "@inside": "@in", "@within": "@in", "@into": "@in", "@onto": "@on", "@upon": "@on"}
_LABELS |= {"@towards": "@toward"}


def simple_clauses(grammar: Grammar, sentence: Node) -> list[Node]:
    """The clauses that a sentence is indexed and looked up by, each conjunct or disjunct on its own."""
    found = [clause.node for clause in clauses(grammar, sentence)]
    for node in found:
        if node.pos in n.COORDINATIONS and len(found) < 64:
            parts = (select(node, part) for part in node.children if part.label == n.CONJUNCT)
            found += [part for part in parts if part and part not in found]
        elif (index := node.find(n.PREDICATE)) >= 0 and node.children[index].pos == n.AND:
            found += [node.splice(index, part.but(label=n.PREDICATE)) for part in node.children[index].children[1:]]
        elif node.word == "be" or node.pos == n.VERB:
            found += [turned for turned, _ in _rewordings(grammar, node) if turned not in found and len(found) < 64]
    return [node for node in found if node.pos == n.VERB]


def _rewordings(grammar: Grammar, clause: Node) -> Rewrites:
    if clause.word == "be":
        yield from converse(grammar, clause)
        index = clause.find(n.PREDICATE)
        for rewording in (kind, quality) if index >= 0 else ():
            for plain, edit in rewording(grammar, clause.children[index]):
                yield clause.splice(index, plain), edit
    yield from canonical(grammar, clause)
    for index, child in enumerate(clause.children):
        for fused, edit in fused_term(grammar, child) if child.children else ():
            if _has_one_word(grammar, child, fused.word):
                yield clause.splice(index, fused), edit
    for paraphrase in (*PARAPHRASES, *CAUSES, *LAWS, together):
        yield from paraphrase(grammar, clause)


def _has_one_word(grammar: Grammar, phrase: Node, compound: str) -> bool:
    """Whether a compound says no more than one of its words: "heat energy", "living organism"."""
    words = [phrase.word, *(child.word for child in phrase.children if child.label == n.MODIFIER)]
    words += [other for word in words[1:] for other, _ in grammar.lexicon.derived(word, n.ADJECTIVE)]
    found = (grammar.lexicon.relate(compound, word, n.NOUN) for word in words if " " in compound)
    return any(link and link.relation == "equivalent" for link in found)


def _shortenings(entries: list[Entry], edges: list[int]) -> Iterator[int]:
    """The hashes of the whole clause, then of its core with ever more of its modifiers."""
    terms = [edge * entry.path & MASK for entry, edge in zip(entries, edges, strict=True)]
    kept = [not entry.optional or entry.restricts for entry in entries]
    whole = core = 0
    for term, keep in zip(terms, kept, strict=True):
        whole = (whole + term) & MASK
        core = (core + term * keep) & MASK
    yield whole
    facts: list[tuple[int, tuple[int, ...]]] = [(core, ())]
    for fact, added in facts:
        yield fact
        for index in range(added[-1] + 1 if added else 0, len(entries)):
            parent = entries[index].parent
            if not kept[index] and (kept[parent] or parent in added) and len(facts) < MOST_FACTS:
                facts.append(((fact + terms[index]) & MASK, (*added, index)))


def links(clause: Node) -> Iterator[tuple[str, str, str]]:
    """How a clause can join others: each (kind, the word that it is found by, the word that it leads to)."""
    subject, predicate, other = clause.child(n.SUBJECT), clause.child(n.PREDICATE), clause.child("@than")
    other = other or (clause.child("@before") or clause.child("@after") if len(clause.children) == 2 else None)
    if subject is None:
        return
    for term in (other.children if other.pos == n.AND else (other,)) if other else ():
        yield from (("compared", subject.word, term.word), ("compared", term.word, subject.word))
    general = subject.pos == n.NAME or (subject.det in ("every", "generic", "the") and not subject.children)
    if general and clause.word == "be" and predicate and predicate.pos == n.NOUN and len(clause.children) == 2:
        word = (
            (predicate.child("@of") or predicate).word
            if predicate.word in ("kind", "type", "form", "example")
            else predicate.word
        )
        yield from (("class", subject.word, word), ("member", word, subject.word))


def topic_keys(sentence: Node) -> list[int]:
    """A key for each thing that a sentence speaks of."""
    nouns = (node for node in sentence.walk() if node.pos in (n.NOUN, n.NAME) and node.label != n.MODIFIER)
    return [link_key("about", node.word) for node in nouns if not node.tag.startswith("PRP")]


def sentence_keys(tree: Tree, lexicon: Lexicon) -> Keys:
    """Every key under which the sentence is stored."""
    grammar = grammar_of(lexicon)
    sentence = normalise(tree, grammar)
    keys = {EVERY, *(topic_keys(sentence) if len(tree.words) <= LONGEST_LINK else ())}
    facts: list[int] = []
    for clause in simple_clauses(grammar, sentence):
        entries = skeleton(clause)
        edges = [edge_hash(entries[e.parent].word if e.parent >= 0 else "", e.label, e.word) for e in entries]
        keys.update(edges)
        keys.update(raised(entries))
        if any(child.is_not for child in clause.children):
            keys.update(
                edge ^ NEGATIVE
                for edge, entry in zip(edges, entries, strict=True)
                if entry.parent == 0 and not entry.optional
            )
        keys.update(link_key(sort, word) for sort, word, _ in links(clause))
        facts += _shortenings(entries, edges) if len(facts) < MOST_FACTS else ()
    return np.fromiter(keys.union(facts), np.uint64)


def raised(entries: list[Entry]) -> Iterator[int]:
    """The edges that the verb would have, were each phrase after its object attached to it, and the other way round."""
    last = 0
    for index, entry in enumerate(entries):
        if entry.label[:1] == "@" and last and entry.parent in (0, last):
            yield edge_hash(entries[last - entry.parent].word, entry.label, entry.word)
        if entry.parent == 0 and entry.label != n.SUBJECT and entry.pos in (n.NOUN, n.NAME):
            last = index
