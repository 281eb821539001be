"""Whether a program may stand behind a label: it must account for the whole statement, and have one reading.

These are rules and not learned, because what is usual in a training set is no guide to a user's own table.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from naturalli.tables import vocabulary as words
from naturalli.tables.accounting import unlinked_words
from naturalli.tables.bags import stated_and_actual
from naturalli.tables.claims import Claim, holds
from naturalli.tables.columns import DATES, NOTHING, NUMBERS, ORDERS, Column
from naturalli.tables.conditions import Condition
from naturalli.tables.executor import ABOUT, COLUMN, FUNCTIONS, Executor
from naturalli.tables.guesses import guesses
from naturalli.tables.linking import Linked, positions, span
from naturalli.tables.programs import ALL_ROWS, Program, calls, family
from naturalli.tables.readings import common_rows, rows_of, without
from naturalli.tables.series import peak_across
from naturalli.tables.word_order import misreadings
from naturalli.tables.words import stems

_BOUNDS = tuple("<>≤≥~")
_RATES = stems("per rate ratio average mean accuracy")
_PER_UNIT = re.compile(r"\(.*\w ?/ ?\w.*\)")
_CURRENT = stems("still currently current now")
_SOME = stems("some someone somebody something")
_LEDGER = stems("amount debit transaction payment usd eur gbp")


class Objection(NamedTuple):
    reason: str
    unlinked: Sequence[str] = ()


def objection(linked: Linked, executor: Executor, claim: Claim) -> Objection | None:
    if unlinked := unlinked_words(linked, claim):
        return Objection(f"no program accounts for {_quoted(unlinked)}", unlinked)
    result = executor.truth(claim.program)
    if result is None:
        return Objection("the table has no value for what the statement describes")
    for part in claim.parts or (claim,):
        truth = bool(executor.truth(part.program))
        doubts = guesses(linked, part, truth), misreadings(linked, part, truth), _other_readings(linked, executor, part)
        unread = _unstated_sums(linked, executor, part), _unread_blanks(linked, part), _narrow_denials(linked, part)
        for reason in chain(*doubts, *unread):
            return Objection(reason)
    for call in calls(claim.program):
        for reason in _ambiguities(executor, call):
            return Objection(reason)
    return None


def _quoted(texts: list[str]) -> str:
    return ", ".join(f'"{text}"' for text in texts)


def columns_read(executor: Executor, program: Program) -> list[Column]:
    names = [
        p
        for call in calls(program)
        for p, kind in zip(call[1:], FUNCTIONS[call[0]].takes, strict=True)
        if kind == COLUMN
    ]
    return [column for name in dict.fromkeys(names) if (column := executor.table.column(name))]


def _loosely_rounded(executor: Executor, call: Program) -> bool:
    pair = stated_and_actual(executor, call) if call[0] == "round_eq" and executor.truth(call) else None
    return pair is not None and not math.isclose(*pair, rel_tol=ABOUT)


def _ambiguities(executor: Executor, call: Program) -> Iterator[str]:
    """Where another natural reading of one step gives another result, or the cells cannot settle it."""
    takes, table = FUNCTIONS[call[0]].takes, executor.table
    if _loosely_rounded(executor, call):
        yield f"the value is {call[2]} only if it is rounded a long way"
    column = table.column(call[2]) if takes[:2] == ("rows", COLUMN) else None
    if column is None or call[-1] == NOTHING:
        return
    name, rows = call[0], executor.value(call[1])
    head, test = family(name)
    indices = table.indices(rows)
    cells = (column.values[code].text for code in np.unique(column.codes[indices]))
    if column.kind == NUMBERS and any(cell.startswith(_BOUNDS) for cell in cells):
        yield f"{column.name} gives only a bound for some of these rows"
    if "version" in column.words and len({len(value.text) for value in column.values if "." in value.text}) > 1:
        yield f"{column.name} holds versions, which do not compare as numbers do"
    if (
        column.words
        and _LEDGER.issuperset(column.words)
        and (column.numbers[indices] < 0).any()
        and not call[-1].startswith("-")
    ):
        yield f"{column.name} is negative for money going out, and the statement may mean its size"
    if name == "sum" and column.unit == "percent" and not 90 < np.nansum(column.numbers) < 110:
        yield f"the percentages in {column.name} are not shares of one whole, so they do not add up"
    if name == "sum" and (_RATES.intersection(column.words) or _PER_UNIT.search(column.name)):
        yield f"{column.name} is a rate, and rates do not add up"
    if head == "any" and test in ORDERS and rows and not rows & column.numbered:
        yield f"{column.name} is not a number in that row"
    if name in ("sum", "avg", "median") and rows & column.filled & ~column.numbered:
        yield f"some cells of {column.name} are not numbers"
    if name == "hop" and len(np.unique(column.groups[indices])) > 1:
        yield f"{len(indices)} rows fit where one was meant, and they differ in {column.name}"
    if head == "all" and rows & ~column.filled and not rows & column.filled & ~column.where(test, call[3]):
        yield f"{column.name} is blank in some of the rows"
    if head == "any" and rows and not rows & column.filled:
        yield f"{column.name} is blank in that row"
    differs = name == "any_eq" and column.role == NUMBERS and len(indices) == 1 and not executor.value(call)
    if differs and executor.truth(("round_eq", ("hop", *call[1:3]), call[3])):
        yield f"{column.name} differs from {call[3]} only by rounding"
    if name in ("nth_argmax", "nth_argmin"):
        leading = table.indices(executor.value((name.replace("nth", "n"), *call[1:])))
        if len(np.unique(column.numbers[leading])) < min(len(leading), int(call[3])):
            yield f"rows tie in {column.name}, so their places can be counted in two ways"


def _other_readings(linked: Linked, executor: Executor, claim: Claim) -> Iterator[str]:
    """Where a value stands for several rows, and the words do not say how to take them together."""
    table, result = executor.table, executor.truth(claim.program)
    counted = claim.negation >= 0 and linked.keys[claim.negation] != "not"  # "nobody", "never"
    for call in calls(claim.program):
        head, test = family(call[0])
        column = table.column(call[2]) if head == "any" and not counted else None
        summed = claim.kind == "rank" and linked.operators(words.TRIGGERS["sum"])
        if column is None or not (claim.kind == "lookup" or summed) or executor.value(call[1]).bit_count() < 2:
            continue
        bare = test in ORDERS and claim.negation < 0 and linked.names[column.index] & 3  # "the wind was above 10"
        if bare and executor.truth((f"all_{test}", *call[1:])) != executor.value(call):
            yield "it is not clear whether some or all of the rows are meant"
        if test == "not_eq" and executor.truth(("all_not_eq", *call[1:])) != executor.value(call):
            yield "it is not clear whether some or all of the rows are meant"
        as_sum = executor.truth((test, ("sum", *call[1:3]), call[3])) if column.role == NUMBERS else None
        if call[1] == ALL_ROWS and not (test == "eq" and as_sum):
            continue
        if column.role == NUMBERS and as_sum != executor.value(call):
            yield f"several rows fit, and it is not clear whether the {column.name} of one or of all is meant"
        generic = _is_plural(linked, claim.reading.conditions[0]) or _opens_with_rows(linked)
        if generic and executor.truth((f"all_{test}", *call[1:])) != executor.value(call):
            yield "it is not clear whether some or all of the rows are meant"
    relation, _, reader = claim.kind.partition(" ")
    if relation in ("greater", "diff") and reader in ("sum", "avg") and not linked.operators(words.TRIGGERS[reader]):
        other = _swapped(claim.program, reader, "avg" if reader == "sum" else "sum")
        if claim.kind == "diff avg" or (relation == "greater" and executor.truth(other) != result):
            yield "it is not clear whether totals or averages are compared"
    if claim.kind == "rank" or (claim.kind == "group sum" and claim.anchor < 0):
        readings = {executor.truth(program) for program in _by_row_and_by_total(claim)}
        if len(readings) > 1:
            yield "it is not clear whether single rows or their totals are compared"
    if claim.kind in ("rank", "peak") and len({result, *map(executor.truth, _down_and_across(linked, claim))}) > 1:
        yield "it is not clear whether the rows or the periods are compared"
    for column in _counted(linked, claim):
        rows = executor.value(next(call for call in calls(claim.program) if call[0] == "count")[1])
        if len(np.unique(column.groups[table.indices(rows)])) != rows.bit_count():
            yield f"it is not clear whether rows or different values of {column.name} are counted"


def _unread_blanks(linked: Linked, claim: Claim) -> Iterator[str]:
    """An order with no date under Shipped was not shipped, so a program may not pass over that word."""
    rows, current = _rows(linked, claim.reading.conditions), linked.where(_CURRENT)
    for column in linked.table.stored:
        blank = linked.table.all_rows & ~column.filled
        if not blank or column in linked.table.keys or any(item.column.index == column.index for item in claim.uses):
            continue
        named = any(n.direct and n.share == 1 and n.tokens & ~claim.tokens for n in linked.namings[column.index])
        if named and rows & blank:
            yield f"{column.name} is blank in some of the rows, and the program does not read it"
        elif current and column.kind == DATES and rows & column.filled:
            yield f"some of the rows have a date under {column.name}, and may no longer hold"


def _rows(linked: Linked, conditions: Sequence[Condition]) -> int:
    return common_rows(conditions) & linked.table.all_rows


def _narrow_denials(linked: Linked, claim: Claim) -> Iterator[str]:
    """ "Nobody in IT is remote" does not follow from one row of IT that says no."""
    conditions = claim.reading.conditions
    if claim.kind != "lookup" or claim.negation >= 0 or claim.layout != "joint" or linked.where(_SOME):
        return
    for denial in (
        c for c in conditions if c.negation or (c.column.is_flag and linked.keys[c.start] in words.NEGATION)
    ):
        rows = _rows(linked, [other for other in conditions if other.column is not denial.column])
        if rows & denial.rows and rows & ~denial.rows:
            yield "it is not clear whether some or all of the rows are meant"


def _unstated_sums(linked: Linked, executor: Executor, claim: Claim) -> Iterator[str]:
    """With no word such as "total", a bound may be on each row and a number may be one row's."""
    if claim.kind != "sum" or claim.anchor >= 0:
        return
    for call in calls(claim.program):
        if FUNCTIONS[call[0]].takes == ("value", "value") and call[1][0] == "sum":
            test, cells = call[0] if call[0] in ORDERS else "eq", (*call[1][1:], call[2])
            by_row = {executor.truth((f"{some}_{test}", *cells)) for some in ("any", "all")}
            summed = executor.truth(call)
            if by_row != {summed} and not (test == "eq" and summed):
                yield f"several rows fit, and it is not clear whether the {call[1][2]} of one or of all is meant"


