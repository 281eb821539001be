"""Deletions take their relation from the edge and the word: dropping *red* is ⊑, and dropping *fake* is nothing."""

from naturalli.logic import node as n
from naturalli.logic.edits import Edit, ordered
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.quantities import implies
from naturalli.logic.relations import Rel
from naturalli.logic.scope import (
    NO_CONDITION,
    hedge,
    is_episodic,
    is_likeness,
    is_measure,
    is_outer,
    is_reason,
    operator_scope,
    places,
)
from naturalli.logic.signature import DOWN, IDENTITY, NONEMPTY, UP, opaque

EACH = "what is said of them together holds of each"
_COMPLEMENTS = frozenset({"@of", "@to", "@from", "@with", "@at", "@about", "@by"})
_FRAMING = frozenset({"@in", "@on", "@under", "@by", "@with"})
_DOMAINS = frozenset({"@in", "@at", "@among", "@of", "@for"})
_HEDGES = frozenset({"most", "least", "apart", "aside", "near", "worst", "best"})
_HEDGES |= {"close", "subject", "contingent", "conditional", "permitting", "but", "short", "minus"}
_CONDITIONAL = frozenset({"@without", "@upon", "@under", "@below", "@above", "@beyond", "@after"})
_OCCASIONS = frozenset({"@at", "@in", "@on", "@during", "@near"})
_THRESHOLDS = frozenset({"@over", "@under", "@above", "@below"})
_GOALS = frozenset({"@than", "@to", "@from", "@into"})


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
        return _operator(grammar, node, index) if node.tense else None
    if child.label == n.CONJUNCT:
        if node.pos == n.GROUP or sum(other.label == n.CONJUNCT for other in node.children) < 3:
            return None
        relation = Rel.FORWARD if node.pos == n.AND else Rel.REVERSE
        return Edit("deletion", relation, child, None, places(grammar, node)[-1], conjunct_assumption(node))
    if any(part.pos == n.OTHER and part.label == n.CONJUNCT for part in child.children):
        return None  # what follows may belong to the conjunct that was not read
    if not (_of_clause(grammar, node, index) if node.tense else _of_phrase(grammar, node, child)):
        return None
    rest = node.splice(index)
    blocker = None if node.tense else hedge(grammar, rest)
    signature = opaque(blocker.form) if blocker else places(grammar, rest)[-1]
    assumption = NO_CONDITION if node.tense and _may_restrict(node, child) else None
    if node.pos == n.ADJECTIVE and child.pos == n.ADVERB and grammar.adverbs.get(child.word) != "intensifier":
        assumption = "the adverb does not hedge the adjective"
    if signature.direction == DOWN and is_outer(grammar, child):
        signature, assumption = IDENTITY, "the phrase stands outside the negation"
    if (node.tense and child.scopes) or child.det.startswith("not "):
        holds, imports = _vanishes(grammar, node, index)
        if not holds:
            return None
        assumption = assumption or imports
    return Edit("deletion", Rel.FORWARD, child, None, signature, assumption)


def _operator(grammar: Grammar, clause: Node, index: int) -> Edit | None:
    child, signature = clause.children[index], places(grammar, clause)[index]
    if child.is_not:
        return Edit("negation", Rel.NEGATION, child, None, signature)
    edit = ordered(grammar, "operator", child.word, "", child, None)
    return edit._replace(signature=signature) if edit else None


def conjunct_assumption(coordination: Node) -> str | None:
    """What it takes to say of one of several subjects what is said of all."""
    joint = coordination.label in (n.SUBJECT, n.TOPIC) and coordination.pos == n.AND and not coordination.tense
    return EACH if joint or (coordination.label == "@of" and coordination.pos == n.AND) else None


def _vanishes(grammar: Grammar, node: Node, index: int) -> tuple[bool, str | None]:
    """Whether a quantified phrase says that there is something in its role, so that the role can be left open."""
    child, below = node.children[index], IDENTITY
    for later in node.children[index + 1 :] if node.tense else ():
        if later.scopes:
            below = below.over(operator_scope(grammar, later))
    if below.direction != UP:
        return below.direction == DOWN and child.det == "every", NONEMPTY
    nouns = [part for part in child.children if part.label == n.CONJUNCT] or [child]
    found = [implies(grammar, noun.det, "some") for noun in nouns if noun.pos == n.NOUN and noun.det != "some"]
    assumption = next((assumption for _, assumption in found if assumption), None)
    return all(holds for holds, _ in found) and operator_scope(grammar, child).direction == UP, assumption


