"""A clause's tense, aspect and voice, from its auxiliaries."""

from naturalli.logic.draft import Draft
from naturalli.logic.node import Node


def read_tense(draft: Draft, index: int, leader: Node | None) -> tuple[str, bool]:
    """The tense, and whether the clause is passive. A conjunct with no auxiliary follows its ``leader``."""
    helpers = draft.having(index, "aux", "cop")
    tag = draft.tag[index]
    has_subject = bool(draft.having(index, "nsubj", "csubj"))
    passive = any(draft.rel[child] in ("aux:pass", "obl:agent") for child in draft.children[index])
    passive = passive or (bool(helpers) and any(draft.rel[child] == "nsubj:pass" for child in draft.children[index]))
    if leader is not None:
        return leader.tense, passive or (tag == "VBN" and leader.tag in ("passive", ""))
    if any(draft.lower[mark] == "to" for mark in draft.having(index, "mark")):
        return "infinitive", passive
    if not helpers:
        if tag == "VBG" or (
            tag in ("VBN", "VBD") and not has_subject and draft.rel[index] in ("acl", "advcl", "xcomp")
        ):
            return "untensed", tag != "VBG"
        if tag == "VB" and (draft.role(index) in ("ccomp", "xcomp") or not has_subject):
            return "bare", False
        return ("past" if tag in ("VBD", "VBN") else "present"), passive
    lemmas = [draft.lemma[helper] for helper in helpers]
    first = helpers[0]
    if draft.tag[first] == "VBG" and lemmas[0] != "will":
        return "untensed", passive
    past = draft.tag[first] == "VBD" or draft.lower[first] == "could"
    if "will" in lemmas or "shall" in lemmas:
        return ("past future" if past else "future perfect" if "have" in lemmas else "future"), passive
    ongoing = (tag == "VBG" and "be" in lemmas) or any(draft.lower[helper] == "being" for helper in helpers)
    if "have" in lemmas:
        perfect = "pluperfect" if past else "perfect"
        return (f"{perfect} progressive" if ongoing else perfect), passive
    if ongoing:
        return ("past progressive" if past else "progressive"), passive
    return ("past" if past else "present"), passive
