"""From a dependency tree to its normal form: passives, *there is*, contractions and case no longer differ."""

from dataclasses import dataclass, field

from naturalli.logic import node as n
from naturalli.logic.draft import Draft
from naturalli.logic.grammar import Grammar
from naturalli.logic.node import Node
from naturalli.logic.phrases import Phrases
from naturalli.logic.tense import read_tense
from naturalli.syntax.tree import Tree

JOINED = "joined"
_OF_THE_CLAUSE = frozenset(
    {"nsubj", "csubj", "cop", "aux", "mark", "advcl", "obl", "expl", "parataxis", "discourse", "ccomp", "xcomp", "obj"}
)
_CONDITIONS = frozenset({"#if", "#unless", "#when", "#whenever", "#once", "#until"})
_FINITE = ("VBZ", "VBD", "VBP")


def normalise(tree: Tree, grammar: Grammar) -> Node:
    """The sentence as one clause; what its appositions state is conjoined with it."""
    reader = _Clauses(Draft(tree, grammar))
    root = reader.draft.root
    if tree.text.rstrip("\"'”’) ").endswith("?"):
        return reader.verbatim(root, "")
    main = reader.clause(root, "", False) if reader.is_clause(root) else reader.fragment(root)
    if not reader.asides:
        return main
    return Node("", n.AND, n.AND, tense=JOINED, children=tuple(c.but(label=n.CONJUNCT) for c in (main, *reader.asides)))


@dataclass
class _Parts:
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


