"""Plain text: a sentence or paragraph a line, or hard-wrapped, with whatever headings and lists were typed in."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile
from statistics import median

from naturalli.formats.documents import wording
from naturalli.formats.documents.blocks import MINOR_HEADING, Block, Kind, marker_rank, skip
from naturalli.formats.documents.wording import is_clause, is_ended, last_mark, words_of

Line = tuple[int, str]
"""A line's number and its text."""

_WINDOW = 400
"""Lines that are looked at together, to tell how they were wrapped."""
_REACH = 25
"""Passages that a guessed heading or lead-in governs in a long file with no blank lines, such as a corpus."""
_MARKER = re.compile(
    r"([•◦▪▫‣⁃·●○■□➢►✓\uf0b7\uf0a7]\s*|(?:[-*+–—]|\(?(?:\d{1,3}(?:\.\d\d?)*|[A-Za-z]|[ivx]{2,4})[.)])\s+|\(?[A-Za-z]\)(?=\w))(?=\S)"
)
_HASHES = re.compile(r"(#{1,6})\s+(.*)")
_RULE = re.compile(r"([-=_*~#+])(?: ?\1){2,}")
_NUMBERED = re.compile(r"(?:chapter|unit|part|lesson|section|module|week|topic)\s+[\dIVX]+\b|(\d+(?:\.\d+)+)\.? ", re.I)
_TERM = re.compile(r"[^\s:.,;][^:.,;]{0,50}(?::| [-–—=]) +\S")
_BOLD = re.compile(r"(?<!\w)\*\*(\w[^*]*)\*\*")
_STRUCK = re.compile(r"~~(?=\S)([^~]+)~~|(?:.\u0336)+")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff")) | {
    0xFB00 + at: letters for at, letters in enumerate(("ff", "fi", "fl", "ffi", "ffl"))
}
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f]")
_NEVER_LAST = (wording.DETERMINERS | wording.CONJUNCTIONS | wording.SUBORDINATORS | wording.PREPOSITIONS) - {"all"}
_SECOND_HALVES = wording.word_set("based blooded celled eating free like lived made rich shaped sized term")
_SMALL = wording.PREPOSITIONS | wording.CONJUNCTIONS | {"a", "an", "the", "vs"}


def read_plain(lines: Iterable[Line], *, headings: bool = True) -> Iterator[Block]:
    """The blocks of these lines. ``headings`` is off for formats that mark their own."""
    reader = _Reader(headings)
    window: list[Line] = []
    for line in lines:
        if len(window) >= _WINDOW and (len(window) >= 5 * _WINDOW or _may_cut(window[-1][1], line[1])):
            yield from reader.read(window)
            window = []
        window.append(line)
    yield from reader.read(window)


