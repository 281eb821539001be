"""Scores on an exam with a key: accuracy with its interval, calibration, and accuracy against coverage."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from naturalli.errors import InputError
from naturalli.formats.records import Question
from naturalli.progress import Progress, silent
from naturalli.qa.results import Answer, Verdict
from naturalli.render import Drawn

if TYPE_CHECKING:
    from naturalli.qa.answerer import Answerer

Z95 = 1.959964
BINS = 10


class Point(NamedTuple):
    """With ``--min-confidence`` at ``threshold``: the share of questions answered, and the accuracy on those."""

    threshold: float
    coverage: float
    accuracy: float


@dataclass(frozen=True)
class ExamScore(Drawn):
    """One system's answers to an exam. Shares run from 0 to 1."""

    system: str
    answers: list[Answer] = field(repr=False)

    @property
    def total(self) -> int:
        return len(self.answers)

    @property
    def right(self) -> int:
        return sum(bool(answer.correct) for answer in self.answers)

    @property
    def accuracy(self) -> float:
        return self.right / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the accuracy."""
        return wilson(self.right, self.total)

    @property
    def proved(self) -> int:
        """How many of the chosen answers are proved."""
        return sum(answer.best.verdict is Verdict.PROVED for answer in self.answers)

    @property
    def proved_right(self) -> int:
        return sum(answer.best.verdict is Verdict.PROVED and bool(answer.correct) for answer in self.answers)

    @property
    def calibration_error(self) -> float:
        """The expected gap between confidence and accuracy, over ten bins of equal width."""
        confidence, correct = self._arrays()
        bins = np.minimum(confidence * BINS, BINS - 1).astype(int)
        return float(np.abs(np.bincount(bins, confidence - correct)).sum() / self.total)

    @property
    def coverage(self) -> list[Point]:
        """A point for each threshold from 0 to 0.95 that leaves some question answered."""
        confidence, correct = self._arrays()
        kept = {step / 20: confidence >= step / 20 for step in range(20)}
        return [
            Point(least, float(mask.mean()), float(correct[mask].mean())) for least, mask in kept.items() if mask.any()
        ]

    def _arrays(self) -> tuple[np.ndarray, np.ndarray]:
        confidence = np.array([answer.confidence for answer in self.answers])
        return confidence, np.array([answer.correct for answer in self.answers], float)

    def to_dict(self, per_question: bool = False) -> dict[str, Any]:
        summary = {
            "system": self.system,
            "knowledge_base": self.answers[0].knowledge_base,
            "settings": self.answers[0].settings,
            "total": self.total,
            "right": self.right,
            "accuracy": self.accuracy,
            "interval": list(self.interval),
            "calibration_error": self.calibration_error,
            "proved": self.proved,
            "proved_right": self.proved_right,
            "coverage": [point._asdict() for point in self.coverage],
        }
        return summary | ({"answers": [answer.to_dict() for answer in self.answers]} if per_question else {})


def evaluate(
    answerer: "Answerer", questions: Sequence[Question], systems: Sequence[str] = ("best",), progress: Progress = silent
) -> list[ExamScore]:
    """Score each system. They share one pass of parsing, retrieval and search."""
    require_keys(questions)
    return [ExamScore(*scored) for scored in answerer.answer_each(questions, systems, progress=progress).items()]


def require_keys(questions: Sequence[Question]) -> None:
    if not questions:
        raise InputError("there are no questions", "Give at least one question with its answer.")
    for question in questions:
        if question.key not in {choice.label for choice in question.choices}:
            raise InputError(f"question {question.id} has no answer key", 'Add its label as "answerKey".')


def wilson(right: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share.

    >>> [round(end, 3) for end in wilson(81, 263)]
    [0.255, 0.366]
    """
    if not total:
        return 0.0, 1.0
    centre = (right + Z95**2 / 2) / (total + Z95**2)
    half = Z95 * math.sqrt(right * (total - right) / total + Z95**2 / 4) / (total + Z95**2)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def paired_difference(a: Sequence[float] | np.ndarray, b: Sequence[float] | np.ndarray) -> tuple[float, float]:
    """The mean of ``a`` less ``b`` over the same questions, and half the width of its 95% interval."""
    gaps = np.asarray(a, float) - np.asarray(b, float)
    return float(gaps.mean()), float(Z95 * gaps.std(ddof=1) / math.sqrt(len(gaps)))
