import random

import pytest

from naturalli.syntax import ROOT, Tree, Word
from naturalli.syntax.carry import carry_over

TAGS = {"N": ("NOUN", "NN"), "V": ("VERB", "VBD"), "J": ("ADJ", "JJ"), "R": ("ADV", "RB"), "P": ("ADP", "IN")}
TAGS |= {"D": ("DET", "DT"), "X": ("AUX", "VBD"), "G": ("VERB", "VBG")}


def tree(code):
    """Each word is form/tag/head/label, with heads counted from 1."""
    rows = [word.split("/") for word in code.split()]
    words = tuple(Word(form, form, *TAGS[tag], int(head) - 1, label) for form, tag, head, label in rows)
    return Tree(" ".join(word.form for word in words), words)


SAW = "ann/N/2/nsubj saw/V/0/root"


def test_each_sentence_lends_its_attachment():
    short = tree(f"{SAW} men/N/2/obj in/P/5/case town/N/2/obl")
    long = tree(f"{SAW} old/J/4/amod men/N/2/obj in/P/6/case town/N/4/nmod")
    assert carry_over(short, long) == [
        (tree(f"{SAW} men/N/2/obj in/P/5/case town/N/3/nmod"), long),
        (short, tree(f"{SAW} old/J/4/amod men/N/2/obj in/P/6/case town/N/2/obl")),
    ]


def test_a_dependent_takes_the_place_of_a_head_that_is_cut():
    long = tree(f"{SAW} piles/N/2/obj of/P/5/case dishes/N/3/nmod")
    assert carry_over(long, tree(f"{SAW} dishes/R/2/advmod")) == [(long, tree(f"{SAW} dishes/N/2/obj"))]


def test_a_replaced_word_takes_the_place_of_the_other():
    good = tree("a/D/2/det cow/N/3/nsubj hid/V/0/root")
    bad = tree("a/D/3/det heifer/J/3/amod hid/N/0/root")
    assert (good, tree("a/D/2/det heifer/N/3/nsubj hid/V/0/root")) in carry_over(good, bad)


def test_a_word_inside_a_noun_phrase_becomes_its_modifier():
    short = tree(f"{SAW} a/D/4/det dog/N/2/obj")
    long = tree(f"{SAW} a/D/4/det toy/N/2/iobj dog/N/2/obj")
    assert carry_over(short, long) == [(short, tree(f"{SAW} a/D/5/det toy/N/5/compound dog/N/2/obj"))]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (f"{SAW} men/N/2/obj", f"{SAW} old/J/4/amod men/N/2/obj"),  # they agree
        (f"{SAW} men/N/2/obj", "owls/N/2/nsubj hid/V/0/root"),  # nothing shared
        (f"{SAW} men/N/2/obj", f"{SAW} chasing/G/2/xcomp men/N/3/obj"),  # a verb is no modifier
        (f"{SAW} men/N/2/obj", f"{SAW} only/J/2/obj men/N/3/dep"),  # nor is an operator
        (SAW, "ann/N/3/nsubj:pass was/X/3/aux:pass saw/V/0/root"),  # the voice differs
        (SAW, "tom/N/2/nsubj denied/V/0/root ann/N/4/nsubj saw/V/2/ccomp"),
        (f"{SAW} by/P/4/case men/N/2/obl:agent", f"{SAW} near/P/4/case men/N/2/obl"),
    ],
)
def test_nothing_is_carried(a, b):
    assert carry_over(tree(a), tree(b)) == carry_over(tree(b), tree(a)) == []


def test_carried_trees_are_trees_of_the_same_words(parser):
    generator = random.Random(0)
    sentence = "the old man with a dog and some cats in town that sang did not see two birds , by the river ."
    words = sentence.split()
    texts = []
    for _ in range(500):
        start = generator.randrange(len(words))
        edited = (
            words[:start] + generator.sample(words, generator.randrange(3)) + words[start + generator.randrange(4) :]
        )
        texts.append(" ".join(edited))
    trees = parser.parse(texts)
    pairs = [(a, b, pair) for a, b in zip(trees, trees[1:], strict=False) for pair in carry_over(a, b)]
    assert len(pairs) > 20
    for a, b, pair in pairs:
        for old, new in zip((a, b), pair, strict=True):
            assert [word.form for word in new.words] == [word.form for word in old.words]
            assert [word.head for word in new.words].count(ROOT) == 1
            assert len(new.span(new.root)) == len(new.words)
