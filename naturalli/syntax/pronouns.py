"""Replaces a sentence's opening pronoun by the subject of the sentence before it, where nothing else could be meant."""

from collections.abc import Sequence
from typing import NamedTuple

from naturalli.syntax.draft import word_set
from naturalli.syntax.parser import PLAIN_PUNCTUATION
from naturalli.syntax.tree import Tree

_PRONOUNS = {"it": "it", "its": "it", "they": "they", "their": "they", "he": "he", "his": "he"}
_PRONOUNS |= {"she": "she", "her": "she"}
_MEN = word_set("man boy father son brother uncle husband king grandfather gentleman mr.")
_WOMEN = word_set("woman girl mother daughter sister aunt wife queen grandmother lady mrs. ms.")
_PEOPLE = word_set(
    "person child baby student teacher scientist doctor nurse farmer driver worker friend author researcher engineer "
    "patient player artist cook pilot officer manager chemist biologist physicist astronomer"
)
_QUANTITIES = word_set(
    "few fewer many much more most several little less least other only such certain various numerous half none "
    "majority minority number lot percent %"
)
_DENIALS = frozenset(["not", "never", "no", "neither", "nor"])
_WEATHER = word_set("rain snow hail drizzle pour thunder sleet seem appear happen depend matter")
_AMBIENT = word_set(
    "cold hot warm cool chilly dark late early sunny cloudy windy rainy foggy humid stormy time noon midnight night "
    "morning evening day winter spring summer autumn o'clock today true false possible"
)


class _Referent(NamedTuple):
    """A subject that the ``pronouns`` may stand for. ``generic`` is its wording in a timeless statement."""

    pronouns: frozenset[str]
    definite: str
    generic: str
    plural: bool


def resolve(trees: Sequence[Tree]) -> list[str | None]:
    """For consecutive sentences, the text with its pronoun replaced, or None where there is none or it is unclear."""
    results: list[str | None] = []
    referent = None
    for position, tree in enumerate(trees):
        pronoun = _opening_pronoun(tree) if position else None
        if pronoun is None:
            results.append(None)
            continue
        previous = trees[position - 1]
        subject = _subject(previous)
        if subject is None:
            referent = None
        elif not (results[-1] and previous.words[subject].upos == "PRON"):  # else the same referent goes on
            referent = _referent(previous, subject)
        kind = _PRONOUNS[tree.words[pronoun].form.lower()]
        if referent and kind in referent.pronouns and _is_clear(previous, subject, tree, pronoun, kind):
            results.append(_rewrite(tree, pronoun, referent))
        else:
            results.append(None)
    return results


def _subject(tree: Tree) -> int | None:
    return next((i for i in tree.children[tree.root] if tree.words[i].deprel in ("nsubj", "nsubj:pass")), None)


def _opening_pronoun(tree: Tree) -> int | None:
    """The pronoun that is the subject or its possessor, unless it refers to nothing."""
    subject = _subject(tree)
    if subject is None:
        return None
    words = tree.words
    found = [i for i in (subject, *tree.children[subject]) if i == subject or words[i].deprel == "nmod:poss"]
    pronoun = next((i for i in found if words[i].upos == "PRON" and words[i].form.lower() in _PRONOUNS), None)
    if pronoun is None or words[pronoun].form.lower() == "it" and _is_expletive(tree):
        return None
    return pronoun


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


def _is_timeless(tree: Tree) -> bool:
    tags = {tree.words[i].xpos for i in tree.children[tree.root] if tree.words[i].upos == "AUX"}
    return not ({tree.words[tree.root].xpos} | tags) & {"VBD", "VBG"}


def _pronouns_for(tree: Tree, index: int) -> frozenset[str]:
    word = tree.words[index]
    if word.xpos in ("NNS", "NNPS") or any(tree.words[i].deprel == "conj" for i in tree.children[index]):
        return frozenset(["they"])
    names = {word.lemma, *(tree.words[i].lemma for i in tree.children[index] if tree.words[i].deprel == "compound")}
    if word.lemma in _MEN or "mr." in names:
        return frozenset(["he"])
    if word.lemma in _WOMEN or names & {"mrs.", "ms."}:
        return frozenset(["she"])
    if word.lemma in _PEOPLE:
        return frozenset(["he", "she"])
    bare = all(tree.words[i].deprel != "det" for i in tree.children[index])
    return frozenset(["he", "she", "it"] if word.upos == "PROPN" and bare and not word.form.isupper() else ["it"])


