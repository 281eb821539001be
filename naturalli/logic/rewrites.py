"""Edits that reshape a clause: each takes a node and yields what it may become, with the relation."""

from collections.abc import Callable, Iterator

from naturalli.logic import node as n
from naturalli.logic.causes import CAUSES
from naturalli.logic.comparatives import degree, standard
from naturalli.logic.converses import converse, relatives, roles, together, voice
from naturalli.logic.edits import Edit, Rewrites
from naturalli.logic.grammar import Grammar
from naturalli.logic.laws import LAWS
from naturalli.logic.negation import negate
from naturalli.logic.node import Node
from naturalli.logic.paraphrases import PARAPHRASES
from naturalli.logic.quantities import implies, numeric
from naturalli.logic.relations import Rel
from naturalli.logic.rewordings import REWORDINGS, counted
from naturalli.logic.scope import hedge, inside, is_episodic, is_outer, places
from naturalli.logic.signature import IDENTITY, UP
from naturalli.logic.splits import EXAMPLES, SPLITS

_POSTURES = frozenset({"sit", "stand", "lie", "rest", "sleep", "walk", "run"})
_PLACES = frozenset({"@in", "@inside", "@near", "@under", "@behind", "@beside", "@next to"})


def existence(grammar: Grammar, node: Node) -> Rewrites:
    """ "Some dog barks" ≡ "there is a dog that barks", where a noun's modifiers and its predicate are alike."""
    if not node.tense or node.word == "exist":
        return
    lead = next((i for i, child in enumerate(node.children) if not child.is_not), 0)
    if lead and any(is_outer(grammar, child) for child in node.children):
        return
    for index, subject in enumerate(node.children[lead:], lead):
        weak = subject.det in (*n.EXISTENTIAL, "several", "a lot of") or numeric(subject.det) is not None
        holds, assumption = (True, None) if weak else implies(grammar, subject.det, "some")
        core = subject.pos == n.NOUN and subject.label in (n.SUBJECT, n.OBJECT, n.TOPIC)
        if (
            core
            and holds
            and inside(grammar, node, subject) is IDENTITY
            and (index == lead or subject.det in n.EXISTENTIAL)
        ):
            rest = node.splice(index).children[lead:]
            predicate = node.but(label=n.RELATIVE, children=(n.gap(subject.label), *rest))
            folded = subject.but(label=n.SUBJECT, det=None if weak else "some", children=(*subject.children, predicate))
            whole = Node(node.label, "exist", n.VERB, tense="present", children=(*node.children[:lead], folded))
            relation = Rel.EQUIVALENT if weak else Rel.FORWARD
            yield whole, Edit("existence", relation, None, None, places(grammar, node)[index], assumption)
        if subject.scopes and subject.det not in n.EXISTENTIAL:
            return


def possession(grammar: Grammar, node: Node) -> Rewrites:
    """What a possessive takes for granted: "Mary's bicycle is red" ⊑ "Mary has a bicycle"."""
    for child in node.children if node.tense else ():
        owner = child.children[0] if child.det == "the" and child.children else None
        if owner and owner.label == "@of" and owner.pos == n.NAME and owner.tag != "PRP$" and not hedge(grammar, child):
            owned = child.splice(0).but(label=n.OBJECT, det="a")
            whole = Node(node.label, "have", n.VERB, tense="present", children=(owner.but(label=n.SUBJECT), owned))
            yield whole, Edit("possession", Rel.FORWARD, child, None, assumption="the possessor still has it")


def prepositional(grammar: Grammar, node: Node) -> Rewrites:
    """A verb and its preposition as the one verb that the lexicon knows: "look at", "run after"."""
    for index, child in enumerate(node.children if node.pos == n.VERB and node.find(n.OBJECT) < 0 else ()):
        word = f"{node.word} {child.label[1:]}"
        if child.label[0] == "@" and child.pos != n.AMOUNT and grammar.lexicon.has(word, n.VERB):
            verb = Node("", word, n.VERB, form=f"{node.form} {child.label[1:]}", tag=node.tag)
            whole = node.splice(index, child.but(label=n.OBJECT)).worded_as(verb)
            yield whole, Edit("term", Rel.EQUIVALENT, None, verb, assumption="the preposition belongs to the verb")


