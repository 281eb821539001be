"""Gives one shape to constructions that the parser draws in several ways, so that like sentences get like trees."""

from naturalli.syntax.condense import Condensed
from naturalli.syntax.draft import Draft, word_set
from naturalli.syntax.faults import NOUNS, RELATIVES, SUBJECTS, VERBS
from naturalli.syntax.lemmas import BE, Morphology
from naturalli.syntax.tree import ROOT

_DETERMINERS = frozenset(["a", "an", "the", "every", "each", "no", "some", "any", "all", "this", "these", "those"])
_PREMODIFIERS = ("compound", "amod", "nmod")
_PERFECT = ("has", "have", "had", "'ve")
_OCCASIONS = word_set(
    "second minute hour day night morning afternoon evening week weekend fortnight month season spring summer autumn "
    "fall winter year decade century centuries percent % time moment term semester quarter cycle generation way place "
    "bit monday tuesday wednesday thursday friday saturday sunday january february march april may june july august "
    "september october november december christmas easter"
)
_HINDERING = ("prevent", "stop", "keep", "kept", "prohibit", "barred", "banned", "refrain", "discourag", "forb")
_THINGS = word_set(
    "thing ring king spring string wing building ceiling meeting wedding warning opening clothing lighting heating "
    "conditioning parking funding housing coating lining feeling meaning morning evening warming pudding seedling "
    "sapling sibling duckling lightning offspring something anything nothing"
)
_OPENERS = word_set("if unless because although whenever")
_BOUNDING = word_set("more less fewer greater")
_BEFORE_A_YEAR = word_set("since until before after")
_QUANTIFIERS = frozenset(["many", "few", "several", "most", "fewer"])


def tidy(draft: Draft) -> None:
    """Mend labels and heads that the words themselves settle."""
    words, tags, heads, labels = draft.words, draft.tags, draft.heads, draft.labels
    if "," not in words and not _OPENERS.isdisjoint(words[:2]):
        _find_main_clause(draft)
    for index, (word, tag, head, label) in enumerate(zip(words, tags, heads, labels, strict=True)):
        if head == ROOT:
            continue
        if word in ("all", "both", "each") and label in ("dep", "appos") and not draft.children(index):
            verb = heads[head] if labels[head] in SUBJECTS else head  # "the people who came all voted"
            if tags[verb] in VERBS:
                draft.attach(index, verb, "advmod")
        elif word in _DETERMINERS and head > index and tag != "PDT":
            _place_determiner(draft, index)
        elif word in _QUANTIFIERS and head > index:
            _place_quantifier(draft, index)
        elif word == "." and index == len(words) - 1 and label != "punct":
            _mend_final_stop(draft, index)
        elif word == "to" and label == "prep" and words[head] == "going" and words[index + 1 :] == ["."]:
            tags[index], labels[index] = "TO", "xcomp"  # "Bob is going to."
        elif label == "pobj" and word == "time" and head == index - 1 and words[head] in ("on", "in"):
            _attach_to_verb(draft, head)
        elif word == "either" and label == "det" and draft.children(head, "conj") and "or" in words[head:]:
            tags[index], labels[index] = "CC", "preconj"
        elif label == "nummod" and labels[head] == "compound" and tags[heads[head]] == "NNS" and draft.children(index):
            heads[index] = heads[head]  # "two or more software faults"
        elif label == "prep" and words[head] == "from" and any(c < index for c in draft.children(head, "pobj")):
            heads[index] = heads[head] if labels[head] == "prep" else head  # "from Paris to Rome"
        elif label == "compound" and head == index + 1 and labels[head] == "conj" and word.endswith("ing"):
            if words[index - 1] == "and" and word not in _THINGS and _progressive_above(draft, head) is not None:
                draft.promote(index, "dobj")  # "sitting in chairs and reading books"
                _mend_conjoined_participle(draft, index)
        elif label == "pobj" and word.endswith("ing") and _is_gerund(draft, index):
            tags[index], labels[index] = "VBG", "pcomp"
        elif label == "cc" and labels[head] in SUBJECTS and not draft.children(head, "conj"):
            _join_subjects(draft, index)
        elif word in ("more", "less") and words[index + 1 : index + 2] == ["than"] and label in ("amod", "advmod"):
            _mend_margin(draft, index)
        elif word == "than":
            _mend_standard(draft, index)
        elif index == 0 and label == "mark" and word in _BEFORE_A_YEAR and labels[head] == "ROOT":
            if words[1].isdigit() and len(words[1]) == 4 and labels[1] == "nummod":  # "Since 1992 Acme has"
                draft.attach(1, 0, "pobj")
                labels[0] = "prep"
        elif label == "expl":
            _mend_existential(draft, head)
        elif label == "npadvmod" and (governor := _verb_of_object(draft, index)) is not None:
            draft.attach(index, governor, "dobj")
        elif label == "conj" and word.endswith("ing") and words[index - 1] in ("and", "or"):
            _mend_conjoined_participle(draft, index)
        elif label in ("compound", "nmod") and tag in ("JJ", "JJR", "JJS", "VBN"):
            labels[index] = "amod"
        elif label == "amod" and word == "only" and not draft.children(head, "det", "poss"):
            tags[index], labels[index] = "RB", "advmod"
        elif label == "amod" and words[index + 1 : index + 3] == [",", "not"] and labels[head] == "acomp":
            draft.attach(index, heads[head], "acomp")  # "is red, not blue"
            draft.attach(head, index, "conj")
        elif label == "amod" and tag in NOUNS:
            labels[index] = "compound"
        elif word == "'s" and label == "auxpass" and draft.children(head, "dobj"):  # "she's eaten an egg"
            labels[index] = "aux"
            for subject in draft.children(head, "nsubjpass"):
                labels[subject] = "nsubj"


