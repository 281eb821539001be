"""Quotes parts of a parsed sentence, and rewrites it, by word position."""

from collections.abc import Iterable
from functools import cached_property

from naturalli.syntax.parser import PLAIN_PUNCTUATION
from naturalli.syntax.tree import Tree

SUBJECTS = ("nsubj", "nsubj:pass")
DENIALS = frozenset(["not", "never", "no", "neither", "nor"])


class Wording:
    """A sentence with the replacements made in it so far."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self.words, self.root = tree, tree.words, tree.root
        self.lower = [word.form.lower().translate(PLAIN_PUNCTUATION) for word in tree.words]
        self._edits: dict[int, tuple[int, str]] = {}

    def below(self, index: int, *labels: str) -> list[int]:
        return [child for child in self.tree.children[index] if self.words[child].deprel in labels]

    def subject(self, clause: int) -> int | None:
        return next(iter(self.below(clause, *SUBJECTS)), None)

    def extent(self, index: int) -> range:
        """From the first word under ``index`` to the last, without punctuation or a conjunction at either end."""
        span = [i for i in self.tree.span(index) if self.words[i].deprel not in ("punct", "cc")] or [index]
        return range(span[0], span[-1] + 1)

    def is_plural(self, noun: int) -> bool:
        plural = self.words[noun].xpos in ("NNS", "NNPS") or self.lower[noun] in ("they", "we", "you")
        return plural or bool(self.below(noun, "conj"))

    def is_denied(self, clause: int) -> bool:
        return any(self.words[child].lemma in DENIALS for child in self.tree.children[clause])

    @cached_property
    def is_timeless(self) -> bool:
        """Whether the main clause is in the simple present, or has a modal."""
        verbs = [self.root, *self.below(self.root, "aux", "aux:pass", "cop")]
        return all(self.words[verb].xpos not in ("VBD", "VBG") for verb in verbs)

    @cached_property
    def _spaces(self) -> list[str]:
        """What follows each word in the text: a space or nothing."""
        text, position, spaces = self.tree.text.lower().translate(PLAIN_PUNCTUATION), 0, []
        for word in self.lower:
            found = text.find(word, position)
            position = position if found < 0 else found + len(word)
            spaces.append(" " if found < 0 or text[position : position + 1].isspace() else "")
        return spaces

    def replace(self, span: range, text: str) -> None:
        """Put ``text`` in place of some words, unless one of them has been replaced already."""
        if not any(start < span.stop and span.start < stop for start, (stop, _) in self._edits.items()):
            self._edits[span.start] = (span.stop, text)

    def is_replaced(self, index: int) -> bool:
        return any(start <= index < stop for start, (stop, _) in self._edits.items())

    def quote(self, span: range) -> str:
        """The words with their replacements, as they would stand in the middle of a sentence."""
        pieces, index = [], span.start
        while index < span.stop:
            stop, text = self._edits.get(index) or (index + 1, self._form(index))
            pieces += [text, self._spaces[stop - 1]]
            index = stop
        return "".join(pieces[:-1])

    def _form(self, index: int) -> str:
        word = self.words[index]
        common = index == 0 and word.upos != "PROPN" and word.form.istitle() and word.form != "I"
        return word.form.lower() if common else word.form

    def rewritten(self) -> str | None:
        """The whole sentence, if anything in it was replaced."""
        if not self._edits:
            return None
        text = self.quote(range(len(self.words)))
        return text[0].upper() + text[1:] if self.words[0].form[0].isupper() else text


def joined(pieces: Iterable[str]) -> str:
    return " ".join(piece for piece in pieces if piece)
