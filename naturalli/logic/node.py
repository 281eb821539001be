"""The normal form that proofs work on: content words in a tree, with operators in the order of their scope.

A clause is a verb whose children stand in scope order. Each noun phrase, negation, modal or ``if`` takes scope over
the later children and the verb, so "No dog barks" is ``bark(not, some dog)``.
"""

from collections.abc import Iterator
from typing import Any

# Edge labels. A preposition's is "@" and its word; a subordinate clause's is "#" and its word.
SUBJECT, OBJECT, PREDICATE, COMPLEMENT = "nsubj", "obj", "pred", "comp"
MODIFIER, RELATIVE, CONJUNCT, OPERATOR, TOPIC, CONDITION = "mod", "rel", "conj", "op", "topic", "#if"
CONDITIONS = (CONDITION, "#when", "#whenever")
REASONS = ("@because of", "@due to")

# Kinds of node. A "group" is a conjunction that acts as one, as in "hydrogen and oxygen form water".
NOUN, VERB, ADJECTIVE, ADVERB, NAME, AMOUNT, GAP, OTHER = "n", "v", "a", "r", "name", "amount", "gap", "x"
AND, OR, GROUP = "and", "or", "group"
COORDINATIONS = frozenset({AND, OR, GROUP})

CAPTION = "in view"
"""The verb of a noun phrase that stands as a sentence."""
MIDDLE = "middle"
"""The tag of a verb whose subject undergoes it, and so counts as its object: "ice melts"."""
JOINED = "joined"
"""The tense of a coordination of clauses."""

EXISTENTIAL = frozenset({"a", "some", "bare"})
PROPORTIONAL = frozenset({"every", "almost every", "most", "half"})
Key = tuple[Any, ...]


class Node:
    """A word with its features and dependents. It never changes, and equality ignores order that has no meaning."""

    __slots__ = ("_key", "at", "children", "det", "form", "label", "pos", "tag", "tense", "word")

    def __init__(
        self,
        label: str,
        word: str,
        pos: str,
        det: str = "",
        tense: str = "",
        children: tuple["Node", ...] = (),
        form: str = "",
        tag: str = "",
        at: tuple[int, ...] = (),
    ) -> None:
        self.label, self.word, self.pos = label, word, pos
        self.det = det
        """A noun's determiner, an adjective's degree, or an amount's value."""
        self.tense = tense
        """Set on clauses only, coordinations of clauses included."""
        self.children = children
        self.form, self.tag, self.at = form or word, tag, at
        """How the word was written, its Penn tag, and its places in the sentence: for display, not for meaning."""
        self._key: Key | None = None

    def but(
        self,
        *,
        label: str | None = None,
        det: str | None = None,
        tense: str | None = None,
        children: tuple["Node", ...] | None = None,
    ) -> "Node":
        """A copy with some features changed."""
        return Node(
            self.label if label is None else label,
            self.word,
            self.pos,
            self.det if det is None else det,
            self.tense if tense is None else tense,
            self.children if children is None else children,
            self.form,
            self.tag,
            self.at,
        )

    def worded_as(self, other: "Node") -> "Node":
        """A copy with the other's word."""
        return Node(self.label, other.word, other.pos, self.det, self.tense, self.children, other.form, other.tag)

    def splice(self, index: int, *nodes: "Node") -> "Node":
        """A copy with one child replaced by any number of nodes."""
        return self.but(children=(*self.children[:index], *nodes, *self.children[index + 1 :]))

    def insert(self, index: int, node: "Node") -> "Node":
        return self.but(children=(*self.children[:index], node, *self.children[index:]))

    def find(self, label: str) -> int:
        """The position of the first child with this label, or -1."""
        for index, child in enumerate(self.children):
            if child.label == label:
                return index
        return -1

    def child(self, label: str) -> "Node | None":
        index = self.find(label)
        return self.children[index] if index >= 0 else None

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            if child.children:
                yield from child.walk()
            else:
                yield child

    @property
    def is_not(self) -> bool:
        return self.word == "not" and self.label == OPERATOR

    @property
    def is_argument(self) -> bool:
        """Whether, under a clause, this noun phrase has a place in the order of scope."""
        label = self.label
        return (label in _ARGUMENTS or (label[:1] == "@" and label not in _CLOSED)) and not self.tense

    @property
    def scopes(self) -> bool:
        """Whether, under a clause, its place among the other children has a meaning."""
        if self.label == OPERATOR or self.label == CONDITION:
            return True
        quantified = self.det not in ("", "the") if self.pos == NOUN else self.pos in (AND, OR)
        if self.pos == AMOUNT:  # "at most 5 kg", "30% of adults"
            quantified = self.det.startswith("not ") or (self.label == SUBJECT and bool(self.children))
        return quantified and self.is_argument

    @property
    def features(self) -> Key:
        return self.label, self.word, self.pos, self.det, self.tense

    @property
    def key(self) -> Key:
        """The node's meaning-bearing content. Scopeless children, and existentials side by side, are unordered."""
        if self._key is None:
            ordered: list[Key] = []
            free: list[Key] = []
            run = 0
            for child in self.children:
                if not (child.scopes if self.tense else child.label == OPERATOR):
                    free.append(child.key)
                    continue
                ordered.append(child.key)
                run = run + 1 if child.det in EXISTENTIAL else 0
                if run > 1:
                    ordered[-run:] = sorted(ordered[-run:])
            free.sort()
            self._key = (self.label, self.word, self.pos, self.det, self.tense, tuple(ordered), tuple(free))
        return self._key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        head = " ".join(part for part in (self.det, self.word) if part) + (f"/{self.tense}" if self.tense else "")
        below = f"({', '.join(map(repr, self.children))})" if self.children else ""
        return f"{self.label}:{head}{below}" if self.label and self.label != OPERATOR else head + below

    def to_list(self) -> list[Any]:
        return [*self.features, self.form, self.tag, [child.to_list() for child in self.children]]

    @classmethod
    def from_list(cls, data: list[Any]) -> "Node":
        label, word, pos, det, tense, form, tag, children = data
        if not all(isinstance(text, str) for text in data[:-1]):
            raise TypeError("a node's features are strings")
        return cls(label, word, pos, det, tense, tuple(map(cls.from_list, children)), form, tag)


_ARGUMENTS = frozenset({SUBJECT, OBJECT, TOPIC})
_CLOSED = frozenset({"@without", "@except", "@except for", "@but", "@instead of", "@rather than", "@unlike"})

NOT = Node(OPERATOR, "not", OPERATOR)


def gap(label: str) -> Node:
    """The place of the noun that a relative clause, an infinitive or a conjoined verb phrase is about."""
    return Node(label, GAP, GAP)


def fill(clause: Node, filler: Node) -> Node | None:
    """The clause with ``filler`` in the role of its gap, moved to the front. None if it has no gap."""
    for index, child in enumerate(clause.children):
        if child.pos == GAP:
            return clause.splice(index).insert(0, filler.but(label=child.label))
    return None


def copula(subject: Node, predicate: Node, tense: str = "present") -> Node:
    """The clause "subject is predicate"."""
    if predicate.pos == NOUN and predicate.det != "the":
        predicate = predicate.but(det="a")
    label = predicate.label if predicate.label[:1] == "@" else PREDICATE
    return Node("", "be", VERB, tense=tense, children=(subject.but(label=SUBJECT), predicate.but(label=label)))