def _find_main_clause(draft: Draft) -> None:
    """In "if you hear noises you should stop", with no comma, the second clause does not describe the noises."""
    root = draft.heads.index(ROOT)
    if not any(draft.words[child] in _OPENERS for child in draft.children(root, "mark", "advmod") if child < 2):
        return
    for verb in range(root + 1, len(draft.words)):
        below = draft.children(verb)
        introduced = any(draft.labels[child] == "mark" or draft.tags[child][0] == "W" for child in below)
        if draft.labels[verb] in ("relcl", "ccomp") and draft.children(verb, "nsubj", "nsubjpass") and not introduced:
            draft.attach(verb, ROOT, "ROOT")
            draft.attach(root, verb, "advcl")
            return


def _mend_final_stop(draft: Draft, stop: int) -> None:
    """In "taller than 30 m.", the stop is no part of the unit."""
    if below := draft.children(stop):
        draft.promote(below[-1], "punct")
    draft.tags[stop], draft.labels[stop] = ".", "punct"


def _attach_to_verb(draft: Draft, preposition: int) -> None:
    """ "On time" tells of the deed, and not of the noun before it."""
    above = draft.heads[preposition]
    if draft.labels[above] == "dobj":
        draft.heads[preposition] = draft.heads[above]


def _join_subjects(draft: Draft, conjunction: int) -> None:
    """Two subjects of one verb, with "and" between them, are one."""
    first = draft.heads[conjunction]
    later = [own for own in draft.children(draft.heads[first], draft.labels[first]) if own > conjunction]
    if first < conjunction and len(later) == 1:
        draft.attach(later[0], first, "conj")


def _mend_margin(draft: Draft, more: int) -> None:
    """In "costs $5 more than the vase", "more" is the object, and the amount says by how much."""
    amount, head = more - 1, draft.heads[more]
    if "CD" not in draft.tags[max(more - 2, 0) : more]:
        return
    if head == amount and draft.labels[amount] == "dobj":
        draft.attach(more, draft.heads[amount], "dobj")
        draft.attach(amount, more, "npadvmod")
    elif draft.heads[amount] == more and draft.tags[head] in VERBS and draft.words[head] not in BE:
        draft.labels[more] = draft.labels[more] if draft.children(head, "dobj") else "dobj"


