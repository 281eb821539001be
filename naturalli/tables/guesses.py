"""Where a claim had to guess which column, cell or unit was meant. Such a claim never stands behind a label."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import astuple

import numpy as np

from naturalli.tables import vocabulary as words
from naturalli.tables.claims import Claim
from naturalli.tables.columns import DATES, NUMBERS, TEXT, Column
from naturalli.tables.conditions import Condition
from naturalli.tables.headers import Naming
from naturalli.tables.linking import EXACT, MISSPELT, NUMBER, PARTIAL, Linked, Mention
from naturalli.tables.measures import TIME_ROLES, Measure, is_out_of_order, merit
from naturalli.tables.readings import common_rows, without
from naturalli.tables.values import convert
from naturalli.tables.words import TIME, WORD, Token, fold, stems, tokenize

_POINTS = stems("point percentage")
_PLACES = stems("place position pos")
_BULK = stems("largest biggest smallest larger bigger smaller")
_SIZES = _BULK | stems("greatest highest lowest")
_COUNTS = stems("number count frequency share proportion group")
_DENYING = words.NEGATION | stems("partly partially partial former ex almost awaiting")
_PLAIN_TIMES = stems("date day time timestamp datetime year s month season week period fiscal of and game match order")
_PLAIN_TIMES |= stems("original air airdate release broadcast")


def guesses(linked: Linked, claim: Claim, result: bool) -> Iterator[str]:
    yield from _links(linked, claim, result)
    yield from _roles(linked, claim)
    yield from _other_columns(linked, claim, result)
    yield from _spellings(linked, claim)
    in_percent = claim.kind.startswith("diff") and any(measure.column.unit == "percent" for measure in claim.measures)
    if in_percent and not result and not _POINTS.intersection(linked.keys):
        yield "it is not clear whether the difference is in percentage points or relative"


def _links(linked: Linked, claim: Claim, result: bool) -> Iterator[str]:
    conditions = claim.reading.conditions
    stated = claim.reading.quantities if claim.kind in ("sum", "avg", "median") else ()
    for measure in (*claim.measures, *(condition.measure for condition in conditions if condition.measure)):
        if not _is_evident(linked, measure) and not any(_has_unit(linked, measure.column, q.mention) for q in stated):
            yield f'the statement does not say which column "{linked.tokens[measure.anchor].text}" is about'
    for condition in conditions:
        said = linked.text(condition.start, condition.end)
        if condition.origin == MISSPELT or _is_other_name(linked, condition):
            yield f'"{said}" is not in the table, though "{condition.literal}" is'
        elif _is_unplaced(linked, condition, result):
            yield f'the statement does not say which column "{said}" belongs to'
        elif condition.origin == EXACT and (column := _heads(linked, claim, condition)):
            yield f'"{said}" is both a column and a value of {condition.column.name}, and may mean {column.name}'
        elif condition.origin == PARTIAL and (qualified := _qualified_cell(linked, condition)):
            yield f'"{said}" is only a part of "{qualified}"'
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
        names = [c for c in others if c.column.role != NUMBERS]
        if not names or ((is_subject or len(names) < len(others)) and common_rows(names).bit_count() > 1):
            yield f'the table has no row for "{linked.text(absent[0].start, absent[0].end)}"'
    for item in claim.uses:
        missing = words.QUALIFIERS.intersection(item.column.words) - {*linked.keys} if item.naming else None
        if missing and item.column.role == NUMBERS:
            yield f'the table has "{item.column.name}", which may not be what the statement means'
    for first, second in zip(conditions, conditions[1:], strict=False):
        adjacent = first.end == second.start and not linked.tokens[second.start].gap.strip()
        if adjacent and first.column is second.column and not first.rows & second.rows and not first.measure:
            yield f'no {first.column.name} is "{linked.text(first.start, second.end)}"'


def _is_unplaced(linked: Linked, condition: Condition, result: bool) -> bool:
    """A name that its column lacks is in its place only beside the header, or among others of its sort."""
    if condition.origin != "misplaced":
        return condition.origin in ("number", "date", "absent") and not _is_placed(linked, condition, result)
    if condition.naming and condition.naming.direct and condition.naming.share == 1 and abs(condition.distance) < 3:
        return False
    homes = [match.column for match in condition.mention.matches] if condition.mention else []
    return not any(home in homes for home in linked.table.counterparts(condition.column))


def _heads(linked: Linked, claim: Claim, condition: Condition) -> Column | None:
    """An unused column of amounts that the value's words name: "rain"."""
    unused = (c for c in linked.table.amounts if all(item.column is not c for item in claim.uses))
    unused = (c for c in unused if c.where("greater", "0") != condition.rows)
    whole = (condition.start, condition.end, 1, True)
    return next((c for c in unused if any(astuple(n) == whole for n in linked.namings[c.index])), None)


