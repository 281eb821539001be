"""Whether a program may stand behind a label: it must account for the whole statement, and have one reading.

These are rules and not learned, because what is usual in a training set is no guide to a user's own table.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from naturalli.tables import vocabulary as words
from naturalli.tables.claims import Claim
from naturalli.tables.columns import DATES, NUMBERS, ORDERS, Column
from naturalli.tables.conditions import Condition
from naturalli.tables.executor import COLUMN, FUNCTIONS, Executor, Undefined
from naturalli.tables.linking import CELL, MISSPELT, OPERATORS, PARTIAL, Linked, positions, span
from naturalli.tables.measures import TIME_ROLES, Measure
from naturalli.tables.programs import Program, calls, family
from naturalli.tables.synthesis import STRONG
from naturalli.tables.values import UNITS
from naturalli.tables.words import WORD, stems

_MEANINGFUL = STRONG | words.UNEXPRESSED | stems("about approximately roughly nearly almost several")
_BOUNDS = "<>≤≥~"


class Objection(NamedTuple):
    reason: str
    unlinked: list[str] = []  # noqa: RUF012


def objection(linked: Linked, executor: Executor, claim: Claim) -> Objection | None:
    if unlinked := unlinked_words(linked, claim):
        return Objection(f"no program accounts for {_quoted(unlinked)}", unlinked)
    result = executor.truth(claim.program)
    if result is None:
        return Objection("the table has no value for what the statement describes")
    for part in claim.parts or (claim,):
        for reason in _guesses(linked, part, bool(executor.truth(part.program))):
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


def unlinked_words(linked: Linked, claim: Claim | None) -> list[str]:
    """The runs of words that say something which the claim does not."""
    loose = span(0, linked.size) & ~linked.stop
    if claim:
        loose = loose & ~_accounted(linked, claim) | (linked.respelt & claim.tokens) | _unread_or(linked, claim)
    else:
        loose &= ~(linked.valued | linked.named | linked.captioned | linked.where(OPERATORS | words.NEUTRAL))
    runs: list[list[int]] = []
    for at in positions(loose):
        if runs and runs[-1][1] == at:
            runs[-1][1] += 1
        else:
            runs.append([at, at + 1])
    return [linked.text(start, end) for start, end in runs]


def _unread_or(linked: Linked, claim: Claim) -> int:
    read = any(part.layout == "either" for part in claim.parts or (claim,)) or bool(linked.operators(words.NEGATION))
    return 0 if read else linked.where({"or"}) & ~claim.tokens & ~linked.named


def _accounted(linked: Linked, claim: Claim) -> int:
    parts = claim.parts or (claim,)
    conditions = [condition for part in parts for condition in part.reading.conditions]
    used = {item.column.index: item.column for item in (*conditions, *(m for part in parts for m in part.measures))}
    meaningful = linked.where(_MEANINGFUL) & ~linked.quoted
    values = sum(m.tokens for m in linked.mentions if m.kind != CELL or any(match.share > 0.7 for match in m.matches))
    harmless = linked.where(words.NEUTRAL | OPERATORS) & ~meaningful & ~values & ~_capitalised(linked)
    tokens = claim.tokens | linked.captioned & ~meaningful | _caption_phrases(linked)
    for column in linked.table.stored:
        naming = sum(naming.tokens for naming in linked.namings[column.index])
        if column.index in used or _names_rows(linked, column):
            tokens |= naming & ~linked.where(words.NEGATION)
        elif column.role == NUMBERS:
            harmless &= ~sum(n.tokens for n in linked.namings[column.index] if n.direct and n.share > 0.7)
    for mention in linked.mentions:
        if mention.value.unit and linked.form(mention.end) in UNITS and mention.tokens & claim.tokens:
            harmless |= (
                1 << mention.end if any(column.unit or column.role in TIME_ROLES for column in used.values()) else 0
            )
    for condition in conditions:  # the other words of a cell that was matched in part
        if condition.origin == PARTIAL and condition.rows.bit_count() == 1:
            tokens |= linked.where(set(condition.column.value(condition.rows.bit_length() - 1).keys)) & ~meaningful
    return tokens | harmless


def _capitalised(linked: Linked) -> int:
    """Words written as names, in a statement that is not all in capitals."""
    marked = [at for at, token in enumerate(linked.tokens) if at and token.kind == WORD and token.text[0].isupper()]
    return sum(1 << at for at in marked) if any(token.text[0].islower() for token in linked.tokens) else 0


def _caption_phrases(linked: Linked) -> int:
    """Captioned words beside another one, as "all" is in "all-time roster"."""
    content = linked.captioned & ~linked.stop & ~linked.where(words.NEGATION)
    return content & (content << 1 | content >> 1)


def _names_rows(linked: Linked, column: Column) -> bool:
    """Whether a column's name is what the table's rows are called: "player", "order"."""
    names = next((other for other in linked.table.stored if not other.ordered), None)
    identifies = column is names or column.role == "serial" or column.index == 0 or {"id", "name"} & {*column.words}
    return bool(identifies) and len(column.values) == linked.table.size


def _guesses(linked: Linked, claim: Claim, result: bool) -> Iterator[str]:
    """Where the claim had to guess which column or which cell was meant."""
    conditions = claim.reading.conditions
    for measure in (*claim.measures, *(condition.measure for condition in conditions if condition.measure)):
        if not _is_evident(linked, measure):
            yield f'the statement does not say which column "{linked.tokens[measure.anchor].text}" is about'
    for condition in conditions:
        said = linked.text(condition.start, condition.end)
        if condition.origin == MISSPELT:
            yield f'"{said}" is not in the table, though "{condition.literal}" is'
        elif condition.origin in ("number", "date", "absent") and not _is_placed(linked, condition, result):
            yield f'the statement does not say which column "{said}" belongs to'
        elif condition.origin == PARTIAL and _is_unclear(condition, claim):
            yield f'"{said}" matches more than one {condition.column.name}'
    for first, second in zip(conditions, conditions[1:], strict=False):
        adjacent = first.end == second.start and not linked.tokens[second.start].gap.strip()
        if adjacent and first.column is second.column and not first.rows & second.rows and not first.measure:
            yield f'no {first.column.name} is "{linked.text(first.start, second.end)}"'


def _is_evident(linked: Linked, measure: Measure) -> bool:
    column, table = measure.column, linked.table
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
    if column.kind == NUMBERS and any(
        value.text[:1] in _BOUNDS and value.text
        for value in map(column.values.__getitem__, np.unique(column.codes[indices]))
    ):
        yield f"{column.name} gives only a bound for some of these rows"
    if name == "hop" and len(np.unique(column.groups[indices])) > 1:
        yield f"{len(indices)} rows fit where one was meant, and they differ in {column.name}"
    if head == "all" and rows & ~(column.numbered if test in ORDERS else column.filled):
        if not executor.value((f"filter_{test}", *call[1:])) ^ (rows & column.filled) or executor.value(call):
            yield f"{column.name} is blank in some of the rows"
    if head == "any" and rows and not rows & column.filled:
        yield f"{column.name} is blank in that row"
    if head == "any" and column.role == NUMBERS and 1 < len(indices) < table.size and _sum_disagrees(executor, call):
        yield f"{len(indices)} rows fit, and it is not clear whether one of them or their total is meant"
    if name in ("nth_argmax", "nth_argmin"):
        leading = table.indices(executor.value((name.replace("nth", "n"), *call[1:])))
        if len(np.unique(column.numbers[leading])) < min(len(leading), int(call[3])):
            yield f"rows tie in {column.name}, so their places can be counted in two ways"
    if column.kind == DATES and head != name and not column.has_years and call[3][-4:].isdigit() and " " in call[3]:
        yield f"the dates in {column.name} have no year"


def _sum_disagrees(executor: Executor, call: Program) -> bool:
    test = family(call[0])[1]
    try:
        return bool(executor.value((test, ("sum", *call[1:3]), call[3])) != executor.value(call))
    except Undefined:
        return False