def _of_phrase(grammar: Grammar, node: Node, child: Node) -> bool:
    """Whether a phrase without this dependent covers all that the phrase with it does."""
    if node.pos in (n.ADJECTIVE, n.ADVERB):
        degree = child.word in ("much", "far") or grammar.adverbs.get(child.word) == "intensifier"
        shade = child.pos == n.NOUN and is_colour(grammar, node)
        return child.label == n.MODIFIER and (shade or _is_plain_adverb(child)) and (degree or not node.det)
    if node.pos not in (n.NOUN, n.NAME):
        return False
    if child.label == n.MODIFIER:
        kinds = {grammar.adjectives.get(part.word) for part in child.walk()}
        measures = child.pos == n.AMOUNT and any(other.word in grammar.scales for other in node.children)
        unreal = kinds & {"privative", "modal"} or is_likeness(grammar, node, child)
        unreal = unreal or (child.pos in n.COORDINATIONS and child.children[0].pos == n.NOUN)  # mostly a misread list
        measures = measures or (child.word == "percent" and node.label == n.PREDICATE)  # "is 5% alcohol"
        measures = measures or (child.pos == n.AMOUNT and node.det == "bare" and " than " in child.det)  # a threshold
        nullifies = child.word.startswith("non-") or child.word in grammar.classes["nullifying"]
        selects = child.word in grammar.classes["selecting"] and node.det in ("the", "generic", "every", "bare")
        if node.det == "generic":  # what holds of birds holds of small or brown ones, but hardly of dead ones
            plain = grammar.adjectives.get(child.word) == "relative" or is_colour(grammar, child)
            named = grammar.lexicon.has(f"{child.word} {node.word}", n.NOUN)  # nor of white cells
            selects = selects or named or not plain or any(other.pos == n.NOUN for other in node.children)
        return node.pos == n.NOUN and not (unreal or nullifies or measures or selects)
    if child.label == "@without" and node.det == "generic":
        return False
    if child.label in ("@before", "@after") and child.det == "bare" and node.label == n.SUBJECT:
        return False  # "profit before tax"
    if node.det == "bare" and (
        (child.label in _THRESHOLDS and child.pos == n.AMOUNT) or _is_population(grammar, child)
    ):
        return False  # "is free on orders over $50"
    if child.label[0] in "@#" and child.label != "#that":
        return _marker_drops(grammar, node, child) and (node.pos == n.NOUN or child.label != "@of")
    supposes = child.word in grammar.classes["supposing"] and child.find(n.COMPLEMENT) >= 0  # "provided that"
    return child.label in (n.RELATIVE, "#that") and not supposes


def is_colour(grammar: Grammar, node: Node) -> bool:
    return node.word in ("black", "white") or "color" in grammar.lexicon.ancestors(node.word, n.NOUN)


def _is_plain_adverb(node: Node) -> bool:
    """Not "at most twice", "hardly ever" or "as long as it rains"."""
    return node.pos in (n.ADVERB, n.ADJECTIVE, n.AND, n.OR) and not any(
        part.tense or part.label in (n.OPERATOR, "@as") or part.form.lower() in _HEDGES for part in node.walk()
    )


def _marker_drops(grammar: Grammar, node: Node, child: Node) -> bool:
    if child.word in _HEDGES or (child.label == "@for" and child.det.startswith("so every ")):
        return False
    if child.label[1:] == "than":
        return not any(_compares(part) for other in node.children for part in (node, other, *other.children))
    if child.word in grammar.classes["supposing" if child.tense else "frame"] and (
        child.tense or child.label in _FRAMING
    ):
        return False
    if child.label == "@like":
        return node.pos == n.NOUN
    drops = grammar.marker(child.label).drops
    return drops != "no" and (drops != "episodic" or is_episodic(node))


def _compares(node: Node) -> bool:
    ranked = node.pos in (n.ADJECTIVE, n.ADVERB) and (node.det or node.word in ("more", "less", "other", "rather"))
    return bool(ranked) or node.det.startswith("so ")


