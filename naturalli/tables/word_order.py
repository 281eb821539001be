"""Where a claim uses every word of a statement, but not in the part that the order of the words gives it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from naturalli.tables import vocabulary as words
from naturalli.tables.claims import Claim
from naturalli.tables.columns import NUMBERS, TEXT
from naturalli.tables.conditions import Condition
from naturalli.tables.linking import CELL, DATE, Linked, span
from naturalli.tables.readings import parallel, without
from naturalli.tables.values import UNITS
from naturalli.tables.words import ORDINAL, stems

_LISTS = stems("and or nor but while whereas well plus then")
_OTHER_WAY = {
    "from": stems("to destination arrival recipient receiver buyer payee importer"),
    "to": stems("from origin source departure sender seller supplier payer exporter donor"),
}
_AGGREGATES = ("sum", "avg", "median", "cell", "portion")


def misreadings(linked: Linked, claim: Claim, result: bool) -> Iterator[str]:
    yield from _quantifiers(linked, claim)
    yield from _lists(linked, claim)
    yield from _quantities(linked, claim)
    yield from _bounds(linked, claim)
    yield from _directions(linked, claim)
    yield from _ranks(linked, claim, result)


def _said(linked: Linked, condition: Condition) -> str:
    return linked.text(condition.start, condition.end)


def _is_one_row(linked: Linked, condition: Condition) -> bool:
    return condition.column in linked.table.keys and condition.test == "eq" and condition.rows.bit_count() == 1


def _quantifiers(linked: Linked, claim: Claim) -> Iterator[str]:
    """ "All A are B" is not "all B are A", and "only A has B" is not "A has only B"."""
    at, kind = claim.anchor, claim.kind
    if kind not in ("all", "most", "all only", "only", "one"):
        return
    later = sorted((c for c in claim.reading.conditions if c.end > at), key=lambda condition: condition.start)
    leads = bool(later) and later[0] in claim.focus
    definite = linked.form(at - 1) == "the" or linked.tokens[at - 1].text.endswith(("'s", "’s"))
    if kind in ("all", "most"):
        before = linked.keys[at : later[0].start] if later else []
        said_of_all = {"be", "have"} & {*before} and not {"that", "who", "which"} & {*before}
        wrong = at < 2 and leads and not said_of_all and any(c.column is not later[0].column for c in later)
        wrong |= kind == "most" and definite and linked.keys[at] == "most"
    elif kind == "all only":
        wrong = definite or (bool(later) and not leads and not later[0].naming)
    elif kind == "only":
        adjacent = leads and not span(at + 1, max(at + 1, later[0].start)) & ~(linked.stop | linked.named)
        wrong = linked.keys[at] == "only" and not definite and not adjacent
        wrong |= any(_is_one_row(linked, c) for c in without(claim.reading.conditions, *claim.focus))
    else:
        wrong = linked.keys[at] == "only" and not definite and linked.form(at + 1) not in ("<number>", "a")
    if wrong:
        yield f'it is not clear what "{linked.tokens[at].text}" applies to'
    for target in claim.focus if kind == "all only" else ():
        if len(set(target.column.groups[linked.table.indices(target.rows)])) > 1 or target.origin == "partial":
            if target.test == "eq" and target.mention and target.mention.kind == CELL:
                yield f'{target.column.name} holds more than "{_said(linked, target)}" in some rows'
        elif any("," in target.column.value(row).text for row in linked.table.indices(target.rows)[:1]):
            yield f'{target.column.name} lists more than "{_said(linked, target)}"'


def _lists(linked: Linked, claim: Claim) -> Iterator[str]:
    """In "A is 5 km from B", A and B are no list."""
    if claim.layout not in ("each", "either") or claim.kind.startswith(("greater", "same", "all ")):
        return
    members = parallel(claim.reading.conditions)[0]
    for first, second in pairwise(members):
        gaps = "".join(token.gap for token in linked.tokens[first.end : second.start + 1])
        if not (_LISTS.intersection(linked.keys[first.end : second.start]) or {*gaps} & {*",;&/"}):
            yield f'no program relates "{_said(linked, first)}" to "{_said(linked, second)}"'
    named = linked.named & claim.tokens
    together = [at for at in linked.operators(words.TRIGGERS["sum"]) if not (named | linked.captioned) >> at & 1]
    if claim.layout == "each" and claim.kind in ("lookup", "cell") and together:
        yield f'no program accounts for "{linked.tokens[together[0]].text}"'


def _quantities(linked: Linked, claim: Claim) -> Iterator[str]:
    """ "Two planets" is a count and "five years" may be none, whatever else could be added up or counted."""
    table = linked.table
    for value in (c for c in claim.reading.conditions if c.origin == "number" and c.column.role == NUMBERS):
        if (linked.row_nouns & ~linked.names[value.column.index]) >> value.end & 1 and value.distance != -1:
            yield f'"{_said(linked, value)}" may count rows or be a value of {value.column.name}'
    for quantity in claim.reading.quantities[:1]:
        mention, said = quantity.mention, linked.text(quantity.mention.start, quantity.mention.end)
        noun = mention.end + 2 * (linked.keys[mention.end : mention.end + 2] == ["of", "the"])
        measured = sum({linked.names[measure.column.index] for measure in claim.measures})
        of_rows = (linked.row_nouns & ~measured) >> noun & 1 and not mention.value.unit.replace("percent", "")
        heads_column = any(linked.names[column.index] & mention.tokens for column in table.periods)
        if (claim.kind in _AGGREGATES and of_rows) or heads_column:
            yield f'the statement does not say that "{said}" is an amount'
        describes = linked.row_nouns << 2 >> mention.start & 1 and linked.form(mention.start - 1) in words.COMPARATIVE
        if claim.kind in ("count", "all of") and describes:  # "patients over 65"
            yield f'the statement does not say which column "{said}" belongs to'
        if claim.kind == "count" and (unit := UNITS.get(mention.value.unit)):
            one_row = any(_is_one_row(linked, c) for c in claim.reading.conditions)
            if one_row or any(column.unit and UNITS[column.unit][0] == unit[0] for column in table.amounts):
                yield f'"{said}" may count rows or give a length of time'


def _bounds(linked: Linked, claim: Claim) -> Iterator[str]:
    """Half of a range, a deadline read as a date, or the size of a change read as a value."""
    conditions = claim.reading.conditions
    for condition in (c for c in conditions if c.mention and c.mention.kind != CELL):
        before = linked.form(condition.start - 1)
        opened = any(other.column is condition.column and other.test == "greater_eq" for other in conditions)
        half = condition.test == "less_eq" and before == "to" and linked.form(condition.start - 2) != "up"
        deadline = condition.origin == DATE and before == "by" and condition.test == "eq"
        step = "by" in linked.keys[max(0, condition.start - 3) : condition.start] and condition.column.role == NUMBERS
        if (half and not opened) or deadline or (step and linked.where(words.CHANGE) & span(0, condition.start)):
            yield f'it is not clear how "{_said(linked, condition)}" bounds {condition.column.name}'


def _directions(linked: Linked, claim: Claim) -> Iterator[str]:
    """What came from Oslo did not go there."""
    for condition in (c for c in claim.reading.conditions if c.column.kind == TEXT and not c.measure):
        word = linked.form(condition.start - 1 - (linked.form(condition.start - 1) == "the"))
        if _OTHER_WAY.get(word, frozenset()).intersection(condition.column.words):
            yield f'"{word} {_said(linked, condition)}" does not fit the column {condition.column.name}'


def _ranks(linked: Linked, claim: Claim, result: bool) -> Iterator[str]:
    """ "The cheapest starter" and "second among the juniors" rank a part of the table."""
    conditions = claim.reading.conditions
    for rank in (c for c in conditions if c.measure and claim.kind == "rank" and not result):
        asserted = [c for c in claim.focus if not c.measure]
        for group in asserted if len(asserted) > 1 else ():
            among = "among" in linked.keys[max(0, group.start - 2) : group.start]
            if (among or group.start == rank.end) and group.rows.bit_count() > 1:
                yield f'it is not clear whether all rows or those of "{_said(linked, group)}" are ranked'
    for place in conditions if claim.kind == "lookup" and not result else ():
        if linked.tokens[place.start].kind != ORDINAL or place.column.kind != NUMBERS or place.measure:
            continue
        for group in without(conditions, place):
            if group.start > place.start and group.rows.bit_count() > 1 and group.column.kind != NUMBERS:
                yield f'it is not clear whether all rows or those of "{_said(linked, group)}" are ranked'
