"""The differences from its evidence that keep a claim from being supported, however many words the two share."""

from collections.abc import Iterator
from itertools import combinations

from naturalli.qa.claims.cues import Sense
from naturalli.qa.claims.gist import AMOUNT, LIGHT_WEIGHT, NAME, OBJECT, PREDICATE, SUBJECT, Gist, Unit
from naturalli.qa.claims.kinship import Kin
from naturalli.qa.claims.matching import Match, Pair
from naturalli.qa.claims.stance import Stance
from naturalli.syntax.draft import word_set

BETTER_FIT = 1.25
"""How much better another number or name must fit a claim's context to show that the claim has the wrong one."""

_MUTUAL = word_set("be meet marry link connect join merge mix combine equal match border resemble compete agree")


def differences(stance: Stance) -> Iterator[str]:
    """Each difference as a sentence, the cheapest to find first."""
    match = stance.match
    yield from _unfounded(match)
    yield from _bounds(match)
    yield from _polarity(stance)
    for differing in (stance.quantifiers_differ(), stance.modals_differ()):
        if differing:
            yield _contrast(*differing)
    yield from _roles(match)
    yield from _misplaced(match)


def _contrast(claimed: str, said: str) -> str:
    if claimed and said:
        return f'The claim says "{claimed}" where the evidence says "{said}".'
    return f'The evidence does not say "{claimed}".' if claimed else f'The claim leaves out the evidence\'s "{said}".'


def _rivals(unit: Unit, other: Unit) -> bool:
    """Whether two units are names, or amounts of one dimension."""
    if unit.amount and other.amount:
        return unit.amount.comparable(other.amount)
    return unit.kind == other.kind == NAME


def _unfounded(match: Match) -> Iterator[str]:
    """Numbers and names that the evidence lacks, and words that exclude its own."""
    for unit in match.loose:
        rival = next((other for other in match.spare(match.main) if _rivals(unit, other)), None)
        if unit.kind == NAME or (unit.amount and (rival or not unit.amount.faint)):
            yield _contrast(unit.text, rival.text if rival else "")
        elif match.claim.words[unit.at].upos == "PROPN":
            yield from (_contrast(unit.text, other.text) for other in match.replaced(unit) if other.kind == NAME)
    for pair in match.pairs.values():
        if pair.kin is Kin.ALTERNATIVE:
            yield _contrast(pair.claimed.text, pair.said.text)


def _bounds(match: Match) -> Iterator[str]:
    """A strict bound leaves out its own value, so "over 50" and "50" differ."""
    for claimed, said, *_ in match.pairs.values():
        if claimed.amount and said.amount and claimed.amount.face == said.amount.face:
            own, theirs = claimed.amount.bound, said.amount.bound
            if (own and own.strict and not (theirs and theirs.side)) or (theirs and theirs.strict and not own):
                yield _contrast(claimed.text, said.text)


def _polarity(stance: Stance) -> Iterator[str]:
    (claimed, said), reversals = stance.denials, stance.reversals
    turned = any(first.role == "than" or second.role == "than" for first, second in _exchanged_places(stance.match))
    waivers = [Sense.WAIVED in senses for senses in (stance.claimed, stance.said)]
    if (len(claimed) + len(said) + len(reversals) + turned) % 2:
        if reversals:
            yield _contrast(*reversals[0])
        elif turned:
            yield "The claim makes the evidence's comparison the other way round."
        else:
            yield _contrast(*((claimed[-1], "") if len(claimed) > len(said) else ("", said[-1])))
    elif len(reversals) > 1 or (reversals and any(waivers)):
        yield _contrast(*reversals[0])
    elif stance.moves_denial():
        yield "The claim denies what the evidence affirms, and affirms what it denies."


def _exchanged(match: Match) -> Iterator[tuple[Pair, Pair]]:
    """Two words that have each other's roles."""
    for gist in match.borne:
        nominal = [pair for pair in match.within(gist) if pair.claimed.kind in ("n", "a", NAME, AMOUNT)]
        placed = [(pair, match.claim.place(pair.claimed.at), gist.place(pair.said.at)) for pair in nominal]
        moved = [item for item in placed if item[1].role != item[2].role]
        for (first, own, said), (second, other_own, other_said) in combinations(moved, 2):
            if (own.role, other_own.role) == (other_said.role, said.role) and PREDICATE not in (own.role, said.role):
                yield first, second


def _exchanged_places(match: Match) -> Iterator[tuple]:
    for first, second in _exchanged(match):
        yield match.claim.place(first.claimed.at), match.claim.place(second.claimed.at)


