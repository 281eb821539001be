"""Gives each claim its verdict."""

from collections import defaultdict
from collections.abc import Sequence

from naturalli.formats.records import Claim
from naturalli.index.analysis import terms
from naturalli.index.base import Index, Query
from naturalli.index.memory import MemoryIndex
from naturalli.progress import Progress, silent
from naturalli.qa.answerer import Answerer
from naturalli.qa.claims.prose import context_sentences, parsed
from naturalli.qa.claims.results import ClaimResult
from naturalli.qa.results import Evidence, Verdict

_VERDICTS = {"entailment": Verdict.PROVED, "contradiction": Verdict.REFUTED, "neutral": Verdict.UNSUPPORTED}


def prove(answerer: Answerer, claims: Sequence[Claim], progress: Progress = silent) -> list[ClaimResult]:
    """A result for each claim, in order. A claim that brings a context is checked against that alone."""
    trees = parsed(claims, answerer.parser)
    groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for at, claim in enumerate(claims):
        groups[claim.context].append(at)
    contexts = [context for context in groups if context]
    sentences = dict(zip(contexts, context_sentences(contexts, answerer.parser), strict=True))
    results: dict[int, ClaimResult] = {}
    for context, members in groups.items():
        index: Index = MemoryIndex(sentences[context], answerer.lexicon) if context else answerer.index
        outcomes = answerer.prover.prove([trees[at] for at in members], index)
        hits = index.search([Query(terms(trees[at].text)) for at in members], 2)
        for at, outcome, hit in zip(members, outcomes, hits, strict=True):
            claim, cited = claims[at], outcome.premises or index.sentences(hit.ids.tolist())
            results[at] = ClaimResult(
                claim.id,
                claim.text,
                trees[at].text,
                _VERDICTS[outcome.label],
                float(outcome.label == "entailment"),
                tuple(map(Evidence.of, cited)),
                outcome.proof,
                outcome.conflict,
                outcome.reason,
                claim.offsets,
                claim.headings,
                index.name if context else answerer.name,
            )
        progress("Checking claims", len(results), len(claims))
    return [results[at] for at in range(len(claims))]
