"""The parts that each mention can play: a condition on a column, or a quantity that is counted or computed.

Costs are rough guesses that guide the search. The ranker starts from them and learns the rest.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from naturalli.tables import vocabulary as words
from naturalli.tables.bounds import bound
from naturalli.tables.columns import DATES, NOTHING, NUMBERS, TEXT, Column
from naturalli.tables.headers import Naming, verbs_of
from naturalli.tables.linking import (
    CELL,
    DATE,
    EXACT,
    NUMBER,
    PAIR,
    PARTIAL,
    Linked,
    Mention,
    span,
)
from naturalli.tables.measures import Measure, measures, signs
from naturalli.tables.programs import OPPOSITE, Program, mirrored
from naturalli.tables.values import convert, is_year, show
from naturalli.tables.words import ORDINAL, TIME, stem, stems

MAX_OPTIONS = 4
_OTHERS = stems("any all every other anyone anybody everyone anything rest")


@dataclass(slots=True, eq=False)
class Condition:
    """Picks rows: by a test on a cell, or (with a measure) by rank."""

    column: Column
    test: str  # one of TESTS, or a function such as "argmax"
    literal: str
    origin: str  # how it was linked
    start: int
    end: int
    tokens: int
    cost: float
    rows: int = 0  # of the whole table; unset for one that picks by rank
    naming: Naming | None = None
    distance: int = 0
    mention: Mention | None = None
    measure: Measure | None = None
    negation: int = 0  # the token that negates it
    upper: str = ""  # the exclusive end of a range that starts at the literal
    others: tuple[Condition, ...] = ()  # "or" these

    @property
    def simple(self) -> bool:
        return not (self.measure or self.upper or self.others)

    def narrow(self, rows: Program) -> Program:
        name = self.column.name
        if self.measure:
            return (self.test, rows, name, self.literal) if self.literal else (self.test, rows, name)
        program: Program = (f"filter_{self.test}", rows, name, self.literal)
        if self.upper:
            program = ("filter_less", program, name, self.upper)
        for other in self.others:
            program = ("union", program, other.narrow(rows))
        return program


@dataclass(slots=True, eq=False)
class Quantity:
    """A number that is compared with a count, a sum or the like."""

    mention: Mention
    test: str  # one of TESTS, or "about"
    tokens: int
    cost: float


@dataclass(slots=True)
class Slot:
    """A mention or a superlative, with the parts it can play and the cost of leaving it out."""

    start: int
    tokens: int
    skip: float
    options: list[Condition | Quantity] = field(default_factory=list)


def slots(linked: Linked) -> list[Slot]:
    found = []
    for mention in linked.mentions:
        conditions = _cell_conditions(linked, mention) + _ordered_conditions(linked, mention)
        conditions = sorted(conditions, key=lambda condition: condition.cost)[:MAX_OPTIONS]
        conditions += _negated(linked, mention, conditions[:2]) + _by_rank(linked, mention)
        slot = Slot(mention.start, mention.tokens, _skip_cost(linked, mention), list(conditions))
        if mention.kind == NUMBER and linked.tokens[mention.start].kind != ORDINAL:
            slot.options.append(_quantity(linked, mention))
        found.append(slot)
    for at, sign in superlatives(linked):
        options = [_extreme(measure, at, "") for measure in measures(linked, at, sign)]
        loose = linked.keys[at] in words.LOOSE_OPERATORS or linked.named >> at & 1
        found.append(Slot(at, 1 << at, 0.0, [_dearer(option, 0.8 if loose else 0.0) for option in options]))
    return sorted(found + _implied(linked), key=lambda slot: slot.start)


def superlatives(linked: Linked) -> list[tuple[int, int]]:
    """Each superlative's position and direction. "More than any other" is one too."""
    found = [
        (at, words.SUPERLATIVE[linked.keys[at]])
        for at in linked.operators(words.SUPERLATIVE)
        if not (linked.form(at - 1) == "at" and linked.keys[at] in ("least", "most"))
        and not (at == 0 and linked.keys[at] == "most" and linked.form(1) != "recent")
        and not (linked.keys[at] in ("win", "final") and (linked.named | linked.valued) >> at & 1)
    ]
    for at in linked.operators(words.COMPARATIVE):
        than = next((later for later in range(at + 1, linked.size) if linked.keys[later] == "than"), at)
        if _OTHERS.intersection(linked.keys[than + 1 : than + 3]):
            found.append((at, words.COMPARATIVE[linked.keys[at]]))
    return found


