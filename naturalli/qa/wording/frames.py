"""A question's asking sentence as declarative patterns with a slot for the choice.

The tags do most of the work, since parsers see few questions and often misattach their words.
"""

import re
from dataclasses import dataclass, field

from naturalli.lexicon import Lexicon
from naturalli.qa.wording.tokens import (
    PREPOSITIONS,
    SLOT,
    TENSED,
    Token,
    Tokens,
    agreeing,
    copula,
    finite_verb,
    literal,
    mark_finite,
    text_of,
    uncapitalised,
)

_NOMINAL = frozenset(["which", "what", "who", "whom"])
_ADVERBIAL = frozenset(["where", "when", "why", "how"])
_AUXILIARIES = frozenset("do does did is are was were has have had can could will would should may might must".split())  # noqa: SIM905
_HEDGES = frozenset(["best", "correctly", "accurately", "probably", "likely"])
_ADVERBS = _HEDGES | {"most", "least", "not", "never", "also", "always", "often", "first"}
_SORTS = frozenset(["type", "kind", "form", "sort", "example", "pair", "group", "set", "list"])
_FILLERS = re.compile(r"^(?:one |two |three )?(?:of (?:the following|these|those|the)\b ?)?(?:two |three )?")
_NAMING = frozenset(["describe", "define", "identify", "name"])
_CALLED = frozenset(["called", "known as", "referred to as", "termed", "named"])
_ONE = ("a", "an", "one")
_SOURCE = re.compile(r"(?:according to|based on) ", re.I)


@dataclass
class Frame:
    """Equivalent patterns, the plainest first, and what the wh-phrase says of the choice."""

    patterns: list[Tokens]
    weaker: list[Tokens] = field(default_factory=list)
    """Patterns that follow from the statement, and whose proof does not prove it."""
    wh: str = ""
    noun: Token | None = None
    """The wh-phrase's noun: *energy* in "which type of energy"."""
    lead: Tokens = field(default_factory=list)
    """What stands before the wh-phrase, such as "If ice melts,"."""
    subject: Tokens = field(default_factory=list)
    """The subject, where it is not the wh-phrase."""
    predicate: Tokens = field(default_factory=list)
    """What is said of the wh-phrase, where that is the subject."""
    exact: bool = True
    """False when the question's shape was not recognised, so that the pattern only gathers its words."""


def wh_frame(tokens: Tokens, lexicon: Lexicon) -> Frame:
    """The frame of a question."""
    start = _fronted_wh(tokens)
    if start is None:
        return _in_place(tokens)
    piped = start > 0 and tokens[start - 1].text != ","
    lead = _lead(tokens[: start - piped])
    clause = _retagged(tokens[start:], lexicon)
    verb = _first_verb(clause)
    if verb is None:
        return _loose(tokens)
    end = verb
    while end > 1 and _is_adverb(clause[end - 1]) and clause[end - 2].word != "how":
        end -= 1
    clause[verb] = clause[verb]._replace(finite=True, spaced=True)
    phrase, rest = clause[:end], _unhedged(clause[end:])
    wh = phrase[0].word
    counted = phrase[2:] if wh == "how" and phrase[1:] and phrase[1].word in ("many", "much") else []
    kind = _type_of(phrase) if wh in _NOMINAL else counted
    frame = Frame([], wh="how many" if counted else wh, noun=_noun_of(kind), lead=lead)
    adjunct = piped or (wh in _ADVERBIAL and not counted)
    if straight := _uninverted(rest, adjunct):
        frame.subject, words = straight
        slot = [*uncapitalised(tokens[start - piped : start]), SLOT]
        gap = _place(words, len(frame.subject)) if wh == "where" else len(words)
        gap = gap if adjunct else _gap(words, len(frame.subject))
        frame.patterns = _with_naming([*words[:gap], *slot, *words[gap:]])
    elif adjunct:
        return _loose(tokens)
    else:
        frame.predicate = rest
        frame.patterns = _as_subject(rest, wh == "what" and not kind)
        if _asks_for_a_class(phrase, rest):
            frame.patterns.append([*rest[1:], rest[0], SLOT])
    if not counted and _restricts(kind, lexicon):
        frame.weaker, frame.patterns = frame.patterns, [_typed(kind, frame)]
    frame.patterns = [lead + pattern for pattern in frame.patterns]
    frame.weaker = [lead + pattern for pattern in frame.weaker]
    return frame


