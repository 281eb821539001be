"""Constructions that say what a plainer one does: *there is*, *is called*, *it is true that*."""

from naturalli.logic import node as n
from naturalli.logic.node import Node
from naturalli.logic.readings import as_predicate

_CHANGES = frozenset({"change", "convert", "transform", "turn"})
_PLACES = frozenset({"@in", "@on", "@at", "@inside", "@within", "@near", "@between"})
_DISTANCES = {"far": "@from", "close": "@to"}
_STATIVE = {
    **dict.fromkeys(("find", "locate", "situate"), ("be", _PLACES)),
    **dict.fromkeys(("make", "make up", "compose"), ("consist", frozenset({"@of"}))),
    **dict.fromkeys(("classify", "define"), ("be", frozenset({"@as"}))),
}
"""Passives that name a state: the plain verb, and the prepositions with which they do."""


def restate(clause: Node, existential: bool) -> Node:
    """Put *there is*, *is called* and *it is true that* in the form that their plain counterparts have."""
    if existential:
        return _existential(clause)
    if clause.word in ("be", "do") and all(child.label in (n.SUBJECT, n.OPERATOR) for child in clause.children):
        return clause.worded_as(Node("", f"{clause.word} so", n.VERB))  # "but wood is not" leaves its predicate out
    predicate, complement = clause.child(n.PREDICATE), clause.child(n.COMPLEMENT)
    if clause.word == "be" and complement and predicate and predicate.word in ("true", "false", "untrue"):
        others = [child for child in clause.children if child not in (predicate, complement) and child.word != "it"]
        if all(child.is_not for child in others) and not predicate.children:
            negated = (len(others) + (predicate.word != "true")) % 2
            return (complement.insert(0, n.NOT) if negated else complement).but(label=clause.label)
    if clause.word == "be" and predicate and predicate.word in _DISTANCES and not (predicate.det or predicate.children):
        place = clause.find(_DISTANCES[predicate.word])
        if place >= 0:
            phrase = clause.children[place]
            whole = clause.splice(place, phrase.but(label=f"@{predicate.word} {phrase.label[1:]}"))
            return whole.splice(whole.find(n.PREDICATE))
    if clause.word in _CHANGES:
        goal = max(clause.find("@into"), -1 if clause.word == "turn" else clause.find("@to"))
        if goal >= 0:
            changed = clause.splice(goal, clause.children[goal].but(label="@into"))
            if clause.find(n.OBJECT) < 0 and clause.find("@from") < 0 and (place := clause.find(n.SUBJECT)) >= 0:
                changed = changed.splice(place, clause.children[place].but(label=n.OBJECT))  # it undergoes the change
            return Node(
                clause.label, "change", n.VERB, "", clause.tense, changed.children, clause.form, clause.tag, clause.at
            )
    if clause.tag == "passive" and clause.find(n.SUBJECT) < 0:
        if plain := _stative(clause):
            return plain
        label = {"call": n.PREDICATE, "term": n.PREDICATE, "name": n.PREDICATE, "know": "@as"}.get(clause.word)
        named = clause.child(n.OBJECT)
        if label and clause.find(label) >= 0 and named and named.pos != n.NAME:
            relabel = {n.OBJECT: n.SUBJECT, label: n.PREDICATE}
            children = tuple(as_predicate(c.but(label=relabel.get(c.label))) for c in clause.children)
            return Node(clause.label, "be", n.VERB, "", clause.tense, children, "called", "called", clause.at)
    return clause


def _stative(clause: Node) -> Node | None:
    """ "Is found in" as "is in", "is made of" as "consists of", and "is classified as" as "is"."""
    verb, labels = _STATIVE.get(clause.word, ("", frozenset()))
    others = [child for child in clause.children if child.label not in (n.OBJECT, n.OPERATOR)]
    if not others or others[0].label not in labels or (clause.tense not in ("present", "untensed") and verb == "be"):
        return None
    relabel = {n.OBJECT: n.SUBJECT, "@as": n.PREDICATE}
    children = tuple(as_predicate(child.but(label=relabel.get(child.label))) for child in clause.children)
    return Node(clause.label, verb, n.VERB, "", clause.tense, children, at=clause.at)


def _existential(clause: Node) -> Node:
    place = clause.find(n.SUBJECT)
    if place < 0:
        return clause
    subject = clause.children[place]
    subject = subject.but(det="some") if subject.det in ("a", "bare") and clause.tense == "present" else subject
    operators = tuple(child for child in clause.splice(place).children if child.label in (n.OPERATOR, n.CONDITION))
    others = tuple(child for child in clause.splice(place).children if child not in operators)
    participles = [c for c in others if c.label in ("#participle", n.COMPLEMENT) and c.tense == "untensed"]
    if participles:
        others = tuple(child for child in others if child not in participles)
        subject = subject.but(children=subject.children + others + tuple(c.but(label=n.RELATIVE) for c in participles))
        others = ()
    if any(child.label[0] == "@" for child in others):
        return clause.but(children=(*operators, subject, *others))
    unfolded = unfold(subject, clause.tense) or Node("", "exist", n.VERB, tense=clause.tense, children=(subject,))
    return unfolded.but(label=clause.label, children=(*operators, *unfolded.children, *others))


def unfold(subject: Node, tense: str) -> Node | None:
    """ "Some dog running" as "some dog is running": the phrase's last modifier becomes its predicate."""
    if subject.pos != n.NOUN or not subject.children:
        return None
    last, rest = subject.children[-1], subject.splice(len(subject.children) - 1)
    if last.label == n.RELATIVE and last.tense != "infinitive" and (clause := n.fill(last, rest)):
        return tensed(clause, tense).but(label="")
    if last.label[0] == "@" and last.label not in ("@of", "@for", "@to"):
        inner = last.children[-1] if last.children else None
        if inner and inner.label == n.RELATIVE and inner.tag == "VBG":
            return unfold(rest.but(children=(*rest.children, last.splice(len(last.children) - 1), inner)), tense)
        return n.copula(rest, last, tense)
    return None


def tensed(clause: Node, tense: str) -> Node:
    """A participle's clause as a finite one."""
    if clause.tense == n.JOINED:
        return clause.but(children=tuple(tensed(c, tense) if c.label == n.CONJUNCT else c for c in clause.children))
    if clause.tense != "untensed":
        return clause
    if clause.tag != "VBG":
        return clause.but(tense=tense)
    return clause.but(tense="past progressive" if tense == "past" else "progressive")
