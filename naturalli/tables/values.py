"""What a piece of text is worth: its number, unit and date."""

from __future__ import annotations

import calendar
import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from naturalli.tables.words import NUMBER, ORDINAL, SCORE, TIME, Token, stem, tokenize


class Date(NamedTuple):
    """A part that is not stated is 0."""

    year: int
    month: int
    day: int

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.day, MONTH_NAMES[self.month], self.year) if part)


class Value(NamedTuple):
    text: str
    keys: tuple[str, ...]
    number: float | None
    date: Date | None = None
    plain: bool = False  # nothing but a number, perhaps with its unit
    step: float = 1.0  # the worth of the last digit written
    unit: str = ""
    scale: float = 1.0  # of a word such as "million", which the number includes


_YEAR = "January February March April May June July August September October November December"
MONTH_NAMES = ["", *_YEAR.split()]
_MONTHS = {form.lower(): n for n, name in enumerate(MONTH_NAMES) if n for form in (name, name[:3])} | {"sept": 9}
SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "bn": 1e9, "trillion": 1e12}
_MONEY_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9}
_SYMBOLS = {"$": "usd", "€": "eur", "£": "gbp", "¥": "yen", "%": "percent"}
_UNIT_SIZES: dict[str, dict[str, float]] = {
    "mass": {"mcg ug μg microgram": 1e-6, "mg milligram": 1e-3, "g gram": 1, "kg kilogram kilo": 1e3, "tonne": 1e6}
    | {"lb lbs": 453.59237, "oz ounce": 28.349523125},
    "length": {"mm millimetre millimeter": 1e-3, "cm centimetre centimeter": 1e-2, "m metre meter": 1}
    | {"km kilometre kilometer": 1e3, "ft foot": 0.3048, "inch": 0.0254, "mi mile": 1609.344},
    "area": {"ha hectare": 1, "acre": 0.40468564224},
    "volume": {"ul μl": 1e-6, "ml millilitre milliliter": 1e-3, "dl": 0.1, "l litre liter": 1},
    "time": {
        "ms millisecond": 1e-3,
        "sec seconds": 1,
        "min minute": 60,
        "h hr hrs hour": 3600,
        "day": 86400,
        "week": 604800,
    },
    "calendar": {"month": 1, "year yr": 12},
    "data": {"kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12},
    "dollars": {"usd dollar": 1},
    "euros": {"eur euro": 1},
    "pounds": {"gbp": 1},
    "yen": {"yen jpy": 1},
    "share": {"percent": 1},
}
# A unit -> what it measures, and its size.
UNITS = {
    stem(name): (dimension, float(size))
    for dimension, sizes in _UNIT_SIZES.items()
    for names, size in sizes.items()
    for name in names.split()
}
_MINUS = re.compile(r"[-−–] ?[$€£¥]?$")
_DECIMALS = re.compile(r"\.\d+$|,\d\d?$")
_ACCOUNTING = re.compile(r"[$€£]?\([$€£]?[\d,.]+\)")


def convert(number: float, unit: str, target: str) -> float | None:
    """The number in the target unit, or None if the two measure different things."""
    if not unit or not target:
        return number
    (dimension, size), (target_dimension, target_size) = UNITS[unit], UNITS[target]
    return number * size / target_size if dimension == target_dimension else None


def symbol_unit(text: str) -> str:
    return next((unit for symbol, unit in _SYMBOLS.items() if symbol in text), "")


def show(number: float) -> str:
    """A number as programs and explanations write it."""
    return format(Decimal(f"{number + 0.0:.14g}"), "f")


def is_year(token: Token) -> bool:
    return token.kind == NUMBER and len(token.text) == 4 and token.text.isdigit() and 1000 <= int(token.text) <= 2200


def _day(tokens: list[Token], at: int) -> int:
    if 0 <= at < len(tokens) and tokens[at].kind in (NUMBER, ORDINAL) and tokens[at].key.isdigit():
        return int(tokens[at].key) if len(tokens[at].key) < 3 and int(tokens[at].key) <= 31 else 0
    return 0


def numeric_dates(token: Token) -> list[Date]:
    """The days that 2024-03-01 or 01/03/2024 can mean, the day-first reading first."""
    parts = re.findall(r"\d+", token.text)
    if len(parts) == 2 and len(parts[0]) == 4 and len(parts[1]) == 2 and " " not in token.text:
        year, month = map(int, parts)
        return [Date(year, month, 0)] if 0 < month <= 12 else []
    if len(parts) != 3 or max(map(len, parts)) > 4:
        return []
    a, b, c = map(int, parts)
    if len(parts[0]) == 4:
        readings = [Date(a, b, c)]
    elif len(parts[2]) == 4 or (len(parts[2]) == 2 and "/" in token.key):
        year = c if len(parts[2]) == 4 else _full_year(c)
        readings = list(dict.fromkeys([Date(year, b, a), Date(year, a, b)]))
    else:
        return []
    return [d for d in readings if d.year and 0 < d.month <= 12 and 0 < d.day <= calendar.monthrange(*d[:2])[1]]


def _full_year(two_digits: int) -> int:
    return two_digits + (2000 if two_digits < 69 else 1900)  # the POSIX rule


def find_dates(tokens: list[Token]) -> list[tuple[int, int, Date]]:
    """Each date in the tokens, after its start and end."""
    found: list[tuple[int, int, Date]] = []
    for at, token in enumerate(tokens):
        if token.kind == SCORE:
            found += [(at, at + 1, date) for date in numeric_dates(token)[:1]]
        elif month := _MONTHS.get(token.text.lower()):
            found.append(_date_around(tokens, at, month, found[-1][1] if found else 0))
    return found


def _date_around(tokens: list[Token], at: int, month: int, earliest: int) -> tuple[int, int, Date]:
    start, end, year = at, at + 1, 0
    before = at - 2 if at > 1 and tokens[at - 1].key == "of" else at - 1
    day_before = _day(tokens, before) if before >= earliest and "," not in tokens[at].gap else 0
    day = _day(tokens, end) if end < len(tokens) and "," not in tokens[end].gap else 0
    if day_before and end < len(tokens) and tokens[end].gap == "-" and re.fullmatch(r"\d\d", tokens[end].text):
        return before, end + 1, Date(_full_year(int(tokens[end].text)), month, day_before)
    if day and not (day_before and end + 1 < len(tokens) and tokens[end + 1].text.lower() in _MONTHS):
        end += 1
    elif day := day_before:
        start = before
    after = end + 1 if end + 1 < len(tokens) and tokens[end].key in ("of", "in") else end
    if after < len(tokens) and is_year(tokens[after]):
        year, end = int(tokens[after].key), after + 1
    return start, end, Date(year, month, day)


def read_number(tokens: list[Token], at: int, after: str = "") -> tuple[Value, int]:
    """The number at a token, with its sign, scale and unit, and the token at which those end.

    `after` is the text that follows the last token.
    """
    token, end = tokens[at], at + 1
    number = token.number or 0.0
    decimals = _DECIMALS.search(token.text) if token.kind in (NUMBER, TIME) else None
    step = 10.0 ** (1 - len(decimals.group())) if decimals else 1.0
    joined = at > 0 and (tokens[at - 1].number is not None or not token.gap.startswith((" ", "(")))
    if (
        token.kind == NUMBER
        and _MINUS.search(token.gap)
        and not joined
        or at > 0
        and tokens[at - 1].key in ("minus", "negativ")
    ):
        number = -number
    unit = symbol_unit(token.gap[-2:].replace("%", ""))
    scaled = 1.0
    while end < min(len(tokens), at + 4) and not tokens[end].gap.strip():
        key = tokens[end].key
        suffix = not tokens[end].gap and (key == "k" or tokens[end].text == "M" or (key == "b" and step < 1))
        scale = SCALES.get(key) or (_MONEY_SCALES.get(key) if unit or suffix else None)
        if not scale:
            break
        scaled, end = scaled * scale, end + 1
    following = tokens[end].gap if end < len(tokens) else after
    unit = unit or symbol_unit(following.strip()[:1] if end == len(tokens) or "%" in following else "")
    if not unit and end < len(tokens) and not following.strip() and tokens[end].key in UNITS:
        unit = tokens[end].key
    if not unit and following == " " and end < len(tokens) and tokens[end].text == "s" and not is_year(token):
        unit = "sec"
    return Value(show(number * scaled), (token.key,), number * scaled, None, True, step * scaled, unit, scaled), end


@lru_cache(maxsize=1 << 16)
def read_value(text: str) -> Value:
    """Read a cell, or a literal of a program. Its number is the first in it, or the one after an equals sign.

    >>> read_value("-$1.2 million").number, str(read_value("Sept 3rd, 1999").date)
    (-1200000.0, '3 September 1999')
    """
    tokens = tokenize(text)
    keys = tuple([token.key for token in tokens])
    numeric = [at for at, token in enumerate(tokens) if token.number is not None]
    dates = find_dates(tokens) if numeric or len(tokens) == 1 else []
    date = dates[0][2] if dates else None
    if not numeric:
        return Value(text, keys, None, date)
    at = numeric[-1] if "=" in tokens[numeric[-1]].gap else numeric[0]
    value, end = read_number(tokens, at, text.rpartition(tokens[-1].text)[2])
    plain = (
        at == 0
        and tokens[0].kind != SCORE
        and date is None
        and len(tokens) <= end + (keys[-1] in (value.unit, "s") and bool(value.unit))
    )
    number = value.number
    if number is not None and _ACCOUNTING.fullmatch(text):
        number = -number
    return Value(text, keys, number, date, plain, value.step, value.unit)
