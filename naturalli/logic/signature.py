"""Projection: what a relation between two phrases becomes under the operators above them (Icard and Moss 2014)."""

from typing import NamedTuple

from naturalli.logic.relations import Rel

UP, DOWN, NEITHER = 1, -1, 0
NONEMPTY = "there are such things"


class Signature(NamedTuple):
    """How an operator, or a stack of them, treats one argument.

    Under a downward operator, ``additive`` and ``multiplicative`` stand for their anti- forms.
    """

    direction: int = UP
    additive: bool = False
    multiplicative: bool = False
    operators: tuple[str, ...] = ()
    """The words that make it other than upward, outermost first."""
    assumptions: tuple[str, ...] = ()
    """What projecting anything but an equivalence takes for granted."""
    quantified: bool = False
    """Whether exclusion and cover project only if the sets quantified over are not empty."""

    @classmethod
    def read(cls, code: str, operator: str = "", assumption: str = "", quantified: bool = False) -> "Signature":
        """A signature as the tables write it, such as ``down+``."""
        direction = {"up": UP, "down": DOWN, "none": NEITHER}[code.rstrip("+*?")]
        operators = () if direction == UP else (operator,)
        return cls(direction, "+" in code, "*" in code, operators, (assumption,) if "?" in code else (), quantified)

    @property
    def polarity(self) -> str:
        """``up``, ``down``, or ``none`` where neither holds without an assumption."""
        if self.assumptions or self.direction == NEITHER:
            return "none"
        return "up" if self.direction == UP else "down"

    def over(self, inner: "Signature") -> "Signature":
        """This operator applied to the result of ``inner``."""
        if inner is IDENTITY:
            return self
        if self is IDENTITY:
            return inner
        unions, meets = (self.additive, self.multiplicative)[:: inner.direction or 1]
        return Signature(
            self.direction * inner.direction,
            inner.additive and unions,
            inner.multiplicative and meets,
            self.operators + inner.operators,
            self.assumptions + inner.assumptions,
            self.quantified or inner.quantified,
        )

    def project(self, relation: Rel) -> Rel:
        """The relation between the two wholes, given that between the two parts.

        >>> Signature.read("down+", "no").project(Rel.FORWARD).symbol  # cat, animal; no cat, no animal
        '⊒'
        """
        if relation is Rel.EQUIVALENT:
            return relation
        if self.direction == NEITHER or relation is Rel.INDEPENDENT:
            return Rel.INDEPENDENT
        if relation is Rel.FORWARD or relation is Rel.REVERSE:
            return relation if self.direction == UP else relation.converse
        disjoint = self.multiplicative and relation is not Rel.COVER
        exhaustive = self.additive and relation is not Rel.ALTERNATION
        if self.direction == DOWN:
            disjoint, exhaustive = exhaustive, disjoint
        if disjoint:
            return Rel.NEGATION if exhaustive else Rel.ALTERNATION
        return Rel.COVER if exhaustive else Rel.INDEPENDENT

    def assumes(self, relation: Rel) -> tuple[str, ...]:
        """What projecting ``relation`` takes for granted."""
        if relation is Rel.EQUIVALENT:
            return ()
        if self.quantified and relation is not Rel.FORWARD and relation is not Rel.REVERSE:
            return (*self.assumptions, NONEMPTY)
        return self.assumptions


IDENTITY = Signature(UP, True, True)
UPWARD = Signature(UP)
CONJUNCT = Signature(UP, multiplicative=True)
DISJUNCT = Signature(UP, additive=True)


def negation(word: str) -> Signature:
    return Signature(DOWN, True, True, (word,))


def opaque(word: str) -> Signature:
    return Signature(NEITHER, operators=(word,))
