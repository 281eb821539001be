"""Among many sentences, one that leans on its context, or that the parser misreads, settles nothing."""

import pytest

from naturalli import KnowledgeBase
from naturalli.search.prover import FEW

NOTES = [
    "It looks dull because it does not reflect any light.",
    "This process is called smelting.",
    "Mia pressed the switch, but nothing happened.",
    "Nickel is magnetic, but wood is not.",
    "Herons, like otters, are hunters.",
    "A substance is a pure material.",
    "A dimer is two molecules.",
    "Starch digestion begins in the mouth.",
    "Birds lay eggs.",
]


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notes")
    padding = [f"Locker {number} holds a coat." for number in range(2 * FEW)]
    (folder / "notes.txt").write_text("\n\n".join(NOTES + padding))
    return KnowledgeBase.build(folder / "notes.txt", folder / "index", vectors=False, workers=1)


@pytest.mark.parametrize(
    "claim",
    [
        "It reflects light.",
        "This process is called smelting.",
        "An earthquake happened.",
        "Wood is a fuel.",
        "Otters are herons.",
        "Animals lay eggs.",
        "Milk is a pure material.",
        "A dimer is a molecule.",
        "The digestion begins in the mouth.",
    ],
)
def test_no_proof_either_way(notes, claim):
    assert notes.prove(claim).proof is None


def test_a_sentence_that_stands_alone_still_proves(notes):
    assert notes.prove("Sparrows lay eggs.").verdict == "proved"
