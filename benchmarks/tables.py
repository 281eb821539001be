"""Accuracy on TabFact's validation split, and how many held-out gold programs synthesis finds.

python -m benchmarks.tables --data FOLDER
"""

import argparse
import json
from pathlib import Path

import numpy as np

from naturalli.errors import InputError
from naturalli.formats.table_tabfact import Example, TabFact
from naturalli.tables.analysis import Analysis, analyses
from naturalli.tables.evaluation import score
from naturalli.tables.features import GUESSES
from naturalli.tables.programs import parse
from naturalli.tables.training import training_examples
from naturalli.tables.verifier import Verifier


def runs_true(analysis: Analysis, example: Example) -> bool:
    try:
        return analysis.executor.truth(parse(example.program)) is True
    except InputError:
        return False


def gold_programs(data: TabFact, verifier: Verifier) -> dict[str, float]:
    """Every held-out gold program counts, even one that does not run or does not say what its statement does."""
    rows = []
    for example, analysis in analyses(data, [each for each in training_examples(data)[1] if each.program]):
        matches, fit = analysis.matches(example.program), verifier.estimate(analysis)[0].fit[:-GUESSES]
        rows.append((runs_true(analysis, example), matches.any(), matches.any() and matches[fit.argmax()]))
    shares = np.array(rows).mean(axis=0).tolist()
    return {"total": len(rows)} | dict(zip(("executed_as_true", "found", "ranked_first"), shares, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--system", default="best")
    options = parser.parse_args()
    data, verifier = TabFact(options.data), Verifier(options.model, options.system)
    for name in ("val_examples", "val_natural"):
        if data.find(f"{name}.json"):
            print(name, json.dumps(score([(data, data.examples(name))], verifier).to_dict()), flush=True)
    if data.gold_programs():
        print("gold programs", json.dumps(gold_programs(data, verifier)))


if __name__ == "__main__":
    main()
