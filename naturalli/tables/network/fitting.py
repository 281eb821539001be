"""Trains the network with PyTorch, on a GPU if there is one, and exports it to ONNX."""

from __future__ import annotations

import json
import logging
import random
import warnings
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn

from naturalli.errors import ModelError
from naturalli.formats.table_tabfact import Example, TabFact
from naturalli.progress import Progress, silent
from naturalli.tables.model import NETWORK_SETTINGS, fingerprint
from naturalli.tables.network import runtime
from naturalli.tables.network.graph import Graph
from naturalli.tables.network.layers import HeterTFV
from naturalli.tables.ranker import Ranker
from naturalli.tables.settings import Settings
from naturalli.tables.training import in_parallel, shards

CHECKPOINT_STEPS = 500
WARM_UP = 0.05
MIN_GAIN = 0.005


class Item(NamedTuple):
    graph: Graph  # with a cached encoder, `pooling` holds the nodes' vectors already
    label: bool


class Trainee(nn.Module):
    """The network behind its encoder. A frozen MiniLM is run once beforehand instead, as it is when checking."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        torch.manual_seed(settings.seed)
        self.settings, self.encoder = settings, None if settings.caches_encoder else _pretrained("AutoModel", settings)
        if self.encoder:
            self.encoder.requires_grad_(settings.fine_tune)
        self.network = HeterTFV(settings, self.encoder.config.hidden_size if self.encoder else 384)

    def forward(self, items: Sequence[Item]) -> Tensor:
        device = self.network.outcome.weight.device
        ids, vectors, *rest = (
            _padded(field).to(device).float() for field in zip(*(item.graph for item in items), strict=True)
        )
        if self.encoder:
            mask = _padded([np.ones(len(item.graph.ids)) for item in items]).to(device)
            with torch.autocast("cuda", torch.bfloat16, enabled=device.type == "cuda"):
                states = self.encoder(input_ids=ids.long(), attention_mask=mask.long()).last_hidden_state
            vectors = vectors @ states.float()
        return self.network(vectors, *rest)


def _pretrained(kind: str, settings: Settings) -> Any:
    import transformers

    try:
        return getattr(transformers, kind).from_pretrained(settings.encoder)
    except (OSError, ValueError) as error:
        mend = "Name a BERT-like model on the Hugging Face hub, or its folder."
        raise ModelError(f'cannot load the encoder "{settings.encoder}"', mend) from error


def _padded(arrays: Sequence[np.ndarray]) -> Tensor:
    batch = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), arrays[0].dtype)
    for row, array in zip(batch, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(batch)


def prepare(
    data: TabFact,
    examples: list[Example],
    rankers: Sequence[Ranker],
    settings: Settings,
    folder: Path,
    progress: Progress = silent,
) -> list[Item]:
    """`rankers` select the programs: one for all tables, or for each fold one that did not learn from it."""
    if not settings.caches_encoder:
        _pretrained("AutoTokenizer", settings).backend_tokenizer.save(str(folder / runtime.TOKENIZER))
    graphs: list[Graph] = []
    jobs = [(data, shard, rankers, settings, folder) for shard in shards(examples)]
    for part in in_parallel(runtime.training_graphs, jobs, settings.workers):
        graphs += part
        progress("Building graphs", len(graphs), len(examples))
    return [Item(graph, example.label) for graph, example in zip(graphs, examples, strict=True)]


def _batches(items: list[Item], settings: Settings) -> list[list[Item]]:
    """Every epoch's batches. A batch's programs are of about one size, so that little is padding."""
    rng, batches = random.Random(settings.seed), []
    for _ in range(settings.epochs):
        order = sorted(items, key=lambda item: len(item.graph.parts) * rng.uniform(0.8, 1.25))
        epoch = [order[at : at + settings.batch] for at in range(0, len(order), settings.batch)]
        batches += rng.sample(epoch, len(epoch))
    return batches


def fit_network(
    items: list[Item], settings: Settings, checkpoints: Path | None = None, progress: Progress = silent
) -> Trainee:
    """Cross-entropy with AdamW. A run that finds its own checkpoint goes on from it, to the same weights."""
    trainee = Trainee(settings).to("cuda" if torch.cuda.is_available() else "cpu")
    groups = [{"params": trainee.network.parameters(), "lr": settings.rate}]
    if trainee.encoder and settings.fine_tune:
        groups.append({"params": trainee.encoder.parameters(), "lr": settings.encoder_rate})
    optimizer, batches = torch.optim.AdamW(groups, fused=True), _batches(items, settings)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda n: min((n + 1) / (WARM_UP * steps), 1 - n / steps))
    parts: dict[str, Any] = {"trainee": trainee, "optimizer": optimizer, "schedule": schedule}
    digests = [(crc32(item.graph.ids.data), crc32(item.graph.outcomes.data), item.label) for item in items]
    path = checkpoints / f"network-{fingerprint(replace(settings, workers=1), digests)}.pt" if checkpoints else None
    if path and path.exists():
        for name, state in torch.load(path, map_location="cpu", weights_only=True).items():
            parts[name].load_state_dict(state)
    trainee.train()
    if trainee.encoder and not settings.fine_tune:
        trainee.encoder.eval()
    for step in range(schedule.last_epoch, steps):
        torch.manual_seed(settings.seed * steps + step)
        logits = trainee(batches[step])
        labels = torch.tensor([int(item.label) for item in batches[step]], device=logits.device)
        optimizer.zero_grad()
        nn.functional.cross_entropy(logits, labels).backward()
        nn.utils.clip_grad_norm_(trainee.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        if path and ((step + 1) % CHECKPOINT_STEPS == 0 or step + 1 == steps):
            torch.save({name: part.state_dict() for name, part in parts.items()}, path.with_suffix(".part"))
            path.with_suffix(".part").replace(path)
        progress("Training the network", step + 1, steps)
    return trainee.eval()


@torch.no_grad()
def probabilities(trainee: Trainee, items: list[Item]) -> np.ndarray:
    size = trainee.settings.batch
    return (
        torch.cat([trainee(items[at : at + size]).softmax(-1)[:, 1] for at in range(0, len(items), size)]).cpu().numpy()
    )


def finish(
    trainee: Trainee, tuning: list[Item], judged: np.ndarray, labelled: np.ndarray, folder: Path
) -> dict[str, float]:
    """Weigh the network against the judge on the held-out statements that get no label, and export it.

    A network that adds too little to be worth its time gets no weight, so that only `system="network"` runs it.
    """
    truth, blend, summary = np.array([item.label for item in tuning], bool), list[float](), {}
    if len(set(truth[~labelled])) == 2:
        opinions = np.column_stack([judged, probabilities(trainee, tuning)])
        weights = np.where(truth, 1 / truth.mean(), 1 / (1 - truth.mean())) / 2  # as for the judge
        fit = LogisticRegression().fit(runtime.log_odds(opinions[~labelled]), truth[~labelled], weights[~labelled])
        fitted = [*fit.coef_[0].tolist(), float(fit.intercept_[0])]
        together = np.where(labelled, judged, runtime.blended(np.array(fitted), opinions))
        for name, guesses in (("held_out_network", opinions[:, 1]), ("held_out_together", together)):
            summary[name] = float(((guesses >= 0.5) == truth).mean())
        if summary["held_out_together"] > ((judged >= 0.5) == truth).mean() + MIN_GAIN:
            blend = fitted
    export(trainee, blend, folder)
    return summary


class _States(nn.Module):
    def __init__(self, encoder: nn.Module) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, input_ids: Tensor) -> Tensor:
        return self.encoder(input_ids=input_ids).last_hidden_state


def export(trainee: Trainee, blend: Sequence[float], folder: Path) -> None:
    """Write what `runtime.Network` reads."""
    trainee, settings = trainee.cpu().eval(), trainee.settings
    nodes, parts, count, free = 11, 7, settings.programs, torch.export.Dim.AUTO
    shapes = [(nodes, trainee.network.project[0].in_features), (nodes,), (nodes, count + nodes), (parts, nodes)]
    shapes += [(parts, parts), (count, parts), (count, trainee.network.outcome.in_features)]
    axes = [(1,), (1,), (1, 2), (1, 2), (1, 2), (2,), ()]
    inputs = {name: torch.zeros(1, *shape) for name, shape in zip(runtime.INPUTS, shapes, strict=True)}
    to_onnx(trainee.network, inputs, [dict.fromkeys(each, free) for each in axes], folder / runtime.NETWORK)
    if trainee.encoder:
        ids = {"input_ids": torch.ones(1, 9, dtype=torch.long)}
        to_onnx(_States(trainee.encoder).eval(), ids, [{1: free}], folder / runtime.ENCODER)
        quantise(folder / runtime.ENCODER)
    stored = {"format": runtime.FORMAT, "blend": list(blend), "settings": asdict(settings)}
    (folder / NETWORK_SETTINGS).write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")


def quantise(path: Path) -> None:
    """Weights in bytes: a quarter of the size, and quicker."""
    import onnx
    from onnxruntime.quantization import quantize_dynamic

    model = onnx.load(path)
    del model.graph.value_info[:]  # the quantiser transposes weights, and then trips over their noted shapes
    quantize_dynamic(model, path.with_suffix(".part"), per_channel=True)
    path.with_suffix(".part").replace(path)


def to_onnx(module: nn.Module, inputs: dict[str, Tensor], axes: list[dict[int, Any]], path: Path) -> None:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module, tuple(inputs.values()), input_names=list(inputs), dynamic_shapes=axes, dynamo=True, verbose=False
        )
    assert program is not None
    graph = program.model.graph
    for entry in (graph, *graph.all_nodes(), *graph.inputs, *(value for node in graph for value in node.outputs)):
        entry.metadata_props.clear()  # the exporter notes the paths of the source files
    program.save(path.with_suffix(".part"), external_data=False)
    path.with_suffix(".part").replace(path)
