"""A working copy of a tree, with the set phrases read off the words: quantifiers, amounts and fillers.

Parsers disagree on the inside of "at least three of the" or "in order to", so these are matched in word order.
"""

from fractions import Fraction
from typing import NamedTuple

from naturalli.logic.dates import CLOCK, DATE, read_clock, read_date
from naturalli.logic.grammar import Grammar
from naturalli.logic.quantities import read_number, read_share
from naturalli.syntax.tree import ROOT, Tree, Word

GONE = "gone"
_NOMINAL_TAGS = frozenset({"NOUN", "PROPN", "PRON", "NUM"})
_NOMINAL_ROLES = frozenset({"nsubj", "obj", "iobj", "obl", "nmod", "conj", "root", "appos", "xcomp"})
_FUNCTIONAL = frozenset({"case", "cc", "mark", "aux", "aux:pass", "cop", "expl", "fixed", "punct", "compound:prt"})
_CONTENT = _NOMINAL_TAGS | {"VERB", "ADJ"}
_DETERMINING = frozenset({"det", "nummod", "case"})
_ADVERBS: dict[tuple[str, ...], str] = {
    ("no", "longer"): "no longer",
    ("hardly", "ever"): "rarely",
    ("almost", "never"): "rarely",
}
_PERIPHRASES = {"have": "must", "go": "will", "able": "can", "use": "used to"}
_BEFORE_A_TIME = frozenset({"at", "by", "from", "to", "until", "before", "after"})
_BOUNDS = frozenset({"than", "least", "most", "exactly", "almost", "nearly", "half"})
_BEFORE_A_DURATION = frozenset({"for", "within", "about", "over", "only", "take", "last", "wait", "spend"})
Number = tuple[Fraction, int, tuple[str, Fraction] | None]
"""A number, its end, and the currency whose sign stands before it, or ``_SHARE`` and the whole that it is part of."""
_SHARE = "share"


class Quantifier(NamedTuple):
    det: str
    at: tuple[int, ...]
    noun: str = ""
    """What a pronoun such as *nobody* quantifies over."""


class Amount(NamedTuple):
    dimension: str
    value: str
    """A numeric determiner, in the dimension's base unit."""
    at: tuple[int, ...]


def _is_misfiled(word: Word) -> bool:
    """A noun that the parser took for a mark or a subordinator. Neither is read, so the noun would be lost."""
    return word.deprel in ("punct", "mark") and word.upos in ("NOUN", "PROPN") and word.form[0].isalpha()


