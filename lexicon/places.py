"""The edges that say which named place lies within which."""

from collections.abc import Iterator

import networkx
from nltk.corpus.reader.wordnet import Synset

from lexicon import lists
from lexicon.edges import Edge, cuts
from lexicon.senses import Weights
from lexicon.wordnet import WordNet
from naturalli.lexicon.graph import PART, UNLINKED, WHOLE
from naturalli.lexicon.links import USUAL, Place

_DOMINANT = 0.75  # the share of a name's uses as a place that leaves no doubt which is meant


def places(wordnet: WordNet, weights: Weights) -> Iterator[Edge]:
    """Places to those that hold them, and to and from their names."""
    atlas = _atlas(wordnet)
    edges: list[Edge] = [(part, WHOLE, whole, Place.INSIDE) for part, whole in atlas.edges]
    for word, weighted in weights.items():
        bearers = sorted((synset for synset in weighted if synset in atlas), key=lambda synset: -weighted[synset])
        if bearers and (len(word[1]) > 2 or word[1] in ("us", "uk")):  # not the postal codes "in", "or" and "me"
            first = weighted[bearers[0]]
            clear = first >= USUAL and first >= _DOMINANT * sum(weighted[synset] for synset in bearers)
            note = Place.NAME if clear else Place.SHARED_NAME
            edges += [(word, WHOLE, bearers[0], note), (bearers[0], WHOLE, word, note)]
            edges += [(synset, WHOLE, word, Place.SECOND_NAME) for synset in bearers[1:]]
    yield from edges
    yield from ((whole, PART, part, note) for part, _, whole, note in edges)
    for part, whole in _listed(wordnet, "outside"):
        yield part, UNLINKED, whole, 0


def _listed(wordnet: WordNet, wanted: str) -> list[tuple[Synset, Synset]]:
    return [
        (wordnet.sense(pos, part), wordnet.sense(pos, whole))
        for pos, parts, relation, whole in lists.rows("places.tsv", 4)
        for part in lists.items(parts)
        if relation == wanted
    ]


def _is_place(synset: Synset) -> bool:
    named = synset.instance_hypernyms() and synset.lemmas()[0].name()[0].isupper()
    return bool(named) and synset.lexname() in ("noun.location", "noun.object", "noun.artifact")


def _atlas(wordnet: WordNet) -> networkx.DiGraph:
    """WordNet's part holonyms between places. It calls the Alps part of each country that they cross, so a river or
    range with several wholes keeps only what those have in common."""
    cut = cuts(wordnet)
    atlas = networkx.DiGraph(_listed(wordnet, "inside"))
    atlas.add_edges_from(
        (part, whole)
        for part in wordnet.synsets
        if _is_place(part)
        for whole in sorted(part.part_holonyms())
        if _is_place(whole) and (part, whole) not in cut
    )
    for part in reversed(list(networkx.lexicographical_topological_sort(atlas))):
        reaches = {whole: {whole} | networkx.descendants(atlas, whole) for whole in atlas[part]}
        nearest = [
            whole for whole in reaches if not any(whole in reaches[other] for other in reaches if other != whole)
        ]
        if len(nearest) > 1 and not _is_bounded(part):
            atlas.remove_edges_from((part, whole) for whole in nearest)
            atlas.add_edges_from((part, whole) for whole in set.intersection(*(reaches[whole] for whole in nearest)))
    return atlas


def _is_bounded(place: Synset) -> bool:
    """Whether a place is a country, state or town, which lies wholly in each region that it is listed under."""
    kinds = {upper.name() for path in place.hypernym_paths() for upper in path}
    return "administrative_district.n.01" in kinds