def _of_clause(grammar: Grammar, clause: Node, index: int) -> bool:
    """Whether a clause follows from itself with this dependent."""
    child = clause.children[index]
    label, labels = child.label, [other.label for other in clause.children]
    if child.pos == n.GAP:
        return False
    if label != n.SUBJECT and any(map(is_reason, clause.children[:index])):
        return False  # it may well belong to the gerund
    if label == n.MODIFIER:
        priced = any((other.label, other.pos) == (n.PREDICATE, n.AMOUNT) for other in clause.children)  # "is $5 off"
        return not priced and (_is_plain_adverb(child) or child.pos in (n.NOUN, n.NAME))
    if label == n.OBJECT:
        alone = sum(other in (n.OBJECT, "@", "@to", n.PREDICATE, n.COMPLEMENT) for other in labels) == 1
        return clause.word in grammar.classes["optional object"] and alone and n.SUBJECT in labels
    if label == n.SUBJECT:
        return n.OBJECT in labels and clause.word not in ("be", "have") and child.word not in grammar.classes["frame"]
    if label[0] not in "@#" or not _marker_drops(grammar, clause, child):
        return False
    if label[0] == "#":
        return label != "#of" and not (label in ("#to", "#in order") and _is_duty(clause))
    if label == "@over" and child.pos == n.AMOUNT and not is_episodic(clause):
        return False  # a threshold
    if label in _OCCASIONS and child.pos != n.AMOUNT and _is_duty(clause):
        return False
    if _is_unfinished(grammar, clause, child):
        return False
    if index > 1 and any(part.det == "every" for part in clause.children[index - 1].walk()):
        return False  # "every night in winter": the phrase may well belong to the noun
    if not clause.tense.endswith("progressive") and _is_idiom(grammar, clause, label):
        return False
    habitual = not is_episodic(clause) and clause.tense != "untensed"
    if (
        habitual
        and not any(other.is_not for other in clause.children[:index])
        and _is_condition(grammar, clause, child)
    ):
        return False
    if label in ("@before", "@after") and child.det == "bare" and is_measure(grammar, clause):
        return False  # "before tax"
    if label in _DOMAINS and is_measure(grammar, clause) and not (child.pos == n.AMOUNT and clause.find(n.OBJECT) < 0):
        return False
    predicate = clause.child(n.PREDICATE)
    if predicate and _completes(grammar, predicate, child, is_episodic(clause)):
        return False
    measured = any(o.pos == n.AMOUNT or o.det[-1:].isdigit() for o in clause.children if o is not child)
    return not _may_restrict(clause, child) or is_episodic(clause) or not (measured or clause.word in grammar.downward)


def _is_duty(clause: Node) -> bool:
    """Whether a clause says what is needed. That holds only for its purpose or place: "must log in to post"."""
    needs = clause.word in ("need", "require") or any(c.word in ("must", "should", "need") for c in clause.children)
    return needs and not any(child.is_not for child in clause.children)


def _is_unfinished(grammar: Grammar, clause: Node, child: Node) -> bool:
    """Whether a duration leaves open that the work was done: "read the book for an hour"."""
    work = clause.child(n.OBJECT) if clause.word in grammar.classes["gradual"] else None
    whole = work is not None and work.det != "bare" and not clause.tense.endswith("progressive")
    return whole and child.label == "@for" and child.pos == n.AMOUNT and child.word.endswith("time")


def _is_condition(grammar: Grammar, clause: Node, phrase: Node) -> bool:
    """Whether a rule may well hold only as the phrase says: "is safe in adults", "may enter with notice"."""
    predicate, label = clause.child(n.PREDICATE), phrase.label
    manner = any(child.label == n.MODIFIER for child in clause.children)  # "grows quickly in shade"
    pointed = any(child.word in ("this", "that") for child in phrase.children)  # "in this season"
    if _is_population(grammar, phrase) or ((manner or pointed) and label not in _GOALS):
        return True
    if label in _CONDITIONAL or clause.word in grammar.downward or (predicate and predicate.pos == n.ADJECTIVE):
        return True
    if clause.word in grammar.classes["granting"]:
        return label not in _GOALS and (label == "@for" or clause.tag == "passive")
    return label in ("@with", "@on") and any(child.word in ("can", "may") for child in clause.children)


def _is_population(grammar: Grammar, phrase: Node) -> bool:
    """As in "cures cancer in mice", whichever word the phrase hangs on."""
    plural = (phrase.label, phrase.det, phrase.tag) == ("@in", "bare", "NNS")
    return plural and not grammar.kinds(phrase.word).isdisjoint(("person", "animal"))


def _completes(grammar: Grammar, predicate: Node, child: Node, episodic: bool) -> bool:
    """Whether the predicate means something else without the phrase: "toxic to dogs", "two metres long"."""
    negative = predicate.word in grammar.downward or predicate.word in grammar.classes["negative predicate"]
    if negative or predicate.det == "most" or hedge(grammar, predicate):
        return True
    measure = child.label == "@" and child.pos == n.AMOUNT
    return predicate.pos == n.ADJECTIVE and (
        measure or child.label == "@for" or (child.label in _COMPLEMENTS and not episodic)
    )


def _may_restrict(clause: Node, child: Node) -> bool:
    """Whether the phrase could be a condition on a rule, or the domain of a quantifier."""
    if child.label[0] != "@" or child.label in _GOALS:
        return False
    if (is_episodic(clause) and clause.word != "be") or clause.tense == "untensed":
        return child.label in _DOMAINS and any(other.det in n.PROPORTIONAL for other in clause.children)
    return True


def _is_idiom(grammar: Grammar, clause: Node, label: str) -> bool:
    """Whether the verb and the preposition mean something else together: "came across", "ran out of"."""
    preposition = label[1:].partition(" ")[0]
    phrase = f"{clause.word} {preposition}"
    if preposition in ("in", "on", "at", "to") or clause.find(n.OBJECT) >= 0 or not grammar.lexicon.has(phrase, n.VERB):
        return False
    link = grammar.lexicon.relate(phrase, clause.word, n.VERB)
    return link is None or link.relation not in ("forward", "equivalent")
