"""The lexicon's operator tables, in the shapes that the logic looks them up in."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from naturalli.lexicon import Lexicon
from naturalli.logic.node import NAME, NOUN, Node
from naturalli.logic.relations import Rel
from naturalli.logic.signature import DOWN, IDENTITY, UP, Signature, opaque

_CONDITIONAL = re.compile(r"(?<!such) as\b|\bthat\b|ed\b|(?<!dur)(?<!includ)(?<!us)ing\b")
"""Marks an unlisted preposition, such as "so long as" or "provided", that sets a condition."""
_VERBS_IN_PLACE = {"make": "cause", "cause": "make", "keep": "cause make help stay", "let": "allow enable"}
_VERBS_IN_PLACE |= {"allow": "let enable", "enable": "allow let", "useful": "use", "helpful": "use"}


class Determiner(NamedTuple):
    restrictor: Signature
    scope: Signature
    dual: str | None


class Operator(NamedTuple):
    scope: Signature
    dual: str | None


class Marker(NamedTuple):
    """A preposition or a subordinator."""

    inside: Signature
    drops: str
    implies: frozenset[str]


class Embedding(NamedTuple):
    """What a verb such as *manage* or *know* implies of its complement: ``yes``, ``no`` or ``-`` (Karttunen 1971)."""

    affirmed: str
    denied: str
    inside: Signature


class Converse(NamedTuple):
    """Another wording for a verb: the new verb, and the new label of each role."""

    word: str
    roles: dict[str, str]
    needed: frozenset[str]
    fillers: dict[str, str]
    """The roles that only some things may fill, each with its mark in the table."""
    relation: Rel
    assumption: str | None
    rightwards: bool
    """Whether it reads its row from left to right."""


class Grammar:
    """A lexicon, with its operator tables read."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

        def rows(name: str, width: int) -> list[tuple[str, ...]]:
            return [(*row, *[""] * width)[:width] for row in lexicon.table(name)]

        self.determiners = {
            name: Determiner(
                Signature.read(restrictor, name, assumption, quantified=True),
                IDENTITY if name == "the" else Signature.read(scope, name, quantified=True),
                None if dual == "-" else dual,
            )
            for name, restrictor, scope, dual, assumption in rows("determiners", 5)
        }
        self.quantifiers = {
            tuple(spelling.split()): (name, noun)
            for name, spellings, noun in rows("quantifiers", 3)
            for spelling in spellings.split("|")
        }
        self.quantifier_prefixes = frozenset(words[:end] for words in self.quantifiers for end in range(len(words)))
        self.order = {
            (stronger.strip("-"), weaker.strip("-")): assumption or None
            for stronger, weakers, assumption in rows("operator_order", 3)
            for weaker in weakers.split("|")
        }
        self.operators: dict[str, Operator] = {}
        self.operator_words: dict[str, str] = {}
        for name, spellings, scope, dual in rows("clause_operators", 4):
            word = name.removeprefix("not ")
            self.operators[word] = Operator(
                Signature.read(scope, word, f'"{word}" is read as a negation', quantified=True),
                None if dual == "-" else dual,
            )
            self.operator_words.update(dict.fromkeys(spellings.split("|"), name))
        self.markers = {
            _label(word, kind): Marker(
                Signature.read(inside, word, "what is left is still the reason"),
                drops,
                frozenset(_label(other, kind) for other in implies.split("|") if other),
            )
            for word, kind, inside, drops, implies in rows("prepositions", 5)
        }
        downward = (label for label, marker in self.markers.items() if marker.inside.direction == DOWN)
        self.downward_labels = frozenset({*downward, "comp", "#from"})
        """The edges below which words may be downward."""
        self.classes: dict[str, frozenset[str]] = {
            name: frozenset(words.split("|")) for name, words in rows("word_classes", 2)
        }
        self.embeddings: dict[str, dict[str, Embedding]] = defaultdict(dict)
        for word, frame, affirmed, denied, inside in rows("complement_verbs", 5):
            self.embeddings[word][frame] = Embedding(affirmed, denied, Signature.read(inside, word))
        self.downward = frozenset(word for word, _ in rows("downward_predicates", 2)) | self.classes["downward noun"]
        self.labile = self.classes["ergative"] | self.classes["labile"]
        """The verbs that say both that a thing changes and that something makes it: ice melts, heat melts ice."""
        self.reversing = frozenset(
            {"not", "no", "neither", "unless", "too", "lack", *self.downward, *self.operator_words}
            | {label[1:].split()[0] for label, marker in self.markers.items() if marker.inside.direction != UP}
            | {
                word
                for word, frames in self.embeddings.items()
                if any(row.inside.direction != UP for row in frames.values())
            }
            | self.classes["feeling"]
            | self.classes["whole object"]
            | self.classes["granting"]
        )
        """The words beside which a phrase may not be upward."""
        self.intensional = frozenset(word for (word,) in rows("intensional_verbs", 1))
        self.adjectives = {
            word: kind
            for word, kind in rows("adjectives", 2)
            if word not in self.classes["age"] | self.classes["anaphoric adjective"]
        }
        self.adverbs = {word: kind for word, kind in rows("adverbs", 2)}  # noqa: C416
        vacuous = {word for word, kind in self.adverbs.items() if kind == "vacuous"} | self.classes["sentence adverb"]
        self.fillers = frozenset(tuple(phrase.split()) for phrase in vacuous)
        self.filler_lengths = {words[0]: len(words) for words in sorted(self.fillers, key=len)}
        self.locations = frozenset((verb, slot if slot == "obj" else f"@{slot}") for verb, slot in rows("locations", 2))
        self.units = {
            tuple(spelling.split()): (dimension, Fraction(factor))
            for spellings, dimension, factor in rows("units", 3)
            for spelling in spellings.split("|")
        }
        self.converses: dict[str, list[Converse]] = {}
        for row in rows("converses", 3):
            for word, converse in _converses(*row):
                self.converses.setdefault(word, []).append(converse)
        self.relatives = {noun: others.split("|") for noun, others in rows("relatives", 2)}
        self.doers, self.dimensions, self.deeds = (
            dict(pair.split("/") for pair in self.classes[name])
            for name in ("doer and deed", "measure and noun", "deed and verb")
        )
        self.kin: dict[str, set[tuple[str, str]]] = defaultdict(set)
        """For a word, those that a rewrite may put in its place, each with its part of speech."""
        for word, own in self.converses.items():
            self.kin[word].update((row.word, "v") for row in own)
        for word, others in self.relatives.items():
            self.kin[word].update((other, "n") for other in others)
        for word, other in (*self.doers.items(), *self.dimensions.items()):
            self.kin[word].add((other, "v" if word in self.doers else "n"))
            self.kin[other].add((word, "n"))
        for word, other in self.deeds.items():
            self.kin[word].add((other, "v"))
        for word, verbs in _VERBS_IN_PLACE.items():
            self.kin[word].update((verb, "v") for verb in verbs.split())
        self.scales: dict[str, tuple[str, int]] = {}
        for more, less, dimension in rows("scales", 3):
            self.scales.setdefault(more, (dimension, 1))
            self.scales.setdefault(less, (dimension, -1))

    def kinds(self, noun: str) -> frozenset[str]:
        """The noun, and the terms that include it."""
        return self.lexicon.ancestors(noun, "n") | {noun}

    def acts(self, phrase: Node) -> bool:
        """Whether a phrase names a person or a body of people."""
        if phrase.pos == NAME:
            return phrase.word not in self.classes["unique"] and "celestial body" not in self.kinds(phrase.word)
        return phrase.pos == NOUN and not self.kinds(phrase.word).isdisjoint(("person", "social group"))

    def may_wrap(self, outer: str, inner: str) -> bool:
        """Whether "outer of inner" can stand for the inner noun: a kind of rock, the process of evaporation."""
        listed = outer in self.classes["kind of"] or outer in self.classes["portion of"]
        return listed or outer in self.lexicon.ancestors(inner, "n")

    def opposite(self, first: str, second: str) -> bool:
        """Whether two labels are those of opposite prepositions."""
        pairs = self.classes["opposite prepositions"]
        return f"{first[1:]}/{second[1:]}" in pairs or f"{second[1:]}/{first[1:]}" in pairs

    def marker(self, label: str) -> Marker:
        found = self.markers.get(label)
        if found is None:
            inside, drops = (
                (IDENTITY, "yes") if label[0] == "@" and not _CONDITIONAL.search(label) else (opaque(label[1:]), "no")
            )
            found = Marker(inside, drops, frozenset())
        return found


