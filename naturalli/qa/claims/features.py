"""What counts against a claim that differs from its evidence in no one decisive way."""

from collections.abc import Sequence

from naturalli.qa.claims.cues import Sense
from naturalli.qa.claims.gist import NAME, Gist, Unit
from naturalli.qa.claims.headings import heading_terms
from naturalli.qa.claims.layout import OBJECT, SUBJECT
from naturalli.qa.claims.matching import Match, Pair
from naturalli.qa.claims.roles import refers, rivals
from naturalli.qa.claims.stance import MODALS, Stance


def features(stance: Stance) -> dict[str, float]:
    """A word is loose if the evidence lacks it, vague if it has a broader one, and lent if another sentence has it."""
    match, claim, main = stance.match, stance.match.claim, stance.match.main
    pairs = [pair for pair in match.pairs.values() if pair.claimed.weighty]
    loose = match.unsaid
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
        "new things": min(sum(_stands_alone(match, unit) for unit in loose), 2),
        "new predicate": any(
            claim.clauses[unit.at] == unit.at and not claim.having(unit.at, "obj", "obl", "xcomp") for unit in strange
        ),
        "links stretched": min(sum(_stretched(match, pair) for pair in pairs), 3),
        "roles changed": min(sum(_changes_role(match, pair) for pair in pairs), 2),
        "nouns alike in stem only": any(
            p.strength == 1 and p.claimed.kind == "n" and p.claimed.lemma != p.said.lemma for p in pairs
        ),
        "evidence left out": min(sum(unit.weighty for unit in match.spare(main)), 12) / 12,
        "vague words": len(vague),
        "nouns rivalled": _count(rivalled, "n", "a", "r"),
        "nouns replaced": _count(replacing, "n", "a"),
        "verbs replaced": any(unit.pos == "v" for unit in replacing) * (verbatim > 0.6),
        "replaced in a near copy": any(unit.pos != "v" for unit in replacing) * verbatim,
        "role taken": any(_take_one_role(match, unit, other) for unit in claim.units for other in unused),
        "added conjunct": any(_in_conjunct(claim, unit) for unit in (*loose, *(pair.claimed for pair in vague + lent))),
        "name lent beside another": any(rivals(pair.claimed, other) for pair in lent for other in match.spare(main)),
        "lent words": min(sum(pair.claimed.kind != NAME for pair in lent), 2),
        "sentences joined": len(match.borne) - 1,
        "evidence unused": sum(unit.weight for unit in unused) / sum(unit.weight for unit in main.units),
        "denial widened": bool(stance.denials[1]) and any(_is_circumstance(main, unit) for unit in unused),
        "bound dropped": any(_drops_bound(pair) for pair in pairs),
        "sibling unused": any(_are_siblings(match, unit, other) for unit in rivalled for other in unused),
        "reversals": len(stance.reversals),
        "universal added": Sense.ALL in claimed and Sense.ALL not in said,
        "kind widened": any(stance.widened()),
        "duty added": bool(claimed.keys() & {Sense.MUST, Sense.NEED}) and not said.keys() & MODALS,
    }


def _stands_alone(match: Match, unit: Unit) -> bool:
    """Whether a noun brings in a thing, and does not only frame aligned words, as in "a height of two metres"."""
    below = match.claim.inside(set(match.claim.tree.span(unit.at)))
    return unit.pos == "n" and match.claim.places[unit.at].head == unit.at and all(own in match.loose for own in below)


def _stretched(match: Match, pair: Pair) -> bool:
    """Whether a word stands much further in the evidence from the aligned word nearest to it in the claim."""
    claim, gist = match.claim, pair.gist
    others = [other for other in match.within(gist) if other is not pair and other.claimed.weighty]
    own = claim.distances(pair.claimed.at)
    above = [other for other in others if other.claimed.at not in claim.tree.span(pair.claimed.at)]
    if not above:
        return False
    nearest = min(above, key=lambda other: own[other.claimed.at]).claimed
    theirs = min(
        gist.distances(twin.at)[other.at]
        for twin in match.twins(pair.claimed, gist)
        for other in match.twins(nearest, gist)
    )
    return theirs > own[nearest.at] + 1


def _changes_role(match: Match, pair: Pair) -> bool:
    """Whether a verb that both sentences have has another subject or object in the evidence, or none."""
    if pair.strength < 1 or pair.claimed.pos != "v":
        return False
    own, theirs = match.claim.slots(pair.claimed.at), pair.gist.slots(pair.said.at)
    core = {at for role in (SUBJECT, OBJECT) if role in theirs for at in pair.gist.phrase(theirs[role])}
    heads = [own[role] for role in (SUBJECT, OBJECT) if role in own]
    twins = (match.twins(unit, pair.gist) for unit in match.claim.inside(heads))
    return any(found and all(twin.at not in core for twin in found) for found in twins)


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
    return unit.kind == other.kind == "n" and match.lexicon.are_siblings(unit.lemma, other.lemma, "n")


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
