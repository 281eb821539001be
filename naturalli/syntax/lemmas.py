"""Lemmas from a word and its Penn tag, right for invented words too."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from naturalli.syntax.draft import word_set

CLASS_COUNTS = Path(__file__).parents[1] / "data/lexicon/word_classes.tsv"
BE = frozenset(["be", "am", "is", "are", "was", "were", "been", "being", "'s", "'re", "'m"])
_AUXILIARIES = BE | {"'ve", "'d", "ai", "has", "does"}
_CLOSED = dict.fromkeys(BE - {"'s", "being"}, "be")
_CLOSED |= {"n't": "not", "nt": "not", "'ll": "will", "'ve": "have", "an": "a", "&": "and"}
_BY_TAG = {
    "MD": {"ca": "can", "wo": "will", "sha": "shall", "'d": "would"},
    "VBD": {"'d": "have"},
    "VBP": {"ai": "be"},
    "VBZ": {"ai": "be", "'s": "be"},
    "POS": {"'": "'s"},
    "PRP": {"me": "i", "him": "he", "her": "she", "us": "we", "'s": "we", "them": "they"},
    "WP": {"whom": "who"},
    "NN": {"am": "am"},
    "NNP": {"am": "am"},
    "NNS": {"people": "person", "data": "data"},
    "JJR": {"better": "good", "worse": "bad"},
    "JJS": {"best": "good", "worst": "bad"},
    "RBR": {"better": "well", "worse": "badly"},
    "RBS": {"best": "well", "worst": "badly"},
}
_UNCHANGED = word_set(
    "more most less least fewer fewest species series physics mathematics genetics news means clothes pants jeans "
    "shorts scissors goggles sunglasses diabetes rabies measles lens gas"
)
_PREPOSITIONS_IN_S = word_set("as across besides less minus plus times towards unless versus vs whereas")
_UNMARKED_PLURALS = word_set("people fish sheep deer cattle police moose salmon trout bison species offspring")
_UNMARKED_PASTS = word_set("beat bet burst cast cost cut hit hurt let put quit read set shed shut split spread")
_CLASS = {"NNS": "noun", "JJR": "adj", "JJS": "adj", "RBR": "adj", "RBS": "adj"}
_CLASS |= dict.fromkeys(["VBZ", "VBD", "VBN", "VBG"], "verb")
_SUFFIX = {"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"}
_SUFFIX |= {"JJR": "er", "RBR": "er", "JJS": "est", "RBS": "est"}
_SHORT_STEM = re.compile(r"[^aeiou]*[aeiouy][^aeiouwxy]")
_SILENT_E = re.compile(r".*([^aeiou]at|[iy]z|[^aeiouwrl]l|[cvu]|[dr]g|[^s]s)")


def fixed_lemma(word: str, tag: str) -> str | None:
    """The lemma of a contraction or another irregular function word."""
    return _BY_TAG.get(tag, {}).get(word) or _CLOSED.get(word)


class Morphology:
    """English inflection, from the word lists and irregular forms that come with a spaCy model."""

    def __init__(self, index: Mapping[str, Sequence[str]], irregular: Mapping[str, Mapping[str, list[str]]]) -> None:
        self.known = {kind: frozenset(index.get(kind, ())) for kind in ("noun", "verb", "adj", "adv")}
        self._irregular = {kind: irregular.get(kind, {}) for kind in self.known}
        self.lemma = lru_cache(200_000)(self._lemma)
        self.tags = lru_cache(200_000)(self._tags)
        self.rarity = lru_cache(200_000)(self._rarity)
        self.strangeness = lru_cache(200_000)(self._strangeness)

    def is_known(self, word: str) -> bool:
        return any(word in known for known in self.known.values()) or any(self.stem(word, tag) for tag in _SUFFIX)

    def looks_plural(self, word: str) -> bool:
        """Whether the word ends like a plural, and the word lists do not hold it as it stands."""
        if word[-1] != "s" or len(word) < 4 or word[-2] in "suiao" or not word.isalpha():
            return False
        return not any(word in known for known in self.known.values())

    def _rarity(self, word: str, tag: str) -> float:
        """The log of how many times more often the word is used in its commonest class than in that of ``tag``."""
        counts: dict[str, int] = {}
        for own in () if word.endswith(("ed", "ing")) else self.tags(word):
            row = _class_counts().get(self.lemma(word, own))
            counts[own[0]] = 1 + (int(row.split()["NVJ".index(own[0])]) if row else 0)
        return math.log(max(counts.values()) / counts[tag[0]]) if tag[0] in counts else 0

    def _strangeness(self, word: str, tag: str) -> float:
        """How much the word lists speak against a tag."""
        if tag == "IN":
            return 4 * (word not in _PREPOSITIONS_IN_S and bool(self.tags(word)) and (word[-1] == "s" or "-" in word))
        if tag[0] != "V" and tag not in ("NN", "NNS", "JJ") or word in _AUXILIARIES:
            return 0
        possible = self.tags(word)
        if tag in ("NN", "JJ") and self.looks_plural(word):
            return 3
        if tag[0] == "V":
            if not self.is_known(word):
                return 0 if word.endswith(("ed", "ing")) or not possible else 3
            if not any(own[0] == "V" for own in possible):
                return 4
            return 0.6 * rarity if (rarity := self.rarity(word, tag)) > math.log(10) else 0
        if not possible or word.endswith("ing") or not self.is_known(word):
            return 0
        if tag == "JJ":
            return 0 if "JJ" in possible or "VBN" in possible else 2
        return 4 if all(own[0] == "V" for own in possible) else 0

    def _tags(self, word: str) -> tuple[str, ...]:
        """The open-class tags that a word can have. An unknown word can have any that its ending allows."""
        if not word.replace("-", "").isalpha():
            return ()
        if not self.is_known(word):
            endings = {"s": ("NNS", "VBZ", "NN"), "ed": ("VBD", "VBN", "JJ"), "ing": ("VBG", "NN"), "": ("NN", "VBP")}
            return next(tags for ending, tags in endings.items() if word.endswith(ending))
        tags = [tag for tag, kind in [("NN", "noun"), ("VBP", "verb"), ("JJ", "adj")] if word in self.known[kind]]
        if word in _UNMARKED_PLURALS or self.stem(word, "NNS"):
            tags.append("NNS")
        if word in _UNMARKED_PASTS or self.stem(word, "VBD") and not word.endswith(("s", "ing")):
            tags += ["VBN"] if word.endswith(("en", "wn", "rn", "one")) and word != "shone" else ["VBD", "VBN"]
        tags += [tag for tag in ("VBZ", "VBG") if word.endswith(_SUFFIX[tag]) and self.stem(word, tag)]
        return tuple(tags)

    def _lemma(self, word: str, tag: str) -> str:
        if lemma := fixed_lemma(word, tag):
            return lemma
        if tag not in _CLASS or word in _UNCHANGED:
            return word
        return self.stem(word, tag) or (word if word in self.known[_CLASS[tag]] else _stems(word, _SUFFIX[tag])[0])

    def stem(self, word: str, tag: str) -> str | None:
        """The known word of which ``word`` is the form ``tag``, if there is one."""
        kind = _CLASS[tag]
        known = self.known[kind]
        irregular = self._irregular[kind].get(word, ())
        regular = [stem for stem in _stems(word, _SUFFIX[tag]) if stem != word]
        if kind == "noun" and word[:-1] in known and word.endswith("ses"):  # bases, not the plural of basis
            irregular = ()
        return next((stem for stem in (*irregular, *regular) if stem in known), None)


@cache
def _class_counts() -> dict[str, str]:
    lines = CLASS_COUNTS.read_text(encoding="utf-8").splitlines()[1:]
    return {word: counts for word, _, counts in (line.partition("\t") for line in lines)}


def _stems(word: str, suffix: str) -> list[str]:
    """What ``word`` may be without ``suffix``, likeliest first."""
    if suffix == "s" and word.endswith("men"):
        return [word[:-3] + "man"]
    stem = word.removesuffix(suffix)
    if stem == word or len(stem) < 2:
        return [word]
    if suffix == "s":
        if word.endswith(("ss", "sis")):
            return [word]
        if word.endswith("ies") and len(word) > 4:
            return [word[:-3] + "y", stem]
        if word.endswith(("sses", "xes", "zzes", "ches", "shes")):
            return [word[:-2], stem]
        if word.endswith("us"):
            return [word, stem]
        return [stem, word[:-2]] if word.endswith(("ses", "oes", "zes")) else [stem]
    if stem.endswith("i") and suffix != "ing":
        return [stem[:-1] + "y", stem + "e", stem]
    if stem[-1] == stem[-2] and stem[-1] not in "aeiou":
        return [stem, stem[:-1], stem + "e"] if stem[-1] in "lsfz" else [stem[:-1], stem] if len(stem) > 3 else [stem]
    if _SHORT_STEM.fullmatch(stem) or _SILENT_E.fullmatch(stem) or stem.endswith("th"):
        return [stem + "e", stem]
    return [stem, stem + "e"]
