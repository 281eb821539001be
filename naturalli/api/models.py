"""Fitting weights, and fetching the pretrained models ahead of time."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from naturalli.api.batches import fail, sound
from naturalli.api.entailment import pairs_of
from naturalli.api.evaluation import check_task, exam_questions
from naturalli.api.knowledge import KnowledgeBase
from naturalli.cache import cache_dir
from naturalli.errors import InputError
from naturalli.formats.exams import SPLITS, read_exam
from naturalli.formats.text import Source
from naturalli.index import vectors
from naturalli.index.locations import Location
from naturalli.progress import Progress, silent


def train(
    data: Source | Iterable[Source],
    out: Source,
    task: str = "exam",
    *,
    pairs: Iterable[Source] = (),
    index: Location | None = None,
    table_settings: Mapping[str, object] | None = None,
    progress: Progress = silent,
    **options: Any,
) -> dict[str, Any]:
    """Fit weights on the files, write them to the folder ``out`` for use as ``model``, and return a summary.

    ``exam`` takes questions with their keys, or named exams, whose train split is used; ``pairs`` adds labelled
    entailment problems. ``entailment`` takes such problems alone. ``tables`` takes TabFact's folder.
    """
    files = [data] if isinstance(data, str | PathLike) else list(data)
    if check_task(task) == "tables":
        from naturalli import tables

        if len(files) != 1:
            raise InputError("the table model is trained on one folder", "Name TabFact's folder.")
        return tables.train(files[0], out, table_settings, progress)
    from naturalli.qa import training

    exams, problems = (files, list(pairs)) if task == "exam" else ([], [*files, *pairs])
    questions = [question for exam in exams for question in exam_questions(exam, None, fail, progress, "train")]
    labelled = [pair for file in problems for pair in sound(pairs_of(file), file, fail)]
    answerer = KnowledgeBase(index, progress=progress, **options).answerer
    return training.train(answerer, out, questions, labelled, progress)


def download(exams: Iterable[str] = (), *, parser: Source = "spacy", progress: Progress = silent) -> dict[str, Any]:
    """Fetch the models and these public exams, and index the study guide, so that later runs need no network."""
    exams = [exams] if isinstance(exams, str) else list(exams)
    questions = {exam: sum(len(read_exam(exam, split, progress)) for split in SPLITS) for exam in exams}
    base = KnowledgeBase(parser=parser, progress=progress)
    vectors.download()
    return {"cache": str(cache_dir()), "parser": base.engine.parser.name, "sentences": len(base), "exams": questions}
