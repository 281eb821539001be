"""No strict proof has a counter-model, on sentences of a small grammar in random finite models."""

from collections import Counter
from random import Random

import pytest

from naturalli.search.prover import Prover
from naturalli.search.settings import Settings
from naturalli.search.store import Sentence
from tests.logic.fragment import counter_models, problem
from tests.logic.worlds import Worlds


@pytest.fixture(scope="module")
def worlds():
    return Worlds(3000)


@pytest.mark.parametrize(("premises", "problems"), [(1, 2000), (2, 400), (3, 150)])
def test_no_strict_proof_has_a_counter_model(lexicon, worlds, premises, problems):
    prover, random, labels = Prover(lexicon, Settings(strict=True)), Random(premises), Counter()
    for _ in range(problems):
        given, hypothesis = problem(random, premises)
        sentences = [Sentence(number, premise.tree.text, premise.tree) for number, premise in enumerate(given)]
        outcome = prover.entail(sentences, hypothesis.tree)
        for proof in filter(None, (outcome.proof, *(outcome.conflict or ()))):
            labels[proof.label] += 1
            assert not counter_models(worlds, given, hypothesis, proof.label), proof
    assert labels["entailment"] > problems / 20 and labels["contradiction"] > problems / 100


def test_the_worlds_expose_a_prover_that_guesses(worlds):
    random = Random(0)
    assert sum(bool(counter_models(worlds, *problem(random, 1), "entailment")) for _ in range(200)) > 120
