"""The eight systems of Angeli, Nayak and Manning (2016)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from naturalli.index.analysis import terms
from naturalli.index.base import Index
from naturalli.lexicon import Lexicon
from naturalli.qa import evaluation_function
from naturalli.qa.alignment import Counts, align, keyphrases
from naturalli.qa.classifier import Classifier
from naturalli.qa.evaluation_function import State, keywords
from naturalli.qa.retrieval import Pool
from naturalli.search.settings import Settings
from naturalli.syntax.parser import Parser
from naturalli.syntax.tree import Tree

WRONG_TRUTH = 0.75
"""What is left of a state's value when it implies that the hypothesis is false."""
TO_SOLR = 6
TO_CLASSIFIER = 24
"""The paper's mixtures: NaturalLI's score counts this many times the other's."""


class Comparison(NamedTuple):
    """A premise against a hypothesis."""

    phrases: Counts
    words: Counts
    states: list[State]
    retrieval: float = 0.0
    """The premise's BM25 score, as a share of the best for any choice of the question."""
    of_choice: float = 1.0
    """The share of the choice's own words that the premise has."""

    def features(self, classifier: str) -> tuple[float, ...]:
        """The input of one of ``CLASSIFIERS``."""
        counts = self.phrases if classifier.startswith("classifier") else self.words
        return (*counts, self.retrieval) if classifier.endswith("+solr") else counts


CLASSIFIERS = ("classifier", "classifier+solr", "evaluation", "evaluation+solr")


def compare(premises: Sequence[Tree], hypothesis: Tree, lexicon: Lexicon, settings: Settings) -> list[Comparison]:
    phrases, words = keyphrases(hypothesis), keywords(hypothesis, lexicon)
    compared = []
    for premise in premises:
        theirs = keywords(premise, lexicon)
        states = evaluation_function.states(theirs, words, lexicon, settings)
        compared.append(
            Comparison(align(keyphrases(premise), phrases), evaluation_function.start(theirs, words).counts, states)
        )
    return compared


def compare_retrieved(
    pools: Sequence[Pool], index: Index, parser: Parser, lexicon: Lexicon, settings: Settings
) -> list[list[list[Comparison]]]:
    """For each question and each choice, its statement against each of its premises."""
    hypotheses = iter(parser.parse([text for pool in pools for text in pool.topic.statements]))
    ids = sorted({id_ for pool in pools for hits in pool.hits for id_ in hits.ids.tolist()})
    sentences = dict(zip(ids, index.sentences(ids), strict=True))
    questions = []
    for pool in pools:
        best = max(float(hits.scores.max(initial=1e-6)) for hits in pool.hits)
        choices = []
        for hits, own in zip(pool.hits, pool.topic.choices, strict=True):
            premises = [sentences[id_] for id_ in hits.ids.tolist()]
            compared = compare([premise.tree for premise in premises], next(hypotheses), lexicon, settings)
            choices.append(
                [
                    pair._replace(retrieval=score / best, of_choice=len(set(own) & set(terms(premise.text))) / len(own))
                    for pair, premise, score in zip(compared, premises, hits.scores.tolist(), strict=True)
                ]
            )
        questions.append(choices)
    return questions


def scores(
    choices: Sequence[Sequence[Comparison]], truths: Sequence[int], classifiers: Mapping[str, Classifier], soft: bool
) -> dict[str, NDArray[np.float64]]:
    """Each system's score for each choice, from 0 to 1. Without ``soft``, NaturalLI has only its proofs."""
    found: dict[str, list[float]] = {name: [] for name in ("solr", *CLASSIFIERS, "naturalli")}
    for pairs, truth in zip(choices, truths, strict=True):
        found["solr"].append(max((pair.retrieval for pair in pairs), default=0.0))
        for name in CLASSIFIERS:
            values = [classifiers[name].probability(pair.features(name)) * _discount(pair, name) for pair in pairs]
            found[name].append(float(max(values, default=0.0)))
        searched = max((_best_state(pair, classifiers["evaluation"]) for pair in pairs if soft), default=0.0)
        found["naturalli"].append(float(truth > 0) if truth else searched if soft else 0.5)
    table = {name: np.array(values) for name, values in found.items()}
    mixed = (TO_SOLR * table["naturalli"] + table["solr"]) / (TO_SOLR + 1)
    table["naturalli+solr"] = mixed
    table["naturalli+solr+classifier"] = (TO_CLASSIFIER * mixed + table["classifier"]) / (TO_CLASSIFIER + 1)
    return table


def _discount(pair: Comparison, classifier: str) -> float:
    """The evaluation function distrusts a premise that lacks the choice's own words."""
    return (3 + pair.of_choice) / 4 if classifier.startswith("evaluation") else 1.0


def _best_state(pair: Comparison, classifier: Classifier) -> float:
    value, true = max((float(classifier.probability(state.counts)), state.true) for state in pair.states)
    return value * (1.0 if true else WRONG_TRUTH) * _discount(pair, "evaluation")
