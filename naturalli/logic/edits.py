"""Edits of one word or one child, each with its lexical relation: the atoms of a proof."""

from typing import NamedTuple

from naturalli.lexicon import Link
from naturalli.logic import node as n
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.quantities import implies, within
from naturalli.logic.relations import Rel, from_inclusions
from naturalli.logic.scope import head_signature, hedge, is_episodic, is_likeness, operator_scope, places
from naturalli.logic.signature import DOWN, IDENTITY, NONEMPTY, UP, Signature, opaque

EACH = "what is said of them together holds of each"
_COMPLEMENTS = frozenset({"@of", "@to", "@for", "@from", "@with", "@at", "@about", "@by"})
_FRAMING = frozenset({"@in", "@on", "@under", "#participle"})
_LEXICAL = {n.NOUN: n.NOUN, n.NAME: n.NOUN, n.VERB: n.VERB, n.ADJECTIVE: n.ADJECTIVE, n.ADVERB: n.ADVERB}
_SAME = Link("equivalent", "spelling", 0.0)


class Edit(NamedTuple):
    """A change within one node."""

    kind: str
    """What justifies it, such as ``hypernym`` or ``deletion``."""
    relation: Rel
    """Of the old part to the new."""
    old: Node | None
    new: Node | None
    signature: Signature = IDENTITY
    """Of the changed part, within the node."""
    assumption: str | None = None
    distance: float = 0.0
    """How far apart the two words are in the lexicon."""

    @property
    def projected(self) -> Rel:
        return self.signature.project(self.relation)

    def converse(self) -> "Edit":
        kind = "insertion" if self.kind == "deletion" else self.kind
        return Edit(kind, self.relation.converse, self.new, self.old, *self[4:])


def word_link(grammar: Grammar, a: Node, b: Node) -> Link | None:
    """How the words of two nodes are related."""
    if a.word == b.word:
        if (a.pos, b.pos) in ((n.AND, n.GROUP), (n.GROUP, n.AND)):
            return _SAME
        return _SAME if a.pos == b.pos or (a.pos in _LEXICAL and b.pos in _LEXICAL and a.tense == b.tense) else None
    pos = _LEXICAL.get(a.pos)
    if pos is None or pos != _LEXICAL.get(b.pos) or "be" in (a.word, b.word):
        return None
    if a.pos == b.pos == n.NOUN and "thing" in (a.word, b.word):
        return Link("forward" if b.word == "thing" else "reverse", "hypernym", 0.5)
    link = grammar.lexicon.relate(a.word, b.word, pos) or (
        _particle(grammar, a.word, b.word) if pos == n.VERB else None
    )
    if link and n.NAME in (a.pos, b.pos) and link.relation != "equivalent":
        return None
    return link


def _particle(grammar: Grammar, first: str, second: str) -> Link | None:
    """ "Chop up" ⊑ "chop", where the lexicon gives the particle no meaning of its own."""
    for relation, (longer, verb) in (("forward", (first, second)), ("reverse", (second, first))):
        stem, _, particle = longer.partition(" ")
        if stem == verb and particle in grammar.classes["aspect particle"] and not grammar.lexicon.has(longer, n.VERB):
            return Link(relation, "particle", 0.2, "the particle leaves the verb its meaning")
    return None


def substitution(grammar: Grammar, a: Node, b: Node) -> Edit | None:
    """One word for another: *cat* ⊑ *animal*."""
    if a.pos == n.OPERATOR == b.pos:
        return _ordered(grammar, "operator", a.word, b.word, a, b) if not a.children and not b.children else None
    link = word_link(grammar, a, b)
    if link and link.kind in ("entails", "happens-before") and has_result(grammar, a, b):
        link, a = link._replace(assumption="the state that resulted still holds"), a.but(tense=b.tense)
    if link is None or a.worded_as(b) != b or (n.NAME in (a.pos, b.pos) and a.pos != b.pos and a.label != n.MODIFIER):
        return None
    old, new = a.but(det="", children=()), b.but(det="", children=())
    signature = head_signature(grammar, a)
    return Edit(link.kind, Rel(link.relation), old, new, signature, link.assumption, link.cost)


