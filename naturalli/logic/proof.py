"""A proof: edits that lead from premises to a hypothesis, each with the relation that it keeps."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from naturalli.logic.edits import Edit
from naturalli.logic.node import Node
from naturalli.logic.relations import CONTRADICTING, Rel
from naturalli.logic.signature import DOWN, UP, Signature
from naturalli.logic.wording import marked, sentence
from naturalli.render import Drawn
from naturalli.syntax.tree import Tree

FORMAT = 1
PREMISE, SUPPOSED, SUPPOSITION, ARITHMETIC = "premise", "supposed", "supposition", "arithmetic"
"""Rules by which a derivation may start. Only within a ``SUPPOSITION`` may one start from what is ``SUPPOSED``."""


class Premise(NamedTuple):
    """A sentence that a proof cites. ``id`` is its number in the knowledge base."""

    tree: Tree
    source: str = ""
    id: int = 0
    original: str | None = None
    """The sentence as written, where a pronoun or an ellipsis was filled in."""

    @property
    def text(self) -> str:
        return self.tree.text


class Move(NamedTuple):
    """A step that is claimed and not yet checked."""

    rule: str
    before: Node
    after: Node
    lemma: "Plan | None" = None


class Plan(NamedTuple):
    """A derivation that is claimed and not yet checked. Only ``checker.verify`` turns one into a proof."""

    rule: str
    start: Node
    premise: Premise | None = None
    parts: tuple["Plan", ...] = ()
    moves: tuple[Move, ...] = ()

    def then(self, moves: tuple[Move, ...]) -> "Plan":
        return self._replace(moves=self.moves + moves)


@dataclass(frozen=True)
class Step:
    """One edit, projected through the operators above it and joined to the relation so far."""

    rule: str
    before: Node
    after: Node
    edit: Edit
    signature: Signature
    projected: Rel
    joined: Rel
    assumptions: tuple[str, ...]
    lemma: "Derivation | None"
    """The proof of the sentence that justifies the edit, where the lexicon does not."""

    @property
    def text(self) -> str:
        return sentence(self.after)

    @property
    def old(self) -> str:
        return marked(self.edit.old) if self.edit.old else ""

    @property
    def new(self) -> str:
        return marked(self.edit.new) if self.edit.new else ""

    @property
    def polarity(self) -> str:
        return {UP: "up", DOWN: "down"}.get(self.signature.direction, "none")

    def to_dict(self, previous: Node) -> dict[str, Any]:
        data: dict[str, Any] = {
            "rule": self.rule,
            "kind": self.edit.kind,
            "old": self.old,
            "new": self.new,
            "lexical": str(self.edit.relation),
            "polarity": self.polarity,
            "operators": list(self.signature.operators),
            "projected": str(self.projected),
            "joined": str(self.joined),
            "assumptions": list(self.assumptions),
            "text": self.text,
            "after": self.after.to_list(),
        }
        if self.before is not previous and (before := self.before.to_list()) != previous.to_list():
            data["before"] = before
        if self.lemma:
            data["lemma"] = self.lemma.to_dict()
        return data


@dataclass(frozen=True)
class Derivation:
    """A start, which is a premise or what a named rule concludes from ``parts``, and the steps taken from it."""

    rule: str
    start: Node
    premise: Premise | None
    parts: tuple["Derivation", ...]
    steps: tuple[Step, ...]

    @property
    def text(self) -> str:
        return self.premise.text if self.premise else sentence(self.start)

    @property
    def conclusion(self) -> Node:
        return self.steps[-1].after if self.steps else self.start

    @property
    def relation(self) -> Rel:
        return self.steps[-1].joined if self.steps else Rel.EQUIVALENT

    def walk(self) -> Iterator["Derivation"]:
        """This derivation and all that it rests on."""
        yield self
        for below in (*self.parts, *(step.lemma for step in self.steps if step.lemma)):
            yield from below.walk()

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {"rule": self.rule, "text": self.text, "start": self.start.to_list()}
        data["conclusion"] = sentence(self.conclusion)
        if self.premise:
            data |= {"source": self.premise.source, "id": self.premise.id, "tree": self.premise.tree.to_dict()}
            data["original"] = self.premise.original
        else:
            data["parts"] = [part.to_dict() for part in self.parts]
        states = (self.start, *(step.after for step in self.steps))
        data["steps"] = [step.to_dict(previous) for step, previous in zip(self.steps, states, strict=False)]
        return data


@dataclass(frozen=True, repr=False)
class Proof(Drawn):
    """A derivation that the checker has accepted, ending in the hypothesis."""

    hypothesis: Tree
    derivation: Derivation
    original: str | None = None
    """The hypothesis as written, where a pronoun or an ellipsis was filled in."""

    @property
    def relation(self) -> Rel:
        return self.derivation.relation

    @property
    def label(self) -> str:
        return "contradiction" if self.relation in CONTRADICTING else "entailment"

    @cached_property
    def assumptions(self) -> tuple[str, ...]:
        """How it reads pronouns and ellipses, and what its plausible steps take for granted."""
        texts = [
            *((premise.original, premise.text) for premise in self.premises),
            (self.original, self.hypothesis.text),
        ]
        readings = [f'"{written}" means "{text}"' for written, text in texts if written]
        readings += ["the numbers are exact" for derivation in self.derivation.walk() if derivation.rule == ARITHMETIC]
        steps = (step for derivation in self.derivation.walk() for step in derivation.steps)
        return tuple(dict.fromkeys(readings + [assumption for step in steps for assumption in step.assumptions]))

    @property
    def strict(self) -> bool:
        return not self.assumptions

    @cached_property
    def premises(self) -> tuple[Premise, ...]:
        cited = (derivation.premise for derivation in self.derivation.walk() if derivation.premise)
        return tuple({(premise.id, premise.text): premise for premise in cited}.values())

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "label": self.label,
            "relation": str(self.relation),
            "strict": self.strict,
            "assumptions": list(self.assumptions),
            "premises": [{"text": premise.text, "source": premise.source} for premise in self.premises],
            "hypothesis": self.hypothesis.to_dict(),
            "original": self.original,
            "derivation": self.derivation.to_dict(),
        }

    def __repr__(self) -> str:
        premises = " ".join(premise.text for premise in self.premises)
        return f"<Proof: {premises} {self.relation.symbol} {self.hypothesis.text}>"
