"""Records kept in a spreadsheet, whether it was saved as CSV or as a workbook."""

from collections.abc import Iterator, Sequence

from naturalli.errors import InputError
from naturalli.formats.delimited import Row, read_rows
from naturalli.formats.fields import find_header, row_records
from naturalli.formats.jsonl import Record
from naturalli.formats.text import Source, name_of, suffix_of

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
SPREADSHEETS = (".csv", ".tsv", *WORKBOOKS)


def grids(source: Source) -> list[list[Row]]:
    """The rows of each sheet."""
    if suffix_of(source) not in WORKBOOKS:
        return [read_rows(source)]
    from naturalli.formats.table_files import read_sheets

    return [
        [Row(sheet.lines[0] - 1, tuple(sheet.header)), *map(Row, sheet.lines, map(tuple, sheet.rows))]
        for sheet in read_sheets(source)
    ]


def sentence_records(source: Source, names: Sequence[str]) -> Iterator[Record | InputError]:
    """The rows of each sheet that has a column of one of these names, or else the cells of a lone column."""
    file, sheets = name_of(source), grids(source)
    headed = [rows[header:] for rows in sheets if (header := find_header(rows, names)) is not None]
    if headed:
        return (record for rows in headed for record in row_records(rows, file))
    is_named = any(len(row.cells[0].split()) == 1 for row in sheets[0][:1])  # one word is a header, not a sentence
    if len(sheets) > 1 or is_named or any(any(row.cells[1:]) for row in sheets[0]):
        mend = f'Start with a header that names it "{names[0]}".'
        raise InputError(f"no column holds the {names[0]}s", mend, file=file)
    return (Record(row.line, row.cells[0]) for row in sheets[0])
