"""Which nouns the premises and the lexicon may put under which, so that hopeless lemmas are never tried."""

from collections.abc import Iterable, Iterator
from itertools import compress

from naturalli.logic import node as n
from naturalli.logic.edits import word_link
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node

_ANYTHING = frozenset({"thing", "person", "individual", "one"})


class Classes:
    """The head words of the clauses that say what something is, as a graph."""

    def __init__(self, grammar: Grammar, clauses: Iterable[Node]) -> None:
        self.grammar = grammar
        self.edges: list[tuple[Node, Node, set[str]]] = []
        """From a phrase to one that includes it, with the words that it takes to be the first."""
        self._reached: dict[Node, list[Node]] = {}
        for clause in filter(classifies, clauses):
            subject, predicate = clause.child(n.SUBJECT), clause.child(n.PREDICATE)
            if subject and predicate and not any(child.is_not for child in clause.children):
                pairs = [(x, y) for x in self._heads(subject) for y in self._heads(predicate)]
                mutual = clause.tag == "called" or predicate.det != "a" or subject.det not in ("every", "generic", "")
                self.edges += [(x, y, _words(x) if x.det == "the" else set()) for x, y in pairs]
                self.edges += [(y, x, _words(y)) for x, y in pairs if mutual]

    def _heads(self, phrase: Node) -> Iterator[Node]:
        yield phrase
        for child in phrase.children:
            if child.label == n.CONJUNCT or (child.label == "@of" and self.grammar.may_wrap(phrase.word, child.word)):
                yield from self._heads(child)

    def _under(self, x: Node, y: Node) -> bool:
        if x.word == y.word or y.word in _ANYTHING:
            return True
        link = self.grammar.lexicon.relate(x.word, y.word, n.NOUN) or word_link(self.grammar, x, y)
        return link is not None and link.relation in ("forward", "equivalent")

    def _above(self, word: Node) -> list[Node]:
        if word not in self._reached:
            found = self._reached[word] = [word]
            waiting = self.edges
            for member in found:
                own = _words(member)
                taken = [needs <= own and self._under(member, x) for x, _, needs in waiting]
                found += compress((y for _, y, _ in waiting), taken)
                waiting = [edge for edge, used in zip(waiting, taken, strict=True) if not used]
        return self._reached[word]

    def may_hold(self, lemma: Node) -> bool:
        """False where no chain of nouns leads from the subject of "x is a y" to its predicate."""
        subject, predicate = lemma.child(n.SUBJECT), lemma.child(n.PREDICATE)
        if subject is None or predicate is None:
            return True
        above = [word for head in self._heads(subject) for word in self._above(head)]
        if predicate.det != "a":
            return any(self._under(word, predicate) and _words(predicate) <= _words(word) for word in above)
        return any(self._under(word, head) for head in self._heads(predicate) for word in above)


def _words(phrase: Node) -> set[str]:
    return {node.word for child in phrase.children for node in child.walk()}


def classifies(clause: Node) -> bool:
    """Whether a clause says what something is, so that it may serve as a lemma."""
    predicate = clause.child(n.PREDICATE) if clause.word == "be" else None
    return predicate is not None and predicate.pos in (n.NOUN, n.NAME)
