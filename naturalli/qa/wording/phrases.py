"""A choice's text, fitted into a pattern's slot with the article, preposition and agreement that it needs."""

import re
from functools import cache, partial
from importlib.resources import files

from naturalli.lexicon import Lexicon
from naturalli.qa.wording.frames import Frame
from naturalli.qa.wording.tokens import SLOT, Token, Tokens, agreeing, finite_verb, sentence_of, text_of, with_s

_PREPOSITION = re.compile(
    r"(?:in|on|at|by|to|from|for|of|with|into|near|under|over|above|below|between|inside|outside|during|after|before"
    r"|through|along|around|within|beneath|behind|toward|towards|when|while|because|so|as|without|away|only|every)\b"
)
_HEAD_ENDS = re.compile(
    r" (?:of|in|on|at|from|with|that|which|for|to|by|between|near|around|found|made|(?!living )\w{3,}(?:ed|ing)) "
)
_COUNTED = frozenset(["tool", "instrument", "device", "machine", "animal", "object"])
_DETERMINERS = frozenset(["a", "an", "the", "its", "their", "his", "her", "this", "these", "some", "no", "all", "one"])
_IRREGULAR_PLURALS = frozenset(
    """people children men women teeth feet mice geese bacteria fungi algae larvae nuclei mitochondria stomata cilia
    alveoli villi they binoculars goggles""".split()  # noqa: SIM905
)
_NAMES = frozenset(["earth", "mars", "venus", "mercury", "jupiter", "saturn", "uranus", "neptune", "pluto"])
_BARE_LIST = re.compile(r"[a-z]+(?: [a-z]+)?(?:, [a-z]+(?: [a-z]+)?)+")
_PARTS = re.compile(r"\s*(?:;|,|\.{3}|…|/| - | -- | and )\s*")


@cache
def _articles() -> dict[str, str]:
    """The article that textbooks give a singular noun or a term of two words: *a*, *the*, or none."""
    lines = files("naturalli").joinpath("data/models/articles.tsv").read_text("utf-8").splitlines()
    return {noun: article for noun, _, article in (line.partition("\t") for line in lines)}


def lowered(text: str) -> str:
    """A choice without its full stop, or the capital that only opens it."""
    text = " ".join(text.split()).rstrip(".") or text
    words = text.split()
    if re.fullmatch(r"[A-Z ,'-]{5,}", text):
        return text.lower()
    opens = (
        words[0].partition("-")[0].istitle()
        and (len(words[0]) > 2 or len(words) > 1)
        and words[0].lower() not in _NAMES
    )
    name = len(words) > 1 and words[1].istitle() and words[0].lower() not in _DETERMINERS
    return text[0].lower() + text[1:] if opens and not name else text


def is_plural(phrase: str, lexicon: Lexicon) -> bool:
    """Whether a noun phrase takes a plural verb."""
    head = _HEAD_ENDS.split(phrase.lower() + " ")[0].split()
    if not head or head[0] in ("a", "an", "one", "to", "by") or (head[0].endswith("ing") and len(head) > 1):
        return False
    last = head[-1]
    if "and" in head or "," in "".join(head) or last in _IRREGULAR_PLURALS:
        return True
    if last in _NAMES or not last.endswith("s") or last.endswith(("ss", "us", "is", "ics")):
        return False
    return not lexicon.has(last, "n") or (len(last) > 3 and lexicon.has(last[:-1], "n"))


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
            joined = [n for n in range(verb + 2, len(words)) if words[n - 1].word == "and"]
            for n in [n for n in (verb, *joined) if words[n].tag == words[verb].tag]:
                words[n] = agreeing(words[n], is_plural(phrase, lexicon))
        opening = phrase.split(" ", 1)[0].lower()
        start = at
        if before.word in ("a", "an", "the") and (opening in _DETERMINERS or before.word != "the"):
            start, phrase = at - 1, phrase if opening in _DETERMINERS else with_article(phrase)
        elif before.word == "in" and opening in ("by", "at", "on", "through", "with"):
            start = at - 1  # "In which way?"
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
    if _BARE_LIST.fullmatch(text) and not re.search(r"\b(?:and|or|an?|the)\b", text):
        return " and ".join(text.rsplit(", ", 1))
    bare = before.tag not in ("DT", "PRP$", "POS", "JJ", "CD") and before.word not in _DETERMINERS
    if frame.noun and re.fullmatch(r"[a-z-]+", text) and text != noun and not is_plural(text, lexicon):
        if _qualifies(lexicon, frame.noun.lemma, text):
            text = f"{text} {frame.noun.lemma}"
    elif (
        frame.noun
        and re.fullmatch(r"\w+ and \w+", text)
        and all(map(partial(_qualifies, lexicon, frame.noun.lemma), text.split()[::2]))
    ):
        text = f"the {text} {with_s(frame.noun.lemma)}"
    article = _article(text, before, frame, lexicon) if bare else ""
    text = with_article(text) if article == "a" else f"{article} {text}".lstrip()
    if before.tag in ("IN", "TO"):
        return text
    if frame.wh == "how" and text.split()[0].endswith("ing"):
        return f"by {text}"
    if before.lemma in ("describe", "classify", "define") and before.tag == "VBN":
        return f"as {text}"
    if frame.wh == "where" and before.lemma in ("go", "move", "travel", "flow"):
        return f"to {text}"
    return {"where": "in ", "when": "in ", "why": "because of "}.get(frame.wh, "") + text


def _qualifies(lexicon: Lexicon, noun: str, word: str) -> bool:
    """Whether a choice only names a sort of the noun, as *igneous* does of *rock*."""
    return lexicon.has(f"{word} {noun}", "n") or (lexicon.has(word, "a") and not lexicon.has(word, "n"))


def _article(text: str, before: Token, frame: Frame, lexicon: Lexicon) -> str:
    """The article that a bare singular noun needs, perhaps with modifiers, where no verb could stand."""
    words = text.split()
    if not re.fullmatch(r"[a-z-]+(?: [a-z-]+){0,2}", text):
        return ""
    if before.tag in ("TO", "MD", "CC") or before.lemma == "do" or (before.tag.startswith("NN") and before.text):
        return ""
    for word in words[:-1]:
        known = lexicon.has(word, "a") or lexicon.has(word, "n")
        if not known or word in _DETERMINERS or word.endswith("ing") or _PREPOSITION.fullmatch(word):
            return ""
    counted = frame.noun and frame.noun.lemma in _COUNTED and lexicon.has(words[-1], "n") and text not in _NAMES
    usual = _articles().get(" ".join(words[-2:]), _articles().get(words[-1], ""))
    return usual or ("a" if counted and not is_plural(text, lexicon) else "")
