"""Trains the ranker and the judge on TabFact's train split."""

from __future__ import annotations

import importlib.util
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from naturalli.errors import InputError, missing_extra
from naturalli.formats.table_tabfact import Example, TabFact
from naturalli.formats.text import Source
from naturalli.progress import Progress, silent
from naturalli.tables.analysis import Analysis, analyses
from naturalli.tables.drills import drills
from naturalli.tables.features import Features
from naturalli.tables.judge import evidence, fit_judge
from naturalli.tables.model import Model, fingerprint, save_arrays
from naturalli.tables.ranker import Ranker
from naturalli.tables.ranker_training import Sample, fit_ranker, known_features
from naturalli.tables.settings import Settings

FOLDS = 4
_NEEDS = {"train": ("lightgbm",), "network": ("lightgbm", "torch", "transformers", "onnxscript")}
DRILLS = 24_000
CHECKPOINTS = "checkpoints"
SHARD = 2000  # statements between checkpoints


def is_held_out(table_id: str) -> bool:
    """A tenth of the train tables is never fitted: it is for tuning, and for measuring synthesis on gold programs."""
    return crc32(table_id.encode()) % 100 < 10


def fold_of(table_id: str) -> int:
    return crc32(table_id.encode()) // 100 % FOLDS


def in_parallel(
    job: Callable[..., Any], arguments: Iterable[tuple[Any, ...]], workers: int, **how: str
) -> Iterator[Any]:
    """The results in order, each as soon as it is ready."""
    from joblib import Parallel, delayed

    return iter(Parallel(workers, return_as="generator", **how)(delayed(job)(*each) for each in arguments))


def shards(examples: list[Example]) -> list[list[Example]]:
    return [examples[start : start + SHARD] for start in range(0, len(examples), SHARD)]


class Fitted(NamedTuple):
    model: Model
    strangers: list[Ranker]  # for each fold, a ranker that did not see its tables
    summary: dict[str, Any]


def training_examples(data: TabFact) -> tuple[list[Example], list[Example]]:
    """The examples to fit and the held-out ones. Gold programs count only on the train split's tables."""
    examples = data.examples("train_examples")
    tables = {example.table_id for example in examples}
    examples += [example for example in data.gold_programs() if example.table_id in tables]
    examples.sort(key=lambda example: example.table_id)
    return [e for e in examples if not is_held_out(e.table_id)], [e for e in examples if is_held_out(e.table_id)]


def train(
    data: Source, out: Source, settings: Mapping[str, object] | None = None, progress: Progress = silent
) -> dict[str, Any]:
    """Write a model for `verify(..., model=out)`, and return its accuracy on the held-out tables.

    `data` is TabFact's folder, or a file of statements in its layout. Synthesis, the slow part, is saved under
    `out/checkpoints` as it goes, and a stopped run goes on from there.
    """
    chosen = Settings.from_mapping(settings or {})
    extra = "network" if chosen.network else "train"
    if not all(map(importlib.util.find_spec, _NEEDS[extra])):
        raise missing_extra(extra, "Training the table model")
    tabfact, folder = TabFact(data), Path(out)
    examples, held_out = training_examples(tabfact)
    if len({example.label for example in examples if not example.program}) < 2:
        raise InputError("has too few statements to train on", "Give both true and false ones.", file=data)
    model, strangers, summary = fit_programs(tabfact, examples, chosen, folder, progress)
    model.save(folder)
    tuning = _samples(tabfact, [example for example in held_out if not example.program], chosen, folder, progress)
    right = [
        (model.judge.probability(evidence(s.features, model.ranker.score(s.features))) >= 0.5) == s.label
        for s in tuning
    ]
    summary |= {"held_out_statements": len(right), "held_out_accuracy": float(np.mean(right)) if right else None}
    if chosen.network:
        from naturalli.tables.network import fitting

        items = fitting.prepare(tabfact, fitting.chosen(examples, chosen), strangers, chosen, folder, progress)
        fitting.export(fitting.fit_network(items, chosen, folder / CHECKPOINTS, progress), folder)
        summary["network_statements"] = len(items)
    return {"model": str(folder), "seed": chosen.seed} | summary


