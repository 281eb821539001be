"""Edits between everyday ways to say one thing: "is required to" and "must", "costs" and "the price is"."""

from naturalli.logic import node as n
from naturalli.logic.edits import Edit, Rewrites
from naturalli.logic.grammar import Grammar
from naturalli.logic.instances import is_individual
from naturalli.logic.node import Node
from naturalli.logic.relations import Rel
from naturalli.logic.scope import places

MODALS = {"require": "must", "oblige": "must", "allow": "may", "permit": "may"}
_MEANS = '"with" gives the means'
_USED = Node("", "use", n.VERB, form="used", tag="passive")


def modal(grammar: Grammar, node: Node) -> Rewrites:
    """ "Guests are allowed to smoke" ≡ "guests may smoke"."""
    word = MODALS.get(node.word) if node.tag == "passive" and node.tense == "present" else None
    *before, action = node.children or (node,)
    people = [child for child in before if not child.is_not]
    if not word or action.label != n.COMPLEMENT or action.tense != "infinitive" or len(people) != 1:
        return
    role = next((child for child in action.children if child.pos == n.GAP), None)
    if role is None or people[0].label != n.OBJECT or not grammar.acts(people[0]):
        return
    if word == "may" and action.word in grammar.classes["undergoing"]:
        return  # "may feel dizzy" gives no leave
    front = [child if child.is_not else child.but(label=role.label) for child in before]
    wordings = [[*front, _operator(word)]]
    if word == "may" and len(front) == 2 and (front[1].is_not or people[0].det in ("", "the", "generic")):
        wordings = [[people[0].but(label=role.label), _operator(own), n.NOT] for own in ("may", "must")]
    rest = [child for child in action.children if child is not role]
    edit = Edit("modal", Rel.EQUIVALENT, node.but(children=()), _operator(word), assumption="the modal states a rule")
    for wording in wordings:
        yield action.but(label=node.label, tense="present", children=(*wording, *rest)), edit


def _operator(word: str) -> Node:
    return Node(n.OPERATOR, word, n.OPERATOR)


def measure(grammar: Grammar, node: Node) -> Rewrites:
    """ "The tower is 30 m tall" and "the tower has a height of 30 m" ≡ "the height of the tower is 30 m"."""
    subject, *rest = node.children or (node,)
    shape = tuple(child.label for child in rest)
    if subject.label != n.SUBJECT or not (is_individual(subject) or subject.det == "generic"):
        return
    name, amount = None, None
    if node.word == "be" and shape == (n.PREDICATE, "@") and not (rest[0].det or rest[0].children):
        name, amount = grammar.dimensions.get(rest[0].word), rest[1]
    elif shape == (n.OBJECT,) and node.word == "have" and rest[0].det == "a" and len(rest[0].children) == 1:
        name, amount = rest[0].word, rest[0].child("@of")
    elif shape == (n.OBJECT,) and node.word in grammar.dimensions:
        name, amount = grammar.dimensions[node.word], rest[0]
    if name and amount and amount.pos == n.AMOUNT:
        quantity = Node(
            "", name, n.NOUN, "the", children=(subject.but(label="@of", det=subject.det.replace("generic", "bare")),)
        )
        yield (
            n.copula(quantity, amount.but(label=""), node.tense).but(label=node.label),
            Edit("measure", Rel.EQUIVALENT, None, None),
        )


def doer(grammar: Grammar, node: Node) -> Rewrites:
    """ "Ada is the author of the novel" ≡ "Ada wrote the novel"."""
    if node.word != "be" or [child.label for child in node.children] != [n.SUBJECT, n.PREDICATE]:
        return
    subject, noun = node.children
    work = noun.child("@of") if noun.word in grammar.doers and len(noun.children) == 1 else None
    if work and is_individual(subject) and (is_individual(work) or work.det.isdigit()):
        verb = Node(node.label, grammar.doers[noun.word], n.VERB, tense="past")
        whole = verb.but(children=(subject, work.but(label=n.OBJECT)))
        yield whole, Edit("derived form", Rel.EQUIVALENT, noun, verb, assumption=f"a {noun.word} is named for the deed")


