"""Questions to statements, one for each choice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, permutations, takewhile

from xxhash import xxh3_64_intdigest

from naturalli.errors import LimitError
from naturalli.formats.records import Question
from naturalli.lexicon import Lexicon
from naturalli.qa.wording import kinds
from naturalli.qa.wording.frames import Frame, declarative, open_frame, wh_frame
from naturalli.qa.wording.kinds import Kind, Stem
from naturalli.qa.wording.phrases import filled, lowered
from naturalli.qa.wording.plain import plainer
from naturalli.qa.wording.tokens import (
    SLOT,
    Tokens,
    affirmed,
    finite_verb,
    literal,
    mark_finite,
    negated,
    sentence_of,
    text_of,
    tokens_of,
)
from naturalli.syntax.parser import MAX_WORDS, Parser, fits

_FILLER = "whatnot"
"""Stands in a blank while the stem is parsed."""
_PRONOUN = re.compile(r"(?:it|they|he|she)\b", re.I)
_SUBORDINATORS = ("that", "which", "who", "when", "how", "if", "what", "where", "as")
_CLAUSE = re.compile(
    rf"(?:it|they|he|she|there)\b|(?:(?!(?:{'|'.join(_SUBORDINATORS)}) )\S+ ){{1,5}}"
    r"(?:is|are|was|were|will|would|has|have|do|does) \w",
    re.I,
)
_DANGLING = re.compile(r"\b(?:it|they|he|she|its|their|them|this|these)\b", re.I)
_EVENT = re.compile(
    r"(?:(?:will|would|can|could) )?(?:happen|occur|result|take place|takes place)\w*(?: to (?P<topic>.+?))?"
    r"(?P<condition> (?:when|if|as|after|before|during|in|at|while|because) .*)?$"
)
_EXPLAINS = re.compile(
    r"(?:(?:explains?|describes?) (?:why|that)"
    r"|is the (?:\w+ ){0,2}(?:reason|explanation)(?: for why| why| that|(?! for| of))) (?P<fact>.+)"
)
_ABOUT = re.compile(
    r"\b(?:about|of|describes?|regarding|concerning) (?P<topic>(?!how |why |wh\w+ )[\w' -]+?)(?: (?:is|are)\b.*)?\W*$"
)
_ROLE = re.compile(
    r"(?:(?:is|describes) (?:the|an?|one) (?:\w+ )?(?:role|function|job|purpose|characteristic|property|feature) of"
    r"|is (?:shared by|common to)) "
    r"(?P<topic>[\w' -]+?)(?: in [\w' -]+)?"
)
_IS_NOT_TRUE = re.compile(r"\b(?:not|false|untrue|incorrect|inaccurate|wrong)\b")
_EXTREMES = re.compile(r"(?:from|beginning with|starting with) (?:the )?(?:(least|most) (\w+)|(\w+?)est\b)", re.I)


@dataclass(frozen=True)
class Statement:
    """What one choice says. In a negated question it says the opposite of ``positive``."""

    text: str
    positive: str
    """What to look for in the knowledge base."""
    claims: tuple[str, ...] = ()
    """Wordings, any of which proves the statement. There are none where no wording is faithful enough."""
    weaker: tuple[str, ...] = ()
    """Claims that ``positive`` implies. Their proofs count in the ranking, and never in the verdict."""


@dataclass(frozen=True)
class Reading:
    """A question, understood."""

    question: Question
    kind: Kind
    ask: str
    scenario: str
    negated: bool
    statements: tuple[Statement, ...]
    noun: str = ""
    """The type that the wh-phrase asks for."""
    joined: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """For choices such as "all of the above", the positions of the choices that they call right."""

    @property
    def plain(self) -> list[int]:
        """The positions of the choices that speak for themselves, in ``scrambled`` order."""
        return [at for at in self.scrambled if at not in self.joined]

    @property
    def scrambled(self) -> list[int]:
        """The positions in an order that only the texts decide, so that no score or tie depends on a position."""
        texts = [f"{self.question.stem} {choice.text}".encode(errors="replace") for choice in self.question.choices]
        return sorted(range(len(texts)), key=lambda at: xxh3_64_intdigest(texts[at]))


def read(questions: Sequence[Question], parser: Parser, lexicon: Lexicon) -> list[Reading]:
    """Reword each choice of each question as a statement."""
    stems = [kinds.read_stem(question) for question in questions]
    texts = [_parsable(stem) for stem in stems]
    for question, text in zip(questions, texts, strict=True):
        if not all(fits(f"{text} it is not true that {choice.text}") for choice in question.choices):
            raise LimitError(
                f"question {question.id} asks in a sentence that, with a choice, has over {MAX_WORDS} words",
                "Split the sentence, or shorten the choice.",
            )
    return [
        _reading(question, stem, tokens_of(tree), parser, lexicon)
        for question, stem, tree in zip(questions, stems, parser.parse(texts), strict=True)
    ]


def _parsable(stem: Stem) -> str:
    ask = re.sub(r"\ba ?\(n\)|\ba/an\b", "a", stem.ask)
    if kinds.BLANK.search(ask):
        return kinds.BLANK.sub(f" {_FILLER} ", ask)
    if stem.kind is Kind.COMPLETION or (stem.kind is Kind.ORDER and not ask.endswith("?")):
        return f"{ask.rstrip(' .:…-—')} {_FILLER}."
    return ask


def _reading(question: Question, stem: Stem, tokens: Tokens, parser: Parser, lexicon: Lexicon) -> Reading:
    if stem.kind is Kind.TRUE_FALSE:
        clause = declarative(tokens)
        sides = [
            replace(_either(clause, denied=not kinds.truth_value(choice)), weaker=()) for choice in question.choices
        ]
        return Reading(question, stem.kind, stem.ask, stem.scenario, False, tuple(sides))
    has_blank = any(token.word == _FILLER for token in tokens)
    frame = open_frame(tokens, _FILLER) if has_blank else wh_frame(tokens, lexicon)
    negative = stem.negated or (stem.kind is not Kind.STATEMENT and _asks_for_the_odd_one(frame, stem))
    joined = kinds.joined_choices(question.choices)
    texts = {at: choice.text for at, choice in enumerate(question.choices) if at not in joined}
    clauses = not has_blank and 2 * sum(_is_clause(text, lexicon) for text in texts.values()) >= len(texts)
    if stem.kind is Kind.STATEMENT and (
        clauses or "statement" in stem.ask.lower() or all(text[0].isupper() for text in texts.values())
    ):
        made = _whole_statements(list(texts.values()), stem, parser)
    elif stem.kind is Kind.ORDER:
        made = [_ordering(text, stem) for text in texts.values()]
    elif actions := _as_actions(list(texts.values()), frame, lexicon):
        made = [_from_clause(text, frame, stem, negative) for text in actions]
    elif clauses:
        made = [_from_clause(text, frame, stem, negative) for text in texts.values()]
    elif len(texts) == 2 and _compares_choices(frame):
        pairs = permutations(texts.values())
        made = [_from_phrase(text, _beside(frame, other), stem, negative, lexicon) for text, other in pairs]
    else:
        made = [_from_phrase(text, frame, stem, negative, lexicon) for text in texts.values()]
    statements = {at: _with_plainer(one, negative, lexicon) for at, one in zip(texts, made, strict=True)}
    for at, members in joined.items():
        statements[at] = _joint([statements[member] for member in members], question.choices[at].text)
    ordered = tuple(statements[at] for at in range(len(statements)))
    noun = frame.noun.lemma if frame.noun else ""
    return Reading(question, stem.kind, stem.ask, stem.scenario, negative, ordered, noun, joined)


def _compares_choices(frame: Frame) -> bool:
    """As "Which is harder?" does, which names nothing to compare with."""
    ending = frame.predicate[-2:]
    return any(token.tag in ("JJR", "RBR") for token in ending) and all(t.word != "than" for t in frame.predicate)


def _beside(frame: Frame, other: str) -> Frame:
    return replace(frame, patterns=[[*frame.patterns[0], *literal(f"than {lowered(other)}")]])


def _with_plainer(statement: Statement, negative: bool, lexicon: Lexicon) -> Statement:
    """Add the wordings that drop the examiner's framing. Under a negation, dropping it could change the sense."""

    def widened(texts: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*texts, *(plain for text in texts[:1] for plain in plainer(text, lexicon))]))

    claims = statement.claims if negative else widened(statement.claims)
    return replace(statement, claims=claims, weaker=widened(statement.weaker))