def _dearer(condition: Condition, cost: float) -> Condition:
    condition.cost += cost
    return condition


def _skip_cost(linked: Linked, mention: Mention) -> float:
    content = mention.tokens & ~linked.stop
    if not content & ~linked.captioned or not content & ~linked.named:
        return 0.5
    if mention.kind != CELL:
        return 1.5 if linked.tokens[mention.start].kind == ORDINAL or linked.keys[mention.start] == "may" else 2.5
    key = linked.keys[mention.start]
    if mention.end - mention.start == 1 and (key in words.OPERATORS or key in words.NEUTRAL):
        return 0.5
    written_as_name = linked.tokens[mention.start].text[0].isupper()
    return 0.6 + written_as_name + 2.4 * max(match.share for match in mention.matches)


def _condition(
    linked: Linked, mention: Mention, column: Column, test: str, literal: str, origin: str, cost: float, extra: int = 0
) -> Condition:
    naming, distance = linked.naming(column, mention.start, mention.end)
    tokens = mention.tokens | extra | linked.name_of(column, naming)
    rows = column.where(test, literal)
    return Condition(
        column, test, literal, origin, mention.start, mention.end, tokens, cost, rows, naming, distance, mention
    )


def _remoteness(condition: Condition) -> float:
    """From 0, for a value beside its column's whole name, to 1 if the column is not named."""
    if not condition.naming:
        return 1.0
    return min(
        0.9, 0.1 * (abs(condition.distance) - 1) + 0.3 * (1 - condition.naming.share) + 0.7 * (not condition.distance)
    )


def _cell_conditions(linked: Linked, mention: Mention) -> list[Condition]:
    found = []
    for match in mention.matches:
        if match.quality == PARTIAL and mention.kind == NUMBER and _is_part_of_code(linked, mention, match.column):
            continue
        cost = (0.0 if match.quality == EXACT else 0.3) + 0.6 * (1 - match.share) + 0.5 * (mention.kind == NUMBER)
        condition = _condition(linked, mention, match.column, "eq", match.literal, match.quality, cost)
        if len(mention.matches) > 1 and _is_object(linked, condition):
            condition.origin, condition.cost = "object", condition.cost + 1.5
        if condition.rows and not (mention.kind == NUMBER and match.column.kind == NUMBERS):
            found.append(_dearer(condition, (0.8 if mention.kind == NUMBER else 0.3) * _remoteness(condition)))
    if mention.kind != NUMBER and any(condition.origin == EXACT for condition in found):
        found += _misplaced(linked, mention, next(c for c in found if c.origin == EXACT))
    if mention.kind == PAIR and not any(condition.origin != PARTIAL for condition in found):
        for column in linked.table.stored:
            if (
                any("-" in key or "/" in key for value in column.values[:4] for key in value.keys)
                and column.kind != DATES
            ):
                condition = _condition(linked, mention, column, "eq", mention.value.text, "absent", 0.6)
                if not condition.rows:
                    found.append(_dearer(condition, 0.5 * _remoteness(condition)))
    return found


def _is_part_of_code(linked: Linked, mention: Mention, column: Column) -> bool:
    """ "Three patients" are not the patient P03."""
    counts = linked.names[column.index] >> mention.end & 1
    return column in linked.table.keys and bool(counts or linked.tokens[mention.start].text.isalpha())


def _is_object(linked: Linked, condition: Condition) -> bool:
    """In "the manager of Ann", "manages Ann" and "Ann's manager", Ann is not the manager."""
    naming = condition.naming
    if not naming or condition.column.kind != TEXT or naming.share < 1:
        return False
    if condition.distance == 1:
        return linked.tokens[condition.end - 1].text.endswith(("'s", "’s"))
    verb = linked.keys[naming.end - 1] in verbs_of(condition.column.words[-1])
    between = [key for key in linked.keys[naming.end : condition.start] if key != "the"]
    return condition.distance < 0 and between == ([] if verb else ["of"])


