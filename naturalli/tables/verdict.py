"""From ranked programs to a label, with the program, its steps and the cells that it read."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import numpy as np

from naturalli.errors import InputError
from naturalli.formats.table_files import Sheet
from naturalli.tables import english
from naturalli.tables.accounting import unaccounted, unlinked_words
from naturalli.tables.analysis import Analysis
from naturalli.tables.audit import Objection, columns_read, objection
from naturalli.tables.executor import COLUMN, FUNCTIONS, ROWS, Executor, Undefined
from naturalli.tables.features import GUESSES
from naturalli.tables.programs import Program, calls, family, write
from naturalli.tables.ranker import Scores
from naturalli.tables.results import CellRead, Excerpt, ExcerptRow, Label, Verification
from naturalli.tables.synthesis import Candidate

MAX_CELLS = 200
EXCERPT_ROWS = 30
MIN_CONFIDENCE = 0.6  # the probability must lean this far to the program's result
MAX_RIVALS = 0.4  # the weight of other whole readings with the opposite result, against that of the top one
SURE = 0.9  # above this probability, a true top program need only outweigh them


class Estimate(NamedTuple):
    scores: Scores
    probability: float  # that the statement is true
    label: Label
    doubt: Objection | None  # why the label is "unknown"


def decide(analysis: Analysis, scores: Scores, probability: float) -> tuple[Label, Objection | None]:
    """Only the top program is ever considered."""
    if not analysis.candidates:
        unlinked = unlinked_words(analysis.linked, None)
        return "unknown", Objection("no program fits the statement", unlinked)
    top = analysis.ranked(scores)[0]
    if found := objection(analysis.linked, analysis.executor, top.claim):
        return "unknown", found
    if _rival_weight(analysis, scores, top) > (1 if top.result and probability > SURE else MAX_RIVALS):
        return "unknown", Objection("the statement can be read in ways that give different results")
    if (probability if top.result else 1 - probability) < MIN_CONFIDENCE:
        return "unknown", Objection("the likeliest program may not be what the statement means")
    return "supported" if top.result else "refuted", None


def _rival_weight(analysis: Analysis, scores: Scores, top: Candidate) -> float:
    fit = scores.fit[:-GUESSES]
    weights = np.exp(fit - fit.max())
    return sum(
        weight
        for candidate, weight in zip(analysis.candidates, weights, strict=True)
        if weight > 0.01 and candidate.result is (not top.result) and not unaccounted(analysis.linked, candidate.claim)
    )


def verification(analysis: Analysis, estimate: Estimate) -> Verification:
    executor, statement, sheet = analysis.executor, analysis.linked.statement, analysis.linked.table.sheet
    scores, probability, label, doubt = estimate
    reason, unlinked = (doubt.reason, list(doubt.unlinked)) if doubt else (None, [])
    if not analysis.candidates:
        name, table = sheet.name or None, _excerpt(sheet, [])
        return Verification(statement, label, probability, reason=reason, unlinked=unlinked, sheet=name, table=table)
    top = analysis.ranked(scores)[0]
    program = top.claim.program
    for column in columns_read(executor, program):
        if column.doubt:
            mend = "Write dates as 2024-02-01, and numbers without thousands separators."
            raise InputError(f'in the column "{column.name}", {column.doubt}', mend, file=sheet.file)
    cells, total = _cells(executor, program)
    return Verification(
        statement,
        label,
        probability,
        write(program),
        english.in_english(program),
        top.result,
        None if top.result is None else english.finding(executor, program),
        reason,
        unlinked,
        english.steps(executor, program),
        cells,
        total,
        sheet.name or None,
        _excerpt(sheet, cells),
    )


def _excerpt(sheet: Sheet, cells: list[CellRead]) -> Excerpt:
    wanted = dict.fromkeys([*(cell.row for cell in cells), *range(min(len(sheet.rows), EXCERPT_ROWS))])
    rows = [ExcerptRow(row, sheet.lines[row], sheet.rows[row]) for row in sorted(list(wanted)[:EXCERPT_ROWS])]
    return Excerpt(sheet.name or Path(sheet.file or "").name, sheet.header, rows, len(sheet.rows))


def touched(executor: Executor, program: Program) -> dict[int, int]:
    """For each column by index, the rows whose cells decide the program's result."""
    table = executor.table
    found: dict[int, int] = {}
    for call in calls(program):
        function = FUNCTIONS[call[0]]
        for name, kind in zip(call[1:], function.takes, strict=True):
            column = table.column(name) if kind == COLUMN else None
            if column is None or column is table.order:
                continue
            try:
                rows = executor.value(call if family(call[0])[0] == "filter" else call[1], ROWS)
                if family(call[0])[0] == "any" and rows.bit_count() > 1:
                    rows = executor.value((call[0].replace("any", "filter"), *call[1:])) or rows
            except Undefined:
                continue
            found[column.index] = found.get(column.index, 0) | rows
    return found


def _cells(executor: Executor, program: Program) -> tuple[list[CellRead], int]:
    table, read = executor.table, touched(executor, program)
    sheet = table.sheet
    places = sorted((table.places[row], at) for at, rows in read.items() for row in table.indices(rows)[:MAX_CELLS])
    cells = [
        CellRead(sheet.reference(row, at), row, sheet.header[at], sheet.rows[row][at]) for row, at in places[:MAX_CELLS]
    ]
    return cells, sum(rows.bit_count() for rows in read.values())