def _is_clause(text: str, lexicon: Lexicon) -> bool:
    """Whether a choice reads as a sentence: by its subject and verb, or by its capital and full stop."""
    words = text.rstrip(".").split()
    if len(words) < 2 or text.startswith(("to ", "by ")):
        return False
    subject = takewhile(lambda word: word.lower() not in (*_SUBORDINATORS, "and", "or"), words[:4])
    if any(_is_only_a_verb(word, lexicon) for word in islice(subject, 1, None)):
        return True
    punctuated = text[0].isupper() and text.endswith(".")
    return bool(_CLAUSE.match(text)) or (punctuated and (len(words) > 2 or any(word.endswith("s") for word in words)))


def _is_only_a_verb(word: str, lexicon: Lexicon) -> bool:
    """Whether a word is a verb's *-s* form, such as *becomes*, that no plural noun shares."""
    return word.endswith("s") and lexicon.has(word[:-1], "v") and not lexicon.has(word[:-1], "n")


def _as_actions(choices: list[str], frame: Frame, lexicon: Lexicon) -> list[str]:
    """The choices of "What happens to ice?" with their subject, where they are bare verb phrases such as "melts"."""
    event = _EVENT.fullmatch(text_of(frame.predicate))
    verbs = [choice.split(" ", 1)[0].lower().rstrip(".") for choice in choices]
    bare = all(verb.endswith("s") and (lexicon.has(verb[:-1], "v") or lexicon.has(verb[:-2], "v")) for verb in verbs)
    return [f"it {lowered(choice)}" for choice in choices] if event and event["topic"] and bare else []


