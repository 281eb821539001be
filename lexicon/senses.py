"""Weigh each sense of each word: how readily, in percent, a reader takes the word in that sense."""

from collections.abc import Container

from nltk.corpus.reader.wordnet import Lemma, Synset

from lexicon import lists
from lexicon.wordnet import Word, WordNet
from naturalli.lexicon.links import POSSIBLE, RECOGNISED, USUAL

Weights = dict[Word, dict[Synset, int]]

_CONCRETE = {f"noun.{name}" for name in ("animal", "artifact", "body", "food", "object", "plant", "substance")}
_LISTED_USUAL, _LISTED_RARE = 100, 15
_LEADING = 40  # the share from which a word's first sense is its usual one
_FEW_TAGS = 25  # too few to show that an untagged sense is rare
_LARGE_CATEGORY = 5  # direct hyponyms


def weigh(wordnet: WordNet, everyday: Container[object]) -> Weights:
    """The senses worth keeping, from SemCor's counts where senses.tsv does not say otherwise.

    The ``everyday`` words, which our lists use, are known in their plain sense: copper is not the butterfly.
    """
    weights = {word: _estimate(wordnet, word, lemmas, word in everyday) for word, lemmas in wordnet.lemmas.items()}
    for pos, term, usual, rare in lists.rows("senses.tsv", 4):
        weights[pos, term] = {
            wordnet.sense(pos, name if "#" in name else f"{term}#{name}"): weight
            for cell, weight in ((usual, _LISTED_USUAL), (rare, _LISTED_RARE))
            for name in lists.items(cell)
        }
    return weights


def _estimate(wordnet: WordNet, word: Word, lemmas: list[Lemma], everyday: bool) -> dict[Synset, int]:
    if len(lemmas) == 1:
        return {lemmas[0].synset(): 100}
    counts = [wordnet.count(lemma) for lemma in lemmas]
    discounts = [_discount(wordnet, lemma, lemmas) for lemma in lemmas]
    scores = [(counts[at] + _prior(lemma, at + 1)) * discounts[at] for at, lemma in enumerate(lemmas)]
    little_known = word[0] == "n" and not everyday and sum(counts) <= _FEW_TAGS
    weights = {}
    for lemma, score, discount in zip(lemmas, scores, discounts, strict=True):
        weight = round(100 * score / sum(scores))
        if score == max(scores) and weight >= _LEADING:
            weight = max(weight, USUAL)
        if word[0] == "n" and _names_a_category(lemma):
            weight = max(weight, RECOGNISED)
        if little_known and discount == 1 and _is_literal(lemma):
            weight = max(weight, POSSIBLE)
        if weight >= (RECOGNISED if word[0] == "n" else _LISTED_RARE):
            weights[lemma.synset()] = weight
    return weights


def _prior(lemma: Lemma, rank: int) -> float:
    """The count that an untagged sense is granted. SemCor is small, and has little on animals, food and tools."""
    synset = lemma.synset()
    concrete = 2 if synset.lexname() in _CONCRETE else 1
    own_name = 1 if synset.lemmas()[0].name() == lemma.name() else 0.4
    return concrete * own_name / (rank + 1) * 2


def _discount(wordnet: WordNet, lemma: Lemma, rivals: list[Lemma]) -> float:
    """How much less likely a sense is for being slang, a name spelled like a common word, or a figure of speech."""
    synset, count = lemma.synset(), wordnet.count(lemma)
    if lemma.name()[0].isupper() and any(rival.name()[0].islower() for rival in rivals):
        if synset.lexname() == "noun.person" and synset.instance_hypernyms():
            return 0.01
        return 1 if count else 0.15
    if synset.lexname() == "noun.person" and count < 3 and not lemma.name().endswith(("er", "or", "ist", "man")):
        things = (rival.synset() for rival in rivals if rival.synset().lemmas()[0].name() == rival.name())
        role = synset.lemmas()[0].name() == lemma.name() and synset.hyponyms()  # a queen, unlike a "snake"
        if not role and any(thing.lexname() in ("noun.animal", "noun.food", "noun.plant") for thing in things):
            return 0.02
    marked = {domain.lemmas()[0].name() for domain in synset.usage_domains()}
    return 0.2 if not count and marked - {"plural", "trade_name", "trademark"} else 1


def _is_literal(lemma: Lemma) -> bool:
    """Whether the word is the plain name of a thing ("bass", the fish), or short for it ("palm", the palm tree)."""
    synset = lemma.synset()
    plain = synset.lemmas()[0].name() == lemma.name() and synset.lexname() in _CONCRETE
    return plain or any(name.startswith(lemma.name() + "_") for name in synset.lemma_names())


def _names_a_category(lemma: Lemma) -> bool:
    """Whether the word is the chief name of a large class of things, so that any member brings that sense to mind."""
    synset = lemma.synset()
    chief = synset.lemmas()[0].name().rpartition("_")[2] == lemma.name()
    return chief and synset.lexname() in _CONCRETE and len(synset.hyponyms()) >= _LARGE_CATEGORY
