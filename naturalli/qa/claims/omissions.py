"""What a claim leaves out of its evidence, and the logic would not let go: "nearly", "deputy", "in small doses"."""

from collections.abc import Iterable, Iterator
from enum import IntEnum

from naturalli.logic import node as n
from naturalli.logic.deletion import drop
from naturalli.logic.grammar import grammar_of
from naturalli.logic.node import Node
from naturalli.logic.normalise import normalise
from naturalli.logic.scope import child_signature, embedding
from naturalli.logic.signature import DOWN, UP
from naturalli.qa.claims.cues import CUES
from naturalli.qa.claims.matching import Match
from naturalli.syntax.draft import word_set
from naturalli.syntax.excerpts import Wording

REPORTING = word_set("report announce add note explain tell write find show confirm rule conclude estimate use order")
"""Verbs whose clause a faithful claim may state as a fact."""
_FACTS = word_set("fact reason news finding result discovery evidence proof sign")
"""Nouns of which the same holds."""
_SILENT = ("DET", "AUX", "PUNCT", "PART")
_FUNCTIONAL = (*_SILENT, "ADP", "PRON", "CCONJ", "SCONJ")
_UNASSERTED = (n.COMPLEMENT, "#of", "#from", "#to", "#before")


class Rewording(IntEnum):
    """How far a claim departs from the evidence's words. The further, the likelier that it says a part another way."""

    NONE = 0
    """It only leaves words out."""
    REARRANGED = 1
    NEW_WORDS = 2


Omission = tuple[Iterable[int], Rewording]
"""The positions of a part of the evidence, and the most rewording at which its absence still tells."""


def omitted(match: Match) -> str:
    """The words of the first such part, if there is one."""
    loose = match.unsaid
    if loose and not any(word.upos == "ADV" for word in match.main.words):
        return ""  # beside new words, only a lost adverb tells
    rewording = Rewording.NEW_WORDS if loose else Rewording.NONE if _only_shortens(match) else Rewording.REARRANGED
    for positions, limit in _Reader(match).omissions():
        if rewording <= limit and (places := list(positions)):
            places += [mark for at in places for mark in match.main.having(at, "case", "mark")]
            return Wording(match.main.tree).quote(range(min(places), max(places) + 1))
    return ""


def _only_shortens(match: Match) -> bool:
    said = iter(word.lemma for word in match.main.words)
    return all(word.lemma in said for word in match.claim.words if word.upos not in _SILENT)


def _positions(part: Node) -> list[int]:
    return [at for node in part.walk() for at in node.at]


