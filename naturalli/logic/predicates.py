"""The simpler sentences that a predicate noun states of its subject."""

from naturalli.logic import node as n
from naturalli.logic.deletion import EACH
from naturalli.logic.edits import Edit, Rewrites
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.relations import Rel
from naturalli.logic.restate import tensed
from naturalli.logic.scope import hedge, operator_scope
from naturalli.logic.signature import UP


def definition(grammar: Grammar, node: Node) -> Rewrites:
    """What a predicate noun's relative clause says of the subject: "a bat is a mammal that flies" ⊑ "a bat flies"."""
    if node.word != "be" or len(node.children) != 2 or node.tense != "present":
        return
    subject, predicate = node.children
    if (subject.label, predicate.label) != (n.SUBJECT, n.PREDICATE) or predicate.det not in ("a", "the"):
        return
    if hedge(grammar, predicate) or operator_scope(grammar, subject).direction != UP:
        return
    for child in predicate.children:
        if child.label != n.RELATIVE or child.tense == "infinitive":
            continue
        # "Grain is the food that birds eat" does not say so of each kind of bird.
        some = tuple(part.but(det="bare") if part.det == "generic" else part for part in child.children)
        clause = child.but(children=some) if predicate.det == "the" else child
        if filled := n.fill(clause, subject):
            whole = tensed(filled, "present").but(label=node.label)
            if whole.tense != "progressive":
                yield whole, Edit("relative clause", Rel.FORWARD, predicate, child)


def agent(grammar: Grammar, node: Node) -> Rewrites:
    """A noun derived from a verb: "is a good conductor of heat" ⊑ "conducts heat"."""
    index = node.find(n.PREDICATE) if node.word == "be" and len(node.children) == 2 else -1
    noun = node.children[index] if index > 0 else node
    thing = noun.child("@of") if noun.det in ("a", "the") and noun.word.endswith(("er", "or", "cause")) else None
    if thing is None or any(c is not thing and c.word not in grammar.classes["praise"] for c in noun.children):
        return
    bare = all(part.det == "bare" for part in (thing.children if thing.pos == n.AND else (thing,)))
    for word, pos in grammar.lexicon.derived(noun.word, n.NOUN) if bare else ():
        if pos == n.VERB and (word != noun.word or word == "cause") and word.startswith(noun.word[:-3]):
            whole = node.splice(index, thing.but(label=n.OBJECT)).worded_as(verb := Node("", word, n.VERB))
            yield (
                whole,
                Edit("derived form", Rel.FORWARD, noun, verb, assumption=f"a {noun.word} is named for its work"),
            )


def having(grammar: Grammar, node: Node) -> Rewrites:
    """ "A snail is an animal with a shell" ⊑ "a snail has a shell", and the denial for *without*."""
    if node.word != "be" or node.tense != "present" or len(node.children) not in (2, 3):
        return
    subject, noun, *rest = node.children
    if (subject.label, noun.label, noun.det) != (n.SUBJECT, n.PREDICATE, "a") or hedge(grammar, noun):
        return
    phrases = [child for child in (*noun.children, *rest) if child.label in ("@with", "@without")]
    if not phrases or not set(rest) <= set(phrases) or operator_scope(grammar, subject).direction != UP:
        return
    if grammar.acts(noun) or grammar.kinds(noun.word).isdisjoint(("organism", "artifact", "body part", "cell")):
        return  # "is a lawyer with Acme", "is a problem with old cars"
    for phrase in phrases:
        thing = phrase.children[0] if phrase.pos in n.COORDINATIONS else phrase
        kinds = grammar.kinds(thing.word)
        bodily = "organism" in grammar.kinds(noun.word) or not kinds.isdisjoint(("body part", "organelle"))
        fitted = phrase.label == "@with" and "artifact" in kinds  # not "is a paperweight without fuel"
        if thing.pos == n.NOUN and "organism" not in kinds and (bodily or fitted):
            had = (*[n.NOT] * (phrase.label == "@without"), phrase.but(label=n.OBJECT))
            whole = node.but(children=(subject, *had)).worded_as(verb := Node("", "have", n.VERB))
            yield whole, Edit("possession", Rel.FORWARD, phrase, verb, assumption="the phrase tells what it has")


def member(grammar: Grammar, node: Node) -> Rewrites:
    """ "Ice and steam are the other forms of water", or the other way round, ⊑ "ice is a form of water"."""
    if node.word != "be" or [child.label for child in node.children] != [n.SUBJECT, n.PREDICATE]:
        return
    for listed, noun in (node.children, node.children[::-1]):
        classed = noun.det == "the" or (noun.det == "a" and listed.pos == n.AND and listed.label == n.SUBJECT)
        if listed.word != n.AND or not classed or noun.tag != "NNS" or node.tense != "present":
            continue
        counts = [child for child in noun.children if (child.label, child.word) == (n.MODIFIER, "number")]
        ranks = [child for child in noun.children if child.det == "most" or child.word in ("only", "other", "main")]
        plain = noun.but(det="a", children=tuple(child for child in noun.children if child not in counts + ranks))
        made_of = any(not grammar.kinds(part.word).isdisjoint(("material", "metal")) for part in listed.children)
        role = noun.word in grammar.classes["kind of"] or (noun.word in grammar.classes["member noun"] and not made_of)
        counted = any(count.det == str(len(listed.children)) for count in counts)
        if hedge(grammar, plain) or not (listed.label == n.SUBJECT or role or counted):
            continue  # "the walls are brick and stone"
        for part in listed.children:
            if part.pos in (n.NOUN, n.NAME) and part.det in ("", "the", "generic", "a") and part.find(n.OPERATOR) < 0:
                whole = n.copula(part.but(det="generic") if part.det == "a" else part, plain).but(label=node.label)
                yield whole, Edit("conjunct", Rel.FORWARD, listed, part, assumption=EACH)
