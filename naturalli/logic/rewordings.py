"""Edits that put a noun phrase in other words, each with its relation."""

from naturalli.logic import node as n
from naturalli.logic.edits import Edit, Rewrites
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.quantities import interval, numeric, percentage
from naturalli.logic.relations import Rel
from naturalli.logic.scope import hedge, places
from naturalli.logic.splits import conjunct, select

_RELATIONAL = ("al", "ic", "ar", "ary", "ory")  # a nuclear physicist is not nuclear
_LABELS_FROM = 1000  # "the 2012 games"
ITSELF = "the adjective describes the thing itself"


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


def names_a_role(noun: Node) -> bool:
    """Whether an adjective may describe the doing rather than the doer: a heavy smoker, an old friend."""
    return noun.word.endswith(("er", "or", "ist", "friend"))


def quality(grammar: Grammar, node: Node) -> Rewrites:
    """A predicate noun for one of its adjectives: "is a four-legged animal" ⊑ "is four-legged"."""
    if node.pos == n.NOUN and node.label == n.PREDICATE and not hedge(grammar, node):
        for child in node.children:
            absolute = child.word not in grammar.adjectives or node.word in ("person", "thing")
            classifying = child.word.endswith(_RELATIONAL) or names_a_role(node)
            if child.label == n.MODIFIER and child.pos == n.ADJECTIVE and absolute and not classifying:
                yield child.but(label=n.PREDICATE), Edit("quality", Rel.FORWARD, node, child, assumption=ITSELF)


def term(grammar: Grammar, node: Node) -> Rewrites:
    """A noun and its modifier as the one term that the lexicon knows: "tennis ball"."""
    for index, child in enumerate(node.children if node.pos == n.NOUN else ()):
        if child.label == n.MODIFIER and not child.children and not child.det:
            ranks = grammar.adjectives.get(child.word) == "exclusive"
            for word in {f"{child.form.lower()} {node.word}", f"{child.word} {node.word}"}:
                if not ranks and grammar.lexicon.has(word, n.NOUN):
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


def kind(grammar: Grammar, node: Node) -> Rewrites:
    """ "A kind of rock" for "a rock", and "a group of people" for "people"."""
    sort = node.word in grammar.classes["kind of"]
    inner = node.child("@of") if node.pos == n.NOUN else None
    if inner is None or inner.pos != n.NOUN or hedge(grammar, node):
        return
    named = inner.det == "bare" and inner.tag == "NN" and node.word in grammar.lexicon.ancestors(inner.word, n.NOUN)
    portion = node.word in grammar.classes["portion of"] and inner.det != "the"
    if not (sort or named or portion):  # "the process of evaporation" is named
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


def possessor(grammar: Grammar, node: Node) -> Rewrites:
    """ "The nucleus of an atom" as "the nucleus of the atom"."""
    if node.label == "@of" and node.pos == n.NOUN and node.det == "a" and not node.children:
        whole = node.but(det="the")
        yield whole, Edit("quantifier", Rel.EQUIVALENT, node, whole, assumption="both speak of the kind")


def counted(grammar: Grammar, node: Node) -> Rewrites:
    """ "The two machines" ⊑ "two machines"; and the other way, where two sentences describe one scene."""
    if node.pos == n.NOUN and node.det.isdigit() and node.label == n.SUBJECT:
        number = Node(n.MODIFIER, "number", n.AMOUNT, node.det, tag="CD", form=node.det)
        whole = node.but(det="the", children=(*[number] * (node.det != "1"), *node.children))
        yield whole, Edit("quantifier", Rel.FORWARD, node, whole, assumption="both sentences speak of the same ones")
    for index, child in enumerate(node.children if node.det == "the" and node.tag == "NNS" else ()):
        if (child.label, child.word) == (n.MODIFIER, "number") and child.det.isdigit() and not child.children:
            whole = node.splice(index).but(det=child.det)
            if node.label != n.PREDICATE and not hedge(grammar, whole) and int(child.det) < _LABELS_FROM:
                yield whole, Edit("quantifier", Rel.FORWARD, node, whole)


def portion(grammar: Grammar, node: Node) -> Rewrites:
    """ "75% of the staff" and "three in four staff" ⊑ "most staff", and "50 GB of storage" ⊑ "storage"."""
    if share := percentage(node.det) if node.pos == n.NOUN else None:
        amount = Node(node.label, "percent", n.AMOUNT, share, children=(node.but(label="@of", det="bare"),))
        yield from ((whole, edit._replace(old=node)) for whole, edit in portion(grammar, amount))
    whole = node.child("@of") if node.pos == n.AMOUNT and len(node.children) == 1 else None
    bounds = interval(node.det, False) if whole else None
    if whole is None or bounds is None or whole.pos != n.NOUN or bounds[0] <= (0, 0):
        return
    shares = node.word == "percent" and whole.det in ("the", "bare") and node.label == n.SUBJECT
    dets = ["most", "some"][bounds[0] <= (50, 0) :] if shares else []
    if node.word != "percent" and node.label == n.OBJECT and whole.det == "bare":
        dets = ["bare"]
    for det in dets:
        yield whole.but(label=node.label, det=det), Edit("amount", Rel.FORWARD, node, whole.but(label="", det=det))


def domain(grammar: Grammar, node: Node) -> Rewrites:
    """ "The largest city in Kenya" ≡ "Kenya's largest city"."""
    index = node.find("@in") if node.det == "the" and any(child.det == "most" for child in node.children) else -1
    if index >= 0 and node.children[index].pos == n.NAME and node.find("@of") < 0:
        old, new = node.children[index], node.children[index].but(label="@of")
        yield node.splice(index, new), Edit("preposition", Rel.EQUIVALENT, old, new, assumption="both name the domain")


REWORDINGS = (conjunct, possessor, relative, term, kind, quality, literal, preposed, portion, domain)