def _counted(linked: Linked, claim: Claim) -> list[Column]:
    """The columns that the counted noun may stand for: "3 customers" need not be 3 rows."""
    if claim.kind != "count":
        return []
    end, tested = claim.reading.quantities[0].mention.end, [condition.column for condition in claim.reading.conditions]
    at = next((at for at in range(end, linked.size) if not (linked.stop | linked.valued) >> at & 1), end)
    columns = [column for column in linked.table.stored if column not in tested and column.role != NUMBERS]
    named = [c for c in columns if any(n.start == at and n.share == 1 for n in linked.namings[c.index])]
    return named or [column for column in columns if column.kind == DATES and linked.form(at) == "day"]


def _down_and_across(linked: Linked, claim: Claim) -> list[Program]:
    """Both readings of "revenue was highest in 2022", where each year is a column. Some wordings allow only one."""
    measure = next((c.measure for c in claim.reading.conditions if c.measure), None) or claim.measures[0]
    subjects = [condition for condition in claim.reading.conditions if not condition.measure]
    if measure.column not in linked.table.periods or len(subjects) != 1:
        return []
    at, (subject,) = measure.anchor, subjects
    down = holds("any", ("argmax" if measure.sign > 0 else "argmin", ALL_ROWS, measure.column.name), subject)
    across = peak_across(linked, rows_of(subjects), measure.column, measure.sign)
    if linked.form(at) == "peak" or linked.form(at - 1) in ("its", "their") or subject.start == at + 1:
        return [across]
    return [down] if linked.form(at - 1) == "the" and linked.form(at + 1) != "in" else [down, across]


