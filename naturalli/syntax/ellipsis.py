"""Fills in what a clause leaves out because an earlier one said it: "So did Ann", "and Ann by train", "a blue one".

Nothing is filled in where two readings compete, as after "Tom said Bob left" or "Tom washed his car".
"""

from typing import NamedTuple

from naturalli.syntax.draft import word_set
from naturalli.syntax.excerpts import Wording, joined
from naturalli.syntax.faults import FINITE

_ADDITIVES = word_set("too also either")
_AFTER_A_CLAUSE = _ADDITIVES | word_set("and but so though")
_TEMPORAL = word_set("before after when while until if unless because although though")
_ARGUMENT_PREPOSITIONS = word_set("to with about of for")
_UNCOPYABLE = word_set("any anyone anybody anything ever yet but ,")
_AGREEING = [("is", "are"), ("was", "were"), ("has", "have"), ("does", "do")]
_IN_FULL = {"ca": "can", "wo": "will", "sha": "shall", "n't": "not", "'ll": "will", "'ve": "have", "'re": "are"}


class _Predicate(NamedTuple):
    """An earlier clause. ``rest`` is what follows its verb, and ``verb`` is the copula where there is no other."""

    sentence: Wording
    head: int
    verb: int
    auxiliaries: list[int]
    rest: range


def fill(sentence: Wording, previous: Wording | None, thorough: bool) -> None:
    """Complete the sentence from the one before it and, if ``thorough``, from its own clauses and as a fragment."""
    for index, word in enumerate(sentence.words):
        if word.deprel in ("aux", "aux:pass", "cop", "mark", "case") and sentence.lower[index - 1] not in ("so", "nor"):
            continue
        if word.xpos in ("MD", "TO") or (word.lemma in ("do", "have", "be") and word.xpos in ("VBD", "VBP", "VBZ")):
            _fill_verb_phrase(sentence, index, previous, thorough)
        elif sentence.lower[index] in ("one", "ones") and previous:
            _fill_one(sentence, index, previous)
    if thorough:
        _fill_fragment(sentence, previous)
    if thorough and previous:
        _fill_question(sentence, previous)


def _fill_question(sentence: Wording, previous: Wording) -> None:
    """A question word left alone asks about the sentence before: "The pump failed. Nobody knows why."."""
    last = len(sentence.words) - 1 - (sentence.lower[-1] == ".")
    alone = sentence.lower[last] in ("why", "how", "when", "where") and sentence.words[last - 1].upos == "VERB"
    simple = sum(word.xpos in FINITE for word in previous.words) == 1 and previous.lower[-1] == "."
    if alone and simple and previous.subject(previous.root) is not None:
        sentence.replace(
            range(last, last + 1), f"{sentence.lower[last]} {previous.quote(previous.extent(previous.root))}"
        )


def _predicate(sentence: Wording, head: int, stop: int) -> _Predicate | None:
    """The clause of ``head`` up to ``stop``, if a copy of its predicate could mean only one thing."""
    words = sentence.words
    if sentence.subject(head) is None or sentence.below(head, "expl"):
        return None
    verb = next(iter(sentence.below(head, "cop")), head)
    stop = min(stop, sentence.extent(head).stop)
    while stop > verb and words[stop - 1].deprel in ("punct", "cc"):
        stop -= 1
    if words[verb].xpos[0] != "V" or stop <= head or sentence.is_replaced(verb):
        return None
    start = verb + 1 + (verb + 1 < stop and words[verb + 1].lemma == "not")
    for word in words[start:stop]:
        bound = word.xpos in ("PRP", "PRP$") and word.lemma not in ("i", "my", "we", "our", "you", "your")
        if (
            bound
            or word.lemma in _UNCOPYABLE
            or (word.xpos in ("VBD", "VBP", "VBZ", "MD") and word.deprel != "acl:relcl")
        ):
            return None
    early = [child for child in sentence.tree.children[head] if child < verb and words[child].deprel != "punct"]
    if any(words[child].deprel in ("advmod", "advcl") and words[child].lemma not in ("not", "also") for child in early):
        return None
    auxiliaries = [child for child in sentence.below(head, "aux", "aux:pass") if child < verb]
    if words[verb].lemma in ("do", "have", "be") and start == stop:  # itself elliptical
        return None
    return _Predicate(sentence, head, verb, auxiliaries, range(start, stop))


