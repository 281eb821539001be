"""Decides what a clause's words leave open: the scope of a negation, generics, and collective readings."""

from dataclasses import dataclass, field

from naturalli.logic import node as n
from naturalli.logic.dates import DATE
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node

CHOICE = "choice"
"""The tag of a disjunction under a permission."""
MASS = "mass"
"""The tag of a singular predicate noun that has no article."""


@dataclass
class Parts:
    """One predicate with its dependents, sorted by where they take scope."""

    head: Node
    role: str = n.SUBJECT
    """The label of the grammatical subject: that of an object, in a passive."""
    front: list[Node] = field(default_factory=list)
    subject: list[Node] = field(default_factory=list)
    operators: list[Node] = field(default_factory=list)
    rest: list[Node] = field(default_factory=list)

    def join(self, label: str, *children: Node) -> Node:
        return self.head.but(label=label, children=children)


def settle(grammar: Grammar, parts: Parts, particular: bool, alone: bool, affirmed: bool) -> None:
    """Choose a reading. A ``particular`` clause, as after "there is" or "saw", is about no kind.

    Only a predicate that stands ``alone`` takes over its object's negation, which a conjoined one would come to share.
    An ``affirmed`` clause is under no negation.
    """
    if any(operator.word in ("can", "may") for operator in parts.operators):
        parts.rest = [_choice(child, True) if affirmed else child for child in _allowances(parts.rest)]
    elif affirmed and (_offers(grammar, parts) or any(operator.word == "must" for operator in parts.operators)):
        parts.rest = [_choice(child, _offers(grammar, parts)) for child in parts.rest]
    _place_negation(parts, alone)
    if parts.head.form in grammar.classes["stative participle"] and parts.role == n.OBJECT and _is_state(parts):
        parts.rest.insert(0, Node(n.PREDICATE, parts.head.form, n.ADJECTIVE, at=parts.head.at))
        parts.head, parts.role = Node("", "be", n.VERB, tense=parts.head.tense), n.SUBJECT
        parts.subject = [child if child.label == n.OPERATOR else child.but(label=n.SUBJECT) for child in parts.subject]
    if parts.head.word != "be" and parts.role != n.OBJECT and all(child.label != n.OBJECT for child in parts.rest):
        parts.rest = [c.but(label=n.OBJECT) if c.label == "@" and c.pos == n.AMOUNT else c for c in parts.rest]
    if parts.head.word in grammar.classes["scalar change"] or parts.head.word == "grow":  # "rose 5%" is "rose by 5%"
        parts.rest = [
            c.but(label="@by") if c.label == n.OBJECT and c.pos == n.AMOUNT and not c.children else c
            for c in parts.rest
        ]
    if parts.head.word in ("help", "make", "let", "cause", "allow", "enable"):
        parts.rest = _controlled(parts.rest)
    if parts.head.word in grammar.classes["feeling"]:  # who hates dogs hates the kind, and not merely some
        parts.rest = [generic(c) if c.label == n.OBJECT and c.tag == "NNS" else c for c in parts.rest]
    modal = any(operator.word in ("can", "may", "must", "should") for operator in parts.operators)
    if parts.head.word in grammar.classes["totalling"] and not modal:  # a hotel that has 20 free rooms may have 90
        parts.rest = [_exact(child) if child.label == n.OBJECT else child for child in parts.rest]
    if parts.subject and not particular:
        parts.subject[-1] = _subject(grammar, parts)
    if (
        parts.subject and parts.subject[-1].det in n.PROPORTIONAL
    ):  # "In the lab, every rat died" is about the lab's rats
        subject = parts.subject[-1]
        domains = [
            c
            for c in parts.rest
            if c.label in ("@in", "@at", "@among") and c.pos != n.AMOUNT and () < c.at < subject.at
        ]
        parts.subject[-1] = subject.but(children=(*subject.children, *domains))
        parts.rest = [child for child in parts.rest if child not in domains]
    parts.rest = _occasions([part for child in parts.rest for part in _beside_the_date(child)])
    collective, together = grammar.classes["collective"], _is_collective(grammar, parts)
    negated = any(child.is_not for child in parts.operators + parts.rest)  # "does not speak Thai and Lao"
    shared = together or _is_shared(grammar, parts)
    parts.subject = [_grouped(child, shared, collective) for child in parts.subject]
    parts.rest = [_grouped(child, together or (negated and child.is_argument), collective) for child in parts.rest]