def has_result(grammar: Grammar, a: Node, b: Node) -> bool:
    """Whether ``b`` may be a state that the event ``a`` left behind, as owning is of buying."""
    return a.tense in ("past", "perfect") and b.tense == "present" and b.word in grammar.classes["result"] - {a.word}


def _ordered(grammar: Grammar, kind: str, first: str, second: str, old: Node | None, new: Node | None) -> Edit | None:
    """The edit between two items of the operator order. It is an equivalence only if both ways assume the same."""
    forward, ahead = implies(grammar, first, second)
    reverse, back = implies(grammar, second, first)
    if forward and reverse and bool(ahead) != bool(back):
        forward, reverse = not ahead, not back
    if not forward and not reverse:
        return None
    return Edit(kind, from_inclusions(forward, reverse), old, new, IDENTITY, ahead if forward else back)


def _feature(grammar: Grammar, kind: str, a: Node, b: Node, first: str, second: str) -> list[Edit]:
    """Both readings of a change of determiner or tense, the one that assumes less first."""
    found = [_ordered(grammar, kind, first, second, a, b)]
    for relation, pair in ((Rel.FORWARD, (first, second)), (Rel.REVERSE, (second, first))):
        holds, assumption = implies(grammar, *pair)
        found.append(Edit(kind, relation, a, b, IDENTITY, assumption) if holds else None)
    return [edit for edit in found if edit]


def quantifier(grammar: Grammar, a: Node, b: Node) -> list[Edit]:
    """One determiner for another, *every* ⊑ *some*; or one amount for another, *2 kg* ⊑ *more than 1,500 g*."""
    if a.but(det=b.det) != b:
        return []
    if a.pos == n.AMOUNT:
        relation = from_inclusions(_amount_implies(a.det, b.det), _amount_implies(b.det, a.det))
        return [Edit("amount", relation, a, b)]
    if a.pos != n.NOUN:
        return []
    return _feature(grammar, "quantifier", a.but(children=()), b.but(children=()), a.det, b.det)


def _amount_implies(first: str, second: str) -> bool:
    return within(first, second, False) or second == f"about {first}"


def tense(grammar: Grammar, a: Node, b: Node) -> list[Edit]:
    """One tense for another: *has visited*, *visited*."""
    if a.but(tense=b.tense) != b:
        return []
    signature = places(grammar, a)[-1]
    edits = _feature(grammar, "tense", a.but(children=()), b.but(children=()), a.tense, b.tense)
    return [edit._replace(signature=signature) for edit in edits]


def preposition(grammar: Grammar, a: Node, b: Node) -> Edit | None:
    """One preposition for another: *inside* ⊑ *in*."""
    forward, reverse = (y.label in grammar.marker(x.label).implies for x, y in ((a, b), (b, a)))
    if forward and n.MODIFIER in (a.label, b.label):
        plain = a.pos in (n.NOUN, n.NAME) and {a.det, b.det} <= {"", "a", "bare", "the"}
        edit = Edit("preposition", Rel.EQUIVALENT, a, b, assumption='the compound means "of"')
        return edit if plain and a.but(label=b.label, det=b.det) == b else None
    if not (forward or reverse) or a.but(label=b.label) != b:
        return None
    signature = IDENTITY if operator_scope(grammar, a).direction == UP else opaque(a.det)
    return Edit("preposition", from_inclusions(forward, reverse), a, b, signature)


def differing(a: Node, b: Node) -> list[int]:
    """The positions at which two nodes with as many children have different ones."""
    if len(a.children) != len(b.children):
        return []
    return [i for i, (x, y) in enumerate(zip(a.children, b.children, strict=True)) if x is not y and x != y]


