import json

import pytest

import naturalli
from naturalli.errors import LimitError
from naturalli.qa.claims import support

BASE = naturalli.KnowledgeBase()
BACKED = ("proved", "supported")


def verdict(claim, context):
    return BASE.prove(claim, context).verdict.value


# The evidence, a faithful paraphrase of it, and a claim that differs from it in one way.
CASES = {
    "number": ("The hall seats 240 people.", "The hall holds 240 people.", "The hall holds 420 people."),
    "unit": ("The trail is 12 kilometres long.", "The path is 12 km long.", "The path is 12 miles long."),
    "rate": (
        "The room costs $80 a night.",
        "The room is priced at $80 per night.",
        "The room is priced at $80 a week.",
    ),
    "fraction": ("Sales fell by a quarter.", "Sales dropped by 25%.", "Sales dropped by 50%."),
    "bound": (
        "There are 57 names on the list.",
        "More than 50 names are on the list.",
        "More than 60 names are on the list.",
    ),
    "direction": (
        "Parcels over 20 kg are returned.",
        "Parcels heavier than 20 kg get sent back.",
        "Parcels lighter than 20 kg get sent back.",
    ),
    "name": (
        "Maria Kovac founded the firm.",
        "Maria Kovac established the company.",
        "Anna Kovac founded the company.",
    ),
    "negation": ("Smoking is not allowed indoors.", "Smoking is banned indoors.", "Smoking is permitted indoors."),
    "negated existence": (
        "There is no guard watching the gate.",
        "No guard is monitoring the gate.",
        "A guard is watching the gate.",
    ),
    "two denials": (
        "The keeper wears a helmet and defends the goal.",
        "The keeper is wearing a helmet and is protecting the goal.",
        "The keeper does not wear a helmet and does not defend the goal.",
    ),
    "added thing": (
        "The parcel reached Oslo.",
        "The parcel arrived in Oslo.",
        "The parcel reached Oslo by ferry.",
    ),
    "supposition": (
        "If the valve leaks, the alarm rings.",
        "The alarm rings if the valve is leaking.",
        "The valve is leaking.",
    ),
    "negated conjunct": (
        "Guests do not need a tie, but they must wear a jacket.",
        "Guests are required to wear a jacket.",
        "Guests do not have to wear a jacket.",
    ),
    "quantifier": (
        "Most tenants pay by card.",
        "The majority of tenants pay by card.",
        "All tenants pay by card.",
    ),
    "narrowed kind": (
        "Members with a disability can park for free.",
        "Members with a disability are allowed to park for free.",
        "All members are allowed to park for free.",
    ),
    "modal": ("Visitors should sign the book.", "Visitors ought to sign the book.", "Visitors have to sign the book."),
    "hedge": (
        "Dana said that the roof might need repairs.",
        "Dana stated that the roof might require repairs.",
        "The roof needs repairs.",
    ),
    "mere mention": (
        "The club rejected a proposal to sell the boat.",
        "The club turned down a proposal to sell the boat.",
        "The club decided to sell the boat.",
    ),
    "condition": (
        "The deposit is refunded if the keys are returned.",
        "The deposit is paid back if the keys are returned.",
        "The deposit is paid back.",
    ),
    "antonym": ("Profits rose last year.", "Profits increased last year.", "Profits declined last year."),
    "tense": ("The shop will close in May.", "The shop will shut in May.", "The shop was shut in May."),
    "order": (
        "The data is compressed before it is encrypted.",
        "The data is encrypted after it is compressed.",
        "The data is compressed after it is encrypted.",
    ),
    "comparison": (
        "Trains are faster than buses.",
        "Buses are slower than trains.",
        "Buses are quicker than trains.",
    ),
    "roles": ("Norway beat Spain in the final.", "Spain was defeated by Norway.", "Norway was defeated by Spain."),
    "crossed conjuncts": (
        "The storm destroyed a barn and damaged the church.",
        "The storm wrecked a barn.",
        "The storm wrecked the church.",
    ),
    "crossed amounts": (
        "A ticket costs $12 for adults and $5 for children.",
        "The price of a ticket for children is $5.",
        "The price of a ticket for children is $12.",
    ),
    "relative clause": (
        "Priya joined in May. She replaces Tom Webb, who moved to Leeds.",
        "Tom Webb relocated to Leeds.",
        "Priya moved to Leeds.",
    ),
    "borrowed word": (
        "The landlord repairs the roof. The tenant pays the rent.",
        "The landlord fixes the roof.",
        "The tenant fixes the roof.",
    ),
    "replaced noun": ("The sauce contains peanuts.", "The sauce includes peanuts.", "The sauce includes walnuts."),
    "heading": (
        "## Free plan\n\nStorage is 5 GB.\n\n## Pro plan\n\nStorage is 50 GB.",
        "The Pro plan has 50 GB of storage.",
        "The Pro plan has 5 GB of storage.",
    ),
    "denying heading": (
        "## Not covered\n\nDamage by floods is your own risk.\n\n## Covered\n\nDamage by fire is repaired.",
        "Damage by fire is fixed.",
        "Damage by floods is covered.",
    ),
}


