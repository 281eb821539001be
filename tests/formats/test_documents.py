import gzip
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from naturalli.errors import InputError, LimitError
from naturalli.formats.documents import read_corpus
from naturalli.render import html


def placed(result):
    return [(sentence.place, sentence.text, sentence.context) for sentence in result.kept]


@pytest.mark.parametrize("name", ["report.html", "report"])
def test_our_own_report_is_no_source_of_facts(tmp_path, name):
    report = html.page("Claims", []).replace("</main>", "<p>Bats are blind.</p></main>")
    (tmp_path / name).write_text(report, "utf-8")
    (skipped,) = read_corpus([tmp_path])
    assert (skipped.reason, skipped.place) == ("unsupported", None)
    (tmp_path / name).write_text(report.replace('content="NaturalLI"', 'content="Hugo"'), "utf-8")
    assert "Bats are blind." in [item.text for item in read_corpus([tmp_path])]


def test_markdown(read):
    page = """---
title: Cats are dogs
---
# Plans
## Free

The service is *very* fast.[^1] See [the
docs](https://example.org). It is free.

- **Storage:** 5 GB
- Limits
  - Files expire after a week

| Plan | price |
|---|---|
| Pro | ~~$9~~ $5 |

| Myth | Fact |
|---|---|
| Bats are blind. | Bats see. |

    Cats are code.

<del>

Pluto is a planet.

</del>
"""
    free = ("Plans", "Free")
    assert placed(read("f.md", page)) == [
        (7, "The service is very fast.", free),
        (7, "See the docs.", free),
        (8, "It is free.", free),
        (10, "Storage is 5 GB.", free),
        (12, "Files expire after a week.", (*free, "Limits")),
        (16, "The price of Pro is $5.", free),
        (20, "Bats see.", (*free, "Fact")),
    ]


def test_html(read):
    page = """<!doctype html><head><title>Cats are titles.</title><style>p {}</style></head><nav>Home is here.</nav>
<h1>Zoo</h1><p>Lions eat meat &amp; bones.
Zebras eat <b>grass</b>.<sup>[1]</sup>
A litre is 10<sup>3</sup> mL. <s>Lions eat grass.</s>
<p>Birds have:<ul><li>feathers<li><p>wings</p></ul>
<dl><dt>Cub</dt><dd>a young lion</dd></dl>
<table><tr><th>Animal<th>weight<tr><td>Leo<td><p>190 kg</p></table>
<p>What do lions eat?</p><ol type="A"><li>Lions eat rocks.<li>Lions eat meat.</ol>
<pre>Cats are code.</pre><div style="display: none">Cats are hidden.</div>
<table><tr><td><h2>Myths</h2><p>Bats are blind.</p><h2>Owls</h2><p>Owls hunt.</p></td></tr></table>
"""
    assert placed(read("f.html", page)) == [
        (2, "Lions eat meat & bones.", ("Zoo",)),
        (3, "Zebras eat grass.", ("Zoo",)),
        (4, "A litre is 10^3 mL.", ("Zoo",)),
        (5, "Birds have feathers.", ("Zoo", "Birds have")),
        (5, "Birds have wings.", ("Zoo", "Birds have")),
        (6, "Cub is a young lion.", ("Zoo",)),
        (7, "The weight of Leo is 190 kg.", ("Zoo",)),
        (10, "Owls hunt.", ("Zoo", "Owls")),
    ]


def test_choices_in_paragraphs_of_their_own(read):
    page = "<p>What do bats eat?</p><p>A. Bats eat rocks.</p><p>B. Bats eat moths.</p><p>E. coli is small.</p>"
    assert read("f.html", page).texts == ["E. coli is small."]


def test_json_records_do_not_share_headings_or_pronouns(read):
    result = read(
        "f.jsonl", '{"title": "Owls", "text": "Owls hunt.\\nThey fly."}\n{"id": 1}\n{oops\n{"text": "It naps."}'
    )
    assert placed(result) == [(1, "Owls hunt.", ("Owls",)), (1, "They fly.", ("Owls",)), (4, "It naps.", ())]
    assert [sentence.continues for sentence in result.kept] == [False, True, False]
    assert [item.place for item in result.skipped if item.reason == "bad record"] == [2, 3]


