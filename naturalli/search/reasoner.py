"""Proves and refutes one claim from a handful of sentences, joining several of them where one is not enough."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice, product
from math import inf
from typing import NamedTuple

from naturalli.logic import node as n
from naturalli.logic.arithmetic import calculate, difference, order_of
from naturalli.logic.comparison import Comparison, chain, comparison
from naturalli.logic.edits import word_link
from naturalli.logic.grammar import Grammar
from naturalli.logic.inference import (
    SELF_EVIDENT,
    alternatives,
    conditional,
    conditions,
    coordinations,
    decompositions,
    supposition,
    truism,
)
from naturalli.logic.instances import is_individual
from naturalli.logic.negation import negate
from naturalli.logic.node import Node
from naturalli.logic.proof import ARITHMETIC, PREMISE, SUPPOSED, SUPPOSITION, Move, Plan, Premise
from naturalli.logic.rewordings import counted
from naturalli.logic.scope import is_episodic
from naturalli.search.classes import Classes, classifies
from naturalli.search.derive import Deriver, Way
from naturalli.search.facts import clauses
from naturalli.search.paths import Blocked, Found, Path
from naturalli.search.screen import Vocabulary, may_entail
from naturalli.search.settings import Settings


class Fact(NamedTuple):
    node: Node
    found: Found
    vocabulary: Vocabulary


def facts_of(grammar: Grammar, premise: Premise | None, sentence: Node, settings: Settings) -> list[Fact]:
    """The clauses of a premise, or of a sentence that is supposed, as far as the settings allow the steps to them."""
    facts = []
    for clause in clauses(grammar, sentence):
        costs = [settings.price(edit) for edit in clause.edits]
        if None not in costs:
            plan = Plan(PREMISE if premise else SUPPOSED, sentence, premise, moves=clause.moves)
            facts.append(Fact(clause.node, Found(sum(filter(None, costs)), plan), Vocabulary(grammar, clause.node)))
    return facts


_GRANTED = Found(0.0, Plan("", n.NOT))
_FEW_FACTS = 6
_POINTERS = frozenset({"it", "they", "he", "she", "this", "that", "these", "those", "both", "one", "other"})


def stands_alone(fact: Fact) -> bool:
    """Whether a clause means the same anywhere, unlike "it is black", "this process ends" and "nothing happens"."""
    phrases = [child for child in fact.node.children if child.label in (n.SUBJECT, n.OBJECT, n.TOPIC)]
    points = any(
        part.word in _POINTERS for phrase in phrases for part in (phrase, *phrase.children) if part.tag != "PRP$"
    )
    return not points and len(fact.vocabulary.needed) + len(fact.vocabulary.subject) > 1


def _cheapest(options: Iterable[Found | None]) -> Found | None:
    return min(filter(None, options), key=lambda found: found.cost, default=None)


class Reasoner:
    def __init__(
        self,
        grammar: Grammar,
        settings: Settings,
        facts: Sequence[Fact],
        claim: Node,
        joins: bool = True,
        most_lemmas: float = inf,
    ) -> None:
        self.grammar, self.settings, self.facts, self.claim = grammar, settings, facts, claim
        self.deriver = Deriver(grammar, settings, claim)
        self.scene = self.deriver.scene
        self.joining = Deriver(grammar, settings, claim, self._class_lemma, self.deriver)
        self.hopeful = Deriver(
            grammar, settings, claim, lambda goal: _GRANTED if self._may_hold(goal) else None, self.deriver
        )
        """Takes every lemma on trust that may hold, so that none is sought for a path that fails anyway."""
        self.proved: dict[n.Key, Found | None] = {}
        self.depth, self.joins = 0, joins
        self.most_lemmas = most_lemmas
        self.limit = ""
        """The limit that cut a way short, if any."""
        classifying = [classifies(claim), *(classifies(fact.node) for fact in facts)]
        ruled = any(fact.vocabulary.general and fact.node.children[0].children for fact in facts)
        self.classes = joins and (any(classifying) or ruled if len(facts) > 1 else all(classifying))
        self._vocabularies: dict[Node, Vocabulary] = {}
        self.vocabulary = self._words(claim)

    def prove(self) -> Found | None:
        return self._establish(self.claim)

    def refute(self, discourse: bool) -> Found | None:
        """Prove the denial of something that the claim entails.

        Where the premises are one ``discourse``, a premise's denial may also be derived from the claim.
        """
        if not self._may_conflict():
            return None
        options = []
        for consequence, path in self._consequences(self.claim):
            if not discourse and consequence.pos == n.AND:
                continue  # its conjuncts follow
            denial = negate(consequence)
            if found := self._establish(denial):
                options.append(found.then(Path(0.0, (Move("deletion", denial, consequence),))).then(path.backwards()))
        if options or not discourse or not (self.scene or is_episodic(self.claim) or len(self.facts) <= _FEW_FACTS):
            return _cheapest(options)
        return _cheapest(map(self._denied, self.facts))

    def _may_conflict(self) -> bool:
        """Whether the claim and the premises have a negation, an order or opposite words among them."""
        own = [fact.vocabulary for fact in self.facts]
        if self.vocabulary.negations or any(words.negations or words.opposes(self.vocabulary) for words in own):
            return True
        joined = len(own) <= _FEW_FACTS and (self.classes or self._conclusions)
        if joined and any(first.opposes(second) for first, second in combinations(own, 2)):
            return True
        return any(comparison(self.grammar, node) for node, _ in self._consequences(self.claim)) and bool(self._orders)

    def _denied(self, fact: Fact) -> Found | None:
        if not self.vocabulary.covers(fact.vocabulary.predicate) and not fact.vocabulary.disjunctive:
            return None
        if not may_entail(self.vocabulary, self._words(negate(fact.node))):
            return None
        for (consequence, path), (claim, reading) in product(
            *(self._individuals(node, Path()) for node in (fact.node, self.claim))
        ):
            denial = negate(consequence)
            # Outside a scene, only an indefinite that both sentences have is read as one individual.
            alike = self.scene or bool(path.moves) == bool(reading.moves)
            if alike and isinstance(back := self.deriver.derive(claim, denial), Path):
                flip = Path(0.0, (Move("deletion", consequence, denial),))
                return fact.found.then(path.plus(flip).plus(reading.plus(back).backwards()))
        return None

    def obstacle(self) -> tuple[Premise, Blocked] | None:
        """The premise nearest to the claim, and the edit that blocks the way from it."""
        wanted = {node.word for node in self.claim.walk()}

        def nearness(fact: Fact) -> float:
            own = {node.word for node in fact.node.walk()}
            return len(own & wanted) + len(own & wanted) / len(own) + (fact.node.word == self.claim.word)

        fact = max(self.facts, key=nearness, default=None)
        outcome = (
            self.deriver.directly(fact.node, self.claim, Way.FORWARD) if fact and fact.node != self.claim else None
        )
        return (
            (fact.found.plan.premise, outcome)
            if fact and fact.found.plan.premise and isinstance(outcome, Blocked)
            else None
        )

    def _consequences(self, claim: Node) -> Iterator[tuple[Node, Path]]:
        for clause in clauses(self.grammar, claim):
            costs = [self.settings.price(edit) for edit in clause.edits]
            if None in costs:
                continue
            path = Path(sum(filter(None, costs)), clause.moves)
            yield from islice(self._individuals(clause.node, path), None if self.scene else 1)
            for site, _, parts in coordinations(self.grammar, clause.node):
                for part in parts if site is not clause.node and site.pos == n.AND else ():
                    if isinstance(further := self.deriver.derive(clause.node, part), Path):
                        yield from islice(self._individuals(part, path.plus(further)), None if self.scene else 1)

    def _individuals(self, clause: Node, path: Path) -> Iterator[tuple[Node, Path]]:
        """The clause; and where it tells of an event, the clause with "a deer" read as one and the same deer."""
        if not clause.tense:
            return
        yield clause, path
        subject = clause.children[0] if clause.children else clause
        singular = subject.tag != "NNS" and is_episodic(clause) and self._subjects[subject.word] > 1
        if (
            subject.det in n.EXISTENTIAL
            and subject.is_argument
            and (singular or (self.scene and subject.det != "some"))
        ):
            definite = subject.but(det="the")
            if isinstance(step := self.deriver.move("quantifier", subject, definite, Way.FORWARD), Path):
                yield clause.splice(0, definite), path.plus(step.within(clause, 0))
        for definite, _ in counted(self.grammar, subject) if self.scene and subject.det.isdigit() else ():
            if isinstance(step := self.deriver.move("counted", subject, definite, Way.FORWARD), Path):
                yield clause.splice(0, definite), path.plus(step.within(clause, 0))

    @cached_property
    def _subjects(self) -> Counter[str]:
        """How often each noun stands first in the claim and in the premises."""
        nodes = [self.claim, *(fact.node for fact in self.facts)]
        return Counter(node.children[0].word for node in nodes if node.children)

    @cached_property
    def _classes(self) -> Classes:
        return Classes(self.grammar, (fact.node for fact in self.facts))

    def _class_lemma(self, goal: Node) -> Found | None:
        found = self._lemma(goal) if self._may_hold(goal) else None
        return found if found and _cites(found.plan) else None  # what needs no premise is for plain edits to judge

    def _may_hold(self, lemma: Node) -> bool:
        return self.proved.get(lemma.key, _GRANTED) is not None and self._classes.may_hold(lemma)

    def _lemma(self, goal: Node) -> Found | None:
        """A step on the way, which unlike a claim may be true by its form alone."""
        subject = goal.child(n.SUBJECT)
        if goal.word == "be" and subject and subject.det in SELF_EVIDENT:
            start = truism(subject)
            if isinstance(path := self.deriver.derive(start, goal), Path):
                return Found(0.0, Plan("identity", start)).then(path)
        if self.depth >= self.settings.max_depth:
            self.limit = self.limit or f"{self.settings.max_depth} nested lemmas (max_depth)"
            return None
        if len(self.proved) >= self.most_lemmas and goal.key not in self.proved:
            self.limit = self.limit or f"{self.most_lemmas} lemmas"
            return None
        self.depth += 1
        try:
            return self._establish(goal)
        finally:
            self.depth -= 1

    def _establish(self, goal: Node) -> Found | None:
        if goal.key not in self.proved:
            self.proved[goal.key] = None  # no sentence helps to prove itself
            found = self._from_facts(self.deriver, goal, self._likely(goal)) or next(
                filter(None, self._by_rules(goal)), None
            )
            if found and found.cost > self.settings.max_cost:
                found, self.limit = None, f"a cost of {self.settings.max_cost:g} (max_cost)"
            self.proved[goal.key] = found
        return self.proved[goal.key]

    def _likely(self, goal: Node) -> list[Fact]:
        words = self._words(goal)
        return [fact for fact in self.facts if may_entail(fact.vocabulary, words)]

    def _from_facts(self, deriver: Deriver, goal: Node, facts: Iterable[Fact]) -> Found | None:
        paths = ((fact, deriver.derive(fact.node, goal)) for fact in facts)
        return _cheapest(fact.found.then(path) for fact, path in paths if isinstance(path, Path))

    def _by_rules(self, goal: Node) -> Iterator[Found | None]:
        for parts in decompositions(self.grammar, goal):
            found = self._join("conjunction", goal, [], parts)
            if found and not (self.depth or _cites(found.plan)):  # a claim must rest on a premise
                stated = self._establish(parts[0]) if parts[0].children[0] == goal.children[0] else None
                found = stated and self._join("conjunction", goal, [stated], parts[1:])
            yield found
        if order := comparison(self.grammar, goal):
            yield self._by_order(goal, order)
        for rule, fact, needs, conclusion in self._conclusions:
            if isinstance(path := self.deriver.derive(conclusion, goal), Path):
                found = self._join(rule, conclusion, [fact.found], needs)
                yield found.then(path) if found else None
        for supposed, _ in conditions(self.grammar, goal):
            yield from self._by_linking(goal, supposed)
        if not self.depth and (sides := supposition(goal)):
            yield self._by_supposing(goal, *sides)
        for conclusion, given in self._calculations:
            if isinstance(path := self.deriver.derive(conclusion, goal), Path):
                found = self._join(ARITHMETIC, conclusion, given, [])
                yield found.then(path) if found else None
        if self.classes:
            free = goal.word == "exist" or (goal.word == "be" and goal.find(n.OPERATOR) >= 0)
            alike = [fact for fact in self.facts if free or word_link(self.grammar, fact.node, goal)]
            if goal.word == "be" and goal.children[0].det not in n.EXISTENTIAL:
                predicate = self._words(goal).predicate
                alike = [fact for fact in alike if fact.vocabulary.negations or fact.vocabulary.covers(predicate)]
            if alike and self._is_covered(goal):
                hopes = [fact for fact in alike if self.hopeful.derive(fact.node, goal)]
                yield from (self._from_facts(self.joining, goal, [fact]) for fact in hopes)

    def _by_supposing(self, goal: Node, antecedent: Node, consequent: Node) -> Found | None:
        """A conditional, where its consequent follows from its antecedent and the premises together."""
        facts = [*self.facts, *facts_of(self.grammar, None, antecedent, self.settings)]
        found = Reasoner(self.grammar, self.settings, facts, consequent, self.joins).prove()
        rules = {plan.rule for plan in _plans(found.plan)} if found else set()
        return self._join(SUPPOSITION, goal, [found], []) if found and {PREMISE, SUPPOSED} <= rules else None

    def _by_linking(self, goal: Node, supposed: Node) -> Iterator[Found | None]:
        for rule, fact, needs, conclusion in self._conclusions:
            linked = conditional(supposed, conclusion)
            if rule == "modus ponens" and isinstance(path := self.deriver.derive(linked, goal), Path):
                found = self._join("hypothetical syllogism", linked, [fact.found], [conditional(supposed, needs[0])])
                yield found.then(path) if found else None

    def _is_covered(self, goal: Node) -> bool:
        """Whether the premises together have the words that the goal says of its subject."""
        words = self._words(goal)
        general = classifies(goal) and words.denies == 0 and goal.children[0].det not in n.EXISTENTIAL
        if general and not self._classes.may_hold(goal):
            return False
        if words.negations or words.downward or words.disjunctive:
            return True
        return all(any(fact.vocabulary.covers([options]) for fact in self.facts) for options in words.needed)

    def _words(self, goal: Node) -> Vocabulary:
        if goal not in self._vocabularies:
            self._vocabularies[goal] = Vocabulary(self.grammar, goal)
        return self._vocabularies[goal]

    def _join(self, rule: str, conclusion: Node, given: list[Found], needs: Sequence[Node]) -> Found | None:
        parts = list(given)
        for need in needs:
            found = self._lemma(need)
            if found is None:
                return None
            parts.append(found)
        cost = max(part.cost for part in parts) + self.settings.costs["premise"]
        return Found(cost, Plan(rule, conclusion, parts=tuple(part.plan for part in parts)))

    @cached_property
    def _conclusions(self) -> list[tuple[str, Fact, list[Node], Node]]:
        """What each conditional and disjunction yields, with the sentences that it needs."""
        found = []
        for fact in self.facts if len(self.facts) > 1 else ():
            for antecedent, consequent in conditions(self.grammar, fact.node):
                found.append(("modus ponens", fact, [antecedent], consequent))
                found.append(("modus tollens", fact, [negate(consequent)], negate(antecedent)))
            for options in alternatives(self.grammar, fact.node):
                for option in options:
                    needs = [negate(other) for other in options if other != option]
                    found.append(("disjunctive syllogism", fact, needs, option))
        return found

    @cached_property
    def _orders(self) -> list[tuple[Comparison, Found]]:
        found = []
        for fact in self.facts:
            simpler = [
                part for site, _, parts in coordinations(self.grammar, fact.node) for part in parts if not site.tense
            ]
            plain = fact.node.but(children=tuple(_unmodified(child) for child in fact.node.children))
            for node in (fact.node, plain, *simpler):
                order = order_of(self.grammar, node)
                if order and isinstance(path := self.deriver.derive(fact.node, node), Path):
                    found.append((order, fact.found.then(path)))
        return found

    def _by_order(self, goal: Node, order: Comparison) -> Found | None:
        orders = [*self._orders, *self._instance_orders(goal)]
        for rule in ("comparison", ARITHMETIC):
            if route := chain([known for known, _ in orders], order, exactly=rule == ARITHMETIC):
                return self._join(rule, goal, [orders[index][1] for index in route], [])
        return None

    def _instance_orders(self, goal: Node) -> Iterator[tuple[Comparison, Found]]:
        """What the premises on whole classes say of the individuals that the goal compares."""
        general = [fact for fact in self.facts if fact.vocabulary.general] if self.classes and not self.depth else []
        for fact, term in product(general, filter(is_individual, goal.children)):
            said = fact.node.splice(0, term.but(label=n.SUBJECT))
            if (order := order_of(self.grammar, said)) and (found := self._lemma(said)):
                yield order, found

    @cached_property
    def _calculations(self) -> list[tuple[Node, list[Found]]]:
        """The quantities that follow from a difference and another quantity, each with those two."""
        bounded = [fact for fact in self.facts if fact.vocabulary.bounded] if len(self.facts) > 1 else []
        return [
            (conclusion, [relation.found, quantity.found])
            for relation in (self.facts if bounded else ())
            if difference(self.grammar, relation.node)
            for quantity in bounded
            if (conclusion := calculate(self.grammar, relation.node, quantity.node))
        ]


def _unmodified(child: Node) -> Node:
    """A comparative without its "much" or "far"."""
    return child.but(children=()) if child.pos in (n.ADJECTIVE, n.ADVERB) else child


def _plans(plan: Plan) -> Iterator[Plan]:
    yield plan
    for below in (*plan.parts, *(move.lemma for move in plan.moves if move.lemma)):
        yield from _plans(below)


def _cites(plan: Plan) -> bool:
    return any(own.rule in (PREMISE, SUPPOSED) for own in _plans(plan))
