import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from naturalli import verify_batch
from naturalli.errors import InputError, LimitError
from naturalli.tables import Verifier, load_tables, verify
from naturalli.tables.analysis import Analysis
from naturalli.tables.audit import objection
from naturalli.tables.executor import Executor
from naturalli.tables.programs import parse, write

ROOT = Path(__file__).parents[2]
CASES = ROOT / "benchmarks" / "tables_cases"


def test_the_papers_example():
    result = verify(ROOT / "examples" / "results.csv", "4 of the 5 games were in the South American Championship")
    assert result.label == "supported"
    assert result.probability > 0.5
    assert [cell.reference for cell in result.cells] == ["E2", "E3", "E4", "E5"]
    assert "Competition is South American Championship" in result.english
    assert result.steps[-1].value is True
    assert {"id", "label", "probability", "program", "cells"} <= json.loads(json.dumps(result.to_dict())).keys()


@pytest.mark.parametrize(
    ("statement", "explanation"),
    [
        ("There are five teams", "the count is 4, not 5"),
        ("West has 24 points", "Points is 30, not 24"),
        ("The total number of points is 176", "the sum is 88, not 176"),
        ("Rovers have the most wins", "Team is West, not Rovers"),
        ("All teams have more than 5 wins", "in 3 of 4 rows"),
    ],
)
def test_a_refutation_gives_the_actual_value(league, statement, explanation):
    result = verify(league, statement)
    assert result.label == "refuted"
    assert explanation in result.explanation
    assert Executor(league).truth(parse(result.program)) is False


@pytest.mark.parametrize(
    ("statement", "unlinked"),
    [
        ("Wanderers have 30 points", ["Wanderers"]),
        ("West has 30 penalties", ["penalties"]),
        ("West allegedly has 30 points", ["allegedly"]),
        ("Bananas are yellow", ["Bananas", "yellow"]),
    ],
)
def test_words_that_no_program_accounts_for_make_it_unknown(league, statement, unlinked):
    result = verify(league, statement)
    assert (result.label, result.unlinked) == ("unknown", unlinked)
    assert result.reason
    assert 0 < result.probability < 1


@pytest.mark.parametrize(
    ("rows", "statement"),
    [
        ([["Louis", 5], ["Ann", 7]], "Louise has a score of 5"),
        ([["Ann Smith", 5], ["Bo Smith", 7]], "Smith has a score of 5"),
        ([["Ann", "<5"], ["Bo", 7]], "Ann has a score of 5"),
        ([["Ann", 4.9], ["Bo", 7]], "Ann has a score of 5"),
        ([["Ann", None], ["Bo", 7], ["Cy", 8]], "Everyone has a score above 5"),
        ([["Ann", 5], ["Ann", 3], ["Bo", 7]], "Ann has a score of 5"),
    ],
)
def test_what_the_cells_cannot_settle_is_unknown(rows, statement):
    assert verify((["Name", "Score"], rows), statement).label == "unknown"


@pytest.mark.parametrize("boxes", [[0, 2, 4, 1, 3], ["box", "bag", "box", "bag", "box"]])
@pytest.mark.parametrize(
    ("statement", "wrong"), [("Cy placed the largest order", "refuted"), ("No order was above £2,000", "supported")]
)
def test_the_size_of_an_order_is_neither_its_number_nor_a_count(statement, wrong, boxes):
    orders = [("Al", "£1200"), ("Bo", "£450"), ("Al", "£800"), ("Cy", "£2300"), ("Di", "£99")]
    table = ["Order", "Customer", "Amount", "Boxes"], [[1001 + n, *order, boxes[n]] for n, order in enumerate(orders)]
    assert verify(table, statement).label != wrong


def test_no_wrong_label_on_everyday_tables():
    verifier, right = Verifier(), {"true": "supported", "false": "refuted", "neither": "unknown"}
    with open(CASES / "development.tsv", encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    labels = [verifier.check(load_tables(CASES / case["table"]), case["statement"]).label for case in cases]
    assert [
        c["statement"] for c, label in zip(cases, labels, strict=True) if label not in ("unknown", right[c["truth"]])
    ] == []
    assert labels.count("unknown") < 0.35 * len(labels)


def test_a_large_table_is_checked_whole():
    rows = [[f"Item {n}", "North" if n < 19_999 else "South", n % 7] for n in range(20_000)]
    result = verify((["Item", "Region", "Sales"], rows), "All items are in the North region")
    assert (result.label, result.cells_read, len(result.cells), len(result.table.rows)) == ("refuted", 20_000, 200, 30)


def test_bad_arguments(league):
    with pytest.raises(InputError, match="no words"):
        verify(league, " ?! ")
    with pytest.raises(LimitError):
        verify(league, "West and " * 200)
    with pytest.raises(InputError, match="not a table"):
        verify(42, "West has 30 points")
    with pytest.raises(InputError, match="ranking"):
        Verifier(system="oracle")


def test_html_escapes_the_users_text(league):
    assert "<script>" not in verify(league, "West has 30 <script> points")._repr_html_()


WORDS = [
    "9" * 400,
    "West",
    "Rovers",
    "Oslo",
    "Lima",
    "points",
    "wins",
    "losses",
    "founded",
    "score",
    "0",
    "1",
    "2",
    "24",
    "1901",
    "3-1",
    "March",
    "50%",
    "half",
    "twice",
    "second",
    "first",
    "not",
    "no",
    "neither",
    "all",
    "only",
    "most",
    "than",
    "more",
    "less",
    "highest",
    "lowest",
    "same",
    "different",
    "total",
    "average",
    "between",
    "from",
    "to",
    "and",
    "or",
    "while",
    "of",
    "the",
    "rose",
    "difference",
    "about",
    "times",
    "top",
    "range",
    "million",
    "1:30",
    "-4",
    "$5",
    "kg",
    "days",
    "1e999",
    "1950s",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=14))
