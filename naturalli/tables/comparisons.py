"""Claims that compare two sets of rows, or two columns of the same rows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from naturalli.tables import vocabulary as words
from naturalli.tables.claims import Claim, Clause, bit, states
from naturalli.tables.columns import Column
from naturalli.tables.conditions import Condition, Quantity
from naturalli.tables.measures import TIME_ROLES, Measure, is_time
from naturalli.tables.programs import Program, conjoin
from naturalli.tables.quantities import is_count, literal_for, straddles
from naturalli.tables.readings import Conditions, Reading, common_rows, layouts, parallel, rows_of, sides, without

_COUNTING = words.stems("more fewer less greater higher lower larger smaller outnumber many few often")


def comparison_claims(clause: Clause, reading: Reading) -> Iterator[Claim]:
    return (claim for claim in _comparisons(clause, reading) if not claim.kind.startswith(" "))


def _comparisons(clause: Clause, reading: Reading) -> Iterator[Claim]:
    if len(reading.quantities) > 1:
        return
    linked = clause.linked
    anchors = [(at, words.COMPARATIVE[linked.keys[at]]) for at in clause.comparatives if not reading.tokens >> at & 1]
    anchors.sort(key=lambda anchor: linked.keys[anchor[0]] in words.LOOSE_OPERATORS)
    if reading.quantities:
        end = reading.quantities[0].mention.end
        multiple = "as" in linked.keys[end : end + 3] or linked.form(end) == "time" and not anchors
        multiple |= linked.keys[end - 1 : end + 1] in (["twic", "the"], ["half", "the"])
        multiple |= _is_share_of(clause, reading)
        anchors += [(at, 0) for at in clause.triggers["gap"][:1] + [end - 1] * multiple]
    else:
        anchors += [(at, 0) for at in clause.triggers["same"][:1] + clause.triggers["distinct"][:1]]
        anchors += [(at, words.EQUATIVE[linked.keys[at]]) for at in _equatives(clause)]
    for anchor, sign in anchors[:2]:
        pivot = next((at for at in range(anchor, linked.size) if linked.keys[at] in ("than", "as")), anchor)
        for layout, first, second in sides(reading.conditions, pivot):
            if linked.keys[anchor] in words.CHANGE and linked.form(pivot) != "than" and layout == "pair":
                first, second = _later_first(clause, first, second)
            yield from _of_rows(clause, reading, anchor, sign, layout, first, second)
        if linked.keys[anchor] in words.COMPARATIVE:
            yield from _against_many(clause, reading, anchor, sign, pivot)
        if not parallel(reading.conditions):
            yield from _of_columns(clause, reading, anchor, sign, pivot)
            if linked.keys[anchor] in words.CHANGE and pivot == anchor:
                yield from _since_last(clause, reading, anchor, sign)
    if not reading.quantities:
        yield from _on_two_counts(clause, reading)


def _equatives(clause: Clause) -> list[int]:
    """The adjectives of "as many as" and its like."""
    linked = clause.linked
    places = clause.within(linked.operators(words.EQUATIVE))
    return [at for at in places if linked.form(at - 1) == "as" and "as" in linked.keys[at : at + 5]]


def _since_last(clause: Clause, reading: Reading, anchor: int, sign: int) -> Iterator[Claim]:
    """ "Sales rose in 2021": against the time before."""
    for time in reading.conditions:
        dated = is_time(time.column) and time.test == "eq" and time.simple
        if dated and clause.linked.form(time.start - 1) in ("in", "on"):
            rest, latest = without(reading.conditions, time), Measure(time.column, 1, anchor, None, 0, 0.0, 0)
            before = replace(time, test="less", rows=time.column.where("less", time.literal))
            last: Condition = replace(time, test="argmax", literal="", measure=latest)
            if len(set(time.column.groups[clause.linked.table.indices(time.rows)])) == 1:
                yield from _of_rows(clause, reading, anchor, sign, "last", reading.conditions, (*rest, before, last))


def _on_two_counts(clause: Clause, reading: Reading) -> Iterator[Claim]:
    """ "A has more protein and less fat than B"."""
    linked = clause.linked
    pivot = linked.keys.index("than") if "than" in linked.keys else 0
    anchors = [at for at in clause.comparatives if at < pivot and not reading.tokens >> at & 1]
    joint = next((at for at in range(anchors[0], pivot) if linked.keys[at] in ("and", "but")), 0) if anchors else 0
    branches = layouts(reading.conditions).get("each", []) if joint else []
    if len(branches) != 2:
        return
    found = []
    for anchor, start, end in ((anchors[0], anchors[0], joint), (anchors[-1], joint, pivot)):
        near = clause.measures(anchor, words.COMPARATIVE[linked.keys[anchor]])
        found += [m for m in near if m.naming and start <= m.naming.start < end and not m.column.view][:1]
    if len(found) == 2:
        cells = [[("hop", rows_of(branch), m.column.name) for branch in branches][:: m.sign] for m in found]
        program = conjoin(*(("greater", *pair) for pair in cells))
        yield Claim("greater twice", program, reading, 0.2, 0, "pair", anchors[0], tuple(found))


def _later_first(clause: Clause, first: Conditions, second: Conditions) -> tuple[Conditions, Conditions]:
    """ "Rose from A to B" says that B has more; so does "rose in B from A"."""
    start = min(condition.start for condition in without(first, *second) or first)
    opened = {"from", "between"}.intersection(clause.linked.keys[max(0, start - 3) : start])
    return (second, first) if opened else (first, second)


def relate(
    clause: Clause, reading: Reading, anchor: int, sign: int, a: Program, b: Program, column: Column | None
) -> tuple[str, Program]:
    """The kind of comparison and its program, in normal form: the larger side comes first.

    There is no kind if the quantity is no difference ("fell to 5"), or its unit does not convert to the column's.
    """
    if sign < 0:
        a, b = b, a
    if not reading.quantities:
        if clause.linked.keys[anchor] in words.EQUATIVE:
            bounded = clause.negations or clause.linked.form(anchor - 2) == "least"
            return "equative", ("greater_eq" if bounded else "eq", a, b)
        if sign:
            return "greater", ("greater", a, b)
        return (
            ("same", ("eq", a, b))
            if clause.linked.keys[anchor] in words.TRIGGERS["same"]
            else ("differ", ("not_eq", a, b))
        )
    quantity = reading.quantities[0]
    if clause.linked.keys[anchor] in words.CHANGE and clause.linked.form(quantity.mention.start - 1) in ("to", "from"):
        return "", a
    if _is_multiple(clause, quantity, column) or _is_share_of(clause, reading):
        share = quantity.mention.value.unit == "percent"
        ratio = ("percent" if share else "ratio", a, b)
        fine = quantity.mention.value.step < 1
        rounded = fine or (share and clause.linked.keys[quantity.mention.start] != "half")
        return "ratio", states(ratio, quantity, literal_for(quantity, None) if fine else "", rounded)
    if quantity.mention.value.unit == "percent" and column and column.unit != "percent":
        change = ("percent", ("diff", a, b), a if sign < 0 else b)
        return "change", states(change, quantity, literal_for(quantity, None), rounded=True)
    literal = literal_for(quantity, column)
    return "diff" if literal else "", states(("diff" if sign else "gap", a, b), quantity, literal, rounded=True)


def _is_share_of(clause: Clause, reading: Reading) -> bool:
    mention = reading.quantities[0].mention
    return mention.value.unit == "percent" and clause.linked.form(mention.end) == "of" and straddles(reading)


def _is_multiple(clause: Clause, quantity: Quantity, column: Column | None) -> bool:
    linked, end = clause.linked, quantity.mention.end
    after = linked.keys[end : end + 2]
    times = after[:1] == ["time"] or (linked.keys[end - 1] in ("twic", "half") and after[:1] == ["the"])
    return after[:1] == ["as"] or after == ["time", "as"] or (times and column is not None)


def _size(conditions: Conditions) -> int:
    return 1 if any(condition.measure for condition in conditions) else common_rows(conditions).bit_count()


def _readers(clause: Clause, reading: Reading, column: Column, several: bool) -> list[tuple[str, float, int]]:
    """The ways to get one value from a set of rows, each with its cost and trigger."""
    if not several or not column.ordered or column.role in (*TIME_ROLES, "serial"):
        return [("hop", 0.0, 0)]
    if (mean := clause.trigger("avg", reading)) >= 0:
        return [("avg", 0.0, bit(mean)), ("hop", 0.5, 0)]
    return [("sum", 0.1, bit(clause.trigger("sum", reading))), ("hop", 0.6, 0), ("avg", 0.8, 0)]


def _of_rows(
    clause: Clause, reading: Reading, anchor: int, sign: int, layout: str, first: Conditions, second: Conditions
) -> Iterator[Claim]:
    sizes = _size(first), _size(second)
    base = 0.4 * (layout == "split") + 0.9 * (0 in sizes)
    rows = rows_of(first), rows_of(second)
    bound = bit(anchor - 2) if clause.linked.keys[max(0, anchor - 2) : anchor] == ["least", "as"] else 0
    found = clause.measures(anchor, sign) if sign or reading.quantities else clause.named(anchor, reading)
    if not sign and not found:
        found = clause.measures(anchor)
    ranked = [c.measure for c in first if c.measure and reading.quantities and not sign]
    for measure in ranked or found:
        column, other = (_counterpart(clause, measure.column, side) for side in (first, second))
        picks_by_it = any(condition.column is column and not condition.measure for condition in first)
        for reader, cost, tokens in _readers(clause, reading, column, max(sizes) > 1):
            cost += 1.0 * (reader == "hop" and min(sizes) > 1)
            a, b = (reader, rows[0], column.name), (reader, rows[1], other.name)
            kind, program = relate(clause, reading, anchor, measure.sign if sign else 0, a, b, column)
            cost += base + 0.8 * measure.cost + 0.8 * picks_by_it
            yield Claim(
                f"{kind} {reader}",
                program,
                reading,
                cost,
                tokens | bound | bit(anchor),
                layout,
                anchor,
                (measure,),
                first,
            )
    countable = all(is_count(quantity, clause.linked.table.size) for quantity in reading.quantities)
    if max(sizes) > 1 and countable and (not sign or clause.linked.keys[anchor] in _COUNTING):
        kind, program = relate(clause, reading, anchor, sign, ("count", rows[0]), ("count", rows[1]), None)
        tokens = bound | bit(anchor) | bit(clause.trigger("often", reading)) | clause.linked.row_nouns
        yield Claim(f"{kind} count", program, reading, base + 0.4, tokens, layout, anchor, focus=first)


def _counterpart(clause: Clause, column: Column, side: Conditions) -> Column:
    """An away team's score is in "away team score", though "home team score" is named just as well."""
    for condition in side:
        owner = condition.column.words
        if owner and len(owner) < len(column.words) and set(owner) & set(column.words[: len(owner)]):
            wanted = owner + column.words[len(owner) :]
            return next(
                (c for c in clause.linked.table.measures if c.words == wanted and c.view == column.view), column
            )
    return column


