"""The edges between words and senses: WordNet's, less those in cuts.tsv, and those of our own lists."""

from collections.abc import Container, Iterator
from itertools import permutations, product
from typing import TypeAlias

from nltk.corpus.reader.wordnet import Lemma, Synset

from lexicon import lists
from lexicon.senses import Weights
from lexicon.wordnet import Word, WordNet, kinds, parents, word_of
from naturalli.errors import InputError
from naturalli.lexicon.graph import CLASH, DERIVED, HEAD, MEMBER, PLURAL, SENSE, SINGULAR, UNLINKED, UP
from naturalli.lexicon.links import POSSIBLE, RECOGNISED, USUAL, Clash, Step

Node: TypeAlias = Word | Synset
Edge = tuple[Node, int, Node, int]

# A relation in words/*.tsv: the edge's type and note, and whether it runs both ways.
_RELATIONS: dict[str, tuple[int, int, bool]] = {
    "equivalent": (UP, Step.SYNONYM, True),
    "forward": (UP, Step.HYPERNYM, False),
    "entails": (UP, Step.ENTAILS, False),
    "usually": (UP, Step.TYPICAL, False),
    "negation": (CLASH, Clash.COMPLEMENT, True),
    "alternation": (CLASH, Clash.ANTONYM, True),
    "opposite": (CLASH, Clash.ONE_EVENT, True),
    "independent": (UNLINKED, 0, True),
}


def cuts(wordnet: WordNet) -> set[tuple[Synset, Synset]]:
    """The links of WordNet's that do not hold."""
    found = set()
    for pos, lowers, upper in lists.rows("cuts.tsv", 3):
        for lower in lists.items(lowers):
            below, above = wordnet.sense(pos, lower), wordnet.sense(pos, upper)
            if above not in parents(below) + below.part_holonyms():
                raise InputError(f'WordNet has no link from "{lower}" to "{upper}"', "Mend lexicon/cuts.tsv.")
            found.add((below, above))
    return found


def senses(weights: Weights) -> Iterator[Edge]:
    """Words to their senses, and back."""
    for word, weighted in weights.items():
        for synset, weight in weighted.items():
            yield word, SENSE, synset, weight
            yield synset, MEMBER, word, weight


def hypernyms(wordnet: WordNet, everyday: Container[Node]) -> Iterator[Edge]:
    """Kinds and instances. A verb's hypernym often changes its object, so it is strict only for ``everyday`` verbs."""
    cut = cuts(wordnet)
    for synset in wordnet.synsets:
        sure = synset.pos() != "v" or any(word_of(lemma) in everyday for lemma in synset.lemmas())
        step = Step.HYPERNYM if sure else Step.TYPICAL
        yield from ((synset, UP, upper, step) for upper in parents(synset) if (synset, upper) not in cut)


def antonyms(wordnet: WordNet) -> Iterator[Edge]:
    """WordNet's antonyms among adjectives and adverbs.

    Those of nouns and verbs often do not exclude each other (parent and child, buy and sell, tie and untie), so
    they come from our lists alone.
    """
    for (pos, _), lemmas in wordnet.lemmas.items():
        for lemma in lemmas if pos in "ar" else ():
            for other in lemma.antonyms():
                yield from _both_ways(lemma.synset(), CLASH, other.synset(), Clash.ANTONYM)


def supplement(wordnet: WordNet) -> Iterator[Edge]:
    """The links in words/*.tsv and the partitions in partitions.tsv."""

    def nodes(pos: str, cell: str) -> list[Node]:
        return [wordnet.sense(pos, item) if "#" in item else (pos, item) for item in lists.items(cell)]

    for pos, lefts, relation, rights in lists.rows("words/*.tsv", 4):
        if relation not in _RELATIONS:
            raise InputError(f'unknown relation "{relation}" after "{lefts}"', f"Use one of: {', '.join(_RELATIONS)}.")
        kind, note, mutual = _RELATIONS[relation]
        for left, right in product(nodes(pos, lefts), nodes(pos, rights)):
            yield from _both_ways(left, kind, right, note) if mutual else [(left, kind, right, note)]
    for pos, _, members in lists.rows("partitions.tsv", 3):
        yield from ((left, CLASH, right, Clash.PARTITION) for left, right in permutations(nodes(pos, members), 2))


def bridges(listed: list[Edge], weights: Weights) -> Iterator[Edge]:
    """From usual senses to the words that our lists speak of, so that the lists chain with WordNet."""
    ends = {end for left, kind, right, _ in listed if kind != UNLINKED for end in (left, right)}
    for word in (end for end in ends if isinstance(end, tuple)):
        yield from (
            (synset, UP, word, Step.WORD) for synset, weight in weights.get(word, {}).items() if weight >= USUAL
        )


def forms(wordnet: WordNet, weights: Weights) -> Iterator[Edge]:
    """Derived forms, the heads of multi-word nouns, and irregular plurals."""
    for word, lemmas in wordnet.lemmas.items():
        for lemma in lemmas:
            for other in lemma.derivationally_related_forms() + lemma.pertainyms():
                pair = sorted((_weight(weights, lemma), _weight(weights, other)))
                if word_of(other) != word and pair[0] >= RECOGNISED and pair[1] >= POSSIBLE:
                    yield from _both_ways(word, DERIVED, word_of(other), 0)
        head = ("n", word[1].rpartition(" ")[2])
        if word[0] == "n" and head != word and weights[word]:
            usual = max(weights[word], key=weights[word].__getitem__)
            if any(lemma.synset().name() in kinds(usual) for lemma in wordnet.lemmas.get(head, ())):
                yield word, HEAD, head, 0
    for pos, term, other_pos, other_term in lists.rows("derived.tsv", 4):
        yield from _both_ways((pos, term), DERIVED, (other_pos, other_term), 0)
    for plural, singular in wordnet.irregular_plurals():
        if ("n", singular) in weights:
            yield (PLURAL, plural), SINGULAR, ("n", singular), 0


def _weight(weights: Weights, lemma: Lemma) -> int:
    return weights[word_of(lemma)].get(lemma.synset(), 0)


def _both_ways(left: Node, kind: int, right: Node, note: int) -> list[Edge]:
    return [(left, kind, right, note), (right, kind, left, note)]
