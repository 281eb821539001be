"""Which words of a statement a program leaves unread."""

from __future__ import annotations

from naturalli.tables import vocabulary as words
from naturalli.tables.claims import Claim
from naturalli.tables.columns import NUMBERS
from naturalli.tables.conditions import Condition
from naturalli.tables.headers import ASIDE_SHARE, Naming
from naturalli.tables.linking import CELL, PARTIAL, Linked, positions, span
from naturalli.tables.measures import TIME_ROLES
from naturalli.tables.synthesis import STRONG
from naturalli.tables.values import UNITS
from naturalli.tables.vocabulary import OPERATORS
from naturalli.tables.words import stems

_MEANINGFUL = STRONG | words.UNEXPRESSED | stems("about approximately roughly nearly almost several multiple")
_MEANINGFUL |= stems(
    """always each both everyone everybody everything exclusively solely mostly mainly usually often frequently
    identical equally gap apart vary differ"""
)
_EVERY = stems("all every each both")
_LISTING = stems("list include appear contain feature show table data sheet row entry record among also any name call")
_SPANS = stems("day month year person unit game")
_CONTESTS = stems("win beat defeat lead follow peak")
_ABOUT_ROWS = ("lookup", "rank", "greater", "diff", "same", "differ", "only")
_OVER_ALL = ("rank", "frequent", "group", "sum", "avg", "median", "share", "portion", "most", "only", "part", "count")
_POINTS = stems("point percentage")


def unlinked_words(linked: Linked, claim: Claim | None) -> list[str]:
    """The runs of words that say something which the claim does not."""
    runs: list[list[int]] = []
    for at in positions(unaccounted(linked, claim)):
        if runs and runs[-1][1] == at:
            runs[-1][1] += 1
        else:
            runs.append([at, at + 1])
    return [linked.text(start, end) for start, end in runs]


def unaccounted(linked: Linked, claim: Claim | None) -> int:
    content = span(0, linked.size) & ~linked.stop
    if not claim:
        return content & ~(linked.valued | linked.named | linked.captioned | linked.where(OPERATORS | words.NEUTRAL))
    respelt = linked.respelt & linked.named & ~linked.valued  # "nitrite" is not the column "nitrate"
    past = linked.where({"use"}) & linked.where({"to"}) >> 1 & ~(linked.where({"be"}) << 1)  # "used to"
    return content & ~_accounted(linked, claim) | respelt | past | _unread_or(linked, claim)


def _unread_or(linked: Linked, claim: Claim) -> int:
    read = any(part.layout == "either" for part in claim.parts or (claim,)) or bool(linked.operators(words.NEGATION))
    return 0 if read else linked.where({"or"}) & ~claim.tokens & ~linked.named


def _accounted(linked: Linked, claim: Claim) -> int:
    parts = claim.parts or (claim,)
    conditions = [condition for part in parts for condition in part.reading.conditions]
    used = {item.column.index: item.column for part in parts for item in part.uses}
    meaningful = (linked.where(_MEANINGFUL) | _changes(linked)) & ~linked.quoted
    values = sum(m.tokens for m in linked.mentions if m.kind != CELL or any(match.share > 0.7 for match in m.matches))
    harmless = linked.where(words.NEUTRAL | OPERATORS) & ~meaningful & ~values & ~linked.capitalised
    only_lists = all(part.kind == "lookup" for part in parts) and len({c.column for c in conditions}) == 1
    only_lists = only_lists and conditions[0].origin != "number"  # the program says only that rows exist
    harmless &= linked.where(_LISTING) if only_lists else -1
    telling = _telling_verbs(linked, parts, conditions) | _rates(linked)
    tokens = claim.tokens | linked.captioned & ~meaningful | _caption_phrases(linked) | _emphasis(linked, parts)
    tokens |= _stated_change(linked, conditions)
    about_one_row = len(conditions) > 1 and all(part.kind.split()[0] in _ABOUT_ROWS for part in parts)
    for column in linked.table.stored:
        if only_lists and column.index not in used:
            tokens |= sum(n.tokens for n in linked.namings[column.index] if n.direct and column in linked.table.keys)
            continue
        if column.index in used or column in linked.table.keys:
            tokens |= (
                linked.names[column.index] & ~linked.where(words.NEGATION) & ~(0 if column.index in used else telling)
            )
            continue
        for naming in linked.namings[column.index]:
            if (column.role == NUMBERS or column.is_flag) and naming.direct and naming.share > 0.7:
                harmless &= ~naming.tokens
            elif (about_one_row or not naming.direct) and _only_describes(linked, naming, conditions):
                harmless |= naming.tokens & ~meaningful & ~values
    for mention in linked.mentions:
        if (
            mention.kind != CELL
            and linked.form(mention.end) in _POINTS
            and any(c.unit == "percent" for c in used.values())
        ):
            harmless |= linked.where(_POINTS)
        if mention.value.unit and linked.form(mention.end) in UNITS and mention.tokens & claim.tokens:
            harmless |= (
                1 << mention.end if any(column.unit or column.role in TIME_ROLES for column in used.values()) else 0
            )
    for condition in conditions:  # the other words of a cell that was matched in part
        if condition.origin == PARTIAL and condition.rows.bit_count() == 1:
            tokens |= linked.where(set(condition.column.value(condition.rows.bit_length() - 1).keys)) & ~meaningful
    return tokens | harmless & ~telling


