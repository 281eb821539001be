"""Words that the evidence has, but says of something else: who does what to whom, and which goes with which."""

from collections.abc import Iterator
from itertools import combinations

from naturalli.qa.claims.gist import NAME, Gist, Unit
from naturalli.qa.claims.headings import heading_terms
from naturalli.qa.claims.kinship import Kin, kinship
from naturalli.qa.claims.layout import OBJECT, PREDICATE, SUBJECT
from naturalli.qa.claims.matching import Match, Pair
from naturalli.syntax.draft import word_set

BETTER_FIT = 1.25
"""How much better another number must fit a claim's context to show that the claim has the wrong one."""

_MUTUAL = word_set("meet marry link connect join merge mix combine equal match border resemble compete agree")
_SITUATING = word_set("in at on during obl")
_JOINING = word_set("and but or while whereas although though ;")
_PARTITIVES = word_set("piece bit part group team panel crew number series set pair total amount kind type sort range")
_CALENDAR = word_set(
    "january february march april may june july august september october november december "
    "monday tuesday wednesday thursday friday saturday sunday"
)
_NUMERIC = word_set("CD $")
_BODIES = word_set(
    "company firm group business chain maker club team city town country party organisation organization"
)


def contrast(claimed: str, said: str) -> str:
    if claimed and said:
        return f'The claim says "{claimed}" where the evidence says "{said}".'
    return f'The evidence does not say "{claimed}".' if claimed else f'The claim leaves out the evidence\'s "{said}".'


def rivals(unit: Unit, other: Unit) -> bool:
    """Whether two units are names, or amounts of one dimension."""
    if unit.amount and other.amount:
        return unit.amount.comparable(other.amount)
    return unit.proper and other.proper and (unit.lemma in _CALENDAR) == (other.lemma in _CALENDAR)


def misplaced(match: Match) -> Iterator[str]:
    """Each word that is out of its place, as a sentence."""
    yield from _wrong_amounts(match)
    yield from _filled_otherwise(match)
    yield from _wrong_phrases(match)
    yield from _exchanged(match)
    yield from _crossed(match)
    yield from _borrowed(match)


def reversed_roles(match: Match) -> bool:
    """Whether two things have each other's parts in the evidence."""
    return any(_exchanged(match)) or turned(match)


def turned(match: Match) -> bool:
    """Whether the two sides of *than* have changed places."""
    own = _compared_with(match.claim)
    return bool(own) and any(match.exchanges(own, _compared_with(gist), gist) for gist in match.borne)


def _compared_with(gist: Gist) -> set[int]:
    """The words after each *than* that compares two things, and is no part of an amount's bound."""
    return {
        at
        for than, word in enumerate(gist.words[:-1])
        if word.lemma == "than" and gist.words[than - 1].lemma != "rather" and gist.words[than + 1].xpos not in _NUMERIC
        for at in gist.following(than)
    }


def _filled_otherwise(match: Match) -> Iterator[str]:
    """A word in a slot that the evidence fills with something else."""
    claim = match.claim
    for pair in match.pairs.values():
        if pair.kin is Kin.CONVERSE or pair.said.lemma in _MUTUAL or pair.claimed.amount:
            continue
        for role, head in claim.slots(pair.claimed.at).items():
            own = [unit for unit in claim.inside(claim.phrase(head)) if unit is not pair.claimed]
            if not own or claim.words[head].upos == "VERB":
                continue
            fillers = [_filler(match, pair, twin, role, own) for twin in match.twins(pair.claimed, pair.gist)]
            first = min(own, key=lambda unit: unit.at != head)
            if all(fillers) and _surely_other(match, pair, role, first, said := fillers[0][0]):
                yield contrast(first.text, said.text)


def _surely_other(match: Match, governor: Pair, role: str, claimed: Unit, said: Unit) -> bool:
    if claimed.proper and rivals(claimed, said):
        return True
    if refers(match, governor.gist, said, claimed):
        return False
    pair = match.pairs.get(claimed)
    if (pair is None and claimed.kind != NAME) or claimed.amount or said.amount:
        return False
    if role in (SUBJECT, OBJECT):
        verbatim = governor.strength == 1 and governor.claimed.pos == governor.said.pos
        return verbatim and (role == SUBJECT or said not in match.taken)
    return (
        said not in match.taken
        and pair is not None
        and pair.gist.clauses[pair.said.at] != governor.gist.clauses[said.at]
    )


