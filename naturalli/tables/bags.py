"""The ranker's features, in bags: one for each part of a program, since candidates share most of their parts.

A feature is a short string whose first word tells its bag. Only the "outcome" bags know what a program returned.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from typing import Any

from naturalli.tables import vocabulary as words
from naturalli.tables.claims import Claim
from naturalli.tables.columns import Column
from naturalli.tables.conditions import Condition, Quantity
from naturalli.tables.executor import FUNCTIONS, Executor, Undefined, number_of
from naturalli.tables.linking import CELL, Linked, positions
from naturalli.tables.measures import Measure
from naturalli.tables.programs import Program
from naturalli.tables.readings import common_rows
from naturalli.tables.synthesis import STRONG
from naturalli.tables.values import read_value

_SIZES = (0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6)


def _size(count: int) -> int:
    """A count or a distance, coarsely."""
    return -_size(-count) if count < 0 else _SIZES[count] if count < len(_SIZES) else 7


class Describer:
    def __init__(self, linked: Linked, executor: Executor) -> None:
        self.linked, self.executor = linked, executor
        self.features: list[list[str]] = []
        self._ids: dict[Hashable, int] = {}
        self.strong = linked.where(STRONG) & ~linked.quoted
        self.operators = linked.where(words.OPERATORS) & ~linked.quoted
        self.content = ((1 << linked.size) - 1) & ~linked.stop
        self.stray = self.content & ~(linked.valued | linked.named | linked.captioned | self.operators)
        self.shapes = list(linked.forms)  # the statement with its values and column names abstracted
        for at in positions(linked.named & ~self.operators):
            self.shapes[at] = "<column>"
        for mention in linked.mentions:
            if mention.kind != "number" and not (mention.tokens & self.operators):
                self.shapes[mention.start : mention.end] = [f"<{mention.kind}>"] * (mention.end - mention.start)
        self.pairs = sorted(
            {f"{a} {b}" for a, b in zip(["|", *self.shapes], [*self.shapes, "|"], strict=True) if a != b}
        )

    def bag(self, describe: Callable[..., list[str]], *parts: Any) -> int:
        key = (describe.__name__, *parts)
        found = self._ids.get(key)
        if found is None:
            found = self._ids[key] = len(self.features)
            self.features.append(describe(*parts))
        return found

    def shape(self, at: int) -> str:
        return self.shapes[at] if 0 <= at < len(self.shapes) else "|"

    def bags(self, claim: Claim, clause: tuple[int, int]) -> list[int]:
        bag, kind, reading = self.bag, claim.kind, claim.reading
        if claim.parts:
            first, second = claim.parts
            inherited = bool({*first.reading.conditions} & {*second.reading.conditions})
            joint = bag(self.joint, claim.anchor, first.kind, second.kind, inherited)
            return [joint, *self.bags(first, (0, claim.anchor)), *self.bags(second, (claim.anchor, clause[1]))]
        head = kind.split()[0]
        found = [
            bag(self.wording, kind, *clause),
            bag(
                self.form,
                kind,
                claim.layout,
                claim.anchor,
                claim.negation,
                len(reading.conditions),
                _size(min(common_rows(reading.conditions).bit_count(), 2)) if kind != "lookup" else 0,
            ),
        ]
        for condition in reading.conditions:
            asserted = condition in claim.focus
            found += bag(self.condition, condition), bag(self.part, condition, head, asserted, claim.anchor)
        found += [bag(self.quantity, quantity, kind) for quantity in reading.quantities]
        found += [bag(self.measure, measure, kind) for measure in claim.measures]
        for measure in (*claim.measures, *(c.measure for c in reading.conditions if c.measure)):
            found += [bag(self.kinship, measure.column, c.column) for c in reading.conditions if not c.measure]
        if len(reading.conditions) > 1:
            found.append(bag(self.company, reading.conditions, claim.layout, head))
        if reading.quantities:
            found.append(bag(self.magnitude, kind, _magnitude(self.executor, claim.program)))
        return found

    def joint(self, at: int, first: str, second: str, inherited: bool) -> list[str]:
        word = self.linked.forms[at] + "," * ("," in self.linked.tokens[at].gap)
        return [
            f"and {word}",
            f"and {first} {second}",
            f"and {inherited} {self.shape(at + 1)}",
            f"and {word} {inherited}",
            f"and {word} < {self.shape(at - 1)}",
            f"and {word} > {self.shape(at + 1)} {self.shape(at + 2)}",
            f"and {inherited} {first == second} {second}",
        ]

    def wording(self, kind: str, start: int, end: int) -> list[str]:
        shapes = self.shapes[start:end]
        pairs = (
            self.pairs
            if len(shapes) == len(self.shapes)
            else {f"{a} {b}" for a, b in zip(shapes, shapes[1:], strict=False)}
        )
        head = kind.split()[0]
        return [f"w {kind} {word}" for word in set(shapes)] + [f"ww {head} {pair}" for pair in pairs]

    def form(self, kind: str, layout: str, anchor: int, negation: int, conditions: int, rows: int) -> list[str]:
        found = [
            f"k {kind}",
            f"k {kind} {layout}",
            f"k {kind} n{conditions}",
            f"k {kind} {layout} r{rows}",
            f"l {layout}",
        ]
        if anchor >= 0:
            word, before, after = self.linked.forms[anchor], self.shape(anchor - 1), self.shape(anchor + 1)
            found += f"a {kind} {word}", f"a {kind} {before} {word}", f"a {kind} {word} > {after}"
            found.append(f"a {kind} {self._token_class(anchor)}")
        if negation >= 0:
            word, side = self.linked.forms[negation], _size(negation - anchor) if anchor >= 0 else ""
            found += "not", f"not {kind} {word}", f"not {kind} {side}", f"not {word} {self.shape(negation + 1)}"
            found += f"not {self.shape(negation - 1)} < {word}", f"not {self._token_class(negation)}"
        return found

    def condition(self, condition: Condition) -> list[str]:
        if condition.measure:
            found = self.measure(condition.measure, condition.test.replace("max", "min"))
            return [
                *found,
                f"c rank {condition.test[:3]} {self.shape(condition.start - 1)} {condition.literal in ('2', '3')}",
            ]
        linked, column, mention, naming = self.linked, condition.column, condition.mention, condition.naming
        count = condition.rows.bit_count()
        rows = "all" if count == linked.table.size else min(count, 2)
        test = condition.test if condition.test in ("eq", "not_eq") else "order"
        origin = f"{condition.origin} {test}" + "!" * bool(condition.negation)
        named = f"{_size(condition.distance)} {naming.share > 0.7} {naming.direct}" if naming else "unnamed"
        before, after = self.shape(condition.start - 1), self.shape(condition.end)
        found = [
            f"c {origin} {rows}",
            f"c {origin} {named}",
            f"c {origin} {column.role} {column.view} {bool(naming)} {rows}",
            f"c {condition.origin} {condition.test} < {before}",
            f"c {origin} > {after}",
            f"c cost {int(condition.cost * 3)}",
            f"c {condition.origin} {condition.test} < {self.shape(condition.start - 2)} {before}",
            f"c {origin} {named} {before if condition.distance < 0 else after}",
        ]
        for word in column.words[:3]:
            found += (
                f"c {word} {column.view} < {linked.form(condition.start - 1)}",
                f"c {word} {column.view} > {linked.form(condition.end)}",
            )
        if mention:
            share = max((match.share for match in mention.matches if match.column is column), default=0)
            length, unit = min(mention.end - mention.start, 3), mention.value.unit
            found += (
                f"c {origin} {int(share * 4)} {length} {self._token_class(mention.start)}",
                f"c {origin} {mention.kind} {unit == column.unit} {bool(unit)}",
            )
            if length == 1 and mention.kind == CELL:
                found.append(f"c word {linked.keys[mention.start]} {column.view}")
            if condition.origin == "number":
                (low, high), form = column.bounds, linked.forms[mention.start]
                number = read_value(condition.literal).number or 0.0
                found.append(
                    f"c {origin} {low <= number <= high} {bool(naming)} {form} {_size(int(number))} {column.role}"
                )
        else:
            found += [
                f"c implied {condition.test} {self.shape(at)}" for at in range(condition.start - 3, condition.start)
            ]
        if condition.negation:
            at = condition.negation.bit_length() - 1
            found += (
                f"c not {linked.forms[at]} {_size(condition.start - at)}",
                f"c not {linked.forms[at]} {self.shape(at + 1)}",
            )
        return found

    def part(self, condition: Condition, head: str, asserted: bool, anchor: int) -> list[str]:
        if anchor < 0 and head == "rank":
            anchor = next((at for at in positions(self.operators) if self.linked.keys[at] in words.SUPERLATIVE), -1)
        role = f"p {head} {asserted}"
        count = condition.rows.bit_count()
        rows = "all" if count == self.linked.table.size else min(count, 2)
        mentions = self.linked.mentions
        place = (condition.start <= mentions[0].start, condition.start >= mentions[-1].start) if mentions else ()
        before = self.shape(condition.start - 1)
        return [
            f"{role} {condition.origin} {condition.test} {rows}",
            f"{role} {_size(condition.start - anchor) if anchor >= 0 else ''} {place}",
            f"{role} < {before}",
            f"{role} < {self.shape(condition.start - 2)} {before}",
            f"{role} > {self.shape(condition.end)}",
            f"{role} {condition.column.role} {self._token_class(condition.start)}",
        ]

    def kinship(self, measured: Column, tested: Column) -> list[str]:
        """A column often measures the thing that is named in the column to its left."""
        return [f"kin {_size(measured.index - tested.index)} {min(len({*measured.words} & {*tested.words}), 2)}"]

    def company(self, conditions: tuple[Condition, ...], layout: str, head: str) -> list[str]:
        """How each condition stands to the next."""
        found: list[str] = []
        for first, second in zip(conditions, conditions[1:], strict=False):
            same = first.column is second.column
            gap = " ".join(self.shapes[first.end : second.start]) if second.start - first.end < 3 else "..."
            found += (
                f"n {same} {layout} {gap}",
                f"n {same} {layout} {head}",
                f"n {same} {first.origin} {first.test} {second.origin} {second.test}",
            )
            if first.naming and second.naming and not same and first.naming.tokens & second.naming.tokens:
                found.append("n one name for two columns")
        return found

    def quantity(self, quantity: Quantity, kind: str) -> list[str]:
        start, end, value = quantity.mention.start, quantity.mention.end, quantity.mention.value
        number, size = value.number or 0.0, self.linked.table.size
        scale = "all" if number == size else _size(int(number)) if number < size else f"e{int(math.log10(number + 1))}"
        before, after = self.shape(start - 1), self.shape(end)
        return [
            f"q {kind} {quantity.test}",
            f"q {kind} {scale} {number.is_integer()}",
            f"q {kind} {quantity.test} < {before}",
            f"q {kind} > {after}",
            f"q {kind} > {self.linked.form(end)}",
            f"q {kind} > {after} {self.shape(end + 1)}",
            f"q {kind} < {self.shape(start - 2)} {before}",
            f"q {kind} {before} _ {after}",
            f"q {self._token_class(start)}",
        ]

    def magnitude(self, kind: str, apart: str) -> list[str]:
        return [f"g {kind} {apart}", f"g {apart}"]

    def measure(self, measure: Measure, kind: str) -> list[str]:
        linked, column, naming, at = self.linked, measure.column, measure.naming, measure.anchor
        word, head = linked.forms[at] if measure.sign else "", kind.split()[0]
        named = f"{_size(measure.distance)} {naming.share > 0.7} {naming.direct}" if naming else "unnamed"
        role = f"{column.role} {column.view}"
        found = [
            f"m {head} {named}",
            f"m {named}",
            f"m {kind} {role} {bool(naming)}",
            f"m {word} {measure.sign} {role} {bool(naming)}",
            f"m {head} {linked.forms[at]} {self._token_class(at)}",
            f"m {head} {linked.forms[at]} > {self.shape(at + 1)}",
            f"m {head} {self.shape(at - 1)} < {linked.forms[at]}",
            f"m cost {int(measure.cost * 3)}",
            f"m {word} {measure.sign} {linked.form(at + 1)} {role}",
            f"m {named} {self._token_class(naming.start) if naming else ''}",
        ]
        for header in column.words[:3] or ("",):
            found += (
                f"m {word} {measure.sign} {header} {column.view}",
                f"m {header} {column.view} > {linked.form(at + 1)}",
            )
            if not naming or column.view:
                found += [
                    f"m {header} {column.view} ~ {linked.keys[k]}" for k in positions(self.stray | self.strong)[:8]
                ]
        return found

    def _token_class(self, at: int) -> str:
        linked = self.linked
        masks = (linked.valued, linked.named, linked.captioned, self.operators)
        return "".join(["vnco"[place] for place, mask in enumerate(masks) if mask >> at & 1])

    def unused(self, tokens: int, head: str) -> list[str]:
        linked = self.linked
        found: list[str] = []
        for at in positions(tokens & ~linked.valued & (self.operators | linked.named)):
            kind = self._token_class(at)
            found += f"u {kind}", f"u {kind} {linked.forms[at]}", f"u {head} {kind}"
            if "o" in kind:
                found += f"u {head} {linked.forms[at]}", f"u {linked.forms[at]} > {self.shape(at + 1)}"
        for column in linked.table.stored:
            for naming in linked.namings[column.index]:
                if naming.tokens & tokens == naming.tokens & self.content:
                    found.append(f"u column {column.role} {naming.share > 0.7} {naming.direct} {head}")
        for mention in linked.mentions:
            if mention.tokens & self.content & tokens:
                at, share = mention.start, max((match.share for match in mention.matches), default=0)
                kind = f"{mention.kind} {self._token_class(at)} {int(share * 3)} {min(mention.end - at, 3)}"
                found += f"u {kind}", f"u {mention.kind} {head}", f"u value {linked.forms[at]}"
                found += f"u {mention.kind} < {self.shape(at - 1)}", f"u {mention.kind} > {self.shape(mention.end)}"
        return found

    def outcome(self, kind: str, result: int, miss: str, empty: int, negated: bool) -> list[str]:
        strays = min(self.stray.bit_count(), 4)
        return [
            f"r {result}",
            f"r {kind} {result} {negated}",
            f"r {kind} {result} {miss}",
            f"r {kind} {result} e{empty}",
            f"r {result} s{strays}",
        ]

    def guess(self, result: int) -> list[str]:
        linked = self.linked
        found = [
            f"z{result}",
            f"z{result} s{min(self.stray.bit_count(), 6)}",
            f"z{result} m{min(len(linked.mentions), 6)}",
        ]
        found += [f"z{result} {pair}" for pair in self.pairs]
        for at in positions(self.stray):
            beside = bool(linked.valued & (5 << at >> 1))
            found += f"z{result} stray {linked.forms[at]}", f"z{result} stray {self.shape(at - 1)} {beside}"
        return found + [f"z{result} {word}" for word in set(self.shapes)]

    def nothing(self) -> list[str]:
        return []


def stated_and_actual(executor: Executor, program: Program) -> tuple[float, float] | None:
    """The first number that a program states, and the value that it is compared with."""
    while program[0] in ("and", "not"):
        program = program[1]
    if FUNCTIONS[program[0]].takes != ("value", "value"):
        return None
    try:
        first, second = (read_value(part) if isinstance(part, str) else executor.value(part) for part in program[1:])
        return number_of(second), number_of(first)
    except Undefined:
        return None


def _magnitude(executor: Executor, program: Program) -> str:
    """Whether the two numbers are of one order of size; too coarse to tell whether they are equal."""
    pair = stated_and_actual(executor, program)
    return str(min(int(abs(math.log((abs(pair[0]) + 2) / (abs(pair[1]) + 2), 3))), 3)) if pair else "?"
