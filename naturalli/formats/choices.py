"""A question's choices and key, from the many ways of writing them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from string import ascii_uppercase
from typing import Any

from naturalli.errors import InputError, LimitError
from naturalli.formats.fields import Fields
from naturalli.formats.records import Choice

MAX_CHOICES = 26
TRUE_OR_FALSE = (Choice("A", "True"), Choice("B", "False"))

_LABELS = (r"[A-Z]", r"[a-z]", r"\d{1,2}")
_STYLES = (r"\(({})\)", r"(?<![^\s?.:])({})\)", r"(?<!\S)\[({})\]", r"(?<![^\s?])({})[.:](?=\s)")
_INLINE = [re.compile(style.format(label)) for label in _LABELS for style in _STYLES]
_PREFIXED = re.compile(r"\(?([A-Za-z]|\d{1,2})(?:\)\s*|[.:]\s+)(\S.*)", re.DOTALL)
_KEY = re.compile(r"(?:(?:option|choice|answer)\s*)?[(\[]?(\w{1,2})(?:[.)\]:]+|\s+[-–—]|\s+(?=\()|$)\s*(.*)", re.I)
_TRUTH = {"t": "true", "f": "false"}


def choices_from(value: Any) -> tuple[Choice, ...]:
    """Choices from a list of texts or of objects, from labels and texts side by side, or from one text."""
    if isinstance(value, str):
        return split_inline(value)[1] or choices_from([part for part in re.split(r"[|;\n]", value) if part.strip()])
    if isinstance(value, Mapping) and isinstance(value.get("text"), list):
        labels, texts = value.get("label"), value["text"]
        if labels is not None and (not isinstance(labels, list) or len(labels) != len(texts)):
            raise InputError("the choices' labels and texts differ in number", "Give each text one label.")
        return choices_from(texts) if labels is None else tuple(map(_choice, labels, texts))
    if isinstance(value, Mapping):
        return in_order(_choice(label, text) for label, text in value.items() if text not in (None, ""))
    if not isinstance(value, list | tuple):
        raise InputError('"choices" is not a list', 'Write "choices": ["flower", "root"].')
    if len(value) > MAX_CHOICES:
        raise _too_many(len(value))
    choices = tuple(map(_listed, ascii_uppercase, value))
    prefixed = [Choice(match[1], match[2]) for choice in choices if (match := _PREFIXED.fullmatch(choice.text))]
    labels = [choice.label for choice in prefixed]
    in_turn = len(labels) == len(choices) > 1 and labels[0] in "Aa1" and list(map(successor, labels[:-1])) == labels[1:]
    return tuple(prefixed) if in_turn else choices


def split_inline(text: str) -> tuple[str, tuple[Choice, ...]]:
    """The stem and choices of "Which ...? (A) flower (B) root". Of two runs of labels, the longer and later wins."""
    best: list[re.Match[str]] = []
    for pattern in _INLINE:
        runs: dict[str, list[re.Match[str]]] = {}  # the run that starts at the nearest mark with each label
        for mark in reversed(list(pattern.finditer(text))):
            run = runs[mark[1]] = [mark, *runs.get(successor(mark[1]), ())]
            lettered = bool(best) and mark[1] == "1" and best[0][1] != "1"
            if mark[1] in "Aa1" and len(run) > max(1, len(best)) and not (lettered and mark.start() < best[0].start()):
                best = run
    if not best:
        return text, ()
    ends = [mark.start() for mark in best[1:]] + [len(text)]
    choices = (_choice(mark[1], text[mark.end() : end].rstrip(" ,;")) for mark, end in zip(best, ends, strict=True))
    return text[: best[0].start()].strip(), tuple(choices)


def in_order(choices: Iterable[Choice]) -> tuple[Choice, ...]:
    """The choices by label, for where their order means nothing: an object's keys, or a page set in two columns."""
    return tuple(sorted(choices, key=lambda choice: choice.label.lower().zfill(2)))


def successor(label: str) -> str:
    """The label that comes next."""
    return str(int(label) + 1) if label.isdecimal() else chr(ord(label) + 1)


def check_choices(choices: Sequence[Choice]) -> None:
    """Refuse too few or too many choices, and labels that repeat."""
    if len(choices) < 2:
        cause = "the question has only one choice" if choices else "the question has no choices"
        raise InputError(cause, 'Give two or more, or use "naturalli ask" for an open question.')
    if len(choices) > MAX_CHOICES:
        raise _too_many(len(choices))
    labels = [choice.label.casefold() for choice in choices]
    if twice := next((choice.label for choice in choices if labels.count(choice.label.casefold()) > 1), None):
        raise InputError(f'two choices have the label "{twice}"', "Give each its own.")


def key_label(key: Any, choices: Sequence[Choice], *, is_label: bool = False) -> str:
    """The label of the choice that a key names, by label in any case, by text, or by both."""
    written = _scalar(key, "the key")
    plain = _comparable(written)
    by_text = [choice.label for choice in choices if _comparable(choice.text) == plain]
    marked = _KEY.fullmatch(written)
    named = next((c for c in choices if c.label.casefold() in (plain, marked[1].casefold() if marked else None)), None)
    if named and marked and marked[2] and _comparable(marked[2].strip("()")) != _comparable(named.text):
        other = any(_comparable(choice.text) == _comparable(marked[2].strip("()")) for choice in choices)
        named = None if other or by_text or named.label.isdecimal() else named
    if named and by_text and named.label not in by_text and named.label.isdecimal() and not is_label:
        cause = f'the key "{written}" is the label of one choice and the text of another'
        raise InputError(cause, 'Letter the choices, or name the field "answerKey" if it holds labels.')
    if named:
        return named.label
    if by_text := by_text or [choice.label for choice in choices if _comparable(choice.text) == _TRUTH.get(plain)]:
        return by_text[0]
    labels = ", ".join(choice.label for choice in choices)
    doubt = " (a number could count from 0 or from 1)" if plain.isdecimal() and choices[0].label.isalpha() else ""
    raise InputError(f'the key "{written[:60]}" names no choice{doubt}', f"Give one of {labels}, or a choice's text.")


def _comparable(text: str) -> str:
    return text.casefold().strip(" .\"'“”*")


def _listed(letter: str, item: Any) -> Choice:
    if not isinstance(item, Mapping):
        return _choice(letter, item)
    fields = Fields(item, '{"label": "A", "text": "flower"}')
    label = fields.get("label", "letter", "key", "id")
    return _choice(letter if label is None else label, fields.get("text", "value", "content"))


def _choice(label: Any, text: Any) -> Choice:
    label = _scalar(label, "a choice's label").strip("().")
    return Choice(label, _scalar(text, f"choice {label}"))


def _scalar(value: Any, what: str) -> str:
    if isinstance(value, str | int | float) and (text := " ".join(str(value).split())):
        return text
    empty = value is None or isinstance(value, str)
    raise InputError(f"{what} is {'empty' if empty else 'not text or a number'}", "Write it out, or remove it.")


def _too_many(count: int) -> LimitError:
    return LimitError(f"the question has {count} choices", f"Give at most {MAX_CHOICES}.")
