"""Statements a second against one BERT-base pass over the linearised table, on one core; and a large table.

Needs the network extra. Times are CPU time. Each statement's table is read and typed afresh.

python -m benchmarks.tables_speed --data FOLDER
"""

import argparse
import json
import random
import tempfile
import time
from pathlib import Path

from naturalli.formats.table_files import Sheet
from naturalli.formats.table_tabfact import TabFact
from naturalli.tables.table import Table
from naturalli.tables.verifier import Verifier, verify

BERT = "google-bert/bert-base-uncased"
ROWS = 100_000


def linearised(sheet: Sheet) -> str:
    """Table-BERT's horizontal template."""
    rows = (" ; ".join(map(" is ".join, zip(sheet.header, row, strict=True))) for row in sheet.rows)
    return " ".join(f"row {number} is : {row} ." for number, row in enumerate(rows, 1))


def bert_rate(cases: list[tuple[Sheet, str, str]]) -> float:
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(1)
    tokenizer, model = AutoTokenizer.from_pretrained(BERT), AutoModel.from_pretrained(BERT).eval()
    inputs = [
        tokenizer(statement, linearised(sheet), truncation=True, max_length=512, return_tensors="pt")
        for sheet, statement, _ in cases
    ]
    with torch.inference_mode():
        model(**inputs[0])
        started = time.process_time()
        for each in inputs:
            model(**each)
    return len(cases) / (time.process_time() - started)


def our_rate(cases: list[tuple[Sheet, str, str]], system: str) -> float:
    verifier = Verifier(system=system)
    started = time.process_time()
    for sheet, statement, caption in cases:
        verifier.check([Table(sheet)], statement, caption)
    return len(cases) / (time.process_time() - started)


def large_table_seconds() -> float:
    rng = random.Random(0)
    lines = ["Order,Date,Customer,Region,Amount,Quantity"]
    for order in range(ROWS):
        date = f"{rng.randint(2020, 2023)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
        region, amount = rng.choice(("North", "South", "West")), f'"${rng.uniform(1, 5000):,.2f}"'
        lines.append(f"{order},{date},Customer {rng.randrange(ROWS // 5)},{region},{amount},{rng.randint(1, 50)}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "orders.csv")
        path.write_text("\n".join(lines), encoding="utf-8")
        started = time.process_time()
        verify(path, "In 2021 the total amount in the West was over 1 million")
        return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--statements", type=int, default=60)
    options = parser.parse_args()
    data = TabFact(options.data)
    examples = random.Random(0).sample(data.examples("val_examples"), options.statements)
    cases = [(data.sheet(example.table_id), example.statement, example.caption) for example in examples]
    rates = {system: our_rate(cases, system) for system in ("best", "programs", "network")} | {"bert": bert_rate(cases)}
    figures = {name: {"per_second": rate, "times_bert": rate / rates["bert"]} for name, rate in rates.items()}
    print(json.dumps(figures | {f"seconds for {ROWS:,} rows": large_table_seconds()}, indent=1))


if __name__ == "__main__":
    main()
