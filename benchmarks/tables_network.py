"""Trains HeterTFV and each ablation of the paper's tables 2 and 3, and scores them on TabFact's validation split.

Needs the network extra. With workers=N, that many are trained side by side.

python -m benchmarks.tables_network --data FOLDER --out FOLDER [NAME=VALUE ...]
"""

import argparse
import json
import multiprocessing
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from naturalli.formats.table_tabfact import TabFact
from naturalli.tables.model import Model
from naturalli.tables.network import fitting
from naturalli.tables.settings import ABLATIONS, Settings
from naturalli.tables.training import network_examples

VARIANTS = {"HeterTFV": {}, "w/o program results": {"program_results": False}} | ABLATIONS
_items: list[list[fitting.Item]] = []  # to train on and to score: forked workers inherit them


def predictions(run: tuple[Settings, Path | None]) -> np.ndarray:
    (settings, out), (train, scored) = run, _items
    trainee = fitting.fit_network(train, settings)
    guesses = fitting.probabilities(trainee, scored) >= 0.5
    if out:
        fitting.export(trainee, [], out)
    return guesses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True, help="where the whole network is exported")
    parser.add_argument("--model", type=Path, help="the ranker that selects programs")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="score every Nth statement")
    parser.add_argument("settings", nargs="*", metavar="NAME=VALUE")
    options = parser.parse_args()
    settings = Settings.from_mapping(dict(pair.split("=", 1) for pair in options.settings))
    data, ranker = TabFact(options.data), Model.load(options.model).ranker
    validation = data.examples("val_examples")[:: options.every]
    options.out.mkdir(parents=True, exist_ok=True)
    for examples in (network_examples(data, settings), validation):
        _items.append(fitting.prepare(data, examples, [ranker], settings, options.out))
    truth, simple_ids = np.array([example.label for example in validation]), data.ids("simple_ids")
    simple = np.array([example.table_id in simple_ids for example in validation])
    changes: list[Any] = list(VARIANTS.values())
    runs = [(replace(settings, **change), None if change else options.out) for change in changes]
    with multiprocessing.get_context("fork").Pool(min(settings.workers, len(runs))) as pool:
        for name, guesses in zip(VARIANTS, pool.imap(predictions, runs), strict=True):
            right = guesses == truth
            figures = {"all": right.mean(), "simple": right[simple].mean(), "complex": right[~simple].mean()}
            print(name, json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
