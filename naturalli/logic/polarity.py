"""Polarity: whether each word of a sentence may become more general (↑), more specific (↓) or neither (=).

The marks come from the prover's normal form and operator tables, and follow the conventions of Hu and Moss: they
show the usual reading, so a mark may stand where a proof would need an assumption or be refused. An operator has the
mark of the place where it stands, not that of what it governs. For a number, more general means larger.
"""

from naturalli.lexicon import Lexicon
from naturalli.logic import node as n
from naturalli.logic.grammar import Grammar, grammar_of
from naturalli.logic.node import Node
from naturalli.logic.normalise import normalise
from naturalli.logic.quantities import determiner, numeric, read_number
from naturalli.logic.scope import counts_exceptions, hedge, inside, places
from naturalli.logic.signature import DOWN, IDENTITY, NEITHER, UP, UPWARD, Signature, opaque
from naturalli.syntax.tree import ROOT, Tree, Word

_NAMES = {UP: "up", DOWN: "down", NEITHER: "none"}
_REVERSED = Signature(DOWN)
_COMPARED = {"so more": UPWARD, "so fewer": _REVERSED, "so less": _REVERSED}
"""The first noun in "more cats than dogs". The second runs the other way."""
_SPANS = {"@for": _REVERSED, "@in": UPWARD, "@within": UPWARD}
"""What lasts for three days lasts for two, and what is done in three is done in four."""
_LEADING = {n.CONJUNCT: ("cc",), n.PREDICATE: ("cc:preconj",)}
"""The words that introduce a phrase with this label, where they are not its preposition or subordinator."""
_CLAUSES = (n.COMPLEMENT, n.SUBJECT, "#whether")


def signatures(tree: Tree, lexicon: Lexicon) -> list[Signature]:
    """Each word's signature: what a change of that word does to the sentence."""
    grammar, length = grammar_of(lexicon), len(tree.words)
    node = normalise(tree, grammar)
    if node.pos == n.OTHER and tree.words[tree.root].upos in ("NOUN", "PROPN"):
        tree = _as_subject(tree)
        node = normalise(tree, grammar)
    marker = _Marker(grammar, tree)
    marker.visit(node, IDENTITY, IDENTITY, IDENTITY)
    return [marker.signature(index) for index in range(length)]


def marks(tree: Tree, lexicon: Lexicon) -> list[tuple[str, str]]:
    """Each word with its polarity: ``up``, ``down`` or ``none``."""
    pairs = zip(tree.words, signatures(tree, lexicon), strict=True)
    return [(word.form, _NAMES[signature.direction]) for word, signature in pairs]


def _as_subject(tree: Tree) -> Tree:
    """A noun phrase that stands alone, with a verb after it."""
    end = len(tree.words)
    words = [word._replace(head=end, deprel="nsubj") if word.head == ROOT else word for word in tree.words]
    return Tree(tree.text, (*words, Word("existed", "exist", "VERB", "VBD", ROOT, "root")))


