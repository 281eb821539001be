"""Retrieves the sentences that a claim could be a paraphrase of, for a whole batch in a few calls to the index."""

from collections.abc import Sequence
from typing import NamedTuple

from naturalli.index.analysis import terms
from naturalli.index.base import Index, Query
from naturalli.lexicon import Lexicon
from naturalli.qa.claims.gist import NAME, Gist, gist_of
from naturalli.qa.claims.headings import Outline, Subject, heading_terms
from naturalli.qa.claims.kinship import Kin, paraphrases
from naturalli.qa.retrieval import MAX_TERMS, regrouped
from naturalli.search.store import Sentence
from naturalli.syntax.tree import Tree

RETRIEVED = 6
SMALL = 2000
"""In a knowledge base of at most this many sentences, a claim's words are also searched for in their paraphrases."""


class Nearby(NamedTuple):
    """The sentences on one claim, the closest first, and the share of the claim's words that the first has."""

    sentences: list[Sentence]
    coverage: float
    set_aside: list[Sentence]
    """Those that stand under a heading which the claim is not about."""


def retrieve(claims: Sequence[Tree], index: Index) -> list[list[Sentence]]:
    small = len(index) <= SMALL
    queries = [Query(_search_terms(claim, small)) for claim in claims]
    ids = [hits.ids.tolist() for hits in index.search(queries, RETRIEVED * (2 if small else 1))]
    return regrouped(index.sentences([id_ for own in ids for id_ in own]), ids)


def _search_terms(claim: Tree, paraphrased: bool) -> list[str]:
    own = list(dict.fromkeys(terms(claim.text)))[:MAX_TERMS]
    if not paraphrased:
        return own
    table = paraphrases()
    return own * 2 + [stem for term in own for stem, kin in table.get(term, {}).items() if kin is Kin.SAME]


def sift(claim: Gist, subject: Subject, retrieved: Sequence[Sentence], outline: Outline, lexicon: Lexicon) -> Nearby:
    """Order the sentences by how much of the claim each has, with its headings."""
    aside = [sentence for sentence in retrieved if outline.rival(subject, sentence)]
    total = sum(unit.weight for unit in claim.units) or 1
    ranked = sorted(
        ((_held(claim, sentence, lexicon) / total, sentence) for sentence in retrieved if sentence not in aside),
        key=lambda item: -item[0],
    )
    return Nearby([sentence for _, sentence in ranked], ranked[0][0] if ranked else 0, aside)


def _held(claim: Gist, sentence: Sentence, lexicon: Lexicon) -> float:
    gist, table = gist_of(sentence.tree, lexicon), paraphrases()
    above = {term for heading in sentence.context for term in heading_terms(heading)}
    held = 0.0
    for unit in claim.units:
        if gist.same(unit):
            held += unit.weight * (0.6 if unit.kind == NAME else 1.6 if unit.at == claim.tree.root else 1)
        elif unit.stem in above:
            held += 0.55 * unit.weight
        elif not gist.by_stem.keys().isdisjoint(table.get(unit.stem, ())):
            held += 0.7 * unit.weight
    return held
