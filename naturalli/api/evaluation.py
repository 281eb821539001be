"""Scores on labelled data: exams, entailment problems and statements about tables."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from naturalli.api.batches import Batch, OnError, fail, results, sound
from naturalli.api.entailment import Entailment, judge, pairs_of
from naturalli.api.knowledge import KnowledgeBase, keyed_questions
from naturalli.errors import InputError
from naturalli.formats.exams import EXAMS, read_exam
from naturalli.formats.pairs import NON_ENTAILMENT, is_two_way, read_pairs
from naturalli.formats.questions import read_questions
from naturalli.formats.records import Pair, Question
from naturalli.formats.text import Source, suffix_of
from naturalli.index.locations import Location
from naturalli.progress import Progress, silent
from naturalli.qa import evaluation as exams
from naturalli.qa.systems import named
from naturalli.render import Drawn

TASKS = ("exam", "entailment", "tables")
_CHUNK = 1000


class Judged(NamedTuple):
    """An entailment problem's gold label and its result."""

    gold: str
    result: Entailment
    correct: bool


@dataclass(frozen=True)
class PairScore(Drawn):
    """Results on entailment problems. In a two-way set, contradiction and neutral both count as non-entailment."""

    two_way: bool
    unlabelled: int
    settings: dict[str, Any] = field(repr=False)
    problems: list[Judged] = field(repr=False)

    @property
    def total(self) -> int:
        return len(self.problems)

    @property
    def right(self) -> int:
        return sum(problem.correct for problem in self.problems)

    @property
    def accuracy(self) -> float:
        return self.right / self.total

    @property
    def precision(self) -> float | None:
        """The share of the proofs, of entailment or contradiction, that agree with the gold label."""
        proved = [problem.correct for problem in self.problems if problem.result.label != "neutral"]
        return sum(proved) / len(proved) if proved else None

    @property
    def recall(self) -> float | None:
        """The share of the gold entailments and contradictions that were proved."""
        provable = [problem.correct for problem in self.problems if problem.gold in ("entailment", "contradiction")]
        return sum(provable) / len(provable) if provable else None

    def to_dict(self, per_question: bool = False) -> dict[str, Any]:
        confusion: dict[str, dict[str, int]] = {}
        for gold, result, _ in self.problems:
            confusion.setdefault(gold, dict.fromkeys(("entailment", "contradiction", "neutral"), 0))[result.label] += 1
        summary = {
            "total": self.total,
            "right": self.right,
            "accuracy": self.accuracy,
            "interval": list(exams.wilson(self.right, self.total)),
            "precision": self.precision,
            "recall": self.recall,
            "two_way": self.two_way,
            "unlabelled": self.unlabelled,
            "confusion": confusion,
            "settings": self.settings,
        }
        if per_question:
            summary["problems"] = [{**p.result.to_dict(), "gold": p.gold, "correct": p.correct} for p in self.problems]
        return summary


def evaluate(
    data: Batch,
    task: str | None = None,
    *,
    index: KnowledgeBase | Location | None = None,
    system: str | Sequence[str] = "best",
    split: str | None = None,
    on_error: OnError = fail,
    progress: Progress = silent,
    **options: Any,
) -> list[Any]:
    """A score for each system on a file, a named exam or records. ``options`` are those of ``KnowledgeBase``."""
    task = check_task(task or task_of(data))
    if task == "tables":
        systems = [system] if isinstance(system, str) else system
        return [_score_tables(data, name, split, options.get("model"), progress) for name in systems]
    if isinstance(index, KnowledgeBase) and options:
        raise TypeError(f"give {', '.join(options)} to the KnowledgeBase, not to evaluate")
    base = index if isinstance(index, KnowledgeBase) else KnowledgeBase(index, progress=progress, **options)
    if task == "entailment":
        return [_score_pairs(base, data, on_error, progress)]
    names, questions = named(system), exam_questions(data, split, on_error, progress)
    exams.require_keys(questions)
    return exams.evaluate(base.answerer, questions, names, progress)


def check_task(task: str) -> str:
    """The task, if there is one of this name."""
    if task not in TASKS:
        raise InputError(f'there is no task called "{task}"', f"Choose from: {', '.join(TASKS)}.")
    return task


def task_of(data: Batch) -> str:
    """``entailment`` for a file of such problems, and otherwise ``exam``."""
    if not isinstance(data, str | os.PathLike) or not os.path.isfile(data):
        return "exam"
    is_named = suffix_of(data) in (".examples", ".xml")
    return "entailment" if is_named or (not _holds(read_questions, data) and _holds(read_pairs, data)) else "exam"


def _holds(read: Callable[..., Iterable[object]], file: Source) -> bool:
    """Whether the reader finds a sound record."""
    with suppress(InputError):
        return any(not isinstance(item, InputError) for item in read(file, scored=False))
    return False


def exam_questions(
    data: Batch, split: str | None, on_error: OnError, progress: Progress, default: str = "test"
) -> list[Question]:
    """The questions of a named exam, a file or dicts. A file of that name comes before an exam."""
    if isinstance(data, str) and data in EXAMS and not os.path.isfile(data):
        return read_exam(data, split or default, progress)
    if split is not None:
        raise InputError("only a named exam has splits", f"Leave out the split, or name one of: {', '.join(EXAMS)}.")
    return sound(keyed_questions(data), data, on_error)


def _score_pairs(base: KnowledgeBase, data: Batch, on_error: OnError, progress: Progress) -> PairScore:
    read = sound(pairs_of(data), data, on_error)
    pairs = [pair for pair in read if pair.label]
    two_way, problems = is_two_way(pairs), []
    for start in range(0, len(pairs), _CHUNK):
        work = partial(_judged, base, two_way)
        problems += sound(results(work, pairs[start : start + _CHUNK], partial(_open, base)), data, on_error)
        progress("Judging", min(start + _CHUNK, len(pairs)), len(pairs))
    if not problems:
        file = data if isinstance(data, str | os.PathLike) else None
        raise InputError("no problem has a label", 'Give each a "label", or run entail --file.', file=file)
    return PairScore(two_way, len(read) - len(pairs), base.engine.settings.to_dict(), problems)


def _open(base: KnowledgeBase, pairs: Sequence[Pair]) -> object:
    return all(pair.premises for pair in pairs) or base.index


def _judged(base: KnowledgeBase, two_way: bool, pairs: Sequence[Pair]) -> list[Judged]:
    """A problem with no premises is put to the knowledge base."""
    given = iter(judge(base.engine, [pair for pair in pairs if pair.premises]))
    claims = base.engine.parser.parse([pair.hypothesis for pair in pairs if not pair.premises])
    outcomes = iter(base.engine.prover.prove(claims, base.index) if claims else ())
    judged = []
    for pair in pairs:
        result = next(given) if pair.premises else Entailment(pair.id, (), pair.hypothesis, next(outcomes), base.name)
        gold, label = (_two_way(label) if two_way else label for label in (pair.label or "", result.label))
        judged.append(Judged(gold, result, gold == label))
    return judged


def _two_way(label: str) -> str:
    return label if label == "entailment" else NON_ENTAILMENT


def _score_tables(data: Batch, system: str, split: str | None, model: Source | None, progress: Progress) -> object:
    from naturalli.tables import evaluation, verifier

    if not isinstance(data, str | os.PathLike):
        raise InputError("statements about tables are scored from files", "Name TabFact's folder, or a file in it.")
    split = "val" if split is None or split == "dev" else split
    return evaluation.evaluate(data, verifier.Verifier(model, system), split, progress)
