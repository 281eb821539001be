"""Edits that reshape a clause or a phrase: each takes a node and yields what it may become, with the relation."""

from collections.abc import Callable, Iterator

from naturalli.logic import node as n
from naturalli.logic.deletion import conjunct_assumption
from naturalli.logic.edits import Edit
from naturalli.logic.grammar import Grammar
from naturalli.logic.negation import negate
from naturalli.logic.node import Node
from naturalli.logic.quantities import implies, numeric
from naturalli.logic.readings import MASS
from naturalli.logic.relations import Rel, from_inclusions
from naturalli.logic.scope import embedding, hedge, inside, is_episodic, is_outer, operator_scope, places
from naturalli.logic.signature import IDENTITY, UP

Rewrites = Iterator[tuple[Node, Edit]]
_EXAMPLES = ("@such as", "@including", "@like")
_RELATIONAL = ("al", "ic", "ar", "ary", "ory")  # a nuclear physicist is not nuclear
_ITSELF = "the adjective describes the thing itself"
_ASSERTED = frozenset({"#because", "#since", "#although", "#though", "#whereas", "#so", "#participle"})
_TEMPORAL = frozenset({"#while", "#after", "#when", "#as"})


def conjunct(grammar: Grammar, node: Node) -> Rewrites:
    """One conjunct for a conjunction (⊑), or one disjunct for a disjunction (⊒)."""
    if node.pos not in (n.AND, n.OR):
        return
    relation = Rel.FORWARD if node.pos == n.AND else Rel.REVERSE
    signature = places(grammar, node)[-1]
    for part in node.children:
        if part.label == n.CONJUNCT and (whole := select(node, part)):
            yield whole, Edit("conjunct", relation, node, part, signature, conjunct_assumption(node))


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
        elif child.scopes and (child.pos != n.NOUN or not happened or not implies(grammar, child.det, "bare")[0]):
            if child.det != "bare" or not happened:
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
    happened = _asserted(grammar, node)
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
        if child.tense != "untensed":
            if not any(part.pos == n.GAP for part in child.children):
                yield child.but(label=node.label), Edit("subordinate clause", Rel.FORWARD, node, child)
        elif is_episodic(node) and _asserted(grammar, node) and node.children[0].is_argument:
            filled = n.fill(child.but(label=node.label, tense=node.tense), node.children[0])
            if filled:
                yield filled, Edit("subordinate clause", Rel.FORWARD, node, child, assumption="its subject is the same")


def example(grammar: Grammar, node: Node) -> Rewrites:
    """What "metals such as copper" says: that copper is a metal, and of copper what it says of metals."""
    for index, child in enumerate(node.children if node.tense else ()):
        for phrase in child.walk() if not child.tense else ():
            place = max(
                phrase.find(label) for label in _EXAMPLES[: 2 + (phrase.tag == "NNS" and child.label == n.SUBJECT)]
            )
            if phrase.pos != n.NOUN or place < 0:
                continue
            listed = phrase.children[place]
            plain = phrase.but(
                children=tuple(c for c in phrase.children if c.label == n.MODIFIER and c.word != "other")
            )
            for member in listed.children if listed.pos in (n.AND, n.OR) else (listed,):
                kind = member.but(det="generic") if member.det in ("bare", "a") else member
                if member.pos not in (n.NOUN, n.NAME):
                    continue
                edit = Edit("example", Rel.FORWARD, phrase, member, assumption="the example is of the noun before it")
                yield n.copula(kind, plain.but(det="a")).but(label=node.label), edit
                if phrase is child and operator_scope(grammar, child).direction == UP:
                    replacement = (kind if index == 0 and not is_episodic(node) else member).but(label=child.label)
                    yield node.splice(index, replacement), edit._replace(signature=places(grammar, node)[index])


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


