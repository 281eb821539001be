"""Comparatives as an order: what is denser than what, who has more, and what came before what."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import NamedTuple

from naturalli.logic import node as n
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.quantities import numeric

_DEGREES = {"more": (1, True), "less": (-1, True), "as": (1, False)}
_COUNTS = {"so more": (1, True), "so fewer": (-1, True), "so less": (-1, True), "so as many": (1, False)}
_ORDERS = {"@before": 1, "#before": 1, "@after": -1, "#after": -1}


class Comparison(NamedTuple):
    """``upper`` is above ``lower`` on a scale, or at least as high where it is not ``strict``."""

    scale: Hashable
    upper: Hashable
    lower: Hashable
    strict: bool
    exact: bool = False
    """Whether it is also no higher, which no chain shows."""


class Standard(NamedTuple):
    """The degree from which an adjective applies, to things of one kind or in general."""

    adjective: str
    noun: str | None
    sign: int


def comparison(grammar: Grammar, clause: Node) -> Comparison | None:
    """What a clause says about an order, if that is all it says."""
    negations = sum(child.is_not for child in clause.children)
    rest = {child.label: child for child in clause.children if not child.is_not}
    subject = rest.pop(n.SUBJECT, None)
    if subject is None or not _is_term(subject) or len(rest) + negations + 1 != len(clause.children):
        return None
    found = _on_scale(grammar, clause, subject, rest)
    if not negations:
        found = found or _in_time(clause, subject, rest) or _in_number(clause, subject, rest)
    if found and negations % 2:
        return Comparison(found.scale, found.lower, found.upper, not found.strict)
    return found


def _is_term(node: Node) -> bool:
    return node.pos in (n.NAME, n.AMOUNT) or (node.pos == n.NOUN and node.det in ("the", "generic"))


def _term(node: Node) -> Hashable:
    return (node.word, node.det if node.pos == n.AMOUNT else "", node.key[-1])


def _on_scale(grammar: Grammar, clause: Node, subject: Node, rest: dict[str, Node]) -> Comparison | None:
    quality = rest.get(n.PREDICATE) or rest.get(n.MODIFIER)
    other = rest.get("@than")
    if quality is None or len(rest) != 1 + bool(other):
        return None
    if other is None and quality.pos != n.NOUN and [child.label for child in quality.children] == ["@than"]:
        quality, other = quality.but(children=()), quality.children[0]
    frame: Hashable = (clause.word, clause.tense)
    class_ = None
    if quality.pos == n.NOUN and quality.det == "a" and len(quality.children) == 1 and not other:
        class_, quality = quality.word, quality.children[0]
    if quality.pos not in (n.ADJECTIVE, n.ADVERB) or quality.children:
        return None
    name, sign = grammar.scales.get(quality.word, (quality.word, 1))
    if other and _is_term(other) and quality.det in _DEGREES:
        direction, strict = _DEGREES[quality.det]
        pair = (_term(subject), _term(other))[:: sign * direction]
        return Comparison((frame, name), pair[0], pair[1], strict)
    if other or quality.det or quality.word not in grammar.scales:
        return None
    pair = (_term(subject), Standard(quality.word, class_, sign))[::sign]
    return Comparison((frame, name), pair[0], pair[1], True)


def _in_time(clause: Node, subject: Node, rest: dict[str, Node]) -> Comparison | None:
    label = next((label for label in rest if label in _ORDERS), None)
    if label is None:
        return None
    other = rest[label]
    placed = clause.word in ("come", "happen", "occur", "be")
    if label[0] == "@" and len(rest) == 1 and _is_term(other) and (placed or clause.tense == "past"):
        pair = (_term(subject), _term(other))[:: _ORDERS[label]]
        return Comparison(("order" if placed else clause.word, clause.tense), pair[0], pair[1], True)
    own = clause.but(label="", children=tuple(child for child in clause.children if child is not other))
    events = (own, other.but(label=""))
    if label[0] == "#" and all(
        e.tense == "past" and e.word != "be" and not any(c.scopes for c in e.children) for e in events
    ):
        first, second = events[:: _ORDERS[label]]
        return Comparison("time", first.key, second.key, True)
    return None


def _in_number(clause: Node, subject: Node, rest: dict[str, Node]) -> Comparison | None:
    """ "Sold more cars than Bo" and "sold at least ten cars", on the scale of the cars sold."""
    counted = next((child for child in rest.values() if child.label in (n.OBJECT, "@") and child.pos == n.NOUN), None)
    number = numeric(counted.det) if counted else None
    beside = [child for child in rest.values() if child is not counted]
    if counted is None or not (number or counted.det in _COUNTS) or any(child.scopes for child in beside):
        return None
    standards = [child for child in (*beside, *counted.children) if child.label in ("@than", "#than", "@as")]
    noun = counted.but(label="", det="", children=tuple(c for c in counted.children if c not in standards))
    scale = (clause.word, clause.tense, noun, frozenset(child for child in beside if child not in standards))
    if number:
        bound = Comparison(scale, _term(subject), number[1], number[0] == "more than", number[0] in ("", "exactly"))
        return None if standards or number[0] in ("about", "almost") else bound
    if len(standards) != 1:
        return None
    other = standards[0]
    if other.word in ("do", clause.word) and len(other.children) == 1:  # "than Bo did"
        other = other.children[0]
    direction, strict = _COUNTS[counted.det]
    pair = (_term(subject), _term(other))[::direction]
    return Comparison(scale, pair[0], pair[1], strict) if _is_term(other) and other.pos != n.AMOUNT else None


def _reaches(term: Hashable, strict: bool, goal: Comparison) -> bool:
    if isinstance(term, Fraction) and isinstance(goal.lower, Fraction) and term.denominator == 1:
        return term + strict >= goal.lower + goal.strict
    return term == goal.lower and (strict or not goal.strict)


def chain(facts: Sequence[Comparison], goal: Comparison) -> list[int] | None:
    """The fewest facts that lead from the goal's upper term down to its lower one."""
    routes: dict[tuple[Hashable, bool], list[int]] = {(goal.upper, False): []}
    queue = list(routes)
    lows = [
        f.upper for f in (*facts, goal._replace(upper=goal.lower)) if isinstance(f.upper, Standard) and f.upper.sign < 0
    ]
    for state in queue:
        term, strict = state
        if routes[state] and not goal.exact and _reaches(term, strict, goal):
            return routes[state]
        moves = [
            ((f.lower, strict or f.strict), [i])
            for i, f in enumerate(facts)
            if f.scale == goal.scale and f.upper == term
        ]
        if isinstance(term, Standard) and term.sign > 0:  # what counts as tall is above what counts as short
            moves += [((low, strict), []) for low in lows if low.noun == term.noun]
        for reached, used in moves:
            if reached not in routes:
                routes[reached] = routes[state] + used
                queue.append(reached)
    return None


def follows_by_comparison(grammar: Grammar, parts: Sequence[Node], conclusion: Node) -> bool:
    facts, goal = [comparison(grammar, part) for part in parts], comparison(grammar, conclusion)
    known = [fact for fact in facts if fact]
    return goal is not None and len(known) == len(facts) and chain(known, goal) is not None
