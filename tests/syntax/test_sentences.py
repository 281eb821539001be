import pytest

from naturalli.syntax.sentences import split


@pytest.mark.parametrize(
    "sentences",
    [
        ["A fep has no wings.", "It has six legs."],
        ["Dr. Lee measured 3.5 cm.", "Was it right?", "Yes!"],
        ["E. coli lives in the gut, e.g. in cows.", "J. A. Smith found it."],
        ["Oranges hold vitamin C.", "It is an acid."],
        ["See Fig. 3 for the U.S. Army.", "They live in the U.S.", "The rest do not."],
        ['She said "Stop."', "He stopped."],
        ['"Why?" she asked.', "Nobody knew."],
        ["cats meow.", "dogs bark."],
        ["CATS MEOW.", "DOGS BARK."],
        ["Water boils at 100 °C.", "Ice melts at 0 °C.", "pH is a scale."],
        ["It is 5 m.", "Ice melts at 0 ° C.", "Owls fly at 9 m/s.", "Is it so?"],
        ["Bones hold Ca.", "Teeth do too."],
        ["1. Plants grow.", "2. Rocks do not."],
        ["Iron rusts.[2]", "Gold does not."],
    ],
)
def test_sentences_come_back_apart(sentences):
    text = "  " + " ".join(sentences) + "\n"
    assert [text[start:end] for start, end in split(text)] == sentences


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("", []),
        (" \n\n ", []),
        ("Title\r\n\r\nOwls live in\r\nEurope.", ["Title", "Owls live in\r\nEurope."]),
        ("- Owls hunt\n- Mice hide", ["- Owls hunt", "- Mice hide"]),
        ("Owls hunt.Mice hide at example.org now.", ["Owls hunt.", "Mice hide at example.org now."]),
    ],
)
def test_layout(text, sentences):
    assert [text[start:end] for start, end in split(text)] == sentences
