import docx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from naturalli.errors import InputError
from naturalli.formats.claims import claim_from, read_claims, split_claims
from naturalli.formats.records import Claim
from naturalli.syntax.sentences import split

REPLY = """Sure! Here's a summary:

## Pro plan

The plan is **very** cheap. It has [50 GB](https://example.org/plan) of
storage. Do you want more?

The plan includes:
- backups
- ~~phone~~ email support

```
Cats are dogs.
```
"""


@pytest.mark.parametrize("text", [REPLY, REPLY.replace("\n", "\r\n")])
def test_prose_splits_into_claims_with_offsets(text):
    items = list(split_claims(text, split))
    claims = [item for item in items if isinstance(item, Claim)]
    assert [(claim.text, text[slice(*claim.offsets)].replace("\r", "")) for claim in claims] == [
        ("The plan is very cheap.", "The plan is **very** cheap."),
        ("It has 50 GB of storage.", "It has [50 GB](https://example.org/plan) of\nstorage."),
        ("The plan includes backups.", "backups"),
        ("The plan includes email support.", "email support"),
    ]
    assert claims[1].continues and claims[1].headings == ("Pro plan",)
    skipped = {(item.reason, text[slice(*item.offsets)]) for item in items if not isinstance(item, Claim)}
    assert skipped >= {("question", "Do you want more?"), ("struck out", "phone"), ("code", "Cats are dogs.")}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.txt", "Cats Have Tails\n    dogs bark\n"),
        ("c.txt", "Cats Have Tails\n\n\tdogs bark\n"),
        ("c.jsonl", '{"claim": "Cats Have Tails", "context": null}\n{"Claim": "dogs bark"}'),
        ("c.json", '["Cats Have Tails", "dogs bark"]'),
        ("c.csv", "To check;\nid;Claim\n1;Cats Have Tails\n2;dogs bark\n"),
    ],
)
def test_lines_and_records(save, name, content):
    claims = read_claims(save(name, content), split)
    assert [(claim.id, claim.text) for claim in claims] == [("1", "Cats Have Tails"), ("2", "dogs bark")]


def test_a_record_brings_its_context_and_a_bad_one_its_line(save):
    good, bad = read_claims(save("c.jsonl", '{"claim": "A.", "context": "B. C."}\n{"claim": 3}'), split)
    assert good.context == ("B. C.",) and 'c.jsonl:2: "claim" is not text' in str(bad)


@pytest.mark.parametrize("context", ["", " ", [], [""]])
def test_an_empty_context_does_not_stand_for_the_knowledge_base(context):
    assert claim_from({"claim": "Cats purr.", "context": None}).context == ()
    with pytest.raises(InputError, match="the context is empty"):
        claim_from({"claim": "Cats purr.", "context": context})


def test_a_lone_word_is_no_claim():
    label, claim = split_claims("**Fees.** Members pay.", split)
    assert (label.reason, claim.text) == ("no claim", "Members pay.")


def test_angle_brackets_and_stars_that_are_not_markup_stay():
    text = "A List<String> holds 2*3*4 items."
    assert [claim.text for claim in split_claims(text, split)] == [text]


SENTENCES = ["Cats purr.", "The sun is a star.", "Ice melts at 0 °C in air.", "Is it so?", "Dr. Lee owns 5% of it."]


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from([" ", "\n", "\r\n", "\n\n", "\n\n- ", "\n> "]), st.sampled_from(SENTENCES))))
def test_every_sentence_is_accounted_for_at_its_own_offsets(parts):
    text, expected = "", []
    for joint, sentence in parts:
        text += joint + sentence
        expected.append((len(text) - len(sentence), len(text)))
    assert sorted(item.offsets for item in split_claims(text, split)) == expected


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize(
    "rows",
    [
        [["Cats purr."], ["Dogs bark."]],
        [["Claim"], ["Cats purr."], ["Dogs bark."]],
        [["To check"], [], ["No.", "Claim"], [1, "Cats purr."], [2, "Dogs bark."]],
    ],
    ids=["a lone column", "with a header", "with a title"],
)
def test_claims_in_a_spreadsheet(tmp_path, suffix, rows):
    path, book = tmp_path / f"claims{suffix}", openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if suffix == ".xlsx":
        book.save(path)
    else:
        path.write_text("\n".join(",".join(map(str, row)) for row in rows))
    assert [claim.text for claim in read_claims(path, split)] == ["Cats purr.", "Dogs bark."]


def test_a_row_without_its_claim_is_reported_in_a_spreadsheets_terms(save):
    first, second = read_claims(save("claims.csv", "id,claim\n1,\n2,Cats purr.\n"), split)
    assert (first.place, first.mend, second.text) == (2, "Fill in that column.", "Cats purr.")


@pytest.mark.parametrize("content", ["Cats purr.,Dogs bark.\n", "Name\nAda Lovelace\n"])
def test_a_column_that_is_not_named_for_claims_is_not_guessed(tmp_path, content):
    (path := tmp_path / "claims.csv").write_text(content)
    with pytest.raises(InputError, match="no column holds the claims"):
        list(read_claims(path, split))


def test_claims_in_a_word_file_or_a_web_page(tmp_path):
    document = docx.Document()
    document.add_heading("Pets")
    document.add_paragraph("Cats purr. Do dogs? They bark.")
    document.save(tmp_path / "reply.docx")
    (tmp_path / "reply.html").write_text("<h1>Pets</h1><p>Cats <b>purr</b>. Do dogs? They bark.</p>")
    for path in tmp_path.iterdir():
        claims = [item for item in read_claims(path, split) if isinstance(item, Claim)]
        assert [(claim.text, claim.headings) for claim in claims] == [
            ("Cats purr.", ("Pets",)),
            ("They bark.", ("Pets",)),
        ]
