"""The built-in lexicon's links, by kind: those that must hold, and those that would make a false proof."""

import pickle
import random

import pytest

from naturalli.errors import ModelError
from naturalli.lexicon import load
from naturalli.lexicon.graph import Graph
from naturalli.lexicon.lexicon import DATA
from naturalli.lexicon.links import ONE_EVENT


def pairs(pos, text):
    return [(*pair.strip().split("/"), pos) for pair in text.split(",")]


INCLUDED = [
    *pairs("n", "poodle/dog, dog/animal, whale/mammal, oak/tree, oak/plant, paris/city, guitar/instrument"),
    *pairs("n", "boy/child, lady/woman, guy/man, man/person, oxygen/gas, sun/star, earth/planet, human/mammal"),
    *pairs("n", "cat/carnivore, dog/canine, cat/feline, monkey/primate"),
    *pairs("n", "banana/fruit, beef/meat, turtle/reptile, granite/rock, bicycle/bike, schoolboy/person"),
    *pairs("v", "slice/cut, sprint/run, sprint/move, buy/own, contain/have, snore/sleep, murder/kill"),
    *pairs("a", "huge/big, huge/large, crimson/red"),
]
SAME = [
    *pairs("n", "kid/child, car/automobile, sofa/couch, usa/united states, living thing/organism"),
    *pairs("v", "purchase/buy, absorb/take in, produce/make, require/need, give off/emit"),
    *pairs("a", "big/large"),
    *pairs("r", "quickly/rapidly"),
]
EXCLUSIVE = [
    *pairs("n", "cat/dog, poodle/kitten, plant/animal, oak/whale, man/woman, boy/girl, spider/insect, whale/fish"),
    *pairs("n", "solid/gas, monday/friday, march/june, circle/square, steel/element, man/dog"),
    *pairs("a", "red/blue, crimson/green, hot/cold, huge/tiny"),
]
UNRELATED = [
    *pairs("n", "water/urine, boy/son, nobody/person, soil/planet, cell/organism"),
    *pairs("n", "chemist/physicist, parent/child, husband/father, tree/home, fruit/vegetable, girl/woman"),
    *pairs("n", "water/gas, person/animal, person/object, bicycle/container, seed/fruit, plant/building"),
    *pairs("n", "whale/mother, insect/adult, electron/atom, copper/insect, hypothesis/theory"),
    *pairs("a", "all/some"),
    *pairs("v", "buy/sell, tie/untie, shop/buy, look/see, be/exist, take/eat, get/become, make/do, sing/finish"),
    *pairs("v", "swim/fly, hunt/get, buy/lack, ban/order, kill/die, paint/make"),
]


@pytest.mark.parametrize(("a", "b", "pos"), INCLUDED)
def test_inclusion_is_strict_and_one_way(a, b, pos):
    forward, reverse = load().relate(a, b, pos), load().relate(b, a, pos)
    assert (forward.relation, forward.assumption, reverse.relation) == ("forward", None, "reverse")
    assert 0 < forward.cost < 1


@pytest.mark.parametrize(("a", "b", "pos"), SAME)
def test_synonyms(a, b, pos):
    link = load().relate(a, b, pos)
    assert (link.relation, link.kind, link.assumption) == ("equivalent", "synonym", None)


@pytest.mark.parametrize(("a", "b", "pos"), EXCLUSIVE)
def test_exclusion_is_inherited_by_hyponyms(a, b, pos):
    link = load().relate(a, b, pos)
    assert (link.relation, link.assumption) == ("alternation", None)


@pytest.mark.parametrize(("a", "b", "pos"), UNRELATED)
def test_links_that_a_reader_would_call_wrong_are_absent(a, b, pos):
    assert load().has(a, pos) and load().has(b, pos)
    assert load().relate(a, b, pos) is None


@pytest.mark.parametrize(("word", "figure"), [("dog", "person"), ("cat", "man"), ("tiger", "person"), ("pig", "cop")])
def test_a_figure_of_speech_is_no_hypernym(word, figure):
    assert figure not in load().ancestors(word, "n")
    assert "mammal" in load().ancestors(word, "n")


def test_siblings_share_most_of_their_ancestors():
    words = ["granite", "sandstone", "rock", "cat", "dog", "poodle", "oak", "elm", "idea", "iron", "copper", "wugwug"]
    for a in words:
        for b in words:
            own, theirs = load().ancestors(a, "n"), load().ancestors(b, "n")
            assert load().are_siblings(a, b, "n") == (len(own & theirs) > len(own | theirs) / 2)
    assert load().are_siblings("oak", "elm", "n") and not load().are_siblings("oak", "idea", "n")


def test_only_complementaries_are_negations():
    assert load().relate("dead", "alive", "a").relation == "negation"
    assert load().relate("deceased", "alive", "a").relation == "negation"
    assert load().relate("hot", "cold", "a").relation == "alternation"


