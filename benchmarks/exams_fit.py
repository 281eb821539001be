"""Fit the shipped weights on ARC train, without any question that is measured. ``make weights`` runs this."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks import exams_data
from benchmarks.exams_data import GUIDE, PUBLIC
from naturalli.index import MemoryIndex
from naturalli.qa import blend, training
from naturalli.qa.answerer import Answerer
from naturalli.qa.model import Model
from naturalli.qa.retrieval import Floats
from naturalli.qa.training import Lesson, Retrieved

WEIGHTS = {"arc-easy": 1.0, "arc-challenge": 0.5}
"""The challenge set holds just the questions that retrieval gets wrong, so it is no fair picture of an exam."""
NOTES = (12, 40, 150, 600)
"""The sizes of the samples of the study guide that stand for a user's few, mostly unrelated notes."""

Lessons = dict[str, dict[tuple[str, str], list[Lesson]]]
"""By ranker, then by knowledge base and exam."""


def gather(data: Path, answerers: Mapping[str, Answerer]) -> tuple[Lessons, list[Retrieved]]:
    """Study every training question with both knowledge bases, and a third of them with small notes too."""
    guide, random = answerers[GUIDE], np.random.default_rng(0)
    lessons: Lessons = {"vectors": {}, "words": {}}
    retrieved: list[Retrieved] = []
    for exam, weight in WEIGHTS.items():
        questions = exams_data.training(data, exam)
        jobs = [(name, answerer, questions) for name, answerer in answerers.items()]
        for at, size in enumerate(NOTES):
            notes = guide.index.sentences(random.choice(len(guide.index), size, replace=False).tolist())
            answerer = Answerer(MemoryIndex(notes, guide.lexicon), guide.parser, guide.lexicon)
            jobs.append(("notes", answerer, questions[at :: 3 * len(NOTES)]))
        for name, answerer, share in jobs:
            found, compared = training.gather(answerer, share, compare=(name, exam) == (PUBLIC, "arc-easy"))
            retrieved += compared
            for ranker, own in found.items():
                lessons[ranker].setdefault((name, exam), []).extend(lesson._replace(weight=weight) for lesson in own)
    return lessons, retrieved


def pooled(lessons: Mapping[tuple[str, str], list[Lesson]]) -> list[Lesson]:
    return [lesson for own in lessons.values() for lesson in own]


def fit(lessons: Lessons, retrieved: Sequence[Retrieved], reader: dict[str, float]) -> Model:
    classifiers = training.fit_classifiers(training.pairs_from_keys(retrieved))
    sharpness = training.fit_sharpness(retrieved, classifiers, {})
    classifiers["truth"] = training.fit_truth(pooled(lessons["words"]))
    return Model(
        classifiers, sharpness, {name: training.fit_ranker(pooled(own)) for name, own in lessons.items()}, reader
    )


def is_right(lesson: Lesson, soft: Floats, weights: Mapping[str, float], logic: bool = True) -> bool:
    logits = blend.blended(lesson.signals, soft, weights)
    return bool((blend.outranked(logits, lesson.signals.standings) if logic else logits).argmax() == lesson.key)


def report(model: Model, lessons: Lessons) -> None:
    """Each question's accuracy under the member that did not train on it."""
    rows = []
    for name, ranker in model.rankers.items():
        for (base, exam), own in lessons[name].items():
            scored = zip(own, training.held_out_scores(ranker.network, own), strict=True)
            rows.append(
                [name, base, exam, len(own), f"{np.mean([is_right(*one, ranker.blend) for one in scored]):.1%}"]
            )
    exams_data.print_table(["ranker", "knowledge base", "train file", "questions", "cross-validated accuracy"], rows)


def main() -> None:
    options = exams_data.options(__doc__)
    options.add_argument("--out", type=Path, required=True)
    args = options.parse_args()
    lessons, retrieved = gather(args.data, exams_data.answerers(args))
    model = fit(lessons, retrieved, Model.load().reader)
    model.save(args.out)
    report(model, lessons)


if __name__ == "__main__":
    main()
