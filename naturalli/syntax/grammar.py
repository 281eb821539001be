"""A small weighted grammar of plain declarative English, for sentences that the statistical parser garbles.

The parser decides word by word, so it loses its way in "a dog that some cat chased ran". A chart sees the whole
sentence: it finds the cheapest tags and arcs that make a clause, or none if the sentence is beyond the grammar.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from naturalli.syntax.draft import Draft
from naturalli.syntax.tree import ROOT

# A part is label:SYMBOL, or a bare SYMBOL for the head; ? and * repeat it and +N prices it. A symbol is a rule's
# name, a Penn tag, or a lower-case word class. A line with {braces} stands for a singular and a plural rule.
_RULES = """
SENTENCE     advcl:CONDITION? CLAUSE conj:AND_CLAUSE? punct:.?
AND_CLAUSE   punct:,? cc:CC CLAUSE
CONDITION    mark:subordinator CLAUSE punct:,? advmod:then?
CLAUSE       nsubj:NP{1,2} PREDICATES{1,2} advcl:CONDITION?
CLAUSE       csubj:FREE PREDICATES1
FREE         nsubj:whoever VP1
PREDICATES{1,2}  VP{1,2} conj:AND_VP{1,2}?
AND_VP{1,2}  cc:CC VP{1,2}
VP{1,2}      advmod:ADVERB* FINITE{1,2} COMPLEMENTS
VP{1,2}      aux:modal{1,2} neg:not? advmod:ADVERB* VB COMPLEMENTS
VP{1,2}      aux:have{1,2} neg:not? advmod:ADVERB* VBN COMPLEMENTS
VP{1,2}      aux:be{1,2} neg:not? advmod:ADVERB* VBG COMPLEMENTS
VP{1,2}      auxpass:be{1,2} neg:not? advmod:ADVERB* VBN+1 ADJUNCTS
VP{1,2}      be{1,2} neg:not? advmod:ADVERB* acomp:ADJECTIVES prep:PP*
VP{1,2}      be{1,2} neg:not? advmod:ADVERB* attr:NP
VP{1,2}      be{1,2} neg:not? advmod:ADVERB* prep:PP
GAPPED{1,2}  advmod:ADVERB* FINITE{1,2} ADJUNCTS prep:STRANDED?
GAPPED{1,2}  aux:modal{1,2} neg:not? advmod:ADVERB* VB ADJUNCTS prep:STRANDED?
GAPPED{1,2}  aux:have{1,2} neg:not? advmod:ADVERB* VBN ADJUNCTS prep:STRANDED?
FINITE{1,2}  {VBZ,VBP}
FINITE{1,2}  VBD
NP           NP{1,2}
NP{1,2}      SIMPLE{1,2} prep:PP*+0.2 relcl:RELATIVE{1,2}?
NP{1,2}      SIMPLE{1,2} acl:PARTICIPLE+2
NP2          SIMPLE2 prep:EXCEPTION
EXCEPTION    except pobj:COUNT
EXCEPTION    except prep:FOR_COUNT
FOR_COUNT    for pobj:COUNT
COUNT        advmod:BOUND? CD
BOUND        advmod:at bound
NP2          SIMPLE conj:NEXT_NP* conj:AND_NP+0.5
NEXT_NP      punct:, SIMPLE
AND_NP       punct:,? cc:CC NP
PARTICIPLE   VBG COMPLEMENTS
PARTICIPLE   VBN prep:PP
INFINITIVE   aux:TO VB COMPLEMENTS
SIMPLE       SIMPLE{1,2}
SIMPLE{1,2}  pronoun{1,2}
SIMPLE1      compound:NNP* NNP
SIMPLE1      det:determiner1 MODIFIERS NN
SIMPLE1      nummod:one MODIFIERS NN
SIMPLE1      MODIFIERS NN+0.5
SIMPLE2      predet:PDT? det:determiner2? nummod:CD? MODIFIERS NNS
SIMPLE2      det:determiner1 MODIFIERS NNS+4
SIMPLE1      det:determiner2 MODIFIERS NN+4
ADJECTIVES   advmod:RB* ADJECTIVE conj:AND_ADJECTIVE?
AND_ADJECTIVE  cc:CC ADJECTIVE
ADJECTIVE    JJ
ADJECTIVE    JJR
ADJECTIVE    JJS
ADVERB       RB
PP           amod:such? IN pobj:NP
STRANDED     IN+0.3
RELATIVE{1,2}  nsubj:relative PREDICATES{1,2}
RELATIVE{1,2}  OBJECT_RELATIVE
OBJECT_RELATIVE  dobj:relative nsubj:NP{1,2}+1 GAPPED{1,2}
"""
_MACROS = {
    "COMPLEMENTS": "prt:RP? dobj:NP? ADJUNCTS xcomp:INFINITIVE?",
    "ADJUNCTS": "advmod:ADVERB* prep:PP*",
    "MODIFIERS": "amod:ADJECTIVES* amod:VBN?+2 compound:NN*+1 compound:NNS?+4",
}
_CLASSES = {
    "subordinator": "if unless when because although while",
    "such": "such",
    "except": "except",
    "for": "for",
    "at": "at",
    "bound": "least most",
    "whoever": "whoever whatever",
    "not": "not n't",
    "then": "then",
    "one": "one 1",
    "relative": "who whom which that",
    "modal1": "does did can could will would may might must should shall ca wo",
    "modal2": "do did can could will would may might must should shall ca wo",
    "have1": "has had",
    "have2": "have had",
    "be1": "is was",
    "be2": "are were",
    "pronoun1": "he she it him her everyone everybody everything someone somebody something nobody nothing anyone "
    "anybody anything",
    "pronoun2": "i we you they me us them",
    "determiner1": "a an the every each some any no this that either neither another my your his her its our their",
    "determiner2": "the all some any no these those both my your his her its our their",
}
_CLASSES_OF = {
    word: [name for name, words in _CLASSES.items() if word in words.split()]
    for word in " ".join(_CLASSES.values()).split()
}
_CLASS_TAGS = {"relative": "WDT", "determiner1": "DT", "determiner2": "DT", "subordinator": "IN"}
NEW_ARC_COST = 0.3


class _Part(NamedTuple):
    label: str
    symbol: str
    repeat: str
    cost: float


class _Phrase(NamedTuple):
    """``trail`` is a linked list of labelled phrases; a single word has its ``tag`` instead."""

    cost: float
    head: int
    trail: tuple | None
    tag: str = ""


def _read_rules() -> dict[str, list[list[_Part]]]:
    text = _RULES
    for name, parts in _MACROS.items():
        text = text.replace(name, parts)
    rules: dict[str, list[list[_Part]]] = {}
    for line in text.strip().splitlines():
        for variant in dict.fromkeys(re.sub(r"{(\w+),(\w+)}", choice, line) for choice in (r"\1", r"\2")):
            name, _, body = variant.partition(" ")
            found = re.findall(r"(?:(\w+):)?([\w.,]+)([?*]?)(?:\+([\d.]+))?", body)
            rules.setdefault(name, []).append([_Part(a, b, c, float(cost or 0)) for a, b, c, cost in found])
    return rules


_GRAMMAR = _read_rules()


def parse(first: Draft, options: Sequence[Mapping[str, float]]) -> tuple[Draft, float] | None:
    """The cheapest sentence and its cost. ``options`` prices each word's tags, and arcs not in ``first`` cost more."""
    size = len(first.words)
    phrase = _Chart(first, options).phrases("SENTENCE", 0).get(size)
    if phrase is None:
        return None
    draft = Draft(first.words, list(first.tags), [ROOT] * size, ["ROOT"] * size)
    _write(phrase, draft)
    _finish(draft)
    return draft, phrase.cost


