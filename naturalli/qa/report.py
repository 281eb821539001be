"""A teacher's review of a quiz: where the notes disagree with the key, and what they do not cover."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from naturalli.errors import InputError
from naturalli.formats.delimited import write_csv
from naturalli.qa.results import Answer, ChoiceResult, Verdict
from naturalli.render import Drawn

_BACKED = (Verdict.PROVED, Verdict.SUPPORTED)
_COLUMNS = (
    *("id", "problem", "question", "key", "key text", "key verdict", "key evidence"),
    *("answer", "answer text", "answer verdict", "confidence", "answer evidence"),
)


@dataclass(frozen=True)
class Finding:
    """A question that needs a look. ``problem`` is ``disagrees``, ``not covered`` or ``needs figure``."""

    problem: str
    answer: Answer
    keyed: ChoiceResult
    """The choice that the key calls right."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.answer.id,
            "problem": self.problem,
            "question": self.answer.question,
            "confidence": round(self.answer.confidence, 6),
            "keyed": self.keyed.to_dict(),
            "chosen": self.answer.best.to_dict(),
        }

    def row(self) -> list[str]:
        answer = self.answer
        key, chosen = ([choice.label, choice.text, choice.verdict.value] for choice in (self.keyed, answer.best))
        question = [str(answer.id), self.problem, answer.question]
        return [*question, *key, _cited(self.keyed), *chosen, f"{answer.confidence:.2f}", _cited(answer.best)]


@dataclass(frozen=True)
class Review(Drawn):
    """The findings on a quiz of ``total`` questions with a key, in the quiz's order."""

    total: int
    findings: tuple[Finding, ...]
    knowledge_base: str = ""

    def to_dict(self) -> dict[str, Any]:
        findings = [finding.to_dict() for finding in self.findings]
        return {"knowledge_base": self.knowledge_base, "total": self.total, "findings": findings}

    def to_csv(self) -> str:
        stream = io.StringIO()
        write_csv([list(_COLUMNS), *(finding.row() for finding in self.findings)], stream)
        return stream.getvalue()


def review(answers: Sequence[Answer]) -> Review:
    """Compare answers with their keys. A lucky guess is a finding too: the notes do not cover that question."""
    keyed = [(answer, choice) for answer in answers for choice in answer.choices if choice.label == answer.key]
    if not keyed:
        raise InputError("no question has an answer key", 'Add each right label as "answerKey".')
    findings = [Finding(problem, answer, choice) for answer, choice in keyed if (problem := _problem(answer, choice))]
    return Review(len(keyed), tuple(findings), answers[0].knowledge_base)


def _problem(answer: Answer, keyed: ChoiceResult) -> str | None:
    if answer.needs_figure:
        return "needs figure"
    if keyed.verdict is Verdict.REFUTED or (answer.best.label != keyed.label and answer.best.verdict in _BACKED):
        return "disagrees"
    return "not covered" if answer.guess or answer.best.label != keyed.label else None


def _cited(choice: ChoiceResult) -> str:
    return "\n".join(
        f"{evidence.text} [{evidence.source}{', model-written' * evidence.model_written}]"
        for evidence in choice.evidence
    )
