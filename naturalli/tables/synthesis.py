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
from naturalli.tables.programs import Program, conjoin, conjuncts
from naturalli.tables.quantities import quantity_claims
from naturalli.tables.readings import Reading, parallel, readings
from naturalli.tables.series import series_claims

MAX_PROGRAMS = 50
BEAM, CLAUSE_BEAM, CLAUSE_CLAIMS = 14, 5, 3
COST_MARGIN, UNUSED_OPERATOR, UNUSED_NAME = 3.2, 1.3, 0.35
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
        for claim in chain(stated(clause, reading), comparison_claims(clause, reading), series_claims(clause, reading)):
            if _misreads_list(linked, claim):
                continue
            claim.tokens |= reading.tokens
            for measure in claim.measures:
                claim.tokens |= measure.tokens
            unused = ~claim.tokens
            claim.cost += (
                reading.cost
                + UNUSED_OPERATOR * (strong & unused).bit_count()
                + UNUSED_NAME * (named & unused).bit_count()
            )
            claims.append(claim)
            if negations := [at for at in clause.negations if unused >> at & 1]:
                claims += _negated(linked, claim, negations, strong)
    return claims


def _negated(linked: Linked, claim: Claim, negations: list[int], strong: int) -> list[Claim]:
    """ "Neither A nor B" negates each conjunct, and "A, not B" is a negated condition instead."""
    program: Program = ("not", claim.program)
    if linked.keys[negations[0]] == "neither" and any(condition.negation for condition in claim.reading.conditions):
        return []
    if claim.layout == "each" and not claim.kind.startswith("greater"):
        members = parallel(claim.reading.conditions)[0]
        if members[0].start < negations[0] < members[-1].start or claim.kind == "count":
            return []
        program = conjoin(*(("not", part) for part in conjuncts(claim.program)))
    used = sum(map(bit, negations if claim.layout == "each" else negations[:1]))
    cost = claim.cost + 0.2 - UNUSED_OPERATOR * (used & strong).bit_count()
    return [replace(claim, program=program, tokens=claim.tokens | used, negation=negations[0], cost=cost)]


def _misreads_list(linked: Linked, claim: Claim) -> bool:
    """A look-up of "A or B" needs either, and one of "A and B" needs both."""
    if (
        claim.kind not in ("lookup", "rank")
        or claim.layout not in ("each", "either")
        or linked.operators(words.NEGATION)
    ):
        return False
    members = parallel(claim.reading.conditions)[0]
    return ("or" in linked.keys[members[0].end : members[-1].start]) != (claim.layout == "either")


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
    return [_both(first, second, at) for first in firsts for second in seconds if not _is_one_lookup(first, second)]


def _both(first: Claim, second: Claim, at: int) -> Claim:
    program, tokens = conjoin(first.program, second.program), first.tokens | second.tokens | bit(at)
    cost = first.cost + second.cost + 0.3
    return Claim("and", program, Reading(0.0, 0), cost, tokens, anchor=at, parts=(first, second))


def _is_one_lookup(first: Claim, second: Claim) -> bool:
    """Two look-ups of one subject, which the unbroken statement gives already."""
    alike = first.kind == second.kind == "lookup" and first.negation == second.negation
    return alike and not set(first.reading.conditions).isdisjoint(second.reading.conditions)


def _lacks(reading: Reading, subject: Condition) -> bool:
    return all(condition.column is not subject.column for condition in reading.conditions)


def _with_subject(reading: Reading, subject: Condition) -> Reading:
    return reading._replace(conditions=(subject, *reading.conditions))
