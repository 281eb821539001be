"""Word and PowerPoint files, through python-docx and python-pptx."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from naturalli.errors import missing_extra
from naturalli.formats.archive import office_file
from naturalli.formats.documents.blocks import MINOR_HEADING, Block, Kind, marker_rank, row, skip
from naturalli.formats.documents.plain import read_plain, tidy
from naturalli.formats.documents.wording import is_ended

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_NUMBERING = {"bullet": "-", "lowerLetter": "a.", "upperLetter": "A."}
_CODE_STYLE = re.compile(r"code|preformatted|verbatim", re.IGNORECASE)
_RUNS = ".//w:r[not(ancestor::w:moveFrom or ancestor::w:txbxContent)]"


def read_docx(data: bytes, file: str) -> list[Block]:
    """The blocks of a Word file, as it reads with its tracked changes accepted. A block's line is its paragraph."""
    try:
        import docx
    except ImportError:
        raise missing_extra("documents", f"Reading {file}") from None
    with office_file(data, file, "DOCX") as stream:
        document = docx.Document(stream)
        blocks = list(_WordFile(document).blocks())
        if not blocks and len(document.inline_shapes):
            return [skip("scanned", "It holds only pictures. Run it through OCR first.")]
        return blocks


class _WordFile:
    def __init__(self, document: Any) -> None:
        self.document = document
        self.styles = {style.style_id: style for style in document.styles}
        self.markers: dict[tuple[int, int], str] = {}

    def blocks(self) -> Iterator[Block]:
        body = self.document.element.body
        typed: list[tuple[int, str]] = []
        parts = body.xpath("(.//w:p | .//w:tbl)[not(ancestor::w:tbl or ancestor::w:txbxContent)]")
        for number, part in enumerate(parts, 1):
            if part.tag == f"{_WORD}tbl":
                rows = [[self.cell(cell) for cell in cells.tc_lst] for cells in part.tr_lst]
                found = list(_table(rows, line=number))
            else:
                text, struck = self.text(part)
                yield from [skip("struck out", struck, number)] if struck.strip() else []
                found = self.styled(part, tidy(text), number) if text.strip() else []
                if not found:
                    typed += _apart(text, number)
                    continue
            yield from _typed(typed)
            yield from found
            typed = []
        yield from _typed(typed)

    def cell(self, cell: Any) -> str:
        return tidy(" ".join(self.text(paragraph)[0] for paragraph in cell.xpath(".//w:p")))

    def text(self, paragraph: Any) -> tuple[str, str]:
        """A paragraph's text, and what was struck out of it. Deleted runs have no text."""
        kept, struck = [], []
        for run in paragraph.xpath(_RUNS):
            look = run.rPr
            if look is not None and any(
                mark is not None and mark.val for mark in (look.strike, look.dstrike, look.vanish)
            ):
                struck.append(run.text)
            else:
                kept.append("^" + run.text if look is not None and look.superscript else run.text)
        return "".join(kept), "".join(struck)

    def styled(self, paragraph: Any, text: str, number: int) -> list[Block]:
        """The block that the paragraph's style makes of it; none for ordinary text."""
        style = self.styles.get(paragraph.style)
        name = (style.name if style else None) or ""
        if heading := re.fullmatch(r"Heading (\d)|Title|Subtitle", name):
            return [Block(Kind.HEADING, text, number, level=int(heading[1] or (name == "Subtitle")))]
        if _CODE_STYLE.search(name) or name.lower().startswith("toc"):
            return [skip("code" if _CODE_STYLE.search(name) else "page furniture", text, number)]
        listed = paragraph.xpath("./w:pPr/w:numPr") or (style.element.xpath("./w:pPr/w:numPr") if style else [])
        if listed and listed[0].numId is not None and listed[0].numId.val:
            depth = listed[0].ilvl.val if listed[0].ilvl is not None else 0
            level = 100 * (depth + (int(name[-1]) if name[-1:].isdigit() else 1))
            marker = self.marker(listed[0].numId.val, depth)
            return [Block(Kind.ITEM, text, number, level=level + marker_rank(marker), marker=marker)]
        runs = [run for run in paragraph.xpath(_RUNS) if run.text.strip(": ")]
        bold = all(run.rPr is not None and run.rPr.b is not None and run.rPr.b.val for run in runs)
        return [Block(Kind.HEADING, text, number, level=MINOR_HEADING)] if bold and not is_ended(text) else []

    def marker(self, numbering: int, depth: int) -> str:
        if (numbering, depth) not in self.markers:
            forms = self.document.part.numbering_part.element.xpath(
                f"./w:abstractNum[@w:abstractNumId = ../w:num[@w:numId={numbering}]/w:abstractNumId/@w:val]"
                f"/w:lvl[@w:ilvl={depth}]/w:numFmt/@w:val"
            )
            self.markers[numbering, depth] = _NUMBERING.get(forms[0] if forms else "bullet", "1.")
        return self.markers[numbering, depth]


