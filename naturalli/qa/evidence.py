"""Each choice's verdict, and the sentences to show for it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from naturalli.index.analysis import terms
from naturalli.qa.chains import Path
from naturalli.qa.overlap import share
from naturalli.qa.results import Chain, ChoiceResult, Evidence, Verdict
from naturalli.qa.retrieval import Floats
from naturalli.qa.study import Study
from naturalli.qa.support import stands_alone
from naturalli.qa.wording.kinds import Kind, truth_value

SHOWN = 3
REJECTED = 0.25
"""Shared words are no support for a choice that scores less than this share of its best rival's score."""

BACKED = (Verdict.PROVED, Verdict.SUPPORTED)


@dataclass
class Citation:
    """A choice's soft evidence, as positions in the pool."""

    sentences: list[int] = field(default_factory=list)
    supported: bool = False
    opposite: bool = False
    """Whether it is the statement's opposite that has support."""
    chain: Path | None = None
    row: int = 0
    misleading: bool = False
    """Whether the first sentence has the statement's words, but says something else."""

    @property
    def positions(self) -> list[int]:
        return [*self.sentences, *(self.chain.sentences if self.chain else ())]


def cite(study: Study, ranked: Sequence[Sequence[int]]) -> dict[int, Citation]:
    """The soft evidence on each plain choice. ``ranked`` has the system's best sentences for each row of the pool."""
    reading = study.reading
    if reading.kind is Kind.TRUE_FALSE:
        choices = enumerate(reading.question.choices)
        return {at: _citation(study, 0, ranked[0], denied=not truth_value(choice)) for at, choice in choices}
    return {at: _citation(study, row, ranked[row], reading.negated) for row, at in enumerate(reading.plain)}


def by_weight(study: Study, weights: Floats) -> list[list[int]]:
    """Each choice's shortlisted sentences that speak of it and of the stem, those that the ranker weighs most first."""
    overlap = study.overlap
    mentions = share(overlap.own, overlap.soft) >= 0.3
    if overlap.stem.any():
        mentions &= (share(overlap.stem, overlap.soft) >= 0.15) | stands_alone(overlap)
    order = np.take_along_axis(study.features.shortlist, np.argsort(-weights, axis=1, kind="stable"), axis=1)
    return [row[mentions[choice, row]].tolist() for choice, row in enumerate(order)]


def by_retrieval(study: Study) -> list[list[int]]:
    return [np.searchsorted(study.pool.ids, hits.ids).tolist() for hits in study.pool.hits]


def _citation(study: Study, row: int, ranked: Sequence[int], denied: bool) -> Citation:
    support = study.signals.support
    agreeing, opposing = support.agreeing[row], support.opposing[row]
    affirmed = bool(support.supported[row])
    if study.reading.kind is Kind.ORDER:
        affirmed = bool(study.signals.order[row] == study.signals.order.max() > 0.2)
    backed, opposite = (opposing >= 0, affirmed) if denied else (affirmed, opposing >= 0)
    sentences = list(dict.fromkeys(at for at in (agreeing, opposing, *ranked) if at >= 0))[:SHOWN]
    return Citation(sentences, backed, opposite, support.chains[row], row)


def is_rejected(at: int, scores: Sequence[float], citations: Mapping[int, Citation]) -> bool:
    return scores[at] < REJECTED * max(scores[plain] for plain in citations)


def choice_results(
    study: Study, scores: Sequence[float], citations: Mapping[int, Citation], shown: Mapping[int, Evidence]
) -> list[ChoiceResult]:
    """``shown`` holds the cited sentences by id."""
    reading, ids = study.reading, study.pool.ids
    results: dict[int, ChoiceResult] = {}
    for at in (*citations, *reading.joined):
        choice, outcome = reading.question.choices[at], study.logic[at].outcome
        proof, chain = None, None
        if outcome is not None:
            verdict = Verdict.PROVED if outcome.label == "entailment" else Verdict.REFUTED
            evidence, proof = tuple(map(Evidence.of, outcome.premises)), outcome.proof
        elif at in reading.joined:
            verdict, evidence = _joint(reading.joined[at], {plain: results[plain] for plain in citations})
        else:
            citation = citations[at]
            rejected = is_rejected(at, scores, citations)
            supported = citation.supported and not rejected and study.logic[at].standing(reading.negated) >= 0
            verdict = Verdict.SUPPORTED if supported else Verdict.UNSUPPORTED
            evidence = tuple(shown[ids[position]] for position in citation.sentences)
            if path := citation.chain:
                sentences = tuple(shown[ids[position]] for position in path.sentences)
                links = tuple(map(_spelled, study.chains.links(path), sentences))
                chain = Chain(sentences, links, study.chains.coverage(citation.row, path))
                evidence = evidence or sentences
        statement = study.logic[at].claim or reading.statements[at].text
        results[at] = ChoiceResult(
            choice.label, choice.text, statement, scores[at], verdict, study.logic[at].strict, evidence, proof, chain
        )
    return [results[at] for at in range(len(results))]


def _joint(members: Sequence[int], plain: Mapping[int, ChoiceResult]) -> tuple[Verdict, tuple[Evidence, ...]]:
    """The verdict on "all of the above" or, with no members, on "none of the above"."""
    parts = [plain[at] for at in members] or list(plain.values())
    backed = all(part.verdict in (BACKED if members else [Verdict.REFUTED]) for part in parts)
    evidence = tuple(dict.fromkeys(sentence for part in parts for sentence in part.evidence[:1]))
    return Verdict.SUPPORTED if backed else Verdict.UNSUPPORTED, evidence


def _spelled(stems: Sequence[str], sentence: Evidence) -> tuple[str, ...]:
    """Analysed terms, as the sentence spells them."""
    spellings = {term: word for word in re.findall(r"[\w']+", sentence.text) for term in terms(word)}
    return tuple(spellings.get(stem, stem) for stem in stems)


def is_guess(study: Study, best: int, results: Sequence[ChoiceResult], citations: Mapping[int, Citation]) -> bool:
    """Whether nothing backs the choice, either for itself or by ruling out all of its rivals."""
    if results[best].verdict in BACKED or study.logic[best].standing(study.reading.negated) > 0:
        return False
    rivals = [at for at in citations if at != best]
    return not rivals or not all(
        study.logic[at].standing(study.reading.negated) < 0 or citations[at].opposite for at in rivals
    )
