"""Scores on statements in TabFact's layout. Each statement is checked on its own."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import chain, starmap
from typing import Any

import numpy as np

from naturalli.errors import InputError
from naturalli.formats.table_tabfact import Example, TabFact
from naturalli.formats.text import Source
from naturalli.progress import Progress, silent
from naturalli.render import Drawn
from naturalli.tables.analysis import analyses
from naturalli.tables.ranker import VOTES, votes
from naturalli.tables.verifier import Verifier


@dataclass(frozen=True)
class TableScore(Drawn):
    """Shares are from 0 to 1, and None where there is nothing to measure."""

    total: int
    accuracy: float  # of `probability` at 0.5
    simple: float | None  # the same, on each of TabFact's channels
    complex: float | None
    labelled: float  # the share labelled supported or refuted
    labelled_right: float | None
    calibration_error: float
    with_program: float
    systems: dict[str, float]  # LPA's three ways to decide, on these programs and this ranker
    statements_per_second: float  # of CPU time
    predictions: list[dict[str, Any]]

    def to_dict(self, per_statement: bool = False) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if per_statement or key != "predictions"}


def evaluate(
    paths: Source | Sequence[Source], verifier: Verifier | None = None, split: str = "val", progress: Progress = silent
) -> TableScore:
    """Score files of statements in TabFact's layout, or the `split` of a folder that holds the data set."""
    sources = [TabFact(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    return score([(data, data.examples(f"{split}_examples")) for data in sources], verifier or Verifier(), progress)


def score(sources: list[tuple[TabFact, list[Example]]], verifier: Verifier, progress: Progress = silent) -> TableScore:
    for data, examples in sources:
        if not examples:
            raise InputError("holds no statements", "Name a file of statements in TabFact's layout.", file=data.path)
        data.sheet(examples[0].table_id)  # unpacking the tables is not part of the time
    examples = [example for _, part in sources for example in part]
    predictions, ballots, found, started = [], [], 0, time.process_time()
    for done, (example, analysis) in enumerate(chain.from_iterable(starmap(analyses, sources)), 1):
        scores, probability, label, _ = verifier.estimate(analysis)
        fields = {"table_id": example.table_id, "statement": example.statement, "truth": example.label}
        predictions.append(fields | {"probability": probability, "label": label})
        ballots.append(votes(analysis.features, scores))
        found += bool(analysis.candidates)
        progress("Checking statements", done, len(examples))
    seconds = time.process_time() - started
    truth = np.array([example.label for example in examples])
    probabilities, labels = (np.array([row[key] for row in predictions]) for key in ("probability", "label"))
    right, labelled = (probabilities >= 0.5) == truth, labels != "unknown"
    channels = [{key for data, _ in sources for key in data.ids(name)} for name in ("simple_ids", "complex_ids")]
    simple, hard = (mean(right[[example.table_id in ids for example in examples]]) for ids in channels)
    return TableScore(
        len(examples),
        float(right.mean()),
        simple,
        hard,
        float(labelled.mean()),
        mean(((labels == "supported") == truth)[labelled]),
        calibration_error(probabilities, truth),
        found / len(examples),
        {name: float((np.array([ballot[name] >= 0.5 for ballot in ballots]) == truth).mean()) for name in VOTES},
        len(examples) / max(seconds, 1e-9),
        predictions,
    )


def mean(flags: np.ndarray) -> float | None:
    return float(flags.mean()) if len(flags) else None


def calibration_error(probabilities: np.ndarray, truth: np.ndarray) -> float:
    """The mean gap between probability and frequency, over ten bins of equal width."""
    bins = np.minimum((probabilities * 10).astype(int), 9)
    return float(np.abs(np.bincount(bins, probabilities - truth)).sum() / len(truth))