def test_opposite_actions_assume_one_event():
    for a, b in (("open", "close"), ("sit", "stand"), ("melt", "freeze")):
        link = load().relate(a, b, "v")
        assert (link.relation, link.assumption) == ("alternation", ONE_EVENT)


@pytest.mark.parametrize(("a", "b", "rare"), [("palm", "tree", "palm"), ("factory", "plant", "plant")])
def test_a_rare_sense_is_named_and_costly(a, b, rare):
    link = load().relate(a, b, "n")
    assert (link.relation, link.assumption) == ("forward", f'a rare sense of "{rare}"')
    assert link.cost >= 1


def test_cost_grows_with_distance():
    costs = [load().relate("poodle", above, "n").cost for above in ("dog", "mammal", "chordate")]
    assert costs == sorted(set(costs))


def test_relational_entailment_has_its_own_kind():
    assert load().relate("buy", "own", "v").kind == "entails"
    assert load().relate("purchase", "possess", "v").kind == "entails"
    assert load().relate("sprint", "run", "v").kind == "hypernym"


def test_wordnets_hypernym_of_an_unlisted_verb_is_plausible():
    link = load().relate("deploy", "put", "v")
    assert link.relation == "forward" and link.assumption


def test_unknown_terms_have_no_links():
    assert not load().has("fep", "n")
    assert load().relate("fep", "animal", "n") is None
    assert load().relate("fep", "fep", "n").relation == "equivalent"
    assert (load().neighbours("fep", "n", 5), load().derived("fep", "n")) == ((), ())
    assert not load().has("\ud800", "n") and not load().has("", "n")


@pytest.mark.parametrize(
    ("part", "whole"),
    [
        *(("hawaii", name) for name in ("america", "united states", "usa")),
        *[("honolulu", "america"), ("paris", "france"), ("paris", "europe"), ("tokyo", "japan"), ("japan", "asia")],
        *[("alps", "europe"), ("london", "britain"), ("moscow", "russia"), ("chicago", "north america")],
    ],
)
def test_places_lie_within_others(part, whole):
    link = load().part_of(part, whole)
    assert (link.relation, link.kind, link.assumption) == ("forward", "part-of", None)
    assert load().part_of(whole, part) is None
    assert load().relate(part, whole, "n") is None


@pytest.mark.parametrize(
    ("part", "whole"),
    [
        *[("alps", "france"), ("honolulu", "north america"), ("greenland", "atlantic"), ("turkey", "europe")],
        *[("paris", "texas"), ("village", "new york"), ("in", "america"), ("wheel", "car"), ("usa", "america")],
    ],
)
def test_places_that_do_not_lie_wholly_within(part, whole):
    assert load().part_of(part, whole) is None


def test_a_shared_place_name_is_an_assumption():
    assert load().part_of("portland", "oregon").assumption


def test_neighbours_come_in_order_of_use():
    names = [term for term, _ in load().neighbours("dog", "n", 60)]
    assert names.index("animal") < names.index("puppy")
    assert "dog" not in names and len(names) == 60
    assert "cold" in dict(load().neighbours("hot", "a", 10))
    assert {"europe", "paris"} <= set(dict(load().neighbours("france", "n", 80)))


def test_relate_agrees_with_its_converse():
    lexicon, rng = load(), random.Random(0)
    for term, _, pos in INCLUDED + SAME + EXCLUSIVE + UNRELATED:
        for _ in range(4):
            found = [other for other, _ in lexicon.neighbours(term, pos, 30)]
            for other in found:
                link = lexicon.relate(term, other, pos)
                assert lexicon.relate(other, term, pos) == (link and link.converse())
            term = rng.choice(found) if found else term


def test_derived_forms():
    assert ("evaporation", "n") in load().derived("evaporate", "v")
    assert ("quickly", "r") in load().derived("quick", "a")
    assert ("swedish", "a") in load().derived("sweden", "n")
    assert ("wood", "n") in load().derived("wooden", "a")


def test_heads_of_multi_word_nouns():
    assert all(map(load().is_head_of, ("tennis ball", "polar bear", "swimming pool", "unheard-of ball")))
    assert not any(map(load().is_head_of, ("sea lion", "hot dog", "guinea pig", "teddy bear", "ice cream")))


def test_a_lexicon_crosses_processes_by_name():
    assert pickle.loads(pickle.dumps(load())) is load()


@pytest.mark.parametrize("kept", [0, 10, 1000, -1])
def test_a_damaged_graph_is_refused(tmp_path, kept):
    (tmp_path / "graph.bin").write_bytes((DATA / "graph.bin").read_bytes()[:kept])
    with pytest.raises(ModelError, match="make lexicon"):
        Graph.open(tmp_path / "graph.bin")