def fit_programs(
    data: TabFact, examples: list[Example], settings: Settings, folder: Path, progress: Progress = silent
) -> Fitted:
    """The ranker and the judge.

    The judge learns from rankers that did not see its tables, as the final ranker will not have seen a user's.
    """
    samples = _samples(data, examples, settings, folder, progress)
    count = min(DRILLS, len(samples) // 4)
    lots = [(min(SHARD, count - start), settings.seed * DRILLS + start) for start in range(0, count, SHARD)]
    drilled = [sample for lot in in_parallel(drill_samples, lots, settings.workers) for sample in lot]
    groups = [example.table_id for example in examples] + [str(at // 100) for at in range(len(drilled))]
    pairs = zip(samples + drilled, map(fold_of, groups), strict=True)
    usable = [(sample, fold) for sample, fold in pairs if sample.gold is None or sample.gold.any()]
    known = known_features([sample for sample, _ in usable])
    jobs = [([s for s, fold in usable if fold != left_out], settings.seed, known) for left_out in range(FOLDS + 1)]
    rankers = []
    for ranker in in_parallel(fit_ranker, jobs, settings.workers, prefer="threads"):
        rankers.append(ranker)
        progress("Fitting rankers", len(rankers), len(jobs))
    labelled = [(sample, fold) for sample, fold in usable if sample.label is not None]
    rows = [evidence(sample.features, rankers[fold].score(sample.features)) for sample, fold in labelled]
    judge = fit_judge(np.array(rows), np.array([sample.label for sample, _ in labelled]), settings.seed)
    summary = {
        "statements": sum(sample.gold is None for sample in samples),
        "gold_programs": sum(sample.gold is not None and bool(sample.gold.any()) for sample in samples),
        "drills": len(drilled),
    }
    return Fitted(Model(rankers[FOLDS], judge), rankers[:FOLDS], summary)


def drill_samples(count: int, seed: int) -> list[Sample]:
    samples = []
    for table, statement, program, truth in drills(count, seed):
        analysis = Analysis(table, statement)
        gold = analysis.matches(program)
        samples.append(Sample(analysis.features, truth, gold if gold.any() else None))
    return samples


def _samples(
    data: TabFact, examples: list[Example], settings: Settings, folder: Path, progress: Progress
) -> list[Sample]:
    (folder / CHECKPOINTS).mkdir(parents=True, exist_ok=True)
    parts, samples = shards(examples), list[Sample]()
    jobs = [(data, shard, folder / CHECKPOINTS) for shard in parts]
    for shard, path in zip(parts, in_parallel(_synthesised, jobs, settings.workers), strict=True):
        for example, (*arrays, gold) in zip(shard, _load(path), strict=True):
            features = Features(*arrays)
            samples.append(Sample(features, None, gold) if example.program else Sample(features, example.label))
        progress("Synthesising programs", len(samples), len(examples))
    return samples


def _synthesised(data: TabFact, shard: list[Example], checkpoints: Path) -> Path:
    """The file that holds the shard's features. It is written unless it is there already."""
    tables = [data.sheet(table_id) for table_id in dict.fromkeys(example.table_id for example in shard)]
    path = checkpoints / f"programs-{fingerprint(shard, tables)}.npz"
    if not path.exists():
        pairs = analyses(data, shard)
        _save(path, [(*a.features, a.matches(e.program) if e.program else np.zeros(0, bool)) for e, a in pairs])
    return path


def _save(path: Path, records: list[tuple[np.ndarray, ...]]) -> None:
    """Records of arrays, as one long array for each field."""
    joined = {str(at): np.concatenate(field) for at, field in enumerate(zip(*records, strict=True))}
    save_arrays(path, sizes=np.array([[len(array) for array in record] for record in records]), **joined)


def _load(path: Path) -> list[tuple[np.ndarray, ...]]:
    with np.load(path, allow_pickle=False) as arrays:
        ends = arrays["sizes"].cumsum(axis=0).T
        return list(zip(*(np.split(arrays[str(at)], field[:-1]) for at, field in enumerate(ends)), strict=True))
