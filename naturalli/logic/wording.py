"""The normal form put back into English, for the sentences between a premise and a hypothesis."""

from naturalli.logic import node as n
from naturalli.logic.node import Node

_NEGATIVES = {"some": "no", "a": "no", "bare": "no", "a lot of": "few", "either": "neither"}
_DETERMINERS = {"bare": "", "generic": "", "kind": "", "not some": "no", "not a lot of": "few"}
_DEGREE_TAGS = ("JJR", "JJS", "RBR", "RBS")


def words(node: Node) -> str:
    """A clause or a phrase in words. The grammar is approximate, since only its meaning is kept."""
    return " ".join(word for word in (_clause(node) if node.tense and node.children else _phrase(node)) if word)


def sentence(node: Node) -> str:
    text = words(node)
    return f"{text[:1].upper()}{text[1:]}."


def marked(node: Node) -> str:
    """A dependent in words, after its preposition or subordinator."""
    marker = node.label[1:] if node.label[:1] in ("@", "#") and node.label not in ("#participle", "#comment") else ""
    if node.tense == "infinitive":
        marker = marker if marker not in ("to", "that") else ""
    elif node.label == n.RELATIVE and node.tense != "untensed":
        marker = "that"
    return f"{marker} {words(node)}".strip()


def _joined(node: Node) -> list[str]:
    parts = [words(child) for child in node.children if child.label == n.CONJUNCT]
    return [", ".join(parts[:-1]), node.word, parts[-1]] if parts else []


def _phrase(node: Node, det: str | None = None) -> list[str]:
    if node.pos == n.GAP:
        return []
    if node.pos == n.OTHER and node.word[0] == "@" and node.children:
        return list(map(marked, node.children))
    if node.pos in n.COORDINATIONS:
        return [words(child) for child in node.children if child.label != n.CONJUNCT] + _joined(node)
    first = [words(child) for child in node.children if child.label == n.OPERATOR]
    before = [words(child) for child in node.children if child.label == n.MODIFIER]
    after = [child for child in node.children if child.label not in (n.OPERATOR, n.MODIFIER)]
    if det is None and node.det == "the" and after and after[0].tag == "PRP$":
        det = after.pop(0).form.lower()
    form = node.form if node.pos in (n.NAME, n.AMOUNT) or not node.form.istitle() else node.form.lower()
    if node.pos == n.NOUN and node.word in ("person", "thing", "place") and node.tag != "NNS":
        form = node.word
    if node.pos == n.NAME and node.word in ("sun", "moon", "equator", "universe"):
        det = "the"
    if det is None:
        det = "" if node.pos == n.AMOUNT or node.tag in _DEGREE_TAGS else _DETERMINERS.get(node.det, node.det)
    if det == "the" and before and before[0] in ("this", "these", "that", "those"):
        det = ""
    elif det in ("a", "every") and (_plural(node) or (det, node.tag) == ("a", "mass")):
        det = "" if det == "a" else "all"
    elif det == "a" and (before or [form])[0][:1].lower() in "aeiou":
        det = "an"
    return [*first, det.removeprefix("so "), *before, form, *map(marked, after)]


def _plural(node: Node) -> bool:
    return node.tag in ("NNS", "NNPS") or node.pos in (n.AND, n.GROUP) or node.word in ("we", "they", "you")


def _singular(node: Node) -> Node:
    return node.worded_as(Node("", node.word, n.NOUN, tag="NN")) if node.tag == "NNS" and node.det == "a" else node


