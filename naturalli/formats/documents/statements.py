"""List items and "term: definition" lines, reworded as the sentences that they stand for."""

import re

from naturalli.formats.documents import wording
from naturalli.formats.documents.wording import is_clause, is_label, is_open, is_plural, is_predicate, words_of

_DEFINITION = re.compile(r"(.{1,60}?)(:| [-–—=]) +(\S.*)")
_SIGNPOST = re.compile(
    r"(?:notes?|nb|tip|hint|warning|caution|important|remember|summary|conclusion|definition|explanation|update|a"
    r"|(?:fun |key )?fact|key (?:point|idea)|answer|truth|reality|true|correction|step|example)(?: #?\d+)?",
    re.IGNORECASE,
)
_COUNT = r"two|three|four|five|six|seven|eight|nine|ten|\d+|several|many|some"
_THERE_ARE = re.compile(rf"(?:there|here) are (?:{_COUNT}) (.+)", re.IGNORECASE)
_MEMBERS = re.compile(rf"(?:the|{_COUNT}|examples|types|kinds)\b.* are", re.IGNORECASE)
_FOLLOWING = re.compile(r"(?<! of) (?:the following(?: \w+)?|these(?: \w+)?|as follows)$", re.IGNORECASE)
_NO_DESCRIPTION = re.compile(r"\(|(?:if|never|always|yes|no[,.]|please|see|especially|the \w+er the)\b", re.IGNORECASE)
_BEFORE_VERB = (wording.AUXILIARIES | {"to", "not", "never"}) - wording.word_set("is are was were has have had")
_SUPPOSITION = re.compile(
    r"((?:if|unless|when|whenever|once|in case|as long as) [^,.?]+?)(?:,? then|,)?", re.IGNORECASE
)


def ended(text: str) -> str:
    """The text with a full stop in place of a list's punctuation."""
    text = re.sub(r"[,;] (?:and|or)$", "", text).rstrip(",;: ")
    return text if wording.is_ended(text) else f"{text}."


def defined(text: str) -> tuple[str, str | None]:
    """The statement that a "term: definition" line makes, and the term if that is left as its context.

    >>> defined("Magma: melted rock under the ground")
    ('Magma is melted rock under the ground.', None)
    """
    match = _DEFINITION.match(text)
    if not match:
        return text, None
    term, sign, body = match.groups()
    if is_signpost(term) and sign == ":":
        return body, None
    aside = sign != ":" and (sign in body or (is_clause(body) and wording.is_ended(body)))
    aside = aside or (wording.is_ended(body) and term.count(" ") > 3 and not is_clause(body))
    if aside or "," in term or ". " in term or not is_label(term) or (term[-1].isdigit() and body[0].isdigit()):
        return text, None
    return describe(term, body)


def is_signpost(text: str) -> bool:
    """Whether the text is a label such as "Note" or "Example", which names no topic."""
    return bool(_SIGNPOST.fullmatch(text))


def describe(term: str, body: str) -> tuple[str, str | None]:
    """The statement that a term makes with what is said of it, and the term if that is left as its context."""
    if pronoun := re.match(r"(?:It|They|it|they) ", body):
        return ended(f"{term} {body[pronoun.end() :]}"), None
    if is_predicate(body, term):
        return ended(f"{term} {lowered(body, True)}"), None
    first = body.partition(". ")[0]
    if not _is_description(first):
        return ended(body), term
    listed = re.split(r", | and ", first)
    if is_plural(term) and len(listed) > 1 and all(len(member.split()) <= 3 for member in listed):
        return ended(f"{term} include {body}"), None
    return ended(f"{term} {'are' if is_plural(term) else 'is'} {lowered(body)}"), None


def _is_description(text: str) -> bool:
    """Whether the text can follow "is": it is no clause, order or aside of its own."""
    words = words_of(text)
    if words[:1] in (["how"], ["when"], ["where"], ["what"]) and "," not in text:
        return not text.endswith("?")
    if not words or is_clause(text) or _NO_DESCRIPTION.match(text) or wording.AUXILIARIES & {words[0]}:
        return False
    order = wording.has_object(words[:3]) and not words[0].endswith(("ing", "ed"))
    return not order and not ("," in text and is_clause(text.partition(",")[2]) and wording.is_ended(text))


def supposition(lead_in: str) -> str | None:
    """The clause on which a list's items depend, if its lead-in is no more than that: "If the light is red"."""
    match = _SUPPOSITION.fullmatch(lead_in)
    return match[1] if match and not is_open(match[1]) and words_of(match[1])[1:2] != ["to"] else None


def opening(lead_in: str) -> str | None:
    """The words that a list's items complete, or None if its lead-in is a whole sentence or a mere title."""
    if there := _THERE_ARE.fullmatch(lead_in):
        return f"{there[1][0].upper()}{there[1][1:]} include"
    start = _FOLLOWING.sub("", lead_in)
    if not is_open(start) and start.lower() != "never":
        return None
    if _MEMBERS.fullmatch(start):  # each state of matter is one of the three, and not all of them
        return re.sub(rf"^((?:The )?)(?:{_COUNT}) ", r"\1", start.removesuffix(" are"), flags=re.I) + " include"
    return start


def completed(lead_in: str, item: str) -> str | None:
    """The sentence that an item makes with its list's lead-in or title, or None if the item stands alone.

    >>> completed("Plants do not need", "meat")
    'Plants do not need meat.'
    """
    if condition := supposition(lead_in):
        return ended(f"{condition}, {lowered(item, not is_clause(item))}")
    start = opening(lead_in)
    if start is None:
        return ended(f"{lead_in} {lowered(item, True)}") if is_label(lead_in) and is_predicate(item, lead_in) else None
    last = words_of(start)[-1]
    verb_follows = last in _BEFORE_VERB
    if not verb_follows and last not in wording.SUBORDINATORS and (is_clause(item) or _DEFINITION.match(item)):
        return None
    return ended(f"{start} {lowered(item, verb_follows)}")


def lowered(text: str, always: bool = False) -> str:
    """The text as it goes in mid-sentence. A capital stays where the word may be a name."""
    first = text.partition(" ")[0]
    common = always or first.lower() in wording.FUNCTION_WORDS
    return first.lower() + text[len(first) :] if common and first.istitle() and first != "I" else text
