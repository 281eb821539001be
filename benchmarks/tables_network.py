"""Trains HeterTFV and each ablation of the paper's tables 2 and 3, and scores them on TabFact's validation split.

Needs the network extra. The whole network is exported to --out.

python -m benchmarks.tables_network --data FOLDER --out FOLDER [NAME=VALUE ...]
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from naturalli.formats.table_tabfact import TabFact
from naturalli.tables.model import Model
from naturalli.tables.network import fitting
from naturalli.tables.settings import ABLATIONS, Settings
from naturalli.tables.training import training_examples

BUDGET = {"network": True, "statements": 10_000, "epochs": 2}
VARIANTS = {"HeterTFV": {}, "w/o program results": {"program_results": False}} | ABLATIONS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--model", type=Path, help="the ranker that selects programs")
    parser.add_argument("settings", nargs="*", metavar="NAME=VALUE")
    options = parser.parse_args()
    settings = Settings.from_mapping(BUDGET | dict(pair.split("=", 1) for pair in options.settings))
    data, ranker = TabFact(options.data), Model.load(options.model).ranker
    options.out.mkdir(parents=True, exist_ok=True)
    validation = data.examples("val_examples")
    train, scored = (
        fitting.prepare(data, examples, [ranker], settings, options.out)
        for examples in (fitting.chosen(training_examples(data)[0], settings), validation)
    )
    truth = np.array([example.label for example in validation])
    simple_ids = data.ids("simple_ids")
    simple = np.array([example.table_id in simple_ids for example in validation])
    for name, changes in VARIANTS.items():
        trainee = fitting.fit_network(train, replace(settings, **changes))  # type: ignore[arg-type]
        right = (fitting.probabilities(trainee, scored) >= 0.5) == truth
        figures = {"all": right.mean(), "simple": right[simple].mean(), "complex": right[~simple].mean()}
        print(name, json.dumps(figures), flush=True)
        if not changes:
            fitting.export(trainee, options.out)


if __name__ == "__main__":
    main()
