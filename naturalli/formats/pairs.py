"""Entailment problems, from our JSONL and from the public sets as they were published."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath

from naturalli.errors import InputError
from naturalli.formats.delimited import Row, parse_rows, split_title
from naturalli.formats.fields import Fields, converted, field_name, find_header, json_records, row_records
from naturalli.formats.jsonl import Record, looks_like_json
from naturalli.formats.pair_sets import examples_records, xml_records
from naturalli.formats.records import Id, Pair
from naturalli.formats.spreadsheets import WORKBOOKS, grids
from naturalli.formats.text import Source, name_of, read_text, suffix_of

NON_ENTAILMENT = "non-entailment"

_EXAMPLE = '{"premises": ["..."], "hypothesis": "..."}'
_PREMISES = ("premises", "premise", "sentence1", "sentencea", "text", "t", "p")
_HYPOTHESES = ("hypothesis", "sentence2", "sentenceb", "conclusion", "h")
_LABEL_FIELDS = ("goldlabel", "label", "entailmentjudgment", "entailmentlabel", "gold", "expected")
_LABELS = {
    spelling: label
    for label, spellings in {
        "entailment": ("entailment", "entails", "entailed", "yes", "true"),
        "contradiction": ("contradiction", "contradicts", "contradictory"),
        "neutral": ("neutral", "unknown", "unk"),
        NON_ENTAILMENT: ("nonentailment", "notentailment", "noentailment", "notentailed", "no", "false"),
    }.items()
    for spelling in spellings
}


def read_pairs(source: Source, *, scored: bool = True) -> Iterator[Pair | InputError]:
    """Each problem of a file in any of the forms of docs/formats.md, or the error that stands in its place.

    A label that cannot be read is an error only if the problems are to be ``scored``.
    """
    file = name_of(source)
    spellings: list[str] = []

    def convert(record: object, default_id: Id) -> Pair:
        pair = record if isinstance(record, Pair) else pair_from(record, default_id, scored=scored)
        spellings.append(_label_spelling(Fields(record, _EXAMPLE)) if record is not pair else "")
        return pair

    items = list(converted(_records(source, file), convert, file, "entailment problems"))
    pairs = iter(_in_one_scheme([item for item in items if isinstance(item, Pair)], spellings))
    return (next(pairs) if isinstance(item, Pair) else item for item in items)


def pair_from(record: object, default_id: Id = "1", *, scored: bool = True) -> Pair:
    """A problem from a JSON object or a table's row."""
    fields = Fields(record, _EXAMPLE)
    hypothesis = fields.text(*_HYPOTHESES)
    numbered = [name for name in fields.values if re.fullmatch(r"premise\d+", name)]
    premises = fields.texts(*_PREMISES) + tuple(fields.text(name) for name in numbered)
    if not premises:
        raise InputError('the record has no "premises"', fields.mend)
    spelling = _label_spelling(fields)
    if scored and spelling and spelling not in _LABELS:
        doubt = " (sets number their labels in different orders)" if spelling.isdecimal() else ""
        mend = f"Write entailment, contradiction or neutral; in a two-way set, entailment or {NON_ENTAILMENT}."
        raise InputError(f'unknown label "{str(fields.get(*_LABEL_FIELDS))[:60]}"{doubt}', mend)
    tags = fields.texts("tags") or tuple(tag for genre in fields.texts("genre") for tag in genre.split(":"))
    identity = fields.id(default_id, "pairid", "uid", "index", "idx")
    return Pair(identity, tuple(" ".join(text.split()) for text in premises), hypothesis, _LABELS.get(spelling), tags)


def is_two_way(pairs: Iterable[Pair]) -> bool:
    """Whether a set tells only entailment from its absence, so that contradiction and neutral score alike."""
    return any(pair.label == NON_ENTAILMENT for pair in pairs)


def _label_spelling(fields: Fields) -> str:
    """The label as the file spells it; "" if it has none, or SNLI's "-" for no agreement."""
    label = fields.get(*_LABEL_FIELDS)
    return "" if label is None or label == -1 else field_name(str(label))


def _in_one_scheme(pairs: list[Pair], spellings: list[str]) -> list[Pair]:
    """Read the labels that depend on their set. *No* is a contradiction only where *unknown* is a label too.

    SciTail (known by its *entails*) and MED (by its genres) write *neutral* for any lack of entailment.
    """
    labels = {pair.label for pair in pairs}
    med = all(pair.tags[:1] in (("paper",), ("crowd",)) for pair in pairs)
    if "contradiction" not in labels and (med or "entails" in spellings):
        return [replace(pair, label=NON_ENTAILMENT) if pair.label == "neutral" else pair for pair in pairs]
    if "neutral" in labels:
        return [
            replace(pair, label="contradiction") if spelling in ("no", "false") else pair
            for pair, spelling in zip(pairs, spellings, strict=True)
        ]
    return pairs


def _records(source: Source, file: str) -> Iterator[Record | InputError]:
    suffix = suffix_of(source)
    if suffix in WORKBOOKS:
        return _row_records(grids(source)[0], file)
    text = read_text(source)
    if suffix in (".json", ".jsonl", ".ndjson") or looks_like_json(text):
        return json_records(text, file, "pairs", "problems", "data")
    if suffix == ".xml" or text.lstrip().startswith("<"):
        return xml_records(text, file)
    if suffix == ".examples" or re.search(r"^(?:TRUE|FALSE|UNK):", text, re.MULTILINE):
        return examples_records(text, file, two_way=bool(re.search(r"(?<![a-z])rte", PurePath(file).name.lower())))
    return _row_records(parse_rows(text, file), file)


def _row_records(rows: list[Row], file: str) -> Iterator[Record | InputError]:
    if (header := find_header(rows, (*_PREMISES, "premise1"), _HYPOTHESES)) is not None:
        return row_records(rows[header:], file)
    rows = split_title(rows)[1]
    if rows and not (len(rows[0].cells) == 3 and field_name(rows[0].cells[2]) in _LABELS):
        cause = "no row names the premise and hypothesis columns"
        raise InputError(cause, "Start with the header: premise,hypothesis,label.", file=file, place=rows[0].line)
    return row_records([rows[0]._replace(cells=("premise", "hypothesis", "label")), *rows], file) if rows else iter(())
