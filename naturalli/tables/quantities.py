"""Claims that state a count, a share, a sum or an average."""

from __future__ import annotations

import math
from collections.abc import Iterator

from naturalli.tables.claims import Claim, Clause, bit, holds, lookup, states
from naturalli.tables.columns import Column
from naturalli.tables.conditions import Quantity, fits, scale_of
from naturalli.tables.programs import Program, conjoin
from naturalli.tables.readings import Conditions, Reading, common_rows, layouts, parallel, rows_of, without
from naturalli.tables.values import convert


def literal_for(quantity: Quantity, column: Column | None) -> str:
    """The quantity in a column's unit, written so that it keeps its precision; "" if the units do not convert."""
    value = quantity.mention.value
    factor = convert(1.0, value.unit, column.unit) if column else 1.0
    if factor is None:
        return ""
    factor /= scale_of(column, quantity.mention) if column else 1.0
    number, digits = (value.number or 0.0) * factor, -math.floor(math.log10(value.step * factor) + 1e-9)
    for scale, name in ((9, " billion"), (6, " million"), (3, " thousand"), (0, "")):
        if digits < 0 and abs(number) >= 10**scale:
            return f"{number / 10**scale:.{max(0, digits + scale)}f}{name}"
    return f"{number:.{max(0, digits)}f}"


def quantity_claims(clause: Clause, reading: Reading) -> Iterator[Claim]:
    for layout, branches in layouts(reading.conditions).items():
        if len(reading.quantities) == 1:
            yield from _counts(clause, reading, layout, branches)
            yield from _aggregates(clause, reading, layout, branches)
        elif layout == "each" and len(branches) == 2:
            counts = (states(("count", rows_of(b)), q) for b, q in zip(branches, reading.quantities, strict=True))
            yield Claim("counts", conjoin(*counts), reading, 0.0, layout=layout)
        elif layout != "each":
            yield from _part_of_whole(clause, reading, layout, branches[0])


def is_count(quantity: Quantity, size: int) -> bool:
    value = quantity.mention.value
    number = value.number or 0.0
    return (
        number.is_integer()
        and 0 <= number <= max(3 * size + 5, 100)
        and value.unit in ("", "day", "week", "month", "year")
    )


def _counts(clause: Clause, reading: Reading, layout: str, branches: list[Conditions]) -> Iterator[Claim]:
    linked, (quantity,), conditions = clause.linked, reading.quantities, branches[0]
    start, end = quantity.mention.start, quantity.mention.end
    if quantity.mention.value.unit == "percent" and layout != "each" and not straddles(reading):
        for scope in _scopes(conditions):
            share = ("percent", ("count", rows_of(conditions)), ("count", rows_of(scope)))
            program = states(share, quantity, literal_for(quantity, None), rounded=True)
            yield Claim("share", program, reading, 0.3, layout=layout, focus=without(conditions, *scope))
            for measure in clause.measures(end - 1)[:2]:
                if measure.naming and measure.column.unit != "percent":
                    sums = (("sum", rows_of(rows), measure.column.name) for rows in (conditions, scope))
                    program = states(("percent", *sums), quantity, literal_for(quantity, None), rounded=True)
                    tokens, focus = bit(clause.trigger("sum", reading)), without(conditions, *scope)
                    yield Claim("portion", program, reading, measure.cost, tokens, layout, -1, (measure,), focus)
    if not is_count(quantity, linked.table.size):
        return
    excess = 1.0 * ((quantity.mention.value.number or 0) > linked.table.size + 3)
    times = bit(end) if linked.form(end) == "time" else 0
    every = bit(clause.trigger("all", reading)) if layout == "each" else 0
    total = bit(clause.trigger("sum", reading))
    program = conjoin(*(states(("count", rows_of(branch)), quantity) for branch in branches))
    cost = excess + 0.3 * (not conditions) + 0.6 * _names_one_row(conditions)
    yield Claim("count", program, reading, cost, times | every | total | linked.row_nouns, layout)
    if layout == "each":
        return
    rows, distinct = rows_of(conditions), clause.trigger("distinct", reading)
    for measure in clause.named(end - 1, reading):
        counted = 0 < measure.distance <= 3 and not {"be", "have"} & {*linked.keys[end : end + measure.distance]}
        if counted and len(measure.column.values) < linked.table.size:
            program = states(("uniq", rows, measure.column.name), quantity)
            cost = excess + measure.cost + 0.5 * (distinct < 0)
            yield Claim("distinct", program, reading, cost, bit(distinct) | total, layout, distinct, (measure,))
    each = clause.trigger("all", reading)
    for measure in clause.named(each, reading) if 0 <= each < start and quantity.test == "eq" else ():
        if measure.distance == 1 and len(measure.column.values) < linked.table.size:
            sizes = (states((end, rows, measure.column.name), quantity) for end in ("min_freq", "max_freq"))
            yield Claim("apiece", conjoin(*sizes), reading, measure.cost, linked.row_nouns, layout, each, (measure,))
    same = clause.trigger("same", reading)
    for measure in clause.named(same, reading) if same >= 0 else ():
        program = states(("max_freq", rows, measure.column.name), quantity)
        yield Claim("shared", program, reading, 0.3 + measure.cost, 0, layout, same, (measure,))
    for target in conditions:
        if target.measure:
            continue
        rest = rows_of(without(conditions, target))
        if linked.form(start - 1) == "but" or linked.form(start - 1) == "except":
            program = states(("diff", ("count", rest), ("count", rows)), quantity)
            tokens = bit(start - 1) | bit(clause.trigger("all", reading))
            yield Claim("all but", program, reading, 0.0, tokens, layout, start - 1, focus=(target,))
        elif (anchor := clause.trigger("all", reading)) >= 0 and 0 < start - anchor <= 3:
            program = ("and", holds("all", rest, target), states(("count", rest), quantity))
            yield Claim("all of", program, reading, 0.2, bit(anchor), layout, anchor, focus=(target,))
        for anchor, sign in clause.superlatives:
            if target.test == "eq" and not reading.tokens >> anchor & 1 and target.rows.bit_count() > 1:
                group = ("max_count_group" if sign > 0 else "min_count_group", rest, target.column.name)
                program = ("and", holds("any", group, target), states(("count", rows), quantity))
                yield Claim(
                    "frequent count", program, reading, 0.5, bit(anchor) | times, layout, anchor, focus=(target,)
                )


