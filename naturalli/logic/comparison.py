"""Comparatives as an order: what is denser than what, and what came before what."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from naturalli.logic import node as n
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node

_DEGREES = {"more": (1, True), "less": (-1, True), "as": (1, False)}
_ORDERS = {"@before": 1, "#before": 1, "@after": -1, "#after": -1}


class Comparison(NamedTuple):
    """``upper`` is above ``lower`` on a scale, or at least as high where it is not ``strict``."""

    scale: Hashable
    upper: Hashable
    lower: Hashable
    strict: bool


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
    found = _on_scale(grammar, clause, subject, rest) or (None if negations else _in_time(clause, subject, rest))
    if found and negations % 2:
        return Comparison(found.scale, found.lower, found.upper, not found.strict)
    return found


def _is_term(node: Node) -> bool:
    return node.pos in (n.NAME, n.AMOUNT) or (node.pos == n.NOUN and node.det in ("the", "generic"))


def _term(node: Node) -> Hashable:
    return (node.word, node.det if node.pos == n.AMOUNT else "", node.key[-1])


def _on_scale(grammar: Grammar, clause: Node, subject: Node, rest: dict[str, Node]) -> Comparison | None:
    quality = rest.get(n.PREDICATE if clause.word == "be" else n.MODIFIER)
    other = rest.get("@than")
    if quality is None or len(rest) != 1 + bool(other):
        return None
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
    if label[0] == "@" and len(rest) == 1 and _is_term(other) and clause.word in ("come", "happen", "occur", "be"):
        pair = (_term(subject), _term(other))[:: _ORDERS[label]]
        return Comparison(("order", clause.tense), pair[0], pair[1], True)
    own = clause.but(label="", children=tuple(child for child in clause.children if child is not other))
    events = (own, other.but(label=""))
    if label[0] == "#" and all(
        e.tense == "past" and e.word != "be" and not any(c.scopes for c in e.children) for e in events
    ):
        first, second = events[:: _ORDERS[label]]
        return Comparison("time", first.key, second.key, True)
    return None


def chain(facts: Sequence[Comparison], goal: Comparison) -> list[int] | None:
    """The fewest facts that lead from the goal's upper term down to its lower one."""
    routes: dict[tuple[Hashable, bool], list[int]] = {(goal.upper, False): []}
    queue = list(routes)
    lows = [
        f.upper for f in (*facts, goal._replace(upper=goal.lower)) if isinstance(f.upper, Standard) and f.upper.sign < 0
    ]
    for state in queue:
        term, strict = state
        if term == goal.lower and (strict or not goal.strict) and routes[state]:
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