def _clause(node: Node) -> list[str]:
    if node.word == n.CAPTION:
        return [words(child) for child in node.children]
    children = [child for child in node.children if child.label != n.CONJUNCT]
    found = []
    while children and children[0].label[:1] == "#":
        found.append(marked(children.pop(0)) + ",")
    lead = next((i for i, child in enumerate(children) if child.label != n.OPERATOR), len(children))
    late = next((child for child in children[lead + 1 :] if child.label == n.SUBJECT), None)
    if (
        late is not None
        and children[lead].label[0] == "@"
        and not any(child.scopes for child in (late, children[lead]))
    ):
        children.insert(lead, children.pop(children.index(late)))
    subject = children[lead] if children[lead:] and children[lead].label in (n.SUBJECT, n.OBJECT, n.TOPIC) else None
    if subject is not None and subject.label == n.OBJECT and node.tag != "passive":
        subject = next((child for child in children if child.label == n.SUBJECT), subject)
        children.insert(lead, children.pop(children.index(subject)))
    if subject is not None:
        outer, children = children[:lead], children[lead + 1 :]
        if outer and outer[-1].is_not and subject.det in _NEGATIVES and subject.pos == n.NOUN:
            found += [*map(words, outer[:-1]), *_phrase(subject, _NEGATIVES[subject.det])]
        elif outer and outer[-1].is_not and subject.det in ("", "the", "generic") and subject.pos != n.OR:
            found += [*map(words, outer[:-1]), words(subject)]
            children.insert(0, outer[-1])
        else:
            found += [*map(words, outer), words(subject)]
    operators = [child.word for child in children if child.label == n.OPERATOR]
    rest = [child for child in children if child.label != n.OPERATOR]
    if node.pos in n.COORDINATIONS:
        return [*found, *operators, *_joined(node), *map(marked, rest)]
    fronted = subject is not None and subject.label == n.OBJECT and subject.pos != n.GAP and node.tag != n.MIDDLE
    passive = fronted or (node.tag == "passive" and node.find(n.SUBJECT) != lead)
    plural = subject is not None and _plural(subject)
    if subject is not None and subject.pos != n.GAP and not plural:
        rest = [_singular(child) if child.label == n.PREDICATE else child for child in rest]
    rest.sort(key=lambda child: child.label not in (n.OBJECT, n.PREDICATE))
    tail = [("by " if child.label == n.SUBJECT and passive else "") + marked(child) for child in rest]
    return [*found, *_verb(node, operators, passive, plural), *tail]


def _verb(node: Node, operators: list[str], passive: bool, plural: bool) -> list[str]:
    """The verb with its auxiliaries; its negation and modals stand after the first."""
    tense, stem = node.tense, node.word
    past = tense.startswith("past") or tense == "pluperfect"
    be = ("were" if plural else "was") if past else ("are" if plural else "is")
    participle = node.form if node.tag in ("passive", "VBN", "VBD") else _inflect(stem, "ed")
    main = ["be", participle] if passive else ["be", "called"] if node.tag == "called" else [stem]
    modals = [word for word in operators if word in ("can", "may", "must", "should", "would")]
    others = [word.removeprefix("so ") for word in operators if word not in modals]
    if tense == "untensed":
        return [*others, participle if passive else node.form if node.tag == "VBG" else _inflect(stem, "ing")]
    if modals or tense.endswith("future"):
        return [*(modals or ["will"]), *others, *main]
    if tense in ("infinitive", "bare"):
        return [*others, "to" * (tense == "infinitive"), *main]
    if "perfect" in tense:
        done = ["been", *main[1:]] if main[0] == "be" else [participle]
        return ["had" if past else "have" if plural else "has", *others, *done]
    if tense.endswith("progressive"):
        return [
            be,
            *others,
            *(["being", *main[1:]] if main[0] == "be" else [node.form if node.tag == "VBG" else _inflect(stem, "ing")]),
        ]
    if main[0] == "be":
        return [be, *others, *main[1:]]
    if "not" in others or (past and node.tag not in ("VBD", "passive", n.MIDDLE)):
        return ["did" if past else "do" if plural else "does", *others, stem]
    return [*others, node.form if past else stem if plural else "has" if stem == "have" else _inflect(stem, "s")]


def _inflect(verb: str, ending: str) -> str:
    stem, space, particle = verb.partition(" ")
    if ending != "s":
        stem = stem.removesuffix("e") if stem != "be" else stem
    elif stem.endswith(("s", "sh", "ch", "x", "z", "o")):
        stem += "e"
    if ending != "ing" and stem.endswith("y") and stem[-2:-1] not in "aeiou":
        stem = stem[:-1] + ("ie" if ending == "s" else "i")
    return stem + ending + space + particle