def _last_predicate(previous: Wording | None) -> _Predicate | None:
    return _predicate(previous, previous.root, len(previous.words)) if previous else None


def _antecedent(sentence: Wording, clause: int, previous: Wording | None, thorough: bool) -> _Predicate | None:
    """The clause that an elliptical one leans on: its first conjunct, its main clause, its condition or the last."""
    words = sentence.words
    if any(word.lemma == "than" or word.xpos in ("JJR", "RBR", "WRB") for word in words[:clause]):
        return None  # a comparison leans on its own sentence
    while thorough and words[clause].deprel in ("ccomp", "xcomp"):
        clause = words[clause].head
    label, head = words[clause].deprel, words[clause].head
    conditions = [child for child in sentence.below(clause, "advcl") if child < clause]
    if label == "root" and not conditions:
        return _last_predicate(previous)
    if not thorough:
        return None
    if conditions:
        return _predicate(sentence, conditions[-1], clause)
    marks = {sentence.lower[child] for child in sentence.below(clause, "mark", "advmod")}
    if head < clause and (label == "conj" or (label == "advcl" and marks & _TEMPORAL)):
        return _predicate(sentence, head, sentence.extent(clause).start)
    return None


def _infinitive(source: _Predicate, subject: str) -> _Predicate | None:
    """In "Ann hoped to win, and Ann did", what she did was win. With another subject, it might be either verb."""
    earlier = source.sentence
    verb, own = earlier.below(source.head, "xcomp")[0], earlier.subject(source.head)
    if own is None or earlier.quote(earlier.extent(own)) != subject or earlier.below(verb, "xcomp"):
        return None
    if verb != source.verb + 2 or earlier.words[verb - 1].xpos != "TO":
        return None
    return _Predicate(earlier, verb, verb, [], range(verb + 1, source.rest.stop))


def _fill_inversion(sentence: Wording, site: int, stop: int, source: _Predicate | None) -> None:
    """As in "so did Ann" and "neither is Bob"."""
    lower, subject = sentence.lower, range(site + 1, stop)
    if source and _is_noun_phrase(sentence, subject) and (phrase := _verb_phrase(source, sentence.words[site].lemma)):
        denial = "" if lower[site - 1] == "so" else "not"
        opener = "and" if lower[site - 1] == "nor" and site > 2 else ""
        sentence.replace(range(site - 1, stop), joined([opener, sentence.quote(subject), lower[site], denial, phrase]))


def _fill_verb_phrase(sentence: Wording, site: int, previous: Wording | None, thorough: bool) -> None:
    words, lower = sentence.words, sentence.lower
    stop = next((i for i in range(site + 1, len(words)) if words[i].upos == "PUNCT"), len(words))
    if site and lower[site - 1] in ("so", "neither", "nor") and (site == 1 or lower[site - 2] in ("and", ",", ";")):
        if site <= 2:
            _fill_inversion(sentence, site, stop, _last_predicate(previous))
        elif thorough:
            _fill_inversion(sentence, site, stop, _predicate(sentence, sentence.root, site - 1))
        return
    clause = words[site].head if words[site].xpos == "TO" else site
    if clause < 0 or (subject := sentence.subject(clause)) is None or subject > site or sentence.below(clause, "expl"):
        return
    if sentence.below(site, "obj", "ccomp", "xcomp", "parataxis", "dep", "appos"):
        return
    if lower[stop] not in ".!,;" if stop < len(words) else not thorough:  # "The three states are:"
        return
    if lower[stop : stop + 1] == [","] and _AFTER_A_CLAUSE.isdisjoint(lower[stop + 1 : stop + 2]):
        return  # "are not, of course, ..."
    after = site + 1 + (site + 1 < stop and words[site + 1].lemma == "not")
    additive = stop > after and lower[stop - 1] in _ADDITIVES
    remnants = _prepositional(sentence, range(after, stop - additive))
    if remnants is None or (remnants and words[site].lemma != "do") or "?" in lower:
        return
    source = _antecedent(sentence, clause, previous, thorough)
    if source and not additive and source.sentence.below(source.head, "xcomp"):
        source = _infinitive(source, sentence.quote(sentence.extent(subject)))
    if source is None:
        return
    if phrase := _verb_phrase(source, words[site].lemma, sentence, remnants):
        group = [_IN_FULL.get(word, word) for word in lower[site:after]]
        if lower[site][0] != "'":
            sentence.replace(range(site, stop), joined([*group, phrase]))


