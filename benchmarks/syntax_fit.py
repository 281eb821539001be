"""Train the default parser further on the lessons that ``benchmarks.syntax_lessons`` wrote."""

import argparse
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy.pipeline._parser_internals.nonproj import is_nonproj_tree
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from benchmarks import syntax_lessons
from benchmarks.syntax_lessons import Lesson
from naturalli.syntax import tuning
from naturalli.syntax.models import MODELS, locate
from naturalli.syntax.network import document
from naturalli.syntax.spacy_parser import SpacyParser
from naturalli.syntax.tree import ROOT

HELD_OUT = 1500
BATCH = 64
RATE = 1.5e-3
DROPOUT = 0.1
KEPT = 0.3
"""The published weights' share in the final average, which guards what they knew of other kinds of text."""
VARIED = 0.3
"""The share of the sentences that an epoch has with some words exchanged, so that structure counts beside habit."""
_ENDINGS = {"NN": "", "NNS": "s", "VB": "", "VBP": "", "VBZ": "s"}
_AUXILIARY = re.compile(r"(be|am|is|are|have|has|do|does|'.*)")


def _open_words(lesson: Lesson) -> Iterator[tuple[int, tuple[str, str, bool]]]:
    """The places of the nouns and of the verbs with no complement but an object, each with the kind of its place."""
    for index, (word, tag, label) in enumerate(zip(lesson.words, lesson.tags, lesson.labels, strict=True)):
        below = {own for own, head in zip(lesson.labels, lesson.heads, strict=True) if head == index}
        plain = below.isdisjoint(("ccomp", "xcomp", "acomp", "oprd", "attr", "dative", "prt")) and label != "npadvmod"
        if tag in _ENDINGS and plain and word.rstrip().isalpha() and not _AUXILIARY.fullmatch(word.rstrip().lower()):
            yield index, (tag, label if tag[0] == "N" else "", "dobj" in below)


class Varier:
    """Exchanges words for others that were seen in such a place, or for invented ones."""

    def __init__(self, lessons: Sequence[Lesson], chance: random.Random) -> None:
        seen = defaultdict(list)
        for lesson in lessons:
            for index, place in _open_words(lesson):
                seen[place].append(lesson.words[index].rstrip().lower())
        self._seen, self._chance = seen, chance

    def __call__(self, lesson: Lesson) -> Lesson:
        words, chance = list(lesson.words), self._chance
        invented = chance.random() < 0.25
        for index, place in _open_words(lesson):
            if chance.random() < 0.4:
                word = self._invent() + _ENDINGS[place[0]] if invented else chance.choice(self._seen[place])
                words[index] = (word.title() if words[index].istitle() else word) + " " * (words[index][-1] == " ")
        return lesson._replace(words=words)

    def _invent(self) -> str:
        parts = ("b bl d f gl gr k m n pl sn t v w z", "a e i o u oo", "b ck d g m mp n nk p rb rk t v")
        return "".join(self._chance.choice(part.split()) for part in parts)


def _heads(lesson: Lesson) -> list[int]:
    return [index if head == ROOT else head for index, head in enumerate(lesson.heads)]


def agreement(parser: SpacyParser, lessons: Sequence[Lesson]) -> str:
    """How often the network, before any repair, gives a word and a whole sentence the teacher's heads and labels."""
    same = [
        [
            (draft.heads[at], draft.labels[at]) == (lesson.heads[at], label)
            for at, label in enumerate(lesson.labels)
            if label != "punct"
        ]
        for lesson, (draft, _) in zip(lessons, parser.network.analyse([one.words for one in lessons]), strict=True)
    ]
    return (
        f"{sum(map(sum, same)) / sum(map(len, same)):.1%} of words, {sum(map(all, same)) / len(same):.1%} of sentences"
    )


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("lessons", type=Path)
    options.add_argument("--out", type=Path, default=tuning.WEIGHTS)
    options.add_argument("--epochs", type=int, default=10)
    args = options.parse_args()
    fix_random_seed(0)
    folder, chance, lessons = locate(MODELS["spacy"]), random.Random(0), syntax_lessons.read(args.lessons)
    held_out, student = lessons[:HELD_OUT], SpacyParser(folder)
    print("Before:", agreement(student, held_out), flush=True)
    nlp, optimiser = student.nlp, Adam(RATE, L2=0.01, grad_clip=1.0)
    known = set(nlp.pipe_labels["parser"])
    lessons = [one for one in lessons[HELD_OUT:] if known.issuperset(one.labels) and not is_nonproj_tree(_heads(one))]
    vary = Varier(lessons, chance)
    for epoch in range(args.epochs):
        chance.shuffle(lessons)
        for start in range(0, len(lessons), BATCH):
            batch = [vary(one) if chance.random() < VARIED else one for one in lessons[start : start + BATCH]]
            examples = [
                Example.from_dict(
                    document(nlp, one.words), {"tags": one.tags, "heads": _heads(one), "deps": one.labels}
                )
                for one in batch
            ]
            done = (epoch + start / len(lessons)) / args.epochs
            optimiser.learn_rate = RATE * min(50 * done + 0.01, 1 - done)
            nlp.update(examples, drop=DROPOUT, sgd=optimiser)
        tuning.save(nlp, args.out)
        print(f"Epoch {epoch + 1}:", agreement(SpacyParser(folder, args.out), held_out), flush=True)
    published = tuning.parameters(SpacyParser(folder).nlp)
    for (_, layer, name), (_, before, _) in zip(tuning.parameters(nlp), published, strict=True):
        layer.set_param(name, KEPT * before.get_param(name) + (1 - KEPT) * layer.get_param(name))
    tuning.save(nlp, args.out)
    print("Averaged:", agreement(SpacyParser(folder, args.out), held_out))


if __name__ == "__main__":
    main()
