"""The records that the readers yield."""

from bisect import bisect_right
from dataclasses import dataclass, field

Id = str | int
"""A record's id as its file gives it, or else its position in the file, from "1"."""


@dataclass(frozen=True)
class Choice:
    """One of a question's answers, under the label that its file gives it."""

    label: str
    text: str


@dataclass(frozen=True)
class Question:
    """A multiple-choice question. ``key`` is the label of the right choice, where the file says."""

    id: Id
    stem: str
    choices: tuple[Choice, ...]
    key: str | None = None
    line: int | None = field(default=None, compare=False)
    """The line on which it starts in its file."""


@dataclass(frozen=True)
class Pair:
    """An entailment problem. A problem with no premises is to be judged against a knowledge base."""

    id: Id
    premises: tuple[str, ...]
    hypothesis: str
    label: str | None = None
    """``entailment``, ``contradiction`` or ``neutral``; in a two-way set, ``entailment`` or ``non-entailment``."""
    tags: tuple[str, ...] = ()
    settings: tuple[tuple[str, str], ...] = ()
    """The ``%name = value`` lines in force, in an ``.examples`` file."""
    line: int | None = field(default=None, compare=False)
    """The line on which it starts in its file."""


@dataclass(frozen=True)
class Claim:
    """A statement to check."""

    id: Id
    text: str
    context: tuple[str, ...] = ()
    """The texts that the record brought to be checked against."""
    offsets: tuple[int, int] | None = None
    """Where it starts and ends in the prose that it was split from, in characters."""
    headings: tuple[str, ...] = ()
    """The headings above it in that prose, then its list's lead-in."""
    continues: bool = False
    """Whether its pronouns may refer to the claim before it."""
    line: int | None = field(default=None, compare=False)
    """The line on which it starts in its file."""


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, list item or line of a document, free of markup."""

    text: str
    file: str
    line: int | None = None
    page: int | None = None
    context: tuple[str, ...] = ()
    """The headings above it, then its list's lead-in."""
    breaks: tuple[int, ...] = ()
    """The offsets in ``text`` at which each further line of the file begins, or each further page."""
    continues: bool = False
    """Whether its pronouns may refer to the passage before it."""
    conllu: bool = False
    """Whether ``text`` is one sentence's CoNLL-U lines, not prose."""

    def line_at(self, offset: int) -> int | None:
        """The line of the file that holds this offset of ``text``."""
        return None if self.line is None else self.line + bisect_right(self.breaks, offset)

    def page_at(self, offset: int) -> int | None:
        """The page of the file that holds this offset of ``text``."""
        return None if self.page is None else self.page + bisect_right(self.breaks, offset)

    @property
    def place(self) -> int | str | None:
        """Its line, or its page or slide in a file without lines."""
        return self.line if self.page is None else f"page {self.page}"

    @property
    def source(self) -> str:
        """Where it starts, such as ``notes.md:14`` or ``manual.pdf, page 3``."""
        return _source(self.file, self.place)


@dataclass(frozen=True, slots=True)
class Skipped:
    """Text that states no fact, or a file that could not be read."""

    file: str
    place: int | str | None
    """A line, a page, or None for the whole file."""
    reason: str
    """One of a few short phrases, fit to count by, such as ``question`` or ``not English``."""
    text: str = ""
    """What was skipped; for a file, the cause and the mend."""
    offsets: tuple[int, int] | None = None
    """Where it starts and ends, in prose that was split into claims."""

    @property
    def source(self) -> str:
        """Where it stands, such as ``notes.md:14``."""
        return _source(self.file, self.place)


def _source(file: str, place: int | str | None) -> str:
    if place is None:
        return file
    return f"{file}:{place}" if isinstance(place, int) else f"{file}, {place}"
