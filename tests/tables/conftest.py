import json

import pytest

from naturalli.formats.table_files import sheet_from_rows
from naturalli.tables.drills import drills
from naturalli.tables.table import Table


@pytest.fixture(scope="session")
def league():
    header = ["Team", "City", "Points", "Wins", "Losses", "Founded", "Last match", "Score"]
    rows = [
        ["West", "Oslo", 30, 9, 1, 1901, "2 March 2024", "3-1"],
        ["North West", "Oslo", 24, 7, 3, 1950, "9 March 2024", "0-2"],
        ["Rovers", "Lima", 24, 7, 2, 1888, "1 April 2024", "2-2"],
        ["United", "Pune", 10, 3, 6, 1975, "28 December 2023", "1-0"],
        ["Total", "", 88, 26, 12, "", "", ""],
    ]
    return Table(sheet_from_rows(header, rows))


@pytest.fixture(scope="session")
def tabfact(tmp_path_factory):
    """A small data set in TabFact's official layout."""
    root = tmp_path_factory.mktemp("tabfact")
    (root / "data" / "all_csv").mkdir(parents=True)
    (root / "tokenized_data").mkdir()
    for split, count in (("train", 500), ("val", 100)):
        ids, examples = {}, {}
        for table, statement, _, truth in drills(count, seed=count):
            table_id = ids.setdefault(table, f"{split}-{len(ids)}.html.csv")
            lines = ["#".join(row) for row in (table.sheet.header, *table.sheet.rows)]
            (root / "data" / "all_csv" / table_id).write_text("\r\n".join(lines).lower(), encoding="utf-8")
            statements, labels, _ = examples.setdefault(table_id, [[], [], "none"])
            statements.append(statement.lower())
            labels.append(int(truth))
        (root / "tokenized_data" / f"{split}_examples.json").write_text(json.dumps(examples))
    (root / "data" / "simple_ids.json").write_text(json.dumps(list(examples)[:4]))
    return root
