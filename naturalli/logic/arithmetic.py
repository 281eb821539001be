"""One quantity from another: "Ann sold twice as many cars as Bo" and "Bo sold ten cars" give Ann's number."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from naturalli.logic import node as n
from naturalli.logic.comparison import STANDARDS, Comparison, Value, chain, comparison
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.quantities import numeric, read_number

_TIMES = re.compile(r"so (\d+(?:/\d+)?) times as many")
_SIGNS = {"more": "so more", "fewer": "so fewer", "less": "so less"}


class Difference(NamedTuple):
    """The order's upper term is its lower one times ``factor``, plus ``margin``."""

    order: Comparison
    terms: tuple[Node, ...]
    factor: Fraction
    margin: Value | None


def difference(grammar: Grammar, clause: Node) -> Difference | None:
    """What a clause says of how far apart two things are."""
    for index, child in enumerate(clause.children):
        if (plain := _without_number(clause, index, child)) and not any(other.is_not for other in clause.children):
            order = comparison(grammar, plain[0])
            places = (part for node in (clause, child) for part in node.children)
            others = [part.child(n.SUBJECT) or part for part in places if part.label in (n.SUBJECT, "#as", *STANDARDS)]
            if order and order.strict == (plain[2] is not None):
                return Difference(order, tuple(others), plain[1], plain[2])
    return None


def _without_number(clause: Node, index: int, child: Node) -> tuple[Node, Fraction, Value | None] | None:
    """The plain comparative in "twice as many", "five more cars" or "3 years older", with its factor and margin."""
    if times := _TIMES.fullmatch(child.det):
        return clause.splice(index, child.but(det="so as many")), Fraction(times[1]), None
    if child.label == n.OPERATOR and child.word == "twice":
        return clause.splice(index), Fraction(2), None
    if child.label == "@" and (margin := _margin(child)) and margin.unit not in ("", "number"):
        return clause.splice(index), Fraction(1), margin
    for place, part in enumerate(child.children if child.label == n.OBJECT else ()):
        counts = part.word in _SIGNS and child.pos == n.NOUN
        if part.label == n.MODIFIER and (margin := _margin(child if counts else part)):
            plain = child.splice(place).but(det=_SIGNS[part.word] if counts else None)
            return clause.splice(index, plain), Fraction(1), margin
    return None


def _margin(node: Node) -> Value | None:
    number = numeric(node.det.removeprefix("so "))
    exact = number is not None and number[0] in ("", "exactly")
    return Value(node.word if node.pos == n.AMOUNT else "", number[1]) if number and exact else None


def calculate(grammar: Grammar, relation: Node, quantity: Node) -> Node | None:
    """Given one of the two quantities that ``relation`` compares, the sentence that gives the other."""
    apart, known = difference(grammar, relation), comparison(grammar, quantity)
    if not (apart and known and known.exact and isinstance(known.lower, Value) and known.scale == apart.order.scale):
        return None
    unit, value = known.lower
    if (apart.margin.unit != unit if apart.margin else unit.startswith("temperature")) or not apart.factor:
        return None
    margin = apart.margin.number if apart.margin else 0
    upwards = known.upper == apart.order.lower
    result = value * apart.factor + margin if upwards else (value - margin) / apart.factor
    if result <= 0 or (not unit and result.denominator > 1):
        return None
    if known.upper not in (apart.order.upper, apart.order.lower):
        return None
    for term in apart.terms:
        children = (
            term.but(label=c.label) if c.label == n.SUBJECT else _valued(c, value, result) for c in quantity.children
        )
        said = quantity.but(children=tuple(children))
        reading = comparison(grammar, said)
        if reading == known._replace(
            upper=apart.order.upper if upwards else apart.order.lower, lower=Value(unit, result)
        ):
            return said
    return None


def _valued(node: Node, old: Fraction, new: Fraction) -> Node:
    """A count or an amount with another value, written in the same unit."""
    number = numeric(node.det)
    if number is None or number[1] != old:
        return node
    words = node.form.split()
    for start in range(len(words) if node.pos == n.AMOUNT and old else 0):
        if written := read_number([word.lower() for word in words], start):
            words[start : written[1]] = [f"{float(written[0] * new / old):.12g}"]
            break
    det = f"{number[0]} {new}".strip()
    return Node(node.label, node.word, node.pos, det, "", node.children, " ".join(words), node.tag)


def order_of(grammar: Grammar, clause: Node) -> Comparison | None:
    """The order that a clause gives, with or without saying by how much."""
    if order := comparison(grammar, clause):
        return order
    apart = difference(grammar, clause)
    above = apart is not None and (apart.margin.number > 0 if apart.margin else apart.factor > 1)
    return apart.order._replace(strict=True) if apart and above else None


def follows_by_comparison(grammar: Grammar, parts: Sequence[Node], conclusion: Node, exactly: bool = False) -> bool:
    facts, goal = [order_of(grammar, part) for part in parts], comparison(grammar, conclusion)
    known = [fact for fact in facts if fact]
    return goal is not None and len(known) == len(facts) and chain(known, goal, exactly) is not None


def follows_by_arithmetic(grammar: Grammar, parts: Sequence[Node], conclusion: Node) -> bool:
    calculated = len(parts) == 2 and calculate(grammar, parts[0], parts[1]) == conclusion
    return calculated or follows_by_comparison(grammar, parts, conclusion, exactly=True)
