import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from naturalli.formats.documents.outline import passages
from naturalli.formats.documents.plain import read_plain


@pytest.mark.parametrize(
    "lines",
    [
        ["Every wug is a zorb.", "No zorb eats moss.", "Tovs chase daxes."],
        ["Cats meow", "Dogs bark", "Water boils at 100 C", "Paris is in France"],
        ["cats have tails", "dogs bark", "fish swim", "friction acts to counter the motion of objects", "ice melts"],
        ["The sun heats water", "Vapour rises", "Clouds form"],
        ["CATS HAVE TAILS", "DOGS ARE MAMMALS"],
        ["Blickets glorp.", "Rio de Janeiro hosts Carnival.", "E. coli is a bacterium.", "A. Lincoln was tall."],
        ["Membranes are amphiphilic: they have two regions.", "The ratio is 3:1.", "Zeus appears in Greek myths."],
    ],
)
def test_a_sentence_a_line_is_kept_as_it_is(read, lines):
    kept = read("f.txt", "\n".join(lines)).kept
    assert [(sentence.line, sentence.text) for sentence in kept] == list(enumerate(lines, 1))


def test_hard_wrapped_sentences_have_their_own_lines(read):
    kept = read(
        "f.txt",
        "Cells are the smallest units of life. They were seen in cork by Robert\n"
        "Hooke in 1665. Every cell has a membrane, as was shown in a book by Dr.\n"
        "Lee. Some animals are small, some are large and some of them are warm-\n"
        "blooded. What is a nucleus? Most of the plants that we know of can per-\n"
        "form photosynthesis.\n\nIt rains.\n",
    ).kept
    assert [(sentence.line, sentence.continues, sentence.text[-22:]) for sentence in kept] == [
        (1, False, "smallest units of life."[-22:]),
        (1, True, " Robert Hooke in 1665."),
        (2, True, " in a book by Dr. Lee."),
        (3, True, "them are warm-blooded."),
        (4, False, "erform photosynthesis."),
        (7, False, "It rains."),
    ]


PROSE = [
    "Water boils when it gets hot enough.",
    "The United States has many rivers that flow into the Atlantic Ocean.",
    "Some cats bark only in the dreams of their owners.",
    "Charles Darwin sailed in 1831 on a ship.",
]


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.sampled_from(PROSE), min_size=5, max_size=20), st.integers(45, 100))
def test_wrapping_never_cuts_a_sentence(prose, width):
    lines = textwrap.wrap(" ".join(prose), width)
    found = [passage.text for passage in passages(read_plain(enumerate(lines, 1)), "f")]
    assert " ".join(found) == " ".join(prose) and all(text.endswith(".") for text in found)


@pytest.mark.parametrize(
    ("notes", "statements"),
    [
        ("Magma: melted rock", ["Magma is melted rock."]),
        ("Mitochondria: The organelles that release energy.", ["Mitochondria are the organelles that release energy."]),
        ("- Ribosome - a structure that makes proteins", ["Ribosome is a structure that makes proteins."]),
        ("Nucleus: Controls the cell", ["Nucleus controls the cell."]),
        ("Mammals: cats, dogs and whales", ["Mammals include cats, dogs and whales."]),
        ("Evaporation: when water turns to gas", ["Evaporation is when water turns to gas."]),
        ("Owls: They hunt mice.", ["Owls hunt mice."]),
        ("Note: Viruses are not cells.", ["Viruses are not cells."]),
        ("Plants need:\n• water,\n• air", ["Plants need water.", "Plants need air."]),
        ("Plants need the following:\nwater\nair", ["Plants need water.", "Plants need air."]),
        (
            "Visitors must not:\n\n(a) Feed owls; or\n(b) run.",
            ["Visitors must not feed owls.", "Visitors must not run."],
        ),
        ("3. Tenants must:\n(a) pay rent", ["Tenants must pay rent."]),
        ("These animals can fly:\n- bats", ["These animals can fly.", "bats."]),
        ("All animals eat.\n- owls", ["All animals eat.", "owls."]),
        ("# Plants need\n- water\n# What owls need\n- mice", ["Plants need water.", "mice."]),
        ("The two poles are:\n1. north", ["The poles include north."]),
        ("It is unlikely that:\n- cats are fish", ["It is unlikely that cats are fish."]),
        ("The heart\n- pumps blood\n- Veins carry blood", ["The heart pumps blood.", "Veins carry blood."]),
        ("Q: How long is a day?\nA: A day lasts 24 hours.", ["A day lasts 24 hours."]),
        ("The fee is ~~$5~~ $9.", ["The fee is $9."]),
    ],
)
def test_notes_become_statements(read, notes, statements):
    assert read("f.txt", notes).texts == statements


