"""What checking a claim returns. ``to_dict()`` is the line that ``prove --json`` prints."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from naturalli.formats.records import Id
from naturalli.qa.results import Evidence, Verdict
from naturalli.render import Drawn

if TYPE_CHECKING:
    from naturalli.logic.proof import Proof


@dataclass(frozen=True, repr=False)
class ClaimResult(Drawn):
    """The verdict on one claim."""

    id: Id
    claim: str
    statement: str
    """The text that was checked: the claim, with its pronoun resolved."""
    verdict: Verdict
    score: float
    """The probability that the knowledge base says what the claim says."""
    evidence: tuple[Evidence, ...] = ()
    proof: "Proof | None" = None
    conflict: "tuple[Proof, Proof] | None" = None
    """The proofs for and against, where the knowledge base gives both."""
    reason: str = ""
    """Why the claim is unsupported, or why a supported one has no proof."""
    offsets: tuple[int, int] | None = None
    headings: tuple[str, ...] = ()
    knowledge_base: str = ""
    parts: "tuple[ClaimResult, ...]" = ()
    """A result for each sentence of a claim that has several. Their proofs stand here, and the claim has none."""

    @property
    def label(self) -> str:
        """``entailment`` or ``contradiction`` where there is a proof, else ``neutral``."""
        return self.proof.label if self.proof else "neutral"

    @property
    def strict(self) -> bool:
        """Whether there is a proof and it has no plausible step."""
        return self.proof is not None and self.proof.strict

    def __repr__(self) -> str:
        return f"<Claim {self.verdict}, score {self.score:.2f}: {self.claim!r}>"

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "claim": self.claim,
            "statement": self.statement,
            "offsets": self.offsets and list(self.offsets),
            "headings": list(self.headings),
            "label": self.label,
            "strict": self.strict,
            "verdict": self.verdict.value,
            "score": round(self.score, 6),
            "evidence": [evidence.to_dict() for evidence in self.evidence],
            "proof": self.proof and self.proof.to_dict(),
            "conflict": self.conflict and [proof.to_dict() for proof in self.conflict],
            "reason": self.reason or None,
            "knowledge_base": self.knowledge_base,
            "parts": [part.to_dict() for part in self.parts],
        }