@pytest.mark.parametrize(("evidence", "faithful", "_"), CASES.values(), ids=CASES)
def test_a_paraphrase_is_accepted(evidence, faithful, _):
    assert verdict(faithful, evidence) in BACKED


@pytest.mark.parametrize(("evidence", "_", "altered"), CASES.values(), ids=CASES)
def test_an_altered_claim_is_not(evidence, _, altered):
    assert verdict(altered, evidence) not in BACKED


def test_the_reason_names_the_difference():
    result = BASE.prove("The hall holds 420 people.", "The hall seats 240 people.")
    assert result.reason == 'The claim says "420" where the evidence says "240".'


def test_a_claim_on_another_subject_has_no_evidence_and_a_plain_reason():
    result = BASE.prove("The site has a swimming pool.", "There are 57 names on the list. Rent is due in May.")
    assert (result.evidence, result.reason) == ((), "No sentence of the knowledge base says this.")


def test_a_sentence_that_shares_one_chance_word_is_not_cited():
    context = "The ferry departs at noon. Tickets are sold on board. Dogs travel free. The harbour has a cafe."
    result = BASE.prove("The harbour ferry leaves at noon.", context)
    assert [cited.text for cited in result.evidence] == ["The ferry departs at noon."]


def test_a_proof_never_scores_below_a_paraphrase():
    proved = BASE.prove("Tom has a dog.", "Tom has a black dog.")
    assert proved.strict
    assert proved.score > BASE.prove("Sales dropped by 25%.", "Sales fell by a quarter.").score >= support.THRESHOLD
    rates = support.shipped().rates
    assert rates["strict"] > rates["plausible"] >= rates["paraphrase"]


def test_a_claim_of_two_sentences_is_as_good_as_the_weaker():
    result = BASE.prove("Cats purr. Dogs bark.", "Cats purr. Dogs do not bark.")
    assert (result.verdict.value, result.claim) == ("unsupported", "Cats purr. Dogs bark.")
    assert [(part.verdict.value, part.offsets) for part in result.parts] == [("proved", (0, 10)), ("refuted", (11, 21))]
    assert result.reason.startswith('"Dogs bark." is refuted.')
    assert verdict("Cats purr. Dogs bark.", "Cats purr.") == "unsupported"


def test_a_claim_whose_sentences_all_hold_is_supported():
    result = BASE.prove("Wugs fly. They sing.", "Wugs fly. Wugs sing.")
    assert (result.verdict.value, result.proof) == ("supported", None)
    assert [part["verdict"] for part in json.loads(json.dumps(result.to_dict()))["parts"]] == ["proved", "proved"]


@pytest.mark.parametrize(("text", "word"), [("Is granite a rock?", "question"), ("Granite.", "fragment")])
def test_what_claims_nothing_is_not_supported(text, word):
    result = BASE.prove(text, "Granite is a rock.")
    assert result.verdict.value == "unsupported"
    assert word in result.reason


def test_a_resolved_pronoun_is_an_assumption_of_the_proof():
    prose, context = "The wug sings. It flies.", "The wug sings. The wug flies."
    _, second = BASE.prove_text(prose, context)
    assert (second.verdict.value, second.strict, second.proof.original) == ("proved", False, "It flies.")
    assert all(checked.valid for checked in naturalli.check([second.to_dict()]))
    _, second = naturalli.KnowledgeBase(strict=True).prove_text(prose, context)
    assert second.proof is None


def test_an_overlong_sentence_of_a_claim_is_refused():
    with pytest.raises(LimitError):
        BASE.prove("Cats purr. Dogs " + "really " * 400 + "bark.", "Cats purr.")
