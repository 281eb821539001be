import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from naturalli.formats.table_files import sheet_from_rows
from naturalli.tables.columns import DATES, TEXT, Column, to_indices
from naturalli.tables.table import Table
from naturalli.tables.values import Date, read_value
from naturalli.tables.words import tokenize


def keys(text):
    return [token.key for token in tokenize(text)]


@pytest.mark.parametrize(
    ("natural", "lemmatised"),
    [
        ("The Wildcats kept winning in four games", "the wildcat keep win in 4 game"),
        ("Twenty-five cities weren't ranked", "25 city not rank"),
        ("Müller's teams scored 1,200 and tied 3–1", "muller 's team score 1200 and tie 3 - 1"),
        ("The movies were cancelled", "the movie be cancel"),
    ],
)
def test_natural_and_lemmatised_wording_give_the_same_keys(natural, lemmatised):
    assert keys(natural) == keys(lemmatised)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,200", "35.5", "$4,000.25"], [1200, 35.5, 4000.25]),
        (["1.200,5", "3,25", "1.000"], [1200.5, 3.25, 1000]),
        (["27 , 1", "4 , 0"], [27.1, 4]),
        (["1 200", "1'300", "1,00,000"], [1200, 1300, 100000]),
        (["(1,200)", "−3", "- 4", "-$5"], [-1200, -3, -4, -5]),
        (["12%", "7.5 %"], [12, 7.5]),
        (["$1.2M", "3k", "2 million"], [1.2e6, 3000, 2e6]),
        (["500 mg", "2 g", "250 mg"], [500, 2000, 250]),
        (["1.5e-3", "2E+04"], [0.0015, 20000]),
        (["1:30", "0:45.5"], [90, 45.5]),
    ],
)
def test_numbers_as_people_write_them(cells, numbers):
    assert Column("Amount", cells, 0).numbers.tolist() == pytest.approx(numbers)


@pytest.mark.parametrize(
    "text", ["2024-03-25", "25/03/2024", "3/25/24", "25.03.2024", "March 25th, 2024", "25 Mar 2024", "25-Mar-24"]
)
def test_dates_in_common_spellings(text):
    assert read_value(text).date == Date(2024, 3, 25)


def test_a_column_settles_the_order_of_day_and_month():
    assert Column("Date", ["01/02/2024", "01/15/2024"], 0).value(0).date == Date(2024, 1, 2)
    assert Column("Date", ["01/02/2024", "15/01/2024"], 0).value(0).date == Date(2024, 2, 1)
    assert "01/02/2024" in Column("Date", ["01/02/2024", "03/04/2024"], 0).doubt


def test_a_season_without_years_runs_over_new_year():
    column = Column("Date", ["November 30", "December 31", "January 1"], 0)
    assert column.kind == DATES
    assert column.numbers[2] - column.numbers[1] == 1


def test_codes_are_not_amounts():
    assert Column("Patient", ["P1", "P2", "P10"], 0).kind == TEXT
    assert Column("Order ID", ["17", "4", "90"], 0).role == "serial"


@pytest.mark.parametrize(("literal", "rows"), [("West", [0, 2]), ("North West", [1]), ("North", [1]), ("1", [])])
def test_a_whole_cell_or_list_item_wins_over_part_of_one(literal, rows):
    column = Column("Region", ["West", "North West", "East, West", "Zone 10"], 0)
    assert to_indices(column.where("eq", literal)).tolist() == rows


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ([["A", 1], ["B", 2], ["Total", 3]], ["A", "B"]),
        ([["A", 1], ["B", 2], ["North total", 3], ["C", 4], ["Subtotal", 4], ["Grand total", 7]], ["A", "B", "C"]),
        ([["A", 1], ["B", 3], ["Total", 4], ["Average", 2]], ["A", "B"]),
        ([["Shell", 5], ["Total", 9], ["BP", 7]], ["Shell", "Total", "BP"]),
        ([["Alien", 5], ["Heat", 6], ["Total Recall", 9]], ["Alien", "Heat", "Total Recall"]),
        ([["A", 1], ["Name", "Sum"], ["B", 2]], ["A", "B"]),
    ],
)
def test_summary_rows_and_repeated_headers_are_set_aside(rows, kept):
    table = Table(sheet_from_rows(["Name", "Sum"], rows))
    assert [table.sheet.rows[place][0] for place in table.places] == kept


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text("0123456789.,:-/ %$()²٣eMayk", max_size=12), min_size=1, max_size=5))
def test_any_cells_make_a_column(cells):
    column = Column("X", cells, 0)
    assert all(len(each.numbers) == len(cells) for each in (column, *column.views()))
