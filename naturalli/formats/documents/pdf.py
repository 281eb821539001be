"""PDF, through PDFium. Headings are told by the size of their type, and running heads by their repeating."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from typing import Any, NamedTuple

from naturalli.errors import InputError, missing_extra
from naturalli.formats.documents.blocks import Block, Kind, skip
from naturalli.formats.documents.plain import read_plain, tidy

_Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in points."""


class _Line(NamedTuple):
    page: int
    text: str
    box: _Box
    struck: str

    @property
    def size(self) -> int:
        return round(self.box[3] - self.box[1])


def read_pdf(data: bytes, file: str) -> Iterator[Block]:
    """The blocks of a PDF's text layer. Pages that are only pictures are skipped as scanned."""
    try:
        import pypdfium2 as pdfium
    except ImportError:
        raise missing_extra("documents", f"Reading {file}") from None
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            pages = [_read_page(page, number) for number, page in enumerate(document, 1)]
    except pdfium.PdfiumError as error:
        raise InputError(f"cannot be read as a PDF: {error}", "Save it again, with no password.", file=file) from None
    if not any(pages):
        yield skip("scanned", "It has no text layer. Run it through OCR first.")
        return
    furniture = _running_heads([page or [] for page in pages])
    lines = []
    for number, page in enumerate(pages, 1):
        if page is None:
            yield skip("scanned", "The page has no text layer.", page=number)
        for line in page or ():
            if line.struck:
                yield skip("struck out", line.struck, page=number)
            if line in furniture:
                yield skip("page furniture", line.text, page=number)
            elif line.text:
                lines.append(line)
    yield from _blocks(lines)


def _read_page(page: Any, number: int) -> list[_Line] | None:
    """The page's lines, or None if it is a picture."""
    from pypdfium2 import raw

    with closing(page), closing(page.get_textpage()) as layer:
        strokes, lines = _strokes(page), []
        text = "".join(chr(raw.FPDFText_GetUnicode(layer, at)) for at in range(layer.count_chars()))
        for match in re.finditer(r"[^\s\0][^\r\n]*", text):
            box = layer.get_charbox(match.start(), loose=True)
            third = (box[3] - box[1]) / 3
            crossing = [stroke for stroke in strokes if box[1] + third < (stroke[1] + stroke[3]) / 2 < box[3] - third]
            struck = {at for at in range(*match.span()) if crossing and _is_under(layer.get_charbox(at), crossing)}
            kept = "".join(text[at] for at in range(*match.span()) if at not in struck) if struck else match[0]
            kept = re.sub("[\x02\ufffe\0\ud800-\udfff]", "", kept)  # PDFium's marks for a hyphen at a line's end
            lines.append(_Line(number, tidy(kept), box, "".join(text[at] for at in sorted(struck))))
        pictured = any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        return None if pictured and sum(len(line.text) for line in lines) < 10 else lines


def _strokes(page: Any) -> list[_Box]:
    """The thin level lines and the strike-out annotations of a page."""
    from pypdfium2 import raw

    boxes = (shape.get_bounds() for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1))
    strokes = [box for box in boxes if box[3] - box[1] < 3 < box[2] - box[0]]
    for at in range(raw.FPDFPage_GetAnnotCount(page)):
        note, quad = raw.FPDFPage_GetAnnot(page, at), raw.FS_QUADPOINTSF()
        if raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_STRIKEOUT:
            for part in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
                raw.FPDFAnnot_GetAttachmentPoints(note, part, quad)
                xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
                strokes.append((min(xs), min(ys), max(xs), max(ys)))
        raw.FPDFPage_CloseAnnot(note)
    return strokes


def _is_under(character: _Box, strokes: list[_Box]) -> bool:
    return any(stroke[0] <= (character[0] + character[2]) / 2 <= stroke[2] for stroke in strokes)


def _running_heads(pages: list[list[_Line]]) -> set[_Line]:
    """The lines at the top or foot of a page that are its number, or that many pages repeat."""
    edges = {line: re.sub(r"\d+", "0", line.text.lower()) for page in pages for line in page[:2] + page[-2:]}
    counts = Counter((shape, round(line.box[1])) for line, shape in edges.items())
    return {
        line
        for line, shape in edges.items()
        if re.fullmatch(r"\W*(?:page )?0(?: ?(?:of|/) ?0)?\W*", shape)
        or (counts[shape, round(line.box[1])] >= max(3, len(pages) // 3) and not shape.endswith("."))
    }


def _blocks(lines: list[_Line]) -> Iterator[Block]:
    sizes: Counter[int] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    ranks = sorted((size for size in sizes if size >= 1.15 * body), reverse=True)
    for size, group in groupby(lines, key=lambda line: line.size if line.size in ranks else 0):
        run = list(group)
        title = " ".join(line.text for line in run)
        if size and len(title) < 200 and not title.endswith("."):
            yield Block(Kind.HEADING, title, page=run[0].page, level=min(6, ranks.index(size) + 1))
            continue
        for block in read_plain(_spaced(run)):
            block.page, block.line = block.line, None
            yield block


def _spaced(lines: list[_Line]) -> Iterator[tuple[int, str]]:
    """The lines under their page numbers, indented, with a blank line at each wide gap after a sentence."""
    margin = min(line.box[0] for line in lines)
    for above, line in zip([lines[0], *lines], lines, strict=False):
        if above.page == line.page and above.box[1] - line.box[1] > 1.6 * line.size and not line.text[0].islower():
            yield line.page, ""
        yield line.page, " " * min(40, int((line.box[0] - margin) / 8)) + line.text
