"""What a document lists as a condition, plans or takes back backs no claim."""

import pytest

import naturalli

BASE = naturalli.KnowledgeBase()
OTHER = "The shop is in Oslo.\n\n"


@pytest.mark.parametrize(
    "document",
    [
        "Refunds are not given in these cases:\n\n- The seal is broken.\n- The box is wet.",
        "Choose one option:\n1. The seal is broken.\n2. The box is wet.",
        "## Planned for 2030\n\nThe seal is broken.",
        "TODO: The seal is broken.",
        "The seal is broken. This was a lie.",
        "The seal is broken. This old story is wrong.",
        "The seal is broken. At least, that is what many people think.",
        "The seal is broken. Or so Ben claimed.",
    ],
)
def test_the_claim_is_unsupported(document):
    assert BASE.prove("The seal is broken.", OTHER + document).verdict.value == "unsupported"


def test_a_plain_list_does_back_it():
    document = "The inspector found these faults:\n\n- The seal is broken.\n- The box is wet."
    assert BASE.prove("The seal is broken.", OTHER + document).verdict.value == "proved"
