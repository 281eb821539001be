"""Programs in plain English: what one says, the steps it took, and why it came out as it did."""

from __future__ import annotations

from typing import Any

from naturalli.tables.executor import FUNCTIONS, ROWS, TRUTH, Executor, Undefined, text_of
from naturalli.tables.programs import ALL_ROWS, Program, calls, conjuncts, family, write
from naturalli.tables.results import Step

_TESTS = {
    "eq": "is",
    "not_eq": "is not",
    "greater": "is greater than",
    "less": "is less than",
    "greater_eq": "is at least",
    "less_eq": "is at most",
    "round_eq": "is",
    "about_eq": "is about",
}
_PHRASES = {name: f"{{0}} {verb} {{1}}" for name, verb in _TESTS.items()} | {
    "all_rows": "all rows",
    "union": "{0} or {1}",
    "intersection": "the rows that are both {0} and {1}",
    "hop": "the {1} of {0}",
    "count": "the number of {0}",
    "uniq": "the number of different values of {1} in {0}",
    "max_freq": "the largest number of {0} that share one {1}",
    "min_freq": "the smallest number of {0} that share one {1}",
    "sum": "the sum of {1} over {0}",
    "avg": "the average of {1} over {0}",
    "median": "the median of {1} over {0}",
    "add": "{0} plus {1}",
    "diff": "{0} minus {1}",
    "gap": "the difference between {0} and {1}",
    "ratio": "{0} divided by {1}",
    "percent": "{0}, as a percentage of {1},",
    "and": "{0}, and {1}",
    "not": "it is not so that {0}",
    "exists": "there is at least one of {0}",
    "only": "there is exactly one of {0}",
    "rises": "in {0}, {1} rises at every step of {2}",
    "falls": "in {0}, {1} falls at every step of {2}",
    "several": "there is more than one of {0}",
}
for _test in ("eq", "greater", "less"):
    _PHRASES[f"rows_{_test}"] = f"{{0}} in which {{1}} {_TESTS[_test]} {{2}}"
for _name, _word in (("max", "highest"), ("min", "lowest")):
    _PHRASES |= {
        f"arg{_name}": f"the row with the {_word} {{1}} among {{0}}",
        f"nth_arg{_name}": f"the row in place {{2}} by {_word} {{1}} among {{0}}",
        f"n_arg{_name}": f"the {{2}} rows with the {_word} {{1}} among {{0}}",
        f"{_name}_count_group": f"the rows of the {{1}} with the {_word} count among {{0}}",
        f"{_name}_sum_group": f"the rows of the {{1}} with the {_word} total {{2}} among {{0}}",
        f"{_name}_avg_group": f"the rows of the {{1}} with the {_word} average {{2}} among {{0}}",
    }
_QUANTIFIERS = {"any": "in", "all": "in every one of", "most": "in most of"}
_VALUE_NAMES = {
    "count": "count",
    "uniq": "count",
    "max_freq": "largest count",
    "min_freq": "smallest count",
    "avg": "average",
    "add": "sum",
}
_VALUE_NAMES |= {"diff": "difference", "gap": "difference", "percent": "percentage"}
_LISTED = 5


def in_english(program: Program | str) -> str:
    """
    >>> in_english(("eq", ("count", ("filter_eq", ("all_rows",), "Result", "W")), "3"))
    'the number of the rows where Result is W is 3'
    """
    if isinstance(program, str):
        return program
    name, *parts = program
    head, test = family(name)
    texts = [in_english(part) for part in parts]
    if not test:
        phrase = _PHRASES.get(name)
        return phrase.format(*texts) if phrase else f"{name}({', '.join(texts)})"
    condition = f"{texts[1]} {_TESTS[test]} {texts[2]}"
    if head != "filter":
        return (
            f"in some row, {condition}"
            if (head, parts[0]) == ("any", ALL_ROWS)
            else f"{_QUANTIFIERS[head]} {texts[0]}, {condition}"
        )
    if parts[0] == ALL_ROWS:
        return f"the rows where {condition}"
    return f"{texts[0]} and {condition}" if family(parts[0][0])[0] == "filter" else f"{texts[0]} where {condition}"


