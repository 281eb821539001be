"""Text to the terms that BM25 and the word counts use. Both stores and every query go through ``terms``."""

import re
import threading
import unicodedata
from functools import lru_cache
from itertools import chain

import Stemmer

ANALYSIS_VERSION = 1

STOP_WORDS = frozenset(
    """a about also am an and any are as at be because been being both but by can could did do does doing during each
    for from had has have having he her here hers him his how i if in into is it its itself may me might must my no nor
    not of on or other our ours shall she should so some such than that the their theirs them themselves then there
    these they this those to too until us very was we were what when where which while who whom whose why will with
    would you your yours""".split()  # noqa: SIM905
)

_WORD = re.compile(r"[^\W_]+(?:(?:'|(?<=\d)[.,](?=\d))[^\W_]+)*")
_CLITIC = re.compile(r"(?:^(?:can|won|shan)'t|^cannot|n't|'(?:s|re|ve|ll|d|m))$")
_MAX_TERM = 64
_stemmer = Stemmer.Stemmer("english", 0)
_stemming = threading.Lock()


def terms(text: str) -> list[str]:
    """The stems of a text's words, lower-case, without accents or stop words.

    >>> terms("The Earth's oceans don't freeze at 1.5 degrees.")
    ['earth', 'ocean', 'freez', '1.5', 'degre']
    """
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.replace("\u2019", "'"))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return list(chain.from_iterable(map(_terms_in, text.lower().split())))


@lru_cache(maxsize=1 << 17)
def _terms_in(token: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_term, _WORD.findall(token))))


def _term(word: str) -> str:
    word = _CLITIC.sub("", word).replace(",", "")[:_MAX_TERM]
    if word in STOP_WORDS:
        return ""
    with _stemming:
        return _stemmer.stemWord(word)
