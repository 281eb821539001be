"""Gives each claim its verdict: by a proof if there is one, and else by comparing it with the nearest sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from naturalli.formats.records import Claim
from naturalli.index.base import Index
from naturalli.index.memory import MemoryIndex
from naturalli.lexicon import Lexicon
from naturalli.progress import Progress, silent
from naturalli.qa.answerer import Answerer
from naturalli.qa.claims import nearby, support
from naturalli.qa.claims.gist import gist_of
from naturalli.qa.claims.headings import Outline, Subject
from naturalli.qa.claims.prose import context_sentences, parsed
from naturalli.qa.claims.results import ClaimResult
from naturalli.qa.claims.support import Comparison
from naturalli.qa.results import Evidence, Verdict
from naturalli.search.prover import Outcome, Prover
from naturalli.search.store import Sentence
from naturalli.syntax.tree import Tree

BATCH = 256
_DECIDED = {"entailment": Verdict.PROVED, "contradiction": Verdict.REFUTED}


class Finding(NamedTuple):
    """All that is known of a claim before any weights are applied."""

    claim: Claim
    tree: Tree
    source: Index
    outcome: Outcome
    comparison: Comparison

    @property
    def standing(self) -> str | None:
        """``proved``, ``refuted`` or ``conflict``, where the logic has a say."""
        return "conflict" if self.outcome.conflict else _DECIDED.get(self.outcome.label)


def prove(answerer: Answerer, claims: Sequence[Claim], progress: Progress = silent) -> list[ClaimResult]:
    """A result for each claim, in order. A claim that brings a context is checked against that alone."""
    results = {}
    for at, finding in findings(answerer, claims):
        results[at] = result_of(
            finding, support.shipped(), finding.source.name if claims[at].context else answerer.name
        )
        if len(results) % BATCH == 0 or len(results) == len(claims):
            progress("Checking claims", len(results), len(claims))
    return [results[at] for at in range(len(claims))]


def findings(answerer: Answerer, claims: Sequence[Claim]) -> Iterator[tuple[int, Finding]]:
    """Each claim's position and finding. Claims with the same context come together, since it is indexed once."""
    trees = parsed(claims, answerer.parser)
    groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for at, claim in enumerate(claims):
        groups[claim.context].append(at)
    contexts = [context for context in groups if context]
    sentences = dict(zip(contexts, context_sentences(contexts, answerer.parser), strict=True))
    for context, members in groups.items():
        index = MemoryIndex(sentences.pop(context), answerer.lexicon) if context else answerer.index
        for start in range(0, len(members), BATCH):
            batch = members[start : start + BATCH]
            subjects = [Subject(trees[at], claims[at].headings) for at in batch]
            for at, found in zip(batch, _examine(subjects, index, answerer.prover, answerer.lexicon), strict=True):
                yield at, Finding(claims[at], trees[at], index, *found)


def _examine(
    subjects: Sequence[Subject], index: Index, prover: Prover, lexicon: Lexicon
) -> Iterator[tuple[Outcome, Comparison]]:
    outcomes = prover.prove([subject.tree for subject in subjects], index)
    doubtful = [
        at for at, outcome in enumerate(outcomes) if not outcome.proof or any(s.context for s in outcome.premises)
    ]
    gists = {at: gist_of(subjects[at].tree, lexicon) for at in doubtful}
    retrieved = dict(zip(doubtful, nearby.retrieve(list(gists.values()), index), strict=True))
    outline = Outline(index, (s for at in doubtful for s in (*retrieved[at], *outcomes[at].premises)))
    for at, (subject, outcome) in enumerate(zip(subjects, outcomes, strict=True)):
        if any(outline.rival(subject, premise) for premise in outcome.premises):
            pool = {sentence.id: sentence for sentence in (*outcome.premises, *retrieved[at])}.values()
            outcome = _prove_from([s for s in pool if not outline.rival(subject, s)], subject.tree, prover)
        if outcome.proof or outcome.conflict:
            yield outcome, Comparison()
            continue
        near = nearby.sift(gists[at], subject, retrieved[at], outline, lexicon)
        if near.coverage >= support.LEAST_COVERAGE:
            yield outcome, support.compare(gists[at], near.sentences[0], near.sentences[1:], lexicon)
        elif near.set_aside and (rival := outline.rival(subject, near.set_aside[0])):
            difference = f'The evidence stands under "{rival[0]}", and the claim is about "{rival[1]}".'
            yield outcome, Comparison(near.set_aside[:1], difference)
        else:
            yield outcome, Comparison(near.sentences[:1])


def _prove_from(sentences: Sequence[Sentence], claim: Tree, prover: Prover) -> Outcome:
    return prover.entail(sentences, claim) if sentences else Outcome()


def result_of(finding: Finding, weights: support.Weights, knowledge_base: str) -> ClaimResult:
    claim, tree, index, outcome, comparison = finding
    if finding.standing:
        verdict, score = _DECIDED.get(outcome.label, Verdict.UNSUPPORTED), weights.rates[finding.standing]
        cited, reason = outcome.premises, outcome.reason
    else:
        score = comparison.score(tree.text, weights, index.has_vectors)
        verdict = Verdict.SUPPORTED if score >= support.THRESHOLD else Verdict.UNSUPPORTED
        cited, reason = tuple(comparison.sentences), _reason(comparison, outcome, verdict)
    return ClaimResult(
        id=claim.id,
        claim=claim.text,
        statement=tree.text,
        verdict=verdict,
        score=score,
        evidence=tuple(map(Evidence.of, cited)),
        proof=outcome.proof,
        conflict=outcome.conflict,
        reason=reason,
        offsets=claim.offsets,
        headings=claim.headings,
        knowledge_base=knowledge_base,
    )


def _reason(comparison: Comparison, outcome: Outcome, verdict: Verdict) -> str:
    if verdict is Verdict.SUPPORTED:
        return "The evidence seems to say the same in other words, but there is no proof."
    if comparison.unsaid:
        return "The evidence does not say " + ", ".join(f'"{word}"' for word in comparison.unsaid[:4]) + "."
    return comparison.difference or outcome.reason or "No sentence of the knowledge base says this."
