import numpy as np
import pytest

from naturalli.errors import InputError, ModelError
from naturalli.tables import Verifier, evaluate, train, training
from naturalli.tables.judge import fit_judge
from naturalli.tables.model import FORMAT, WEIGHTS, Model
from naturalli.tables.settings import Settings


def test_evaluation_reads_the_official_layout_from_its_folder_or_a_file(tabfact):
    score = evaluate(tabfact)
    assert score.accuracy > 0.9
    assert score.simple is not None
    assert score.complex is None
    assert score.systems["ranking"] > score.systems["voting"]
    assert evaluate([tabfact / "tokenized_data" / "val_examples.json"]).predictions == score.predictions
    with pytest.raises(InputError, match="test_examples"):
        evaluate(tabfact, split="test")


def test_training_learns_is_seeded_and_resumes(tabfact, tmp_path, monkeypatch):
    train(tabfact, tmp_path, {"seed": "3"})
    first = Model.load(tmp_path)
    assert evaluate(tabfact, Verifier(tmp_path)).accuracy > 0.8
    monkeypatch.setattr(training, "analyses", None)  # a second run must need only the checkpoints
    train(tabfact, tmp_path, {"seed": 3})
    second = Model.load(tmp_path)
    assert np.array_equal(first.ranker.weights, second.ranker.weights)
    assert np.array_equal(first.judge.values, second.judge.values)
    with pytest.raises(ModelError, match="no network"):
        Verifier(tmp_path, "network")


def test_the_flattened_trees_give_what_was_learned():
    rows = np.random.default_rng(0).normal(size=(2000, 3)).astype(np.float32)
    judge = fit_judge(rows, (rows[:, 0] > 0) & (rows[:, 2] < 0.5))
    assert judge.probability(np.float32([1, 0, 0])) > 0.9
    assert judge.probability(np.float32([1, 0, 1])) < 0.2
    assert judge.probability(np.float32([-1, 0, 0])) < 0.1


def test_missing_damaged_and_newer_models_are_refused(tmp_path):
    with pytest.raises(ModelError, match="no table model"):
        Model.load(tmp_path)
    (tmp_path / WEIGHTS).write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(ModelError, match="damaged"):
        Model.load(tmp_path)
    np.savez(tmp_path / WEIGHTS, format=FORMAT + 1)
    with pytest.raises(ModelError, match="newer"):
        Model.load(tmp_path)


def test_settings_from_a_command_line():
    assert Settings.from_mapping({"table-to-table": "no", "rate": "0.5"}) == Settings(table_to_table=False, rate=0.5)
    for bad in ({"colour": 1}, {"epochs": "many"}, {"epochs": 0}, {"residual": "perhaps"}):
        with pytest.raises(InputError):
            Settings.from_mapping(bad)