def relative(grammar: Grammar, node: Node) -> Rewrites:
    """A relative clause for plainer modifiers: "a dog that is black" ≡ "a black dog"."""
    for index, child in enumerate(node.children if node.pos == n.NOUN and not hedge(grammar, node) else ()):
        parts = _plainer(node, child) if child.label in (n.RELATIVE, n.MODIFIER) else None
        assumption = "it still is" if child.tense == "past" else None
        if parts:
            yield (
                node.splice(index, *parts),
                Edit("relative clause", Rel.EQUIVALENT, child, None, assumption=assumption),
            )
        elif child.label == n.RELATIVE and child.word == "be" and child.tense == "present" and len(child.children) == 2:
            other = child.child(n.PREDICATE)
            graded = any(c.word in grammar.adjectives for c in node.children + (other or node).children)
            if other and other.pos == n.NOUN and other.det == "a" and child.children[0].pos == n.GAP and not graded:
                demoted = n.copula(child.children[0], node.but(det="a", children=())).but(label=n.RELATIVE)
                children = (*other.children, *node.splice(index).children, demoted)
                yield (
                    other.but(label=node.label, det=node.det, children=children),
                    Edit("relative clause", Rel.EQUIVALENT, child, None),
                )


def preposed(grammar: Grammar, node: Node) -> Rewrites:
    """A relative clause for the preposition that it implies: "a man wearing a hat" ⊑ "a man in a hat"."""
    for index, child in enumerate(node.children if node.pos == n.NOUN and not hedge(grammar, node) else ()):
        thing = child.child(n.OBJECT) if child.label == n.RELATIVE and len(child.children) == 2 else None
        for word in ("in", "with") if thing and thing.pos != n.GAP and child.children[0].pos == n.GAP else ():
            if thing and f"{child.word}/{word}" in grammar.classes["implied preposition"]:
                phrase = thing.but(label=f"@{word}")
                edit = Edit(
                    "relative clause",
                    Rel.FORWARD,
                    child,
                    phrase,
                    places(grammar, node)[-1],
                    "it still does" if child.tense == "past" else None,
                )
                yield node.splice(index, phrase), edit


def quality(grammar: Grammar, node: Node) -> Rewrites:
    """A predicate noun for one of its adjectives: "is a four-legged animal" ⊑ "is four-legged"."""
    if node.pos == n.NOUN and node.label == n.PREDICATE and not hedge(grammar, node):
        for child in node.children:
            absolute = child.word not in grammar.adjectives or node.word in ("person", "thing")
            classifying = child.word.endswith(_RELATIONAL) or node.word.endswith(("er", "or", "ist", "friend"))
            if child.label == n.MODIFIER and child.pos == n.ADJECTIVE and absolute and not classifying:
                yield child.but(label=n.PREDICATE), Edit("quality", Rel.FORWARD, node, child, assumption=_ITSELF)


def possession(grammar: Grammar, node: Node) -> Rewrites:
    """What a possessive takes for granted: "Mary's bicycle is red" ⊑ "Mary has a bicycle"."""
    for child in node.children if node.tense else ():
        owner = child.children[0] if child.det == "the" and child.children else None
        if owner and owner.label == "@of" and owner.pos == n.NAME and owner.tag != "PRP$" and not hedge(grammar, child):
            owned = child.splice(0).but(label=n.OBJECT, det="a")
            whole = Node(node.label, "have", n.VERB, tense="present", children=(owner.but(label=n.SUBJECT), owned))
            yield whole, Edit("possession", Rel.FORWARD, child, None, assumption="the possessor still has it")


def _plainer(noun: Node, child: Node) -> list[Node] | None:
    others = [part for part in child.children if part.pos != n.GAP]
    if child.pos == n.AND and all(part.label == n.CONJUNCT for part in others):
        return [whole for part in others if (whole := select(child, part))] or None
    if (
        child.word != "be"
        or len(others) != len(child.children) - 1
        or child.tense not in ("present", "untensed", "past")
    ):
        return None
    adjectival = [all(w.pos in (n.ADJECTIVE, n.ADVERB, n.AND, n.OR) and not w.det for w in p.walk()) for p in others]
    if len(others) == 1 and others[0].label == n.PREDICATE and adjectival[0]:
        return [others[0].but(label=n.MODIFIER)]
    placed = all(part.label[0] == "@" and part.det in ("", "the", *n.EXISTENTIAL) for part in others)
    return others if placed and child.children[0].pos == n.GAP else None


