"""What an open question asks for: the sort of answer, its type, and its place among the question's words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import dropwhile, takewhile

from naturalli.formats.records import Question
from naturalli.index.analysis import terms
from naturalli.lexicon import Lexicon
from naturalli.qa.retrieval import MAX_TERMS
from naturalli.qa.wording.frames import Frame, declarative, wh_frame
from naturalli.qa.wording.kinds import BLANK, read_stem
from naturalli.qa.wording.tokens import SLOT, Tokens, sentence_of, text_of, tokens_of
from naturalli.syntax.draft import word_set
from naturalli.syntax.parser import Parser
from naturalli.syntax.tree import Tree


class Sort(Enum):
    THING = auto()
    PERSON = auto()
    PLACE = auto()
    TIME = auto()
    AMOUNT = auto()
    DEFINITION = auto()
    REASON = auto()
    MANNER = auto()
    EVENT = auto()
    YES_OR_NO = auto()


_WH = word_set("what which who whom whose where when why how")
_OPENS_YES_OR_NO = word_set("is are was were do does did can could will would should may must has have had")
_SORTS = word_set("type kind form sort variety class category name term word one")
_NAMING = re.compile(r"\b(?:call(?:ed)?|known as|term(?:ed)?|named?|referred to|word for)\b", re.I)
_EMPTY = frozenset(terms("call called known term termed name referred word type kind following example best happen"))
_TIMES = word_set("year date day month century decade time season")
_AMOUNTS = word_set("percentage percent number temperature price cost fee age fraction")
_DEFINITION = re.compile(r"(?:what|who)(?: is| are| was| were|'s) (?:an? |the )?(?:[\w-]+ ){0,2}[\w-]+\W*$", re.I)
_MEANING = re.compile(r"^(?:what (?:does|do) (.+) mean|(?:define|what is (?:meant by|the meaning of)) (.+?))\W*$", re.I)
_COMMAND = re.compile(r"^(?:name|list|give|state|identify) (.+?)\W*$", re.I)


@dataclass(frozen=True)
class Wanted:
    """An open question, understood."""

    text: str
    """The question as the ranker reads it."""
    tree: Tree
    sort: Sort
    terms: list[str]
    """The terms to look for, in the order of the statement that an answer would make."""
    noun: str
    """The lemma of the type that the wh-phrase names, or the adjective of "how deep"."""
    before: list[str]
    after: list[str]
    """The lemmas on either side of the answer's place in that statement, the nearest first, without determiners."""
    verbs: frozenset[str]
    """The terms of the question's verbs."""
    is_subject: bool
    naming: bool
    """Whether it asks what something is called."""
    statement: str = ""
    """What a yes-or-no question asks about."""


def understand(questions: Sequence[str], parser: Parser, lexicon: Lexicon) -> list[Wanted]:
    """Read each question. Sentences before the asking one add their words to the search."""
    stems = [read_stem(Question("", _as_question(text), ())) for text in questions]
    trees = parser.parse([stem.ask for stem in stems])
    return [_wanted(stem.scenario, tree, lexicon) for stem, tree in zip(stems, trees, strict=True)]


def _as_question(text: str) -> str:
    """A blank, an unfinished sentence and a command become questions."""
    text = " ".join(BLANK.sub(" what ", text).split())
    if meaning := _MEANING.match(text):
        return f"What is {meaning[1] or meaning[2]}?"
    if command := _COMMAND.match(text):
        return f"What is {command[1]}?"
    words, text = re.findall(r"\w+", text.lower()), text.rstrip(" .?:!")
    asks = {"what", "which"} & set(words) or words[:1] and words[0] in _OPENS_YES_OR_NO
    if asks or re.search(
        r"(?:^|[,.] )(?:\w+ )?(?:who|whom|whose|why|how|(?:where|when) (?:do|did|is|are|w|can))", text, re.I
    ):
        return f"{text}?"
    return re.sub(r"(?: (?:an?|this|these))?$", " what?", text, count=1)


