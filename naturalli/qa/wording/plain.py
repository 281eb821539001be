"""A statement without the examiner's framing, as a textbook would put it.

Each rule keeps what the statement says of the choice. None drops a condition, a place, an object or a rank such as
*mainly*: a proof of less than the question asks would not prove the answer.
"""

import re
from collections.abc import Iterator

from naturalli.lexicon import Lexicon
from naturalli.qa.wording.phrases import is_plural, lowered
from naturalli.qa.wording.tokens import Token, agreeing, sentence_of

_DEGREE = r"(?:(?<!most )(?:directly|commonly|often)|generally|typically|normally|also)"
_MAIN = r"(?:(?:basic|important|most likely) )?"
_ROLE = rf"(?:the|one|an?) {_MAIN}(?:function|job|purpose|role) of"
_TRAIT = r"(?:the|one|an?) (?:common )?(?:characteristic|property|feature|trait) of"
_BE = r"(?:is|are|(?:can|could|should|would|will) be)"
_THING = r"(?P<lead>.*, )?(?P<thing>[^,]+?)"
_ACTION = r"(?P<verb>[a-z]+)(?P<rest>(?: .+)?)"
_USER = r"(?:(?:an? |the )?(?:student|scientist|person|class)s?|you|people|he|she|they)"
_TOOL = r"(?:tool|instrument|device)s?"
_FIT = r"(?:best|most (?:useful|helpful|appropriate))"
_SETTING = r"(?P<setting> (?:in|during) .+?)?"
_ENERGY = r"(?P<a>[a-z]+)(?: energy)? (?:to|->|→) (?P<b>[a-z]+(?: and [a-z]+)?)(?: energy)?"

_TIDYING = tuple(
    (re.compile(pattern, re.I), plain)
    for pattern, plain in (
        (r" \([a-z ]+\)", ""),
        (rf"(?<!not) {_DEGREE}(?= (?!than|as)\w)", ""),
        (r'\bthe (?:term|word) "?([\w -]+?)"?(?= is| describes| refers| means|$)', r"\1"),
        (r"\bthe process of (?=\w+(?:sis|tion|ing)\b)", ""),
        (r"\bthe (\w+(?:sis|tion)) process\b", r"\1"),
        (r"\bthe human (?=(?:body|eye|ear|heart|brain|skeleton|\w+ system)\b)", "the "),
        (r"\bour (?=solar system\b)", "the "),
        (r'"([\w -]+)"', r"\1"),
        (r"^((?:the|an?) [\w -]+)['’]s (function|job|purpose|role) is\b", r"the \2 of \1 is"),
        (r"^compared (?:to|with) ([^,]+), ((?!.*\bthan\b)[^,]*\b(?:more|less|fewer|\w+er)\b[^,]*)$", r"\2 than \1"),
        (r"\bare all (?:different )?(?=\w+ of )", "are "),
        (r"\b(units?) of measure(?:ment)? for\b", r"\1 of"),
        (r"(?<=\w) (?:represents|illustrates|demonstrates) (?=an? [\w -]+$)", " is "),
        (r"^the best (?:explanation|description|definition) of (.+? is) ", r"\1 "),
        (r"\b(is|are) (?:an example|examples) of (?=an? |\w+$)", r"\1 "),
        (r"\b(is|are) (?:classified as|considered(?: to be)?|known as|referred to as|described as) ", r"\1 "),
        (r"\b(?:can|would|should) be (?:classified|described) as ", "would be "),
        (r"\b(is|are) (?:found|located) (?=in |on |at |inside |between )", r"\1 "),
        (r"\b(?:refers to|is defined as)\b", "is"),
        (r"\bthe (mass|volume|weight|length|temperature|density) of (?:an object|objects|a substance)$", r"\1"),
    )
)
"""Replacements, made one after the other."""

