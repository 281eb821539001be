"""Tell other languages from English. Only evidence of another language counts, so invented words and notes pass."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from naturalli.formats.documents.wording import FUNCTION_WORDS
from naturalli.formats.records import Passage, Skipped

_BATCH = 200
_WORD = re.compile(r"[^\W\d_]+")
_NOT_LATIN = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]")
_ONLY_ENGLISH = re.compile(r" (?:the|and|are|of|to|with|that|from|have|has|can|for|by|is) ")


def english_only(items: Iterable[Passage | Skipped], file: str) -> Iterator[Passage | Skipped]:
    """The items without those in another language. A file with no English is named once."""
    items = iter(items)
    foreign: Skipped | None = None
    whole = True
    while batch := list(islice(items, _BATCH)):
        prose: list[Passage | Skipped] = [item for item in batch if isinstance(item, Passage)]
        prose = prose or [item for item in batch if isinstance(item, Skipped) and item.reason == "heading"]
        sample = [passage.text[:200] for passage in prose[:: len(prose) // 20 + 1]]
        if is_foreign(" ".join(sample)) and sum(map(_is_english, sample)) * 10 <= len(sample):
            foreign = foreign or Skipped(file, prose[0].place, "not English", prose[0].text)
            continue
        if foreign:
            yield foreign
        foreign, whole = None, False
        for item in batch:
            if isinstance(item, Passage) and not _ONLY_ENGLISH.search(item.text) and is_foreign(item.text[:400], 3):
                yield Skipped(file, item.place, "not English", item.text)
            else:
                yield item
    if foreign:
        yield Skipped(file, None, "not English", "Only English is read. Translate it first.") if whole else foreign


def is_foreign(text: str, least: int = 2) -> bool:
    """Whether the text is mostly in another script, or has ``least`` of another language's commonest words."""
    words = _WORD.findall(text.lower())
    english = sum(word in FUNCTION_WORDS for word in words)
    if not text.isascii() and not english and 2 * len(_NOT_LATIN.findall(text)) > sum(map(len, words)):
        return True
    if not text.isascii() and 4 * len(_NOT_LATIN.findall(text)) > 3 * sum(map(len, words)):
        return True
    if 3 * english >= len(words):
        return False
    languages = _languages()
    common = [word for word in words if word in languages]
    if len(set(common)) < least:
        return False
    count = max(Counter(language for word in common for language in languages[word]).values())
    return count >= least and count > english and 7 * count >= len(words)


def _is_english(text: str) -> bool:
    return bool(_ONLY_ENGLISH.search(f" {text.lower()}")) and not is_foreign(text)


@cache
def _languages() -> dict[str, list[str]]:
    """The languages in which each word is common, for words that are not common in English."""
    import stopwordsiso

    english = FUNCTION_WORDS | {word for word in stopwordsiso.stopwords("en") if len(word) != 2}
    languages: dict[str, list[str]] = {}
    for language in sorted(stopwordsiso.langs() - {"en"}):
        for word in stopwordsiso.stopwords(language) - english:
            if len(word) > 1:
                languages.setdefault(word, []).append(language)
    return languages