def straddles(reading: Reading) -> bool:
    """Whether the quantity stands between two values of one column: "A is a third of B"."""
    at = reading.quantities[0].mention.start
    return any(group[0].start < at < group[-1].start for group in parallel(reading.conditions))


def _names_one_row(conditions: Conditions) -> bool:
    return any(c.origin == "exact" and len(c.column.values) == len(c.column.codes) and not c.others for c in conditions)


def _scopes(conditions: Conditions) -> list[Conditions]:
    """What a share may be a share of: the whole table, or the rows of all the conditions but one."""
    rests = [without(conditions, condition) for condition in conditions] if len(conditions) > 1 else []
    return [(), *rests] if conditions else []


def _aggregates(clause: Clause, reading: Reading, layout: str, branches: list[Conditions]) -> Iterator[Claim]:
    (quantity,) = reading.quantities
    leading = any(condition.test.startswith("n_") for condition in branches[0])  # "the two largest"
    if branches[0] and common_rows(branches[0]).bit_count() == 1 and not leading:
        yield from _row_sums(clause, reading, layout, branches)
        yield from _rounded_cell(clause, reading, layout, branches)
        return
    for name in ("sum", "avg", "median"):
        anchor = clause.trigger(name, reading)
        if anchor < 0 and (name != "sum" or _is_about_each_row(clause)):
            continue
        near = {m.column: m for m in reversed(clause.measures(quantity.mention.end - 1))}
        for measure in clause.measures(anchor) if anchor >= 0 else ():
            if measure.column not in near or measure.cost < near[measure.column].cost:
                near[measure.column] = measure
        for measure in near.values():
            literal = literal_for(quantity, measure.column)
            if literal and (anchor >= 0 or measure.naming) and fits(quantity.mention, measure.column):
                values = ((name, rows_of(branch), measure.column.name) for branch in branches)
                program = conjoin(*(states(value, quantity, literal, rounded=True) for value in values))
                cost = 0.7 * measure.cost + 0.6 * (anchor < 0) + 0.5 * (layout == "each")
                yield Claim(name, program, reading, cost, bit(anchor), layout, anchor, (measure,))


def _is_about_each_row(clause: Clause) -> bool:
    """ "Nothing costs over 25" is about no total."""
    return any(clause.linked.keys[at] != "not" and clause.linked.form(at + 2) != "than" for at in clause.negations)


def _rounded_cell(clause: Clause, reading: Reading, layout: str, branches: list[Conditions]) -> Iterator[Claim]:
    """ "About 87%" and "1.2 million" do not give a cell to the last digit."""
    (quantity,) = reading.quantities
    if quantity.test == "about" or (quantity.test == "eq" and quantity.mention.value.step > 1):
        for measure in clause.measures(quantity.mention.end - 1)[:2]:
            if fits(quantity.mention, measure.column) and (literal := literal_for(quantity, measure.column)):
                cells = (("hop", rows_of(branch), measure.column.name) for branch in branches)
                program = conjoin(*(states(cell, quantity, literal, rounded=True) for cell in cells))
                yield Claim("cell", program, reading, 0.5 * measure.cost - 0.3, 0, layout, -1, (measure,))


def _row_sums(clause: Clause, reading: Reading, layout: str, branches: list[Conditions]) -> Iterator[Claim]:
    """ "Kenya has 7 gold and silver medals combined"."""
    anchor = clause.trigger("sum", reading)
    named = [m for m in clause.measures(anchor) if m.naming and not m.column.view] if anchor >= 0 else []
    if len(named) > 1 and layout == "joint":
        first, second = (("hop", rows_of(branches[0]), measure.column.name) for measure in named[:2])
        program = states(("add", first, second), reading.quantities[0], rounded=True)
        yield Claim("add", program, reading, 0.8, bit(anchor), layout, anchor, tuple(named[:2]))


def _part_of_whole(clause: Clause, reading: Reading, layout: str, conditions: Conditions) -> Iterator[Claim]:
    """ "4 of the 5 games"; "Alice is one of three engineers"."""
    size = clause.linked.table.size
    if not all(is_count(quantity, size) for quantity in reading.quantities):
        return
    part, whole = sorted(reading.quantities, key=lambda quantity: quantity.mention.value.number or 0)
    first, second = reading.quantities
    joined = "of" in clause.linked.keys[max(0, first.mention.start - 2) : second.mention.start]
    for scope in _scopes(conditions):
        rows, focus = rows_of(scope), without(conditions, *scope)
        met: Program = states(("count", rows_of(conditions)), part)
        if part.mention.value.number == 1 and part.test == "eq" and focus[0].start < part.mention.start:
            met = lookup(focus, rows)
        program = ("and", met, states(("count", rows), whole))
        yield Claim("part", program, reading, 0.9 * (not joined) - 0.4, layout=layout, focus=focus)
