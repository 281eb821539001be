"""The phrases of a sentence that could answer a question."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from naturalli.index.analysis import terms
from naturalli.qa.wording.tokens import text_of, tokens_of
from naturalli.syntax.draft import word_set
from naturalli.syntax.tree import Tree

MAX_LIST = 14
"""The most words in a list of conjuncts that is offered as one answer."""

_INNER = word_set("compound amod nummod flat fixed")
_OUTER = word_set("case mark cc punct cop aux nsubj csubj expl advcl parataxis conj")
_VAGUE = word_set("other many most several such more few same different various much own one thing way")
_NUMBER_WORDS = word_set("once twice half daily weekly monthly annually yearly hourly nightly")
_BOUNDS = re.compile(r"(?:up to|at (?:least|most)|(?:more|less|fewer) than|about|over|under|within|every) $", re.I)


class Shape(IntEnum):
    PHRASE = 0
    """A noun with the modifiers before it."""
    TAIL = 1
    """The same, without its first modifiers."""
    MODIFIER = 2
    WITH_OF = 3
    LIST = 4
    WORD = 5
    """An adjective that is a predicate, a verb or an adverb."""
    AMOUNT = 6
    DESCRIPTION = 7
    """A predicate with all that hangs on it."""
    REASON = 8
    MEANS = 9
    CONDITION = 10
    SENTENCE = 11


_ADJUNCTS = {
    **dict.fromkeys(("because", "since", "so", "due", "to", "as"), Shape.REASON),
    **dict.fromkeys(("by", "through", "with", "via"), Shape.MEANS),
    **dict.fromkeys(("when", "after", "before", "during", "once", "until"), Shape.CONDITION),
}


class Span(NamedTuple):
    start: int
    end: int
    head: int
    shape: Shape
    text: str
    terms: tuple[str, ...]


@lru_cache(1 << 12)
def spans_of(tree: Tree) -> list[Span]:
    """Every phrase that could be an answer."""
    tokens, found = tokens_of(tree), dict[tuple[int, int, Shape], Span]()
    for start, end, head, shape in _bounds(tree):
        if (start, end, max(shape, Shape.WORD)) not in found:
            text = tree.text if shape is Shape.SENTENCE else text_of(tokens[start:end]).strip(" ,;")
            if start == 0 and shape is not Shape.SENTENCE and tree.words[0].upos != "PROPN" and text[1:2].islower():
                text = text[0].lower() + text[1:]
            if own := tuple(terms(text)):
                found[start, end, max(shape, Shape.WORD)] = Span(start, end, head, shape, text, own)
    return list(found.values())


def role(tree: Tree, at: int) -> str:
    """A word's relation to its head, without its subtype."""
    return tree.words[at].deprel.partition(":")[0]


def marker(tree: Tree, at: int) -> str:
    """The first preposition or subordinator of a word's phrase."""
    opening = (tree.words[child] for child in tree.children[at])
    return next((word.lemma for word in opening if word.deprel in ("case", "mark") or word.xpos == "WRB"), "")


def _bounds(tree: Tree) -> Iterator[tuple[int, int, int, Shape]]:
    words = tree.words
    yield 0, len(words), tree.root, Shape.SENTENCE
    for at, word in enumerate(words):
        relation = role(tree, at)
        if word.upos == "NUM" or word.lemma in _NUMBER_WORDS or word.lemma in ("every", "each"):
            yield from _amount(tree, at)
        elif word.upos in ("NOUN", "PROPN") and relation not in _INNER and word.lemma not in _VAGUE:
            yield from _nominal(tree, at) if words[at - 1].form != "/" else ()
        elif word.upos in ("ADJ", "VERB", "ADV") and relation not in _INNER and word.lemma not in _VAGUE:
            yield at, at + 1, at, Shape.WORD
        copular = any(role(tree, child) == "cop" for child in tree.children[at])
        if word.upos in ("NOUN", "PROPN") and (copular or relation in ("appos", "nsubj")):
            yield *_extent(tree, at), at, Shape.DESCRIPTION
        if relation in ("advcl", "obl") and (shape := _ADJUNCTS.get(opening := marker(tree, at))):
            span = tree.span(at)
            if relation == "advcl" or opening not in ("to", "as", "since"):
                yield span[0], span[-1] + 1, at, shape


def _start(tree: Tree, head: int) -> int:
    """Where the modifiers before a noun begin."""
    start = head
    while start and start <= tree.words[start - 1].head <= head:
        before = tree.words[start - 1]
        if before.lemma in _VAGUE or not (role(tree, start - 1) in _INNER or before.xpos == "HYPH"):
            break
        start -= 1
    return start


def _nominal(tree: Tree, head: int) -> Iterator[tuple[int, int, int, Shape]]:
    start = _start(tree, head)
    end = head + 1 + (head + 1 in tree.children[head] and role(tree, head + 1) == "nummod")
    yield start, end, head, Shape.PHRASE
    for cut in range(start + 1, head + 1):
        if tree.words[cut].upos != "PROPN" or tree.words[cut - 1].upos != "PROPN":
            yield cut, end, head, Shape.TAIL
            yield start, cut, cut - 1, Shape.MODIFIER
            yield cut - 1, cut, cut - 1, Shape.MODIFIER
    for child in tree.children[head]:
        if child > head and role(tree, child) == "nmod" and marker(tree, child) == "of":
            yield start, child + 1, head, Shape.WITH_OF
    last = max(
        (at for at in tree.children[head] if role(tree, at) == "conj" and tree.words[at].upos != "VERB"), default=0
    )
    if head < last < start + MAX_LIST:
        yield start, last + 1, head, Shape.LIST


def _amount(tree: Tree, at: int) -> Iterator[tuple[int, int, int, Shape]]:
    """A number with its sign, its bound, and what it counts; or "every night"."""
    words, head = tree.words, at
    while role(tree, head) in ("nummod", "compound", "det") and abs(words[head].head - at) <= 3:
        head = words[head].head
        if words[head].upos != "NUM":
            break
    start, end = min(at, head), max(at, head) + 1
    while start and words[start - 1].xpos in ("$", "CD"):
        start -= 1
    while end < len(words) and (words[end].xpos == "CD" or words[end].lemma in ("a.m.", "p.m.", "%", "/")):
        end += 1 + (words[end].lemma == "/")
    if words[at].upos == "DET" and role(tree, head) not in ("obl", "nmod"):
        return
    if bound := _BOUNDS.search(" ".join(word.form for word in words[max(start - 2, 0) : start]) + " "):
        start -= len(bound[0].split())
    if end + 1 < len(words) and words[end].lemma in ("per", "a", "each") and words[end + 1].upos == "NOUN":
        end += 2
    yield start, end, head, Shape.AMOUNT


def _extent(tree: Tree, head: int) -> tuple[int, int]:
    """A noun phrase with all its modifiers, and without the clause that it is the predicate of."""
    inside = [at for child in tree.children[head] if role(tree, child) not in _OUTER for at in tree.span(child)]
    copula = max((child for child in tree.children[head] if role(tree, child) == "cop"), default=-1)
    inside = [at for at in (head, *inside) if at > copula or at == head]
    return min(inside), max(inside) + 1