def _misplaced(linked: Linked, mention: Mention, match: Condition) -> list[Condition]:
    """A value said to be in a column that does not hold it: "her deputy is Carol", where Carol is only a manager."""
    found = []
    for column in linked.table.stored:
        naming, distance = linked.naming(column, mention.start, mention.end)
        near = naming and naming.share > 0.7 and distance and -4 <= distance <= 3 and column.kind == match.column.kind
        describes = (column in linked.table.keys or not column.index) and (  # "the Oslo stores"
            distance == 1 or (near and column not in linked.table.counterparts(match.column))
        )
        if (
            near
            and not describes
            and not column.is_flag
            and all(other.column is not column for other in mention.matches)
        ):
            cost = 0.6 + 0.1 * abs(distance) + 0.7 * (match.naming is not None and abs(match.distance) <= abs(distance))
            found.append(_condition(linked, mention, column, "eq", match.literal, "misplaced", cost))
    return [condition for condition in found if not condition.rows and not _is_object(linked, condition)]


def _ordered_conditions(linked: Linked, mention: Mention) -> list[Condition]:
    """A number or a date, tested against each column that it could belong to."""
    if mention.kind not in (NUMBER, DATE):
        return []
    test, extra, word = bound(linked, mention)
    fraction = mention.value.unit == "percent" and linked.keys[mention.start] in ("half", "a")
    token, value, found = linked.tokens[mention.start], mention.value, []
    for column in linked.table.measures:
        dated = column.kind == DATES
        if (
            dated != (mention.kind == DATE)
            and not (dated and is_year(token))
            or (column.view == "year" and is_year(token))
        ):
            continue
        if (fraction and column.unit != "percent") or not fits(mention, column):
            continue
        if column.view and (column.view == "year" or not linked.namings[column.index]):
            continue
        tests = [(test, 0.0)] + [("eq", 1.0)] * (test != "eq" and extra != 0)
        if word and not dated:
            turns = signs(word, 1, column)
            tests[:1] = [(test if sign > 0 else mirrored(test), cost) for sign, cost in turns]
        for literal in [value.text] if dated or token.kind == TIME else _literals(mention, column):
            for each, cost in tests:
                used = extra if each != "eq" else 0
                condition = _condition(linked, mention, column, each, literal, mention.kind, cost, used)
                if is_year(token) and each == "eq" and token.key.endswith("0") and f"{token.text}s" in linked.statement:
                    condition.test, condition.upper = "greater_eq", str(int(token.key) + 10)
                    condition.rows = column.where("greater_eq", literal) & column.where("less", condition.upper)
                condition.cost += _implausibility(condition, is_year(token)) + 0.5 * bool(column.view)
                if condition.cost < 2.6:
                    found.append(condition)
    return found


def fits(mention: Mention, column: Column) -> bool:
    """Half of the votes is not 50 votes."""
    return mention.value.unit != "percent" or column.unit == "percent" or column.bounds[1] <= 200


def _literals(mention: Mention, column: Column) -> list[str]:
    """The number in the column's unit and scale."""
    value = mention.value
    number = convert(value.number or 0.0, value.unit, column.unit)
    if value.unit == "percent" and not column.unit and -1 <= column.bounds[0] < column.bounds[1] <= 1:
        return [show((number or 0.0) / 100)]
    return [] if number is None else [show(number / scale_of(column, mention))]


def scale_of(column: Column, mention: Mention) -> float:
    """1,000,000 if the statement says "million" and the column counts in millions; otherwise 1."""
    number = abs(mention.value.number or 0.0)
    scale = column.scale if column.scale > 1 else mention.value.scale
    return scale if scale > 1 and number > column.bounds[1] * scale**0.5 else 1.0


