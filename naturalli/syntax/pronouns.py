"""Makes sentences stand alone: pronouns and ellipses are replaced where nothing else could be meant."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from naturalli.syntax import ellipsis
from naturalli.syntax.draft import word_set
from naturalli.syntax.excerpts import DENIALS, SUBJECTS, Wording, joined
from naturalli.syntax.genders import FEMALE, MALE
from naturalli.syntax.tree import Tree

_KINDS = {"it": "it its", "they": "they their them", "he": "he his him himself", "she": "she her herself"}
_PRONOUNS = {form: kind for kind, forms in _KINDS.items() for form in forms.split()}
_HINT = re.compile(
    rf"\b(?:{'|'.join(_PRONOUNS)}|ones?|too|so|neither|nor|(?:do|does|did|has|have|had|is|are|was|were|can|will|to|"
    r"could|would|should|must|may|might|not)(?=\W*$|,))\b|n['’]t(?=\W*$|,)|, and\b",
    re.IGNORECASE,
)
_PEOPLE = word_set(
    "person child baby student teacher scientist doctor nurse farmer driver worker friend author researcher engineer "
    "patient player artist cook pilot officer manager chemist biologist physicist astronomer"
)
_QUANTITIES = word_set(
    "few fewer many much more most several little less least other only such certain various numerous half none "
    "majority minority number lot percent %"
)
_WEATHER = word_set("rain snow hail drizzle pour thunder sleet seem appear happen depend matter")
_AMBIENT = word_set(
    "cold hot warm cool chilly dark late early sunny cloudy windy rainy foggy humid stormy time noon midnight night "
    "morning evening day winter spring summer autumn o'clock today true false possible"
)
_PERSON_ENDINGS = ("er", "or", "ist", "ant", "ent", "ian", "ee", "man", "ive", "one", "body")
_ALSO_THINGS = word_set("bill bob carol eve frank grace jack mark martin miss nick rose tom")
_SEEKING = word_set("want need seek lack imagine require expect order miss resemble owe")
_IN_FULL = {"'re": "are", "'ve": "have", "'ll": "will"}


class _Referent(NamedTuple):
    """A noun phrase as it is worded in a particular statement and in a timeless one; empty where it cannot be."""

    pronouns: frozenset[str]
    definite: str
    generic: str


def may_resolve(texts: Sequence[str]) -> bool:
    """A quick test, by words alone, of whether ``resolve`` might rewrite any of these consecutive sentences."""
    return len(texts) > 1 or any(map(_HINT.search, texts))


def resolve(trees: Sequence[Tree], thorough: bool = False) -> list[str | None]:
    """For consecutive sentences, each one's rewritten text, or None where there is nothing to replace or it is unclear.

    By default a sentence leans only on the one before it, as is safe in any document. ``thorough`` is for a few
    premises that belong together: it adds object pronouns, fragments, and what refers within its own sentence.
    """
    results: list[str | None] = []
    previous, carried = None, None
    for tree in trees:
        sentence = Wording(tree)
        if thorough:
            _bind(sentence, previous)
        carried = _resolve_subject(sentence, previous, carried) if previous else None
        if thorough and previous:
            _resolve_objects(sentence, previous)
        ellipsis.fill(sentence, previous, thorough)
        results.append(sentence.rewritten())
        previous = sentence
    return results


def resolve_problem(premises: Sequence[Tree], hypothesis: Tree) -> list[str | None]:
    """``resolve`` for some premises and then a hypothesis, which leans on them only if they have no pronoun."""
    *given, leans = (any(word.form.lower() in _PRONOUNS for word in tree.words) for tree in (*premises, hypothesis))
    if leans and not any(given):
        together = resolve([*premises, hypothesis], thorough=True)
        if together[-1]:
            return together
    return [
        text
        for trees in (premises, [hypothesis])
        for text in (
            resolve(trees, thorough=True) if may_resolve([tree.text for tree in trees]) else [None] * len(trees)
        )
    ]


def _resolve_subject(sentence: Wording, previous: Wording, carried: _Referent | None) -> _Referent | None:
    """Replace the subject or its possessor by the subject before. Returns the referent if it is the subject again."""
    own, subject = sentence.subject(sentence.root), previous.subject(previous.root)
    if own is None or subject is None:
        return None
    pronoun = next((i for i in (own, *sentence.below(own, "nmod:poss")) if _kind(sentence, i)), None)
    if pronoun is None or sentence.lower[pronoun] == "it" and _is_expletive(sentence.tree):
        return None
    referent, kind = carried or _referent(previous, subject), _PRONOUNS[sentence.lower[pronoun]]
    if not referent or kind not in referent.pronouns:
        return None
    if kind == "it" and "he" in referent.pronouns and not previous.is_timeless:
        return None  # "Tom fell. It hurt."
    same = {subject, *(i for i in previous.tree.span(subject) if previous.words[i].deprel in ("conj", "appos"))}
    if not previous.below(previous.root, "case"):
        same.add(previous.root)  # a predicate noun names the subject again
    if set(_agreeing(previous, kind)) - same or any(rival < pronoun for rival in _agreeing(sentence, kind)):
        return None
    replaced = _substitute(sentence, pronoun, referent.generic if sentence.is_timeless else referent.definite)
    return referent if replaced and pronoun == own else None


def _resolve_objects(sentence: Wording, previous: Wording) -> None:
    """Replace an object "it" or "them" by the only noun of the sentence before that agrees with it."""
    subject, own = previous.subject(previous.root), sentence.subject(sentence.root)
    if subject is None or own is None or not _referent(previous, subject) or previous.is_denied(previous.root):
        return
    if previous.words[previous.root].lemma in _SEEKING or sentence.below(sentence.root, "xcomp", "ccomp"):
        return
    for pronoun in sentence.below(sentence.root, "obj", "iobj", "obl"):
        if sentence.lower[pronoun] not in ("it", "them"):
            continue
        kind = _PRONOUNS[sentence.lower[pronoun]]
        taken = sentence.quote(sentence.extent(own)).lower() == previous.quote(previous.extent(subject)).lower()
        found = [
            noun
            for noun in _agreeing(previous, kind)
            if not (noun in previous.extent(subject) and (taken or "he" in _pronouns_for(previous, noun)))
        ]
        rivals = [noun for noun in _agreeing(sentence, kind) if noun < pronoun and noun not in sentence.extent(own)]
        if len(found) == 1 and not rivals and previous.words[found[0]].head == previous.root:
            referent = _referent(previous, found[0])
            _substitute(sentence, pronoun, referent.definite if referent else "")


def _bind(sentence: Wording, previous: Wording | None) -> None:
    """Replace "himself" by its clause's subject, and "he" or "his" by the name that opens the sentence."""
    words = sentence.words
    personal = [index for index in range(len(words)) if _kind(sentence, index) in ("he", "she")]
    for index in personal:
        subject = sentence.subject(words[index].head) if words[index].deprel in ("obj", "iobj", "obl") else None
        if subject is None or not sentence.lower[index].endswith("self") or sentence.lower[index - 1] == "by":
            continue
        if words[subject].upos == "PROPN" and not sentence.below(subject, "det", "conj"):
            _substitute(sentence, index, sentence.quote(sentence.extent(subject)))
    if not personal or len({_kind(sentence, index) for index in personal}) > 1:
        return
    kind = _PRONOUNS[sentence.lower[personal[0]]]
    named = [noun for noun in _agreeing(sentence, kind) if noun < personal[-1]]
    if len(named) != 1:
        return
    name = named[0]
    if words[name].upos != "PROPN" or words[name].deprel not in SUBJECTS:
        return
    if previous and any(previous.lower[noun] != sentence.lower[name] for noun in _agreeing(previous, kind)):
        return
    if any(words[index].xpos == "PRP" and words[index].deprel not in SUBJECTS for index in personal):
        return  # in "Tom saw him and his dog", there is somebody else
    whole = range(min([name, *sentence.below(name, "compound")]), name + 1)
    for index in personal:  # where the name's gender is unknown, "his" may be somebody else's
        if index > name and (_gender(sentence, name) == kind or sentence.lower[index + 1 : index + 2] == ["own"]):
            _substitute(sentence, index, sentence.quote(whole))


