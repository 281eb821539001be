import json

import numpy as np
import pytest

from naturalli.errors import InputError, ModelError
from naturalli.formats.records import Pair
from naturalli.qa import network, training
from naturalli.qa.features import Features
from naturalli.qa.listwise import fit_linear, softmax
from naturalli.qa.model import Model


def example(random, fold):
    """The right choice has one good sentence, and nothing else sets it apart."""
    count = int(random.integers(2, 6))
    pairs, key = random.normal(size=(count, 4, 3)).astype(np.float32), int(random.integers(count))
    pairs[key, 0, 1] += 6
    choices = random.normal(size=(count, 2)).astype(np.float32)
    return network.Example(Features(("a x", "b x"), choices, ("a p", "b p", "c p"), pairs, None), key, fold)


def test_the_network_learns_which_sentence_matters():
    random = np.random.default_rng(0)
    examples = [example(random, at % network.FOLDS) for at in range(1500)]

    def accuracy(fitted):
        return np.mean([fitted.score(one.features, one.fold)[0].argmax() == one.key for one in examples])

    assert accuracy(network.fit(examples)) > 0.95
    assert accuracy(network.fit(examples, without=["b"])) < 0.45


def test_the_gradient_matches_finite_differences():
    random = np.random.default_rng(1)
    one = example(random, 0)
    pairs, choices = one.features.pairs.astype(float), one.features.choices.astype(float)
    weights = network.Weights(*(random.normal(size=shape) for shape in [(3, 5), 5, 5, 2]))

    def loss():
        sentences = np.maximum(pairs @ weights.hidden + weights.bias, 0) @ weights.output
        return -np.log(softmax(np.logaddexp.reduce(sentences, axis=1) + choices @ weights.linear)[one.key])

    for array, slope in zip(weights, network.gradient(weights, pairs, choices, [one]), strict=True):
        for at in np.ndindex(array.shape):
            before = loss()
            array[at] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(slope[at], abs=1e-3)


def test_the_linear_fit_finds_the_true_weights_and_keeps_the_prior_without_data():
    random = np.random.default_rng(2)
    tables = [np.c_[random.normal(size=(4, 2)), np.zeros(4)] for _ in range(3000)]
    keys = [random.choice(4, p=softmax(table @ [2, -1, 0])) for table in tables]
    assert fit_linear(tables, keys, [1] * 3000, np.array([0, 0, 7.0])) == pytest.approx([2, -1, 7], abs=0.15)


@pytest.fixture(scope="module")
def quiz(question):
    return [
        question("Which part takes in water from the soil?", "leaves", "roots", "flowers", key="roots"),
        question("Which tool measures temperature?", "a ruler", "a thermometer", key="a thermometer"),
        question("Which material conducts electricity best?", "rubber", "copper", key="copper"),
    ]


@pytest.mark.parametrize("enough", [2, 1000])
def test_exam_keys_alone_train_a_model_that_answers(notes, science, quiz, tmp_path, monkeypatch, enough):
    monkeypatch.setattr(training, "FOR_NETWORK", enough)
    summary = training.train(notes(*science), tmp_path, quiz)
    model = Model.load(tmp_path)
    assert ("vectors ranker" if enough == 2 else "vectors blend") in summary["fitted"]
    assert model.classifiers["classifier+solr"] != Model.load().classifiers["classifier+solr"]
    assert all(answer.correct for answer in notes(*science, model=model).answer(quiz))


def test_labelled_pairs_train_the_classifiers_and_leave_the_ranker(notes, science, tmp_path):
    labels = {True: "entailment", False: "neutral"}
    pairs = [Pair("p", (premise,), claim, labels[premise == claim]) for premise in science[:5] for claim in science[:5]]
    summary = training.train(notes(), tmp_path, pairs=pairs)
    model = Model.load(tmp_path)
    assert (summary["pairs"], summary["fitted"]) == (25, ["classifier", "evaluation"])
    assert model.classifiers["classifier"].probability([[3, 0, 0, 0, 0], [0, 0, 0, 3, 3]]).round().tolist() == [1, 0]
    assert model.rankers["words"].blend == Model.load().rankers["words"].blend


def test_data_that_cannot_teach_is_refused_before_anything_is_written(notes, question, tmp_path):
    with pytest.raises(InputError, match="no answer key"):
        training.train(notes(), tmp_path, [question("What flies?", "birds", "rocks")])
    with pytest.raises(InputError, match="needs both"):
        training.train(notes(), tmp_path, pairs=[Pair("p", ("Cats purr.",), "Cats purr.", "entailment")])
    assert not list(tmp_path.iterdir())


def test_a_missing_newer_or_damaged_model_gets_a_clear_error(tmp_path):
    with pytest.raises(ModelError, match="cannot read a model"):
        Model.load(tmp_path)
    Model.load().save(tmp_path)
    (tmp_path / "networks.npz").write_bytes(b"PK\x03\x04 torn")
    with pytest.raises(ModelError, match="damaged"):
        Model.load(tmp_path)
    (tmp_path / "model.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(ModelError, match="format 99"):
        Model.load(tmp_path)
