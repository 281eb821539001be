"""Edits between the ways to say that one thing brings another about: "makes ice melt", "melts ice"."""

from naturalli.logic import node as n
from naturalli.logic.edits import Edit, Rewrites
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.relations import Rel
from naturalli.logic.scope import hedge, places

_ALIKE = {"make": "cause", "let": "allow", "enable": "allow"}
_WAYS = (n.SUBJECT, "@by", "@through", "@in")
_OF_PROCESSES = ("sis", "ion", "ing")
_CAUSAL = "the verb tells of a cause"


def _is_plain(grammar: Grammar, phrase: Node) -> bool:
    """Whether a phrase has no quantifier, whose scope would move with it, and names no one with a will."""
    parts = phrase.children if phrase.pos == n.AND else (phrase,)
    return all(
        part.det in ("", "the", "generic", "a", "bare") and not part.tag.startswith("PRP") and not grammar.acts(part)
        for part in parts
    )


def _caused(node: Node, cause: Node, thing: Node, effect: Node) -> Node:
    action = effect.but(label=n.COMPLEMENT, tense="infinitive")
    children = (cause.but(label=n.SUBJECT), thing.but(label=n.OBJECT), action)
    return Node(node.label, "cause", n.VERB, tense=node.tense, children=children)


def causative(grammar: Grammar, node: Node) -> Rewrites:
    """ "Heat makes ice melt" ≡ "heat causes ice to melt" ≡ "heat melts ice"."""
    if node.word not in _ALIKE and node.word != "cause":
        return
    cause, thing, action = (node.child(label) for label in (n.SUBJECT, n.OBJECT, n.COMPLEMENT))
    if not (cause and thing and action and action.tense == "infinitive" and _is_plain(grammar, cause)):
        return
    own = node.but(children=())
    if node.word in _ALIKE:
        verb = Node("", _ALIKE[node.word], n.VERB)
        yield node.worded_as(verb), Edit("cause", Rel.EQUIVALENT, own, verb, assumption=_CAUSAL)
    elif action.word in grammar.labile and _is_plain(grammar, thing):
        gap, *rest = action.children
        if gap.pos == n.GAP and all(child.label[0] == "@" or child.label == n.MODIFIER for child in rest):
            whole = node.splice(node.find(n.COMPLEMENT), *rest).worded_as(action)
            yield whole, Edit("cause", Rel.EQUIVALENT, own, action.but(children=()), assumption=_CAUSAL)


def keeping(grammar: Grammar, node: Node) -> Rewrites:
    """ "Fur keeps foxes warm" ⊑ "fur causes foxes to stay warm", and so helps them to."""
    if node.word != "keep" or len(node.children) < 3:
        return
    cause, thing, *state = node.children
    roles = (cause.label, thing.label) == (n.SUBJECT, n.OBJECT) and state[0].label in (n.PREDICATE, "@in")
    placed = all(child.label[0] == "@" and child.det in ("", "the", "bare") for child in state[1:])
    stores = state[0].label == "@in" and state[0].word not in grammar.classes["condition"]  # "keeps nuts in a hole"
    if roles and placed and not stores and _is_plain(grammar, cause) and _is_plain(grammar, thing):
        whole = _caused(node, cause, thing, Node("", "stay", n.VERB, children=(n.gap(n.SUBJECT), *state)))
        for verb in (whole, Node("", "help", n.VERB)):
            edit = Edit("cause", Rel.FORWARD, node.but(children=()), verb.but(children=()), assumption=_CAUSAL)
            yield whole.worded_as(verb), edit


def reason(grammar: Grammar, node: Node) -> Rewrites:
    """ "Leaves move because of wind" ≡ "wind causes leaves to move"."""
    if not node.tense or len(node.children) < 2 or node.children[-1].label not in n.REASONS:
        return
    thing, *rest, cause = node.children
    simple = all(child.label != n.OPERATOR and not child.tense and _is_plain(grammar, child) for child in rest)
    if (
        simple
        and thing.is_argument
        and node.tag != "passive"
        and _is_plain(grammar, cause)
        and _is_plain(grammar, thing)
    ):
        cause = cause.but(det="generic") if cause.det == "bare" and node.tense == "present" else cause
        thing = thing.but(det="bare") if thing.det == "generic" else thing
        whole = _caused(node, cause, thing, node.but(children=(n.gap(n.SUBJECT), *rest)))
        yield whole, Edit("cause", Rel.EQUIVALENT, node.children[-1], cause, assumption=_CAUSAL)


def process(grammar: Grammar, node: Node) -> Rewrites:
    """A definition by a deed: "erosion is the movement of soil" ⊑ "erosion moves soil"."""
    if node.word != "be" or len(node.children) != 2 or node.tense != "present":
        return
    subject, noun = node.children
    word = grammar.deeds.get(noun.word) if (noun.label, noun.det) == (n.PREDICATE, "the") else None
    if not word or subject.det != "generic" or hedge(grammar, noun) or noun.find("@by") >= 0:
        return
    roles = {"@from": n.OBJECT, "@to": "@into"} if word == "change" and noun.find("@of") < 0 else {"@of": n.OBJECT}
    rest = [child.but(label=roles.get(child.label)) for child in noun.children if child.label[0] == "@"]
    if any(child.label == n.OBJECT for child in rest):
        verb = Node("", word, n.VERB)
        edit = Edit("derived form", Rel.FORWARD, noun, verb, places(grammar, node)[-1], "the noun names the deed")
        yield node.but(children=(subject, *rest)).worded_as(verb), edit


def course(grammar: Grammar, node: Node) -> Rewrites:
    """What a process does, or what is done by it, is done during it: "sugar is made by photosynthesis"."""
    if node.tense != "present" or node.word in ("be", "have", "cause") or node.find(n.OPERATOR) >= 0:
        return
    for index, child in enumerate(node.children):
        named = child.label in _WAYS and child.det in ("bare", "generic") and child.word.endswith(_OF_PROCESSES)
        if named and node.find("@during") < 0 and "process" in grammar.kinds(child.word):
            thing = node.child(n.OBJECT) if node.find(n.COMPLEMENT) < 0 else None
            if child.label == n.SUBJECT and (thing is None or thing.word.endswith(_OF_PROCESSES)):
                continue  # "condensation follows evaporation"
            during = child.but(label="@during", det="bare")
            whole = node.splice(index)
            relation = Rel.EQUIVALENT if child.label == "@in" else Rel.FORWARD
            edit = Edit("preposition", relation, child, during, assumption="it happens in the course of the process")
            yield whole.insert(len(whole.children), during), edit


CAUSES = (causative, keeping, reason, process, course)
