"""Retrieves the sentences that a claim could be a paraphrase of, for a whole batch in a few calls to the index."""

from collections.abc import Sequence
from functools import lru_cache

from naturalli.index.analysis import terms
from naturalli.index.base import Index, Query
from naturalli.lexicon import Lexicon
from naturalli.qa.claims.cues import OPENERS
from naturalli.qa.claims.gist import LIGHT, NAME, Gist, Unit, gist_of
from naturalli.qa.claims.headings import heading_terms
from naturalli.qa.claims.kinship import Kin, paraphrases
from naturalli.qa.retrieval import MAX_TERMS, regrouped
from naturalli.search.store import Sentence
from naturalli.syntax.tree import Tree

RETRIEVED = 6
SMALL = 2000
"""In a knowledge base of at most this many sentences, a claim's words are also searched for in their paraphrases."""
MOST_LACKING = 3
"""A sentence that lacks more of a claim's words than this cannot support it, and is not aligned with it.

It is one fewer in a knowledge base that is not ``SMALL``, where so loose a match is nearly always chance.
"""
CONTENDERS = 3
REACH = 20
"""A claim may draw on several sentences only if they are at most this far apart."""


def retrieve(claims: Sequence[Tree], index: Index) -> list[list[Sentence]]:
    small = len(index) <= SMALL
    queries = [Query(_search_terms(claim, small)) for claim in claims]
    ids = [hits.ids.tolist() for hits in index.search(queries, RETRIEVED * (2 if small else 1))]
    return regrouped(index.sentences([id_ for own in ids for id_ in own]), ids)


def most_lacking(index: Index) -> int:
    return MOST_LACKING - (len(index) > SMALL)


def _search_terms(claim: Tree, paraphrased: bool) -> list[str]:
    own = list(dict.fromkeys(terms(claim.text)))[:MAX_TERMS]
    if not paraphrased:
        return own
    table = paraphrases()
    return own * 2 + [stem for term in own for stem, kin in table.get(term, {}).items() if kin is Kin.SAME]


@lru_cache(1 << 13)
def terms_of(text: str) -> frozenset[str]:
    return frozenset(terms(text))


def lacking(claim: Tree, sentences: Sequence[Sentence]) -> list[tuple[list[str], Sentence]]:
    """Each sentence with the claim's words that it has in no spelling or paraphrase, the fewest first."""
    table = paraphrases()
    words = {
        term: word.form
        for word in claim.words
        if word.lemma not in LIGHT and word.lemma not in OPENERS
        for term in terms_of(word.form)
    }
    found = []
    for sentence in sentences:
        own = terms_of(sentence.text).union(*map(heading_terms, sentence.context))
        absent = [word for term, word in words.items() if term not in own and own.isdisjoint(table.get(term, ()))]
        found.append((absent, sentence))
    return sorted(found, key=lambda item: len(item[0]))


def closest(claim: Gist, ranked: Sequence[tuple[list[str], Sentence]], lexicon: Lexicon) -> tuple[float, Sentence]:
    """The sentence that has most of the claim, with its headings, and the share that it has."""
    total = sum(unit.weight for unit in claim.units) or 1
    (fewest, best), *others = ranked[:CONTENDERS]
    most = _held(claim, best, lexicon)
    for absent, sentence in others:
        hope = sum(_worth(claim, unit) for unit in claim.units if unit.amount or unit.text not in absent)
        if len(absent) <= len(fewest) + 1 and hope > most and (held := _held(claim, sentence, lexicon)) > most:
            most, best = held, sentence
    return most / total, best


def is_beside(main: Sentence, other: Sentence) -> bool:
    return 0 < abs(main.id - other.id) <= REACH and main.source.split(":")[:-1] == other.source.split(":")[:-1]


def _worth(claim: Gist, unit: Unit) -> float:
    return unit.weight * (0.6 if unit.kind == NAME else 1.6 if unit.at == claim.tree.root else 1)


def _held(claim: Gist, sentence: Sentence, lexicon: Lexicon) -> float:
    gist, table = gist_of(sentence.tree, lexicon), paraphrases()
    above = {term for heading in sentence.context for term in heading_terms(heading)}
    held = 0.0
    for unit in claim.units:
        if gist.same(unit):
            held += _worth(claim, unit)
        elif unit.stem in above:
            held += 0.55 * unit.weight
        elif not gist.by_stem.keys().isdisjoint(table.get(unit.stem, ())):
            held += 0.7 * unit.weight
    return held