def open_frame(tokens: Tokens, filler: str) -> Frame:
    """The frame of a sentence that was parsed with ``filler`` in its blanks."""
    pattern = [SLOT if token.word == filler else token for token in mark_finite(tokens)]
    return Frame(_with_naming(_unhedged(pattern)))


def declarative(tokens: Tokens) -> Tokens:
    """A statement as it stands, or the statement that a yes-or-no question asks about."""
    if tokens and tokens[0].word in _AUXILIARIES:
        straight = _uninverted([tokens[0]._replace(text=tokens[0].word, finite=True), *tokens[1:]], adjunct=True)
        if straight:
            return straight[1]
    return mark_finite(tokens)


def _loose(tokens: Tokens) -> Frame:
    return Frame([[*tokens, *literal(":"), SLOT]], exact=False)


def _fronted_wh(tokens: Tokens) -> int | None:
    """The wh-word that opens the main clause, perhaps after a preposition."""
    found = []
    for at, token in enumerate(tokens[:-1]):
        start = at - 1 if at and tokens[at - 1].tag in PREPOSITIONS else at
        asks = token.word in _NOMINAL or token.word in ("why", "how") or tokens[at + 1].word in _AUXILIARIES
        if token.word in _NOMINAL | _ADVERBIAL and asks and (start == 0 or tokens[start - 1].text == ","):
            if start == 0:
                return at
            found.append(at)
    return found[-1] if found else None


def _lead(tokens: Tokens) -> Tokens:
    return [] if _SOURCE.match(text_of(tokens)) else tokens


def _in_place(tokens: Tokens) -> Frame:
    """The frame of "The Moon is kept in orbit by which force?"."""
    start = max((at for at, token in enumerate(tokens) if token.word in (*_NOMINAL, "where")), default=None)
    if start is None:
        return _loose(tokens)
    tokens = mark_finite(tokens)
    end = start + 1
    while end < len(tokens) and (_in_noun_phrase(tokens[end]) or tokens[end].word in ("of", "following", "these")):
        end += 1
    kind = _type_of(tokens[start:end])
    pattern = _unhedged([*tokens[:start], SLOT, *tokens[end:]])
    return Frame(_with_naming(pattern), wh=tokens[start].word, noun=_noun_of(kind))


def _in_noun_phrase(token: Token) -> bool:
    return token.tag.startswith(("NN", "JJ", "DT", "CD", "POS", "HYPH", "PRP$"))


def _is_adverb(token: Token) -> bool:
    return token.word in _ADVERBS or (token.tag == "RB" and token.word.endswith("ly"))


def _retagged(clause: Tokens, lexicon: Lexicon) -> Tokens:
    """Mend the tagger's usual slips in "Which creatures chase daxes?": a noun as the verb, or no verb at all."""
    clause = list(clause)
    if clause[0].word in _NOMINAL and clause[1].tag == "VBZ" and not lexicon.has(clause[1].word[:-1], "v"):
        plural = clause[1].word not in _AUXILIARIES and not lexicon.has(clause[1].lemma, "v")
        clause[1] = clause[1]._replace(tag="NNS", role="") if plural else clause[1]
    mistagged = clause[0].word == "which" and clause[1].tag in ("VB", "VBP") and clause[1].word not in _AUXILIARIES
    if mistagged and lexicon.has(clause[1].word, "n") and _first_verb(clause[1:]) is not None:
        clause[1] = clause[1]._replace(tag="NN", role="")
    opening = 4 if text_of(clause[1:4]) == "of the following" else 3 if text_of(clause[1:3]) == "of these" else 0
    transitive = 0 < opening < len(clause) - 1 and _in_noun_phrase(clause[opening + 1])
    if transitive and clause[opening].tag == "NNS" and lexicon.has(clause[opening].lemma, "v"):
        clause[opening] = clause[opening]._replace(tag="VBZ", role="root")
    support = next((at for at, token in enumerate(clause) if token.word in ("do", "does", "did", "should")), None)
    if support is not None and (main := _untagged_verb(clause, support, lexicon)):
        clause[main] = clause[main]._replace(tag="VB", role="root")
    if _first_verb(clause) is None:
        for at in range(2, len(clause)):
            token, before = clause[at], clause[at - 1]
            singular = token.word.endswith("s") and lexicon.has(token.lemma, "v") and before.tag != "NNS"
            plural = lexicon.has(token.word, "v") and (before.tag == "NNS" or before.word in ("these", "following"))
            if (singular or plural) and before.tag not in ("IN", "JJ") and before.word not in ("a", "an", "the"):
                clause[at] = token._replace(tag="VBZ" if singular else "VBP", role="root")
                break
    return clause


