"""Open questions: SciQ dev with its choices removed, beside the most frequent noun phrase.

``--fit`` writes the weights. An answer is right if it has the key's words and no others, after stemming, and leaving
aside stop words and the question's own words: "covalent bond" and "covalent" both answer "What type of bond...?".
"Exact" leaves aside only stop words.
"""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import exams_data
from benchmarks.claims_sets import FOLDER, rows_of
from naturalli.formats.records import Question
from naturalli.index import MemoryIndex
from naturalli.index.analysis import terms
from naturalli.index.base import Index, Query
from naturalli.lexicon import load
from naturalli.qa.answerer import BATCH, Answerer
from naturalli.qa.ask import ask, asking, scorer
from naturalli.qa.ask.mentions import READ, Mentions, gather
from naturalli.qa.ask.spans import Shape, role, spans_of
from naturalli.qa.ask.wanted import Wanted, understand
from naturalli.qa.claims.prose import context_sentences
from naturalli.qa.listwise import fit_linear
from naturalli.syntax.draft import word_set

TRAINING = {"qasc": 400, "arc-easy": 250}
CLOZES = 800
TYPES = word_set(
    "process organ element gas compound animal plant organism cell structure force energy disease device unit layer "
    "substance tissue planet particle molecule property system"
)
"""The nouns that a cloze's wh-phrase may name."""
WRITTEN_WEIGHT = 3
FINAL_STEP = 6
"""The final ranking is fitted on one question in this many, which the network has not seen."""


class Open(NamedTuple):
    """A question, and the answers that count as right. There are none if the knowledge base has no answer."""

    text: str
    keys: tuple[str, ...]

    def accepts(self, answer: str, exact: bool = False) -> bool:
        own = set() if exact else set(terms(self.text))
        said = set(terms(answer))
        return any(said - own == (set(terms(key)) - own or None) or said == set(terms(key)) for key in self.keys)


def opened(question: Question) -> Open:
    return Open(question.stem, tuple(choice.text for choice in question.choices if choice.label == question.key))


def clozes(index: Index, count: int) -> Iterator[Open]:
    """Sentences of the corpus with a recurring term, at their start or their end, replaced by a wh-phrase.

    Some lose a stretch of their other words, as a question does that a person writes from a sentence.
    """
    chance = random.Random(0)
    for sentence in index.sentences(chance.sample(range(len(index)), min(len(index), 6 * count))):
        tree, words = sentence.tree, sentence.tree.words
        if not count or not 9 <= len(words) <= 30 or words[0].xpos in ("PRP", "PRP$", "EX"):
            continue
        spans = [
            span
            for span in spans_of(tree)
            if (span.shape is Shape.PHRASE or (span.shape is Shape.WORD and span.head == tree.root))
            and len(span.terms) <= 2
            and (span.end == len(words) - 1 or (span.start <= 1 and role(tree, span.head) == "nsubj"))
            and 10 <= index.frequencies(span.terms).min() <= len(index) / 100
        ]
        if not spans:
            continue
        span, count = (
            max(spans, key=lambda span: chance.random() - index.frequencies(span.terms).min() / 1000),
            count - 1,
        )
        start = span.start - (span.start > 0 and words[span.start - 1].xpos == "DT")
        kinds = sorted(load().ancestors(words[span.head].lemma, "n") & TYPES - {words[span.head].lemma})
        slot = f"what {chance.choice(kinds)}" if kinds and chance.random() < 0.4 else "what"
        if len(span.terms) == 2 and chance.random() < 0.4:
            slot = f"what type of {words[span.head].form}"
        asides = [at for at in range(len(words)) if role(tree, at) in ("obl", "advcl", "amod", "advmod", "conj")]
        asides = [at for at in asides if span.head not in tree.span(at) and len(tree.span(at)) < len(words) / 3]
        dropped = {own for at in asides if chance.random() < 0.25 for own in tree.span(at)}
        before, after = (
            [words[at].form for at in part if at not in dropped]
            for part in (range(start), range(span.end, len(words) - 1))
        )
        text = " ".join([*before, slot, *after]).replace(" ,", ",")
        yield Open(f"{text[0].upper()}{text[1:]}?", (span.text,))


def written(public: Answerer, guide: Answerer) -> Iterator[tuple[Answerer, list[Open]]]:
    """The model-written questions, on the public corpus, the study guide and the development documents."""
    grouped = defaultdict(list)
    for row in rows_of("questions"):
        grouped[row["document"]].append(Open(row["question"], tuple(filter(None, row["answers"].split(";")))))
    yield public, grouped.pop("public")
    yield guide, grouped.pop("guide")
    texts = [((FOLDER / "development" / f"{name}.md").read_text("utf-8"),) for name in grouped]
    for sentences, questions in zip(context_sentences(texts, guide.parser), grouped.values(), strict=True):
        yield Answerer(MemoryIndex(sentences, guide.lexicon), guide.parser, guide.lexicon), questions