def _converses(first: str, sign: str, second: str) -> list[tuple[str, Converse]]:
    """A row of the table of converses, read each way."""
    (verb, *written), (other, *theirs) = ([w.replace("_", " ") for w in side.split()] for side in (first, second))
    own = [role.strip("[]!*~") for role in written]
    marks = {role: text[-1] for role, text in zip(own, written, strict=True) if text[-1] in "!*~"}
    there, back = dict(zip(own, theirs, strict=True)), dict(zip(theirs, own, strict=True))
    needed = frozenset(role for role in own if f"[{role}]" not in written)
    relation = Rel.EQUIVALENT if sign[0] == "=" else Rel.FORWARD
    assumption = "the verbs are used in their usual senses" if "?" in sign else None
    found = [(verb, Converse(other, there, needed, marks, relation, assumption, True))]
    if (verb, there) != (other, back):  # a symmetric row reads the same from either side
        needed, marks = frozenset(there[role] for role in needed), {there[role]: mark for role, mark in marks.items()}
        found.append((other, Converse(verb, back, needed, marks, relation.converse, assumption, False)))
    return found


def _label(word: str, kind: str) -> str:
    return word if word == "mod" else ("@" if kind == "preposition" else "#") + word


@lru_cache(8)
def grammar_of(lexicon: Lexicon) -> Grammar:
    return Grammar(lexicon)
