"""Text that a document holds without asserting it: questions, quizzes, myths and suppositions."""

import re
from collections.abc import Sequence

from naturalli.formats.documents.wording import is_clause, last_mark

_MAX_TITLE = 300
_FALSE = r"(?:false|untrue|wrong|incorrect|mistaken|not true|not correct)"
_MYTHS = re.compile(
    r"(?<!greek )(?<!roman )(?<!norse )(?<!creation )(?<!ancient )\bmyths\b|^(?:common |the )?myth\b(?! of)"
    r"|\b(?:misconceptions?|misunderstandings|fallacies|falsehoods|misinformation|rumou?rs|old wives|urban legends)\b"
    r"|\b(?:superstitions|hoaxes|fake news|disinformation|untruths|conspiracy theories)\b|\b(?:debunked|busted)$"
    r"|\b(?:old|former|discarded|discredited|debunked|disprove[dn]|popular) (?:beliefs|claims|assumptions)\b"
    rf"|\b{_FALSE} (?:statements?|beliefs?|claims?|ideas?|answers?|facts?)\b|^(?:{_FALSE}|fiction|lies)$"
    rf"|\b(?:is|are|all|get|gets|got) {_FALSE}\b|\b(?:isn|aren)['’]t true\b|\b(?:none|neither) of .* (?:true|correct)\b"
    r"|\b(?:wrongly|falsely|mistakenly|incorrectly|used to|once|people(?: \w+)?) (?:believed?|think|thought|say|claim)"
    r"|\b(?:no longer (?:valid|true|appl(?:y|ies))|obsolete|outdated|superseded)\b(?:\W*$| (?:rules|ideas|beliefs))"
    r"|\b(?:do not|don['’]t|never) (?:believe|assume)\b|\b(?:is|are) (?:a |all )?myths?\b"
    r"|^common (?:mistakes|errors)\b",
    re.IGNORECASE,
)
_QUIZ = re.compile(
    r"\b(?:true (?:or|/) false|true/false|fact or fiction|multiple[- ]choice|fill in the blanks?|answer key"
    r"|(?:review|practice|test|exam|study) questions|(?:test|check) your(?:self| \w+))\b"
    r"|^(?:\S+ ){0,3}quiz(?: \d+)?$|^quiz\b|^(?:exercises|homework)$"
    r"|^(?:choose|select|circle|tick|mark|pick|decide) .*\b(?:correct|true|best|right|false)\b"
    r"|^(?:say|state|tell|indicate|determine|write) (?:whether|if|which) .*\b(?:correct|true|false)\b"
    r"|^(?:correct|find|fix|spot|underline) the (?:mistakes?|errors?)"
    r"(?:$| in (?:each|these|the (?:following|sentences)))"
    r"|^(?:self[- ](?:check|test|assessment)|knowledge check|agree or disagree)$",
    re.IGNORECASE,
)
_CONDITIONS = re.compile(
    r"\b(?:if|unless|when|whether|provided|except|either)(?: that)?$|^(?:suppose|imagine|assume)\b"
    r"|^(?:avoid(?: the following| these)?|don['’]ts|things to avoid)$"
    r"|\b(?:if|unless|when)\b[^,]* following\b|\b(?:one|either|none|neither) of (?:the following|these)\b"
    r"|\b(?:in|under) (?:these|the following) (?:cases|situations|circumstances|conditions)$"
    r"|^(?:choose|pick|select) one\b",
    re.IGNORECASE,
)
_PLANS = re.compile(
    r"(?:planned|proposed|upcoming|future) (?:features|changes|improvements)|roadmap|wish ?list|to[- ]?do|non-goals"
    r"|coming soon|planned(?: for .{1,30})?",
    re.IGNORECASE,
)
_ANNOUNCEMENT = re.compile(
    rf"\b(?:following(?: \w+)?|below) are (?:all |common )?(?:{_FALSE}|myths|misconceptions)[^.?]*\.?$", re.IGNORECASE
)
_FACTS = re.compile(r"(?:the )?(?:real |true )?(?:facts?|truth|reality|correction)(?: #?\d+)?(?:$|:)", re.IGNORECASE)
_CORRECTION = re.compile(
    r"(?:(?:the )?(?:fact|truth|reality|correction)(?: #?\d+)?:|in fact,|in reality,|actually,) ", re.I
)
_MYTH_LABEL = re.compile(
    rf"(?:(?:common )?(?:myth|misconception)|fiction|rumou?r|{_FALSE})(?: #?\d+)?(?: ?[:.]| [-–—]) |[✗✘❌]",
    re.IGNORECASE,
)
_GUESS = re.compile(r"(?:my |our |null )?(?:hypothesis|prediction|guess|assumption|goal|to[- ]?do)(?: \d+)?: ", re.I)
_QUIZ_LABEL = re.compile(
    r"(?:q|(?:sample |example |practice )?question|(?:sample|example|practice) problem|exercise) ?\d*[:.)] "
    r"|(?:true or false|true/false|t/f|t or f)\b|\[[ x]\] |[☐☑☒]"
    r"|(?:correct )?(?:answers?|ans|key) ?[:=-] *(?:\(?[a-z\d]\b[.)]?(?:$|(?<=[.)]) )|true\W*$|false\W*$|\S+$)",
    re.IGNORECASE,
)
_INLINE_CHOICES = re.compile(r"(?:\(A\)|\bA\)).{1,300}\bB\)|\?.{0,3}[ (][aA1][.)] ?\S.{0,300}[ (][bB2][.)]")
_MARKED = re.compile(
    r"(?:\((?:t ?/ ?f|true or false|true ?/ ?false)\)|\btrue ?(?:/|or) ?false\??|\bT ?/ ?F"
    r"|(?<=[.?] )(?:T F|true false))$"
    r"|(?P<myth>(?:[(\[]|[-–—.:] )(?:false|myth|wrong|incorrect|not true)[)\]]?[.!]?$|[✗✘❌]$)",
    re.IGNORECASE,
)
_RETRACTION = re.compile(
    rf"(?:(?:but|however,) )?(?:(?:this|that|it)(?: \w+){{0,2}}(?: is| was|['’]s) (?:simply |just |completely )?"
    rf"(?:{_FALSE}|a (?:common )?(?:myth|misconception|lie|hoax))|{_FALSE}"
    r"|(?:at least,? that(?: is|['’]s) what|or so) [\w ]{1,30} "
    r"(?:thinks?|thought|believe[sd]?|says?|said|claim(?:s|ed)?))[.!]",
    re.IGNORECASE,
)
_DENIAL = re.compile(rf"(?:no|f|{_FALSE}|myth|fiction|busted|debunked|[✗✘❌])[.!]?", re.IGNORECASE)
_JUDGEMENT = re.compile(rf"(?:{_FALSE}|myth)\.?", re.IGNORECASE)