def _asks_for_the_odd_one(frame: Frame, stem: Stem) -> bool:
    """Whether *not* or *least* governs the slot, so that the right choice is the one that does not fit."""
    pattern = (frame.weaker or frame.patterns)[0]
    words = [token.word for token in pattern[len(frame.lead) :]]
    if frame.wh in ("why", "how") or {"because", "without", "unless", "due"} & set(words):
        return False
    if "least" in words:
        return not re.search(r"\b(?:at|from|to)(?: the)? least\b", " ".join(words))
    denials = [at for at, word in enumerate(words, len(frame.lead)) if word in ("not", "never")]
    verb = finite_verb(pattern)
    if not denials or stem.stressed_not:
        return bool(denials)
    return verb is not None and denials[0] - verb in (1, -1)


def _either(clause: Tokens, denied: bool) -> Statement:
    positive = sentence_of(text_of(clause))
    text = sentence_of(text_of(negated(clause))) if denied else positive
    return Statement(text, positive, (text,), (positive,) if denied else ())


def _from_phrase(choice: str, frame: Frame, stem: Stem, negative: bool, lexicon: Lexicon) -> Statement:
    def written(patterns: Sequence[Tokens]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filled(pattern, choice, frame, lexicon) for pattern in patterns))

    if not negative:
        claims = written(frame.patterns)
        # In "Iron is heated. What forms?", all that the question is about stands in its scenario.
        about = any(token.tag[:2] in ("NN", "JJ") for token in frame.patterns[0] if token != SLOT)
        exact = frame.exact and (about or not stem.scenario)
        return Statement(claims[0], claims[0], claims if exact else (), written(frame.weaker))
    patterns = frame.weaker or frame.patterns  # the type stands outside the negation, so it may go
    excepted = stem.negated and (stem.kind is not Kind.STATEMENT or not _IS_NOT_TRUE.search(stem.ask))
    denials = [negated(pattern) for pattern in patterns] if excepted else patterns[:1]
    positives = written(patterns if excepted else [affirmed(patterns[0])])
    claims = written(denials)
    return Statement(claims[0], positives[0], claims if frame.exact else (), positives if frame.exact else ())


