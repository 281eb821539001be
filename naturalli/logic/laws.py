"""Edits between the ways to word a rule: "ice melts when it warms", "if ice warms, it will melt"."""

from naturalli.logic import node as n
from naturalli.logic.edits import Edit, Rewrites
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.relations import Rel

_SAME = "the two clauses state one rule about one thing"


def _condition_of(clause: Node) -> Node | None:
    """The one condition of a clause whose tenses are those of a rule."""
    found = [child for child in clause.children if child.label in n.CONDITIONS]
    timeless = clause.tense in ("present", "future") and len(found) == 1 and found[0].tense == "present"
    return found[0] if timeless else None


def _subject_of(clause: Node) -> int:
    """The position of a clause's grammatical subject, or -1."""
    at = next((index for index, child in enumerate(clause.children) if child.label not in n.CONDITIONS), -1)
    return at if at >= 0 and clause.children[at].label in (n.SUBJECT, n.OBJECT) else -1


def _is_plural(phrase: Node) -> bool:
    return phrase.tag == "NNS" or phrase.word == "they"


def _points_back(later: Node, kind: Node, between: list[Node]) -> bool:
    """Whether a subject is the earlier kind again: "the solid", or an "it" that no other noun could be."""
    if later.word in ("it", "they"):
        rivals = (part for child in between for part in child.walk() if part.pos in (n.NOUN, n.NAME))
        return _is_plural(later) == _is_plural(kind) and all(_is_plural(part) != _is_plural(kind) for part in rivals)
    return later.word == kind.word and later.det == "the" and not later.children


def restriction(grammar: Grammar, node: Node) -> Rewrites:
    """ "A solid melts when it warms" and "if a solid warms, it will melt" ≡ "whatever solid warms melts"."""
    condition = _condition_of(node)
    if condition is None or not node.pos == condition.pos == n.VERB:
        return
    inner, outer = _subject_of(condition), _subject_of(node)
    if min(inner, outer) < 0 or any(child.label == n.OPERATOR and child.word != "can" for child in node.children):
        return
    rest = [child for child in node.splice(outer).children if child is not condition]
    given = list(condition.splice(inner).children)
    own, other = node.children[outer], condition.children[inner]
    kind, later, between = (other, own, given) if node.children[0] is condition else (own, other, rest)
    if kind.pos == n.NOUN and kind.det in ("generic", "a", "bare") and _points_back(later, kind, between):
        clause = condition.splice(inner, n.gap(other.label)).but(label=n.RELATIVE)
        subject = kind.but(label=own.label, det="whatever", children=(*kind.children, clause))
        whole = node.but(tense="present", children=(subject, *rest))
        yield whole, Edit("condition", Rel.EQUIVALENT, condition, clause, assumption=_SAME)


def regularity(grammar: Grammar, node: Node) -> Rewrites:
    """ "Rust forms when iron gets wet" ≡ "if iron gets wet, rust will form"."""
    condition = _condition_of(node)
    if condition is None:
        return
    rest = [child for child in node.children if child is not condition]
    if _is_general(node) and _is_general(condition) and not any(child.label == n.OPERATOR for child in rest):
        whole = node.but(tense="present", children=(condition.but(label=n.CONDITION), *rest))
        if whole != node:
            yield whole, Edit("condition", Rel.EQUIVALENT, None, None, assumption="the sentence states a rule")


def _is_general(clause: Node) -> bool:
    at = _subject_of(clause)
    return at >= 0 and clause.children[at].det in ("generic", "a", "bare")


LAWS = (restriction, regularity)
