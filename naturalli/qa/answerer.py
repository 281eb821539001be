"""Multiple-choice questions against one knowledge base."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from naturalli.errors import InputError
from naturalli.formats.records import Question
from naturalli.index.base import Index
from naturalli.lexicon import Lexicon
from naturalli.progress import Progress, silent
from naturalli.qa import blend, cross_encoder, evidence, paper
from naturalli.qa.claims.support import misleads
from naturalli.qa.model import Model, Ranker
from naturalli.qa.reader import DEFAULT_READER, Prompt, Reader
from naturalli.qa.results import Answer, Evidence
from naturalli.qa.retrieval import retrieve, topic_of
from naturalli.qa.study import Study
from naturalli.qa.support import FEW_NOTES
from naturalli.qa.systems import PAPER_SYSTEMS, named
from naturalli.qa.verdicts import Logic, judge
from naturalli.qa.wording.kinds import Kind, needs_figure
from naturalli.qa.wording.statements import Reading, read
from naturalli.search.prover import Prover
from naturalli.search.settings import Settings
from naturalli.search.store import Sentence
from naturalli.syntax.parser import Parser, fits

BATCH = 64
READ = 2
"""How many sentences on each choice the neural reader gets."""

Ranked = tuple[blend.Logits, dict[int, evidence.Citation]]
"""The plain choices' logits, and their evidence."""

_threads = cache(ThreadpoolController)


class Ranking(NamedTuple):
    """One system's view of one question."""

    probabilities: NDArray[np.float64]
    citations: dict[int, evidence.Citation]


