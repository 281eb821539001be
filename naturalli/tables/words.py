"""Text -> tokens, alike for statements, cells, headers and captions.

Two spellings of one thing get one key, so "The Wildcats won four games" and its lemmatised form
"the wildcat win 4 game" are the same statement.

>>> [token.key for token in tokenize("The Wildcats won four games, 3–1")]
['the', 'wildcat', 'win', '4', 'game', '3-1']
"""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

WORD, NUMBER, ORDINAL, SCORE, TIME = "word", "number", "ordinal", "score", "time"
MAX_NUMBER_LENGTH = 40  # a longer run of digits is a code


class Token(NamedTuple):
    key: str  # what is compared with cells
    kind: str
    number: float | None
    text: str  # as written
    gap: str  # the spaces and punctuation before it


_IRREGULAR_FORMS = """
be:is,are,was,were,been,being,am have:has,had,having do:does,did,doing go:went,gone,goes,going
win:won lose:lost,loss,losses make:made take:took,taken hold:held come:came get:got,gotten give:gave,given
write:wrote,written build:built run:ran draw:drew,drawn drive:drove,driven begin:began,begun sell:sold
buy:bought pay:paid spend:spent lead:led leave:left beat:beaten bear:born,borne choose:chose,chosen
show:shown see:saw,seen find:found fall:fell,fallen rise:rose,risen grow:grew,grown keep:kept meet:met
send:sent sing:sang,sung shoot:shot ride:rode,ridden fight:fought throw:threw,thrown speak:spoke,spoken
become:became bring:brought teach:taught catch:caught know:knew,known fly:flew,flown swim:swam sink:sank,sunk
stand:stood wear:wore,worn break:broke,broken withdraw:withdrew,withdrawn man:men woman:women child:children
person:people specie:species movie:movies calorie:calories cookie:cookies
foot:feet a:an vs:v,versus add:added,adding age:aged number:num,nr percent:pct average:avg
"""
_IRREGULAR = {form: line.split(":")[0] for line in _IRREGULAR_FORMS.split() for form in line.split(":")[1].split(",")}
_UNINFLECTED = {"this", "during", "thus", "plus", "minus", "always", "whereas", "news"}

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_CARDINALS = {word: n for n, word in enumerate(f"{_SMALL} sixteen seventeen eighteen nineteen".split())}
_CARDINALS |= {
    w: 10 * n for n, w in enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2)
}
_RANKS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ORDINALS = {word: n for n, word in enumerate(_RANKS.split(), 1)}
_ORDINALS |= {f"{word}th": n for word, n in _CARDINALS.items() if 12 < n < 20} | {"twentieth": 20}

