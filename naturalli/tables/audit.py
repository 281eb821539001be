"""Whether a program may stand behind a label: it must account for the whole statement, and have one reading.

These are rules and not learned, because what is usual in a training set is no guide to a user's own table.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from naturalli.tables import vocabulary as words
from naturalli.tables.accounting import unlinked_words
from naturalli.tables.claims import Claim, holds
from naturalli.tables.columns import DATES, NUMBERS, Column
from naturalli.tables.conditions import Condition
from naturalli.tables.executor import COLUMN, FUNCTIONS, Executor
from naturalli.tables.linking import EXACT, MISSPELT, PARTIAL, Linked
from naturalli.tables.measures import TIME_ROLES, Measure, merit
from naturalli.tables.programs import ALL_ROWS, Program, calls, family
from naturalli.tables.readings import common_rows, rows_of, without
from naturalli.tables.words import WORD, Token, fold, tokenize

_BOUNDS = tuple("<>≤≥~")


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
        for reason in _guesses(linked, part, bool(executor.truth(part.program))):
            return Objection(reason)
        for reason in _other_readings(linked, executor, part):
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


def _guesses(linked: Linked, claim: Claim, result: bool) -> Iterator[str]:
    """Where the claim had to guess which column or which cell was meant."""
    conditions = claim.reading.conditions
    for measure in (*claim.measures, *(condition.measure for condition in conditions if condition.measure)):
        if not _is_evident(linked, measure):
            yield f'the statement does not say which column "{linked.tokens[measure.anchor].text}" is about'
    for condition in conditions:
        said = linked.text(condition.start, condition.end)
        if condition.origin == MISSPELT or _is_other_name(linked, condition):
            yield f'"{said}" is not in the table, though "{condition.literal}" is'
        elif condition.origin in ("number", "date", "absent") and not _is_placed(linked, condition, result):
            yield f'the statement does not say which column "{said}" belongs to'
        elif condition.origin == PARTIAL and _is_unclear(condition, claim):
            yield f'"{said}" matches more than one {condition.column.name}'
    for condition in conditions:
        date = condition.mention.value.date if condition.mention and condition.column.kind == DATES else None
        if date and date.year and not condition.column.has_years and not linked.captioned >> condition.end - 1 & 1:
            yield f"the dates in {condition.column.name} have no year"
    absent = [c for c in conditions if not c.rows and c.test == "eq" and c.column.role in (*TIME_ROLES, "serial")]
    if claim.kind == "lookup" and absent:
        is_subject = absent[0] is conditions[0] and absent[0].column in linked.table.keys
        others = without(conditions, *absent)
        if all(c.column.role == NUMBERS for c in others) or (is_subject and common_rows(others).bit_count() > 1):
            yield f'the table has no row for "{linked.text(absent[0].start, absent[0].end)}"'
    for item in claim.uses:
        missing = words.QUALIFIERS.intersection(item.column.words) - {*linked.keys} if item.naming else None
        if missing and item.column.role == NUMBERS:
            yield f'the table has "{item.column.name}", which may not be what the statement means'
    for first, second in zip(conditions, conditions[1:], strict=False):
        adjacent = first.end == second.start and not linked.tokens[second.start].gap.strip()
        if adjacent and first.column is second.column and not first.rows & second.rows and not first.measure:
            yield f'no {first.column.name} is "{linked.text(first.start, second.end)}"'


def _is_other_name(linked: Linked, condition: Condition) -> bool:
    """ "Louise" and "Louis", or "Andrews" and "Andrew", share a key but are not one name."""
    if condition.origin not in (EXACT, PARTIAL) or condition.test != "eq" or not condition.rows:
        return False
    column = condition.column
    cell = column.value(condition.rows.bit_length() - 1).text
    spelt = {_spelling(token) for token in tokenize(cell)}
    for at in range(condition.start, condition.end):
        token = linked.tokens[at]
        if (
            token.kind == WORD
            and token.text[0].isupper()
            and not linked.stop >> at & 1
            and _spelling(token) not in spelt
        ):
            common = at == 0 and condition.end == 1 or len(column.values) < len(column.codes)
            if not (common and {_spelling(token).removesuffix("s"), _spelling(token) + "s"} & spelt):
                return True
    return False


def _spelling(token: Token) -> str:
    return fold(token.text).removesuffix("'s").replace("'", "")


def _is_evident(linked: Linked, measure: Measure) -> bool:
    column, table, word = measure.column, linked.table, linked.keys[measure.anchor]
    pointing = words.SUPERLATIVE.get(word) or words.COMPARATIVE.get(word, 0)
    if word in words.MERIT and measure.sign != pointing * merit(column):
        return False
    if measure.naming:
        rivals = [
            c for c in table.measures if not c.view and c.index != column.index and _shares_name(linked, c, measure)
        ]
        return not rivals
    if column.role in TIME_ROLES:
        timed = {other.index for other in table.measures if other.role in TIME_ROLES}
        temporal = linked.keys[measure.anchor] in words.TEMPORAL or linked.tokens[measure.anchor].kind != WORD
        return (
            temporal and timed <= {column.index} and (bool(timed) or linked.form(measure.anchor) in ("first", "last"))
        )
    return table.amounts == [column]


def _shares_name(linked: Linked, other: Column, used: Measure | Condition) -> bool:
    """Whether the very words that name one column name another at least as well."""
    naming = used.naming
    return naming is not None and any(
        (rival.start, rival.end) == (naming.start, naming.end)
        and (rival.direct, rival.share) >= (naming.direct, naming.share)
        for rival in linked.namings[other.index]
    )


def _is_placed(linked: Linked, condition: Condition, result: bool) -> bool:
    column, table = condition.column, linked.table
    others = [other for other in table.measures if not other.view and other.index != column.index]
    if condition.naming and not any(_shares_name(linked, other, condition) for other in others):
        return True
    if column.role in TIME_ROLES and all(other.role not in TIME_ROLES for other in others):
        return True
    if condition.mention and condition.mention.value.unit and condition.mention.value.unit == column.unit:
        return all(other.unit != column.unit for other in others)
    if condition.test == "eq" and condition.rows and not condition.naming:
        return result or not any(other.where("eq", condition.literal) for other in others)
    return all(other.role != column.role for other in others) and column.role in (NUMBERS, "score")


def _is_unclear(condition: Condition, claim: Claim) -> bool:
    """ "Smith", where there are two Smiths and the claim is about one."""
    column = condition.column
    one_each = len(column.values) == len(column.codes)
    return (
        one_each
        and condition.rows.bit_count() > 1
        and len(claim.reading.conditions) < 3
        and claim.kind in ("lookup", "rank")
    )


def _ambiguities(executor: Executor, call: Program) -> Iterator[str]:
    """Where another natural reading of one step gives another result, or the cells cannot settle it."""
    takes, table = FUNCTIONS[call[0]].takes, executor.table
    column = table.column(call[2]) if takes[:2] == ("rows", COLUMN) else None
    if column is None:
        return
    name, rows = call[0], executor.value(call[1])
    head, test = family(name)
    indices = table.indices(rows)
    cells = (column.values[code].text for code in np.unique(column.codes[indices]))
    if column.kind == NUMBERS and any(cell.startswith(_BOUNDS) for cell in cells):
        yield f"{column.name} gives only a bound for some of these rows"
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
        if column is None or claim.kind != "lookup" or call[1] == ALL_ROWS or executor.value(call[1]).bit_count() < 2:
            continue
        if column.role == NUMBERS and executor.truth((test, ("sum", *call[1:3]), call[3])) != executor.value(call):
            yield f"several rows fit, and it is not clear whether the {column.name} of one or of all is meant"
        generic = _is_plural(linked, claim.reading.conditions[0])
        if generic and executor.truth((f"all_{test}", *call[1:])) != executor.value(call):
            yield "it is not clear whether some or all of the rows are meant"
    relation, _, reader = claim.kind.partition(" ")
    if relation in ("greater", "diff") and reader in ("sum", "avg") and not linked.operators(words.TRIGGERS[reader]):
        other = _swapped(claim.program, reader, "avg" if reader == "sum" else "sum")
        if claim.kind == "diff avg" or (relation == "greater" and executor.truth(other) != result):
            yield "it is not clear whether totals or averages are compared"
    if claim.kind in ("rank", "group sum") and not linked.operators(words.TRIGGERS["sum"]):
        readings = {executor.truth(program) for program in _by_row_and_by_total(claim)}
        if len(readings) > 1:
            yield "it is not clear whether single rows or their totals are compared"


def _is_plural(linked: Linked, subject: Condition) -> bool:
    said = linked.tokens[subject.end - 1].text.lower()
    return subject.start == 0 and said.endswith("s") and not (subject.literal.lower() + "'s").endswith(("s's", said))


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