def term(grammar: Grammar, node: Node) -> Rewrites:
    """A noun and its modifier as the one term that the lexicon knows: "tennis ball"."""
    for index, child in enumerate(node.children if node.pos == n.NOUN else ()):
        if child.label == n.MODIFIER and not child.children and not child.det:
            for word in {f"{child.form.lower()} {node.word}", f"{child.word} {node.word}"}:
                if grammar.lexicon.has(word, n.NOUN):
                    fused = Node(node.label, word, n.NOUN, form=f"{child.form} {node.form}", tag=node.tag)
                    yield node.splice(index).worded_as(fused), Edit("term", Rel.EQUIVALENT, None, fused)
            link = grammar.lexicon.relate(child.word, node.word, n.NOUN) if child.pos in (n.NOUN, n.NAME) else None
            named = link is not None and link.relation == "forward"  # an oak tree is an oak
            if named or (child.pos == n.NOUN and grammar.adjectives.get(child.word) == "privative"):  # a toy car, a toy
                whole = node.splice(index).worded_as(Node("", child.word, n.NOUN, form=child.form, tag=node.tag))
                relation, signature = Rel.EQUIVALENT if named else Rel.FORWARD, places(grammar, node)[-1]
                yield whole, Edit("term", relation, node, whole, signature, "the compound is named for what it is")


def literal(grammar: Grammar, node: Node) -> Rewrites:
    """A term for food or for a person, read word for word: "fried egg", "wise man"."""
    first, _, last = node.word.rpartition(" ")
    if node.pos == n.NOUN and first and " " not in first:
        shared = grammar.lexicon.ancestors(node.word, n.NOUN) & grammar.lexicon.ancestors(last, n.NOUN)
        if not shared.isdisjoint(("food", "person")):
            parts = node.worded_as(Node("", last, n.NOUN, tag=node.tag)).insert(0, Node(n.MODIFIER, first, n.ADJECTIVE))
            yield parts, Edit("term", Rel.EQUIVALENT, node, parts, assumption="the term means what its words do")


def prepositional(grammar: Grammar, node: Node) -> Rewrites:
    """A verb and its preposition as the one verb that the lexicon knows: "look at", "run after"."""
    for index, child in enumerate(node.children if node.pos == n.VERB and node.find(n.OBJECT) < 0 else ()):
        if child.label[0] == "@" and grammar.lexicon.has(word := f"{node.word} {child.label[1:]}", n.VERB):
            verb = Node("", word, n.VERB, form=f"{node.form} {child.label[1:]}", tag=node.tag)
            whole = node.splice(index, child.but(label=n.OBJECT)).worded_as(verb)
            yield whole, Edit("term", Rel.EQUIVALENT, None, verb, assumption="the preposition belongs to the verb")


def kind(grammar: Grammar, node: Node) -> Rewrites:
    """ "A kind of rock" for "a rock", and "a group of people" for "people"."""
    sort = node.word in grammar.classes["kind of"]
    inner = node.child("@of") if node.pos == n.NOUN else None
    if inner is None or inner.pos != n.NOUN or hedge(grammar, node):
        return
    named = inner.det == "bare" and inner.tag == "NN" and node.word in grammar.lexicon.ancestors(inner.word, n.NOUN)
    if not (sort or named or node.word in grammar.classes["portion of"]):  # "the process of evaporation" is named
        return
    sort = sort or named
    if node.det in (*n.EXISTENTIAL, "the") or (sort and node.det in ("every", "generic", "most", "many")):
        counted = inner.det if numeric(inner.det) or inner.det == "the" else node.det
        if inner.det in (*n.EXISTENTIAL, counted):
            others = tuple(child for child in node.children if child is not inner and child.label != n.MODIFIER)
            whole = inner.but(label=node.label, det=counted, children=inner.children + others)
            modified = node.find(n.MODIFIER) >= 0
            if not modified or node.det in n.EXISTENTIAL:
                plain = sort and node.label == n.PREDICATE
                assumption = None if plain else f'what holds of "{node.form} of" a thing holds of the thing'
                yield (
                    whole,
                    Edit("kind", Rel.FORWARD if modified else Rel.EQUIVALENT, node, whole, assumption=assumption),
                )