def _against_many(clause: Clause, reading: Reading, anchor: int, sign: int, pivot: int) -> Iterator[Claim]:
    """ "A scored more than B and C"; "A is above the average"."""
    branches = layouts(reading.conditions).get("each", [])
    left = [rows_of(branch) for branch in branches if branch[-1].start < pivot]
    right = [rows_of(branch) for branch in branches if branch[-1].start > pivot]
    mean = clause.trigger("avg", reading)
    for measure in clause.measures(anchor, sign)[:2] if not reading.quantities else ():
        name = measure.column.name
        together = next((at for at in clause.triggers["sum"] if at > pivot), -1)
        if together >= 0 and len(left) == 1 and len(right) > 1:
            rest = reduce(lambda first, second: ("union", first, second), right)
            program = ("greater", *(("sum", rows, name) for rows in (left[0], rest)[:: measure.sign]))
            yield Claim("greater all", program, reading, measure.cost, bit(together), "each", anchor, (measure,))
        elif len(branches) > 2 and left and right:
            pairs = [(("hop", a, name), ("hop", b, name)) for a in left for b in right]
            program = conjoin(*(("greater", *pair[:: measure.sign]) for pair in pairs))
            yield Claim("greater many", program, reading, measure.cost, 0, "each", anchor, (measure,))
        elif mean > anchor and reading.conditions and not branches:
            pair = (("hop", rows_of(reading.conditions), name), ("avg", rows_of(()), name))
            program = ("greater", *pair[:: measure.sign])
            yield Claim("greater mean", program, reading, measure.cost + 0.3, bit(mean), "joint", anchor, (measure,))


