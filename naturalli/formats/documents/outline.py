"""Blocks to passages: each statement under its headings and lead-in, and the rest set aside with a reason."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from naturalli.formats.documents import statements, table_rows, unasserted
from naturalli.formats.documents.blocks import MINOR_HEADING, Block, Kind
from naturalli.formats.documents.wording import is_clause, is_ended, is_label, is_open, last_mark
from naturalli.formats.records import Passage, Skipped

_MAX_TITLE = 300
"""Characters of a heading or lead-in that are kept as context."""
_TITLE_LEVEL = MINOR_HEADING + 9
_LETTER = re.compile(r"\(?[A-Za-z][.)]")
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)]{2}[.!?])(?<! vs\.) (?=[A-Z])")
_CHOOSING = re.compile(r"\b(?:which|true|correct|best|following)\b", re.IGNORECASE)
_TOPIC = re.compile(r"(?:what|how|why|where|when|who|which)\b|.* (?:we|you|to) ", re.IGNORECASE)
_OBLIGATION = re.compile(r"\b(?:must|shall|may|agrees?|provided)\b[^.]*:$")
_PICKING = re.compile(r"which\b.*\b(?:true|false|correct|following)\b", re.IGNORECASE)
_POINTER = re.compile(r"\b(?:these|following|follows?|below|here|list(?:ed)?)\b|\?$", re.IGNORECASE)
_CORRECTED = re.compile(r" (?=(?:Fact|Truth|Reality): )")


@dataclass(slots=True)
class _Scope:
    """A heading or lead-in that is in force."""

    level: int
    title: str
    reason: str | None
    """Why nothing under it is a fact; see ``unasserted.section_reason``."""


def passages(blocks: Iterable[Block], file: str) -> Iterator[Passage | Skipped]:
    """What a document's blocks state, and what they hold without stating it."""
    outline = _Outline(file)
    held: list[Block] = []
    for block, following in pairwise(chain(_without_skips(blocks, held), [Block(Kind.END)])):
        yield from outline.read(block, following)
        while held:
            yield outline.skipped(held[0], held.pop(0).reason)
    yield from (outline.skipped(block, block.reason) for block in held)


def _without_skips(blocks: Iterable[Block], held: list[Block]) -> Iterator[Block]:
    """Set skipped blocks aside, so that struck-out text or code does not part a list from its lead-in."""
    for block in blocks:
        if block.kind is Kind.SKIP and len(held) < 100:
            held.append(block)
        else:
            yield block


def _is_incomplete(lead_in: str) -> bool:
    return is_label(lead_in) or is_open(lead_in) or bool(statements.supposition(lead_in))