def _untagged_verb(clause: Tokens, auxiliary: int, lexicon: Lexicon) -> int | None:
    """The verb of "does a puppy inherit from", where the tagger saw only nouns up to the end of the subject."""
    found = None
    for at in range(auxiliary + 1, len(clause)):
        token, noun_before = clause[at], clause[at - 1].tag.startswith("NN")
        if not _in_noun_phrase(token):
            return None if token.tag.startswith("VB") or token.word == "of" else found
        if noun_before and token.tag == "NN" and lexicon.has(token.word, "v"):
            found = at
    return found


def _first_verb(clause: Tokens) -> int | None:
    """The tensed verb that ends the wh-phrase. Each relative clause inside the phrase uses up one."""
    relatives, verbs = 0, []
    for at, token in enumerate(clause[1:], 1):
        if token.tag in TENSED or token.word in _AUXILIARIES - {"can"} or (token.tag, token.role) == ("VB", "root"):
            participle = token.tag == "VBD" and token.word not in _AUXILIARIES and token.role in ("acl", "amod")
            if not relatives and not participle:
                return at
            relatives -= not participle
            verbs.append(at)
        elif token.word in ("that", "which", "who", "when", "where", "how", "why"):
            relatives += 1
    return verbs[-1] if verbs else None


def _unhedged(tokens: Tokens) -> Tokens:
    """Drop the examiner's "most likely" and "best", which rank the choices and say nothing of the world."""
    for at in range(len(tokens) - 4):
        likely = tokens[at].finite and text_of(tokens[at + 1 : at + 4]) == "most likely to"
        if likely and tokens[at].word in ("is", "are"):
            verb = agreeing(tokens[at + 4]._replace(tag="VBP", finite=True), tokens[at].word == "are")
            return _unhedged([*tokens[:at], verb, *tokens[at + 5 :]])
    kept: Tokens = []
    for at, token in enumerate(tokens):
        before, after = tokens[at - 1].word if at else "", tokens[at + 1 : at + 2]
        verbal = (
            bool(after)
            and after[0].tag != "TO"
            and not any(t.word in ("the", "a") for t in tokens[max(at - 2, 0) : at])
        )
        if token.word == "best" and before == "the" and after and after[0].lemma == "example":
            kept[-1] = Token("an", "DT", "a")
        elif (
            token.word in _HEDGES
            and before != "least"
            and verbal
            and (token.word != "best" or after[0].tag[:2] in ("VB", "MD"))
        ):
            if before == "most":
                kept.pop()
        else:
            kept.append(token)
    return kept


def _type_of(phrase: Tokens) -> Tokens:
    """What a wh-phrase says the answer is: "renewable resource" in "which of these renewable resources"."""
    words = [token for token in phrase[1:] if token.word not in ("below", "above", "listed", "following")]
    filler = _FILLERS.match(" ".join(token.word for token in words) + " ")
    words = words[len(filler[0].split()) :] if filler else words
    if words and words[-1].lemma in ("word", "term", "phrase"):
        return []  # the choice is the word, and names no kind of word
    return words[2:] if len(words) > 2 and words[0].lemma in _SORTS and words[1].word == "of" else words


def _noun_of(kind: Tokens) -> Token | None:
    noun = None
    for token in kind:
        if not _in_noun_phrase(token):
            break
        noun = token if token.tag.startswith("NN") else noun
    return noun