def _qualified_cell(linked: Linked, condition: Condition) -> str:
    """A cell that has the words but may deny them, as "not sent" does; or that has a code's letters, not its number."""
    column, said, end = condition.column, {*linked.keys[condition.start : condition.end]}, condition.end
    cut = end < linked.size and linked.tokens[end].gap in ("", "-") and linked.tokens[end].kind == NUMBER
    rows = linked.table.indices(column.where("eq", condition.literal))
    cells = (column.values[code] for code in np.unique(column.codes[rows]))
    tail = f" of {linked.text(condition.start, end).lower()}"  # the cost of sales is not sales
    doubted = (c for c in cells if _DENYING.intersection(c.keys) - said or (c.text[0].isupper() and tail in c.text))
    return next((cell.text for cell in (cells if cut else doubted)), "")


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
    plain = word in ("top", "bottom") and column.role == NUMBERS and measure.naming  # "the top three by weight"
    if word in words.MERIT and measure.sign != pointing * (merit(column) or bool(plain)):
        return False
    if measure.sign and is_out_of_order(word, column):
        return False
    if word in words.HEIGHT and _PLACES.intersection(column.words) and measure.sign == pointing:
        return False  # a higher place has a smaller number
    if column.role == "serial" and word in _BULK and table.amounts:
        return False  # "the largest order", where Order numbers the rows
    if measure.naming and _is_row_noun(column, measure.naming) and word not in words.TEMPORAL:
        return False
    if measure.naming:
        rivals = [
            c for c in table.measures if not c.view and c.index != column.index and _shares_name(linked, c, measure)
        ]
        return not rivals
    if column.role in TIME_ROLES:
        timed = {other.index for other in table.measures if other.role in (*TIME_ROLES, "clock")}
        ordinal = linked.tokens[measure.anchor].kind != WORD
        temporal = word in words.TEMPORAL or ((ordinal or word in words.AGE) and _PLAIN_TIMES.issuperset(column.words))
        return (
            temporal and timed <= {column.index} and (bool(timed) or linked.form(measure.anchor) in ("first", "last"))
        )
    return table.amounts == [column]


def _has_unit(linked: Linked, column: Column, mention: Mention) -> bool:
    """Whether a number's unit fits this column and no other."""
    units = (c for c in linked.table.measures if c.unit and mention.value.unit)
    return {c.index for c in units if convert(1, mention.value.unit, c.unit) is not None} == {column.index}


def _is_row_noun(column: Column, naming: Naming) -> bool:
    """The largest order is not the one with the largest order ID."""
    return naming.share < 1 and bool(words.ID_HEADERS.intersection(column.words))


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
    if condition.naming and _is_row_noun(column, condition.naming) and condition.test not in ("eq", "not_eq"):
        return False
    names_row = column in table.keys and condition.test == "eq" and condition.distance == -1 and condition.rows
    if condition.naming and (names_row or not any(_shares_name(linked, other, condition) for other in others)):
        return True  # "order 1003" is a row, though a column of dates is called Ordered
    if not condition.naming and column.role in TIME_ROLES and not _PLAIN_TIMES.issuperset(column.words):
        return column in table.keys  # when it was opened is not when it was closed
    if column.role in TIME_ROLES and all(other.role not in TIME_ROLES for other in others):
        return True
    if condition.mention and condition.mention.value.unit and column.unit:
        return _has_unit(linked, column, condition.mention)
    if condition.test == "eq" and condition.rows and not condition.naming:
        rivals = [other for other in others if other.role == column.role and not linked.namings[other.index]]
        if rivals and column.role in (NUMBERS, *TIME_ROLES) and column not in table.keys:
            return False  # that the row holds the value somewhere does not show that it is the one meant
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


def _roles(linked: Linked, claim: Claim) -> Iterator[str]:
    """A row's votes are its winner's, not its runner-up's."""
    conditions = claim.reading.conditions
    subject = min(conditions, key=lambda condition: condition.start, default=None)
    if subject and not subject.naming and subject.column.kind == TEXT and len(claim.uses) > 1:
        firsts = [c for c in linked.table.counterparts(subject.column) if c.index < subject.column.index]
        described = [item.column for item in claim.uses if item.column.role in (NUMBERS, TEXT) and item is not subject]
        if firsts and described and not any(c.column in firsts and c.naming for c in conditions):
            said = linked.text(subject.start, subject.end)
            yield f'"{said}" is under {subject.column.name}, and the row may be about its {firsts[0].name}'
    for condition in conditions if claim.kind.endswith("hop") else ():
        if condition.column is claim.measures[0].column and condition.origin == "number":
            yield f'"{condition.literal}" may be a bound or may pick a row'
    for rank in (condition for condition in conditions if condition.measure and condition.naming):
        if rank.distance < 0 and any(c.start == rank.end and c.column is linked.table.stored[0] for c in conditions):
            yield "it is not clear whether rows or columns are compared"
    ends = [quantity.mention.end for quantity in claim.reading.quantities]
    if claim.kind == "count" and linked.stop >> ends[0] & 1 and linked.form(ends[0]) != "of":
        if (claim.reading.quantities[0].mention.value.number or 0) > linked.table.size:
            yield "the statement does not say what its number counts"
    elif claim.kind in ("share", "portion", "part") and not {"of", "the"} & {*linked.keys[ends[0] : ends[0] + 2]}:
        yield "the statement does not say what the share is a share of"
    if claim.kind in ("count", "share", "portion", "part") and claim.negation >= ends[0]:
        yield f'no program reads what "{linked.tokens[claim.negation].text}" denies of the rows that are counted'
    if claim.kind == "frequent" and _is_size(linked, claim):
        yield f'the statement does not say which column "{linked.tokens[claim.anchor].text}" is about'
    if claim.kind == "lookup" and len(conditions) == 1 and conditions[0].column.role == NUMBERS:
        summing = words.TRIGGERS["sum"] | words.TRIGGERS["avg"] | words.SUPERLATIVE.keys()
        if summing.intersection(linked.keys) and conditions[0].test == "eq" and linked.table.size > 1:
            yield f"it is not clear whether the {conditions[0].column.name} of one row or of all is meant"


