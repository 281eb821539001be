"""Examiners ask what a thing is for, and textbooks say what it does."""

import re

from naturalli.lexicon import Lexicon
from naturalli.qa.wording.phrases import is_plural
from naturalli.qa.wording.tokens import Token, agreeing, sentence_of

_USED = (
    r"(?:is|are|(?:can|could|should|would) be) (?:best |most commonly |most often |commonly )?used(?: by [\w ]+?)? to"
)
_ACTION = r"(?P<verb>[a-z]+)(?P<rest> .+)\."
_PURPOSES = tuple(
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?P<thing>[^,]+?) {_USED} {_ACTION}",
        rf"(?:an? |the )?(?:student|scientist|person|you|people)s? (?:(?:can|could|should|would) )?uses? (?P<thing>.+?) to {_ACTION}",
        rf"the best (?:tool|instrument) to (?:use to )?{_ACTION[:-2]} is (?P<thing>.+)\.",
        rf"(?:the|one|an?) (?:(?:main|primary|major|important) )?(?:function|job|purpose|role) of (?P<thing>.+?) is to {_ACTION}",
    )
)


def as_action(statement: str, lexicon: Lexicon) -> str | None:
    """What "A ruler is used to measure length" and its like come to: "A ruler measures length"."""
    for pattern in _PURPOSES:
        found = pattern.fullmatch(statement)
        if found and lexicon.has(found["verb"], "v") and not re.search(r"\b(?:and|or|not)\b", found["rest"]):
            verb = agreeing(Token(found["verb"], "VBP", found["verb"]), is_plural(found["thing"], lexicon))
            return sentence_of(f"{found['thing']} {verb.text}{found['rest']}")
    return None
