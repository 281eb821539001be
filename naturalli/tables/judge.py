"""The probability that a statement is true: boosted trees over the ranked programs and what was left unlinked."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from naturalli.tables.features import FACTS, FALSE, GUESSES, TRUE, UNDEFINED, Features
from naturalli.tables.ranker import Scores, softmax

_MISSING = -1e30


def evidence(features: Features, scores: Scores) -> np.ndarray:
    """What the judge sees of one statement."""
    results, facts = features.results[:-GUESSES], features.facts
    fit = scores.fit[:-GUESSES]
    belief = softmax(scores.belief)
    true = belief[features.results == TRUE].sum()
    row: list[Any] = [[np.log((true + 1e-6) / (1 - true + 1e-6)), *belief[-GUESSES:], *scores.fit[-GUESSES:]]]
    row.append(facts[-GUESSES:].ravel())
    if not len(fit):
        row.append(np.full(11 + 3 * (FACTS + 3), _MISSING))
    else:
        meaning, guess, top = softmax(fit), np.logaddexp(*scores.fit[-GUESSES:]), int(fit.argmax())
        row.append([meaning[results == result].sum() for result in (FALSE, TRUE, UNDEFINED)])
        row.append([belief[:-GUESSES][results == result].sum() for result in (FALSE, TRUE, UNDEFINED)])
        row.append([results[top], (results == TRUE).mean(), (results == TRUE).sum(), results[0], meaning[top]])
        for chosen in (np.ones(len(fit), bool), results == TRUE, results != TRUE):
            best = int(np.where(chosen, fit, -np.inf).argmax())
            known = [fit[best] - guess, fit[best] - fit[top], belief[best], *facts[best]]
            row.append(known if chosen.any() else np.full(FACTS + 3, _MISSING))
    return np.nan_to_num(np.concatenate(row, dtype=np.float32), nan=_MISSING)


@dataclass(frozen=True)
class Judge:
    """The nodes of every tree, side by side. A leaf is its own child."""

    roots: np.ndarray
    features: np.ndarray
    thresholds: np.ndarray
    children: np.ndarray
    values: np.ndarray

    def probability(self, row: np.ndarray) -> float:
        nodes = self.roots
        while True:
            below = self.children[nodes, (row[self.features[nodes]] > self.thresholds[nodes]).astype(np.intp)]
            if (below == nodes).all():
                return float(1 / (1 + np.exp(-self.values[nodes].sum())))
            nodes = below


def fit_judge(rows: np.ndarray, labels: np.ndarray, seed: int = 0, trees: int = 350) -> Judge:
    """Both labels weigh the same in all, since a data set's share of true statements says nothing of a user's."""
    import lightgbm

    weights = np.where(labels, 0.5 / max(labels.mean(), 1e-9), 0.5 / max(1 - labels.mean(), 1e-9))
    settings = {"objective": "binary", "learning_rate": 0.04, "num_leaves": 31, "max_depth": 8, "max_bin": 63}
    settings |= {"min_data_in_leaf": min(80, 1 + len(rows) // 20), "feature_fraction": 0.4, "lambda_l2": 20}
    settings |= {"seed": seed, "deterministic": True, "force_col_wise": True, "use_missing": False, "verbose": -1}
    booster = lightgbm.train(settings, lightgbm.Dataset(rows, labels, weight=weights), trees)
    nodes: list[list[Any]] = []
    roots = [_flatten(tree["tree_structure"], nodes) for tree in booster.dump_model()["tree_info"]]
    features, thresholds, children, values = map(np.array, zip(*nodes, strict=True))
    return Judge(np.array(roots), features, thresholds, children, values)


def _flatten(node: dict[str, Any], nodes: list[list[Any]]) -> int:
    at = len(nodes)
    nodes.append([node.get("split_feature", 0), node.get("threshold", 0.0), [at, at], node.get("leaf_value", 0.0)])
    if "left_child" in node:
        nodes[at][2] = [_flatten(node[side], nodes) for side in ("left_child", "right_child")]
    return at
