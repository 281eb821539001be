"""What the ranker sees of a statement and its candidate programs.

Features come in bags, one for each part of a program (a condition, a measure, the words left unused), since
candidates share most of their parts. Only the "outcome" bags know what a program returned.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from naturalli.tables import vocabulary as words
from naturalli.tables.claims import Claim
from naturalli.tables.conditions import Condition, Quantity
from naturalli.tables.executor import FUNCTIONS, Executor, Undefined, number_of
from naturalli.tables.linking import CELL, OPERATORS, Linked, positions
from naturalli.tables.measures import Measure
from naturalli.tables.programs import Program
from naturalli.tables.readings import common_rows
from naturalli.tables.synthesis import STRONG, Candidate
from naturalli.tables.values import read_value
from naturalli.tables.words import WORD

FALSE, TRUE, UNDEFINED = 0, 1, 2
GUESSES = 2  # after the programs come two candidates that read nothing: one says false, and one true
_SIZES = (0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6)


class Features(NamedTuple):
    hashes: np.ndarray  # of every bag's features, end to end
    bag_sizes: np.ndarray
    bags: np.ndarray  # of every candidate, end to end
    candidate_sizes: np.ndarray
    outcomes: np.ndarray  # each candidate's one bag that depends on its result
    results: np.ndarray
    facts: np.ndarray  # a few numbers about each candidate, for the judge


def _size(count: int) -> int:
    """A count or a distance, coarsely."""
    return -_size(-count) if count < 0 else _SIZES[count] if count < len(_SIZES) else 7


class _Describer:
    def __init__(self, linked: Linked, executor: Executor) -> None:
        self.linked, self.executor = linked, executor
        self.features: list[list[str]] = []
        self._ids: dict[Hashable, int] = {}
        self.strong = linked.where(STRONG) & ~linked.quoted
        self.operators = linked.where(OPERATORS) & ~linked.quoted
        self.content = ((1 << linked.size) - 1) & ~linked.stop
        self.stray = self.content & ~(linked.valued | linked.named | linked.captioned | self.operators)
        self.shapes = list(linked.forms)  # the statement with its values and column names abstracted
        for at in positions(linked.named & ~self.operators):
            self.shapes[at] = "<column>"
        for mention in linked.mentions:
            if mention.kind != "number" and not (mention.tokens & self.operators):
                self.shapes[mention.start : mention.end] = [f"<{mention.kind}>"] * (mention.end - mention.start)
        self.plain_words = sorted({linked.forms[at] for at in positions(self.content & ~linked.quoted)})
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
            bag(self.form, kind, claim.layout, claim.anchor, claim.negation, len(reading.conditions),
                _size(min(common_rows(reading.conditions).bit_count(), 2)) if kind != "lookup" else 0),
        ]  # fmt: skip
        for condition in reading.conditions:
            asserted = condition in claim.focus
            found += bag(self.condition, condition), bag(self.part, condition, head, asserted, claim.anchor)
        found += [bag(self.quantity, quantity, kind) for quantity in reading.quantities]
        found += [bag(self.measure, measure, kind) for measure in claim.measures]
        if len(reading.conditions) > 1:
            found.append(bag(self.company, reading.conditions, claim.layout, head))
        if reading.quantities:
            found.append(bag(self.magnitude, kind, _magnitude(self.executor, claim.program)))
        return found

    def joint(self, at: int, first: str, second: str, inherited: bool) -> list[str]:
        word = self.linked.forms[at] + "," * ("," in self.linked.tokens[at].gap)
        return [
            f"and {word}", f"and {first} {second}", f"and {inherited} {self.shape(at + 1)}", f"and {word} {inherited}",
            f"and {word} < {self.shape(at - 1)}", f"and {word} > {self.shape(at + 1)} {self.shape(at + 2)}",
            f"and {inherited} {first == second} {second}",
        ]  # fmt: skip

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
            f"c {origin} {rows}", f"c {origin} {named}", f"c {origin} {column.role} {column.view} {bool(naming)} {rows}",
            f"c {condition.origin} {condition.test} < {before}", f"c {origin} > {after}", f"c cost {int(condition.cost * 3)}",
            f"c {condition.origin} {condition.test} < {self.shape(condition.start - 2)} {before}",
            f"c {origin} {named} {before if condition.distance < 0 else after}",
        ]  # fmt: skip
        for word in column.words[:3]:
            found += (
                f"c {word} {column.view} < {linked.form(condition.start - 1)}",
                f"c {word} {column.view} > {linked.form(condition.end)}",
            )
        if mention:
            share = max((match.share for match in mention.matches if match.column is column), default=0)
            length = min(mention.end - mention.start, 3)
            found += (
                f"c {origin} {int(share * 4)} {length} {self._token_class(mention.start)}",
                f"c {origin} {mention.kind} {mention.value.unit == column.unit} {bool(mention.value.unit)}",
            )
            if length == 1 and mention.kind == CELL:
                found.append(f"c word {linked.keys[mention.start]} {column.view}")
            if condition.origin == "number":
                low, high = column.bounds
                number = read_value(condition.literal).number or 0.0
                found.append(
                    f"c {origin} {low <= number <= high} {bool(naming)} {linked.forms[mention.start]} {_size(int(number))} {column.role}"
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
        place = f"{not mentions or condition.start <= mentions[0].start} {not mentions or condition.start >= mentions[-1].start}"
        before = self.shape(condition.start - 1)
        return [
            f"{role} {condition.origin} {condition.test} {rows}", f"{role} {_size(condition.start - anchor) if anchor >= 0 else ''} {place}",
            f"{role} < {before}", f"{role} < {self.shape(condition.start - 2)} {before}", f"{role} > {self.shape(condition.end)}",
            f"{role} {condition.column.role} {self._token_class(condition.start)}",
        ]  # fmt: skip

    def company(self, conditions: tuple[Condition, ...], layout: str, head: str) -> list[str]:
        """How each condition stands to the next."""
        found = []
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
            f"q {kind} {quantity.test}", f"q {kind} {scale} {number.is_integer()}", f"q {kind} {quantity.test} < {before}",
            f"q {kind} > {after}", f"q {kind} > {self.linked.form(end)}", f"q {kind} > {after} {self.shape(end + 1)}",
            f"q {kind} < {self.shape(start - 2)} {before}", f"q {kind} {before} _ {after}", f"q {self._token_class(start)}",
        ]  # fmt: skip

    def magnitude(self, kind: str, apart: str) -> list[str]:
        return [f"g {kind} {apart}", f"g {apart}"]

    def measure(self, measure: Measure, kind: str) -> list[str]:
        linked, column, naming, at = self.linked, measure.column, measure.naming, measure.anchor
        word, head = linked.forms[at] if measure.sign else "", kind.split()[0]
        named = f"{_size(measure.distance)} {naming.share > 0.7} {naming.direct}" if naming else "unnamed"
        role = f"{column.role} {column.view}"
        found = [
            f"m {head} {named}", f"m {named}", f"m {kind} {role} {bool(naming)}", f"m {word} {measure.sign} {role} {bool(naming)}",
            f"m {head} {linked.forms[at]} {self._token_class(at)}", f"m {head} {linked.forms[at]} > {self.shape(at + 1)}",
            f"m {head} {self.shape(at - 1)} < {linked.forms[at]}", f"m cost {int(measure.cost * 3)}",
            f"m {word} {measure.sign} {linked.form(at + 1)} {role}", f"m {named} {self._token_class(naming.start) if naming else ''}",
        ]  # fmt: skip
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
        linked, found = self.linked, []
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


def _stated_and_actual(executor: Executor, program: Program) -> tuple[float, float] | None:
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
    pair = _stated_and_actual(executor, program)
    return str(min(int(abs(math.log((abs(pair[0]) + 2) / (abs(pair[1]) + 2), 3))), 3)) if pair else "?"


KINDS = (
    "lookup", "rank", "count", "greater", "and", "only", "all", "most", "one", "frequent", "diff", "same", "differ",
    "sum", "avg", "part", "distinct", "shared", "group", "share",
)  # fmt: skip
_KIND_IDS = {kind: at for at, kind in enumerate(KINDS)}
FACTS = 18


def describe(linked: Linked, executor: Executor, candidates: list[Candidate]) -> Features:
    describer = _Describer(linked, executor)
    bags, outcomes, results, facts = [], [], [], []
    whole_values = sum(m.tokens for m in linked.mentions if m.kind != CELL or m.matches[0].share > 0.7)
    for candidate in candidates:
        claim = candidate.claim
        head, unused = claim.kind.split()[0], describer.content & ~claim.tokens
        result = UNDEFINED if candidate.result is None else int(candidate.result)
        parts = claim.parts or (claim,)
        conditions = [condition for part in parts for condition in part.reading.conditions]
        empty = sum(not condition.rows and not condition.measure for condition in conditions)
        stated, actual = _stated_and_actual(executor, claim.program) or (math.nan, math.nan)
        off = abs(stated - actual) / (abs(stated) + 1e-9)
        miss = "" if math.isnan(off) else f"{(off > 0.002) + (off > 0.03) + (off > 0.3)} {actual == 0} {stated == 1}"
        negated = any(part.negation >= 0 for part in parts) or any(condition.negation for condition in conditions)
        bags.append([*describer.bags(claim, (0, linked.size)), describer.bag(describer.unused, unused, head)])
        outcomes.append(describer.bag(describer.outcome, claim.kind, result, miss, min(empty, 2), negated))
        results.append(result)
        loose = unused & ~linked.captioned
        facts.append((
            _KIND_IDS.get(head, len(KINDS)), claim.cost, len(conditions), empty, negated, off, actual - stated, actual,
            (loose & whole_values).bit_count(), (loose & linked.valued).bit_count(), (loose & describer.strong).bit_count(),
            (loose & linked.named).bit_count(), (loose & describer.stray).bit_count(), claim.layout == "each",
            sum(condition.origin in ("partial", "misspelt") for condition in conditions),
            sum(condition.test not in ("eq", "not_eq") and not condition.measure for condition in conditions),
            _near_miss(conditions), (claim.tokens & describer.content).bit_count(),
        ))  # fmt: skip
    for result in (FALSE, TRUE):
        bags.append([describer.bag(describer.guess, result)])
        outcomes.append(describer.bag(describer.nothing))
        results.append(result)
    facts += _statement_facts(linked, describer, len(candidates))
    return Features(
        np.array([crc32(feature.encode(errors="replace")) for bag in describer.features for feature in bag], np.uint32),
        np.array([len(bag) for bag in describer.features], np.int32),
        np.array([bag for candidate in bags for bag in candidate], np.int32),
        np.array([len(candidate) for candidate in bags], np.int32),
        np.array(outcomes, np.int32),
        np.array(results, np.int8),
        np.array(facts, np.float64).clip(-1e30, 1e30).astype(np.float32),
    )


def _near_miss(conditions: list[Condition]) -> int:
    """How many conditions stand alone between the rest and a row that meets them all."""
    if len(conditions) < 2 or common_rows(conditions):
        return -1
    return sum(bool(common_rows(other for other in conditions if other is not left)) for left in conditions)


def _statement_facts(linked: Linked, describer: _Describer, programs: int) -> list[Any]:
    """The two guesses' rows of facts describe the statement."""
    stray = positions(describer.stray & ~linked.where(words.NEUTRAL))
    beside = [at for at in stray if linked.valued & (5 << at >> 1)]
    cells = [mention for mention in linked.mentions if mention.kind == CELL]
    shares = [max(match.share for match in mention.matches) for mention in cells]
    numbers = [mention for mention in linked.mentions if mention.kind != CELL]
    first = (
        linked.size, programs, linked.table.size, len(linked.table.stored), len(stray), len(beside),
        sum(at + 1 in stray for at in stray), len(cells), sum(share < 1 for share in shares), min(shares, default=1),
        len(numbers), sum(mention.kind == "date" for mention in numbers), linked.named.bit_count(),
        (linked.captioned & describer.content).bit_count(), describer.strong.bit_count(), linked.respelt.bit_count(),
        sum(linked.tokens[at].kind == WORD and len(linked.keys[at]) > 6 for at in stray), describer.stray.bit_count(),
    )  # fmt: skip
    groups = [
        words.NEGATION,
        words.COMPARATIVE,
        words.SUPERLATIVE,
        *words.TRIGGERS.values(),
        {"and"},
        {"when", "where"},
        words.UNEXPRESSED,
    ]
    return [first, tuple(sum(key in group for key in linked.keys) for group in groups)]
