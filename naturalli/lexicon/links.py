"""How two terms are related, and the kinds of step that such a link is made of."""

from enum import IntEnum
from typing import NamedTuple

PARTS_OF_SPEECH = ("n", "v", "a", "r")
CONVERSE = {"forward": "reverse", "reverse": "forward"}

# A sense's weight says, in percent, how readily a reader takes the word in that sense.
USUAL = 50  # from here on, a link through the sense is strict
POSSIBLE = 20  # the least for the narrower word of a link, which nothing disambiguates
RECOGNISED = 8  # the least for the wider word, which the narrower one disambiguates: "guitar" and "instrument"

# The assumption of a link between opposite actions. A generic does not meet it: water both freezes and melts.
ONE_EVENT = "both verbs describe one event"


class Link(NamedTuple):
    """The relation of one term to another.

    ``relation`` is equivalent, forward, reverse, negation or alternation. ``kind`` is synonym, hypernym, antonym,
    exclusive, entails, happens-before, part-of, derived or user. ``assumption`` is None when the link is strict.
    """

    relation: str
    kind: str
    cost: float
    assumption: str | None = None

    def converse(self) -> "Link":
        """The same link, read from its other end."""
        return Link(CONVERSE.get(self.relation, self.relation), self.kind, self.cost, self.assumption)


class Step(IntEnum):
    """Why an edge leads from a node to one that includes it. A path is named after its highest step."""

    WORD = 0  # from a sense to a word that usually has it, so as to follow that word's own links
    SYNONYM = 1
    HYPERNYM = 2
    ENTAILS = 3
    USER_SYNONYM = 4
    USER = 5
    TYPICAL = 6  # this step and those below it are plausible only
    STRONGER = 7  # this step and the next are mined from text, and too noisy to chain
    BEFORE = 8


class Clash(IntEnum):
    """Why nothing falls under both of two nodes."""

    COMPLEMENT = 0  # and everything of their sort falls under one
    ANTONYM = 1
    PARTITION = 2
    ONE_EVENT = 3  # opposite actions, which the same subject may do in turn
    USER = 4
    USER_COMPLEMENT = 5


class Place(IntEnum):
    """Why an edge leads from a place, or its name, to one that holds it."""

    NAME = 0
    SHARED_NAME = 1  # the name's best-known bearer, among several
    SECOND_NAME = 2  # a lesser bearer, which leads to the name and is not reached from it
    INSIDE = 3


def rare_sense(*terms: str) -> str:
    """The assumption that the terms are not meant in their usual senses."""
    return "a rare sense of " + " and of ".join(f'"{term}"' for term in sorted(terms))