class _Marker:
    """Carries signatures from the nodes of a normal form back to the words that they were read from."""

    def __init__(self, grammar: Grammar, tree: Tree) -> None:
        self.grammar, self.tree = grammar, tree
        self.lower = [word.form.lower() for word in tree.words]
        self.found: dict[int, Signature] = {}

    def signature(self, index: int) -> Signature:
        """A word that the normal form leaves out goes with its head."""
        while index not in self.found and index != ROOT:
            index = self.tree.words[index].head
        return self.found.get(index, IDENTITY)

    def visit(self, node: Node, place: Signature, affirmed: Signature, within: Signature) -> None:
        """Mark a node that stands in ``place``, under an edge that does ``within``.

        ``affirmed`` is its place without the negation that its own determiner brings, as *no* and *at most* do.
        """
        outer = place.over(within)
        spots = [outer.over(spot) for spot in self._places(node)]
        blocker = None if node.tense or node.pos in n.COORDINATIONS else hedge(self.grammar, node)
        self._mark_words(node, place, affirmed, within, opaque(blocker.form) if blocker else spots[-1])
        for index, child in enumerate(node.children):
            previous = node.children[index - 1]
            own_negation = index > 0 and previous.is_not and not previous.at
            if child.pos == n.GAP:
                self.found.update(dict.fromkeys(child.at, outer))
                continue
            spot = spots[index]
            if child is self._possessor(node) or (node.det in _COMPARED and child.label == "@than"):
                spot = outer
            elif counts_exceptions(child):
                spot = outer.over(determiner(self.grammar, node.det).restrictor)
            self.visit(child, spot, spots[index - 1] if own_negation else spot, self._inside(node, child))
            if child.is_not and child.at:  # "does" in "does not"
                self.found.update({i: spot for i in self._below(node, "aux", "aux:pass", "cop") if i < child.at[0]})

    def _places(self, node: Node) -> list[Signature]:
        found = places(self.grammar, node)
        if node.det in _COMPARED:
            return [_COMPARED[node.det]] * len(found)
        if owner := self._possessor(node):  # in "every child's toy", the quantifier ranges over the toys too
            plain = owner.pos != n.NOUN or not owner.det
            return [IDENTITY if plain else determiner(self.grammar, owner.det).restrictor] * len(found)
        if node.det == "the" or (node.pos == n.NAME and any(self.lower[i] == "the" for i in self._below(node, "det"))):
            return [opaque("the")] * len(found)
        return found

    def _inside(self, node: Node, child: Node) -> Signature:
        if node.det in _COMPARED and child.label == "@than":
            return _COMPARED[node.det].over(_REVERSED)
        if counts_exceptions(child):
            return _REVERSED
        if node.pos == n.AMOUNT or child is self._possessor(node):
            return IDENTITY
        if child.pos == n.NOUN and numeric(child.det) and _is_cumulative(node):
            return opaque(child.det)
        signature = inside(self.grammar, node, child)
        usual = (child.tense and child.label in _CLAUSES) or (
            child.det == "bare" and _completes(self.grammar, node, child)
        )
        return UPWARD if usual and signature.direction == NEITHER else signature

    def _possessor(self, node: Node) -> Node | None:
        return node.child("@of") if node.det == "the" and self._below(node, "nmod:poss") else None

    def _below(self, node: Node, *relations: str) -> list[int]:
        """The words that hang by these relations from the node's own, or from its first conjunct's."""
        words = self.tree.words
        if node.pos in n.COORDINATIONS:
            return self._below(node.child(n.CONJUNCT) or n.NOT, *relations)
        heads = {words[i].head if words[i].deprel == "cop" else i for i in node.at}
        below = (child for head in heads for child in self.tree.children[head])
        return [child for child in below if words[child].deprel in relations]

    def _mark_words(self, node: Node, place: Signature, affirmed: Signature, within: Signature, own: Signature) -> None:
        self.found.update(dict.fromkeys(node.at, own))
        if node.pos in (n.NOUN, n.NAME, n.AMOUNT):
            self._mark_determiner(node, place.over(within), affirmed.over(within))
        leading = self._below(node, *_LEADING.get(node.label, ("case", "mark", "cc:preconj")))
        if node.label[:1] == "#":
            leading += [index for index in self._below(node, "advmod") if self.tree.words[index].xpos == "WRB"]
        for index in set(leading) - set(node.at):
            self.found[index] = own if self.tree.words[index].xpos == "POS" else affirmed
            if self.lower[index - 1] == "even":
                self.found[index - 1] = affirmed

    def _mark_determiner(self, node: Node, place: Signature, affirmed: Signature) -> None:
        words = node.at if node.pos == n.AMOUNT else node.at[node.word.count(" ") + 1 :] or self._below(node, "det")
        after_not = False
        for index in sorted(words):
            if (node.det[-1:].isdigit() and read_number(self.lower, index)) or _is_span(node):
                self.found[index] = place.over(_number(node))
            elif self.lower[index] == "the" and index - 1 in words:
                self.found[index] = place.over(determiner(self.grammar, node.det).restrictor)
            else:
                self.found[index] = place if after_not else affirmed
            after_not = after_not or self.lower[index] == "not"


def _number(node: Node) -> Signature:
    """What a larger number does to its phrase: "at least four" follows from "at least five"."""
    negated = node.det.startswith("not ")
    kind, _ = numeric(node.det.removeprefix("not ")) or (None, 0)
    if kind in ("at least", "more than"):
        return UPWARD if negated else _REVERSED
    return _SPANS[node.label] if _is_span(node) else opaque(node.det)


def _completes(grammar: Grammar, node: Node, child: Node) -> bool:
    """Whether a phrase completes an adjective or a noun of measure: "fond of cats", "a risk of fire"."""
    predicate = node.child(n.PREDICATE) if node.word == "be" else None
    governed = (
        predicate.pos == n.ADJECTIVE if predicate else node.det == "a" and node.word in grammar.classes["proportion"]
    )
    return governed and child.label in ("@of", "@to")


def _is_span(node: Node) -> bool:
    return node.pos == n.AMOUNT and node.word == "time" and node.label in _SPANS and node.det[:1].isdigit()


def _is_cumulative(clause: Node) -> bool:
    """Whether two counts may be totals, as in "six firms own ten ships", so that each depends on the other."""
    subject, patient = clause.child(n.SUBJECT), clause.child(n.OBJECT)
    return bool(subject and patient and subject.det.isdigit() and numeric(patient.det))
