"""Claims to check: records, lines, or the sentences of a document with their places in it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from naturalli.errors import InputError
from naturalli.formats.documents.corpus import read_corpus
from naturalli.formats.documents.outline import passages
from naturalli.formats.documents.splitting import Splitter, sentences
from naturalli.formats.fields import Cells, Fields, converted, json_records
from naturalli.formats.jsonl import looks_like_json
from naturalli.formats.records import Claim, Id, Passage, Skipped
from naturalli.formats.spreadsheets import SPREADSHEETS, sentence_records
from naturalli.formats.text import Source, name_of, read_text, suffix_of

_EXAMPLE = '{"claim": "...", "context": "..."}'
_CLAIMS = ("claim", "statement", "hypothesis", "sentence", "text", "claims", "statements")
_CONTEXTS = ("context", "contexts")
_DOCUMENTS = (".pdf", ".docx", ".pptx", ".html", ".htm", ".xhtml")
_WORD = re.compile(r"[^\W_]+")
_MARKUP = re.compile(r"\]\([^()\s]*\)|</?[a-z]+(?: [^<>=]{1,30}=[^<>]{0,200})?>")
_CHATTER = re.compile(
    r"(?:[a-z]+|of course|thank you|(?:great|good) question)\W*$"
    r"|(?:(?:i )?hope (?:this|that) helps|(?:please )?let me know|feel free to|i['’]d be (?:happy|glad) to)\b"
    r"|(?:sure, )?here(?: is|['’]s| are) (?:what|how|why|a (?:\w+ )?(?:summary|overview|list|breakdown)|the key)\b",
    re.IGNORECASE,
)


def read_claims(source: Source, split: Splitter) -> Iterator[Claim | Skipped | InputError]:
    """Each claim of a file, what its prose held besides, and an error in the place of each bad record."""
    file, suffix = name_of(source), suffix_of(source)
    if suffix in SPREADSHEETS:
        return converted(sentence_records(source, _CLAIMS), claim_from, file, "claims")
    if suffix in _DOCUMENTS:
        return _claims(read_corpus([source]), split, lambda *where, **how: None)
    text = read_text(source)
    if suffix in (".json", ".jsonl", ".ndjson") or looks_like_json(text):
        return converted(json_records(text, file, "claims"), claim_from, file, "claims")
    if not text.strip():
        raise InputError("holds no claims", "Write a sentence to check.", file=file)
    return split_claims(text, split, file)


def claim_from(record: object, default_id: Id = "1") -> Claim:
    """A claim from a JSON object, a table's row or a bare string."""
    fields = Fields({"claim": record} if isinstance(record, str) else record, _EXAMPLE)
    context = fields.texts(*_CONTEXTS)
    if not context and not isinstance(record, Cells) and not fields.given.isdisjoint(_CONTEXTS):
        raise InputError("the context is empty", "Give the text to check against, or null for the knowledge base.")
    return Claim(fields.id(default_id), fields.text(*_CLAIMS), context)


def split_claims(text: str, split: Splitter, file: str = "<text>") -> Iterator[Claim | Skipped]:
    """The claims that prose or Markdown makes, and what was skipped, each with its offsets in ``text``."""
    from naturalli.formats.documents.markdown import read_markdown

    blocks = read_markdown(text, file, indented_code=suffix_of(file) in (".md", ".markdown"))
    return _claims(passages(blocks, file), split, _Original(text).locate)


def _claims(
    parts: Iterable[Passage | Skipped], split: Splitter, locate: Callable[..., tuple[int, int] | None]
) -> Iterator[Claim | Skipped]:
    count = 0
    for part in parts:
        if isinstance(part, Skipped):
            yield replace(part, offsets=locate(part.text, part.place, advance=part.reason != "struck out"))
            continue
        for item in sentences(part, split):
            offsets = locate(item.text, item.place, part)
            if isinstance(item, Skipped):
                yield replace(item, offsets=offsets)
            elif _CHATTER.match(item.text):
                yield Skipped(item.file, item.place, "no claim", item.text, offsets)
            else:
                count += 1
                yield Claim(str(count), item.text, (), offsets, item.context, item.continues, item.line)


class _Original:
    """Finds where text that has lost its markup, or was reworded, stood."""

    def __init__(self, text: str) -> None:
        self.text = _MARKUP.sub(lambda markup: re.sub(r"[^\r\n]", " ", markup[0]), text)
        self.starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text)), len(text) + 1]
        self.cursor = 0

    def locate(
        self, text: str, line: int | str | None, within: Passage | None = None, *, advance: bool = True
    ) -> tuple[int, int]:
        """The offsets of a sentence that starts on this line, after the last one found there."""
        number = min(int(line or 1), len(self.starts) - 1)
        start, line_end = self.starts[number - 1 : number + 1]
        start = self.cursor if advance and start < self.cursor < line_end else start
        last_line = within.line_at(len(within.text)) if within else None
        end = min(self.starts[min(last_line or len(self.starts), len(self.starts) - 1)], start + 4 * len(text) + 1000)
        exact = self.text.find(text, start, end)
        span = (exact, exact + len(text)) if 0 <= exact < line_end else self._align(text, start, end)
        span = span or (start, max(start, line_end - 1))
        self.cursor = span[1] if advance else self.cursor
        return span

    def _align(self, text: str, start: int, end: int) -> tuple[int, int] | None:
        wanted = _WORD.findall(text.lower())[:400]
        found = list(_WORD.finditer(self.text, start, end))[: 2 * len(wanted) + 20]
        matcher = SequenceMatcher(None, [word[0].lower() for word in found], wanted, autojunk=False)
        runs = matcher.get_matching_blocks()[:-1]
        if not runs:
            return None
        first, last = found[runs[0].a].start(), found[runs[-1].a + runs[-1].size - 1].end()
        closing = re.match(r"[*_`~ ]*?[%.!?…\"”’')]+|", self.text[last : last + 200])
        return first, last + (closing.end() if closing else 0)
