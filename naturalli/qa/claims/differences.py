"""The differences from its evidence that keep a claim from being supported, however many words the two share."""

from collections.abc import Iterator

from naturalli.logic.grammar import grammar_of
from naturalli.qa.claims import roles
from naturalli.qa.claims.cues import Sense
from naturalli.qa.claims.gist import NAME, Gist, Unit
from naturalli.qa.claims.kinship import Kin
from naturalli.qa.claims.matching import Match
from naturalli.qa.claims.omissions import REPORTING, omitted
from naturalli.qa.claims.roles import contrast, rivals
from naturalli.qa.claims.stance import Stance
from naturalli.syntax.draft import word_set

_CONTRARY = {
    frozenset(pair.split("/"))
    for pair in word_set(
        "to/from over/under above/below for/against into/from inside/outside in/outside within/outside during/after "
        "during/before within/after until/after until/from since/until by/after to/by on/off in/out into/out in/behind "
        "near/on near/in near/at near/inside about/by to/through"
    )
}
"""Prepositions that say different things of one phrase."""
_INEXACT = word_set("by since after before until")


def differences(stance: Stance) -> Iterator[str]:
    """Each difference as a sentence, the cheapest to find first."""
    match = stance.match
    yield from _unfounded(match)
    yield from _embellished(match)
    yield from _bounds(match)
    yield from _polarity(stance)
    for differing in (stance.quantifiers_differ(), stance.modals_differ(), stance.conditions_differ()):
        if differing:
            yield contrast(*differing)
    yield from _unasserted(match)
    yield from _prepositions(match)
    yield from _tenses(match)
    yield from roles.misplaced(match)
    if part := omitted(match):
        yield contrast("", part)


def _unfounded(match: Match) -> Iterator[str]:
    """Numbers, names and whole conjuncts that the evidence lacks, and words that exclude its own."""
    claim = match.claim
    for unit in match.loose:
        rival = next((other for other in match.spare(match.main) if rivals(unit, other)), None)
        if unit.kind == NAME or unit.firm or (unit.amount and rival):
            yield contrast(unit.text, rival.text if rival else "")
        elif unit.proper:
            yield from (contrast(unit.text, other.text) for other in match.replaced(unit) if other.proper)
    for start in set(claim.stretches) - {0}:
        added = claim.inside(claim.following(start))
        nouns = [unit for unit in added if unit.pos == "n" and unit in match.loose]
        news = [unit for unit in added if unit not in match.loose and len(claim.same(unit)) == 1]
        if nouns and not news and (claim.roles[start] == "cc" or len(added) > 1):
            yield contrast(" ".join(unit.text for unit in added if unit in match.loose), "")
    for pair in match.pairs.values():
        if pair.kin is Kin.ALTERNATIVE:
            yield contrast(pair.claimed.text, pair.said.text)


def _embellished(match: Match) -> Iterator[str]:
    """A superlative that the evidence lacks, or a modifier that is all that a claim adds to the evidence's words."""
    claim = match.claim
    for claimed, said, gist, strength, _ in match.pairs.values():
        if claim.words[claimed.at].xpos == "JJS" and strength == 1 and _is_sole(claim, claimed) > _is_sole(gist, said):
            yield contrast(f"the {claimed.text}", f"one of the {said.text}" if said.text == claimed.text else said.text)
    loose = match.unsaid
    role = claim.roles[loose[0].at] if len(loose) == 1 and not loose[0].amount else ""
    if not (role == "amod" or (role == "advmod" and loose[0].text.endswith("ly"))):
        return
    for claimed, said, gist, *_ in match.pairs.values():
        modified = claimed.at == claim.words[loose[0].at].head and all(p.strength == 1 for p in match.pairs.values())
        if modified and not any(gist.clauses[unit.at] == gist.clauses[said.at] for unit in match.spare(gist)):
            yield contrast(loose[0].text, "")


def _is_sole(gist: Gist, adjective: Unit) -> bool:
    """Whether it is a superlative, and not as in "one of the oldest"."""
    before = [word.lemma for word in gist.words[max(adjective.at - 3, 0) : adjective.at]]
    return gist.words[adjective.at].xpos in ("JJS", "RBS") and before[:2] != ["one", "of"] and "among" not in before


def _bounds(match: Match) -> Iterator[str]:
    """A strict bound leaves out its own value, so "over 50" and "50" differ. A limit is not the value itself."""
    for claimed, said, *_ in match.pairs.values():
        if claimed.amount and said.amount and claimed.amount.face == said.amount.face:
            own, theirs = claimed.amount.bound, said.amount.bound
            if (own and own.strict and not (theirs and theirs.side)) or (theirs and theirs.strict and not own):
                yield contrast(claimed.text, said.text)