class _Clauses(Phrases):
    def is_clause(self, index: int) -> bool:
        draft = self.draft
        return draft.words[index].upos in ("VERB", "AUX") or bool(draft.having(index, "nsubj", "csubj", "cop", "aux"))

    def fragment(self, index: int) -> Node:
        """A noun phrase that stands as a sentence, as captions do: "A dog running on the beach"."""
        negated, phrase = self.argument(index, n.SUBJECT, False)
        unfolded = _unfold(phrase, "progressive") if phrase.det != "bare" or phrase.tag == "NNS" else None
        if unfolded is None or unfolded.tag != "VBG":
            return self.verbatim(index, "")
        return unfolded.insert(0, n.NOT) if negated else unfolded

    def clause(self, index: int, label: str, licensed: bool) -> Node:
        draft = self.draft
        members = self._predicates(index)
        groups: list[list[int]] = []
        for member in members:
            if not groups or draft.having(member, "nsubj", "csubj", "expl"):
                groups.append([])
            groups[-1].append(member)
        skip = frozenset(members)
        if len(groups) == 1:
            return self._predication(members, label, licensed, skip)
        clauses = [self._predication(group, n.CONJUNCT, licensed, skip) for group in groups]
        shared: list[Node] = []
        for place in (0, len(clauses) - 1):
            clause, head = clauses[place], groups[place][0]
            outer = [c for c in clause.children if c.label in _CONDITIONS and (_position(c) < head) == (place == 0)]
            clauses[place] = clause.but(children=tuple(c for c in clause.children if c not in outer))
            shared += outer
        return self._coordination([group[0] for group in groups], label, shared, clauses)

    def _predicates(self, index: int) -> list[int]:
        """A clause's head and the predicates conjoined with it, but not the conjuncts in "is large and grey"."""
        draft, found = self.draft, [index]
        for member in found:
            copular = bool(draft.having(member, "cop"))
            for child in draft.children[member]:
                spliced = draft.rel[child] == "parataxis" and draft.lower[draft.start(child) - 1] == ";"
                if spliced or (draft.rel[child] == "conj" and (not copular or self.is_clause(child))):
                    found.append(child)
        return sorted(found)

    def _coordination(self, heads: list[int], label: str, shared: list[Node], clauses: list[Node]) -> Node:
        kind, negated = self.joiner(heads)
        children = (*shared, *[n.NOT] * negated, *(clause.but(label=n.CONJUNCT) for clause in clauses))
        return Node(label, self.group_word(heads[1:], kind), kind, tense=JOINED, children=children)

    def _predication(self, members: list[int], label: str, licensed: bool, skip: frozenset[int]) -> Node:
        """One subject and the predicates that share it."""
        draft = self.draft
        first = self._parts(members[0], licensed, skip, None)
        embedded = draft.rel[members[0]] != "root" and label != n.CONJUNCT
        if not first.subject and embedded:
            first.subject = [n.gap(first.role)]
        elif draft.rel[members[0]] == "acl:relcl":
            self._add_gap(members[0], first)
        if len(members) == 1:
            node = first.join(label, *first.front, *first.subject, *first.operators, *first.rest)
            return _restate(node, bool(draft.having(members[0], "expl")) and draft.lemma[members[0]] == "be")
        licensed = licensed or any(child.is_not for child in first.subject + first.operators)
        runs = [[(members[0], first)]]
        for member in members[1:]:
            bare = not draft.having(member, "aux", "cop") and draft.tag[member] not in _FINITE[:2]
            parts = self._parts(member, licensed, skip, runs[-1][0][1] if bare else None)
            contrast = any(draft.lower[cc] in ("but", "yet") for cc in draft.having(member, "cc"))
            if bare and runs[-1][0][1].operators and not contrast and not parts.operators:
                runs[-1].append((member, parts))
            else:
                runs.append([(member, parts)])
        last = runs[-1][-1][1]
        trailing = [child for child in last.front + last.rest if child.label in _CONDITIONS]
        last.front, last.rest = ([c for c in group if c not in trailing] for group in (last.front, last.rest))
        if not first.rest and self.joiner(members)[0] == n.OR:
            first.rest = [child for child in last.rest if child.label == n.OBJECT]
        shared = [*first.front, *trailing, *(c if c.is_not else c.but(label=n.TOPIC) for c in first.subject)]
        first.front = []
        if len(runs) == 1:
            return self._run(runs[0], label, shared)
        clauses = [self._run(run, n.CONJUNCT, [n.gap(n.TOPIC)]) for run in runs]
        return self._coordination([run[0][0] for run in runs], label, shared, clauses)

    def _run(self, run: list[tuple[int, _Parts]], label: str, shared: list[Node]) -> Node:
        """Predicates under the first one's negation and modal: "cannot sing or dance"."""
        first = run[0][1]
        if len(run) == 1:
            return first.join(label, *first.front, n.gap(first.role), *first.operators, *first.rest)
        clauses = [parts.join(n.CONJUNCT, *parts.front, n.gap(parts.role), *parts.rest) for _, parts in run]
        return self._coordination([head for head, _ in run], label, shared + first.operators, clauses)

    def _add_gap(self, index: int, parts: _Parts) -> None:
        """Give a relative clause with no pronoun its missing object: "the mouse the cat ate"."""
        children = parts.front + parts.subject + parts.rest
        if not any(node.pos == n.GAP for child in children for node in child.walk()):
            parts.rest.append(n.gap(n.OBJECT if all(c.label != n.OBJECT for c in children) else "@"))

    def _parts(self, index: int, licensed: bool, skip: frozenset[int], leader: _Parts | None) -> _Parts:
        draft = self.draft
        kids = [child for child in draft.children[index] if child not in skip]
        copular = bool(draft.having(index, "cop")) or (leader is not None and draft.words[index].upos == "ADJ")
        outer = [child for child in kids if not copular or self._of_the_clause(child, index)]
        tense, passive = read_tense(draft, index, leader.head if leader else None)
        parts = _Parts(self._verb(index, copular, tense, passive))
        if passive:
            parts.role = "@to" if draft.having(index, "obj") else n.OBJECT
        subjects = [child for child in outer if draft.role(child) in ("nsubj", "csubj")]
        existential = bool(draft.having(index, "expl")) and draft.lemma[index] == "be"
        negative = licensed or existential or any(draft.lemma[c] in ("not", "never") and c < index for c in outer)
        for child in outer:
            if child in subjects[-1:]:
                parts.subject = self._subject(child, parts.role, licensed or existential)
                negative = negative or parts.subject[0].is_not
            elif draft.role(child) in ("aux", "cop", "advmod") and (operators := self._operators(child, tense)):
                (parts.front if subjects and child < subjects[-1] else parts.operators).extend(operators)
            else:
                free = any(operator.word in ("can", "may", "would") for operator in parts.operators)
                nodes = self._dependents(child, index, negative or not free, parts)
                fronted = nodes and nodes[-1].label in _CONDITIONS and (child < index or nodes[-1].label == n.CONDITION)
                (parts.front if fronted else parts.rest).extend(nodes)
        if copular:
            marker = self.preposition(index)
            label = n.PREDICATE if marker == "@" else marker
            predicate = self._scoped(*self.argument(index, label, True, skip | frozenset(outer)))
            parts.rest[:0] = [_as_predicate(node) for node in predicate]
        self._settle(parts, existential)
        return parts

    def _of_the_clause(self, child: int, index: int) -> bool:
        """Whether a dependent of a predicate such as "is a dog" belongs to the clause rather than the phrase."""
        draft = self.draft
        if draft.role(child) == "advmod":
            next_to_it = child == index - 1 and draft.words[index].upos in ("ADJ", "ADV")
            return not next_to_it or draft.lemma[child] == "not" or draft.lemma[child] in self.grammar.operator_words
        return draft.role(child) in _OF_THE_CLAUSE or draft.lower[child] in ("all", "each", "both")

    def _verb(self, index: int, copular: bool, tense: str, passive: bool) -> Node:
        draft = self.draft
        if copular:
            return Node("", "be", n.VERB, tense=tense, at=tuple(draft.having(index, "cop", "aux")))
        particles = [child for child in draft.children[index] if draft.rel[child] == "compound:prt"]
        for child in draft.having(index, "obl") if not particles and not draft.having(index, "obj") else ():
            for case in draft.having(child, "case"):
                if case == index + 1 and f"{draft.lemma[index]} {draft.lower[case]}" in self.grammar.classes["phrasal"]:
                    draft.children[child].remove(case)
                    draft.rel[child] = "obj"
                    particles.append(case)
        tail = "".join(f" {draft.lower[particle]}" for particle in particles)
        lemma = draft.lemma[index].removesuffix("ing") if draft.tag[index] == "NN" else draft.lemma[index]
        tag = "passive" if passive else draft.tag[index]
        return Node("", lemma + tail, n.VERB, "", tense, (), draft.lower[index] + tail, tag, (index, *particles))

    def _subject(self, index: int, role: str, licensed: bool) -> list[Node]:
        if self.draft.role(index) == "csubj":
            return [self.clause(index, role, licensed)]
        return self._scoped(*self.argument(index, role, licensed))

    def _scoped(self, negated: bool, node: Node) -> list[Node]:
        """An argument, after the negation and the *only* that it brings with it."""
        found = []
        if (
            node.pos in (n.NOUN, n.NAME)
            and (place := node.find(n.OPERATOR)) >= 0
            and node.children[place].word == "only"
        ):
            found, node = [node.children[place]], node.splice(place)
        if negated:
            name = {"some": "no", "not few": "few", "either": "neither"}.get(node.det, "not")
            found.append(Node(n.OPERATOR, "not", n.OPERATOR, form=name))
        return [*found, node]

    def _operators(self, index: int, tense: str) -> list[Node]:
        """The negation, modal or adverb of scope that a word stands for, if any."""
        draft = self.draft
        if not self.is_operator(index):
            return []
        lemma = draft.lemma[index]
        name = self.grammar.operator_words.get(lemma, draft.phrase(index))
        if name == "not sometimes" and tense != "present":
            name = "not"
        below = tuple(self.verbatim(c) for c in draft.children[index] if draft.rel[c] != "fixed")
        negation = Node(n.OPERATOR, "not", n.OPERATOR, form=lemma, at=(index,))
        if name.partition(" ")[0] == "not" and not below:
            return [negation] + [Node(n.OPERATOR, word, n.OPERATOR) for word in name.split()[1:]]
        if below:
            return [Node(n.OPERATOR, f"so {name}", n.OPERATOR, children=below, form=name, at=(index,))]
        return [Node(n.OPERATOR, name, n.OPERATOR, at=(index,))]

    def _dependents(self, child: int, index: int, licensed: bool, parts: _Parts) -> list[Node]:
        """What one dependent of a clause adds to it."""
        draft, role, rel = self.draft, self.draft.role(child), self.draft.rel[child]
        if role in ("aux", "cop", "mark", "cc", "expl", "case") or rel == "compound:prt":
            return []
        if (
            draft.lower[child] in ("all", "each", "both")
            and not draft.children[child]
            and parts.subject
            and child < index
        ):
            if parts.subject[-1].det in ("the", "bare"):
                parts.subject[-1] = parts.subject[-1].but(det="every")
            return []
        if role in ("obj", "iobj", "obl", "nmod") and not draft.having(child, "cop"):
            label = {"obj": n.OBJECT, "iobj": "@to", "obl:agent": n.SUBJECT}.get(rel) or self.preposition(child)
            if label == "@as" and any(draft.lower[c] == "as" for c in draft.having(index, "advmod")):
                label = "@than"
            if label == "@without":
                return [self.phrase(child, label, True)]
            negated, node = self.argument(child, label, licensed and label != "@than")
            return self._scoped(negated, _generic(node) if label == "@than" else node)
        if role == "advmod":
            return self._adverb(child, index, licensed)
        if role == "xcomp" and not self.is_clause(child):
            return [_as_predicate(node) for node in self._scoped(*self.argument(child, n.PREDICATE, licensed))]
        if role in ("ccomp", "xcomp", "advcl"):
            marker = self.subordinator(child)
            if role == "advcl" and not marker:
                infinitive = any(draft.lower[mark] == "to" for mark in draft.having(child, "mark"))
                marker = "to" if infinitive else "participle" if draft.tag[child] in ("VBG", "VBN") else "that"
            label = f"#{marker}" if marker else n.COMPLEMENT
            node = self.clause(child, label, licensed and role != "advcl" or label in (*_CONDITIONS, "#without"))
            return [node.insert(0, n.NOT).but(label=n.CONDITION) if label == "#unless" else node]
        return [self.verbatim(child)]

    def _adverb(self, child: int, index: int, licensed: bool) -> list[Node]:
        draft = self.draft
        if child in draft.quantifiers:
            return self._scoped(*self.argument(child, "@in", licensed))
        if draft.tag[child] == "WRB":
            return [n.gap("@" + draft.lower[child])] if draft.rel[index] == "acl:relcl" else []
        if draft.lower[child] == "neither":
            return []
        if draft.tag[child] == "IN" and not draft.children[child] and draft.rel[index] == "acl:relcl":
            return [n.gap("@" + draft.lower[child])]
        return [self.phrase(child, n.MODIFIER, licensed)]

    def _settle(self, parts: _Parts, existential: bool) -> None:
        """Decide what the words leave open: the scope of *cannot* and *only*, generics, collective readings."""
        operators, head = parts.operators, parts.head
        for place in range(len(operators) - 1):
            if operators[place].word == "can" and operators[place + 1].is_not:
                operators[place : place + 2] = operators[place + 1], operators[place]
        if head.word == "lack":
            parts.head = Node("", "have", n.VERB, tense=head.tense, at=head.at)
            operators.append(n.NOT)
        if len(parts.rest) > 1 and parts.rest[0].is_not and all(op.word == "can" for op in operators):
            operators.insert(0, parts.rest.pop(0))
        if len(operators) > 1 and operators[0].is_not and operators[1].is_not:
            del operators[:2]
        predicate = next((child for child in parts.rest if child.label == n.PREDICATE), None)
        if parts.subject and not existential:
            subject = parts.subject[-1]
            classifies = head.word == "have" or (predicate is not None and predicate.pos == n.NOUN)
            timeless = head.tense in ("present", "future")
            if timeless and subject.det == "a" and (classifies or any(not op.is_not for op in operators)):
                parts.subject[-1] = subject.but(det="generic")
            elif timeless or (head.tense == "past" and (classifies or predicate or operators)):
                parts.subject[-1] = _generic(subject)
        collective = self.grammar.classes["collective"]
        together = head.word in collective or any(
            child.word in collective
            and child.label in (n.MODIFIER, n.PREDICATE)
            or child.word in ("other", "each other")
            for child in parts.rest
        )
        for group in (parts.subject, parts.rest):
            group[:] = [_grouped(child, together, collective) for child in group]