def _filler(match: Match, pair: Pair, twin: Unit, role: str, own: list[Unit]) -> list[Unit]:
    """What fills this slot in the evidence, if that is not what the claim has there."""
    gist, slots, claim = pair.gist, pair.gist.slots(twin.at), match.claim
    if role not in slots:
        return []
    filler = [unit for unit in gist.inside([slots[role]]) if unit is not twin]
    heads = [child for child in gist.tree.children[twin.at] if gist.places[child].role == role] + [slots[role]]
    both = [{SUBJECT, OBJECT} <= one.keys() for one in (slots, claim.slots(pair.claimed.at))]
    if role in (SUBJECT, OBJECT) and not all(both):  # "the shop opens", "Ann opens the shop"
        if both[1] and any(unit in match.taken and unit.kind != NAME for unit in filler):
            return []
        if all(unit.kind != NAME for unit in own):
            heads += [slots[other] for other in (SUBJECT, OBJECT) if other in slots]
    theirs = gist.inside({at for head in heads for at in gist.phrase(head)} - {twin.at})
    for unit in own:
        for said in match.twins(unit, gist):
            owner = role != "of" and _owns(gist, said) and not _owns(claim, unit)
            if (said in theirs and not owner) or (said.at > twin.at and _is_gapped(gist, said)):
                return []
    return filler


def _owns(gist: Gist, unit: Unit) -> bool:
    place = gist.places[unit.at]
    return place.role == "of" and gist.words[place.governor].lemma not in _PARTITIVES


def _is_gapped(gist: Gist, unit: Unit) -> bool:
    """Whether a word stands in a conjunct that leaves out its verb: "Ann has two, and Tom three"."""
    start = gist.stretches[unit.at]
    verbs = (gist.words[at].upos in ("VERB", "AUX") for at in gist.following(start))
    return gist.roles[start] == "cc" and not any(verbs)


def refers(match: Match, gist: Gist, said: Unit, claimed: Unit) -> bool:
    """Whether "the company" could stand for a name that a heading or another sentence gives."""
    head = gist.places[said.at].head
    definite = any(gist.words[child].lemma in ("the", "this", "these", "each") for child in gist.having(head, "det"))
    if not definite or said.kind == NAME or said in match.taken or match.twins(claimed, gist):
        return False
    if pair := match.pairs.get(claimed):
        source, own = pair.gist, pair.gist.places[pair.said.at]
        described = source.phrase(own.head) | ({own.governor} if source.having(own.governor, "cop") else set())
        if any(unit.stem == said.stem for unit in source.inside(described)):
            return True
    elif claimed not in match.headed:
        return False
    elif any(said.stem in heading_terms(heading) for heading in match.sentences[0].context):
        return True
    topical = pair is None or (
        said.lemma in _BODIES and pair.gist.roles[pair.gist.places[pair.said.at].head] == "nsubj"
    )
    return topical and claimed.kind == NAME and "person" not in match.lexicon.ancestors(said.lemma, "n")


def _wrong_phrases(match: Match) -> Iterator[str]:
    """In "weak demand in China and growth in Peru", a claim of weak demand in Peru."""
    claim = match.claim
    for unit, said, gist, *_ in match.pairs.values():
        own, place = claim.places[unit.at], gist.places[said.at]
        attached = any(other in match.taken for other in gist.units if other.at == place.governor)
        if own.head != unit.at or not claim.having(own.head, "case") or attached or len(gist.same(said)) > 1:
            continue
        for rival in match.spare(gist):
            other = gist.places[rival.at]
            if (
                other.role == own.role
                and other.governor != place.governor
                and rivals(unit, rival)
                and (place.role != own.role or any(one in match.taken for one in gist.inside([other.governor])))
            ):
                yield contrast(unit.text, rival.text)