def _mend_standard(draft: Draft, than: int) -> None:
    """ "Faster than 500 units" is no bound on a count, and "than Acme lost" has a subject."""
    words, tags, heads, labels = draft.words, draft.tags, draft.heads, draft.labels
    head, adjective = heads[than], than - 1
    if labels[than] == "mark" and tags[head] == "VBN" and draft.children(head) == [than, head - 1]:
        if tags[head - 1] in NOUNS:
            tags[head], labels[head - 1] = "VBD", "nsubj"
    elif labels[than] == "quantmod" and tags[adjective] == "JJR" and words[adjective] not in _BOUNDING:
        noun = heads[head]
        if labels[head] == "nummod" and labels[noun] == "attr" and heads[adjective] == head:
            draft.attach(adjective, heads[noun], "acomp")
            draft.attach(than, adjective, "prep")
            draft.attach(noun, than, "pobj")


def _place_determiner(draft: Draft, index: int) -> None:
    """A determiner belongs to the whole noun phrase, not to one of its modifiers."""
    label, head = draft.labels[index], draft.heads[index]
    a_few = draft.words[index : index + 2] == ["a", "few"] and draft.labels[head] in ("nummod", "amod")
    if a_few:
        draft.labels[head] = "amod"
    if a_few or label == "det" or label in _PREMODIFIERS:
        while draft.labels[head] in _PREMODIFIERS and draft.heads[head] > head:
            head = draft.heads[head]
        draft.tags[index] = "DT"
        draft.attach(index, head, "det")


def _place_quantifier(draft: Draft, index: int) -> None:
    """In "most old dogs", unlike "the most common dogs", "most" counts dogs."""
    word, head = draft.words[index], draft.heads[index]
    noun = draft.heads[head] if draft.labels[head] in _PREMODIFIERS else head
    if draft.tags[noun] != "NNS" or noun < index or (word == "most" and draft.children(noun, "det", "poss")):
        return
    if noun != head or draft.labels[index] in (*_PREMODIFIERS, "advmod"):
        draft.tags[index] = {"most": "JJS", "fewer": "JJR"}.get(word, "JJ")
        draft.attach(index, noun, "amod")


def _mend_existential(draft: Draft, verb: int) -> None:
    """In "there is no man in a hat mowing grass", what there is none of is a man, and "mowing" describes him."""
    words, tags, heads, labels = draft.words, draft.tags, draft.heads, draft.labels
    top = next((child for child in draft.children(verb, "attr", "ccomp", "xcomp", "dep") if child > verb), None)
    if top is None:
        return
    for index in range(verb + 2, top + 1):
        if not words[index].endswith("ing") or (words[index] in _THINGS and tags[index] != "VBG"):
            continue
        noun = next(iter(draft.children(index, "nsubj")), index - 1)
        if tags[noun] in NOUNS and draft.dominates(top, noun) and top in (index, heads[index]):
            for other in range(verb + 1, noun):
                if heads[other] > noun:
                    heads[other] = noun
            if top != index:
                draft.attach(top, index, "dobj")
            draft.attach(noun, verb, "attr")
            draft.attach(index, noun, "acl")
            tags[index] = "VBG"
            return
    for index in range(top + 1, len(words)):
        ends = words[index].endswith("ing") and words[index] not in _THINGS and "".join(words[index + 1 :]) in ".!"
        if ends and labels[index] == "pobj" and labels[index - 1] == "compound":  # "in a coat singing"
            draft.promote(index - 1, "acl")
            tags[index] = "VBG"
        if tags[index] == "VBG" and labels[index] in ("acl", "advcl", "xcomp", "dep") and words[index - 1] != ",":
            if not draft.children(index, "mark", "aux", "nsubj") and _may_describe(draft, top, heads[index], verb):
                draft.attach(index, top, "acl")
            return


def _may_describe(draft: Draft, noun: int, head: int, verb: int) -> bool:
    """Whether a participle under ``head`` is likelier to be about ``noun``, unlike that in "a group of men singing"."""
    while head not in (noun, verb, ROOT):
        if draft.labels[head] == "relcl" or (draft.labels[head] == "prep" and draft.words[head] not in ("in", "on")):
            return draft.words[head] == "with" and draft.tags[noun] == "NN" and draft.heads[head] == noun
        head = draft.heads[head]
    return head != ROOT and draft.tags[noun] in NOUNS


def _mend_conjoined_participle(draft: Draft, index: int) -> None:
    """In "is standing at a desk and singing", "singing" is not conjoined with the desk."""
    if draft.words[index] not in _THINGS and (verb := _progressive_above(draft, index)) is not None:
        if draft.labels[index - 1] == "cc":
            draft.heads[index - 1] = verb
        draft.heads[index], draft.tags[index] = verb, "VBG"


