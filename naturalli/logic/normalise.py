"""From a dependency tree to its normal form: passives, *there is*, contractions and case no longer differ."""

from collections.abc import Container

from naturalli.logic import node as n
from naturalli.logic.draft import Draft
from naturalli.logic.grammar import Grammar
from naturalli.logic.lists import group_word, joiner
from naturalli.logic.node import Node
from naturalli.logic.phrases import Phrases
from naturalli.logic.readings import Parts, as_predicate, generic, settle
from naturalli.logic.restate import restate, unfold
from naturalli.logic.tense import read_tense
from naturalli.syntax.tree import Tree

_OF_THE_CLAUSE = frozenset(
    {"nsubj", "csubj", "cop", "aux", "mark", "advcl", "obl", "expl", "parataxis", "discourse", "ccomp", "xcomp", "obj"}
)
_GOVERNED = frozenset({("help", "to"), ("allow", "to"), ("enable", "to"), ("cause", "to"), ("succeed", "in")})
"""Verbs and markers whose clause is a complement, whatever the parser calls it."""
_RECURRING = {"annually": "year", "yearly": "year", "monthly": "month", "weekly": "week", "daily": "day"}
_FINITE = ("root", "advcl", "conj", "ccomp")
_CONDITIONS = frozenset({"#if", "#unless", "#when", "#whenever", "#once", "#until"})


def normalise(tree: Tree, grammar: Grammar) -> Node:
    """The sentence as one clause; what its appositions state is conjoined with it."""
    reader = _Clauses(Draft(tree, grammar))
    root = reader.draft.root
    if "?" in tree.text and (tree.text.rstrip("\"'”’) ").endswith("?") or '"' not in reader.draft.lower):
        return reader.verbatim(root, "")
    main = reader.clause(root, "", False) if reader.is_clause(root) else reader.fragment(root)
    if not reader.asides:
        return main
    return Node(
        "", n.AND, n.AND, tense=n.JOINED, children=tuple(c.but(label=n.CONJUNCT) for c in (main, *reader.asides))
    )