def instrument(grammar: Grammar, node: Node) -> Rewrites:
    """ "Uses gills to breathe" and "breathes with gills", each for the other where the thing is a tool or an organ."""
    if node.word == "use" and node.tag != "passive":
        tool, purpose = node.child(n.OBJECT), node.child(n.COMPLEMENT)
        if tool is None or purpose is None or purpose.tense != "infinitive" or len(node.children) != 3:
            return
        subject, signature = node.children[0], places(grammar, node)[-1]
        yield node.splice(node.find(n.COMPLEMENT)), Edit("deletion", Rel.FORWARD, purpose, None, signature)
        done = n.fill(purpose, subject) if purpose.child(n.SUBJECT) and subject.label == n.SUBJECT else None
        if done and _is_tool(grammar, tool) and not any(child.label == n.OPERATOR for child in done.children):
            whole = done.insert(len(done.children), tool.but(label="@with")).but(label=node.label, tense=node.tense)
            yield whole, Edit("instrument", Rel.EQUIVALENT, tool, tool.but(label="@with"), assumption=_MEANS)


def purpose(grammar: Grammar, node: Node) -> Rewrites:
    """ "A saw is used for cutting" ≡ "a saw is used to cut" ⊑ "a saw can cut", as does "is useful for cutting"."""
    if node.word not in ("use", "be") or node.tense != "present" or len(node.children) < 2:
        return
    tool, *between, action = node.children
    if action.label not in ("#for", n.COMPLEMENT) or not action.children or action.children[0].pos != n.GAP:
        return
    wording = [child.word for child in between if child.word != "can" or child.label != n.OPERATOR]
    useful = node.word == "be" and action.label == "#for" and wording in (["useful"], ["helpful"])
    if not (useful or (node.word == "use" and node.tag == "passive" and not wording)) or not tool.is_argument:
        return
    assumption, done = "the clause gives the thing's use", action.but(label=n.COMPLEMENT, tense="infinitive")
    if useful and not any(child.children or child.det for child in between):
        whole = Node(node.label, "use", n.VERB, "", "present", (tool.but(label=n.OBJECT), _operator("can"), done))
        yield whole.worded_as(_USED), Edit("purpose", Rel.FORWARD, node.but(children=()), _USED, assumption=assumption)
    elif action.label == "#for" and not useful:
        yield node.splice(len(between) + 1, done), Edit("purpose", Rel.EQUIVALENT, action, done, assumption=assumption)
    elif not useful and action.tense == "infinitive" and _is_tool(grammar, tool) and action.find(n.OPERATOR) < 0:
        children = (tool.but(label=n.SUBJECT), _operator("can"), *action.children[1:])
        whole = action.but(label=node.label, tense="present", children=children)
        yield whole, Edit("purpose", Rel.FORWARD, node.but(children=()), _operator("can"), assumption=assumption)


def state(grammar: Grammar, node: Node) -> Rewrites:
    """A bare passive as the adjective that its participle is: "is inherited", as in "an inherited trait"."""
    bare = node.tag == "passive" and node.tense == "present" and [child.label for child in node.children] == [n.OBJECT]
    if bare and node.form in (f"{node.word}d", f"{node.word}ed"):
        quality = Node("", node.form, n.ADJECTIVE)
        edit = Edit(
            "quality", Rel.EQUIVALENT, node.but(children=()), quality, assumption="the participle names a state"
        )
        yield n.copula(node.children[0], quality).but(label=node.label), edit


def _is_tool(grammar: Grammar, thing: Node) -> bool:
    plain = thing.pos == n.NOUN and thing.det in ("the", "generic", *n.EXISTENTIAL)
    return plain and not grammar.lexicon.ancestors(thing.word, n.NOUN).isdisjoint(("body part", "device", "implement"))


PARAPHRASES = (modal, measure, doer, instrument, purpose, state)
