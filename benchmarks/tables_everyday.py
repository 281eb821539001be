"""Verdicts on model-written, model-labelled statements about everyday spreadsheets.

A statement is true, false, or neither: the table cannot settle it, so only "unknown" is right. The product was
developed against development.tsv. The tables and statements of held_out.tsv were written apart, and scored last.

python -m benchmarks.tables_everyday
"""

import argparse
import csv
import json
from pathlib import Path

from naturalli.tables.verifier import Verifier, load_tables

CASES = Path(__file__).parent / "tables_cases"
LABELS = {"true": "supported", "false": "refuted", "neither": "unknown"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path)
    verifier = Verifier(parser.parse_args().model)
    for name in ("development", "held_out"):
        with open(CASES / f"{name}.tsv", encoding="utf-8") as file:
            cases = list(csv.DictReader(file, delimiter="\t"))
        pairs = [(c["truth"], verifier.check(load_tables(CASES / c["table"]), c["statement"])) for c in cases]
        settled = [(truth, result) for truth, result in pairs if truth != "neither"]
        figures = {
            "true_or_false": len(settled),
            "right_by_probability": sum((result.probability >= 0.5) == (truth == "true") for truth, result in settled),
            "labelled": sum(result.label != "unknown" for _, result in settled),
            "neither": len(pairs) - len(settled),
            "wrong_labels": [
                f"{result.statement} ({truth}: {result.label})"
                for truth, result in pairs
                if result.label not in ("unknown", LABELS[truth])
            ],
        }
        print(name, json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
