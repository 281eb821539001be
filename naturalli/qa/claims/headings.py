"""Which sentences stand under a heading that a claim is not about.

"Storage is 5 GB" under "Free plan" says nothing of a claim that names the Pro plan, or stands under "Pro plan".
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from naturalli.index.analysis import terms
from naturalli.search.store import Sentence, Store
from naturalli.syntax.tree import Tree

BLOCK = 64
"""A sentence's outline is read from its own block of this many sentences, and the blocks on either side."""

_LETTER = re.compile(r"(?<=\w )[A-Z]\b")
_GENERAL = re.compile(
    r"\W*(?:\d[\d.]* )?(?:all|every\w*|both|general|common|other|overview|summary|introduction|background|conclusions?"
    r"|notes?|answers?|details|key (?:points|facts)|faqs?)\b",
    re.IGNORECASE,
)
_MODIFIERS = frozenset(["ADJ", "NOUN", "PROPN", "NUM"])


@lru_cache(1 << 12)
def heading_terms(heading: str) -> tuple[str, ...]:
    """A heading's terms, and the letter of "Plan A", which would otherwise pass for an article."""
    return (*terms(heading), *(f"({letter})" for letter in _LETTER.findall(heading) if not terms(letter)))


class Subject:
    """What a claim or a question is about: its words, and those of the headings above it."""

    def __init__(self, tree: Tree, headings: Sequence[str] = ()) -> None:
        self.tree, self.headings = tree, [heading for heading in headings if not _GENERAL.match(heading)]
        self.said = {*heading_terms(tree.text), *(term for heading in self.headings for term in heading_terms(heading))}

    def variant_of(self, heading: str, known: set[str]) -> str | None:
        """The phrase, if any, that has this heading's noun with another name: "Pro plan" for "Free plan"."""
        own = heading_terms(heading)
        if len(own) != 2 or set(own) <= self.said:
            return None
        numbered = not own[1].isalpha() or len(own[1]) == 1
        noun, step = (own[0], 1) if numbered else (own[1], -1)
        for other in self.headings:
            if noun in heading_terms(other) and not set(heading_terms(other)) <= known:
                return other
        words = self.tree.words
        for at, word in enumerate(words):
            if 0 <= at + step < len(words) and terms(word.form) == [noun]:
                name = words[at + step]
                spelled = word.lemma in re.findall(r"(\w+?)s?\b", heading.lower()) or word.lemma.endswith("s")
                if spelled and name.upos in _MODIFIERS and not set(terms(name.form)) <= known:
                    return " ".join((word.form, name.form)[::step])
        return None


class Outline:
    """The headings around some sentences of a knowledge base."""

    def __init__(self, store: Store, sentences: Iterable[Sentence]) -> None:
        size = len(store)
        blocks = {sentence.id // BLOCK + step for sentence in sentences if sentence.context for step in (-1, 0, 1)}
        ids = [id_ for block in sorted(blocks - {-1}) for id_ in range(block * BLOCK, min((block + 1) * BLOCK, size))]
        self._below: dict[tuple[int, tuple[str, ...]], dict[str, None]] = defaultdict(dict)
        for sentence in store.sentences(ids) if ids else ():
            for depth, heading in enumerate(sentence.context):
                self._below[sentence.id // BLOCK, sentence.context[:depth]][heading] = None

    def rival(self, subject: Subject, sentence: Sentence) -> tuple[str, str] | None:
        """A heading above the sentence, and the rival of it that the subject is about instead."""
        if not sentence.context:
            return None
        known = {term for text in (sentence.text, *sentence.context) for term in heading_terms(text)}
        if subject.said <= known:
            return None
        for depth, heading in enumerate(sentence.context):
            if _GENERAL.match(heading):
                continue
            if variant := subject.variant_of(heading, known):
                return heading, variant
            own = set(heading_terms(heading))
            for block in range(sentence.id // BLOCK - 1, sentence.id // BLOCK + 2):
                for sibling in self._below.get((block, sentence.context[:depth]), ()):
                    theirs = set(heading_terms(sibling))
                    named = theirs - known and theirs - known <= subject.said and not _GENERAL.match(sibling)
                    if named and not (own - theirs) & subject.said:
                        return heading, sibling
        return None
