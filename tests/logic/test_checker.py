"""A stored proof passes ``check``, and one that was tampered with fails at its first bad step."""

import copy
import json

import pytest

import naturalli
from naturalli import KnowledgeBase


def stored(premises, hypothesis):
    result = naturalli.entail(premises, hypothesis)
    assert error(result) is None
    return result.to_dict()


def error(proof):
    (check,) = naturalli.check(proof)
    return check.error


def reworded(data, old, new):
    text = json.dumps(data)
    assert old in text
    return json.loads(text.replace(old, new))


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notes")
    (folder / "notes.txt").write_text("The otter is a mammal. It eats crabs.\n\nPia bought a red wooden chair.\n")
    return KnowledgeBase.build(folder / "notes.txt", folder / "index", vectors=False, workers=1)


@pytest.fixture
def proof():
    found = stored("A small poodle chased a sparrow.", "A dog chased a bird.")["proof"]
    assert len(found["derivation"]["steps"]) >= 3
    return found


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("rule", "tense"),
        ("rule", "magic"),
        ("lexical", "cover"),
        ("polarity", "down"),
        ("joined", "cover"),
        ("text", ""),
    ],
)
def test_the_first_bad_step_is_named(proof, field, value):
    for number, step in reversed(list(enumerate(proof["derivation"]["steps"], 1))):
        step[field] = value
        assert error(proof).startswith(f"step {number}: ")


def test_a_word_that_the_lexicon_does_not_give_fails_where_it_comes_in(proof):
    number = next(number for number, step in enumerate(proof["derivation"]["steps"], 1) if "bird" in step["new"])
    assert error(reworded(proof, "bird", "fish")).startswith(f"step {number}: ")


def test_no_step_can_be_left_out(proof):
    for index in range(len(proof["derivation"]["steps"])):
        shorter = copy.deepcopy(proof)
        del shorter["derivation"]["steps"][index]
        assert "step" in error(shorter)


def test_a_step_that_holds_elsewhere_fails_under_another_operator():
    proof = stored("Some poodles bark.", "Some dogs bark.")["proof"]
    assert error(reworded(reworded(proof, "Some", "Most"), "some", "most")).startswith("step 1: ")


def test_the_ends_must_be_the_premise_and_the_hypothesis(proof):
    other = stored("A cat slept.", "An animal slept.")["proof"]
    assert "does not reach the hypothesis" in error(proof | {"hypothesis": other["hypothesis"]})
    assert "is not that of" in error(proof | {"hypothesis": proof["hypothesis"] | {"text": "Pigs fly."}})
    proof["derivation"]["tree"] = other["derivation"]["tree"]
    assert "is not what the premise" in error(proof)


def test_assumptions_cannot_be_hidden():
    proof = stored("Birds have feathers.", "Sparrows have feathers.")["proof"]
    assert error(proof | {"strict": True}).startswith("strict")
    assert error(proof | {"assumptions": []}).startswith("assumptions")
    assert not naturalli.check(proof, strict=True)[0].valid


def test_a_lemma_is_replayed_and_cannot_be_left_out():
    proof = stored("Olga is a pilot. Every pilot has a licence.", "Olga has a licence.")["proof"]
    step = next(step for step in proof["derivation"]["steps"] if "lemma" in step)
    step["lemma"]["tree"] = stored("Olga is a poet.", "Olga is a poet.")["proof"]["hypothesis"]
    assert "lemma, the start is not what the premise" in error(proof)
    del step["lemma"]
    assert error(proof).startswith("step ")


def test_a_named_rule_needs_its_parts():
    proof = stored("If the river floods, the road closes. The river floods.", "The road closes.")["proof"]
    assert error(reworded(proof, "modus ponens", "modus tollens")).startswith('the rule "modus tollens"')
    proof["derivation"]["parts"].pop()
    assert error(proof).startswith('the rule "modus ponens"')


def test_a_proof_with_a_field_missing_or_of_the_wrong_type_fails(proof):
    for place in (lambda data: data["derivation"], lambda data: data["derivation"]["steps"][0]):
        for field in place(proof).keys() - {"id", "original", "before"}:
            broken = copy.deepcopy(proof)
            place(broken)[field] = [7]
            assert error(broken), field
            del place(broken)[field]
            assert error(broken), field


@pytest.mark.parametrize(
    ("premises", "hypothesis", "written"),
    [
        ("The otter is a mammal. It eats crabs.", "The otter eats crabs.", "It eats crabs."),
        ("Paul signed the form. So did Olga.", "Olga signed the form.", "So did Olga."),
        ("Paul hurt Paul.", "Paul hurt himself.", "Paul hurt himself."),
    ],
)
def test_filling_in_a_pronoun_or_an_ellipsis_is_an_assumption(premises, hypothesis, written):
    result = stored(premises, hypothesis)
    assert not result["strict"] and result["proof"]["assumptions"][0].startswith(f'"{written}" means')
    assert naturalli.entail(premises, hypothesis, strict=True).label == "neutral"


def test_a_pronoun_that_both_sides_share_needs_no_assumption():
    assert stored("Paul hurt himself badly.", "Paul hurt himself.")["strict"]


def test_a_pronoun_stands_only_for_what_the_premises_give():
    result = stored("The otter is a mammal. It eats crabs.", "The otter eats crabs.")
    assert "is no reading of" in error(result | {"premises": ["The heron is a bird.", "It eats crabs."]})
    plain = stored("The otter eats crabs.", "The otter eats crabs.")
    assert "not among the premises" in error(plain | {"premises": ["The heron is a bird.", "It eats crabs."]})
    assert "the proof is of" in error(plain | {"hypothesis": "It eats crabs."})


def test_a_hypothesis_cannot_pass_for_the_rewording_of_another():
    result = stored("Paul hurt Paul.", "Paul hurt himself.")
    assert "is no reading of" in error(reworded(result, "Paul hurt himself.", "Ivan hurt himself."))


def test_an_index_confirms_how_a_premise_was_written(notes):
    result = notes.prove("The otter eats crabs.")
    assert not result.strict and naturalli.check(result, index=notes)[0].confirmed
    plain = naturalli.entail("The otter eats crabs.", "The otter eats crabs.")
    assert "is not in" in naturalli.check(plain, index=notes)[0].error


def test_an_index_confirms_a_parse_that_was_carried_over_from_the_claim(notes):
    result = notes.prove("Pia bought a red chair.")
    assert result.proof.premises[0].tree not in [sentence.tree for sentence in notes.index.sentences([0, 1, 2])]
    assert naturalli.check(result, index=notes)[0].confirmed


def test_only_the_antecedent_may_be_supposed():
    proof = stored("Every heron eats fish.", "If Pip is a heron, Pip eats fish.")["proof"]
    proof["derivation"] = proof["derivation"]["parts"][0]
    assert 'nothing supposes "Pip is a heron."' in error(proof)


def test_a_hypothesis_may_point_to_its_premise():
    result = stored("Ines composed a symphony.", "Ines composed it.")
    assert result["proof"]["hypothesis"]["text"] == "Ines composed the symphony."
    assert "is no reading" in error(result | {"premises": ["Ines composed a fugue."]})
