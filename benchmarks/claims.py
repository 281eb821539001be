"""How many faithful and how many altered claims ``prove`` accepts. ``--fit`` writes the soft verdict's weights.

The documents and the claims are model-written. The weights are fitted on the development set, and on the
statements of ARC-Easy train against the public corpus.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import exams_data, peers
from benchmarks.claims_sets import Labelled, labelled
from naturalli.formats.records import Claim, Question
from naturalli.index import MemoryIndex
from naturalli.index.analysis import terms
from naturalli.index.base import Query
from naturalli.lexicon import load
from naturalli.qa.answerer import Answerer
from naturalli.qa.claims import checking, support
from naturalli.qa.claims.checking import prove
from naturalli.qa.claims.prose import context_sentences
from naturalli.qa.claims.results import ClaimResult
from naturalli.qa.classifier import Classifier
from naturalli.qa.evaluation import wilson
from naturalli.qa.evidence import BACKED
from naturalli.qa.listwise import fit_linear
from naturalli.qa.results import Verdict
from naturalli.qa.wording.statements import read
from naturalli.syntax import load_parser

PRIOR, PULL = -0.7, 1.0
"""Every feature counts against a claim, so its weight is held near a negative one."""
QUESTIONS = 900
STANDINGS = ("strict", "plausible", "refuted", "conflict", "vetoed", "unrelated")


def logistic(rows: Sequence[Sequence[float]], labels: Sequence[bool]) -> Classifier:
    """A calibrated logistic regression, as a choice between each row and a row of zeros."""
    tables = [np.array([[*row, 3], [0] * (len(row) + 1)], float) for row in rows]
    keys = [int(not label) for label in labels]
    *weights, bias = fit_linear(tables, keys, [1.0] * len(keys), np.array([PRIOR] * len(rows[0]) + [1]), PULL).tolist()
    return Classifier(tuple(round(weight, 4) for weight in weights), round(3 * bias, 4))


def training(answerer: Answerer, claims: Sequence[Labelled]) -> list[tuple[checking.Finding, bool]]:
    """Each claim's finding and label. A faithful claim also counts as unfaithful once its evidence is taken out."""
    found = [(one, claims[at].faithful) for at, one in checking.findings(answerer, [one.claim for one in claims])]
    orphans = []
    for finding, faithful in found[::2]:
        cited, document = finding.outcome.premises or finding.comparison.sentences, finding.claim.context[0]
        if faithful and cited and (source := cited[0].original or cited[0].text) in document:
            orphans.append(replace(finding.claim, context=(document.replace(source, ""),)))
    return found + [(finding, False) for _, finding in checking.findings(answerer, orphans)]


def exam_claims(answerer: Answerer, questions: Sequence[Question]) -> list[tuple[Claim, bool]]:
    """The statements that the choices of short questions make, and whether each is the right one."""
    short = [question for question in questions if len(question.stem.split()) < 14]
    return [
        (Claim(reading.question.id, statement.text), choice.label == reading.question.key)
        for reading in read(short, answerer.parser, answerer.lexicon)
        if not reading.negated and not reading.joined and len(reading.statements) == len(reading.question.choices)
        for statement, choice in zip(reading.statements, reading.question.choices, strict=True)
    ]


def exam_training(public: Answerer, questions: Sequence[Question]) -> list[tuple[checking.Finding, bool]]:
    """Among many sentences, some share a false claim's words by chance. A right statement may be unsaid, too."""
    claims = exam_claims(public, questions)
    found = [(finding, claims[at][1]) for at, finding in checking.findings(public, [claim for claim, _ in claims])]
    compared = [(finding, right) for finding, right in found if finding.comparison.features]
    return [(finding, right) for finding, right in compared if not (right and finding.comparison.unsaid)]


def rate(labels: Sequence[bool]) -> float:
    return round((sum(labels) + 1) / (len(labels) + 2), 4)


def fit(examples: Sequence[tuple[checking.Finding, bool]]) -> support.Weights:
    """Few claims are proved, so their rates are held in order: a paraphrase, a plausible proof, a strict one."""
    outcomes: dict[str, list[bool]] = {standing: [] for standing in STANDINGS}
    rows, labels = [], []
    for finding, faithful in examples:
        comparison = finding.comparison
        if finding.standing or comparison.features is None:
            outcomes[finding.standing or ("vetoed" if comparison.difference else "unrelated")].append(faithful)
        else:
            rows.append(list(comparison.features.values()))
            labels.append(faithful)
    rates = {standing: rate(own) for standing, own in outcomes.items()}
    words = logistic(rows, labels)
    best = [label for label, score in zip(labels, words.probability(rows), strict=True) if score >= support.THRESHOLD]
    rates["paraphrase"] = rate(best)
    rates["plausible"] = max(rates["plausible"], rates["paraphrase"])
    rates["strict"] = max(rates["strict"], round((1 + rates["plausible"]) / 2, 4))
    return support.Weights(words, rates)


