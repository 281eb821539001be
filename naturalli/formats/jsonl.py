"""JSON in any of its layouts (one object, a list, an object a line): records with their line numbers."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from naturalli.errors import InputError, LimitError
from naturalli.formats.text import MAX_FILE, Source, name_of, read_lines

MAX_DEPTH = 64
"""Lists and objects inside one another."""

_SPACE = re.compile(r"\s*")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_OPENING = re.compile(r'\s*(?:\{\s*["}\'“]|\[\s*[\[\]{"])')


class Record(NamedTuple):
    """A JSON value, and the line on which it starts."""

    line: int
    value: Any


def looks_like_json(text: str) -> bool:
    """Whether the text opens as a JSON object or list does."""
    return bool(_OPENING.match(text))


def read_json(source: Source) -> Iterator[Record | InputError]:
    """Each value of a file. A list at the top gives its items; a broken line of JSONL gives an error in its place."""
    return parse_json(read_lines(source), name_of(source))


def parse_json(lines: Iterable[str], file: str) -> Iterator[Record | InputError]:
    """As ``read_json``, from lines without their ends. JSONL is read a line at a time."""
    lines = iter(lines)
    head: list[str] = []
    filled: list[str] = []
    for line in lines:
        head.append(line)
        if line.strip():
            filled.append(line.strip())
        if len(filled) == 3:
            break
    if filled and _is_one_document(*filled):
        yield from _values(_joined(chain(head, lines), file), file, 1)
        return
    for number, line in enumerate(chain(head, lines), 1):
        yield from _values(line.rstrip(", \t"), file, number)


def _is_one_document(first: str, second: str = "", third: str = "{") -> bool:
    """Whether these first lines belong to values that span lines, and not to JSONL whose first line may be broken."""
    if first[0] not in "{[" or (first[0] + first[-1] == "{}" and not second.startswith(("}", "]", ","))):
        return False
    return first == "[" or not (second.startswith("{") and second.endswith("}") and third.startswith("{"))


def _joined(lines: Iterable[str], file: str) -> str:
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        size += len(line) + 1
        if size > MAX_FILE:
            raise LimitError(f"is larger than {MAX_FILE // 10**6} MB", "Write one object a line (JSONL).", file=file)
    return "\n".join(kept)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError(f'the key "{Counter(key for key, _ in pairs).most_common(1)[0][0]}" is given twice')
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_unique, strict=False)


def _values(text: str, file: str, first_line: int) -> Iterator[Record | InputError]:
    """The values that follow one another in the text, up to the first fault."""
    line, counted, in_list = first_line, 0, False
    at = _skip_space(text, 0)
    try:
        while at < len(text):
            line, counted = line + text.count("\n", counted, at), at
            if text[at] == ("]" if in_list else "["):
                in_list, at = not in_list, _skip_space(text, at + 1)
                continue
            value, end = _DECODER.raw_decode(text, at)
            yield _checked(value, text[at:end], file, line)
            at = _skip_space(text, end)
            if text.startswith(",", at):
                at = _skip_space(text, at + 1)
        if in_list:
            raise json.JSONDecodeError("The list is not closed", text, len(text.rstrip()))
    except json.JSONDecodeError as error:
        cause = f"broken JSON at column {error.colno}: {error.msg.removesuffix(' at')}"
        yield InputError(
            cause, "Check the quotes, commas and brackets.", file=file, place=first_line + error.lineno - 1
        )
    except RecursionError:
        yield _too_deep(file, line)
    except ValueError as error:
        yield InputError(f"broken JSON: {error}", "Correct the record.", file=file, place=line)


def _skip_space(text: str, at: int) -> int:
    match = _SPACE.match(text, at)
    return match.end() if match else at


def _checked(value: Any, text: str, file: str, line: int) -> Record | InputError:
    if text.count("[") + text.count("{") > MAX_DEPTH:
        level = [value]
        for _ in range(MAX_DEPTH):
            members = (item.values() if isinstance(item, dict) else item for item in level if not isinstance(item, str))
            level = [member for member in chain.from_iterable(members) if isinstance(member, dict | list)]
        if level:
            return _too_deep(file, line)
    if _SURROGATE.search(text):
        try:
            json.dumps(value, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            return InputError("a \\u escape names half a character", "Remove it.", file=file, place=line)
    return Record(line, value)


def _too_deep(file: str, line: int) -> LimitError:
    return LimitError(f"the JSON is nested more than {MAX_DEPTH} deep", "Flatten it.", file=file, place=line)
