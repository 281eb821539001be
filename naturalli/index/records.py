"""A sentence and its tree as bytes: the text, then five bytes a word.

The tables here are part of the index format. Add to their ends, and never reorder them.
"""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import xxhash

from naturalli.search.store import Sentence
from naturalli.syntax.tree import Tree, Word

_UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
_XPOS = """$ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS NNS PDT POS PRP PRP$
    RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB XX ``""".split()  # noqa: SIM905
_DEPRELS = """acl acl:relcl advcl advcl:relcl advmod amod appos aux aux:pass case cc cc:preconj ccomp compound
    compound:prt conj cop csubj csubj:pass dep det det:predet discourse expl fixed flat iobj list mark nmod nmod:poss
    nmod:unmarked nsubj nsubj:outer nsubj:pass nummod obj obl obl:agent obl:unmarked parataxis punct root vocative
    xcomp""".split()  # noqa: SIM905
_ENDINGS = ((0, ""), (1, ""), (2, ""), (3, ""), (3, "y"), (3, "e"), (255, "be"), (1, "ve"))
"""A lemma is its word in lower case, with so many letters cut off and these added."""

_UPOS_CODES, _XPOS_CODES, _DEPREL_CODES = ({tag: n for n, tag in enumerate(tags)} for tags in (_UPOS, _XPOS, _DEPRELS))
_MARK = b"\xff"  # never in UTF-8
_SPELT_OUT = 255
"""In place of a relation's code: the word does not fit the tables, and stands in the record's JSON."""


class Document(NamedTuple):
    """A file that sentences came from: its absolute path, and the name under which evidence cites it."""

    path: str
    name: str
    model_written: bool = False

    def pack(self) -> bytes:
        return json.dumps(self).encode()

    @classmethod
    def unpack(cls, data: bytes | str) -> "Document":
        return cls(*json.loads(data))


class Record(NamedTuple):
    """What is kept of a sentence. Everything else in an index can be derived from it."""

    tree: Tree
    place: str = ""
    """What follows the document's name in a source, such as ``:14``."""
    context: tuple[str, ...] = ()
    original: str | None = None
    annotated: bool = False
    """Whether the tree came with the document, so that no parser may replace it."""

    def sentence(self, id: int, document: Document) -> Sentence:
        source = document.name + self.place
        return Sentence(id, self.tree.text, self.tree, source, self.context, self.original, document.model_written)

    def fingerprint(self) -> int:
        """Equal for duplicates: the same text under the same headings. Case counts, for "5 mW" is not "5 MW"."""
        return xxhash.xxh3_64_intdigest(_MARK.join(map(_encode, (self.tree.text, *self.context))))


def pack(record: Record) -> bytes:
    text, at = record.tree.text, 0
    codes: list[int] = []
    odd: list[str | Word] = []
    for word in record.tree.words:
        form, lemma, upos, xpos, head, deprel = word
        gap = text.find(form, at, at + len(form) + 1) - at
        tags = _UPOS_CODES.get(upos, -1), _XPOS_CODES.get(xpos, -1), _DEPREL_CODES.get(deprel, -1)
        if gap < 0 or len(form) > 127 or head > 254 or -1 in tags:
            skip = text.find(form, at, at + len(form) + 8) - at + len(form)
            skip = min(skip if skip >= len(form) else len(form) + text.startswith(" ", at), 255)
            codes += (skip, 0, 0, _SPELT_OUT, 0)
            odd.append(word)
            at += skip
            continue
        at += gap + len(form)
        ending = 0 if lemma == form.lower() else _ending(form.lower(), lemma)
        if ending is None:
            odd.append(lemma)
        codes += (
            len(form) << 1 | gap,
            tags[0] << 3 | (ending or 0),
            tags[1] << 1 | (ending is None),
            tags[2],
            head + 1,
        )
    extras = (record.context, record.original, record.annotated, odd)
    rest = json.dumps(extras, ensure_ascii=False, separators=(",", ":")) if any(extras) else ""
    return _MARK.join((_encode(text), _encode(record.place), _encode(rest), bytes(codes)))


def unpack(data: bytes) -> Record:
    raw_text, place, rest, codes = data.split(_MARK, 3)
    context, original, annotated, odd = json.loads(_decode(rest)) if rest else ((), None, False, ())
    return Record(_PackedTree(_decode(raw_text), codes, odd), _decode(place), tuple(context), original, annotated)


class _PackedTree(Tree):
    """Most sentences that are retrieved are judged by their text alone, so the words wait until they are wanted."""

    _packed: tuple[bytes, Sequence[Any]]

    def __init__(self, text: str, codes: bytes, odd: Sequence[Any]) -> None:
        vars(self).update(text=text, _packed=(codes, odd))

    @cached_property
    def words(self) -> tuple[Word, ...]:  # type: ignore[override]
        return _words(self.text, *self._packed)


def _words(text: str, codes: bytes, odd: Sequence[Any]) -> tuple[Word, ...]:
    at = 0
    spelt, fields, words, new = iter(odd), iter(codes), [], tuple.__new__
    for span, upos, xpos, deprel, head in zip(fields, fields, fields, fields, fields, strict=True):
        if deprel == _SPELT_OUT:
            words.append(Word(*next(spelt)))
            at += span
            continue
        start = at + (span & 1)
        at = start + (span >> 1)
        form = text[start:at]
        lemma = next(spelt) if xpos & 1 else form.lower()
        if upos & 7:
            cut, ending = _ENDINGS[upos & 7]
            lemma = lemma[:-cut] + ending
        words.append(new(Word, (form, lemma, _UPOS[upos >> 3], _XPOS[xpos >> 1], head - 1, _DEPRELS[deprel])))
    return tuple(words)


def text_of(data: bytes) -> str:
    """A packed record's text."""
    return _decode(data[: data.index(_MARK)])


def _ending(lower: str, lemma: str) -> int | None:
    return next((code for code, (cut, end) in enumerate(_ENDINGS) if cut and lower[:-cut] + end == lemma), None)


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogatepass")
