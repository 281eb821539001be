"""Compares the cues of a claim with those of the evidence that bear on it: negation, quantifiers, modals and order."""

from collections.abc import Iterator
from functools import cached_property

from naturalli.qa.claims.cues import PORTIONS, QUANTIFIERS, Sense
from naturalli.qa.claims.gist import LIGHT_WEIGHT, OBJECT, PREDICATE, SUBJECT, Cue, Gist, Unit
from naturalli.qa.claims.kinship import Kin
from naturalli.qa.claims.matching import Match

Senses = dict[Sense, str]
"""Each sense that is present, with the words that give it."""

_DUTIES = frozenset([Sense.MUST, Sense.NEED])
_LEAVE = frozenset([Sense.CAN, Sense.MAY])
_MODALS = _DUTIES | _LEAVE | {Sense.SHOULD, Sense.WAIVED}
_DENIALS = frozenset([Sense.NOT, Sense.WITHOUT])
_ORDERS = frozenset([Sense.BEFORE, Sense.AFTER])


class Stance:
    def __init__(self, match: Match) -> None:
        self.match = match
        self._spoken = {gist: self._spoken_of(gist) for gist in match.borne}
        self.said_cues = [(gist, cue) for gist in match.borne for cue in gist.cues if self._bears(gist, cue)]
        self.claimed: Senses = {cue.sense: cue.text for cue in match.claim.cues}
        self.said: Senses = {cue.sense: cue.text for _, cue in self.said_cues}

    def _spoken_of(self, gist: Gist) -> set[int]:
        """The clauses that the claim speaks of. A subject that several clauses share is no sign of any one of them."""
        said = [pair.said for pair in self.match.within(gist) if pair.said.weight > LIGHT_WEIGHT]
        subjects = [at for at, role in enumerate(gist.roles) if role == "nsubj" and gist.words[at].upos != "PRON"]
        shared = gist.tree.span(subjects[0]) if len(subjects) == 1 else []
        spoken = {gist.clause(unit.at) for unit in said if unit.at not in shared}
        if all(gist.roles[clause] not in ("conj", "root", "parataxis") for clause in spoken):
            spoken |= {gist.clause(unit.at) for unit in said}
        for clause in list(spoken):
            while gist.roles[clause] == "ccomp" or (
                gist.roles[clause] == "conj"
                and not gist.having(clause, "nsubj", "aux", "cop")
                and gist.words[clause].xpos in ("VB", "VBN")
            ):
                clause = gist.clause(gist.words[clause].head)
                spoken.add(clause)
        return spoken or {gist.tree.root}

    def _bears(self, gist: Gist, cue: Cue) -> bool:
        """Whether a cue of the evidence governs something that the claim repeats."""
        if cue.sense in _ORDERS or cue.sense in (Sense.WITHOUT, Sense.IF):
            return bool(self._paired(gist, _scope(gist, cue)))
        if cue.sense in QUANTIFIERS and gist.roles[cue.at] in ("det", "amod"):
            head = gist.words[cue.at].head
            if gist.place(head).role not in (SUBJECT, OBJECT):
                return bool(self._paired(gist, gist.tree.span(head)))
        return gist.clause(cue.at) in self._spoken[gist]

    def _paired(self, gist: Gist, span: list[int]) -> set[Unit]:
        """The claim's units that stand for words of a span of the evidence."""
        return {pair.claimed for pair in self.match.within(gist) if pair.said.at in span}

    @cached_property
    def denials(self) -> tuple[list[str], list[str]]:
        """The words that deny something in the claim, and in the evidence."""
        match = self.match
        claimed = [cue.text for cue in match.claim.cues if cue.sense in _DENIALS]
        claimed += [unit.text for unit in match.claim.units if unit.negative]
        said = [cue.text for _, cue in self.said_cues if cue.sense in _DENIALS]
        for gist in match.gists:
            for unit in gist.units:
                if unit.negative and (
                    unit in match.taken or (gist.clause(unit.at) == unit.at in self._spoken.get(gist, ()))
                ):
                    said.append(unit.text)
        return claimed, said

    @cached_property
    def reversals(self) -> list[tuple[str, str]]:
        """The opposites that the claim puts for the evidence's words. Two of them, or one with a negation, cancel."""
        found = []
        for pair in self.match.pairs.values():
            bounds = [unit.amount.bound.side for unit in pair[:2] if unit.amount and unit.amount.bound]
            if (
                pair.kin is Kin.OPPOSITE
                and not (pair.claimed.negative or pair.said.negative)
                or sorted(bounds) == [-1, 1]
            ):
                found.append((pair.claimed.text, pair.said.text))
        return found + list(self._reordered())

    def _reordered(self) -> Iterator[tuple[str, str]]:
        """ "A before B" agrees with "B after A", and with neither "A after B" nor "B before A"."""
        claim = self.match.claim
        for cue in (cue for cue in claim.cues if cue.sense in _ORDERS):
            scope = _scope(claim, cue)
            own = {unit for unit in self.match.pairs if unit.at in scope}
            rivals = [
                (self._paired(gist, _scope(gist, other)), other)
                for gist, other in self.said_cues
                if other.sense in _ORDERS
            ]
            agreed = [(bool(own & theirs) or not own) == (cue.sense is other.sense) for theirs, other in rivals]
            if agreed and not any(agreed):
                yield cue.text, rivals[0][1].text

    def moves_denial(self) -> bool:
        """Whether a negation has moved from one clause to its coordinate: "A but not B" against "B but not A"."""
        match, changes = self.match, set()
        for gist in match.borne:
            own, theirs = (
                {one.clause(cue.at) for cue in one.cues if cue.sense is Sense.NOT} for one in (match.claim, gist)
            )
            for pair in match.within(gist):
                clauses = match.claim.clause(pair.claimed.at), gist.clause(pair.said.at)
                if gist.place(pair.said.at).role != PREDICATE and gist.roles[clauses[1]] in ("root", "conj"):
                    changes.add((clauses[0] in own) - (clauses[1] in theirs))
        return {1, -1} <= changes

    def quantifiers_differ(self) -> tuple[str, str] | None:
        claimed, said = (
            {sense: text for sense, text in senses.items() if sense in QUANTIFIERS}
            for senses in (self.claimed, self.said)
        )
        lost, gained = [said[s] for s in said if s not in claimed], [claimed[s] for s in claimed if s not in said]
        if lost and gained:
            return gained[0], lost[0]
        if dropped := [said[sense] for sense in said if sense in PORTIONS and sense not in claimed]:
            return "", dropped[0]
        if added := [claimed[sense] for sense in claimed if sense in (Sense.FEW, Sense.MOST) and sense not in said]:
            return added[0], ""
        only = [Sense.ONLY in senses for senses in (self.claimed, self.said)]
        if only == [True, False] and not (self.denials[1] or self.bounded or self.said.keys() & _DUTIES):
            return self.claimed[Sense.ONLY], ""
        if only == [False, True] and Sense.ALL in claimed and Sense.ALL not in said:
            return claimed[Sense.ALL], self.said[Sense.ONLY]
        return None

    @cached_property
    def bounded(self) -> bool:
        """Whether a limit is stated, which may be worded as a duty, as a permission or as a fact."""
        amounts = (unit.amount for pair in self.match.pairs.values() for unit in pair[:2])
        return any(amount and amount.bound and amount.bound.side for amount in amounts)

    def modals_differ(self) -> tuple[str, str] | None:
        claimed, said = self.claimed, self.said
        uncertain = _LEAVE | {Sense.HEDGE, Sense.SHOULD}
        if Sense.SURELY in claimed and Sense.SURELY not in said and (doubts := said.keys() & uncertain):
            return claimed[Sense.SURELY], said[min(doubts, key=lambda sense: sense.value)]
        restricted = Sense.ONLY in claimed or Sense.ONLY in said or Sense.WITHOUT in claimed or Sense.WITHOUT in said
        own, theirs = (self._forces(senses, restricted) for senses in (claimed, said))
        if own and theirs and not own.keys() <= theirs.keys():
            return next(text for force, text in own.items() if force not in theirs), next(iter(theirs.values()))
        if not claimed.keys() & (uncertain | _MODALS) or (own.keys() == {"duty"} and not theirs):
            if Sense.HEDGE in said:
                return "", said[Sense.HEDGE]
            if Sense.MAY in said and not (restricted or self.bounded or Sense.NOT in said):
                return "", said[Sense.MAY]
        if (
            Sense.ALL in claimed
            and Sense.ALL not in said
            and Sense.CAN in said
            and not own
            and not restricted
            and not self.bounded
        ):
            return claimed[Sense.ALL], said[Sense.CAN]
        return None

    def _forces(self, senses: Senses, restricted: bool) -> dict[str, str]:
        """What the modals amount to. With a negation, *only* or a limit, *may* binds as *must* does."""
        binding = restricted or (Sense.NOT in senses and Sense.WAIVED not in senses)
        forces = {}
        for sense, text in senses.items():
            if sense in _DUTIES or (sense in _LEAVE and binding):
                forces["duty"] = text
            elif sense in _LEAVE:
                forces["duty" if self.bounded and self._limits_by_duty() else "leave"] = text
            elif sense in _MODALS:
                forces["advice" if sense is Sense.SHOULD else "waiver"] = text
        return forces

    def _limits_by_duty(self) -> bool:
        """Whether the limit is also worded as a ban: "may have up to 5" says what "must not have more than 5" does."""
        return any(Sense.NOT in senses for senses in (self.claimed, self.said))


def _scope(gist: Gist, cue: Cue) -> list[int]:
    """The phrase that a preposition or a subordinator opens, or the whole clause of an adverb."""
    head = gist.words[cue.at].head
    return gist.tree.span(head if head >= 0 else cue.at)