def _implausibility(condition: Condition, year: bool) -> float:
    column = condition.column
    if column.kind == DATES:
        return 0.3 * _remoteness(condition) + 0.4 * (not condition.rows)
    if year and column.role == "years":
        return 0.3 * _remoteness(condition) + 0.5 * (not condition.rows)
    low, high = column.bounds
    number = float(condition.literal) if ":" not in condition.literal else (low + high) / 2
    outside = not low - abs(low) / 2 - 1 <= number <= high + abs(high) / 2 + 1
    missed = not condition.rows or (condition.test != "eq" and not low <= number <= high)
    small = number.is_integer() and abs(number) < 20
    return (1.5 if small else 1.0) * _remoteness(condition) + 0.7 * missed + 0.7 * outside


def _quantity(linked: Linked, mention: Mention) -> Quantity:
    test, extra, _ = bound(linked, mention)
    before = mention.start - 1
    if test == "eq" and linked.form(before) in words.TRIGGERS["about"]:
        test, extra = "about", 1 << before
    elif (
        test == "eq"
        and mention.value.unit == "percent"
        and linked.form(mention.end) == "of"
        and mention.end > before + 2
    ):
        test = "about"  # "a third of"
    elif linked.form(before) in words.TRIGGERS["only"]:
        extra |= 1 << before
    cost = 2.0 if is_year(linked.tokens[mention.start]) else 0.3
    later = linked.forms[mention.end : mention.end + 4]
    if (
        "of" in later[:2]
        and "<number>" in later
        or "of" in linked.forms[max(0, before - 1) : before + 1]
        and "<number>" in linked.forms[max(0, before - 3) : before]
    ):
        cost -= 0.4  # "4 of the 5"
    return Quantity(mention, test, mention.tokens | extra, cost)


def _negated(linked: Linked, mention: Mention, conditions: list[Condition]) -> list[Condition]:
    earlier = [at for at in _narrow_negations(linked) if at < mention.start]
    between = [other for other in linked.mentions if earlier and earlier[-1] < other.start < mention.start]
    if not earlier or len(between) > 1 or linked.keys[earlier[-1]] in ("nobody", "nothing", "none"):
        return []
    word = 1 << earlier[-1]
    found = []
    for plain in conditions:
        if plain.simple and not plain.tokens & word:
            cost, extra = plain.cost + 0.3 + 0.4 * len(between), plain.tokens | word
            found.append(
                _condition(
                    linked, mention, plain.column, OPPOSITE[plain.test], plain.literal, plain.origin, cost, extra
                )
            )
            found[-1].negation = word
    return found


def _narrow_negations(linked: Linked) -> list[int]:
    """Those that may negate one value. "Not all" negates a whole claim."""
    wide = words.TRIGGERS["all"] | words.TRIGGERS["only"]
    return [at for at in negations(linked) if linked.form(at + 1) not in wide and not _bounds_number(linked, at)]


def _bounds_number(linked: Linked, at: int) -> bool:
    return linked.forms[at + 2 : at + 4] == ["than", "<number>"] and linked.keys[at + 1] in words.COMPARATIVE


def negations(linked: Linked) -> list[int]:
    other_than = [at for at, key in enumerate(linked.keys) if key == "other" and linked.form(at + 1) == "than"]
    return sorted(linked.operators(words.NEGATION) + other_than)


def _extreme(measure: Measure, start: int, rank: str, prefix: str = "nth_", extra: int = 0) -> Condition:
    name = "argmax" if measure.sign > 0 else "argmin"
    if rank == "1":
        rank = ""
    tokens = measure.tokens | extra
    test = prefix + name if rank else name
    first, last = sorted((start, measure.anchor))
    condition = Condition(measure.column, test, rank, "rank", first, last + 1, tokens, measure.cost)
    return replace(condition, naming=measure.naming, distance=measure.distance, measure=measure)