def _verb_phrase(
    source: _Predicate, auxiliary: str, sentence: Wording | None = None, remnants: list[range] | None = None
) -> str | None:
    """The earlier predicate in the form that follows ``auxiliary``."""
    words = source.sentence.words
    rest = _with_remnants(source, sentence, remnants) if sentence and remnants else source.sentence.quote(source.rest)
    if rest is None:
        return None
    group = [*source.auxiliaries, source.verb]
    lemmas = [words[index].lemma for index in group]
    if auxiliary in ("be", "have"):
        if auxiliary != lemmas[0] or lemmas == ["have"]:
            return None
        return joined([*(words[index].form for index in group[1:]), rest])
    if "be" not in lemmas:
        return joined([lemmas[-1], rest])
    if auxiliary == "do":
        return None
    return joined(["be", *(words[index].form for index in group[lemmas.index("be") + 1 :]), rest])


def _is_noun_phrase(sentence: Wording, span: range) -> bool:
    tags = [sentence.words[index].upos for index in span]
    return bool(tags) and {"DET", "ADJ", "NUM", "NOUN", "PROPN", "PRON"}.issuperset(
        tag for index, tag in zip(span, tags, strict=True) if sentence.lower[index] != "only"
    )


def _prepositional(sentence: Wording, span: range) -> list[range] | None:
    """The prepositional phrases that make up ``span``, or None if it holds anything else."""
    starts = [index for index in span if sentence.words[index].xpos in ("IN", "TO")]
    phrases = [range(start, stop) for start, stop in zip(starts, [*starts[1:], span.stop], strict=False)]
    whole = sum(map(len, phrases)) == len(span)
    return phrases if whole and all(_is_noun_phrase(sentence, phrase[1:]) for phrase in phrases) else None


def _partners(source: _Predicate) -> list[range]:
    """The prepositional phrases that end an earlier clause."""
    rest = source.rest
    return next((found for start in rest if (found := _prepositional(source.sentence, range(start, rest.stop)))), [])


def _with_remnants(source: _Predicate, sentence: Wording, remnants: list[range], adding: bool = True) -> str | None:
    """The earlier complements, where each remnant takes the place of the phrase with its preposition."""
    earlier, partners = source.sentence, _partners(source)
    phrases = {earlier.lower[partner.start]: partner for partner in partners}
    texts = {preposition: earlier.quote(partner) for preposition, partner in phrases.items()}
    if len(phrases) < len(partners):
        return None
    for remnant in remnants:
        preposition = sentence.lower[remnant.start]
        if partner := phrases.get(preposition):
            if (earlier.words[partner[-1]].upos == "PROPN") != (sentence.words[remnant[-1]].upos == "PROPN"):
                return None  # "in Paris" and "in summer" are not parallel
        elif not adding or not _ARGUMENT_PREPOSITIONS.issuperset(phrases):
            return None
        texts[preposition] = sentence.quote(remnant)
    return joined(
        [earlier.quote(range(source.rest.start, partners[0].start) if partners else source.rest), *texts.values()]
    )


