"""Numbers in words and digits, and the order of determiners, counts and amounts."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import inf

from naturalli.logic.grammar import Determiner, Grammar
from naturalli.logic.signature import UP, Signature, opaque

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_WORDS.update({word: 20 + 10 * step for step, word in enumerate(_TENS.split())})
_FACTORS = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_DIGITS = re.compile(r"[-−]?(?:[1-9]\d{0,2}(?:,\d{3}){1,6}|[1-9]\d{0,20}|0)(?:\.\d{1,20})?|\d{1,6}/[1-9]\d{0,5}")
_NUMERIC = re.compile(r"(|at least|more than|exactly|about|almost) ?(-?\d+(?:/[1-9]\d*)?)")

AT_LEAST = "the number is read as a lower bound"
Bound = tuple[Fraction | float, int]
"""A value, nudged by 1 or -1 where the bound itself is left out."""


def read_number(words: Sequence[str], start: int) -> tuple[Fraction, int] | None:
    """The number that begins at ``start``, and where it ends.

    >>> read_number(["two", "hundred", "twenty", "-", "six", "dogs"], 0)
    (Fraction(226, 1), 5)
    """
    first = words[start]
    if first in _WORDS:
        group = Fraction(_WORDS[first])
    elif first.partition("-")[0] in _WORDS and (parts := read_number(first.split("-"), 0)):
        if parts[1] <= first.count("-"):
            return None
        group = parts[0]
    elif first == "a" and words[start + 1 : start + 2] and words[start + 1] in _FACTORS:
        group = Fraction(1)
    elif (first[-1:].isdigit()) and _DIGITS.fullmatch(first):
        group = Fraction(first.replace(",", "").replace("−", "-"))
    else:
        return None
    total, end = Fraction(0), start + 1
    while end < len(words):
        position = end + (words[end] == "-" or (words[end] == "and" and words[end - 1] in _FACTORS))
        word, last = words[position] if position < len(words) else "", words[end - 1]
        if word in _FACTORS and position == end:
            group *= _FACTORS[word]
            if _FACTORS[word] > 100:
                total, group = total + group, Fraction(0)
        elif word in _WORDS and (last in _FACTORS or (_WORDS.get(last, 0) >= 20 and _WORDS[word] < 10)):
            group += _WORDS[word]
        else:
            break
        end = position + 1
    return total + group, end


@lru_cache(4096)
def numeric(det: str) -> tuple[str, Fraction] | None:
    """A numeric determiner's kind and value: "at least 3" gives ("at least", 3), and a bare "3" gives ("", 3)."""
    match = _NUMERIC.fullmatch(det)
    return (match[1], Fraction(match[2])) if match else None


def interval(det: str, whole: bool) -> tuple[Bound, Bound] | None:
    """The values that a numeric determiner allows; ``whole`` numbers only, for a count."""
    positive = det.removeprefix("not ")
    number = numeric(positive)
    if number is None or number[0] in ("about", "almost"):
        return None
    kind, value = number
    if kind in ("", "exactly"):
        return ((value, 0), (value, 0)) if positive == det else None
    low: Bound = (value, 0) if kind == "at least" else (value // 1 + 1, 0) if whole else (value, 1)
    return (low, (inf, 0)) if positive == det else ((-inf, 0), (low[0], low[1] - 1))


def within(inner: str, outer: str, whole: bool) -> bool:
    a, b = interval(inner, whole), interval(outer, whole)
    return a is not None and b is not None and b[0] <= a[0] and a[1] <= b[1]


def apart(first: str, second: str) -> bool:
    """Whether no value fits both amounts."""
    a, b = interval(first, False), interval(second, False)
    return a is not None and b is not None and (a[1] < b[0] or b[1] < a[0])


def implies(grammar: Grammar, stronger: str, weaker: str) -> tuple[bool, str | None]:
    """Whether one determiner, operator or tense implies another, and on what assumption.

    A bare numeral implies no other: "eight legs" gives "at least six legs", never "six legs".
    """
    if (stronger, weaker) in grammar.order:
        return True, grammar.order[stronger, weaker]
    if _negative(stronger) and _negative(weaker):
        return implies(grammar, weaker[4:], stronger[4:])
    source, target = numeric(stronger), numeric(weaker)
    if source is None:
        floor = next((n for n in (2, 1) if (stronger, f"at least {n}") in grammar.order), 0)
        if floor and target and target[0] and within(f"at least {floor}", weaker, True):
            return True, grammar.order[stronger, f"at least {floor}"]
        return False, None
    if target is None:
        least = "at least 3" if weaker == "several" else "at least 1"
        fits = weaker == "several" or weaker in ("some", "a", "bare")
        return fits and (within(stronger, least, True) or (source[0] == "about" and source[1] > 3)), None
    if target[0] in ("", "about"):
        return source[1] == target[1] and source[0] in ("exactly", ""), None
    return target[0] != "exactly" and within(stronger, weaker, True), None


def _negative(det: str) -> bool:
    return det.startswith("not ")


def split_negation(det: str) -> tuple[bool, str]:
    """Whether a determiner is the negation of another, and the positive one."""
    return (True, det[4:]) if _negative(det) else (False, det)


_FLOOR = Determiner(Signature(UP, quantified=True), Signature(UP, quantified=True), None)
_BARE = Signature(UP, assumptions=(AT_LEAST,), quantified=True)


def determiner(grammar: Grammar, det: str) -> Determiner:
    """How a determiner projects relations."""
    if det in grammar.determiners:
        return grammar.determiners[det]
    if _negative(det):
        inner, flip = determiner(grammar, det[4:]), Signature(-1, True, True, ("no" if det == "not some" else det,))
        return Determiner(flip.over(inner.restrictor), flip.over(inner.scope), None)
    number = numeric(det)
    if number and number[0] in ("at least", "more than"):
        return _FLOOR
    if number and not number[0]:
        return Determiner(_BARE, _BARE, None)
    return Determiner(opaque(det), opaque(det), None)
