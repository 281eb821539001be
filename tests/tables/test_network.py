import json
import shutil
import string
from dataclasses import replace

import numpy as np
import pytest

from naturalli.formats.table_files import sheet_from_rows
from naturalli.formats.table_tabfact import TabFact
from naturalli.tables import Verifier, evaluate
from naturalli.tables.analysis import Analysis, analyses
from naturalli.tables.model import NETWORK_SETTINGS, SHIPPED, Model
from naturalli.tables.network.graph import EDGES, STATEMENT, TABLE, build_graph
from naturalli.tables.settings import ABLATIONS, Settings
from naturalli.tables.table import Table


def graph_of(table, statement):
    analysis = Analysis(table, statement)
    return build_graph(analysis, Model.load().ranker.score(analysis.features), lambda text: [len(text)], Settings())


def test_each_of_the_five_messages_joins_the_right_kinds_of_node(league):
    graph = graph_of(league, "West has more points than Rovers")
    kinds = {"statement": STATEMENT, "table": TABLE, "program": -1}
    source_kinds = np.concatenate([np.full(Settings.programs, -1), graph.kinds])
    for name, code in EDGES.items():
        targets, sources = np.nonzero(graph.edges == code)
        source, target = name.split("_to_")
        assert (set(source_kinds[sources]), set(graph.kinds[targets])) == ({kinds[source]}, {kinds[target]})
    assert graph.outcomes[0, :2].tolist() == [1, 1]


def test_a_table_of_any_size_fits():
    table = Table(sheet_from_rows([f"c{n}" for n in range(30)], [[n] * 30 for n in range(2000)]))
    assert len(graph_of(table, "the total c7 is 5").ids) <= Settings.max_tokens


def test_the_shipped_network_runs_without_pytorch(tabfact):
    assert evaluate(tabfact, Verifier(system="network")).accuracy > 0.85


def test_a_network_with_a_weight_is_asked_only_where_there_is_no_label(league, tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    (folder / NETWORK_SETTINGS).write_text(json.dumps(Model.load().about_network | {"blend": [0, 1, 0]}))
    best, programs, network = (Verifier(folder, system) for system in ("best", "programs", "network"))
    for statement, source in (("West has 30 points", programs), ("West has 30 penalties", network)):
        expected = source.check([league], statement).probability
        assert best.check([league], statement).probability == pytest.approx(expected, abs=1e-3)


@pytest.fixture(scope="module")
def fitting():
    pytest.importorskip("torch")
    from naturalli.tables.network import fitting

    return fitting


@pytest.fixture(scope="module")
def tiny(fitting, tabfact, tmp_path_factory):
    """Settings that fine-tune a very small BERT, a model folder, and some graphs."""
    from transformers import BertConfig, BertModel, BertTokenizer

    encoder, folder = tmp_path_factory.mktemp("bert"), tmp_path_factory.mktemp("model")
    symbols = string.ascii_lowercase + string.digits
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *symbols, *(f"##{symbol}" for symbol in symbols)]
    BertTokenizer(vocab={token: at for at, token in enumerate(vocabulary)}).save_pretrained(encoder)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(encoder)
    settings = Settings(encoder=str(encoder), fine_tune=True, hidden=8, epochs=1, batch=8)
    data = TabFact(tabfact)
    Model.load().save(folder)
    return (
        settings,
        folder,
        fitting.prepare(data, data.examples("val_examples")[:32], [Model.load().ranker], settings, folder),
    )


@pytest.mark.parametrize("name", ABLATIONS)
def test_every_ablation_changes_the_network(fitting, tiny, name):
    settings, _, items = tiny
    whole, ablated = (fitting.fit_network(items[:8], each) for each in (settings, replace(settings, **ABLATIONS[name])))
    assert not np.allclose(fitting.probabilities(whole, items), fitting.probabilities(ablated, items))


def test_a_stopped_run_resumes_to_the_same_weights(fitting, tiny, tmp_path, monkeypatch):
    settings, _, items = tiny
    monkeypatch.setattr(fitting, "CHECKPOINT_STEPS", 2)

    def stop(task, done, total):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fitting.fit_network(items, settings, tmp_path, stop)
    steps = []
    resumed = fitting.fit_network(items, settings, tmp_path, lambda task, done, total: steps.append(done))
    assert steps == [3, 4]
    assert np.array_equal(
        *(fitting.probabilities(each, items) for each in (resumed, fitting.fit_network(items, settings)))
    )


def test_the_export_agrees_with_pytorch(fitting, tiny, tabfact):
    settings, folder, items = tiny
    trainee = fitting.fit_network(items, settings)
    truth = np.array([item.label for item in items])
    summary = fitting.finish(trainee, items, np.where(truth, 0.8, 0.2), np.zeros(len(items), bool), folder)
    assert summary["held_out_together"] == 1
    data, verifier = TabFact(tabfact), Verifier(folder, "network")
    exported = [verifier.estimate(analysis)[1] for _, analysis in analyses(data, data.examples("val_examples")[:32])]
    assert exported == pytest.approx(fitting.probabilities(trainee, items), abs=0.02)