_TOKEN = re.compile(
    r"""(?P<word>(?<![\w-])(?:[a-z]{1,3}(?:\+\+?|\#)|[a-z]{1,2}-)(?![\w+-]) | [^\W\d_]+(?:['’][^\W\d_]+)?)
      | (?P<clock>(?P<hour>0?[1-9]|1[0-2])(?:[:.](?P<minute>[0-5]\d))?\ ?(?P<half>[ap])\.?m\b)
      | (?P<time>\d+(?::\d\d)+(?:\.\d+)?)
      | (?P<score>\d+(?:(?:\ ?[-–]\ ?\d+)+|(?:\ ?/\ ?\d+)+|\.\d\d?\.\d{2,4})(?![.:,]?\d))
      | (?P<number>(?:\d{1,3}(?:,\d{3}|\ ,\ 000)+(?!\d)(?:\.\d+)?|\d+(?:,\d\d?(?![,.]?\d)|\.\d+)?)|(?<![\w.])\.\d+)
        (?P<ordinal>(?:st|nd|rd|th)\b)?""",
    re.VERBOSE | re.IGNORECASE,
)
_SHORT_SYLLABLE = re.compile(r"[^aeiou]?[aeiou][^aeiouwxy]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "ı": "i", "’": "'"})


def fold(text: str) -> str:
    """Drop case and accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=1 << 17)
def stem(text: str) -> str:
    """One key for the inflected forms of a word. Comparatives and superlatives keep their endings."""
    word = fold(text)
    if word.endswith("n't") or word == "cannot":
        return "not"
    word = word.removesuffix("'s").replace("'", "")
    word = _IRREGULAR.get(word, word)
    if word in _UNINFLECTED or len(word) < 4:
        return word
    if word.endswith("ies") and len(word) > 4:
        word = word[:-3] + "y"
    elif word.endswith("s") and not word.endswith(("ss", "us")):
        word = word[:-1]
    if word.endswith("ied"):
        word = word[:-3] + ("y" if len(word) > 4 else "ie")
    elif not word.endswith("eed"):
        word = _without_verb_ending(word)
    silent = (len(word) > 4 and word.endswith("e")) or (len(word) > 5 and word.endswith("ll"))
    return word[:-1] if silent else word


def _without_verb_ending(word: str) -> str:
    base = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
    if base == word or len(base) < 2 or not any(vowel in base for vowel in "aeiouy"):
        return word
    if len(base) > 3 and base[-1] == base[-2] and base[-1] not in "lsfz":
        return base[:-1]
    return base + "e" if _SHORT_SYLLABLE.fullmatch(base) else base


def stems(words: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words.split())


def _digits(text: str) -> str:
    if "," in text[-3:]:
        text = text.replace(",", ".")
    whole, _, fraction = text.replace(",", "").replace(" ", "").partition(".")
    whole, fraction = whole.lstrip("0") or "0", fraction.rstrip("0")
    return f"{whole}.{fraction}" if fraction else whole


def tokenize(text: str) -> list[Token]:
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    tokens: list[Token] = []
    position = 0
    for match in _TOKEN.finditer(text):
        written, gap, kind = match.group(), text[position : match.start()], match.lastgroup
        position = match.end()
        if kind == WORD:
            if written in "sS" and gap.endswith(("'", "’")):
                continue
            _add_word(tokens, written, gap)
        elif len(written) > MAX_NUMBER_LENGTH:
            tokens.append(Token(written, WORD, None, written, gap))
        elif kind == "clock":
            hour = int(match["hour"]) % 12 + 12 * (match["half"] in "pP")
            tokens.append(_time(f"{hour}:{match['minute'] or '00'}", written, gap))
        elif kind == TIME:
            tokens.append(_time(written, written, gap))
        elif kind == SCORE:
            parts = [_digits(part) for part in re.findall(r"\d+", written)]
            joint = "-" if "-" in written or "–" in written else "/"
            tokens.append(Token(joint.join(parts), SCORE, float(parts[0]), written, gap))
        else:
            key = _digits(match.group(NUMBER))
            tokens.append(Token(key, kind or NUMBER, float(key), written, gap))
    return tokens


def _time(digits: str, written: str, gap: str) -> Token:
    """Its number is in the unit of its last part."""
    first, *rest = digits.split(":")
    number = float(first)
    for part in rest:
        number = number * 60 + float(part)
    return Token(":".join([first.lstrip("0") or "0", *rest]), TIME, number, written, gap)


def _add_word(tokens: list[Token], written: str, gap: str) -> None:
    lower = written.lower()
    if lower == "one" and tokens and tokens[-1].key == "no" and gap in (" ", "-"):
        return
    if lower in ("noon", "midday"):
        tokens.append(_time("12:00", written, gap))
        return
    number = _CARDINALS.get(lower, _ORDINALS.get(lower))
    if number is None:
        tokens.append(Token(stem(written), WORD, None, written, gap))
        return
    kind = NUMBER if lower in _CARDINALS else ORDINAL
    if tokens and 0 < number < 10 and _CARDINALS.get(tokens[-1].text.lower(), 0) >= 20 and gap.strip() in ("", "-"):
        tens = tokens.pop()
        number, written, gap = number + int(tens.key), tens.text + gap + written, tens.gap
    tokens.append(Token(str(number), kind, float(number), written, gap))


def written(tokens: list[Token]) -> str:
    """The text that a run of tokens came from."""
    text = "".join(token.gap + token.text for token in tokens)[len(tokens[0].gap) :]
    return text + ")" * (text.count("(") - text.count(")"))
