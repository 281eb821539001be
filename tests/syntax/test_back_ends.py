"""What every back end promises. The tiny Stanza pipeline knows only these sentences."""

import subprocess
import sys

import pytest

from naturalli.errors import InputError, LimitError, ModelError
from naturalli.syntax import MAX_WORDS, ROOT, conllu, load_parser


@pytest.fixture(scope="module", params=["spacy", "trf", "stanza"])
def back_end(request):
    if request.param == "trf":
        pytest.importorskip("spacy_curated_transformers")
    return load_parser(request.getfixturevalue("tiny_stanza") if request.param == "stanza" else request.param)


def arcs(tree):
    return " ".join(
        f"{word.lemma}:{word.deprel}" + ("" if word.head == ROOT else f":{tree.words[word.head].lemma}")
        for word in tree.words
        if word.deprel != "punct"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The cat ate a mouse.", "the:det:cat cat:nsubj:eat eat:root a:det:mouse mouse:obj:eat"),
        ("Penguins can’t fly.", "penguin:nsubj:fly can:aux:fly not:advmod:fly fly:root"),
        ("Rex is a dog.", "rex:nsubj:dog be:cop:dog a:det:dog dog:root"),
        ("Bats  live\n\nin caves.", "bat:nsubj:live live:root in:case:cave cave:obl:live"),
        ("Tom drank tea and coffee.", "tom:nsubj:drink drink:root tea:obj:drink and:cc:coffee coffee:conj:tea"),
        ("At least six birds sang.", "at:advmod:six least:fixed:at six:nummod:bird bird:nsubj:sing sing:root"),
    ],
)
def test_universal_dependencies(back_end, text, expected):
    [tree] = back_end.parse([text])
    assert (tree.text, arcs(tree)) == (text, expected)


def test_one_tree_a_text_in_order(back_end):
    texts = ["Owls hunt mice. Rex is a dog.", "?", "Rex", "Owls hunt mice. Rex is a dog.", "猫 \ud800 ate 3.5%"]
    trees = back_end.parse(texts)
    assert [tree.text for tree in trees] == texts
    for tree in trees:
        assert [word.head for word in tree.words].count(ROOT) == 1
        assert len(tree.span(tree.root)) == len(tree.words)
    assert back_end.parse([]) == []


def test_blank_and_overlong_texts_are_refused(back_end):
    with pytest.raises(InputError, match="empty"):
        back_end.parse(["Rex is a dog.", " \u200b\n"])
    with pytest.raises(LimitError, match="400 words"):
        back_end.parse(["dogs " * (MAX_WORDS + 1)])


def test_stanza_learns_from_the_treebank(treebank_stanza):
    folder, treebank = treebank_stanza
    gold = list(conllu.read(treebank.splitlines()))
    trees = load_parser(folder).parse([tree.text for tree in gold])
    same_root = [a.words[a.root].form == b.words[b.root].form for a, b in zip(gold, trees, strict=True)]
    assert sum(same_root) > len(gold) / 2


def test_an_incomplete_stanza_folder_is_named(tiny_stanza, tmp_path):
    (tmp_path / "resources.json").write_bytes((tiny_stanza / "resources.json").read_bytes())
    with pytest.raises(ModelError, match=tmp_path.name):
        load_parser(tmp_path)


@pytest.mark.parametrize(("name", "module"), [("stanza", "stanza"), ("trf", "spacy_curated_transformers")])
def test_a_missing_extra_gives_its_install_line(name, module):
    code = f"import sys; sys.modules[{module!r}] = None; from naturalli.syntax import load_parser as l; l({name!r})"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert f'pip install ".[{name}]"' in result.stderr
