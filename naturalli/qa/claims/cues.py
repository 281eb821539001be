"""The small words that a paraphrase must keep the sense of: negations, quantifiers, modals and the order of events."""

from enum import Enum, auto


class Sense(Enum):
    NOT = auto()
    """Denies its clause."""
    WITHOUT = auto()
    """Denies its own phrase, as *without*, *except* and *unless* do."""
    ALL = auto()
    MOST = auto()
    MANY = auto()
    SOME = auto()
    FEW = auto()
    BOTH = auto()
    EITHER = auto()
    ONLY = auto()
    MUST = auto()
    NEED = auto()
    """A duty that a negation lifts: "must not" forbids, and "need not" does not."""
    WAIVED = auto()
    SHOULD = auto()
    CAN = auto()
    MAY = auto()
    HEDGE = auto()
    """The clause is planned, expected or believed, and not stated."""
    SURELY = auto()
    BEFORE = auto()
    AFTER = auto()
    IF = auto()
    DESPITE = auto()
    BECAUSE = auto()


PORTIONS = frozenset([Sense.MOST, Sense.MANY, Sense.SOME, Sense.FEW])
QUANTIFIERS = PORTIONS | {Sense.ALL, Sense.BOTH, Sense.EITHER}

_SPELLINGS: dict[tuple[Sense, ...], str] = {
    (Sense.NOT,): "not|never|no|none|nobody|no one|nothing|nowhere|neither|no longer|no long|fail to|refuse to|lack"
    "|decline to|avoid|prevent|refrain|yet to|cease to|anything but",
    (Sense.NOT, Sense.CAN): "prohibit|forbid|ban|bar from|disallow|outlaw|unable|impossible|ineligible|illegal",
    (Sense.WITHOUT,): "without|unless|except|apart from|other than|instead of|rather than",
    (Sense.DESPITE,): "regardless|even if|even when|even though|despite|whether or not",
    (Sense.BECAUSE,): "because|due to|owe to|thanks to|as a result of",
    (Sense.ALL,): "all|every|each|always|everyone|everybody|everything|everywhere|any|anyone|at all time",
    (
        Sense.MOST,
    ): "most|mostly|majority of|usually|usual|typical|generally|typically|normally|mainly|largely|almost all|nearly all"
    "|almost every|nearly every|almost always|tend to",
    (Sense.MANY,): "many|often|frequently|commonly|regularly|numerous|a lot of|lot of",
    (Sense.SOME,): "some|several|sometimes|occasionally|a few|certain|a number of|not all|not every|not always",
    (
        Sense.FEW,
    ): "few|rarely|seldom|rare|hardly|barely|scarcely|minority of|a handful of|not many|not often|only a few",
    (Sense.BOTH,): "both",
    (Sense.EITHER,): "either",
    (Sense.ONLY,): "only|nothing but|solely|sole|exclusively|alone",
    (Sense.MUST,): "must|shall",
    (Sense.NEED,): "have to|need|require|requirement|mandatory|compulsory|obligatory|oblige|obligate|necessary",
    (Sense.NOT, Sense.WAIVED): "optional|voluntary|discretionary|unnecessary",
    (Sense.SHOULD,): "should|ought|recommend|advise|advisable|encourage|urge",
    (Sense.CAN,): "can|able to|allow|permit|entitle|eligible|right to|possible|free to|option",
    (Sense.MAY,): "may|could",
    (Sense.HEDGE,): "might|possibly|perhaps|maybe|likely|probably|expect|plan to|intend|hope|aim to|propose to|believe"
    "|think|consider|allege|allegedly|reportedly|seem|appear to|suspect|predict|want to|try to|schedule to|set to"
    "|according to|accord to|anticipate|potentially|whether|would have",
    (Sense.SURELY,): "certainly|definitely|surely|undoubtedly|inevitably",
    (Sense.BEFORE,): "before|prior to|ahead of|ahead|in advance|beforehand|until",
    (Sense.AFTER,): "after|afterwards|afterward",
    (Sense.IF,): "if|provided that|provide that|as long as|on condition|subject to",
    (): "not only|at all|at once",
}

CUES = {tuple(phrase.split()): senses for senses, phrases in _SPELLINGS.items() for phrase in phrases.split("|")}
"""Phrases of lemmas, and what each says."""
OPENERS = frozenset(phrase[0] for phrase in CUES)
LONGEST = max(map(len, CUES))
