"""Lists of single sentences: open questions, statements about one table, sentences to mark.

Each is read as a ``Claim`` that has only its id, text and line.
"""

import re
from collections.abc import Iterator
from functools import partial

from naturalli.api.batches import Batch, records
from naturalli.errors import InputError
from naturalli.formats.fields import Fields, converted, json_records
from naturalli.formats.jsonl import Record, looks_like_json
from naturalli.formats.records import Claim, Id
from naturalli.formats.spreadsheets import SPREADSHEETS, sentence_records
from naturalli.formats.text import Source, lines_of, name_of, read_text, suffix_of

_LIST_MARK = re.compile(r"^\s*(?:[-*•]|\d{1,3}[.)])\s+")


def texts_of(batch: Batch, field: str) -> Iterator[Claim | InputError]:
    """The sentences of a file, of strings, or of dicts that have this field."""
    return records(batch, partial(read_texts, field=field), lambda item, number: _text(field, item, str(number)))


def read_texts(source: Source, field: str) -> Iterator[Claim | InputError]:
    """A sentence a line, with or without list marks; or JSON or a spreadsheet with this field."""
    file = name_of(source)
    return converted(_records(source, field, file), partial(_text, field), file, f"{field}s")


def _records(source: Source, field: str, file: str) -> Iterator[Record | InputError]:
    if suffix_of(source) in SPREADSHEETS:
        return sentence_records(source, _names(field))
    text = read_text(source)
    if suffix_of(source) in (".json", ".jsonl", ".ndjson") or looks_like_json(text):
        return json_records(text, file, f"{field}s")
    lines = enumerate(lines_of(text), 1)
    return (Record(number, _LIST_MARK.sub("", line)) for number, line in lines if line.strip() and line[:2] != "# ")


def _names(field: str) -> tuple[str, ...]:
    return field, f"{field}s", "claim", "text"


def _text(field: str, item: object, default_id: Id) -> Claim:
    if isinstance(item, Claim):
        return item
    if isinstance(item, str) and not item.strip():
        raise InputError(f"the {field} is empty", "Give it at least one word.")
    fields = Fields({field: item} if isinstance(item, str) else item, f'{{"{field}": "..."}}')
    return Claim(fields.id(default_id), fields.text(*_names(field)))