def _fill_fragment(sentence: Wording, previous: Wording | None) -> None:
    """Gapping ("and Ann by train") and stripping ("And to Ann", "And ten women")."""
    words, lower = sentence.words, sentence.lower
    stop = len(words) - (lower[-1] == ".")
    cut = max((i for i in range(1, stop) if lower[i - 1 : i + 1] == [",", "and"]), default=0)
    start = cut + (lower[cut] in ("and", "but"))
    additive = lower[stop - 1] == "too"
    middle = next((i for i in range(start, stop) if words[i].xpos in ("IN", "TO")), stop - additive)
    subject, remnants = range(start, middle), _prepositional(sentence, range(middle, stop - additive))
    if remnants is None or not (_is_noun_phrase(sentence, subject) if subject else remnants and not cut):
        return
    source = _predicate(sentence, sentence.root, cut) if cut else _last_predicate(previous)
    if not source or source.sentence.is_denied(source.head):
        return
    earlier = source.sentence
    old = earlier.subject(source.head)
    assert old is not None
    if subject:
        counted = any(words[i].upos == "NUM" for i in subject) and earlier.below(old, "nummod") and start and not cut
        if earlier.below(source.head, "obj", "cop", "xcomp") or not (
            remnants or counted or additive and not source.rest
        ):
            return  # the phrase might stand for an object
        plural = words[subject[-1]].xpos in ("NNS", "NNPS")
        lead = [sentence.quote(subject), _agreeing(source, plural)]
    else:
        corrects = not start and any(
            lower[r.start] == earlier.lower[p.start] for r in remnants for p in _partners(source)
        )
        if corrects:
            return
        lead = [earlier.quote(range(earlier.extent(old).start, source.rest.start))]
    if (rest := _with_remnants(source, sentence, remnants, adding=not subject)) is not None:
        sentence.replace(range(start if cut else 0, stop), joined([*lead, rest]))


def _agreeing(source: _Predicate, plural: bool) -> str:
    """The earlier clause's verbs, for a subject of the given number."""
    words = source.sentence.words
    first, *others = (words[index] for index in (*source.auxiliaries, source.verb))
    form = next((pair[plural] for pair in _AGREEING if first.form.lower() in pair), None)
    if form is None and first.xpos in ("VBZ", "VBP") and plural != (first.xpos == "VBP"):
        form = first.lemma if plural else f"does {first.lemma}"
    return joined([form or first.form, *(word.form for word in others)])


def _fill_one(sentence: Wording, index: int, previous: Wording) -> None:
    """The phrase "a blue one" takes the noun that had its role with the same verb, and "one" that whole phrase."""
    word = sentence.words[index]
    modifiers = sentence.tree.children[index]
    nouns = [noun for noun in previous.below(previous.root, word.deprel) if previous.words[noun].upos == "NOUN"]
    if len(nouns) != 1 or word.head < 0 or sentence.words[word.head].lemma != previous.words[previous.root].lemma:
        return
    noun = nouns[0]
    described = previous.below(noun, "amod", "nmod", "acl", "acl:relcl")
    if not modifiers and word.deprel == "obj" and word.form == "one":
        if [previous.words[det].lemma for det in previous.below(noun, "det")] == ["a"]:
            start = previous.below(noun, "det")[0]
            sentence.replace(range(index, index + 1), previous.quote(range(start, previous.extent(noun).stop)))
    elif sentence.below(index, "amod") and word.deprel != "nummod" and not sentence.below(index, "nmod"):
        indefinite = word.form == "ones" or any(
            sentence.words[det].lemma == "a" for det in sentence.below(index, "det")
        )
        if described and (not indefinite or any(own.lemma in ("not", "no", "never") for own in sentence.words)):
            return  # whether the earlier modifiers carry over would matter here
        if word.form == "one" or previous.is_plural(noun):
            name = previous.words[noun].lemma if word.form == "one" else previous.lower[noun]
            compounds = [previous.words[child].form for child in previous.below(noun, "compound")]
            sentence.replace(range(index, index + 1), joined([*compounds, name]))
