"""A table ready for programs: typed columns, with total rows and repeated headers set aside."""

from __future__ import annotations

import re
from functools import cached_property

import numpy as np

from naturalli.formats.table_files import Sheet
from naturalli.tables.columns import NUMBERS, TEXT, Column, decimal_mark, to_indices
from naturalli.tables.values import UNITS, read_value
from naturalli.tables.vocabulary import STOP
from naturalli.tables.words import tokenize

ROW_ORDER = "[row order]"
_BRACKETED = re.compile(r"[(\[].*[)\]]")
_FULL_NAME = re.compile(r"[A-Z][^\W\d]*\.?(?:[ '-]+[A-Z][^\W\d]+){1,2}")
_PERIOD = re.compile(r"(?:FY ?)?(?P<year>(?:19|20)\d\d)|[QH](?P<part>[1-4])", re.IGNORECASE)
_SUMMARY = r"(?:grand |sub-? ?|overall |career )?totals?|sum|average|mean|overall"
_SUMMARY_LABEL = re.compile(rf"(?:{_SUMMARY})\W*", re.IGNORECASE)
_SUMMARY_PHRASE = re.compile(rf"(?:{_SUMMARY})\b.*|.*\b(?:sub)?totals?\W*|all\b.*", re.IGNORECASE)


