"""What kind of question a stem asks, as far as its text shows before parsing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from naturalli.formats.records import Choice, Question
from naturalli.syntax.sentences import split


class Kind(StrEnum):
    WH = "wh"
    BLANK = "blank"
    COMPLETION = "completion"
    EXCEPT = "except"
    STATEMENT = "statement"
    TRUE_FALSE = "true or false"
    ORDER = "order"


@dataclass(frozen=True)
class Stem:
    """A stem's asking sentence, and the scenario around it."""

    kind: Kind
    ask: str
    scenario: str = ""
    negated: bool = False
    """For the kinds that the text settles: *EXCEPT*, and "which is false". Frames find the other negations."""
    stressed_not: bool = False
    """Whether the examiner wrote NOT in capitals."""


BLANK = re.compile(r"_{2,}|(?<!\S)_(?![\w{])|\[\s*(?:blank)?\s*\]|\(blank\)|\.{4,}|…{2,}", re.I)
_STRESSED = re.compile(r"\b(?:NOT|MOST|BEST|MORE|LESS|MAIN|ONLY|TRUE|(?=[A-Z]*[AEIOU])[A-Z]{5,})\b")
_INSTRUCTION = re.compile(
    r"^(?:choose|select|pick|circle|mark|use the|read the|base your|fill in|complete the)\b", re.I
)
_COMMAND = re.compile(
    r"^(?:choose|select|pick|circle|identify|name) (?:the |an? |one )?(.*?)(?: (?:that|which) (.*?))?[.:]?$", re.I
)
_TRUE_FALSE = re.compile(r"\(?\b(?:true|t) ?(?:or|/) ?(?:false|f)\b\)?[:?.,]?", re.I)
_EXCEPT = re.compile(r",? (?:except|with the exception of)(?: for)?(?: (?:which|what|one)\b[\w ]*| _+)?\W*$", re.I)
_ALL_OF = re.compile(
    r"\b(?:(?:all|each|any|every one|every)(?: of)? (?:the following|these|those)|the following|these|everything|all"
    r"|every|each)\b",
    re.I,
)
_WHICH_IS_TRUE = re.compile(
    r"\b(?:which|what)\b.*?\b(?:is|are|was|must be|would be)(?: an?| the| always| most likely| most)?"
    r" (?P<no>not (?:an? )?)?(?:(?P<false>false|untrue|incorrect|inaccurate|wrong)|true|correct|accurate)"
    r"(?: statements?)?(?: (?:about|of|for|regarding|concerning|according to) .*)?\W*$",
    re.I,
)
_PICTURES = (
    r"(?:diagram|figure|picture|photo(?:graph)?|image|illustration|drawing|graph|chart|(?<!periodic )table|map)s?"
)
_FIGURE = re.compile(
    rf"\b{_PICTURES} (?:below|above|shown|provided|(?:on|at|to) the (?:left|right))\b"
    rf"|\b(?:the|this|these|following|accompanying) (?:\w+ )?{_PICTURES} (?:shows?|represents?|illustrates?|lists?)\b"
    rf"|\b(?:according to|based on|refer to|look at|study|use|shown (?:in|on|by)|labell?ed in|information in|data in)"
    rf" (?:the|this) (?:\w+ )?{_PICTURES}\b"
    r"|\bin (?:the|this) (?:diagram|figure|picture|illustration|graph|chart)\b"
    r"|\b(?:figure|fig\.|diagram|table) \d|\b(?:shown|pictured|illustrated) (?:below|above|here)\b",
    re.I,
)
_INLINE_DATA = re.compile(r"->|→|=|\||(?:\b\d[\d.,]*\b\D{1,25}){4}")
_ALL_OR_NONE = re.compile(
    r"(?:(?P<all>all|both)|none|neither)(?: (?:of )?(?:the |these |those |them ?)?(?:above|below|these|those)?"
    r" ?(?:answers?|choices?|options?)?(?: above)?(?: (?:is|are) (?:correct|true))?)",
    re.I,
)
_BOTH = re.compile(r"(?:(?:both|only|choices|answers) )?(\w(?:(?:,| and|, and| &) \w)+)(?: only| are correct)?", re.I)
_ITEMS = re.compile(r"\s*(?:-+>|→|=>|[,;<>]|\bthen\b| - )\s*(?:and |then )*")
_ORDERING = re.compile(r"\b(?:order\w*|sequenc\w*|arrang\w*|rank\w*|path|steps|stages|chain|from \w+.* to \w+)\b", re.I)
_TRUTH_VALUES = {"true": True, "t": True, "yes": True, "false": False, "f": False, "no": False}