def _wanted(scenario: str, tree: Tree, lexicon: Lexicon) -> Wanted:
    tokens = tokens_of(tree)
    frame = wh_frame(tokens, lexicon) if tokens else Frame([[SLOT]])
    phrase = list(dropwhile(lambda token: token.word != (frame.wh.split() or ["what"])[0], tokens))
    noun = _noun(frame, phrase)
    sort = _sort(tokens, frame, phrase, noun, tree.text)
    pattern = [token for token in (frame.weaker or frame.patterns)[0] if token.tag != "DT"]
    slot = pattern.index(SLOT) if SLOT in pattern else len(pattern)
    said = terms(f"{text_of(token for token in pattern if token != SLOT)} {tree.text} {scenario}")
    gauge = terms(phrase[1].word) if frame.wh.startswith("how") and sort is Sort.AMOUNT and phrase[1:] else []
    wanted = [term for term in dict.fromkeys(said) if term not in _EMPTY and term not in gauge]
    return Wanted(
        text=f"{scenario} {tree.text}".strip(),
        tree=tree,
        sort=sort,
        terms=(wanted or said)[:MAX_TERMS],
        noun=noun,
        before=[token.lemma for token in pattern[:slot]][::-1],
        after=[token.lemma for token in pattern[slot + 1 :]],
        verbs=frozenset(term for token in tokens if token.tag.startswith("VB") for term in terms(token.word)),
        is_subject=bool(frame.predicate),
        naming=bool(_NAMING.search(tree.text)),
        statement=sentence_of(text_of(declarative(tokens))) if sort is Sort.YES_OR_NO else "",
    )


def _noun(frame: Frame, phrase: Tokens) -> str:
    """The type in "which gas", "what kind of bond" and "what is the main gas"."""
    if frame.wh == "how":
        return phrase[1].lemma if phrase[1:] and phrase[1].tag in ("JJ", "RB") else ""
    if frame.noun and frame.noun.lemma not in _SORTS and "of" not in [token.word for token in phrase[1:3]]:
        return frame.noun.lemma
    skipped = _SORTS | {"be", "the", "a", "of", "for", "these", "following"}
    rest = dropwhile(lambda token: token.lemma in skipped, phrase[1:])
    nouns = [token for token in takewhile(lambda token: token.tag[:2] in ("NN", "JJ"), rest) if token.tag[0] == "N"]
    after_sort = phrase[1:] and phrase[1].lemma in _SORTS
    return nouns[0 if after_sort and nouns[-1].tag == "NNS" else -1].lemma if nouns else ""


def _sort(tokens: Tokens, frame: Frame, phrase: Tokens, noun: str, text: str) -> Sort:
    words = [token.word for token in tokens]
    if words[:1] and words[0] in _OPENS_YES_OR_NO and "what" not in words and "or" not in words:
        return Sort.YES_OR_NO
    wh = frame.wh or next((word for word in words if word in _WH), "")
    if wh == "how many" or (wh == "how" and noun) or (noun in _AMOUNTS and wh in ("what", "which")):
        return Sort.AMOUNT
    if wh == "when" or (frame.noun and noun in _TIMES and phrase[1].lemma == noun):
        return Sort.TIME
    plain = not any(token.tag in ("IN", "VBN", "VBG", "JJS", "POS") or token.word == "most" for token in tokens[2:-1])
    if _DEFINITION.match(text) and plain and tokens[-1].tag.startswith("NNP" if wh == "who" else ("NN", "VBG")):
        return Sort.DEFINITION
    if re.search(r"\bwhat (?:\w+ )?happen|^what (?:do|does|did) .* do\W*$", text, re.I):
        return Sort.EVENT
    sorts = {"who": Sort.PERSON, "whom": Sort.PERSON, "whose": Sort.PERSON, "where": Sort.PLACE}
    return (sorts | {"why": Sort.REASON, "how": Sort.MANNER}).get(wh, Sort.THING)
