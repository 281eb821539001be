"""Fit the shipped weights on ARC train, without any question that is measured. ``make weights`` runs this."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import exams_data
from benchmarks.exams_data import GUIDE, PUBLIC
from naturalli.formats.records import Question
from naturalli.index import MemoryIndex
from naturalli.index.vectors import embed
from naturalli.qa import blend, training
from naturalli.qa.answerer import Answerer
from naturalli.qa.model import Model
from naturalli.qa.retrieval import Floats
from naturalli.qa.training import Lesson, Retrieved

WEIGHTS = {"arc-easy": 1.0, "arc-challenge": 0.25}
"""The challenge set holds just the questions that retrieval gets wrong, so it is no fair picture of an exam."""
NOTES = "small notes"
PROVED_EVERY = 3
QUIZ = 6
"""How many questions share one set of small notes."""

Lessons = dict[str, dict[tuple[str, str], list[Lesson]]]
"""By ranker, then by knowledge base and exam."""


class Job(NamedTuple):
    """Some questions of one train file, to be studied with one knowledge base."""

    base: str
    exam: str
    answerer: Answerer
    questions: Sequence[Question]
    prove: bool


def jobs(data: Path, answerers: Mapping[str, Answerer]) -> Iterator[Job]:
    """Every question is studied with both knowledge bases. A third go to the prover too, and get small notes.

    Proofs and the paper's comparisons are the costly part, and they have only a few weights to fit.
    """
    random = np.random.default_rng(0)
    for exam in WEIGHTS:
        questions = exams_data.training(data, exam)
        third, rest = questions[::PROVED_EVERY], [one for at, one in enumerate(questions) if at % PROVED_EVERY]
        for base, answerer in answerers.items():
            yield Job(base, exam, answerer, third, prove=True)
            yield Job(base, exam, answerer, rest, prove=False)
        for start in range(0, len(third), QUIZ):
            quiz = third[start : start + QUIZ]
            yield Job(NOTES, exam, notes_for(quiz, answerers[GUIDE], random), quiz, prove=True)


def gather(data: Path, answerers: Mapping[str, Answerer]) -> tuple[Lessons, list[Retrieved]]:
    lessons: Lessons = {"vectors": {}, "words": {}}
    retrieved: list[Retrieved] = []
    for base, exam, answerer, questions, prove in jobs(data, answerers):
        compare = prove and (base, exam) == (PUBLIC, "arc-easy")
        found, compared = training.gather(answerer, questions, compare, prove=prove)
        retrieved += compared
        for ranker, own in found.items():
            lessons[ranker].setdefault((base, exam), []).extend(one._replace(weight=WEIGHTS[exam]) for one in own)
    return lessons, retrieved


def notes_for(quiz: Sequence[Question], guide: Answerer, random: np.random.Generator) -> Answerer:
    """A user's few notes: from none to six of the guide's sentences on each question, among some on other things."""
    hits = guide.index.nearest(embed([" ".join([q.stem, *(choice.text for choice in q.choices)]) for q in quiz]), 6)
    ids = {id_ for own in hits for id_ in own.ids[: random.integers(7)].tolist()}
    ids.update(random.choice(len(guide.index), random.choice([2, 10, 100]), replace=False).tolist())
    return Answerer(MemoryIndex(guide.index.sentences(sorted(ids)), guide.lexicon), guide.parser, guide.lexicon)


def pooled(lessons: Mapping[tuple[str, str], list[Lesson]]) -> list[Lesson]:
    return [lesson for own in lessons.values() for lesson in own]


def fit(lessons: Lessons, retrieved: Sequence[Retrieved]) -> Model:
    """The weights of the reader and of the cross-encoder have their own commands, and are kept."""
    classifiers = training.fit_classifiers(training.pairs_from_keys(retrieved))
    sharpness = training.fit_sharpness(retrieved, classifiers, {})
    classifiers["truth"] = training.fit_truth(pooled(lessons["words"]))
    rankers = {name: training.fit_ranker(pooled(own)) for name, own in lessons.items()}
    return replace(Model.load(), classifiers=classifiers, sharpness=sharpness, rankers=rankers)


def is_right(lesson: Lesson, soft: Floats, weights: Mapping[str, float], logic: bool = True) -> bool:
    logits = blend.notes_first(lesson.signals, blend.weighed(lesson.signals, soft, weights))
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
    model = fit(lessons, retrieved)
    model.save(args.out)
    report(model, lessons)


if __name__ == "__main__":
    main()