def _kind(sentence: Wording, index: int) -> str | None:
    return _PRONOUNS.get(sentence.lower[index]) if sentence.words[index].upos == "PRON" else None


def _is_expletive(tree: Tree) -> bool:
    """As in "It rains", "It is late", "It is hard to see", "It takes an hour to boil", "It was Ann who left"."""
    root = tree.words[tree.root]
    labels = {tree.words[child].deprel for child in tree.children[tree.root]}
    below = [tree.words[child] for child in tree.children[tree.root]]
    if any(word.lemma in _WEATHER | _AMBIENT for word in (root, *below) if word.deprel in ("root", "xcomp")):
        return True
    if labels & {"ccomp", "csubj"}:
        return True
    if "cop" in labels or root.lemma in ("be", "take", "help", "make", "cost", "pay", "hurt", "become", "feel"):
        infinitive = any(word.xpos == "TO" for word in tree.words) and root.lemma != "able"
        return infinitive or (root.upos in ("PROPN", "PRON") and "acl:relcl" in labels) or root.upos == "NUM"
    return False


def _gender(sentence: Wording, noun: int) -> str | None:
    """From the noun itself or, for a name, from its title or first name."""
    if sentence.words[noun].upos == "PROPN":
        names = [sentence.lower[index] for index in (*sentence.below(noun, "compound"), noun)]
    else:
        names = [sentence.words[noun].lemma] if sentence.words[noun].lemma not in _ALSO_THINGS else []
    return next(("he" if name in MALE else "she" for name in names if name in MALE or name in FEMALE), None)


