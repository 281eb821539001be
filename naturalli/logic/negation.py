"""Edits that move a negation or bring one in: scope, De Morgan's laws, exclusion and *only*."""

from naturalli.lexicon import Link
from naturalli.logic import node as n
from naturalli.logic.dates import CLOCK, DATE
from naturalli.logic.edits import Edit, differing, word_link
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.quantities import apart, determiner, numeric
from naturalli.logic.relations import Rel, from_inclusions
from naturalli.logic.scope import hedge, is_episodic, operator_scope, places
from naturalli.logic.signature import UP
from naturalli.logic.times import are_apart, is_date

_ONE_OCCASION = "both speak of the same occasion"
_CIRCUMSTANCES = frozenset({"@at", "@below", "@above", "@under", "@between", "@during", "@after", "@before"})
_WHOLE_KIND = "a generic is true or false of its kind as a whole"


def negate(clause: Node) -> Node:
    """The clause's denial: its outermost *not* removed, or one put before its first quantifier."""
    for index, child in enumerate(clause.children):
        if child.is_not:
            return clause.splice(index)
        if child.scopes or index > 0 or not child.is_argument:
            return clause.insert(index, n.NOT)
    return clause.insert(len(clause.children), n.NOT)


def following(clause: Node, index: int) -> int:
    """The next child after ``index`` with a place in the order of scope, or -1."""
    children = clause.children
    return next((i for i in range(index + 1, len(children)) if children[i].scopes or children[i].is_argument), -1)


def swap(grammar: Grammar, clause: Node, index: int) -> tuple[Node, Edit] | None:
    """The clause with a child moved inside the scope of the next: "not every dog" ≡ "some dog does not"."""
    after = following(clause, index)
    if after < 0:
        return None
    x, y = clause.children[index], clause.children[after]
    moved: tuple[Node | None, ...] = (y, x)
    relation, assumption = Rel.EQUIVALENT, None
    if x.is_not and y.is_not:
        moved = ()
    elif x.is_not or y.is_not:
        other = y if x.is_not else x
        moved = (_dual(grammar, y), n.NOT) if x.is_not else (n.NOT, _dual(grammar, x))
        if other.label == n.CONDITION:
            assumption = "the condition can be met"
        elif any(part.det == "generic" for part in (other, *other.children)):
            assumption = _WHOLE_KIND
    elif x.scopes and y.scopes:
        relation, assumption = _commutation(grammar, x, y)
    parts = [part for part in moved if part is not None]
    if len(parts) < len(moved) or relation is Rel.INDEPENDENT:
        return None
    result = clause.splice(after).splice(index, *parts)
    return result, Edit("scope", relation, None, None, places(grammar, clause)[index], assumption)


def _commutation(grammar: Grammar, x: Node, y: Node) -> tuple[Rel, str | None]:
    outer, inner = operator_scope(grammar, x), operator_scope(grammar, y)
    if outer.direction != UP or inner.direction != UP or n.CONDITION in (x.label, y.label):
        return Rel.INDEPENDENT, None
    if "generic" in (x.det, y.det):
        return Rel.EQUIVALENT, _WHOLE_KIND
    if all(node.det in n.EXISTENTIAL or (numeric(node.det) or ("?",))[0] == "" for node in (x, y)):
        return Rel.EQUIVALENT, None if outer.additive and inner.additive else "the same things take part either way"
    return from_inclusions(outer.additive or inner.multiplicative, inner.additive or outer.multiplicative), None


def _dual(grammar: Grammar, node: Node) -> Node | None:
    if node.label == n.CONDITION:
        return node
    if node.label == n.OPERATOR:
        operator = grammar.operators.get(node.word)
        return Node(n.OPERATOR, operator.dual, n.OPERATOR) if operator and operator.dual else None
    if node.find(n.OPERATOR) >= 0:
        return None
    if node.pos in (n.AND, n.OR):
        parts = [dual for child in node.children if (dual := _dual(grammar, child))]
        kind = n.OR if node.pos == n.AND else n.AND
        return Node(node.label, kind, kind, children=tuple(parts)) if len(parts) == len(node.children) else None
    if node.pos != n.NOUN or not node.det:
        return node
    det = determiner(grammar, node.det).dual
    return node.but(det=det) if det else None


def scope(grammar: Grammar, a: Node, b: Node) -> Edit | None:
    """One change in the order of scope."""
    for index, child in enumerate(a.children):
        moved = swap(grammar, a, index) if a.tense and (child.scopes or child.is_argument) else None
        if moved and moved[0] == b:
            return moved[1]
    return None


def _clash(grammar: Grammar, x: Node, y: Node) -> Link | None:
    """Why nothing can be both ``x`` and ``y``: *hot* and *cold*, *a cat* and *a dog*, *5 mg* and *50 mg*."""
    if x.pos != y.pos or x.det != y.det and x.pos != n.AMOUNT and {x.det, y.det} != {"a", "the"}:
        return None
    if x.pos == n.AMOUNT:
        disjoint = x.word == y.word and apart(x.det, y.det) and x.but(det=y.det) == y
        return (
            Link("alternation", "amount", 0.1, "there is one such time" if x.word == CLOCK else None)
            if disjoint
            else None
        )
    if x.pos == n.NOUN and x.word == y.word:
        return _clashing_modifiers(grammar, x, y)
    if x.pos not in (n.NOUN, n.ADJECTIVE) or hedge(grammar, x) or hedge(grammar, y):
        return None
    link = word_link(grammar, x, y)
    if link is None or link.relation not in ("negation", "alternation"):
        return None
    if any(child.label in _CIRCUMSTANCES for child in x.children + y.children):
        return None
    if x.pos == n.ADJECTIVE and (x.det == "as" or any(c.label != n.MODIFIER for c in x.children + y.children)):
        return None
    return link._replace(relation="alternation") if x.children or y.children or x.det else link


