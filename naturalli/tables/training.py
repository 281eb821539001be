"""Trains the ranker and the judge on TabFact's train split."""

from __future__ import annotations

import importlib.util
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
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
from naturalli.tables.ranker_training import Sample, fit_ranker, known_features
from naturalli.tables.settings import Settings

FOLDS = 4
_NEEDS = {"train": ("lightgbm", "scipy"), "network": ("lightgbm", "scipy", "torch", "transformers", "onnxscript")}
DRILLS = 12_000
SHARD = 4000  # statements between checkpoints


def is_held_out(table_id: str) -> bool:
    """A tenth of the train tables is never fitted: it is for tuning, and for measuring synthesis on gold programs."""
    return crc32(table_id.encode()) % 100 < 10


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
    tabfact, folder, seed = TabFact(data), Path(out), chosen.seed
    examples, held_out = training_examples(tabfact)
    if len({example.label for example in examples if not example.program}) < 2:
        raise InputError("has too few statements to train on", "Give both true and false ones.", file=data)
    samples = _samples(tabfact, examples, folder / "checkpoints", progress)
    drilled = drill_samples(min(DRILLS, len(samples) // 5), seed)
    groups = [example.table_id for example in examples] + [str(at // 100) for at in range(len(drilled))]
    model = fit(samples + drilled, groups, seed, progress)
    model.save(folder)
    tuning = _samples(
        tabfact, [example for example in held_out if not example.program], folder / "checkpoints", progress
    )
    right = [
        (model.judge.probability(evidence(s.features, model.ranker.score(s.features))) >= 0.5) == s.label
        for s in tuning
    ]
    summary = {
        "model": str(folder),
        "seed": seed,
        "statements": sum(sample.gold is None for sample in samples),
        "gold_programs": sum(sample.gold is not None and bool(sample.gold.any()) for sample in samples),
        "drills": len(drilled),
        "held_out_statements": len(right),
        "held_out_accuracy": float(np.mean(right)) if right else None,
    }
    if chosen.network:
        from naturalli.tables.network import fitting

        items = fitting.prepare(tabfact, fitting.chosen(examples, chosen), model.ranker, chosen, folder, progress)
        fitting.export(fitting.fit_network(items, chosen, folder / "checkpoints", progress), folder)
        summary["network_statements"] = len(items)
    return summary


def drill_samples(count: int, seed: int) -> list[Sample]:
    samples = []
    for table, statement, program, truth in drills(count, seed):
        analysis = Analysis(table, statement)
        gold = analysis.matches(program)
        samples.append(Sample(analysis.features, truth, gold if gold.any() else None))
    return samples


def fit(samples: Sequence[Sample], table_ids: Sequence[str], seed: int = 0, progress: Progress = silent) -> Model:
    """The judge learns from rankers that did not see its tables, as the final ranker will not have seen a user's."""
    usable = [
        (s, crc32(key.encode()) // 100 % FOLDS)
        for s, key in zip(samples, table_ids, strict=True)
        if s.gold is None or s.gold.any()
    ]
    known = known_features([sample for sample, _ in usable])
    rows, labels = [], []
    for fold in range(FOLDS):
        progress("Fitting", fold, FOLDS + 2)
        ranker = fit_ranker([sample for sample, place in usable if place != fold], seed, known)
        for sample, place in usable:
            if place == fold and sample.label is not None:
                rows.append(evidence(sample.features, ranker.score(sample.features)))
                labels.append(sample.label)
    model = Model(
        fit_ranker([sample for sample, _ in usable], seed, known), fit_judge(np.array(rows), np.array(labels), seed)
    )
    progress("Fitting", FOLDS + 2, FOLDS + 2)
    return model


def _samples(data: TabFact, examples: list[Example], checkpoints: Path, progress: Progress) -> list[Sample]:
    checkpoints.mkdir(parents=True, exist_ok=True)
    samples: list[Sample] = []
    for start in range(0, len(examples), SHARD):
        shard = examples[start : start + SHARD]
        tables = [data.sheet(table_id) for table_id in dict.fromkeys(example.table_id for example in shard)]
        path = checkpoints / f"programs-{fingerprint(shard, tables)}.npz"
        if not path.exists():
            _save(
                path,
                [
                    (*a.features, a.matches(e.program) if e.program else np.zeros(0, bool))
                    for e, a in analyses(data, shard)
                ],
            )
        for example, (*arrays, gold) in zip(shard, _load(path), strict=True):
            features = Features(*arrays)
            samples.append(Sample(features, None, gold) if example.program else Sample(features, example.label))
        progress("Synthesising programs", len(samples), len(examples))
    return samples


def _save(path: Path, records: list[tuple[np.ndarray, ...]]) -> None:
    """Records of arrays, as one long array for each field."""
    joined = {str(at): np.concatenate(field) for at, field in enumerate(zip(*records, strict=True))}
    save_arrays(path, sizes=np.array([[len(array) for array in record] for record in records]), **joined)


def _load(path: Path) -> list[tuple[np.ndarray, ...]]:
    with np.load(path, allow_pickle=False) as arrays:
        ends = arrays["sizes"].cumsum(axis=0).T
        return list(zip(*(np.split(arrays[str(at)], field[:-1]) for at, field in enumerate(ends)), strict=True))
