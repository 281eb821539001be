"""Records with named fields, from JSON or from a table's rows, however the names are spelt."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from naturalli.errors import InputError
from naturalli.formats.delimited import Row
from naturalli.formats.jsonl import Record, parse_json
from naturalli.formats.records import Claim, Id, Pair, Question
from naturalli.formats.text import lines_of

T = TypeVar("T", Question, Pair, Claim)


@lru_cache(maxsize=1024)
def field_name(name: str) -> str:
    """A name with case, spaces and punctuation set aside: ``Answer key``, ``answerKey`` and ``answer_key`` are one."""
    return "number" if name == "#" else re.sub(r"[\W_]+", "", name).lower()


class Cells(dict[str, str]):
    """A record that is a spreadsheet's row."""


class Fields:
    """A record's fields. One that is null or blank counts as absent. ``mend`` says how to supply one."""

    def __init__(self, record: object, example: str) -> None:
        if not isinstance(record, Mapping):
            raise InputError("the record is not an object", f"Write {example}.")
        self.mend = "Fill in that column." if isinstance(record, Cells) else f"Write {example}."
        named = [(field_name(str(name)), value) for name, value in record.items() if value is not None]
        self.given = {name for name, _ in named}
        """The names of the fields that are not null, even if they are blank."""
        self.values = {name: value for name, value in named if not isinstance(value, str) or value.strip()}

    def get(self, *names: str) -> Any:
        """The first of these fields that is present, or None."""
        return next((self.values[name] for name in names if name in self.values), None)

    def text(self, *names: str) -> str:
        """The first of these fields, which has to be present and to be text."""
        value = self.get(*names)
        if not isinstance(value, str):
            cause = f'the record has no "{names[0]}"' if value is None else f'"{names[0]}" is not text'
            raise InputError(cause, self.mend)
        return " ".join(value.split())

    def texts(self, *names: str) -> tuple[str, ...]:
        """The first of these fields, as one text or a list of them. Line breaks are kept."""
        value = self.get(*names)
        parts = [] if value is None else value if isinstance(value, list | tuple) else [value]
        if not all(isinstance(part, str) for part in parts):
            raise InputError(f'"{names[0]}" is not text or a list of texts', self.mend)
        return tuple(part.replace("\xa0", " ").strip() for part in parts if part.strip())

    def id(self, default: Id, *names: str) -> Id:
        """The record's id, as a number if it was given as one."""
        value = self.get("id", *names)
        if isinstance(value, dict | list):
            raise InputError('"id" is not text or a number', "Give a plain value, or leave it out.")
        return default if value is None else value if type(value) is int else str(value)


def json_records(text: str, file: str, *wrappers: str) -> Iterator[Record | InputError]:
    """The records of a JSON text, also where an object holds them in a list named by one of ``wrappers``."""
    for record in parse_json(lines_of(text), file):
        value = record.value if isinstance(record, Record) and isinstance(record.value, dict) else {}
        inner = next((item for name, item in value.items() if field_name(name) in wrappers), None)
        if isinstance(record, Record) and isinstance(inner, list):
            yield from (Record(record.line, item) for item in inner)
        else:
            yield record


def find_header(rows: Sequence[Row], *groups: Iterable[str]) -> int | None:
    """The position of the first row, among the top few, that names a column from each group."""
    for at, row in enumerate(rows[:20]):
        names = {field_name(cell) for cell in row.cells}
        if all(not names.isdisjoint(group) for group in groups):
            return at
    return None


def row_records(rows: Sequence[Row], file: str) -> Iterator[Record | InputError]:
    """Each row after the first, under the first's names. The header may come again, as in joined exports."""
    header = rows[0].cells
    names = [name for cell in header if (name := field_name(cell))]
    if len(set(names)) < len(names):
        twice = Counter(names).most_common(1)[0][0]
        raise InputError(f'two columns are named "{twice}"', "Rename one.", file=file, place=rows[0].line)
    width = max(at for at, cell in enumerate(header, 1) if cell)
    for line, cells in rows[1:]:
        if any(cells[width:]):
            mend = "Put quotation marks around each cell that holds the separator."
            yield InputError("the row has more cells than the header", mend, file=file, place=line)
        elif cells != header:
            yield Record(line, Cells(zip(header, cells, strict=False)))


def converted(
    records: Iterable[Record | InputError], convert: Callable[[Any, Id], T], file: str, what: str
) -> Iterator[T | InputError]:
    """Each record converted, given its position as a default id, or the error in its place. No records is an error."""
    position = 0
    for position, record in enumerate(records, 1):
        if isinstance(record, InputError):
            yield record
            continue
        try:
            yield replace(convert(record.value, str(position)), line=record.line)
        except InputError as error:
            yield type(error)(error.cause, error.mend, file=file, place=record.line)
    if not position:
        raise InputError(f"holds no {what}", "See docs/formats.md for the forms that are read.", file=file)
