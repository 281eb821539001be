"""Blocks as HTML that needs no script and loads nothing. All text is escaped here, and only here."""

from collections.abc import Iterable
from functools import cache
from html import escape
from itertools import accumulate
from pathlib import Path

from naturalli.render.blocks import Arcs, Block, Data, Grid, Group, Line, Parse, Span
from naturalli.render.pictures import picture

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_CHARACTER, _GAP, _LEVEL = 8.5, 26, 22  # in pixels


@cache
def style_sheet() -> str:
    return Path(__file__).with_name("picture.css").read_text(encoding="utf-8")


def fragment(blocks: Iterable[Block]) -> str:
    """One picture, for a page that has the style sheet."""
    return f'<section class="naturalli">{_blocks(blocks)}</section>'


def embedded(result: Data) -> str:
    """A result's picture with its style sheet, for a notebook."""
    return f"<style>{style_sheet()}</style>{fragment(picture(result))}"


def page(title: str, pictures: Iterable[Iterable[Block]]) -> str:
    """A whole file."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark"><meta name="generator" content="NaturalLI">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f"<title>{escape(title)}</title><style>{style_sheet()}</style></head>\n"
        f'<body class="naturalli-page"><main><h1>{escape(title)}</h1>\n'
        + "\n".join(map(fragment, pictures))
        + "\n</main></body></html>\n"
    )


def _blocks(blocks: Iterable[Block]) -> str:
    return "".join(map(_block, blocks))


def _block(block: Block) -> str:
    if isinstance(block, Group):
        if block.open is None or not block.body:
            return f'<p>{_line(block.head)}</p><div class="below">{_blocks(block.body)}</div>'
        return _details(_line(block.head), _blocks(block.body), block.open)
    if isinstance(block, Grid):
        header = "".join(f'<th scope="col">{escape(name)}</th>' for name in block.header)
        rows = "".join(f"<tr>{''.join(f'<td>{_span(cell)}</td>' for cell in row)}</tr>" for row in block.rows)
        return _scrolling(f"<table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>")
    if isinstance(block, Arcs):
        drawings = "".join(_scrolling(_arcs(parse)) for parse in block.parses)
        return _details('<span class="muted">Dependency arcs</span>', drawings, False)
    return f"<p>{_line(block)}</p>"


def _details(head: str, body: str, is_open: bool) -> str:
    return f'<details{" open" * is_open}><summary>{head}</summary><div class="below">{body}</div></details>'


def _scrolling(markup: str) -> str:
    return f'<div class="wide" tabindex="0">{markup}</div>'


def _line(spans: Line) -> str:
    return "".join(map(_span, spans))


def _span(span: Span) -> str:
    text = escape(span.text)
    if span.style == "score":
        return f'<span class="score"><meter aria-hidden="true" value="{text}"></meter>{text}</span>'
    if span.style in ("changed", "lit"):
        return f'<mark class="{span.style}">{text}</mark>'
    return f'<span class="{span.style}">{text}</span>' if span.style else text


def _arcs(parse: Parse) -> str:
    """The words on a line, with an arrow from each head. An arc stands one level above those that it spans."""
    labelled = zip(parse.words, parse.labels, strict=True)
    widths = [max(len(word), 0.7 * len(label)) * _CHARACTER + _GAP for word, label in labelled]
    centres = [end - width / 2 for end, width in zip(accumulate(widths), widths, strict=True)]
    spans = {word: sorted((word, head)) for word, head in enumerate(parse.heads) if head >= 0}
    levels: dict[int, int] = {}
    for word, (left, right) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
        inside = (level for other, level in levels.items() if left <= spans[other][0] and spans[other][1] <= right)
        levels[word] = 1 + max(inside, default=0)
    base = _LEVEL * max(levels.values(), default=0) + 20
    shapes = []
    for word, x in enumerate(centres):
        shapes.append(f'<text x="{x:.0f}" y="{base + 18}">{escape(parse.words[word])}</text>')
        if word in levels:
            head, top = centres[parse.heads[word]], base - _LEVEL * levels[word]
            start = head + (6 if x > head else -6)
            shapes.append(f'<path d="M{start:.0f} {base}V{top}H{x:.0f}V{base}m-3-6 3 6 3-6"/>')
            label = escape(parse.labels[word])
            shapes.append(f'<text class="label" x="{(start + x) / 2:.0f}" y="{top - 4}">{label}</text>')
    size = f'width="{sum(widths):.0f}" height="{base + 26}"'
    return f'<svg role="img" aria-label="Dependency arcs" {size}>{"".join(shapes)}</svg>'
