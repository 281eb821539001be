"""Which column a word such as "higher", "oldest" or "average" speaks of, and which way it points."""

from __future__ import annotations

from dataclasses import dataclass

from naturalli.tables import vocabulary as words
from naturalli.tables.columns import DATES, NUMBERS, Column
from naturalli.tables.headers import Naming
from naturalli.tables.linking import Linked

TIME_ROLES = (DATES, "years", "order")
MAX_MEASURES = 4


@dataclass(slots=True, eq=False)
class Measure:
    column: Column
    sign: int  # 1 if the word points to larger numbers, -1 to smaller, 0 if it has no direction
    anchor: int  # the word's position
    naming: Naming | None
    distance: int
    cost: float
    tokens: int


def is_time(column: Column) -> bool:
    """Whether a column puts the rows in order of time."""
    quarters = all(value.keys[:1] == ("q",) and len(value.keys) == 2 for value in column.values)
    return column.role in TIME_ROLES or quarters or (column.role == "serial" and "id" not in column.words)


def is_out_of_order(word: str, column: Column) -> bool:
    """ "The final balance" is not the highest one."""
    return word in words.SEQUENCE and column.role == NUMBERS and not words.TIME_HEADERS.intersection(column.words)


def merit(column: Column) -> int:
    """1 if more of a column is better, -1 if less is, and 0 if its name does not tell."""
    if column.role in ("rank", "clock") or words.LESS_IS_BETTER.intersection(column.words):
        return -1
    return int(bool(words.MORE_IS_BETTER.intersection(column.words)))


def signs(word: str, sign: int, column: Column) -> list[tuple[int, float]]:
    """The directions that a word can have on a column, each with its cost."""
    role = column.role
    if word in words.AGE:
        return [(-sign if role in TIME_ROLES else sign, 0.0)]
    if word in words.SPEED:
        speed = {"speed", "mph", "kph", "velocity"}.intersection(column.words) or "km" in column.words
        return [(sign if speed else -sign, 0.0)]
    if word in ("top", "bottom") and role == NUMBERS:
        return [(sign, 0.0), (-sign, 0.3 if merit(column) < 0 else 1.5)]
    if word in words.MERIT:
        likely = sign * (merit(column) or (-1 if role in ("order", "serial") else 1))
        return [(likely, 0.0), (-likely, 1.5 if merit(column) else 0.8)]
    if word in words.HEIGHT and role in ("rank", "order", "serial"):
        return [(-sign, 0.1), (sign, 0.1)]
    return [(sign, 0.0)]


def measures(linked: Linked, anchor: int, sign: int = 0, temporal: bool = False) -> list[Measure]:
    """The likeliest columns for the word at `anchor`. With no sign it is a sum or an average."""
    word = linked.keys[anchor]
    temporal = temporal or word in words.TEMPORAL
    table, found = linked.table, []
    for column in (*table.measures, table.order) if sign else table.measures:
        if not sign and column.role in (*TIME_ROLES, "serial") and word not in words.TRIGGERS["gap"]:
            continue
        if column.view == "year" and "year" not in linked.keys:
            continue
        naming, distance = linked.naming(column, anchor, anchor + 1)
        timely = column.role in (*TIME_ROLES, "serial") or bool(words.TIME_HEADERS.intersection(column.words))
        if column.kind == DATES and sign and not (naming or temporal or word in words.AGE | words.MERIT):
            continue  # "the largest loan" is not the latest
        if naming:
            cost = 0.08 * min(abs(distance), 8) + 0.2 * (distance < 0) + 0.6 * (1 - naming.share)
            cost += 0.7 * (timely != temporal)
        elif temporal:
            cost = 0.6 if column.role in TIME_ROLES else 1.0 if timely or column.role == "rank" else 2.5
        else:
            cost = 1.5 if column.role in (NUMBERS, "score") or word in words.MERIT | words.AGE else 2.0
        cost += 0.4 * bool(column.view) + 1.0 * is_out_of_order(word, column)
        tokens = 1 << anchor | linked.name_of(column, naming)
        for direction, extra in signs(word, sign, column) if sign else [(0, 0.0)]:
            found.append(Measure(column, direction, anchor, naming, distance, cost + extra, tokens))
    found.sort(key=lambda measure: measure.cost)
    return [measure for measure in found[: MAX_MEASURES + 1] if measure.cost < found[0].cost + 1.7]