def _referent(tree: Tree, subject: int) -> _Referent | None:
    words = tree.words
    if words[subject].upos not in ("NOUN", "PROPN") or tree.text.rstrip().endswith("?"):
        return None
    span = tree.span(subject)
    if any(words[i].deprel == "conj" for i in span):
        end = span[-1]
    else:
        end = next((i - 1 for i in span if i > subject and words[i].form in ",(—"), span[-1])
    span = [i for i in span if i <= end]
    while words[span[-1]].form == "," or words[span[0]].upos == "PUNCT":
        span.pop(-1 if words[span[-1]].form == "," else 0)
    for word in (words[i] for i in span):
        quantifier = word.deprel in ("det", "det:predet") and word.lemma not in ("a", "the", "this", "these")
        if quantifier or word.lemma in _QUANTITIES | _DENIALS | {"or"} or word.upos in ("NUM", "PRON"):
            return None
    offsets = _offsets(tree)
    if offsets is None or span != list(range(span[0], span[-1] + 1)):
        return None
    first = words[span[0]]
    phrase = tree.text[offsets[span[0]] : offsets[span[-1]] + len(words[span[-1]].form)]
    if first.upos != "PROPN" and (first.form.istitle() or first.form == "A"):
        phrase = phrase[0].lower() + phrase[1:]
    pronouns, plural = _pronouns_for(tree, subject), words[span[-1]].xpos == "NNS"
    if first.upos == "PROPN" or first.lemma in ("the", "this", "these"):
        return _Referent(pronouns, phrase, phrase, plural)
    if _is_timeless(tree):
        return _Referent(pronouns, "", phrase, plural)
    if any(words[i].lemma in _DENIALS for i in tree.children[tree.root]):
        return None
    definite = "the " + (phrase.partition(" ")[2] if first.lemma == "a" else phrase)
    return _Referent(pronouns, definite, definite, plural)


def _is_clear(previous: Tree, subject: int | None, tree: Tree, pronoun: int, kind: str) -> bool:
    """Whether no other noun, earlier in this sentence or in the one before, agrees with the pronoun."""
    if subject is None:
        return False
    if kind == "it" and "he" in _pronouns_for(previous, subject) and not _is_timeless(previous):
        return False  # "Tom fell. It hurt."
    own = {subject, *(i for i in previous.span(subject) if previous.words[i].deprel in ("conj", "appos"))}
    if not any(previous.words[i].deprel == "case" for i in previous.children[previous.root]):
        own.add(previous.root)  # a predicate noun names the subject again
    rivals = [(previous, i) for i in range(len(previous.words)) if i not in own] + [(tree, i) for i in range(pronoun)]
    return not any(
        source.words[i].upos in ("NOUN", "PROPN")
        and source.words[i].deprel not in ("compound", "flat")
        and (kind in _pronouns_for(source, i) or (kind == "it" and source.words[i].xpos == "NN"))
        and not any(source.words[child].lemma == "no" for child in source.children[i])
        for source, i in rivals
    )


def _rewrite(tree: Tree, pronoun: int, referent: _Referent) -> str | None:
    phrase = referent.generic if _is_timeless(tree) else referent.definite
    offsets = _offsets(tree)
    if not phrase or offsets is None:
        return None
    word = tree.words[pronoun]
    start, end = offsets[pronoun], offsets[pronoun] + len(word.form)
    if word.deprel == "nmod:poss":
        phrase += "'" if referent.plural and phrase.endswith("s") else "'s"
    elif tree.text[end : end + 1] in ("'", "’"):
        clitic = tree.words[pronoun + 1]
        in_full = {"be": "are" if word.form.lower() == "they" else "is", "have": "had"}.get(clitic.lemma, clitic.lemma)
        phrase += " " + {("'s", "had"): "has", ("'ve", "had"): "have"}.get((_plain(clitic.form), in_full), in_full)
        end += len(clitic.form)
    if word.form[0].isupper():
        phrase = phrase[0].upper() + phrase[1:]
    return tree.text[:start] + phrase + tree.text[end:]


def _plain(text: str) -> str:
    return text.translate(PLAIN_PUNCTUATION)


def _offsets(tree: Tree) -> list[int] | None:
    """Where each word starts in the text, if the words spell it."""
    text, offsets, position = _plain(tree.text), [], 0
    for word in tree.words:
        position = text.find(_plain(word.form), position)
        if position < 0:
            return None
        offsets.append(position)
        position += len(word.form)
    return offsets
