"""Verdicts on claims, or on statements about a table, as CSV."""

import io
from collections.abc import Sequence

from naturalli.formats.delimited import write_csv
from naturalli.render.blocks import Data

Row = dict[str, str]


def row_of(result: Data) -> Row:
    """The result's cells, by the names of their columns."""
    return {"id": str(result["id"])} | (_claim(result) if "claim" in result else _statement(result))


def to_csv(rows: Sequence[Row]) -> str:
    """The rows, of which there is at least one, under a header. No cell is a formula to a spreadsheet."""
    stream = io.StringIO()
    write_csv([list(rows[0]), *(list(row.values()) for row in rows)], stream)
    return stream.getvalue()


def _claim(result: Data) -> Row:
    return {
        "claim": result["claim"],
        "verdict": result["verdict"],
        "strict": "yes" if result["strict"] else "no",
        "score": f"{result['score']:.2f}",
        "reason": result["reason"] or "",
        "evidence": "\n".join(f"{item['text']} [{item['source']}]" for item in result["evidence"]),
        "knowledge base": result["knowledge_base"],
    }


def _statement(result: Data) -> Row:
    return {
        "statement": result["statement"],
        "label": result["label"],
        "probability": f"{result['probability']:.2f}",
        "reason": result["reason"] or result["explanation"] or "",
        "cells": " ".join(cell["reference"] for cell in result["cells"]),
        "program": result["program"] or "",
    }
