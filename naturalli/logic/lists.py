"""Coordinations: which words are members, what joins them, what they share, and whether they act as one."""

from naturalli.logic import node as n
from naturalli.logic.dates import DATE
from naturalli.logic.deletion import is_colour
from naturalli.logic.draft import Draft
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.quantities import determiner, numeric, split_negation
from naturalli.logic.signature import UP
from naturalli.logic.splits import EXAMPLES

_JOINERS = {"and": n.AND, "but": n.AND, "&": n.AND, "as well as": n.AND, "yet": n.AND, "or": n.OR, "nor": n.OR}


def conjuncts(draft: Draft, index: int) -> list[int]:
    """A word and those conjoined with it. A list that the parser took for an apposition counts."""
    found = [index]
    for member in found:
        found.extend(child for child in draft.children[member] if is_conjunct(draft, child))
    return sorted(found)


def is_conjunct(draft: Draft, index: int) -> bool:
    if draft.rel[index] == "appos" and draft.lower[draft.start(index) - 1] == ",":
        later = [c for c in draft.children[draft.head[index]] if c > index] + draft.children[index]
        own, head = draft.tag[index], draft.tag[draft.head[index]]
        alike = own == head or (own == "NNS" and head.startswith("NN")) or (own, head) == ("NN", "NNS")
        return alike and any(draft.rel[c] == "conj" for c in later)
    return draft.rel[index] == "conj"


def joiner(draft: Draft, members: list[int]) -> tuple[str, bool]:
    """The kind of a coordination, and whether it is negated by *neither*."""
    words = [draft.phrase(cc) for member in members[1:] for cc in draft.having(member, "cc")]
    words = [word for word in words if word not in ("both", "either")]
    kinds = {_JOINERS.get(word, n.GROUP) for word in words}
    negated = any(draft.lower[cc] == "neither" for cc in draft.children[members[0]])
    proviso = any(_opens_a_proviso(draft, cc) for member in members[1:] for cc in draft.having(member, "cc"))
    if len(kinds) > 1 or ("nor" in words and not negated) or proviso:
        return n.GROUP, negated
    return kinds.pop() if kinds else n.AND, negated


def _opens_a_proviso(draft: Draft, cc: int) -> bool:
    """As in "works, but only in mice"."""
    return draft.lower[cc : cc + 2] == ["but", "only"] and draft.tag[cc + 2 : cc + 3] in (["IN"], ["TO"], ["WRB"])


def group_word(draft: Draft, members: list[int], kind: str) -> str:
    words = " ".join(draft.phrase(cc) for member in members for cc in draft.having(member, "cc"))
    return words if kind == n.GROUP else kind


