"""A sentence's clauses, each with the moves that lead to it."""

from typing import NamedTuple

from naturalli.logic import node as n
from naturalli.logic.edits import Edit
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.proof import Move
from naturalli.logic.relations import ENTAILING
from naturalli.logic.splits import SPLITS

MOST_CLAUSES = 200


class Clause(NamedTuple):
    """A clause, with the moves that lead to it from its sentence."""

    node: Node
    moves: tuple[Move, ...] = ()
    edits: tuple[Edit, ...] = ()


def clauses(grammar: Grammar, sentence: Node) -> list[Clause]:
    """The sentence, its conjuncts, what it states in passing, and what it says of its examples."""
    found = [Clause(sentence)]
    for clause in found:
        for split in SPLITS[: 1 if clause.node.pos in n.COORDINATIONS else None]:
            for node, edit in split(grammar, clause.node):
                if edit.projected in ENTAILING and len(found) < MOST_CLAUSES and all(node != c.node for c in found):
                    move = Move(split.__name__, clause.node, node)
                    found.append(Clause(node, (*clause.moves, move), (*clause.edits, edit)))
    return found
