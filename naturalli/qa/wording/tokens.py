"""A sentence as tagged tokens that can be reordered, inflected, negated and written out again."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from naturalli.syntax.tree import Tree


class Token(NamedTuple):
    """A word with its Penn tag. ``role`` is ``root``, ``aux`` for the root's auxiliaries, or the parser's label."""

    text: str
    tag: str = ""
    lemma: str = ""
    role: str = ""
    spaced: bool = True
    finite: bool = False
    """Whether this is the main clause's tensed verb, which agrees with the subject and takes *not*."""

    @property
    def word(self) -> str:
        return self.text.lower()


Tokens = list[Token]

SLOT = Token("___", "SLOT")
"""Where the choice goes."""
TENSED = frozenset(["VBZ", "VBP", "VBD", "MD"])
PREPOSITIONS = frozenset(["IN", "TO", "RP"])
_UNCONTRACTED = {"n't": "not", "ca": "can", "wo": "will", "sha": "shall"}
_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does", "be": "is"}
_PLURAL = {"is": "are", "was": "were", "has": "have", "does": "do", "be": "are"}


def tokens_of(tree: Tree) -> Tokens:
    """A tree's words with the spacing of its text, without the closing punctuation."""
    tokens: Tokens = []
    end = 0
    for word in tree.words:
        start = tree.text.find(word.form, end)
        spaced = start > end or not tokens if start >= 0 else word.form[0].isalnum()
        end = start + len(word.form) if start >= 0 else end
        text = word.form
        if word.xpos in ("MD", "RB") and text.lower() in _UNCONTRACTED:
            text, spaced = _UNCONTRACTED[text.lower()], True
        elif text == "'s" and word.lemma == "be" and not (tokens and tokens[-1].tag.startswith("NN")):
            text, spaced = "is", True
        role = word.deprel.split(":")[0]
        if role in ("aux", "cop"):
            role = "aux" if word.head == tree.root else "inner aux"
        tokens.append(Token(text, word.xpos, word.lemma, role, spaced or word.lemma == "not"))
    while tokens and tokens[-1].text in (".", "?", "!", ":", "...", "…"):
        tokens.pop()
    return tokens


def literal(text: str) -> Tokens:
    """Words that the rewording adds."""
    return [Token(word, lemma=word, spaced=word not in ",:") for word in text.split()]


def copula() -> Token:
    return Token("is", "VBZ", "be", finite=True)


def text_of(tokens: Iterable[Token]) -> str:
    return "".join(" " * token.spaced + token.text for token in tokens).strip().replace(" can not ", " cannot ")


def sentence_of(text: str) -> str:
    """The text with a capital, unless its first word has its own case (pH, mRNA), and a full stop."""
    text = text.strip().rstrip(".,;: ")
    if text.split(" ", 1)[0].islower():
        text = text[0].upper() + text[1:]
    return text if text.endswith(("?", "!", '."')) else text + "."


def uncapitalised(tokens: Sequence[Token]) -> Tokens:
    """The tokens, fit to stand inside a sentence."""
    if tokens and tokens[0].text.istitle() and not tokens[0].tag.startswith("NNP") and tokens[0].text != "I":
        return [tokens[0]._replace(text=tokens[0].word), *tokens[1:]]
    return list(tokens)


def with_s(word: str) -> str:
    """A regular plural or third person singular.

    >>> [with_s(word) for word in ("carry", "go", "mix", "play")]
    ['carries', 'goes', 'mixes', 'plays']
    """
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")


def agreeing(verb: Token, plural: bool) -> Token:
    """A verb in the form that a singular or a plural subject takes."""
    if verb.tag == "MD" or (verb.tag == "VBD" and verb.lemma != "be"):
        return verb
    if plural:
        text = _PLURAL.get(verb.word) or (verb.lemma if verb.tag == "VBZ" else verb.word)
    else:
        text = _SINGULAR.get(verb.word) or (verb.word if verb.tag in ("VBZ", "VBD") else with_s(verb.word))
    return verb._replace(text=text, tag=verb.tag if verb.tag == "VBD" else "VBP" if plural else "VBZ")


def finite_verb(tokens: Sequence[Token]) -> int | None:
    """Where the main clause's tensed verb stands."""
    return next((at for at, token in enumerate(tokens) if token.finite), None)


def mark_finite(tokens: Tokens) -> Tokens:
    """A declarative clause, with its tensed verb marked if the parser found one."""
    at = next((at for at, token in enumerate(tokens) if token.role in ("root", "aux") and token.tag in TENSED), None)
    return tokens if at is None else [*tokens[:at], tokens[at]._replace(finite=True), *tokens[at + 1 :]]


def negated(tokens: Tokens) -> Tokens:
    """The clause's denial: *not* on its verb where that denies it, and otherwise "It is not true that"."""
    at = finite_verb(tokens)
    if at is None or any(token.word in _SCOPED or token.tag == "CD" for token in tokens):
        return [*literal("it is not true that"), *uncapitalised(tokens)]
    verb, following = tokens[at], tokens[at + 1 :]
    perfect = verb.lemma == "have" and bool(following) and following[0].tag == "VBN"
    if verb.tag == "MD" or verb.lemma == "be" or perfect or (verb.lemma == "do" and verb.role == "aux"):
        return [*tokens[: at + 1], *literal("not"), *following]
    support = Token({"VBZ": "does", "VBD": "did"}.get(verb.tag, "do"), verb.tag, "do", "aux", finite=True)
    return [*tokens[:at], support, *literal("not"), Token(verb.lemma, "VB", verb.lemma), *following]


def affirmed(tokens: Tokens) -> Tokens:
    """The clause without its first *not* or *never*, or with *most* for *least*."""
    at = next((at for at, token in enumerate(tokens) if token.word in ("not", "never", "least")), None)
    if at is None:
        return tokens
    if tokens[at].word == "least":
        return [*tokens[:at], Token("most", "RBS", "most"), *tokens[at + 1 :]]
    before, after = tokens[:at], tokens[at + 1 :]
    if before and after and before[-1].finite and before[-1].word in ("do", "does") and after[0].tag == "VB":
        return [*before[:-1], agreeing(after[0], before[-1].word == "do")._replace(finite=True), *after[1:]]
    return before + after


_SCOPED = frozenset(
    """all every each some no none not never few many most several only always sometimes usually often both either
    neither any and or if when because must may might should""".split()  # noqa: SIM905
)
"""Words whose scope makes *not* on the verb say more or less than the denial of the whole clause."""
