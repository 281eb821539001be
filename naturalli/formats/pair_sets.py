"""The entailment sets with a format of their own: FraCaS and RTE in XML, and NaturalLI's ``.examples``."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from naturalli.errors import InputError, LimitError
from naturalli.formats.jsonl import MAX_DEPTH, Record
from naturalli.formats.records import Pair
from naturalli.formats.text import lines_of

_FRACAS = {"yes": "entailment", "no": "contradiction"}
_EXPECTED = re.compile(r"(TRUE|FALSE|UNK) ?:\s*", re.IGNORECASE)
_SETTING = re.compile(r"%\s*(\w+)\s*=\s*(\S.*)")


def xml_records(text: str, file: str) -> Iterator[Record | InputError]:
    """The pairs of an RTE file, or the problems of FraCaS less the twelve that have no defined answer."""
    root, lines = _parse_xml(text, file)
    section = subsection = ""
    for element in root.iter():
        kind, answer = element.get("class"), element.get("fracas_answer")
        if element.tag == "comment" and kind == "section":
            section, subsection = _text(element).lower(), ""
        elif element.tag == "comment" and kind == "subsection":
            subsection = _text(element).lower()
        elif element.tag == "problem" and answer != "undef":
            premises = [_text(premise) for premise in element.iter("p")]
            tags = [section, subsection, "single-premise" if len(premises) == 1 else "multi-premise"]
            yield Record(lines[element], _record(element, premises, _FRACAS.get(answer or "", answer), tags))
        elif element.tag == "pair":
            label, tags = (
                element.get("entailment") or element.get("value"),
                [element.get(n, "") for n in ("task", "length")],
            )
            yield Record(lines[element], _record(element, [_text(t) for t in element.iter("t")], label, tags))


def _record(element: Element, premises: list[str], label: str | None, tags: list[str]) -> dict[str, object]:
    hypothesis = " ".join(map(_text, element.iter("h")))
    return {"id": element.get("id"), "premises": premises, "hypothesis": hypothesis, "label": label, "tags": tags}


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _parse_xml(text: str, file: str) -> tuple[Element, dict[Element, int]]:
    """The tree, and each element's line. Expat fetches no DTD; entities are refused, as they can expand without end."""
    parser, builder = expat.ParserCreate(), TreeBuilder()
    lines: dict[Element, int] = {}
    open_tags: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        open_tags.append(tag)
        if len(open_tags) > MAX_DEPTH:
            cause = f"the XML is nested more than {MAX_DEPTH} deep"
            raise LimitError(cause, "Flatten it.", file=file, place=parser.CurrentLineNumber)
        lines[builder.start(tag.rpartition(":")[2], attributes)] = parser.CurrentLineNumber

    def refuse(name: str, *_: object) -> None:
        cause = f'the XML uses an entity of its own, "{name}"'
        raise InputError(cause, "Write its text out in full.", file=file, place=parser.CurrentLineNumber)

    parser.StartElementHandler, parser.CharacterDataHandler = start, builder.data
    parser.EndElementHandler = lambda _: builder.end(open_tags.pop().rpartition(":")[2])
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse
    try:
        parser.Parse(re.sub(r"^(\s*)<\?xml [^>]*>", r"\1", text), True)
    except expat.ExpatError as error:
        cause = f"broken XML: {expat.ErrorString(error.code)}"
        raise InputError(cause, "Check the tags, and write & as &amp;.", file=file, place=error.lineno) from None
    return builder.close(), lines


def examples_records(text: str, file: str, *, two_way: bool) -> Iterator[Record | InputError]:
    """The problems of an ``.examples`` file. In a ``two_way`` file, FALSE only means "does not follow"."""
    labels = {"TRUE": "entailment", "FALSE": "non-entailment" if two_way else "contradiction", "UNK": "neutral"}
    settings: dict[str, str] = {}
    sentences: list[str] = []
    first = count = 0
    for number, line in enumerate([*(" ".join(line.split()) for line in lines_of(text)), ""], 1):
        expected = _EXPECTED.match(line)
        if setting := _SETTING.fullmatch(line):
            settings.pop(setting[1], None)  # the later of two settings wins, so keep them in order
            settings[setting[1]] = setting[2]
        elif line.startswith("%"):
            yield InputError("the setting has no value", "Write %strictCosts = true.", file=file, place=number)
        elif line and not line.startswith("#"):
            first = first if sentences else number
            sentences.append(line[expected.end() :] if expected else line)
        if sentences and (expected or not line):
            count += 1
            label = labels[expected[1].upper()] if expected else None
            pair = Pair(str(count), tuple(sentences[:-1]), sentences[-1], label, settings=tuple(settings.items()))
            empty = InputError("the hypothesis is empty", "Write it after the label.", file=file, place=number)
            yield Record(first, pair) if pair.hypothesis else empty
            sentences = []
