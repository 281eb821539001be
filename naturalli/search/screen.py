"""A quick look at two sentences' words, which rules most pairs out before any edit is tried."""

from collections.abc import Iterable
from itertools import islice, product

from naturalli.logic import node as n
from naturalli.logic.edits import word_link
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.paraphrases import MODALS

_FREE_NOUNS = frozenset({"thing", "person", "individual"})
_FREE = _FREE_NOUNS | {"be", "exist", "have", "this", "that"}
_NARROWABLE = frozenset({"every", "any", "generic"})
_CONTENT = frozenset({n.NOUN, n.NAME, n.VERB, n.ADJECTIVE, n.ADVERB, n.AMOUNT, n.OTHER})


class Vocabulary:
    """A clause's words, and what in it could let a proof add words or cross a negation."""

    def __init__(self, grammar: Grammar, clause: Node) -> None:
        self.words: dict[str, Node] = {}
        """Its content words, and the terms that they form together."""
        self.needed: list[tuple[Node, ...]] = []
        """For each word that no rewording brings in, the ways to account for it; the subject's are in ``subject``."""
        self.subject: list[tuple[Node, ...]] = []
        self.negations = 0
        self.denies = None if clause.pos in n.COORDINATIONS else sum(child.is_not for child in clause.children) % 2
        """Whether the clause itself is negative; None for a coordination."""
        self.general = bool(clause.children) and clause.children[0].det in _NARROWABLE
        self.downward = self.disjunctive = self.bounded = self.reverses = False
        self.labels: set[str] = set()
        self._grammar = grammar
        self._accounted: dict[tuple[str, str], bool] = {}
        self._visit(clause, None, self.needed, clause.children[0] if clause.children else None)
        heads = [child for child in clause.children if child.label == n.PREDICATE and clause.word == "be"] or [clause]
        self.predicate = [options for options in self.needed if options[0] is heads[0]]
        """The ways to account for the main verb or predicate, which no edit adds."""
        self.arguments = [
            options
            for options in self.needed + self.subject
            if any(options[0] is child for child in clause.children if child.label in (n.SUBJECT, n.OBJECT))
        ]
        self.tokens = {token for word in self.words for token in word.split()}

    def _visit(self, node: Node, term: Node | None, needed: list[tuple[Node, ...]], subject: Node | None) -> None:
        grammar, label = self._grammar, node.label
        needed = self.subject if node is subject else needed
        self.labels.add(label)
        word, det = node.word, node.det
        if word == "not" or det.startswith("not "):
            self.negations += 1
        if word == "only" or det in ("some but not all", "0", "exactly 0"):
            self.bounded = self.reverses = True
        elif node.pos == n.AMOUNT or det[-1:].isdigit():
            self.bounded = True
        if word in grammar.downward or word == "hardly" or label in grammar.downward_labels:
            self.downward = True
        self.downward |= det in _NARROWABLE and node is not subject
        self.disjunctive |= node.pos == n.OR
        if node.word in grammar.embeddings:
            self.reverses |= any("no" in (row.affirmed, row.denied) for row in grammar.embeddings[node.word].values())
        terms = [self._term(node, child) for child in node.children]
        if word in grammar.kin and word != "be":
            self.words.update((other, Node("", other, pos)) for other, pos in sorted(grammar.kin[word]))
        if node.tag == "passive" and len(node.children) == 1:
            term = self.words.setdefault(node.form, Node("", node.form, n.ADJECTIVE))
        if label == "@with" and node.pos == n.NOUN:
            self.words["use"] = Node("", "use", n.VERB)
        elif label in n.REASONS or (word in grammar.labile and node.find(n.OBJECT) > 0):
            self.words.update((verb, Node("", verb, n.VERB)) for verb in ("cause", "make"))
        if node.pos in _CONTENT:
            self.words[node.word] = node
            wrapper = node.word in grammar.classes["kind of"] or node.word in grammar.classes["portion of"]
            if node.word not in _FREE and not wrapper and node.word not in MODALS:
                needed.append((node, *filter(None, (term, *terms))))
        for child, own in zip(node.children, terms, strict=True):
            self._visit(child, own if child.label == n.MODIFIER else None, needed, subject)

    def _term(self, node: Node, child: Node) -> Node | None:
        if node.pos == n.NOUN and child.label == n.MODIFIER:
            word = f"{child.word} {node.word}"
        elif node.pos == n.VERB and child.label[0] == "@":
            word = f"{node.word} {child.label[1:]}"
        else:
            return None
        known = self._grammar.lexicon.has(word, node.pos)
        return self.words.setdefault(word, Node("", word, node.pos)) if known else None

    def covers(self, needed: Iterable[tuple[Node, ...]]) -> bool:
        return all(any(map(self._accounts_for, options)) for options in needed)

    def _accounts_for(self, word: Node) -> bool:
        known = self._accounted.get(key := (word.word, word.pos))
        if known is None:
            known = self._accounted[key] = self._relates_to(word)
        return known

    def _relates_to(self, word: Node) -> bool:
        if word.word in self.words or not self.tokens.isdisjoint(word.word.split()):
            return True
        lexicon = self._grammar.lexicon
        for own in self.words.values():
            if word_link(self._grammar, own, word):
                return True
            if own.pos == n.NAME and (
                lexicon.part_of(own.word, word.word) or lexicon.relate(own.word, word.word, n.NOUN)
            ):
                return True
            if own.det == "bare" and word.pos == n.NAME and lexicon.part_of(own.word, word.word):
                return True
            if word.pos == n.NAME and lexicon.part_of(word.word, own.word):
                return True
        return False

    def opposes(self, other: "Vocabulary") -> bool:
        """Whether something in the two clauses could make one the denial of the other."""
        grammar = self._grammar
        if (self.bounded and other.bounded) or self.reverses or other.reverses:
            return True
        own, others = (
            [node for word, node in a.words.items() if word not in b.words] for a, b in ((self, other), (other, self))
        )
        links = (word_link(grammar, x, y) for x, y in product(own, others))
        pairs = product(self.labels - other.labels, other.labels - self.labels)
        return (
            any(link and link.relation in ("negation", "alternation") for link in links)
            or any(grammar.adjectives.get(node.word) == "privative" for node in own + others)
            or any(grammar.opposite(x, y) for x, y in pairs)
        )


def may_entail(a: Vocabulary, b: Vocabulary) -> bool:
    """False where the words alone show that no edits, without a further premise, lead from ``a`` to ``b``."""
    if (a.denies is None) != (b.denies is None) and not b.disjunctive:
        return False  # conjuncts are split off, and joined, one by one
    if not b.disjunctive and not a.covers(b.predicate):
        return False
    open_ = a.bounded or b.disjunctive or not b.arguments or not _FREE_NOUNS.isdisjoint(a.words)
    if not open_ and not any(a.covers([options]) for options in b.arguments):
        return False
    if None not in (a.denies, b.denies) and a.denies != b.denies and not a.opposes(b):
        return False
    if a.downward or b.disjunctive or a.negations > 1 or (a.bounded and b.negations):
        return True
    if a.negations:
        return b.downward or a.covers(b.needed) or b.covers(a.needed)
    return a.covers(b.needed) and (a.general or a.covers(b.subject))


def bears_on(fact: Vocabulary, claim: Vocabulary, linked: bool) -> bool:
    """Whether a clause has enough of the claim's words to take part in a proof: two, or one beside a chain's links."""
    wanted = claim.needed + claim.subject
    enough = min(1 if linked else 2, len(wanted))
    return len(list(islice((options for options in wanted if fact.covers([options])), enough))) == enough
