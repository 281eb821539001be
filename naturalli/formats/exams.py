"""Exams by name: the public ones, from AI2's ARC on the Hugging Face hub, and the sample that ships."""

import re
from pathlib import Path

from naturalli.cache import cache_dir
from naturalli.errors import InputError
from naturalli.formats.questions import question_from, read_questions
from naturalli.formats.records import Question
from naturalli.progress import Progress, silent

_BOTH = ("ARC-Easy", "ARC-Challenge")
_PUBLIC = {  # the parts of ARC to read, and the ids to keep
    "regents4": (_BOTH, r"NYSEDREGENTS_\d+_4_"),
    "regents8": (_BOTH, r"NYSEDREGENTS_\d+_8_"),
    "arc-easy": (("ARC-Easy",), ""),
    "arc-challenge": (("ARC-Challenge",), ""),
}
_SPLITS = {"train": "train", "dev": "validation", "validation": "validation", "test": "test"}
_SAMPLE = Path(__file__).parent.parent / "data" / "sample-exam.jsonl"

EXAMS = (*_PUBLIC, "sample")
SPLITS = ("train", "dev", "test")


def read_exam(name: str, split: str | None = None, progress: Progress = silent) -> list[Question]:
    """An exam's questions, of its test split by default. ``sample`` is model-written, offline and of one piece."""
    if name not in EXAMS:
        raise InputError(f'no exam is named "{name}"', f"Give a file, or one of: {', '.join(EXAMS)}.")
    if split is not None and split not in _SPLITS:
        raise InputError(f'no split is named "{split}"', f"Give one of: {', '.join(SPLITS)}.")
    if name == "sample":
        return [question for question in read_questions(_SAMPLE) if isinstance(question, Question)]
    from naturalli.formats.download import fetch, hub_address, parquet_rows

    parts, ids = _PUBLIC[name]
    file = f"{_SPLITS[split or 'test']}-00000-of-00001.parquet"
    questions = []
    for part in parts:
        path = fetch(hub_address("allenai/ai2_arc", f"{part}/{file}"), cache_dir("exams") / f"{part}-{file}", progress)
        rows = parquet_rows(path, "id", "question", "choices", "answerKey")
        questions += [question_from(row) for row in rows if re.match(ids, row["id"])]
    if not questions:
        raise InputError(f"{name} has no questions in the {split or 'test'} split", "Choose another split.")
    return questions
