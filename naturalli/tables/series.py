"""Claims about a course over time, whether the periods run down a column or across the header."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise

from naturalli.tables import vocabulary as words
from naturalli.tables.claims import Claim, Clause, bit, states
from naturalli.tables.columns import DATES, Column
from naturalli.tables.comparisons import relate
from naturalli.tables.linking import Linked
from naturalli.tables.measures import Measure, is_time
from naturalli.tables.programs import Program, conjoin
from naturalli.tables.quantities import literal_for
from naturalli.tables.readings import Reading, common_rows, parallel, rows_of

MAX_PERIODS = 36  # across a header: each one nests the program a level deeper
_STEPS = words.stems("day week month quarter year season")


def series_claims(clause: Clause, reading: Reading) -> Iterator[Claim]:
    linked = clause.linked
    changes = [at for at in clause.comparatives if linked.keys[at] in words.CHANGE]
    every = next((at for at in clause.triggers["all"] if linked.form(at + 1) in _STEPS), -1)
    if changes and every >= 0 and not reading.quantities and not parallel(reading.conditions):
        yield from _down_rows(clause, reading, changes[0], every)
    one_row = common_rows(reading.conditions).bit_count() == 1 and not any(c.measure for c in reading.conditions)
    if 0 < len(linked.table.periods) <= MAX_PERIODS and reading.conditions and one_row and len(reading.quantities) < 2:
        named = [column for column in linked.table.periods if linked.names[column.index] & ~reading.tokens]
        if len(named) == 1:
            yield from _in_one_period(clause, reading, named[0], changes)
        elif not named:
            yield from _in_all_periods(clause, reading, changes, every)


def _down_rows(clause: Clause, reading: Reading, anchor: int, every: int) -> Iterator[Claim]:
    """ "Sales rose every year"."""
    linked, name = clause.linked, "rises" if words.COMPARATIVE[clause.linked.keys[anchor]] > 0 else "falls"
    times = [c for c in linked.table.stored if is_time(c) and _steps_by(c, linked.keys[every + 1])]
    for time in times[:1]:
        for measure in [m for m in clause.measures(anchor) if m.column is not time][:2]:
            program = (name, rows_of(reading.conditions), measure.column.name, time.name)
            yield Claim("trend", program, reading, 0.5 * measure.cost, 3 << every, "joint", anchor, (measure,))


def _steps_by(column: Column, step: str) -> bool:
    if column.kind != DATES:
        return step in column.words
    dates = {value.date for value in column.values if value.date}
    return step == ("month" if len({date[:2] for date in dates}) == len(dates) else "day")


def cells_across(linked: Linked, rows: Program) -> dict[Column, Program]:
    return {column: ("hop", rows, column.name) for column in linked.table.periods}


def peak_across(linked: Linked, rows: Program, period: Column, sign: int) -> Program:
    """That no other period of these rows goes beyond this one."""
    cells = cells_across(linked, rows)
    peak = cells.pop(period)
    return conjoin(*(("greater_eq", *(peak, other)[::sign]) for other in cells.values()))


def _in_one_period(clause: Clause, reading: Reading, period: Column, changes: list[int]) -> Iterator[Claim]:
    """ "Revenue peaked in 2022"; "revenue fell by 100 in 2023"."""
    linked, rows = clause.linked, rows_of(reading.conditions)

    def measure(anchor: int, sign: int) -> Measure:
        naming, distance = linked.naming(period, anchor, anchor + 1)
        return Measure(period, sign, anchor, naming, distance, 0.0, bit(anchor) | linked.names[period.index])

    for anchor, sign in clause.superlatives if not reading.quantities else ():
        program = peak_across(linked, rows, period, sign)
        yield Claim("peak", program, reading, 0.4, 0, "across", anchor, (measure(anchor, sign),))
    place, cells = linked.table.periods.index(period), list(cells_across(linked, rows).values())
    for anchor in changes[:1] if place else ():
        used = measure(anchor, words.COMPARATIVE[linked.keys[anchor]])
        kind, program = relate(clause, reading, anchor, used.sign, cells[place], cells[place - 1], period)
        if kind and used.naming and linked.form(used.naming.start - 1) == "in":
            yield Claim(f"{kind} last", program, reading, 0.3, 0, "across", anchor, (used,))


def _in_all_periods(clause: Clause, reading: Reading, changes: list[int], every: int) -> Iterator[Claim]:
    """ "Revenue rose every year"; "revenue was above 100 in every year"; "the average revenue was 120"."""
    linked = clause.linked
    cells = list(cells_across(linked, rows_of(reading.conditions)).values())
    steps = 3 << every if every >= 0 and _heads_by(linked.table.periods[0], linked.keys[every + 1]) else 0
    if not reading.quantities:
        for anchor in changes[:1] if steps else ():
            sign = words.COMPARATIVE[linked.keys[anchor]]
            program = conjoin(*(("greater", *pair[::-sign]) for pair in pairwise(cells)))
            yield Claim("trend", program, reading, 0.2, steps | bit(anchor), "across", anchor)
        return
    (quantity,) = reading.quantities
    if not (literal := literal_for(quantity, linked.table.periods[0])):
        return
    if steps:
        program = conjoin(*(states(cell, quantity, literal, rounded=True) for cell in cells))
        yield Claim("always", program, reading, 0.2, steps, "across", every)
    total: Program = reduce(lambda first, second: ("add", first, second), cells)
    for name, value in (("sum", total), ("avg", ("ratio", total, str(len(cells))))):
        if (anchor := clause.trigger(name, reading)) >= 0:
            program = states(value, quantity, literal, rounded=True)
            yield Claim(f"{name} across", program, reading, 0.2, bit(anchor), "across", anchor)


def _heads_by(period: Column, step: str) -> bool:
    first = period.words[0]
    return step == ("quarter" if first == "q" else "year" if first == "fy" or first.isdigit() else "month")
