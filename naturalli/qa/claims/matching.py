"""Aligns a claim's words with a sentence, the headings above it, and the sentences that supply what it lacks."""

from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from naturalli.lexicon import Lexicon
from naturalli.qa.claims.amounts import RANK
from naturalli.qa.claims.gist import NAME, Gist, Unit, gist_of
from naturalli.qa.claims.headings import heading_terms
from naturalli.qa.claims.kinship import Kin, kinship
from naturalli.qa.claims.layout import PREDICATE
from naturalli.qa.claims.nearby import terms_of
from naturalli.search.store import Sentence

HELPERS = 2
"""How many further sentences a claim may draw on."""
NAME_STEM = 5
"""Names that begin with this many of the same letters, and differ by an ending, are one: *Estria* and *Estrian*."""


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
        self._pair_kindred(self.main)
        self._find_in_headings(main)
        for _ in range(HELPERS):
            self._add_helper(others)
        for gist in self.gists[1:]:
            self._pair_kindred(gist)

    @property
    def loose(self) -> list[Unit]:
        """The claim's units that nothing accounts for."""
        return [unit for unit in self.claim.units if unit not in self.pairs and unit not in self.headed]

    @property
    def unsaid(self) -> list[Unit]:
        """The weighty ones among those."""
        return [unit for unit in self.loose if unit.weighty]

    def spare(self, gist: Gist) -> list[Unit]:
        """A sentence's units that the claim has no use for."""
        return [unit for unit in gist.units if unit not in self.taken]

    def within(self, gist: Gist) -> list[Pair]:
        return [pair for pair in self.pairs.values() if pair.gist is gist]

    def twins(self, unit: Unit, gist: Gist) -> list[Unit]:
        """Every unit of a sentence that a unit of the claim could stand for."""
        pair = self.pairs.get(unit)
        return gist.same(unit) or (gist.same(pair.said) or [pair.said] if pair and pair.gist is gist else [])

    @cached_property
    def borne(self) -> list[Gist]:
        """The sentences that carry part of what the claim says, and do not merely name something."""
        return [
            gist
            for gist in self.gists
            if gist is self.main
            or any(
                pair.claimed.firm or (pair.claimed.weighty and self.claim.places[pair.claimed.at].role == PREDICATE)
                for pair in self.within(gist)
            )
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

    def _pair_kindred(self, gist: Gist) -> None:
        spare = [unit for unit in self.spare(gist) if not unit.firm]
        found = [
            pair
            for claimed in self.loose
            if not claimed.firm
            for said in spare
            if (pair := self._related(claimed, said, gist)) and (pair.kin is Kin.SAME or self._contrast(pair))
        ]
        for pair in sorted(found, key=self._fit, reverse=True) if found[1:] else found:
            if pair.claimed not in self.pairs and pair.said not in self.taken:
                self._add(pair)

    def _related(self, claimed: Unit, said: Unit, gist: Gist) -> Pair | None:
        if claimed.kind == said.kind == NAME:
            short, long = sorted((claimed.lemma, said.lemma), key=len)
            if len(short) >= NAME_STEM and long.removeprefix(short) in ("n", "an", "ian", "ish", "ese"):
                return Pair(claimed, said, gist, 0.9)
        related = kinship((said.lemma, said.pos), (claimed.lemma, claimed.pos), self.lexicon)
        return related and Pair(claimed, said, gist, related.strength, related.kin)

    def _fit(self, pair: Pair) -> float:
        return pair.strength + 0.05 * (pair.claimed.pos == pair.said.pos) + 0.15 * self.affinity(*pair[:3])

    def _contrast(self, pair: Pair) -> bool:
        """Whether two unlike words could have been put for one another."""
        claimed, said, gist, _, kin = pair
        if kin is Kin.CONVERSE:
            return claimed.pos == said.pos == "v"
        alike = claimed.pos == said.pos or "n" not in (claimed.pos, said.pos)
        return (kin is Kin.OPPOSITE and alike) or self.same_slot(claimed, said, gist)

    def _add_helper(self, others: Sequence[Sentence]) -> None:
        """Add the sentence that supplies most. A common word counts only from just before, or of one subject."""
        claim = self.claim
        loose = [unit for unit in self.loose if unit.weighty and (unit.firm or not unit.amount)]
        subject = claim.inside(claim.having(claim.tree.root, "nsubj"))
        best, most = None, 0.0
        for sentence in others:
            if not any(unit.firm or not terms_of(sentence.text).isdisjoint(terms_of(unit.text)) for unit in loose):
                continue
            gist, step = gist_of(sentence.tree, self.lexicon), self.sentences[0].id - sentence.id
            added = [unit for unit in loose if gist.same(unit)]
            gain = sum(unit.weight for unit in added) * (1.5 if abs(step) == 1 else 1)
            if gain > most and (
                (0 < step <= 2 and any(unit.pos == "n" for unit in added))
                or any(unit.kind == NAME or unit.at == claim.tree.root for unit in added)
                or (any(map(gist.same, subject)) and sum(bool(gist.same(unit)) for unit in claim.units) > 1)
            ):
                best, most = sentence, gain
        if best is not None:
            self.sentences.append(best)
            self.gists.append(gist_of(best.tree, self.lexicon))
            self._pair_same(self.gists[-1])

    def affinity(self, claimed: Unit, said: Unit, gist: Gist) -> float:
        """How far the words around a unit of the claim are also the words around a unit of the evidence."""
        near_claimed, near_said = self.claim.nearness(claimed), gist.nearness(said)
        return sum(
            near_claimed[unit] * max((near_said[own] for own in self.twins(unit, gist)), default=0) * unit.weight
            for unit in self.pairs
        )

    def same_slot(self, claimed: Unit, said: Unit, gist: Gist) -> bool:
        """Whether two units hang on aligned words in the same way, or stand between aligned words."""
        own, other = self.claim.words[claimed.at], gist.words[said.at]
        first, second = self.claim.places[claimed.at], gist.places[said.at]
        heads = first.head == claimed.at, second.head == said.at
        if not any(heads):
            if self.aligned(own.head, other.head, gist) or self.aligned(first.head, second.head, gist):
                return True
        elif not self.aligned(first.head, second.head, gist):
            if first.role == second.role and self.aligned(first.governor, second.governor, gist):
                return True
            below = (
                ("nummod", "nsubj") if self.claim.roles[claimed.at] == gist.roles[said.at] == "advcl" else ("nummod",)
            )
            dependents = product(self.claim.having(claimed.at, *below), gist.having(said.at, *below))
            if any(self.aligned(*both, gist) for both in dependents):
                return True
        sides = zip(self.claim.neighbours(claimed), gist.neighbours(said), strict=True)
        return all(b in self.twins(a, gist) if a else b is None for a, b in sides)

    def aligned(self, claimed: int, said: int, gist: Gist) -> bool:
        """Whether the words at two positions are aligned, or are the same word."""
        if min(claimed, said) >= 0 and self.claim.words[claimed].lemma == gist.words[said].lemma:
            return True
        return any(pair.claimed.at == claimed and pair.said.at == said for pair in self.within(gist))

    def exchanges(self, own: Container[int], theirs: Container[int], gist: Gist) -> bool:
        """Whether one word has moved out of a part of the evidence, and another into the same part of the claim."""
        single = (pair for pair in self.within(gist) if len(gist.same(pair.said)) == 1)
        return {1, -1} <= {(pair.claimed.at in own) - (pair.said.at in theirs) for pair in single}

    def replaced(self, unit: Unit) -> Iterator[Unit]:
        """The main sentence's unused words whose place a word of the claim has taken."""
        for said in self.spare(self.main):
            nominal = {unit.pos, said.pos} <= {"n", "a"} and not any(
                one.amount and one.amount.dimension != RANK for one in (unit, said)
            )
            alike = (
                nominal or unit.kind == said.kind or self.claim.roles[unit.at] == self.main.roles[said.at] == "xcomp"
            )
            if said.weighty and alike and self.same_slot(unit, said, self.main):
                yield said