def share(accepted: Sequence[bool]) -> str:
    low, high = wilson(sum(accepted), len(accepted))
    return f"{100 * sum(accepted) / len(accepted):.1f} ({100 * low:.0f} to {100 * high:.0f})"


def row(name: str, accepted: Sequence[bool], claims: Sequence[Labelled]) -> list[str]:
    sides = ([took for took, one in zip(accepted, claims, strict=True) if one.faithful == side] for side in (1, 0))
    return [name, *map(share, sides)]


def verdicts(results: Sequence[ClaimResult], claims: Sequence[Labelled]) -> list[list[str]]:
    kinds = {"proved or supported": BACKED, "proved": {Verdict.PROVED}, "refuted": {Verdict.REFUTED}}
    return [row(name, [one.verdict in kind for one in results], claims) for name, kind in kinds.items()]


def calibration_error(scores: Sequence[float], truths: Sequence[bool]) -> float:
    """Over ten bins of equal width."""
    bins = np.minimum(np.array(scores) * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, np.array(scores) - np.array(truths))).sum() / len(scores))


def exams(public: Answerer, data: Path) -> None:
    claims = exam_claims(public, exams_data.measured(data, "ARC-Easy dev"))
    results = prove(public, [claim for claim, _ in claims])
    marked = [Labelled(claim, "none" if right else "choice") for claim, right in claims]
    exams_data.print_table([f"{len(claims)} statements", "of the right", "of the wrong"], verdicts(results, marked))


def best(answerer: Answerer, claims: Sequence[Labelled]) -> list[str]:
    """Each claim's best sentence by BM25, after the heading above it."""
    contexts = list(dict.fromkeys(one.claim.context for one in claims))
    sentences = dict(zip(contexts, context_sentences(contexts, answerer.parser), strict=True))
    texts = []
    for claim, _ in claims:
        own = sentences[claim.context]
        (hits,) = MemoryIndex(own, answerer.lexicon).search([Query(terms(claim.text))], 1)
        texts.append("".join(". ".join([*own[id_].context[-1:], own[id_].text]) for id_ in hits.ids.tolist()))
    return texts


def prose(answerer: Answerer, claims: Sequence[Labelled], peer: bool) -> None:
    results = prove(answerer, [one.claim for one in claims])
    rows = verdicts(results, claims)
    if peer:
        premises = {"whole document": [one.claim.context[0] for one in claims], "best sentence": best(answerer, claims)}
        for name, texts in premises.items():
            labels = peers.labels([(text, one.claim.text) for text, one in zip(texts, claims, strict=True)])
            rows.append(row(f"DeBERTa, {name}", [label == "entailment" for label in labels], claims))
    exams_data.print_table([f"{len(claims)} claims", "of the faithful", "of the altered"], rows)
    error = calibration_error([one.score for one in results], [one.faithful for one in claims])
    print(f"Expected calibration error of the score: {error:.3f}")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--set", choices=["heldout", "development", "exams"], default="heldout")
    options.add_argument("--peer", action="store_true", help="also run DeBERTa, which needs the reader extra")
    options.add_argument("--fit", type=Path, metavar="FOLDER", help="fit the weights, and write them here")
    options.add_argument("--data", type=Path, help="the data folder, for --fit and --set exams")
    options.add_argument("--public", type=Path, help="the public corpus's index; by default it is built in the cache")
    args = options.parse_args()
    if not args.data and (args.fit or args.set == "exams"):
        options.error("this needs --data")
    answerer = Answerer(MemoryIndex([], load()), load_parser(), load())
    if args.fit:
        public, questions = exams_data.answerers(args)[exams_data.PUBLIC], exams_data.training(args.data, "arc-easy")
        fit(training(answerer, labelled("development")) + exam_training(public, questions[:QUESTIONS])).save(args.fit)
    elif args.set == "exams":
        exams(exams_data.answerers(args)[exams_data.PUBLIC], args.data)
    else:
        prose(answerer, labelled(args.set), args.peer)


if __name__ == "__main__":
    main()
