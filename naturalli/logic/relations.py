"""The seven relations of MacCartney and Manning (2009), and how they join."""

from enum import StrEnum


class Rel(StrEnum):
    """How two sets stand to each other."""

    EQUIVALENT = "equivalent"
    FORWARD = "forward"
    REVERSE = "reverse"
    NEGATION = "negation"
    ALTERNATION = "alternation"
    COVER = "cover"
    INDEPENDENT = "independent"

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self]

    @property
    def converse(self) -> "Rel":
        """The relation of y to x, where this is that of x to y."""
        return _CONVERSES.get(self, self)


_SYMBOLS = dict(zip(Rel, "≡⊑⊒^|⌣#", strict=True))
_CONVERSES = {Rel.FORWARD: Rel.REVERSE, Rel.REVERSE: Rel.FORWARD}
_BY_SYMBOL = {symbol: relation for relation, symbol in _SYMBOLS.items()}

# x R y (the row) and y S z (the column) give x JOIN[R, S] z.
_JOIN_TABLE = """
    ≡ ⊑ ⊒ ^ | ⌣ #
    ⊑ ⊑ # | | # #
    ⊒ # ⊒ ⌣ # ⌣ #
    ^ ⌣ | ≡ ⊒ ⊑ #
    | # | ⊑ # ⊑ #
    ⌣ ⌣ # ⊒ ⊒ # #
    # # # # # # #
"""
JOIN = {
    (first, second): _BY_SYMBOL[symbol]
    for first, row in zip(Rel, _JOIN_TABLE.strip().splitlines(), strict=True)
    for second, symbol in zip(Rel, row.split(), strict=True)
}

ENTAILING = frozenset({Rel.EQUIVALENT, Rel.FORWARD})
CONTRADICTING = frozenset({Rel.NEGATION, Rel.ALTERNATION})


def join(first: Rel, second: Rel) -> Rel:
    """The relation across two steps.

    >>> join(Rel.ALTERNATION, Rel.NEGATION).symbol  # cat, dog, non-dog
    '⊑'
    """
    return JOIN[first, second]


def from_inclusions(forward: bool, reverse: bool) -> Rel:
    """The relation of x to y, given whether x implies y and whether y implies x."""
    if forward:
        return Rel.EQUIVALENT if reverse else Rel.FORWARD
    return Rel.REVERSE if reverse else Rel.INDEPENDENT