def _exact(phrase: Node) -> Node:
    return phrase.but(det=f"exactly {phrase.det}") if phrase.pos == n.NOUN and phrase.det.isdigit() else phrase


def _is_collective(grammar: Grammar, parts: Parts) -> bool:
    """Whether the predicate holds only of several things together, or gives their total."""
    modifiers = {child.word for child in parts.rest if child.label in (n.MODIFIER, n.PREDICATE)}
    words = {parts.head.word, *(modifiers - grammar.classes["kind of"])}
    return not words.isdisjoint(grammar.classes["collective"]) or any(
        child.word == "other" or (child.pos, child.label) == (n.AMOUNT, n.OBJECT) for child in parts.rest
    )


def _is_shared(grammar: Grammar, parts: Parts) -> bool:
    """Whether conjoined subjects may share the work: "Ann and Bo signed two contracts", "soda and acid produce gas"."""
    for child in parts.rest:
        whole = (child.det, child.label) == ("the", n.PREDICATE) or (child.det, parts.head.tense) == ("every", "past")
        summed = child.det[-1:].isdigit() or any(part.word in ("combined", "joint", "total") for part in child.children)
        if child.label in (n.OBJECT, n.PREDICATE) and (whole or summed):
            return True
    yields = parts.head.word in grammar.classes["yielding"] and parts.role == n.SUBJECT
    members = (part for child in parts.subject if child.pos == n.AND for part in child.children)
    return yields and any(part.tag == "NN" and part.det in ("generic", "bare") for part in members)


def _is_state(parts: Parts) -> bool:
    """Whether a participle such as "closed" has no more with it than the days on which it holds."""
    return not parts.rest or (parts.head.tense == "present" and all(c.label in ("@on", "@in") for c in parts.rest))


def _beside_the_date(phrase: Node) -> list[Node]:
    """In "on 3 May in Leeds", the place tells of the event and not of the day."""
    dated = phrase.word == DATE and phrase.pos == n.AMOUNT and phrase.label[0] == "@"
    places = [child for child in phrase.children if dated and child.label in ("@in", "@at") and child.pos != n.AMOUNT]
    return [phrase.but(children=tuple(c for c in phrase.children if c not in places)), *places] if places else [phrase]


def _controlled(rest: list[Node]) -> list[Node]:
    """Read "helps bears survive" as "helps bears to survive", whichever verb the parser gave the bears to."""
    *before, action = rest or [n.NOT]
    if action.label != n.COMPLEMENT or action.pos != n.VERB or action.tense not in ("present", "bare", "infinitive"):
        return rest
    doer = action.children[0] if action.children else action
    if doer.pos == n.GAP and [child.label for child in before] == [n.OBJECT]:
        return [*before, action.but(tense="infinitive")]
    if before or doer.label != (n.OBJECT if action.tag == n.MIDDLE else n.SUBJECT) or doer.pos == n.GAP:
        return rest
    doer = doer.but(label=n.OBJECT, det="bare" if doer.det == "generic" else None)
    return [doer, action.splice(0, n.gap(n.SUBJECT)).but(tense="infinitive")]


def _occasions(rest: list[Node]) -> list[Node]:
    """Read "every night in winter" as one phrase."""
    found: list[Node] = []
    for child in rest:
        if found and (found[-1].label, found[-1].det) == ("@", "every") and child.label in ("@in", "@during"):
            found[-1] = found[-1].but(children=(*found[-1].children, child))
        else:
            found.append(child)
    return found


def _allowances(rest: list[Node]) -> list[Node]:
    """Under a permission, "at most two" also grants the two, so it is no mere bound."""
    found: list[Node] = []
    for child in rest:
        denied = bool(found) and found[-1].is_not and child.det.startswith("more than ")
        if denied or child.det.startswith("not more than "):
            found[len(found) - denied :] = [child.but(det=f"so up to {child.det.rpartition(' ')[2]}")]
        else:
            found.append(child)
    return found


def _offers(grammar: Grammar, parts: Parts) -> bool:
    words = [parts.head.word, *(child.word for child in parts.rest if child.label == n.PREDICATE)]
    return parts.head.tense == "present" and any(
        not grammar.classes[name].isdisjoint(words) for name in ("offering", "granting")
    )