@pytest.mark.parametrize(
    "layout",
    [
        "{}\n{}\n\n",
        "{}\n\n{}.\n\n",
        "{}:\n- {}\n",
        "{}:\n{}\n",
        "{}:\n\n{}.\n\n",
        "{}\n====\n{}\n\n",
        "## {}\n{}\n",
        "1. {}\n\n{}.\n\n",
    ],
)
def test_a_sentence_keeps_its_own_heading(read, layout):
    notes = layout.format("Free plan", "Storage is 5 GB") + layout.format("Pro plan", "Storage is 50 GB")
    assert [sentence.context for sentence in read("f.txt", notes).kept] == [("Free plan",), ("Pro plan",)]


@pytest.mark.parametrize("name", ["f.txt", "f.md"])
@pytest.mark.parametrize(
    "notes",
    [
        "# Bats are blind",
        "Are bats blind?",
        "Which is true?\nA) Bats are blind.\nB) Bats see.\nAnswer: B",
        "Which is true?\n\n- Bats are blind.\n- Bats see.",
        "1. What about bats?\nA. Bats are blind.\nB. Bats see.",
        "1. What about bats?\n\nA. Bats are blind.\n\nB. Bats see.",
        "1. What about bats?\n- Bats are blind.\n- Bats see.",
        "Which is true?\nOwls are wise.\nBats are blind.",
        "Common Myths About Bats\n\nOwls are wise.\n\nBats are blind.",
        "1. **Myth**: Bats are blind.",
        "Old ideas (no longer valid):\n- Bats are blind.",
        "1. Bats are\n   a. blind\n   b. deaf",
        "1. What about bats?\n   1. Bats are blind.\n   2. Bats see.",
        "Pick one. (A) Bats are blind. (B) Bats see.",
        "True or false: Bats are blind.",
        "Bats are blind. True / False",
        "Blind ____ live in caves.",
        "# Common myths\n\n## Bats\n\nBats are blind.",
        "Misconceptions:\n- Owls are wise.\n- Bats are blind.",
        "Myths:\n\nOwls are wise.\n\nBats are blind.",
        "The following statements are false.\nOwls are wise.\nBats are blind.",
        "Many people wrongly believe that:\n\n1. Bats are blind.",
        "Myth #2: Bats are blind.",
        "Myth:\nBats are blind.",
        "Bats are blind. (False)",
        "Bats are blind. This is not true.",
        "Bats are blind.\nThat's a myth.",
        "Hypothesis: Bats are blind.",
        "See a vet if:\n- bats are blind",
        "~~Bats are blind.~~",
        "~~Owls are wise.\nBats are blind.~~",
        "```\nBats are blind.\n```",
    ],
)
def test_what_is_not_asserted_is_no_fact(read, name, notes):
    result = read(name, f"{notes}\n\n# Owls\n\nOwls hunt.\n")
    assert [text for text in result.texts if "blind" in text.lower()] == []
    assert result.texts[-1] == "Owls hunt." and any("blind" in item.text.lower() for item in result.skipped)


@pytest.mark.parametrize(
    "notes",
    [
        "Myth: Bats are blind. Fact: Bats see.",
        "# Myths and facts\nBats are blind.\nFact: Bats see.",
        "Myths:\n- Bats are blind.\nFacts:\n- Bats see.",
        "Myths:\n\nBats are blind.\n\nFacts:\n\nBats see.",
        "Myths:\n- Bats are blind.\n\nBats see.",
    ],
)
def test_corrections_are_facts(read, notes):
    assert read("f.txt", notes).texts == ["Bats see."]


@pytest.mark.parametrize("title", ["Common Myths", "Zoo:", "The following are false.", "Which is true?", "myths"])
def test_a_stray_heading_does_not_govern_a_whole_corpus(read, title):
    result = read("f.txt", f"{title}\n" + "Owls hunt mice.\n" * 1000)
    assert len(result.kept) > 950 and result.kept[-1].context == ()


def test_an_overlong_sentence_is_skipped(read):
    result = read("f.txt", "The " + "big " * 600 + "cat naps.\nOwls hunt.")
    assert result.texts == ["Owls hunt."] and [item.reason for item in result.skipped] == ["too long"]
