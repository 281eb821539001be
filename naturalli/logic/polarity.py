"""Polarity: whether each word of a sentence may become more general (↑), more specific (↓) or neither (=)."""

from naturalli.lexicon import Lexicon
from naturalli.logic import node as n
from naturalli.logic.grammar import Grammar, grammar_of
from naturalli.logic.node import Node
from naturalli.logic.normalise import normalise
from naturalli.logic.quantities import numeric
from naturalli.logic.scope import inside, places
from naturalli.logic.signature import IDENTITY, Signature, opaque
from naturalli.syntax.tree import ROOT, Tree

_SMALLER = Signature(-1)  # "at least five" implies "at least four": a numeral's own order runs downward


def signatures(tree: Tree, lexicon: Lexicon) -> list[Signature]:
    """Each word's signature: what a change of that word does to the sentence."""
    grammar = grammar_of(lexicon)
    found: dict[int, Signature] = {}
    _mark(grammar, tree, normalise(tree, grammar), IDENTITY, found)

    def inherited(index: int) -> Signature:
        while index not in found and index != ROOT:
            index = tree.words[index].head
        return found.get(index, IDENTITY)

    return [inherited(index) for index in range(len(tree.words))]


def marks(tree: Tree, lexicon: Lexicon) -> list[tuple[str, str]]:
    """Each word with its polarity: ``up``, ``down`` or ``none``."""
    pairs = zip(tree.words, signatures(tree, lexicon), strict=True)
    return [(word.form, signature.polarity) for word, signature in pairs]


def _mark(grammar: Grammar, tree: Tree, node: Node, outer: Signature, found: dict[int, Signature]) -> None:
    spots = places(grammar, node)
    own = outer.over(spots[-1])
    found.update({index: own for index in node.at if index not in found})
    head = node.at[0] if node.at else ROOT
    leading = (
        [index for index in tree.children[head] if tree.words[index].deprel in ("case", "mark")] if node.at else []
    )
    found.update(dict.fromkeys(leading, outer))
    if node.pos in (n.NOUN, n.AMOUNT):
        number = numeric(node.det.removeprefix("not "))
        for index in node.at[node.word.count(" ") + 1 if node.pos == n.NOUN else 0 :]:
            digits = number and tree.words[index].xpos == "CD"
            exact = number and number[0] not in ("at least", "more than")
            found[index] = outer if not digits else opaque(node.det) if exact else outer.over(_SMALLER)
    for index, child in enumerate(node.children):
        _mark(grammar, tree, child, outer.over(spots[index]).over(inside(grammar, node, child)), found)