def tidy(text: str) -> str:
    """The text with single spaces and composed accents, and without ligatures and invisible characters."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join((text if text.isprintable() else _CONTROL.sub("", text)).split())


def _may_cut(line: str, following: str) -> bool:
    return not line.strip() or (line.endswith(".") and following[:1].isupper())


class _Reader:
    """Reads one window after another, and remembers the list or code fence that is open between them."""

    def __init__(self, headings: bool) -> None:
        self.headings = headings
        self.fenced = False
        self.letter = ""
        self.lead_in = False
        self.reach = -1
        self.attached = False
        self.texts: list[str] = []
        self.width = 0.0
        self.dense = False

    def read(self, window: list[Line]) -> Iterator[Block]:
        texts = self.texts = [tidy(text) for _, text in window] + [""]
        self.width = _wrap_width(texts)
        self.dense = len(window) >= _WINDOW // 2 and texts.count("") <= 2
        at = 0
        while at < len(window):
            (number, raw), text = window[at], texts[at]
            if self.fenced or text.startswith("```"):
                self.fenced ^= text.startswith("```") and text.count("```") == 1
                if text.strip("`"):
                    yield skip("code", text, number)
                self.attached, at = False, at + 1
                continue
            if not text or (not text[0].isalnum() and _RULE.fullmatch(text)):
                self.attached = self.lead_in = False
                at += 1
                continue
            block = Block(Kind.TEXT, text, number, continues=self.attached)
            if (marker := self._marker(at)) and self.headings and self._is_numbered_heading(at, marker):
                block.kind, block.level = Kind.HEADING, MINOR_HEADING + marker.count(".")
                block.text = text[len(marker) :]
            elif marker:
                block.kind, block.marker, block.text = Kind.ITEM, marker.strip(), text[len(marker) :]
                indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
                block.level = 2 + 3 * indent + marker_rank(marker)
                self.letter = block.marker.strip("().").lower()
            elif self.headings and (level := self._heading_level(at)):
                block.kind, block.level, block.text = Kind.HEADING, level, text.strip("# ")
            elif self.lead_in and not text.endswith(":"):
                block.kind, block.level = Kind.ITEM, 1
            at = at + 1 if block.kind is Kind.HEADING else self._unwrap(block, window, at)
            if "**" in block.text:
                block.text = _BOLD.sub(r"\1", block.text)
            if "~~" in block.text or "\u0336" in block.text:
                yield from (skip("struck out", struck[0], number) for struck in _STRUCK.finditer(block.text))
                block.text = tidy(_STRUCK.sub("", block.text))
            if block.text:
                yield block
            self.attached = True
            opens = block.text.endswith(":")
            self.lead_in = opens or (self.lead_in and block.level == 1 and block.kind is Kind.ITEM)
            if self.dense and self._is_out_of_reach(block):
                self.lead_in = False
                yield Block(Kind.END, level=MINOR_HEADING)

    def _is_out_of_reach(self, block: Block) -> bool:
        """Count down from each line that may govern those after it. A list with bullets shows its own end."""
        text = block.text
        announces = self.reach <= 0 and (text.endswith("?") or "following" in text or "below" in text)
        if announces or block.kind is Kind.HEADING or text.endswith(":") or (self.reach <= 0 and not is_ended(text)):
            self.reach = _REACH
        elif not block.marker:
            self.reach -= 1
        return self.reach == 0 and not block.marker

    def _marker(self, at: int) -> str:
        """The line's bullet, number or letter. "E. coli" has none: a letter counts only in its sequence."""
        match = _MARKER.match(self.texts[at])
        if not match:
            return ""
        letter = match[0].strip().removesuffix(".").lower()
        if len(letter) != 1 or not letter.isalpha() or self.letter == chr(ord(letter) - 1):
            return match[0]
        following = (f"{chr(ord(letter) + 1)}. ", "ii. ")
        ahead = any(text[:4].lower().startswith(following) for text in self.texts[at + 1 : at + 12])
        return match[0] if letter in "ai" and ahead else ""

    def _is_numbered_heading(self, at: int, marker: str) -> bool:
        """Whether "2. Pro plan" stands over prose, and not in a list."""
        title = self.texts[at][len(marker) :]
        if not marker[0].isdigit() or not title[0].isupper() or ":" in title or not wording.is_label(title):
            return False
        before = next(filter(None, reversed(self.texts[max(0, at - 3) : at])), "")
        after = next(filter(None, self.texts[at + 1 : at + 4]), "")
        listed = before.endswith(":") or (before[:1].isdigit() and _MARKER.match(before)) or _MARKER.match(after)
        return after[:1].isupper() and not listed

    def _heading_level(self, at: int) -> int:
        text, following = self.texts[at], self.texts[at + 1]
        if text[0] == "#" and (hashes := _HASHES.match(text)):
            return len(hashes[1])
        if following[:3] in ("===", "---") and _RULE.fullmatch(following) and not text.endswith("."):
            return 1 if following[0] == "=" else 2
        if len(text) > 80 or last_mark(text) in ".!?…:;," or self.lead_in or text.partition(" ")[0].islower():
            return 0
        if (numbered := _NUMBERED.match(text)) and (not numbered[1] or text[numbered.end()].isupper()):
            return MINOR_HEADING + (numbered[1] or "").count(".")
        if _TERM.match(text) or self._runs_on(text, following, text):
            return 0
        following = following or next(filter(None, self.texts[at + 2 : at + 5]), "")
        if text.isupper():
            return MINOR_HEADING + 4 if not (following.isupper() and is_clause(text)) and following else 0
        titled = all(not word[0].islower() or word in _SMALL for word in text.split())
        if titled and (following or not is_clause(text)) and text[0].isalpha() and not text[-1].isdigit():
            return MINOR_HEADING + 5
        stands_out = is_ended(following) or is_clause(following) or _MARKER.match(following) or ":" in following
        topic = wording.is_label(text) or (is_ended(following) and words_of(text)[:1] in (["how"], ["why"], ["what"]))
        words = text.split()
        verb = self.attached and any(word.islower() and word.endswith("s") for word in words[1:])  # "Vapour rises"
        figures = len(words) > 3 and any(map(str.isdigit, text))
        return MINOR_HEADING + 5 if stands_out and topic and not verb and not figures else 0

    def _unwrap(self, block: Block, window: list[Line], at: int) -> int:
        """Add to the block the lines that carry it on, and give the position of the next."""
        texts, parts, breaks, length = self.texts, [block.text], [], len(block.text)
        struck_to = self._strike_end(at) if "~~" in block.text else at
        while at < struck_to or (self._runs_on(texts[at], texts[at + 1], block.text) and not self._marker(at + 1)):
            at += 1
            if parts[-1][-1] == "-" and parts[-1][-2:-1].isalpha():
                whole = texts[at][0].islower() and not self._is_compound(parts[-1], texts[at])
                parts[-1], length = parts[-1][: -1 if whole else None], length - whole
            else:
                parts[-1], length = parts[-1] + " ", length + 1
            breaks += [length] * (window[at][0] - window[at - 1][0])
            parts.append(texts[at])
            length += len(texts[at])
        if len(parts) > 1:
            block.text, block.breaks = "".join(parts), tuple(breaks)
        return at + 1

    def _strike_end(self, at: int) -> int:
        """The line of this paragraph on which a ``~~`` that opens here is closed."""
        if self.texts[at].count("~~") % 2:
            for end, text in enumerate(takewhile(bool, self.texts[at + 1 : at + _REACH]), at + 1):
                if "~~" in text:
                    return end
        return at

    def _is_compound(self, line: str, following: str) -> bool:
        """Whether the hyphen that ends the line belongs to its word, as in "warm-blooded"."""
        first, second = line.rpartition(" ")[2].lower(), following.partition(" ")[0].rstrip(".,;:")
        if first in ("non-", "self-", "well-", "half-") or first.count("-") > 1 or second in _SECOND_HALVES:
            return True
        return any(first + second in text for text in self.texts)

    def _runs_on(self, line: str, following: str, start: str) -> bool:
        """Whether the next line carries on the paragraph that opens with ``start``."""
        if not following or (not self.width and line[-1] == "." and not following[0].islower()):
            return False
        if following.startswith(("```", "#")) or _RULE.fullmatch(following):
            return False
        full = bool(self.width) and len(line) + len(following.partition(" ")[0]) >= 0.85 * self.width
        if _TERM.match(following) and wording.is_label(following.partition(":")[0]) and not _dangles(line):
            return full and following[0].islower() and not _TERM.match(start)
        if is_ended(line) or line[-1] == ":":
            return full or (following[0].islower() and not start[0].islower() and line[-1] == ".")
        if full or (_dangles(line) and (following[0].islower() or is_ended(following))):
            return True
        if self.dense and not self.width:
            return False
        if not following[0].islower():
            return (
                len(line) > 55 and is_ended(following) and (not is_clause(following) or following[0] in "(0123456789")
            )
        if start[0].islower():  # notes with no capitals
            return is_ended(following) and (len(line) > 40 or not is_clause(line))
        if is_ended(following) or wording.is_open(line):
            return True
        linked = following.partition(" ")[0] in wording.FUNCTION_WORDS - wording.DETERMINERS - wording.PRONOUNS
        return linked or (len(line) > 30 and not (is_clause(line) and is_clause(following)))


def _dangles(line: str) -> bool:
    """Whether no sentence or heading could end as this line does."""
    return line[-1] in ",-(" or line.rpartition(" ")[2] in _NEVER_LAST


def _shouts(line: str) -> bool:
    """Whether it is a long line of capitals, after which no small letter can show that the sentence goes on."""
    return len(line) > 55 and line.isupper()


def _wrap_width(texts: list[str]) -> float:
    """The width at which the lines were wrapped, from those that break off in mid-sentence; 0 if they were not."""
    broken = [
        len(line)
        for line, following in pairwise(texts)
        if line and following and line[-1] not in ".!?:" and (following[0].islower() or _dangles(line) or _shouts(line))
        if len(line) >= 30 and not is_ended(line) and not _MARKER.match(following)
    ]
    if not broken or not any(". " in f"{text} " for text in texts):
        return 0.0
    width = median(broken)
    even = sum(0.8 * width <= length <= 1.2 * width for length in broken)
    full, over = (sum(len(text) >= share * width for text in texts) for share in (0.8, 1.3))
    return width if 3 * even >= 2 * len(broken) and 5 * even >= full and 4 * over <= full else 0.0
