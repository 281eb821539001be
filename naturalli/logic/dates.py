"""Dates as values: "1 October 2020" and "Oct. 1, 2020" are one, and both lie in "2020" and in "the 2020s"."""

import re
from collections.abc import Sequence

DATE, CLOCK = "date", "time of day"
_NAMES = "january february march april may june july august september october november december"
_MONTHS = {spelling: number for number, name in enumerate(_NAMES.split(), 1) for spelling in (name, name[:3])}
_MONTHS |= {"sept": 9}
_PARTS = {"d": re.compile(r"(0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th)?"), "y": re.compile(r"(1\d{3}|20\d\d)")}
_SHAPES = ("the d of m , y", "the d of m y", "d of m y", "d m y", "m d , y", "m d y", "the d of m", "d of m", "d m")
_SHAPES_READ = [shape.split() for shape in (*_SHAPES, "m of y", "m y", "m d", "m", "y")]
_BEFORE_A_DATE = frozenset({"in", "since", "until", "by", "before", "after", "from", "to", "during"})
_CLOCK = re.compile(r"(\d\d?)(?::([0-5]\d))?")
_DECADE = re.compile(r"((?:1\d|20)[1-9])0'?s")
_CENTURY = re.compile(r"(1\d|2[01])(?:st|th)")
_ORDINALS = (
    "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_CENTURIES = {word: f"{number}th" for number, word in enumerate(_ORDINALS.split(), 10)}

Day = tuple[int, ...]
Period = tuple[Day, Day]
"""A first and a last day, as year, month and day."""


def read_date(forms: Sequence[str], start: int) -> tuple[str, int] | None:
    """The date that begins at ``start``, as year-month-day with "?" for what is left open, and where it ends.

    A stretch of dates is its first and its last, with a slash between them.

    >>> read_date(["on", "Oct.", "1", ",", "2020"], 1)
    ('2020-10-1', 5)
    >>> read_date(["in", "the", "1990s"], 1)
    ('1990-?-?/1999-?-?', 3)
    """
    before = forms[start - 1].lower() if start else ""
    if before == "between" and (first := _date(forms, start, True)) and forms[first[1] : first[1] + 1] == ["and"]:
        last = _date(forms, first[1] + 1, True) if first[1] + 1 < len(forms) else None
        if last:
            return f"{first[0]}/{last[0]}", last[1]
    announced = before in _BEFORE_A_DATE
    return (_era(forms, start) if announced else None) or _date(forms, start, announced)


def _era(forms: Sequence[str], start: int) -> tuple[str, int] | None:
    """A decade or a century. "The 1900s" may be either."""
    article, name, noun, after = [*forms[start : start + 4], "", "", ""][:4]
    if article != "the":
        return None
    if decade := _DECADE.fullmatch(name):
        return f"{decade[1]}0-?-?/{decade[1]}9-?-?", start + 2
    century = _CENTURY.fullmatch(_CENTURIES.get(name, name))
    if century and noun == "century" and not after.startswith("B"):
        return f"{int(century[1]) - 1}01-?-?/{century[1]}00-?-?", start + 3
    return None


def _date(forms: Sequence[str], start: int, announced: bool) -> tuple[str, int] | None:
    first = forms[start + (forms[start] == "the" and start + 1 < len(forms))]
    if not (first[0].isdigit() or first.lower().rstrip(".") in _MONTHS):
        return None
    for shape in _SHAPES_READ:
        values = [_value(part, form) for part, form in zip(shape, forms[start:], strict=False)]
        if len(values) == len(shape) and all(values) and (announced or len(shape) > 1):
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


def read_clock(words: Sequence[str], start: int) -> tuple[str, int] | None:
    """The time of day that begins at ``start``, in minutes, and where it ends. A bare "9:00" may be either of two.

    >>> read_clock(["at", "9:30", "p.m."], 1)
    ('1290', 3)
    """
    match = _CLOCK.fullmatch(words[start])
    if match is None:
        return None
    hour, minutes = int(match[1]), int(match[2] or 0)
    half = "".join(words[start + 1 : start + 2]).replace(".", "")
    if half in ("am", "pm") and 0 < hour <= 12:
        return str((hour % 12 + 12 * (half == "pm")) * 60 + minutes), start + 2
    return (str(hour * 60 + minutes), start + 1) if match[2] and 12 < hour < 24 else None


def period(date: str) -> Period | None:
    """The days that a date covers, if it names its year."""
    ends = [end.split("-") for end in date.split("/")]
    if not all(end[0].isdigit() for end in ends):
        return None
    first, last = zip(ends[0], (0, 1, 1), strict=True), zip(ends[-1], (0, 12, 31), strict=True)
    days = [tuple(open_ if part == "?" else int(part) for part, open_ in day) for day in (first, last)]
    return (days[0], days[1]) if days[0] <= days[1] else None


def covers(outer: Period | None, inner: Period | None) -> bool:
    return outer is not None and inner is not None and outer[0] <= inner[0] and inner[1] <= outer[1]


def lies_in(inner: str, outer: str) -> bool:
    """Whether the second date says nothing that the first does not."""
    if "/" in inner + outer:
        return covers(period(outer), period(inner))
    return all(b in (a, "?") for a, b in zip(inner.split("-"), outer.split("-"), strict=False))


def differ(first: str, second: str) -> bool:
    """Whether no day fits both dates. Neither is a stretch."""
    return any("?" != a != b != "?" for a, b in zip(first.split("-"), second.split("-"), strict=False))