class _Reader:
    """Walks the evidence's normal form, along the parts that the claim repeats."""

    def __init__(self, match: Match) -> None:
        self.grammar, self.words = grammar_of(match.lexicon), match.main.words
        self.sentence = normalise(match.main.tree, self.grammar)
        self.lemmas = {word.lemma for word in match.claim.words}
        self.paired = {pair.said.at for pair in match.within(match.main)}
        self.repeated = self.paired | {twin.at for unit in match.pairs for twin in match.twins(unit, match.main)}

    def omissions(self) -> Iterator[Omission]:
        return self._visit(self.sentence, UP, True)

    def _visit(self, node: Node, direction: int, placed: bool) -> Iterator[Omission]:
        """A node is ``placed`` if the claim keeps the word above it."""
        kept = self._keeps(node)
        if kept and node.pos in (n.NOUN, n.AMOUNT):
            yield from self._lost_words(node)
        for index, child in enumerate(node.children):
            if not self.paired.isdisjoint(_positions(child)):
                if self._keeps(child) and (placed or child.tense):
                    yield from self._lost_governor(node, child, direction)
                inside = direction * child_signature(self.grammar, node, index).direction
                yield from self._visit(child, inside, placed if node.pos in n.COORDINATIONS else kept)
            elif child.pos == n.GAP or child.is_not or self._echoed(child):
                continue
            elif child.label == n.CONJUNCT:
                if (node.pos == n.GROUP and not node.tag) or (node.pos == n.OR and direction != DOWN):
                    plain = node.pos == n.OR and not any(part.pos == n.AMOUNT for part in node.children)
                    yield _positions(child), Rewording.REARRANGED if plain else Rewording.NONE
            elif kept:
                edit = drop(self.grammar, node, index)
                if edit is None or edit.signature.direction * direction != UP:
                    yield from self._lost_dependent(node, child, refused=edit is None)

    def _keeps(self, node: Node) -> bool:
        verb = node.pos == n.VERB and (node.word == "be" or node.word in self.lemmas)
        return verb or not self.paired.isdisjoint(node.at)

    def _echoed(self, part: Node) -> bool:
        words = (node for node in part.walk() if node.word != "be")
        return any(node.word in self.lemmas or not self.repeated.isdisjoint(node.at) for node in words)

    def _lost_words(self, node: Node) -> Iterator[Omission]:
        """Half of a term such as "vice president", or of a determiner such as "two thirds of" or "up to"."""
        lost = [at for at in node.at if at not in self.repeated and self.words[at].lemma not in self.lemmas]
        if node.det.startswith(("so ", "not ", "almost ", "half")):
            counts = any(self.words[at].upos == "NUM" for at in lost) and node.det[-1].isdigit()
            if any(self.words[at].lemma not in ("a", "the", "of") for at in lost):
                yield node.at, Rewording.REARRANGED if counts else Rewording.NONE
        elif node.pos == n.NOUN and " " in node.word:
            yield [at for at in lost if self.words[at].lemma in node.word.split()], Rewording.NONE

    def _lost_dependent(self, node: Node, child: Node, refused: bool) -> Iterator[Omission]:
        positions = _positions(child)
        if child.label == n.OPERATOR:
            if (child.word,) not in CUES:  # the stance weighs the others
                yield positions, Rewording.NONE if child.word in ("would", "once") else Rewording.NEW_WORDS
        elif refused and child.label in (n.SUBJECT, n.OBJECT, n.TOPIC, n.RELATIVE):
            return
        elif any(self.words[at].upos not in _FUNCTIONAL for at in positions):
            # Of "daily in summer and hourly in winter", a claim may well choose one.
            chosen = any(other.label == child.label and self._echoed(other) for other in self.sentence.walk())
            adjunct = child.label == n.MODIFIER or (child.label[0] in "@#" and not chosen)
            yield positions, Rewording.REARRANGED if refused and adjunct and node.pos != n.NAME else Rewording.NONE

    def _lost_governor(self, node: Node, child: Node, direction: int) -> Iterator[Omission]:
        """The claim keeps a phrase, and not the word that it hangs on."""
        head = (node.child(n.PREDICATE) if node.word == "be" else node) or node
        if head is child or head.pos in n.COORDINATIONS or head.word == "be" or self._echoed(head.but(children=())):
            return
        if node.tense:
            row = embedding(self.grammar, node, child) if child.tense else None
            stated = head.word in REPORTING | {"say"} and child.tense != "infinitive"
            if child.tense and child.label in _UNASSERTED and not stated and not (row and row.affirmed != "-"):
                yield head.at, Rewording.NONE
        elif child.tense and not any(part.pos == n.GAP for part in child.walk()):  # "a myth that bats are blind"
            if head.word not in _FACTS or direction != UP:
                yield head.at, Rewording.REARRANGED
        elif child.label == n.MODIFIER and child.pos == n.AMOUNT:  # "$5 off", "20 minutes late"
            yield head.at, Rewording.NONE
        elif child.label in ("@of", "@for") and not self.grammar.may_wrap(head.word, child.word):
            share = head.word == "percent" or head.word in self.grammar.classes["proportion"] - {"number"}
            yield head.at, Rewording.REARRANGED if share else Rewording.NONE