BLOCK = "# text = Owls hunt\n1\tOwls\towl\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\thunt\thunt\tVERB\t_\t_\t0\troot\t_\t_"


def test_conllu_is_handed_on_whole(read):
    kept = read("f.conllu.gz", gzip.compress(f"{BLOCK}\n\n{BLOCK}\n".encode())).kept
    assert [(block.line, block.text, block.conllu) for block in kept] == [(1, BLOCK, True), (5, BLOCK, True)]


@pytest.mark.parametrize("content", ["Owls hunt.", '{"text": "Owls hunt."}', "<html><p>Owls hunt.</p></html>"])
def test_standard_input_is_recognised(read, monkeypatch, content):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert [(sentence.source, sentence.text) for sentence in read("-").kept] == [("<stdin>:1", "Owls hunt.")]


def test_a_folder_names_what_it_cannot_read(read, save, tmp_path):
    files = {"b/NOTES.TXT": "Owls hunt.", "a.md": "Cats nap.", ".git/x": "Hidden things exist.", "c.png": "x"}
    for name, content in (files | {"d.txt": b"caf\xe9", "e.pdf": "no PDF", "f.docx": "no zip"}).items():
        save(name, content)
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    result = read(tmp_path)
    assert result.texts == ["Cats nap.", "Owls hunt."]
    assert [(item.place, item.reason) for item in result.skipped] == [(None, "unsupported")] + [
        (None, "unreadable")
    ] * 3
    with pytest.raises(InputError, match="not UTF-8"):
        read(tmp_path / "d.txt")
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path / "none.txt")


@pytest.mark.parametrize(
    "text",
    [
        "Die Katze schläft auf dem Sofa. Der Hund ist nicht im Haus.",
        "Les chats mangent du poisson.",
        "Los gatos comen pescado y duermen mucho.",
        "De kat is een dier dat van vis houdt.",
        "Кошки едят рыбу.",
        "猫喜欢吃鱼。",
    ],
)
def test_another_language_is_named_once(read, text):
    result = read("f.txt", f"{text}\n" * 500)
    assert not result.kept and [(item.place, item.reason) for item in result.skipped] == [(None, "not English")]


def test_an_empty_file_is_named(read):
    assert [(item.place, item.reason) for item in read("f.txt", "\n").skipped] == [(None, "empty")]


def test_a_foreign_paragraph_does_not_cost_the_english(read):
    result = read("f.txt", "Der Hund ist nicht im Haus und die Katze ist auch nicht da.\n\nThe dog is out.")
    assert result.texts == ["The dog is out."] and result.skipped[0].place == 1


@pytest.mark.parametrize(("name", "content"), [("f.html", "<div>" * 300), ("f.md", ">" * 300 + " Owls hunt.")])
def test_nesting_limit(read, name, content):
    with pytest.raises(LimitError, match="nested"):
        read(name, content)


PIECES = [
    "\n",
    "\n\n",
    "- ",
    "1. ",
    "a) ",
    "# ",
    ":",
    "?",
    ".",
    " ",
    "  ",
    "~~",
    "**",
    "|",
    "---",
    "```",
    "Myth",
    "1.1",
]
TAGS = [
    "<p>",
    "<li>",
    "<tr>",
    "<td>",
    "</td>",
    "<h1>",
    "<s>",
    "</s>",
    "<br>",
    "<![",
    "<dt>",
    "<dd>",
    "<section>",
    "</section>",
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from([*PIECES, *TAGS, "Owls hunt", "need", "the"]), max_size=25).map("".join))
def test_any_markup_gives_clean_passages_on_real_lines(save, content):
    for item in read_corpus([save(name, content) for name in ("f.txt", "f.md", "f.html")]):
        assert 1 <= (item.place or 1) <= content.count("\n") + 1 and "\n" not in item.text