def _exchanged(match: Match) -> Iterator[str]:
    """Two phrases that have each other's roles, or keep their roles beside a word that exchanges them."""
    claim = match.claim
    conversed = [pair for pair in match.pairs.values() if pair.kin is Kin.CONVERSE]
    for pair in conversed:
        agents = SUBJECT in claim.slots(pair.claimed.at), SUBJECT in pair.gist.slots(pair.said.at)
        moved = any(
            (claim.places[other.claimed.at].role == SUBJECT) != (other.gist.places[other.said.at].role == SUBJECT)
            for other in match.within(pair.gist)
            if other is not pair
        )
        if not moved and agents[0] == agents[1]:
            yield contrast(pair.claimed.text, pair.said.text)
    for gist in match.borne if not conversed and not _compared_with(claim) else ():
        single = [pair for pair in match.within(gist) if pair.claimed.pos != "v" and len(gist.same(pair.said)) == 1]
        for first, second in combinations(single, 2):
            own = claim.places[first.claimed.at], claim.places[second.claimed.at]
            said = gist.places[first.said.at], gist.places[second.said.at]
            roles = own[0].role, own[1].role
            if roles != (said[1].role, said[0].role) or roles[0] == roles[1] or PREDICATE in roles:
                continue
            verbs = [(claim.words[a.governor].lemma, gist.words[b.governor].lemma) for a in own for b in said]
            alike = rivals(first.claimed, second.claimed) or any(a == b for a, b in verbs)
            alike |= set(roles) == {SUBJECT, OBJECT} and match.aligned(own[0].governor, said[0].governor, gist)
            if alike and _MUTUAL.isdisjoint(verb for both in verbs for verb in both):
                yield f'"{first.claimed.text}" and "{second.claimed.text}" have each other\'s roles in the evidence.'


def _wrong_amounts(match: Match) -> Iterator[str]:
    """An amount of the evidence, where another of its amounts has the claim's words around it."""
    claim = match.claim
    for unit, said, gist, *_ in (pair for pair in match.pairs.values() if pair.claimed.firm):
        near = [other for other in claim.units if other is not unit and other.weighty]
        homes = {gist.stretches[twin.at] for twin in gist.same(unit)}
        for source in match.borne:
            for rival in source.units:
                if not rival.firm or not rivals(unit, rival) or rival in source.same(unit):
                    continue
                if source is gist and source.stretches[rival.at] in homes:
                    wrong = match.affinity(unit, rival, gist) > BETTER_FIT * match.affinity(unit, said, gist)
                else:
                    own = {o for o in near if any(gist.stretches[t.at] in homes for t in match.twins(o, gist))}
                    away = source.stretches[rival.at]
                    theirs = {o for o in near if any(source.stretches[t.at] == away for t in match.twins(o, source))}
                    overridden = source is gist and away > min(homes) and theirs - own
                    wrong = bool(own < theirs or overridden) and rival not in match.taken
                if wrong:
                    yield contrast(unit.text, rival.text)


def _crossed(match: Match) -> Iterator[str]:
    """In "A does X and B does Y", a claim that gives A the Y."""
    claim = match.claim
    for stretch in dict.fromkeys(claim.stretches):
        pairs = [p for gist in match.borne for p in match.within(gist) if claim.stretches[p.claimed.at] == stretch]
        homes = {
            pair: {
                (gist, gist.stretches[at])
                for gist in match.gists
                for twin in match.twins(pair.claimed, gist)
                for head in [gist.places[twin.at].head]
                for at in (twin.at, gist.words[head].head if gist.roles[head] == "appos" else head)
            }
            for pair in pairs
        }
        used = {twin for pair in pairs for gist in match.gists for twin in match.twins(pair.claimed, gist)}
        for first, second in combinations(pairs, 2):
            if homes[first].isdisjoint(homes[second]):
                found = _counterpart(match, first, second, used), _counterpart(match, second, first, used)
                for own, beside, other in ((first, second, found[0]), (second, first, found[1])):
                    if other and (all(found) or _overrides(match, other, own, beside)):
                        yield f'The evidence puts "{beside.said.text}" with "{other.text}", not "{own.said.text}".'


