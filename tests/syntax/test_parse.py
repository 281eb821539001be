"""The default parser's trees. An arc is written dependent:label:head, in lemmas."""

import random

import pytest

from lexicon.word_classes import WORDNET, compile_counts
from naturalli.syntax import ROOT
from naturalli.syntax.lemmas import CLASS_COUNTS
from naturalli.syntax.models import MODELS, locate
from naturalli.syntax.network import Network


def arcs(tree):
    return {w.lemma + ":" + w.deprel + ("" if w.head == ROOT else ":" + tree.words[w.head].lemma) for w in tree.words}


CONVERSIONS = {
    "A mouse was eaten by the cat.": "mouse:nsubj:pass:eat be:aux:pass:eat cat:obl:agent:eat by:case:cat",
    "The roof of the barn leaks in winter.": "barn:nmod:roof of:case:barn winter:obl:leak",
    "The cat is not in the garden.": "garden:root be:cop:garden not:advmod:garden in:case:garden",
    "Lead is denser than iron.": "dense:root iron:obl:dense than:case:iron",
    "There is no dog running.": "be:root there:expl:be dog:nsubj:be no:det:dog run:acl:dog",
    "There is no dog chasing a ball": "dog:nsubj:be chase:acl:dog ball:obj:chase",
    "There is no lemur sleeping": "lemur:nsubj:be no:det:lemur sleep:acl:lemur",
    "There is no man mowing grass": "man:nsubj:be no:det:man mow:acl:man grass:obj:mow",
    "There is no girl in a coat singing": "sing:acl:girl",
    "There is no school building": "building:nsubj:be",
    "A girl is sitting at a piano and singing": "sing:conj:sit and:cc:sing",
    "The girls who came to the fair all sang.": "all:advmod:sing",
    "There is no lemur eating": "lemur:nsubj:be eat:acl:lemur",
    "Two men are sitting in chairs and reading books": "read:conj:sit book:obj:read",
    "A boy is wearing shorts and running shoes": "shoe:conj:shorts",
    "The storm prevented the ship from sailing.": "from:mark:sail",
    "Ann bought a few apples.": "a:det:apple few:amod:apple",
    "Limes hold vitamin C.": "c:obj:hold .:punct:hold",
    "Water boils at 100°C.": "°c:obl:boil 100:nummod:°c",
    "The ball is red, not blue.": "red:root blue:conj:red not:advmod:blue",
    "Only mammals have fur.": "only:advmod:mammal",
    "All but one student passed.": "all:advmod:one but:fixed:all student:nsubj:pass",
    "Ann gave Tom's sister a book.": "sister:iobj:give book:obj:give tom:nmod:poss:sister 's:case:tom",
    "Ann bought tea, milk and bread.": "milk:conj:tea bread:conj:tea and:cc:bread",
    "Tom drank neither tea nor coffee.": "neither:cc:preconj:tea nor:cc:coffee",
    "All the boys gave up.": "all:det:predet:boy up:compound:prt:give",
    "Ann left without paying.": "pay:advcl:leave without:mark:pay",
    "Ann left because of the rain.": "rain:obl:leave because:case:rain of:fixed:because",
    "The mouse ran out of the box.": "box:obl:run out:case:box of:case:box",
    "Ann wants Tom to leave.": "tom:obj:want leave:xcomp:want to:mark:leave",
    "Ann knows that Tom left.": "leave:ccomp:know that:mark:leave",
    "It won’t melt.": "will:aux:melt not:advmod:melt",
    "She's eaten an egg.": "have:aux:eat a:det:egg",
    "Non-living things do not grow.": "non-living:amod:thing",
    "Not every dog barks.": "not:advmod:every every:det:dog",
    "Most old dogs sleep.": "most:amod:dog old:amod:dog",
    "Ann stared at at most twenty-four doors.": "at:advmod:twenty-four most:fixed:at at:case:door",
    "Some but not all cats swim.": "some:det:cat all:conj:some not:advmod:all but:cc:all",
}
REPAIRS = {
    "Every dog that barks bites.": "bite:root dog:nsubj:bite bark:acl:relcl:dog that:nsubj:bark",
    "The ice melts if the sun shines.": "melt:root ice:nsubj:melt shine:advcl:melt",
    "Metals such as copper conduct heat.": "conduct:root metal:nsubj:conduct copper:nmod:metal heat:obj:conduct",
    "Quartz, a common mineral, scratches glass.": "scratch:root mineral:appos:quartz",
    "Rocks that contain iron rust.": "rust:root iron:obj:contain",
    "Every man walks and talks.": "walk:root talk:conj:walk",
    "Whoever smokes coughs.": "cough:root smoke:csubj:cough",
    "Dogs that do not bark bite.": "bite:root not:advmod:bark",
    "Cats purr and dogs bark.": "bark:conj:purr dog:nsubj:bark",
    "Tovs chase daxes.": "chase:root tov:nsubj:chase dax:obj:chase",
    "Daxes chase feps.": "chase:root dax:nsubj:chase fep:obj:chase",
    "Some wugs hum.": "hum:root wug:nsubj:hum some:det:wug",
    "No wug hums.": "hum:root wug:nsubj:hum no:det:wug",
    "All wugs are zorbs.": "zorb:root wug:nsubj:zorb",
    "a dog who some cat chased ran": "run:root chase:acl:relcl:dog cat:nsubj:chase who:obj:chase",
    "no owl which every fox stared at slept": "sleep:root stare:acl:relcl:owl which:obl:stare at:case:which",
    "Ann has only visited Peru, Tom has only visited Chad": "ann:nsubj:visit visit:conj:visit chad:obj:visit",
    "Ann sang, Tom danced and if Tom danced then Ida left": "dance:conj:sing leave:conj:sing dance:advcl:leave",
    "Ann, Bob, Gene, Max and Ida have seen Peru": "ann:nsubj:see gene:conj:ann ida:conj:ann and:cc:ida",
    "Ann saw Chad, the Isle of Man, New Zealand and Peru": "isle:conj:chad man:nmod:isle new:compound:zealand",
    "However, Ann, Bob, Max and Ida left.": "however:advmod:leave ann:nsubj:leave",
    "Don, Karl and Ida have only visited Timor-Leste": "don:nsubj:visit karl:conj:don timor-leste:obj:visit",
    "Tom thinks Ann and Bill left.": "think:root leave:ccomp:think",
    "Tom left, Ann said.": "say:root",
}


