"""The programs that one reading of a clause can mean. Trigger words switch each kind of claim on."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from naturalli.tables import vocabulary as words
from naturalli.tables.columns import NUMBERS, Column
from naturalli.tables.conditions import Condition, Quantity, negations, superlatives
from naturalli.tables.linking import Linked
from naturalli.tables.measures import Measure, measures
from naturalli.tables.programs import ALL_ROWS, Program, conjoin
from naturalli.tables.readings import Conditions, Reading, common_rows, layouts, rows_of, without


@dataclass(slots=True, eq=False)
class Claim:
    """A program, and the words that it accounts for."""

    kind: str
    program: Program
    reading: Reading
    cost: float = 0.0
    tokens: int = 0  # besides the reading's
    layout: str = "joint"
    anchor: int = -1  # its trigger word
    measures: tuple[Measure, ...] = ()
    focus: Conditions = ()  # what is asserted, as against what picks the rows
    negation: int = -1
    parts: tuple[Claim, ...] = ()  # of a statement with two clauses

    @property
    def uses(self) -> tuple[Condition | Measure, ...]:
        """What reads a column."""
        return (*self.reading.conditions, *self.measures)


class Clause:
    """A stretch of a statement, and the trigger words in it."""

    def __init__(self, linked: Linked, tokens: int) -> None:
        self.linked, self.tokens = linked, tokens
        self.triggers = {name: self.within(linked.operators(keys)) for name, keys in words.TRIGGERS.items()}
        self.comparatives = self.within(linked.operators(words.COMPARATIVE))
        self.negations = self.within(negations(linked))
        self.superlatives = [(at, sign) for at, sign in superlatives(linked) if tokens >> at & 1]
        self._measures: dict[tuple[int, int], list[Measure]] = {}
        self._named: dict[int, list[Measure]] = {}

    def within(self, places: list[int]) -> list[int]:
        return [at for at in places if self.tokens >> at & 1]

    def trigger(self, name: str, reading: Reading) -> int:
        """The first trigger word of a kind that the reading has not used, else any, else -1."""
        places = self.triggers[name]
        return next((at for at in places if not reading.tokens >> at & 1), places[0] if places else -1)

    def measures(self, anchor: int, sign: int = 0) -> list[Measure]:
        if (anchor, sign) not in self._measures:
            self._measures[anchor, sign] = measures(self.linked, anchor, sign)
        return self._measures[anchor, sign]

    def named(self, anchor: int, reading: Reading) -> list[Measure]:
        """Columns of any type that are named near a word, and that no condition tests."""
        if anchor not in self._named:
            found = []
            for column in (c for c in self.linked.table.columns if c.view in ("", "year")):
                naming, distance = self.linked.naming(column, anchor, anchor + 1)
                if column.view and self.linked.form(anchor + 1) == "year":
                    found.append(Measure(column, 0, anchor, naming, 1, 0.2, 3 << anchor))
                elif naming and not column.view:
                    cost = 0.1 * min(abs(distance), 8) + 0.3 * (distance < 0) + 0.5 * (1 - naming.share)
                    found.append(Measure(column, 0, anchor, naming, distance, cost, naming.tokens | 1 << anchor))
            self._named[anchor] = sorted(found, key=lambda measure: measure.cost)
        tested = [condition.column for condition in reading.conditions if condition.test == "eq"]
        return [measure for measure in self._named[anchor] if measure.column not in tested][:3]


def bit(at: int) -> int:
    return 1 << at if at >= 0 else 0


def holds(quantifier: str, rows: Program, target: Condition) -> Program:
    """That any, all or most of the rows meet a condition."""
    if target.simple:
        return (f"{quantifier}_{target.test}", rows, target.column.name, target.literal)
    met = target.narrow(rows)
    if quantifier == "any":
        return ("exists", met)
    if quantifier == "all":
        return ("and", ("exists", rows), ("eq", ("count", met), ("count", rows)))
    return ("greater", ("percent", ("count", met), ("count", rows)), "50")


def lookup(conditions: Conditions, rows: Program = ALL_ROWS) -> Program:
    """That some row meets every condition. The last test that can fail is written as the one asserted."""
    tests = [condition for condition in conditions if not condition.measure]
    if not tests:
        return ("exists", rows_of(conditions, rows))
    target = tests[-1]
    if len(tests) > 1 and (rows is ALL_ROWS and not common_rows(tests[:-1])):
        target = next((c for c in reversed(tests) if common_rows(without(conditions, c))), target)
    return holds("any", rows_of(without(conditions, target), rows), target)


def plain_claims(clause: Clause, reading: Reading) -> Iterator[Claim]:
    """Claims about rows, with no quantity to account for."""
    if not reading.conditions:
        yield from _uniform(clause, reading, "joint", [()])
        return
    for layout, branches in layouts(reading.conditions).items():
        if any(condition.measure for condition in reading.conditions):
            yield from _ranked(clause, reading, layout, branches)
        else:
            cost = 0.9 * (len(reading.conditions) == 1) + 0.7 * (layout == "either")
            yield Claim("lookup", conjoin(*map(lookup, branches)), reading, cost, layout=layout)
            yield from _range(clause, reading)
            yield from _frequent(clause, reading, layout, branches)
            yield from _only(clause, reading, layout, branches)
        yield from _quantified(clause, reading, layout, branches)
        yield from _uniform(clause, reading, layout, branches)


def _ranked(clause: Clause, reading: Reading, layout: str, branches: list[Conditions]) -> Iterator[Claim]:
    """ "Of the home games, the one with the highest attendance was in May": scope, rank, then what is asserted."""
    shared = [c for c in branches[0] if not c.measure and c.rows.bit_count() > 1 and all(c in b for b in branches)]
    scopes: list[Conditions] = [(), *((condition,) for condition in shared[:3])]
    for scope in scopes + [tuple(shared)] * (len(shared) > 1):
        programs, focus = [], without(reading.conditions, *scope)
        for branch in branches:
            asserted = tuple([c for c in branch if not c.measure and c not in scope])
            ranks = [c for c in branch if c.measure]
            if not asserted and len(ranks) < 2:
                break
            rows = rows_of(scope)
            if len(ranks) == 1:
                programs.append(lookup(asserted, ranks[0].narrow(rows)))
            else:
                both = [("exists", ("intersection", *(rank.narrow(rows) for rank in ranks[:2])))]
                programs += [lookup(asserted, rank.narrow(rows)) for rank in ranks] if asserted else both
        else:
            if programs:
                yield Claim("rank", conjoin(*programs), reading, 0.3 * len(scope), layout=layout, focus=focus)
    yield from _grouped(clause, reading, layout, branches[0])


def _grouped(clause: Clause, reading: Reading, layout: str, conditions: Conditions) -> Iterator[Claim]:
    """ "North has the highest total sales", where North has many rows."""
    ranks = [condition for condition in conditions if condition.measure]
    if layout != "joint" or len(ranks) > 1 or ranks[0].literal or ranks[0].column.kind != NUMBERS:
        return
    for subject in conditions:
        if subject.test == "eq" and subject.origin != "number" and _repeats(subject.column):
            rows = rows_of(without(conditions, subject, *ranks))
            for name in ("sum", "avg"):
                anchor = clause.trigger(name, reading)
                if anchor >= 0 or (name == "sum" and subject.rows.bit_count() > 1):
                    group = (f"{ranks[0].test[3:]}_{name}_group", rows, subject.column.name, ranks[0].column.name)
                    program, cost = holds("any", group, subject), 0.2 if anchor >= 0 else 0.8
                    yield Claim(f"group {name}", program, reading, cost, bit(anchor), anchor=anchor, focus=(subject,))


def _range(clause: Clause, reading: Reading) -> Iterator[Claim]:
    """ "Ages range from 20 to 64"."""
    anchor = clause.trigger("range", reading)
    for low, high in pairwise(reading.conditions) if anchor >= 0 else ():
        if (low.test, high.test) == ("greater_eq", "less_eq") and low.column is high.column:
            rows, name = rows_of(without(reading.conditions, low, high)), low.column.name
            ends = (("any_eq", (end, rows, name), name, c.literal) for end, c in (("argmin", low), ("argmax", high)))
            yield Claim("range", conjoin(*ends), reading, -0.5, bit(anchor), anchor=anchor, focus=(low, high))


def _repeats(column: Column) -> bool:
    return len(column.values) < len(column.codes)


def _frequent(clause: Clause, reading: Reading, layout: str, branches: list[Conditions]) -> Iterator[Claim]:
    """ "Alice won most often"."""
    for anchor, sign in clause.superlatives:
        if layout == "either" or reading.tokens >> anchor & 1 or clause.linked.keys[anchor] not in _FREQUENCY:
            continue
        for place, subject in enumerate(branches[0]):
            if subject.test == "eq" and _repeats(subject.column):
                name = "max_count_group" if sign > 0 else "min_count_group"
                groups = [(name, rows_of(without(b, b[place])), subject.column.name) for b in branches]
                program = conjoin(*(holds("any", group, b[place]) for group, b in zip(groups, branches, strict=True)))
                tokens = bit(anchor) | bit(clause.trigger("often", reading))
                yield Claim("frequent", program, reading, 0.6, tokens, layout, anchor, focus=(subject,))


_FREQUENCY = words.stems("most least fewest highest lowest largest smallest greatest great more fewer less top")


def _only(clause: Clause, reading: Reading, layout: str, branches: list[Conditions]) -> Iterator[Claim]:
    anchor = clause.trigger("several", reading)
    if anchor >= 0:
        program = conjoin(*(("several", rows_of(branch)) for branch in branches))
        yield Claim("several", program, reading, 0.3, bit(anchor), layout, anchor)
    anchor = clause.trigger("only", reading)
    if anchor < 0 or layout == "each":
        return
    conditions = branches[0]
    yield Claim("one", ("only", rows_of(conditions)), reading, 0.8, bit(anchor), layout, anchor)
    before = tuple([condition for condition in conditions if condition.start < anchor])
    subjects = [(condition,) for condition in conditions] + [before] * (1 < len(before) < len(conditions))
    for subject in subjects if len(conditions) > 1 and layout != "either" else ():
        rows = rows_of(without(conditions, *subject))
        program = ("and", ("only", rows), lookup(subject, rows))
        cost = 0.2 + 0.4 * (subject[0].rows.bit_count() > 1)
        yield Claim("only", program, reading, cost, bit(anchor), layout, anchor, focus=subject)


def _quantified(clause: Clause, reading: Reading, layout: str, branches: list[Conditions]) -> Iterator[Claim]:
    for trigger, quantifier in (("all", "all"), ("only", "all"), ("most", "most")):
        anchor = clause.trigger(trigger, reading)
        for place, target in enumerate(branches[0] if anchor >= 0 else ()):
            if target.measure or (layout == "each" and target not in branches[1]):
                continue
            program = conjoin(*(holds(quantifier, rows_of(without(b, b[place])), b[place]) for b in branches))
            cost = 0.1 + 0.4 * (trigger == "only") + 0.3 * (target.start < branches[0][-1].start)
            kind = "all only" if trigger == "only" else quantifier
            yield Claim(kind, program, reading, cost, bit(anchor), layout, anchor, focus=(target,))


def _uniform(clause: Clause, reading: Reading, layout: str, branches: list[Conditions]) -> Iterator[Claim]:
    """ "All games were on the same date"; "each has a different colour"."""
    if layout == "each" or common_rows(branches[0]).bit_count() == 1 and branches[0]:
        return
    if layout == "either" and len(reading.conditions) == 2:
        return  # two things: a comparison
    rows, every = rows_of(branches[0]), bit(clause.trigger("all", reading))
    for name in ("same", "distinct"):
        anchor = clause.trigger(name, reading)
        for measure in clause.named(anchor, reading) if anchor >= 0 else ():
            values = ("uniq", rows, measure.column.name)
            program = ("eq", values, "1" if name == "same" else ("count", rows))
            yield Claim(f"all {name}", program, reading, 0.4 + measure.cost, every, layout, anchor, (measure,))


def states(value: Program, quantity: Quantity, literal: str = "", rounded: bool = False) -> Program:
    """That a value is what a quantity says."""
    name = {"about": "about_eq", "eq": "round_eq" if rounded else "eq"}.get(quantity.test, quantity.test)
    return (name, value, literal or quantity.mention.value.text)
