"""The signature of each place within one node: its children's, and its own word's."""

from naturalli.logic import node as n
from naturalli.logic.dates import DATE
from naturalli.logic.grammar import Embedding, Grammar
from naturalli.logic.node import Node
from naturalli.logic.quantities import determiner
from naturalli.logic.signature import (
    CONJUNCT,
    DISJUNCT,
    DOWN,
    IDENTITY,
    UP,
    UPWARD,
    Signature,
    negation,
    opaque,
)

NO_CONDITION = "the phrase is no condition on the statement"
_UNLISTED = Signature(UP, assumptions=("the verb keeps what its complement implies",))
_INTENSIONAL = Signature(UP, assumptions=("the attitude is to some such things, not to all",))
_AGED = Signature(UP, assumptions=("the age is judged alike for both kinds",))
_DISTRIBUTED = Signature(UP, assumptions=("the other number holds of each of them",))
_OUTSIDE = Signature(DOWN, assumptions=("the phrase stands outside the negation",))  # and so undoes it
_NO_RULE = Signature(UP, True, True, assumptions=("the sentence tells of one such thing, and states no rule",))
_OF_ADJECTIVES = frozenset({"@to", "@of", "@against", "@with", "@for", "@at", "@in", "@on"})
_SETTINGS = frozenset({"@in", "@at", "@during", "@under"})
_DEGREES = frozenset({"more", "less", "as", "most", "least"})


def operator_scope(grammar: Grammar, child: Node) -> Signature:
    """What a child of a clause does to the children after it and to the verb."""
    if child.label == n.OPERATOR:
        if child.word == "not":
            return negation(child.form)
        operator = grammar.operators.get(child.word)
        return operator.scope if operator else opaque(child.word)
    if child.label == n.CONDITION:
        return CONJUNCT
    if child.pos in (n.AND, n.OR):
        parts = [operator_scope(grammar, part) for part in child.children if part.label == n.CONJUNCT]
        if any(part.direction != parts[0].direction for part in parts):
            return opaque(child.word)
        additive = child.pos == n.OR and all(part.additive for part in parts)
        multiplicative = child.pos == n.AND and all(part.multiplicative for part in parts)
        plain = parts[0].direction == UP
        return parts[0]._replace(additive=additive and plain, multiplicative=multiplicative and plain)
    if child.find(n.OPERATOR) >= 0 or child.pos == n.AMOUNT or any(map(counts_exceptions, child.children)):
        return opaque(child.form)
    return determiner(grammar, child.det).scope if child.pos == n.NOUN and child.det else IDENTITY


def counts_exceptions(child: Node) -> bool:
    """As in "all except two", whose number may change with the noun or the predicate."""
    return child.label.startswith("@except") and child.det[-1:].isdigit()


def places(grammar: Grammar, node: Node) -> list[Signature]:
    """For each child the signature of the place where it stands, and last that of the node's innermost part."""
    if not node.tense:
        return [_restrictor(grammar, node)] * (len(node.children) + 1)
    outer = IDENTITY
    found: list[Signature | None] = []
    for child in node.children:
        scopes = child.scopes
        found.append(outer if scopes or (child.is_argument and child.pos != n.AMOUNT) else None)
        if scopes:
            outer = outer.over(operator_scope(grammar, child))
    return [outer if place is None else place for place in found] + [outer]


def _restrictor(grammar: Grammar, node: Node) -> Signature:
    if node.pos != n.NOUN or not node.det or (node.label == n.PREDICATE and node.det == "a"):
        return IDENTITY
    if any(map(counts_exceptions, node.children)):
        return opaque("except")
    if node.det == "the" and (node.label == n.PREDICATE or node.word in grammar.classes["proportion"]):
        return opaque("the")
    return determiner(grammar, node.det).restrictor


def embedding(grammar: Grammar, node: Node, complement: Node) -> Embedding | None:
    """The table's row for a verb, or for *be* and an adjective, with this complement."""
    predicate = node.child(n.PREDICATE) if node.word == "be" else None
    frames = grammar.embeddings.get((predicate or node).word)
    if not frames:
        return None
    if complement.tense == n.JOINED:
        complement = (complement.child(n.CONJUNCT) or complement).but(label=complement.label)
    frame = {"infinitive": "to", "bare": "bare", "untensed": "ing"}.get(complement.tense, "that")
    if complement.label == "#from":
        frame = "from-ing"
    controlled = any(child.pos == n.GAP for child in complement.children)
    if frame != "that" and (node.find(n.OBJECT) >= 0 or not controlled):
        return frames.get(f"object-{frame}") or (frames.get("object-bare") if frame == "ing" else None)
    return frames.get("to" if frame == "bare" else frame)


