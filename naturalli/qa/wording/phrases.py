"""A choice's text, fitted into a pattern's slot with the article, preposition and agreement that it needs."""

import re
from functools import cache
from importlib.resources import files

from naturalli.lexicon import Lexicon
from naturalli.qa.wording.frames import Frame
from naturalli.qa.wording.tokens import SLOT, Token, Tokens, agreeing, finite_verb, sentence_of, text_of

_PREPOSITION = re.compile(
    r"(?:in|on|at|by|to|from|for|of|with|into|near|under|over|above|below|between|inside|outside|during|after|before"
    r"|through|along|around|within|beneath|behind|toward|towards|when|while|because|so|as|without|away|only|every)\b"
)
_HEAD_ENDS = re.compile(r" (?:of|in|on|at|from|with|that|which|for|to|by|between|near|around|\w{3,}(?:ed|ing)) ")
_DETERMINERS = frozenset(["a", "an", "the", "its", "their", "his", "her", "this", "these", "some", "no", "all", "one"])
_IRREGULAR_PLURALS = frozenset(
    """people children men women teeth feet mice geese bacteria fungi algae larvae nuclei mitochondria stomata cilia
    alveoli villi they""".split()  # noqa: SIM905
)
_NAMES = frozenset(["earth", "mars", "venus", "mercury", "jupiter", "saturn", "uranus", "neptune", "pluto"])
_PARTS = re.compile(r"\s*(?:;|,|\.{3}|…|/| - | -- | and )\s*")


@cache
def _count_nouns() -> frozenset[str]:
    """Nouns that textbooks mostly use in the plural or after *a*."""
    return frozenset(files("naturalli").joinpath("data/models/count_nouns.txt").read_text("utf-8").split())


def lowered(text: str) -> str:
    """A choice without its full stop, or the capital that only opens it."""
    text = " ".join(text.split()).rstrip(".") or text
    words = text.split()
    if re.fullmatch(r"[A-Z ,'-]{5,}", text):
        return text.lower()
    opens = words[0].istitle() and (len(words[0]) > 2 or len(words) > 1) and words[0].lower() not in _NAMES
    name = len(words) > 1 and words[1].istitle() and words[0].lower() not in _DETERMINERS
    return text[0].lower() + text[1:] if opens and not name else text


def is_plural(phrase: str, lexicon: Lexicon) -> bool:
    """Whether a noun phrase takes a plural verb."""
    head = _HEAD_ENDS.split(phrase.lower() + " ")[0].split()
    if not head or head[0] in ("a", "an", "one", "to", "by") or (head[0].endswith("ing") and len(head) > 1):
        return False
    last = head[-1]
    if "and" in head or last in _IRREGULAR_PLURALS:
        return True
    if last in _NAMES or not last.endswith("s") or last.endswith(("ss", "us", "is", "ics")):
        return False
    return not lexicon.has(last, "n") or lexicon.has(last[:-1], "n")


def filled(pattern: Tokens, choice: str, frame: Frame, lexicon: Lexicon) -> str:
    """The sentence that a pattern makes with a choice in its slots."""
    slots = [at for at, token in enumerate(pattern) if token == SLOT]
    parts = _PARTS.split(choice, len(slots) - 1) if len(slots) > 1 else [choice]
    parts = parts if len(parts) == len(slots) else [choice] * len(slots)
    words = list(pattern)
    for at, part in reversed(list(zip(slots, parts, strict=True))):
        before = words[at - 1] if at else Token("")
        phrase = _phrase(lowered(part or choice), before, frame, lexicon)
        verb = finite_verb(words)
        if verb is not None and verb > at and before.word in ("", ",") and frame.wh:
            words[verb] = agreeing(words[verb], is_plural(phrase, lexicon))
        opening = phrase.split(" ", 1)[0].lower()
        start = at
        if before.word in ("a", "an", "the") and (opening in _DETERMINERS or before.word != "the"):
            start, phrase = at - 1, phrase if opening in _DETERMINERS else with_article(phrase)
        elif before.word == opening or (before.lemma == "do" and at > 1 and before.role != "aux" and frame.subject):
            start = at - 1  # a repeated preposition, or the "do" of "What should she do?"
        words[start : at + 1] = [Token(phrase)]
    return sentence_of(text_of(words))


def with_article(phrase: str) -> str:
    vowel = re.match(r"[aeio]|u(?!ni|s[eu]|r[aei]|t[ei])|hour", phrase, re.I) and not phrase.startswith(("eu", "one"))
    return f"{'an' if vowel else 'a'} {phrase}"


def _phrase(text: str, before: Token, frame: Frame, lexicon: Lexicon) -> str:
    """The choice as a phrase that can follow ``before``."""
    noun = frame.noun.word if frame.noun else ""
    if frame.wh == "how many":
        return text if not noun or len(text.split()) > 1 or text.endswith("ce") else f"{text} {noun}"
    if _PREPOSITION.match(text):
        return text
    bare = before.tag not in ("DT", "PRP$", "POS", "JJ", "CD") and before.word not in _DETERMINERS
    if frame.noun and re.fullmatch(r"[a-z-]+", text) and text != noun and not text.endswith("s"):
        term = f"{text} {frame.noun.lemma}"
        if lexicon.has(term, "n") or (lexicon.has(text, "a") and not lexicon.has(text, "n")):
            text = f"the {term}" if frame.noun.lemma == "system" else term
    if bare and _needs_article(text, before, lexicon):
        text = with_article(text)
    if before.tag in ("IN", "TO"):
        return text
    if frame.wh == "how" and text.split()[0].endswith("ing"):
        return f"by {text}"
    if before.lemma in ("describe", "classify", "define") and before.tag == "VBN":
        return f"as {text}"
    return {"where": "in ", "when": "in ", "why": "because of "}.get(frame.wh, "") + text


def _needs_article(text: str, before: Token, lexicon: Lexicon) -> bool:
    """Whether the text is a bare singular count noun, perhaps with modifiers, where no verb could stand."""
    words = text.split()
    if not re.fullmatch(r"[a-z-]+(?: [a-z-]+){0,2}", text) or words[-1] not in _count_nouns():
        return False
    if before.tag in ("TO", "MD", "CC") or before.lemma == "do" or (before.tag.startswith("NN") and before.text):
        return False
    modifiers = all(lexicon.has(word, "a") or lexicon.has(word, "n") for word in words[:-1])
    return modifiers and not any(
        word in _DETERMINERS or word.endswith("ing") or _PREPOSITION.fullmatch(word) for word in words[:-1]
    )