def _progressive_above(draft: Draft, conjunct: int) -> int | None:
    """The earlier "-ing" verb that governs the plain noun with which ``conjunct`` is conjoined."""
    above = draft.heads[conjunct]
    if draft.words[above].endswith("ing") or draft.tags[above] not in NOUNS:
        return None
    if draft.labels[above] == "dobj" and draft.tags[conjunct] in NOUNS and not draft.words[conjunct].endswith("ing"):
        return None  # "wearing shorts and running shoes"
    while above != ROOT and draft.tags[above][0] != "V":
        above = draft.heads[above]
    return above if above != ROOT and draft.tags[above] == "VBG" and above < conjunct else None


def _is_gerund(draft: Draft, index: int) -> bool:
    """Whether a supposed noun is the verb in "prevented it from sailing"."""
    bare = draft.heads[index] == index - 1 and draft.words[index - 1] == "from" and draft.words[index] not in _THINGS
    return bare and any(
        tag[0] == "V" and word.startswith(_HINDERING)
        for word, tag in zip(draft.words[:index], draft.tags, strict=False)
    )


def _verb_of_object(draft: Draft, index: int) -> int | None:
    """The verb straight before a supposed adverbial, such as "each wolf", that names no time or manner."""
    first = min([index, *draft.children(index)])
    verb = first - 1
    counted = draft.words[first] in ("no", "each", "every", "some", "any") or draft.tags[first] == "CD"
    fits = (
        (draft.tags[index] == "NNP" or (counted and draft.tags[index] in NOUNS))
        and _OCCASIONS.isdisjoint([draft.words[index], draft.words[index].removesuffix("s")])
        and first > 0
        and (verb == draft.heads[index] or (draft.labels[verb] == "relcl" and draft.tags[draft.heads[index]] in VERBS))
        and draft.tags[verb] in VERBS
        and draft.words[verb] not in BE
        and not draft.children(verb, "dobj")
    )
    return verb if fits else None


def settle(draft: Draft, sentence: Condensed, morphology: Morphology) -> None:
    """Mend the tags of a finished parse, so that tense, number and lemma follow from them."""
    words, tags, heads, labels = draft.words, draft.tags, draft.heads, draft.labels
    for index, (word, tag, label) in enumerate(zip(words, tags, labels, strict=True)):
        if _is_model_name(sentence.forms[index]) and sentence.cased and label not in ("ROOT", "amod", "nummod"):
            tags[index] = "NNP"
        elif label in ("amod", "compound") and heads[index] > index and tag not in ("NNP", "NNPS"):
            _settle_premodifier(draft, index, morphology)
        elif tag in NOUNS:
            tags[index] = _noun_tag(draft, index, sentence, morphology)
        elif tag in ("VB", "VBN", "VBD", "VBP") and label not in ("aux", "auxpass"):
            tags[index] = _verb_tag(draft, index, morphology)
        elif word in RELATIVES and labels[heads[index]] == "relcl" and heads[heads[index]] < index < heads[index]:
            _place_relative(draft, index)
    if "expl" in labels:  # again, now that the nouns are known
        _mend_existential(draft, heads[labels.index("expl")])


def _is_model_name(form: str) -> bool:
    """Such as "B-52" or "RS-XL"."""
    return "-" in form and form.isupper() and form[0].isalpha()


def _settle_premodifier(draft: Draft, index: int, morphology: Morphology) -> None:
    """Before a noun, the word lists decide: "broken" is always an adjective and "swimming" always a noun."""
    tag, possible = draft.tags[index], morphology.tags(draft.words[index])
    if tag in ("VBN", "VBD", "VBG", "VB", "VBP") or tag in ("NN", "JJ") and tag not in possible:
        order = ("NN", "JJ", "VBG") if draft.words[index].endswith("ing") else ("JJ", "VBN", "NN")
        if morphology.is_known(draft.words[index]) and not draft.children(index, "dobj", "prep", "agent"):
            tag = draft.tags[index] = next((own for own in order if own in possible), tag)
            draft.labels[index] = "compound" if tag == "NN" else "amod"


