"""Compares the cues of a claim with those of the evidence that bear on it: negation, quantifiers, modals and order."""

import re
from collections.abc import Iterator
from functools import cached_property

from naturalli.qa.claims.cues import PORTIONS, QUANTIFIERS, Sense
from naturalli.qa.claims.gist import DENYING, Cue, Gist, Unit
from naturalli.qa.claims.kinship import Kin
from naturalli.qa.claims.layout import OBJECT, PREDICATE, SUBJECT
from naturalli.qa.claims.matching import Match

Senses = dict[Sense, str]
"""Each sense that is present, with the words that give it."""

_DUTIES = frozenset([Sense.MUST, Sense.NEED])
_LEAVE = frozenset([Sense.CAN, Sense.MAY])
MODALS = _DUTIES | _LEAVE | {Sense.SHOULD, Sense.WAIVED}
_DENIALS = frozenset([Sense.NOT, Sense.WITHOUT])
_CORE = frozenset([SUBJECT, OBJECT, PREDICATE])
_COORDINATE = frozenset(["root", "conj", "parataxis"])
_UNIVERSAL = frozenset(["all", "every", "each", "any"])
_ORDERS = frozenset([Sense.BEFORE, Sense.AFTER])
_OPENERS = _ORDERS | {Sense.WITHOUT, Sense.IF, Sense.DESPITE, Sense.BECAUSE}
_CONDITIONS = frozenset([Sense.IF, Sense.WITHOUT, Sense.ONLY, Sense.NEED, Sense.MUST])
_DENYING_HEADING = re.compile(r"\b(?:not|no|never|cannot)\b|\w+n['’]t\b", re.IGNORECASE)


