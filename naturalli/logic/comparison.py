"""Comparatives as an order: what is denser than what, who has more, and what came before what."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from naturalli.logic import node as n
from naturalli.logic.comparatives import standard
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.quantities import numeric

_DEGREES = {"more": (1, True), "less": (-1, True), "as": (1, False)}
_COUNTS = {"so more": (1, True), "so fewer": (-1, True), "so less": (-1, True), "so as many": (1, False)}
_COUNTS["so as much"] = (1, False)
_ORDERS = {"@before": 1, "#before": 1, "@after": -1, "#after": -1}
STANDARDS = ("@than", "#than", "@as")


class Comparison(NamedTuple):
    """``upper`` is above ``lower`` on a scale, or at least as high where it is not ``strict``."""

    scale: Hashable
    upper: Hashable
    lower: Hashable
    strict: bool
    exact: bool = False
    """Whether it is also no higher."""


class Standard(NamedTuple):
    """The degree from which an adjective applies, to things of one kind or in general."""

    adjective: str
    noun: str | None
    sign: int


class Value(NamedTuple):
    """A point of a scale. A count has no unit."""

    unit: str
    number: Fraction


def comparison(grammar: Grammar, clause: Node) -> Comparison | None:
    """What a clause says about an order, if that is all it says."""
    clause = next((plain for plain, _ in standard(grammar, clause)), clause)
    negations = sum(child.is_not for child in clause.children)
    rest = {child.label: child for child in clause.children if not child.is_not}
    subject = rest.pop(n.SUBJECT, None)
    if subject is None or not _is_term(subject) or len(rest) + negations + 1 != len(clause.children):
        return None
    found = _on_scale(grammar, clause, subject, rest)
    if not negations:
        found = found or _in_time(grammar, clause, subject, rest)
    if not negations or (negations == 1 and next(child for child in clause.children if child.scopes).is_not):
        found = found or _in_number(grammar, clause, subject, rest)
    if found and negations % 2:
        return None if found.exact else Comparison(found.scale, found.lower, found.upper, not found.strict)
    return found


def _is_term(node: Node) -> bool:
    measure = node.label == "@than" and node.det.isdigit() and node.form.isupper()  # an unlisted unit: 300 DPI
    return node.pos in (n.NAME, n.AMOUNT) or (node.pos == n.NOUN and node.det in ("the", "generic")) or measure


def _term(node: Node) -> Hashable:
    number = numeric(node.det)
    if number and not number[0] and node.pos == n.AMOUNT and not node.children:
        return Value(node.word, number[1])
    return (node.word, node.det if number or node.pos == n.AMOUNT else "", node.key[-1])


def _bound(scale: Hashable, subject: Node, amount: Node) -> Comparison | None:
    """The subject against a count or an amount, such as "at least ten" or "3 kg"."""
    number = numeric(amount.det)
    if number is None or number[0] in ("about", "almost") or (amount.pos == n.AMOUNT and amount.children):
        return None
    value = Value(amount.word if amount.pos == n.AMOUNT else "", number[1])
    return Comparison(scale, _term(subject), value, number[0] == "more than", number[0] in ("", "exactly"))


def _on_scale(grammar: Grammar, clause: Node, subject: Node, rest: dict[str, Node]) -> Comparison | None:
    quality = rest.get(n.PREDICATE) or rest.get(n.MODIFIER)
    other, amount = rest.get("@than"), rest.get("@")
    if quality is None or len(rest) != 1 + bool(other or amount):
        return None
    if len(rest) == 1 and quality.pos != n.NOUN and [child.label for child in quality.children] == ["@than"]:
        quality, other = quality.but(children=()), quality.children[0]
    frame: Hashable = (clause.word, clause.tense)
    class_ = None
    if quality.pos == n.NOUN and quality.det == "a" and len(quality.children) == 1 and len(rest) == 1:
        class_, quality = quality.word, quality.children[0]
    if quality.pos not in (n.ADJECTIVE, n.ADVERB) or quality.children:
        return None
    name, sign = grammar.scales.get(quality.word, (quality.word, 1))
    if amount:  # "is 2 m tall"
        measured = amount.pos == n.AMOUNT and not quality.det and sign > 0 and name != "time"
        return _bound((frame, name), subject, amount) if measured and quality.word in grammar.scales else None
    if other and _is_term(other) and quality.det in _DEGREES:
        direction, strict = _DEGREES[quality.det]
        if name == "speed" and other.word.endswith("time"):
            return None  # what is faster takes less
        pair = (_term(subject), _term(other))[:: sign * direction]
        return Comparison((frame, name), pair[0], pair[1], strict)
    if other or quality.det or quality.word not in grammar.scales:
        return None
    pair = (_term(subject), Standard(quality.word, class_, sign))[::sign]
    return Comparison((frame, name), pair[0], pair[1], True)


def _in_time(grammar: Grammar, clause: Node, subject: Node, rest: dict[str, Node]) -> Comparison | None:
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
    if label[0] == "#" and all(_is_a_point(grammar, event) for event in events):
        first, second = events[:: _ORDERS[label]]
        return Comparison("time", first.key, second.key, True)
    return None


def _is_a_point(grammar: Grammar, clause: Node) -> bool:
    """Whether a clause tells of one past event. States, and activities such as eating or singing, may overlap."""
    bounded = any(child.label in (n.OBJECT, "@to", "@into", "@across") for child in clause.children)
    lasts = clause.word == "be" or (clause.word in grammar.classes["optional object"] and not bounded)
    return clause.tense == "past" and not lasts and not any(child.scopes for child in clause.children)


def _in_number(grammar: Grammar, clause: Node, subject: Node, rest: dict[str, Node]) -> Comparison | None:
    """ "Sold more cars than Bo" and "sold at least ten cars", on the scale of the cars sold."""
    objects = (child for child in rest.values() if child.label in (n.OBJECT, "@"))
    counted = next((c for c in objects if c.pos == n.NOUN or (c.pos, c.label) == (n.AMOUNT, n.OBJECT)), None)
    beside = [child for child in rest.values() if child is not counted]
    if counted is None or any(child.scopes for child in beside):
        return None
    standards = [child for child in (*beside, *counted.children) if child.label in STANDARDS]
    if counted.det not in _COUNTS:
        return None if standards else _bound(_counting(grammar, clause, counted), subject, counted)
    if len(standards) != 1:
        return None
    other, (direction, strict) = standards[0], _COUNTS[counted.det]
    scale = _counting(grammar, clause, counted)
    if other.tense and [child.label for child in other.children] == [n.SUBJECT] and _is_term(other.children[0]):
        theirs = (_term(other.children[0]), _counting(grammar, other, counted))  # "won more than Bo lost"
    elif _is_term(other) and not other.det[-1:].isdigit():
        theirs = (_term(other), scale)
    else:
        return None
    ends = (_term(subject), theirs[0] if theirs[1] == scale else theirs)[::direction]
    return Comparison(scale, ends[0], ends[1], strict)


def _counting(grammar: Grammar, clause: Node, counted: Node) -> Hashable:
    """The scale of how many, or how much, a clause tells of."""
    left_out = (n.SUBJECT, counted.label, *STANDARDS)
    beside = frozenset(child for child in clause.children if child.label not in left_out and not child.is_not)
    below = tuple(child for child in counted.children if child.label not in STANDARDS)
    noun = (
        None if counted.pos == n.AMOUNT or (counted.word == "one" and not below) else (counted.word, frozenset(below))
    )
    if clause.word in grammar.dimensions and not (noun or beside):
        return ("be", clause.tense), grammar.dimensions[clause.word]
    return clause.word, clause.tense, noun, beside


def _reaches(term: Hashable, strict: bool, lower: Hashable, strictly: bool) -> bool:
    """Whether what is above ``term`` is above ``lower``."""
    if not (isinstance(term, Value) and isinstance(lower, Value) and term.unit == lower.unit):
        return term == lower and (strict or not strictly)
    if not term.unit and term.number.denominator == lower.number.denominator == 1:
        return term.number + strict >= lower.number + strictly
    return (term.number, strict) >= (lower.number, strictly)


def _steps(facts: Sequence[Comparison], goal: Comparison, exactly: bool) -> Iterator[tuple[int, Comparison]]:
    """The facts on the goal's scale. A fact on another counts under that scale's name."""
    for index, fact in enumerate(facts):
        if fact.scale != goal.scale and isinstance(fact.lower, Value):
            fact = fact._replace(scale=goal.scale, upper=(fact.upper, fact.scale))
        if fact.scale == goal.scale:
            yield index, fact
            if fact.exact and exactly:
                yield index, fact._replace(upper=fact.lower, lower=fact.upper)


def chain(facts: Sequence[Comparison], goal: Comparison, exactly: bool = False) -> list[int] | None:
    """The fewest facts that lead from the goal's upper term down to its lower one.

    ``exactly`` lets a bare number be an upper bound as well as a lower one.
    """
    routes: dict[tuple[Hashable, bool], list[int]] = {(goal.upper, False): []}
    queue, steps = list(routes), list(_steps(facts, goal, exactly))
    lows = [
        f.upper for f in (*facts, goal._replace(upper=goal.lower)) if isinstance(f.upper, Standard) and f.upper.sign < 0
    ]
    for state in queue:
        term, strict = state
        if routes[state] and not goal.exact and _reaches(term, strict, goal.lower, goal.strict):
            return routes[state]
        moves = [
            ((fact.lower, fact.strict or _reaches(term, strict, fact.upper, True)), [index])
            for index, fact in steps
            if _reaches(term, strict, fact.upper, False)
        ]
        if isinstance(term, Standard) and term.sign > 0:  # what counts as tall is above what counts as short
            moves += [((low, strict), []) for low in lows if low.noun == term.noun]
        for reached, used in moves:
            if reached not in routes:
                routes[reached] = routes[state] + used
                queue.append(reached)
    return None
