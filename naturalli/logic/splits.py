"""Clause splitting: the simpler sentences that a sentence states along the way."""

from naturalli.logic import node as n
from naturalli.logic.deletion import conjunct_assumption
from naturalli.logic.edits import Edit, Rewrites
from naturalli.logic.grammar import Grammar
from naturalli.logic.instances import is_individual
from naturalli.logic.negation import negate
from naturalli.logic.node import Node
from naturalli.logic.predicates import agent, definition, having, member
from naturalli.logic.quantities import implies
from naturalli.logic.readings import CHOICE
from naturalli.logic.relations import Rel, from_inclusions
from naturalli.logic.scope import embedding, is_episodic, operator_scope, places
from naturalli.logic.signature import UP
from naturalli.logic.times import is_date

EXAMPLES = ("@such as", "@including")
_OF_THE_SUBJECT = "the phrase tells of the subject, which is the same in both"
_ASSERTED = frozenset({"#because", "#since", "#although", "#though", "#whereas", "#so", "#participle"})
_TEMPORAL = frozenset({"#while", "#after", "#when", "#as"})


def conjunct(grammar: Grammar, node: Node) -> Rewrites:
    """One conjunct for a conjunction (⊑), or one disjunct for a disjunction (⊒)."""
    if node.pos not in (n.AND, n.OR) and node.tag != CHOICE:
        return
    if node.label == n.MODIFIER and node.children[0].pos in (n.NOUN, n.NAME):
        return  # "PDF or Word files" lists kinds, and "air and trap dust" is a misread list
    relation = Rel.REVERSE if node.pos == n.OR else Rel.FORWARD
    assumption = '"may A or B" permits each' if node.tag == CHOICE else conjunct_assumption(node)
    signature = places(grammar, node)[-1]
    for part in node.children:
        if part.label == n.CONJUNCT and (whole := select(node, part)):
            yield whole, Edit("conjunct", relation, node, part, signature, assumption)


def select(coordination: Node, part: Node) -> Node | None:
    """One conjunct in the coordination's place, under the subject and operators that the conjuncts share."""
    shared = [child for child in coordination.children if child.label != n.CONJUNCT]
    if shared and not part.tense:
        return None
    own = part.children
    for index, child in enumerate(shared):
        if child.label == n.TOPIC:
            gap = next((i for i, member in enumerate(own) if member.pos == n.GAP), -1)
            if gap < 0:
                return None
            shared[index], own = child.but(label=own[gap].label), own[:gap] + own[gap + 1 :]
    return part.but(label=coordination.label, children=(*shared, *own))


def _asserted(grammar: Grammar, clause: Node) -> bool | None:
    """Whether a clause says that its event happened (True) or did not (False); None if it leaves that open."""
    happened = True
    for child in clause.children:
        if child.is_not:
            happened = not happened
        elif child.scopes:
            exists = child.det == "bare" or (child.pos == n.NOUN and implies(grammar, child.det, "bare")[0])
            if not (happened and exists):
                return None
    return happened


def complement(grammar: Grammar, node: Node) -> Rewrites:
    """What an implicative or factive verb says of its complement: "managed to win" ≡ "won"."""
    place = max(node.find(n.COMPLEMENT), node.find("#from"))
    row = embedding(grammar, node, node.children[place]) if place >= 0 else None
    if row is None:
        return
    inner, outer = node.children[place], node.splice(place)
    finite = inner.tense not in ("infinitive", "bare", "untensed", n.JOINED)
    gap = next((child for child in inner.children if child.pos == n.GAP), None)
    if node.word == "be":
        outer = outer.splice(outer.find(n.PREDICATE))
    if not finite:
        inner = _retensed(inner, node.tense)
    subject = outer.find(n.SUBJECT)
    if gap and subject >= 0 and outer.find(n.OBJECT) < 0:
        children = outer.splice(subject, outer.children[subject].but(label=gap.label)).children
        own = tuple(child for child in inner.children if child is not gap)
        for middle, (if_so, if_not) in (((), ("yes", "no")), ((n.NOT,), ("no", "yes"))):
            relation = from_inclusions(row.affirmed == if_so, row.denied == if_not)
            if relation is not Rel.INDEPENDENT:
                whole = inner.but(label=node.label, children=(*children, *middle, *own))
                yield whole, Edit("implicative", relation, node.but(children=()), None, places(grammar, node)[-1])
        return
    happened = _asserted(grammar, node) if is_episodic(node) or (finite and "future" not in node.tense) else None
    implied = "-" if happened is None else row.affirmed if happened else row.denied
    patient = outer.child(n.OBJECT)
    filled = inner if not gap else n.fill(inner, patient) if patient and (happened or not patient.scopes) else None
    if implied != "-" and filled:
        whole = (filled if implied == "yes" else negate(filled)).but(label=node.label)
        yield whole, Edit("implicative", Rel.FORWARD, node.but(children=()), None)


