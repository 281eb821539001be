"""Aligns a claim's words with a sentence, the headings above it, and the sentences that supply what it lacks."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from naturalli.lexicon import Lexicon
from naturalli.qa.claims.gist import AMOUNT, LIGHT_WEIGHT, NAME, Gist, Unit, gist_of
from naturalli.qa.claims.headings import heading_terms
from naturalli.qa.claims.kinship import Kin, kinship
from naturalli.qa.words import word_vectors
from naturalli.search.store import Sentence

HELPERS = 2
"""How many further sentences a claim may draw on."""
ALIKE = 0.45
"""The least cosine at which two words that nothing else relates are aligned."""


class Pair(NamedTuple):
    """A unit of the claim, and the unit of the evidence that it stands for."""

    claimed: Unit
    said: Unit
    gist: Gist
    strength: float = 1.0
    kin: Kin = Kin.SAME


class Match:
    def __init__(self, claim: Gist, main: Sentence, others: Sequence[Sentence], lexicon: Lexicon) -> None:
        self.claim, self.lexicon = claim, lexicon
        self.main = gist_of(main.tree, lexicon)
        self.sentences, self.gists = [main], [self.main]
        self.pairs: dict[Unit, Pair] = {}
        self.taken: dict[Unit, Pair] = {}
        """The same pairs, under the units of the evidence."""
        self.headed: set[Unit] = set()
        """The claim's units that only a heading has."""
        self._pair_same(self.main)
        self._find_in_headings(main)
        self._pair_kindred(self.main, Kin.SAME, Kin.CONVERSE, Kin.OPPOSITE)
        for _ in range(HELPERS):
            self._add_helper(others)
        for gist in self.gists:
            self._pair_kindred(gist, *Kin)
        self._pair_alike()

    @property
    def loose(self) -> list[Unit]:
        """The claim's units that nothing accounts for."""
        return [unit for unit in self.claim.units if unit not in self.pairs and unit not in self.headed]

    def spare(self, gist: Gist) -> list[Unit]:
        """A sentence's units that the claim has no use for."""
        return [unit for unit in gist.units if unit not in self.taken]

    def within(self, gist: Gist) -> list[Pair]:
        return [pair for pair in self.pairs.values() if pair.gist is gist]

    @cached_property
    def borne(self) -> list[Gist]:
        """The sentences that carry part of what the claim says, and do not merely name something."""
        return [
            gist
            for gist in self.gists
            if gist is self.main
            or sum(pair.claimed.kind != NAME and pair.claimed.weight > LIGHT_WEIGHT for pair in self.within(gist)) > 1
            or any(pair.claimed.amount and not pair.claimed.amount.faint for pair in self.within(gist))
        ]

    def _add(self, pair: Pair) -> None:
        self.pairs[pair.claimed] = self.taken[pair.said] = pair

    def _pair_same(self, gist: Gist) -> None:
        """A word that the sentence has twice goes with the one that stands nearer the words around it."""
        for unit, options in sorted(((unit, gist.same(unit)) for unit in self.loose), key=lambda item: len(item[1])):
            if len(options) > 1:
                free = [option for option in options if option not in self.taken] or options
                options = [max(free, key=lambda option: self.affinity(unit, option, gist))]  # noqa: B023
            if options:
                self._add(Pair(unit, options[0], gist))

    def _find_in_headings(self, sentence: Sentence) -> None:
        above = {term for heading in sentence.context for term in heading_terms(heading)}
        if above:
            self.headed.update(unit for unit in self.loose if above.issuperset(heading_terms(unit.text) or [""]))

    def _pair_kindred(self, gist: Gist, *kins: Kin) -> None:
        spare = [unit for unit in self.spare(gist) if unit.kind != AMOUNT or (unit.amount and unit.amount.faint)]
        found = [
            Pair(claimed, said, gist, related.strength, related.kin)
            for claimed in self.loose
            if claimed.kind != AMOUNT or (claimed.amount and claimed.amount.faint)
            for said in spare
            if (related := kinship((said.lemma, said.pos), (claimed.lemma, claimed.pos), self.lexicon))
            and related.kin in kins
            and (related.kin is Kin.SAME or self._contrast(claimed, said, gist, related.kin))
        ]
        for pair in sorted(found, key=lambda pair: (-pair.strength, pair.claimed.pos != pair.said.pos)):
            if pair.claimed not in self.pairs and pair.said not in self.taken:
                self._add(pair)

    def _contrast(self, claimed: Unit, said: Unit, gist: Gist, kin: Kin) -> bool:
        """Whether two unlike words could have been put for one another."""
        if kin is Kin.CONVERSE:
            return claimed.pos == said.pos == "v"
        alike = claimed.pos == said.pos or "n" not in (claimed.pos, said.pos)
        return (kin is Kin.OPPOSITE and alike) or self.same_slot(claimed, said, gist)

    def _add_helper(self, others: Sequence[Sentence]) -> None:
        loose = [unit for unit in self.loose if unit.weight > LIGHT_WEIGHT and not (unit.amount and unit.amount.faint)]
        first = self.sentences[0]

        def gain(sentence: Sentence) -> float:
            gist = gist_of(sentence.tree, self.lexicon)
            added = sum(unit.weight for unit in loose if gist.same(unit))
            return added * (1.5 if abs(sentence.id - first.id) == 1 else 1)

        best = (
            max((other for other in others if other not in self.sentences), key=gain, default=None) if loose else None
        )
        if best is not None and gain(best):
            self.sentences.append(best)
            self.gists.append(gist_of(best.tree, self.lexicon))
            self._pair_same(self.gists[-1])

    def _pair_alike(self) -> None:
        loose = [unit for unit in self.loose if unit.kind not in (NAME, AMOUNT)]
        spare = [unit for unit in self.spare(self.main) if unit.kind not in (NAME, AMOUNT)]
        if loose and spare:
            claimed, said = (word_vectors().of(unit.stem for unit in units) for units in (loose, spare))
            for unit, cosines in zip(loose, (claimed @ said.T).tolist(), strict=True):
                best = max(range(len(spare)), key=cosines.__getitem__)
                if cosines[best] >= ALIKE and spare[best] not in self.taken:
                    self._add(Pair(unit, spare[best], self.main, min(cosines[best], 0.7) - 0.1))

    def affinity(self, claimed: Unit, said: Unit, gist: Gist) -> float:
        """How far the words around a unit of the claim are also the words around a unit of the evidence."""
        near_claimed, near_said = _nearness(self.claim, claimed), _nearness(gist, said)
        return sum(
            near_claimed[unit] * max(near_said[own] for own in gist.same(unit) or [pair.said]) * unit.weight
            for unit, pair in self.pairs.items()
            if unit is not claimed and (pair.gist is gist or gist.same(unit))
        )

    def same_slot(self, claimed: Unit, said: Unit, gist: Gist) -> bool:
        """Whether two units hang on aligned words in the same way, or stand between aligned words."""
        own, other = self.claim.words[claimed.at], gist.words[said.at]
        if self.claim.roles[claimed.at] in ("amod", "compound") or claimed.kind == AMOUNT:
            if self.aligned(own.head, other.head, gist) or self.aligned(claimed.at, said.at, gist):
                return True
        else:
            first, second = self.claim.place(claimed.at), gist.place(said.at)
            if first.role == second.role and self.aligned(first.governor, second.governor, gist):
                return True
        sides = zip(_neighbours(self.claim, claimed), _neighbours(gist, said), strict=True)
        return all(a is b or (a in self.pairs and self.pairs[a].said is b) for a, b in sides)  # type: ignore[index]

    def aligned(self, claimed: int, said: int, gist: Gist) -> bool:
        """Whether the words at two positions are aligned, or are the same word."""
        if min(claimed, said) >= 0 and self.claim.words[claimed].lemma == gist.words[said].lemma:
            return True
        return any(pair.claimed.at == claimed and pair.said.at == said for pair in self.within(gist))

    def replaced(self, unit: Unit) -> Iterator[Unit]:
        """The main sentence's unused words whose place a word of the claim has taken."""
        for said in self.spare(self.main):
            nominal = {unit.pos, said.pos} <= {"n", "a"} and AMOUNT not in (unit.kind, said.kind)
            if (nominal or unit.kind == said.kind) and self.same_slot(unit, said, self.main):
                yield said


def _nearness(gist: Gist, centre: Unit) -> dict[Unit, float]:
    """How near each unit is to one, in the tree and in the line, since either alone can mislead."""
    edges, position = gist.distances(centre.at), gist.units.index(centre)
    return {
        unit: 0.0 if unit is centre else 1 / max(edges[unit.at], 1) ** 1.5 + 0.5 / abs(at - position) ** 1.5
        for at, unit in enumerate(gist.units)
    }


def _neighbours(gist: Gist, unit: Unit) -> tuple[Unit | None, Unit | None]:
    at = gist.units.index(unit)
    return gist.units[at - 1] if at else None, gist.units[at + 1] if at + 1 < len(gist.units) else None
