"""Users' tables (CSV and its kin, TabFact's ``#`` files, workbooks, data frames) as a header and rows of text."""

import datetime
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, zip_longest
from typing import Any

from naturalli.errors import InputError, LimitError
from naturalli.formats.delimited import Row, parse_rows, split_title
from naturalli.formats.text import Source, lines_of, name_of, read_text, suffix_of

MAX_CELLS = 20_000_000
MAX_COLUMNS = 2_000
_NOTE = re.compile(r"(?:sources?|notes?|exported|generated|printed|created|page)\b|[*†©`]|(?:\S+ ){5}", re.IGNORECASE)
_NUMBER = re.compile(r"\W{0,3}\d")
_NO_NAME = re.compile(r"\W{0,3}\d|[-–—?#]|(?:n/?a|nan|null|none|tb[ad])$", re.IGNORECASE)
_DATE_HEADER = re.compile(r"(?!.*\b(?:to|on|at|by|per) .*date$).*\bdate|date (?!\()\D*|dob|deadline", re.IGNORECASE)
_SERIAL = re.compile(r"[1-6]\d{4}(?:\.\d+)?")
_EPOCH = datetime.datetime(1899, 12, 30)
_RULE = re.compile(r":?---[-:]*")  # below a Markdown table's header


@dataclass(frozen=True)
class Sheet:
    """Every row is as long as the header."""

    header: list[str]
    rows: list[list[str]]
    lines: Sequence[int]
    """The number that a spreadsheet gives each row."""
    positions: Sequence[int]
    """Where each column stands in the file, from 0."""
    title: str = ""
    name: str = ""
    """The sheet's name, in a workbook."""
    file: str | None = None
    decimal_mark: str = "."
    """What to assume where the numbers do not show it; empty if there is no telling."""

    def reference(self, row: int, column: int) -> str:
        """A cell as a spreadsheet names it: ``B7``, or ``Sales!B7`` in a workbook."""
        letters, position = "", self.positions[column] + 1
        while position:
            position, letter = divmod(position - 1, 26)
            letters = chr(ord("A") + letter) + letters
        name = self.name if re.fullmatch(r"\w*", self.name) else "'" + self.name.replace("'", "''") + "'"
        return f"{name}{'!' if name else ''}{letters}{self.lines[row]}"


def read_sheets(source: Source, sheet: str | None = None) -> list[Sheet]:
    """The table in a file; of a workbook, the named sheet or else every visible one."""
    file, suffix = name_of(source), suffix_of(source)
    if suffix in (".xlsx", ".xlsm"):
        from naturalli.formats.table_workbooks import read_workbook

        return read_workbook(source, sheet)
    if suffix in (".xls", ".xlsb", ".ods", ".numbers"):
        raise InputError(f"{suffix} workbooks cannot be read", "Save it as .xlsx or CSV.", file=file)
    if sheet is not None:
        raise InputError("is not a workbook, so it has no sheets", "Leave out the sheet's name.", file=file)
    return [parse_table(read_text(source), file)]


def parse_table(text: str, file: str) -> Sheet:
    lines = list(islice(filter(str.strip, lines_of(text[:100_000])), 20))
    marks = {line.count("#") for line in lines}
    others = max((lines[0].count(separator) for separator in ",;\t|"), default=0) if lines else 0
    if len(marks) == 1 and marks.pop() > others:
        return parse_tabfact_table(text, file)
    semicolons = 2 * sum(";" in line for line in lines) > len(lines)
    return sheet_from_grid(parse_rows(text, file), file, decimal_mark="" if semicolons else ".")


def parse_tabfact_table(text: str, file: str) -> Sheet:
    """TabFact's tables have ``#`` between cells, no quoting and no title."""
    rows = [Row(n, tuple(line.split("#"))) for n, line in enumerate(lines_of(text), 1) if line.strip()]
    return _sheet(rows, file)


def sheet_from_grid(
    rows: Sequence[Row], file: str, name: str = "", decimal_mark: str = ".", epoch: datetime.datetime = _EPOCH
) -> Sheet:
    """The table among a file's rows, between any titles above it and notes below."""
    titles, rows = split_title([row for row in rows if not _RULE.fullmatch("".join(row.cells))])
    wide = bool(rows) and sum(map(bool, rows[0].cells)) > 1
    while wide and len(rows) > 2 and len(filled := list(filter(None, rows[-1].cells))) == 1 and _NOTE.match(filled[0]):
        rows.pop()
    return _sheet(_with_dates(_with_units(_with_groups(rows)), epoch), file, " ".join(titles), name, decimal_mark)


def _over_numbers(rows: list[Row]) -> list[int]:
    """The columns in which the second row has a word and the next rows have numbers."""
    second, body = rows[1].cells, [row.cells for row in rows[2:12]]
    words = [at for at, cell in enumerate(second) if cell and not _NO_NAME.match(cell)]
    return [at for at in words if body and all(at < len(cells) and _NUMBER.match(cells[at]) for cells in body)]


