"""Guesses at a line's grammar from its words alone, for layout that must be read before any parser runs."""

import re
from itertools import pairwise


def word_set(text: str) -> frozenset[str]:
    """The words of a text, as a set."""
    return frozenset(text.split())


AUXILIARIES = word_set("""am is are was were has have had do does did can cannot could may might must shall should will
would isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't can't couldn't mustn't shouldn't won't
wouldn't""")
DETERMINERS = word_set("a an the each every all some any no many most few several its their his her our your my")
PREPOSITIONS = word_set("""about across after against among as at before between by during for from in including inside
into like of on onto over per than through to toward towards under upon via with within without""")
CONJUNCTIONS = word_set("and or but nor")
SUBORDINATORS = word_set("that which who whom whose where when while if unless whether because although how what why")
PRONOUNS = word_set("i you he she it we they there this these those")
FUNCTION_WORDS = AUXILIARIES | DETERMINERS | PREPOSITIONS | CONJUNCTIONS | SUBORDINATORS | PRONOUNS | {"not"}

_WITH_OBJECT = word_set("""absorb accept add affect allow attract avoid become believe bring build buy carry catch
cause chase choose collect comprise conduct contain control convert cost cover create define deliver describe
destroy determine digest drink eat emit enable find generate get give hate include involve keep know lack love
maintain make mean measure need obtain offer prefer prevent produce protect provide pump receive reduce regulate
release remove repel replace represent require say sell send show store supply support take teach think transmit
transport treat use want wear""")
"""Verbs that leave a clause unfinished when nothing follows them."""
_VERBS = _WITH_OBJECT | word_set("""appear apply begin belong boil break breathe burn change climb come connect
consist cool decrease depend develop die dissolve divide enter exist expand expire explain fall feed filter float
flow fly follow form freeze go grow happen heat help hide hold hunt improve increase kill last lay lead learn let
live look lose lower meet melt move occur open orbit own pass pay pull push raise reach reflect remain reproduce
return revolve rise rotate run see seem separate serve sink sleep speak start stay stop surround swim tell transfer
travel turn walk weigh work write""")


def _third_person(verb: str) -> str:
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", verb)
    return stem + ("es" if stem.endswith(("s", "sh", "ch", "x", "o")) else "s")


_THIRD_PERSON = {_third_person(verb): verb for verb in _VERBS}
_TRANSITIVE = _WITH_OBJECT | frozenset(map(_third_person, _WITH_OBJECT))
_PAST = word_set("ate became began came drank fell flew gave grew knew ran rose saw spoke took went won wrote")
_FINITE = _VERBS | frozenset(_THIRD_PERSON) | _PAST
_BEFORE_NOUN = DETERMINERS | PREPOSITIONS | CONJUNCTIONS
_ADVERBS = word_set("also always never often only usually sometimes mainly mostly")
_PLURALS = word_set("people children men women teeth feet mice geese bacteria fungi algae mitochondria nuclei larvae")
_SINGULARS = word_set("gas lens news series species mars diabetes measles rabies herpes")
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
CLOSERS = "\"'”’»)]*"


def words_of(text: str) -> list[str]:
    """The words in lower case."""
    return _WORD.findall(text.lower().replace("’", "'"))


def last_mark(text: str) -> str:
    """The last character, closing quotation marks and brackets aside."""
    return text.rstrip(CLOSERS)[-1:] or " "


def is_ended(text: str) -> bool:
    """Whether the text ends as a sentence does."""
    return last_mark(text) in ".!?…。"


def plain_verb(word: str) -> str | None:
    """The plain form of a known verb in the third person: *eat* for *eats*."""
    return {"has": "have", "closes": "close", "ends": "end"}.get(word) or _THIRD_PERSON.get(word)


def is_plural(phrase: str) -> bool:
    """Whether a noun phrase takes *are*."""
    head = words_of(re.split(r" (?:of|in|for|on|per|with) | \(", phrase, maxsplit=1)[0])
    return "and" in head or (bool(head) and _plural_word(head[-1]))


def _plural_word(word: str) -> bool:
    return word in _PLURALS or (
        word.endswith("s") and not word.endswith(("ss", "us", "is", "ics", "'s")) and word not in _SINGULARS
    )


def is_clause(text: str) -> bool:
    """Whether the text has a subject and a verb of its own, unlike a label or "an organ that pumps blood"."""
    words = words_of(text[:300])
    for at in range(1, len(words)):
        before, word, last = words[at - 1], words[at], at + 1 == len(words)
        if word in SUBORDINATORS and words[0] not in SUBORDINATORS:
            return False
        if before in _BEFORE_NOUN and not (before in DETERMINERS and word in ("are", "were", "have", "do")):
            continue
        if word in ("am", "may") and words[0].isdigit() and before.isdigit():
            continue  # "9 am", "3 May 2020"
        if word in AUXILIARIES or (before in PRONOUNS and at == 1):
            return True
        if word in _VERBS and (_plural_word(before) or before in _ADVERBS):
            return True
        if word in _FINITE and word not in _VERBS and not last and (words[at + 1] != "of" or word == "consists"):
            return True
        if word.endswith("ed") and not last and words[at + 1] in DETERMINERS:
            return True
    return len(words) > 1 and _plural_word(words[0]) and words[0] not in _FINITE and _could_be_verb(words[1])


def _could_be_verb(word: str) -> bool:
    return word.isalpha() and word not in FUNCTION_WORDS and not word.endswith(("ed", "ing", "s"))


def is_predicate(text: str, subject: str) -> bool:
    """Whether the text opens with a verb that agrees with the subject: "pumps blood" of "the heart"."""
    words = [word for word in words_of(text[:80]) if word not in _ADVERBS]
    if len(words) < 2 or words[1] in AUXILIARIES | CONJUNCTIONS | {"of", "that", "which"}:
        return False
    if words[0] in AUXILIARIES or words[0] in _PAST:
        return words[1] not in PRONOUNS
    return words[0] in (_VERBS if is_plural(subject) else _THIRD_PERSON) and not is_clause(" ".join(words))


def is_open(text: str) -> bool:
    """Whether a clause still lacks its end, as "Plants need" and "Cells are made of" do."""
    words = words_of(text[-80:])
    while words and words[-1] in _ADVERBS:
        words.pop()
    if not words or is_ended(text):
        return False
    if words[-1] in FUNCTION_WORDS and words[-1] not in PRONOUNS:
        return True
    return len(words) > 1 and words[-1] in _TRANSITIVE and words[-2] not in DETERMINERS and is_clause(f"{text} it")


def is_label(text: str) -> bool:
    """Whether the text is a short name for something, as a glossary's term or a list's title is."""
    words = words_of(text[:200])
    if not 0 < len(words) <= 6 or is_ended(text) or words[0] in FUNCTION_WORDS - {"a", "an", "the"}:
        return False
    if has_object(words) or not AUXILIARIES.isdisjoint(words[1:]) or "that" in words:
        return False
    return not is_clause(text) and (len(words) == 1 or words[-1] == "a" or not is_open(text))


def has_object(words: list[str]) -> bool:
    """Whether an article follows a word that is no preposition, and so is likely a verb: "test the idea"."""
    return any(
        word in ("the", "a", "an", "its", "their", "your") and before not in FUNCTION_WORDS
        for before, word in pairwise(words[:-1])
    )
