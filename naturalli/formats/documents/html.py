"""HTML, through the standard library's parser, which gives each piece of text its line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from naturalli.formats.documents.blocks import (
    MAX_NESTING,
    MINOR_HEADING,
    Block,
    Kind,
    row,
    skip,
    too_deep,
    with_letters,
)
from naturalli.formats.documents.plain import read_plain, tidy
from naturalli.formats.documents.wording import is_ended, word_set

STRIKING = frozenset({"del", "s", "strike"})

_VOID = word_set("area base br col embed hr img input link meta param source track wbr")
INLINE = STRIKING | word_set(
    "a abbr b bdi big cite code data dfn em font i ins kbd mark math q samp small span strong sub sup time tt u var"
)
_SKIPPED = (
    dict.fromkeys(STRIKING, "struck out")
    | dict.fromkeys(("script", "style", "template", "svg", "title", "noscript", "annotation"), "")
    | dict.fromkeys(("nav", "footer", "button", "select", "textarea", "label"), "page furniture")
    | {"pre": "code"}
)
_CLOSES = {"li": ("li",), "dt": ("dt", "dd"), "dd": ("dt", "dd"), "tr": ("tr",), "td": ("td", "th"), "th": ("td", "th")}
_LISTS = ("ul", "ol", "dl", "table")
_LAYOUT = "layout"
"""Marks a cell that holds headings, lists or many paragraphs, and so a part of the page and no datum."""
_HEADING = re.compile(r"h[1-6]")
_STRIKING_CLASSES = word_set("line-through strike strikeout strikethrough struck text-decoration-line-through")
_CLASS_SELECTOR = re.compile(r"\w*\.([\w-]+)")
_MAX_SPAN = 100
_CITATION = re.compile(r"\^\[[^\]]{1,25}\]|\[edit\]")


@dataclass(slots=True)
class _Element:
    tag: str
    skipped: str | None
    """Why its text is skipped; "" for what no reader sees."""
    marker: str = ""
    """A list's or item's marker, the level of a section's heading, or ``_LAYOUT``."""
    header: list[str] = field(default_factory=list)
    cells: list[tuple[str, str]] = field(default_factory=list)
    span: tuple[int, int] = (1, 1)
    """The rows and columns that a cell covers."""
    above: dict[int, list[tuple[str, str]]] = field(default_factory=dict)
    """For a table, by column: the copies of a tall cell that the next rows get."""

    def inherit(self, table: "_Element") -> None:
        """Give this row the cells that reach down into its next columns."""
        while copies := table.above.get(len(self.cells)):
            self.cells.append(copies.pop())


def _span(value: str | None) -> int:
    return min(max(int(value[:4]), 1), _MAX_SPAN) if value and value.isdecimal() else 1


def _struck_classes(css: str) -> Iterator[str]:
    """The classes that a style sheet strikes out wherever they stand."""
    for rule in css.split("}"):
        *before, body = rule.split("{")
        if before and "line-through" in body:
            selectors = before[-1].rpartition("*/")[2].split(",")
            yield from (match[1] for selector in selectors if (match := _CLASS_SELECTOR.fullmatch(selector.strip())))


def read_html(text: str, file: str, first_line: int = 1) -> Iterator[Block]:
    """The blocks of a page, or of a fragment that starts at ``first_line``."""
    return with_letters(_blocks(text, file, first_line))


def _blocks(text: str, file: str, first_line: int) -> Iterator[Block]:
    text = text.replace("<![", "<! [")  # a comment, as browsers take it; the parser would fail on an unknown one
    page = _Page(file, first_line - 1)
    for start in range(0, len(text), 1 << 20):
        page.feed(text[start : start + (1 << 20)])
        if page.is_report:
            yield skip("unsupported", "It is a report by NaturalLI, and quotes claims that may be false.")
            return
        yield from page.blocks
        page.blocks.clear()
    if not page.rawdata.startswith("<"):  # browsers drop a tag that never ends; the parser would retry it without end
        page.close()
    page.close_to(1)
    page.flush()
    yield from page.blocks


