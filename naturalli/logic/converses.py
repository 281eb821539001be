"""Edits that tell the same fact from its other side: what Ann sold to Bo, Bo bought from Ann."""

from naturalli.logic import node as n
from naturalli.logic.edits import Edit, Rewrites
from naturalli.logic.grammar import Grammar
from naturalli.logic.instances import is_individual
from naturalli.logic.node import Node
from naturalli.logic.readings import MASS
from naturalli.logic.relations import Rel
from naturalli.logic.scope import places
from naturalli.logic.times import is_date

_FILLERS = {"!": ("person", "social group"), "*": ("artifact", "location", "property"), "~": ("abstract entity",)}


def converse(grammar: Grammar, node: Node) -> Rewrites:
    """An identity or a definition read backwards: "the largest planet is Jupiter"."""
    subject, predicate = node.child(n.SUBJECT), node.child(n.PREDICATE)
    if (
        node.word != "be"
        or subject is None
        or predicate is None
        or not {subject.pos, predicate.pos} <= {n.NOUN, n.NAME}
    ):
        return
    others = tuple(child for child in node.children if child is not subject and child is not predicate)
    if subject.det == "some" and not others and (predicate.pos == n.NAME or predicate.tag == MASS):
        member = predicate.but(det="generic") if predicate.pos == n.NOUN else predicate  # "one of the metals is tin"
        yield n.copula(member, subject, node.tense).but(label=node.label), Edit("converse", Rel.FORWARD, None, None)
    identity = all(part.pos == n.NAME or part.det == "the" for part in (subject, predicate))
    equates = subject.det == "generic" and (predicate.det == "the" or predicate.pos == n.NAME)
    names = node.tag == "called" or (subject.det == "the" and predicate.tag == MASS and bool(subject.children))
    defines = not others and (equates or (names and subject.det in ("", "the", "generic", "a")))
    if defines or (identity and all(child.is_not for child in others)):
        turned = n.copula(predicate.but(det="generic") if predicate.det == "a" else predicate, subject, node.tense)
        whole = turned.but(label=node.label, children=(turned.children[0], *others, turned.children[1]))
        relation, assumption = (Rel.EQUIVALENT, None) if identity else (Rel.FORWARD, "the sentence is a definition")
        yield whole, Edit("converse", relation, None, None, assumption=assumption)


def roles(grammar: Grammar, node: Node) -> Rewrites:
    """Another verb or preposition, with the roles changed as the table of converses says."""
    for whole, edit, _ in _turned(grammar, node):
        yield whole, edit


def canonical(grammar: Grammar, node: Node) -> Rewrites:
    """Those of ``roles`` that read the table from left to right, so that two converses meet in one wording."""
    return ((whole, edit) for whole, edit, rightwards in _turned(grammar, node) if rightwards)


def _turned(grammar: Grammar, node: Node) -> list[tuple[Node, Edit, bool]]:
    found = []
    labels = [child.label for child in node.children] if node.word in grammar.converses and node.tense else []
    for row in grammar.converses[node.word] if labels else ():
        if not row.needed.issubset(labels) or any(labels.count(label) > 1 for label in row.roles):
            continue
        moves = row.roles[n.SUBJECT] != n.SUBJECT
        others = (child for child in node.children if child.label not in row.roles)
        if any(
            not _is_neutral(c) if moves else c.label in (n.OBJECT, n.PREDICATE, n.COMPLEMENT, *row.roles.values())
            for c in others
        ):
            continue
        if any(
            child.label in row.roles and (child.tense or (moves and child.pos == n.AMOUNT)) for child in node.children
        ):
            continue
        if not all(
            _fits(grammar, child, row.fillers[child.label]) for child in node.children if child.label in row.fillers
        ):
            continue
        verb = Node("", row.word, n.VERB)
        children = tuple(child.but(label=row.roles.get(child.label)) for child in node.children)
        whole = node.but(children=children).worded_as(verb)
        edit = Edit("converse", row.relation, node.but(children=()), verb, places(grammar, node)[-1], row.assumption)
        found.append((whole, edit, row.rightwards))
    return found


def _fits(grammar: Grammar, filler: Node, mark: str) -> bool:
    kinds = grammar.lexicon.ancestors(filler.word, n.NOUN) | {filler.word}
    if mark == "~" and "social group" in kinds:
        return False
    return (mark == "!" and filler.pos == n.NAME) or (filler.pos == n.NOUN and not kinds.isdisjoint(_FILLERS[mark]))


def _is_neutral(child: Node) -> bool:
    """Whether a dependent says the same whoever the subject is, unlike "must", "gladly" and "for a profit"."""
    return child.is_not or is_date(child) or (child.label in ("@in", "@on") and child.pos == n.NAME)


def relatives(grammar: Grammar, node: Node) -> Rewrites:
    """The noun for the other end of a relation: "Lyon is north of Nice" ⊑ "Nice is south of Lyon"."""
    if node.word != "be" or [child.label for child in node.children] != [n.SUBJECT, n.PREDICATE]:
        return
    subject, predicate = node.children
    other = predicate.child("@of") if len(predicate.children) == 1 else None
    for word in grammar.relatives.get(predicate.word, ()):
        if other and is_individual(subject) and is_individual(other):
            noun = predicate.but(children=(subject.but(label="@of"),)).worded_as(
                Node("", word, n.NOUN, tag=predicate.tag)
            )
            whole = node.but(children=(other.but(label=n.SUBJECT), noun))
            yield whole, Edit("converse", Rel.FORWARD, predicate, noun, assumption="the noun has its usual sense")