@pytest.mark.parametrize(("text", "expected"), [*CONVERSIONS.items(), *REPAIRS.items()])
def test_arcs(parser, text, expected):
    assert set(expected.split()) <= arcs(parser.parse([text])[0])


@pytest.mark.parametrize("text", ["SOME CATS MEOW", "some cats meow", "Some Cats Meow.", " Some\u00a0cats  meow. "])
def test_case_and_stop_do_not_matter(parser, text):
    plain, tree = parser.parse(["Some cats meow.", text])
    assert [word[1:] for word in tree.words[:3]] == [word[1:] for word in plain.words[:3]]
    assert [word.form for word in tree.words[:3]] == text.replace(".", "").split()


@pytest.mark.parametrize(
    ("text", "index", "lemma", "tag"),
    [
        ("Ann is taller than Tom.", 2, "tall", "JJR"),
        ("Ann is the biggest.", 3, "big", "JJS"),
        ("Ann runs faster than Tom.", 2, "fast", "RBR"),
        ("Ann saw two blickies.", 3, "blicky", "NNS"),
        ("Ann saw two species.", 3, "species", "NNS"),
        ("Eva does not sing.", 0, "eva", "NNP"),
        ("Water does not burn.", 0, "water", "NN"),
        ("The QX-ZT is slow.", 1, "qx-zt", "NNP"),
        ("The leaves fell.", 1, "leaf", "NNS"),
        ("The leaves fell.", 2, "fall", "VBD"),
        ("Ann is zibbing.", 2, "zib", "VBG"),
        ("Ann was hoping.", 2, "hope", "VBG"),
        ("Ann has had lunch or caught a bus.", 5, "catch", "VBN"),
    ],
)
def test_lemmas(parser, text, index, lemma, tag):
    word = parser.parse([text])[0].words[index]
    assert (word.lemma, word.xpos) == (lemma, tag)


def test_any_words_give_a_tree_that_spells_them(parser):
    vocabulary = " ".join(
        [*CONVERSIONS, *REPAIRS, ", , ; - ( ) ' \" & . ? 5 °C , not than up to as well if and or The"]
    ).split()
    generator = random.Random(0)
    texts = [" ".join(generator.choices(vocabulary, k=generator.randint(1, 16))) for _ in range(400)]
    for tree in parser.parse(texts):
        assert [word.deprel for word in tree.words if word.head == ROOT] == ["root"]
        assert len(tree.span(tree.root)) == len(tree.words)
        assert "".join(word.form for word in tree.words) == tree.text.replace(" ", "").replace("’", "'")


def test_a_tree_does_not_depend_on_its_batch(parser):
    assert parser.parse(list(REPAIRS)) == [parser.parse([text])[0] for text in REPAIRS]


@pytest.mark.skipif(not (WORDNET / "index.sense").exists(), reason="WordNet is not installed")
def test_the_shipped_word_counts_reproduce():
    assert compile_counts(WORDNET) == CLASS_COUNTS.read_text(encoding="utf-8")


def test_the_fast_path_matches_spacy():
    import spacy

    nlp = spacy.load(locate(MODELS["spacy"]), exclude=["ner", "senter", "attribute_ruler", "lemmatizer"])
    docs = list(nlp.pipe(text.replace("’", "'") for text in CONVERSIONS))
    analyses = Network(nlp).analyse([[token.text_with_ws for token in doc] for doc in docs])
    for doc, (draft, _) in zip(docs, analyses, strict=True):
        assert (draft.tags, draft.labels) == ([token.tag_ for token in doc], [token.dep_ for token in doc])
