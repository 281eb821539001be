"""What an open question returns. ``to_dict()`` is the line that ``ask --json`` prints."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from naturalli.formats.records import Id
from naturalli.qa.results import Evidence, Verdict
from naturalli.render import Drawn

if TYPE_CHECKING:
    from naturalli.logic.proof import Proof

NO_ANSWER = "no answer found"


@dataclass(frozen=True)
class Candidate:
    """One answer. ``verdict`` and ``proof`` are about ``statement``, the question with this answer filled in."""

    text: str
    score: float
    """The probability that this is the answer."""
    statement: str
    verdict: Verdict
    evidence: tuple[Evidence, ...]
    proof: "Proof | None" = None

    @property
    def strict(self) -> bool:
        """Whether there is a proof and it has no plausible step."""
        return self.proof is not None and self.proof.strict

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "score": round(self.score, 6),
            "statement": self.statement,
            "verdict": self.verdict.value,
            "strict": self.strict,
            "evidence": [evidence.to_dict() for evidence in self.evidence],
            "proof": self.proof and self.proof.to_dict(),
        }


@dataclass(frozen=True, repr=False)
class OpenAnswer(Drawn):
    """The answers to one question, best first. There are none where the knowledge base does not speak of it."""

    question: str
    answers: tuple[Candidate, ...]
    knowledge_base: str = ""
    id: Id | None = None

    @property
    def answer(self) -> str | None:
        """The best answer's text."""
        return self.answers[0].text if self.answers else None

    def __repr__(self) -> str:
        best = f"{self.answer!r}, {self.answers[0].verdict}" if self.answers else NO_ANSWER
        return f"<OpenAnswer {best}>"

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "question": self.question,
            "answers": [answer.to_dict() for answer in self.answers],
            "reason": None if self.answers else NO_ANSWER,
            "knowledge_base": self.knowledge_base,
        }
