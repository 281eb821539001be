"""Dates as values: "1 October 2020" and "Oct. 1, 2020" are one, and both lie in "2020"."""

import re
from collections.abc import Sequence

DATE = "date"
_NAMES = "january february march april may june july august september october november december"
_MONTHS = {spelling: number for number, name in enumerate(_NAMES.split(), 1) for spelling in (name, name[:3])}
_MONTHS |= {"sept": 9}
_PARTS = {"d": re.compile(r"(0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th)?"), "y": re.compile(r"(1\d{3}|20\d\d)")}
_SHAPES = ("the d of m , y", "the d of m y", "d of m y", "d m y", "m d , y", "m d y", "the d of m", "d of m", "d m")
_SHAPES_READ = [shape.split() for shape in (*_SHAPES, "m of y", "m y", "m d", "m", "y")]
_BEFORE_A_DATE = frozenset({"in", "since", "until", "by", "before", "after", "from", "to", "during"})


def read_date(forms: Sequence[str], start: int) -> tuple[str, int] | None:
    """The date that begins at ``start``, as year-month-day with "?" for what is left open, and where it ends.

    >>> read_date(["on", "Oct.", "1", ",", "2020"], 1)
    ('2020-10-1', 5)
    """
    first = forms[start + (forms[start] == "the" and start + 1 < len(forms))]
    if not (first[0].isdigit() or first.lower().rstrip(".") in _MONTHS):
        return None
    for shape in _SHAPES_READ:
        values = [_value(part, form) for part, form in zip(shape, forms[start:], strict=False)]
        announced = len(shape) > 1 or (start and forms[start - 1].lower() in _BEFORE_A_DATE)
        if len(values) == len(shape) and all(values) and announced:
            fields = dict(zip(shape, values, strict=True))
            return "-".join(fields.get(part, "?") for part in "ymd"), start + len(shape)
    return None


def _value(part: str, form: str) -> str:
    if part == "m":
        month = form.lower().rstrip(".")
        return str(_MONTHS[month]) if month in _MONTHS and (form[0].isupper() or len(month) > 5) else ""
    if part in _PARTS:
        match = _PARTS[part].fullmatch(form)
        return match[1].lstrip("0") if match else ""
    return form if form == part else ""


def lies_in(inner: str, outer: str) -> bool:
    """Whether the second date says nothing that the first does not."""
    return all(b in (a, "?") for a, b in zip(inner.split("-"), outer.split("-"), strict=False))


def differ(first: str, second: str) -> bool:
    """Whether no day fits both dates."""
    return any("?" != a != b != "?" for a, b in zip(first.split("-"), second.split("-"), strict=False))
