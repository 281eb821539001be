"""The picture of a proof: each source sentence, then each edit with its words marked and its relation explained."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any

from naturalli.render.blocks import Arcs, Block, Data, Group, Line, Parse, Span, line, muted, strong

ARROWS = {"up": "↑", "down": "↓", "none": "="}
_RELATIONS = {
    "equivalent": ("≡", "says the same"),
    "forward": ("⊑", "follows"),
    "reverse": ("⊒", "says more"),
    "negation": ("^", "says the opposite, so it is false"),
    "alternation": ("|", "cannot also be true"),
    "cover": ("⌣", "cannot also be false"),
    "independent": ("#", "is unrelated"),
}
_READINGS = {"generic": "{} in general", "kind": "{} as a kind", "a": "one or more {}", "bare": "some {}", "": "{}"}
"""Determiners that English may leave unspoken."""
_WHOLE_WORDS = 6
"""A phrase of at most this many words is quoted whole."""


def proof_blocks(proof: Data, evidence: Iterable[Data] = (), title: str = "Proof") -> list[Block]:
    """A proof under its heading. ``evidence`` may tell more of its premises, such as the headings above them."""
    kind = muted("(strict)") if proof["strict"] else Span("(plausible: it rests on assumptions)", "warn")
    steps = _derivation(proof["derivation"], {item["text"]: item for item in evidence})
    outcome = "Proves" if proof["label"] == "entailment" else "Refutes"
    end = line(muted(f"{outcome}: "), strong(proof["hypothesis"]["text"]))
    return [
        Group(line(strong(title), " ", kind), [*steps, end, arcs(*_trees(proof["derivation"]), proof["hypothesis"])])
    ]


def cited(item: Data) -> Line:
    """A sentence, where it stands, and who wrote it."""
    notes = [item["source"], " > ".join(item.get("context") or ()), "model-written" * item.get("model_written", False)]
    notes.append(f'written as "{item["original"]}"' if item.get("original") else "")
    return line(item["text"], muted(f"  ({'; '.join(filter(None, notes))})") if any(notes) else "")


def arcs(*trees: Data) -> Arcs:
    """The arcs of each distinct tree. Its words are rows of form, lemma, two tags, head and label."""
    columns = (list(zip(*tree["words"], strict=True)) for tree in trees)
    return Arcs(list(dict.fromkeys(Parse(forms, heads, labels) for forms, _, _, _, heads, labels in columns)))


def _trees(derivation: Data) -> Iterator[Data]:
    if "tree" in derivation:
        yield derivation["tree"]
    for below in (*derivation.get("parts", ()), *(step["lemma"] for step in derivation["steps"] if "lemma" in step)):
        yield from _trees(below)


def _derivation(derivation: Data, evidence: Mapping[str, Data]) -> list[Block]:
    blocks: list[Block]
    if "tree" in derivation:
        blocks = [line(muted("Given: "), cited(evidence.get(derivation["text"], derivation)))]
    elif derivation["rule"] == "supposed":
        blocks = [line(muted("Supposed: "), derivation["text"])]
    else:
        parts = enumerate(derivation["parts"], 1)
        blocks = [block for number, part in parts for block in _supporting(f"Part {number}", part, evidence)]
        blocks.append(line(muted(f"By {_spaced(derivation['rule'])}: "), derivation["text"]))
    before = {"text": derivation["text"], "after": derivation["start"], "assumptions": ()}
    for number, step in enumerate(derivation["steps"], 1):
        blocks.append(_step(number, before, step, evidence))
        before = step
    return blocks


def _supporting(name: str, derivation: Data, evidence: Mapping[str, Data]) -> list[Block]:
    """A proof within a proof, under its conclusion, unless it only quotes a sentence."""
    blocks = _derivation(derivation, evidence)
    if "tree" in derivation and not derivation["steps"]:
        return blocks
    return [Group(line(muted(f"{name}: "), (derivation["steps"] or [derivation])[-1]["text"]), blocks)]


def _step(number: int, before: Data, step: Data, evidence: Mapping[str, Data]) -> Group:
    old, new = _differing(step["old"], step["new"])
    symbol, meaning = _RELATIONS[step["joined"]]
    arrow = Span(ARROWS[step["polarity"]], "mark")
    lexical = Span(_RELATIONS[step["lexical"]][0], "mark")
    if old and new:
        left, right = _readings(new, step.get("before") or before["after"], step["after"]) if old == new else (old, new)
        edit = line(f"{left} ", lexical, f" {right}")
    elif old or new:
        is_negation = (step["kind"], old or new) == ("negation", "not")  # it may be written "no" or "nobody"
        words = Span("the negation") if is_negation else Span(old or new, "changed")
        edit = line("dropping " if old else "adding ", words, " is ", lexical)
    else:
        edit = line("the rewording is ", lexical)
    operators = ", ".join(map(_quoted, dict.fromkeys(step["operators"])))
    place = line(muted(", "), arrow, muted(f" under {operators}")) if operators else ()
    why = line(edit, muted(f" ({_spaced(step['kind'])})"), place, muted(f": this {meaning}"))
    assumed = (text for text in step["assumptions"] if text not in before["assumptions"])
    body: list[Block] = [why, *(line(Span(f"assumes: {text}", "warn")) for text in assumed)]
    if lemma := step.get("lemma"):
        body += _supporting("Using", lemma, evidence)
    sentence = _marked(before["text"], step["text"], new, arrow)
    return Group(line(muted(f"{number}. "), Span(symbol, "mark"), " ", sentence), body)


def _readings(words: str, before: list[Any], after: list[Any]) -> tuple[str, str]:
    """The two readings of words that a step leaves as they are written, by the determiner or tense that it changes."""
    for (old_det, old_tense), (det, tense) in zip(_features(before), _features(after), strict=False):
        if old_det != det:
            old, new = (_READINGS.get(each, f"{{}} ({each})").replace("{}", words) for each in (old_det, det))
            return old, new
        if old_tense != tense:
            return f"{words} ({old_tense})", f"{words} ({tense})"
    return words, words


def _features(node: list[Any]) -> Iterator[tuple[str, str]]:
    _, _, _, determiner, tense, _, _, children = node
    yield determiner, tense
    for child in sorted(children, key=lambda child: child[:2]):
        yield from _features(child)


def _differing(old: str, new: str) -> tuple[str, str]:
    """Two long phrases without the words that they begin and end with alike."""
    first, second = old.split(), new.split()
    while max(len(first), len(second)) > _WHOLE_WORDS and min(len(first), len(second)) > 1:
        if first[0] != second[0] and first[-1] != second[-1]:
            break
        kept = slice(-1) if first[-1] == second[-1] else slice(1, None)
        first, second = first[kept], second[kept]
    return " ".join(first), " ".join(second)


def _marked(before: str, text: str, new: str, arrow: Span) -> Line:
    """The sentence with its new words marked. Where they occur twice, the place that has changed is meant."""
    if not new:
        return line(text)
    unchanged = len(os.path.commonprefix([before.lower(), text.lower()]))
    places = [place.span() for place in re.finditer(rf"(?<!\w){re.escape(new)}\w*", text, re.IGNORECASE)]
    places = [place for place in places if place[1] >= unchanged] or places or _changes(before, text)
    if not places:
        return line(text)
    start, end = places[0]
    return line(text[:start], Span(text[start:end], "changed"), arrow, text[end:])


def _changes(before: str, text: str) -> list[tuple[int, int]]:
    """Where the text has words that were not there before, if that is in one place."""
    old, words = re.findall(r"\w+", before.lower()), list(re.finditer(r"\w+", text))
    edits = SequenceMatcher(None, old, [word[0].lower() for word in words]).get_opcodes()
    places = [
        (words[start].start(), words[end - 1].end())
        for kind, _, _, start, end in edits
        if kind in ("replace", "insert")
    ]
    return places if len(places) == 1 else []


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _quoted(operator: str) -> str:
    return "a generic" if operator == "generic" else f'"{operator}"'
