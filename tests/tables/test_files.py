import datetime
import json

import openpyxl
import pandas
import pytest

from naturalli.errors import InputError, LimitError
from naturalli.formats.table_claims import read_table_claims
from naturalli.formats.table_files import read_sheets, sheet_from_rows
from naturalli.tables import load_tables, verify, verify_many

CLAIM = "Total sales were 1,230.5"


def written(tmp_path, text, name="table.csv"):
    path = tmp_path / name
    path.write_text(text, encoding="utf-8")
    return path


def workbook(tmp_path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name.replace("_", " "))
        for row in rows:
            page.append(row)
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


@pytest.mark.parametrize(
    "text",
    [
        'City,Sales\nOslo,"1,200.5"\nLima,30\n',
        "City\tSales\nOslo\t1200.5\nLima\t30\n",
        "City;Sales\nOslo;1.200,5\nLima;30\n",
        "```\n| City | Sales |\n|---|---:|\n| Oslo | 1200.5 |\n| Lima | 30 |\n```\n",
        "City,Sales\nOslo,１２００．５\nLima,30\n",
        "Where,,Money,\nCity,Land,Sales,Tax\nOslo,Norway,1200.5,1\nLima,Peru,30,2\n",
        "City,Sales\n,EUR\nOslo,1200.5\nLima,30\n",
        "city#sales\r\noslo#1200.5\r\nlima#30\r\n",
        "\ufeffReport\n\n,,\n,City,Sales\n,Oslo,$1200.50\n\n,Lima,$30\n,Total,$1230.50\nSource: accounts\n",
    ],
)
def test_a_table_reads_alike_however_it_was_saved(tmp_path, text):
    assert verify(written(tmp_path, text), CLAIM).label == "supported"


def test_a_group_of_columns_keeps_its_name_where_that_tells_them_apart(tmp_path):
    (table,) = load_tables(written(tmp_path, "City,2023,,2024,\n,Sales,Tax,Sales,Tax\nOslo,5,1,7,2\nLima,3,1,4,1\n"))
    assert table.sheet.header == ["City", "2023 Sales", "2023 Tax", "2024 Sales", "2024 Tax"]
    assert table.size == 2


def test_tables_in_memory():
    frame = pandas.DataFrame({"City": ["Oslo", "Lima", "Pune"], "Sales": [1200.5, 30, None]})
    header, rows = ["City", "Sales"], [["Oslo", 1200.5], ["Lima", 30]]
    for table in (frame, frame.set_index("City"), (header, rows), [header, *rows], {"header": header, "rows": rows}):
        assert verify(table, CLAIM).label == "supported"


def test_cells_are_cited_where_they_stand_in_the_file(tmp_path):
    path = written(tmp_path, "Report\n\n,City,Sales\n,Oslo,12\n\n,Lima,30\n")
    assert [cell.reference for cell in verify(path, "Lima has sales of 30").cells] == ["B6", "C6"]


@pytest.mark.parametrize(
    ("text", "statement", "cause"),
    [
        ("City,Day\nOslo,01/02/2024\nLima,03/04/2024\n", "Oslo's day is 1 February 2024", "2 January 2024"),
        ("City;Sales\nOslo;1.200\nLima;30\n", "Oslo has sales of 1200", "thousands separator"),
        ("City,Sales\nOslo,1,200\nLima,30\nPune,4\n", CLAIM, ":2: the row has 3 cells"),
        ("City,Sales\n", CLAIM, "no rows"),
    ],
)
def test_an_ambiguous_or_broken_file_names_the_cause(tmp_path, text, statement, cause):
    with pytest.raises(InputError, match=cause):
        verify(written(tmp_path, text), statement)


def test_an_ambiguous_column_does_not_stop_statements_about_others(tmp_path):
    path = written(tmp_path, "City,Day,Sales\nOslo,01/02/2024,5\nLima,03/04/2024,7\n")
    assert verify(path, "Lima has the highest sales").label == "supported"


