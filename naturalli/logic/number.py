"""Grammatical number, which the normal form leaves out: "cats are mammals" and "a cat is a mammal" are one.

It matters where a sentence tells of particular things. One customer who complained is not "customers".
"""

from collections.abc import Iterator, Sequence

from naturalli.logic import node as n
from naturalli.logic.edits import word_link
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node

_ONE = frozenset({"a", "the", "1", "exactly 1", "another"})
_GENERAL = frozenset({"generic", "kind", "any", *n.PROPORTIONAL})


def multiplied(grammar: Grammar, premises: Sequence[Node], conclusion: Node) -> Node | None:
    """A plural of the conclusion for which the premises have only one thing."""
    given = [node for premise in premises for node in premise.walk()]
    if any(node.det in _GENERAL or (node.label == n.SUBJECT and _is_many(node)) for node in given):
        return None
    nouns = [node for node in given if node.pos == n.NOUN and node.label != n.MODIFIER]
    for plural in _plurals(conclusion):
        sources = [noun for noun in nouns if word_link(grammar, noun, plural)]
        if len(sources) == 1 and sources[0].tag == "NN" and sources[0].det in _ONE and sources[0].find("@of") < 0:
            return plural
    return None


def _is_many(node: Node) -> bool:
    return node.tag in ("NNS", "NNPS") or node.pos in n.COORDINATIONS or node.word in ("we", "they")


def _plurals(clause: Node) -> Iterator[Node]:
    """The plural arguments of an affirmed clause that is about particular things."""
    for child in clause.children:
        if child.label in (n.OPERATOR, n.CONDITION) or child.det in _GENERAL:
            return
        if child.label == n.CONJUNCT and child.tense:
            yield from _plurals(child)
        elif child.is_argument and child.tag == "NNS" and child.det in ("the", "some", "bare"):
            yield child
