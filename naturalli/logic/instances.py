"""Edits between a class and its members, which the lexicon or a proved sentence (a lemma) justifies."""

from naturalli.lexicon import Link
from naturalli.logic import node as n
from naturalli.logic.edits import Edit, word_link
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.quantities import implies
from naturalli.logic.relations import Rel
from naturalli.logic.scope import hedge, operator_scope, places
from naturalli.logic.signature import UP

GENERIC = "what holds of a kind holds of this part of it"
_NAMED = ("location", "person", "celestial body", "body of water", "geological formation", "land", "language")
"""What the lexicon knows by name. Apple is no fruit."""
_UNIVERSAL = ("every", "any", "generic")


def is_individual(node: Node) -> bool:
    return (node.pos == n.NAME or (node.pos == n.NOUN and node.det == "the")) and node.find(n.OPERATOR) < 0


def membership(grammar: Grammar, a: Node, b: Node) -> Node | None:
    """The sentence that would let ``a`` be replaced by ``b``: for "every wug" and "Pip", "Pip is a wug"."""
    if a.label != b.label or a.tense or b.tense:
        return None
    a, b = a.but(label=""), b.but(label="")
    if a.pos == n.NOUN and a.det in (*_UNIVERSAL, "both") and b.pos in (n.NOUN, n.NAME):
        return (
            n.copula(b, a) if operator_scope(grammar, b).direction == UP and b.det != "" or is_individual(b) else None
        )
    if is_individual(a) and (is_individual(b) or (b.pos == n.NOUN and b.det in (*n.EXISTENTIAL, "either"))):
        return n.copula(a, b)
    return None


def instance(grammar: Grammar, a: Node, b: Node, lemma: Node | None) -> Edit | None:
    """All of a class for some of its members, or an individual for some member of its class."""
    if lemma is None:
        return _known_instance(grammar, a, b)
    if lemma.tense not in ("present", "past") or membership(grammar, a, b) != lemma.but(tense="present"):
        return None
    assumption = GENERIC if a.det == "generic" else "it still is" if lemma.tense == "past" else None
    assumption = "there are just the two" if a.det == "both" or b.det == "either" else assumption
    return Edit("premise", Rel.FORWARD, a, b, assumption=assumption)


def _known_instance(grammar: Grammar, a: Node, b: Node) -> Edit | None:
    if a.label == b.label and a.pos in (n.AND, n.GROUP) and b.pos == n.NOUN:
        return _counted(grammar, a, b)
    if a.label != b.label or {a.pos, b.pos} != {n.NAME, n.NOUN}:
        return None
    name, noun = (a, b) if a.pos == n.NAME else (b, a)
    if name.word in (noun.word, noun.form.lower()) and noun.det in ("the", "bare", "generic", ""):
        assumption = None if name.form == noun.form and noun.det != "the" else "the word means the same in both"
        same = noun.worded_as(name).but(det="") == name
        return Edit("spelling", Rel.EQUIVALENT, a, b, assumption=assumption) if same else None
    if noun.children or not is_individual(name) or noun.det not in (n.EXISTENTIAL if noun is b else _UNIVERSAL):
        return None
    link = _class_of(grammar, name, noun.word) if noun is b or not name.children else None
    if link is None:
        return None
    return Edit(
        "instance",
        Rel.FORWARD,
        a,
        b,
        assumption=GENERIC if noun.det == "generic" else link.assumption,
        distance=link.cost,
    )


def _counted(grammar: Grammar, listed: Node, noun: Node) -> Edit | None:
    """A list for its count: "Chad and Peru" ⊑ "two countries"."""
    members = set(listed.children)
    if (
        noun.children
        or not noun.det[-1:].isdigit()
        or not implies(grammar, str(len(members)), noun.det)[0]
        and noun.det != str(len(members))
    ):
        return None
    for member in members:
        link = _class_of(grammar, member, noun.word) if member.pos == n.NAME else word_link(grammar, member, noun)
        single = is_individual(member) or member.det == "a"
        if (
            link is None
            or link.relation not in ("forward", "equivalent")
            or not single
            or member.tag[-1:] == "S"
            or hedge(grammar, member)
        ):
            return None
    return Edit("count", Rel.FORWARD, listed, noun, assumption="those listed are all different")


def _class_of(grammar: Grammar, name: Node, noun: str) -> Link | None:
    """Why the bearer of a name is of this class."""
    lexicon = grammar.lexicon
    if noun == "thing" or (noun == "person" and name.word in grammar.classes["person"]):
        return Link("forward", "instance", 0.5)
    if not name.tag.startswith("NN"):
        return None
    link = lexicon.relate(name.word, noun, n.NOUN)
    if link and link.relation == "forward" and not lexicon.ancestors(name.word, n.NOUN).isdisjoint(_NAMED):
        return link._replace(assumption=link.assumption or f"{name.form} is the well-known bearer of that name")
    if noun in ("person", "individual") and name.form.istitle() and name.word not in grammar.classes["unique"]:
        place = lexicon.relate(name.word, "location", n.NOUN)
        if place is None or place.relation != "forward" or (place.assumption and name.label == n.SUBJECT):
            return Link("forward", "instance", 1.0, f"{name.form} is a person")
    return None


def inclusion(a: Node, b: Node, det: str = "every") -> Node:
    """The sentence "every a is a b"."""
    return n.copula(a.but(det=det), b.but(label="", det="a"))


def subclass(grammar: Grammar, a: Node, b: Node, lemma: Node | None) -> Edit | None:
    """A noun phrase for one that includes it, by a lemma such as "every wug is a zorb"."""
    if lemma is None or a.pos != n.NOUN or b.pos != n.NOUN or (a.label, a.det) != (b.label, b.det):
        return None
    for det in _UNIVERSAL:
        if lemma == inclusion(a, b, det):
            signature = places(grammar, a)[-1]
            assumption = GENERIC if det == "generic" else None
            return Edit("premise", Rel.FORWARD, a.but(det=""), b.but(det=""), signature, assumption)
    return None