def meronymy(grammar: Grammar, a: Node, b: Node) -> Edit | None:
    """A place for one that holds it, under a location operator: *born in Hawaii* ⊑ *born in America*."""
    changed = differing(a, b)
    if len(changed) != 1 or a.features != b.features:
        return None
    old, new = a.children[changed[0]], b.children[changed[0]]
    governor = (a.child(n.PREDICATE) or a) if a.word == "be" else a
    locates = (governor.word, old.label) in grammar.locations or (
        old.label == "@in" and a.word == "be" == governor.word
    )
    locates = locates or (old.label in ("@in", "@from") and (a.pos == n.NOUN or a.word == "be" == governor.word))
    if (
        not locates
        or old.pos != n.NAME
        or old.worded_as(new) != new
        or new.pos != n.NAME
        or (not a.tense and hedge(grammar, a))
    ):
        return None
    forward = grammar.lexicon.part_of(old.word, new.word)
    link = forward or grammar.lexicon.part_of(new.word, old.word)
    if link is None:
        return None
    relation = Rel.FORWARD if forward else Rel.REVERSE
    return Edit("part-of", relation, old, new, places(grammar, a)[-1], link.assumption, link.cost)


def deletion(grammar: Grammar, a: Node, b: Node) -> Edit | None:
    """The loss of one child. Read backwards, it is an insertion."""
    if len(a.children) != len(b.children) + 1:
        return None
    index = next((i for i, child in enumerate(b.children) if child != a.children[i]), len(b.children))
    return drop(grammar, a, index) if a.splice(index) == b else None


def drop(grammar: Grammar, node: Node, index: int) -> Edit | None:
    """The edit that deletes one child, or None where nothing follows from deleting it."""
    child = node.children[index]
    if child.label == n.OPERATOR:
        if not node.tense:
            return None
        signature = places(grammar, node)[index]
        if child.is_not:
            return Edit("negation", Rel.NEGATION, child, None, signature)
        edit = _ordered(grammar, "operator", child.word, "", child, None)
        return edit._replace(signature=signature) if edit else None
    if child.label == n.CONJUNCT:
        if node.pos == n.GROUP or sum(other.label == n.CONJUNCT for other in node.children) < 3:
            return None
        relation = Rel.FORWARD if node.pos == n.AND else Rel.REVERSE
        return Edit("deletion", relation, child, None, places(grammar, node)[-1], conjunct_assumption(node))
    droppable, assumption = _of_clause(grammar, node, child) if node.tense else (_of_phrase(grammar, node, child), None)
    if not droppable:
        return None
    rest = node.splice(index)
    blocker = None if node.tense else hedge(grammar, rest)
    signature = opaque(blocker.form) if blocker else places(grammar, rest)[-1]
    if node.tense and child.scopes or child.det.startswith("not "):
        holds, imports = _vanishes(grammar, node, index)
        if not holds:
            return None
        assumption = assumption or imports
    return Edit("deletion", Rel.FORWARD, child, None, signature, assumption)


def conjunct_assumption(coordination: Node) -> str | None:
    return (
        EACH
        if coordination.label in (n.SUBJECT, n.TOPIC) and coordination.pos == n.AND and not coordination.tense
        else None
    )


def _vanishes(grammar: Grammar, node: Node, index: int) -> tuple[bool, str | None]:
    """Whether a quantified phrase says that there is something in its role, so that the role can be left open."""
    child, below = node.children[index], IDENTITY
    for later in node.children[index + 1 :] if node.tense else ():
        if later.scopes:
            below = below.over(operator_scope(grammar, later))
    if below.direction == DOWN:
        return child.det == "every", NONEMPTY
    if below.direction != UP:
        return False, None
    nouns = [part for part in child.children if part.label == n.CONJUNCT] or [child]
    found = [implies(grammar, noun.det, "some") for noun in nouns if noun.pos == n.NOUN and noun.det != "some"]
    assumption = next((assumption for _, assumption in found if assumption), None)
    return all(holds for holds, _ in found) and operator_scope(grammar, child).direction == UP, assumption


def _of_phrase(grammar: Grammar, node: Node, child: Node) -> bool:
    """Whether a phrase without this dependent covers all that the phrase with it does."""
    label = child.label
    if node.pos in (n.ADJECTIVE, n.ADVERB):
        degree = child.word in ("much", "far") or grammar.adverbs.get(child.word) == "intensifier"
        shade = child.pos == n.NOUN and "color" in grammar.lexicon.ancestors(node.word, n.NOUN)
        return label == n.MODIFIER and (shade or child.pos in (n.ADVERB, n.ADJECTIVE)) and (degree or not node.det)
    if node.pos not in (n.NOUN, n.NAME):
        return False
    if label == n.MODIFIER:
        kinds = {grammar.adjectives.get(part.word) for part in child.walk()}
        return node.pos == n.NOUN and not kinds & {"privative", "modal"} and not is_likeness(grammar, node, child)
    if label[0] == "@":
        return _drops(grammar, node, label) and (node.pos == n.NOUN or label != "@of")
    return label in (n.RELATIVE, "#that") or (label[0] == "#" and _drops(grammar, node, label))