def _retensed(clause: Node, tense: str) -> Node:
    if clause.tense == n.JOINED:
        return clause.but(children=tuple(_retensed(c, tense) if c.label == n.CONJUNCT else c for c in clause.children))
    return clause.but(tense=tense)


def subordinate(grammar: Grammar, node: Node) -> Rewrites:
    """A clause that the sentence states in passing, as after *because* or *although*."""
    for child in node.children if node.tense else ():
        stated = child.label in _ASSERTED or (child.label in _TEMPORAL and is_episodic(node))
        if not stated or any(
            other.label in (n.OPERATOR, n.CONDITION) and not (other.is_not and child.label != "#because")
            for other in node.children
        ):
            continue
        quality = child.child(n.PREDICATE) if child.word == "be" else None
        if not is_episodic(node) and (child.tense == n.JOINED or (quality and quality.pos == n.ADJECTIVE)):
            continue  # "winter is cold because days are short" speaks of winter's days
        if child.tense != "untensed":
            if not any(part.pos == n.GAP for part in child.children):
                yield child.but(label=node.label), Edit("subordinate clause", Rel.FORWARD, node, child)
        elif is_episodic(node) and _asserted(grammar, node) and node.children[0].is_argument:
            filled = n.fill(child.but(label=node.label, tense=node.tense), node.children[0])
            if filled:
                yield filled, Edit("subordinate clause", Rel.FORWARD, node, child, assumption="its subject is the same")


def described(grammar: Grammar, node: Node) -> Rewrites:
    """What a sentence tells of its subject in passing: "Built in 1932, the bridge", "the chemist Primo Levi"."""
    subject = node.children[0] if node.tense and node.children else node
    if subject.label not in (n.SUBJECT, n.OBJECT, n.TOPIC) or not is_individual(subject) or subject.tag[-1:] == "S":
        return
    participles = [c for c in node.children if c.label == "#participle" and c.tag == "passive"]
    supposed = any(child.label in (n.OPERATOR, n.CONDITION) and not child.is_not for child in node.children)
    for child in (*subject.children, *participles) if not supposed and "future" not in node.tense else ():
        plain = subject.but(children=tuple(other for other in subject.children if other is not child))
        anchored = is_episodic(node) or any(part.pos == n.NAME for part in child.children)
        dated = any(map(is_date, child.children)) or (anchored and child.word in grammar.classes["once only"])
        whole = None
        if child.tense == "past" and child.label == n.RELATIVE:
            whole = n.fill(child, plain)
        elif (
            child.tag == "passive" and child.tense == "untensed" and (dated or child.word in grammar.classes["placed"])
        ):
            whole = n.fill(child.but(tense="past" if dated or is_episodic(node) else "present"), plain)
        elif subject.tag == "NNP" and child.label == n.MODIFIER and _is_calling(grammar, child) and not plain.children:
            name = Node("", subject.word, n.NAME, form=subject.form, tag=subject.tag)
            whole = n.copula(name, child, "past" if node.tense == "past" else "present")
        if whole:
            yield whole.but(label=node.label), Edit("description", Rel.FORWARD, node, child, assumption=_OF_THE_SUBJECT)


def _is_calling(grammar: Grammar, node: Node) -> bool:
    return node.pos == n.NOUN and node.form.islower() and "person" in grammar.lexicon.ancestors(node.word, n.NOUN)


