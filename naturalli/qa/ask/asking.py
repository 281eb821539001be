"""Answers open questions: the likeliest phrases become the choices of a question, which the prover and ranker judge."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress
from math import log
from typing import NamedTuple

import numpy as np

from naturalli.errors import InputError
from naturalli.formats.records import Choice, Claim, Question
from naturalli.index.analysis import terms
from naturalli.qa.answerer import BATCH, Answerer
from naturalli.qa.ask.mentions import Mention, Mentions, gather
from naturalli.qa.ask.results import Candidate, OpenAnswer
from naturalli.qa.ask.scorer import Scorer, shipped
from naturalli.qa.ask.spans import Shape
from naturalli.qa.ask.wanted import Sort, Wanted, understand
from naturalli.qa.claims.checking import prove
from naturalli.qa.claims.support import agrees
from naturalli.qa.evidence import SHOWN
from naturalli.qa.listwise import softmax
from naturalli.qa.results import ChoiceResult, Evidence, Verdict
from naturalli.qa.retrieval import Floats, regrouped
from naturalli.search.store import Sentence
from naturalli.syntax.parser import fits

SHORTLIST = 8
LEAST_SCORE = 0.01
"""A less likely answer is not given."""
LEAST_PROMISE = 0.007
"""A phrase that scores less before the prover and the ranker have seen it hardly ever reaches ``LEAST_SCORE``."""
FINAL_FEATURES = ("mentions", "ranker", "proved", "coverage", "none")


class Offer(NamedTuple):
    """A phrase, the probability that its mentions have between them, and those mentions, the best first."""

    chance: float
    mentions: list[Mention]

    @property
    def text(self) -> str:
        return self.mentions[0].span.text


def ask(answerer: Answerer, questions: Sequence[str], top: int = 5) -> list[OpenAnswer]:
    """At most ``top`` answers to each question. Every answer is a phrase of a sentence that is shown with it."""
    if top < 1:
        raise InputError(f"cannot give {top} answers", "Ask for at least 1.")
    found: list[list[Candidate]] = []
    for start in range(0, len(questions), BATCH):
        asked = understand(questions[start : start + BATCH], answerer.parser, answerer.lexicon)
        closed = iter(_yes_or_no(answerer, [wanted for wanted in asked if wanted.sort is Sort.YES_OR_NO]))
        open_ = iter(_phrases(answerer, [wanted for wanted in asked if wanted.sort is not Sort.YES_OR_NO], top))
        found += [next(closed if wanted.sort is Sort.YES_OR_NO else open_) for wanted in asked]
    return [OpenAnswer(text, tuple(own[:top]), answerer.name) for text, own in zip(questions, found, strict=True)]


def shortlist(mentions: Mentions, scorer: Scorer, size: int = SHORTLIST) -> list[Offer]:
    """The likeliest phrases. Spellings with the same terms are one phrase."""
    if not mentions.found:
        return []
    chances = scorer.chances(mentions.features)
    grouped: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for at in np.argsort(-chances, kind="stable").tolist():
        grouped[mentions.found[at].span.terms].append(at)
    offers = [Offer(float(chances[own].sum()), [mentions.found[at] for at in own]) for own in grouped.values()]
    return sorted(offers, key=lambda offer: -offer.chance)[:size]


def judged(answerer: Answerer, asked: Sequence[Wanted], offers: Sequence[list[Offer]]) -> list[Sequence[ChoiceResult]]:
    """What the prover and the ranker make of each question's offers, as its choices."""
    questions = [
        Question(at, wanted.text, tuple(Choice(str(label), offer.text) for label, offer in enumerate(own)))
        for at, (wanted, own) in enumerate(zip(asked, offers, strict=True))
        if own
    ]
    answers = {answer.id: answer.choices for answer in answerer.answer(questions)}
    return [answers.get(at, ()) for at in range(len(asked))]


def final_table(offers: Sequence[Offer], choices: Sequence[ChoiceResult]) -> Floats:
    """Offers by ``FINAL_FEATURES``, and a last row for the chance that none of them is right."""
    best, table = max(choice.score for choice in choices), _unjudged_table(offers)
    table[:-1, 1:3] = [[log(choice.score / best + 1e-3), choice.verdict is Verdict.PROVED] for choice in choices]
    return table