def _rates(linked: Linked) -> int:
    """The last word of "5 calls a day"."""
    return (
        linked.where(_SPANS) & (linked.where({"a"}) & (linked.named | linked.valued) << 1 | linked.where({"per"})) << 1
    )


def _changes(linked: Linked) -> int:
    """Words of change, but not those of "falls on a Monday" or "makes up"."""
    found = 0
    for at in linked.operators(words.CHANGE):
        if linked.keys[at] in ("up", "down"):
            found |= (linked.form(at - 1) in ("be", "go") or bool((linked.named | linked.valued) << 1 >> at & 1)) << at
        else:
            found |= (linked.form(at + 1) not in ("on", "under", "into", "within", "between")) << at
    return found


def _stated_change(linked: Linked, conditions: list[Condition]) -> int:
    """The verb of "rose from 5 in 2020 to 8 in 2021", which the numbers bear out by themselves."""
    values = {linked.form(c.start - 1): c for c in conditions if c.test == "eq" and c.column.role == NUMBERS}
    start, end = (values[word].mention if word in values else None for word in ("from", "to"))
    if not (start and end and all(linked.form(mention.end) == "in" for mention in (start, end))):
        return 0
    step = (end.value.number or 0) - (start.value.number or 0)
    return sum(1 << at for at in linked.operators(words.CHANGE) if words.COMPARATIVE[linked.keys[at]] * step > 0)


def _telling_verbs(linked: Linked, parts: tuple[Claim, ...], conditions: list[Condition]) -> int:
    """Verbs that the program would have to bear out: "won" or "wrote", where no column says who did."""
    found = 0
    amounts = sum(m.tokens for m in linked.mentions if m.kind != CELL) | linked.named | linked.where(OPERATORS)
    for at in linked.operators(_CONTESTS):
        following = next((later for later in range(at + 1, linked.size) if not linked.stop >> later & 1), at)
        found |= (linked.keys[at] != "win" or following == at or not amounts >> following & 1) << at
    table = linked.table
    unnamed = [c for c in conditions if not (c.naming or c.measure or c.column in table.keys or not c.column.index)]
    for at in linked.operators(words.RELATIONS):
        found |= (not any(part.uses for part in parts) or any(_has_role(linked, at, c) for c in unnamed)) << at
    return found


def _has_role(linked: Linked, verb: int, condition: Condition) -> bool:
    """Whether a name is the verb's doer: "Ann wrote it", "it was written by Ann"."""
    doer = condition.end == verb or (linked.form(condition.start - 1) == "by" and verb < condition.start)
    return doer and not condition.column.ordered and len(linked.table.keys) > 0


def _emphasis(linked: Linked, parts: tuple[Claim, ...]) -> int:
    """ "All" and "only" where they add nothing: "the highest of all", "A, B and C all", "only 3 points"."""
    tokens = 0
    for at in linked.operators(_EVERY):
        if any(part.layout in ("each", "either") or part.kind.split()[0] in _OVER_ALL for part in parts):
            listed = any(
                part.layout == "each" or (part.kind == "count" and linked.keys[at] == "each") for part in parts
            )
            tokens |= 1 << at if linked.keys[at] in ("all", "both") or listed else 0
        elif linked.form(at - 1) == "at":
            tokens |= 1 << at
    if any(part.layout == "either" for part in parts):
        tokens |= linked.where({"either"})
    if any(part.kind.startswith("all") for part in parts) or len(parts) > 1:
        tokens |= linked.where({"both"})
    if any(part.kind.startswith("same") for part in parts):
        tokens |= linked.where({"both"})
        tokens |= linked.where(words.TRIGGERS["same"])
    numbers = {c.start for part in parts for c in part.reading.conditions if c.origin == "number"}
    numbers |= {q.mention.start for part in parts for q in part.reading.quantities}
    for at in linked.operators(stems("only")):
        tokens |= 1 << at if numbers.intersection(range(at, at + 4)) and linked.form(at - 1) != "the" else 0
    if any(c.measure and linked.keys[c.measure.anchor] == "recent" for part in parts for c in part.reading.conditions):
        tokens |= linked.where({"most"}) & linked.where({"recent"}) >> 1
    return tokens


def _only_describes(linked: Linked, naming: Naming, conditions: list[Condition]) -> bool:
    """Whether an unused column's name is a mere noun. In "Ann's manager is in Oslo" it leads to another row."""
    owned = naming.start and linked.tokens[naming.start - 1].text.endswith(("'s", "’s"))
    unnamed = (c for c in conditions if not c.naming or c.naming.share == ASIDE_SHARE)
    claims_value = any(c.origin in ("number", "date") and abs(c.start - naming.start) < 4 for c in unnamed)
    return not (owned or claims_value or linked.form(naming.end) == "of")


def _caption_phrases(linked: Linked) -> int:
    """Captioned words beside another one, as "all" is in "all-time roster"."""
    content = linked.captioned & ~linked.stop & ~linked.where(words.NEGATION)
    return content & (content << 1 | content >> 1)
