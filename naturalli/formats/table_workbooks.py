"""Excel workbooks, read by the values that the spreadsheet last stored."""

import io
import re
import warnings
import zipfile
from contextlib import suppress
from datetime import datetime
from typing import Any

from naturalli.errors import InputError, LimitError
from naturalli.formats.archive import office_file
from naturalli.formats.delimited import Row
from naturalli.formats.table_files import MAX_CELLS, Sheet, cell_text, sheet_from_grid
from naturalli.formats.text import Source, name_of, read_bytes

_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


def read_workbook(source: Source, sheet: str | None = None) -> list[Sheet]:
    """The named sheet, or every visible sheet that holds a table."""
    file, data = name_of(source), read_bytes(source)
    with (
        office_file(data, file, "XLSX") as stream,
        zipfile.ZipFile(stream) as archive,
        warnings.catch_warnings(action="ignore"),  # of styles and extensions that openpyxl drops
    ):
        grids, epoch = _grids(data, archive, file, sheet)
    tables = [
        sheet_from_grid(rows, file, name, epoch=epoch) for name, rows in grids.items() if sheet or _holds_table(rows)
    ]
    if not tables:
        raise InputError("no sheet holds a table", "A table needs a header and at least one row below it.", file=file)
    return tables


def _holds_table(rows: list[Row]) -> bool:
    with suppress(InputError):
        return bool(sheet_from_grid(rows[:200], ""))
    return False


def _grids(
    data: bytes, archive: zipfile.ZipFile, file: str, sheet: str | None
) -> tuple[dict[str, list[Row]], datetime]:
    """Each sheet's rows, and the day from which the workbook counts its dates."""
    from openpyxl import load_workbook

    values, formulas = (load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False))
    if sheet is None:
        chosen = [page for page in values.worksheets if page.sheet_state == "visible"]
    elif not (chosen := [page for page in values.worksheets if page.title.casefold() == sheet.casefold()]):
        raise InputError(f'has no sheet "{sheet}"', f"Its sheets are: {', '.join(values.sheetnames)}.", file=file)
    grids = {}
    for page in chosen:
        markup = archive.read(page._worksheet_path)  # the streaming reader reports neither of the following
        blanks: set[tuple[int, int]] = set()
        grid = _grid(page, blanks, file)
        if blanks and re.search(rb"<(?:\w+:)?f[ >]", markup):
            _check_formulas(formulas[page.title], blanks, file)
        for area in _MERGED.findall(markup):
            _fill_down(grid, area.decode())
        grids[page.title] = [Row(line, tuple(cells)) for line, cells in grid.items()]
    return grids, values.epoch


def _grid(page: Any, blanks: set[tuple[int, int]], file: str) -> dict[int, list[str]]:
    """The filled rows by number, all of one length. Cells that are stored with no value are added to `blanks`."""
    page.reset_dimensions()
    grid: dict[int, list[str]] = {}
    width = 0
    for line, row in enumerate(page.iter_rows(), 1):
        cells = [_shown(cell) for cell in row]
        blanks.update((line, c.column) for c in row if c.value is None and hasattr(c, "row") and c.data_type != "str")
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            grid[line], width = cells, max(width, len(cells))
        if len(grid) * width > MAX_CELLS:
            raise LimitError(f'sheet "{page.title}" has over {MAX_CELLS:,} cells', "Split it.", file=file)
    return {line: cells + [""] * (width - len(cells)) for line, cells in grid.items()}


def _shown(cell: Any) -> str:
    if isinstance(cell.value, int | float) and not isinstance(cell.value, bool):
        if "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format):
            return cell_text(cell.value * 100.0) + "%"
        symbol = re.search(r"[€£¥]|(?<!\[)\$|(?<=\[\$)\$", cell.number_format)
        return (symbol.group() if symbol else "") + cell_text(cell.value)
    return cell_text(cell.value)


def _check_formulas(page: Any, blanks: set[tuple[int, int]], file: str) -> None:
    page.reset_dimensions()
    for row in page.iter_rows():
        for cell in row:
            if cell.data_type == "f" and (cell.row, cell.column) in blanks:
                mend = "Open the workbook in a spreadsheet and save it, so that its formulas are calculated."
                place = f"{page.title}!{cell.coordinate}"
                raise InputError("the formula has no stored value", mend, file=file, place=place)


def _fill_down(grid: dict[int, list[str]], area: str) -> None:
    """A cell merged over several rows belongs to each of them."""
    from openpyxl.utils import range_boundaries

    column, top, _, bottom = range_boundaries(area)
    if top in grid and column <= len(grid[top]):
        for line in range(top + 1, bottom + 1):
            if line not in grid:
                break
            grid[line][column - 1] = grid[top][column - 1]
