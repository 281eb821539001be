"""CSV and its kin: rows with their line numbers, whatever the separator, and a writer safe for spreadsheets."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, TextIO

from naturalli.errors import InputError
from naturalli.formats.text import Source, name_of, read_text

SEPARATORS = "\t;,|"
_SAMPLE_ROWS = 200
_DECLARED = re.compile(r'"?sep=(.)"?[^\r\n]*', re.IGNORECASE)


class Row(NamedTuple):
    """The cells of a row, stripped of outer spaces, and the line on which it starts."""

    line: int
    cells: tuple[str, ...]


def read_rows(source: Source, separators: str = SEPARATORS) -> list[Row]:
    """The rows of a file that hold anything, titles included."""
    return parse_rows(read_text(source), name_of(source), separators)


def parse_rows(text: str, file: str, separators: str = SEPARATORS) -> list[Row]:
    """The rows that hold anything, split at Excel's ``sep=`` or at the separator that gives the most even rows."""
    if declared := _DECLARED.match(text):
        text, separators = text[declared.end() :], declared[1]
    sample = text[:1_000_000]
    separator = max(separators, key=lambda candidate: _evenness(sample, candidate))
    with suppress(InputError):
        return list(_rows(text, separator, file))
    if separator == "\t":  # published TSV files quote nothing, and their quotation marks are text
        return list(_rows(text, separator, file, quoted=False))
    padding = re.compile(rf'(?<=") +(?={re.escape(separator)}|\r?$)', re.MULTILINE)
    return list(_rows(padding.sub("", text), separator, file))


def split_title(rows: Sequence[Row]) -> tuple[list[str], list[Row]]:
    """The titles and notes above a table, and the table from its header on."""
    filled = [sum(map(bool, row.cells)) for row in rows[:_SAMPLE_ROWS]]
    usual = sorted(filled)[len(filled) * 3 // 4] if filled else 0
    start = 0
    while usual > 1 and (2 * filled[start] < usual or (filled[start] == 1 and rows[start].cells[0])):
        start += 1
    return [" ".join(filter(None, row.cells)) for row in rows[:start]], list(rows[start:])


def write_csv(rows: Iterable[Sequence[object]], stream: TextIO) -> None:
    """Write rows so that a spreadsheet runs none of their text as a formula. Open a file with ``newline=""``.

    Text that starts like a formula gets a leading apostrophe; numbers passed as numbers are left alone.
    """
    csv.writer(stream).writerows([_inert(cell) for cell in row] for row in rows)


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after each one, and after a line break.
    return re.sub(r'(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])', r"\1'", cell)


def _rows(text: str, separator: str, file: str, *, quoted: bool = True, strict: bool = True) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )
    line = 1
    try:
        for cells in reader:
            if any(stripped := tuple(cell.strip() for cell in cells)):
                yield Row(line, stripped)
            line = reader.line_num + 1
    except csv.Error as error:
        mend = 'Put a cell in quotation marks as a whole, and double each " inside it.'
        raise InputError(f"the row cannot be split into cells ({error})", mend, file=file, place=line) from None


def _evenness(sample: str, separator: str) -> tuple[int, bool, int]:
    """How many rows the separator splits into the same number of cells; then tabs win, then more cells."""
    widths: Counter[int] = Counter()
    with suppress(InputError):
        for row in islice(_rows(sample, separator, "", quoted=separator != "\t", strict=False), _SAMPLE_ROWS):
            widths[len(row.cells)] += 1
    rows, width = max(((rows, width) for width, rows in widths.items() if width > 1), default=(0, 1))
    if separator == "\t":  # prose has no tabs, so uneven rows count too
        rows = widths.total() - widths[1]
    return rows, separator == "\t" if rows else separator == ",", width
