"""The comparison that the words around a number set: "over 5", "5 or more", "between 3 and 5"."""

from __future__ import annotations

from naturalli.tables import vocabulary as words
from naturalli.tables.linking import DATE, NUMBER, Linked, Mention, span
from naturalli.tables.programs import OPPOSITE
from naturalli.tables.words import stems

_FILLERS = stems("the a of be to than about year number")
_RANGE_ENDS = stems("and to through thru until till")


def bound(linked: Linked, mention: Mention) -> tuple[str, int, str]:
    """The test that the words around a number or date set, those words, and the one that gives its direction."""
    form, start, end = linked.form, mention.start, mention.end
    for at in range(end, min(end + 3, linked.size - 1)):
        word = linked.keys[at + 1]
        trailing = form(at) == "or" or (form(at) == "and" and (form(at + 2) == "|" or form(at + 2) in words.STOP))
        if trailing and word in words.COMPARATIVE and "than" not in linked.keys[at : at + 5]:
            return _order(words.COMPARATIVE[word]) + "_eq", span(at, at + 2), word
    at = start - 1
    while at >= 0 and start - at < 4 and form(at) != "than" and _is_filler(linked, at):
        at -= 1
    word = form(at)
    if word in ("least", "most") and form(at - 1) == "at":
        return "greater_eq" if word == "least" else "less_eq", span(at - 1, at + 1), ""
    if word == "than":
        earlier = [k for k in range(max(0, at - 7), at) if linked.keys[k] in words.COMPARATIVE]
        if not earlier:
            return "eq", 0, ""
        at, word = earlier[-1], linked.keys[earlier[-1]]
    if word in words.COMPARATIVE and word not in words.LOOSE_OPERATORS | words.CHANGE and not linked.quoted >> at & 1:
        test = _order(words.COMPARATIVE[word])
        if form(at - 1) in words.CHANGE:  # "fell below"
            return test, span(at - 1, at + 1), word
        if form(at - 1) in ("no", "not") and form(at - 2) != "do":  # "did not exceed" denies it of every row
            return OPPOSITE[test], span(at - 1, at + 1), word
        return (test + "_eq", span(at - 1, at + 1), word) if form(at - 1) == "or" else (test, 1 << at, word)
    if word == "sinc" or (word in ("between", "from") and _range_end(linked, mention)):
        return "greater_eq", 1 << at, ""
    if (
        word == "until"
        or (form(start - 1), mention.kind) in (("by", DATE), ("within", NUMBER))
        or (form(start - 2), form(start - 1)) == ("up", "to")
        or any(_ends_range(linked, m, mention) for m in linked.mentions)
    ):
        return "less_eq", 1 << start - 1, ""
    sign = linked.tokens[start].gap.strip()
    if symbol := next((test for mark, test in _SYMBOLS.items() if mark in sign), ""):
        return symbol, 0, ""
    return "eq", 0, ""


_SYMBOLS = {">=": "greater_eq", "≥": "greater_eq", "<=": "less_eq", "≤": "less_eq", ">": "greater", "<": "less"}


def _order(sign: int) -> str:
    return "greater" if sign > 0 else "less"


def _is_filler(linked: Linked, at: int) -> bool:
    key = linked.keys[at]
    named = (linked.named & ~linked.valued & ~linked.stop) >> at & 1
    return key in _FILLERS or bool(named and key not in words.OPERATORS)


def _range_end(linked: Linked, first: Mention) -> Mention | None:
    if words.CHANGE.intersection(linked.keys):  # "rose from 2019 to 2020" compares the two ends
        return None
    for other in linked.mentions:
        joint = linked.keys[first.end : other.start]
        if other.kind in (NUMBER, DATE) and 0 < len(joint) <= 3 and _RANGE_ENDS.intersection(joint):
            return other if "and" not in joint or "between" in linked.keys[: first.start] else None
    return None


def _ends_range(linked: Linked, first: Mention, second: Mention) -> bool:
    opened = {"between", "from"}.intersection(linked.keys[max(0, first.start - 3) : first.start])
    return bool(opened) and first.kind in (NUMBER, DATE) and _range_end(linked, first) is second