def _clashing_modifiers(grammar: Grammar, x: Node, y: Node) -> Link | None:
    only_x, only_y = ([c for c in a.children if c not in b.children] for a, b in ((x, y), (y, x)))
    if len(only_x) == 1 == len(only_y) and only_x[0].pos == n.ADJECTIVE and not hedge(grammar, x):
        link = _clash(grammar, only_x[0], only_y[0])
        return link._replace(relation="alternation") if link else None
    extra = only_x + only_y
    if len(extra) == 1 and grammar.adjectives.get(extra[0].word) == "privative" and not extra[0].children:
        return Link("alternation", "exclusive", 0.5, f'what is "{extra[0].form}" is not the thing itself')
    return None


def clash(grammar: Grammar, clause: Node, x: Node, y: Node) -> Link | None:
    """Why a clause cannot hold with both of two dependents: the role has room for one value, and these differ."""
    if is_date(x) and is_date(y):
        once = _happens_once(grammar, clause) and are_apart(x, y)
        return Link("alternation", "amount", 0.1, "it happens only once") if once else None
    if x.label != y.label:
        single = is_episodic(clause) or clause.word == "be"
        if grammar.opposite(x.label, y.label) and single and x.but(label=y.label) == y:
            return Link("alternation", "antonym", 0.2, _ONE_OCCASION)
        return None
    if x.pos == n.AMOUNT and x.label == "@for" and x.word.endswith("time"):  # what lasts two days lasts for one
        link = None if x.det[0].isdigit() and y.det[0].isdigit() else _clash(grammar, x, y)
        return link._replace(assumption="both give the whole time") if link else None
    if x.pos == n.AMOUNT and x.word == CLOCK:
        single = x.label == "@at" and clause.word in grammar.classes["once only"]
    elif x.pos == n.AMOUNT:
        single = x.label == "@by" and x.word != DATE and is_episodic(clause)
        single = single or x.label in (n.PREDICATE, n.OBJECT) or (x.label in ("@at", "@") and x.word != "number")
    else:
        single = x.label == n.PREDICATE and clause.word == "be" and clause.tag != "called"
    return _clash(grammar, x, y) if single else None


def _happens_once(grammar: Grammar, clause: Node) -> bool:
    """Whether a clause tells of something that is done to particular things once, such as a founding."""
    word = (clause.child(n.PREDICATE) or clause).word if clause.word == "be" else clause.word
    particular = all(not child.scopes or child.is_not for child in clause.children)
    return word in grammar.classes["once only"] and particular and not clause.tense.endswith("progressive")


def exclusion(grammar: Grammar, a: Node, b: Node) -> Edit | None:
    """A predicate for the denial of one that excludes it: *is hot* ⊑ *is not cold*."""
    last = max((i for i, child in enumerate(b.children) if child.scopes), default=-1)
    if not b.tense or last < 0 or not b.children[last].is_not:
        return None
    base = b.splice(last)
    if base.word != a.word:
        old, new = a.but(children=()), base.but(children=())
        link = word_link(grammar, a, base) if a.worded_as(base) == base and a.find(n.COMPLEMENT) < 0 else None
        decided = any(a.word in grammar.classes[name] for name in ("outcome", "scalar change")) and is_episodic(a)
        if link and link.assumption and not (decided or a.tense.endswith("progressive")):
            return None  # what opened may also have closed, in its turn
    else:
        changed = differing(a, base)
        if len(changed) != 1 or a.features != base.features:
            return None
        old, new = a.children[changed[0]], base.children[changed[0]]
        link = clash(grammar, a, old, new)
    if link is None or link.relation not in ("negation", "alternation"):
        return None
    relation = Rel.EQUIVALENT if link.relation == "negation" else Rel.FORWARD
    assumption = link.assumption or (_ONE_OCCASION if is_episodic(a) else None)
    return Edit(link.kind, relation, old, new.insert(0, n.NOT), places(grammar, a)[-1], assumption, link.cost)


def exhaustion(grammar: Grammar, a: Node, b: Node) -> Edit | None:
    """*Only* rules out what it does not list: "visited only Peru" ⊑ "did not visit Chad"."""
    changed = differing(a, b)
    if len(changed) != 2 or a.features != b.features or following(a, changed[0]) != changed[1]:
        return None
    (only, focus), (negation, other) = ([clause.children[i] for i in changed] for clause in (a, b))
    if only.word != "only" or only.label != n.OPERATOR or not negation.is_not or focus.label != other.label:
        return None
    listed = focus.children if focus.pos in (n.AND, n.OR) else (focus,)
    if not all(_distinct(grammar, member, other) for member in listed):
        return None
    assumption = '"only" bears on this phrase, and different names name different things'
    return Edit("only", Rel.FORWARD, focus, other.insert(0, n.NOT), places(grammar, a)[changed[0]], assumption)


def _distinct(grammar: Grammar, x: Node, y: Node) -> bool:
    lexicon = grammar.lexicon
    if x.pos == y.pos == n.NOUN and {x.det, y.det} <= {*n.EXISTENTIAL, "generic"}:
        link = word_link(grammar, x, y)
        return link is not None and link.relation in ("negation", "alternation") and not hedge(grammar, y)
    if x.pos != n.NAME or y.pos != n.NAME or not x.tag.startswith("NN") or not y.tag.startswith("NN"):
        return False
    related = word_link(grammar, x, y) or lexicon.part_of(x.word, y.word) or lexicon.part_of(y.word, x.word)
    return not related and f" {x.word} " not in f" {y.word} " and f" {y.word} " not in f" {x.word} "
