"""Entailment on the public sets, beside DeBERTa: python -m benchmarks.entailment DATA

DATA is the folder that holds fracas.jsonl, med-dev.jsonl.gz and the others. The peer needs the reader extra.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import naturalli
from benchmarks import peers
from naturalli.api.batches import fail, sound
from naturalli.formats.pairs import NON_ENTAILMENT, read_pairs
from naturalli.formats.records import Pair

CASES = Path(__file__).parents[1] / "tests" / "logic" / "known_faults.jsonl"
TIMED = ("sick-train.jsonl.gz", "sick-trial.jsonl", "med-dev.jsonl.gz", "monli-train.jsonl.gz", "fracas.jsonl")
TIMED_BY_PEER = 320

Answers = Sequence[tuple[Pair, str]]


def is_right(pair: Pair, label: str) -> bool:
    return label == pair.label or (pair.label == NON_ENTAILMENT and label != "entailment")


def accuracy(answers: Answers) -> float:
    return 100 * sum(is_right(*answer) for answer in answers) / len(answers)


def precision(answers: Answers) -> float:
    """The accuracy of the answers that are not neutral."""
    return accuracy([(pair, label) for pair, label in answers if label != "neutral"])


class Row(NamedTuple):
    name: str
    file: str | Path
    keeps: Callable[[Pair], bool] = bool
    measure: Callable[[Answers], float] = accuracy


def fragment(*names: str) -> Callable[[Pair], bool]:
    return lambda pair: pair.tags[0].startswith(names)


def has_one_premise(pair: Pair) -> bool:
    return len(pair.premises) == 1


def is_in_scope(pair: Pair) -> bool:
    """FraCaS's sections on quantifiers, adjectives and comparatives, on which natural logic is usually reported."""
    return has_one_premise(pair) and any(tag.startswith(("1 ", "5 ", "6 ")) for tag in pair.tags)


ROWS = (
    Row("known faults of natural-logic provers", CASES),
    Row("MED dev", "med-dev.jsonl.gz"),
    Row("SICK trial", "sick-trial.jsonl"),
    Row("SICK trial, precision", "sick-trial.jsonl", measure=precision),
    Row("FraCaS 1, 5 and 6, one premise", "fracas.jsonl", is_in_scope),
    Row("FraCaS, one premise", "fracas.jsonl", has_one_premise),
    Row("FraCaS, several premises", "fracas.jsonl", lambda pair: not has_one_premise(pair)),
    Row("FraCaS, precision", "fracas.jsonl", measure=precision),
    Row("MoNLI", "monli-train.jsonl.gz"),
    Row("monotonicity fragments", "fragments-dev.jsonl.gz", fragment("monotonicity")),
    Row("quantifier fragment", "fragments-dev.jsonl.gz", fragment("quantifier")),
    Row("negation fragment", "fragments-dev.jsonl.gz", fragment("negation")),
    Row("RTE-3 dev", "rte3-dev.jsonl"),
)


def read(path: Path) -> list[Pair]:
    return sound(read_pairs(path), path, fail)


def sample(pairs: Sequence[Pair], size: int) -> list[Pair]:
    """The same ones in each run, and a larger sample holds a smaller one."""
    return random.Random(0).sample(pairs, len(pairs))[:size]


def our_labels(pairs: Sequence[Pair]) -> list[str]:
    return [result.label for result in sound(naturalli.entail_batch(pairs), pairs, fail)]


def as_texts(pairs: Sequence[Pair]) -> peers.Pairs:
    return [(" ".join(pair.premises), pair.hypothesis) for pair in pairs]


def polarity_accuracy(path: Path) -> tuple[int, float]:
    """The number of tokens, and the share marked as in the file. A token takes the mark of the word it starts in."""
    gold = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    texts = [" ".join(sentence["tokens"]).replace(" n't", "n't").replace(" 's", "'s") + "." for sentence in gold]
    right = []
    for sentence, result in zip(gold, sound(naturalli.polarity_batch(texts), texts, fail), strict=True):
        letters, start = [mark for word, mark in result.marks for _ in word], 0
        for token, mark in zip(sentence["tokens"], sentence["polarities"], strict=True):
            right.append(letters[start] == mark)
            start += len(token)
    return len(right), 100 * sum(right) / len(right)


def print_accuracy(data: Path, peer_sample: int) -> None:
    print("| measure | problems | NaturalLI | DeBERTa | DeBERTa's problems |\n|---|---|---|---|---|")
    judged: dict[Pair, str] = {}
    for row in ROWS:
        pairs = [pair for pair in read(data / row.file) if row.keeps(pair)]
        new = [pair for pair in pairs if pair not in judged]
        judged.update(zip(new, our_labels(new), strict=True))
        ours, some = row.measure([(pair, judged[pair]) for pair in pairs]), sample(pairs, peer_sample)
        peer = f"{row.measure(list(zip(some, peers.labels(as_texts(some)), strict=True))):.1f}" if some else ""
        print(f"| {row.name} | {len(pairs):,} | {ours:.1f} | {peer} | {len(some):,} |", flush=True)
    tokens, share = polarity_accuracy(data / "polarity-gold.jsonl")
    print(f"| polarity, by token | {tokens:,} | {share:.1f} | | |\n")


def command_rate(pairs: Sequence[Pair]) -> float:
    """Pairs a second of ``naturalli entail --file``, from the start of the process to its last line of JSON."""
    lines = "".join(json.dumps({"premises": pair.premises, "hypothesis": pair.hypothesis}) + "\n" for pair in pairs)
    command = [sys.executable, "-m", "naturalli", "entail", "--file", "-", "--json"]
    start = time.perf_counter()
    printed = subprocess.run(command, input=lines.encode(), stdout=subprocess.PIPE, check=True).stdout
    return printed.count(b"\n") / (time.perf_counter() - start)


def peer_rate(pairs: Sequence[Pair]) -> float:
    """Pairs a second of the peer, once it is loaded and warm."""
    texts = as_texts(pairs)
    peers.probabilities(texts[: peers.BATCH])
    start = time.perf_counter()
    return len(peers.probabilities(texts)) / (time.perf_counter() - start)


def print_speed(data: Path, with_peer: bool) -> None:
    """By the clock, with every core open to both systems."""
    pairs = [pair for file in TIMED for pair in read(data / file)]
    ours = command_rate(pairs)
    print(f"NaturalLI: {ours:,.0f} pairs a second on {len(pairs):,}, with start-up and parsing")
    if with_peer:
        peer = peer_rate(sample(pairs, TIMED_BY_PEER))
        print(f"DeBERTa: {peer:,.1f} pairs a second on {TIMED_BY_PEER} of them, without start-up")
        print(f"Ratio: {ours / peer:.1f}\n")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--peer", type=int, default=200, metavar="N", help="DeBERTa's problems a row; 0 skips it")
    options.add_argument("--only", choices=("accuracy", "speed"))
    given = options.parse_args()
    if given.only != "accuracy":
        print_speed(given.data, given.peer > 0)
    if given.only != "speed":
        print_accuracy(given.data.resolve(), given.peer)


if __name__ == "__main__":
    main()
