import io

import pytest

import naturalli
from naturalli.render.pictures import picture
from naturalli.render.terminal import Terminal


def drawn(result, **options):
    screen = io.StringIO()
    Terminal(screen, **options).draw(picture(result.to_dict()))
    return screen.getvalue()


def test_a_step_shows_its_words_polarity_and_relation():
    shown = drawn(naturalli.entail("No animals bark.", "No cats bark."))
    assert "⊑ No [cats]↓ bark." in shown
    assert 'animals ⊒ cats (hypernym), ↓ under "no": this follows' in shown


@pytest.mark.parametrize(
    ("premise", "hypothesis", "marked"),
    [
        ("At least six birds sang.", "At least four birds sang.", "[At least 4 birds]"),
        ("A dog chased a poodle.", "A dog chased a dog.", "chased a [dog]"),
        ("All roots absorb water.", "Every root takes in water.", "[take in]"),
    ],
    ids=["a whole phrase", "the second of two", "another inflection"],
)
def test_the_changed_words_are_marked(premise, hypothesis, marked):
    assert marked in drawn(naturalli.entail(premise, hypothesis))


def test_a_step_that_keeps_the_words_names_their_two_readings():
    shown = drawn(naturalli.entail("Ann has eaten a pear.", "Ann ate a pear."))
    assert "(perfect) ≡ " in shown and "(past) (tense)" in shown


def test_a_negation_is_not_quoted_as_a_word_that_the_sentence_lacks():
    assert "dropping the negation is ^" in drawn(naturalli.entail("No boat sank.", "Some boats sank."))


def test_each_sentence_of_a_long_claim_shows_its_own_grounds():
    shown = drawn(naturalli.KnowledgeBase().prove("Some cats purr. Some dogs fly.", context="Some old cats purr."))
    assert "  proved Some cats purr." in shown and "  unsupported Some dogs fly." in shown


def test_arcs_are_shown_on_request():
    result = naturalli.entail("Some cats meow.", "Some animals meow.")
    assert "nsubj cats" in drawn(result, arcs=True) and "nsubj" not in drawn(result)


def test_a_programs_steps_refer_to_earlier_ones_and_its_cells_are_lit():
    table = ["City", "Region"], [["Oslo", "North"], ["Lima", "South"], ["Turku", "North"]]
    shown = drawn(naturalli.verify(table, "There are 2 cities in the North region."))
    assert "(1) → 2" in shown and shown.count("[North]") == 2 and "[South]" not in shown
