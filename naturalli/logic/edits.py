"""Edits of one word or one child, each with its lexical relation: the atoms of a proof."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from naturalli.lexicon import Link
from naturalli.logic import dates
from naturalli.logic import node as n
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.quantities import implies, within
from naturalli.logic.relations import Rel, from_inclusions
from naturalli.logic.scope import head_signature, hedge, operator_scope, places
from naturalli.logic.signature import IDENTITY, UP, Signature, opaque
from naturalli.syntax.genders import FEMALE, MALE

_LEXICAL = {n.NOUN: n.NOUN, n.NAME: n.NOUN, n.VERB: n.VERB, n.ADJECTIVE: n.ADJECTIVE, n.ADVERB: n.ADVERB}
_VAGUE = frozenset({"substance", "material", "matter", "chemical", "compound", "object", "entity", "thing"})
_VAGUE |= {"process", "change", "structure", "system", "body", "form", "part", "unit"}
_VAGUE |= {"scientist", "researcher", "expert", "specialist", "worker"}
"""What a text says of these, it mostly says of a narrower sense of its own."""
_SAME = Link("equivalent", "spelling", 0.0)


class Edit(NamedTuple):
    """A change within one node."""

    kind: str
    """What justifies it, such as ``hypernym`` or ``deletion``."""
    relation: Rel
    """Of the old part to the new."""
    old: Node | None
    new: Node | None
    signature: Signature = IDENTITY
    """Of the changed part, within the node."""
    assumption: str | None = None
    distance: float = 0.0
    """How far apart the two words are in the lexicon."""

    @property
    def projected(self) -> Rel:
        return self.signature.project(self.relation)

    def converse(self) -> "Edit":
        kind = "insertion" if self.kind == "deletion" else self.kind
        return Edit(kind, self.relation.converse, self.new, self.old, *self[4:])


Rewrites = Iterator[tuple[Node, Edit]]
"""What a node may become, each with the edit that makes it so."""


def word_link(grammar: Grammar, a: Node, b: Node) -> Link | None:
    """How the words of two nodes are related."""
    if a.word == b.word:
        if (a.pos, b.pos) in ((n.AND, n.GROUP), (n.GROUP, n.AND)):
            return _SAME
        return _SAME if a.pos == b.pos or (a.pos in _LEXICAL and b.pos in _LEXICAL and a.tense == b.tense) else None
    pos = _LEXICAL.get(a.pos)
    if pos is None or pos != _LEXICAL.get(b.pos) or "be" in (a.word, b.word):
        return None
    if a.pos == b.pos == n.NOUN and "thing" in (a.word, b.word):
        return Link("forward" if b.word == "thing" else "reverse", "hypernym", 0.5)
    if a.pos == b.pos == n.NAME and (titled := _titled(grammar, a.word, b.word)):
        return titled
    if a.word.startswith("ex-") != b.word.startswith("ex-") and "person" not in (a.word, b.word):
        return None  # WordNet makes an ex-president a president
    link = grammar.lexicon.relate(a.word, b.word, pos) or (
        _particle(grammar, a.word, b.word) if pos == n.VERB else None
    )
    if link is None and pos == n.ADJECTIVE and a.form.istitle() and b.form.istitle():
        return _nationality(grammar, a.word, b.word)
    if link and n.NAME in (a.pos, b.pos) and link.relation != "equivalent":
        return None
    return link


def _titled(grammar: Grammar, first: str, second: str) -> Link | None:
    """ "Millie" for "Aunt Millie", and "Curie" for "Marie Curie"."""
    title, _, name = first.partition(" ")
    if name != second:
        return None
    lexicon = grammar.lexicon
    named = (title in MALE or title in FEMALE) and "location" not in lexicon.ancestors(first, n.NOUN)
    titled = title in grammar.classes["title"] and not lexicon.has(first, n.NOUN)
    return Link("forward", "title", 0.2, "both names are of the same person") if named or titled else None


def _nationality(grammar: Grammar, first: str, second: str) -> Link | None:
    """ "German" ⊑ "European", since Germany lies in Europe."""
    lexicon = grammar.lexicon
    for (x, _), (y, _) in product(lexicon.derived(first, n.ADJECTIVE), lexicon.derived(second, n.ADJECTIVE)):
        if link := lexicon.part_of(x, y):
            return link
        if link := lexicon.part_of(y, x):
            return link.converse()
    return None


def _particle(grammar: Grammar, first: str, second: str) -> Link | None:
    """ "Chop up" ⊑ "chop", where the lexicon gives the particle no meaning of its own."""
    for relation, (longer, verb) in (("forward", (first, second)), ("reverse", (second, first))):
        stem, _, particle = longer.partition(" ")
        if stem == verb and particle in grammar.classes["aspect particle"] and not grammar.lexicon.has(longer, n.VERB):
            return Link(relation, "particle", 0.2, "the particle leaves the verb its meaning")
    return None


def substitution(grammar: Grammar, a: Node, b: Node) -> Edit | None:
    """One word for another: *cat* ⊑ *animal*."""
    if a.pos == n.OPERATOR == b.pos:
        return ordered(grammar, "operator", a.word, b.word, a, b) if not a.children and not b.children else None
    link = word_link(grammar, a, b)
    if link and link.kind in ("entails", "happens-before") and has_result(grammar, a, b):
        link, a = link._replace(assumption="the state that resulted still holds"), a.but(tense=b.tense)
    if link is None or a.worded_as(b) != b or (n.NAME in (a.pos, b.pos) and a.pos != b.pos and a.label != n.MODIFIER):
        return None
    if a.det == "generic" and link.relation != "equivalent" and not _VAGUE.isdisjoint((a.word, b.word)):
        return None
    if a.label == n.MODIFIER and a.pos == n.NOUN and link.relation != "equivalent":
        if grammar.lexicon.has(a.word, n.ADJECTIVE) or grammar.lexicon.has(b.word, n.ADJECTIVE):
            return None  # sugar is a chemical, but sugar cane is no chemical cane
        link = link._replace(assumption=link.assumption or "the compound keeps its sense")
    narrow = b if link.relation == "reverse" else a
    if link.relation != "equivalent" and not link.assumption and narrow.word in grammar.classes["two senses"]:
        link = link._replace(assumption=f'"{narrow.word}" has its literal sense') if a.pos == n.NOUN else link
    if a.find(n.OBJECT) >= 0 and link.relation != "equivalent" and narrow.word in grammar.classes["going"]:
        return None  # who runs a shop does not move it
    old, new = a.but(det="", children=()), b.but(det="", children=())
    signature = head_signature(grammar, a)
    return Edit(link.kind, Rel(link.relation), old, new, signature, link.assumption, link.cost)


def has_result(grammar: Grammar, a: Node, b: Node) -> bool:
    """Whether ``b`` may be a state that the event ``a`` left behind, as owning is of buying."""
    return a.tense in ("past", "perfect") and b.tense == "present" and b.word in grammar.classes["result"] - {a.word}


def ordered(grammar: Grammar, kind: str, first: str, second: str, old: Node | None, new: Node | None) -> Edit | None:
    """The edit between two items of the operator order. It is an equivalence only if both ways assume the same."""
    forward, ahead = implies(grammar, first, second)
    reverse, back = implies(grammar, second, first)
    if forward and reverse and bool(ahead) != bool(back):
        forward, reverse = not ahead, not back
    if not forward and not reverse:
        return None
    return Edit(kind, from_inclusions(forward, reverse), old, new, IDENTITY, ahead if forward else back)


def _feature(grammar: Grammar, kind: str, a: Node, b: Node, first: str, second: str) -> list[Edit]:
    """Both readings of a change of determiner or tense, the one that assumes less first."""
    found = [ordered(grammar, kind, first, second, a, b)]
    for relation, pair in ((Rel.FORWARD, (first, second)), (Rel.REVERSE, (second, first))):
        holds, assumption = implies(grammar, *pair)
        found.append(Edit(kind, relation, a, b, IDENTITY, assumption) if holds else None)
    return [edit for edit in found if edit]


def quantifier(grammar: Grammar, a: Node, b: Node) -> list[Edit]:
    """One determiner for another, *every* ⊑ *some*; or one amount for another, *2 kg* ⊑ *more than 1,500 g*."""
    if a.but(det=b.det) != b:
        return []
    if a.pos == n.AMOUNT:
        relation = from_inclusions(_amount_implies(a, b), _amount_implies(b, a))
        return [Edit("amount", relation, a, b)]
    if a.pos != n.NOUN or (a.label == n.PREDICATE and a.det[-1:].isdigit() != b.det[-1:].isdigit()):
        return []  # what is two atoms is not an atom
    return _feature(grammar, "quantifier", a.but(children=()), b.but(children=()), a.det, b.det)


def _amount_implies(a: Node, b: Node) -> bool:
    if a.word == dates.DATE:
        return a.label == "@in" and not a.children and dates.lies_in(a.det, b.det)
    if a.det.startswith("so up to "):
        return b.det == a.det.replace("so up to", "not more than")
    return within(a.det, b.det, False) or b.det == f"about {a.det}"


def tense(grammar: Grammar, a: Node, b: Node) -> list[Edit]:
    """One tense for another: *has visited*, *visited*."""
    if a.but(tense=b.tense) != b:
        return []
    signature = places(grammar, a)[-1]
    edits = _feature(grammar, "tense", a.but(children=()), b.but(children=()), a.tense, b.tense)
    return [edit._replace(signature=signature) for edit in edits]


def preposition(grammar: Grammar, a: Node, b: Node) -> Edit | None:
    """One preposition for another: *inside* ⊑ *in*."""
    forward, reverse = (y.label in grammar.marker(x.label).implies for x, y in ((a, b), (b, a)))
    if forward and n.MODIFIER in (a.label, b.label):
        plain = a.pos in (n.NOUN, n.NAME) and {a.det, b.det} <= {"", "a", "bare", "the"}
        edit = Edit("preposition", Rel.EQUIVALENT, a, b, assumption='the compound means "of"')
        return edit if plain and a.but(label=b.label, det=b.det) == b else None
    if not (forward or reverse) or a.but(label=b.label) != b:
        return None
    signature = IDENTITY if operator_scope(grammar, a).direction == UP else opaque(a.det)
    same = forward and reverse and "@close to" not in (a.label, b.label)
    assumption = None if same else "the prepositions are used of places"
    return Edit("preposition", from_inclusions(forward, reverse), a, b, signature, assumption)


def differing(a: Node, b: Node) -> list[int]:
    """The positions at which two nodes with as many children have different ones."""
    if len(a.children) != len(b.children):
        return []
    return [i for i, (x, y) in enumerate(zip(a.children, b.children, strict=True)) if x is not y and x != y]


def meronymy(grammar: Grammar, a: Node, b: Node) -> Edit | None:
    """A place for one that holds it, under a location operator: *born in Hawaii* ⊑ *born in America*."""
    changed = differing(a, b)
    if len(changed) != 1 or a.features != b.features:
        return None
    old, new = a.children[changed[0]], b.children[changed[0]]
    governor = (a.child(n.PREDICATE) or a) if a.word == "be" else a
    locates = (governor.word, old.label) in grammar.locations or (
        old.label == "@in" and a.word == "be" == governor.word
    )
    locates = locates or (old.label in ("@in", "@from") and (a.pos == n.NOUN or a.word == "be" == governor.word))
    named = all(place.pos in (n.NAME, n.NOUN) and place.det in ("", "bare") for place in (old, new))
    if not (locates and named) or old.worded_as(new).but(det=new.det) != new or (not a.tense and hedge(grammar, a)):
        return None
    forward = grammar.lexicon.part_of(old.word, new.word)
    link = forward or grammar.lexicon.part_of(new.word, old.word)
    if link is None:
        return None
    relation = Rel.FORWARD if forward else Rel.REVERSE
    return Edit("part-of", relation, old, new, places(grammar, a)[-1], link.assumption, link.cost)


def repetition(grammar: Grammar, a: Node, b: Node) -> Edit | None:
    """A coordination of one thing with itself, for that thing: *a drink or a drink* ≡ *a drink*."""
    same = a.pos in (n.AND, n.OR) and all(c.label == n.CONJUNCT and c.but(label=a.label) == b for c in a.children)
    return Edit("repetition", Rel.EQUIVALENT, a, b) if same and a.children else None
