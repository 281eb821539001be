"""The ``reader`` system on ARC-Easy dev with the study guide, beside its model alone. It needs the reader extra.

The model was trained on ARC train, so the two weights that mix it with the ranker are cross-validated on dev.
``--out`` writes a model whose two weights are fitted on all the questions.
"""

import argparse
import json
from collections.abc import Sequence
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
from naturalli.qa.reader import BATCH, DEFAULT_READER, Prompt, Reader
from naturalli.syntax import load_parser

ALONE = "the model alone"


def scored(reader: Reader, prompts: Sequence[Prompt], path: Path | None) -> list[np.ndarray]:
    """The reader's scores, kept in a file between runs."""
    known = json.loads(path.read_text()) if path and path.exists() else {}
    names = [json.dumps([reader.name, stem, sorted(choices), context]) for stem, choices, context in prompts]
    new = sorted(
        ((name, one) for name, one in zip(names, prompts, strict=True) if name not in known), key=lambda n: len(n[0])
    )
    for start in range(0, len(new), BATCH):
        batch = {name: one._replace(choices=sorted(one.choices)) for name, one in new[start : start + BATCH]}
        known |= {name: own.tolist() for name, own in zip(batch, reader.score(list(batch.values())), strict=True)}
        if path:
            path.write_text(json.dumps(known))
    orders = [list(map(sorted(prompt.choices).index, prompt.choices)) for prompt in prompts]
    return [np.array(known[name])[order] for name, order in zip(names, orders, strict=True)]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True)
    options.add_argument("--reader", default=DEFAULT_READER)
    options.add_argument("--cache", type=Path, help="a file that keeps the reader's scores")
    options.add_argument("--questions", type=int, help="take a random sample of this size")
    options.add_argument("--out", type=Path)
    args = options.parse_args()
    answerer = Answerer(knowledge_base(), load_parser(), load(), reader=args.reader)
    exam = exams_data.measured(args.data, "ARC-Easy dev")
    questions = [exam[at] for at in np.random.default_rng(0).permutation(len(exam))[: args.questions]]
    studies = [study for batch in answerer.study(questions, vectors=True) for study in batch]
    ranked = [answerer.rank(study) for study in studies]
    alone = scored(answerer.reader, [prompt_of(study, {}) for study in studies], args.cache)
    prompts = [prompt_of(study, cited) for study, (_, cited) in zip(studies, ranked, strict=True)]
    informed = scored(answerer.reader, prompts, args.cache)
    tables = [np.stack([logits, own], axis=1) for (logits, _), own in zip(ranked, informed, strict=True)]
    labels = [[study.reading.question.choices[at].label for at in study.reading.plain] for study in studies]
    keys = {at: own.index(str(questions[at].key)) for at, own in enumerate(labels) if questions[at].key in own}

    def fitted(held_out: int | None) -> np.ndarray:
        kept = [at for at in keys if at % network.FOLDS != held_out]
        return fit_linear([tables[at] for at in kept], [keys[at] for at in kept], [1.0] * len(kept), np.full(2, 0.5))

    folds = [fitted(fold) for fold in range(network.FOLDS)]
    mixed = [
        blend.outranked(tables[at] @ folds[at % network.FOLDS], s.signals.standings) for at, s in enumerate(studies)
    ]
    best = [blend.outranked(logits, s.signals.standings) for s, (logits, _) in zip(studies, ranked, strict=True)]
    systems = {ALONE: alone, "the model, given the evidence": informed, "`best`": best, "`reader`": mixed}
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
    exams_data.print_table(
        [f"{args.reader}, {len(questions)} questions", "accuracy (95% interval)", "against the model alone"], rows
    )
    if args.out:
        weights = dict(zip(("ranker", "reader"), fitted(None).round(4).tolist(), strict=True))
        replace(answerer.model, reader=weights).save(args.out)


if __name__ == "__main__":
    main()
