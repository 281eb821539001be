"""Statements about tables, in batches."""

from dataclasses import replace
from typing import Any

from naturalli.api.batches import Batch, records, results
from naturalli.api.texts import texts_of
from naturalli.errors import InputError
from naturalli.formats.records import Claim
from naturalli.formats.table_claims import TableClaim, read_table_claims, table_claim_from
from naturalli.formats.table_files import Sheet
from naturalli.formats.text import Source
from naturalli.tables.results import Verification
from naturalli.tables.table import Table
from naturalli.tables.verifier import Verifier, load_tables


def verify(
    table: Any,
    statement: str,
    *,
    caption: str | None = None,
    sheet: str | None = None,
    system: str = "best",
    model: Source | None = None,
) -> Verification:
    """Check a statement against a table: a path, a pandas frame, or ``(header, rows)``.

    ``caption`` says what the table is about. ``sheet`` picks a workbook's sheet, which is otherwise the best match.
    """
    return Verifier(model, system).check(load_tables(table, sheet), statement, caption)


def verify_batch(
    statements: Batch,
    table: Any = None,
    *,
    caption: str | None = None,
    sheet: str | None = None,
    system: str = "best",
    model: Source | None = None,
) -> list[Verification | InputError]:
    """``verify`` for statements about ``table``, which is read once, or else for records that each have a table.

    ``statements`` is a list or a file. ``caption`` and ``sheet`` serve the records that give none.
    """
    verifier = Verifier(model, system)
    if table is None:
        claims = records(statements, read_table_claims, _claim)
        return results(verifier.verify, (_with_defaults(claim, caption, sheet) for claim in claims))
    is_sheets = isinstance(table, list) and bool(table) and isinstance(table[0], Sheet)
    tables = list(map(Table, table)) if is_sheets else load_tables(table, sheet)

    def check(text: Claim) -> Verification | InputError:
        try:
            return replace(verifier.check(tables, text.text, caption), id=text.id)
        except InputError as error:
            return error

    return results(lambda texts: list(map(check, texts)), texts_of(statements, "statement"))


def _claim(item: object, position: int) -> TableClaim:
    claim = item if isinstance(item, TableClaim) else table_claim_from(item)
    return replace(claim, id=str(position)) if claim.id is None else claim


def _with_defaults(claim: TableClaim | InputError, caption: str | None, sheet: str | None) -> TableClaim | InputError:
    if isinstance(claim, InputError):
        return claim
    return replace(claim, caption=claim.caption or caption, sheet=claim.sheet or sheet)
