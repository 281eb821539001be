"""Entity linking: which words of a statement name cells, numbers, dates and columns.

A set of the statement's tokens is an integer with one bit a token.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache, reduce
from operator import or_
from os.path import commonprefix

from naturalli.tables import vocabulary as words
from naturalli.tables.columns import DATES, Column
from naturalli.tables.headers import ASIDE_SHARE, Naming, namings
from naturalli.tables.table import Table
from naturalli.tables.values import Value, find_dates, read_number, read_value, show
from naturalli.tables.vocabulary import OPERATORS
from naturalli.tables.words import ORDINAL, SCORE, TIME, WORD, Token, fold, stem, tokenize, written

CELL, NUMBER, DATE, PAIR = "cell", "number", "date", "pair"
EXACT, ALIAS, PARTIAL, MISSPELT, INITIALS = "exact", "alias", "partial", "misspelt", "initials"
_COUNTS = {stem("once"): "1", stem("twice"): "2", stem("thrice"): "3", "half": "50%"}
_FRACTIONS = {"third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_JOINERS = frozenset({"and", "or", "than", "while", "but", "vs"})
_DEMONYMS = ("n", "an", "ean", "ian", "es")
_MAX_CELL_WORDS = 24
_COMMON = OPERATORS | words.NEUTRAL
_COLUMN_NAMES = frozenset().union(*words.COLUMN_NAMES.values())


def span(start: int, end: int) -> int:
    return (1 << end) - (1 << start)


def positions(tokens: int) -> list[int]:
    return [at for at in range(tokens.bit_length()) if tokens >> at & 1]


@dataclass(slots=True)
class CellMatch:
    column: Column
    literal: str
    quality: str
    share: float  # of the best cell's words that the statement has


@dataclass(slots=True, eq=False)
class Mention:
    """Words that stand for a value."""

    kind: str
    start: int
    end: int
    value: Value
    matches: list[CellMatch] = field(default_factory=list)

    @property
    def tokens(self) -> int:
        return span(self.start, self.end)


class Linked:
    """A statement, linked to a table."""

    def __init__(self, table: Table, statement: str, caption: str = "") -> None:
        self.table, self.statement = table, statement
        self.tokens: list[Token] = tokenize(statement)
        self.keys = [token.key for token in self.tokens]
        self.size = len(self.keys)
        # What features see: the keys, with numbers reduced to their kind.
        self.forms = [_form(token) for token in self.tokens]
        self.captioned = self.where(_caption_keys(caption))
        self.stop = self.where(words.STOP)
        self._spelt = [self._respell(at) for at in range(self.size)]
        self.respelt = sum(1 << at for at in range(self.size) if self._spelt[at][1] == MISSPELT)
        self.mentions = self._mentions()
        # Words inside a name of several words ("Best Actor", "No Way Out") are neither operators nor headers.
        self.quoted = sum(m.tokens for m in self.mentions if m.end - m.start > 1 and self._is_whole(m))
        self.namings = namings(table.stored, self.keys, [key for key, _ in self._spelt], self.quoted)
        self.namings[table.order.index] = []
        self._read_headers_whole()
        self.valued = sum(mention.tokens for mention in self.mentions)
        self.names = {index: sum(naming.tokens for naming in each) for index, each in self.namings.items()}
        self.named = reduce(or_, self.names.values())
        self.row_nouns = reduce(or_, (self.names[column.index] for column in table.keys), 0) & ~self.where(
            words.RELATIONS
        )
        capitals = [at for at, token in enumerate(self.tokens) if at and token.kind == WORD and token.text[0].isupper()]
        self.capitalised = sum(1 << at for at in capitals) if any(t.text[0].islower() for t in self.tokens) else 0

    def where(self, keys: frozenset[str] | set[str] | dict[str, int]) -> int:
        return sum(1 << at for at, key in enumerate(self.keys) if key in keys)

    def operators(self, keys: frozenset[str] | dict[str, int]) -> list[int]:
        """The positions of these words, outside names."""
        return [at for at, key in enumerate(self.keys) if key in keys and not self.quoted >> at & 1]

    def form(self, at: int) -> str:
        return self.forms[at] if 0 <= at < self.size else "|"

    def text(self, start: int, end: int) -> str:
        return written(self.tokens[start:end])

    def _is_whole(self, mention: Mention) -> bool:
        return mention.kind == DATE or any(match.share > 0.7 for match in mention.matches)

    def _respell(self, at: int) -> tuple[str, str]:
        """The table's word for a token, and how far off it is."""
        key, table = self.keys[at], self.table
        if key in table.holders or self.tokens[at].kind != WORD:
            return key, EXACT
        for alias in words.CELL_NAMES.get(key, ()):
            if alias in table.holders and (len(alias) > 1 or self._is_code(alias)):
                return alias, ALIAS
        if len(key) < 5 or key in _COMMON or key in _COLUMN_NAMES:
            return key, EXACT
        others = table.spellings.get(key[:2], ())
        if key not in others:
            for other in others:
                shared = len(commonprefix([key, other])) if key[2] == other[2] else 2
                if key[shared:] in _DEMONYMS and shared == len(other) and self._is_category(other):
                    return other, ALIAS
                if shared >= 6 and shared >= max(len(key), len(other)) - 3 and shared >= min(len(key), len(other)) - 1:
                    return other, ALIAS
                if key[shared + 1 :] in (other[shared:], other[shared + 1 :]) or key[shared:] == other[shared + 1 :]:
                    return other, MISSPELT
        return key, EXACT

    def _is_category(self, key: str) -> bool:
        return any(len(column.values) < self.table.size for column in self.table.holders.get(key, ()))

    def _is_code(self, letter: str) -> bool:
        """Whether a letter opens the cells of a column of codes, as "w" does, or is only someone's initial."""
        return any(_is_code_in(column, letter) for column in self.table.holders[letter])

    def _mentions(self) -> list[Mention]:
        found = self._acronyms() | self._cell_mentions()
        for start, end, date in find_dates(self.tokens):
            is_word = end - start == 1 and self.tokens[start].kind == WORD
            if not is_word or any(column.kind == DATES for column in self.table.stored):
                text = self.text(start, end) if self.tokens[start].kind == SCORE else str(date)
                cells = found.get((start, end))
                others = [match for match in cells.matches if match.column.kind != DATES] if cells else []
                found[start, end] = Mention(DATE, start, end, read_value(text), others)
        for at, token in enumerate(self.tokens):
            if share := self._fraction(at):
                found[at, at + 2] = Mention(NUMBER, at, at + 2, read_value(f"{show(share)}%"))
            elif token.key in _COUNTS:
                found[at, at + 1] = Mention(NUMBER, at, at + 1, read_value(_COUNTS[token.key]))
            elif token.kind == SCORE:
                found.setdefault((at, at + 1), Mention(PAIR, at, at + 1, read_value(token.text)))
            elif token.number is not None:
                value, end = read_number(self.tokens, at, self.statement.rpartition(self.tokens[-1].text)[2])
                cells = found.get((at, end))
                value = value._replace(text=token.key) if token.kind == TIME else value
                found[at, end] = Mention(NUMBER, at, end, value, cells.matches if cells else [])
        chosen, taken = [], 0
        for mention in sorted(found.values(), key=self._strength, reverse=True):
            if not mention.tokens & taken:
                chosen.append(mention)
                taken |= mention.tokens
        return sorted(chosen, key=lambda mention: mention.start)

    def _fraction(self, at: int) -> float:
        """The percentage that "a third of" or "three quarters of" stands for; otherwise 0."""
        parts = _FRACTIONS.get(self.tokens[at + 1].text.lower().removesuffix("s")) if self.form(at + 2) == "of" else 0
        count = 1 if self.keys[at] == "a" else self.tokens[at].number if self.tokens[at].kind == NUMBER else 0
        return 100 * count / parts if parts and count and count < parts else 0

    def _strength(self, mention: Mention) -> float:
        length = (mention.tokens & ~self.stop).bit_count()
        share = max((match.share for match in mention.matches), default=1.0)
        length += mention.kind == NUMBER and self.keys[mention.start] == "a"
        return length + 0.9 * share + 0.01 * (mention.end - mention.start) + 0.05 * (mention.kind == DATE)

    def _cell_mentions(self) -> dict[tuple[int, int], Mention]:
        keys = [key for key, _ in self._spelt]
        starts: dict[Column, list[int]] = {}
        for at, key in enumerate(keys):
            for column in self.table.holders.get(key, ()):
                starts.setdefault(column, []).append(at)
        found: dict[tuple[int, int], Mention] = {}
        for column, places in starts.items():
            for start, end, values in (*self._whole_cells(column, keys, places), *self._parts(column, keys, places)):
                match = self._match(column, keys, start, end, values)
                if match is None:
                    continue
                if (start, end) not in found:
                    kind = PAIR if end - start == 1 and self.tokens[start].kind == SCORE else CELL
                    found[start, end] = Mention(kind, start, end, read_value(self.text(start, end)))
                if all(other.column is not column for other in found[start, end].matches):
                    found[start, end].matches.append(match)
        for mention in found.values():  # "Engineering" is not the job "Engineer" where it is a department too
            said = fold(self.text(mention.start, mention.end)).removesuffix("'s")
            verbatim = [m for m in mention.matches if said in (fold(m.literal), fold(m.literal) + "s")]
            if verbatim and len(mention.matches) > 1:
                others = [m for m in mention.matches if m not in verbatim]
                mention.matches = verbatim + [m for m in others if m.quality != EXACT or " " in said]
        return found

    def _acronyms(self) -> dict[tuple[int, int], Mention]:
        """Words whose initials are a whole cell ("human resources"), and initials of a cell's words ("UK")."""
        found: dict[tuple[int, int], Mention] = {}
        table = self.table
        free = [
            token.kind == WORD and not (token.key in table.holders or token.key in _COMMON or self.captioned >> at & 1)
            for at, token in enumerate(self.tokens)
        ]
        for start in (at for at in range(self.size) if free[at]):
            spelt = [(start + 1, column, text) for column, text in table.initials.get(self.keys[start], ())]
            for end in range(start + 2, min(start + 3, self.size) + 1):
                key = "".join(word[0] for word in self.keys[start:end])
                if all(free[start:end]) and key not in words.STOP:
                    spelt += [
                        (end, column, key.upper()) for column in table.holders.get(key, ()) if (key,) in column.items
                    ]
            for end, column, text in spelt:
                mention = found.setdefault((start, end), Mention(CELL, start, end, read_value(text)))
                mention.matches.append(CellMatch(column, text, INITIALS, 0.7))
        return found

    def _whole_cells(self, column: Column, keys: list[str], places: list[int]) -> list[tuple[int, int, list[int]]]:
        found, present = [], set(places)
        for start in places:
            end = start + 1
            while end in present and end - start < _MAX_CELL_WORDS:
                end += 1
            for stop in range(end, start, -1):
                if values := column.items.get(tuple(keys[start:stop])):
                    found.append((start, stop, values))
                    break
        return found

    def _parts(self, column: Column, keys: list[str], places: list[int]) -> list[tuple[int, int, list[int]]]:
        """The longest runs of words that one cell holds, in any order."""
        found, reached = [], 0
        for start in places:
            if start < reached or self.stop >> start & 1:
                continue
            values, end = column.postings[keys[start]], start + 1
            for at in range(start + 1, self.size):
                breaks = keys[at] in _JOINERS or "," in self.tokens[at].gap
                if (breaks and tuple(keys[start:end]) in column.items) or at - end > 1:
                    break
                if self.stop >> at & 1:
                    if keys[at] in ("and", "of", "the") or keys[at] in column.postings:
                        continue
                    break
                narrowed = values & column.postings.get(keys[at], set())
                if not narrowed or keys[at] in keys[start:end]:
                    break
                values, end = narrowed, at + 1
            reached = end
            found.append((start, end, sorted(values)[:50]))
        return found

    def _match(self, column: Column, keys: list[str], start: int, end: int, values: list[int]) -> CellMatch | None:
        said, tokens = tuple(keys[start:end]), self.tokens[start:end]
        content = {key for key in said if key not in words.STOP}
        best = min((column.values[at] for at in values), key=lambda value: len(value.keys))
        whole = said in column.items
        changes = {change for _, change in self._spelt[start:end]}
        if len(said) == 1 and len(said[0]) == 1 and ALIAS in changes and not _is_code_in(column, said[0]):
            return None
        if (said in (("no",), ("none",)) and self._negates(end, column)) or tokens[0].gap.endswith("°"):
            return None
        if not content and ALIAS not in changes and not (whole and best.keys == said and _is_marked(tokens, start)):
            return None
        if not whole and (
            (column.kind == DATES and all(token.kind != WORD for token in tokens))
            or (len(said) == 1 and (said[0] in OPERATORS or said[0] in words.NEUTRAL) and len(best.keys) > 3)
        ):
            return None
        share = 1.0 if whole else len(content) / max(len(content), len(set(best.keys) - words.STOP))
        quality = MISSPELT if MISSPELT in changes else ALIAS if ALIAS in changes else EXACT if whole else PARTIAL
        if best.keys == said or (len(values) == 1 and not whole and len(said) > 1 and best.date is None):
            literal = best.text
        elif changes == {EXACT}:
            literal = self.text(start, end)
        else:
            literal = " ".join(token.text for token in tokenize(best.text) if token.key in said)
        return CellMatch(column, literal, quality, share)

    def _negates(self, end: int, column: Column) -> bool:
        """ "No order is late" negates, whatever a column of yes and no holds."""
        if end == self.size or self.tokens[end].gap.strip():
            return False
        return self.keys[end] == "of" or not (self.stop >> end & 1 or self.keys[end] in column.words)

    def _read_headers_whole(self) -> None:
        """The 3 of "Set 3" is no value, and the "max" of "Max temp" no operator, in a column's whole name."""
        names = [n.tokens for each in self.namings.values() for n in each if n.share == 1 and n.end - n.start > 1]
        self.quoted |= reduce(or_, names, 0) & (self.where(words.SUPERLATIVE) | self.where(words.COMPARATIVE))
        self.mentions = [
            mention
            for mention in self.mentions
            if not any(name != mention.tokens and not mention.tokens & ~name for name in names)
        ]

    def name_of(self, column: Column, naming: Naming | None) -> int:
        """The tokens of one naming; or of them all if it is partial, as in "sold more units" for "Units sold"."""
        return (
            0
            if naming is None
            else naming.tokens
            if naming.share == 1
            else self.names[column.index] & ~self.valued | naming.tokens
        )

    def naming(self, column: Column, start: int, end: int) -> tuple[Naming | None, int]:
        """The column's name nearest to a span, and how many tokens after the span it stands (before: negative)."""
        best, best_distance, least = None, 0, 1e9
        for naming in self.namings[column.index]:
            distance = naming.start - end + 1 if naming.start >= end else min(naming.end - start - 1, 0)
            cost = abs(distance) - 4 * naming.share + 20 * (naming.start >= start and naming.end <= end)
            cost += 10 * (naming.share == ASIDE_SHARE)
            if cost < least:
                best, best_distance, least = naming, distance, cost
        return best, best_distance


def _form(token: Token) -> str:
    if token.kind == ORDINAL and token.key == "1":
        return "first"
    return token.key if token.kind == WORD else f"<{token.kind}>"


def _is_marked(tokens: list[Token], start: int) -> bool:
    """Whether a word such as "A" or "IT" is written as a name, or cannot be the little word it looks like."""
    text = tokens[0].text
    return len(tokens) > 1 or (text[0].isupper() and (start > 0 or (len(text) > 1 and text.isupper())))


def _is_code_in(column: Column, letter: str) -> bool:
    return 2 * sum(bool(value.keys) and len(value.keys[0]) == 1 for value in column.values) > len(
        column.values
    ) and any(column.values[at].keys[0] == letter for at in column.postings[letter])


@lru_cache(maxsize=256)
def _caption_keys(caption: str) -> frozenset[str]:
    keys = {token.key for token in tokenize(caption)}
    return frozenset(keys | {part for key in keys for part in key.split("-")})
