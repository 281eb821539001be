"""The edges that say which named place lies within which."""

from collections.abc import Iterator

import networkx
from nltk.corpus.reader.wordnet import Synset

from lexicon import lists
from lexicon.edges import Edge, cuts
from lexicon.senses import Weights
from lexicon.wordnet import Word, WordNet, kinds
from naturalli.lexicon.graph import PART, UNLINKED, WHOLE
from naturalli.lexicon.links import USUAL, Place

_DOMINANT = 0.75  # the share of a name's uses as a place that leaves no doubt which is meant
_WELL_KNOWN = 50  # mentions in SemCor
_COUNTRY, _DISTRICT, _WATER = "country.n.02", "administrative_district.n.01", "body_of_water.n.01"
_BORDERED = {_COUNTRY, "continent.n.01", "state.n.01"}  # a place that is in two of one kind is wholly in neither
_CONTINENTS = {
    "african_country.n.01": "africa#1",
    "asian_country.n.01": "asia#1",
    "european_country.n.01": "europe#1",
    "north_american_country.n.01": "north america#1",
    "south_american_country.n.01": "south america#1",
}


def places(wordnet: WordNet, weights: Weights) -> Iterator[Edge]:
    """Places to those that hold them, and to and from their names."""
    atlas = _atlas(wordnet)
    edges: list[Edge] = [(part, WHOLE, whole, Place.INSIDE) for part, whole in atlas.edges]
    for word, weighted in weights.items():
        if word[0] == "n" and (len(word[1]) > 2 or word[1] in ("us", "uk")):  # not the postal codes "in" and "or"
            edges += _names(word, weighted, atlas)
    yield from edges
    yield from ((whole, PART, part, note) for part, _, whole, note in edges if note != Place.INSIDE)
    for part, whole in atlas.edges:
        yield whole, PART, part, Place.INSIDE + max(0, _WELL_KNOWN - sum(map(wordnet.count, part.lemmas())))
    yield from ((part, UNLINKED, whole, 0) for part, whole in _listed(wordnet, "outside"))


def _names(word: Word, weights: dict[Synset, int], atlas: networkx.DiGraph) -> list[Edge]:
    """The edges between a name and its bearers. A common noun names none: "the village" is not Greenwich Village."""
    bearers = sorted((synset for synset in weights if synset in atlas), key=lambda synset: -weights[synset])
    if sum(weights[synset] for synset in bearers) < USUAL and not any(_COUNTRY in kinds(place) for place in bearers):
        return []
    first, *others = bearers
    rivals = [place for place in others if not _nested(atlas, first, place)]
    clear = weights[first] >= _DOMINANT * sum(weights[place] for place in (first, *rivals))
    note = Place.NAME if clear else Place.SHARED_NAME
    edges: list[Edge] = [(word, WHOLE, first, note), (first, WHOLE, word, note)]
    return edges + [(place, WHOLE, word, Place.SECOND_NAME) for place in others]


def _nested(atlas: networkx.DiGraph, one: Synset, other: Synset) -> bool:
    return networkx.has_path(atlas, one, other) or networkx.has_path(atlas, other, one)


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
    """WordNet's part holonyms between places, but for islands in seas: who lives on one does not live in the other."""
    cut = cuts(wordnet)
    atlas = networkx.DiGraph()
    for part in filter(_is_place, wordnet.synsets):
        continents = [wordnet.sense("n", name) for kind, name in _CONTINENTS.items() if kind in kinds(part)]
        for whole in filter(_is_place, sorted(part.part_holonyms()) + continents):
            if (part, whole) not in cut and (_WATER in kinds(part) or _WATER not in kinds(whole)):
                atlas.add_edge(part, whole)
    for part in reversed(list(networkx.lexicographical_topological_sort(atlas))):
        _mend_straddling(atlas, part)
    atlas.add_edges_from(_listed(wordnet, "inside"))
    return atlas


def _mend_straddling(atlas: networkx.DiGraph, part: Synset) -> None:
    """WordNet calls the Alps part of each country that they cross. Keep only what such wholes have in common.

    A country, state or town does lie wholly in each region that it is listed under.
    """
    reach = {whole: {whole} | networkx.descendants(atlas, whole) for whole in atlas[part]}
    nearest = [whole for whole in reach if not any(whole in reach[other] for other in reach if other != whole)]
    crosses = any(sum(kind in kinds(whole) for whole in nearest) > 1 for kind in _BORDERED)
    if len(nearest) > 1 and (crosses or _DISTRICT not in kinds(part)):
        atlas.remove_edges_from((part, whole) for whole in nearest)
        atlas.add_edges_from((part, whole) for whole in sorted(set.intersection(*(reach[whole] for whole in nearest))))
