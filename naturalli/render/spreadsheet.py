"""Verdicts on claims, or on statements about a table, as CSV."""

import io
from collections.abc import Sequence

from naturalli.formats.delimited import write_csv
from naturalli.render.blocks import Data


def to_csv(results: Sequence[Data]) -> str:
    """A row for each result, of which there is at least one. No cell is a formula to a spreadsheet."""
    rows = [_claim(result) if "claim" in result else _statement(result) for result in results]
    stream = io.StringIO()
    write_csv([list(rows[0]), *(list(row.values()) for row in rows)], stream)
    return stream.getvalue()


def _claim(result: Data) -> dict[str, str]:
    return {
        "claim": result["claim"],
        "verdict": result["verdict"],
        "strict": "yes" if result["strict"] else "no",
        "score": f"{result['score']:.2f}",
        "evidence": "\n".join(f"{item['text']} [{item['source']}]" for item in result["evidence"]),
        "knowledge base": result["knowledge_base"],
    }


def _statement(result: Data) -> dict[str, str]:
    return {
        "statement": result["statement"],
        "label": result["label"],
        "probability": f"{result['probability']:.2f}",
        "reason": result["reason"] or "",
        "program": result["program"] or "",
    }
