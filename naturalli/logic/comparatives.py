"""Edits that put a comparative in other words."""

from collections.abc import Iterator

from naturalli.logic import node as n
from naturalli.logic.edits import Edit, Rewrites
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.relations import Rel
from naturalli.logic.rewordings import ITSELF, names_a_role
from naturalli.logic.scope import places

_BODILY = frozenset({"height", "length", "width", "thickness", "girth", "weight", "density", "price", "temperature"})
"""Dimensions that a thing has whatever it is called. A cleverer politician may be no cleverer."""


def standard(grammar: Grammar, node: Node) -> Rewrites:
    """ "Than Bo does" as "than Bo"."""
    for whole, old, new in _shortened(node, node, 2) if node.tense else ():
        rivals = any(child.label != n.SUBJECT and child.is_argument for child in node.children)
        assumption = 'the phrase after "than" is compared with the subject' if rivals else None
        yield whole, Edit("comparative", Rel.EQUIVALENT, old, new, assumption=assumption)


def _shortened(clause: Node, node: Node, depth: int) -> Iterator[tuple[Node, Node, Node]]:
    for index, child in enumerate(node.children):
        if child.label in ("#than", "#as"):
            verbs = ("be so",) if clause.word == "be" else ("do so", clause.word)
            alone = [part.label for part in child.children] == [n.SUBJECT] and not child.children[0].scopes
            if alone and child.word in verbs and child.tense == clause.tense and (child.label == "#than" or depth < 2):
                phrase = child.children[0].but(label=f"@{child.label[1:]}")
                yield node.splice(index, phrase), child, phrase
        elif depth and child.children and not child.tense:
            for inner, old, new in _shortened(clause, child, depth - 1):
                yield node.splice(index, inner), old, new


def degree(grammar: Grammar, node: Node) -> Rewrites:
    """ "Is a taller tree than the elm" ⊑ "is taller than the elm"."""
    index = node.find(n.PREDICATE) if node.word == "be" else -1
    noun = node.children[index] if index >= 0 else node
    if noun.det == "a" and [child.label for child in noun.children] == [n.MODIFIER, "@than"]:
        adjective, other = noun.children
        bodily = grammar.scales.get(adjective.word, ("",))[0] in _BODILY and not names_a_role(noun)
        if bodily and adjective.det in ("more", "less"):
            whole = node.splice(index, adjective.but(label=n.PREDICATE), other)
            yield whole, Edit("quality", Rel.FORWARD, noun, adjective, places(grammar, node)[-1], ITSELF)
