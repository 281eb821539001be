"""A table's row, reworded as the sentences that it stands for."""

import re
from collections.abc import Iterator

from naturalli.formats.documents.statements import describe, ended, lowered
from naturalli.formats.documents.wording import (
    AUXILIARIES,
    PREPOSITIONS,
    is_clause,
    is_label,
    is_plural,
    is_predicate,
    plain_verb,
    word_set,
    words_of,
)

Statement = tuple[str, tuple[str, ...]]
"""A sentence, and what it adds to its context."""

_FEATURES = re.compile(r"features?|propert(?:y|ies)|attributes?|spec(?:ification)?s?|characteristics?", re.IGNORECASE)
_MEANING = re.compile(r"|definitions?|meaning|description|value|details?", re.IGNORECASE)
_SORT = re.compile(r"(\w+) type", re.IGNORECASE)
_FLAGS = dict.fromkeys(word_set("yes true ✓ ✔ ✅ ☑"), True) | dict.fromkeys(word_set("no none false ✗ ✘ ❌"), False)
_UNSAID = word_set("n/a tbd tba unknown")
_UNIT = re.compile(r"(.+) [(\[](?:in )?([^\d\s()]\S{0,11})[)\]]")
_NUMBER = re.compile(r"[-−]?\d[\d.,]*")
_COUNT = re.compile(r"\d+|\d{1,3}(?:,\d{3})+")
_COUNTED = re.compile(r"(?:number|no\.|#) of (.+)", re.IGNORECASE)
_CLOCK = re.compile(r"\d\d?(?::\d\d|(?:[:.]\d\d)? ?[ap]\.?m\.?)", re.IGNORECASE)
_YEAR = re.compile(r"(?:[A-Z][a-z]+ )?[12]\d{3}")
_DAY = re.compile(r"\d\d? [A-Z][a-z]+ \d{4}|[A-Z][a-z]+ \d\d?, \d{4}|\d{4}-\d\d-\d\d")
_ADJECTIVE = re.compile(r"\w{2,}(?:able|ible|ous|proof|free|less|ful|ic|ive|[^e]ed)")

_KINDS = word_set("class type kind category role job occupation")
_VERBS = word_set("""absorb begin belong boil carry close consist contain cost depend eat end expire feed freeze
grow hunt include last live make melt occur open prevent produce provide require start treat weigh""")
"""Verbs that a header is taken for. *Causes* and *Uses* are as likely nouns, with the opposite sense."""
_IRREGULAR = word_set("born bought built eaten found given grown held kept known made paid seen sold taught written")
_EVENTS = word_set("""born built created designed discovered established founded invented launched named published
released written""")
_OWN_DOINGS = word_set("arrived closed died ended expired joined opened retired started")
_GRANTED = word_set("allowed available included needed permitted provided required supported")
_PLURAL_AUXILIARIES = {"is": "are", "was": "were", "has": "have", "does": "do"}


def tabulated(cells: tuple[tuple[str, str], ...]) -> Iterator[Statement]:
    """What a table's row says of its first cell.

    In a table that compares things by their features, it is what the row says of each column.
    """
    corner, subject = cells[0]
    for at, (column, cell) in enumerate(cells):
        context = tuple(filter(None, (subject if at and is_label(subject) else "", column)))
        if is_clause(cell) and not is_predicate(cell, subject):
            yield ended(cell), context
        elif not at or not _says_something(cell) or not words_of(subject) or is_clause(subject):
            continue
        elif is_predicate(cell, subject) or (_MEANING.fullmatch(column) and (column or len(cells) == 2)):
            flag = _flag(cell)
            yield describe(subject, cell)[0] if flag is None else ended(_affirmed(subject, "is applicable", flag)), ()
        elif words_of(column) and _FEATURES.fullmatch(corner):
            yield _stated(column, subject, cell)
        elif words_of(column):
            yield _stated(_with_sort(subject, corner), column, cell)


def _says_something(cell: str) -> bool:
    return _flag(cell) is not None or bool(words_of(cell)) and cell.lower() not in _UNSAID


def _flag(cell: str) -> bool | None:
    return _FLAGS.get(cell.lower().rstrip(".\ufe0f"))


