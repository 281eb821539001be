"""What `verify` returns."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from naturalli.render import Drawn

Label = Literal["supported", "refuted", "unknown"]


@dataclass(frozen=True)
class CellRead:
    reference: str  # as a spreadsheet names it: B7, or Sales!B7
    row: int  # among the rows below the header, from 0
    column: str
    value: str


@dataclass(frozen=True)
class Step:
    program: str
    english: str
    value: str | bool | None  # None if the step is undefined on the table


@dataclass(frozen=True)
class ExcerptRow:
    row: int
    line: int  # its number in a spreadsheet
    cells: list[str]


@dataclass(frozen=True)
class Excerpt:
    """Enough of the table to draw the verdict: the rows that were read, then the first others."""

    name: str
    header: list[str]
    rows: list[ExcerptRow]
    total_rows: int


@dataclass(frozen=True, repr=False)
class Verification(Drawn):
    """A verdict on a statement.

    `label` is what may be relied on. `probability`, that the statement is true, is a best guess and is always there.
    With `unknown`, the program is only the likeliest reading.
    """

    statement: str
    label: Label
    probability: float
    program: str | None = None
    english: str | None = None
    result: bool | None = None
    explanation: str | None = None  # what the table says: "the count is 4, not 5"
    reason: str | None = None  # why the label is `unknown`
    unlinked: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    cells: list[CellRead] = field(default_factory=list)  # the first 200 that the program read
    cells_read: int = 0
    sheet: str | None = None
    table: Excerpt | None = None
    id: object = None

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id} | asdict(self)

    def __repr__(self) -> str:
        return f"<{self.label} (p={self.probability:.2f}): {self.reason or self.explanation}>"
