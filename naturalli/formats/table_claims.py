"""The records of ``naturalli verify --file``: a statement, and a table by path or by header and rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from naturalli.errors import InputError
from naturalli.formats.jsonl import read_json
from naturalli.formats.table_files import sheet_from_rows
from naturalli.formats.text import Source, name_of


@dataclass(frozen=True)
class TableClaim:
    table: Any
    """Whatever ``verify`` takes as a table."""
    statement: str
    caption: str | None = None
    sheet: str | None = None
    id: object = None
    line: int | None = field(default=None, compare=False)


def table_claim_from(fields: object, folder: Path | None = None) -> TableClaim:
    """A record from JSON. A table's relative path is looked for in `folder`, then in the working folder."""
    if not isinstance(fields, Mapping):
        raise InputError("the record is not an object", 'Write {"table": "results.csv", "statement": "..."}.')
    given = {key: value for key, value in fields.items() if value is not None}
    for key in ("statement", "table", "caption", "sheet"):
        if not isinstance(given.get(key, ""), str):
            raise InputError(f'"{key}" is not text', "Put it in quotation marks.")
    if not given.get("statement", "").strip():
        raise InputError('the record has no "statement"', "Add the sentence to check.")
    table: object
    if "table" in given and not given.keys() & {"header", "rows"}:
        beside = (folder or Path()) / given["table"]
        table = beside if beside.is_file() else Path(given["table"])
    elif "table" not in given and isinstance(given.get("rows"), list) and "header" in given:
        table = sheet_from_rows(given["header"], given["rows"])
    else:
        raise InputError("the record needs one table", 'Give "table": PATH, or else "header" and "rows" as lists.')
    return TableClaim(table, given["statement"], given.get("caption"), given.get("sheet"), given.get("id"))


def read_table_claims(source: Source) -> Iterator[TableClaim | InputError]:
    """Each record of a JSON or JSONL file, or the error that stands in its place."""
    for record in read_json(source):
        if isinstance(record, InputError):
            yield record
            continue
        try:
            yield replace(table_claim_from(record.value, Path(source).parent), line=record.line)
        except InputError as error:
            yield InputError(error.cause, error.mend, file=name_of(source), place=record.line)
