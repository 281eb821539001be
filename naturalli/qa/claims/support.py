"""The soft verdict: whether the knowledge base says what a claim says, in other words."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from naturalli.index.base import Vectors
from naturalli.index.vectors import embed
from naturalli.lexicon import Lexicon
from naturalli.qa.claims.cues import Sense
from naturalli.qa.claims.differences import differences
from naturalli.qa.claims.gist import LIGHT_WEIGHT, Gist, Unit
from naturalli.qa.claims.kinship import Kin
from naturalli.qa.claims.matching import Match
from naturalli.qa.claims.stance import Stance
from naturalli.qa.classifier import Classifier
from naturalli.qa.model import SHIPPED
from naturalli.search.store import Sentence

FILE = "claims.json"
THRESHOLD = 0.6
"""The least score of a supported claim."""
OPEN = 0.25
"""Sentence vectors are consulted when the words alone give a score this near the threshold."""
LEAST_COVERAGE = 0.3
"""With a smaller share of the claim's words in any one sentence, nothing is aligned."""


class Weights(NamedTuple):
    words: Classifier
    vectors: Classifier
    """Over the same features and the cosine of the claim and its evidence."""
    rates: dict[str, float]
    """The share of faithful claims among those that are proved, refuted, in conflict, vetoed or unrelated."""

    def save(self, folder: Path) -> None:
        saved = {"words": self.words._asdict(), "vectors": self.vectors._asdict(), "rates": self.rates}
        (folder / FILE).write_text(json.dumps(saved, indent=1) + "\n", "utf-8")


@cache
def shipped() -> Weights:
    saved = json.loads((SHIPPED / FILE).read_bytes())
    words, vectors = (Classifier(tuple(saved[name]["weights"]), saved[name]["bias"]) for name in ("words", "vectors"))
    return Weights(words, vectors, saved["rates"])


@dataclass(frozen=True)
class Comparison:
    """A claim beside the sentences nearest to it. Without ``features``, the claim is vetoed or unrelated."""

    sentences: Sequence[Sentence] = ()
    difference: str = ""
    features: dict[str, float] | None = None
    unsaid: Sequence[str] = ()
    """The claim's words that the sentences lack."""

    def cosine(self, claim: str) -> float:
        return float(_vector(claim) @ _vector(" ".join(sentence.text for sentence in self.sentences)))

    def score(self, claim: str, weights: Weights, vectors: bool) -> float:
        if self.features is None:
            return weights.rates["vetoed" if self.difference else "unrelated"]
        row = list(self.features.values())
        score = float(weights.words.probability(row))
        if vectors and abs(score - THRESHOLD) < OPEN:
            return float(weights.vectors.probability([*row, self.cosine(claim)]))
        return score


@lru_cache(1 << 10)
def _vector(text: str) -> Vectors:
    return embed([text])[0]


def compare(claim: Gist, main: Sentence, others: Sequence[Sentence], lexicon: Lexicon) -> Comparison:
    match = Match(claim, main, others, lexicon)
    stance = Stance(match)
    if difference := next(differences(stance), ""):
        return Comparison(match.sentences, difference)
    unsaid = [unit.text for unit in match.loose if unit.weight > LIGHT_WEIGHT]
    return Comparison(match.sentences, features=_features(stance), unsaid=unsaid)


def _features(stance: Stance) -> dict[str, float]:
    match = stance.match
    total = sum(unit.weight for unit in match.claim.units)
    pairs = list(match.pairs.values())
    loose = [unit for unit in match.loose if unit.weight > LIGHT_WEIGHT]
    vague = [pair for pair in pairs if pair.strength < 0.65 and pair.claimed.weight > LIGHT_WEIGHT]
    replacing = [unit for unit in loose if any(said.weight > LIGHT_WEIGHT for said in match.replaced(unit))]
    replacing += [pair.claimed for pair in vague if match.same_slot(pair.claimed, pair.said, pair.gist)]
    lent = [pair for pair in pairs if pair.gist is not match.main and pair.claimed.kind != "name"]
    unsure = [*loose, *(pair.claimed for pair in vague)]
    same_words = [pair for pair in pairs if pair.strength == 1]
    verbatim = (len(same_words) + len(match.headed)) / len(match.claim.units)
    claimed, said = stance.claimed, stance.said
    dropped = [cue for cue in match.main.cues if cue.sense in (Sense.IF, Sense.WITHOUT, Sense.ONLY)]
    return {
        "coverage": (sum(pair.claimed.weight * pair.strength for pair in pairs) + sum(u.weight for u in match.headed))
        / total,
        "loose nouns": _count(loose, "n"),
        "loose modifiers": _count(loose, "a", "r"),
        "loose verbs": _count(loose, "v"),
        "nouns replaced": _count(replacing, "n", "a"),
        "verbs replaced": _count(replacing, "v", "r"),
        "replaced in a near copy": bool(replacing) * verbatim,
        "added conjunct": sum(_in_conjunct(match.claim, unit) for unit in unsure) > 0,
        "lent by a sentence": min(sum(pair.gist not in match.borne for pair in lent), 2),
        "lent from afar": any(
            pair.gist is gist and abs(s.id - match.sentences[0].id) > 1
            for pair in lent
            for s, gist in zip(match.sentences, match.gists, strict=True)
        ),
        "evidence unused": sum(unit.weight for unit in match.spare(match.main))
        / sum(u.weight for u in match.main.units),
        "reversals": len(stance.reversals) + sum(pair.kin is Kin.CONVERSE for pair in pairs),
        "restriction dropped": bool(dropped) and not claimed.keys() & {Sense.IF, Sense.WITHOUT, Sense.ONLY, Sense.NEED},
        "universal added": Sense.ALL in claimed and Sense.ALL not in said,
    }


def _count(units: Sequence[Unit], *parts_of_speech: str) -> int:
    return min(sum(unit.pos in parts_of_speech for unit in units), 3)


def _in_conjunct(gist: Gist, unit: Unit) -> bool:
    """Whether a word is one of a list, or stands in a clause that is joined to the first by *and*."""
    head = gist.words[unit.at].head if gist.roles[unit.at] in ("amod", "compound") else unit.at
    listed = gist.roles[head] == "conj" or any(gist.clause(at) != at for at in gist.having(head, "conj"))
    return unit.pos == "n" and (listed or gist.roles[gist.clause(unit.at)] == "conj")
