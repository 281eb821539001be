"""What the prover says of each choice's statement."""

from collections.abc import Sequence
from dataclasses import dataclass

from naturalli.qa.wording.statements import Reading
from naturalli.search.prover import Outcome, Prover
from naturalli.search.store import Store
from naturalli.syntax.parser import Parser

_TRUTH = {"entailment": 1, "contradiction": -1, "neutral": 0}


@dataclass(frozen=True)
class Logic:
    """Truth values are 1 for proved, -1 for refuted, and 0 for neither or both."""

    outcome: Outcome | None = None
    """The best proof or refutation of the statement."""
    claim: str = ""
    """The wording that it is about."""
    truth: int = 0
    weaker: int = 0
    """The truth of the statement's weaker claims."""

    @property
    def strict(self) -> bool:
        return self.outcome is not None and self.outcome.strict

    def standing(self, negated: bool) -> int:
        """1 if logic makes this the right choice, and -1 if it rules it out."""
        return self.truth or (-self.weaker if negated else min(self.weaker, 0))


def judge(readings: Sequence[Reading], parser: Parser, prover: Prover, store: Store) -> list[list[Logic]]:
    """Try every wording of every choice, in one batch."""
    statements = [statement for reading in readings for statement in reading.statements]
    texts = list(dict.fromkeys(text for statement in statements for text in (*statement.claims, *statement.weaker)))
    outcomes = dict(zip(texts, prover.prove(parser.parse(texts), store) if texts else [], strict=True))

    def logic(claims: Sequence[str], weaker: Sequence[str]) -> Logic:
        decided = [text for text in claims if _TRUTH[outcomes[text].label]]
        best = min(decided, key=lambda text: (not outcomes[text].strict, outcomes[text].cost), default="")
        truths = (_agreed([outcomes[text] for text in own]) for own in (claims, weaker))
        return Logic(outcomes.get(best), best, *truths)

    return [[logic(statement.claims, statement.weaker) for statement in reading.statements] for reading in readings]


def _agreed(outcomes: Sequence[Outcome]) -> int:
    """The truth value that the outcomes agree on. A knowledge base that says both ways settles nothing."""
    truths = {_TRUTH[outcome.label] for outcome in outcomes} - {0}
    return truths.pop() if len(truths) == 1 and not any(outcome.conflict for outcome in outcomes) else 0
