"""Where the words of a sentence stand: in which clause, stretch and phrase, and in which slot of which word."""

from functools import cached_property
from typing import NamedTuple

from naturalli.syntax.draft import word_set
from naturalli.syntax.tree import ROOT, Tree

SUBJECT, OBJECT, PREDICATE = "subject", "object", "predicate"

_INSIDE_PHRASE = word_set("compound amod nummod flat det advmod fixed case dep")
_CLAUSES = word_set("advcl acl ccomp csubj parataxis")
_BREAKS = word_set(", ; : — – and but or nor while whereas although though because unless if when except")
_SLOTS = {"nsubj": SUBJECT, "csubj": SUBJECT, "obl:agent": SUBJECT, "iobj": "to", "nmod:poss": "of"}
_SLOTS |= dict.fromkeys(("obj", "nsubj:pass", "csubj:pass"), OBJECT)
_OWN_PARTS = ("amod", "nummod", "nmod", "appos", "cop", "nsubj")
_RELATIVES = word_set("who whom which that")


class Place(NamedTuple):
    """A phrase's role, its head and the word that it hangs on.

    A passive counts as its active, and a conjunct or an apposition as the phrase that it is joined to.
    """

    role: str
    head: int
    governor: int


class Layout:
    def __init__(self, tree: Tree) -> None:
        self.tree, self.words = tree, tree.words
        self.roles = [word.deprel.partition(":")[0] for word in tree.words]
        self._distances: dict[int, dict[int, int]] = {}

    def having(self, at: int, *roles: str) -> list[int]:
        return [child for child in self.tree.children[at] if self.roles[child] in roles]

    def marker(self, at: int) -> str:
        """The preposition or subordinator of a word's phrase."""
        return next((self.words[child].lemma for child in self.having(at, "case", "mark")), "")

    @cached_property
    def clauses(self) -> list[int]:
        """For each word, the head of the smallest clause that holds it."""
        clauses = [self.tree.root] * len(self.words)
        pending = [self.tree.root]
        for at in pending:
            for child in self.tree.children[at]:
                opens = self.roles[child] in _CLAUSES or (
                    self.roles[child] == "conj"
                    and (self.words[child].upos in ("VERB", "AUX") or self.having(child, "cop", "nsubj"))
                )
                clauses[child] = child if opens else clauses[at]
                pending.append(child)
        return clauses

    @cached_property
    def stretches(self) -> list[int]:
        """For each word, where its run between commas and conjunctions starts. A wrong parse hardly moves these."""
        found, start = [], 0
        for at, word in enumerate(self.words):
            opens = self.roles[at] == "mark" and self.having(word.head, "nsubj") and word.lemma not in ("that", "than")
            start = at if (word.lemma in _BREAKS and not self._joins_bare_nouns(at)) or opens else start
            found.append(start)
        return found

    def _joins_bare_nouns(self, at: int) -> bool:
        """As in "Ann and Tom left", but not in "Ann on Friday and Tom on Sunday"."""
        second, first = self.words[at].head, self.words[self.words[at].head].head
        if self.roles[at] != "cc" or self.roles[second] != "conj" or first != at - 1:
            return False
        bare = all(self.words[noun].xpos[0] == "N" and not self.having(noun, *_OWN_PARTS) for noun in (first, second))
        return bare and [word.lemma for word in self.words[second + 1 : second + 2]] != [self.marker(first)]

    @cached_property
    def places(self) -> list[Place]:
        """For each word, where the phrase that holds it stands."""
        return [self._place(at) for at in range(len(self.words))]

    def _place(self, head: int) -> Place:
        while self.roles[head] in _INSIDE_PHRASE:
            head = self.words[head].head
        first = head
        while self.roles[first] in ("conj", "appos") and self.clauses[first] != first and not self.marker(first):
            first = self.words[first].head
        word = self.words[first]
        if self.clauses[first] == first and not self.having(first, "case"):
            return Place(PREDICATE, head, first)
        role = _SLOTS.get(word.deprel) or self.marker(first) or self.roles[first]
        return Place(role, head, first if word.head == ROOT else word.head)

    def slots(self, at: int) -> dict[str, int]:
        """The head of the phrase in each slot of a word, with the subject that it shares or takes from outside."""
        found: dict[str, int] = {}
        word = self.words[at]
        for child in self.tree.children[at]:
            if self.words[child].deprel in _SLOTS or self.roles[child] in ("obl", "nmod"):
                relative = self.words[child].lemma in _RELATIVES and word.deprel == "acl:relcl"
                found.setdefault(self.places[child].role, word.head if relative else child)
        if not self.having(at, "nsubj", "csubj") and (subject := self._subject(at)) is not None:
            helpers = [self.words[child].lemma for child in self.having(at, "aux")]
            passive = word.xpos == "VBN" and "have" not in helpers[-1:] and OBJECT not in found
            found.setdefault(OBJECT if passive else SUBJECT, subject)
        if word.upos == "NOUN":  # "the treasurer, Iris Wong"
            named = [*self.having(at, "appos"), *([word.head] if self.roles[at] in ("appos", "compound") else [])]
            for name in named:
                if self.words[name].upos == "PROPN":
                    found.setdefault(SUBJECT, name)
        return found

    def _subject(self, at: int) -> int | None:
        role, head = self.roles[at], self.words[at].head
        if own := self.having(at, "nsubj", "csubj"):
            relative = self.words[own[0]].lemma in _RELATIVES and self.words[at].deprel == "acl:relcl"
            return head if relative else own[0]
        if role == "acl" and not self.marker(at):
            return head
        if role == "xcomp" and (objects := self.having(head, "obj")):
            return objects[0]
        return self._subject(head) if role == "xcomp" or (role == "conj" and self.clauses[at] == at) else None

    def phrase(self, head: int) -> set[int]:
        """A phrase's words with its appositions, and without the clauses that hang on a noun of it."""
        found = [self.words[head].head if self.roles[head] == "appos" else head]
        for at in found:
            found += [child for child in self.tree.children[at] if self.words[child].deprel != "acl:relcl"]
        return set(found)

    def distances(self, start: int) -> dict[int, int]:
        """How many edges lie between a word and each other word."""
        if start in self._distances:
            return self._distances[start]
        found, pending = {start: 0, ROOT: 0}, [start]
        for at in pending:
            for other in (self.words[at].head, *self.tree.children[at]):
                if other not in found:
                    found[other] = found[at] + 1
                    pending.append(other)
        return self._distances.setdefault(start, found)
