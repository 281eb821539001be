"""The numbers of a sentence, each with its unit and its bound, however it is spelled."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from naturalli.logic.grammar import Grammar
from naturalli.logic.quantities import read_number
from naturalli.syntax.draft import word_set

TIME, RANK, CLOCK, TIMES = "time", "rank", "clock", "times"
_MONTH = 30.4 * 86400
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
_MULTIPLES = {"half": 0.5, "halved": 0.5, "single": 1, "dozen": 12}
_REPEATS = {"once": 1} | dict.fromkeys(("twice", "double", "doubled", "doubles", "twofold"), 2)
_REPEATS |= dict.fromkeys(("thrice", "triple", "tripled", "triples", "threefold"), 3)
_PERIODS = {"hourly": 3600, "daily": 86400, "nightly": 86400, "weekly": 604800, "monthly": _MONTH}
_PERIODS |= {"quarterly": 3 * _MONTH} | dict.fromkeys(("annual", "annually", "yearly", "annum"), 12 * _MONTH)
_RECURRING = {"night": 86400, "quarter": 3 * _MONTH}
_SCALES = {"k": 1e3, "m": 1e6, "mn": 1e6, "bn": 1e9}
_FRACTIONS = {"half": 0.5, "quarter": 0.25}
_NUMERATORS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "nine": 9}
_PARTS = {"half": 2, "quarter": 4} | {word: parts for parts, word in enumerate(_ORDINALS[2:], 3)}
_WRITTEN = re.compile(r"(\d+)(?::(\d\d))?(st|nd|rd|th|s)?")
_HALF_DAYS = {"a.m.": 0, "am": 0, "a.m": 0, "p.m.": 12, "pm": 12, "p.m": 12}
_NOON = word_set("noon midday")
_RATE = word_set("per each every")
_TEMPERATURES = word_set("celsius fahrenheit")


class Bound(NamedTuple):
    """``side`` is 1 for a floor, -1 for a ceiling and 0 for an estimate. A strict bound leaves out its own value."""

    side: int
    strict: bool = False


def _bounds(*rows: tuple[str, Bound]) -> dict[tuple[str, ...], Bound]:
    return {tuple(phrase.split()): bound for phrases, bound in rows for phrase in phrases.split("|")}


_BEFORE = _bounds(
    ("up to|at most|within|as much as|as many as|as long as", Bound(-1)),
    ("under|below|less than|fewer than|earlier than", Bound(-1, True)),
    ("at least|as little as|as few as", Bound(1)),
    ("over|above|beyond|more than|later than|in excess of|exceed|exceeds|exceeded|exceeding", Bound(1, True)),
    ("about|around|roughly|approximately|nearly|almost|some|close to|an estimated", Bound(0)),
)
_AFTER = _bounds(
    ("or more|or older|or above|or higher|or longer|or over|and over|and above|and older|at least", Bound(1)),
    ("or less|or fewer|or younger|or below|or lower|or under|and under|at most", Bound(-1)),
)
LIMITS = {"maximum": Bound(-1), "max": Bound(-1), "limit": Bound(-1), "cap": Bound(-1), "minimum": Bound(1)}
"""Lemmas that bound the nearest number from a distance."""


class Amount(NamedTuple):
    start: int
    end: int
    """The words that it takes up, its bound included."""
    at: int
    face: float
    """The number as it is written."""
    dimension: str = ""
    scale: float = 1
    """Its unit, in the dimension's base unit."""
    bound: Bound | None = None
    faint: bool = False
    """Whether a paraphrase may add or drop it: "one", "first", or the period of "per month"."""

    def comparable(self, other: "Amount") -> bool:
        """Whether the two could be rival values of one thing."""
        return self.dimension == other.dimension and _is_year(self) == _is_year(other)

    def follows_from(self, said: "Amount") -> bool:
        """Whether it is the amount that was said, in any unit, or a fair rounding of it."""
        dimensions = {self.dimension, said.dimension}
        if len(dimensions) > 1:
            alike = ("" in dimensions and TIMES not in dimensions) or dimensions - _TEMPERATURES == {"degree"}
            return alike and self.face == said.face and not any(a.faint and a.dimension == TIME for a in (self, said))
        own, other = self.face * self.scale, said.face * said.scale
        if abs(own - other) <= abs(other) * (1e-9 if self.scale == said.scale else 0.015):
            return True
        if self.bound is None or said.bound is not None or not other or _is_year(said):
            return False
        rounder = len(f"{self.face:f}".replace(".", "").strip("0")) < len(f"{said.face:f}".replace(".", "").strip("0"))
        return (
            rounder
            and abs(own / other - 1) < (0.25 if self.bound.side else 0.12)
            and self.bound.side * (other - own) >= 0
        )


