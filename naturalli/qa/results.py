"""What answering returns. ``to_dict()`` of each result is the line that ``--json`` prints."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from naturalli.render import Drawn

if TYPE_CHECKING:
    from naturalli.logic.proof import Proof
    from naturalli.search.store import Sentence


class Verdict(StrEnum):
    """``proved`` and ``refuted`` come with a proof that the checker accepts; ``supported`` is soft evidence."""

    PROVED = "proved"
    REFUTED = "refuted"
    SUPPORTED = "supported"
    UNSUPPORTED = "unsupported"


@dataclass(frozen=True)
class Evidence:
    """A sentence of the knowledge base that a result rests on."""

    text: str
    source: str = ""
    context: tuple[str, ...] = ()
    """The headings above it, then its list's lead-in."""
    model_written: bool = False
    original: str | None = None
    """The sentence as its author wrote it, where ``text`` has a pronoun resolved."""

    @classmethod
    def of(cls, sentence: "Sentence") -> "Evidence":
        return cls(sentence.text, sentence.source, sentence.context, sentence.model_written, sentence.original)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "source": self.source,
            "context": list(self.context),
            "model_written": self.model_written,
            "original": self.original,
        }


@dataclass(frozen=True)
class Chain:
    """Two or three sentences that lead from the question to a choice by shared words. It is evidence, not a proof."""

    sentences: tuple[Evidence, ...]
    links: tuple[tuple[str, ...], ...]
    """The words that join each sentence to the next."""
    coverage: float
    """The share of the statement's words, weighted by rarity, that the sentences hold between them."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "sentences": [sentence.to_dict() for sentence in self.sentences],
            "links": [list(link) for link in self.links],
            "coverage": round(self.coverage, 4),
        }


@dataclass(frozen=True)
class ChoiceResult(Drawn):
    """One choice. ``verdict`` and ``proof`` are about ``statement``, which is negated in a *NOT* question."""

    label: str
    text: str
    statement: str
    score: float
    """The probability that this is the right choice. A question's scores add up to 1."""
    verdict: Verdict
    strict: bool = False
    """Whether there is a proof and it has no plausible step."""
    evidence: tuple[Evidence, ...] = ()
    proof: "Proof | None" = None
    chain: Chain | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "text": self.text,
            "statement": self.statement,
            "score": round(self.score, 6),
            "verdict": self.verdict.value,
            "strict": self.strict,
            "evidence": [evidence.to_dict() for evidence in self.evidence],
            "proof": self.proof.to_dict() if self.proof else None,
            "chain": self.chain.to_dict() if self.chain else None,
        }


@dataclass(frozen=True, repr=False)
class Answer(Drawn):
    """The answer to one multiple-choice question."""

    id: str | int | None
    question: str
    answer: str | None
    """The chosen label, or None when the confidence is under ``min_confidence``."""
    confidence: float
    choices: tuple[ChoiceResult, ...]
    best: ChoiceResult
    """The top-ranked choice, even when the answer is withheld."""
    guess: bool = False
    """Nothing in the knowledge base proves or supports the top-ranked choice."""
    needs_figure: bool = False
    """The question points to a diagram, table or graph that it does not include."""
    kind: str = ""
    """The kind of question, such as ``wh``, ``blank`` or ``statement``."""
    negated: bool = False
    """A *NOT*, *EXCEPT*, *least* or "which is false" question."""
    key: str | None = None
    system: str = "best"
    knowledge_base: str = ""
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def abstained(self) -> bool:
        return self.answer is None

    @property
    def correct(self) -> bool | None:
        """Whether the answer is the key's, where there is a key."""
        return None if self.key is None else self.answer == self.key

    def __repr__(self) -> str:
        chosen = "withheld" if self.abstained else f"{self.answer}: {self.best.text!r}"
        return f"<Answer {chosen}, {self.best.verdict}, confidence {self.confidence:.2f}>"

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "question": self.question,
            "answer": self.answer,
            "confidence": round(self.confidence, 6),
            "guess": self.guess,
            "abstained": self.abstained,
            "needs_figure": self.needs_figure,
            "kind": self.kind,
            "negated": self.negated,
            "key": self.key,
            "correct": self.correct,
            "choices": [choice.to_dict() for choice in self.choices],
            "system": self.system,
            "knowledge_base": self.knowledge_base,
            "settings": self.settings,
        }