def _of_columns(clause: Clause, reading: Reading, anchor: int, sign: int, pivot: int) -> Iterator[Claim]:
    """ "Leeds has more wins than losses"; "three teams have more wins than losses"."""
    named = [m for m in clause.measures(anchor, sign or 1) if m.naming and not m.column.view and m.sign == (sign or 1)]
    named = sorted(named[:2], key=lambda measure: measure.naming.start if measure.naming else 0)
    if len(named) < 2 or named[0].tokens & named[1].tokens & ~bit(anchor) == named[0].tokens & ~bit(anchor):
        return
    first, second = named
    linked = clause.linked
    if linked.keys[anchor] in words.CHANGE and linked.form(pivot) != "than":
        if not first.naming or linked.form(first.naming.start - 1) not in ("from", "between"):
            return
        first, second = second, first
        pivot = -1
    rows, several = rows_of(reading.conditions), not reading.conditions or _size(reading.conditions) > 1
    cost = (
        0.3 + 0.4 * (first.cost + second.cost) + 0.6 * bool(sign and pivot >= 0 and not _parted(first, second, pivot))
    )
    for reader, extra, tokens in _readers(clause, reading, first.column, several)[:1]:
        a, b = (reader, rows, first.column.name), (reader, rows, second.column.name)
        kind, program = relate(clause, reading, anchor, sign, a, b, first.column)
        yield Claim(f"{kind} columns", program, reading, cost + extra, tokens, reader, anchor, (first, second))
    if several:
        test = "rows_eq" if not sign else "rows_greater" if sign > 0 else "rows_less"
        met = ("count", (test, rows, first.column.name, second.column.name))
        every = clause.trigger("all", reading)
        if reading.quantities:
            yield Claim(
                "count columns", states(met, reading.quantities[0]), reading, cost, 0, "joint", anchor, (first, second)
            )
        elif every >= 0:
            yield Claim(
                "all columns", ("eq", met, ("count", rows)), reading, cost, bit(every), "joint", anchor, (first, second)
            )


def _parted(first: Measure, second: Measure, pivot: int) -> bool:
    return bool(first.naming and second.naming and first.naming.start < pivot < second.naming.start)
