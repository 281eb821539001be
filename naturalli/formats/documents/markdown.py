"""Markdown, through markdown-it."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from naturalli.formats.documents.blocks import (
    MAX_NESTING,
    MINOR_HEADING,
    Block,
    Kind,
    marker_rank,
    row,
    skip,
    too_deep,
    with_letters,
)
from naturalli.formats.documents.html import INLINE, STRIKING, read_html
from naturalli.formats.documents.plain import read_plain, tidy
from naturalli.formats.documents.wording import is_ended

_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\r?\n[\w-]+ ?[:=].*?\n\1[ \t]*(?=\r?\n|$)", re.DOTALL)
_FOOTNOTE = re.compile(r"\[\^[\w-]+\]:?|^\[![A-Z]+\]")
_TAG = re.compile(r"<(/?)(\w*)")


@cache
def _parser(indented_code: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 2}).enable(["table", "strikethrough"])
    return parser if indented_code else parser.disable("code")


def read_markdown(text: str, file: str, *, indented_code: bool = True) -> Iterator[Block]:
    """The blocks of a Markdown text. Without ``indented_code``, indented lines are prose."""
    return with_letters(_blocks(text, file, indented_code))


def _blocks(text: str, file: str, indented_code: bool) -> Iterator[Block]:
    if front := _FRONT_MATTER.match(text):
        yield skip("front matter", front[0], 1)
        text = "\n" * front[0].count("\n") + text[front.end() :]
    tokens = _parser(indented_code).parse(text)
    depth, marker, line = 0, "", 1
    header: list[str] = []
    cells: list[str] = []
    struck = _Strikes()
    for at, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else line
        if token.level > MAX_NESTING:
            raise too_deep(file, line)
        match token.type:
            case "fence" | "code_block":
                yield skip("code", token.content, line)
            case "html_block":
                yield from (
                    [skip("struck out", token.content, line)] if struck.tags else read_html(token.content, file, line)
                )
                struck.follow(token.content)
            case "list_item_open":
                depth, marker = depth + 1, token.info + token.markup
            case "list_item_close":
                depth, marker = depth - 1, ""
            case "table_open":
                header = []
            case "tr_close":
                if header:
                    yield row(header, cells, line)
                header, cells = header or cells, []
            case "inline":
                lines, removed = _inline(token, struck)
                yield from (skip("struck out", part, line) for part in removed if part.strip())
                parent = tokens[at - 1]
                if parent.tag in ("th", "td"):
                    cells.append(tidy(" ".join(lines)))
                elif parent.type == "heading_open":
                    yield Block(Kind.HEADING, tidy(" ".join(lines)), line, level=int(parent.tag[1]))
                elif not depth and len(lines) == 1 and _is_bold(token) and not is_ended(lines[0]):
                    yield Block(Kind.HEADING, tidy(lines[0]), line, level=MINOR_HEADING)
                else:
                    yield from _paragraph(lines, line, depth, marker)
                    marker = ""


def _paragraph(lines: list[str], first: int, depth: int, marker: str) -> Iterator[Block]:
    """A paragraph's blocks: its lines may be a glossary, or choices that Markdown does not take for a list."""
    if marker and lines[0].strip():
        lines = [f"• {lines[0]}", *lines[1:]]
    for block in read_plain(enumerate(lines, first), headings=False):
        if not depth and block.marker and marker_rank(block.marker):
            block.level += 100  # as deep as a list that Markdown does know
        elif depth and block.kind is not Kind.SKIP:
            if marker and block.line == first:
                block.marker, block.level = marker, marker_rank(marker)
            block.kind, block.level = Kind.ITEM, 100 * depth + block.level
        yield block


def _is_bold(token: Token) -> bool:
    kinds = [child.type for child in token.children or () if child.type != "text" or child.content.strip(": ")]
    return kinds == ["strong_open", "text", "strong_close"]


class _Strikes:
    """The ``<del>`` and ``<s>`` tags that are open, which may reach over several paragraphs."""

    def __init__(self) -> None:
        self.tags = 0

    def follow(self, html: str) -> None:
        for closing, name in _TAG.findall(html):
            if name.lower() in STRIKING:
                self.tags = max(0, self.tags + (-1 if closing else 1))


def _tag_text(html: str) -> str:
    """What stands for an inline tag. What only looks like one, as in ``List<String>``, is text."""
    closing, name = _TAG.findall(html.lower())[0]
    if name in INLINE or not name or "=" in html:
        return "^" if name == "sup" and not closing else ""
    return " " if name in ("br", "p", "li", "ul", "ol", "div") else html


def _inline(token: Token, struck: _Strikes) -> tuple[list[str], list[str]]:
    """The lines of a paragraph without their markup, and the parts that were struck out."""
    kept: list[str] = []
    removed = [""]
    tildes = 0
    for child in token.children or ():
        if child.markup == "*" and re.search(r"\d\*\d", token.content) and kept and kept[-1][-1:].isdigit():
            kept.append("*")  # a product, not emphasis
        elif child.type in ("softbreak", "hardbreak"):
            kept.append("\n")
        elif child.type in ("s_open", "s_close"):
            tildes += child.nesting
            removed.append("")
        elif child.type == "html_inline":
            struck.follow(child.content)
            kept.append(_tag_text(child.content))
        elif child.type in ("text", "code_inline") and (tildes or struck.tags):
            removed[-1] += child.content
        elif child.type in ("text", "code_inline"):
            kept.append(child.content)
    return _FOOTNOTE.sub("", "".join(kept)).split("\n"), removed