def _by_rank(linked: Linked, mention: Mention) -> list[Condition]:
    """ "The second highest", "the third game", "the top five"."""
    at, number = mention.start, mention.value.number
    if mention.kind != NUMBER or not number or not number.is_integer() or not 0 < number <= linked.table.size:
        return []
    rank, after = mention.value.text, at + 1 + (linked.form(at + 1) == "to")
    if linked.tokens[at].kind == ORDINAL:
        if linked.form(after) in words.SUPERLATIVE and linked.form(after) not in words.LOOSE_OPERATORS:
            ranked = measures(linked, after, words.SUPERLATIVE[linked.keys[after]])
            return [_extreme(measure, at, rank, extra=mention.tokens) for measure in ranked]
        return [_dearer(_extreme(measure, at, rank), 0.5) for measure in measures(linked, at, -1, temporal=True)[:2]]
    for anchor in (at - 1, at + 1):
        form = linked.form(anchor)
        if (form in words.SUPERLATIVE or form == "first") and form not in words.LOOSE_OPERATORS | {"least", "most"}:
            ranked = measures(linked, anchor, words.SUPERLATIVE.get(form, -1))[:3]
            return [_extreme(measure, at, rank, "n_", mention.tokens) for measure in ranked]
    return []


def _reaches(linked: Linked, negation: int, naming: Naming) -> bool:
    """The "no" of "no order is late" is about the orders."""
    between = {*linked.keys[negation : naming.start]}
    if linked.keys[negation] in ("neither", "nor"):
        return naming.start == negation + 1
    return 0 < naming.start - negation <= 4 and not (between & {"no", "none"} and between & {"be", "have"})


def _is_had(linked: Linked, column: Column, naming: Naming) -> bool:
    """ "Has an owner" and "has no owner", where no owner is named; "was shipped", where some rows have no such date."""
    valued = any(match.column is column for mention in linked.mentions for match in mention.matches)
    follows = linked.valued & span(naming.end, naming.end + 2) or linked.form(naming.end) == "of"
    article, verb = linked.form(naming.start - 1), linked.form(naming.start - 2)
    had = article in ("no", "without") or (article in ("a", "any") and verb in ("have", "with", "without"))
    undated = column.kind == DATES and column.filled.bit_count() < linked.table.size
    if undated and linked.tokens[naming.end - 1].text.endswith("ed"):
        had = not any(mention.kind == DATE for mention in linked.mentions) and not linked.operators(words.TEMPORAL)
    return had and naming.share > 0.7 and column.index > 0 and not (valued or follows)


def _implied(linked: Linked) -> list[Slot]:
    """Values that a column's name implies: "has no wins" is 0, "won a medal" is over 0, "is remote" is yes."""
    found = []
    for column in linked.table.stored:
        for naming in linked.namings[column.index][:1]:
            negation = sum(1 << at for at in _narrow_negations(linked) if _reaches(linked, at, naming))
            if linked.keys[max(0, naming.start - 2) : naming.start] == ["out", "of"]:
                negation = 1 << naming.start - 2
            if column.kind == NUMBERS and column.bounds[0] == 0:
                had = (linked.form(naming.start - 1), linked.form(naming.end)) == ("have", "|")
                if not (negation or had) and linked.form(naming.start - 1) not in ("a", "any"):
                    continue
                test, literal = "eq" if negation else "greater", "0"
            elif column.is_flag:
                test, literal = "eq", _answer(column, not negation)
            elif column.kind in (TEXT, DATES) and _is_had(linked, column, naming):
                test, literal = "eq" if negation else "not_eq", NOTHING
            else:
                continue
            cost = 0.9 if test == "greater" else 0.2
            condition = Condition(
                column, test, literal, "implied", naming.start, naming.end, naming.tokens | negation, cost,
                column.where(test, literal), naming, negation=negation,
            )  # fmt: skip
            found.append(Slot(naming.start, naming.tokens, 0.0, [condition]))
        for at, token in enumerate(linked.tokens) if column.is_flag else ():  # "unpaid"
            if token.key.startswith("un") and (stem(token.text[2:]),) == column.words:
                literal, word = _answer(column, False), 1 << at
                rows, denial = column.where("eq", literal), Naming(at, at + 1, 1.0, True)
                condition = Condition(column, "eq", literal, "implied", at, at + 1, word, 0.0, rows, denial)
                found.append(Slot(at, word, 3.0, [condition]))
    return found


def _answer(column: Column, yes: bool) -> str:
    """Yes or no, as the column spells it."""
    spelt = (value.text for value in column.values if set(value.keys) & (words.YES if yes else words.NO))
    return next(spelt, "yes" if yes else "no")
