"""What comparing two phrases gives: a path of edits between them, or the edit that blocks the way."""

from typing import NamedTuple

from naturalli.logic.edits import Edit
from naturalli.logic.node import Node
from naturalli.logic.proof import Move, Plan
from naturalli.logic.wording import marked


class Path(NamedTuple):
    cost: float = 0.0
    moves: tuple[Move, ...] = ()

    def plus(self, other: "Path") -> "Path":
        return Path(self.cost + other.cost, self.moves + other.moves)

    def then(self, other: "Outcome") -> "Outcome":
        return self.plus(other) if isinstance(other, Path) else other

    def backwards(self) -> "Path":
        return Path(self.cost, tuple(Move(m.rule, m.after, m.before, m.lemma) for m in reversed(self.moves)))

    def within(self, parent: Node, index: int) -> "Path":
        """The same edits, made to one child of ``parent``."""
        moves = (
            Move(m.rule, parent.splice(index, m.before), parent.splice(index, m.after), m.lemma) for m in self.moves
        )
        return Path(self.cost, tuple(moves))


class Blocked(NamedTuple):
    """A change that would be needed and is not allowed. It is false as a truth value."""

    old: Node | None
    new: Node | None
    edit: Edit | None = None
    operators: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return False

    def then(self, other: "Outcome") -> "Blocked":
        return self

    def backwards(self) -> "Blocked":
        return self._replace(old=self.new, new=self.old)

    def __str__(self) -> str:
        old, new = (f'"{marked(node)}"' if node else "" for node in (self.old, self.new))
        change = f"{old} to {new}" if old and new else f"dropping {old}" if old else f"adding {new}"
        if self.edit is None:
            return f"nothing leads from {old} to {new}" if old and new else f"{change} is not allowed"
        operators = (*self.operators, *self.edit.signature.operators)
        if operators:
            return f'{change} is not allowed under "{operators[-1]}"'
        return f"{change} does not follow"


Outcome = Path | Blocked


class Found(NamedTuple):
    """A way to a sentence from the premises."""

    cost: float
    plan: Plan

    def then(self, path: Path) -> "Found":
        return Found(self.cost + path.cost, self.plan.then(path.moves))


class LimitReached(Exception):
    """The search compared as many phrases as its settings allow."""