def _roles(match: Match) -> Iterator[str]:
    """Who does what to whom."""
    claim = match.claim
    conversed = any(pair.kin is Kin.CONVERSE for pair in match.pairs.values())
    for first, second in _exchanged(match) if not conversed else ():
        places = claim.place(first.claimed.at), claim.place(second.claimed.at)
        stated = first.gist.place(first.said.at), first.gist.place(second.said.at)
        linked = any(match.aligned(own.governor, other.governor, first.gist) for own in places for other in stated)
        mutual = any(claim.words[place.governor].lemma in _MUTUAL for place in places)
        if linked and not mutual and all(place.role != "than" for place in places):
            yield f'"{first.claimed.text}" and "{second.claimed.text}" have each other\'s roles in the evidence.'
    for verb in (pair for pair in match.pairs.values() if pair.claimed.pos == pair.said.pos == "v"):
        own, theirs = _agent(claim, verb.claimed.at), _agent(verb.gist, verb.said.at)
        if not own or not theirs or verb.said.lemma in _MUTUAL:
            continue
        same = any(
            verb.gist.same(unit)
            and set(verb.gist.same(unit)) & set(theirs)
            or unit in match.pairs
            and match.pairs[unit].said in theirs
            for unit in own
        )
        elsewhere = any(unit in match.pairs and match.pairs[unit].gist is verb.gist for unit in own)
        if verb.kin is Kin.CONVERSE and same:
            yield _contrast(verb.claimed.text, verb.said.text)
        elif verb.kin is Kin.SAME and verb.strength == 1 and not same and elsewhere and _can_act(theirs, own):
            yield _contrast(own[-1].text, theirs[-1].text)


def _can_act(theirs: list[Unit], own: list[Unit]) -> bool:
    return own[-1].weight > LIGHT_WEIGHT and theirs[-1].weight > LIGHT_WEIGHT


def _agent(gist: Gist, verb: int) -> list[Unit]:
    """The words of a verb's subject, or of its passive's agent."""
    heads = [child for child in gist.tree.children[verb] if gist.words[child].deprel in ("nsubj", "obl:agent")]
    return [unit for unit in gist.units if gist.place(unit.at).head in heads and unit.kind != AMOUNT]


def _misplaced(match: Match) -> Iterator[str]:
    """Words that the evidence has, but says of something else."""
    for pair in match.pairs.values():
        unit = pair.claimed
        for gist in match.borne if unit.kind in (NAME, AMOUNT) else ():
            for rival in gist.units:
                if _rivals(unit, rival) and _fits_better(match, pair, rival, gist):
                    yield _contrast(unit.text, rival.text)
        if pair.gist is not match.main and unit.weight > LIGHT_WEIGHT and unit.kind != AMOUNT:
            for said in match.replaced(unit):
                if said.weight > LIGHT_WEIGHT and not (
                    unit.kind == NAME != said.kind and _is_definite(match.main, said)
                ):
                    yield _contrast(unit.text, said.text)
    yield from _crossed(match)


def _fits_better(match: Match, pair: Pair, rival: Unit, gist: Gist) -> bool:
    if (
        rival is pair.said
        or rival in gist.same(pair.claimed)
        or (rival.amount and rival.amount.faint and pair.claimed.amount and not pair.claimed.amount.faint)
    ):
        return False
    if pair.gist is gist and gist.place(rival.at).head == gist.place(pair.said.at).head and pair.claimed.kind == NAME:
        return False
    if pair.claimed.kind == NAME and (rival in match.taken or not match.same_slot(pair.claimed, rival, gist)):
        return False
    return match.affinity(pair.claimed, rival, gist) > BETTER_FIT * match.affinity(pair.claimed, pair.said, pair.gist)


def _is_definite(gist: Gist, unit: Unit) -> bool:
    """Whether a noun could stand for a name that was given before: "the company"."""
    return any(gist.words[child].lemma in ("the", "this") for child in gist.having(unit.at, "det"))


def _crossed(match: Match) -> Iterator[str]:
    """In "A does X and B does Y", a claim that gives A the Y."""
    claim = match.claim
    for pair in match.pairs.values():
        gist, place = pair.gist, pair.gist.place(pair.said.at)
        if place.role not in (SUBJECT, OBJECT) or pair.claimed.kind == AMOUNT or gist.roles[place.head] != "nsubj":
            continue
        home = gist.clause(pair.said.at)
        for other in match.within(gist):
            away = gist.clause(other.said.at)
            coordinate = away != home and {gist.roles[home], gist.roles[away]} <= {"root", "conj", "advcl", "parataxis"}
            if not coordinate or claim.clause(other.claimed.at) != claim.clause(pair.claimed.at):
                continue
            subjects = [
                unit
                for unit in gist.units
                if gist.place(unit.at).head in gist.having(away, "nsubj")
                and gist.roles[unit.at] == gist.roles[pair.said.at]
            ]
            if (
                not subjects
                or any(gist.clause(twin.at) == away for twin in gist.same(pair.claimed))
                or any(gist.clause(twin.at) == home for twin in gist.same(other.claimed))
            ):
                continue
            if any(
                unit in match.taken and claim.clause(match.taken[unit].claimed.at) == claim.clause(pair.claimed.at)
                for unit in subjects
            ):
                continue
            for rival in gist.units:
                unused = rival not in match.taken or claim.clause(match.taken[rival].claimed.at) != claim.clause(
                    pair.claimed.at
                )
                alike = _rivals(rival, other.said) or (
                    rival.kind == other.said.kind != AMOUNT
                    and gist.roles[rival.at].replace("root", "conj")
                    == gist.roles[other.said.at].replace("root", "conj")
                )
                if gist.clause(rival.at) == home and unused and alike:
                    yield f'The evidence says "{other.said.text}" of "{subjects[0].text}", not of "{pair.said.text}".'
