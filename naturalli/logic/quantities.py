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
_PARTS = {"third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
_SHARE = re.compile(r"so (.*?)(\d+) in (\d+)")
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


def read_share(words: Sequence[str], start: int) -> tuple[Fraction, Fraction, int] | None:
    """The part and the whole of "three out of five", "one in every four" or "two thirds of", and where they end.

    >>> read_share(["a", "third", "of", "cats"], 0)
    (Fraction(1, 1), Fraction(3, 1), 2)
    """
    count, _, name = words[start].partition("-")
    if name and count in _WORDS and name.removesuffix("s") in _PARTS:
        number: tuple[Fraction, int] | None = (Fraction(_WORDS[count]), start)
    else:
        number, name = read_number(words, start) or ((Fraction(1), start + 1) if words[start] == "a" else None), ""
    if number is None or number[0].denominator > 1:
        return None
    part, end = number
    name, following = name or "".join(words[end : end + 1]), words[end + 1 : end + 2]
    whole = None
    if name.removesuffix("s") in _PARTS and "of" in following and name.endswith("s") == (part > 1):
        whole = Fraction(_PARTS[name.removesuffix("s")]), end + 1
    elif words[start] != "a" and (name == "in" or (name == "out" and "of" in following)):
        end += 1 + (name == "out")
        end += "every" in words[end : end + 1]
        whole = read_number(words, end) if end < len(words) else None
    return (part, *whole) if whole and 0 < part <= whole[0] and whole[0].denominator == 1 else None


def percentage(det: str) -> str | None:
    """The determiner of a share as that of a percentage: "so more than 3 in 5" gives "more than 60"."""
    share = _SHARE.fullmatch(det)
    return share and f"{share[1]}{Fraction(100 * int(share[2]), int(share[3]))}"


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
    if share := percentage(det):
        return Determiner(opaque(det), opaque(det) if _negative(share) else determiner(grammar, share).scope, None)
    number = numeric(det)
    if number and number[0] in ("at least", "more than"):
        return _FLOOR
    if number and not number[0]:
        return Determiner(_BARE, _BARE, None)
    return Determiner(opaque(det), opaque(det), None)