def _is_size(linked: Linked, claim: Claim) -> bool:
    """ "The largest team" has the most rows, but "the largest order" is one row."""
    grouped = linked.names[claim.focus[0].column.index] >> claim.anchor + 1 & 1
    return linked.keys[claim.anchor] in _SIZES and not grouped and _COUNTS.isdisjoint(linked.keys)


def _other_columns(linked: Linked, claim: Claim, result: bool) -> Iterator[str]:
    """A value that another column holds as well, or that stands nearer to another column's name."""
    conditions, found = claim.reading.conditions, claim.kind == "lookup" and claim.negation < 0 and result
    numbers = [condition for condition in conditions if condition.origin == "number" and condition.naming]
    for condition in conditions:
        others = [c for c in conditions if c.column is not condition.column and c.column.role != NUMBERS]
        rivals = [m for m in condition.mention.matches if m.quality == EXACT] if condition.mention else []
        if claim.kind == "count":  # "A played B twice", at home or away
            others = [c for c in others if all(m.column is not c.column for m in rivals)]
        rivals = [m for m in rivals if all(m.column is not each.column for each in (condition, *others))]
        held = any(m.column.where("eq", m.literal) & common_rows(others) for m in rivals)
        unplaced = held and not found and not condition.naming and condition.origin == EXACT
        unplaced = unplaced and claim.layout in ("joint", "either") and condition.column not in linked.table.keys
        crossed = condition in numbers and any(_is_nearer(linked, condition, other) for other in numbers)
        if unplaced or crossed:
            yield f'the statement does not say which column "{linked.text(condition.start, condition.end)}" belongs to'


def _is_nearer(linked: Linked, condition: Condition, other: Condition) -> bool:
    distance = abs(linked.naming(other.column, condition.start, condition.end)[1])
    return (
        distance < min(3, abs(condition.distance))
        and distance <= abs(other.distance)
        and "respectively" not in linked.keys
    )


def _spellings(linked: Linked, claim: Claim) -> Iterator[str]:
    """Numbers that are written in another way than the column's."""
    stated: list[tuple[Mention, Condition | Measure]] = [(c.mention, c) for c in claim.reading.conditions if c.mention]
    stated += [(quantity.mention, measure) for quantity in claim.reading.quantities for measure in claim.measures]
    for mention, item in stated:
        if mention.kind != NUMBER:
            continue
        column, value, said = item.column, mention.value, linked.text(mention.start, mention.end)
        after, at = linked.form(mention.end), mention.start
        glued = at and linked.tokens[at].gap in ("", "-") and linked.tokens[at - 1].kind == WORD
        if glued and not linked.names[column.index] >> at - 1 & 1:
            yield f'"{linked.text(at - 1, mention.end)}" is not in the table'
        if (
            column.role == "serial"
            and not column.unit
            and any(_has_unit(linked, own, mention) for own in linked.table.amounts)
        ):
            yield f'{column.name} numbers the rows, and "{said}" is in the unit of another column'
        if column.scale > 1 and value.unit and value.scale == 1 and abs(value.number or 0) <= 10 * column.bounds[1]:
            yield f'"{said}" may or may not be in the scale of {column.name}'
        counts = after in words.NEUTRAL - words.STOP - _POINTS and not linked.names[column.index] >> mention.end & 1
        if column.unit == "percent" and not value.unit and counts and isinstance(item, Condition):
            yield f'{column.name} holds percentages, and "{said}" is not one'
        token, cells = linked.tokens[mention.start], [cell for cell in column.values[:50] if cell.keys]
        parts = {cell.keys[0].count(":") for cell in cells}
        if isinstance(item, Condition) and column.kind == NUMBERS and token.key.count(":") not in parts:
            yield f'"{said}" is not written as {column.name} is'
        halves = [text.lower().rstrip(".").endswith("m") for text in (token.text, *(cell.text for cell in cells))]
        if token.kind == TIME and not halves[0] and any(halves) and (token.number or 0) < 13 * 60:
            yield f'"{said}" may be before or after noon'
        inside = column.kind == TEXT or not any(cell.keys[0][0].isdigit() for cell in cells)  # the 40 of "W40"
        if inside and not column.view and not item.naming and len(token.key) < 4 and column not in linked.table.keys:
            yield f'the statement does not say which column "{said}" belongs to'