def exam_questions(data: Path, name: str) -> list[Open]:
    """The questions of a train file that can stand without their choices, and have a short answer."""
    questions = [opened(question) for question in exams_data.training(data, name)]
    short = [one for one in questions if len(one.text.split()) <= 25 and 1 <= len(terms(one.keys[0])) <= 2]
    short = [one for one in short if not {"following", "these"} & set(one.text.split())]
    return random.Random(0).sample(short, min(len(short), TRAINING[name]))


class Studied(NamedTuple):
    question: Open
    wanted: Wanted
    mentions: Mentions
    answerer: Answerer


def studied(answerer: Answerer, questions: Sequence[Open]) -> Iterator[Studied]:
    for start in range(0, len(questions), BATCH):
        batch = questions[start : start + BATCH]
        asked = understand([one.text for one in batch], answerer.parser, answerer.lexicon)
        for parts in zip(batch, asked, gather(asked, answerer.index, answerer.lexicon), strict=True):
            yield Studied(*parts, answerer)


def fit(data: Path, public: Answerer, guide: Answerer) -> scorer.Scorer:
    questions = [one for name in TRAINING for one in exam_questions(data, name)] + list(clozes(public.index, CLOZES))
    examples = list(studied(public, questions))
    own = [one for answerer, batch in written(public, guide) for one in studied(answerer, batch)]
    taught = [one for at, one in enumerate(examples) if at % FINAL_STEP] + own * WRITTEN_WEIGHT
    marked = [(one, np.array([one.question.accepts(m.span.text) for m in one.mentions.found])) for one in taught]
    marked = [(one, right) for one, right in marked if right.any()]
    network = scorer.fit([one.mentions.features for one, _ in marked], [right for _, right in marked])
    unseen = [one for one in examples[::FINAL_STEP] if one.mentions.found]
    offers = [asking.shortlist(one.mentions, network) for one in unseen]
    choices = asking.judged(public, [one.wanted for one in unseen], offers)
    keys = [
        next((at for at, offer in enumerate(own) if one.question.accepts(offer.text)), len(own))
        for one, own in zip(unseen, offers, strict=True)
    ]
    prior = np.array([name == "mentions" for name in asking.FINAL_FEATURES], float)
    final = fit_linear(list(map(asking.final_table, offers, choices)), keys, [1.0] * len(keys), prior)
    return network._replace(final=final.astype(np.float32))


def most_frequent(index: Index, questions: Sequence[str]) -> list[list[str]]:
    """The noun phrases that most of the best sentences by BM25 hold, other than the question's own words."""
    ranked = []
    for question, hits in zip(questions, index.search([Query(terms(text)) for text in questions], READ), strict=True):
        said, votes, spelling = set(terms(question)), Counter[tuple[str, ...]](), dict[tuple[str, ...], str]()
        for sentence in index.sentences(hits.ids.tolist()):
            phrases = {span.terms: span.text for span in spans_of(sentence.tree) if span.shape is Shape.PHRASE}
            votes.update(phrase for phrase in phrases if not said.issuperset(phrase))
            spelling |= phrases
        ranked.append([spelling[phrase] for phrase, _ in votes.most_common(5)])
    return ranked


def measure(name: str, system: Callable[[Sequence[str]], list[list[str]]], questions: Sequence[Open]) -> list[str]:
    start = time.process_time()
    answers = list(zip(questions, system([one.text for one in questions]), strict=True))
    seconds = time.process_time() - start
    shares = [
        sum(any(one.accepts(text, exact) for text in own[:top]) for one, own in answers)
        for exact in (False, True)
        for top in (1, 5)
    ] + [sum(not own for _, own in answers)]
    return [name, *(f"{100 * count / len(answers):.1f}" for count in shares), f"{1000 * seconds / len(answers):.1f}"]


def main() -> None:
    options = exams_data.options(__doc__)
    options.add_argument("--fit", type=Path, metavar="FOLDER", help="fit the weights, and write them here")
    args = options.parse_args()
    answerers = exams_data.answerers(args)
    public = answerers[exams_data.PUBLIC]
    if args.fit:
        fit(args.data, public, answerers[exams_data.GUIDE]).save(args.fit)
        return
    questions = [opened(question) for question in exams_data.measured(args.data, "SciQ dev")]
    systems: dict[str, Callable[[Sequence[str]], list[list[str]]]] = {
        "most frequent noun phrase": lambda texts: most_frequent(public.index, texts),
        "`ask`": lambda texts: [[answer.text for answer in one.answers] for one in ask(public, texts)],
    }
    header = ["SciQ dev", "first", "in five", "first, exact", "in five, exact", "no answer", "ms a question"]
    exams_data.print_table(header, [measure(name, system, questions) for name, system in systems.items()])


if __name__ == "__main__":
    main()