def read_pptx(data: bytes, file: str) -> list[Block]:
    """The blocks of each slide and its notes, under the slide's title. A block's page is its slide."""
    try:
        import pptx
    except ImportError:
        raise missing_extra("documents", f"Reading {file}") from None
    blocks: list[Block] = []
    with office_file(data, file, "PPTX") as stream:
        for number, slide in enumerate(pptx.Presentation(stream).slides, 1):
            for block in _slide(slide):
                block.page, block.line, block.breaks = number, None, ()
                blocks.append(block)
            blocks.append(Block(Kind.END))
    return blocks


def _slide(slide: Any) -> Iterator[Block]:
    if slide.element.get("show") in ("0", "false"):
        yield skip("hidden", "The slide is hidden.")
        return
    title = slide.shapes.title
    if title is not None and title.text.strip():
        yield Block(Kind.HEADING, tidy(title.text), level=0)
    shapes = [shape for shape in _ungrouped(slide.shapes) if shape != title]
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if shape.has_text_frame:
            yield from _frame(shape.text_frame, shape.is_placeholder)
        elif getattr(shape, "has_table", False):
            rows = [[cell.text_frame.paragraphs for cell in cells.cells] for cells in shape.table.rows]
            yield from _table([[tidy(" ".join(_slide_text(p)[0] for p in cell)) for cell in cells] for cells in rows])
    if slide.has_notes_slide and slide.notes_slide.notes_text_frame is not None:
        yield from _frame(slide.notes_slide.notes_text_frame, False)


def _ungrouped(shapes: Iterable[Any]) -> Iterator[Any]:
    for shape in shapes:
        yield from _ungrouped(shape.shapes) if hasattr(shape, "shapes") else [shape]


def _frame(frame: Any, bulleted: bool) -> Iterator[Block]:
    paragraphs = frame.paragraphs
    lines: list[tuple[int, str]] = []
    for at, paragraph in enumerate(paragraphs):
        text, struck = _slide_text(paragraph)
        if struck.strip():
            yield skip("struck out", struck)
        lettered = text.strip() and paragraph._p.xpath("./a:pPr/a:buAutoNum[starts-with(@type, 'alpha')]")
        lines += _apart(f"A) {text}" if lettered else text, at)
    for block in read_plain(lines, headings=False):
        if bulleted and block.kind is not Kind.SKIP:
            block.kind, block.level = Kind.ITEM, 100 * (paragraphs[block.line].level + 1) + block.level
        yield block


def _slide_text(paragraph: Any) -> tuple[str, str]:
    kept, struck = [], []
    for run in paragraph._p.xpath("./a:r | ./a:br"):
        if run.xpath("./a:rPr[@strike != 'noStrike']"):
            struck.append(run.text)
        else:
            kept.append("^" + run.text if run.xpath("./a:rPr[@baseline > 0]") else run.text)
    return "".join(kept), "".join(struck)


def _typed(lines: list[tuple[int, str]]) -> Iterator[Block]:
    """The blocks of paragraphs with no style. Letters and bullets typed by hand go as deep as Word's own."""
    for block in read_plain(lines):
        if block.marker and marker_rank(block.marker):
            block.level += 100
        yield block


def _apart(text: str, number: int) -> list[tuple[int, str]]:
    """A paragraph's lines, then a blank one so that the next paragraph is not taken to carry it on."""
    return [(number, line) for line in (*text.split("\n"), "")]


def _table(rows: list[list[str]], line: int | None = None) -> Iterator[Block]:
    """A table's rows. The first is its header, unless it reads as one more entry of a glossary."""
    headed = len(rows) > 1 and all(len(cell.split()) <= 3 and not is_ended(cell) for cell in rows[0])
    headed = headed and (len(rows[0]) > 2 or not any(cell[:1].isdigit() for cell in rows[0]))
    return (row(rows[0] if headed else [], cells, line) for cells in rows[headed:] if any(cells))
