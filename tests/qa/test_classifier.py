import pytest

from naturalli.qa import paper
from naturalli.qa.alignment import Counts, align, keyphrases
from naturalli.qa.classifier import Classifier
from naturalli.search.settings import Settings


@pytest.fixture
def compare(parser, lexicon):
    def run(premise, hypothesis, **settings):
        trees = parser.parse([premise, hypothesis])
        return paper.compare(trees[:1], trees[1], lexicon, Settings(**settings))[0]

    return run


def test_keyphrases_keep_complements_and_verb_groups(parser):
    (tree,) = parser.parse(["The roots of a plant soak up water from the wet soil."])
    assert keyphrases(tree) == [("root", "plant"), ("soak", "up"), ("water",), ("wet", "soil")]


def test_each_sieve_aligns_what_the_last_left():
    premise = [("sun",), ("heat",), ("deep", "ocean", "water"), ("bright", "light"), ("day",)]
    hypothesis = [("sun",), ("warm",), ("ocean",), ("light",), ("night",), ("moon",)]
    assert align(premise, hypothesis) == Counts(exact=1, partial=2, mismatched=1, premise_only=1, hypothesis_only=2)


def test_words_align_only_when_their_polarity_agrees(compare):
    assert compare("Some cats have tails.", "Some cats have tails.").words.exact == 3
    assert compare("Some cats have tails.", "No cats have tails.").words == Counts(0, 0, 3, 0, 0)


def test_a_valid_mutation_improves_the_alignment(compare):
    valid, invalid = compare("A poodle barked.", "A dog barked."), compare("A dog barked.", "A poodle barked.")
    assert max(state.counts.exact for state in valid.states if state.true) == 2
    assert max(state.counts.exact for state in invalid.states) == 1


def test_relational_entailment_can_be_switched_off(compare):
    texts = "Dan bought a house.", "Dan owned a house."
    on, off = compare(*texts), compare(*texts, relational_entailment=False)
    assert [max(state.counts.exact for state in pair.states) for pair in (on, off)] == [3, 2]


def test_naturalli_discounts_the_wrong_truth_and_obeys_proofs(compare):
    classifiers = {name: Classifier((1.0, 0, 0, 0, 0, *[0] * name.endswith("solr")), 0) for name in paper.CLASSIFIERS}
    same, opposite = compare("The soup is hot.", "The soup is hot."), compare("The soup is hot.", "The soup is cold.")
    scores = paper.scores([[same], [opposite], [same], []], [0, 0, -1, 1], classifiers, soft=True)["naturalli"]
    assert scores[1:].tolist() == pytest.approx([0.75 * scores[0], 0, 1])
