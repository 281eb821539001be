"""Whether a phrase is of the sort that a question asks for: no date answers "who", and no noun "how many"."""

import re
from functools import lru_cache

from naturalli.index.analysis import terms
from naturalli.lexicon import Lexicon
from naturalli.logic.grammar import grammar_of
from naturalli.qa.ask.spans import Shape, Span, marker, role
from naturalli.qa.ask.wanted import Sort, Wanted
from naturalli.syntax.draft import word_set
from naturalli.syntax.tree import ROOT, Tree

_CLOCK = re.compile(r"\b(?:1\d{3}|20\d\d)s?\b|\d ?[ap]\.?m\b|\d:\d\d|\bnoon\b|\bmidnight\b|\d(?:st|nd|rd|th)\b")
_CAUSES = re.compile(r"\b(?:caus|forc|mak|made|le[ad]+s? to|led to|result|so\b|therefore|help|keep|allow|let)")
_PERIODS = ("time period", "calendar month", "day of the week", "season")
_PARTIES = ("person", "organization", "social group", "people")
_AT_A_PLACE = word_set("in at on inside near under from to into within across along above below between around through")
_TIME = frozenset(["time", "calendar time"])
_GAUGES = {
    "long": _TIME | {"length"},
    "old": _TIME,
    "soon": _TIME,
    "fast": _TIME | {"speed"},
    "heavy": frozenset(["mass"]),
    **dict.fromkeys(("far", "deep", "tall", "high", "wide", "thick"), frozenset(["length"])),
    **dict.fromkeys(("hot", "cold", "warm", "temperature"), word_set("celsius fahrenheit kelvin degree")),
    **dict.fromkeys(("percent", "percentage"), frozenset(["percent"])),
}
"""The dimensions that may answer "how long", "how deep" and the like."""


@lru_cache(1 << 15)
def is_kind_of(term: str, noun: str, lexicon: Lexicon) -> bool:
    link = lexicon.relate(term, noun, "n") if term != noun else None
    return link is not None and link.relation == "forward"


def fits_sort(wanted: Wanted, tree: Tree, span: Span, lexicon: Lexicon) -> bool:
    shape, head = span.shape, tree.words[span.head]
    nominal = shape in (Shape.PHRASE, Shape.WITH_OF, Shape.LIST)
    match wanted.sort:
        case Sort.AMOUNT:
            return shape is Shape.AMOUNT and _measures(wanted, tree, span, lexicon)
        case Sort.TIME:
            return shape is Shape.CONDITION or ((nominal or shape is Shape.AMOUNT) and _is_time(tree, span, lexicon))
        case Sort.PERSON:
            named = head.upos == "PROPN" and marker(tree, span.head) not in ("in", "at", "near")
            party = named or any(is_kind_of(head.lemma, kind, lexicon) for kind in _PARTIES)
            agent = role(tree, span.head) == "nsubj" or marker(tree, span.head) == "by"
            return nominal and (party or agent and _governed(wanted, tree, span)) and not _is_time(tree, span, lexicon)
        case Sort.PLACE:
            placed = marker(tree, span.head) in _AT_A_PLACE or is_kind_of(head.lemma, "location", lexicon)
            agent = role(tree, span.head) == "nsubj" and head.upos != "PROPN" and bool(wanted.verbs)
            return (nominal or shape is Shape.TAIL) and (placed or agent) and not _is_time(tree, span, lexicon)
        case Sort.DEFINITION:
            return _defines(wanted, tree, span) or (shape is Shape.AMOUNT and _defines_term(wanted, tree))
        case Sort.REASON:
            return shape is Shape.REASON or (shape is Shape.SENTENCE and bool(_CAUSES.search(tree.text)))
        case Sort.MANNER:
            return shape in (Shape.MEANS, Shape.SENTENCE) or (head.upos == "ADV" and _governed(wanted, tree, span))
        case Sort.EVENT:
            return shape is Shape.SENTENCE
        case _:
            return shape <= Shape.AMOUNT


def _governed(wanted: Wanted, tree: Tree, span: Span) -> bool:
    """Whether the phrase hangs on one of the question's verbs."""
    head = tree.words[span.head].head
    return head != ROOT and bool(wanted.verbs.intersection(terms(tree.words[head].form)))


def _is_time(tree: Tree, span: Span, lexicon: Lexicon) -> bool:
    lemma = tree.words[span.head].lemma
    return bool(_CLOCK.search(span.text)) or any(is_kind_of(lemma, period, lexicon) for period in _PERIODS)


def _measures(wanted: Wanted, tree: Tree, span: Span, lexicon: Lexicon) -> bool:
    units, words = grammar_of(lexicon).units, [word.form.lower() for word in tree.words[span.start : span.end]]
    if wanted.noun == "often" or not any(word.upos == "NUM" for word in tree.words[span.start : span.end]):
        return wanted.noun == "often" or words[0] in ("half", "once", "twice")
    if wanted.noun not in _GAUGES:
        return not _CLOCK.search(span.text) or not span.text[:4].isdigit()
    spelled = [(word,) for word in words] + [("".join(words[-3:]),), tuple(words[-2:])]
    dimensions = {units[spelling][0] for spelling in spelled if spelling in units}
    aged = wanted.noun == "old" and any(word.lemma == "age" for word in tree.words[: span.start][-3:])
    return aged or bool(dimensions & _GAUGES[wanted.noun])


def _defines_term(wanted: Wanted, tree: Tree) -> bool:
    """Whether the sentence's subject holds the term that is asked about."""
    subjects = [child for child in tree.children[tree.root] if role(tree, child) == "nsubj"]
    return any(_is_term(wanted, tree, subject) for subject in subjects)


def _is_term(wanted: Wanted, tree: Tree, head: int) -> bool:
    return head != ROOT and wanted.terms[-1:] == terms(tree.words[head].form)[-1:]


def _defines(wanted: Wanted, tree: Tree, span: Span) -> bool:
    """Whether the phrase is the other half of "X is ...", "... is X", "X, ...," or "... is called X"."""
    if span.shape is Shape.SENTENCE:
        return _defines_term(wanted, tree) and tree.words[tree.root].upos == "VERB"
    if span.shape is not Shape.DESCRIPTION:
        return False
    governor, relation = tree.words[span.head].head, role(tree, span.head)
    if relation == "nsubj":
        named = tree.children[governor] if tree.words[governor].lemma in ("call", "know", "term") else ()
        return any(_is_term(wanted, tree, at) for at in (governor, *named) if at != span.head)
    halves = [governor] if relation == "appos" else [at for at in tree.children[span.head] if role(tree, at) == "nsubj"]
    return any(_is_term(wanted, tree, at) for at in halves)