def _restricts(kind: Tokens, lexicon: Lexicon) -> bool:
    """Whether the type may rule a choice out ("which renewable resource"), so that a statement must keep it."""
    describes = any(token.tag.startswith(("JJ", "VB")) for token in kind[: _index(kind, "of")])
    return describes and not lexicon.has(" ".join(token.lemma for token in kind), "n")


def _index(tokens: Tokens, word: str) -> int:
    return next((at for at, token in enumerate(tokens) if token.word == word), len(tokens))


def _typed(kind: Tokens, frame: Frame) -> Tokens:
    """The pattern "___ is a renewable resource that heats homes"."""
    noun = frame.noun
    kind = [token._replace(text=token.lemma) if token is noun and token.tag == "NNS" else token for token in kind]
    clause = [token for token in (frame.predicate or frame.patterns[0]) if token != SLOT]
    if frame.predicate and (at := finite_verb(clause)) is not None:
        clause[at] = agreeing(clause[at], plural=False)
    relative = [token._replace(finite=False) for token in clause]
    return [SLOT, copula(), *literal("an" if kind[0].word[0] in "aeiou" else "a"), *kind, *literal("that"), *relative]


def _uninverted(rest: Tokens, adjunct: bool) -> tuple[Tokens, Tokens] | None:
    """The subject and the clause in statement order, if ``rest`` is an auxiliary followed by a subject."""
    if not rest or rest[0].word not in _AUXILIARIES:
        return None
    auxiliary, start = rest[0], 1
    while start < len(rest) and _is_adverb(rest[start]) and rest[start].word not in ("most", "first"):
        start += 1
    body = rest[start:]
    first = next((token for token in body if not _is_adverb(token)), None)
    if first is None or (not adjunct and not (_in_noun_phrase(first) or first.tag in ("PRP", "EX"))):
        return None
    verb = _after_subject(auxiliary, body, adjunct)
    if verb is None:
        return None
    while verb > 1 and verb < len(body) and _is_adverb(body[verb - 1]):
        verb -= 1
    subject, predicate = body[:verb], [*rest[1:start], *body[verb:]]
    if auxiliary.word in ("do", "does") and not any(token.word == "not" for token in predicate[:2]):
        at = next((at for at, token in enumerate(predicate) if not _is_adverb(token)), 0)
        main = predicate[at]._replace(tag="VBP", lemma=predicate[at].word, finite=True)
        return subject, [*subject, *predicate[:at], agreeing(main, auxiliary.word == "do"), *predicate[at + 1 :]]
    return subject, [*subject, auxiliary._replace(role="aux"), *predicate]


def _after_subject(auxiliary: Token, body: Tokens, adjunct: bool) -> int | None:
    """Where the predicate resumes after an inverted subject."""
    candidates = [at for at in range(1, len(body)) if body[at - 1].tag not in ("TO", "DT", "HYPH", "POS")]
    if auxiliary.lemma not in ("be", "have"):
        verbs = [at for at in candidates if body[at].tag in ("VB", "VBP")]
        main = [at for at in verbs if body[at].role in ("root", "aux")] or verbs
        if main or not (adjunct or auxiliary.lemma != "do" or len(body) > 1):
            return main[0] if main else None
        nouns = [at for at in candidates if body[at - 1].tag.startswith(("NN", "PRP")) and body[at].tag[:2] == "NN"]
        return nouns[-1] if nouns else None
    participles = [at for at in candidates if body[at].tag in ("VBN", "VBG", "VBD")]
    main = [at for at in participles if body[at].role in ("root", "aux")]
    if main or auxiliary.lemma == "have":
        return main[0] if main else None
    if participles and (body[-1].tag in PREPOSITIONS or body[-1].lemma in ("call", "name", "term")):
        return participles[-1]
    if not adjunct:
        stranded = (at for at in candidates if body[at].tag in PREPOSITIONS and _is_stranded(body, at))
        return next((at - body[at - 1].tag.startswith(("VB", "JJ")) for at in stranded if at > 1), None)
    after_noun = (at for at in candidates if body[at - 1].tag.startswith(("NN", "PRP", "EX")))
    return next((at for at in after_noun if body[at].tag.startswith(("JJ", "VB", "RB", "DT"))), len(body))


