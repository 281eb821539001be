"""A claim may be shorter than its evidence, but not by a part that the sense depends on. Nor may it add a detail."""

import pytest

import naturalli

BASE = naturalli.KnowledgeBase()

# The evidence, the claim, and the words that the reason must quote.
UNFAITHFUL = [
    ("The company nearly went bankrupt.", "The company went bankrupt.", "nearly"),
    ("The device is partly waterproof.", "The device is waterproof.", "partly"),
    ("Ann is the deputy mayor.", "Ann is the mayor.", "deputy"),
    ("Ann is the vice president of the club.", "Ann is the president of the club.", "vice"),
    ("The maximum fine is $500.", "The fine is $500.", "maximum"),
    ("The drug is safe in small doses.", "The drug is safe.", "in small doses"),
    ("Smoking is allowed on the terrace.", "Smoking is allowed.", "on the terrace"),
    ("Tickets cost $5 for children.", "The cost of tickets is $5.", "for children"),
    ("The plan costs $10 per user.", "The plan costs $10.", "per user"),
    ("The tank holds up to 50 litres.", "The tank holds 50 litres.", "up to 50 litres"),
    ("Two thirds of the staff work remotely.", "The staff work remotely.", "two thirds"),
    ("The survey reached 60% of the target.", "The survey reached the target.", "60%"),
    ("You need a passport or a visa.", "You need a passport.", "a visa"),
    ("No serious injuries were reported.", "No injuries were reported.", "serious"),
    ("The hotel has 20 empty rooms.", "The hotel has 20 rooms.", "empty"),
    ("It is a myth that bats are blind.", "Bats are blind.", "myth"),
    ("Ann pretended to be a doctor.", "Ann was a doctor.", "pretended"),
    ("The suspect allegedly stole the car.", "The suspect stole the car.", "allegedly"),
    ("The war ended by 1990.", "The war ended in 1990.", "by 1990"),
    ("The hotel is near the beach.", "The hotel is on the beach.", "near beach"),
    ("The library is one of the oldest in Europe.", "The library is the oldest in Europe.", "one of the oldest"),
    ("The firm is a large employer in Leeds.", "The firm is the largest employer in Leeds.", "the largest"),
    ("The firm makes bicycles.", "The firm makes electric bicycles.", "electric"),
    ("Profits rose.", "Profits rose sharply.", "sharply"),
    ("Ann was a pilot.", "Ann is a pilot.", "in the past"),
]
FAITHFUL = [
    ("The old ferry departs from Hull at noon.", "The ferry leaves at noon."),
    ("The mayor said that the bridge will open in May.", "The bridge will open in May."),
    ("The recipe contains no sugar or dairy products.", "There is no sugar in the recipe."),
    ("A return ticket costs £14 for adults and £7 for children.", "Adults pay £14 for a return ticket."),
    ("The company nearly went bankrupt.", "The firm almost went bankrupt."),
]


@pytest.mark.parametrize(("evidence", "claim", "quoted"), UNFAITHFUL)
def test_the_claim_is_unsupported_and_the_reason_quotes_the_part(evidence, claim, quoted):
    result = BASE.prove(claim, evidence)
    assert result.verdict.value == "unsupported"
    assert quoted in result.reason.lower()


@pytest.mark.parametrize(("evidence", "claim"), FAITHFUL)
def test_a_faithful_shortening_passes(evidence, claim):
    assert BASE.prove(claim, evidence).verdict.value in ("proved", "supported")
