"""Files and folders to passages."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from naturalli.errors import InputError, ModelError
from naturalli.formats.documents.blocks import Block
from naturalli.formats.documents.language import english_only
from naturalli.formats.documents.outline import passages
from naturalli.formats.documents.plain import read_plain
from naturalli.formats.documents.records import read_conllu, read_json_documents
from naturalli.formats.documents.wording import word_set
from naturalli.formats.jsonl import looks_like_json
from naturalli.formats.records import Passage, Skipped
from naturalli.formats.text import Source, name_of, read_bytes, read_lines, read_text, suffix_of

_FORMATS = {
    suffix: name
    for name, suffixes in {
        "text": ("", ".txt", ".text", ".rst"),
        "markdown": (".md", ".markdown", ".mdx"),
        "html": (".html", ".htm", ".xhtml"),
        "json": (".jsonl", ".ndjson", ".json"),
        "conllu": (".conllu",),
        "pdf": (".pdf",),
        "docx": (".docx",),
        "pptx": (".pptx",),
    }.items()
    for suffix in suffixes
}
_NOT_PROSE = word_set(
    """.csv .tsv .xls .xlsx .ods .doc .ppt .odt .odp .rtf .epub .pages .key .tex .xml .yaml .yml .ipynb .py .js .css
    .png .jpg .jpeg .gif .tif .tiff .webp .heic .svg .mp3 .mp4 .zip .tar .tgz .bz2 .xz .7z .parquet"""
)
_SUPPORTED = "Save it as plain text, Markdown, HTML, JSONL, CoNLL-U, PDF, DOCX or PPTX."
_HTML = re.compile(r"\s*<(?:!doctype html|html|head|body|h1|p|div)\b", re.IGNORECASE)
_CONLLU = re.compile(r"^1(?:\t[^\t\n]+){9}$", re.MULTILINE)


def corpus_files(paths: Iterable[Source]) -> Iterator[str | Skipped]:
    """The files to read, each once and in a fixed order, and those that cannot be. Hidden files are passed over."""
    seen: set[str] = set()
    for path in (os.fspath(path) for path in paths):
        if path != "-" and not os.path.exists(path):
            raise InputError("no such file or folder", "Check the path.", file=path)
        if os.path.isdir(path):
            yield from _walk(path, seen)
        elif suffix_of(path) in _NOT_PROSE:
            yield Skipped(path, None, "unsupported", _SUPPORTED)
        elif _is_new(path, seen):
            yield path


def read_corpus(paths: Iterable[Source]) -> Iterator[Passage | Skipped]:
    """The passages of these files and folders, and what was skipped.

    A file that cannot be read is an error if it was named, and is reported as skipped if it was found in a folder.
    """
    named = [os.fspath(path) for path in paths]
    for path in corpus_files(named):
        if isinstance(path, Skipped):
            yield path
            continue
        try:
            items = _read_file(path)
            yield next(items, None) or Skipped(name_of(path), None, "empty", "It holds no text.")
            yield from items
        except (InputError, ModelError) as error:
            if path in named:
                raise
            line = f" at line {error.place}" if error.place else ""
            yield Skipped(path, None, "unreadable", f"{error.cause}{line}. {error.mend}")


def _is_new(path: str, seen: set[str]) -> bool:
    real = os.path.realpath(path)
    new = real not in seen
    seen.add(real)
    return new


def _walk(folder: str, seen: set[str]) -> Iterator[str | Skipped]:
    if not _is_new(folder, seen):
        return
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        yield Skipped(folder, None, "unreadable", f"{error.strerror}. Check the folder's rights.")
        return
    for name in names:
        path = os.path.join(folder, name)
        if name.startswith((".", "~$")) or name in ("__MACOSX", "__pycache__", "node_modules"):
            continue
        if os.path.isdir(path):
            yield from _walk(path, seen)
        elif suffix_of(path) not in _FORMATS or not os.path.isfile(path):
            yield Skipped(path, None, "unsupported", _SUPPORTED)
        elif _is_new(path, seen):
            yield path


def _read_file(path: str) -> Iterator[Passage | Skipped]:
    file, kind = name_of(path), _FORMATS.get(suffix_of(path), "text")
    if kind in ("text", "json", "conllu"):
        lines = read_lines(path)
        head = list(islice(lines, 30))
        kind, lines = _sniff("\n".join(head)) if kind == "text" else kind, chain(head, lines)
        if kind == "conllu":
            return read_conllu(lines, file)
        blocks = _blocks_of_lines(kind, lines, file)
    else:
        blocks = _blocks_of_file(kind, path)
    return english_only(passages(blocks, file), file)


def _sniff(start: str) -> str:
    """The format of text that no extension names."""
    if looks_like_json(start):
        return "json"
    return "html" if _HTML.match(start) else "conllu" if _CONLLU.search(start) else "text"


def _blocks_of_lines(kind: str, lines: Iterator[str], file: str) -> Iterable[Block]:
    if kind == "html":
        from naturalli.formats.documents.html import read_html

        return read_html("\n".join(lines), file)
    return read_json_documents(lines, file) if kind == "json" else read_plain(enumerate(lines, 1))


def _blocks_of_file(kind: str, path: str) -> Iterable[Block]:
    from naturalli.formats.documents import html, markdown, office, pdf

    if kind in ("html", "markdown"):
        return (html.read_html if kind == "html" else markdown.read_markdown)(read_text(path), path)
    return {"pdf": pdf.read_pdf, "docx": office.read_docx, "pptx": office.read_pptx}[kind](read_bytes(path), path)