def attachment(grammar: Grammar, node: Node) -> Rewrites:
    """A phrase at the end of an object, read as modifying the verb: "ate [pizza in the park]"."""
    for index, child in enumerate(node.children if node.pos == n.VERB else ()):
        plain = index and child.children and (child.is_argument or child.label == n.PREDICATE)
        for rest, last in _trailing(grammar, child) if plain and inside(grammar, node, child).direction == UP else ():
            edit = Edit("attachment", Rel.EQUIVALENT, last, last, assumption="the phrase may modify the verb")
            yield node.splice(index, rest, last), edit


def _trailing(grammar: Grammar, phrase: Node) -> Iterator[tuple[Node, Node]]:
    """The phrase without a prepositional phrase that ends it, and that prepositional phrase."""
    plain = phrase.det in ("", "the", "a lot of", *n.EXISTENTIAL) and phrase.pos in (n.NOUN, n.NAME)
    if plain and phrase.children and phrase.children[-1].label[0] == "@" and not hedge(grammar, phrase):
        place, last = len(phrase.children) - 1, phrase.children[-1]
        if inside(grammar, phrase, last).direction != UP or phrase.word in grammar.downward:
            return
        if last.label not in ("@of", "@than", "@like", *EXAMPLES):
            yield phrase.splice(place), last
        for rest, deeper in _trailing(grammar, last):
            yield phrase.splice(place, rest), deeper


def ceiling(grammar: Grammar, node: Node) -> Rewrites:
    """The upper bound in "exactly two" or "some but not all": "not more than two", "not all"."""
    for index, child in enumerate(node.children if node.tense else ()):
        for part in (child.children if child.pos == n.AND else (child,)) if child.is_argument else ():
            number = numeric(part.det) if part.pos == n.NOUN else None
            bare = number is not None and not number[0]
            if bare and part.label == n.SUBJECT and not is_episodic(node):
                continue  # "two atoms share electrons" counts no atoms
            if part.det == "some but not all" or bare or (number and number[0] == "exactly"):
                capped = part.but(label=child.label, det=f"more than {number[1]}" if number else "every")
                assumption = "the number is exact" if bare or part is not child else None
                edit = Edit(
                    "amount", Rel.FORWARD, child, capped.insert(0, n.NOT), places(grammar, node)[index], assumption
                )
                yield node.splice(index, n.NOT, capped), edit


def contraposition(grammar: Grammar, node: Node) -> Rewrites:
    """ "No zorb eats moss" ≡ "whatever eats moss is not a zorb"."""
    negative = bool(node.children) and node.children[0].is_not
    subject = node.children[negative] if len(node.children) > negative and node.tense else None
    if (
        subject
        and subject.pos == n.NOUN
        and subject.det in (n.EXISTENTIAL if negative else ("every",))
        and subject.is_argument
    ):
        rest = node.but(label=n.RELATIVE, children=(n.gap(subject.label), *node.children[negative + 1 :]))
        thing = Node(n.SUBJECT, "thing", n.NOUN, "every", children=(rest if negative else negate(rest),))
        whole = n.copula(thing, subject).insert(1, n.NOT).but(label=node.label)
        yield whole, Edit("contraposition", Rel.EQUIVALENT, None, None)


def location(grammar: Grammar, node: Node) -> Rewrites:
    """ "Is playing in the park" ⊑ "is in the park"."""
    subject = node.children[0] if node.tense == "progressive" and node.children else node
    if subject.label == n.SUBJECT and not any(child.label in (n.OPERATOR, n.CONDITION) for child in node.children):
        for child in node.children:
            locates = child.label in _PLACES or (child.label == "@on" and node.word in _POSTURES)
            if locates and child.pos == n.NOUN and child.det in ("a", "the"):
                edit = Edit(
                    "location", Rel.FORWARD, node, child, places(grammar, node)[-1], "the phrase says where it is"
                )
                yield n.copula(subject, child).but(label=node.label), edit


RESHAPINGS = (
    *(attachment, converse, prepositional, roles, together, voice, relatives, standard, degree),
    *PARAPHRASES,
    *CAUSES,
    *LAWS,
)
"""The rewrites that are worth trying on any clause."""
REWRITES: dict[str, Callable[[Grammar, Node], Rewrites]] = {
    rewrite.__name__: rewrite
    for rewrite in (
        *SPLITS,
        *REWORDINGS,
        *RESHAPINGS,
        counted,
        existence,
        location,
        possession,
        ceiling,
        contraposition,
    )
}