class _Outline:
    def __init__(self, file: str) -> None:
        self.file = file
        self.headings: list[_Scope] = []
        self.lead_ins: list[_Scope] = []
        self.context: tuple[str, ...] = ()
        self.reason: str | None = None
        self.listing = False
        self.adopted = 0
        """The level at which lines with no bullets are being read as the items of the lead-in above them."""
        self.stated = False
        """Whether the last block gave a passage, to which a pronoun may refer."""
        self.row_key: tuple[tuple[str, str], ...] = ()
        """The first cell of the row above."""

    def skipped(self, block: Block, reason: str) -> Skipped:
        return Skipped(self.file, block.line if block.page is None else f"page {block.page}", reason, block.text)

    def read(self, block: Block, following: Block) -> Iterable[Passage | Skipped]:
        if block.kind is Kind.SKIP:
            return [self.skipped(block, block.reason)]
        if self.adopted and block.kind is Kind.TEXT and block.continues:
            block.kind, block.level = Kind.ITEM, self.adopted
        elif block.level != self.adopted:
            self.adopted = 0
        block.continues &= self.stated
        self.stated = False
        self.row_key = self.row_key if block.kind is Kind.ROW else ()
        listing, self.listing = self.listing, block.kind is Kind.ITEM
        if self.lead_ins and (listing or block.kind is not Kind.ROW):
            self._close(self.lead_ins, block.level if block.kind is Kind.ITEM else 0)
        if block.kind is Kind.TEXT or block.kind is Kind.ITEM:
            return self._prose(block, following)
        if block.kind is Kind.ROW:
            return self._row(block, following)
        self._close(self.headings, block.level)
        if block.kind is Kind.END:
            return []
        self._open(
            self.headings, block.level, block.text.rstrip(":"), unasserted.section_reason(block.text.rstrip(":"))
        )
        if self._has_choices(block, following):
            self._open(self.lead_ins, 0, "", "quiz")
        return [self.skipped(block, "heading")]

    def _open(self, scopes: list[_Scope], level: int, title: str, reason: str | None) -> None:
        scopes.append(_Scope(level, title[:_MAX_TITLE], reason))
        self._refresh()

    def _close(self, scopes: list[_Scope], level: int) -> None:
        while scopes and scopes[-1].level >= level:
            scopes.pop()
        self._refresh()

    def _refresh(self) -> None:
        scopes = self.headings + self.lead_ins
        self.context = tuple(scope.title for scope in scopes if scope.title)
        self.reason = next((scope.reason for scope in reversed(scopes) if scope.reason is not None), None)

    def _prose(self, block: Block, following: Block) -> Iterator[Passage | Skipped]:
        text = block.text
        leads = following.kind is Kind.ITEM and following.level > block.level
        unmarked = text[-1] == "?" and following.kind is Kind.TEXT and following.continues and _PICKING.match(text)
        if unmarked or (leads and self._has_choices(block, following)):
            self.adopted = block.level + 1 if unmarked else 0
            self._open(self.lead_ins, block.level, "", "quiz")
            yield self.skipped(block, "quiz")
            return
        reason = unasserted.labelled_reason(text) or self.reason
        if reason and len(text) < 20 and text[-1] != "." and unasserted.section_reason(text) == "" and ": " not in text:
            reason = None
        if reason == "myth" and (corrected := unasserted.correction(_CORRECTED.split(text)[-1])):
            if _CORRECTED.search(text):
                yield self.skipped(block, reason)
            yield self._passage(block, corrected, tuple(c for c in self.context if not unasserted.section_reason(c)))
            return
        if not reason and unasserted.is_retraction(following.text) and not _SENTENCE_END.search(text):
            reason = "myth"
        leads = leads or unasserted.announces_myths(text)
        lead_in = _SENTENCE_END.split(text)[-1].rstrip(": ") if leads or text[-1] in ":" else ""
        if reason:
            yield self.skipped(block, reason)
        elif not lead_in or not (text[-1] == ":" or is_label(text) or is_open(lead_in)):
            yield self._statement(block, text)
        else:
            yield from self._lead_in(block, lead_in)
        if lead_in:
            self._govern(block, following, lead_in, reason)

    def _lead_in(self, block: Block, lead_in: str) -> Iterator[Passage | Skipped]:
        """A paragraph that ends in a lead-in, which is a fact only if it is a whole sentence."""
        if not (_is_incomplete(lead_in) or "following" in lead_in or unasserted.section_reason(lead_in)):
            yield self._statement(block, statements.ended(block.text))
            return
        if before := block.text[: block.text.rindex(lead_in)].strip():
            yield self._statement(block, before)
        yield self.skipped(Block(Kind.TEXT, lead_in, block.line, block.page), "lead-in")

    def _govern(self, block: Block, following: Block, lead_in: str, reason: str | None) -> None:
        """Put the lead-in in force over the list, or the paragraph, that comes next."""
        own = unasserted.section_reason(lead_in)
        if own is None:
            own = reason or ("condition" if unasserted.is_condition(lead_in) else None)
        if own is None and block.kind is Kind.TEXT and is_ended(lead_in) and not _POINTER.search(lead_in):
            return  # a sentence that merely stands before the list
        topic = block.kind is Kind.TEXT and is_label(block.text.rstrip(":")) and not statements.is_signpost(lead_in)
        if topic and self.headings and self.headings[-1].reason is None:
            self._close(self.headings, _TITLE_LEVEL)
        section = own not in (None, "condition") and not reason and not is_open(lead_in)
        if following.kind is Kind.TEXT and (section or (topic and not reason)):
            self._close(self.headings, _TITLE_LEVEL)  # nothing marks where these paragraphs end, short of a title
            self._open(self.headings, _TITLE_LEVEL, "" if section else lead_in, own)
            return
        if following.kind is Kind.TEXT and (own is not None or _is_incomplete(lead_in)):
            self.adopted = block.level + 1
            following.kind, following.level = Kind.ITEM, self.adopted
        above = self.lead_ins[-1].title if self.lead_ins else ""
        if above and block.text.endswith(":") and (whole := statements.completed(above, lead_in)):
            lead_in = whole.rstrip(".")
        self._open(self.lead_ins, block.level, lead_in, own)

    def _has_choices(self, block: Block, following: Block) -> bool:
        """Whether the block is a quiz's stem, and the list under it the choices."""
        if following.kind is not Kind.ITEM:
            return False
        text, numbered = block.text, block.marker.strip("(")[:1].isdigit()
        lettered = bool(_LETTER.fullmatch(following.marker))
        if "?" in text[-40:] or "___" in text:
            return lettered or numbered or bool(_CHOOSING.search(text) and following.marker) or "___" in text
        if not lettered or block.kind is Kind.HEADING or is_label(text.rstrip(":")):
            return False
        clauses = len(following.text) > 120 or following.text.endswith((";", ",", "; and", "; or"))
        if clauses or _OBLIGATION.search(text[-_MAX_TITLE:]):  # the lettered clauses of a contract or a rule
            return False
        capital = following.marker.isupper() and (text.endswith(":") or following.marker.endswith(")"))
        return numbered or capital or last_mark(text) not in ".:"

    def _statement(self, block: Block, text: str) -> Passage | Skipped:
        if last_mark(text) == "?" and not _SENTENCE_END.search(text):
            return self.skipped(block, "question")
        context = self.context
        if block.kind is Kind.ITEM and context and (whole := self._completed(text)):
            return self._passage(block, whole, context)
        if ": " in text or (block.kind is Kind.ITEM or text[-1] != ".") or " – " in text or " - " in text:
            text, term = statements.defined(text)
            context = (*context, term) if term else context
        return self._passage(block, statements.ended(text) if block.kind is Kind.ITEM else text, context)

    def _completed(self, item: str) -> str | None:
        title = self.context[-1]
        return statements.completed(title, item) if self.lead_ins or not _TOPIC.match(title) else None

    def _passage(self, block: Block, text: str, context: tuple[str, ...]) -> Passage:
        self.stated = True
        breaks = block.breaks
        if breaks and not block.text.startswith(text[:40]):  # rewording changes only the start
            breaks = tuple(max(1, offset + len(text.rstrip(".")) - len(block.text.rstrip("."))) for offset in breaks)
        return Passage(text, self.file, block.line, block.page, context, breaks, block.continues)

    def _row(self, block: Block, following: Block) -> Iterator[Passage | Skipped]:
        cells, context = block.cells, self.context
        reason = self.reason or ("myth" if unasserted.is_denied([cell for _, cell in cells]) else None)
        repeats, self.row_key = cells[:1] in (self.row_key, following.cells[:1]), cells[:1]
        if (
            repeats and len(cells) > 2 and not is_clause(cells[1][1])
        ):  # the first cell alone does not say which row is meant
            cells, context = cells[:1] + cells[2:], (*context, " ".join(cells[1]).strip())
        if myths := [cell for column, cell in cells if unasserted.section_reason(column)]:
            yield self.skipped(Block(Kind.TEXT, " | ".join(myths), block.line, block.page), "myth")
            cells = tuple((column, cell) for column, cell in cells if unasserted.section_reason(column) == "")
            reason = None
        elif any(last_mark(cell) == "?" for _, cell in cells[:2]) and len(cells) > 2:
            reason = "quiz"
        made = list(table_rows.tabulated(cells)) if cells and not reason else []
        yield from (Passage(text, self.file, block.line, block.page, context + more) for text, more in made)
        if not made and not myths:
            yield self.skipped(block, reason or "table row")