def _with_sort(subject: str, corner: str) -> str:
    """ "Igneous" under "Rock type" is "Igneous rock"."""
    sort = _SORT.fullmatch(corner)
    named = sort and subject.istitle() and subject.isalpha() and len(subject) > 2 and subject.lower() != sort[1].lower()
    return f"{subject} {sort[1].lower()}" if sort and named else subject


def _stated(owner: str, header: str, cell: str) -> Statement:
    feature = lowered(header.rstrip("?: "), True)
    if (unit := _UNIT.fullmatch(feature)) and _NUMBER.fullmatch(cell):
        feature, cell = unit[1], f"{unit[2]}{cell}" if unit[2] in "$£€¥" else f"{cell} {unit[2]}"
    if (flag := _flag(cell)) is not None:
        return ended(_affirmed(owner, feature, flag)), ()
    if feature in _KINDS and all(len(word) > 2 and word.isalpha() for word in cell.split()):
        return ended(f"{owner} {_agreeing('is', owner)} {lowered(cell, ' ' not in cell)}"), (header,)
    said = _as_predicate(owner, feature, cell) or _as_count(owner, feature, cell)
    return ended(said or f"The {feature} of {owner} {_agreeing('is', feature)} {cell}"), ()


def _affirmed(owner: str, feature: str, holds: bool) -> str:
    """What a yes or a no says: "Mars does not have rings"."""
    first, _, rest = feature.replace(" it ", " ", 1).partition(" ")
    thing, _, last = feature.rpartition(" ")
    denial = "" if holds else " not"
    if rest and first in AUXILIARIES and first not in ("has", "have"):
        return f"{owner} {_agreeing(first, owner)}{denial} {rest}".replace(" can not ", " cannot ")
    if thing and last in _GRANTED:
        return f"{thing[0].upper()}{thing[1:]} {_agreeing('is', thing)}{denial} {last} for {owner}"
    if _ADJECTIVE.fullmatch(feature) or (_is_participle(first) and rest.partition(" ")[0] in PREPOSITIONS):
        return f"{owner} {_agreeing('is', owner)}{denial} {feature}"
    if not (rest and plain_verb(first)) or rest.startswith("of "):
        first, rest = "has", rest if first == "have" else feature
    if holds:
        return f"{owner} {_agreeing(first, owner)} {rest}"
    return f"{owner} {_agreeing('does', owner)} not {plain_verb(first)} {rest}"


def _as_predicate(owner: str, feature: str, cell: str) -> str | None:
    """The sentence of a header that is a verb: "Lives in", "Discovered by", "Joined"."""
    verb, _, preposition = feature.partition(" ")
    if preposition and preposition not in PREPOSITIONS:
        return None
    when = "at" if _CLOCK.fullmatch(cell) else "in" if _YEAR.fullmatch(cell) else "on" if _DAY.fullmatch(cell) else ""
    if plain_verb(verb) in _VERBS and preposition in ("", "at", "in", "on", "to") or feature == "consists of":
        preposition = preposition or (when if when != "in" else "")
        return " ".join(filter(None, (owner, _agreeing(verb, owner), preposition, cell)))
    if not _is_participle(verb) or not (preposition or (when and verb in _EVENTS | _OWN_DOINGS)):
        return None
    if verb in _OWN_DOINGS and preposition != "by":
        return f"{owner} {verb} {preposition or when} {cell}"
    be = "was" if verb in _EVENTS | _OWN_DOINGS else "is"
    return f"{owner} {_agreeing(be, owner)} {verb} {preposition or when} {cell}"


def _as_count(owner: str, feature: str, cell: str) -> str | None:
    """The sentence of a header that names what is counted: "Mars has 2 moons"."""
    things = counted[1] if (counted := _COUNTED.fullmatch(feature)) else feature
    if not (_COUNT.fullmatch(cell) and things.isalpha() and is_plural(things)) or cell == "1":
        return None
    return f"{owner} {_agreeing('has', owner)} {'no' if cell == '0' else cell} {things}"


def _is_participle(word: str) -> bool:
    return word in _IRREGULAR or (len(word) > 3 and word.endswith("ed") and not word.endswith("eed"))


def _agreeing(verb: str, subject: str) -> str:
    """A verb that is given in the singular, in the number of the subject."""
    return (_PLURAL_AUXILIARIES.get(verb) or plain_verb(verb) or verb) if is_plural(subject) else verb
