"""Blocks as lines for a terminal. Colour only adds to what the characters already say."""

import os
from collections.abc import Iterable, Iterator
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from naturalli.render.blocks import Arcs, Block, Grid, Group, Line, Parse, Span, line, muted, printable

_STYLES = {
    "strong": "bold",
    "muted": "dim",
    "good": "bold green",
    "bad": "bold red",
    "warn": "yellow",
    "changed": "bold cyan",
    "lit": "bold cyan",
    "mark": "magenta",
    "code": "cyan",
}
_INDENT = "  "


class Terminal:
    """Writes pictures to a stream: wrapped and in colour on a terminal, and as plain whole lines elsewhere."""

    def __init__(self, stream: TextIO, arcs: bool = False, unfolded: bool = False) -> None:
        self._stream, self._arcs, self._unfolded = stream, arcs, unfolded
        self._console = Console(file=stream, color_system=None if os.environ.get("NO_COLOR") else "auto")

    def draw(self, blocks: Iterable[Block]) -> None:
        rows = self._rows(blocks, "")
        if not self._console.is_terminal:
            self._stream.writelines(f"{indent}{''.join(map(_plain, spans))}".rstrip() + "\n" for indent, spans in rows)
            return
        for indent, spans in rows:
            text = Text.assemble(*((_plain(span), _STYLES.get(span.style, "")) for span in spans))
            for number, part in enumerate(text.wrap(self._console, max(self._console.width - len(indent) - 2, 20))):
                part.rstrip()
                self._console.print(Text(indent + _INDENT * bool(number)) + part, soft_wrap=True)

    def _rows(self, blocks: Iterable[Block], indent: str) -> Iterator[tuple[str, Line]]:
        for block in blocks:
            if isinstance(block, Group):
                yield indent, block.head
                yield from self._rows(
                    () if block.open is False and not self._unfolded else block.body, indent + _INDENT
                )
            elif isinstance(block, Grid):
                yield from ((indent, row) for row in _grid(block))
            elif isinstance(block, Arcs):
                parses = block.parses if self._arcs else ()
                yield from ((indent, row) for parse in parses for row in _branches(parse, -1, ""))
            else:
                yield indent, block


def _plain(span: Span) -> str:
    text = printable(span.text)
    return f"[{text}]" if span.style in ("changed", "lit") else text


def _grid(grid: Grid) -> Iterator[Line]:
    rows = [list(map(muted, grid.header)), *grid.rows]
    sizes = [[cell_len(_plain(cell)) for cell in row] for row in rows]
    widths = [max(column) for column in zip(*sizes, strict=True)]
    for row, used in zip(rows, sizes, strict=True):
        cells = zip(row, widths, used, strict=True)
        yield line(*((cell, Span(" " * (width - size + 2))) for cell, width, size in cells))


def _branches(parse: Parse, head: int, stem: str) -> Iterator[Line]:
    below = [index for index, above in enumerate(parse.heads) if above == head]
    for index in below:
        fork, trunk = ("", "") if head < 0 else ("└─ ", "   ") if index == below[-1] else ("├─ ", "│  ")
        yield line(muted(f"{stem}{fork}{parse.labels[index]} "), parse.words[index])
        yield from _branches(parse, index, stem + trunk)
