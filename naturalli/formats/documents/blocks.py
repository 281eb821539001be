"""The parts of a document, in terms common to all formats."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, pairwise

from naturalli.errors import LimitError

MAX_NESTING = 200
"""Elements, lists or quotations inside one another."""
MINOR_HEADING = 7
"""The level of a heading that is known only by its looks, such as a line in bold."""


class Kind(Enum):
    """What a block is."""

    HEADING = auto()
    TEXT = auto()
    ITEM = auto()
    ROW = auto()
    SKIP = auto()
    END = auto()
    """Closes the lists, and the headings of its level and below."""


@dataclass(slots=True)
class Block:
    """A heading, paragraph, list item or table row."""

    kind: Kind
    text: str = ""
    line: int | None = None
    page: int | None = None
    level: int = 0
    """A heading's rank, from 1; for an item, any number that grows with its depth."""
    marker: str = ""
    """An item's bullet, number or letter."""
    breaks: tuple[int, ...] = ()
    continues: bool = False
    cells: tuple[tuple[str, str], ...] = ()
    """A row's cells, each after its column's name."""
    reason: str = ""
    """Why it is skipped."""


def marker_rank(marker: str) -> int:
    """Among items that are indented alike, letters and bullets go under numbers, and bullets under letters."""
    first = marker.lstrip("(")[:1]
    return 0 if first.isdigit() else 1 if first.isalpha() else 2


def with_letters(blocks: Iterable[Block]) -> Iterator[Block]:
    """Make items of paragraphs that start "A.", "B." and so on. One such paragraph alone may start with a name."""
    expected = ""
    for block, following in pairwise(chain(blocks, [Block(Kind.END)])):
        start = block.text[:3]
        if block.kind is Kind.TEXT and start[1:] == ". ":
            after = f"{chr(ord(start[0]) + 1)}. "
            if start == expected or (start[0] in "Aa" and following.text.startswith(after)):
                block.kind, block.marker, block.text, expected = Kind.ITEM, start[:2], block.text[3:], after
                block.level = 100 + marker_rank(start)
        elif block.kind is not Kind.SKIP:
            expected = ""
        yield block


def skip(reason: str, text: str, line: int | None = None, page: int | None = None) -> Block:
    """A block that states no fact."""
    return Block(Kind.SKIP, " ".join(text.split()), line, page, reason=reason)


def row(header: Sequence[str], cells: Sequence[str], line: int | None = None, page: int | None = None) -> Block:
    """A table's row. ``header`` is empty where the table has none."""
    names = header if len(header) == len(cells) else [""] * len(cells)
    return Block(Kind.ROW, " | ".join(cells), line, page, cells=tuple(zip(names, cells, strict=True)))


def too_deep(file: str, line: int | None) -> LimitError:
    """The refusal of markup past ``MAX_NESTING``."""
    return LimitError(f"the markup is nested more than {MAX_NESTING} deep", "Flatten it.", file=file, place=line)
