"""The parser's attachment scores on the English Web Treebank, its consistency on MED, and its speed."""

import argparse
import gzip
import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from naturalli.syntax import Tree, conllu, load_parser
from naturalli.syntax.models import MODELS, locate
from naturalli.syntax.spacy_parser import SpacyParser

LOGIC_LABELS = ["root", "nsubj", "obj", "iobj", "obl", "nmod", "det", "nummod", "amod", "advmod", "compound", "case"]
LOGIC_LABELS += ["cop", "aux", "mark", "expl", "cc", "conj", "acl", "advcl", "ccomp", "xcomp", "appos"]


@cache
def _bare_pipeline() -> Any:
    import spacy

    return spacy.load(locate(MODELS["spacy"]), exclude=["ner"])


def bare_parser_seconds(texts: Sequence[str], clock: Callable[[], float] = time.process_time) -> float:
    """The time that spaCy's own pipeline, already loaded and without its entity recogniser, takes on ``texts``."""
    nlp = _bare_pipeline()
    start = clock()
    for _ in nlp.pipe(texts):
        pass
    return clock() - start


def parse_gold_words(parser: SpacyParser, gold: Sequence[Tree]) -> list[Tree]:
    tokens = []
    for tree in gold:
        rest, own = tree.text, []
        for word in tree.words:
            rest = rest.lstrip().removeprefix(word.form)
            own.append(word.form + " " * rest[:1].isspace())
        tokens.append(own)
    return parser.parse_tokens([tree.text for tree in gold], tokens)


def attachment(gold: Sequence[Tree], parsed: Sequence[Tree]) -> dict[str, float]:
    """Percentages over the words that are not punctuation. Labels are compared without their subtypes."""
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for truth, tree in zip(gold, parsed, strict=True):
        for wanted, word in zip(truth.words, tree.words, strict=True):
            label = wanted.deprel.partition(":")[0]
            if label == "punct":
                continue
            labelled = wanted.head == word.head and label == word.deprel.partition(":")[0]
            results = {"unlabelled": wanted.head == word.head, "labelled": labelled}
            if label in LOGIC_LABELS:
                results |= {"labelled, the labels that the logic reads": labelled, f"  {label}": labelled}
            if wanted.upos in ("NOUN", "VERB", "ADJ"):
                results["lemmas of nouns, verbs and adjectives"] = wanted.lemma == word.lemma
            total.update(results.keys())
            right.update(name for name, correct in results.items() if correct)
    return {name: 100 * right[name] / total[name] for name in sorted(total, key=lambda name: (name[0] == " ", name))}


def _lines(path: Path) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8") as stream:
        return stream.read().splitlines()


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the data folder")
    options.add_argument("--parser", default="spacy", help="spacy, trf or a spaCy model's folder")
    options.add_argument("--split", default="dev", choices=["dev", "train"], help="the treebank's split")
    arguments = options.parse_args()
    parser = load_parser(arguments.parser)
    if not isinstance(parser, SpacyParser):
        options.error("only spaCy models can be given the treebank's own words")
    pairs = [json.loads(line) for line in _lines(arguments.data / "logic/med-dev.jsonl.gz")]
    samples = {
        "MED": list(dict.fromkeys(text for pair in pairs for text in (pair["premises"][0], pair["hypothesis"]))),
        "textbook": list(dict.fromkeys(_lines(arguments.data / "science/corpus/ck12.txt.gz")))[::10][:3000],
    }
    for name, texts in samples.items():
        start = time.process_time()
        parser.parse(texts)
        ours, bare = time.process_time() - start, bare_parser_seconds(texts)
        print(f"{name}: {len(texts) / ours:,.0f} sentences a second, {ours / bare:.2f} of the bare parser's time")
    gold = list(conllu.read(_lines(arguments.data / f"logic/ud-ewt-{arguments.split}.conllu.gz")))
    print(f"English Web Treebank, {arguments.split}, {len(gold):,} sentences, {parser.name}")
    for name, score in attachment(gold, parse_gold_words(parser, gold)).items():
        print(f"  {name:45}{score:5.1f}")


if __name__ == "__main__":
    main()
