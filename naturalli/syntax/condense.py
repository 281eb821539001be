"""Rewrites a sentence into the kind of text that the parser was trained on, and maps the parse back.

The parser sees ordinary letter case, a final stop, and one word for each long name and each list of names.
"""

import re
from dataclasses import dataclass, field

from naturalli.syntax.draft import Draft, word_set
from naturalli.syntax.lemmas import Morphology
from naturalli.syntax.tree import ROOT

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_IS_NUMBER = re.compile(
    rf"\d[\d,.]*|(twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(-({_UNITS}))?|{_UNITS}|zero|half|ten|eleven|twelve"
    "|(thir|four|fif|six|seven|eigh|nine)teen",
    re.IGNORECASE,
).fullmatch
_BOUNDS: dict[tuple[str, ...], tuple[str, ...]] = {
    **{("at", degree): ("RB", "RBS") for degree in ("least", "most")},
    **{(degree, "than"): ("JJR", "IN") for degree in ("more", "less", "fewer")},
    **{("as", degree, "as"): ("RB", "JJ", "IN") for degree in ("many", "few")},
    ("all", "but"): ("DT", "IN"),
    ("exactly",): ("RB",),
}
_BOUND_ENDS = frozenset(phrase[-1] for phrase in _BOUNDS)
_NOT_NAMES = word_set(
    "i monday tuesday wednesday thursday friday saturday sunday not no never all some every each any most few only "
    "and or if"
)
_FUNCTION_WORDS = _NOT_NAMES | word_set(
    "a an the this that these those many several both neither either is are was were has have had do does did can "
    "in on at of to by for from with without as when he she it they we you there his her its their our my"
)
# Over one letter a word: N a name, t "the", T "The", o "of", & and the comma themselves, c "and" or "or".
_NAME = re.compile(r"T?N+(?:(?:o|&)t?N+)*")
_NAME_LIST = re.compile(rf"t?{_NAME.pattern}(?:,t?{_NAME.pattern})++,?ct?{_NAME.pattern}")
_LETTERS = {"the": "t", "The": "T", "of": "o", "&": "&", ",": ",", "and": "c", "or": "c"}


@dataclass(slots=True)
class Condensed:
    """``words`` is what the parser reads, and ``kept`` says which of the sentence's ``forms`` each stands for."""

    forms: list[str]
    cased: bool
    words: list[str] = field(default_factory=list)
    kept: list[int] = field(default_factory=list)
    hidden: dict[int, tuple[int, str, str]] = field(default_factory=dict)  # the head, label and tag of the others

    def is_capitalised(self, index: int) -> bool:
        """Whether the word has a capital, or might have had one in ordinary letter case."""
        return not (self.cased and self.forms[index].islower())

    def expand(self, draft: Draft) -> Draft:
        """The parse of the whole sentence, from a parse of ``words``."""
        size, kept = len(self.forms), self.kept
        if len(draft.words) > len(kept):
            draft.remove_last()
        words = [form.lower() for form in self.forms]
        if not self.hidden:
            return Draft(words, draft.tags, draft.heads, draft.labels)
        whole = Draft(words, [""] * size, [ROOT] * size, [""] * size)
        for index, tag, head, label in zip(kept, draft.tags, draft.heads, draft.labels, strict=True):
            whole.tags[index] = tag
            whole.attach(index, ROOT if head == ROOT else kept[head], label)
        for index, (head, label, tag) in self.hidden.items():
            whole.tags[index] = tag
            if tag == "NNP":
                whole.tags[head] = tag
            whole.attach(index, head, label)
        return whole


def condense(tokens: list[str], morphology: Morphology) -> Condensed:
    """``tokens`` are words with their spaces."""
    forms = [token.rstrip() for token in tokens]
    text = "".join(tokens)
    capitals = [form[0].isupper() for form in forms]
    inner = forms[1:] if len(forms) < 3 else forms
    titled = text.istitle() and not _FUNCTION_WORDS.isdisjoint(form.lower() for form in inner)
    shouted = titled or (text.isupper() and len(forms) > 1)
    sentence = Condensed(forms, cased=not (shouted or text.islower()))
    words = [token.lower() for token in tokens] if shouted else list(tokens)
    if sentence.cased and sum(capitals) > 1:
        _hide_names(sentence, words, morphology)
    _hide_quantifier_words(sentence, [form.lower() for form in forms])
    for index, word in enumerate(words):
        if index in sentence.hidden:
            continue
        if sentence.hidden.get(index + 1, (ROOT, "", ""))[1] not in ("", "advmod"):
            last = next((i for i in range(index + 1, len(forms)) if i not in sentence.hidden), len(forms)) - 1
            word = word.rstrip() + tokens[last][len(forms[last]) :]
        if "-" in word and _IS_NUMBER(forms[index]):
            word = "twelve" + word[len(forms[index]) :]
        elif word.rstrip() in ("indoors", "outdoors") and forms[index - 1] not in ("the", "great"):
            word = "there" + word[len(forms[index]) :]
        elif word[0] == "°":
            word = "degrees" + word[len(forms[index]) :]
        elif word.isupper() and len(forms[index]) > 1 and word.lower().rstrip() in _NOT_NAMES:
            word = word.lower()  # "is NOT a"
        sentence.words.append("I " if word == "i " else word)
        sentence.kept.append(index)
    if sentence.words[0].islower():
        sentence.words[0] = sentence.words[0].capitalize()
    if forms[-1][-1].isalnum() or forms[-1] in (")", "%"):
        sentence.words[-1] = sentence.words[-1].rstrip()
        sentence.words.append(".")
    return sentence