class Table:
    """Build one once to check many statements against it."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        header = [name.lower() for name in sheet.header]
        body = [at for at, row in enumerate(sheet.rows) if not _repeats(row, header)]
        summaries = _summary_rows(sheet.rows, body)
        self.places = [at for at in body if at not in summaries]  # each row's place in the sheet
        self.size = len(self.places)
        self.all_rows = (1 << self.size) - 1
        cells = list(zip(*(sheet.rows[at] for at in self.places), strict=True)) or [()] * len(header)
        mark = sheet.decimal_mark or decimal_mark({cell for column in cells for cell in column})
        self.stored = [Column(name, cells[at], at, mark) for at, name in enumerate(_distinct(sheet.header))]
        _mark_asides(self.stored)
        self.order = Column(ROW_ORDER, [str(row + 1) for row in range(self.size)], -1, view="order")
        self.order.words = ()
        self.columns = self.stored + [view for column in self.stored for view in column.views()]
        self._by_name = {column.name: column for column in (*self.columns, self.order)}
        self._indices: dict[int, np.ndarray] = {}

    def __repr__(self) -> str:
        return f"Table({self.size} rows: {', '.join(column.name for column in self.stored)})"

    def column(self, name: str) -> Column | None:
        """The column of that name, however it is spaced or capitalised."""
        if name in self._by_name:
            return self._by_name[name]
        words = tuple(token.key for token in tokenize(name))
        squeezed = name.replace(" ", "").lower()
        alike = [column for column in self.stored if column.words == words]
        return min(alike, key=lambda column: column.name.replace(" ", "").lower() != squeezed, default=None)

    def indices(self, rows: int) -> np.ndarray:
        found = self._indices.get(rows)
        if found is None:
            if len(self._indices) * self.size > 4_000_000:
                self._indices.clear()
            found = self._indices[rows] = to_indices(rows)
        return found

    @cached_property
    def holders(self) -> dict[str, list[Column]]:
        """A word -> the columns whose cells hold it."""
        holders: dict[str, list[Column]] = {}
        for column in self.columns:
            for key in column.postings:
                holders.setdefault(key, []).append(column)
        return holders

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        """The longer words of cells and headers, by their first two letters."""
        spellings: dict[str, list[str]] = {}
        for key in dict.fromkeys([*self.holders, *(word for column in self.stored for word in column.words)]):
            if len(key) > 3 and key.isalpha():
                spellings.setdefault(key[:2], []).append(key)
        return spellings

    @cached_property
    def initials(self) -> dict[str, list[tuple[Column, str]]]:
        """The initials of cells that repeat and have two or three words -> the first such cell of each column."""
        initials: dict[str, list[tuple[Column, str]]] = {}
        for column in self.stored:
            if not column.ordered and len(column.values) < self.size:
                cells = {"".join(k[0] for k in v.keys): v.text for v in column.values[::-1] if 1 < len(v.keys) < 4}
                for letters, text in cells.items():
                    initials.setdefault(letters, []).append((column, text))
        return initials

    @cached_property
    def keys(self) -> list[Column]:
        """The columns that name or number the rows, so that their header is what a row is called: "player"."""
        names = next((column for column in self.stored if not column.ordered), None)
        return [
            column
            for column in self.stored
            if len(column.values) == self.size
            and (column is names or column.role == "serial" or not column.index or "name" in column.words)
        ]

    @cached_property
    def measures(self) -> list[Column]:
        """The columns whose cells can be compared by size."""
        return [column for column in self.columns if column.ordered]

    @cached_property
    def amounts(self) -> list[Column]:
        """The columns of plain amounts, as against dates, ranks and serial numbers."""
        return [column for column in self.stored if column.role == NUMBERS]

    @cached_property
    def periods(self) -> list[Column]:
        """The columns that are headed by years, quarters or months, in order of time; none unless there are two."""
        dated = {time: c for c in self.stored if c.kind == NUMBERS and (time := _period(c.name))}
        alike = len({kind for kind, _ in dated}) == 1
        return [dated[time] for time in sorted(dated)] if len(dated) > 1 and alike else []

    def counterparts(self, column: Column) -> list[Column]:
        """The other columns that hold the same sort of name: winners and runners-up, origins and destinations."""
        texts = (other for other in self.stored if other is not column and other.kind == column.kind == TEXT)
        return [other for other in texts if _share_names(column, other) or all(map(_holds_people, (column, other)))]


def _mark_asides(columns: list[Column]) -> None:
    """ "Rain" is the whole name of "Rain (mm)", unless another column is called that too."""
    cores = []
    for column in columns:
        bracketed = {token.key for part in _BRACKETED.findall(column.name) for token in tokenize(part)}
        units = {word for word in column.words[1:] if word in UNITS and UNITS[word][0] not in ("time", "calendar")}
        cores.append({*column.words} - bracketed - units - STOP)
    for column, core in zip(columns, cores, strict=True):
        if core and cores.count(core) == 1:
            column.aside = frozenset(column.words) - core - STOP


def _period(name: str) -> tuple[str, tuple[int, ...]] | None:
    if match := _PERIOD.fullmatch(name):
        return str(match.lastgroup), (int(match["year"] or match["part"]),)
    value = read_value(name)
    return ("date", value.date) if value.date and len(value.keys) <= 3 else None


def _share_names(first: Column, second: Column) -> bool:
    names = [{v.keys for v in column.values[:500] if len("".join(v.keys)) > 4} for column in (first, second)]
    return bool(names[0] & names[1])


def _holds_people(column: Column) -> bool:
    sample = [value.text for value in column.values[:50] if value.keys]
    return len(sample) > 2 and sum(bool(_FULL_NAME.fullmatch(text)) for text in sample) >= 0.9 * len(sample)


def _repeats(row: list[str], header: list[str]) -> bool:
    """Whether a row is the header again, whole or nearly."""
    if len(header) < 2 or (row[0].lower() != header[0] and row[-1].lower() != header[-1]):
        return False
    same = sum(bool(name) and cell.lower() == name for cell, name in zip(row, header, strict=True))
    return same >= max(2, 0.6 * sum(map(bool, header)))


def _distinct(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for at, cell in enumerate(header, 1):
        name = " ".join(re.sub("[{};]", " ", cell).split()) or f"[column {at}]"
        names[f"{name} [column {at}]" if name in names else name] = None
    return list(names)


def _summary_rows(rows: list[list[str]], body: list[int]) -> set[int]:
    """Rows that sum up others. A firm called Total or a film called "Total Recall" is data."""
    found: set[int] = set()
    start = 0
    for position, at in enumerate(body):
        labels = [cell for cell in rows[at][:3] if cell and not cell[0].isdigit()]
        if not position or not labels or not _SUMMARY_PHRASE.fullmatch(labels[0]):
            continue
        texts = {cell for cell in rows[at] if any(map(str.isalpha, cell)) and not read_value(cell).plain}
        bare = _SUMMARY_LABEL.fullmatch(labels[0]) is not None and len(texts) == 1
        closing = all(_SUMMARY_LABEL.fullmatch(next(filter(None, rows[later]))) for later in body[position + 1 :][:3])
        groups = [body[start:position]] + ([body[:position]] if closing else [])
        if (bare and closing) or any(
            _adds_up(rows, at, [row for row in group if row not in found]) for group in groups
        ):
            found.add(at)
            start = position + 1
    return found


def _adds_up(rows: list[list[str]], at: int, parts: list[int]) -> bool:
    for index, cell in enumerate(rows[at]):
        total = read_value(cell)
        if total.plain and total.number and parts:
            added = sum(read_value(rows[part][index]).number or 0 for part in parts)
            if abs(added - total.number) < total.step and (len(parts) > 1 or "total" in "".join(rows[at]).lower()):
                return True
    return False
