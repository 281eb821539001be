"""TabFact's layout (Chen et al. 2020), as downloaded or packed, and the gold programs written for its tables."""

import json
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from naturalli.errors import InputError
from naturalli.formats.jsonl import read_json
from naturalli.formats.table_files import Sheet, parse_tabfact_table
from naturalli.formats.text import Source, decode, read_text

_PLACES = ("", "data", "tokenized_data", "tabfact", "tables/tabfact")


@dataclass(frozen=True)
class Example:
    table_id: str
    statement: str
    label: bool
    caption: str = ""
    program: str = ""
    """The gold program, where there is one."""


class TabFact:
    """The files of the data set, found from its folder or from one of its files of statements."""

    def __init__(self, path: Source) -> None:
        self.path = Path(path)
        if not self.path.exists():
            raise InputError("no such file or folder", "Check the path.", file=path)
        roots = [self.path] if self.path.is_dir() else [self.path.parent, self.path.resolve().parent.parent]
        self._folders = [root / place for root in roots for place in _PLACES]

    def find(self, name: str) -> Path | None:
        candidates = (folder / (name + packing) for folder in self._folders for packing in ("", ".gz", ".tar.gz"))
        return next((path for path in candidates if path.exists()), None)

    def _need(self, name: str) -> Path:
        if found := self.find(name):
            return found
        mend = "Name a copy of https://github.com/wenhuchen/Table-Fact-Checking, or a file of statements in it."
        raise InputError(f"TabFact's {name} is not here", mend, file=self.path)

    def examples(self, name: str) -> list[Example]:
        """The statements of the file that was named, or else of the folder's file of this name."""
        return read_examples(self.path if self.path.is_file() else self._need(f"{name}.json"))

    def ids(self, name: str) -> frozenset[str]:
        """A list of table ids, such as ``train_id`` or ``simple_ids``; empty if the list is absent."""
        found = self.find(f"{name}.json")
        return frozenset(_load(found)) if found else frozenset()

    def sheet(self, table_id: str) -> Sheet:
        if self._tables.is_dir():
            return parse_tabfact_table(read_text(self._tables / Path(table_id).name), table_id)
        if table_id not in self._packed:
            raise InputError(
                f"has no table {table_id}", "Use the tables that go with the statements.", file=self._tables
            )
        return parse_tabfact_table(decode(self._packed[table_id], table_id), table_id)

    @cached_property
    def _tables(self) -> Path:
        return self._need("all_csv")

    @cached_property
    def _packed(self) -> dict[str, bytes]:
        try:
            with tarfile.open(self._tables) as archive:
                return {
                    Path(m.name).name: data.read() for m in archive if m.isfile() and (data := archive.extractfile(m))
                }
        except (tarfile.TarError, EOFError, OSError):
            raise InputError("the archive is damaged", "Download it again.", file=self._tables) from None

    def gold_programs(self) -> list[Example]:
        """The statements with gold programs in any ``programs`` or ``bootstrap`` folder beside the data."""
        folders = [base / name for f in self._folders if f.is_dir() for base in (f, f.parent) for name in _GOLD_FOLDERS]
        files = sorted({path.resolve() for folder in folders for path in folder.glob("*.json*")})
        return list({(e.table_id, e.statement): e for path in files for e in read_gold_programs(path)}.values())


_GOLD_FOLDERS = ("programs", "bootstrap")


def _load(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"is not JSON: {error}", "Download it again.", file=path) from None


def _caption(text: str) -> str:
    return "" if text == "none" else text


def read_examples(path: Path) -> list[Example]:
    """A file of the form ``{table id: [[statements], [labels], caption]}``."""
    tables = _load(path)
    try:
        return [
            Example(table_id, statement.strip(), {0: False, 1: True}[label], _caption(caption))
            for table_id, (statements, labels, caption) in tables.items()
            for statement, label in zip(statements, labels, strict=True)
        ]
    except (AttributeError, KeyError, TypeError, ValueError):
        mend = 'Write {"table id": [[statements], [labels, 0 or 1], caption]}.'
        raise InputError("is not in TabFact's layout", mend, file=path) from None


def read_gold_programs(path: Path) -> Iterator[Example]:
    """Logic2Text's list, TabFact's bootstrap file, or lines of ``table_id``, ``statement`` and ``program``."""
    for record in read_json(path):
        if isinstance(record, InputError):
            raise record
        item = record.value
        try:
            if "program" in item:
                yield Example(item["table_id"], item["statement"], True, item.get("caption", ""), item["program"])
            elif "logic_str" in item:
                yield Example(item["url"].rpartition("/")[2], item["sent"], True, item["topic"], item["logic_str"])
            else:
                yield from (Example(key, e[0], True, e[2], e[4]) for key, entries in item.items() for e in entries)
        except (AttributeError, LookupError, TypeError):
            mend = 'Give each one a "table_id", a "statement" and a "program".'
            raise InputError("the record is not a gold program", mend, file=path, place=record.line) from None