def _choice(node: Node, free: bool) -> Node:
    """Options to which no other may be added. "May pay by card or cheque" is ``free``: it also permits each."""
    return Node(node.label, n.OR, n.GROUP, children=node.children, tag=CHOICE * free) if node.pos == n.OR else node


def _place_negation(parts: Parts, alone: bool) -> None:
    operators = parts.operators
    for place in range(len(operators) - 1):
        if operators[place].word in ("can", "need") and operators[place + 1].is_not:
            operators[place : place + 2] = operators[place + 1], operators[place]
    if parts.head.word == "lack" and all(c.det in ("bare", "a", "the", "") for c in parts.rest):
        parts.head = Node("", "have", n.VERB, tense=parts.head.tense, at=parts.head.at)
        parts.rest.insert(0, n.NOT)
    for place, child in enumerate(parts.rest):
        if child.form == "but" and child.pos == n.AND and operators and operators[-1].is_not:
            first = child.children[0]  # "is not a teacher but a student" denies the first alone
            parts.rest[place] = child.splice(0, first.insert(0, operators.pop()))
    if alone and len(parts.rest) > 1 and parts.rest[0].is_not and all(operator.word == "can" for operator in operators):
        operators.insert(0, parts.rest.pop(0))


def _subject(grammar: Grammar, parts: Parts) -> Node:
    """The subject, read as a kind where the clause states a rule."""
    subject, tense = parts.subject[-1], parts.head.tense
    predicate = next((child for child in parts.rest if child.label == n.PREDICATE), None)
    about_kind = (predicate or parts.head).word in grammar.classes["kind predicate"]
    if about_kind and subject.det in ("bare", "a", "the"):
        return subject.but(det="kind")
    if len(parts.subject) > 1 and parts.subject[0].word == "only":
        return subject
    acts = parts.role == n.SUBJECT and any(child.label == n.OBJECT for child in parts.rest) and not parts.operators
    if acts and subject.word in grammar.classes["force"] and subject.det == "bare" and parts.head.word != "have":
        return subject  # "gravity holds the Moon in orbit" is said of some gravity, and not of Saturn's
    stuff = (subject.det, subject.tag) == ("bare", "NN") and not subject.children and not parts.operators
    if stuff and parts.role == n.OBJECT and parts.head.word in grammar.classes["exchanging"]:
        return subject  # "energy is released" is said of some energy
    owns = parts.head.word == "have" and all(child.det != "the" for child in parts.rest if child.label == n.OBJECT)
    classifies = owns or (predicate is not None and predicate.pos == n.NOUN)
    if tense in ("present", "future"):
        conditioned = any(child.label == n.RELATIVE and child.tense == "present" for child in subject.children)
        rule = classifies or conditioned or any(not operator.is_not for operator in parts.operators)
        return generic(subject, ("bare", "a") if rule else ("bare",))
    return generic(subject) if tense == "past" and (classifies or predicate or parts.operators) else subject


def generic(node: Node, dets: tuple[str, ...] = ("bare",)) -> Node:
    """An indefinite noun read as a kind. "Cats or dogs" then speaks of both."""
    if node.pos not in (n.AND, n.OR) or node.tense:
        return node.but(det="generic") if node.det in dets else node
    children = tuple(generic(child, dets) for child in node.children)
    if all(child.det == "generic" for child in children):
        return Node(node.label, n.AND, n.AND, children=children)
    return node.but(children=children)


def as_predicate(node: Node) -> Node:
    """A predicate noun is indefinite alike in "is a dog" and "are dogs"."""
    if node.label != n.PREDICATE and node.label != n.CONJUNCT:
        return node
    if node.pos in n.COORDINATIONS:
        return node.but(children=tuple(map(as_predicate, node.children)))
    if node.det == "bare" and node.tag == "NN":
        return Node(node.label, node.word, node.pos, "a", "", node.children, node.form, MASS, node.at)
    return node.but(det="a") if node.det in n.EXISTENTIAL else node


def _grouped(node: Node, together: bool, collective: frozenset[str]) -> Node:
    """Mark the conjunctions that act as one: under *combine*, *between*, *a mixture of*."""
    if node.tense or not node.children:
        return node
    children = tuple(_grouped(child, node.word in collective, collective) for child in node.children)
    if node.pos == n.AND and (together or node.label[1:] in collective):
        return Node(node.label, n.AND, n.GROUP, children=children)
    return node.but(children=children)
