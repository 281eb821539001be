"""The evaluation function: the classifier over single words, and the search for the state that it scores best.

A state is the hypothesis with some of its words mutated. Only a mutation into a word of the premise can improve an
alignment, so no other is tried.
"""

from typing import NamedTuple

from naturalli.lexicon import Lexicon
from naturalli.logic.polarity import Signature, signatures
from naturalli.logic.relations import Rel, join
from naturalli.qa.alignment import Counts
from naturalli.search.settings import Settings
from naturalli.syntax.tree import Tree

_POS = {"NOUN": "n", "PROPN": "n", "NUM": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_TRUE, _FALSE = (Rel.EQUIVALENT, Rel.FORWARD), (Rel.NEGATION, Rel.ALTERNATION)


class Keyword(NamedTuple):
    lemma: str
    pos: str
    signature: Signature


class State(NamedTuple):
    """A mutated hypothesis: its alignment with the premise, and whether it implies the hypothesis or its denial."""

    counts: Counts
    true: bool


def keywords(tree: Tree, lexicon: Lexicon) -> list[Keyword]:
    """A sentence's content words, each under the operators above it."""
    return [
        Keyword(word.lemma, _POS[word.upos], signature)
        for word, signature in zip(tree.words, signatures(tree, lexicon), strict=True)
        if word.upos in _POS and word.lemma not in ("be", "not")
    ]


def start(premise: list[Keyword], hypothesis: list[Keyword]) -> State:
    """The hypothesis as it stands."""
    return State(_aligned(premise, hypothesis)[0], true=True)


def states(premise: list[Keyword], hypothesis: list[Keyword], lexicon: Lexicon, settings: Settings) -> list[State]:
    """The start, and for each relation to the hypothesis the best aligned state within the cost bound."""
    counts, free, wanting = _aligned(premise, hypothesis)
    best: dict[Rel, tuple[frozenset[int], float]] = {Rel.EQUIVALENT: (frozenset(), 0.0)}
    for word in wanting:
        reached = dict(best)
        for target, relation, price in _mutations(word, free, lexicon, settings):
            for so_far, (used, cost) in best.items():
                joined, state = join(relation, so_far), (used | {target}, cost + price)
                if target in used or state[1] > settings.max_cost or joined not in _TRUE + _FALSE:
                    continue
                if joined not in reached or (len(state[0]), -state[1]) > (len(reached[joined][0]), -reached[joined][1]):
                    reached[joined] = state
        best = reached
    return [State(_improved(counts, len(used)), relation in _TRUE) for relation, (used, _) in best.items()]


def _aligned(premise: list[Keyword], hypothesis: list[Keyword]) -> tuple[Counts, list[Keyword], list[Keyword]]:
    """The counts, and the words left over on each side. Equal words of opposite polarity are a mismatch."""
    free, wanting = list(premise), []
    exact = partial = mismatched = 0
    for word in hypothesis:
        same = [other for other in free if other.lemma == word.lemma]
        agreeing = [other for other in same if _agree(word, other)]
        akin = same or [other for other in free if _akin(word.lemma, other.lemma) and _agree(word, other)]
        if not akin:
            wanting.append(word)
            continue
        free.remove((agreeing or akin)[0])
        exact, partial, mismatched = (
            exact + bool(agreeing),
            partial + (not same),
            mismatched + bool(same and not agreeing),
        )
    return Counts(exact, partial, mismatched, len(free), len(wanting)), free, wanting


def _agree(a: Keyword, b: Keyword) -> bool:
    return {a.signature.polarity, b.signature.polarity} != {"up", "down"}


def _akin(a: str, b: str) -> bool:
    """Forms of one word, such as *evaporate* and *evaporation*."""
    shared = max(5, min(len(a), len(b)) - 2)
    return a[:shared] == b[:shared]


def _mutations(
    word: Keyword, free: list[Keyword], lexicon: Lexicon, settings: Settings
) -> list[tuple[int, Rel, float]]:
    """The premise's words that may replace ``word``, with the sentence relation that results and its cost."""
    found = []
    for at, other in enumerate(free):
        if (
            other.pos == word.pos
            and _agree(word, other)
            and (link := lexicon.relate(other.lemma, word.lemma, word.pos))
        ):
            refused = not settings.allows(link.kind) or (settings.strict and link.assumption)
            if not refused:
                found.append((at, word.signature.project(Rel(link.relation)), link.cost * settings.costs["word"]))
    return found


def _improved(counts: Counts, words: int) -> Counts:
    return counts._replace(
        exact=counts.exact + words,
        premise_only=counts.premise_only - words,
        hypothesis_only=counts.hypothesis_only - words,
    )
