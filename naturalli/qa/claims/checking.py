"""Gives each claim its verdict: by a proof if there is one, and else by comparing it with the nearest sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from naturalli.formats.documents.unasserted import last_mark
from naturalli.formats.records import Claim
from naturalli.index.base import Index
from naturalli.index.memory import MemoryIndex
from naturalli.lexicon import Lexicon
from naturalli.progress import Progress, silent
from naturalli.qa.answerer import Answerer
from naturalli.qa.claims import nearby, support
from naturalli.qa.claims.gist import gist_of
from naturalli.qa.claims.headings import Outline, Subject
from naturalli.qa.claims.prose import context_sentences, parsed, sentences_of
from naturalli.qa.claims.results import ClaimResult
from naturalli.qa.claims.support import Comparison
from naturalli.qa.evidence import BACKED
from naturalli.qa.results import Evidence, Verdict
from naturalli.qa.retrieval import regrouped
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
        """``strict``, ``plausible``, ``refuted`` or ``conflict``, where the logic has a say."""
        if self.outcome.label == "entailment":
            return "strict" if self.outcome.strict else "plausible"
        return "refuted" if self.outcome.proof else "conflict" if self.outcome.conflict else None


def prove(answerer: Answerer, claims: Sequence[Claim], progress: Progress = silent) -> list[ClaimResult]:
    """A result for each claim, in order. A claim that brings a context is checked against that alone."""
    split = [sentences_of(claim) for claim in claims]
    flat, results = [part for parts in split for part in parts], {}
    for at, finding in findings(answerer, flat):
        results[at] = _result(finding, finding.source.name if flat[at].context else answerer.name)
        if len(results) % BATCH == 0 or len(results) == len(flat):
            progress("Checking claims", len(results), len(flat))
    grouped = regrouped([results[at] for at in range(len(flat))], split)
    return [
        own[0] if own[0].claim == claim.text else _whole(claim, own) for claim, own in zip(claims, grouped, strict=True)
    ]


def _whole(claim: Claim, parts: Sequence[ClaimResult]) -> ClaimResult:
    """A claim of several sentences is as good as the weakest. No one proof is of all of them."""
    weakest = min(parts, key=lambda part: (part.verdict in BACKED, part.score))
    backed = weakest.verdict in BACKED
    failure = f'"{weakest.claim}" is {weakest.verdict.value}. {weakest.reason}'.strip()
    return ClaimResult(
        id=claim.id,
        claim=claim.text,
        statement=" ".join(part.statement for part in parts),
        verdict=Verdict.SUPPORTED if backed else Verdict.UNSUPPORTED,
        score=weakest.score,
        evidence=tuple(dict.fromkeys(cited for part in (parts if backed else [weakest]) for cited in part.evidence)),
        reason="Each of its sentences is proved or supported." if backed else failure,
        knowledge_base=weakest.knowledge_base,
        parts=tuple(parts),
    )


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
            examined = _examine(subjects, [claims[at].text for at in batch], index, answerer.prover)
            for at, found in zip(batch, examined, strict=True):
                yield at, Finding(claims[at], trees[at], index, *found)


def _examine(
    subjects: Sequence[Subject], texts: Sequence[str], index: Index, prover: Prover
) -> Iterator[tuple[Outcome, Comparison]]:
    lexicon, most_lacking = prover.grammar.lexicon, nearby.most_lacking(index)
    outcomes = prover.prove([subject.tree for subject in subjects], index)
    outcomes = [_as_written(outcome, text, prover) for outcome, text in zip(outcomes, texts, strict=True)]
    doubtful = [
        at for at, outcome in enumerate(outcomes) if not outcome.proof or any(s.context for s in outcome.premises)
    ]
    retrieved = dict(zip(doubtful, nearby.retrieve([subjects[at].tree for at in doubtful], index), strict=True))
    outline = Outline(index, (s for at in doubtful for s in (*retrieved[at], *outcomes[at].premises)))
    for at, (subject, outcome) in enumerate(zip(subjects, outcomes, strict=True)):
        if last_mark(texts[at]) == "?":
            yield Outcome(), Comparison(difference="This is a question, not a claim. For a question, use ask.")
            continue
        if any(outline.rival(subject, premise) for premise in outcome.premises):
            pool = {sentence.id: sentence for sentence in (*outcome.premises, *retrieved[at])}.values()
            fit = [sentence for sentence in pool if not outline.rival(subject, sentence)]
            outcome = _as_written(prover.entail(fit, subject.tree), texts[at], prover) if fit else Outcome()
        settled = outcome.proof or outcome.conflict
        yield outcome, Comparison() if settled else _compared(subject, retrieved[at], outline, lexicon, most_lacking)


def _as_written(outcome: Outcome, text: str, prover: Prover) -> Outcome:
    """A proof of a claim whose pronoun was resolved assumes that reading, and says so."""
    proofs = outcome.conflict or ((outcome.proof,) if outcome.proof else ())
    if not proofs or proofs[0].hypothesis.text.split() == text.split():
        return outcome
    if prover.settings.strict:
        return replace(outcome, proof=None, conflict=None)
    first, *rest = (replace(proof, original=text) for proof in proofs)
    return replace(outcome, conflict=(first, rest[0])) if rest else replace(outcome, proof=first)


def _compared(
    subject: Subject, retrieved: Sequence[Sentence], outline: Outline, lexicon: Lexicon, most_lacking: int
) -> Comparison:
    if sum(word.upos != "PUNCT" and word.upos != "DET" for word in subject.tree.words) < 2:
        return Comparison(difference="This is a fragment, not a claim. Write it as a sentence.")
    rivals = {sentence.id: outline.rival(subject, sentence) for sentence in retrieved}
    ranked = nearby.lacking(subject.tree, [sentence for sentence in retrieved if not rivals[sentence.id]])
    if ranked and len(absent := ranked[0][0]) > most_lacking:
        related = len(absent) < len(nearby.terms_of(subject.tree.text)) * (1 - support.LEAST_COVERAGE)
        return Comparison([ranked[0][1]], unsaid=list(dict.fromkeys(absent))) if related else Comparison()
    if ranked:
        claim = gist_of(subject.tree, lexicon)
        coverage, main = nearby.closest(claim, ranked, lexicon)
        if coverage >= support.LEAST_COVERAGE:
            return support.compare(
                claim, main, [other for _, other in ranked if nearby.is_beside(main, other)], lexicon
            )
    for sentence in retrieved:
        if rival := rivals[sentence.id]:
            return Comparison(
                [sentence], f'The evidence stands under "{rival[0]}", and the claim is about "{rival[1]}".'
            )
    return Comparison()


def _result(finding: Finding, knowledge_base: str) -> ClaimResult:
    claim, tree, _, outcome, comparison = finding
    weights = support.shipped()
    if finding.standing:
        verdict, score = _DECIDED.get(outcome.label, Verdict.UNSUPPORTED), weights.rates[finding.standing]
        cited, reason = outcome.premises, outcome.reason
    else:
        score = comparison.score(weights)
        verdict = Verdict.SUPPORTED if score >= support.THRESHOLD else Verdict.UNSUPPORTED
        cited, reason = tuple(comparison.sentences), _reason(comparison, verdict)
        if outcome.reason.startswith("The search stopped"):
            reason = f"{reason} {outcome.reason}"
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


def _reason(comparison: Comparison, verdict: Verdict) -> str:
    if verdict is Verdict.SUPPORTED:
        return "The evidence seems to say the same in other words, but there is no proof."
    if comparison.unsaid:
        return "The evidence does not say " + ", ".join(f'"{word}"' for word in comparison.unsaid[:4]) + "."
    if comparison.features:
        return "The evidence has the claim's words, but does not clearly say the same."
    return comparison.difference or "No sentence of the knowledge base says this."
