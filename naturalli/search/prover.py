"""Settles claims against a knowledge base: look up, reason, and check what was found."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from naturalli.lexicon import Lexicon
from naturalli.logic.checker import ProofError, verify
from naturalli.logic.grammar import Grammar, grammar_of
from naturalli.logic.instances import GENERIC
from naturalli.logic.node import Node
from naturalli.logic.normalise import normalise
from naturalli.logic.number import multiplied
from naturalli.logic.proof import Premise, Proof
from naturalli.logic.scope import NO_CONDITION
from naturalli.search.gather import Gatherer, Pool, everything
from naturalli.search.lookup import Lookup
from naturalli.search.memory import MemoryStore
from naturalli.search.paths import Found, LimitReached
from naturalli.search.reasoner import Fact, Reasoner, facts_of, stands_alone
from naturalli.search.screen import Vocabulary, bears_on
from naturalli.search.settings import Settings
from naturalli.search.store import Sentence, Store
from naturalli.syntax.carry import carry_over
from naturalli.syntax.tree import Tree

FEW = 32
"""A knowledge base of at most this many sentences needs no narrowing: all of them are candidates."""
BATCH = 256
MOST_LEMMAS = 100
"""Among more sentences than ``FEW``. Class statements on one topic can otherwise keep a claim going for seconds."""


@dataclass(frozen=True)
class Outcome:
    """What the search says of one claim. A proof here has passed the checker."""

    proof: Proof | None = None
    cost: float = 0.0
    premises: tuple[Sentence, ...] = ()
    """The sentences that the proof cites, or those of a conflict."""
    reason: str = ""
    """Why there is no proof."""
    conflict: tuple[Proof, Proof] | None = None
    """The proofs for and against, where the knowledge base gives both."""
    nearest: Sentence | None = None
    """The premise that came closest, where there is no proof."""

    @property
    def label(self) -> str:
        return self.proof.label if self.proof else "neutral"

    @property
    def strict(self) -> bool:
        return self.proof is not None and self.proof.strict

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "label": self.label,
            "strict": self.strict,
            "proof": self.proof and self.proof.to_dict(),
        }
        if self.reason:
            data["reason"] = self.reason
        if self.conflict:
            data["conflict"] = [proof.to_dict() for proof in self.conflict]
        return data


_UNRELATED = Outcome(reason="No sentence of the knowledge base relates these words as the claim does.")


class Scope(NamedTuple):
    """The sentences to reason over."""

    pool: Pool
    links: Pool | None
    """In a large knowledge base, those that were found as the links of a chain."""


class Prover:
    def __init__(self, lexicon: Lexicon, settings: Settings | None = None) -> None:
        self.grammar, self.settings = grammar_of(lexicon), settings or Settings()
        self.lookup = Lookup(self.grammar, self.settings)
        self.normal_form = lru_cache(1 << 14)(lambda tree: normalise(tree, self.grammar))
        self._facts = lru_cache(1 << 14)(self._split)

    def entail(self, premises: Sequence[Sentence], hypothesis: Tree) -> Outcome:
        """``prove``, over a knowledge base that holds the premises alone."""
        numbered = [s if s.id == place else replace(s, id=place) for place, s in enumerate(premises)]
        return self.prove([hypothesis], MemoryStore(numbered, self.grammar.lexicon))[0]

    def prove(self, claims: Sequence[Tree], store: Store) -> list[Outcome]:
        """Prove or refute each claim from the store's sentences."""
        if len(store) <= FEW:
            pool = everything(store)
            return [self._settle(claim, Scope(pool, None)) for claim in claims]
        batches = (claims[start : start + BATCH] for start in range(0, len(claims), BATCH))
        return [outcome for batch in batches for outcome in self._narrow_and_settle(batch, store)]

    def _narrow_and_settle(self, claims: Sequence[Tree], store: Store) -> list[Outcome]:
        gatherer = Gatherer(self.lookup, store, lambda sentence: self.normal_form(sentence.tree))
        nodes = [self.normal_form(claim) for claim in claims]
        pools, leads = gatherer.direct(nodes)
        outcomes = [self._settle(claim, Scope(pool, {})) for claim, pool in zip(claims, pools, strict=True)]
        sizes = [len(pool) for pool in pools]
        # A proof that narrows a generic is looked at again too, since a chain may state an exception to it.
        open_ = [i for i, o in enumerate(outcomes) if o.proof is None or GENERIC in o.proof.assumptions]
        chains = gatherer.chained([nodes[i] for i in open_], [pools[i] for i in open_], [leads[i] for i in open_])
        for index, links in zip(open_, chains, strict=True):
            if links or len(pools[index]) > sizes[index]:
                outcomes[index] = self._settle(claims[index], Scope(pools[index] | links, links))
        return outcomes

    def _split(self, premise: Premise) -> list[Fact]:
        return facts_of(self.grammar, premise, self.normal_form(premise.tree), self.settings)

    def _settle(self, claim: Tree, scope: Scope) -> Outcome:
        pool = scope.pool
        if not pool:
            return _UNRELATED
        try:
            outcome, reasoner = self._reason(claim, scope)
            if reasoner.limit and not outcome:
                return Outcome(reason=f"The search stopped at its limit of {reasoner.limit}.")
            obstacle = None if outcome else reasoner.obstacle()
            if outcome is None and obstacle is None and (plural := self._plural(claim, pool)):
                return Outcome(reason=f'The knowledge base tells of one thing where the claim has "{plural.form}".')
            if outcome or obstacle is None:
                return outcome or _UNRELATED
            nearest, blocked = obstacle
            for tree, reading in carry_over(nearest.tree, claim):
                reparsed = {**pool, nearest.id: replace(pool[nearest.id], tree=tree)}
                outcome, _ = self._reason(reading, scope._replace(pool=reparsed))
                if outcome:
                    return outcome
        except LimitReached:
            return Outcome(
                reason=f"The search stopped at its limit of {self.settings.max_states:,} states (max_states)."
            )
        return Outcome(reason=f'The nearest premise is "{nearest.text}", but {blocked}.', nearest=pool[nearest.id])

    def _plural(self, claim: Tree, pool: Pool) -> Node | None:
        given = (self.normal_form(sentence.tree) for sentence in pool.values())
        return next(filter(None, (multiplied(self.grammar, [own], self.normal_form(claim)) for own in given)), None)

    def _reasoner(self, claim: Node, scope: Scope) -> Reasoner:
        facts = {id_: self._facts(Premise(s.tree, s.source, s.id, s.original)) for id_, s in scope.pool.items()}
        if scope.links is None:
            return Reasoner(self.grammar, self.settings, list(chain(*facts.values())), claim)
        # Among many sentences, one's "it" is not another's, and most candidates share too little with the claim.
        links = [fact for id_ in scope.links for fact in facts[id_] if stands_alone(fact)]
        words = Vocabulary(self.grammar, claim)
        others = (fact for id_, own in facts.items() if id_ not in scope.links for fact in own)
        near = [fact for fact in others if stands_alone(fact) and bears_on(fact.vocabulary, words, bool(links))]
        return Reasoner(self.grammar, self.settings, near + links, claim, bool(links), MOST_LEMMAS)

    def _reason(self, claim: Tree, scope: Scope) -> tuple[Outcome | None, Reasoner]:
        reasoner, pool = self._reasoner(self.normal_form(claim), scope), scope.pool
        proved = reasoner.prove()
        refuted = None if proved and len(reasoner.facts) == 1 else reasoner.refute(discourse=scope.links is None)
        proofs = [(self._checked(found, claim), found.cost) for found in (proved, refuted) if found]
        sound = [(proof, cost) for proof, cost in proofs if proof and cost <= self.settings.max_cost]
        if len(sound) == 2:
            sound = [one for one, other in (sound, sound[::-1]) if not self._defeats(other[0], one[0])] or sound
        if not sound:
            return None, reasoner
        cited = tuple({p.id: pool[p.id] for proof, _ in sound for p in proof.premises}.values())
        if len(sound) == 1:
            return Outcome(*sound[0], cited), reasoner
        reason = "The knowledge base proves both the claim and its denial."
        return Outcome(premises=cited, reason=reason, conflict=(sound[0][0], sound[1][0])), reasoner

    def _checked(self, found: Found, claim: Tree) -> Proof | None:
        try:
            proof = verify(self.grammar, found.plan, claim, self.normal_form)
        except ProofError as error:
            logging.getLogger(__name__).debug("The checker refused a proof of %r: %s", claim.text, error)
            return None
        if proof.label == "contradiction" and not _is_fair(self.grammar, proof):
            return None
        return proof if proof.strict or not self.settings.strict else None

    def _defeats(self, proof: Proof, rival: Proof) -> bool:
        """Whether a proof overrides its opposite, as an exception or a rule for a narrower kind does a generic."""
        if GENERIC not in rival.assumptions:
            return proof.strict and not rival.strict and proof.premises == rival.premises
        if GENERIC not in proof.assumptions:
            return True
        own, other = (_subject(one) for one in (proof, rival))
        link = self.grammar.lexicon.relate(own, other, "n")
        passed = {node.word for derivation in list(rival.derivation.walk())[1:] for node in derivation.start.walk()}
        return own != other and (own in passed or (link is not None and link.relation == "forward"))


def _subject(proof: Proof) -> str:
    """The kind that the proof's first sentence is about."""
    return next((node.word for node in proof.derivation.start.walk() if node.det == "generic"), "")


def _is_fair(grammar: Grammar, refutation: Proof) -> bool:
    """Whether a refutation is free of the assumptions that would hide the very difference between two sentences.

    A liquid may be a solid "at low temperatures", and "the basic plan" may not be "the plan".
    """
    steps = [step for derivation in refutation.derivation.walk() for step in derivation.steps]
    if NO_CONDITION in refutation.assumptions and any(step.rule == "exclusion" for step in steps):
        return False
    scene = refutation.derivation.conclusion.tense.endswith("progressive")
    (same_thing,) = grammar.determiners["the"].restrictor.assumptions
    return scene or not any(step.rule == "deletion" and same_thing in step.assumptions for step in steps)