def _position(node: Node) -> int:
    return next((place for below in node.walk() for place in below.at), 0)


def _generic(node: Node) -> Node:
    """A bare noun read as a kind. "Cats or dogs" then speaks of both."""
    if node.pos in (n.AND, n.OR) and not node.tense:
        return node.but(children=tuple(map(_generic, node.children)))
    return node.but(det="generic") if node.det == "bare" else node


def _as_predicate(node: Node) -> Node:
    """A predicate noun is indefinite alike in "is a dog" and "are dogs"."""
    if node.label != n.PREDICATE and node.label != n.CONJUNCT:
        return node
    if node.pos in n.COORDINATIONS:
        return node.but(children=tuple(map(_as_predicate, node.children)))
    return node.but(det="a") if node.det in n.EXISTENTIAL else node


def _grouped(node: Node, together: bool, collective: frozenset[str]) -> Node:
    """Mark the conjunctions that act as one: under *combine*, *between*, *a mixture of*."""
    if node.tense or not node.children:
        return node
    children = tuple(_grouped(child, node.word in collective, collective) for child in node.children)
    if node.pos == n.AND and (together or node.label[1:] in collective):
        return Node(node.label, n.AND, n.GROUP, children=children)
    return node.but(children=children)


def _restate(clause: Node, existential: bool) -> Node:
    """Put *there is*, *is called* and *it is true that* in the form that their plain counterparts have."""
    if existential:
        return _existential(clause)
    predicate, complement = clause.child(n.PREDICATE), clause.child(n.COMPLEMENT)
    if clause.word == "be" and complement and predicate and predicate.word in ("true", "false", "untrue"):
        others = [child for child in clause.children if child not in (predicate, complement) and child.word != "it"]
        if all(child.is_not for child in others) and not predicate.children:
            negated = (len(others) + (predicate.word != "true")) % 2
            return (complement.insert(0, n.NOT) if negated else complement).but(label=clause.label)
    if clause.tag == "passive" and clause.find(n.SUBJECT) < 0:
        label = {"call": n.PREDICATE, "term": n.PREDICATE, "name": n.PREDICATE, "know": "@as"}.get(clause.word)
        if label and clause.find(label) >= 0 and clause.find(n.OBJECT) >= 0:
            relabel = {n.OBJECT: n.SUBJECT, label: n.PREDICATE}
            children = tuple(_as_predicate(c.but(label=relabel.get(c.label))) for c in clause.children)
            return Node(clause.label, "be", n.VERB, "", clause.tense, children, "called", "called", clause.at)
    return clause