_USING = (
    rf"{_THING} {_BE} (?:best )?used(?: by {_USER})? (?:to|for) {_ACTION}",
    rf"(?P<lead>){_USER} (?:(?:can|could|should|would|will) )?uses? (?P<thing>.+?) to {_ACTION}",
    rf"(?P<lead>)the {_FIT} {_TOOL} (?:to use )?(?:to|for) {_ACTION} is (?P<thing>.+)",
    rf"{_THING} {_BE} (?:the )?{_FIT}(?: {_TOOL}| able)? (?:to use )?(?:to|for|at|when) (?!use\b){_ACTION}",
)
"""Ways to say what a thing is good for, which holds if it can do it."""
_DOING = tuple(
    re.compile(pattern, re.I)
    for pattern in (
        *_USING,
        rf"(?P<lead>){_ROLE} (?P<thing>.+?){_SETTING} is (?:to )?{_ACTION}",
        rf"(?P<lead>)(?:to )?{_ACTION} (?:is|describes) {_ROLE} (?P<thing>.+?){_SETTING}",
        rf"(?P<lead>){_TRAIT} (?P<thing>.+?) is that (?:it|they)(?: all)? {_ACTION}",
        rf"{_THING} (?:is|are) (?:most )?responsible for (?:the )?{_ACTION}",
        rf"{_THING} (?:functions?|serves?|(?:is|are) (?:made|designed)) to {_ACTION}",
        rf"{_THING} (?:is|are) (?:an? |the )?(?:process|structure|organ|force|{_TOOL})e?s? that {_ACTION}",
        rf"{_THING} (?:will|would) (?:best )?{_ACTION}",
        rf"{_THING} helps? (?:to |(?=[a-z]*[^s] (?:the|an?) )){_ACTION}",
    )
)
"""Ways to say that a thing does something. They are tried in turn, each on what the last one left."""

_TURNS = tuple(
    (re.compile(pattern, re.I), verb)
    for pattern, verb in (
        (r"(?P<rest>[^,]+?) (?:is|are) (?:an?|the|one) (?:direct )?(?:result|effect) of (?P<thing>.+)", "cause"),
        (r"(?P<thing>[^,]+?) (?:is|are) (?:most )?responsible for (?P<rest>(?!\w+ing ).+)", "cause"),
        (r"(?P<thing>[^,]+?) (?:is|are) (?:an?|the|one) cause of (?P<rest>.+)", "cause"),
        (r"(?P<rest>[^,]+?) (?:is|are) (?:due to|explained by) (?P<thing>.+)", "cause"),
        (r"(?P<rest>[^,]+?) (?:occur|happen)s? (?:due to|because of|as a result of) (?P<thing>.+)", "cause"),
        (r"(?P<rest>[^,]+?) (?:can be explained by|results? from) (?P<thing>.+)", "cause"),
        (r"(?P<rest>[^,]+?) (?:is|are) (?:produced|made) (?:during|in) (?P<thing>\w+(?:sis|tion))", "produce"),
        (r"(?P<thing>[^,]+?) (?:is|are) (?:an?|one) source of (?P<rest>.+)", "provide"),
        (r"(?P<thing>[^,]+?) (?:is|are) a (?:measure|measurement) of (?P<rest>.+)", "measure"),
        (r"(?P<rest>.+) is the best (?:explanation|description|definition) of (?P<thing>.+)", "be"),
        (r"(?P<rest>.+?) (?:is|are) (?:an? |all )?(?:part|component)s? of (?P<thing>[^,]+)", "include"),
        (r"(?:the|an?|one) source of (?P<thing>[^,]+?) (?:is|are) (?P<rest>.+)", "come from"),
        (r"(?P<rest>[^,]+?) (?:is|are) stored in (?P<thing>.+)", "store"),
        (r"(?P<rest>[^,]+?) (?:is|are) (?:made|produced|synthesized) in (?P<thing>.+)", "make"),
        (r"(?P<rest>[^,]+?) (?:is|are) (?:in|inside) (?P<thing>.+)", "contain"),
        (r"(?P<rest>[^,]+?) (?:is|are) measured (?:with|using) (?P<thing>.+)", "measure"),
    )
)
"""Statements that a textbook would turn round, with the verb that it would use."""
_CONVERSIONS = (
    re.compile(rf"{_ENERGY} (?:occurs|takes place|happens) in (?P<thing>.+)", re.I),
    re.compile(
        r"(?P<a>[a-z]+) energy (?:is (?:transform|chang|convert)ed|transforms|changes) (?:in)?to (?P<b>[a-z]+) energy"
        r" (?:in|during) (?P<thing>.+)",
        re.I,
    ),
)
_FORMED = re.compile(r"(?P<lead>.*, )?(?P<thing>[^,]+?) (?:is|are) formed(?P<rest>(?: (?!by ).+)?)", re.I)
_GAUGING = re.compile(r"\b(?:determine|find)(s?)(?= (?:the )?(?:mass|volume|weight|length|temperature|speed)\b)")
_UNSAFE = re.compile(r"\b(?:not|no|never|only|if|unless|because(?! of)|that|who|which|when|while|and|or)\b", re.I)


