import gzip
import json
import os
from pathlib import Path

import pytest

SAMPLE = Path(__file__).with_name("sample.conllu")


def train_stanza(folder, treebank, steps):
    """Train a tiny English pipeline, and lay it out as Stanza's downloads are."""
    from stanza.models import lemmatizer, parser, tagger, tokenizer

    from naturalli.syntax.conllu import read

    gold = folder / "gold.conllu"
    gold.write_text(treebank, encoding="utf-8")
    trees = list(read(treebank.splitlines()))
    (folder / "text").write_text("".join(tree.text + "\n\n" for tree in trees), encoding="utf-8")
    (folder / "labels").write_text("".join(token_ends(tree) + "\n\n" for tree in trees))
    (folder / "mwt.json").write_text("[]")

    def run(module, name, options, **files):
        place = ["--save_dir", str(folder / "en" / name), "--save_name", "tiny.pt", "--shorthand", "en_tiny", "--cpu"]
        module.main([*place, *options.split(), *(f"--{key}={path}" for key, path in files.items())])

    texts = {f"{prefix}txt_file": folder / "text" for prefix in ("", "dev_")}
    labels = {f"{prefix}label_file": folder / "labels" for prefix in ("", "dev_")}
    noise = ["dropout", "unit_dropout", "feat_dropout", "feat_unit_dropout", "tok_noise"]
    options = f"--lang en --steps {steps} --eval_steps {steps} --max_seqlen 60 --batch_size 8 --lr0 0.02 --no_use_mwt"
    options += " --emb_dim 16 --hidden_dim 32" + "".join(f" --{name} 0" for name in noise)
    extra = {"dev_conll_gold": gold, "conll_file": folder / "out", "mwt_json_file": folder / "mwt.json"}
    run(tokenizer, "tokenize", options, **texts, **labels, **extra)
    files = {"train_file": gold, "eval_file": gold, "output_file": folder / "out"}
    run(lemmatizer, "lemma", "--dict_only", **files)
    options = f"--lang en --max_steps {steps} --eval_interval {steps} --no_pretrain --no_char --num_layers 1 --lr 0.02"
    options += " --hidden_dim 32 --deep_biaff_hidden_dim 32 --word_emb_dim 32 --tag_emb_dim 16 --word_cutoff 1"
    options += " --dropout 0 --word_dropout 0 --augment_nopunct 0 --batch_size 250"
    run(tagger, "pos", options + " --composite_deep_biaff_hidden_dim 16", **files)
    run(parser, "depparse", options + " --optim adam --no_checkpoint --no_second_optim", **files)
    names = ["tokenize", "pos", "lemma", "depparse"]
    english = {name: {"tiny": {}} for name in names} | {"packages": {"default": dict.fromkeys(names, "tiny")}}
    (folder / "resources.json").write_text(json.dumps({"en": english | {"lang_name": "English"}}))
    return folder


def token_ends(tree):
    """The tokeniser's labels: 1 on each word's last character, and 2 on the sentence's."""
    marks, position = ["0"] * len(tree.text), 0
    for word in tree.words:
        position = tree.text.index(word.form, position) + len(word.form)
        marks[position - 1] = "1"
    return "".join(marks[:-1]) + "2"


@pytest.fixture(scope="session")
def tiny_stanza(tmp_path_factory):
    pytest.importorskip("stanza")
    return train_stanza(tmp_path_factory.mktemp("stanza"), SAMPLE.read_text(encoding="utf-8"), 120)


@pytest.fixture(scope="session")
def treebank_stanza(tmp_path_factory):
    """A pipeline trained on short sentences of the English Web Treebank, and those sentences."""
    pytest.importorskip("stanza")
    if "NATURALLI_DATA" not in os.environ:
        pytest.skip("NATURALLI_DATA names no data folder")
    with gzip.open(Path(os.environ["NATURALLI_DATA"], "logic/ud-ewt-train.conllu.gz"), "rt", encoding="utf-8") as file:
        blocks = file.read().split("\n\n")
    plain = [
        b
        for b in blocks
        if 8 < b.count("\n") < 14 and all(r[0] == "#" or r.split("\t")[0].isdigit() for r in b.split("\n"))
    ]
    treebank = "".join(block + "\n\n" for block in plain[:60])
    return train_stanza(tmp_path_factory.mktemp("stanza"), treebank, 120), treebank