class Answerer:
    """``name`` is what results call the knowledge base, and ``reader`` the model of the ``reader`` system."""

    def __init__(
        self,
        index: Index,
        parser: Parser,
        lexicon: Lexicon,
        settings: Settings | None = None,
        model: Model | None = None,
        name: str = "",
        reader: str | None = None,
    ) -> None:
        self.index, self.parser, self.lexicon, self.settings = index, parser, lexicon, settings or Settings()
        self.name, self.reader = name or index.name, Reader(str(reader or DEFAULT_READER))
        self.prover = Prover(lexicon, self.settings)
        self._model = model

    @property
    def model(self) -> Model:
        return self._model or Model.load()

    @property
    def ranker(self) -> Ranker:
        return self.model.rankers["vectors" if self.index.has_vectors else "words"]

    def answer(
        self,
        questions: Sequence[Question],
        system: str = "best",
        min_confidence: float = 0.0,
        progress: Progress = silent,
    ) -> list[Answer]:
        """An answer for each question. One with less than ``min_confidence`` is withheld."""
        return self.answer_each(questions, [system], min_confidence, progress)[named(system)[-1]]

    def answer_each(
        self,
        questions: Sequence[Question],
        systems: Sequence[str],
        min_confidence: float = 0.0,
        progress: Progress = silent,
    ) -> dict[str, list[Answer]]:
        """The answers of several systems, which share the parsing, the retrieval and the search."""
        if not 0 <= min_confidence <= 1:
            raise InputError(f"a confidence of {min_confidence} is out of range", "Give a number from 0 to 1.")
        answers: dict[str, list[Answer]] = {system: [] for system in named(systems)}
        vectors = self.index.has_vectors and not set(answers) <= set(PAPER_SYSTEMS)
        with _threads().limit(limits=1, user_api="blas"):  # threads only slow down matrices this small
            for studies in self.study(questions, vectors, progress):
                for system, rankings in self._rankings(studies, list(answers)).items():
                    answers[system] += self._answers(studies, rankings, system, min_confidence)
        return answers

    def study(
        self, questions: Sequence[Question], vectors: bool, progress: Progress = silent, prove: bool = True
    ) -> Iterator[list[Study]]:
        """Reword, retrieve and prove, a batch at a time."""
        for start in range(0, len(questions), BATCH):
            readings = read(questions[start : start + BATCH], self.parser, self.lexicon)
            pools = retrieve([topic_of(reading) for reading in readings], self.index, vectors)
            logic = self.judge(readings) if prove else [[Logic()] * len(one.statements) for one in readings]
            yield list(map(Study, readings, pools, logic))
            progress("Answering", start + len(readings), len(questions))

    def judge(self, readings: Sequence[Reading]) -> list[list[Logic]]:
        return judge(readings, self.parser, self.prover, self.index)

    def compare(self, studies: Sequence[Study]) -> list[list[list[paper.Comparison]]]:
        """Each choice's statement against each of its premises, as the paper's systems see them."""
        pools = [study.pool for study in studies]
        return paper.compare_retrieved(pools, self.index, self.parser, self.lexicon, self.settings)

    def rank(self, study: Study) -> Ranked:
        """The view of ``best``, before proofs are put first."""
        soft, weights = self.ranker.network.score(study.features)
        logits = blend.weighed(study.signals, soft, self.ranker.blend)
        logits = cross_encoder.revised(study, logits, weights, self.model.cross_encoder)
        return blend.notes_first(study.signals, logits), evidence.cite(study, evidence.by_weight(study, weights))

    def _rankings(self, studies: Sequence[Study], systems: Sequence[str]) -> dict[str, list[Ranking]]:
        rivalled = [at for at, study in enumerate(studies) if study.reading.kind is not Kind.TRUE_FALSE]
        found = self._logits([studies[at] for at in rivalled], systems)
        rankings: dict[str, list[Ranking]] = {system: [] for system in systems}
        for system in systems:
            ranked = dict(zip(rivalled, found[system], strict=True))
            for at, study in enumerate(studies):
                logits, cited = ranked.get(at) or (np.zeros(1), evidence.cite(study, evidence.by_retrieval(study)))
                probabilities = blend.probabilities(study.signals, logits, self.model.classifiers["truth"])
                rankings[system].append(Ranking(probabilities, cited))
        return rankings

    def _logits(self, studies: Sequence[Study], systems: Sequence[str]) -> dict[str, list[Ranked]]:
        model = self.model
        found: dict[str, list[Ranked]] = {system: [] for system in (*PAPER_SYSTEMS, "best", "reader")}
        if set(systems) & set(PAPER_SYSTEMS):
            for study, pairs in zip(studies, self.compare(studies), strict=True):
                scores = paper.scores(pairs, study.signals.truths, model.classifiers, self.settings.evaluation_function)
                sign, cited = -1 if study.reading.negated else 1, evidence.cite(study, evidence.by_retrieval(study))
                for system in PAPER_SYSTEMS:
                    found[system].append((sign * model.sharpness[system] * scores[system], cited))
        if "best" in systems or "reader" in systems:
            ranked = [(study, *self.rank(study)) for study in studies]
            found["best"] = [(blend.outranked(logits, s.signals.standings), cited) for s, logits, cited in ranked]
            if "reader" in systems:
                opinions = self.reader.score([prompt_of(study, cited) for study, _, cited in ranked])
                for (study, logits, cited), opinion in zip(ranked, opinions, strict=True):
                    mixed = model.reader["ranker"] * logits + model.reader["reader"] * opinion
                    found["reader"].append((blend.outranked(mixed, study.signals.standings), cited))
        return found

    def _answers(
        self, studies: Sequence[Study], rankings: Sequence[Ranking], system: str, least: float
    ) -> list[Answer]:
        cited = {
            study.pool.ids[position]
            for study, ranking in zip(studies, rankings, strict=True)
            for citation in ranking.citations.values()
            for position in citation.positions
        }
        ids = sorted(cited)
        sentences = dict(zip(ids, self.index.sentences(ids), strict=True))
        self._withdraw_misleading(studies, rankings, sentences)
        shown = {id_: Evidence.of(sentence) for id_, sentence in sentences.items()}
        settings = self.settings.to_dict() | ({"reader": self.reader.name} if system == "reader" else {})
        answers = []
        for study, (scores, citations) in zip(studies, rankings, strict=True):
            reading, question = study.reading, study.reading.question
            best = max(reading.scrambled, key=scores.__getitem__)
            if best in citations and citations[best].misleading:
                scores = blend.doubted(scores)
            choices = evidence.choice_results(study, scores.tolist(), citations, shown)
            answer = Answer(
                id=question.id,
                question=question.stem,
                answer=choices[best].label if scores[best] >= least else None,
                confidence=choices[best].score,
                choices=tuple(choices),
                best=choices[best],
                guess=evidence.is_guess(study, best, choices, citations),
                needs_figure=needs_figure(question.stem),
                kind=reading.kind.value,
                negated=reading.negated,
                key=question.key,
                system=system,
                knowledge_base=self.name,
                settings=settings,
            )
            answers.append(answer)
        return answers

    def _withdraw_misleading(
        self, studies: Sequence[Study], rankings: Sequence[Ranking], sentences: Mapping[int, Sentence]
    ) -> None:
        """Shared words are no support where the sentence says something else with them."""
        backed = [
            (citation, study.reading.statements[at].positive, sentences[study.pool.ids[citation.sentences[0]]])
            for study, (scores, citations) in zip(studies, rankings, strict=True)
            for at, citation in citations.items()
            if citation.supported and citation.sentences and not (citation.chain or study.logic[at].outcome)
            if study.reading.statements[at].text == study.reading.statements[at].positive
            if not evidence.is_rejected(at, scores.tolist(), citations) and fits(study.reading.statements[at].positive)
        ]
        trees = self.parser.parse([statement for _, statement, _ in backed])
        for (citation, _, sentence), tree in zip(backed, trees, strict=True):
            citation.misleading = misleads(tree, sentence, self.lexicon, len(self.index) <= FEW_NOTES)
            citation.supported = not citation.misleading


def prompt_of(study: Study, citations: dict[int, evidence.Citation]) -> Prompt:
    """What the neural reader gets: the stem, the plain choices, and the best sentences on each."""
    positions = dict.fromkeys(position for citation in citations.values() for position in citation.sentences[:READ])
    texts = study.pool.topic.choice_texts
    return Prompt(study.reading.question.stem, texts, [study.pool.texts[position] for position in positions])