def _pronouns_for(sentence: Wording, index: int) -> frozenset[str]:
    word = sentence.words[index]
    if sentence.is_plural(index):
        return frozenset(["they"])
    if gender := _gender(sentence, index):
        return frozenset([gender])
    if word.lemma in _PEOPLE:
        return frozenset(["he", "she"])
    named = word.upos == "PROPN" and not sentence.below(index, "det") and not word.form.isupper()
    return frozenset(["he", "she", "it"] if named else ["it"])


def _agreeing(sentence: Wording, kind: str) -> list[int]:
    """Every noun that a pronoun of this kind might stand for, taken widely."""
    found = []
    for index, word in enumerate(sentence.words):
        nominal = word.upos in ("NOUN", "PROPN") or word.lemma.endswith(("one", "body"))
        if not nominal or word.deprel in ("compound", "flat", "nummod"):
            continue
        markers = {sentence.words[child].lemma for child in sentence.below(index, "det", "case")}
        singular = word.xpos in ("NN", "NNP")
        if kind in ("he", "she"):
            agrees = kind in _pronouns_for(sentence, index) and "in" not in markers
            agrees |= singular and (word.lemma.endswith(_PERSON_ENDINGS) or word.deprel in SUBJECTS)
        else:
            agrees = kind in _pronouns_for(sentence, index) or (kind == "it" and word.xpos == "NN")
        if agrees and markers.isdisjoint(["no", "per"]):
            found.append(index)
    return found


def _referent(sentence: Wording, noun: int) -> _Referent | None:
    """How to word a noun phrase again without saying more than was said. A quantified one has no such wording."""
    words = sentence.words
    if words[noun].upos not in ("NOUN", "PROPN") or sentence.lower[-1] == "?":
        return None
    span = sentence.extent(noun)
    span = span[sum(case < noun for case in sentence.below(noun, "case")) :]
    if not sentence.below(noun, "conj"):
        span = range(span.start, next((i for i in span if i > noun and words[i].form in ",(—"), span.stop))
    counted = words[span.start].deprel == "nummod" and words[span.start].head == noun and sentence.is_plural(noun)
    for index in span[counted:]:
        word = words[index]
        quantifier = word.deprel in ("det", "det:predet") and word.lemma not in ("a", "the", "this", "these")
        unresolved = word.upos == "NUM" or (word.upos == "PRON" and not sentence.is_replaced(index))
        if quantifier or unresolved or word.lemma in _QUANTITIES | DENIALS | {"or"}:
            return None
    phrase, first, pronouns = sentence.quote(span), words[span.start], _pronouns_for(sentence, noun)
    if first.upos == "PROPN" or first.lemma in ("the", "this", "these"):
        return _Referent(pronouns, phrase, phrase)
    if sentence.is_timeless and words[noun].deprel in SUBJECTS and not counted:
        return _Referent(pronouns, "", phrase)
    if sentence.is_denied(sentence.root):
        return None
    definite = joined(["the", sentence.quote(span[first.lemma == "a" :])])
    return _Referent(pronouns, definite, definite)


def _substitute(sentence: Wording, pronoun: int, phrase: str) -> bool:
    if not phrase:
        return False
    span = range(pronoun, pronoun + 1)
    clitic = "".join(sentence.lower[pronoun + 1 : pronoun + 2])
    if sentence.words[pronoun].deprel == "nmod:poss":
        phrase += "'" if _kind(sentence, pronoun) == "they" and phrase.endswith("s") else "'s"
    elif clitic in ("'s", "'d", *_IN_FULL):
        perfect = sentence.words[pronoun + 1].lemma == "have"
        in_full = _IN_FULL.get(clitic) or (("is", "has") if clitic == "'s" else ("would", "had"))[perfect]
        span, phrase = range(pronoun, pronoun + 2), f"{phrase} {in_full}"
    sentence.replace(span, phrase)
    return True