def _is_year(amount: Amount) -> bool:
    return not amount.dimension and 1000 < amount.face < 2200 and amount.face % 1 == 0


def read_amounts(words: Sequence[str], tags: Sequence[str], grammar: Grammar) -> list[Amount]:
    """``words`` are in lower case, and cut at their hyphens."""
    found: list[Amount] = []
    at = 0
    while at < len(words):
        amount = None
        if _may_begin(words[at], grammar):
            amount = _number(words, tags, at, grammar) or _period(words, tags, at, grammar)
        if amount:
            found.append(_bounded(amount, words, found[-1].end if found else 0, grammar))
        at = found[-1].end if amount else at + 1
    return found


@lru_cache(1 << 15)
def _may_begin(word: str, grammar: Grammar) -> bool:
    """False for most words, with which neither ``_number`` nor ``_period`` can begin."""
    listed = (_NUMERATORS, _ORDINALS, _NOON, _REPEATS, _MULTIPLES, _PERIODS, _RECURRING)
    spelt = any(word in words for words in listed) or (word,) in grammar.units
    return spelt or word[0].isdigit() or read_number([word], 0) is not None


def _number(words: Sequence[str], tags: Sequence[str], at: int, grammar: Grammar) -> Amount | None:
    word = words[at]
    if share := _share(words, at, grammar):
        return share
    if word in _ORDINALS and not (at and words[at - 1] in _RATE):
        return Amount(at, at + 1, at, _ORDINALS.index(word) + 1, RANK, faint=word == "first")
    if word in _NOON:
        return Amount(at, at + 1, at, 12, CLOCK)
    if written := word[0].isdigit() and _WRITTEN.fullmatch(word):
        half = _HALF_DAYS.get(words[at + 1]) if at + 1 < len(words) else None
        if written[2] or half is not None:
            hour = float(written[1]) if half is None else float(written[1]) % 12 + half
            return Amount(at, at + 1 + (half is not None), at, hour + int(written[2] or 0) / 60, CLOCK)
        if written[3] or (len(word) > 1 and word[0] == "0"):
            return Amount(at, at + 1, at, float(written[1]), {"s": "decade", None: ""}.get(written[3], RANK))
    if word in _REPEATS and tags[at] != "IN" and words[at - 1 : at + 1] != ["at", "once"]:
        return Amount(at, at + 1, at, _REPEATS[word], TIMES)
    if word in _MULTIPLES:
        face, end = float(_MULTIPLES[word]), at + 1 + (word == "half" and words[at + 1 : at + 2] in (["a"], ["an"]))
    elif (tags[at] == "CD" or word[-1].isdigit() or word != "one") and (number := read_number(words, at)):
        face, end = float(number[0]), number[1]
    else:
        return None
    if at and tags[at - 1] in ("$", "SYM") and (sign := grammar.units.get((words[at - 1],))):
        factor = _SCALES.get(words[end]) if end < len(words) else None
        return Amount(at - 1, end + bool(factor), at, face * (factor or 1), sign[0], float(sign[1]))
    return _with_unit(Amount(at, end, at, face, faint=word in ("one", "single")), words, tags, grammar)


def _share(words: Sequence[str], at: int, grammar: Grammar) -> Amount | None:
    """A fraction in words, as a percentage: "a tenth of", "two thirds of", "half of"."""
    count, end = _NUMERATORS.get(words[at]), at + 2
    if words[at] == "half":
        count, end = 1, at + 1
    if not count or end > len(words) or not (parts := _PARTS.get(words[end - 1].removesuffix("s"))):
        return None
    if words[end : end + 1] not in (["of"], ["the"]) and (words[at - 1] != "by" or parts == 2):
        return None
    dimension, scale = grammar.units["%",]
    return Amount(at, end, end - 1, 100 * count / parts, dimension, float(scale))


