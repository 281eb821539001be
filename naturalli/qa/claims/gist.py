"""What a sentence says, as a paraphrase must keep it: content words and amounts in their roles, and cues."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from naturalli.index.analysis import STOP_WORDS
from naturalli.lexicon import Lexicon
from naturalli.logic.grammar import grammar_of
from naturalli.qa.claims.amounts import LIMITS, Amount, read_amounts
from naturalli.qa.claims.cues import CUES, LONGEST, OPENERS, Sense
from naturalli.qa.claims.kinship import paraphrases, stem_of
from naturalli.qa.claims.layout import Layout
from naturalli.syntax.draft import word_set
from naturalli.syntax.tree import Tree

NAME, AMOUNT = "name", "amount"

PARTS_OF_SPEECH = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r", "NUM": "n", "X": "n"}
_WEIGHTS = {NAME: 1.3, AMOUNT: 1.3, "n": 1.0, "a": 0.8, "v": 0.7, "r": 0.5}
LIGHT_WEIGHT = 0.2
LIGHT = word_set(
    "get make take go come give use provide offer available occur happen say state people person time now then just "
    "total amount include carry put become remain still yet already own one thing way part up out back again ever "
    "currently also however about around roughly approximately due receive feature involve exist place "
    "serve base locate situate reach handle worth value means mean act spend able kind sort type"
)
_AMBIGUOUS = word_set("once follow following free when")
_RECURRING = ("day", "week", "month", "year", "hour", "minute", "night", "morning", "evening", "weekend", "second")
_PLACING = word_set("inside outside above below against off")
DENYING = word_set("exclude exempt deny omit absent fail")
_PLAIN = word_set("independent informal indirect unchanged disconnect discharge dismount unlock unload")
"""Words that are no denial of their stem."""
_PREFIX = re.compile(r"(?:un|non|dis|in|im|ir|il)(?=\w{4})")
_HYPHENATED = re.compile(r"[^\W_]+(?:[.,]\d+)*(?:-[^\W_]+)+")


@dataclass(eq=False, slots=True)
class Unit:
    """A content word or an amount. ``kind`` is a part of speech, ``NAME`` or ``AMOUNT``."""

    at: int
    text: str
    lemma: str
    stem: str
    pos: str
    kind: str
    weight: float
    negative: bool = False
    """Whether the word holds a negation, as *unpaid* does. ``lemma`` is then the word without it."""
    amount: Amount | None = None
    proper: bool = False
    """Whether it is a name, or a first word that the parser takes for one."""

    @property
    def weighty(self) -> bool:
        return self.weight > LIGHT_WEIGHT

    @property
    def firm(self) -> bool:
        """Whether it is an amount that no paraphrase may add."""
        return self.amount is not None and not self.amount.faint


class Cue(NamedTuple):
    sense: Sense
    at: int
    text: str


class Gist(Layout):
    def __init__(self, tree: Tree, lexicon: Lexicon) -> None:
        super().__init__(tree)
        self._lexicon = lexicon
        self._owners: Sequence[int] = range(len(tree.words))
        self._forms, self._lemmas = [word.form.lower() for word in tree.words], [word.lemma for word in tree.words]
        if "-" in "".join(self._forms):
            self._cut_at_hyphens()
        self._taken = [False] * len(self._forms)
        self.units: list[Unit] = []
        self.cues: list[Cue] = []
        self._nearness: dict[Unit, dict[Unit, float]] = {}
        self._read_amounts()
        self._read_cues()
        self._read_words()
        self.units.sort(key=lambda unit: unit.at)
        self.by_stem: dict[str, list[Unit]] = {}
        for unit in self.units:
            self.by_stem.setdefault(AMOUNT if unit.amount else unit.stem, []).append(unit)

    def same(self, unit: Unit) -> list[Unit]:
        """The units here that are another sentence's word, or its amount."""
        if unit.amount is None:
            return self.by_stem.get(unit.stem, [])
        return [own for own in self.by_stem.get(AMOUNT, ()) if own.amount and unit.amount.follows_from(own.amount)]

    def nearness(self, centre: Unit) -> dict[Unit, float]:
        """How near each unit is to one, in the tree and in the line, since either alone can mislead."""
        if centre not in self._nearness:
            edges, position = self.distances(centre.at), self.units.index(centre)
            self._nearness[centre] = {
                unit: (1 / max(edges[unit.at], 1) ** 1.5 + 0.5 / abs(at - position) ** 1.5)
                * (1 if self.stretches[unit.at] == self.stretches[centre.at] else 0.5)
                for at, unit in enumerate(self.units)
                if unit is not centre
            } | {centre: 0.0}
        return self._nearness[centre]

    def following(self, at: int) -> set[int]:
        """The words after one, to the end of its stretch."""
        return {other for other in range(at + 1, len(self.words)) if self.stretches[other] == self.stretches[at]}

    def neighbours(self, unit: Unit) -> tuple[Unit | None, Unit | None]:
        at = self.units.index(unit)
        return self.units[at - 1] if at else None, self.units[at + 1] if at + 1 < len(self.units) else None

    def inside(self, positions: Container[int]) -> list[Unit]:
        """The weighty units at these positions."""
        return [unit for unit in self.units if unit.at in positions and unit.weighty]

    def _cut_at_hyphens(self) -> None:
        pieces = [
            (at, part, part if len(parts) > 1 else word.lemma)
            for at, word in enumerate(self.words)
            for parts in [word.form.lower().split("-") if _HYPHENATED.fullmatch(word.form) else [word.form.lower()]]
            for part in parts
        ]
        self._owners = [at for at, _, _ in pieces]
        self._forms, self._lemmas = [form for _, form, _ in pieces], [lemma for _, _, lemma in pieces]

    def _read_amounts(self) -> None:
        tags = [self.words[at].xpos for at in self._owners]
        amounts = read_amounts(self._forms, tags, grammar_of(self._lexicon))
        if not amounts:
            return
        for piece, lemma in enumerate(self._lemmas):
            if lemma in LIMITS and (firm := [at for at, one in enumerate(amounts) if not one.faint]):
                nearest = min(firm, key=lambda at: abs(amounts[at].at - piece - 1))  # noqa: B023
                amounts[nearest] = amounts[nearest]._replace(bound=amounts[nearest].bound or LIMITS[lemma])
                self._taken[piece] = True
        for before, amount in zip([None, *amounts], amounts, strict=False):
            if before and self._is_bare(amount) and before.dimension and not before.faint:
                amount = amount._replace(dimension=before.dimension, scale=before.scale)
            self._taken[amount.start : amount.end] = [True] * (amount.end - amount.start)
            text = " ".join(self.words[at].form for at in dict.fromkeys(self._owners[amount.start : amount.end]))
            text, word = re.sub(r"(?<=[$£€]) | (?=%)", "", text), self._forms[amount.at]
            weight = _WEIGHTS["r" if amount.faint else AMOUNT]
            self.units.append(Unit(self._owners[amount.at], text, word, word, "a", AMOUNT, weight, amount=amount))

    def _is_bare(self, amount: Amount) -> bool:
        """Whether a number ends its phrase with no unit, as in "one takes two weeks and the other eight"."""
        following = self._forms[amount.end : amount.end + 1]
        return not (amount.dimension or amount.faint or amount.face > 1000) and following in ([], ["."], [","], [";"])

    def _read_cues(self) -> None:
        for start, lemma in enumerate(self._lemmas):
            if self._taken[start] or (lemma not in OPENERS and lemma not in _AMBIGUOUS):
                continue
            at = self._owners[start]
            for end in range(min(start + LONGEST, len(self._lemmas)), start, -1):
                senses = CUES.get(tuple(self._lemmas[start:end]))
                senses = self._in_context(start, senses) if end == start + 1 else senses
                if senses is not None:
                    self._taken[start:end] = [True] * (end - start)
                    self.cues += [Cue(sense, at, " ".join(self._forms[start:end])) for sense in senses]
                    break
        denied = {self.words[cue.at].head: cue for cue in self.cues if cue.sense is Sense.NOT}
        for number, cue in enumerate(self.cues):
            head = self.words[cue.at].head if self.roles[cue.at] == "aux" else cue.at
            if cue.sense is Sense.NEED and (
                head in denied
                or any(at in denied for at in self.tree.children[head] if self.roles[at] in ("nsubj", "obj"))
            ):
                self.cues[number] = cue._replace(sense=Sense.WAIVED)
            elif cue.text == "until" and any(
                self.clauses[at] in (self.clauses[cue.at], self.tree.root) for at in denied
            ):
                self.cues[number] = cue._replace(sense=Sense.AFTER, text="not until")

    def _in_context(self, piece: int, senses: tuple[Sense, ...] | None) -> tuple[Sense, ...] | None:
        """What one word says where it stands: *May* is a month, and "the most" no quantifier."""
        at, lemma = self._owners[piece], self._lemmas[piece]
        word, role = self.words[at], self.roles[at]
        if lemma in ("once", "follow", "following"):
            return (
                (Sense.AFTER,)
                if role in ("mark", "case") or self._forms[piece] == "following" and role != "amod"
                else None
            )
        if lemma == "when":
            return (Sense.IF,) if self._lemmas[piece - 1] == "only" else None
        if lemma == "free" and word.upos not in ("PROPN", "VERB") and role not in ("amod", "compound"):
            following = self._lemmas[piece + 1 : piece + 3]
            if following[:1] not in (["of"], ["from"]) and "-" not in word.form:
                self.units.append(Unit(at, word.form, "charge", "charg", "n", "n", _WEIGHTS["r"]))
            return (Sense.NOT,)
        if word.upos == "PROPN" or (lemma in ("can", "may", "permit", "suspect") and word.upos == "NOUN"):
            return None
        if lemma == "most" and role == "advmod" and self.words[word.head].upos in ("ADJ", "ADV"):
            return None
        if (lemma in ("often", "many") and self._lemmas[piece - 1] in ("as", "how")) or (
            lemma in ("every", "each") and self.words[word.head].lemma.endswith(_RECURRING)
        ):
            return ()
        numbered = lemma == "only" and any(self._taken[piece + 1 : piece + 2])
        paired = word.deprel == "cc:preconj" and lemma != "neither"
        denied = lemma in ("any", "anyone", "either") and any(
            cue.sense in (Sense.NOT, Sense.WITHOUT, Sense.IF) for cue in self.cues
        )
        return () if numbered or paired or denied else senses

    def _read_words(self) -> None:
        for piece, (at, lemma) in enumerate(zip(self._owners, self._lemmas, strict=True)):
            word = self.words[at]
            pos = PARTS_OF_SPEECH.get(word.upos) or ("r" if lemma in _PLACING else "")
            form = word.form if self._forms[piece] == word.form.lower() else self._forms[piece]
            named = not (form.isalpha() and word.form.islower()) and self._is_name(at, form)
            if self._taken[piece] or not (pos or named) or lemma == "non":
                continue
            if not (lemma.isalnum() or any(map(str.isalnum, lemma))):
                continue
            if not named and (lemma in STOP_WORDS or self.roles[at] in ("aux", "cop", "fixed", "mark")):
                continue
            if word.deprel == "compound:prt" and self._phrasal(word.head):
                continue
            lemma, negative = (form.lower(), False) if named else self._positive(self._phrasal(at) or lemma, pos)
            negative |= self._lemmas[piece - 1 : piece] == ["non"]
            kind = NAME if named else pos
            weight = LIGHT_WEIGHT if lemma in LIGHT and not named else _WEIGHTS[kind]
            stem = lemma if named and form.isupper() else stem_of(lemma)
            self.units.append(
                Unit(at, form, lemma, stem, pos or "n", kind, weight, negative, proper=named or word.upos == "PROPN")
            )

    def _is_name(self, at: int, form: str) -> bool:
        """A word with a capital inside the sentence or a digit, or a first word that is no common word."""
        word = self.words[at]
        if not form.isalpha():
            return any(map(str.isdigit, form))
        if not word.form[0].isupper() or word.upos == "PRON" or (form.lower() in STOP_WORDS and form != "May"):
            return False
        if at and self.words[at - 1].form not in ('"', "“", ":"):
            return True
        known = any(self._lexicon.has(word.lemma, pos) for pos in "nvar")
        return word.upos == "PROPN" and (not known or self.words[1:2] != () and self.words[1].form[0].isupper())

    def _phrasal(self, at: int) -> str:
        """A verb with its particle, where the two have a meaning of their own."""
        if self.words[at].upos != "VERB":
            return ""
        following = range(at + 1, min(at + 2, len(self.words)))
        particles = [child for child in self.tree.children[at] if self.words[child].deprel == "compound:prt"]
        for child in (*particles, *following):
            phrase = f"{self.words[at].lemma} {self.words[child].lemma}"
            idiom = (
                child in particles
                and self.words[at].lemma in ("give", "take", "get")
                and self._lexicon.has(phrase, "v")
            )
            if idiom or stem_of(phrase) in paraphrases():
                return phrase
        return ""

    def _positive(self, lemma: str, pos: str) -> tuple[str, bool]:
        """A word without its negative prefix, and whether it holds a negation."""
        prefix = _PREFIX.match(lemma) if pos != "n" else None
        if prefix is None:
            return lemma, lemma in DENYING
        base, lexicon = lemma[prefix.end() :], self._lexicon
        link = lexicon.relate(lemma, base, pos)
        opposed = link is not None and link.kind == "antonym"
        if (opposed and lemma not in _PLAIN) or (
            prefix[0] in ("un", "non") and pos == "a" and not lemma.startswith(("under", "uni"))
        ):
            return {"paid": "pay", "known": "know"}.get(base, base), True
        return lemma, False


@lru_cache(1 << 13)
def gist_of(tree: Tree, lexicon: Lexicon) -> Gist:
    return Gist(tree, lexicon)
