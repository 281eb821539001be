"""Program synthesis: a linked statement -> the candidate programs, each with its result.

LPA tries every function on every linked value. Here each mention is given its possible parts, a beam picks
readings, and each reading fills the kinds of claim that its trigger words allow. Every limit is a count, so the
candidates do not depend on the computer's speed.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import chain

from naturalli.tables import vocabulary as words
from naturalli.tables.claims import Claim, Clause, bit, plain_claims
from naturalli.tables.comparisons import comparison_claims
from naturalli.tables.conditions import Condition, Slot, slots
from naturalli.tables.executor import Executor
from naturalli.tables.linking import Linked, span
from naturalli.tables.quantities import quantity_claims
from naturalli.tables.readings import Reading, readings

MAX_PROGRAMS = 50
BEAM, CLAUSE_BEAM, CLAUSE_CLAIMS = 14, 5, 3
COST_MARGIN = 3.2
_CONJUNCTIONS = words.stems("while whereas but and although though however yet")
# Leaving one of these out changes what a statement says.
STRONG = frozenset().union(words.NEGATION, words.COMPARATIVE, words.SUPERLATIVE) - words.LOOSE_OPERATORS
STRONG |= words.stems("all every only average mean same majority different difference combined median")


@dataclass(slots=True)
class Candidate:
    claim: Claim
    result: bool | None  # None if the program is undefined on the table


def synthesize(linked: Linked, executor: Executor) -> list[Candidate]:
    """At most MAX_PROGRAMS distinct programs, the cheapest first."""
    places = slots(linked)
    whole = span(0, linked.size)
    claims = _claims(Clause(linked, whole), readings(places, BEAM))
    for at in _clause_breaks(linked, places):
        claims += _conjunctions(linked, places, at)
    return [Candidate(claim, executor.truth(claim.program)) for claim in _cheapest(claims, MAX_PROGRAMS)]


def _cheapest(claims: list[Claim], limit: int) -> list[Claim]:
    claims.sort(key=lambda claim: claim.cost)
    kept: dict[tuple[object, ...], Claim] = {}
    for claim in claims:
        if len(kept) == limit or claim.cost > claims[0].cost + COST_MARGIN:
            break
        kept.setdefault(claim.program, claim)
    return list(kept.values())


def _claims(clause: Clause, found: list[Reading]) -> list[Claim]:
    """The clause's claims. From here on a claim's cost and tokens include its reading's."""
    linked, claims = clause.linked, []
    strong = linked.where(STRONG) & clause.tokens & ~linked.quoted & ~linked.captioned
    named = linked.named & clause.tokens & ~linked.captioned
    for reading in found:
        stated = quantity_claims if reading.quantities else plain_claims
        for claim in chain(stated(clause, reading), comparison_claims(clause, reading)):
            claim.tokens |= reading.tokens
            for measure in claim.measures:
                claim.tokens |= measure.tokens
            unused = ~claim.tokens
            claim.cost += reading.cost + 1.3 * (strong & unused).bit_count() + 0.25 * (named & unused).bit_count()
            claims.append(claim)
            if negations := [at for at in clause.negations if unused >> at & 1]:
                claims.append(_negated(claim, negations, 1.3 * sum(strong >> at & 1 for at in negations)))
    return claims


def _negated(claim: Claim, negations: list[int], relief: float) -> Claim:
    """ "Neither A nor B" negates each conjunct; otherwise the whole claim is negated."""
    program = (
        _negate_each(claim.program)
        if claim.layout == "each" and claim.kind != "greater many"
        else ("not", claim.program)
    )
    tokens = claim.tokens | sum(map(bit, negations if claim.layout == "each" else negations[:1]))
    return replace(claim, program=program, tokens=tokens, negation=negations[0], cost=claim.cost + 0.2 - relief)


def _negate_each(program: tuple[object, ...]) -> tuple[object, ...]:
    return ("and", *map(_negate_each, program[1:])) if program[0] == "and" else ("not", program)  # type: ignore[arg-type]


def _clause_breaks(linked: Linked, places: list[Slot]) -> list[int]:
    """Where a second clause may start: at a conjunction or a comma that does not merely join a list."""
    starts = [slot.start for slot in places]
    found = []
    for at in range(2, linked.size - 1):
        joins = linked.keys[at] in _CONJUNCTIONS
        if (
            not (joins or ";" in linked.tokens[at].gap)
            or linked.quoted >> at & 1
            or "between" in linked.keys[max(0, at - 5) : at]
        ):
            continue
        before = [m for m in linked.mentions if m.end == at]
        after = [m for m in linked.mentions if m.start in (at + 1, at + 1 + (linked.form(at + 1) == "the"))]
        listed = before and after and {m.column for m in before[0].matches} & {m.column for m in after[0].matches}
        if not (listed and linked.keys[at] == "and") and starts and starts[0] < at <= starts[-1]:
            found.append(at)
    return sorted(found, key=lambda at: (linked.keys[at] == "and", abs(2 * at - linked.size)))[:2]


def _conjunctions(linked: Linked, places: list[Slot], at: int) -> list[Claim]:
    left = Clause(linked, span(0, at))
    firsts = _cheapest(
        _claims(left, readings([slot for slot in places if slot.start < at], CLAUSE_BEAM)), CLAUSE_CLAIMS
    )
    if not firsts:
        return []
    own = readings([slot for slot in places if slot.start >= at], CLAUSE_BEAM)
    subjects = [condition for condition in firsts[0].reading.conditions if not condition.measure][:1]
    shared = [_with_subject(reading, s) for reading in own for s in subjects if _lacks(reading, s)]
    seconds = _cheapest(_claims(Clause(linked, span(at, linked.size)), own + shared), CLAUSE_CLAIMS + 1)
    return [
        Claim(
            "and", ("and", first.program, second.program), Reading(0.0, 0), first.cost + second.cost + 0.3,
            first.tokens | second.tokens | bit(at), anchor=at, parts=(first, second),
        )
        for first in firsts
        for second in seconds
        if not (first.kind == second.kind == "lookup" and {*first.reading.conditions} & {*second.reading.conditions} and first.negation == second.negation)
    ]  # fmt: skip


def _lacks(reading: Reading, subject: Condition) -> bool:
    return all(condition.column is not subject.column for condition in reading.conditions)


def _with_subject(reading: Reading, subject: Condition) -> Reading:
    return reading._replace(conditions=(subject, *reading.conditions))