def _with_unit(amount: Amount, words: Sequence[str], tags: Sequence[str], grammar: Grammar) -> Amount:
    """The amount with the unit that follows it. One word may stand between, as in "five working days"."""
    amount = _with_fraction(amount, words)
    start = amount.end
    if words[start : start + 1] in (["time"], ["times"]):
        return amount._replace(end=start + 1, dimension=TIMES, faint=False)
    for end in range(min(start + 3, len(words)), start, -1):
        unit = grammar.units.get(tuple(words[start:end])) or grammar.units.get(("".join(words[start:end]),))
        if unit and tags[end - 1] not in ("IN", "DT", "PRP"):
            return _with_fraction(_measured(amount._replace(end=end, faint=False), unit[0], float(unit[1])), words)
    unit = grammar.units.get(tuple(words[start + 1 : start + 2]))
    if unit and unit[0].endswith(TIME) and tags[start] in ("JJ", "JJR", "NN", "VBG") and words[start] not in _RATE:
        return _measured(amount, unit[0], float(unit[1]))
    return amount


def _with_fraction(amount: Amount, words: Sequence[str]) -> Amount:
    following = words[amount.end : amount.end + 3]
    if following[:2] == ["and", "a"] and following[-1] in _FRACTIONS:
        return amount._replace(face=amount.face + _FRACTIONS[following[-1]], end=amount.end + 3, faint=False)
    return amount


def _measured(amount: Amount, dimension: str, scale: float) -> Amount:
    months = dimension == "calendar time"
    return amount._replace(dimension=TIME if months else dimension, scale=scale * _MONTH if months else scale)


def _period(words: Sequence[str], tags: Sequence[str], at: int, grammar: Grammar) -> Amount | None:
    """A unit of time with no number: "a week", "per month", "annually"."""
    word, rate = words[at], bool(at) and words[at - 1] in _RATE
    if (
        word in _RECURRING
        and at > 1
        and words[at - 1] == "a"
        and (tags[at - 2] in ("CD", "NNS") or words[at - 2] in _REPEATS)
    ):
        rate = True
    if seconds := _PERIODS.get(word) or (_RECURRING.get(word) if rate else None):
        return Amount(at - rate, at + 1, at, 1, TIME, seconds, faint=True)
    unit = grammar.units.get((word,)) if len(word) > 2 and tags[at][0] == "N" else None
    if (
        unit is None
        or not unit[0].endswith(TIME)
        or (at > 1 and read_number(words, at - 2) and tags[at - 1] != "DT" and not rate)
    ):
        return None
    start = at - (rate or (bool(at) and words[at - 1] in ("a", "an")))
    return _with_fraction(_measured(Amount(start, at + 1, at, 1, faint=True), unit[0], float(unit[1])), words)


def _bounded(amount: Amount, words: Sequence[str], free: int, grammar: Grammar) -> Amount:
    """The amount with the bound that stands beside it. Words before ``free`` belong to another amount."""
    start, bound = amount.start, None
    for length in (3, 2, 1):
        if start - length >= free and (bound := _BEFORE.get(tuple(words[start - length : start]))):
            start -= length
            break
    if bound is None and start - 2 >= free and words[start - 1] == "than":
        degree = words[start - 2].removesuffix("er")
        scale = next(
            filter(None, map(grammar.scales.get, (degree, f"{degree}e", degree[:-1], f"{degree[:-1]}y"))), None
        )
        bound, start = (Bound(scale[1], True), start - 2) if scale else (None, start)
    if bound and bound.strict and start and words[start - 1] in ("no", "not"):
        bound, start = Bound(-bound.side), start - 1
    if bound is None and (bound := _AFTER.get(tuple(words[amount.end : amount.end + 2]))):
        return amount._replace(end=amount.end + 2, bound=bound)
    return amount._replace(start=start, bound=bound)