def test_any_words_get_a_verdict_that_its_program_bears_out(league, words):
    result = verify(league, " ".join(words))
    assert 0 <= result.probability <= 1
    if result.label != "unknown":
        assert Executor(league).truth(parse(result.program)) is (result.label == "supported")
        assert (result.probability > 0.5) is (result.label == "supported")


def test_checking_loads_no_heavy_library():
    code = (
        "import sys, naturalli.tables as t; t.verify((['a', 'b'], [['x', 1]]), 'x has 1 b');"
        "assert not {'torch', 'spacy', 'scipy', 'lightgbm', 'onnxruntime', 'pandas'} & sys.modules.keys()"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize(
    ("table", "statement", "label"),
    [
        ("jobs", "No job cost more than €200.", "supported"),
        ("jobs", "Karl worked 3.5 hours in total.", "supported"),
        ("jobs", "Two jobs are unpaid.", "supported"),
        ("jobs", "Each technician did six jobs.", "refuted"),
        ("menu", "Nothing costs more than £25.", "supported"),
    ],
)
def test_everyday_wording_gets_a_label(table, statement, label):
    assert verify(CASES / f"{table}.csv", statement).label == label


@pytest.mark.parametrize(
    ("table", "statement", "truth"),
    [
        ("jobs", "All of Karl's jobs were paid.", True),
        ("jobs", "Tom never worked for Brandt.", False),
        ("loans", "Only York has active loans.", False),
        ("loans", "L4 runs for five years.", True),
        ("menu", "The apple crumble contains only gluten.", False),
        ("menu", "The cheapest main is the lentil curry.", True),
        ("shipments", "S-11 came from Hamburg.", None),
        ("planets", "Two planets have no moons.", True),
        ("tasks", "Three tasks are due by 10 May.", True),
    ],
)
def test_no_misreading_passes_the_audit_however_it_is_ranked(table, statement, truth):
    analysis = Analysis(load_tables(CASES / f"{table}.csv")[0], statement, table)
    wrong = [candidate.claim for candidate in analysis.candidates if candidate.result is not truth]
    assert wrong
    assert [write(c.program) for c in wrong if not objection(analysis.linked, analysis.executor, c)] == []


def test_a_step_quotes_the_steps_within_it(league):
    *inner, whole = verify(league, "There are four teams").steps
    assert inner
    assert all(step.english in whole.english for step in inner)


ORDERS = {
    "header": ["Order", "Customer", "Ordered", "Shipped", "Total"],
    "rows": [
        ["1001", "Acme", "2024-05-28", "2024-06-02", "$120.50"],
        ["1002", "Bolt", "2024-06-03", "2024-06-05", "$40.00"],
        ["1003", "Acme", "2024-06-10", "", "$900.00"],
        ["1004", "Crane", "2024-07-02", "", "$75.00"],
    ],
}


@pytest.mark.parametrize(
    ("statement", "labels"),
    [
        ("Order 1003 had the highest total.", {"supported"}),
        ("Order 1002 had the highest total.", {"refuted"}),
        ("Three orders have not been shipped.", {"refuted", "unknown"}),
        ("Orders from Acme have a total of $900.", {"refuted", "unknown"}),
        ("Four orders were shipped.", {"refuted"}),
        ("Two orders were shipped.", {"supported"}),
        ("Order 1004 was shipped.", {"refuted"}),
    ],
)
def test_numbered_rows_and_dates_that_are_left_blank(statement, labels):
    (result,) = verify_batch([ORDERS | {"statement": statement}])
    assert result.label in labels


STAFF = {
    "header": ["Name", "Team", "Left", "Remote"],
    "rows": [
        ["Ann Lee", "Sales", "", "no"],
        ["Ben Ode", "Sales", "2023-02-01", "yes"],
        ["Cy Park", "IT", "", "yes"],
        ["Di Roy", "IT", "", "no"],
    ],
}


@pytest.mark.parametrize(
    "statement",
    [
        "Nobody in IT works remotely.",
        "Nobody is remote.",
        "IT staff never work remotely.",
        "There are no remote employees in IT.",
        "Ben Ode still works in Sales.",
    ],
)
def test_one_fitting_row_supports_no_denial_of_all_and_nothing_that_has_ended(statement):
    (result,) = verify_batch([STAFF | {"statement": statement}])
    assert result.label != "supported"
