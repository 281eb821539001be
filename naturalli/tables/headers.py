"""Which words of a statement name each column."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from naturalli.tables import vocabulary as words
from naturalli.tables.columns import Column
from naturalli.tables.values import UNITS
from naturalli.tables.words import stem

ASIDE_SHARE = 0.3  # of a naming that holds nothing but a header's unit


@dataclass(slots=True)
class Naming:
    """Words that name a column."""

    start: int
    end: int
    share: float  # of the header's words that they hold
    direct: bool  # the header's own words, not another name for it

    @property
    def tokens(self) -> int:
        return (1 << self.end) - (1 << self.start)


def namings(columns: list[Column], keys: list[str], spelt: list[str], quoted: int) -> dict[int, list[Naming]]:
    """For each column by index. `spelt` is the keys as the table spells them, and `quoted` tokens name nothing.

    In "home team score", the words name that column and not the one called "home team" as well.
    """
    found = {column.index: _namings(column, keys, spelt, quoted) for column in columns}
    every = [naming for each in found.values() for naming in each]
    return {index: [n for n in each if not any(_outdoes(other, n) for other in every)] for index, each in found.items()}


def _outdoes(other: Naming, naming: Naming) -> bool:
    covers = other.start <= naming.start and naming.end <= other.end and other.tokens != naming.tokens
    return covers and other.share >= min(naming.share, 0.66)


def _namings(column: Column, keys: list[str], spelt: list[str], quoted: int) -> list[Naming]:
    header, other_names = _header_words(column.words)
    core, unsplit = header - column.aside, stem(column.name)
    found: list[Naming] = []
    held: set[str] = set()
    for at, key in enumerate(keys):
        word = key if key in header else other_names.get(key) or _abbreviated(spelt[at], header)
        if not word or quoted >> at & 1:
            continue
        start, direct = at, key not in other_names
        if found and word not in held and _bridges(keys[found[-1].end : at], column):
            earlier = found.pop()
            start, direct = earlier.start, direct or earlier.direct
        else:
            held = set()
        held |= header if key == unsplit else {word}
        found.append(Naming(start, at + 1, len(held & core) / len(core) or ASIDE_SHARE, direct))
    for naming in found:  # "goals for" is not "goals against"
        if keys[naming.end : naming.end + 1] == [column.words[-1]] and column.words[-1] in words.STOP:
            naming.end += 1
    return found


def _bridges(between: list[str], column: Column) -> bool:
    return len(between) < 3 and all(key in column.words or key in ("of", "the") for key in between)


@lru_cache(maxsize=4096)
def _header_words(header: tuple[str, ...]) -> tuple[frozenset[str], dict[str, str]]:
    """A header's telling words, and other words -> the header's word that they may stand for."""
    telling = frozenset(header) - words.STOP or frozenset(header) - {"a", "the", "of", "in"}
    others = {name: word for word in header for name in (*words.COLUMN_NAMES.get(word, ()), *verbs_of(word))}
    others |= {name: word for word in header[1:] if word in UNITS for name in UNITS if UNITS[name] == UNITS[word]}
    return telling, {name: word for name, word in others.items() if name not in header}


def verbs_of(doer: str) -> tuple[str, ...]:
    """The keys that "supplies" may have, given that of "supplier"."""
    base = doer[:-2]
    if len(base) < 3 or not doer.endswith(("er", "or")):
        return ()
    if base[-1] == base[-2] and base[-1] not in "lsfz":
        return (base[:-1],)
    return (base[:-1] + "y",) if base.endswith("i") else (base, base + "e")


def _abbreviated(key: str, header: frozenset[str]) -> str | None:
    """The header's word that this one spells, shortens or extends: "pop" for "population"."""
    if len(key) > 3 and key not in words.STOP and key not in words.OPERATORS:
        for word in header:
            if word[:3] == key[:3] and (key.startswith(word) or word.startswith(key)) and word.isalpha():
                return word
    return None
