"""A typed column, and the rows of it that meet a comparison.

A set of rows is an integer with one bit a row, so that filters combine by `&` at any size.
"""

from __future__ import annotations

import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from naturalli.tables.values import SCALES, UNITS, Date, Value, convert, numeric_dates, read_value, show, symbol_unit
from naturalli.tables.vocabulary import ID_HEADERS, NO, RANK_HEADERS, STOP, TIME_HEADERS, YES
from naturalli.tables.words import SCORE, tokenize

NUMBERS, DATES, MIXED, TEXT = "numbers", "dates", "mixed", "text"
ORDERS: dict[str, Callable[[Any, Any], Any]] = {
    "greater": operator.gt,
    "less": operator.lt,
    "greater_eq": operator.ge,
    "less_eq": operator.le,
}
BLANKS = frozenset({"", "-", "–", "—", "--", "?", "n/a", "n / a", "na", "nan", "null", "#n/a", "tbd", "tba"})

NOTHING = "[nothing]"  # the literal that a cell equals if it is blank or says "none"

_SIMPLE_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d+)?(?:[eE][-+]\d\d?)?")
_DIGITS = re.compile(r"\d(?:[\d.,'’]|[ \u00a0\u202f](?=\d{3}\b)| , (?=\d\d?$))*")
_DECIMAL_COMMA = re.compile(
    r"(?:\d+|\d{1,3}(?:[. \u00a0\u202f]\d{3})+) ?, ?(?:\d\d?|\d{4,})|0,\d+|\d{1,3}(?:\.\d{3}){2,}"
)
_DECIMAL_POINT = re.compile(r"[\d,]+\.(?:\d\d?|\d{4,})|0\.\d+|\d{1,3}(?:,\d{3}){2,}")
_EITHER_MARK = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_AMOUNT = re.compile(rf"([^\d]{{0,5}})({_DIGITS.pattern})([^\d]{{0,12}})")
_HEADER_SCALES = SCALES | {"k": 1e3, "mn": 1e6}
_NAME_AND_NUMBER = re.compile(r"(\D{4,})\([\d -]+\)")
_CODE = re.compile(r"[A-Za-z]{1,5}[-_]?\d+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{3})(?=[A-Z])")
_IN_SECONDS = re.compile(r" \(s\)|_s$")
_ITEM_BREAK = re.compile(r"[,/&;()]| and ")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_DAYS_BEFORE = np.array([0, 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334])