def _noun_tag(draft: Draft, index: int, sentence: Condensed, morphology: Morphology) -> str:
    """Only a capitalised word is a name, and a plural such as "Swedes" or "Wugs" names a kind."""
    tag, plural = draft.tags[index], morphology.looks_plural(draft.words[index])
    named = sentence.is_capitalised(index)
    if tag in ("NN", "NNS"):
        bare = tag == "NN" and not plural and not draft.children(index, "det", "poss", "amod")
        telling = index > 0 or not morphology.is_known(draft.words[index])  # any first word has a capital
        acronym = (
            sentence.forms[index].isupper()
            and len(draft.words[index]) > 3
            and not morphology.is_known(draft.words[index])
        )
        if bare and telling and sentence.cased and (sentence.forms[index].istitle() or acronym):
            return "NNP"
        return "NNS" if plural else tag
    if not named or (draft.words[index].endswith("days") and draft.words[index][:-1] in _OCCASIONS):
        return "NNS" if plural or named or tag == "NNPS" else "NN"
    if not plural or draft.labels[index] == "compound" or draft.children(index, "compound"):
        return tag
    if tag == "NNP" and draft.labels[index] in SUBJECTS:
        verb = draft.heads[index]
        finite = draft.tags[min(draft.children(verb, "aux", "auxpass"), default=verb)]
        if finite in ("VBP", "VB") and not draft.children(index, "conj"):
            return "NNS"
        return "NNS" if index == 0 and finite != "VBZ" and morphology.stem(draft.words[index], "NNS") else tag
    return "NNS" if tag == "NNPS" and (index == 0 or morphology.stem(draft.words[index], "NNS")) else "NNP"


def _verb_tag(draft: Draft, verb: int, morphology: Morphology) -> str:
    tag, word = draft.tags[verb], draft.words[verb]
    roles = {draft.labels[child]: draft.words[child] for child in draft.children(verb)}
    if draft.labels[verb] == "conj" and roles.keys().isdisjoint([*SUBJECTS, "aux", "auxpass"]):
        first = draft.heads[verb]  # "has fallen and broken": the auxiliary serves both
        if draft.tags[first] == "VBN" and tag == "VBD" and "VBN" in morphology.tags(word):
            return "VBN" if any(draft.words[aux] in _PERFECT for aux in draft.children(first, "aux")) else tag
    if "auxpass" in roles or roles.get("aux") in _PERFECT:
        return "VBN" if tag == "VBD" else tag
    subjects = draft.children(verb, "nsubj") if draft.labels[verb] == "ccomp" and "mark" not in roles else ()
    singular = any(draft.tags[s] in ("NN", "NNP") and not draft.children(s, "conj") for s in subjects)
    if "aux" in roles or singular:  # "saw the man sign"
        return "VB" if tag == "VBP" else tag
    if tag in ("VB", "VBP") and word not in BE and {"VBD"} == {"VBD", "VBP"}.intersection(morphology.tags(word)):
        return "VBD"
    if tag in ("VB", "VBN") and "nsubj" in roles and draft.labels[verb] in ("ROOT", "relcl") and word != "be":
        return "VBP" if tag == "VB" else "VBD" if "VBD" in morphology.tags(word) else tag
    return tag


def _place_relative(draft: Draft, index: int) -> None:
    """Make the relative word the object that its clause lacks: that of the verb, or of a stranded preposition."""
    verb = draft.heads[index]
    if draft.labels[index] not in ("dobj", "dep", "mark", "nsubj", "pobj"):
        return
    below = draft.children(verb)
    if not any(index < child < verb and draft.labels[child] in SUBJECTS for child in below):
        return
    prepositions = [
        p for above in (verb, *draft.children(verb, "advmod")) for p in draft.children(above, "prep") if p > verb
    ]
    if stranded := [p for p in prepositions if not draft.children(p)]:
        draft.attach(index, stranded[0], "pobj")
    elif not any(
        child > verb and draft.labels[child] in ("dobj", "attr", "acomp", "ccomp", "xcomp") for child in below
    ):
        draft.labels[index] = "dobj"
    else:
        return
    draft.tags[index] = "WP" if draft.words[index] in ("who", "whom") else "WDT"