def _overrides(match: Match, other: Unit, own: Pair, beside: Pair) -> bool:
    """A later conjunct takes over from an earlier one only what it has no word of its own for."""
    gist, start = own.gist, beside.gist.stretches[beside.said.at]
    if beside.gist is gist and own.said.at < start and gist.words[start].lemma in _JOINING:
        return own.claimed.weighty and beside.claimed.weighty
    nouns = {
        gist.words[gist.places[own.said.at].head].lemma,
        beside.gist.words[beside.gist.places[other.at].head].lemma,
    }
    if len(nouns) == 1 and gist.places[own.said.at].head != own.said.at and not _is_gapped(gist, own.said):
        return beside.claimed.weighty  # "the road bridge" is not "the railway bridge"
    unshared = beside.claimed.amount or (
        beside.gist is gist and beside.said.at > gist.tree.root and beside.said.pos != "v"
    )
    return bool(unshared) and _kin(match, other, own.said) in (Kin.OPPOSITE, Kin.ALTERNATIVE)


def _kin(match: Match, said: Unit, claimed: Unit) -> Kin | None:
    related = kinship((said.lemma, said.pos), (claimed.lemma, claimed.pos), match.lexicon)
    return related.kin if related and (related.kin is not Kin.SAME or related.strength > 0.85) else None


def _counterpart(match: Match, pair: Pair, beside: Pair, used: set[Unit]) -> Unit | None:
    """The word, in the stretch of ``beside``, that has the part which ``pair`` has in its own."""
    home, gist = beside.gist.stretches[beside.said.at], beside.gist
    for unit in gist.units:
        if gist.stretches[unit.at] == home and unit not in used and unit.weighty and _parallel(match, pair, unit, gist):
            return None if refers(match, gist, unit, pair.claimed) else unit
    return None


def _parallel(match: Match, pair: Pair, unit: Unit, gist: Gist) -> bool:
    said, source = pair.said, pair.gist
    own, other = source.places[said.at], gist.places[unit.at]
    modifiers = own.head != said.at, other.head != unit.at
    if all(modifiers) and source.words[own.head].lemma == gist.words[other.head].lemma:
        return True
    if said.amount or unit.amount:
        return rivals(said, unit)
    if kin := _kin(match, unit, pair.claimed):
        return kin is not Kin.SAME or not (said.pos == unit.pos == "v")
    if PREDICATE in (own.role, other.role) and not any(modifiers):
        return own.role == other.role
    if said.pos not in "na" or unit.pos not in "na":
        return False
    if source is gist and rivals(said, unit):
        return True
    parts = _part(source, said), _part(gist, unit)
    return parts[0] == parts[1] and (source is gist or parts[0] == SUBJECT or modifiers[0] == modifiers[1])


def _part(gist: Gist, unit: Unit) -> str:
    """A phrase's role on the surface. One that opens its stretch is a subject, whatever the parser made of it."""
    place, start = gist.places[unit.at], gist.stretches[unit.at]
    opening = all(gist.places[at].head == place.head or gist.roles[at] == "cc" for at in range(start, unit.at))
    if gist.roles[place.head] == "nsubj" or (opening and not gist.marker(place.head)):
        return SUBJECT
    return "in" if place.role in _SITUATING else place.role


def _has_pronoun(gist: Gist, role: str) -> bool:
    """Whether a pronoun stands in this role, or is an indirect object, which may become the subject of a passive."""
    pronouns = (at for at, word in enumerate(gist.words) if word.xpos == "PRP")
    return any(gist.places[at].role == role or gist.roles[at] == "iobj" for at in pronouns)


def _borrowed(match: Match) -> Iterator[str]:
    """A word from another sentence or another conjunct, put in the place of one of the evidence's own."""
    claim = match.claim
    for unit in claim.units:
        lent = unit in match.headed or (unit in match.pairs and match.pairs[unit].gist is not match.main)
        for other in match.replaced(unit) if lent and unit.weighty else ():
            if not refers(match, match.main, other, unit) and not _has_pronoun(match.main, claim.places[unit.at].role):
                yield contrast(unit.text, other.text)
    for unit, said, gist, *_ in match.pairs.values():
        counted = [claim.places[unit.at].head] if claim.roles[unit.at] == "nummod" and len(gist.same(unit)) == 1 else []
        theirs = gist.inside([gist.places[said.at].head]) if gist.roles[said.at] == "nummod" else []
        for noun in claim.inside(counted) if theirs else ():
            twins = match.twins(noun, gist)
            if twins and not theirs[0].amount and all(gist.stretches[t.at] != gist.stretches[said.at] for t in twins):
                yield contrast(f"{unit.text} {noun.text}", f"{said.text} {theirs[0].text}")