class _Clauses(Phrases):
    def is_clause(self, index: int) -> bool:
        draft = self.draft
        return draft.words[index].upos in ("VERB", "AUX") or bool(draft.having(index, "nsubj", "csubj", "cop", "aux"))

    def fragment(self, index: int) -> Node:
        """A noun phrase that stands as a sentence, as captions do: "A dog running on the beach"."""
        negated, phrase = self.argument(index, n.SUBJECT, False)
        unfolded = unfold(phrase, "progressive") if phrase.det != "bare" or phrase.tag == "NNS" else None
        if unfolded is None or unfolded.tag != "VBG":
            described = (phrase.children[0] if phrase.pos == n.AND else phrase).det in ("a", "several")
            if negated or not described:
                return self.verbatim(index, "")
            return Node("", n.CAPTION, n.VERB, tense="progressive", children=(phrase,))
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
            subject = min(draft.having(head, "nsubj"), default=0) if place == 0 else 0
            outer += [c for c in clause.children if self._is_frame(c) and _position(c) < subject]
            clauses[place] = clause.but(children=tuple(c for c in clause.children if c not in outer))
            shared += outer
        whole = self._coordination([group[0] for group in groups], label, shared, clauses)
        # "Move and I shoot" and "Should it rain, we stay" are conditionals, and "A if B and C" may be one.
        open_ended = any(
            child.label in _CONDITIONS and _position(child) > group[0]
            for group, clause in zip(groups[:-1], clauses, strict=False)
            for child in clause.children
        )
        if open_ended or (not label and (index == 0 or draft.lower[0] in ("should", "had", "were"))):
            return Node(label, whole.word + ",", n.GROUP, tense=n.JOINED, children=whole.children)
        return whole

    def _is_frame(self, child: Node) -> bool:
        """Whether a phrase before the subject hedges all that follows, as "perhaps" and "according to Ann" do."""
        hedges = child.label == n.OPERATOR and not child.is_not and child.word != "only"
        return hedges or (child.label[0] == "@" and self.grammar.marker(child.label).drops == "no")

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
        kind, negated = joiner(self.draft, heads)
        children = (*shared, *[n.NOT] * negated, *(clause.but(label=n.CONJUNCT) for clause in clauses))
        return Node(label, group_word(self.draft, heads[1:], kind), kind, tense=n.JOINED, children=children)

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
            return restate(node, bool(draft.having(members[0], "expl")) and draft.lemma[members[0]] == "be")
        licensed = licensed or any(child.is_not for child in first.subject + first.operators)
        runs = [[(members[0], first)]]
        for member in members[1:]:
            alike = draft.tag[member] not in ("VBZ", "VBD") or draft.tag[member] == draft.tag[runs[-1][0][0]]
            bare = alike and not draft.having(member, "aux", "cop")
            parts = self._parts(member, licensed, skip, runs[-1][0][1] if bare else None)
            contrast = any(draft.lower[cc] in ("but", "yet") for cc in draft.having(member, "cc"))
            if bare and runs[-1][0][1].operators and not contrast and not parts.operators:
                runs[-1].append((member, parts))
            else:
                runs.append([(member, parts)])
        last = runs[-1][-1][1]
        trailing = [child for child in last.front + last.rest if child.label in _CONDITIONS]
        last.front, last.rest = ([c for c in group if c not in trailing] for group in (last.front, last.rest))
        if joiner(self.draft, members)[0] == n.OR:
            # "Cannot grow or make seeds without light" leaves open that it grows.
            objects = [] if first.rest else [child for child in last.rest if child.label == n.OBJECT]
            first.rest += objects + [child for child in last.rest if child.label[1:] == "without"]
        shared = [
            *first.front,
            *trailing,
            *(c if c.label == n.OPERATOR else c.but(label=n.TOPIC) for c in first.subject),
        ]
        first.front = []
        if len(runs) == 1:
            return self._run(runs[0], label, shared)
        clauses = [self._run(run, n.CONJUNCT, [n.gap(n.TOPIC)]) for run in runs]
        return self._coordination([run[0][0] for run in runs], label, shared, clauses)

    def _run(self, run: list[tuple[int, Parts]], label: str, shared: list[Node]) -> Node:
        """Predicates under the first one's negation and modal: "cannot sing or dance"."""
        first = run[0][1]
        if len(run) == 1:
            return first.join(label, *first.front, n.gap(first.role), *first.operators, *first.rest)
        clauses = [parts.join(n.CONJUNCT, *parts.front, n.gap(parts.role), *parts.rest) for _, parts in run]
        return self._coordination([head for head, _ in run], label, shared + first.operators, clauses)

    def _add_gap(self, index: int, parts: Parts) -> None:
        """Give a relative clause with no pronoun its missing object: "the mouse the cat ate"."""
        children = parts.front + parts.subject + parts.rest
        if not any(node.pos == n.GAP for child in children for node in child.walk()):
            parts.rest.append(n.gap(n.OBJECT if all(c.label != n.OBJECT for c in children) else "@"))

    def _parts(self, index: int, licensed: bool, skip: frozenset[int], leader: Parts | None) -> Parts:
        draft = self.draft
        kids = [child for child in draft.children[index] if child not in skip]
        copular = bool(draft.having(index, "cop")) or (leader is not None and draft.words[index].upos == "ADJ")
        outer = [child for child in kids if not copular or self._of_the_clause(child, index)]
        tense, passive = read_tense(draft, index, leader.head if leader else None)
        parts = Parts(self._verb(index, copular, tense, passive))
        if passive or parts.head.tag == n.MIDDLE:
            parts.role = "@to" if draft.having(index, "obj") else n.OBJECT
        subjects = [child for child in outer if draft.role(child) in ("nsubj", "csubj")]
        existential = bool(draft.having(index, "expl")) and draft.lemma[index] == "be"
        negative = licensed or existential or any(draft.lemma[c] in ("not", "never") and c < index for c in outer)
        for child in outer:
            if child in subjects[-1:]:
                parts.subject = self._subject(child, parts.role, licensed or existential)
                parts.subject[-1] = _cardinal(parts.subject[-1]) if existential else parts.subject[-1]
                negative = negative or parts.subject[0].is_not
            elif draft.role(child) in ("aux", "cop", "advmod") and (operators := self._operators(child)):
                (parts.front if subjects and child < subjects[-1] else parts.operators).extend(operators)
            else:
                free = any(operator.word in ("can", "may", "would") for operator in parts.operators)
                free = free or (tense in ("present", "future") and self._is_affirmed(index))
                nodes = self._dependents(child, index, negative or not free, parts)
                early = any(child < other and (other in subjects or draft.lemma[other] == "not") for other in outer)
                if nodes and (early or nodes[-1].word in self.grammar.classes["comment adverb"]):
                    nodes[-1] = _commenting(nodes[-1])
                fronted = nodes and nodes[-1].label in _CONDITIONS and (child < index or nodes[-1].label == n.CONDITION)
                (parts.front if fronted else parts.rest).extend(nodes)
        if copular:
            marker = self.preposition(index)
            label = n.PREDICATE if marker == "@" else marker
            predicate = self._scoped(*self.argument(index, label, True, skip | frozenset(outer)))
            parts.rest[:0] = [as_predicate(node) for node in predicate]
        perceived = draft.role(index) in ("ccomp", "xcomp") and "object-bare" in self._frames(draft.head[index])
        opener = self.subordinator(index) if index != draft.root else ""
        either = opener.startswith("when") and any(child.pos == n.OR for child in parts.subject)
        supposed = either or (opener == "if" and not copular)
        settle(self.grammar, parts, existential or perceived or supposed, alone=len(skip) == 1, affirmed=not negative)
        return parts

    def _is_affirmed(self, index: int) -> bool:
        """Whether a clause is the main one, with no word before its verb that could make *any* mean *some*."""
        draft = self.draft
        if index != draft.root or "any" not in draft.lower or draft.lemma[index] in self.grammar.downward:
            return False
        quantified = any(q.det not in ("a", "the") and q.at[0] < index for q in draft.quantifiers.values())
        return not quantified and not any(map(self.is_operator, range(index)))

    def _frames(self, verb: int) -> Container[str]:
        return self.grammar.embeddings.get(self.draft.lemma[verb], ())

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
        for child in draft.having(index, "obl") if not (particles or passive or draft.having(index, "obj")) else ():
            for case in draft.having(child, "case"):
                if case == index + 1 and f"{draft.lemma[index]} {draft.lower[case]}" in self.grammar.classes["phrasal"]:
                    draft.children[child].remove(case)
                    draft.rel[child] = "obj"
                    particles.append(case)
        tail = "".join(f" {draft.lower[particle]}" for particle in particles)
        lemma = draft.lemma[index].removesuffix("ing") if draft.tag[index] == "NN" else draft.lemma[index]
        tag = "passive" if passive else draft.tag[index]
        if lemma + tail in self.grammar.classes["ergative"] and tag not in ("passive", "VBG"):
            alone = draft.role(index) in _FINITE and not draft.having(index, "obj", "ccomp", "xcomp")
            tag = n.MIDDLE if alone and draft.having(index, "nsubj") else tag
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
            found, node = [node.children[place].but(det=node.label)], node.splice(place)
        if negated:
            name = {"some": "no", "a lot of": "few", "either": "neither"}.get(node.det, "not")
            found.append(Node(n.OPERATOR, "not", n.OPERATOR, form=name))
        return [*found, node]

    def _operators(self, index: int) -> list[Node]:
        """The negation, modal or adverb of scope that a word stands for, if any."""
        draft = self.draft
        if not self.is_operator(index):
            return []
        lemma = draft.lemma[index]
        name = self.grammar.operator_words.get(lemma, draft.phrase(index))
        if lemma == "no longer":
            return [Node("#comment", "any longer", n.ADVERB), n.NOT]
        below = tuple(self.verbatim(c) for c in draft.children[index] if draft.rel[c] != "fixed")
        negation = Node(n.OPERATOR, "not", n.OPERATOR, form=lemma, at=(index,))
        if name.partition(" ")[0] == "not" and not below:
            return [negation] + [Node(n.OPERATOR, word, n.OPERATOR) for word in name.split()[1:]]
        if below:
            return [Node(n.OPERATOR, f"so {name}", n.OPERATOR, children=below, form=name, at=(index,))]
        return [Node(n.OPERATOR, name, n.OPERATOR, at=(index,))]

    def _dependents(self, child: int, index: int, licensed: bool, parts: Parts) -> list[Node]:
        """What one dependent of a clause adds to it."""
        draft, role, rel = self.draft, self.draft.role(child), self.draft.rel[child]
        if role == "mark" and draft.rel[index] in ("root", "conj") and self._unannounced(index):
            return [self.word(child, n.OPERATOR, n.OPERATOR)]
        if role in ("obl", "nmod", "cc") and self._is_gapped(child, index):
            return [self.verbatim(child)]
        if role in ("aux", "cop", "mark", "cc", "expl") or rel == "compound:prt":
            return []
        if role in ("ccomp", "obj") and draft.is_quoted(child):
            return [self.verbatim(child, n.COMPLEMENT if role == "ccomp" else n.OBJECT)]
        if (
            draft.lower[child] in ("all", "each", "both")
            and not draft.children[child]
            and parts.subject
            and child < index
        ):
            if parts.subject[-1].det in ("the", "bare"):
                parts.subject[-1] = parts.subject[-1].but(det="every")
                return []
            return [self.word(child, n.MODIFIER, n.ADVERB)]
        if role in ("obj", "iobj", "obl", "nmod") and not draft.having(child, "cop"):
            label = {"obj": n.OBJECT, "iobj": "@to", "obl:agent": n.SUBJECT}.get(rel) or self.preposition(child)
            if label == "@as" and any(draft.lower[c] == "as" for c in draft.having(index, "advmod")):
                label = "@than"
            if label == "@without":
                return [self.phrase(child, label, True)]
            negated, node = self.argument(child, label, licensed and label != "@than")
            if label == "@than":  # "taller than Ann or Bo" is taller than both
                node = generic(Node(label, n.AND, n.AND, children=node.children) if node.pos == n.OR else node)
            return self._scoped(negated, _cardinal(node))
        if role == "advmod":
            return self._adverb(child, index, licensed)
        if role == "xcomp" and not self.is_clause(child):
            return [as_predicate(node) for node in self._scoped(*self.argument(child, n.PREDICATE, licensed))]
        if role in ("ccomp", "xcomp", "advcl"):
            marker = self.subordinator(child)
            if role == "advcl" and not marker:
                infinitive = any(draft.lower[mark] == "to" for mark in draft.having(child, "mark"))
                marker = "to" if infinitive else "participle" if draft.tag[child] in ("VBG", "VBN") else "that"
            purpose = marker == "to" and draft.lemma[index] in ("use", "need", "require") and child > index
            if purpose or (draft.lemma[index], marker) in _GOVERNED:
                marker = ""
            label = f"#{marker}" if marker else n.COMPLEMENT
            node = self.clause(child, label, licensed and role != "advcl" or label in (*_CONDITIONS, "#without"))
            return [node.insert(0, n.NOT).but(label=n.CONDITION) if label == "#unless" else node]
        return [self.verbatim(child)]

    def _is_gapped(self, child: int, verb: int) -> bool:
        """Whether an *and* after the verb joins nothing, as the parser leaves "runs daily in May and not in June"."""
        draft = self.draft
        joiners = [child] if draft.role(child) == "cc" else [c for c in draft.having(child, "cc") if c < child]
        return any(draft.rel[c] == "cc" and c > verb for c in joiners) and not draft.having(child, "conj")

    def _unannounced(self, index: int) -> bool:
        """Whether a clause has a subordinator that no label records, as in "If it rains." or "A, and only if B"."""
        above = self.subordinator(self.draft.head[index]) if self.draft.rel[index] == "conj" else ""
        return self.subordinator(index) not in ("", above)

    def _adverb(self, child: int, index: int, licensed: bool) -> list[Node]:
        draft = self.draft
        if child in draft.quantifiers:
            return self._scoped(*self.argument(child, "@in", licensed))
        if draft.tag[child] == "WRB" and child > index:
            return [self.verbatim(child)]  # "knows why"
        if draft.tag[child] == "WRB":
            return [n.gap("@" + draft.lower[child])] if draft.rel[index] == "acl:relcl" else []
        if draft.lower[child] == "neither":
            return []
        if draft.lower[child] in _RECURRING and not draft.children[child] and not draft.having(index, "obl"):
            return [Node("@", _RECURRING[draft.lower[child]], n.NOUN, "every", tag="NN", at=(child,))]
        if draft.tag[child] == "IN" and not draft.children[child] and draft.rel[index] == "acl:relcl":
            return [n.gap("@" + draft.lower[child])]
        return [self.phrase(child, n.MODIFIER, licensed)]


def _commenting(node: Node) -> Node:
    """A dependent that is about the whole statement, as "again" is, or "sadly" and "without water" at the front."""
    plain = node.label == n.MODIFIER and node.pos == n.ADVERB and not node.children
    return node.but(label="#comment" if plain else {"#to": "#in order", "@without": "@lacking"}.get(node.label))


def _cardinal(node: Node) -> Node:
    """Outside the subject, *many* counts heads and is no proportion."""
    return node.but(det="a lot of") if node.det == "many" else node


def _position(node: Node) -> int:
    return next((place for below in node.walk() for place in below.at), 0)