def _with_groups(rows: list[Row]) -> list[Row]:
    """Join a header of two rows. A group's name is kept where the name below it is blank or not the only one."""
    if len(rows) < 3 or all(rows[0].cells[1:]) and len(rows[0].cells) >= len(rows[1].cells):
        return rows
    upper, lower = zip(*zip_longest(rows[0].cells, rows[1].cells, fillvalue=""), strict=True)
    if not any(not upper[at] for at in _over_numbers(rows)):
        return rows
    groups: Iterable[str] = accumulate(upper, lambda earlier, name: name or earlier)
    pairs = zip(groups, lower, upper, strict=True)
    names = [own if not name else f"{group} {name}" if lower.count(name) > 1 else name for group, name, own in pairs]
    return [Row(rows[1].line, tuple(names)), *rows[2:]]


def _with_units(rows: list[Row]) -> list[Row]:
    """Move a row of units below the header into it."""
    if len(rows) < 3 or rows[1].cells[0].lower() not in ("", "unit", "units"):
        return rows
    units = {at: cell.strip("()[]") for at, cell in enumerate(rows[1].cells) if at and cell}
    if not units or not units.keys() <= {*_over_numbers(rows)}:
        return rows
    names = [f"{name} ({units[at]})" if at in units else name for at, name in enumerate(rows[0].cells)]
    return [Row(rows[0].line, tuple(names)), *rows[2:]]


def _with_dates(rows: list[Row], epoch: datetime.datetime) -> list[Row]:
    """Read a column of dates that has lost its format, and shows days since the spreadsheet's epoch: 45292."""
    names = [name.replace("_", " ") for name in rows[0].cells] if rows else []
    for at in (at for at, name in enumerate(names) if _DATE_HEADER.fullmatch(name)):
        cells = {cell for row in rows[1:] for cell in row.cells[at : at + 1] if _NUMBER.match(cell)}
        serials = set(filter(_SERIAL.fullmatch, cells))
        if serials and not any(map(str.isdigit, cells - serials)):
            days = {cell: cell_text(epoch + datetime.timedelta(seconds=round(float(cell) * 86400))) for cell in serials}
            rows = [
                Row(row.line, tuple(days.get(c, c) if n == at else c for n, c in enumerate(row.cells))) for row in rows
            ]
    return rows


def sheet_from_rows(header: Iterable[object], rows: Iterable[Iterable[object]]) -> Sheet:
    """A table held in memory. Cells may be text, numbers, dates or ``None``."""
    grid = []
    for line, row in enumerate((header, *rows), 1):
        if isinstance(row, str | bytes | dict) or not isinstance(row, Iterable):
            what = f"row {line - 1}" if line > 1 else "the header"
            raise InputError(f"{what} is not a list of cells", 'Write it as ["North", 120].')
        cells = tuple(map(cell_text, row))
        if line == 1 or any(cells):
            grid.append(Row(line, cells))
    return _sheet(grid, None)


def sheet_from_frame(frame: Any) -> Sheet:
    """A pandas frame. Its index is a column unless it merely numbers the rows."""
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index(allow_duplicates=True)
    header = [" ".join(map(str, name)).strip() if isinstance(name, tuple) else name for name in frame.columns]
    return sheet_from_rows(header, frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None))


def cell_text(value: object) -> str:
    if value is None or isinstance(value, str):
        return (value or "").strip()
    if isinstance(value, float):
        return "" if value != value else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, datetime.time):
        return value.isoformat("auto" if value.second else "minutes")
    if isinstance(value, list | dict):
        raise InputError("a cell holds a list or an object", "Give each cell as text or a number.")
    return str(value)


def _sheet(rows: Sequence[Row], file: str | None, title: str = "", name: str = "", decimal_mark: str = ".") -> Sheet:
    if len(rows) < 2:
        cause = f'sheet "{name}" has no table' if name else "the table has no rows"
        raise InputError(cause, "It needs a header and at least one row below it.", file=file)
    width = len(rows[0].cells)
    if width > MAX_COLUMNS or width * len(rows) > MAX_CELLS:
        cause = f"the table has over {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells"
        raise LimitError(cause, "Keep the columns and rows that the statement is about.", file=file)
    for row in rows:
        if any(row.cells[width:]):
            cause = f"{'the row' if file else f'row {row.line - 1}'} has {len(row.cells)} cells and the header {width}"
            mend = "Name every column, and quote any cell that holds the separator."
            raise InputError(cause, mend, file=file, place=row.line if file else None)
    grid = [[*row.cells[:width], *[""] * (width - len(row.cells))] for row in rows]
    positions = [at for at in range(width) if any(row[at] for row in grid)]
    if len(positions) < width:
        grid = [[row[at] for at in positions] for row in grid]
    return Sheet(grid[0], grid[1:], [row.line for row in rows[1:]], positions, title, name, file, decimal_mark)
