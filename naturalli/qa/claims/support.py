"""The soft verdict: whether the knowledge base says what a claim says, in other words."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from naturalli.lexicon import Lexicon
from naturalli.qa.claims.cues import Sense
from naturalli.qa.claims.differences import differences
from naturalli.qa.claims.gist import NAME, Gist, Unit
from naturalli.qa.claims.headings import heading_terms
from naturalli.qa.claims.matching import Match, Pair
from naturalli.qa.claims.roles import refers, rivals
from naturalli.qa.claims.stance import MODALS, Stance
from naturalli.qa.classifier import Classifier
from naturalli.qa.model import SHIPPED
from naturalli.search.store import Sentence

FILE = "claims.json"
THRESHOLD = 0.9
"""The least score of a supported claim."""
LEAST_COVERAGE = 0.3
"""With a smaller share of the claim's words in any one sentence, nothing is aligned."""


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
    stance = Stance(match)
    if difference := next(differences(stance), ""):
        return Comparison(match.sentences, difference)
    unsaid = [unit.text for unit in match.loose if unit.weighty]
    return Comparison(match.sentences, features=_features(stance), unsaid=unsaid)


def _features(stance: Stance) -> dict[str, float]:
    match, claim, main = stance.match, stance.match.claim, stance.match.main
    pairs = [pair for pair in match.pairs.values() if pair.claimed.weighty]
    loose = [unit for unit in match.loose if unit.weighty]
    vague = [pair for pair in pairs if pair.strength < 0.65 and not _is_taken_up(match, pair)]
    replacing = [unit for unit in loose if any(match.replaced(unit))]
    replacing += [
        unit for unit in match.loose if not unit.weighty and claim.marker(unit.at) and any(match.replaced(unit))
    ]
    replacing += [pair.claimed for pair in vague if match.same_slot(*pair[:3])]
    spoken = {main.stretches[pair.said.at] for pair in match.within(main)}
    unused = [unit for unit in match.spare(main) if unit.weighty and main.stretches[unit.at] in spoken]
    lent = [pair for pair in pairs if pair.gist not in match.borne]
    strange = [*loose, *(pair.claimed for pair in (*vague, *lent) if pair.claimed.kind != NAME)]
    rivalled = [unit for unit in strange if any((unit.pos == "v") == (other.pos == "v") for other in unused)]
    verbatim = (sum(pair.strength == 1 for pair in match.pairs.values()) + len(match.headed)) / len(claim.units)
    claimed, said = stance.claimed, stance.said
    return {
        "loose share": sum(unit.weight for unit in loose) / sum(unit.weight for unit in claim.units),
        "loose nouns": _count(loose, "n"),
        "loose modifiers": _count(loose, "a", "r"),
        "loose verbs": _count(loose, "v"),
        "loose amounts": any(unit.amount for unit in loose),
        "vague words": len(vague),
        "nouns rivalled": _count(rivalled, "n", "a", "r"),
        "verbs rivalled": _count(rivalled, "v"),
        "nouns replaced": _count(replacing, "n", "a"),
        "verbs replaced": any(unit.pos == "v" for unit in replacing) * (verbatim > 0.6),
        "replaced in a near copy": any(unit.pos != "v" for unit in replacing) * verbatim,
        "role taken": any(_take_one_role(match, unit, other) for unit in claim.units for other in unused),
        "added conjunct": any(_in_conjunct(claim, unit) for unit in (*loose, *(pair.claimed for pair in vague + lent))),
        "lent words": min(sum(pair.claimed.kind != NAME for pair in lent), 2),
        "name lent beside another": any(rivals(pair.claimed, other) for pair in lent for other in match.spare(main)),
        "predicate unused": any(unit.at == main.clauses[unit.at] and unit.pos != "n" for unit in unused)
        and not any(pair.claimed.at == claim.tree.root for pair in match.pairs.values()),
        "sentences joined": len(match.borne) - 1,
        "evidence unused": sum(unit.weight for unit in unused) / sum(unit.weight for unit in main.units),
        "amount unused": any(unit.amount for unit in unused),
        "denial widened": bool(stance.denials[1]) and any(_is_circumstance(main, unit) for unit in unused),
        "bound dropped": any(_drops_bound(pair) for pair in pairs),
        "sibling unused": any(_are_siblings(match, unit, other) for unit in rivalled for other in unused),
        "reversals": len(stance.reversals),
        "universal added": Sense.ALL in claimed and Sense.ALL not in said,
        "kind widened": any(stance.widened()),
        "duty added": bool(claimed.keys() & {Sense.MUST, Sense.NEED}) and not said.keys() & MODALS,
    }


def _is_taken_up(match: Match, pair: Pair) -> bool:
    """Whether "the instrument" stands for the violin of a heading."""
    headed = any(pair.claimed.stem in heading_terms(heading) for heading in match.sentences[0].context)
    return headed and any(pair.gist.words[at].lemma == "the" for at in pair.gist.having(pair.said.at, "det"))


def _is_circumstance(gist: Gist, unit: Unit) -> bool:
    return bool(gist.having(gist.places[unit.at].head, "case"))


def _drops_bound(pair: Pair) -> bool:
    own, theirs = pair.claimed.amount, pair.said.amount
    return bool(own and theirs and not own.bound and theirs.bound and theirs.bound.side)


def _are_siblings(match: Match, unit: Unit, other: Unit) -> bool:
    """Whether two nouns are kinds of much the same things, as *granite* and *sandstone* are."""
    if not unit.kind == other.kind == "n":
        return False
    own, theirs = (match.lexicon.ancestors(one.lemma, "n") for one in (unit, other))
    return len(own & theirs) > len(own | theirs) / 2


def _take_one_role(match: Match, unit: Unit, unused: Unit) -> bool:
    """Whether a noun that the evidence lacks, or has in another stretch, has the role of one that is left out."""
    own, other, main = match.claim.places[unit.at], match.main.places[unused.at], match.main
    if not (unit.weighty and unit.pos == unused.pos == "n" and (own.head, other.head) == (unit.at, unused.at)):
        return False
    if any(main.stretches[twin.at] == main.stretches[unused.at] for twin in match.twins(unit, main)):
        return False
    subjects = match.claim.roles[unit.at] == main.roles[unused.at] == "nsubj"
    return (subjects or own.role == other.role) and not refers(match, main, unused, unit)


def _count(units: Sequence[Unit], *parts_of_speech: str) -> int:
    return min(sum(unit.pos in parts_of_speech for unit in units), 3)


def _in_conjunct(gist: Gist, unit: Unit) -> bool:
    """Whether a word is one of a list, or stands in a clause that is joined to the first by *and*."""
    head = gist.words[unit.at].head if gist.roles[unit.at] in ("amod", "compound") else unit.at
    listed = gist.roles[head] == "conj" or any(gist.clauses[at] != at for at in gist.having(head, "conj"))
    return unit.pos == "n" and (listed or gist.roles[gist.clauses[unit.at]] == "conj")
