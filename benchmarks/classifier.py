"""The paper's classifiers alone, on SciTail dev and RTE-3 dev."""

import argparse
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold

from benchmarks.exams_data import print_table, whole
from naturalli.formats.pairs import read_pairs
from naturalli.index import MemoryIndex
from naturalli.lexicon import load
from naturalli.qa import classifier
from naturalli.qa.answerer import Answerer
from naturalli.qa.evaluation import wilson
from naturalli.qa.training import compared_pairs
from naturalli.syntax import load_parser

SETS = {"SciTail dev": "science/scitail-dev.jsonl", "RTE-3 dev": "logic/rte3-dev.jsonl"}


def accuracy(logits: np.ndarray, labels: np.ndarray) -> str:
    right = int(((logits > 0) == labels).sum())
    low, high = wilson(right, len(labels))
    return f"{100 * right / len(labels):.1f} ({100 * low:.1f} to {100 * high:.1f})"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True)
    data = options.parse_args().data
    answerer = Answerer(MemoryIndex([], load()), load_parser(), load())
    rows = []
    for name, file in SETS.items():
        compared = compared_pairs(answerer, list(whole(read_pairs(data / file))))
        labels = np.array([label for _, label in compared])
        for system in ("classifier", "evaluation"):
            features = np.array([pair.features(system) for pair, _ in compared])
            shipped, held_out = answerer.model.classifiers[system].logit(features), np.zeros(len(labels))
            for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(features, labels):
                held_out[test] = classifier.fit(features[train], labels[train].tolist()).logit(features[test])
            area = f"{roc_auc_score(labels, shipped):.3f}"
            rows.append(
                [
                    f"{name} ({len(labels):,})",
                    f"`{system}`",
                    accuracy(shipped, labels),
                    area,
                    accuracy(held_out, labels),
                ]
            )
    print_table(
        ["pairs", "features", "shipped weights", "their area under the ROC curve", "ten-fold cross-validation"], rows
    )


if __name__ == "__main__":
    main()