class Draft:
    def __init__(self, tree: Tree, grammar: Grammar) -> None:
        self.words, self.grammar = tree.words, grammar
        self.forms = [word.form for word in tree.words]
        self.lower = [form.lower() for form in self.forms]
        self.lemma = [word.lemma for word in tree.words]
        self.tag = [word.xpos for word in tree.words]
        self.head = [word.head for word in tree.words]
        self.rel = ["dep" if _is_misfiled(word) else word.deprel for word in tree.words]
        self.quantifiers: dict[int, Quantifier] = {}
        self.amounts: dict[int, Amount] = {}
        position = 0
        while position < len(self.words):
            end = self._set_phrase(position) or self._literal(position) or self._quantifier(position)
            position = end or position + 1
        for index, word in enumerate(self.lower):
            if word in ("who", "whom") and self.head[index] != ROOT and self.rel[self.head[index]] == "acl:relcl":
                self._reattach(self.head[index])
            elif self.rel[index] == "appos" and self.tag[index] == "NNP":
                self._name_first(index)
        self.root = self.head.index(ROOT)
        self.children: list[list[int]] = [[] for _ in self.words]
        for index, head in enumerate(self.head):
            if head != ROOT and self.rel[index] != GONE and self.rel[index] != "punct":
                below = self.rel[head] in _FUNCTIONAL and self.words[head].upos not in _NOMINAL_TAGS
                if below and self.words[index].upos in _CONTENT and self.rel[index] != "fixed":
                    head = self.head[index] = self.head[head]  # nothing reads below a function word
                    self.rel[index] = "dep"
                elif self.rel[index] == "advmod" and (below or (self.tag[head], self.rel[head]) == ("WRB", "advmod")):
                    head = self.head[index] = self.head[head]  # "only when", or a "not" that was given to "have"
                elif self.rel[index] == "cc" and self.words[index].upos in _NOMINAL_TAGS and index in self.head:
                    self.rel[index] = "nmod"  # "everything but the battery"
                self.children[head].append(index)
        for index, tag in enumerate(self.tag):
            if tag == "VBD":
                self._doubt_past(index)

    def _reattach(self, clause: int) -> None:
        """In "a dog in the house who barks", the clause is not about the house."""
        noun, lexicon = self.head[clause], self.grammar.lexicon
        if self.role(noun) not in ("nmod", "obl") or "artifact" not in lexicon.ancestors(self.lemma[noun], "n"):
            return
        start = min([noun, *(index for index in range(noun) if self.head[index] == noun)])
        if start and not lexicon.ancestors(self.lemma[start - 1], "n").isdisjoint(("person", "animal")):
            self.head[clause] = start - 1

    def _name_first(self, name: int) -> None:
        """In "the chemist Ada Berg", the name is the head, whichever the parser chose."""
        noun = self.head[name]
        joined = noun < name and all(self.head[at] == name and self.tag[at] == "NNP" for at in range(noun + 1, name))
        if joined and self.tag[noun] == "NN" and "person" in self.grammar.kinds(self.lemma[noun]):
            self.head[name], self.rel[name] = self.head[noun], self.rel[noun]
            self.head = [name if head == noun else head for head in self.head]
            self.head[noun], self.rel[noun] = name, "compound"
            if noun in self.quantifiers:
                self.quantifiers[name] = self.quantifiers.pop(noun)

    def _doubt_past(self, index: int) -> None:
        """ "Hens lay eggs" states a rule, whatever the tagger says. "Workers cut the cable" does not."""
        if self.lower[index] == "lay" and self.having(index, "obj"):
            self.lemma[index] = "lay"
        subjects, objects = (
            [child for child in self.having(index, role) if child not in self.quantifiers] for role in ("nsubj", "obj")
        )
        kinds = any(self.tag[s] == "NNS" for s in subjects) and any(self.tag[o] in ("NN", "NNS") for o in objects)
        dated = any(amount.dimension == DATE for amount in self.amounts.values())
        if self.lower[index] == self.lemma[index] and kinds and not dated and self.tag.count("VBD") == 1:
            self.tag[index] = "VBP"

    def role(self, index: int) -> str:
        """The word's relation to its head, without its subtype."""
        return self.rel[index].partition(":")[0]

    def having(self, index: int, *roles: str) -> list[int]:
        children = self.children[index]
        return [child for child in children if self.rel[child].partition(":")[0] in roles] if children else []

    def start(self, index: int) -> int:
        """Where the word's phrase begins."""
        while self.children[index] and self.children[index][0] < index:
            index = self.children[index][0]
        known = self.quantifiers.get(index) or self.amounts.get(index)
        return min(index, known.at[0]) if known else index

    def is_quoted(self, index: int) -> bool:
        start = self.start(index)
        return start > 0 and self.lower[start - 1] in ('"', "“") and self.lower[: start - 1].count('"') % 2 == 0

    def phrase(self, index: int) -> str:
        """A function word with the words fixed to it: "such as"."""
        return " ".join(
            self.lemma[i] if self.lemma[i] == "not" else self.lower[i] for i in (index, *self.having(index, "fixed"))
        )

    def _absorb(self, span: range, target: int) -> None:
        """Remove the words of the span, leaving their place in the tree and their dependents to the target."""
        above, top = target, target
        while above != ROOT:
            top = above if above in span else top
            above = self.head[above]
        self.head[target], self.rel[target] = self.head[top], self.rel[top]
        for index, head in enumerate(self.head):
            if index != target and (index in span or head in span):
                self.head[index] = target
                if index in span:
                    self.rel[index] = GONE

    def _top(self, span: range) -> int:
        outward = [index for index in span if self.head[index] not in span]
        return next((index for index in outward if self.role(index) in _NOMINAL_ROLES), outward[-1])

    def _set_phrase(self, start: int) -> int:
        """Read a filler or an auxiliary of several words, and return where it ends; 0 if there is none here."""
        lower, following = self.lower, self.lower[start + 1 : start + 2]
        if self.lemma[start] in _PERIPHRASES and following == ["to"]:
            verb, lemma = self.head[start + 1], self.lemma[start]
            infinitive = self.tag[verb] == "VB" or lower[start + 2 : start + 3] == ["be"]
            if self.head[verb] == start and infinitive and self._is_periphrasis(start):
                for index, head in enumerate(self.head):
                    if head == start and self.rel[index] == "cop":
                        self.rel[index] = "aux"
                self._absorb(range(start, start + 2), verb)
                self.rel[start], self.lemma[start] = "aux", _PERIPHRASES[lemma]
                return start + 2
        if lower[start : start + 3] == ["in", "order", "to"] and self.head[self.head[start + 2]] == start + 1:
            verb = self.head[start + 2]
            self._absorb(range(start, start + 2), verb)
            self.rel[verb] = "advcl" if self.head[verb] != ROOT else self.rel[verb]
            return start + 2
        if (pair := _ADVERBS.get((lower[start], *following))) and self.rel[start + 1] == "advmod":
            self._absorb(range(start, start + 2), start + 1)
            self.lemma[start + 1] = lower[start + 1] = pair
            return start + 2
        if lower[start : start + 2] == ["all", "but"] and self.tag[start + 2 : start + 3] in (["VBD"], ["VBN"], ["JJ"]):
            self._absorb(range(start, start + 2), start + 2)
            self.rel[start], self.lemma[start], lower[start] = "advmod", "almost", "almost"
            return start + 2
        if lower[start] == "then" and "if" in lower[:start] and lower[start - 1] != "and" and start not in self.head:
            self.rel[start] = GONE
            return start + 1
        for end in range(min(start + self.grammar.filler_lengths.get(lower[start], 0), len(lower)), start, -1):
            span = range(start, end)
            if tuple(lower[start:end]) in self.grammar.fillers and self._is_filler(span):
                for index in span:
                    self.rel[index] = GONE
                return end
        return 0

    def _is_periphrasis(self, index: int) -> bool:
        """ "Is going to" and "used to" are auxiliaries; "goes to" and "is used to" are not."""
        if self.lemma[index] == "use":
            return self.tag[index] == "VBD" and self.rel[index] != "acl"
        return self.lemma[index] != "go" or self.lower[index] == "going"

    def _is_filler(self, span: range) -> bool:
        heads = [head for index, head in enumerate(self.head) if index not in span and self.rel[index] != "punct"]
        if any(head in span for head in heads) or any(self.head[index] == ROOT for index in span):
            return False
        first = span[0]
        bounded = self.lower[first + 1 : first + 2] in (["over"], ["under"], ["any"], ["before"], ["after"])
        if self.lower[first] == "just" and (self.lemma[first - 1] == "not" or bounded):
            return False
        if self.lower[first] in ("too", "just", "so") and len(span) == 1 and self.head[first] == first + 1:
            return self.words[first + 1].upos in ("VERB", "AUX")
        return len(span) > 1 or self.role(first) in ("advmod", "discourse", "intj")

    def _literal(self, start: int) -> int:
        """Read a date, a version or a range, and return where it ends; 0 if there is none here."""
        word = self.lower[start]
        if date := read_date(self.forms, start):
            counts = self.head[start] > start and self.role(start) in ("nummod", "compound", "amod")
            if "/" in date[0] and self.tag[date[1] - 1 : date[1] + 1] == ["CD", "NNS"]:
                return 0  # "between 1500 and 2000 people"
            if date[1] > start + 1 or not counts:
                return self._make_amount(range(start, date[1]), DATE, date[0])
        if not word[0].isdigit():
            return 0
        if self.lower[start - 1] in _BEFORE_A_TIME and (clock := read_clock(self.lower, start)):
            return self._make_amount(range(start, clock[1]), CLOCK, clock[0])
        after = self.lower[start + 1 : start + 3]
        labels = start > 0 and self.tag[start - 1] in ("NN", "NNP") and self.head[start] < start
        if labels and "." in word and word[-1] == "0" and tuple(after[:1]) not in self.grammar.units:
            return self._make_amount(range(start, start + 1), "version", word)  # 3.10 is not 3.1
        if len(after) == 2 and after[0] in ("-", "–") and (number := self._number(start + 2)):
            span, det = range(start, number[1]), f"so {word} to N"
            counted = det.replace("N", str(number[0]))
            return self._amount(span, det, number[0], number[2]) or self._attach(span, counted, "")
        return 0

    def _number(self, start: int) -> Number | None:
        counts = self.tag[start] in ("CD", "DT") or "-" in self.lower[start]
        if counts and (share := read_share(self.lower, start)) and self._is_share(start, share[2]):
            return share[0], share[2], (_SHARE, share[1])
        halved = self.lower[start] == "half"
        if self._is_one_unit(start + halved):
            return Fraction(1, 1 + halved), start + halved + 1, None
        sign = self.grammar.units.get((self.lower[start],)) if self.tag[start] in ("$", "SYM") else None
        first = start + (sign is not None)
        number = read_number(self.lower, first) if first < len(self.lower) else None
        return (*number, sign) if number else None

    def _is_share(self, start: int, end: int) -> bool:
        """Not "the last three quarters of 2020", "sold three in 1990" or "scored two in ten minutes"."""
        if start and (self.tag[start - 1] in ("NNP", "PRP$") or self.lower[start - 1] in ("the", "first", "last")):
            return False
        if "in" not in self.lower[start:end]:
            return True
        counted = end < len(self.lower) and self.words[end].upos in ("NOUN", "PROPN", "ADJ")
        return counted and (self.lower[end],) not in self.grammar.units

    def _is_one_unit(self, article: int) -> bool:
        """Whether an article counts one unit, as in "for a year" and "more than a mile", but not "twice a year"."""
        if not 0 < article < len(self.lower) - 1 or self.lower[article] not in ("a", "an"):
            return False
        noun, before = article + 1, self.lemma[article - 1]
        unit = self.grammar.units.get((self.lower[noun],))
        if unit is None or self.tag[noun] != "NN" or self.role(noun) in ("compound", "amod"):
            return False
        return self.lower[article - 1] in _BOUNDS or (before in _BEFORE_A_DURATION and unit[0].endswith("time"))

    def _quantifier(self, start: int) -> int:
        """Read the longest quantifier or amount that begins here, and return where it ends; 0 if there is none."""
        first = ("not" if self.lemma[start] == "not" else self.lower[start],)
        if not (first in self.grammar.quantifiers or first in self.grammar.quantifier_prefixes or self._number(start)):
            return 0
        pattern: tuple[str, ...] = ()
        matches: list[tuple[tuple[str, ...], int, Number | None]] = []
        end, number = start, None
        while end < len(self.lower) and pattern in self.grammar.quantifier_prefixes:
            word = "not" if self.lemma[end] == "not" else self.lower[end]
            if pattern + (word,) in self.grammar.quantifiers and word in ("a", "one"):
                matches.append((pattern + (word,), end + 1, number))
            found = None if number or (word == "one" and self.lower[end + 1 : end + 2] == ["of"]) else self._number(end)
            if found and not (pattern and word == "one" and pattern + (word,) in self.grammar.quantifiers):
                pattern, end, number = (*pattern, "N"), found[1], found
            else:
                pattern, end = (*pattern, word), end + 1
            if pattern in self.grammar.quantifiers:
                matches.append((pattern, end, number))
        for pattern, end, number in reversed(matches):
            det, noun = self.grammar.quantifiers[pattern]
            if self.role(start) == "case" and pattern[1:2] in ((), ("N",)):
                continue
            if noun and start and self.lower[start - 1] in ("a", "the") and self.head[start - 1] == start:
                continue  # "a nobody" quantifies nothing
            if number and number[2] and number[2][0] == _SHARE:
                det = "so " + det.replace("N", f"{number[0]} in {number[2][1]}")
            elif number and (stop := self._amount(range(start, end), det, number[0], number[2])):
                return stop
            if det == "the N":
                return self._attach(range(start, start + 1), "the" if pattern[0] != "all" else "every", "")
            if det == "unknown":
                det = "so " + " ".join(pattern)
            if stop := self._attach(range(start, end), det.replace("N", str(number[0])) if number else det, noun):
                return stop
            if number:
                return self._make_amount(range(start, end), "number", det.replace("N", str(number[0])))
        return 0

    def _amount(self, span: range, det: str, value: Fraction, unit: tuple[str, Fraction] | None) -> int:
        end = span.stop
        for stop in range(min(end + 3, len(self.lower)), end, -1) if unit is None else ():
            words = self.lower[end:stop]
            spellings = (tuple(self.forms[end:stop]), tuple(words), ("".join(words),))
            found = next(filter(None, map(self.grammar.units.get, spellings)), None)
            if found and self.words[stop - 1].upos not in ("ADP", "DET", "VERB", "AUX", "PRON"):
                unit, end = found, stop
                break
        if unit is None or det == "the N":
            return 0
        return self._make_amount(range(span.start, end), unit[0], det.replace("N", str(value * unit[1])))

    def _make_amount(self, span: range, dimension: str, value: str) -> int:
        top = self._top(span)
        self._absorb(span, top)
        self.amounts[top] = Amount(dimension, value, tuple(span))
        return span.stop

    def _begins_a_list(self, both: int, noun: int) -> bool:
        """As in "both trains and buses"."""
        joined = self.lower[noun + 1 : noun + 2] == ["and"] and self.lower[both + 1] != "of"
        return joined and noun > both and self.head[noun + 2 : noun + 3] == [noun] and self.rel[noun + 2] == "conj"

    def _attach(self, span: range, det: str, noun: str) -> int:
        """Make the span the determiner of its noun, or a noun phrase of its own."""
        start, end, lower = span.start, span.stop, self.lower
        if lower[end : end + 1] == ["of"] and not noun.strip("one") and self.head[self.head[end]] in span:
            end += 1
        if lower[end - 1] == "of" and lower[end : end + 1] in (["the"], ["these"], ["those"]) and self.head[end] > end:
            end += 1
        span, last = range(start, end), end - 1
        while self.head[last] in span and self.role(last) != "case":
            last = self.head[last]
        target = self.head[last]
        if det == "both" and self._begins_a_list(start, target):
            self.rel[start] = "cc:preconj"
        if self.rel[start] == "cc:preconj" or (det == "not either" and "nor" in lower[end:]):
            return 0
        if self.role(last) in ("mark", "cc"):
            return 0
        modifies = self.role(last) in _DETERMINING or (
            self.role(last) in ("amod", "compound") and self.words[target].upos in _NOMINAL_TAGS
        )
        if target >= end and modifies and (not noun or lower[end - 1] in ("of", "the")):
            possessed = start and self.tag[start - 1] in ("PRP$", "POS") and not det[-1].isdigit()
            label = det.replace("/", "").isdigit() and det != "1" and self.tag[target] in ("NN", "NNP")  # a 1990 wine
            if target in self.quantifiers or possessed or (label and lower[end - 1] not in ("of", "the")):
                return 0
            noun = ""
        else:
            target = self._top(span)
            alone = self.role(target) in _NOMINAL_ROLES and self.tag[target][0] != "W" and lower[end - 1] != "of"
            if not noun and (not alone or det in ("the", "a") or det[-1].isdigit()):
                return 0
            noun = noun or "one"
        self._absorb(span, target)
        self.quantifiers[target] = Quantifier(det, tuple(span), noun)
        return end