def hedge(grammar: Grammar, node: Node, ignore: Node | None = None) -> Node | None:
    """A modifier under which the rest of the phrase may not change, such as *fake*, *tallest* or *almost*."""
    for child in node.children:
        if child is ignore:
            continue
        if child.label == n.OPERATOR:
            return child
        ranks = child.det in _DEGREES or grammar.adjectives.get(child.word, "relative") != "relative"
        if child.label == n.MODIFIER and node.pos == n.NOUN and (ranks or is_likeness(grammar, node, child)):
            return child
    return None


def is_likeness(grammar: Grammar, noun: Node, modifier: Node) -> bool:
    """Whether a material makes the noun a mere likeness of itself: a stone lion, a paper airplane."""
    if modifier.word not in grammar.classes["material"]:
        return False
    kinds = grammar.kinds(noun.word)
    return "person" not in kinds and not kinds.isdisjoint(("animal", "plant", "plant part", "fruit", "aircraft", "gun"))


def inside(grammar: Grammar, node: Node, child: Node) -> Signature:
    """What a node's word and edge do to one child, beyond the place where it stands."""
    label = child.label
    if label == n.CONJUNCT:
        return {n.AND: CONJUNCT, n.OR: DISJUNCT}.get(node.pos, UPWARD)
    if label == n.OPERATOR or label == n.TOPIC:
        return IDENTITY
    if node.pos in (n.AMOUNT, n.OTHER) or (node.pos == n.NAME and label in ("@of", n.MODIFIER)):
        return opaque(node.word)
    if not node.tense and (blocker := hedge(grammar, node, child)):
        return opaque(blocker.form)
    if node.det == "generic" and child.det in ("some", "several", "many"):
        return opaque(child.det)  # "people from some countries" means certain ones
    if label == n.RELATIVE and child.tag == "VBG" and node.det == "generic":
        return opaque(child.form)  # it may be a caption's own verb
    if node.tense and child.word == DATE and is_measure(grammar, node):
        return opaque(node.word)  # a month's total is not its year's
    if node.tense and is_reason(child):
        return opaque(label[1:])
    if label != n.MODIFIER and node.word in grammar.classes["proportion"] and not node.tense:
        return opaque(node.form)
    if label == n.COMPLEMENT or label == "#from":
        row = embedding(grammar, node, child)
        return row.inside if row else opaque(node.word) if node.word in grammar.downward else _UNLISTED
    governor = (node.child(n.PREDICATE) or node) if node.word == "be" else node
    if governor.word in grammar.downward and _is_theme(node, child):
        general = child.det in ("bare", "some") or child.pos != n.NOUN or not is_episodic(node)
        return Signature(DOWN, operators=(governor.word,)) if general else opaque(governor.word)
    if node.tense and child.pos == n.NOUN and _is_whole(grammar, node, governor, child):
        return opaque(governor.word)
    if label == n.OBJECT and node.word in ("need", "require") and any(map(_is_purpose, child.children)):
        return opaque(node.word)  # "needs a visa to work": the purpose is a condition, wherever it was attached
    if label == n.OBJECT and node.word in grammar.intensional and child.det in n.EXISTENTIAL:
        return _INTENSIONAL
    if label[:1] in "@#":
        marker = grammar.marker(label)
        if marker.drops == "episodic" and is_episodic(node) and label != "#before":
            return UPWARD
        if is_outer(grammar, child) and (around := places(grammar, node)[-1].direction) != UP:
            return _OUTSIDE if around == DOWN and label == "#participle" else opaque(label[1:])
        if label == n.CONDITION and any(other.word in ("usually", "often", "probably") for other in node.children):
            return opaque("usually")
        if label in _SETTINGS and node.tense == "present" and child.det == "bare" and child.children:
            return marker.inside._replace(assumptions=(NO_CONDITION,))
        return marker.inside if node.tense else CONJUNCT.over(marker.inside)
    if label == n.SUBJECT and child.det.isdigit() and sum(other.det[-1:].isdigit() for other in node.children) > 1:
        return _DISTRIBUTED
    if label == n.SUBJECT and child.det == "a" and node.tense == "present" and node.word not in ("be", "exist"):
        return _NO_RULE if child.children else IDENTITY
    if label in (n.SUBJECT, n.OBJECT, n.PREDICATE):
        return opaque(node.word) if child.tense else IDENTITY
    return CONJUNCT if label in (n.MODIFIER, n.RELATIVE) else opaque(child.word)


