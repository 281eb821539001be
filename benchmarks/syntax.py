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
from naturalli.syntax.carry import carry_over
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


def agree(a: Tree, b: Tree) -> bool | None:
    """Whether the words that two sentences share have one analysis. None unless one has just an extra span."""
    short, long = (
        [word for word in tree.words if word.form != "." or word is not tree.words[-1]]
        for tree in sorted((a, b), key=lambda tree: len(tree.words))
    )
    keys = [[word.lemma if word.lemma == "a" else word.form.lower() for word in words] for words in (short, long)]
    extra = len(long) - len(short)
    starts = [i for i in range(len(short) + 1) if extra and keys[1][:i] + keys[1][i + extra :] == keys[0]]

    def same(start: int) -> bool:
        kept = long[:start] + long[start + extra :]
        return all(
            word.upos == "PUNCT" or word[1:] == (*other[1:4], other.head - extra * (other.head >= start), other.deprel)
            for word, other in zip(short, kept, strict=True)
        ) and not any(start <= word.head < start + extra for word in kept if word.upos != "PUNCT")

    return any(map(same, starts)) if starts else None


def print_agreement(pairs: Sequence[tuple[Tree, Tree]]) -> None:
    insertions = [pair for pair in pairs if agree(*pair) is not None]
    start = time.process_time()
    carried = [carry_over(*pair) for pair in insertions]
    microseconds = 1e6 * (time.process_time() - start) / len(insertions)
    plain = sum(bool(agree(*pair)) for pair in insertions)
    either = sum(any(agree(*own) for own in (pair, *more)) for pair, more in zip(insertions, carried, strict=True))
    print(
        f"MED, {len(insertions):,} pairs that differ by an inserted span: {plain / len(insertions):.1%} agree as "
        f"parsed, {either / len(insertions):.1%} after carrying over ({microseconds:.0f} microseconds a pair)"
    )


def lines(path: Path) -> list[str]:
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
    pairs = [json.loads(line) for line in lines(arguments.data / "logic/med-dev.jsonl.gz")]
    samples = {
        "MED": list(dict.fromkeys(text for pair in pairs for text in (pair["premises"][0], pair["hypothesis"]))),
        "textbook": list(dict.fromkeys(lines(arguments.data / "science/corpus/ck12.txt.gz")))[::10][:3000],
    }
    for name, texts in samples.items():
        start = time.process_time()
        parser.parse(texts)
        ours, bare = time.process_time() - start, bare_parser_seconds(texts)
        print(f"{name}: {len(texts) / ours:,.0f} sentences a second, {ours / bare:.2f} of the bare parser's time")
    premises = parser.parse([pair["premises"][0] for pair in pairs])
    print_agreement(list(zip(premises, parser.parse([pair["hypothesis"] for pair in pairs]), strict=True)))
    gold = list(conllu.read(lines(arguments.data / f"logic/ud-ewt-{arguments.split}.conllu.gz")))
    print(f"English Web Treebank, {arguments.split}, {len(gold):,} sentences, {parser.name}")
    for name, score in attachment(gold, parse_gold_words(parser, gold)).items():
        print(f"  {name:45}{score:5.1f}")


if __name__ == "__main__":
    main()
