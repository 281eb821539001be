"""Trains the ranker and the judge on TabFact's train split."""

from __future__ import annotations

import importlib.util
from collections.abc import Callable, Iterable, Iterator, Mapping
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from naturalli.errors import InputError, missing_extra
from naturalli.formats.table_tabfact import Example, TabFact
from naturalli.formats.text import Source
from naturalli.progress import Progress, silent
from naturalli.tables.analysis import Analysis, analyses
from naturalli.tables.drills import drills, patterns
from naturalli.tables.evaluation import mean, score
from naturalli.tables.features import Features
from naturalli.tables.judge import evidence, fit_judge
from naturalli.tables.model import NETWORK_SETTINGS, Model, fingerprint, save_arrays
from naturalli.tables.ranker import Ranker
from naturalli.tables.ranker_training import Sample, fit_ranker
from naturalli.tables.settings import Settings
from naturalli.tables.verifier import Verifier

FOLDS = 4
_NEEDS = {"train": ("lightgbm",), "network": ("lightgbm", "torch", "transformers", "onnxscript")}
DRILLS = 30_000
CHECKPOINTS = "checkpoints"
SHARD = 1000  # statements between checkpoints


def is_held_out(table_id: str) -> bool:
    """A tenth of the train tables is never fitted: it is for tuning, and for measuring synthesis on gold programs."""
    return crc32(table_id.encode()) % 100 < 10


def fold_of(table_id: str) -> int:
    return crc32(table_id.encode()) // 100 % FOLDS


def in_parallel(job: Callable[..., Any], arguments: Iterable[tuple[Any, ...]], workers: int) -> Iterator[Any]:
    """The results in order, each as soon as it is ready."""
    from joblib import Parallel, delayed

    return iter(Parallel(workers, return_as="generator")(delayed(job)(*each) for each in arguments))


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

    `data` is TabFact's folder, or a file of statements in its layout. Synthesis and the network's steps are saved
    under `out/checkpoints` as they go, and a stopped run goes on from there.
    """
    chosen = Settings.from_mapping(settings or {})
    extra = "network" if chosen.network else "train"
    if not all(map(importlib.util.find_spec, _NEEDS[extra])):
        raise missing_extra(extra, "Training the table model")
    tabfact, folder = TabFact(data), Path(out)
    examples, held_out = training_examples(tabfact)
    held_out = [example for example in held_out if not example.program]
    if len({example.label for example in examples if not example.program}) < 2:
        raise InputError("has too few statements to train on", "Give both true and false ones.", file=data)
    model, strangers, summary = fit_programs(tabfact, _some(examples, chosen), chosen, folder, progress)
    (folder / NETWORK_SETTINGS).unlink(missing_ok=True)  # an earlier run's network does not go with this ranker
    model.save(folder)
    guesses, labelled = judged(tabfact, held_out, model, chosen)
    truth = np.array([example.label for example in held_out], bool)
    summary |= {"held_out_statements": len(truth), "held_out_accuracy": mean((guesses >= 0.5) == truth)}
    if chosen.network:
        from naturalli.tables.network import fitting

        items = fitting.prepare(tabfact, network_examples(tabfact, chosen), strangers, chosen, folder, progress)
        tuning = fitting.prepare(tabfact, held_out, [model.ranker], chosen, folder, progress)
        trainee = fitting.fit_network(items, chosen, folder / CHECKPOINTS, progress)
        summary |= {"network_statements": len(items)} | fitting.finish(trainee, tuning, guesses, labelled, folder)
    return {"model": str(folder), "seed": chosen.seed} | summary


def network_examples(data: TabFact, settings: Settings) -> list[Example]:
    """The network reads words as they are spelt, so it learns from the natural wording too."""
    examples = [example for example in training_examples(data)[0] if not example.program]
    if data.path.is_dir() and data.find("train_natural.json"):
        tables = {example.table_id for example in examples}
        examples += [example for example in data.examples("train_natural") if example.table_id in tables]
    return _some(examples, settings)


def _some(examples: list[Example], settings: Settings) -> list[Example]:
    """As many as the settings ask for, a whole table at a time."""
    shuffled = sorted(examples, key=lambda example: sha256(f"{settings.seed} {example.table_id}".encode()).digest())
    return shuffled[: settings.statements or None]


def judged(data: TabFact, examples: list[Example], model: Model, settings: Settings) -> tuple[np.ndarray, np.ndarray]:
    """The judge's probability for each statement, and whether it gets a label."""
    jobs = [([(data, shard)], Verifier(model, "programs")) for shard in shards(examples)]
    rows = [row for part in in_parallel(score, jobs, settings.workers) for row in part.predictions]
    return np.array([row["probability"] for row in rows]), np.array([row["label"] != "unknown" for row in rows], bool)


