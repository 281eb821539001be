"""Fitting the classifiers and the ranker, from labelled pairs or from exam questions with nothing but their keys."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from naturalli.errors import InputError
from naturalli.formats.records import Pair, Question
from naturalli.progress import Progress, silent
from naturalli.qa import blend, classifier, network, paper
from naturalli.qa.blend import Signals
from naturalli.qa.classifier import Classifier
from naturalli.qa.evaluation import require_keys
from naturalli.qa.features import Features
from naturalli.qa.listwise import fit_linear
from naturalli.qa.model import Ranker
from naturalli.qa.network import Network
from naturalli.qa.paper import Comparison
from naturalli.qa.retrieval import Floats, retrieve
from naturalli.qa.study import Study
from naturalli.qa.systems import PAPER_SYSTEMS
from naturalli.qa.wording.kinds import Kind

if TYPE_CHECKING:
    from naturalli.qa.answerer import Answerer

FOR_TRUE, FOR_FALSE = 8, 10
"""How many premises the paper took for a true statement and for a false one."""
FOR_NETWORK = 1000
"""With fewer questions than this, the shipped network does better than a new one, and only its blend is refitted."""
COVERED = 0.7

Labelled = list[tuple[Comparison, bool]]


class Lesson(NamedTuple):
    """A question to fit on. ``key`` counts among the plain choices."""

    features: Features
    signals: Signals
    key: int
    weight: float = 1.0

    @property
    def fold(self) -> int:
        """The same for a question whatever the knowledge base, so that it is held out everywhere at once."""
        return xxh3_64_intdigest(self.signals.reading.question.stem.encode(errors="replace")) % network.FOLDS

    @property
    def truths(self) -> list[bool]:
        """Whether each choice's positive statement is true."""
        return [(row == self.key) != self.signals.reading.negated for row in range(len(self.features.choices))]


class Retrieved(NamedTuple):
    """A question with the premises that the paper's systems compare its statements with."""

    lesson: Lesson
    comparisons: list[list[Comparison]]


def lesson_of(study: Study) -> Lesson | None:
    """None for a question whose right choice is not ranked against rivals, such as "true" or "all of the above"."""
    reading = study.reading
    labels = [reading.question.choices[at].label for at in reading.plain]
    if reading.kind is Kind.TRUE_FALSE or reading.question.key not in labels or len(labels) < 2:
        return None
    return Lesson(study.features, study.signals, labels.index(reading.question.key))


def train(
    answerer: "Answerer",
    out: str | PathLike[str],
    questions: Sequence[Question] = (),
    pairs: Sequence[Pair] = (),
    progress: Progress = silent,
) -> dict[str, Any]:
    """Write a model to ``out``, and return a summary. What the data cannot fit keeps the answerer's weights."""
    if not pairs or questions:
        require_keys(questions)
    model = answerer.model
    lessons, retrieved = gather(answerer, questions, progress=progress)
    labelled = pairs_from_keys(retrieved) + compared_pairs(answerer, pairs)
    classifiers = model.classifiers | fit_classifiers(labelled, with_retrieval=not pairs)
    model = replace(model, classifiers=classifiers)
    fitted = [name for name in paper.CLASSIFIERS if not pairs or not name.endswith("+solr")]
    summary: dict[str, Any] = {"model": str(out), "questions": len(retrieved), "pairs": len(labelled), "fitted": fitted}
    if retrieved:
        rankers = dict(model.rankers)
        for name, own in lessons.items():
            if len(own) >= FOR_NETWORK:
                rankers[name] = fit_ranker(own)
                fitted.append(f"{name} ranker")
            else:
                kept = rankers[name]
                soft = [kept.network.score(lesson.features)[0] for lesson in own]
                rankers[name] = Ranker(kept.network, fit_blend(own, soft, kept.blend, pull=10))
                fitted.append(f"{name} blend")
        model = replace(model, rankers=rankers, sharpness=fit_sharpness(retrieved, classifiers, model.sharpness))
    model.save(out)
    return summary


def gather(
    answerer: "Answerer",
    questions: Sequence[Question],
    compare: bool = True,
    progress: Progress = silent,
    prove: bool = True,
) -> tuple[dict[str, list[Lesson]], list[Retrieved]]:
    """Lessons for each ranker that the index allows and, with ``compare``, for the paper's systems."""
    lessons: dict[str, list[Lesson]] = {"words": [], **({"vectors": []} if answerer.index.has_vectors else {})}
    retrieved: list[Retrieved] = []
    for studies in answerer.study(questions, vectors=False, progress=progress, prove=prove):
        lessons["words"] += filter(None, map(lesson_of, studies))
        if "vectors" in lessons:
            pools = retrieve([study.pool.topic for study in studies], answerer.index, vectors=True)
            lessons["vectors"] += filter(
                None, (lesson_of(replace(s, pool=p)) for s, p in zip(studies, pools, strict=True))
            )
        if compare:
            compared = zip(studies, answerer.compare(studies), strict=True)
            retrieved += [Retrieved(lesson, pairs) for study, pairs in compared if (lesson := lesson_of(study))]
    return lessons, retrieved


