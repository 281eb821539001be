"""Splits running text into sentences, by rule."""

import re

from naturalli.syntax.draft import word_set

_END = re.compile(
    r"""
      (?<![.!?…])(?P<stop>[.!?…]++)["'”’)\]]*+(?:\[\d+\])*+(?=\s)
    | (?<=[a-z]{3})(?P<tight>[.!?])(?=[A-Z][a-z]*+\ [a-z])   # the space after the stop was left out
    | \n(?=[^\S\n]*+(?:\n|[-*•]\ |\d{1,2}[.)]\ ))            # a blank line or a list item
    """,
    re.VERBOSE,
)
_NEXT = re.compile(r"""\s{0,200}+["'“‘(\[]{0,5}+(\w{0,30})(\.?)""")
_LAST = re.compile(r"[\w.°]*$")
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]|[a-z]")
_NEVER_LAST = word_set("mr mrs ms dr prof rev hon gen sen gov capt lt sgt mt vs cf e.g i.e viz approx ca")
_BEFORE_NUMBER = word_set("no nos fig figs eq vol ch sec p pp art jan feb mar apr jun jul aug sep sept oct nov dec")
_BEFORE_UNIT = frozenset("0123456789°/")
_MAYBE_LAST = word_set("etc inc ltd co corp jr sr st ft al sp spp dept univ ave oz lb lbs")
_OPENERS = word_set(
    "is are do does can a an the this "
    "that these those it its they their he she his her we you i there some all most many no every each "
    "if when but and so however in on for as what which who how why where then"
)


def split(text: str) -> list[tuple[int, int]]:
    """The start and end offsets of each sentence, without the space around it.

    >>> split("Dr. Lee came. She sat.")
    [(0, 13), (14, 22)]
    """
    spans: list[tuple[int, int]] = []
    start = 0
    for match in _END.finditer(text):
        if not match["stop"] or _ends_sentence(text, start, match):
            _add(spans, text, start, match.end())
            start = match.end()
    _add(spans, text, start, len(text))
    return spans


def _add(spans: list[tuple[int, int]], text: str, start: int, end: int) -> None:
    piece = text[start:end]
    if stripped := piece.strip():
        start += len(piece) - len(piece.lstrip())
        spans.append((start, start + len(stripped)))


def _ends_sentence(text: str, start: int, match: re.Match[str]) -> bool:
    after = _NEXT.match(text, match.end())
    before = _LAST.search(text, max(start, match.start() - 20), match.start())
    first = _NEXT.match(text, start)
    assert after and before and first  # each pattern matches the empty string
    following, last = after[1], before[0].lower()
    typed_in_lower_case = first[1].islower()
    if match["stop"] == ".":
        if last in _NEVER_LAST and before[0] not in ("ms", "Ca") or last in _BEFORE_NUMBER and following[:1].isdigit():
            return False
        if last.isdigit() and first.end() == match.end():  # the number of a list item
            return False
        unit = len(last) == 1 and text[max(start, before.start() - 2) : before.start()].strip()[-1:] in _BEFORE_UNIT
        if not unit and (last in _MAYBE_LAST or _DOTTED.fullmatch(last)):
            return following.lower() in _OPENERS and not after[2] and (typed_in_lower_case or following[0].isupper())
    if following.islower():
        return typed_in_lower_case or (match[0] == "." and following in _OPENERS)
    return True
