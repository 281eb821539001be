"""Edits of a clause's time: what happened in 1990 happened before 2000, and what lasted held in each of its years."""

from naturalli.logic import dates
from naturalli.logic import node as n
from naturalli.logic.dates import DATE, Period
from naturalli.logic.edits import Edit
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.relations import Rel
from naturalli.logic.scope import is_measure, places

_EARLIEST, _LATEST = (0,), (10_000,)
_STRETCHES = (("@from", "@to"), ("@from", "@until"), ("@from", "@through"), ("@between",))
_OPEN_PARTS = {"year": 2, "month": 1, "week": 1, "day": 0}
"""What happens once in each of these happens in any date that leaves open so many of its parts."""


def is_date(node: Node) -> bool:
    return node.pos == n.AMOUNT and node.word == DATE and not node.children and " " not in node.det


def extent(time: Node) -> Period | None:
    """The days on which an event may fall, given a phrase such as "in 1990" or "before May 2001"."""
    days = dates.period(time.det) if is_date(time) else None
    if days is None:
        return None
    first, last = days
    return {
        "@in": days,
        "@between": days,
        "@by": (_EARLIEST, last),
        "@before": (_EARLIEST, (*first[:2], first[2] - 1)),
        "@after": ((*last[:2], last[2] + 1), _LATEST),
    }.get(time.label)


def are_apart(x: Node, y: Node) -> bool:
    """Whether no day fits both phrases."""
    first, second = extent(x), extent(y)
    if first and second:
        return first[1] < second[0] or second[1] < first[0]
    return is_date(x) and is_date(y) and x.label == y.label == "@in" and dates.differ(x.det, y.det)


def retime(grammar: Grammar, clause: Node, time: Node) -> tuple[Node, Edit] | None:
    """The clause with ``time`` for its own time, where that follows."""
    recurrence = next((child for child in clause.children if (child.label, child.det) == ("@", "every")), None)
    own = [child for child in (*clause.children, *(recurrence.children if recurrence else ())) if is_date(child)]
    counts = any(child.det[-1:].isdigit() and child.pos == n.NOUN for child in clause.children)
    if not own or time in own or clause.tense not in ("past", "perfect") or counts or is_measure(grammar, clause):
        return None
    lasts = clause.word.partition(" ")[0] in grammar.classes["lasting"] and not _is_event(grammar, clause)
    negated = any(child.label == n.OPERATOR for child in clause.children)
    assumption = None
    if recurrence:
        holds = not negated and all(map(is_date, recurrence.children)) and _recurs(recurrence, own, time)
        own.append(recurrence)
    elif lasts:
        things = any(child.label == n.OBJECT or child.scopes or child.pos == n.GAP for child in clause.children)
        once = own[0].label == "@between" and things  # "had a baby between 1988 and 1992"
        holds, assumption = not (negated or once) and _falls_within(own, time), "it lasted without a break"
    else:
        holds = len(own) == 1 and dates.covers(extent(time), extent(own[0]))
    if not holds:
        return None
    rest = clause.but(children=tuple(child for child in clause.children if child not in own))
    edit = Edit("time", Rel.FORWARD, own[0], time, places(grammar, rest)[-1], assumption)
    return rest.insert(len(rest.children), time), edit


def _is_event(grammar: Grammar, clause: Node) -> bool:
    """Whether a verb that may name a state tells of a happening here, as in "was born" and "was held"."""
    return clause.tag == "passive" or (clause.child(n.PREDICATE) or clause).word in grammar.classes["once only"]


def _falls_within(stretch: list[Node], time: Node) -> bool:
    """Whether a date is one end of a stretch such as "from 1988 to 1992", or lies between the two."""
    if time.label != "@in" or tuple(child.label for child in stretch) not in _STRETCHES:
        return False
    ends = "/".join(child.det for child in stretch).split("/")
    start, days, end = (dates.period(date) for date in (ends[0], time.det, ends[-1]))
    return time.det in ends or bool(start and days and end and start[1] < days[0] and days[1] < end[0])


def _recurs(recurrence: Node, own: list[Node], time: Node) -> bool:
    """Whether "every month" in one period gives ``time``."""
    long_enough = time.det.split("-")[1:].count("?") >= _OPEN_PARTS.get(recurrence.word, 3)
    return long_enough and len(own) == 1 and own[0].label == time.label == "@in" and dates.lies_in(time.det, own[0].det)


def timing(grammar: Grammar, a: Node, b: Node) -> Edit | None:
    """One time for another."""
    results = (retime(grammar, a, time) for time in b.children if is_date(time))
    return next((result[1] for result in results if result and result[0] == b), None)