def _hide_quantifier_words(sentence: Condensed, words: list[str]) -> None:
    """Leave only the last word of "at most five" or "not every", and the first of "some but not all"."""
    hidden = sentence.hidden
    for index, word in enumerate(words):
        if index == 0 or index in hidden or index - 1 in hidden:
            continue
        before = words[index - 1]
        if word == "all" and words[max(index - 3, 0) : index] in (["some", "but", "not"], ["most", "but", "not"]):
            hidden[index - 2] = (index - 3, "cc", "CC")
            hidden[index - 1] = (index, "neg", "RB")
            hidden[index] = (index - 3, "conj", "DT")
        elif word in ("every", "all", "no", "many", "everyone", "everybody", "everything"):
            opens = index == 1 or words[index - 2] in ("that", "if", "because")
            if before in ("almost", "nearly") and word != "many" or before == "not" and opens:
                hidden[index - 1] = (index, "advmod", "RB")
        elif before in _BOUND_ENDS and _IS_NUMBER(word):
            for size in (3, 2, 1):
                start = index - size
                if start >= 0 and (tags := _BOUNDS.get(tuple(words[start:index]))) and start not in hidden:
                    hidden[start] = (index, "advmod", tags[0])
                    hidden.update({start + offset: (start, "fixed", tags[offset]) for offset in range(1, size)})
                    if start and before == "than" and words[start - 1] == "no":
                        hidden[start - 1] = (start, "advmod", "RB")
                    break


def _hide_names(sentence: Condensed, words: list[str], morphology: Morphology) -> None:
    forms = sentence.forms
    letters = [
        _LETTERS.get(form) or ("N" if form[0].isupper() and form.lower() not in _FUNCTION_WORDS else "-")
        for form in forms
    ]
    first_word = forms[0].lower()
    listed = letters[1] == "," and first_word not in morphology.known["adv"] and not first_word.endswith("ing")
    if letters[0] == "T" or (morphology.is_known(first_word) and not listed):  # any first word has a capital
        letters[0] = "-"
    shape = "".join(letters)
    for match in _NAME_LIST.finditer(shape):
        start, end = match.span()
        if match[0].count(",") < 3 and start > 0 and any(form.isalpha() for form in forms[end:]):
            continue  # perhaps "In Paris, Tom and Ann met"
        first, *others = (
            _hide_name(sentence, shape, *name.span()) for name in re.compile("[^,c]+").finditer(shape, start, end)
        )
        for other in others:
            sentence.hidden[other] = (first, "conj", "NNP")
        for index in range(start, end):
            if shape[index] in ",c":
                sentence.hidden[index] = (first, "cc", "CC") if shape[index] == "c" else (first, "punct", ",")
        words[first] = "Americans "
    for match in _NAME.finditer(shape):
        start, end = match.span()
        if end - start > 1 and start not in sentence.hidden and end - 1 not in sentence.hidden:
            head = _hide_name(sentence, shape, start, end)
            words[head] = words[head] if forms[head].endswith("s") else "Smith" + words[head][len(forms[head]) :]


def _hide_name(sentence: Condensed, shape: str, start: int, end: int) -> int:
    """Hang a name's words on its head, which is the last word before any "of", and return that."""
    of = shape.find("o", start, end)
    head = (end if of < 0 else of) - 1
    for index in range(start, head):
        article = shape[index] in "tT" and index == start
        sentence.hidden[index] = (head, "det", "DT") if article else (head, "compound", "NNP")
    if of >= 0:
        inner = _hide_name(sentence, shape, of + 1, end)
        sentence.hidden[inner] = (head, "nmod:case", "NNP")
        sentence.hidden[of] = (inner, "case", "IN")
    return head