def fit_programs(
    data: TabFact, examples: list[Example], settings: Settings, folder: Path, progress: Progress = silent
) -> Fitted:
    """The ranker and the judge.

    The judge learns from rankers that did not see its tables, as the final ranker will not have seen a user's.
    """
    checkpoints, count = folder / CHECKPOINTS, min(DRILLS, len(examples) // 2)
    checkpoints.mkdir(parents=True, exist_ok=True)
    parts = [(data, shard, checkpoints) for shard in shards(examples)]
    lots = [(min(SHARD, count - at), settings.seed * DRILLS + at, checkpoints) for at in range(0, count, SHARD)]
    paths = []
    for job, arguments in ((_synthesised, parts), (_drilled, lots)):
        for path in in_parallel(job, arguments, settings.workers):
            paths.append(path)
            progress("Synthesising programs", len(paths), len(parts) + len(lots))
    folds = []
    for fold in in_parallel(_fit_fold, [(paths, at, settings.seed) for at in range(FOLDS + 1)], settings.workers):
        folds.append(fold)
        progress("Fitting rankers", len(folds), FOLDS + 1)
    rankers, rows, labels = zip(*folds, strict=True)
    judge = fit_judge(np.array([*chain(*rows)]), np.array([*chain(*labels)]), settings.seed)
    gold = sum(bool(example.program) for example in examples)
    summary = {"statements": len(examples) - gold, "gold_programs": gold}
    return Fitted(Model(rankers[FOLDS], judge, folder), list(rankers[:FOLDS]), summary)


def _fit_fold(paths: list[Path], left_out: int, seed: int) -> tuple[Ranker, list[np.ndarray], list[bool]]:
    """A ranker that does not see one fold, and what the judge learns from that fold: evidence and labels."""
    samples = [pair for path in paths for pair in _load(path)]
    ranker = fit_ranker([sample for sample, fold in samples if fold != left_out], seed)
    unseen = [sample for sample, fold in samples if fold == left_out and sample.label is not None]
    return ranker, [evidence(s.features, ranker.score(s.features)) for s in unseen], [bool(s.label) for s in unseen]


def _synthesised(data: TabFact, shard: list[Example], checkpoints: Path) -> Path:
    tables = [data.sheet(table_id) for table_id in dict.fromkeys(example.table_id for example in shard)]
    path = checkpoints / f"programs-{fingerprint(shard, tables)}.npz"
    if not path.exists():
        pairs = analyses(data, shard)
        _save(path, ((a, e.program, None if e.program else e.label, fold_of(e.table_id)) for e, a in pairs))
    return path


def _drilled(count: int, seed: int, checkpoints: Path) -> Path:
    path = checkpoints / f"drills-{fingerprint(count, seed, patterns())}.npz"
    if not path.exists():
        made = enumerate(drills(count, seed))
        _save(path, ((Analysis(*drill[:2]), *drill[2:], at // 100 % FOLDS) for at, drill in made))
    return path


def _save(path: Path, cases: Iterable[tuple[Analysis, str, bool | None, int]]) -> None:
    """Each case's analysis, gold program, label and fold, as one long array for each field."""
    records = []
    for analysis, program, label, fold in cases:
        gold = analysis.matches(program) if program else np.zeros(0, bool)
        records.append((*analysis.features, gold, np.array([] if label is None else [label], bool), np.array([fold])))
    joined = {str(at): np.concatenate(field) for at, field in enumerate(zip(*records, strict=True))}
    save_arrays(path, sizes=np.array([[len(array) for array in record] for record in records]), **joined)


def _load(path: Path) -> Iterator[tuple[Sample, int]]:
    """The cases that teach something, each with its fold."""
    with np.load(path, allow_pickle=False) as arrays:
        fields = [np.split(arrays[str(at)], ends[:-1]) for at, ends in enumerate(arrays["sizes"].cumsum(axis=0).T)]
    for *features, gold, label, (fold,) in zip(*fields, strict=True):
        if len(label) or gold.any():
            yield Sample(Features(*features), label[0] if len(label) else None, gold if gold.any() else None), fold
