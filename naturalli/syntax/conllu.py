"""Reads trees from CoNLL-U, the file format of Universal Dependencies."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from naturalli.errors import InputError, LimitError
from naturalli.syntax.parser import MAX_WORDS
from naturalli.syntax.tree import ROOT, Tree, Word

_PENN = {
    "ADJ": "JJ",
    "ADP": "IN",
    "ADV": "RB",
    "AUX": "VB",
    "CCONJ": "CC",
    "DET": "DT",
    "INTJ": "UH",
    "NOUN": "NN",
    "NUM": "CD",
    "PART": "RB",
    "PRON": "PRP",
    "PROPN": "NNP",
    "PUNCT": ".",
    "SCONJ": "IN",
    "VERB": "VB",
}
_INFLECTED = [  # a plain tag, the features that change it, and the result: the first match holds
    ("NN", {"Number=Plur"}, "NNS"),
    ("NNP", {"Number=Plur"}, "NNPS"),
    ("JJ", {"Degree=Cmp"}, "JJR"),
    ("JJ", {"Degree=Sup"}, "JJS"),
    ("RB", {"Degree=Cmp"}, "RBR"),
    ("RB", {"Degree=Sup"}, "RBS"),
    ("PRP", {"Poss=Yes"}, "PRP$"),
    ("VB", {"VerbForm=Part", "Tense=Past"}, "VBN"),
    ("VB", {"VerbForm=Part"}, "VBG"),
    ("VB", {"VerbForm=Ger"}, "VBG"),
    ("VB", {"Tense=Past"}, "VBD"),
    ("VB", {"Tense=Pres", "Number=Sing", "Person=3"}, "VBZ"),
    ("VB", {"Tense=Pres"}, "VBP"),
    ("VB", {"VerbForm=Fin", "Mood=Imp"}, "VB"),
    ("VB", {"VerbForm=Fin"}, "MD"),
]


def read(lines: Iterable[str], file: str | None = None) -> Iterator[Tree]:
    """The sentences in order. Multi-word tokens give their words, and empty nodes are left out."""
    numbered = ((number, line.strip("\ufeff\r\n\t ")) for number, line in enumerate(lines, 1))
    for filled, block in groupby(numbered, key=lambda item: bool(item[1])):
        if filled and (tree := _sentence(list(block), file)):
            yield tree


def word_from(form: str, lemma: str, upos: str, xpos: str, features: str, head: int, deprel: str) -> Word:
    """A word from CoNLL-U's columns, where ``_`` is a blank and heads count from 1."""
    if xpos == "_":
        xpos, given = _PENN.get(upos, "XX"), set(features.split("|"))
        xpos = next((tag for plain, needed, tag in _INFLECTED if plain == xpos and needed <= given), xpos)
    return Word(form, (form if lemma == "_" else lemma).lower(), upos, xpos, head - 1, deprel)


def _sentence(block: list[tuple[int, str]], file: str | None) -> Tree | None:
    text = ""
    words: list[Word] = []
    for number, line in block:
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            text = value.strip() if key.strip() == "text" else text
            continue
        cells = line.split("\t") if "\t" in line else line.split()
        if len(cells) < 8:
            cause = f"a CoNLL-U word has 10 columns, and this line has {len(cells)}"
            raise InputError(cause, "Separate the columns with tabs.", file=file, place=number)
        position, form, lemma, upos, xpos, features, head, deprel = (cell.strip() for cell in cells[:8])
        if "-" in position or "." in position:
            continue
        if position != str(len(words) + 1):
            mend = "Number each sentence's words from 1, and leave a blank line between sentences."
            raise InputError(f'word {len(words) + 1} is numbered "{position}"', mend, file=file, place=number)
        if not head.isdecimal() or len(head) > 9:
            mend = "Give the number of its head, or 0 for the root."
            raise InputError(f'the head of "{form}" is "{head}"', mend, file=file, place=number)
        words.append(word_from(form, lemma, upos, xpos, features, int(head), deprel))
    if not words:
        return None
    place = block[0][0]
    if sum(word.upos != "PUNCT" for word in words) > MAX_WORDS:
        cause = f"the sentence is longer than {MAX_WORDS} words"
        raise LimitError(cause, "Split it into shorter sentences.", file=file, place=place)
    tree = Tree(text or " ".join(word.form for word in words), tuple(words))
    heads = [word.head for word in words]
    if heads.count(ROOT) != 1 or max(heads) >= len(words) or len(tree.span(tree.root)) != len(words):
        mend = "Give exactly one word the head 0, and let every other word lead to it."
        raise InputError("the sentence's heads do not form a tree", mend, file=file, place=place)
    return tree