def test_linking_picks_the_sheet_and_says_which(tmp_path):
    staff = [["Name", "Hired"], ["Ann", datetime.date(2020, 5, 1)], ["Bo", datetime.date(2021, 6, 2)]]
    path = workbook(tmp_path, Notes=[["Read me"]], Staff=staff, By_city=[["City", "Sales"], ["Oslo", 12], ["Lima", 30]])
    result = verify(path, "Lima has sales of 30")
    assert (result.label, result.sheet, result.cells[1].reference) == ("supported", "By city", "'By city'!B3")
    assert verify(path, "Ann was hired on 1 May 2020").cells[0].reference == "Staff!A2"
    assert verify(path, "Lima has sales of 30", sheet="staff").label == "unknown"
    with pytest.raises(InputError, match="Notes, Staff, By city"):
        verify(path, CLAIM, sheet="Costs")


def test_sheets_that_fit_alike_are_not_guessed_between(tmp_path):
    path = workbook(tmp_path, Spring=[["City", "Sales"], ["Oslo", 12]], Autumn=[["City", "Sales"], ["Oslo", 9]])
    with pytest.raises(InputError, match="--sheet"):
        verify(path, "Oslo has sales of 12")
    assert verify(path, "In autumn, Oslo had sales of 12").label == "refuted"


def test_a_formula_with_no_stored_value_is_an_error(tmp_path):
    path = workbook(tmp_path, Sales=[["City", "Sales"], ["Oslo", 12], ["Lima", "=B2*2"]])
    with pytest.raises(InputError, match="Sales!B3: the formula has no stored value"):
        read_sheets(path)


def test_a_workbook_reads_as_it_is_shown(tmp_path):
    path = workbook(tmp_path, S=[["Region", "City", "Share"], ["North", "Oslo", 0.07], [None, "Bergen", 0.5]])
    book = openpyxl.load_workbook(path)
    book["S"].merge_cells("A2:A3")
    book["S"]["C2"].number_format = book["S"]["C3"].number_format = "0%"
    book.save(path)
    assert read_sheets(path)[0].rows == [["North", "Oslo", "7%"], ["North", "Bergen", "50%"]]


def test_dates_that_lost_their_format_are_read_from_the_workbooks_epoch(tmp_path):
    rows = [["Due date", "Sales to date", "Date code"], [45292, 45292, 45292], [45323.5, 45323, 7], ["n/a", 45366, 8]]
    expected = [["2024-01-01", "45292", "45292"], ["2024-02-01 12:00:00", "45323", "7"], ["n/a", "45366", "8"]]
    assert read_sheets(written(tmp_path, "\n".join(",".join(map(str, row)) for row in rows)))[0].rows == expected
    path = workbook(tmp_path, S=rows)
    assert read_sheets(path)[0].rows == expected
    book = openpyxl.load_workbook(path)
    book.epoch = openpyxl.utils.datetime.MAC_EPOCH
    book.save(path)
    assert read_sheets(path)[0].rows[0][0] == "2028-01-02"


def test_a_damaged_workbook_is_an_error(tmp_path):
    with pytest.raises(InputError, match="XLSX"):
        read_sheets(written(tmp_path, "City,Sales", "book.xlsx"))


def test_width_is_limited():
    with pytest.raises(LimitError):
        sheet_from_rows(["x"] * 2001, [["1"]])


def test_bad_records_are_reported_and_the_rest_checked(tmp_path):
    written(tmp_path, "City,Sales\nOslo,1200.5\nLima,30\n")
    records = [
        {"id": 1, "statement": CLAIM, "table": "table.csv", "caption": None},
        {"statement": CLAIM},
        {"statement": CLAIM, "table": "missing.csv"},
        {"statement": CLAIM, "header": ["City", "Sales"], "rows": ["Oslo"]},
        {"id": "b", "statement": CLAIM, "header": ["City", "Sales"], "rows": [["Oslo", 900], ["Lima", 20]]},
    ]
    path = written(tmp_path, "\n".join(map(json.dumps, records)), "claims.jsonl")
    first, no_table, no_file, flat, last = verify_many(read_table_claims(path))
    assert [(first.id, first.label), (last.id, last.label)] == [(1, "supported"), ("b", "refuted")]
    assert "claims.jsonl:2: the record needs one table" in str(no_table)
    assert "no such file" in str(no_file)
    assert "claims.jsonl:4: row 1 is not a list" in str(flat)