def _listed(items: list[str], total: int) -> str:
    return ", ".join(items[:_LISTED]) + (f" and {total - _LISTED:,} more" if total > _LISTED else "")


def _shown(executor: Executor, call: Program) -> Any:
    try:
        value = executor.value(call)
    except Undefined:
        return None
    gives, table = FUNCTIONS[call[0]].gives, executor.table
    if gives == ROWS:
        lines = [str(table.sheet.lines[table.places[row]]) for row in table.indices(value)[:_LISTED]]
        return f"row{'s' * (len(lines) > 1)} {_listed(lines, value.bit_count())}" if lines else "no rows"
    if gives == TRUTH:
        return bool(value)
    return text_of(round(value, 4) if isinstance(value, float) and abs(value) > 0.1 else value)


def steps(executor: Executor, program: Program) -> list[Step]:
    distinct = dict.fromkeys(call for call in calls(program) if call != ALL_ROWS)
    return [Step(write(call), in_english(call), _shown(executor, call)) for call in distinct]


def finding(executor: Executor, program: Program) -> str:
    """What the table says on the point that decides a program's result: "the count is 4, not 5"."""
    result = executor.truth(program)
    name, *parts = program
    if name == "and":
        deciding = [part for part in conjuncts(program) if result or not executor.truth(part)]
        return "; ".join(dict.fromkeys(finding(executor, part) for part in deciding))
    if name == "not":
        return finding(executor, parts[0])
    head, test = family(name)
    if test:
        return _of_cells(executor, head, test, *parts)
    if FUNCTIONS[name].takes == (ROWS,):
        return f"the count of {in_english(parts[0])} is {executor.value(parts[0]).bit_count():,}"
    if name in ("rises", "falls"):
        return _of_steps(executor, *parts)
    actual = _shown(executor, parts[0])
    if not isinstance(parts[1], str):
        return f"{in_english(parts[0])} is {actual}, and {in_english(parts[1])} is {_shown(executor, parts[1])}"
    stated = "" if result else f", not {_TESTS[name].removeprefix('is').strip()} {parts[1]}".replace("  ", " ")
    subject = in_english(parts[0]) if parts[0][0] == "hop" else f"the {_VALUE_NAMES.get(parts[0][0], parts[0][0])}"
    return f"{subject} is {actual}{stated}"


def _of_steps(executor: Executor, scope: Program, name: str, time_name: str) -> str:
    column, time = executor.table.column(name), executor.table.column(time_name)
    assert column is not None and time is not None
    rows = sorted(executor.table.indices(executor.value(scope)), key=lambda row: time.numbers[row])
    return f"in order of {time_name}, {name} is {_listed([column.value(row).text for row in rows], len(rows))}"


def _of_cells(executor: Executor, head: str, test: str, scope: Program, name: str, literal: str) -> str:
    rows, table = executor.value(scope), executor.table
    if not rows:
        while scope != ALL_ROWS and not executor.value(scope[1]):
            scope = scope[1]
        failed, inner_test = family(scope[0])
        return (
            _of_cells(executor, "any", inner_test, *scope[1:])
            if failed == "filter"
            else f"there are none of {in_english(scope)}"
        )
    passing = executor.value((f"filter_{test}", scope, name, literal))
    if head != "any" or scope == ALL_ROWS:
        among = "" if scope == ALL_ROWS else f" ({in_english(scope)})"
        return f"{name} {_TESTS[test]} {literal} in {passing.bit_count():,} of {rows.bit_count():,} rows{among}"
    column = table.column(name)
    assert column is not None
    texts = list(dict.fromkeys(column.value(row).text or "blank" for row in table.indices(passing or rows)))
    denial = "" if passing or test != "eq" else f", not {literal}"
    return f"in {in_english(scope)}, {name} is {_listed(texts, len(texts))}{denial}"
