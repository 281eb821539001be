"""Runs the exported network, and its encoder, on ONNX Runtime. No PyTorch is needed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from naturalli.errors import ModelError
from naturalli.formats.table_tabfact import Example, TabFact
from naturalli.index.vectors import download, load_tokenizer, session
from naturalli.tables.analysis import Analysis, analyses
from naturalli.tables.network.graph import Graph, build_graph
from naturalli.tables.ranker import Ranker, Scores
from naturalli.tables.settings import Settings
from naturalli.tables.training import fold_of

FORMAT = 1
NETWORK, ENCODER, TOKENIZER = "network.onnx", "encoder.onnx", "tokenizer.json"
INPUTS = ("vectors", "kinds", "edges", "parts", "arguments", "owners", "outcomes")


def _session(path: Path) -> Any:
    return session(path, "Train it again.")


def encoding(tokenizer_file: Path) -> Callable[[str], Sequence[int]]:
    """Text -> the ids of its tokens, without the [CLS] and [SEP] around them."""
    encode = load_tokenizer(tokenizer_file)
    return lru_cache(maxsize=1 << 16)(lambda text: list(encode(text))[1:-1])


class Encoder:
    """The encoder that was exported to a folder, or else the quantised MiniLM that indexes use."""

    def __init__(self, folder: Path | None = None) -> None:
        if folder is None:
            folder = download()
            self._session = _session(folder / "onnx" / "model_quantized.onnx")
        else:
            self._session = _session(folder / ENCODER)
        self.encode = encoding(folder / TOKENIZER)
        self._inputs = [entry.name for entry in self._session.get_inputs()]

    def vectors(self, graph: Graph) -> np.ndarray:
        """Each node's first vector."""
        ids = graph.ids[None]
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(graph.pooling @ self._session.run(None, {name: feed[name] for name in self._inputs})[0][0])


def training_graphs(
    data: TabFact, examples: list[Example], rankers: Sequence[Ranker], settings: Settings, folder: Path
) -> list[Graph]:
    """With a cached encoder, each graph's `pooling` holds the nodes' vectors already."""
    encoder = Encoder() if settings.caches_encoder else None
    encode, graphs = encoder.encode if encoder else encoding(folder / TOKENIZER), []
    for example, analysis in analyses(data, examples):
        ranker = rankers[fold_of(example.table_id) % len(rankers)]
        graph = build_graph(analysis, ranker.score(analysis.features), encode, settings)
        graphs.append(graph._replace(pooling=(encoder.vectors(graph) if encoder else graph.pooling).astype(np.float16)))
    return graphs


class Network:
    def __init__(self, folder: Path, stored: dict[str, Any]) -> None:
        if stored["format"] > FORMAT:
            raise ModelError("the network is from a newer release of NaturalLI", "Upgrade NaturalLI.", file=folder)
        self.settings = Settings.from_mapping(stored["settings"])
        self._blend = np.array(stored["blend"])
        self._session = _session(folder / NETWORK)
        self._inputs = {entry.name for entry in self._session.get_inputs()}
        self._encoder = Encoder(None if self.settings.caches_encoder else folder)

    def probability(self, analysis: Analysis, scores: Scores) -> float:
        graph = build_graph(analysis, scores, self._encoder.encode, self.settings)
        arrays = zip(INPUTS, (self._encoder.vectors(graph), *graph[2:]), strict=True)
        feed = {name: array[None].astype(np.float32) for name, array in arrays if name in self._inputs}
        false, true = self._session.run(None, feed)[0][0]
        return float(1 / (1 + np.exp(false - true)))

    def second_opinion(self, analysis: Analysis, scores: Scores, judged: float) -> float:
        """The judge's probability and the network's, as one."""
        return float(blended(self._blend, np.array([judged, self.probability(analysis, scores)])))


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    return np.asarray(np.log((probabilities + 1e-4) / (1 - probabilities + 1e-4)))


def blended(weights: np.ndarray, opinions: np.ndarray) -> np.ndarray:
    """`weights` are those of the judge's and the network's log-odds, and a bias."""
    return np.asarray(1 / (1 + np.exp(-(log_odds(opinions) @ weights[:2] + weights[2]))))