def plainer(statement: str, lexicon: Lexicon) -> list[str]:
    """The other wordings of a statement, the plainest first."""
    text = statement.rstrip(".")
    for pattern, plain in _TIDYING:
        text = pattern.sub(plain, text)
    done = able = text
    for pattern in _DOING:
        found = pattern.fullmatch(done)
        if found and _is_safe(found["thing"]) and (action := _action(found, lexicon)):
            lead, thing = found["lead"] or "", found["thing"]
            done = lead + _clause(thing, *action, lexicon) + (found.groupdict().get("setting") or "")
            if pattern.pattern in _USING:
                able = f"{lead}{thing} can {''.join(action)}"
    if done != text:
        done = _GAUGING.sub(r"measure\1", done)
    wordings = map(sentence_of, (done, text, able, *_turned(done, lexicon)))
    return [wording for wording in dict.fromkeys(wordings) if wording != statement]


def _is_safe(subject: str) -> bool:
    """Whether the words are surely one noun phrase, which may join two nouns."""
    return not _UNSAFE.search(re.sub(r"^([\w-]+) and (?=[\w-]+$)", r"\1 ", subject))


def _action(found: re.Match[str], lexicon: Lexicon) -> tuple[str, str] | None:
    """The verb's plain form, and what follows it."""
    verb, rest = found["verb"].lower(), found["rest"]
    nominal = rest.startswith(" of ") and [word for word, pos in lexicon.derived(verb, "n") if pos == "v"]
    base = min(nominal, key=len) if nominal else _base(verb, lexicon)
    if base is None or re.search(r"\b(?:and|or|not)\b", rest) and base != "be":
        return None
    return base, rest.removeprefix(" of") if nominal else rest


def _base(verb: str, lexicon: Lexicon) -> str | None:
    """The plain form of a verb in its plain, *-s* or *-ing* form."""
    stem = verb.removesuffix("ing")
    forms = [{"is": "be", "are": "be", "has": "have"}.get(verb, verb)]
    if stem != verb and len(stem) > 1:
        silent_e = re.search(r"[^aeiou][aeiou][^aeiou]$", stem)
        forms = [*((f"{stem}e", stem) if silent_e else (stem, f"{stem}e")), stem[:-1], verb]
    elif verb.endswith("s"):
        forms += [verb[:-1], verb[:-2], f"{verb[:-3]}y"]
    return next((form for form in forms if lexicon.has(form, "v")), None)


def _turned(text: str, lexicon: Lexicon) -> Iterator[str]:
    for pattern, verb in _TURNS:
        if (found := pattern.fullmatch(text)) and not _UNSAFE.search(text.replace(" and ", " ")):
            head, *particle = verb.split()
            yield _clause(found["thing"], head, " ".join(["", *particle, lowered(found["rest"])]), lexicon)
    for found in filter(None, (pattern.fullmatch(text) for pattern in _CONVERSIONS)):
        yield _clause(found["thing"], "change", f" {found['a'].lower()} energy into {found['b']} energy", lexicon)
    if (found := _FORMED.fullmatch(text)) and not _UNSAFE.search(found["thing"]):
        yield (found["lead"] or "") + _clause(found["thing"], "form", found["rest"], lexicon)


def _clause(subject: str, verb: str, rest: str, lexicon: Lexicon) -> str:
    return f"{subject} {agreeing(Token(verb, 'VBP', verb), is_plural(subject, lexicon)).text}{rest}"