def _drops(grammar: Grammar, node: Node, label: str) -> bool:
    if label in ("@than", "#than"):
        return not any(
            _compares(part) for child in node.children for part in (child, *child.children)
        ) and not _compares(node)
    drops = grammar.marker(label).drops
    return drops == "yes" or (drops == "episodic" and is_episodic(node))


def _compares(node: Node) -> bool:
    ranked = node.pos in (n.ADJECTIVE, n.ADVERB) and (node.det or node.word in ("more", "less", "other", "rather"))
    return bool(ranked) or node.det.startswith("so ")


def _of_clause(grammar: Grammar, node: Node, child: Node) -> tuple[bool, str | None]:
    """Whether a clause follows from itself with this dependent, and on what assumption."""
    label = child.label
    if label == n.MODIFIER:
        return child.pos != n.AMOUNT and not any(part.tense for part in child.children), None
    if label == n.OBJECT:
        optional = node.word in grammar.classes["optional object"] and node.find(n.COMPLEMENT) < 0
        optional = optional and sum(other.label in (n.OBJECT, "@to", n.PREDICATE) for other in node.children) == 1
        return optional and child.pos != n.GAP and node.find(n.SUBJECT) >= 0, None
    if label == n.SUBJECT:
        return node.find(n.OBJECT) >= 0 and node.word not in ("be", "have") and child.pos != n.GAP, None
    if label[0] not in "@#" or child.pos == n.GAP or not _drops(grammar, node, label):
        return False, None
    if child.word in grammar.classes["frame" if label[0] == "@" else "supposing"] and label in _FRAMING:
        return False, None
    if label[0] == "@" and not node.tense.endswith("progressive") and _is_idiom(grammar, node, label):
        return False, None
    before = node.children[[other is child for other in node.children].index(True) - 1]
    if before.det == "every" and before is not node.children[0] and label[0] == "@":
        return False, None  # "every night in winter": the phrase may well belong to the noun
    predicate = node.child(n.PREDICATE)
    completes = label == "@" and child.pos == n.AMOUNT or (label in _COMPLEMENTS and not is_episodic(node))
    if predicate and predicate.pos == n.ADJECTIVE and completes:
        return False, None
    if predicate and (predicate.word in grammar.downward or predicate.det == "most" or hedge(grammar, predicate)):
        return False, None
    if is_episodic(node) or node.tense == "untensed" or label[0] == "#" or label in ("@than", "@to", "@from", "@into"):
        return True, None
    measured = any(other.pos == n.AMOUNT or other.det[-1:].isdigit() for other in node.children if other is not child)
    return not measured and node.word not in grammar.downward, "the phrase is no condition on the statement"


def _is_idiom(grammar: Grammar, clause: Node, label: str) -> bool:
    """Whether the verb and the preposition mean something else together: "came across", "ran out of"."""
    preposition = label[1:].partition(" ")[0]
    phrase = f"{clause.word} {preposition}"
    if preposition in ("in", "on", "at", "to") or clause.find(n.OBJECT) >= 0 or not grammar.lexicon.has(phrase, n.VERB):
        return False
    link = grammar.lexicon.relate(phrase, clause.word, n.VERB)
    return link is None or link.relation not in ("forward", "equivalent")


def repetition(grammar: Grammar, a: Node, b: Node) -> Edit | None:
    """A coordination of one thing with itself, for that thing: *a drink or a drink* ≡ *a drink*."""
    same = a.pos in (n.AND, n.OR) and all(c.label == n.CONJUNCT and c.but(label=a.label) == b for c in a.children)
    return Edit("repetition", Rel.EQUIVALENT, a, b) if same and a.children else None
