"""Corpora that come as records: JSON documents, and parsed sentences in CoNLL-U."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from naturalli.errors import InputError, LimitError
from naturalli.formats.documents.blocks import Block, Kind, skip
from naturalli.formats.documents.plain import read_plain, tidy
from naturalli.formats.jsonl import parse_json
from naturalli.formats.records import Passage, Skipped
from naturalli.formats.text import lines_of

TEXT_FIELDS = ("text", "contents", "content", "page_content", "body", "passage", "paragraph", "sentence", "sentences")
MAX_CONLLU_LINES = 2_000


def read_json_documents(lines: Iterable[str], file: str) -> Iterator[Block]:
    """The blocks of each record's text, under its title. A bare string is a text too."""
    for record in parse_json(lines, file):
        if isinstance(record, InputError):
            yield skip("bad record", f"{record.cause}. {record.mend}", int(record.place or 0))
            continue
        line, value = record
        fields = {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {"text": value}
        text = next((fields[name] for name in TEXT_FIELDS if fields.get(name) is not None), None)
        if isinstance(text, list) and all(isinstance(part, str) for part in text):
            text = "\n".join(text)
        if not isinstance(text, str):
            yield skip("bad record", 'The record has no text. Put it in a "text" field.', line)
            continue
        if isinstance(title := fields.get("title"), str) and title.strip():
            yield Block(Kind.HEADING, tidy(title), line, level=0)
        yield from read_plain((line, part) for part in lines_of(text))
        yield Block(Kind.END)


def read_conllu(lines: Iterable[str], file: str) -> Iterator[Passage | Skipped]:
    """Each sentence's lines as they stand, for the syntax package to read."""
    for filled, group in groupby(enumerate(lines, 1), key=lambda numbered: bool(numbered[1].strip())):
        if not filled:
            continue
        block: list[str] = []
        for number, line in group:
            block.append(line)
            if len(block) > MAX_CONLLU_LINES:
                cause = f"a sentence has over {MAX_CONLLU_LINES:,} lines"
                raise LimitError(cause, "Put a blank line after each sentence.", file=file, place=number)
        first = number - len(block) + 1
        words = [line.split("\t") for line in block if not line.startswith("#")]
        if words and words[-1][1:2] == ["?"]:
            yield Skipped(file, first, "question", " ".join(word[1] for word in words if len(word) > 1))
        elif words:
            yield Passage("\n".join(block), file, first, conllu=True)
