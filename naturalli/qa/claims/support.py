"""The soft verdict: whether the knowledge base says what a claim says, in other words."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from naturalli.lexicon import Lexicon
from naturalli.qa.claims.differences import differences
from naturalli.qa.claims.features import features
from naturalli.qa.claims.gist import Gist, gist_of
from naturalli.qa.claims.matching import Match
from naturalli.qa.claims.roles import reversed_roles
from naturalli.qa.claims.stance import Stance
from naturalli.qa.classifier import Classifier
from naturalli.qa.model import SHIPPED
from naturalli.search.store import Sentence
from naturalli.syntax.tree import Tree

FILE = "claims.json"
THRESHOLD = 0.85
"""The least score of a supported claim."""
LEAST_COVERAGE = 0.3
"""With a smaller share of the claim's words in any one sentence, nothing is aligned."""
MOST_UNSAID = 1
"""A claim with more words that nothing in the evidence accounts for is not supported, and is compared no further."""


class Weights(NamedTuple):
    words: Classifier
    rates: dict[str, float]
    """The share of faithful claims in each standing that needs no features, and the most that a paraphrase scores."""

    def save(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps(self.words._asdict() | {"rates": self.rates}, indent=1) + "\n", "utf-8")


@cache
def shipped() -> Weights:
    saved = json.loads((SHIPPED / FILE).read_bytes())
    return Weights(Classifier(tuple(saved["weights"]), saved["bias"]), saved["rates"])


@dataclass(frozen=True)
class Comparison:
    """A claim beside the sentences nearest to it. Without ``features``, the claim is vetoed or unrelated."""

    sentences: Sequence[Sentence] = ()
    difference: str = ""
    features: dict[str, float] | None = None
    unsaid: Sequence[str] = ()
    """The claim's words that the sentences lack."""

    def score(self, weights: Weights) -> float:
        if self.features is None:
            return weights.rates["vetoed" if self.difference else "unrelated"]
        return min(float(weights.words.probability(list(self.features.values()))), weights.rates["paraphrase"])


def compare(claim: Gist, main: Sentence, others: Sequence[Sentence], lexicon: Lexicon) -> Comparison:
    match = Match(claim, main, others, lexicon)
    unsaid = [unit.text for unit in match.unsaid]
    if len(unsaid) > MOST_UNSAID:
        return Comparison(match.sentences, unsaid=unsaid)
    stance = Stance(match)
    if difference := next(differences(stance), ""):
        return Comparison(match.sentences, difference)
    return Comparison(match.sentences, features=features(stance), unsaid=unsaid)


def agrees(statement: Tree, sentence: Sentence, lexicon: Lexicon) -> bool:
    """Whether a sentence has a statement's main word, and differs from it in no decisive way."""
    return _agrees(statement, Match(gist_of(statement, lexicon), sentence, [], lexicon))


def misleads(statement: Tree, sentence: Sentence, lexicon: Lexicon, literal: bool) -> bool:
    """Whether a sentence shares a statement's words, but has the roles the other way round.

    If it is to be taken ``literal``ly and has nearly all the words, it also misleads wherever it does not agree.
    """
    match = Match(gist_of(statement, lexicon), sentence, [], lexicon)
    return reversed_roles(match) or (literal and len(match.unsaid) <= MOST_UNSAID and not _agrees(statement, match))


def _agrees(statement: Tree, match: Match) -> bool:
    lacks_verb = any(unit.at == statement.root for unit in match.unsaid)
    return not lacks_verb and not any(differences(Stance(match)))
