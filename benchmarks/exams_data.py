"""The exam files of a data folder, with the measured questions kept out of those that are fitted on or studied."""

import argparse
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from naturalli.errors import InputError
from naturalli.formats.questions import read_questions
from naturalli.formats.records import Question
from naturalli.index import knowledge_base
from naturalli.lexicon import load
from naturalli.qa.answerer import Answerer
from naturalli.syntax import load_parser

T = TypeVar("T")

PUBLIC, GUIDE = "public corpus", "study guide"
MEASURED = {
    "Regents 4 train": "regents4-train.jsonl",
    "Regents 8 train": "regents8-train.jsonl",
    "ARC-Easy dev": "arc-easy-dev.jsonl",
    "ARC-Challenge dev": "arc-challenge-dev.jsonl",
    "OpenBookQA dev": "openbookqa-dev.jsonl",
    "QASC dev": "qasc-dev.jsonl.gz",
    "SciQ dev": "sciq-dev.jsonl.gz",
}
CORPORA = ("ck12.txt.gz", "openstax.txt.gz", "generics.txt.gz")


def whole(records: Iterable[T | InputError]) -> Iterator[T]:
    """A reader's records. A benchmark must not skip one, so a bad record is raised."""
    for record in records:
        if isinstance(record, InputError):
            raise record
        yield record


@cache
def measured(data: Path, name: str) -> list[Question]:
    return list(whole(read_questions(data / "science" / MEASURED[name])))


def training(data: Path, name: str) -> list[Question]:
    """The train file of ``arc-easy``, ``arc-challenge``, ``openbookqa`` or ``qasc``, less all that is measured."""
    questions = whole(read_questions(data / "science" / f"{name}-train.jsonl.gz"))
    return [question for question in questions if not is_measured(data, str(question.id), question.stem)]


def is_measured(data: Path, identifier: str, stem: str) -> bool:
    """Whether a question is a Regents question, or has the id or the stem of one that is measured."""
    ids, stems = _held_out(data)
    return identifier.startswith("NYSEDREGENTS") or identifier in ids or _letters(stem) in stems


@cache
def _held_out(data: Path) -> tuple[set[str], set[str]]:
    questions = [question for name in MEASURED for question in measured(data, name)]
    return {str(question.id) for question in questions}, {_letters(question.stem) for question in questions}


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def options(description: str | None) -> argparse.ArgumentParser:
    """The options that every exam benchmark takes."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    parser.add_argument("--public", type=Path, help="the public corpus's index; by default it is built in the cache")
    return parser


def answerers(args: argparse.Namespace) -> dict[str, Answerer]:
    """One for the public corpus, which is the three corpus files in one index, and one for the study guide."""
    locations = {PUBLIC: args.public or args.data / "science" / "corpus", GUIDE: None}
    return {name: Answerer(knowledge_base(location), load_parser(), load()) for name, location in locations.items()}


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown."""
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)
