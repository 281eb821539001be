"""Runs programs on a table.

The functions are LPA's (Chen et al. 2020), Logic2Text's, and a few more for groups, unions and ratios.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from naturalli.errors import InputError
from naturalli.tables.columns import DATES, ORDERS, Column, to_rows
from naturalli.tables.programs import TESTS, Program, family, mirrored, normal_form, write
from naturalli.tables.table import Table
from naturalli.tables.values import Value, read_value, show

ROWS, COLUMN, LITERAL, VALUE, TRUTH = "rows", "column", "literal", "value", "truth"
ABOUT = 0.05  # how far off "about" may be, as a share of the stated number


class Undefined(Exception):
    """The program has no value on this table: it reads a cell of no row, say, or averages names."""


class Cell(NamedTuple):
    column: Column
    row: int


Operand = Cell | Value | float


@dataclass(frozen=True, slots=True)
class Function:
    takes: tuple[str, ...]
    gives: str
    run: Callable[..., Any]  # of the table, then the arguments


def number_of(operand: Operand) -> float:
    if isinstance(operand, Cell):
        number = float(operand.column.numbers[operand.row])
    else:
        number = (math.nan if operand.number is None else operand.number) if isinstance(operand, Value) else operand
    if math.isnan(number):
        raise Undefined
    return number


def _close(a: float, b: float, slack: float = 0.0) -> bool:
    return abs(a - b) <= slack * (1 + 1e-9) + 1e-12 * max(abs(a), abs(b), 1e-3)


def _compare(test: str, table: Table, a: Operand, b: Operand) -> bool:
    if isinstance(a, Value) and isinstance(b, Cell) and test in ("eq", "not_eq"):
        a, b = b, a
    if isinstance(a, Cell) and isinstance(b, Value):
        return bool(a.column.where(test, b.text) >> a.row & 1)
    if isinstance(a, Value) and isinstance(b, Cell) and b.column.kind == DATES:
        return _compare(mirrored(test), table, b, a)
    if test in ORDERS:
        x, y = number_of(a), number_of(b)
        return test.endswith("_eq") if _close(x, y) else bool(ORDERS[test](x, y))
    if isinstance(a, Cell) and isinstance(b, Cell):
        first, second = a.column.value(a.row), b.column.value(b.row)
        if not first.keys or not second.keys:
            raise Undefined
        if not (first.plain and second.plain):
            return (first.keys == second.keys or (first.date or 0) == second.date) == (test == "eq")
    return _close(number_of(a), number_of(b)) == (test == "eq")


def _rounds_to(share: float, table: Table, a: Operand, b: Operand) -> bool:
    """Whether a number, rounded as far as the literal is, gives the literal."""
    actual, stated = (b, a) if isinstance(a, Value) else (a, b)
    step = stated.step if isinstance(stated, Value) else 0.0
    return _close(number_of(actual), number_of(stated), max(step / 2, share * abs(number_of(stated))))


def _scope(rows: int, column: Column, test: str) -> int:
    """The rows that "all" and "most" speak of: an order passes over cells that have no number."""
    scope = rows & column.numbered if test in ORDERS else rows
    if not scope:
        raise Undefined
    return scope


def _filter(test: str, table: Table, rows: int, column: Column, literal: str) -> int:
    return rows & column.where(test, literal)


def _any(test: str, table: Table, rows: int, column: Column, literal: str) -> bool:
    return bool(rows & column.where(test, literal))


def _all(test: str, table: Table, rows: int, column: Column, literal: str) -> bool:
    if test == "not_eq":
        return not _scope(rows, column, test) & column.where("eq", literal)
    return not _scope(rows, column, test) & ~column.where(test, literal)


def _most(test: str, table: Table, rows: int, column: Column, literal: str) -> bool:
    return 2 * (rows & column.where(test, literal)).bit_count() > _scope(rows, column, test).bit_count()


def _rows_where(test: str, table: Table, rows: int, first: Column, second: Column) -> int:
    return rows & to_rows(ORDERS.get(test, np.equal)(first.numbers, second.numbers))


def _hop(table: Table, rows: int, column: Column) -> Cell:
    if not rows:
        raise Undefined
    return Cell(column, (rows & -rows).bit_length() - 1)


def _numbers(table: Table, rows: int, column: Column) -> np.ndarray:
    if not rows & column.numbered:
        raise Undefined
    return np.asarray(column.numbers[table.indices(rows & column.numbered)])


def _aggregate(reduce: Callable[[np.ndarray], Any], table: Table, rows: int, column: Column) -> float:
    if column.kind == DATES:
        raise Undefined
    return float(reduce(_numbers(table, rows, column)))


def _extreme_rows(sign: int, table: Table, rows: int, column: Column, rank: str = "1") -> int:
    """The rows that hold the value of that rank: all of them, if they tie."""
    numbers = np.sort(_numbers(table, rows, column))
    place = int(number_of(read_value(rank)))
    if not 0 < place <= len(numbers):
        raise Undefined
    return rows & to_rows(column.numbers == numbers[-place if sign > 0 else place - 1])


def _extreme(sign: int, table: Table, rows: int, column: Column, rank: str = "1") -> Cell:
    return _hop(table, _extreme_rows(sign, table, rows, column, rank), column)


def _leading_rows(sign: int, table: Table, rows: int, column: Column, size: str) -> int:
    bound = number_of(_extreme(sign, table, rows, column, size))
    return rows & to_rows(sign * column.numbers >= sign * bound)


def _groups(table: Table, rows: int, column: Column) -> np.ndarray:
    if not rows & column.filled:
        raise Undefined
    return np.asarray(column.groups[table.indices(rows & column.filled)])


def _best_group(sign: int, mean: bool, table: Table, rows: int, key: Column, column: Column | None = None) -> int:
    """The rows of the groups with the extreme size, or the extreme sum or mean of a column."""
    rows &= key.filled & (column.numbered if column else rows)
    groups = _groups(table, rows, key)
    sizes = np.bincount(groups)
    scores = np.bincount(groups, _numbers(table, rows, column)) if column else sizes
    scores = np.where(sizes > 0, sign * scores / (np.maximum(sizes, 1) if mean else 1), -np.inf)
    best = np.append(scores >= scores.max() - 1e-9 * abs(scores.max()), False)
    return rows & to_rows(best[np.minimum(key.groups, len(scores))])


def _nth_row(place: int, table: Table, rows: int) -> int:
    if rows.bit_count() < abs(place):
        raise Undefined
    return 1 << int(table.indices(rows)[place - (place > 0)])


def _precedes(table: Table, first: int, second: int) -> bool:
    return _hop(table, first, table.order).row < _hop(table, second, table.order).row


def _steady(sign: int, table: Table, rows: int, column: Column, time: Column) -> bool:
    """Whether a column moves one way at every step in time."""
    places = table.indices(rows)
    times, numbers = time.numbers[places], column.numbers[places]
    if len(np.unique(times)) < max(len(places), 2) or np.isnan(times + numbers).any():
        raise Undefined
    return bool((sign * np.diff(numbers[np.argsort(times)]) > 0).all())


def _ratio(scale: float, table: Table, a: Operand, b: Operand) -> float:
    if not number_of(b):
        raise Undefined
    return scale * number_of(a) / number_of(b)


def _fraction(parts: int, table: Table, rows: int) -> bool:
    return rows.bit_count() * parts == table.size


_CELLS, _OF_COLUMN, _PAIR = (ROWS, COLUMN, LITERAL), (ROWS, COLUMN), (VALUE, VALUE)
FUNCTIONS: dict[str, Function] = {
    "all_rows": Function((), ROWS, lambda table: table.all_rows),
    "filter_all": Function(_OF_COLUMN, ROWS, lambda table, rows, column: rows),
    "union": Function((ROWS, ROWS), ROWS, lambda table, a, b: a | b),
    "intersection": Function((ROWS, ROWS), ROWS, lambda table, a, b: a & b),
    "hop": Function(_OF_COLUMN, VALUE, _hop),
    "count": Function((ROWS,), VALUE, lambda table, rows: float(rows.bit_count())),
    "uniq": Function(_OF_COLUMN, VALUE, lambda *args: float(np.count_nonzero(np.bincount(_groups(*args))))),
    "max_freq": Function(_OF_COLUMN, VALUE, lambda *args: float(np.bincount(_groups(*args)).max())),
    "min_freq": Function(_OF_COLUMN, VALUE, lambda *args: float(np.unique_counts(_groups(*args)).counts.min())),
    "sum": Function(_OF_COLUMN, VALUE, partial(_aggregate, np.add.reduce)),
    "avg": Function(_OF_COLUMN, VALUE, partial(_aggregate, lambda numbers: numbers.sum() / len(numbers))),
    "median": Function(_OF_COLUMN, VALUE, partial(_aggregate, np.median)),
    "most_freq": Function(_OF_COLUMN, VALUE, lambda t, rows, key: _hop(t, _best_group(1, False, t, rows, key), key)),
    "add": Function(_PAIR, VALUE, lambda table, a, b: number_of(a) + number_of(b)),
    "diff": Function(_PAIR, VALUE, lambda table, a, b: number_of(a) - number_of(b)),
    "gap": Function(_PAIR, VALUE, lambda table, a, b: abs(number_of(a) - number_of(b))),
    "ratio": Function(_PAIR, VALUE, partial(_ratio, 1)),
    "percent": Function(_PAIR, VALUE, partial(_ratio, 100)),
    "round_eq": Function(_PAIR, TRUTH, partial(_rounds_to, 0.0)),
    "about_eq": Function(_PAIR, TRUTH, partial(_rounds_to, ABOUT)),
    "and": Function((TRUTH, TRUTH), TRUTH, lambda table, a, b: a and b),
    "not": Function((TRUTH,), TRUTH, lambda table, a: not a),
    "exists": Function((ROWS,), TRUTH, lambda table, rows: bool(rows)),
    "only": Function((ROWS,), TRUTH, lambda table, rows: rows.bit_count() == 1),
    "several": Function((ROWS,), TRUTH, lambda table, rows: rows.bit_count() > 1),
    "half": Function((ROWS,), TRUTH, partial(_fraction, 2)),
    "one_third": Function((ROWS,), TRUTH, partial(_fraction, 3)),
    "within": Function(_CELLS, TRUTH, partial(_any, "eq")),
    "not_within": Function(_CELLS, TRUTH, lambda *args: not _any("eq", *args)),
    "zero": Function((VALUE,), TRUTH, lambda table, a: number_of(a) == 0),
    "none": Function((VALUE,), TRUTH, lambda table, a: isinstance(a, Cell) and not a.column.value(a.row).keys),
    "rises": Function((ROWS, COLUMN, COLUMN), TRUTH, partial(_steady, 1)),
    "falls": Function((ROWS, COLUMN, COLUMN), TRUTH, partial(_steady, -1)),
    "before": Function((ROWS, ROWS), TRUTH, _precedes),
    "after": Function((ROWS, ROWS), TRUTH, lambda table, a, b: _precedes(table, b, a)),
}
_PLACES = {"top": 1, "first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "last": -1, "bottom": -1}
for _name, _place in _PLACES.items():
    FUNCTIONS[_name] = Function((ROWS,), ROWS, partial(_nth_row, _place))
for _test in TESTS:
    FUNCTIONS[_test] = Function(_PAIR, TRUTH, partial(_compare, _test))
    FUNCTIONS[f"filter_{_test}"] = Function(_CELLS, ROWS, partial(_filter, _test))
    for _name, _quantifier in (("any", _any), ("all", _all), ("most", _most)):
        FUNCTIONS[f"{_name}_{_test}"] = Function(_CELLS, TRUTH, partial(_quantifier, _test))
for _test in ("eq", "greater", "less"):
    FUNCTIONS[f"rows_{_test}"] = Function((ROWS, COLUMN, COLUMN), ROWS, partial(_rows_where, _test))
for _name, _sign in (("max", 1), ("min", -1)):
    FUNCTIONS[_name] = Function(_OF_COLUMN, VALUE, partial(_extreme, _sign))
    FUNCTIONS[f"nth_{_name}"] = Function(_CELLS, VALUE, partial(_extreme, _sign))
    FUNCTIONS[f"arg{_name}"] = Function(_OF_COLUMN, ROWS, partial(_extreme_rows, _sign))
    FUNCTIONS[f"nth_arg{_name}"] = Function(_CELLS, ROWS, partial(_extreme_rows, _sign))
    FUNCTIONS[f"n_arg{_name}"] = Function(_CELLS, ROWS, partial(_leading_rows, _sign))
    FUNCTIONS[f"{_name}_count_group"] = Function(_OF_COLUMN, ROWS, partial(_best_group, _sign, False))
    FUNCTIONS[f"{_name}_sum_group"] = Function((ROWS, COLUMN, COLUMN), ROWS, partial(_best_group, _sign, False))
    FUNCTIONS[f"{_name}_avg_group"] = Function((ROWS, COLUMN, COLUMN), ROWS, partial(_best_group, _sign, True))


class Executor:
    """Runs programs on one table, and remembers the value of each call."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._values: dict[Program, Any] = {}

    def truth(self, program: Program) -> bool | None:
        """The result of a whole program, or None if it is undefined."""
        try:
            return bool(self.value(program, TRUTH))
        except Undefined:
            return None

    def value(self, program: Program, expected: str = "") -> Any:
        result = self._values.get(program)
        if result is None:
            function = FUNCTIONS.get(program[0])
            if not function or len(function.takes) != len(program) - 1 or expected not in ("", function.gives):
                raise InputError(f'"{write(program)[:80]}" is not a call that gives {expected or "anything"}')
            arguments = [self._argument(part, kind) for part, kind in zip(program[1:], function.takes, strict=True)]
            result = self._values[program] = function.run(self.table, *arguments)
        return result

    def _argument(self, part: Program | str, kind: str) -> Any:
        if not isinstance(part, str):
            value = self.value(part, VALUE if kind == LITERAL else kind)
            return text_of(value) if kind == LITERAL else value
        if kind == LITERAL:
            return part
        if kind == VALUE:
            return read_value(part)
        column = self.table.column(part) if kind == COLUMN else None
        if column is None:
            raise InputError(f'"{part}" is not a {kind} of this table')
        return column

    def meaning(self, program: Program) -> object:
        """Equal for two programs that have one normal form, however they spell what picks the same cells."""
        return self._meaning(normal_form(program))

    def _meaning(self, program: Program) -> object:
        name, *args = program
        head, test = family(name)
        if head == "filter":
            steps = set()
            while family(program[0])[0] == "filter":
                steps.add(self._selection(family(program[0])[1], *program[2:]))
                program = program[1]
            return self._meaning(program), frozenset(steps)
        if test:
            return head, self._meaning(args[0]), self._selection(test, *args[1:])
        if name == "and":
            return frozenset(part for side in map(self._meaning, args) for part in _members(side))
        parts = []
        for part, kind in zip(args, FUNCTIONS[name].takes, strict=True):
            if not isinstance(part, str):
                parts.append(self._meaning(part))
            else:
                parts.append(self._argument(part, kind).index if kind == COLUMN else read_value(part).number)
        return (name, frozenset(parts)) if name in ("eq", "not_eq", "gap") else (name, *parts)

    def _selection(self, test: str, name: str, literal: Program | str) -> tuple[int, int]:
        column = self._argument(name, COLUMN)
        return column.index, column.where(test, self._argument(literal, LITERAL))


def _members(meaning: object) -> frozenset[object]:
    return meaning if isinstance(meaning, frozenset) else frozenset([meaning])


def text_of(operand: Operand) -> str:
    if isinstance(operand, Cell):
        return operand.column.value(operand.row).text
    return operand.text if isinstance(operand, Value) else show(operand)