def _whole_statements(choices: list[str], stem: Stem, parser: Parser) -> list[Statement]:
    """The choices of "Which statement is true?", each denied if the question asks for the false one."""
    about = _ABOUT.search(re.sub(r"\bof (?:the following|these)\b", "", stem.ask))
    texts = [sentence_of(_resolved(choice, about["topic"] if about else "")) for choice in choices]
    made = [Statement(text, text, (text,)) for text in texts]
    if stem.negated:
        made = [_either(mark_finite(tokens_of(tree)), denied=True) for tree in parser.parse(texts)]
    return [
        replace(statement, claims=(), weaker=()) if _PRONOUN.match(statement.positive) else statement
        for statement in made
    ]


def _resolved(clause: str, topic: str) -> str:
    """The clause with the question's topic in place of the pronoun that opens it."""
    clause = re.sub(r"^because ", "", lowered(clause))
    return _PRONOUN.sub(lambda _: topic, clause, count=1) if topic and _PRONOUN.match(clause) else clause


def _from_clause(choice: str, frame: Frame, stem: Stem, negative: bool) -> Statement:
    """A choice that is a sentence. Its being true does not make it the answer, unless the question asks no more."""
    pattern = (frame.weaker or frame.patterns)[0]
    asked = text_of(token for token in pattern if token != SLOT).rstrip(":")
    predicate, lead = text_of(frame.predicate), text_of(frame.lead)
    event, explains, about = _EVENT.fullmatch(predicate), _EXPLAINS.fullmatch(predicate), _ABOUT.search(predicate)
    role = _ROLE.fullmatch(predicate)
    topic = text_of(frame.subject) or next((found["topic"] for found in (event, role, about) if found), "") or ""
    clause = _resolved(choice, topic)
    faithful = not _DANGLING.match(clause) and not negative
    if frame.wh == "why" or explains:
        text = f"{explains['fact'] if explains else asked} because {_resolved(choice, '')}"
    elif event and (lead or event["condition"]):
        text = f"{lead} {clause}{event['condition'] or ''}"
    elif topic and (role or (about and re.match(r"describes? ", predicate))) and _mentions(clause, topic):
        text = f"{lead} {clause}"
    elif event and event["topic"] and _mentions(clause, topic):
        text = clause
    else:
        faithful = False
        text = f"{lead} {clause}, which {predicate}" if predicate else f"{asked}: {clause}"
    text = sentence_of(text)
    weaker = () if negative or _DANGLING.match(clause) else (sentence_of(clause),)
    positive = re.sub(r" (?:not|never|least)\b(?!.*, which )", "", text, count=1) if negative else text
    return Statement(text, positive, (text,) if faithful else (), weaker)


def _mentions(clause: str, topic: str) -> bool:
    """Whether a clause opens with the topic, and so describes it if it is true."""
    article = r"^(?:an?|the) "
    return re.sub(article, "", clause.lower()).startswith(re.sub(article, "", topic.lower()).removesuffix("s"))


def _ordering(choice: str, stem: Stem) -> Statement:
    """A list as comparisons of its neighbours: joined by commas, its order would mean nothing to a proof."""
    relation = "comes before"
    if extreme := _EXTREMES.search(stem.ask):
        degree = {"least": "less", "most": "more"}.get((extreme[1] or "").lower())
        relation = f"is {degree} {extreme[2]} than" if degree else f"is {extreme[3]}er than"
    items = kinds.items_of(lowered(choice))
    text = sentence_of(", and ".join(f"{a} {relation} {b}" for a, b in zip(items, items[1:], strict=False)) or choice)
    return Statement(text, text, (text,) if len(items) > 1 and fits(text) else ())


def _joint(members: Sequence[Statement], choice: str) -> Statement:
    """The conjunction of the statements that "all of the above" calls right."""
    text = sentence_of(", and ".join(lowered(member.text) for member in members) or choice)
    provable = bool(members) and all(member.claims for member in members) and fits(text)
    return Statement(text, text, (text,) if provable else ())
