"""A verb that looks alike in the present and the past is a rule only with a bare subject and a bare object."""

import pytest

import naturalli


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        ("Birds lay eggs.", "Sparrows lay eggs.", "entailment"),
        ("Birds lay eggs.", "Animals lay eggs.", "neutral"),
        ("Workers cut the cable.", "Miners cut the cable.", "neutral"),
        ("Thieves hit the shop.", "Burglars hit the shop.", "neutral"),
    ],
)
def test_a_rule_narrows_and_an_event_does_not(premise, hypothesis, label):
    assert naturalli.entail(premise, hypothesis).label == label
