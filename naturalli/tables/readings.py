"""A reading gives each mention of a clause one part; a layout groups its conditions into sets of rows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from naturalli.tables.conditions import Condition, Quantity, Slot
from naturalli.tables.programs import ALL_ROWS, Program

Conditions = tuple[Condition, ...]
MAX_QUANTITIES = 2


class Reading(NamedTuple):
    cost: float
    tokens: int
    conditions: Conditions = ()
    quantities: tuple[Quantity, ...] = ()


def readings(slots: Sequence[Slot], width: int) -> list[Reading]:
    """The cheapest readings, by a beam search from left to right."""
    beam = [Reading(0.0, 0)]
    for slot in slots:
        grown = []
        for reading in beam:
            cost, tokens, conditions, quantities = reading
            skip = slot.skip if slot.tokens & ~tokens else 0.0
            grown.append((cost + (skip or 0.9 * _is_operator(slot, tokens)), Reading(cost + skip, *reading[1:])))
            for option in slot.options:
                if isinstance(option, Quantity):
                    if len(quantities) < MAX_QUANTITIES:
                        total = cost + option.cost + 0.5 * len(quantities)
                        grown.append((total, Reading(total, tokens | option.tokens, conditions, (*quantities, option))))
                elif (clash := _clash(option, conditions)) is not None:
                    total = cost + option.cost + clash
                    grown.append((total, Reading(total, tokens | option.tokens, (*conditions, option), quantities)))
        grown.sort(key=lambda entry: entry[0])
        beam = [reading for cost, reading in grown[:width] if cost < grown[0][0] + 3.0]
    return beam


def _is_operator(slot: Slot, used: int) -> bool:
    """Leaving out a superlative is paid for later, with the other unused words, but must not look free now."""
    return bool(slot.tokens & ~used) and any(isinstance(o, Condition) and o.measure for o in slot.options[:1])


def _clash(new: Condition, conditions: Conditions) -> float | None:
    """What a condition costs beside those already chosen; None if it cannot join them."""
    cost = 0.0
    for old in conditions:
        if old.measure and new.measure and old.measure.anchor == new.measure.anchor:
            return None
        if old.column is new.column:
            if old.test == new.test and old.literal == new.literal:
                return 0.0
            if "implied" in (old.origin, new.origin):
                return None
            cost -= 0.2 if new.start - old.end < 3 and cost >= 0 else 0.0
        elif old.negation & new.negation or (old.start == new.start and "implied" in (old.origin, new.origin)):
            return None
    return cost


def rows_of(conditions: Iterable[Condition], rows: Program = ALL_ROWS) -> Program:
    """The program for the rows that meet the conditions. Those that pick by rank come last."""
    for condition in sorted(conditions, key=lambda condition: (condition.measure is not None, condition.column.index)):
        rows = condition.narrow(rows)
    return rows


def common_rows(conditions: Iterable[Condition]) -> int:
    """The rows that pass the tests, ranks aside; -1 (every bit) if there are none."""
    rows = -1
    for condition in conditions:
        if not condition.measure:
            rows &= condition.rows
    return rows


def without(conditions: Conditions, *left_out: Condition) -> Conditions:
    return tuple([condition for condition in conditions if condition not in left_out])


def parallel(conditions: Conditions) -> list[Conditions]:
    """The groups of different values of one column: "Alice and Bob"."""
    groups: dict[tuple[int, bool], dict[tuple[str, str], Condition]] = {}
    for condition in conditions:
        if condition.test == "eq" or (condition.measure and not condition.test.startswith("n_")):
            group = groups.setdefault((condition.column.index, condition.measure is None), {})
            group.setdefault((condition.test, condition.literal), condition)
    return [tuple(group.values()) for group in groups.values() if len(group) > 1]


def layouts(conditions: Conditions) -> dict[str, list[Conditions]]:
    """Ways to group conditions: on the same rows, on the rows of each listed value in turn, or on their union."""
    groups = parallel(conditions) if len(conditions) > 1 else []
    if not groups:
        return {"joint": [conditions]}
    found = {}
    if all(common_rows(group) and not group[0].measure for group in groups):
        found["together"] = [conditions]
    size = max(map(len, groups))
    paired = [group for group in groups if len(group) == size]
    shared = without(conditions, *(condition for group in paired for condition in group))
    found["each"] = [(*shared, *members) for members in zip(*paired, strict=True)]
    if not any(group[0].measure for group in groups):
        rest = without(conditions, *(condition for group in groups for condition in group))
        found["either"] = [(*rest, *map(_either, groups))]
    return found


def _either(group: Conditions) -> Condition:
    rows = 0
    for condition in group:
        rows |= condition.rows
    return replace(group[0], rows=rows, others=group[1:])


def sides(conditions: Conditions, pivot: int) -> list[tuple[str, Conditions, Conditions]]:
    """Ways to part conditions into the two things that are compared, around the word at `pivot`."""
    found = []
    branches = layouts(conditions).get("each", [])
    if len(branches) == 2:
        first, second = branches
        if not (common_rows(first) and common_rows(second)):
            first, second = _nearest(first, second), _nearest(second, first)
        found.append(("pair", first, second))
    left = tuple([condition for condition in conditions if condition.start < pivot])
    right = conditions[len(left) :]
    if left and right and not any({*left} == {*a} or ({*left} <= {*a} and {*right} <= {*b}) for _, a, b in found):
        found.append(("split", left, right))
    return found


def _nearest(side: Conditions, other: Conditions) -> Conditions:
    """A side without the shared conditions that fit only the other side."""
    own, rival = without(side, *other), without(other, *side)
    rows, rival_rows = common_rows(own), common_rows(rival)
    return tuple([c for c in side if c in own or c.measure or c.rows & rows or not c.rows & rival_rows])
