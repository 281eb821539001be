"""Sentences with the transformer parser's analyses, for the small parser to learn from. It needs the trf extra."""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import exams_data
from benchmarks.syntax import lines
from naturalli.index import knowledge_base
from naturalli.syntax import conllu, sentences
from naturalli.syntax.models import MODELS, locate
from naturalli.syntax.spacy_parser import SpacyParser

CHUNK = 500
LONGEST = 28
QUESTIONS = {"arc-easy": 2500, "arc-challenge": 1000, "openbookqa": 800, "qasc": 1500}
TEXTBOOKS, WEB, CAPTIONS = 20_000, 4_500, 1_200


class Lesson(NamedTuple):
    """The words as the network reads them, each with its space, and their analysis."""

    words: list[str]
    tags: list[str]
    heads: list[int]
    labels: list[str]


def _of_questions(data: Path, name: str) -> Iterator[str]:
    """The stems' sentences, an unfinished one with its right ending."""
    for question in exams_data.training(data, name):
        ending = next(choice.text for choice in question.choices if choice.label == question.key)
        text = question.stem if question.stem[-1] in "?." else f"{question.stem} {ending}"
        yield from (text[start:end] for start, end in sentences.split(text) if "_" not in text[start:end])


def texts(data: Path) -> list[str]:
    """The study guide, and samples of textbooks and of the train splits of exams, web text and captions."""
    guide, chance = knowledge_base(), random.Random(0)
    corpus = [line for name in exams_data.CORPORA for line in lines(data / "science" / "corpus" / name)]
    sources = [
        (corpus, TEXTBOOKS),
        ([tree.text for tree in conllu.read(lines(data / "logic" / "ud-ewt-train.conllu.gz"))], WEB),
        ([json.loads(line)["hypothesis"] for line in lines(data / "logic" / "sick-train.jsonl.gz")], CAPTIONS),
        *((list(_of_questions(data, name)), count) for name, count in QUESTIONS.items()),
    ]
    chosen = guide.texts(range(len(guide)))
    for own, count in sources:
        fit = [text for text in dict.fromkeys(own) if 3 <= len(text.split()) <= LONGEST]
        chosen += chance.sample(fit, min(count, len(fit)))
    chance.shuffle(chosen)
    return chosen


def read(folder: Path) -> list[Lesson]:
    files = sorted(folder.glob("*.json"))
    return [Lesson(*row) for file in files for row in json.loads(file.read_text(encoding="utf-8"))]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the data folder")
    options.add_argument("--out", type=Path, required=True, help="a run goes on from what this folder holds")
    args = options.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    teacher, chosen = SpacyParser(locate(MODELS["trf"])), texts(args.data)
    for start in range(0, len(chosen), CHUNK):
        if not (file := args.out / f"{start:06}.json").exists():
            words = sorted(map(teacher.words, chosen[start : start + CHUNK]), key=len)
            drafts = [analysis.draft for analysis in teacher.network.analyse(words)]
            rows = [Lesson(own, d.tags, d.heads, d.labels) for own, d in zip(words, drafts, strict=True)]
            file.write_text(json.dumps(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