def _polarity(stance: Stance) -> Iterator[str]:
    (claimed, said), reversals, turned = stance.denials, stance.reversals, roles.turned(stance.match)
    waivers = [Sense.WAIVED in senses for senses in (stance.claimed, stance.said)]
    if (len(claimed) + len(said) + len(reversals) + turned) % 2:
        if reversals:
            yield contrast(*reversals[0])
        elif turned:
            yield "The claim makes the evidence's comparison the other way round."
        else:
            yield contrast(*((claimed[-1], "") if len(claimed) > len(said) else ("", said[-1])))
    elif len(claimed + said) > 1 and not (claimed and said or reversals) and not _is_double(stance):
        yield contrast(*((claimed[-1], "") if claimed else ("", said[-1])))
    elif len(reversals) > 1 or (reversals and any(waivers)):
        yield contrast(*reversals[0])
    elif stance.moves_denial():
        yield "The claim denies what the evidence affirms, and affirms what it denies."


def _is_double(stance: Stance) -> bool:
    """Whether two denials on one side cancel, as in "not without" and "not unless"."""
    return Sense.WITHOUT in stance.claimed or Sense.WITHOUT in stance.said


def _unasserted(match: Match) -> Iterator[str]:
    """A clause that the evidence only mentions, as in "rejected a proposal to sell" and "denied that it sold"."""
    embeddings = grammar_of(match.lexicon).embeddings
    supposed = [pair.gist.marker(pair.gist.clauses[pair.said.at]) in ("if", "whether") for pair in match.pairs.values()]
    if supposed and all(supposed) and not match.claim.cues:
        yield "The evidence only supposes this."
    for claimed, said, gist, *_ in match.pairs.values():
        word = gist.words[said.at]
        infinitive = gist.marker(said.at) == "to"
        if (
            claimed.pos != "n"
            and gist.roles[said.at] == "ccomp"
            or claimed.pos == "v"
            and (gist.roles[said.at] in ("xcomp", "acl") and infinitive)
        ):
            governor = gist.words[word.head]
            spare = any(unit.at == word.head and unit.weighty for unit in match.spare(gist))
            spare &= governor.lemma in embeddings or not gist.having(word.head, "aux") or governor.xpos != "VBN"
            implying = any(frame.affirmed == "yes" for frame in embeddings.get(governor.lemma, {}).values())
            if spare and not implying and governor.lemma not in REPORTING and not match.claim.cues:
                yield f'The evidence has "{claimed.text}" only under "{governor.form}", which does not assert it.'


def _prepositions(match: Match) -> Iterator[str]:
    """Beside an opposite or a converse, a contrary preposition is as it should be."""
    claim = match.claim
    if any(pair.kin is not Kin.SAME for pair in match.pairs.values()):
        return
    for claimed, said, gist, *_ in match.pairs.values():
        own = _governing(claim, claimed)[:1]
        theirs = {word for twin in match.twins(claimed, gist) for word in _governing(gist, twin)}
        contrary = sorted(word for word in theirs if frozenset([word, *own]) in _CONTRARY)
        if claimed.firm and own and own[0] in ("in", "on", "at"):
            contrary += sorted(theirs & _INEXACT)
        attached = match.aligned(claim.places[claimed.at].governor, gist.places[said.at].governor, gist)
        telling = claimed.proper or claimed.firm or attached or {"to", "from"}.isdisjoint([*own, *contrary])
        if contrary and telling and own[0] not in theirs:
            yield contrast(f"{own[0]} {claimed.text}", f"{contrary[0]} {said.text}")


def _governing(gist: Gist, unit: Unit) -> list[str]:
    """The preposition of a word's phrase. A name also has that of the noun it hangs on: "from the port at Hull"."""
    head = gist.places[unit.at].head
    heads = [head, gist.words[head].head] if unit.proper and gist.roles[head] == "nmod" else [head]
    return [gist.words[at].lemma for own in heads for at in gist.having(own, "case")[:1]]


def _tenses(match: Match) -> Iterator[str]:
    """What will happen has not happened, and what someone was or will be, they may not be now."""
    for claimed, said, gist, *_ in match.pairs.values():
        own, theirs = _tense(match.claim, claimed.at), _tense(gist, said.at)
        event = claimed.pos == said.pos == "v" and {own, theirs} == {"past", "future"}
        state = own == "present" and (theirs == "future" or (theirs == "past" and gist.having(said.at, "cop")))
        if event or (state and gist.clauses[said.at] == said.at == gist.tree.root):
            yield f'The claim puts "{claimed.text}" in the {own}, and the evidence puts it in the {theirs}.'


def _tense(gist: Gist, verb: int) -> str:
    first = gist.words[min([verb, *gist.having(verb, "aux", "cop")])]
    if first.deprel == "cop" and first.xpos in ("VBZ", "VBP"):
        return "present"
    if first.lemma in ("will", "shall"):
        return "future"
    return "past" if first.xpos == "VBD" or (first.lemma == "have" and gist.words[verb].xpos == "VBN") else ""