def example(grammar: Grammar, node: Node) -> Rewrites:
    """What "metals such as copper" says: that copper is a metal, and of copper what it says of metals."""
    for index, child in enumerate(node.children if node.tense else ()):
        for phrase in child.walk() if not child.tense else ():
            place = max(map(phrase.find, EXAMPLES[: 1 + (phrase is child)]))
            if phrase.pos != n.NOUN or place < 0:
                continue
            listed = phrase.children[place]
            if any(
                part.word == phrase.word or (part is not listed and part.label in EXAMPLES) for part in listed.walk()
            ):
                continue  # two lists that the parser has run together
            plain = phrase.but(
                children=tuple(c for c in phrase.children if c.label == n.MODIFIER and c.word != "other")
            )
            for item in listed.children if listed.pos in (n.AND, n.OR) else (listed,):
                kind = item.but(det="generic") if item.det in ("bare", "a") else item
                if item.pos not in (n.NOUN, n.NAME):
                    continue
                edit = Edit("example", Rel.FORWARD, phrase, item, assumption="the example is of the noun before it")
                yield n.copula(kind, plain.but(det="a")).but(label=node.label), edit
                if phrase is child and operator_scope(grammar, child).direction == UP:
                    replacement = (kind if index == 0 and not is_episodic(node) else item).but(label=child.label)
                    yield node.splice(index, replacement), edit._replace(signature=places(grammar, node)[index])


def contrast(grammar: Grammar, node: Node) -> Rewrites:
    """The denial within a list: "ordered tea but not coffee" ⊑ "did not order coffee"."""
    if len(node.children) > 2 and node.tense:  # "opens on Saturdays but not on Sundays"
        *rest, first, second = node.children
        denied = first.label == second.label and first.label[0] == "@" and second.children[:1] == (n.NOT,)
        if denied and not any(child.scopes and child.det != "generic" for child in rest):
            edit = Edit("conjunct", Rel.FORWARD, second, first)
            yield node.but(children=(*rest, first)), edit
            yield node.but(children=(*rest, n.NOT, second.splice(0))), edit._replace(old=first, new=second)
    for index, child in enumerate(node.children if node.tense else ()):
        for part in child.children if child.pos == n.AND and (child.is_argument or child.label == n.PREDICATE) else ():
            if part.children and part.children[0].is_not and not any(c.scopes for c in node.children[index + 1 :]):
                whole = node.splice(index, n.NOT, part.splice(0).but(label=child.label))
                yield whole, Edit("conjunct", Rel.FORWARD, child, part, places(grammar, node)[index])


def listed(grammar: Grammar, node: Node) -> Rewrites:
    """A conjunct with a preposition of its own: "sold in shops and at the door" ⊑ "sold at the door"."""
    for index, child in enumerate(node.children if node.tense else ()):
        for part in child.children if child.pos == n.AND and child.label[0] == "@" else ():
            if part.pos == n.OTHER and part.word[0] == "@":
                edit = Edit("conjunct", Rel.FORWARD, child, part.children[0], places(grammar, node)[index])
                yield node.splice(index, part.children[0]), edit


def means(grammar: Grammar, node: Node) -> Rewrites:
    """What is done on the way: "worms enrich soil by eating leaves" ⊑ "worms eat leaves"."""
    way = node.child("#by") if node.tense else None
    if way is None or way.tense != "untensed" or node.tag == "passive" or not node.children[0].is_argument:
        return
    subject, *rest = node.children
    if any(child.label in (n.OPERATOR, n.CONDITION, "#when") or child.det.startswith("not ") for child in rest):
        return
    if node.find(n.OBJECT) < 0 and "organism" not in grammar.kinds(subject.word) and not grammar.acts(subject):
        return  # "bread rises by adding yeast"
    advises = subject.tag == "PRP" or grammar.acts(subject)  # "customers save by paying early"
    filled = n.fill(way.but(label=node.label, tense=node.tense), subject)
    if filled and (is_episodic(node) or not advises) and operator_scope(grammar, subject).direction == UP:
        yield filled, Edit("subordinate clause", Rel.FORWARD, node, way, assumption="its subject is the same")


def exclusive(grammar: Grammar, node: Node) -> Rewrites:
    """ "Only birds have feathers" ⊑ "whatever has feathers is a bird"."""
    if len(node.children) > 1 and node.children[0].word == "only" and node.children[0].det == n.SUBJECT:
        subject = node.children[1]
        if subject.det == "bare" and subject.label == n.SUBJECT:
            rest = node.but(label=n.RELATIVE, children=(n.gap(n.SUBJECT), *node.children[2:]))
            whole = n.copula(Node(n.SUBJECT, "thing", n.NOUN, "every", children=(rest,)), subject)
            yield whole.but(label=node.label), Edit("only", Rel.FORWARD, None, None)


SPLITS = (
    *(conjunct, complement, subordinate, described, example, contrast, listed, definition, agent, exclusive),
    *(means, having, member),
)
