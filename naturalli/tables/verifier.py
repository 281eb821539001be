"""Checks statements against tables, in whatever form the tables come."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from naturalli.errors import InputError, LimitError, ModelError
from naturalli.formats.table_claims import TableClaim, table_claim_from
from naturalli.formats.table_files import Sheet, read_sheets, sheet_from_frame, sheet_from_rows
from naturalli.tables.analysis import Analysis
from naturalli.tables.judge import evidence
from naturalli.tables.linking import Linked
from naturalli.tables.model import Model
from naturalli.tables.ranker import VOTES, votes
from naturalli.tables.results import Verification
from naturalli.tables.table import Table
from naturalli.tables.verdict import Estimate, decide, verification
from naturalli.tables.words import tokenize

MAX_WORDS = 200
SYSTEMS = ("best", "programs", *VOTES, "network")
_WORD_OR_YEAR = re.compile(r"[^\W\d_]{3,}|(?<!\d)(?:19|20)\d\d(?!\d)")
Record = TableClaim | Mapping[str, Any] | InputError
ModelSource = Model | str | os.PathLike[str] | None


def load_tables(table: Any, sheet: str | None = None) -> list[Table]:
    """The typed table of a path, a pandas frame, or a header and rows; one for each sheet of a workbook."""
    if isinstance(table, str | os.PathLike):
        return [Table(each) for each in read_sheets(table, sheet)]
    if sheet is not None:
        raise InputError("only a workbook has sheets", "Leave out the sheet's name.")
    if isinstance(table, Table | Sheet):
        return [table if isinstance(table, Table) else Table(table)]
    if hasattr(table, "itertuples"):
        return [Table(sheet_from_frame(table))]
    if isinstance(table, Mapping) and table.keys() >= {"header", "rows"}:
        table = table["header"], table["rows"]
    if isinstance(table, tuple | list) and len(table) > 1:
        header, first, *rest = table
        nested = not rest and isinstance(first, list | tuple) and all(isinstance(row, list | tuple) for row in first)
        return [Table(sheet_from_rows(header, first if nested else [first, *rest]))]
    raise InputError(f"a {type(table).__name__} is not a table", "Give a path, a pandas frame or (header, rows).")


def verify(
    table: Any, statement: str, *, caption: str | None = None, sheet: str | None = None, model: ModelSource = None
) -> Verification:
    """Check a statement against a table.

    `table` is a path (CSV, TSV, TabFact's layout or xlsx), a pandas frame, or `(header, rows)`. `caption` says what
    the table is about, so that the statement may mention it. `sheet` picks a workbook's sheet; without it, the sheet
    that the statement links to best is used. `model` is a folder that `train` wrote.

    >>> verify((["City", "Sales"], [["Oslo", 12], ["Lima", 30]]), "Lima has higher sales than Oslo").label
    'supported'
    """
    return Verifier(model).check(load_tables(table, sheet), statement, caption)


def verify_many(claims: Iterable[Record], *, model: ModelSource = None) -> list[Verification | InputError]:
    """Check records in order: each a `TableClaim`, or a mapping with the fields of `naturalli verify --file`.

    A record that cannot be checked gives its error, and the rest go on.
    """
    return Verifier(model).verify(claims)


class Verifier:
    """A model, loaded once, and the system (one of SYSTEMS) that gives the probability."""

    def __init__(self, model: ModelSource = None, system: str = "best") -> None:
        if system not in SYSTEMS:
            raise InputError(f'there is no table system "{system}"', f"Choose from: {', '.join(SYSTEMS)}.")
        self.model, self.system = model if isinstance(model, Model) else Model.load(model), system
        if system == "network" and not self.model.about_network:
            raise ModelError("this model has no network", "Train it with network=true.", file=self.model.folder)

    def estimate(self, analysis: Analysis) -> Estimate:
        """By default the network is asked only where the programs give no label, and if it helped in training."""
        scores = self.model.ranker.score(analysis.features)
        if self.system == "network":
            probability = self.model.network.probability(analysis, scores)
        elif self.system in VOTES:
            probability = votes(analysis.features, scores)[self.system]
        else:
            probability = self.model.judge.probability(evidence(analysis.features, scores))
        label, doubt = decide(analysis, scores, probability)
        if doubt and self.system == "best" and self.model.about_network.get("blend"):
            probability = self.model.network.second_opinion(analysis, scores, probability)
        return Estimate(scores, probability, label, doubt)

    def check(self, tables: list[Table], statement: str, caption: str | None = None) -> Verification:
        """Check a statement against the table, or the workbook's sheet, that it links to best."""
        if not isinstance(statement, str) or not (size := len(tokenize(statement[: 100 * MAX_WORDS]))):
            raise InputError("the statement has no words", "Write the sentence to check.")
        if size > MAX_WORDS or len(statement) > 100 * MAX_WORDS:
            raise LimitError(f"the statement has more than {MAX_WORDS} words", "Check one sentence at a time.")
        best = tables if len(tables) == 1 else _best_sheets(tables, statement, caption)
        analyses = (Analysis(table, statement, _caption(table, caption)) for table in best)
        results = [verification(analysis, self.estimate(analysis)) for analysis in analyses]
        if len(best) > 1 and any(result.label != "unknown" for result in results):
            names, file = ", ".join(f'"{table.sheet.name}"' for table in best), best[0].sheet.file
            raise InputError(f"the statement fits the sheets {names} alike", "Pick one with --sheet.", file=file)
        return results[0]

    def verify(self, claims: Iterable[Record]) -> list[Verification | InputError]:
        """A verdict or an error for each record. A file is read once for a run of records that name it."""
        read = lru_cache(maxsize=8)(load_tables)
        results: list[Verification | InputError] = []
        for record in claims:
            try:
                if isinstance(record, InputError):
                    raise record
                claim = record if isinstance(record, TableClaim) else table_claim_from(record)
                load = read if isinstance(claim.table, str | os.PathLike) else load_tables
                result = self.check(load(claim.table, claim.sheet), claim.statement, claim.caption)
                results.append(replace(result, id=claim.id))
            except InputError as error:
                results.append(error)
        return results


def _caption(table: Table, caption: str | None) -> str:
    """The words and years of a file's name say what it is about too: the rows of books.csv are books."""
    named = _WORD_OR_YEAR.findall(Path(table.sheet.file or "").stem)
    return " ".join(filter(None, (caption, table.sheet.title, table.sheet.name, *named)))


def _best_sheets(tables: list[Table], statement: str, caption: str | None) -> list[Table]:
    def linked_words(table: Table) -> int:
        linked = Linked(table, statement, _caption(table, caption))
        cells = sum(mention.tokens for mention in linked.mentions if mention.matches)
        return ((cells | linked.named | linked.captioned) & ~linked.stop).bit_count()

    counts = [linked_words(table) for table in tables]
    return [table for table, count in zip(tables, counts, strict=True) if count == max(counts)]
