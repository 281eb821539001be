"""The ``reader`` system on ARC-Easy dev with the study guide, beside its model alone. It needs the reader extra.

The model was trained on ARC train, so the two weights that mix it with the ranker are cross-validated on dev.
``--out`` writes a model whose two weights are fitted on all of dev.
"""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import exams_data
from naturalli.index import knowledge_base
from naturalli.lexicon import load
from naturalli.qa import blend, network
from naturalli.qa.answerer import Answerer, prompt_of
from naturalli.qa.evaluation import paired_difference, wilson
from naturalli.qa.listwise import fit_linear
from naturalli.qa.reader import DEFAULT_READER, Prompt
from naturalli.syntax import load_parser

ALONE = "the model alone"


@contextmanager
def remembered(path: Path | None) -> Iterator[dict[str, list[float]]]:
    """The reader's scores by prompt, kept in a file between runs."""
    scores = json.loads(path.read_text()) if path and path.exists() else {}
    try:
        yield scores
    finally:
        if path:
            path.write_text(json.dumps(scores))


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True)
    options.add_argument("--reader", default=DEFAULT_READER)
    options.add_argument("--cache", type=Path, help="a file that keeps the reader's scores")
    options.add_argument("--out", type=Path)
    args = options.parse_args()
    answerer = Answerer(knowledge_base(), load_parser(), load(), reader=args.reader)
    questions = exams_data.measured(args.data, "ARC-Easy dev")
    studies = [study for batch in answerer.study(questions, vectors=True) for study in batch]
    with remembered(args.cache) as cache:

        def score(prompt: Prompt) -> np.ndarray:
            name = json.dumps([args.reader, *prompt])
            if name not in cache:
                cache[name] = answerer.reader.score(prompt).tolist()
            return np.array(cache[name])

        alone, tables = [], []
        for study in studies:
            logits, cited = answerer.rank(study)
            tables.append(np.stack([logits, score(prompt_of(study, cited))], axis=1))
            alone.append(score(prompt_of(study, {})))
    labels = [[study.reading.question.choices[at].label for at in study.reading.plain] for study in studies]
    keys = {at: own.index(str(questions[at].key)) for at, own in enumerate(labels) if questions[at].key in own}

    def fitted(held_out: int | None) -> np.ndarray:
        kept = [at for at in keys if at % network.FOLDS != held_out]
        return fit_linear([tables[at] for at in kept], [keys[at] for at in kept], [1.0] * len(kept), np.full(2, 0.5))

    folds = [fitted(fold) for fold in range(network.FOLDS)]
    mixed = [
        blend.outranked(tables[at] @ folds[at % network.FOLDS], s.signals.standings) for at, s in enumerate(studies)
    ]
    systems = {ALONE: alone, "the model, given the evidence": [table[:, 1] for table in tables], "`reader`": mixed}
    marks = {name: [logits.argmax() == keys.get(at) for at, logits in enumerate(own)] for name, own in systems.items()}
    rows = []
    for name, own in marks.items():
        (low, high), (gain, margin) = wilson(sum(own), len(own)), paired_difference(own, marks[ALONE])
        rows.append(
            [
                name,
                f"{100 * np.mean(own):.1f} ({100 * low:.1f} to {100 * high:.1f})",
                f"{100 * gain:+.1f} ± {100 * margin:.1f}",
            ]
        )
    exams_data.print_table([args.reader, "accuracy (95% interval)", "against the model alone"], rows)
    if args.out:
        weights = dict(zip(("ranker", "reader"), fitted(None).round(4).tolist(), strict=True))
        replace(answerer.model, reader=weights).save(args.out)


if __name__ == "__main__":
    main()
