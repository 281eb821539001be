"""Multiple-choice questions, from JSON, spreadsheets and typed quizzes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from string import ascii_uppercase

from naturalli.errors import InputError
from naturalli.formats.choices import TRUE_OR_FALSE, check_choices, choices_from, key_label, split_inline
from naturalli.formats.delimited import Row, parse_rows, split_title
from naturalli.formats.fields import Fields, converted, find_header, json_records, row_records
from naturalli.formats.jsonl import Record, looks_like_json
from naturalli.formats.quizzes import ASKS_TRUE_OR_FALSE, typed_records
from naturalli.formats.records import Choice, Id, Question
from naturalli.formats.spreadsheets import WORKBOOKS, grids
from naturalli.formats.text import Source, name_of, read_text, suffix_of

_EXAMPLE = '{"question": "...", "choices": ["...", "..."]}'
_STEMS = ("question", "stem", "questionstem", "questiontext", "questions", "prompt", "statement", "text")
_KEYS = ("answerkey", "answer", "key", "correctanswer", "correct", "correctoption", "correctchoice", "rightanswer")
_OTHER_KEYS = ("solution", "ans", "gold", "label")
_COLUMN = re.compile(r"(?:option|choice|answer|opt)?([a-z]|\d{1,2})")
_LIKE_A_STEM = re.compile(r"[?:=…]|__|\.\.\.|\S+ \S+ \S")
_DISTRACTOR = re.compile(r"(?:distractor|(?:incorrect|wrong)(?:answers?)?)s?\d*")


def read_questions(source: Source, *, scored: bool = True) -> Iterator[Question | InputError]:
    """Each question of a file in any of the forms of docs/formats.md, or the error that stands in its place.

    A key that names no choice is an error only if the questions are to be ``scored``.
    """
    file = name_of(source)
    return converted(_records(source, file), partial(question_from, scored=scored), file, "questions")


def question_from(record: object, default_id: Id = "1", *, scored: bool = True) -> Question:
    """A question from a JSON object or a spreadsheet's row.

    >>> question_from({"question": "What do cows eat?", "choices": ["grass", "meat"], "answer": "grass"}).key
    'A'
    """
    fields = Fields(record, _EXAMPLE)
    if isinstance(nested := fields.get("question"), dict):
        del fields.values["question"]
        fields.values |= Fields(nested, _EXAMPLE).values
    stem, key = fields.text(*_STEMS), fields.get(*_KEYS, *_OTHER_KEYS)
    choices = _choices(fields, key)
    if not choices:
        stem, choices = split_inline(stem)
    if not choices and (ASKS_TRUE_OR_FALSE.search(stem) or str(key).lower() in ("true", "false", "t", "f")):
        choices = TRUE_OR_FALSE
    check_choices(choices)
    if not stem:
        raise InputError("the question has choices but no text", "Write the question before them.")
    try:
        label = _right_label(fields, key, choices)
    except InputError:
        if scored:
            raise
        label = None
    return Question(fields.id(default_id, "questionid", "qid", "number", "no"), stem, choices, label)


def _right_label(fields: Fields, key: object, choices: Sequence[Choice]) -> str | None:
    if key is not None:
        return key_label(key, choices, is_label="answerkey" in fields.values)
    if (index := fields.get("answerindex", "answeridx", "correctindex")) is None:
        return None
    if not str(index).isdecimal() or int(index) >= len(choices):
        raise InputError(f'the answer\'s index "{index}" names no choice', "Count the choices from 0.")
    return choices[int(index)].label


def _choices(fields: Fields, key: object) -> tuple[Choice, ...]:
    if (listed := fields.get("choices", "options", "answerchoices", "alternatives", "answers")) is not None:
        return choices_from(listed)
    wrong = [value for name, value in fields.values.items() if _DISTRACTOR.fullmatch(name)]
    if wrong and key is not None:  # in alphabetical order, so that a choice's place says nothing of the key
        texts = [key, *(text for value in wrong for text in (value if isinstance(value, list) else [value]))]
        return choices_from(sorted(texts, key=lambda text: str(text).casefold()))
    columns = {match[1].upper(): value for name, value in fields.values.items() if (match := _COLUMN.fullmatch(name))}
    if "Q" in columns and "P" not in columns:
        del columns["Q"]
    return choices_from(columns)


def _records(source: Source, file: str) -> Iterator[Record | InputError]:
    suffix = suffix_of(source)
    if suffix in WORKBOOKS:
        sheets = grids(source)
        for rows in [rows for rows in sheets if _header(rows) is not None] or sheets[:1]:
            yield from _row_records(rows, file)
        return
    if suffix in (".doc", ".docx", ".pdf", ".rtf", ".odt"):
        raise InputError(f"questions are not read from {suffix} files", "Save the quiz as plain text.", file=file)
    text = read_text(source)
    if suffix in (".json", ".jsonl", ".ndjson") or looks_like_json(text):
        yield from json_records(text, file, "questions", "items", "data")
    elif rows := parse_rows(text, file) if suffix in (".csv", ".tsv") else _rows_of_unnamed(text, file):
        yield from _row_records(rows, file)
    else:
        yield from typed_records(text)


def _rows_of_unnamed(text: str, file: str) -> list[Row]:
    """The rows of text that no extension calls a table, if it is one all the same."""
    with suppress(InputError):
        rows = parse_rows(text, file)
        if _header(rows) is not None or (rows and all(_is_aristo(row) for row in rows[:3])):
            return rows
    return []


def _header(rows: Sequence[Row]) -> int | None:
    wide = [row if sum(map(bool, row.cells)) > 1 else Row(row.line, ()) for row in rows[:20]]
    return find_header(wide, _STEMS)


def _is_aristo(row: Row) -> bool:
    return len(row.cells) == 2 and len(row.cells[1]) <= 2 and "(B)" in row.cells[0].upper()


def _row_records(rows: list[Row], file: str) -> Iterator[Record | InputError]:
    header = _header(rows)
    if header is None and not any(any(row.cells[1:]) for row in rows):
        header = find_header(rows, _STEMS)
    if header is not None:
        yield from row_records(rows[header:], file)
        return
    rows = split_title(rows)[1]
    is_header = find_header(rows[:1], ("a", "optiona", "choicea"), ("b", "optionb", "choiceb")) is not None
    if is_header or (rows and not any(map(_LIKE_A_STEM.search, rows[0].cells))):
        raise InputError("no column holds the questions", 'Name it "question".', file=file, place=rows[0].line)
    table = [(row.line, [cell for cell in row.cells if cell]) for row in rows]
    keyed = 2 * sum(_ends_in_key(cells) for _, cells in table) > len(table)
    for line, cells in table:
        inline = next((cell for cell in cells if split_inline(cell)[1]), None)
        if inline and len(cells) > 1:
            labels = {choice.label.lower() for choice in split_inline(inline)[1]}
            rest = cells[cells.index(inline) + 1 :] + cells[: cells.index(inline)]
            key = next((cell for cell in rest if cell.lower() in labels), rest[0] if len(rest) == 1 else None)
            yield Record(line, {"question": inline, "answerKey": key})
            continue
        number = cells.pop(0) if cells[0].isdecimal() and len(cells) > 1 else None
        key = cells.pop() if len(cells) == 2 or (keyed and len(cells) > 2) else None
        yield Record(line, {"id": number, "question": cells[0], "choices": cells[1:] or None, "answerKey": key})


def _ends_in_key(cells: list[str]) -> bool:
    """Whether a row with no header ends in a choice's letter, or repeats a choice."""
    return len(cells) > 3 and (cells[-1].upper() in list(ascii_uppercase[: len(cells) - 2]) or cells[-1] in cells[1:-1])
