"""Read a user's links, one a line: "ibuprofen ⊑ NSAID", three columns, or a line of VerbOcean."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from naturalli.errors import InputError, LimitError
from naturalli.formats.text import read_lines

MAX_LINKS = 1_000_000
MAX_LINE = 2_000

_SPELLINGS = {
    "forward": "⊑,⊏,⊂,⊆,<,<=,≤,->,→,=>,forward entailment,entails,implies,isa,is a,is an,are,is a kind of,is a type of,"
    "kind of,type of,hyponym of,subclass of",
    "reverse": "⊒,⊐,⊃,⊇,>,>=,≥,<-,←,reverse entailment,includes,hypernym of",
    "equivalent": "≡,=,==,<=>,<->,↔,equivalence,equals,synonym,synonym of,same as,is the same as,means",
    "alternation": "|,excludes,exclusive,antonym,antonym of,is not a,is not an,are not",
    "negation": "^",
    "independent": "#,independence,unrelated",
    "part-of": "part of,is part of,is in,are in,is located in,located in",
    "stronger-than": "stronger than",
    "happens-before": "happens before",
}
_RELATIONS = {word: name for name, words in _SPELLINGS.items() for word in (name, *words.split(","))}
_POS = {"n": "n", "noun": "n", "v": "v", "verb": "v"}
_POS |= {"a": "a", "adj": "a", "adjective": "a", "r": "r", "adv": "r", "adverb": "r"}
_RELATION_HEADINGS = {"relation", "relationship", "rel", "link"}
_SECOND_HEADINGS = {"other", "right", "target", "object", "to", "second", "b", "term2", "term 2", "word2", "word 2"}
_POS_HEADINGS = {"pos", "part of speech", "word class"}


def _any_of(spellings: list[str]) -> str:
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))


_SYMBOL = re.compile(_any_of([word for word in _RELATIONS if not word[0].isalpha() and word != "#"]))
_PHRASE = re.compile(rf" (?:{_any_of([word for word in _RELATIONS if word[0].isalpha()])}) ")
_VERBOCEAN = re.compile(r"(.+?) \[([a-z-]+)\] (.+?) :: -?[\d.]+")
_COMMENT = re.compile(r"\s+#(?:\s.*)?$")
_TRAILING_POS = re.compile(rf"(.*?) ?\(({_any_of(list(_POS))})\)")
_EXAMPLE = 'Write one link a line, such as "ibuprofen ⊑ NSAID" or "ibuprofen<TAB>forward<TAB>NSAID".'


class UserLink(NamedTuple):
    """A link as its author wrote it, in lower case. ``pos`` is None where none was given."""

    left: str
    relation: str
    right: str
    pos: str | None
    line: int


def read_links(path: Path) -> Iterator[UserLink]:
    """The links of a file. Titles above a header row, comments and VerbOcean's other relations are passed over."""
    columns: Sequence[int] = ()
    unread: InputError | None = None  # a line at the top, which is a title if a header row follows
    count = 0
    for number, text in enumerate(read_lines(path), 1):
        line = unicodedata.normalize("NFC", text).lower().replace("’", "'")
        if not line.strip(' \t,;"|\xa0') or line.lstrip(' "').startswith(("#", "sep=")):
            continue
        try:
            if len(line) > MAX_LINE:
                raise LimitError(f"the line has over {MAX_LINE:,} characters", _EXAMPLE)
            if header := _header(line):
                columns, unread = header, None
                continue
            link = _link(line, number, columns)
        except InputError as error:
            located = type(error)(error.cause, error.mend, file=path, place=number)
            if count or columns or isinstance(error, LimitError):
                raise unread or located from None
            unread = unread or located
            continue
        if unread:
            raise unread
        if link:
            count += 1
            if count > MAX_LINKS:
                raise LimitError(f"has over {MAX_LINKS:,} links", "Keep those that your text uses.", file=path)
            yield link
    if unread or not count:
        raise unread or InputError("holds no links", _EXAMPLE, file=path)


