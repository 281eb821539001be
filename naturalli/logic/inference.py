"""Named rules that join proved sentences into a new one."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from naturalli.logic import node as n
from naturalli.logic.arithmetic import follows_by_arithmetic, follows_by_comparison
from naturalli.logic.grammar import Grammar
from naturalli.logic.negation import negate
from naturalli.logic.node import Node
from naturalli.logic.proof import ARITHMETIC, SUPPOSITION
from naturalli.logic.scope import child_signature, hedge, operator_scope, places
from naturalli.logic.signature import DOWN, IDENTITY, UP, Signature
from naturalli.logic.splits import select

SELF_EVIDENT = ("every", "generic", "both", "the", "")
"""The determiners of the subjects that a truism may have."""


def coordinations(grammar: Grammar, clause: Node) -> Iterator[tuple[Node, Signature, list[Node]]]:
    """Each coordination of a clause or among its arguments, its signature, and the clause with each conjunct alone."""
    sites: list[tuple[Node, Signature, Callable[[Node], Node]]] = [(clause, IDENTITY, lambda part: part)]
    for index, child in enumerate(clause.children):
        if child.pos in (n.AND, n.OR) and child.label != n.CONJUNCT:
            sites.append((child, child_signature(grammar, clause, index), lambda part, i=index: clause.splice(i, part)))  # type: ignore[misc]
    for site, signature, put in sites:
        if site.pos in (n.AND, n.OR):
            parts = [select(site, part) for part in site.children if part.label == n.CONJUNCT]
            if all(parts):
                yield site, signature.over(places(grammar, site)[-1]), [put(part) for part in parts if part]


def decompositions(grammar: Grammar, clause: Node) -> Iterator[list[Node]]:
    """Lists of sentences that together imply the clause."""
    for site, signature, parts in coordinations(grammar, clause):
        meets = site.pos == n.AND and signature.direction == UP and signature.multiplicative
        if meets or (site.pos == n.OR and signature.direction == DOWN and signature.additive):
            yield parts
    if clause.word != "be" or len(clause.children) != 2 or clause.tense != "present":
        return
    subject, predicate = clause.children
    if predicate.label != n.PREDICATE or predicate.det != "a" or not predicate.children or hedge(grammar, predicate):
        return
    scope = operator_scope(grammar, subject)
    if scope.direction != UP or subject.pos not in (n.NOUN, n.NAME):
        return
    clauses = [child for child in predicate.children if child.label == n.RELATIVE]
    graded = tuple(c for c in predicate.children if c.word in grammar.adjectives or (clauses and c in subject.children))
    properties = [predicate.but(children=graded), *(child for child in predicate.children if child not in graded)]
    everyone = subject if scope.multiplicative else subject.but(det="every")
    for chosen in range(1 if scope.multiplicative else len(properties)):
        said = [_say(subject if i == chosen else everyone, part) for i, part in enumerate(properties)]
        if len(said) > 1 and all(said):
            yield [part for part in said if part]


def _say(subject: Node, property_: Node) -> Node | None:
    """The sentence that gives the subject one property of a noun phrase."""
    if property_.label == n.RELATIVE:
        filled = n.fill(property_, subject)
        return filled.but(label="") if filled else None
    if property_.label == n.PREDICATE or property_.pos == n.ADJECTIVE or property_.label[0] == "@":
        return n.copula(subject, property_)
    return None


def conditions(grammar: Grammar, clause: Node) -> Iterator[tuple[Node, Node]]:
    """The antecedent and the consequent of a conditional."""
    for index, child in enumerate(clause.children):
        if child.label in n.CONDITIONS and child.tense and not any(other.scopes for other in clause.children[:index]):
            yield child.but(label=""), clause.splice(index)


def _conjunction(grammar: Grammar, parts: Sequence[Node], conclusion: Node) -> bool:
    return any(list(parts) == pieces for pieces in decompositions(grammar, conclusion))


def _modus_ponens(grammar: Grammar, parts: Sequence[Node], conclusion: Node) -> bool:
    return len(parts) == 2 and (parts[1], conclusion) in conditions(grammar, parts[0])


def _modus_tollens(grammar: Grammar, parts: Sequence[Node], conclusion: Node) -> bool:
    pairs = conditions(grammar, parts[0]) if len(parts) == 2 else ()
    return any(negate(consequent) == parts[1] and negate(antecedent) == conclusion for antecedent, consequent in pairs)


def conditional(antecedent: Node, consequent: Node) -> Node:
    return consequent.insert(0, antecedent.but(label=n.CONDITION))


def _hypothetical_syllogism(grammar: Grammar, parts: Sequence[Node], conclusion: Node) -> bool:
    pairs = product(conditions(grammar, parts[0]), conditions(grammar, parts[1])) if len(parts) == 2 else ()
    return any(middle == given and conditional(first, last) == conclusion for (middle, last), (first, given) in pairs)


def supposition(clause: Node) -> tuple[Node, Node] | None:
    """What a sentence that begins with *if* supposes, and what it then says."""
    supposes = len(clause.children) > 1 and clause.children[0].label == n.CONDITION and clause.children[0].tense
    return (clause.children[0].but(label=""), clause.splice(0)) if supposes else None


def _supposition(grammar: Grammar, parts: Sequence[Node], conclusion: Node) -> bool:
    return (sides := supposition(conclusion)) is not None and list(parts) == [sides[1]]


def alternatives(grammar: Grammar, clause: Node) -> Iterator[list[Node]]:
    """Lists of sentences of which the clause says that at least one is true."""
    for site, signature, parts in coordinations(grammar, clause):
        splits = signature.direction == UP and signature.additive and not signature.assumptions
        if site.pos == n.OR and splits and all(child.det != "generic" for child in clause.children):
            yield parts


def _disjunctive_syllogism(grammar: Grammar, parts: Sequence[Node], conclusion: Node) -> bool:
    options = alternatives(grammar, parts[0]) if parts else ()
    return any(
        [negate(other) for other in listed if other != conclusion] == list(parts[1:]) and conclusion in listed
        for listed in options
    )


def truism(subject: Node) -> Node:
    """ "Every a is an a", or "Pip is Pip": true by its form."""
    return n.copula(subject, subject)


def _identity(grammar: Grammar, parts: Sequence[Node], conclusion: Node) -> bool:
    subject = conclusion.child(n.SUBJECT)
    return not parts and subject is not None and subject.det in SELF_EVIDENT and truism(subject) == conclusion


RULES: dict[str, Callable[[Grammar, Sequence[Node], Node], bool]] = {
    "conjunction": _conjunction,
    "modus ponens": _modus_ponens,
    "hypothetical syllogism": _hypothetical_syllogism,
    "modus tollens": _modus_tollens,
    "disjunctive syllogism": _disjunctive_syllogism,
    "comparison": follows_by_comparison,
    ARITHMETIC: follows_by_arithmetic,
    SUPPOSITION: _supposition,
    "identity": _identity,
}