def to_rows(flags: np.ndarray) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def to_indices(rows: int) -> np.ndarray:
    packed = np.frombuffer(rows.to_bytes((rows.bit_length() + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").nonzero()[0]


def decimal_mark(cells: Iterable[str]) -> str:
    """The decimal mark that the cells show they use, or "" if none of them shows it."""
    votes = 0
    for cell in cells:
        if ("," in cell or "." in cell) and (amount := _AMOUNT.fullmatch(cell)):
            votes += bool(_DECIMAL_POINT.fullmatch(amount[2])) - bool(_DECIMAL_COMMA.fullmatch(amount[2]))
    return "" if not votes else "." if votes > 0 else ","


def _read_cell(text: str, mark: str) -> Value:
    if text.lower() in BLANKS:
        return Value(text, (), None)
    if not text.isascii() and (narrow := text.translate(_FULL_WIDTH)) != text:
        return _read_cell(narrow, mark)._replace(text=text)
    if "±" in text[1:]:
        return _read_cell(text.partition("±")[0].strip(), mark)._replace(text=text)
    if mark != "," and _SIMPLE_NUMBER.fullmatch(text):
        return Value(text, (text,), float(text), None, True)
    amount = _AMOUNT.fullmatch(text)
    if amount and not amount[2].isdigit() and read_value(text).date is None:
        digits = re.sub(r"[\s'’]", "", amount[2])
        digits = digits.replace(".", "").replace(",", ".") if mark == "," else digits.replace(",", "")
        return read_value(amount[1] + digits + amount[3])._replace(text=text)
    return read_value(text)


class Column:
    """Cells with their type. A view is a column computed from another, such as the margin of a score."""

    def __init__(self, name: str, cells: Sequence[str], index: int, mark: str = ".", view: str = "") -> None:
        """`mark` is the decimal mark to assume if the column shows none: "" if there is no telling."""
        self.name, self.index, self.view = name, index, view
        self.doubt = ""  # why its numbers or dates can be read in two ways
        ids: dict[str, int] = {}
        self.codes = np.array([ids.setdefault(cell, len(ids)) for cell in cells], np.intp)
        mark = decimal_mark(ids) or mark
        if not mark and (
            cell := next((c for c in ids if (a := _AMOUNT.fullmatch(c)) and _EITHER_MARK.fullmatch(a[2])), "")
        ):
            self.doubt = f'"{cell}" may have a decimal mark or a thousands separator'
        self.values = [_read_cell(text, mark) for text in ids]
        self.words = tuple(token.key for token in tokenize(_CAMEL_HUMP.sub(" ", name)))
        self.aside: frozenset[str] = frozenset()  # the header's words that a statement need not repeat
        self.unit = ""
        self.scale = next((_HEADER_SCALES[word] for word in self.words if word in _HEADER_SCALES), 1.0)
        self.kind = self._type()
        numbers = self._day_numbers() if self.kind == DATES else self._numbers()
        self.numbers: np.ndarray = numbers[self.codes]
        self._found: dict[tuple[str, str], int] = {}

    def __repr__(self) -> str:
        return f"Column({self.name!r}, {self.kind})"

    def _type(self) -> str:
        filled = [value for value in self.values if value.keys]
        if 2 * sum(value.date is not None for value in filled) > len(filled):
            return DATES
        if all(_CODE.fullmatch(value.text) for value in filled):
            return TEXT
        numeric = [value for value in filled if value.number is not None]
        if not numeric or 2 * len(numeric) < len(filled):
            return TEXT
        return NUMBERS if 10 * sum(value.plain for value in numeric) >= 8 * len(numeric) else MIXED

    def _numbers(self) -> np.ndarray:
        units = Counter(value.unit for value in self.values if value.unit and value.plain)
        named = [word for word in self.words[1:] if word in UNITS and "/" not in self.name and "per" not in self.words]
        named += ["sec"] * bool(_IN_SECONDS.search(self.name))
        self.unit = units.most_common(1)[0][0] if units else symbol_unit(self.name) or "".join(named[-1:])
        for at, value in enumerate(self.values if len(units) > 1 else ()):
            if value.plain and value.number is not None:
                number = convert(value.number, value.unit, self.unit)
                self.values[at] = value._replace(number=number, unit=self.unit)
        return np.array([value.number for value in self.values], float)

    def _settle_day_and_month(self) -> None:
        """Read 01/02/2024 in the order that the column's other dates prove."""
        readings = {
            at: numeric_dates(token)
            for at, value in enumerate(self.values)
            if value.date and not value.text[:4].isdigit() and (token := tokenize(value.text)[0]).kind == SCORE
        }
        day_first = {
            int(self.values[at].keys[0].replace("-", "/").split("/")[0]) > 12
            for at, dates in readings.items()
            if len(dates) == 1 and dates[0].day > 12
        }
        for at, dates in readings.items():
            if len(dates) == 2:
                value = self.values[at]
                self.values[at] = value._replace(date=dates[day_first == {False}])
                if len(day_first) != 1 and "." not in value.text:
                    self.doubt = self.doubt or f'"{value.text}" may be {dates[0]} or {dates[1]}'

    def _day_numbers(self) -> np.ndarray:
        self._settle_day_and_month()
        self.unit = "day"
        dates = np.array([value.date or (0, 0, 0) for value in self.values], np.int64)
        year, month, day = dates.T.copy()
        self.has_years = bool(year.any())
        # Dates with no year run forward, as a season's do: January after December is in the next year.
        current, previous = int(year[year > 0][0]) if self.has_years else 2000, 0
        for at in np.flatnonzero(month) if not year[month > 0].all() else ():
            rolls_over = previous >= 11 and month[at] <= 2 and day[at] > 0
            current = year[at] = year[at] or current + rolls_over
            previous = month[at]
        self.dates = np.stack([year, month, day], axis=1)[self.codes]
        leap_year = year - (month <= 2)
        days = 365 * year + leap_year // 4 - leap_year // 100 + leap_year // 400 + _DAYS_BEFORE[month] + day
        return np.where(month > 0, days + np.array([_time_of_day(value) for value in self.values]), np.nan)

    def value(self, row: int) -> Value:
        return self.values[self.codes[row]]

    @cached_property
    def ordered(self) -> bool:
        return self.kind != TEXT

    @cached_property
    def is_flag(self) -> bool:
        """Whether the cells say yes or no."""
        return self.kind == TEXT and all(len(v.keys) < 2 and set(v.keys) <= YES | NO for v in self.values[:9])

    @cached_property
    def numbered(self) -> int:
        """The rows that have a number or a date."""
        return to_rows(~np.isnan(self.numbers))

    @cached_property
    def filled(self) -> int:
        return self.rows_of([at for at, value in enumerate(self.values) if value.keys])

    @cached_property
    def bounds(self) -> tuple[float, float]:
        known = self.numbers[~np.isnan(self.numbers)]
        return (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)

    @cached_property
    def groups(self) -> np.ndarray:
        """For each row, a number that it shares with the rows of the same value; -1 if it is blank."""
        ids: dict[object, int] = {(): -1}
        meanings = map(self._meaning, self.values)
        return np.array([ids.setdefault(meaning, len(ids) - 1) for meaning in meanings], np.intp)[self.codes]

    def _meaning(self, value: Value) -> object:
        if value.plain or (value.date and self.kind == DATES):
            return value.date or value.number
        named = _NAME_AND_NUMBER.fullmatch(value.text)  # "Smith (24)" is Smith, whatever he scored
        return read_value(named[1]).keys if named else value.keys

    @cached_property
    def role(self) -> str:
        """What sort of thing the column holds, for telling which way "higher" or "earlier" points."""
        if self.view == "order" or self.kind in (DATES, TEXT):
            return self.view or self.kind
        if self.bounds[0] >= 1500 and self.bounds[1] <= 2100 and self.unit in ("", "year") and self._holds_years():
            return "years"
        if RANK_HEADERS.intersection(self.words) and self.bounds[0] >= 0 and self.bounds[1] < 1000:
            return "rank"
        if ID_HEADERS.intersection(self.words) or (len(self.numbers) > 4 and bool((np.diff(self.numbers) == 1).all())):
            return "serial"
        if any(":" in value.text for value in self.values[:3]):
            return "clock"
        return "score" if any(_score_of(value) for value in self.values[:3]) else self.kind

    def _holds_years(self) -> bool:
        named = bool(TIME_HEADERS.intersection(self.words))
        return named or (self.bounds[0] > 1800 and self.bounds[1] < 2040 and "." not in self.values[0].text)

    @cached_property
    def items(self) -> dict[tuple[str, ...], list[int]]:
        """The words of each cell, and of each item in a cell that is a list -> the values that have them."""
        items: dict[tuple[str, ...], list[int]] = {}
        for at, value in enumerate(self.values):
            if not value.keys or (value.plain and self.kind == NUMBERS):
                continue
            parts = _ITEM_BREAK.split(value.text) if self.kind != DATES and len(value.keys) > 1 else ()
            for keys in {value.keys, *(read_value(part).keys for part in parts if len(parts) > 1)}:
                items.setdefault(keys, []).append(at)
        items.pop((), None)
        return items

    @cached_property
    def postings(self) -> dict[str, set[int]]:
        """A word -> the values that hold it."""
        postings: dict[str, set[int]] = {}
        for at, value in enumerate(self.values):
            if not (value.plain and self.kind == NUMBERS):
                for key in value.keys:
                    for part in (key, *key.split("-")) if "-" in key and self.kind != DATES else (key,):
                        postings.setdefault(part, set()).add(at)
        return postings

    def rows_of(self, values: Iterable[int]) -> int:
        chosen = np.zeros(len(self.values), bool)
        chosen[list(values)] = True
        return to_rows(chosen[self.codes])

    def where(self, test: str, literal: str) -> int:
        """The rows whose cell passes a test (`eq`, `not_eq` or an order) against a literal."""
        rows = self._found.get((test, literal))
        if rows is None:
            if len(self._found) > 4096:
                self._found.clear()
            rows = self._found[test, literal] = self._search(test, literal)
        return rows

    def _search(self, test: str, literal: str) -> int:
        if test == "not_eq":
            return self.filled & ~self.where("eq", literal)
        if literal == NOTHING:
            return self.rows_of(at for at, value in enumerate(self.values) if value.keys in ((), ("none",)))
        value = read_value(literal)
        if self.kind == DATES and (date := value.date or _as_year(value)):
            return self._dated(test, date) or (self._holding(value) if test == "eq" and not value.date else 0)
        if test != "eq":
            return (
                0 if value.number is None or self.kind == DATES else to_rows(ORDERS[test](self.numbers, value.number))
            )
        if value.plain and value.number is not None and self.kind != DATES:
            rows = to_rows(np.abs(self.numbers - value.number) <= 1e-11 * abs(value.number))
            if rows or self.kind == NUMBERS or value.number < 0:
                return rows
        return self._holding(value)

    def _holding(self, value: Value) -> int:
        """Whole cells and items of lists, or failing those the cells that hold every word."""
        if value.keys in self.items:
            return self.rows_of(self.items[value.keys])
        words = [key for key in value.keys if key not in STOP] or value.keys
        return self.rows_of(set.intersection(*(self.postings.get(key, set()) for key in words))) if words else 0

    def _dated(self, test: str, date: Date) -> int:
        year, month, day = date
        if not self.has_years:
            year = 0
        if not year and month and test != "eq":
            years = self.dates[self.dates[:, 1] == month, 0]
            year = int(years[0]) if len(years) and len(set(self.dates[:, 0]) - {0}) <= 2 else 0
        if not (year or month):
            return 0
        weights = np.array([10000 * bool(year), 100 * bool(month), bool(day)])
        passes = ORDERS.get(test, operator.eq)(self.dates @ weights, year * 10000 + month * 100 + day)
        return to_rows(passes) & self.numbered

    def views(self) -> list[Column]:
        """The other quantities that the cells hold."""
        if self.kind == DATES:
            years = self.dates[:, 0]
            several = self.has_years and len(set(years.tolist()) - {0}) > 1
            return [self._view("year", [str(year or "") for year in years])] if several else []
        if self.kind != MIXED:
            return []
        scores = [_score_of(value) for value in self.values]
        cells: dict[str, list[str]] = {}
        if 2 * sum(map(bool, scores)) > len(scores):
            cells["second number"] = [show(score[1]) if score else "" for score in scores]
            cells["margin"] = [show(abs(score[0] - score[1])) if score else "" for score in scores]
            if self.role == "score" and not {"w", "win", "l", "lose"} & self.postings.keys():
                cells["outcome"] = [_OUTCOMES[(s[0] > s[1]) - (s[0] < s[1])] if s else "" for s in scores]
            if self.role == "score":
                cells["both sides"] = [show(sum(score)) if score else "" for score in scores]
        else:
            numbers = [[key for key in value.keys if _SIMPLE_NUMBER.fullmatch(key)] for value in self.values]
            if 2 * sum(len(found) == 2 for found in numbers) > len(numbers):
                cells["second number"] = [found[1] if len(found) > 1 else "" for found in numbers]
        return [self._view(view, [texts[code] for code in self.codes]) for view, texts in cells.items()]

    def _view(self, view: str, cells: list[str]) -> Column:
        column = Column(f"{self.name} [{view}]", cells, self.index, view=view)
        column.words, column.doubt = self.words, "" if view == "year" else self.doubt
        column.unit = "year" if view == "year" else ""
        return column


_OUTCOMES = {1: "won", 0: "drawn", -1: "lost"}


def _score_of(value: Value) -> tuple[float, float] | None:
    for key in value.keys:
        if key.count("-") == 1 and key[0].isdigit() and "e" not in key:
            first, second = key.split("-")
            if len(first) == 4 and len(second) == 2:  # 1998-99
                second = str(int(first[:2]) + (second < first[2:])) + second
            return float(first), float(second)
    return None


def _time_of_day(value: Value) -> float:
    """As a share of the day, so that a log's entries of one day keep their order."""
    time = next((key for key in value.keys if ":" in key), "")
    return sum(float(part) / size for part, size in zip(time.split(":"), (24, 1440, 86400), strict=False) if part)


def _as_year(value: Value) -> Date | None:
    number = value.number if value.plain else None
    return Date(int(number), 0, 0) if number and number.is_integer() and 1000 <= number <= 2200 else None
