"""Train the cross-encoder that decides close calls, and fit its weight. It needs the network extra.

Training is one pass, in which a question is scored before it is learned from. The weight is fitted on those scores,
and the gain is measured by them.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import exams_data, exams_fit
from benchmarks.exams_data import GUIDE, PUBLIC
from benchmarks.exams_encoder import CrossEncoder, Drill
from naturalli.index.vectors import embed, unit
from naturalli.qa import blend, cross_encoder, training
from naturalli.qa.answerer import Answerer
from naturalli.qa.evaluation import paired_difference
from naturalli.qa.listwise import fit_linear, softmax
from naturalli.qa.model import Model

CROWD = {"openbookqa": (5000, (PUBLIC, GUIDE)), "qasc": (4000, (PUBLIC,))}
"""How many crowd-written questions come first, and the knowledge bases that they are asked of in turn."""
AMONG_EXAMS = 1500
"""How many of them are kept back, to be mixed with the exam questions."""
SURE = 0.93
"""A question whose right choice the ranker gives more than this teaches little."""


class Call(NamedTuple):
    """The ranker's logits for a question that it has not seen, and the rows of the choices that the drill has."""

    base: str
    exam: str
    logits: blend.Logits
    key: int
    rows: list[int]
    drill: Drill | None


def crowd(data: Path, answerers: Mapping[str, Answerer], chance: random.Random) -> Iterator[Drill]:
    """The right choice and two others, each with the sentences nearest to it and the stem."""
    for name, (count, bases) in CROWD.items():
        questions = exams_data.training(data, name)
        for at, question in enumerate(chance.sample(questions, min(count, len(questions)))):
            index = answerers[bases[at % len(bases)]].index
            right, *wrong = (c.text for c in sorted(question.choices, key=lambda c: c.label != question.key))
            choices = [right, *chance.sample(wrong, 2)]
            hits = index.nearest(unit(embed([question.stem]) + 0.7 * embed(choices)), cross_encoder.SENTENCES)
            found = zip(choices, (index.texts(own.ids.tolist()) for own in hits), strict=True)
            yield Drill([cross_encoder.passage(question.stem, choice, texts) for choice, texts in found], 0)


def calls(data: Path, answerers: Mapping[str, Answerer]) -> list[list[Call]]:
    """ARC train by question, so that none is learned with one knowledge base and then scored with the other."""
    found = defaultdict(list)
    for base, answerer in answerers.items():
        for exam in exams_fit.WEIGHTS:
            for batch in answerer.study(exams_data.training(data, exam), vectors=True, prove=False):
                for study in batch:
                    if study.reading.negated or not (lesson := training.lesson_of(study)):
                        continue
                    soft, weights = answerer.ranker.network.score(lesson.features, lesson.fold)
                    logits = blend.weighed(lesson.signals, soft, answerer.ranker.blend)
                    rows = sorted({*cross_encoder.contenders(logits), *np.argsort(-logits)[:2].tolist(), lesson.key})
                    drill = Drill(
                        [cross_encoder.passage_on(study, row, weights) for row in rows], rows.index(lesson.key)
                    )
                    sure = softmax(logits)[lesson.key] > SURE
                    found[study.pool.topic.stem_text].append(
                        Call(base, exam, logits, lesson.key, rows, None if sure else drill)
                    )
    return list(found.values())


def fit_mix(scored: Sequence[tuple[Call, Sequence[float]]]) -> dict[str, float]:
    """Fit on ARC-Easy, which calibrates for an ordinary exam, and print the gains."""
    tables: dict[tuple[str, str], list[tuple[np.ndarray, int]]] = defaultdict(list)
    for call, logits in scored:
        opinions = [logits[call.rows.index(row)] for row in cross_encoder.contenders(call.logits)]
        tables[call.base, call.exam].append((cross_encoder.table(call.logits, opinions), call.key))
    easy, keys = zip(*tables[PUBLIC, "arc-easy"], *tables[GUIDE, "arc-easy"], strict=True)
    prior = np.array(list(cross_encoder.PRIOR.values()))
    mix, rows = fit_linear(easy, keys, [1.0] * len(keys), prior), []
    for (base, exam), own in sorted(tables.items()):
        before, after = ([(table @ weights).argmax() == key for table, key in own] for weights in (prior, mix))
        gain, margin = paired_difference(after, before)
        rows.append([base, exam, len(own), f"{100 * np.mean(before):.1f}", f"{100 * gain:+.1f} ± {100 * margin:.1f}"])
    exams_data.print_table(["knowledge base", "train file", "questions", "the ranker", "gain"], rows)
    return dict(zip(cross_encoder.PRIOR, mix.round(4).tolist(), strict=True))


def main() -> None:
    options = exams_data.options(__doc__)
    options.add_argument("--out", type=Path, required=True)
    args = options.parse_args()
    answerers, chance, encoder = exams_data.answerers(args), random.Random(0), CrossEncoder()
    questions = calls(args.data, answerers)
    first: list[tuple[list[Drill], list[Call]]] = [([drill], []) for drill in crowd(args.data, answerers, chance)]
    chance.shuffle(first)
    exams = [([call.drill for call in own if call.drill], [call for call in own if call.drill]) for own in questions]
    last = first[:AMONG_EXAMS] + [one for one in exams if one[0]]
    chance.shuffle(last)
    drills, taught = zip(*first[AMONG_EXAMS:], *last, strict=True)
    scored: list[tuple[Call, Sequence[float]]] = [(call, []) for own in questions for call in own if not call.drill]
    for own, logits in zip(taught, encoder.learn(drills), strict=True):
        scored += zip(own, logits, strict=False)
    replace(Model.load(), cross_encoder=fit_mix(scored)).save(args.out)
    encoder.save(args.out / cross_encoder.NETWORK.name)


if __name__ == "__main__":
    main()