def _existential(clause: Node) -> Node:
    place = clause.find(n.SUBJECT)
    if place < 0:
        return clause
    subject = clause.children[place]
    subject = subject.but(det="some") if subject.det in ("a", "bare") and clause.tense == "present" else subject
    operators = tuple(child for child in clause.splice(place).children if child.label in (n.OPERATOR, n.CONDITION))
    others = tuple(child for child in clause.splice(place).children if child not in operators)
    participles = [c for c in others if c.label in ("#participle", n.COMPLEMENT) and c.tense == "untensed"]
    if participles:
        others = tuple(child for child in others if child not in participles)
        subject = subject.but(children=subject.children + others + tuple(c.but(label=n.RELATIVE) for c in participles))
        others = ()
    if any(child.label[0] == "@" for child in others):
        return clause.but(children=(*operators, subject, *others))
    unfolded = _unfold(subject, clause.tense) or Node("", "exist", n.VERB, tense=clause.tense, children=(subject,))
    return unfolded.but(label=clause.label, children=(*operators, *unfolded.children, *others))


def _unfold(subject: Node, tense: str) -> Node | None:
    """ "Some dog running" as "some dog is running": the phrase's last modifier becomes its predicate."""
    if subject.pos != n.NOUN or not subject.children:
        return None
    last, rest = subject.children[-1], subject.splice(len(subject.children) - 1)
    if last.label == n.RELATIVE and last.tense != "infinitive" and (clause := n.fill(last, rest)):
        return _tensed(clause, tense).but(label="")
    if last.label[0] == "@" and last.label not in ("@of", "@for", "@to"):
        inner = last.children[-1] if last.children else None
        if inner and inner.label == n.RELATIVE and inner.tag == "VBG":
            return _unfold(rest.but(children=(*rest.children, last.splice(len(last.children) - 1), inner)), tense)
        return n.copula(rest, last, tense)
    return None


def _tensed(clause: Node, tense: str) -> Node:
    if clause.tense == JOINED:
        return clause.but(children=tuple(_tensed(c, tense) if c.label == n.CONJUNCT else c for c in clause.children))
    if clause.tense != "untensed":
        return clause
    if clause.tag != "VBG":
        return clause.but(tense=tense)
    return clause.but(tense="past progressive" if tense == "past" else "progressive")
