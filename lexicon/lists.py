"""Read the editable word lists in this folder."""

from collections.abc import Iterator
from pathlib import Path

from naturalli.errors import InputError
from naturalli.lexicon.lexicon import table_rows
from naturalli.lexicon.links import PARTS_OF_SPEECH

FOLDER = Path(__file__).parent


def rows(pattern: str, columns: int) -> Iterator[tuple[str, ...]]:
    """The rows of the lists that match a pattern. Each starts with a part of speech."""
    for path in sorted(FOLDER.glob(pattern)):
        for row in table_rows(path.read_text("utf-8")):
            if len(row) != columns or row[0] not in PARTS_OF_SPEECH:
                mend = f"Write {columns} columns with tabs between them, the first being n, v, a or r."
                raise InputError(f'cannot read the row "{" ".join(row)}"', mend, file=path)
            yield row


def items(cell: str) -> list[str]:
    """The comma-separated items of a cell; "-" is none."""
    return [] if cell == "-" else [item.strip() for item in cell.split(",")]