def _is_stranded(words: Tokens, at: int) -> bool:
    return at + 1 == len(words) or words[at + 1].word in ("when", "if", "in", "during")


def _place(words: Tokens, start: int) -> int:
    """Where a place is named: after a stranded preposition, or before a clause of time or purpose."""
    for at in range(start + 1, len(words)):
        if words[at].word == "from" and (_is_stranded(words, at) or words[at + 1].tag == "TO"):
            return at + 1
        if words[at].word in ("after", "before", "when", "during"):
            return at
    return len(words)


def _gap(words: Tokens, start: int) -> int:
    """Where a fronted object came from: after a stranded preposition, or after the first verb that lacks one."""
    for at in range(start + 1, len(words)):
        if words[at].tag in PREPOSITIONS and _is_stranded(words, at):
            return at + 1
    for at in range(start, len(words) - 1):
        word, following = words[at], words[at + 1]
        auxiliary = word.role == "aux" or word.lemma == "be"
        linked = following.tag == "TO" and word.lemma in ("have", "try", "want", "expect", "seem", "appear")
        if word.tag.startswith("VB") and not auxiliary and not linked and following.tag in ("IN", "TO", "WRB", ","):
            return at + 1
        if word.tag == "RP" and following.tag in ("IN", "TO"):
            return at + 1
        if word.finite and word.lemma not in ("be", "do") and following.role in ("obl", "advmod"):
            return at + 1
    return len(words)


def _as_subject(rest: Tokens, defining: bool) -> list[Tokens]:
    """Patterns with the choice as subject, and their equivalents for *be* and *describes*."""
    plain, complement = [SLOT, *rest], rest[1:]
    if not complement or not _in_noun_phrase(complement[0]):
        return [plain]
    if rest[0].lemma in _NAMING:
        return [[*complement, copula(), SLOT], [SLOT, copula(), *complement]]
    nominal = defining and _noun_of(complement)  # "What is solar wind?", but not "What is larger than Mars?"
    if rest[0].lemma != "be" or (complement[0].tag.startswith("JJ") and not nominal):
        return [plain]
    if instance := _instance(complement):
        return [plain, [SLOT, rest[0], *instance]]
    reverse = [*complement, rest[0], SLOT]
    if complement[0].word == "the":
        return [reverse, plain] if defining else [plain, reverse]
    return [reverse] if defining and complement[0].word != "one" and len(complement) < 4 else [plain]


def _asks_for_a_class(phrase: Tokens, rest: Tokens) -> bool:
    """As "Which type of rock is granite?" does, though it has the shape of "Which type of rock is soft?"."""
    named = 1 < len(rest) < 5 and all(token.tag.startswith("NN") or token.word in ("a", "an") for token in rest[1:])
    return named and rest[0].lemma == "be" and any(token.lemma in ("type", "kind") for token in phrase)


def _instance(phrase: Tokens) -> Tokens:
    """The class that "an example of a mammal" names."""
    words = phrase[1:] if phrase and phrase[0].word in _ONE else phrase
    return words[2:] if len(words) > 2 and words[0].lemma == "example" and words[1].word == "of" else []


def _with_naming(pattern: Tokens) -> list[Tokens]:
    """A pattern and, for "X is called ___" and "an example of X is ___", its equivalent "___ is X"."""
    verb = finite_verb(pattern)
    if verb is None or pattern[verb].lemma != "be" or pattern[-1] != SLOT or any(t.text == "," for t in pattern):
        return [pattern]
    subject, between = uncapitalised(pattern[:verb]), [token.word for token in pattern[verb + 1 : -1]]
    article = pattern[-2:-1] if between[-1:] in (["a"], ["an"], ["the"]) else []
    between = between[: len(between) - len(article)]
    if not between and (instance := _instance(subject)):
        return [pattern, [*article, SLOT, pattern[verb], *instance]]
    described = any(token.word in ("that", "which") for token in subject[1:])  # "a gas that animals need is ___"
    specifies = subject and not between and (subject[0].word == "the" or (described and subject[0].word in _ONE))
    if specifies or (subject and " ".join(between) in _CALLED) or (described and between == ["classified", "as"]):
        return [pattern, [*article, SLOT, pattern[verb], *subject]]
    return [pattern]
