"""Statements made from a question and its right choice, against the hypotheses that people wrote for EntailmentBank."""

import argparse
import json
import re
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from benchmarks.exams_data import is_measured, print_table, training
from naturalli.formats.text import read_text
from naturalli.lexicon import load
from naturalli.qa.wording.statements import read
from naturalli.syntax import load_parser


def words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.lower()) if word not in ("a", "an", "the")]


def likeness(made: str, written: str) -> tuple[float, float, bool]:
    """Word F1, the share of words in runs that both have in the same order, and equality. Articles are ignored."""
    ours, theirs = words(made), words(written)
    shared = (Counter(ours) & Counter(theirs)).total()
    return 2 * shared / (len(ours) + len(theirs)), SequenceMatcher(None, ours, theirs).ratio(), ours == theirs


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True)
    data = options.parse_args().data
    questions = {question.id: question for exam in ("arc-easy", "arc-challenge") for question in training(data, exam)}
    bank = map(json.loads, read_text(data / "science" / "entailmentbank-train.jsonl.gz").splitlines())
    items = [item for item in bank if item["id"] in questions and not is_measured(data, item["id"], item["question"])]
    readings = read([questions[item["id"]] for item in items], load_parser(), load())
    scores: dict[str, list[tuple[float, float, bool]]] = {}
    provable = 0
    for item, reading in zip(items, readings, strict=True):
        key = [choice.label for choice in reading.question.choices].index(str(reading.question.key))
        statement, choice = reading.statements[key], reading.question.choices[key].text
        provable += bool(statement.claims)
        wordings = {
            "the asking sentence, then the choice": [f"{reading.ask} {choice}"],
            "our statement": [statement.text],
            "the closest of our wordings": [statement.text, *statement.claims],
        }
        for name, texts in wordings.items():
            scores.setdefault(name, []).append(max((likeness(text, item["hypothesis"]) for text in texts), key=sum))
    rows = [[name, *(f"{100 * mean:.1f}" for mean in np.mean(own, axis=0))] for name, own in scores.items()]
    print_table([f"{len(items)} questions", "word F1", "words in order", "the same but for articles"], rows)
    print(f"{provable / len(items):.1%} have a wording that is faithful enough to be given to the prover.")


if __name__ == "__main__":
    main()