def attachment(grammar: Grammar, node: Node) -> Rewrites:
    """A phrase at the end of an object, read as modifying the verb: "ate [pizza in the park]"."""
    for index, child in enumerate(node.children if node.pos == n.VERB else ()):
        for rest, last in (
            _trailing(grammar, child) if index and (child.is_argument or child.label == n.PREDICATE) else ()
        ):
            edit = Edit("attachment", Rel.EQUIVALENT, last, last, assumption="the phrase may modify the verb")
            yield node.splice(index, rest, last), edit


def _trailing(grammar: Grammar, phrase: Node) -> Iterator[tuple[Node, Node]]:
    """The phrase without a prepositional phrase that ends it, and that prepositional phrase."""
    plain = phrase.det in ("", "the", "a lot of", *n.EXISTENTIAL) and phrase.pos in (n.NOUN, n.NAME)
    if plain and phrase.children and phrase.children[-1].label[0] == "@" and not hedge(grammar, phrase):
        place, last = len(phrase.children) - 1, phrase.children[-1]
        if last.label not in ("@of", "@than", *_EXAMPLES):
            yield phrase.splice(place), last
        for rest, deeper in _trailing(grammar, last):
            yield phrase.splice(place, rest), deeper


def converse(grammar: Grammar, node: Node) -> Rewrites:
    """An identity or a definition read backwards: "the largest planet is Jupiter"."""
    subject, predicate = node.child(n.SUBJECT), node.child(n.PREDICATE)
    if (
        node.word != "be"
        or subject is None
        or predicate is None
        or not {subject.pos, predicate.pos} <= {n.NOUN, n.NAME}
    ):
        return
    others = tuple(child for child in node.children if child is not subject and child is not predicate)
    identity = all(part.pos == n.NAME or part.det == "the" for part in (subject, predicate))
    equates = subject.det == "generic" and (predicate.det == "the" or predicate.pos == n.NAME)
    names = node.tag == "called" or (subject.det == "the" and predicate.tag == MASS and bool(subject.children))
    defines = not others and (equates or (names and subject.det in ("", "the", "generic", "a")))
    if defines or (identity and all(child.is_not for child in others)):
        turned = n.copula(predicate.but(det="generic") if predicate.det == "a" else predicate, subject, node.tense)
        whole = turned.but(label=node.label, children=(turned.children[0], *others, turned.children[1]))
        relation, assumption = (Rel.EQUIVALENT, None) if identity else (Rel.FORWARD, "the sentence is a definition")
        yield whole, Edit("converse", relation, None, None, assumption=assumption)


def contrast(grammar: Grammar, node: Node) -> Rewrites:
    """The denial within a list: "ordered tea but not coffee" ⊑ "did not order coffee"."""
    for index, child in enumerate(node.children if node.tense else ()):
        for part in child.children if child.pos == n.AND and (child.is_argument or child.label == n.PREDICATE) else ():
            if part.children and part.children[0].is_not and not any(c.scopes for c in node.children[index + 1 :]):
                whole = node.splice(index, n.NOT, part.splice(0).but(label=child.label))
                yield whole, Edit("conjunct", Rel.FORWARD, child, part, places(grammar, node)[index])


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


REWRITES: dict[str, Callable[[Grammar, Node], Rewrites]] = {
    rewrite.__name__: rewrite
    for rewrite in (
        conjunct,
        complement,
        subordinate,
        example,
        existence,
        relative,
        preposed,
        quality,
        possession,
        term,
        kind,
        attachment,
        converse,
        literal,
        prepositional,
        contrast,
        ceiling,
        contraposition,
    )
}