class _Chart:
    def __init__(self, first: Draft, options: Sequence[Mapping[str, float]]) -> None:
        self._heads = first.heads
        self._found: list[dict[str, dict[int, _Phrase]]] = [{} for _ in range(len(options) + 1)]
        for index, (word, tags) in enumerate(zip(first.words, options, strict=True)):
            classes = _CLASSES_OF.get(word, [])
            for tag, cost in tags.items():
                if not {"be1", "be2", "not"}.intersection(classes):
                    self._found[index][tag] = {index + 1: _Phrase(cost, index, None, tag)}
            for name in classes:
                given = first.tags[index]
                tag = given if given in ("WP", "PRP$") else _CLASS_TAGS.get(name, given)
                self._found[index][name] = {index + 1: _Phrase(0, index, None, tag)}

    def phrases(self, symbol: str, start: int) -> dict[int, _Phrase]:
        """The cheapest ``symbol`` from ``start`` to each end."""
        found = self._found[start].get(symbol)
        if found is None:
            found = self._found[start][symbol] = {}
            for parts in _GRAMMAR.get(symbol, ()):
                states = {start: _Phrase(0, ROOT, None)}
                for part in parts:
                    if not (states := self._advance(states, part)):
                        break
                for end, phrase in states.items():
                    if end not in found or phrase.cost < found[end].cost:
                        found[end] = phrase
        return found

    def _advance(self, states: dict[int, _Phrase], part: _Part) -> dict[int, _Phrase]:
        label, symbol, repeat, price = part
        reached = dict(states) if repeat else {}
        while states:
            fresh = {}
            for position, (so_far, head, trail, _) in states.items():
                for end, phrase in self.phrases(symbol, position).items():
                    cost = so_far + phrase.cost + price
                    if head != ROOT and self._heads[phrase.head] != head:
                        cost += NEW_ARC_COST
                    if end not in reached or cost < reached[end].cost:
                        own_head = head if label else phrase.head
                        reached[end] = fresh[end] = _Phrase(cost, own_head, (label, phrase, trail))
            states = fresh if repeat == "*" else {}
        return reached


def _write(phrase: _Phrase, draft: Draft) -> None:
    if phrase.tag:
        draft.tags[phrase.head] = phrase.tag
    trail = phrase.trail
    while trail:
        label, part, trail = trail
        _write(part, draft)
        if label:
            draft.attach(part.head, phrase.head, label)


def _finish(draft: Draft) -> None:
    """Use spaCy's conventions for passives, conjunctions and stranded prepositions."""
    heads, labels = draft.heads, draft.labels
    for index, (head, label) in enumerate(zip(heads, labels, strict=True)):
        if label == "cc":
            heads[index] = heads[head]
        elif label == "nsubj" and draft.children(head, "auxpass"):
            labels[index] = "nsubjpass"
        elif label == "prep" and draft.words[index] == "by" and draft.children(head, "auxpass"):
            labels[index] = "agent"
        elif label == "det" and draft.tags[index] == "PRP$":
            labels[index] = "poss"
        elif label == "advmod" and draft.words[index] == "then" and draft.children(head, "mark"):
            heads[index] = heads[head]