def _is_plural(linked: Linked, subject: Condition) -> bool:
    said = linked.tokens[subject.end - 1].text.lower()
    return subject.start == 0 and said.endswith("s") and not (subject.literal.lower() + "'s").endswith(("s's", said))


def _opens_with_rows(linked: Linked) -> bool:
    """As "the urgent tasks belong to Ann" does, and "Ann has urgent tasks" does not."""
    nouns = [at for at in positions(linked.row_nouns) if linked.tokens[at].text.endswith("s")]
    return bool(nouns) and not span(0, nouns[0]) & ~(linked.valued | linked.named | linked.where({"the"}))


def _swapped(program: Program, old: str, new: str) -> Program:
    name, *parts = program
    return (new if name == old else name, *(p if isinstance(p, str) else _swapped(p, old, new) for p in parts))


def _by_row_and_by_total(claim: Claim) -> list[Program]:
    """Both readings of "North sold the most", where North has several rows."""
    ranks = [condition for condition in claim.reading.conditions if condition.measure]
    subjects = [condition for condition in claim.focus if not condition.measure]
    if len(ranks) != 1 or len(subjects) != 1 or ranks[0].literal or ranks[0].column.role != NUMBERS:
        return []
    (rank,), (subject,) = ranks, subjects
    if subject.column.role == NUMBERS or subject.start > rank.start or subject.rows.bit_count() < 2:
        return []
    rows = rows_of(without(claim.reading.conditions, rank, subject))
    total = (f"{rank.test[3:]}_sum_group", rows, subject.column.name, rank.column.name)
    return [holds("any", rank.narrow(rows), subject), holds("any", total, subject)]