class Stance:
    def __init__(self, match: Match) -> None:
        self.match = match
        self._spoken = {gist: self._spoken_of(gist) for gist in match.borne}
        self.said_cues = [(gist, cue) for gist in match.borne for cue in gist.cues if self._bears(gist, cue)]
        self.claimed: Senses = {cue.sense: cue.text for cue in match.claim.cues}
        self.said: Senses = {cue.sense: cue.text for _, cue in self.said_cues}

    def _spoken_of(self, gist: Gist) -> set[int]:
        """The clauses that the claim speaks of. A subject that several clauses share is no sign of any one of them."""
        claim, subjects, spoken = self.match.claim, {}, set()
        for claimed, said, *_ in self.match.within(gist):
            head = gist.places[said.at].head
            if gist.roles[head] == "nsubj" and claim.places[claimed.at].role in _CORE:
                subjects[gist.clauses[said.at]] = head
            elif said.weighty or claimed.at == claim.tree.root:
                spoken.add(gist.clauses[said.at])
        lends = any(
            all(gist.words[at].upos == "PRON" for at in gist.having(clause, "nsubj")) and gist.roles[clause] != "advcl"
            for clause in spoken
        )
        if not lends:
            spoken.update(subjects)
        for clause in list(spoken):
            while gist.roles[clause] in ("ccomp", "csubj") or (
                gist.roles[clause] == "conj"
                and not gist.having(clause, "nsubj", "aux", "cop")
                and gist.words[clause].xpos in ("VB", "VBN")
            ):
                clause = gist.clauses[gist.words[clause].head]
                spoken.add(clause)
        return spoken or {gist.tree.root}

    def _bears(self, gist: Gist, cue: Cue) -> bool:
        """Whether a cue of the evidence governs something that the claim repeats."""
        if cue.sense in _OPENERS:
            return bool(self._paired(gist, _scope(gist, cue)))
        if gist.stretches[cue.at] and gist.stretches[cue.at] == cue.at - 1 and gist.roles[cue.at] == "advmod":
            return bool(self._paired(gist, [at for at, start in enumerate(gist.stretches) if start == cue.at - 1]))
        if gist.roles[cue.at] in ("det", "amod") and cue.sense is not Sense.ONLY:
            head = gist.words[cue.at].head
            role = gist.places[head].role
            if cue.sense is Sense.NOT and self._paired(gist, gist.tree.span(head)):
                return True
            if gist.roles[head] != "nsubj" and role != PREDICATE and (role != OBJECT or cue.sense is not Sense.NOT):
                return bool(self._paired(gist, gist.tree.span(head)))
        return gist.clauses[cue.at] in self._spoken[gist]

    def _paired(self, gist: Gist, span: list[int]) -> set[Unit]:
        """The claim's units that stand for words of a span of the evidence."""
        return {pair.claimed for pair in self.match.within(gist) if pair.said.at in span}

    @cached_property
    def denials(self) -> tuple[list[str], list[str]]:
        """The words that deny something in the claim, and in the evidence."""
        match = self.match
        claimed = [cue.text for cue in match.claim.cues if cue.sense in _DENIALS]
        alike = {
            unit
            for pair in match.pairs.values()
            if pair.kin is Kin.SAME and not DENYING.isdisjoint([pair.claimed.lemma, pair.said.lemma])
            for unit in pair[:2]
        }
        claimed += [unit.text for unit in match.claim.units if unit.negative and unit not in alike]
        found = [(gist, cue) for gist, cue in self.said_cues if cue.sense in _DENIALS]
        apart = {(gist, gist.clauses[cue.at]) for gist, cue in found if gist.roles[gist.clauses[cue.at]] in _COORDINATE}
        said = [cue.text for _, cue in found]
        if len(apart) > max(len(claimed), 1):  # two denials that are joined by "and" do not cancel
            said = said[len(apart) - max(len(claimed), 1) :]
        headings = " ".join(match.sentences[0].context)
        said += _DENYING_HEADING.findall(headings)[:1] if any(unit.pos == "v" for unit in match.headed) else []
        for gist in match.gists:
            for unit in gist.units:
                if (
                    unit.negative
                    and unit not in alike
                    and (unit in match.taken or (gist.clauses[unit.at] == unit.at in self._spoken.get(gist, ())))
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
            excepted = [
                {at for cue in one.cues if cue.sense is Sense.WITHOUT for at in one.following(cue.at)}
                for one in (match.claim, gist)
            ]
            if match.exchanges(excepted[0], excepted[1], gist):
                return True
            own, theirs = (
                {one.clauses[cue.at] for cue in one.cues if cue.sense is Sense.NOT} for one in (match.claim, gist)
            )
            for pair in match.within(gist):
                clauses = match.claim.clauses[pair.claimed.at], gist.clauses[pair.said.at]
                if pair.kin is Kin.SAME and gist.roles[clauses[1]] in ("root", "conj"):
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
        for noun, narrowing in self.widened() if Sense.ALL in claimed else ():
            if self.match.claim.having(noun.at, "det"):
                return f"{claimed[Sense.ALL]} {noun.text}", f"{noun.text} ... {narrowing.text}"
        for cue in self.match.claim.cues if Sense.ALL in claimed else ():
            for noun, twin, gist, *_ in self.match.pairs.values() if cue.sense is Sense.ALL else ():
                counts = [unit for unit in self.match.spare(gist) if unit.amount and 0 < twin.at - unit.at <= 4]
                if (
                    counts
                    and 0 < noun.at - cue.at <= 3
                    and all(own.sense is not Sense.ALL or own.at > twin.at for own in gist.cues)
                ):
                    return cue.text, counts[0].text
        only = [Sense.ONLY in senses for senses in (self.claimed, self.said)]
        if only == [True, False] and not (self.denials[1] or self.bounded or self.said.keys() & _DUTIES):
            return self.claimed[Sense.ONLY], ""
        if only == [False, True] and Sense.ALL in claimed and Sense.ALL not in said:
            return claimed[Sense.ALL], self.said[Sense.ONLY]
        return None

    def widened(self) -> Iterator[tuple[Unit, Unit]]:
        """Each noun that the claim takes as a whole kind, with the word by which the evidence narrows it."""
        claim = self.match.claim
        for claimed, said, gist, *_ in self.match.pairs.values():
            determiners = {claim.words[at].lemma for at in claim.having(claimed.at, "det", "nummod", "nmod")}
            generic = claim.words[claimed.at].xpos == "NNS" and claim.roles[claimed.at] == "nsubj" and not determiners
            if (generic or determiners & _UNIVERSAL) and gist.places[said.at].head == said.at:
                below = {
                    at for own in gist.having(said.at, "amod", "compound", "nmod", "acl") for at in gist.tree.span(own)
                }
                narrowing = gist.inside(below)
                if narrowing and not any(unit in self.match.taken for unit in narrowing):
                    yield claimed, narrowing[-1]

    def conditions_differ(self) -> tuple[str, str] | None:
        """A condition that is dropped or waived, a cause and its effect exchanged, or *and* put for *or*."""
        match, claim = self.match, self.match.claim
        if Sense.DESPITE in self.claimed and (kept := self.said.keys() & {Sense.IF, Sense.WITHOUT, Sense.ONLY}):
            return self.claimed[Sense.DESPITE], self.said[min(kept, key=lambda sense: sense.value)]
        for gist in match.borne:
            for cue in gist.cues:
                if self._restricts(gist, cue) and not self._paired(gist, _scope(gist, cue)):
                    return "", _quoted(gist, cue)
                narrows = cue.sense is Sense.ONLY and gist.roles[min(cue.at + 1, len(gist.words) - 1)] == "case"
                if narrows and self._bears(gist, cue) and not self._paired(gist, list(gist.following(cue.at))):
                    return "", f"{cue.text} {_quoted(gist, cue._replace(at=cue.at + 1))}"
                for cause in claim.cues if cue.sense is Sense.BECAUSE else ():
                    scopes = _scope(claim, cause), _scope(gist, cue)
                    if cause.sense is Sense.BECAUSE and match.exchanges(*scopes, gist):
                        return _quoted(claim, cause), _quoted(gist, cue)
        for claimed, said, gist, *_ in match.pairs.values() if not self.denials[0] else ():
            own, theirs = (
                {one.words[at].lemma for at in one.having(unit.at, "cc")}
                for one, unit in ((claim, claimed), (gist, said))
            )
            binding = self.said.keys() & _DUTIES or any(word.lemma == "either" for word in gist.words)
            if own | theirs == {"and", "or"} and own and theirs and binding:
                return own.pop(), theirs.pop()
        return None

    def _restricts(self, gist: Gist, cue: Cue) -> bool:
        """Whether a cue opens a condition on a clause that the claim repeats with none."""
        head = gist.words[cue.at].head
        if head < 0 or gist.roles[head] != "advcl" or self.claimed.keys() & _CONDITIONS:
            return False
        conditional = cue.sense is Sense.IF or cue.text == "unless"
        return conditional and gist.clauses[gist.words[head].head] in self._spoken[gist]

    @cached_property
    def bounded(self) -> bool:
        """Whether a limit is stated, which may be worded as a duty, as a permission or as a fact."""
        stated = (
            pair for pair in self.match.pairs.values() if pair.gist.marker(pair.gist.clauses[pair.said.at]) != "if"
        )
        amounts = (unit.amount for pair in stated for unit in pair[:2])
        return any(amount and amount.bound and amount.bound.side for amount in amounts)

    def modals_differ(self) -> tuple[str, str] | None:
        claimed, said = self.claimed, self.said
        uncertain = _LEAVE | {Sense.HEDGE, Sense.SHOULD}
        if Sense.SURELY in claimed and Sense.SURELY not in said and (doubts := said.keys() & uncertain):
            return claimed[Sense.SURELY], said[min(doubts, key=lambda sense: sense.value)]
        ruling = [cue for cue in self.match.claim.cues if cue.sense in MODALS and cue.at == self.match.claim.tree.root]
        main = self.match.main
        for verb in main.inside([main.tree.root]) if ruling and not said else ():
            if verb.pos == "v" and verb not in self.match.taken:
                return ruling[0].text, verb.text
        restricted = Sense.ONLY in claimed or Sense.ONLY in said or Sense.WITHOUT in claimed or Sense.WITHOUT in said
        own, theirs = (self._forces(senses, restricted) for senses in (claimed, said))
        if own and theirs and not own.keys() <= theirs.keys():
            return next(text for force, text in own.items() if force not in theirs), next(iter(theirs.values()))
        if Sense.HEDGE in said and not claimed.keys() & uncertain:
            return "", said[Sense.HEDGE]
        plain = not claimed.keys() & (uncertain | MODALS) or (own.keys() == {"duty"} and not theirs)
        if plain and Sense.MAY in said and not (restricted or self.bounded or Sense.NOT in said):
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
            elif sense in MODALS:
                forces["advice" if sense is Sense.SHOULD else "waiver"] = text
        return forces

    def _limits_by_duty(self) -> bool:
        """Whether the limit is also worded as a ban: "may have up to 5" says what "must not have more than 5" does."""
        return any(Sense.NOT in senses for senses in (self.claimed, self.said))


def _quoted(gist: Gist, cue: Cue) -> str:
    return " ".join(gist.words[at].form for at in _scope(gist, cue) if at >= cue.at and gist.roles[at] != "punct")


def _scope(gist: Gist, cue: Cue) -> list[int]:
    """The phrase that a preposition or a subordinator opens, or the whole clause of an adverb."""
    head = gist.words[cue.at].head
    return gist.tree.span(head if head >= 0 else cue.at)
