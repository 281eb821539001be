"""Which children of two nodes correspond, and where their orders of scope part ways."""

from naturalli.logic import node as n
from naturalli.logic.edits import word_link
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node

Pairs = dict[int, int]
"""From a position among the first node's children to one among the second's."""


def pair_children(grammar: Grammar, a: Node, b: Node) -> Pairs:
    """Pair children of like role, the most alike first. Negations pair in their order."""
    roles: dict[str, list[int]] = {}
    for j, y in enumerate(b.children):
        roles.setdefault("not" if y.is_not else y.label, []).append(j)
    pairs: Pairs = {}
    contested: list[tuple[float, int, int]] = []
    labels = [x.label for x in a.children]
    for i, x in enumerate(a.children):
        if x.is_not:
            if roles.get("not"):
                pairs[i] = roles["not"].pop(0)
            continue
        same = roles.get(x.label, [])
        if len(same) == 1 and labels.count(x.label) == 1 and x.label not in (n.OPERATOR, n.MODIFIER, "@of"):
            pairs[i] = same[0]
            continue
        for j, y in enumerate(b.children):
            if j in same or _converts(grammar, x.label, y.label):
                score = _likeness(grammar, x, y)
                if score or (j in same and x.label != n.OPERATOR):
                    contested.append((-score - 0.1 * (j in same), i, j))
    taken = set(pairs.values())
    for _, i, j in sorted(contested):
        if i not in pairs and j not in taken:
            pairs[i] = j
            taken.add(j)
    return pairs


def _converts(grammar: Grammar, first: str, second: str) -> bool:
    markers = grammar.markers
    return (first in markers and second in markers[first].implies) or (
        second in markers and first in markers[second].implies
    )


def _likeness(grammar: Grammar, x: Node, y: Node) -> float:
    if x.word == y.word and x == y:
        return 5.0
    if x.label == n.OPERATOR:
        return float((x.word, y.word) in grammar.order or (y.word, x.word) in grammar.order)
    score = 2.0 if x.word == y.word else 1.0 if word_link(grammar, x, y) else 0.0
    if x.children or y.children:
        first, second = ({part.word for part in node.walk() if part.pos != n.GAP} for node in (x, y))
        score += 2 * len(first & second) / (len(first | second) or 1)
    return score


def disorder(a: Node, b: Node, pairs: Pairs) -> tuple[int, int] | None:
    """The first children of the two clauses that take scope in a different order; -1 where a clause has no more."""
    first = [i for i, x in enumerate(a.children) if x.is_not or (i in pairs and b.children[pairs[i]].scopes)]
    paired = set(pairs.values())
    second = [j for j, y in enumerate(b.children) if y.is_not or (j in paired and y.scopes)]
    for place in range(max(len(first), len(second))):
        i, j = (order[place] if place < len(order) else -1 for order in (first, second))
        if pairs.get(i) != j:
            return i, j
    return None