def _splits(line: str) -> Iterator[list[str]]:
    """The line's cells under each separator that it may use."""
    for separator in "\t" if "\t" in line else ";,|":
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        yield [" ".join(cell.replace("_", " ").split()) for cell in cells]


def _header(line: str) -> list[int] | None:
    """If the line is a header row, the columns of the first term, the relation, the second term and the pos."""
    for cells in _splits(line) if any(heading in line for heading in _RELATION_HEADINGS) else ():
        relation = [at for at, cell in enumerate(cells) if cell in _RELATION_HEADINGS]
        pos = [at for at, cell in enumerate(cells) if cell in _POS_HEADINGS]
        terms = [at for at, cell in enumerate(cells) if cell not in ("", "id", "#") and at not in relation + pos]
        if len(relation) == 1 and len(terms) >= 2 and not any(cell in _RELATIONS for cell in cells):
            first, second = sorted(terms[:2], key=lambda at: cells[at] in _SECOND_HEADINGS)
            return [first, relation[0], second, *pos[:1]]
    return None


def _link(line: str, number: int, columns: Sequence[int]) -> UserLink | None:
    if mined := _VERBOCEAN.fullmatch(line.strip()):
        wanted = mined[2] in ("stronger-than", "happens-before")
        return UserLink(mined[1], mined[2], mined[3], "v", number) if wanted else None
    unknown = None
    for cells in _splits(line):
        if columns:
            cells = [cells[at] if at < len(cells) else "" for at in columns]
        cells = cells[next((at for at, cell in enumerate(cells) if cell), 0) :] if not columns else cells
        if len(cells) >= 3 and cells[1] in _RELATIONS:
            return _checked(cells[0], cells[1], cells[2], "".join(cells[3:4]), number)
        if len(cells) >= 3 and all(cells[:3]) and not _SYMBOL.search(line):
            unknown = cells
    if unknown:
        left, relation, right = unknown[:3]
        others = ", ".join(name for name in _SPELLINGS if name != "forward")
        raise InputError(
            f'unknown relation "{relation}" between "{left}" and "{right}"',
            f'If every {left} is a {right}, write "forward". Also valid: {others}.',
        )
    return _statement(line, number)


def _statement(line: str, number: int) -> UserLink:
    """A link written as a formula or a sentence, perhaps with its part of speech in brackets or a second cell."""
    text, pos = _COMMENT.sub("", line), ""
    for cells in _splits(text):
        filled = [cell for cell in cells if cell]
        if len(filled) == 2 and filled[1] in _POS and "|" not in text.replace(filled[0], "", 1):
            text, pos = filled
            break
    text = " ".join(text.replace("_", " ").split()).strip(' ,;"')
    found = list(_SYMBOL.finditer(text)) or list(_PHRASE.finditer(text))
    if len(found) != 1:
        raise InputError(f'{"more than one relation" if found else "no relation"} in "{text}"', _EXAMPLE)
    right = text[found[0].end() :]
    if found[0].re is _PHRASE:
        right = right.removesuffix(".")
    return _checked(text[: found[0].start()], found[0][0].strip(), right, pos, number)


def _checked(left: str, relation: str, right: str, pos: str, number: int) -> UserLink:
    right = _COMMENT.sub("", right)
    if marked := _TRAILING_POS.fullmatch(right):
        right, pos = marked.groups()
    if pos and pos not in _POS and not pos.startswith("#"):
        raise InputError(f'unknown part of speech "{pos}"', "Write noun, verb, adjective or adverb, or nothing.")
    return UserLink(_term(left), _RELATIONS[relation], _term(right), _POS.get(pos), number)


def _term(text: str) -> str:
    term = re.sub(r"^(?:a|an|the|every|all) (?=.)", "", text.strip(' "'))
    if not any(character.isalnum() for character in term):
        raise InputError("a term is missing", _EXAMPLE)
    if re.search(r"^(?:no|not|some|most|many|few) |, |;|,$|^,|[a-z],[a-z]{2}", term):
        raise InputError(f'"{term}" is not a single term', _EXAMPLE)
    return term
