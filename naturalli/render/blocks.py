"""What a picture is made of. The terminal and the browser draw the same blocks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Data = dict[str, Any]
"""A result's ``to_dict()``, or a part of it."""
Style = Literal["", "strong", "muted", "good", "bad", "warn", "changed", "lit", "mark", "code", "score"]

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")


class Span(NamedTuple):
    """Text in one style. A ``score`` is a number from 0 to 1, which a browser also draws as a bar."""

    text: str
    style: Style = ""


Line = tuple[Span, ...]


@dataclass(frozen=True)
class Group:
    """Blocks under a heading. If ``open`` is given, a browser can fold them. A terminal leaves out folded blocks."""

    head: Line
    body: Sequence["Block"]
    open: bool | None = None


@dataclass(frozen=True)
class Grid:
    """Rows of cells under a header."""

    header: Sequence[str]
    rows: Sequence[Sequence[Span]]


class Parse(NamedTuple):
    """A sentence's dependency tree. A head is the position of a word, or -1 for the root."""

    words: Sequence[str]
    heads: Sequence[int]
    labels: Sequence[str]


@dataclass(frozen=True)
class Arcs:
    """Dependency trees, which are shown on request."""

    parses: Sequence[Parse]


Block = Line | Group | Grid | Arcs


def line(*parts: str | Span | Line) -> Line:
    """The parts that are not empty, side by side."""
    spans: list[Span] = []
    for part in parts:
        spans.extend([Span(part)] if isinstance(part, str) else [part] if isinstance(part, Span) else part)
    return tuple(span for span in spans if span.text)


def muted(text: str) -> Span:
    return Span(text, "muted")


def strong(text: str) -> Span:
    return Span(text, "strong")


def counted(count: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "file"), counted(1200, "sentence")
    ('1 file', '1,200 sentences')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would take as a command."""
    return _CONTROLS.sub(" ", text)


def verdict(word: str) -> Span:
    """A label or verdict, in the colour of what it means."""
    if word in ("entailment", "proved", "supported", "pass", "valid"):
        return Span(word, "good")
    return Span(word, "bad" if word in ("contradiction", "refuted", "fail", "invalid") else "warn")