def read_stem(question: Question) -> Stem:
    """Find the sentence that asks, and its kind."""
    text = " ".join(question.stem.replace("’", "'").split())
    stressed = not text.isupper() and bool(re.search(r"\b(?:CAN)?NOT\b", text))
    text = text.capitalize() if text.isupper() else _STRESSED.sub(lambda word: word[0].lower(), text)
    if is_true_false(question.choices):
        *scenario, ask = _sentences(_TRUE_FALSE.sub("", text).strip(" :-") or text)
        return Stem(Kind.TRUE_FALSE, ask, " ".join(scenario))
    sentences = _sentences(text)
    ask = sentences.pop(_asking(sentences))
    scenario = [sentence for sentence in sentences if not _INSTRUCTION.match(sentence)]
    kind, ask, negated = _kind_of(ask)
    if is_ordering(text, question.choices):
        kind = Kind.ORDER
    return Stem(kind, ask, " ".join(scenario), negated, stressed)


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in split(text)] or [text]


def _asking(sentences: Sequence[str]) -> int:
    """The last sentence that has a blank, is a question or is left unfinished."""
    for at in reversed(range(len(sentences))):
        if BLANK.search(sentences[at]) or not sentences[at].rstrip("\"')").endswith((".", "!")):
            return at
    return len(sentences) - 1


def _kind_of(ask: str) -> tuple[Kind, str, bool]:
    if command := _COMMAND.match(ask):
        truth = re.fullmatch(r"(\w+) (statement|sentence)", command[1])
        ask = (
            f"Which {truth[2]} is {truth[1]}?"
            if truth
            else f"Which {command[1]} {command[2]}?"
            if command[2]
            else f"Which is the {command[1]}?"
        )
    if exception := _EXCEPT.search(ask):
        rest = ask[: exception.start()]
        phrases = sorted(_ALL_OF.finditer(rest), key=lambda phrase: -len(phrase[0]))
        ask = f"{rest[: phrases[0].start()]}which of these{rest[phrases[0].end() :]}?" if phrases else f"{rest} what?"
        return Kind.STATEMENT if _WHICH_IS_TRUE.search(ask) else Kind.EXCEPT, ask[0].upper() + ask[1:], True
    if BLANK.search(ask):
        return Kind.BLANK, ask, False
    if truth := _WHICH_IS_TRUE.search(ask):
        return Kind.STATEMENT, ask, bool(truth["no"]) != bool(truth["false"])
    asks = ask.rstrip("\"') ").endswith("?") or re.match(r"(?:which|what|who|why|how)\b", ask, re.I)
    inverted = re.match(r"(?:where|when) (?:do|does|did|is|are|was|were|can|will|would)\b", ask, re.I)
    return Kind.WH if asks or inverted else Kind.COMPLETION, ask, False


def needs_figure(stem: str) -> bool:
    """Whether the stem points to a picture or a table, and gives no data in its place."""
    pointer = _FIGURE.search(stem)
    return pointer is not None and not _INLINE_DATA.search(stem, pointer.end())


def truth_value(choice: Choice) -> bool | None:
    """What a choice such as "True" or "no" says of the stem."""
    return _TRUTH_VALUES.get(choice.text.strip(" .").lower())


def is_true_false(choices: Sequence[Choice]) -> bool:
    return len(choices) == 2 and {truth_value(choice) for choice in choices} == {True, False}


def items_of(text: str) -> list[str]:
    """The members of a list such as "egg -> larva -> pupa"."""
    return [item for item in _ITEMS.split(text.strip(" .")) if item]


def is_ordering(stem: str, choices: Sequence[Choice]) -> bool:
    """Whether the choices put the same things in different orders."""
    lists = [items_of(choice.text.lower()) for choice in choices]
    lists = [items for items in lists if len(items) > 2]
    return len({frozenset(items) for items in lists}) < len(lists) and bool(_ORDERING.search(stem))


def joined_choices(choices: Sequence[Choice]) -> dict[int, tuple[int, ...]]:
    """For each choice that speaks of the others, those that it calls right: all of them, none, or "A and C"."""
    positions = {choice.label.lower(): at for at, choice in enumerate(choices)}
    texts = [choice.text.strip(" .").lower() for choice in choices]
    joined: dict[int, tuple[int, ...]] = {}
    for at, text in enumerate(texts):
        labels = re.findall(r"\b\w\b", both[1]) if (both := _BOTH.fullmatch(text)) else []
        if labels and all(positions.get(label, at) != at and len(texts[positions[label]]) > 1 for label in labels):
            joined[at] = tuple(positions[label] for label in labels)
    if any(_BOTH.fullmatch(texts[member]) for members in joined.values() for member in members):
        joined = {}  # "A and B" among choices of the same form names things in the stem
    sweeping = {at: found for at, text in enumerate(texts) if (found := _ALL_OR_NONE.fullmatch(text))}
    plain = tuple(at for at in range(len(choices)) if at not in joined and at not in sweeping)
    joined |= {at: plain if found["all"] else () for at, found in sweeping.items()}
    return joined if plain else {}
