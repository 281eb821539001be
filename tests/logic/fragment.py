"""A small grammar of English whose sentences come with their dependency trees and their truth conditions.

A sentence is a function of named choices, so making a few of them afresh gives a sentence close to it.
Scope follows word order, and phrases that could attach in two ways are not generated.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from naturalli.syntax.tree import ROOT, Tree, Word

ANIMALS, PEOPLE, NAMES = ("animal", "dog", "poodle", "cat"), ("farmer", "pilot", "artist"), ("Tom", "Mary")
ADJECTIVES = ("hungry", "brown", "wet", "dry")
INTRANSITIVE, TRANSITIVE = ("sleep", "walk", "stroll", "wait"), ("chase", "follow", "admire")
JOINERS = {"and": and_, "or": or_}
# Whether the noun is plural, and the truth condition on the numbers of its members inside and outside the scope.
DETERMINERS = {
    "a": (False, lambda inside, outside: inside > 0),
    "some": (True, lambda inside, outside: inside > 0),
    "every": (False, lambda inside, outside: outside == 0),
    "all": (True, lambda inside, outside: outside == 0),
    "no": (False, lambda inside, outside: inside == 0),
    "not every": (False, lambda inside, outside: outside > 0),
    "most": (True, lambda inside, outside: inside > outside),
    "several": (True, lambda inside, outside: inside >= 3),
    "two": (True, lambda inside, outside: inside >= 2),
    "at least two": (True, lambda inside, outside: inside >= 2),
    "more than two": (True, lambda inside, outside: inside > 2),
    "at most two": (True, lambda inside, outside: inside <= 2),
    "fewer than two": (True, lambda inside, outside: inside < 2),
    "exactly two": (True, lambda inside, outside: inside == 2),
    "exactly three": (True, lambda inside, outside: inside == 3),
}
_COMMON = ("a", "every", "no") * 3 + tuple(DETERMINERS)
_SMALL_CHOICES = ("noun", "name", "kind", "determiner", "negated", "modified", "joiner")
_UPOS = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV", "DT": "DET", "CD": "NUM", "IN": "ADP", "CC": "CCONJ"}


@dataclass
class Token:
    form: str
    tag: str
    lemma: str = ""
    upos: str = ""
    left: list = field(default_factory=list)
    right: list = field(default_factory=list)

    def after(self, deprel, token):
        self.left.insert(0, (deprel, token))
        return self

    def before(self, deprel, token):
        self.right.append((deprel, token))
        return self

    def rows(self, head=None, deprel="root"):
        left, right = ([row for rel, t in side for row in t.rows(self, rel)] for side in (self.left, self.right))
        return [*left, (self, head, deprel), *right]


class Phrase(NamedTuple):
    """``meaning`` takes the worlds, and for a noun phrase its scope: an array over (world, ..., individual)."""

    head: Token
    meaning: Callable
    plural: bool = False

    @property
    def tree(self):
        rows = [*self.head.rows(), (Token(".", ".", upos="PUNCT"), self.head, "punct")]
        places = {id(token): place for place, (token, _, _) in enumerate(rows)}
        words = [
            Word(t.form, t.lemma or t.form.lower(), t.upos or _UPOS[t.tag[:2]], t.tag, places.get(id(head), ROOT), rel)
            for t, head, rel in rows
        ]
        for place, word in enumerate(words[:-1]):
            if word.form == "a" and words[place + 1].form[0] in "aeiou":
                words[place] = word._replace(form="an")
        words[0] = words[0]._replace(form=words[0].form.capitalize())
        return Tree(" ".join(word.form for word in words).replace(" ,", ",").replace(" .", "."), tuple(words))


def _aligned(members, scope):
    return members[:, None, :] if scope.ndim == 3 else members


def _joined(joiner, first, second, plural=False):
    head = first.head.before("conj", second.head.after("cc", Token(joiner, "CC")))
    return Phrase(head, lambda *given: JOINERS[joiner](first.meaning(*given), second.meaning(*given)), plural)


def _negated(phrase):
    return phrase._replace(meaning=lambda worlds: ~phrase.meaning(worlds))


def _not():
    return Token("not", "RB", upos="PART")


def _determine(noun, det):
    *bound, last = det.split()
    tag = {"most": "JJS", "several": "JJ", "two": "CD", "three": "CD"}.get(last, "DT")
    token = Token(last, tag)
    if bound:
        adverb = Token(bound[0], "RB")
        token.after("advmod", adverb.before("fixed", Token(bound[1], "IN")) if bound[1:] else adverb)
    return noun.after({"DT": "det", "CD": "nummod"}.get(tag, "amod"), token)


class Writer:
    """Makes each choice once, at random, unless ``choices`` has it already."""

    def __init__(self, random, nouns, past, choices=()):
        self.random, self.nouns, self.past, self.choices, self.used = random, nouns, past, dict(choices), []

    def varied(self, changes, kinds=""):
        """A writer that makes some of this one's choices afresh, among those whose names end in one of ``kinds``."""
        names = [name for name in self.used if name.endswith(kinds)]
        fresh = self.random.sample(names, min(changes, len(names)))
        return Writer(self.random, self.nouns, self.past, {k: v for k, v in self.choices.items() if k not in fresh})

    def pick(self, name, options):
        self.used.append(name)
        if self.choices.get(name) not in options:
            self.choices[name] = self.random.choice(options)
        return self.choices[name]

    def maybe(self, name, one_in):
        return self.pick(name, (True,) + (False,) * (one_in - 1))

    def noun(self, at, plural, modifiers=()):
        lemma = self.pick(f"{at} noun", self.nouns)
        head, parts = Token(lemma + "s" * plural, "NNS" if plural else "NN", lemma), [lambda w: w.sets[lemma]]
        if self.maybe(f"{at} modified", 4):
            adjective = self.pick(f"{at} adjective", ADJECTIVES)
            head.after("amod", Token(adjective, "JJ"))
            parts.append(lambda w: w.sets[adjective])
        modifier = self.pick(f"{at} modifier", ("",) * 5 + modifiers) if modifiers else ""
        if modifier == "that":
            clause = self.predicate(f"{at} relative", plural, simple=True)
            head.before("acl:relcl", clause.head.after("nsubj", Token("that", "WDT", upos="PRON")))
            parts.append(clause.meaning)
        elif modifier:
            other = self.quantified(f"{at} companion", "a")
            head.before("nmod", other.head.after("case", Token(modifier, "IN")))
            parts.append(lambda w: other.meaning(w, w.relations["with"]) == (modifier == "with"))
        return Phrase(head, lambda w: np.all([part(w) for part in parts], axis=0), plural)

    def quantified(self, at, det, modifiers=()):
        plural, holds = DETERMINERS[det]
        if det == "a" and at.endswith("subject"):  # "A dog that barks is hungry" is a rule.
            modifiers = tuple(modifier for modifier in modifiers if modifier != "that")
        noun = self.noun(at, plural, modifiers)

        def meaning(worlds, scope):
            members = _aligned(noun.meaning(worlds), scope)
            return holds((members & scope).sum(-1), (members & ~scope).sum(-1))

        return Phrase(_determine(noun.head, det), meaning, plural)

    def name(self, at):
        name = self.pick(f"{at} name", NAMES)
        head = Token(name, "NNP", upos="PROPN")
        return Phrase(head, lambda w, scope: (_aligned(w.individual(name), scope) & scope).any(-1))

    def noun_phrase(self, at, modifiers=(), determiners=_COMMON, kinds=("name", "pair")):
        kind = self.pick(f"{at} kind", ("quantified",) * 5 + kinds)
        if kind == "name":
            return self.name(at)
        if kind == "pair":
            joiner = self.pick(f"{at} joiner", tuple(JOINERS))
            plain = tuple(det for det in determiners if det in ("a", "every", "some", "most"))
            first, second = (self.noun_phrase(place, (), plain, ("name",) * 2) for place in (at, f"{at} second"))
            return _joined(joiner, first, second, joiner == "and" or second.plural)
        if kind == "only":
            name = self.name(at)
            return Phrase(
                name.head.after("advmod", Token("only", "RB")), lambda w, s: name.meaning(w, s) & (s.sum(-1) == 1)
            )
        return self.quantified(at, self.pick(f"{at} determiner", determiners), modifiers)

    def finite(self, lemma, plural, upos="VERB"):
        if lemma == "be":
            return Token("are" if plural else "is", "VBP" if plural else "VBZ", lemma, upos)
        if self.past:
            return Token({"sleep": "slept", "do": "did"}.get(lemma, lemma.rstrip("e") + "ed"), "VBD", lemma, upos)
        form = lemma if plural else "does" if lemma == "do" else lemma + "s"
        return Token(form, "VBP" if plural else "VBZ", lemma, upos)

    def verb_phrase(self, at, plural, negated, simple):
        transitive = self.maybe(f"{at} transitive", 2)
        lemma = self.pick(f"{at} verb", TRANSITIVE if transitive else INTRANSITIVE)
        head = Token(lemma, "VB") if negated else self.finite(lemma, plural)
        if transitive:
            # "Did not chase some dogs" takes wide scope.
            determiners = tuple(d for d in _COMMON if d != "not every" and not (negated and d in ("some", "several")))
            kinds = ("name",) if simple else ("name", "pair")
            patient = self.noun_phrase(f"{at} object", () if simple else ("that",), determiners, kinds)
            return Phrase(head.before("obj", patient.head), lambda w: patient.meaning(w, w.relations[lemma]))
        if self.maybe(f"{at} adverb", 4):
            return Phrase(head.before("advmod", Token("quietly", "RB")), lambda w: w.sets[f"{lemma} quietly"])
        return Phrase(head, lambda w: w.sets[lemma])

    def copular(self, at, plural, negated, nominal=True):
        if nominal and self.maybe(f"{at} nominal", 2):
            phrase = self.noun(at, plural)
            phrase = phrase if plural else phrase._replace(head=_determine(phrase.head, "a"))
        else:
            adjective = self.pick(f"{at} quality", ADJECTIVES)
            phrase = Phrase(Token(adjective, "JJ"), lambda w: w.sets[adjective])
        if negated:
            phrase = _negated(phrase._replace(head=phrase.head.after("advmod", _not())))
        return phrase._replace(head=phrase.head.after("cop", self.finite("be", plural, "AUX")))

    def predicate(self, at, plural, simple=False, nominal=True):
        negated = self.maybe(f"{at} negated", 4)
        kind = self.pick(f"{at} shape", ("verb", "verb", "verb", "copular") + ("pair",) * (not simple))
        if kind == "copular":
            return self.copular(at, plural, negated, nominal)
        phrase = self.verb_phrase(at, plural, negated, simple or kind == "pair")
        if kind == "pair":
            second = self.verb_phrase(f"{at} second", plural, negated, True)
            phrase = _joined(self.pick(f"{at} joiner", tuple(JOINERS)), phrase, second)
        if negated:
            phrase.head.after("advmod", _not()).after("aux", self.finite("do", plural, "AUX"))
        return _negated(phrase) if negated else phrase

    def clause(self, at, simple=False):
        kinds = ("name", "name") if simple else ("name", "name", "pair", "only")
        subject = self.noun_phrase(f"{at} subject", () if simple else ("that", "with", "without"), kinds=kinds)
        indefinite = any(token.form == "a" for token, _, _ in subject.head.rows())  # "A dog is an animal" is generic.
        predicate = self.predicate(at, subject.plural, simple or bool(subject.head.right), not indefinite)
        return Phrase(predicate.head.after("nsubj", subject.head), lambda w: subject.meaning(w, predicate.meaning(w)))

    def passive(self, at):
        patient = self.noun_phrase(f"{at} object", kinds=("name",))
        agent = self.noun_phrase(f"{at} subject", (), tuple(d for d in _COMMON if d != "not every"), ("name",))
        lemma = self.pick(f"{at} verb", TRANSITIVE)
        auxiliary = self.finite("be", patient.plural, "AUX")
        if self.past:
            auxiliary = Token("were" if patient.plural else "was", "VBD", "be", "AUX")
        head = Token(lemma.rstrip("e") + "ed", "VBN", lemma).after("aux:pass", auxiliary)
        head.after("nsubj:pass", patient.head).before("obl:agent", agent.head.after("case", Token("by", "IN")))
        return Phrase(head, lambda w: patient.meaning(w, agent.meaning(w, w.relations[lemma].swapaxes(1, 2))))

    def existential(self, at):
        weak = tuple(det for det in _COMMON if det not in ("every", "all", "not every", "most"))
        det = self.pick(f"{at} subject determiner", weak)
        subject = self.quantified(f"{at} subject", det)
        clause = self.predicate(at, subject.plural, simple=True)
        subject.head.before("acl:relcl", clause.head.after("nsubj", Token("that", "WDT", upos="PRON")))
        head = self.finite("be", subject.plural).after("expl", Token("there", "EX", upos="PRON"))
        return Phrase(head.before("nsubj", subject.head), lambda w: subject.meaning(w, clause.meaning(w)))

    def sentence(self):
        kind = self.pick("sentence", ("clause",) * 8 + ("if", "if", "and", "or", "passive", "existential"))
        if kind in ("clause", "passive", "existential"):
            return getattr(self, kind)("main")
        main, other = self.clause("main", simple=True), self.clause("other", simple=True)
        if kind != "if":
            main.head.before("punct", Token(",", ",", upos="PUNCT"))
            return _joined(kind, main, other)
        main.head.after("punct", Token(",", ",", upos="PUNCT"))
        head = main.head.after("advcl", other.head.after("mark", Token("if", "IN", upos="SCONJ")))
        return Phrase(head, lambda w: ~other.meaning(w) | main.meaning(w))

    def link(self):
        """A further premise: a class statement, or something close to a clause of this writer's sentence."""
        if self.choices["sentence"] in ("if", "or"):
            return self.varied(self.random.randrange(3)).clause(self.random.choice(("main", "other")), simple=True)
        if self.random.random() < 0.3:
            return self.varied(3).sentence()
        fresh = Writer(self.random, self.nouns, self.past, {"link nominal": self.random.random() < 0.8})
        det = self.random.choice(("every", "every", "every", "no", "some", "most", "", ""))
        subject = fresh.quantified("class", det) if det else fresh.name("member")
        predicate = fresh.copular("link", subject.plural, self.random.random() < 0.15)
        return Phrase(predicate.head.after("nsubj", subject.head), lambda w: subject.meaning(w, predicate.meaning(w)))


def problem(random, premises):
    """That many premises, and a hypothesis close to the first."""
    nouns = ANIMALS if premises == 1 or random.random() < 0.3 else PEOPLE
    writer = Writer(random, nouns, past=random.random() < 0.5)
    given = [writer.sentence(), *(writer.link() for _ in range(premises - 1))]
    while True:
        close = writer.varied(random.randint(1, 4), random.choice(("", _SMALL_CHOICES, _SMALL_CHOICES)))
        if writer.choices["sentence"] in ("if", "or") and premises > 1:
            hypothesis = close.clause(random.choice(("main", "other")), simple=True)
        else:
            hypothesis = close.sentence()
        if all(hypothesis.tree != premise.tree for premise in given):
            return given, hypothesis


def counter_models(worlds, premises, hypothesis, label):
    """How many of the worlds make the premises true and belie the label."""
    possible = np.all([premise.meaning(worlds) for premise in premises], axis=0)
    return int((possible & (hypothesis.meaning(worlds) != (label == "entailment"))).sum())