def _unjudged_table(offers: Sequence[Offer]) -> Floats:
    rows = [[log(offer.chance + 1e-6), 0, 0, offer.mentions[0].coverage, 0] for offer in offers]
    return np.array([*rows, [0, 0, 0, 0, 1]], np.float32)


def _promising(offers: list[Offer], scorer: Scorer) -> list[Offer]:
    """The offers that are worth judging, which takes most of the time."""
    promise = softmax(_unjudged_table(offers) @ scorer.final)[:-1]
    return list(compress(offers, promise >= LEAST_PROMISE))


def _phrases(answerer: Answerer, asked: Sequence[Wanted], top: int) -> list[list[Candidate]]:
    if not asked:
        return []
    scorer, size = shipped(), max(SHORTLIST, top + 3)
    gathered = gather(asked, answerer.index, answerer.lexicon)
    offers = [_promising(shortlist(mentions, scorer, size), scorer) for mentions in gathered]
    found = []
    for own, choices in zip(offers, judged(answerer, asked, offers), strict=True):
        scores = softmax(final_table(own, choices) @ scorer.final)[:-1].tolist() if own else []
        ranked = sorted(zip(scores, own, choices, strict=True), key=lambda item: -item[0])
        kept = [item for item in ranked if item[0] >= LEAST_SCORE and item[2].verdict is not Verdict.REFUTED]
        found.append([(_candidate(*item), item[1].mentions[0].sentence) for item in kept])
    return [_distinct(own) for own in regrouped(_vetted(answerer, list(chain(*found))), found)]


def _vetted(answerer: Answerer, offered: Sequence[tuple[Candidate, Sentence]]) -> list[Candidate]:
    """Shared words are no support where the sentence tells of another deed, or has the roles the other way round."""
    texts = [one.statement for one, _ in offered if one.verdict is Verdict.SUPPORTED and fits(one.statement)]
    trees = dict(zip(texts, answerer.parser.parse(texts) if texts else [], strict=True))
    return [
        replace(one, verdict=Verdict.UNSUPPORTED)
        if one.verdict is Verdict.SUPPORTED
        and one.statement in trees
        and not agrees(trees[one.statement], sentence, answerer.lexicon)
        else one
        for one, sentence in offered
    ]


def _candidate(score: float, offer: Offer, choice: ChoiceResult) -> Candidate:
    """A proof that rests on sentences under headings counts only if these were found fit for the question."""
    sources = list(dict.fromkeys(Evidence.of(mention.sentence) for mention in offer.mentions))
    cited = choice.evidence[: len(choice.proof.premises)] if choice.proof else ()
    proof = choice.proof if all(evidence in sources or not evidence.context for evidence in cited) else None
    evidence = tuple(dict.fromkeys([*cited, *sources[:1]] if proof else sources[:SHOWN]))
    whole = offer.mentions[0].span.shape is Shape.SENTENCE
    soft = Verdict.UNSUPPORTED if choice.verdict is Verdict.UNSUPPORTED else Verdict.SUPPORTED
    statement = offer.text if whole and not proof else choice.statement
    return Candidate(offer.text, score, statement, Verdict.PROVED if proof else soft, evidence, proof)


def _distinct(candidates: list[Candidate]) -> list[Candidate]:
    """Leave out an answer that is only a piece of a better one from the same sentence."""
    kept: list[Candidate] = []
    for candidate in candidates:
        own = set(terms(candidate.text))
        if not any(own <= set(terms(other.text)) and candidate.evidence[0] in other.evidence for other in kept):
            kept.append(candidate)
    return kept


def _yes_or_no(answerer: Answerer, asked: Sequence[Wanted]) -> list[list[Candidate]]:
    """ "Yes" if the question's statement is proved or supported, and "no" only if it is refuted."""
    found = []
    for result in prove(answerer, [Claim(at, wanted.statement) for at, wanted in enumerate(asked)]):
        text, score = ("no", 1 - result.score) if result.verdict is Verdict.REFUTED else ("yes", result.score)
        answer = Candidate(text, score, result.statement, result.verdict, result.evidence, result.proof)
        found.append([] if result.verdict is Verdict.UNSUPPORTED else [answer])
    return found
