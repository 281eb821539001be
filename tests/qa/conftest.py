import pytest

from naturalli.formats.records import Choice, Question


@pytest.fixture(scope="session")
def question():
    def make(stem, *choices, key=None):
        labelled = tuple(Choice(chr(ord("A") + at), text) for at, text in enumerate(choices))
        return Question("q", stem, labelled, key and labelled[choices.index(key)].label)

    return make


@pytest.fixture(scope="session")
def notes(parser, lexicon):
    """An answerer over these sentences."""
    from naturalli.index import MemoryIndex
    from naturalli.qa.answerer import Answerer
    from naturalli.search.store import Sentence

    def make(*texts, vectors=True, **options):
        trees = parser.parse(texts)
        sentences = [Sentence(at, tree.text, tree, f"notes.txt:{at + 1}") for at, tree in enumerate(trees)]
        return Answerer(MemoryIndex(sentences, lexicon, "notes", vectors), parser, lexicon, **options)

    return make


@pytest.fixture(scope="session")
def science():
    return (
        "Roots take in water from the soil.",
        "Leaves make food from sunlight.",
        "Flowers attract insects.",
        "A thermometer measures temperature.",
        "A ruler measures length.",
        "Copper conducts electricity.",
        "Iron conducts electricity.",
        "Silver conducts electricity.",
        "Rubber does not conduct electricity.",
        "The pull of the Moon is the main cause of the tides in the ocean.",
        "A larva hatches from an egg.",
        "A larva turns into a pupa, and the pupa becomes an adult.",
        "Frogs eat insects.",
    )