def _is_purpose(child: Node) -> bool:
    return child.tense == "infinitive" or child.label == "@to"


def is_reason(child: Node) -> bool:
    """Whether a dependent is a gerund such as "for driving fast" or "against swimming alone"."""
    return child.label[1:] in ("for", "against") and child.form.endswith("ing")


def _is_whole(grammar: Grammar, clause: Node, governor: Node, child: Node) -> bool:
    """Whether a noun phrase stands for all that it covers, so that it may neither widen nor narrow."""
    label, classes = child.label, grammar.classes
    subject = label == n.SUBJECT or (label == n.OBJECT and clause.tag == "passive")
    if subject and not classes["negative predicate"].isdisjoint((governor.word, governor.det)):
        return child.det in n.EXISTENTIAL or child.det[-1:].isdigit()
    if label == "@among" and child.det == "bare":
        return True
    if child.det == "the" and subject and clause.word in ("be", "cost"):
        return is_measure(grammar, clause)
    if child.det != "bare":
        return False
    if (subject or label[0] == "@") and is_measure(grammar, clause):
        return True
    if label in ("@to", "@for") and clause.word in classes["granting"] and not is_episodic(clause):
        return True
    if governor is clause and clause.word == "be":
        return label == "@against"
    if governor.pos == n.ADJECTIVE:
        return label in _OF_ADJECTIVES
    denied = any(other.is_not for other in clause.children)  # who does not lose hope loses none
    own = label in (n.OBJECT, "@of", "@out of", "@against", "@from")
    of_object = label == "@to" and clause.find(n.OBJECT) >= 0  # "lost access to water", wherever it was attached
    return not denied and governor.word in classes["whole object"] and (own or of_object)


def is_measure(grammar: Grammar, clause: Node) -> bool:
    """Whether a clause gives a total or says how one changed, as "sales rose" and "earned $5 million" do."""
    changes = clause.word in grammar.classes["scalar change"] and not clause.tense.endswith("progressive")
    grows = clause.word == "grow" and any(
        child.label == n.SUBJECT and "abstract entity" in grammar.lexicon.ancestors(child.word, n.NOUN)
        for child in clause.children
    )
    return (
        changes
        or grows
        or any(child.pos == n.AMOUNT and child.label in (n.OBJECT, n.PREDICATE) for child in clause.children)
    )


def _is_theme(node: Node, child: Node) -> bool:
    """Whether the child is what a word such as *avoid* or *lack of* is negative about."""
    governed = child.label in (n.OBJECT, "@of", "@from", "@against")
    return governed and child.det not in ("generic", "every", "the") and child.pos != n.NAME


def is_outer(grammar: Grammar, child: Node) -> bool:
    """Whether a dependent stands outside its clause's negation, as a *because* clause may."""
    return child.label == "#participle" or (child.label[:1] in "@#" and grammar.marker(child.label).drops == "outer")


def is_episodic(clause: Node) -> bool:
    """Whether a clause tells of particular events, rather than a rule or a habit."""
    return clause.tense in ("past", "perfect", "pluperfect") or clause.tense.endswith("progressive")


def head_signature(grammar: Grammar, node: Node) -> Signature:
    """The signature of the node's own word."""
    blocker = None if node.tense else hedge(grammar, node)
    if node.pos == n.NOUN and blocker is None:
        relative = (c for c in node.children if c.label == n.MODIFIER and c.word in grammar.adjectives)
        blocker = next(relative, None)
    elif node.pos == n.VERB and node.find(n.COMPLEMENT) >= 0 or node.pos in (n.ADJECTIVE, n.ADVERB) and node.det:
        blocker = node
    elif node.tense:
        blocker = next((child for child in node.children if child.label == n.MODIFIER and child.det in _DEGREES), None)
    if blocker:
        return opaque(blocker.form)
    aged = any(child.word in grammar.classes["age"] for child in node.children)
    return places(grammar, node)[-1].over(_AGED if aged else IDENTITY)


def child_signature(grammar: Grammar, node: Node, index: int) -> Signature:
    """The signature of one child within its parent."""
    return places(grammar, node)[index].over(inside(grammar, node, node.children[index]))
