"""Quizzes as people type them: stems, choices on the lines below, and answers after each or in a key at the end."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import cycle
from string import ascii_uppercase
from typing import Any, NamedTuple

from naturalli.formats.choices import TRUE_OR_FALSE, in_order, successor
from naturalli.formats.jsonl import Record
from naturalli.formats.records import Choice
from naturalli.formats.text import lines_of

ASKS_TRUE_OR_FALSE = re.compile(r"\b(?:true ?(?:or|/) ?false|t ?/ ?f|t or f)\b", re.IGNORECASE)

_MARK = re.compile(r"(\*?) ?([(\[]?)([A-Za-z]|\d{1,4})(\.?[)\]]|[.:](?= |$)|\.(?=[A-Z][a-z])| [-–](?= )) *")
_NAMED = re.compile(r"(?:question|q) ?(?:#?(\d+)[.:)]?|[.:])(?: +|$)", re.IGNORECASE)
_BULLET = re.compile(r"[-*•◦○] +(?:\[([ xX])\] +)?")
_ANSWER = re.compile(r"[(\[]?(?:the )?(?:(?:correct )?(?:answer|ans\.?)|key|correct)(?: is:?| ?[:=–-]) *(.+)", re.I)
_KEY_TITLE = re.compile(r"(?:answers|answer key|key|solutions)(?: ?:|$) *(?=\d+\W+\w|$)(.*)", re.IGNORECASE)
_KEY_ENTRY = re.compile(r"(?:^|[,;]? +)(?:[Qq] ?)?(\d+)(?:[.):=]| ?[-–]|(?= ?[A-Za-z]\b(?! [a-z]))) *(?!\d*[.,]\d)")
_REMARK = re.compile(r"(?:explanation|rationale|feedback|hint|points?|name|date|class|score) ?:", re.IGNORECASE)
_TICK = re.compile(r" *(?:\*|✓|✔|\((?:correct|right)(?: answer)?\))$", re.IGNORECASE)


class _Line(NamedTuple):
    number: int
    indent: int
    after_gap: bool
    text: str
    label: str = ""
    style: str = ""
    body: str = ""
    ticked: bool = False


@dataclass
class _Draft:
    first: _Line
    number: str
    stem: list[str]
    true_or_false: bool
    choices: list[_Line] = field(default_factory=list)
    key: str | None = None

    @property
    def wording(self) -> str:
        """The last lines of the stem, which show what kind of text it is."""
        return " ".join(self.stem[-8:])

    @property
    def asks(self) -> bool:
        """Whether it is a question, and not a title or an instruction."""
        return bool(self.number or self.choices or self.key or re.search(r"\?|___|\(A\)", self.wording))

    def record(self) -> Record:
        value: dict[str, Any] = {"id": self.number, "question": " ".join(self.stem), "answer": self.key}
        labels = [line.label or letter for line, letter in zip(self.choices, cycle(ascii_uppercase))]
        choices = in_order(
            Choice(label, _TICK.sub("", line.body)) for label, line in zip(labels, self.choices, strict=True)
        )
        ticked = [
            label for label, line in zip(labels, self.choices, strict=True) if line.ticked or _TICK.search(line.body)
        ]
        if self.key is None and len(ticked) == 1:
            value["answerKey"] = ticked[0]
        if choices or self.true_or_false:
            value["choices"] = [asdict(choice) for choice in choices or TRUE_OR_FALSE]
        return Record(self.first.number, value)


def typed_records(text: str) -> Iterator[Record]:
    """Each question of a typed quiz, as a record with ``question``, ``choices`` and ``answer``."""
    quiz = _Quiz()
    lines = list(_lines(text))
    for at, line in enumerate(lines):
        if quiz.drafts and (title := _KEY_TITLE.fullmatch(line.text)) and not _keys_one(line):
            quiz.read_key([title[1], *(rest.text for rest in lines[at + 1 :])])
            break
        quiz.read(line, lines[at + 1] if at + 1 < len(lines) else None)
    return (draft.record() for draft in quiz.drafts if draft.asks or _states_true_or_false(draft))


def _keys_one(line: _Line) -> bool:
    return line.text.lower().startswith("key") and len(_KEY_ENTRY.findall(line.text)) == 1


def _states_true_or_false(draft: _Draft) -> bool:
    stem = draft.wording
    return bool(ASKS_TRUE_OR_FALSE.search(stem)) and len(stem.split()) > 4 and not _is_title(stem)


def _is_title(text: str) -> bool:
    return bool(
        re.match(r"(?:part|section|write|mark|circle|decide|say|state|answer|directions)\b", text, re.IGNORECASE)
    )


def _lines(text: str) -> Iterator[_Line]:
    gap = True
    for number, raw in enumerate(lines_of(text), 1):
        clean = " ".join(raw.replace("**", "").lstrip("#> ").split())
        if not clean.strip("-=_*`~ "):
            gap = True
            continue
        indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
        line = _Line(number, indent, gap, clean, body=clean)
        if bullet := _BULLET.match(clean):
            line = line._replace(style="-", body=clean[bullet.end() :], ticked=bullet[1] in ("x", "X"))
        if mark := _MARK.match(line.body):
            style = mark[2] + ("1" if mark[3].isdecimal() else "a") + mark[4]
            line = line._replace(label=mark[3], style=style, body=line.body[mark.end() :])
            line = line._replace(ticked=line.ticked or bool(mark[1]))
        yield line
        gap = False


class _Quiz:
    def __init__(self) -> None:
        self.drafts: list[_Draft] = []
        self.true_or_false = False
        self.remarking = False

    def read(self, line: _Line, following: _Line | None) -> None:
        draft = self.drafts[-1] if self.drafts else None
        self.remarking = bool(_REMARK.match(line.text)) or (self.remarking and not line.after_gap and not line.style)
        if draft and (answer := _ANSWER.fullmatch(line.body if line.style == "-" else line.text)):
            draft.key = answer[1].rstrip(")]") if line.text[0] in "([" else answer[1]
        elif (named := _NAMED.match(line.text)) and not (draft and draft.choices and _follows(line, draft.choices[-1])):
            self._start(line, named[1] or "", line.text[named.end() :])
        elif self.remarking and "?" not in line.text:
            return
        elif draft and self._is_choice(draft, line, following):
            draft.choices += _side_by_side(line)
        elif line.label.isdecimal():
            self._start(line, line.label, line.body)
        elif draft and draft.choices and self._wraps(draft, line):
            draft.choices[-1] = draft.choices[-1]._replace(body=f"{draft.choices[-1].body} {line.text}")
        elif draft and not draft.choices and draft.key is None and self._carries_on(draft, line):
            draft.stem.append(line.text)
        else:
            self._start(line, "", line.text)

    def _start(self, line: _Line, number: str, text: str) -> None:
        last = self.drafts[-1] if self.drafts else None
        if last and not last.asks and not _states_true_or_false(last):
            self.true_or_false = bool(ASKS_TRUE_OR_FALSE.search(last.wording))
        self.drafts.append(_Draft(line, number, [text], self.true_or_false))

    def _is_choice(self, draft: _Draft, line: _Line, following: _Line | None) -> bool:
        if not line.style or draft.key is not None:
            return False
        last = draft.choices[-1] if draft.choices else None
        if line.style == "-":
            return draft.asks if last is None else last.style == "-"
        if line.label.isalpha():
            return line.label in "AaFf" if last is None else last.label.isalpha() and not _is_stem(line, last)
        if following and following.label in ("a", "A", "1") and not following.after_gap:
            return False
        if last is None:
            ready = draft.asks or draft.stem[-1].endswith(":") or line.indent > draft.first.indent
            ready = ready or (following is not None and following.label == "2" and _completes(draft, line))
            return line.label == "1" and (ready or line.style[0] == "(") and "?" not in line.body
        like_stem = line.style == draft.first.style and line.indent <= draft.first.indent < last.indent
        in_turn = any(line.label == successor(choice.label) for choice in draft.choices[-3:] if choice.label)
        unused = all(line.label != choice.label for choice in draft.choices[-99:])
        return line.style == last.style and in_turn and unused and not (like_stem or "?" in line.body)

    def _wraps(self, draft: _Draft, line: _Line) -> bool:
        inside = line.indent > draft.choices[-1].indent or line.text[0].islower()
        return inside and not line.after_gap and draft.key is None and "?" not in line.text

    def _carries_on(self, draft: _Draft, line: _Line) -> bool:
        stem = draft.wording.strip()
        if re.search(r"\(B\)|\?.* [bB][.)] ", stem) or ASKS_TRUE_OR_FALSE.match(line.text) and len(line.text) > 20:
            return not line.after_gap and line.text[0].islower()
        if not draft.asks and not _states_true_or_false(draft):
            title = stem[-1:] not in (".", ",", "") and not line.text[0].islower()
            return not title and not _is_title(stem)
        return not line.after_gap or not (stem.endswith("?") or draft.true_or_false or _states_true_or_false(draft))

    def read_key(self, lines: list[str]) -> None:
        waiting: dict[str, list[_Draft]] = {}
        for position, draft in enumerate((draft for draft in self.drafts if draft.asks), 1):
            waiting.setdefault(draft.number or str(position), []).append(draft)
        for line in lines:
            parts = _KEY_ENTRY.split(line)[1:]
            for number, key in zip(parts[::2], parts[1::2], strict=True):
                if waiting.get(number) and key.strip():
                    waiting[number].pop(0).key = key


def _follows(line: _Line, last: _Line) -> bool:
    return bool(last.label) and (line.style, line.label) == (last.style, successor(last.label)) and not line.after_gap


def _is_stem(line: _Line, last: _Line) -> bool:
    """Whether a line that looks lettered opens a question, as "E. coli is found where?" does."""
    return (
        line.style == "a."
        and not _follows(line, last)
        and (last.style != "a." or ("?" in line.body and "?" not in last.body))
    )


def _completes(draft: _Draft, line: _Line) -> bool:
    """Whether "1. their colour" ends the unfinished stem above it, and is no first question under a title."""
    stem = draft.wording
    titled = _is_title(stem) or ASKS_TRUE_OR_FALSE.search(stem) or re.search(r"\b(?:quiz|test|exam)\b", stem, re.I)
    return len(stem.split()) > 2 and not titled and not re.search(r"\([Bb]\)|___", line.body)


def _side_by_side(line: _Line) -> list[_Line]:
    """The choices on a line, which may hold several."""
    if not line.label:
        return [line]
    opening, _, closing = re.split("([a1])", line.style, maxsplit=1)
    marks = re.compile(rf"(?<!both)(?<!and)(?<!nor)(?<!or) {re.escape(opening)}(\w){re.escape(closing)} ")
    choices, start = [line], 0
    for mark in marks.finditer(line.body):
        if mark[1] in (successor(choices[-1].label), successor(successor(choices[-1].label))) and mark.start() > start:
            choices[-1] = choices[-1]._replace(body=line.body[start : mark.start()])
            start = mark.end()
            choices.append(line._replace(label=mark[1], body=line.body[start:], ticked=False))
    return choices