class _Page(HTMLParser):
    def __init__(self, file: str, lines_before: int) -> None:
        super().__init__()
        self.file, self.lines_before = file, lines_before
        self.blocks: list[Block] = []
        self.stack = [_Element("", None)]
        self.pieces: list[tuple[int, str]] = []
        self.plain = False
        """Whether any of the pieces is not in bold."""
        self.term = ""
        self.struck = set(_STRIKING_CLASSES)
        self.is_report = False

    @property
    def line(self) -> int:
        return self.getpos()[0] + self.lines_before

    def innermost(self, *tags: str) -> int:
        """The position in the stack of the innermost of these elements, or 0."""
        return next((at for at in range(len(self.stack) - 1, 0, -1) if self.stack[at].tag in tags), 0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.is_report |= tag == "meta" and {("name", "generator"), ("content", "NaturalLI")} <= set(attrs)
        if tag == "br":
            self.pieces.append((self.line, "\n"))
        if tag == "input" and dict(attrs).get("type") == "radio" and self.stack[-1].skipped is None:
            self.pieces += [(self.line, "\n"), (self.line, "☐ ")]
        if tag in _VOID:
            return
        if tag not in INLINE:
            if tag in _CLOSES and self.innermost(*_CLOSES[tag]) > self.innermost(*_LISTS):
                self.close_to(self.innermost(*_CLOSES[tag]))
            if paragraph := self.innermost("p"):
                self.close_to(paragraph)
            if (tag in _LISTS or _HEADING.fullmatch(tag)) and (cell := self.innermost("td", "th")):
                self.stack[cell].marker = _LAYOUT
            self.flush()
        elif tag == "sup" and self.stack[-1].skipped is None:
            self.pieces.append((self.line, "^"))  # so that 10 cubed is not read as 103
        elif tag == self.stack[-1].tag and tag in ("a", "font") and len(self.stack) > MAX_NESTING // 2:
            self.stack.pop()  # old pages never close these
        if len(self.stack) > MAX_NESTING:
            raise too_deep(self.file, self.line)
        attributes = dict(attrs)
        style = (attributes.get("style") or "").replace(" ", "").lower()
        element = _Element(tag, self.stack[-1].skipped)
        if element.skipped is None:
            hidden = "hidden" in attributes or attributes.get("role") == "navigation"
            hidden = hidden or "display:none" in style or "visibility:hidden" in style
            struck = "line-through" in style or not self.struck.isdisjoint((attributes.get("class") or "").split())
            element.skipped = "struck out" if struck else "hidden" if hidden else _SKIPPED.get(tag)
        if tag in ("td", "th"):
            element.span = _span(attributes.get("rowspan")), _span(attributes.get("colspan"))
        elif tag == "ol":
            lettered = attributes.get("type") in ("a", "A") or "-alpha" in style or "-latin" in style
            element.marker = "1." if not lettered else "A." if attributes.get("type") == "A" else "a."
        elif tag == "li":
            element.marker = self.stack[self.innermost("ul", "ol")].marker or "-"
        self.stack.append(element)

    def handle_endtag(self, tag: str) -> None:
        if at := self.innermost(*(("h1", "h2", "h3", "h4", "h5", "h6") if _HEADING.fullmatch(tag) else (tag,))):
            self.close_to(at)

    def handle_data(self, data: str) -> None:
        reason = self.stack[-1].skipped
        if self.stack[-1].tag == "style":
            self.struck.update(_struck_classes(data))
        elif reason is None:
            self.pieces += [(self.line + at, " " * bool(at) + part) for at, part in enumerate(data.split("\n"))]
            self.plain |= bool(data.strip(": \t\r\n")) and not self.innermost("b", "strong")
        elif reason and data.strip():
            self.blocks.append(skip(reason, data, self.line))

    def close_to(self, at: int) -> None:
        while len(self.stack) > at:
            element = self.stack[-1]
            if element.tag not in INLINE:
                self.flush(closing=True)
            self.stack.pop()
            if element.tag == "tr":
                self.end_row(element, self.stack[self.innermost("table")])
            elif element.tag in ("section", "aside", "details") and element.marker:
                self.blocks.append(Block(Kind.END, level=int(element.marker)))

    def add_cell(self, cell: _Element, tr: _Element, table: _Element) -> None:
        """A cell that spans rows or columns stands in each of them."""
        content = cell.tag, " ".join(text for _, text, _ in self.take_lines())
        tr.inherit(table)
        for _ in range(cell.span[1]):
            table.above[len(tr.cells)] = [content] * (cell.span[0] - 1)
            tr.cells.append(content)

    def end_row(self, tr: _Element, table: _Element) -> None:
        tr.inherit(table)
        texts = [text for _, text in tr.cells]
        if len(set(tr.cells)) == 1:  # one cell across the table
            texts = texts[:1]
        if len(texts) > 1 and any(texts) and all(tag == "th" or not text for tag, text in tr.cells):
            table.header = texts
        elif any(texts):
            self.blocks.append(row(table.header, texts, self.line))

    def flush(self, closing: bool = False) -> None:
        """Make blocks of the text gathered so far."""
        holder = next(element for element in reversed(self.stack) if element.tag not in INLINE)
        cell, tr = self.innermost("td", "th"), self.innermost("tr")
        if cell and tr and holder.tag in ("td", "th", "p", "div") and not self.stack[cell].marker:
            if holder is not self.stack[cell] or not closing:
                self.pieces.append((self.line, " "))
                if sum(len(text) for _, text in self.pieces) < 400:
                    return
                self.stack[cell].marker = _LAYOUT
            else:
                self.add_cell(holder, self.stack[tr], self.stack[self.innermost("table")])
                return
        bold = not self.plain
        lines = self.take_lines()
        if not lines:
            return
        first, text = lines[0][0], " ".join(text for _, text, _ in lines)
        item = self.innermost("li")
        if _HEADING.fullmatch(holder.tag):
            self.heading(text, first, int(holder.tag[1]))
        elif holder.tag == "dt":
            self.term = text.rstrip(":")
        elif self.innermost("dd") > item and self.term:
            joint = " " if is_ended(self.term) else ": "
            self.blocks.append(Block(Kind.TEXT, self.term + joint + text, first))
        elif holder.tag in ("summary", "caption") or (bold and not item and len(lines) == 1 and not is_ended(text)):
            self.heading(text, first, MINOR_HEADING)
        else:
            self.paragraph(lines, item)

    def heading(self, text: str, line: int, level: int) -> None:
        self.blocks.append(Block(Kind.HEADING, text, line, level=level))
        if section := self.innermost("section", "aside", "details"):
            self.stack[section].marker = self.stack[section].marker or str(level)

    def paragraph(self, lines: list[tuple[int, str, tuple[int, ...]]], item: int) -> None:
        depth = sum(element.tag == "li" for element in self.stack)
        for block in read_plain(((number, text) for number, text, _ in lines), headings=False):
            if len(lines) == 1:
                block.breaks = tuple(max(1, at + len(block.text) - len(lines[0][1])) for at in lines[0][2])
            if depth and block.kind is not Kind.SKIP:
                block.kind, block.level = Kind.ITEM, 100 * depth + block.level
                block.marker = block.marker or self.stack[item].marker
            self.blocks.append(block)

    def take_lines(self) -> list[tuple[int, str, tuple[int, ...]]]:
        """The gathered text, split at ``<br>``: the first line of each part, its text and its line breaks."""
        parts: list[dict[int, str]] = [{}]
        for number, text in self.pieces:
            if text == "\n":
                parts.append({})
            else:
                parts[-1][number] = parts[-1].get(number, "") + text
        self.pieces, self.plain = [], False
        lines = []
        for part in parts:
            filled = [(number, clean) for number, text in part.items() if (clean := tidy(_CITATION.sub("", text)))]
            breaks: list[int] = []
            length = 0
            for (number, text), (following, _) in zip(filled, filled[1:], strict=False):
                length += len(text) + 1
                breaks += [length] * (following - number)
            if filled:
                lines.append((filled[0][0], " ".join(text for _, text in filled), tuple(breaks)))
        return lines
