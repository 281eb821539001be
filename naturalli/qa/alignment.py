"""The keyphrase alignment behind the entailment classifier (Angeli, Nayak and Manning 2016, section 4.1)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from naturalli.syntax.tree import Tree

Phrase = tuple[str, ...]
"""A keyphrase's lemmas, without determiners."""

_NOMINAL = frozenset(["NOUN", "PROPN", "ADJ", "NUM"])
_VERBAL = frozenset(["VERB", "ADV"])


class Counts(NamedTuple):
    """The classifier's five features."""

    exact: int
    partial: int
    mismatched: int
    premise_only: int
    hypothesis_only: int


def keyphrases(tree: Tree) -> list[Phrase]:
    """Noun phrases with their *of* and *'s* complements, verb groups and gerunds, in order.

    *Be* and the auxiliaries are no keyphrases: they align everywhere.
    """
    phrases: list[list[str]] = []
    previous = ""
    for word in tree.words:
        if word.upos in _NOMINAL or (word.upos == "VERB" and word.deprel in ("amod", "compound")):
            kind = "noun"
        elif word.upos in _VERBAL or word.deprel == "compound:prt" or word.lemma == "not":
            kind = "gerund" if word.xpos == "VBG" and previous != "verb" else "verb"
        else:
            bridges = word.lemma in ("of", "'s", "-") or (word.upos == "DET" and previous == "of")
            previous = "of" if bridges and previous in ("noun", "of") else ""
            continue
        if word.lemma == "be":
            continue
        if kind == previous or (kind, previous) == ("noun", "of"):
            phrases[-1].append(word.lemma)
        else:
            phrases.append([word.lemma])
        previous = kind
    return [tuple(phrase) for phrase in phrases]


def _share_an_end(a: Phrase, b: Phrase) -> bool:
    return a[0] == b[0] or a[-1] == b[-1]


def _one_holds_the_other(a: Phrase, b: Phrase) -> bool:
    return set(a) <= set(b) or set(b) <= set(a)


_SIEVES: tuple[Callable[[Phrase, Phrase], bool], ...] = (tuple.__eq__, _share_an_end, _one_holds_the_other)


def align(premise: Sequence[Phrase], hypothesis: Sequence[Phrase]) -> Counts:
    """Align in sieves: equal phrases, a shared first or last word, containment, then a gap between two alignments.

    >>> align([("cat",), ("eat",), ("small", "mouse")], [("cat",), ("chase",), ("mouse",)])
    Counts(exact=1, partial=1, mismatched=1, premise_only=0, hypothesis_only=0)
    """
    partner: dict[int, int] = {}
    free = list(range(len(premise)))
    aligned = []
    for matches in _SIEVES:
        for h, phrase in enumerate(hypothesis):
            if h not in partner:
                for p in free:
                    if matches(premise[p], phrase):
                        partner[h] = p
                        free.remove(p)
                        break
        aligned.append(len(partner))
    mismatched = sum(
        partner[h + 1] - partner[h - 1] == 2 and partner[h - 1] + 1 in free
        for h in range(1, len(hypothesis) - 1)
        if h not in partner and h - 1 in partner and h + 1 in partner
    )
    left = len(hypothesis) - len(partner) - mismatched
    return Counts(aligned[0], len(partner) - aligned[0], mismatched, len(free) - mismatched, left)