def coordinate(draft: Draft, members: list[int], parts: list[Node], label: str, licensed: bool) -> tuple[bool, Node]:
    """The phrase that joins ``parts``, which were read from ``members``, and whether it brings a negation."""
    kind, negated = joiner(draft, members)
    first, grammar = parts[0], draft.grammar
    if first.pos == n.NOUN and first.det != "bare" and all(p.det == "bare" and p.pos == n.NOUN for p in parts[1:]):
        split, det = split_negation(first.det)
        direction = determiner(grammar, det).restrictor.direction
        if split or direction != UP:
            parts = _share_modifiers(grammar, parts)
        if not numeric(det):
            parts, negated = [part.but(det=det) for part in parts], negated or split
            kind = n.AND if det == "every" and kind == n.OR else n.OR if split and kind == n.AND else kind
    elif first.pos == n.NOUN and all(part.det == "bare" for part in parts):
        general = n.SUBJECT in (label, draft.role(members[0])) or (licensed and _may_reverse(draft))
        parts = _share_modifiers(grammar, parts) if general else parts
    hedges = tuple(child for child in first.children if _is_hedge(grammar, child))
    if hedges:  # "a former teacher and liar" may be neither now
        plain = [
            member not in draft.quantifiers and not part.children for member, part in zip(members, parts, strict=True)
        ]
        parts = [part.but(children=hedges) if bare else part for bare, part in zip(plain, parts, strict=True)]
    colours = first.pos == n.ADJECTIVE and all(is_colour(grammar, part) for part in parts)
    fixed = grammar.lexicon.has(" and ".join(part.word for part in parts), n.NOUN)  # rock and roll
    contrast = any(draft.lower[cc] == "but" for cc in draft.having(members[-1], "cc"))
    total = all(part.pos == n.AMOUNT and part.word == first.word != DATE for part in parts)  # 2 hours and 5 minutes
    total = total or (first.det[-1:].isdigit() and parts[-1].det == "bare")
    fixed = fixed or draft.is_quoted(members[0]) or "respectively" in draft.lower or _is_one_name(draft, members)
    excepts = contrast and (negated or first.det in (*n.PROPORTIONAL, "any") or first.word == "thing")
    if kind == n.AND and (colours or fixed or total or excepts):
        return negated, Node(label, "but" if contrast else n.AND, n.GROUP, children=tuple(parts))
    return negated, Node(label, group_word(draft, members, kind), kind, children=tuple(parts), form="but" * contrast)


def _may_reverse(draft: Draft) -> bool:
    """Whether any word of the sentence could put a list in a place where less may not be said of it."""
    quantified = any(quantifier.det not in (*n.EXISTENTIAL, "the") for quantifier in draft.quantifiers.values())
    return quantified or not draft.grammar.reversing.isdisjoint(draft.lemma)


def _is_one_name(draft: Draft, members: list[int]) -> bool:
    """Whether two capitalised words are one name: "read Pride and Prejudice", "Marks and Spencer is a shop"."""
    lexicon = draft.grammar.lexicon
    if len(members) != 2 or not all(draft.forms[member].istitle() for member in members):
        return False
    first, second = members
    if draft.role(first) == "nsubj":
        verb = min(draft.having(draft.head[first], "aux", "cop"), default=draft.head[first])
        if draft.tag[verb] == "VBZ" or draft.lower[verb] == "was":
            return True
    if second != first + 2:
        return False
    introduced = first > 0 and draft.head[first - 1] == first and draft.tag[first - 1] == "NN"
    work = draft.rel[first] == "obj" and draft.lemma[draft.head[first]] in draft.grammar.classes["of a work"]
    abstract = any("abstract entity" in lexicon.ancestors(draft.lemma[m], n.NOUN) for m in members)
    return draft.lower[first] == draft.lower[second] or introduced or (work and abstract)


def _is_term(grammar: Grammar, modifier: Node, noun: Node) -> bool:
    """As in "carbon dioxide", whose first word belongs to no other member of a list."""
    return modifier.pos == n.NOUN and grammar.lexicon.has(f"{modifier.word} {noun.word}", n.NOUN)


def _is_hedge(grammar: Grammar, child: Node) -> bool:
    return (child.label == n.OPERATOR and not child.is_not) or grammar.adjectives.get(child.word) in (
        "privative",
        "modal",
    )


def _share_modifiers(grammar: Grammar, parts: list[Node]) -> list[Node]:
    """Read "old men and women" as old men and old women: the safer way under *no* or *every*."""
    first, last = parts[0], parts[-1]
    leading = tuple(
        child
        for child in first.children
        if child.label == n.MODIFIER and not (len(parts) > 2 and _is_term(grammar, child, first))
    )
    trailing = tuple(child for child in last.children if child.label not in (n.MODIFIER, n.OPERATOR, *EXAMPLES))
    shared = []
    for part in parts:
        before = tuple(child for child in part.children if child.label == n.MODIFIER)
        after = tuple(child for child in part.children if child.label != n.MODIFIER)
        shared.append(part.but(children=(before or leading) + (after or trailing)))
    return shared
