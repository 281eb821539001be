"""Edits that tell the same fact from its other side: what Ann sold to Bo, Bo bought from Ann."""

from collections.abc import Iterable

from naturalli.logic import node as n
from naturalli.logic.edits import Edit, Rewrites
from naturalli.logic.grammar import Converse, Grammar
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
    return _turned(grammar, node, grammar.converses.get(node.word, ()))


def canonical(grammar: Grammar, node: Node) -> Rewrites:
    """Those of ``roles`` that read the table from left to right, so that two converses meet in one wording."""
    return _turned(grammar, node, (row for row in grammar.converses.get(node.word, ()) if row.rightwards))


def _turned(grammar: Grammar, node: Node, rows: Iterable[Converse]) -> Rewrites:
    for row in rows:
        if node.tense and _applies(grammar, node, row):
            verb = Node("", row.word, n.VERB)
            children = tuple(child.but(label=row.roles.get(child.label)) for child in node.children)
            old, signature = node.but(children=()), places(grammar, node)[-1]
            edit = Edit("converse", row.relation, old, verb, signature, row.assumption)
            yield node.but(children=children).worded_as(verb), edit


def _applies(grammar: Grammar, clause: Node, row: Converse) -> bool:
    """Whether the clause fills the row's roles, and has nothing else that the new wording would change."""
    labels = [child.label for child in clause.children]
    if not row.needed.issubset(labels) or any(labels.count(label) > 1 for label in row.roles):
        return False
    moves = row.roles.get(n.SUBJECT) != n.SUBJECT
    taken = (n.OBJECT, n.PREDICATE, n.COMPLEMENT, *row.roles.values())
    for child in clause.children:
        if child.label not in row.roles:
            allowed = _is_neutral(child) if moves else child.label not in taken
        elif child.tense or (moves and child.pos == n.AMOUNT):
            allowed = False
        else:
            allowed = child.label not in row.fillers or _fits(grammar, child, row.fillers[child.label])
        if not allowed:
            return False
    return True


def _fits(grammar: Grammar, filler: Node, mark: str) -> bool:
    kinds = grammar.kinds(filler.word)
    if mark == "~" and "social group" in kinds:
        return False
    return (mark == "!" and filler.pos == n.NAME) or (filler.pos == n.NOUN and not kinds.isdisjoint(_FILLERS[mark]))


def _is_neutral(child: Node) -> bool:
    """Whether a dependent says the same whoever the subject is, unlike "must", "gladly" and "for a profit"."""
    return child.is_not or is_date(child) or (child.label in ("@in", "@on") and child.pos == n.NAME)


def together(grammar: Grammar, node: Node) -> Rewrites:
    """ "Iron and oxygen react" ⊒ "iron reacts with oxygen". Each might have reacted with something else."""
    pair = node.children[0] if node.tense and node.children else node
    if pair.pos != n.GROUP or pair.label != n.SUBJECT or len(pair.children) != 2 or pair.word != n.AND:
        return
    mutual = any(
        row.word == node.word and row.roles.get("@with") == n.SUBJECT for row in grammar.converses.get(node.word, ())
    )
    if mutual and node.find("@with") < 0 and node.find(n.OBJECT) < 0 and node.find(n.OPERATOR) < 0:
        for first, second in (pair.children, pair.children[::-1]):
            other = second.but(label="@with", det="bare" if second.det == "generic" else None)
            whole = node.splice(0, first.but(label=n.SUBJECT), other)
            yield whole, Edit("converse", Rel.REVERSE, pair, other)


def voice(grammar: Grammar, node: Node) -> Rewrites:
    """ "Steel can be cut by lasers" ⊒ "lasers can cut steel". The other way, it would hold of each kind of steel."""
    if node.tag != "passive" or len(node.children) < 3:
        return
    thing, modal, doer, *rest = node.children
    shaped = (thing.label, modal.word, doer.label, doer.det) == (n.OBJECT, "can", n.SUBJECT, "bare")
    if shaped and thing.det in ("generic", "") and not any(child.scopes for child in rest):
        children = (doer.but(det="generic"), modal, thing.but(det="bare" if thing.det else ""), *rest)
        active = node.but(children=children).worded_as(Node("", node.word, n.VERB))
        yield active, Edit("converse", Rel.REVERSE, None, None, assumption="the sentence speaks of the kind")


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
