"""What the ranker and the judge see of a statement and its candidate programs, as arrays."""

from __future__ import annotations

import math
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from naturalli.tables import vocabulary as words
from naturalli.tables.bags import Describer, stated_and_actual
from naturalli.tables.conditions import Condition
from naturalli.tables.executor import Executor
from naturalli.tables.linking import CELL, Linked, positions
from naturalli.tables.readings import common_rows
from naturalli.tables.synthesis import Candidate
from naturalli.tables.words import WORD

FALSE, TRUE, UNDEFINED = 0, 1, 2
GUESSES = 2  # after the programs come two candidates that read nothing: one says false, and one true


class Features(NamedTuple):
    hashes: np.ndarray  # of every bag's features, end to end
    bag_sizes: np.ndarray
    bags: np.ndarray  # of every candidate, end to end
    candidate_sizes: np.ndarray
    outcomes: np.ndarray  # each candidate's one bag that depends on its result
    results: np.ndarray
    facts: np.ndarray  # a few numbers about each candidate, for the judge


_KINDS = """lookup rank count greater and only all most one frequent diff same differ sum avg part distinct shared group
share portion cell range equative ratio change trend peak always apiece"""
_KIND_IDS = {kind: at for at, kind in enumerate(_KINDS.split())}
FACTS, COST = 18, 1


def describe(linked: Linked, executor: Executor, candidates: list[Candidate]) -> Features:
    describer = Describer(linked, executor)
    bags, outcomes, results, facts = [], [], [], []
    whole_values = sum(m.tokens for m in linked.mentions if m.kind != CELL or m.matches[0].share > 0.7)
    for candidate in candidates:
        claim = candidate.claim
        head, unused = claim.kind.split()[0], describer.content & ~claim.tokens
        result = UNDEFINED if candidate.result is None else int(candidate.result)
        parts = claim.parts or (claim,)
        conditions = [condition for part in parts for condition in part.reading.conditions]
        empty = sum(not condition.rows and not condition.measure for condition in conditions)
        stated, actual = stated_and_actual(executor, claim.program) or (math.nan, math.nan)
        off = abs(stated - actual) / (abs(stated) + 1e-9)
        miss = "" if math.isnan(off) else f"{(off > 0.002) + (off > 0.03) + (off > 0.3)} {actual == 0} {stated == 1}"
        negated = any(part.negation >= 0 for part in parts) or any(condition.negation for condition in conditions)
        bags.append([*describer.bags(claim, (0, linked.size)), describer.bag(describer.unused, unused, head)])
        outcomes.append(describer.bag(describer.outcome, claim.kind, result, miss, min(empty, 2), negated))
        results.append(result)
        loose = unused & ~linked.captioned
        facts.append(
            (
                _KIND_IDS.get(head, len(_KIND_IDS)),
                claim.cost,
                len(conditions),
                empty,
                negated,
                off,
                actual - stated,
                actual,
                (loose & whole_values).bit_count(),
                (loose & linked.valued).bit_count(),
                (loose & describer.strong).bit_count(),
                (loose & linked.named).bit_count(),
                (loose & describer.stray).bit_count(),
                claim.layout == "each",
                sum(condition.origin in ("partial", "misspelt") for condition in conditions),
                sum(condition.test not in ("eq", "not_eq") and not condition.measure for condition in conditions),
                _near_miss(conditions),
                (claim.tokens & describer.content).bit_count(),
            )
        )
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


def _statement_facts(linked: Linked, describer: Describer, programs: int) -> list[Any]:
    """The two guesses' rows of facts describe the statement."""
    stray = positions(describer.stray & ~linked.where(words.NEUTRAL))
    beside = [at for at in stray if linked.valued & (5 << at >> 1)]
    cells = [mention for mention in linked.mentions if mention.kind == CELL]
    shares = [max(match.share for match in mention.matches) for mention in cells]
    numbers = [mention for mention in linked.mentions if mention.kind != CELL]
    first = (
        linked.size,
        programs,
        linked.table.size,
        len(linked.table.stored),
        len(stray),
        len(beside),
        sum(at + 1 in stray for at in stray),
        len(cells),
        sum(share < 1 for share in shares),
        min(shares, default=1),
        len(numbers),
        sum(mention.kind == "date" for mention in numbers),
        linked.named.bit_count(),
        (linked.captioned & describer.content).bit_count(),
        describer.strong.bit_count(),
        linked.respelt.bit_count(),
        sum(linked.tokens[at].kind == WORD and len(linked.keys[at]) > 6 for at in stray),
        describer.stray.bit_count(),
    )
    groups = [
        words.NEGATION,
        words.COMPARATIVE,
        words.SUPERLATIVE,
        *words.TRIGGERS.values(),
        {"and"},
        {"when", "where"},
    ]
    return [first, tuple(sum(key in group for key in linked.keys) for group in groups)]