def section_reason(title: str) -> str | None:
    """Why nothing under this heading or lead-in is a fact; "" if it brings facts back; None if it does neither."""
    title = title[-_MAX_TITLE:].rstrip(".")
    if _FACTS.match(title):
        return ""
    if _PLANS.fullmatch(title):
        return "planned"
    return "quiz" if _QUIZ.search(title) else "myth" if _MYTHS.search(title) else None


def announces_myths(text: str) -> bool:
    """Whether the text says that what follows is false, or is an unmarked title such as "Myths" or "Facts"."""
    if text[-1].isalpha() and len(text) < 60 and not is_clause(text):
        return section_reason(text) is not None
    return ("following" in text or "below" in text) and bool(_ANNOUNCEMENT.search(text, max(0, len(text) - 120)))


def is_condition(lead_in: str) -> bool:
    """Whether the list's items are conditions or alternatives, none of which need hold."""
    return bool(_CONDITIONS.search(lead_in[-_MAX_TITLE:].rstrip(".")))


def correction(text: str) -> str | None:
    """The text after "Fact:" or "In fact,", which is true even among myths."""
    match = _CORRECTION.match(text)
    return text[match.end() :] if match else None


def labelled_reason(text: str) -> str | None:
    """Why a whole line is no fact, going by the label or the choices typed into it."""
    if _MYTH_LABEL.match(text):
        return "myth"
    if _GUESS.match(text):
        return "condition"
    if _QUIZ_LABEL.match(text) or ((")" in text or "?" in text) and _INLINE_CHOICES.search(text)):
        return "quiz"
    if marked := _MARKED.search(text, max(0, len(text) - 17)):
        return "myth" if marked["myth"] else "quiz"
    return None


def is_denied(cells: Sequence[str]) -> bool:
    """Whether a table's row holds a claim and the verdict that it is false."""
    verdict = _DENIAL if any(map(is_clause, cells[:2])) else _JUDGEMENT if len(cells[0].split()) > 2 else None
    return verdict is not None and any(map(verdict.fullmatch, cells[1:]))


def sentence_reason(sentence: str, following: str) -> str | None:
    """Why a sentence is no fact, given the one after it."""
    if last_mark(sentence) == "?" or sentence.endswith("?!"):
        return "question"
    if "___" in sentence:
        return "quiz"
    if _MYTH_LABEL.match(sentence) or is_retraction(following) or is_retraction(sentence):
        return "myth"
    return None


def is_retraction(text: str) -> bool:
    """Whether the text opens by taking back what was just said: "This is false."."""
    return bool(_RETRACTION.match(text))