def pairs_from_keys(retrieved: Sequence[Retrieved]) -> Labelled:
    """A true statement's best premises count as entailing it, and a false statement's as not."""
    return [
        (pair, true)
        for question in retrieved
        for pairs, true in zip(question.comparisons, question.lesson.truths, strict=True)
        for pair in pairs[: FOR_TRUE if true else FOR_FALSE]
    ]


def compared_pairs(answerer: "Answerer", pairs: Sequence[Pair]) -> Labelled:
    """Labelled entailment problems, each with its premises read as one text."""
    usable = [pair for pair in pairs if pair.label and pair.premises]
    if pairs and not usable:
        raise InputError("no pair has both a premise and a label", 'Give each a "label", such as "entailment".')
    premises = answerer.parser.parse([" ".join(pair.premises) for pair in usable])
    hypotheses = answerer.parser.parse([pair.hypothesis for pair in usable])
    return [
        (paper.compare([premise], hypothesis, answerer.lexicon, answerer.settings)[0], pair.label == "entailment")
        for pair, premise, hypothesis in zip(usable, premises, hypotheses, strict=True)
    ]


def fit_classifiers(labelled: Labelled, with_retrieval: bool = True) -> dict[str, Classifier]:
    """The paper's classifiers. A pair that was not retrieved has no retrieval score to fit on."""
    labels = [label for _, label in labelled]
    if len(set(labels)) < 2:
        raise InputError(
            "training needs both premises that entail their statement and premises that do not",
            "Give pairs of both labels, or questions that the knowledge base covers.",
        )
    names = [name for name in paper.CLASSIFIERS if with_retrieval or not name.endswith("+solr")]
    return {name: classifier.fit([pair.features(name) for pair, _ in labelled], labels) for name in names}


def fit_truth(lessons: Sequence[Lesson]) -> Classifier:
    """Fitted on the questions that the knowledge base covers: on the others, nothing tells true from false."""
    lessons = [lesson for lesson in lessons if lesson.signals.support.coverage.max() >= COVERED]
    features = np.vstack([lesson.signals.support.truth for lesson in lessons])
    return classifier.fit(features, [true for lesson in lessons for true in lesson.truths])


def fit_sharpness(
    retrieved: Sequence[Retrieved], classifiers: dict[str, Classifier], prior: dict[str, float]
) -> dict[str, float]:
    """Calibrate each of the paper's systems. No factor changes which choice wins."""
    direct = [question for question in retrieved if not question.lesson.signals.reading.negated]
    scores = [
        paper.scores(question.comparisons, question.lesson.signals.truths, classifiers, soft=True)
        for question in direct
    ]
    keys, weights = [question.lesson.key for question in direct], [question.lesson.weight for question in direct]
    sharpness = {}
    for system in PAPER_SYSTEMS:
        tables = [own[system][:, None] for own in scores]
        fitted = fit_linear(tables, keys, weights, np.array([prior.get(system, 1.0)]), pull=0.1)
        sharpness[system] = round(max(float(fitted[0]), 0.1), 4)
    return sharpness


def fit_ranker(lessons: Sequence[Lesson], without: Sequence[str] = ()) -> Ranker:
    """Fit the network, then blend and calibrate the scores that it gives to questions it has not seen."""
    direct = [lesson for lesson in lessons if not lesson.signals.reading.negated]
    fitted = network.fit([network.Example(one.features, one.key, one.fold, one.weight) for one in direct], without)
    return Ranker(fitted, fit_blend(lessons, held_out_scores(fitted, lessons), blend.PRIOR))


def held_out_scores(fitted: Network, lessons: Sequence[Lesson]) -> list[Floats]:
    return [fitted.score(lesson.features, lesson.fold)[0] for lesson in lessons]


def fit_blend(
    lessons: Sequence[Lesson], soft: Sequence[Floats], prior: dict[str, float], pull: float = 2.0
) -> dict[str, float]:
    tables = [lesson.signals.table(scores) for lesson, scores in zip(lessons, soft, strict=True)]
    keys, weights = [lesson.key for lesson in lessons], [lesson.weight for lesson in lessons]
    fitted = fit_linear(tables, keys, weights, np.array([prior.get(name, 0.0) for name in blend.PRIOR]), pull)
    return dict(zip(blend.PRIOR, fitted.round(4).tolist(), strict=True))
