"""A knowledge base, and the questions and claims that can be put to it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Unpack

from naturalli import index as indexes
from naturalli.api.batches import Batch, OnError, fail, only, placed, records, results, sound
from naturalli.api.options import Engine, Options
from naturalli.api.texts import texts_of
from naturalli.errors import InputError, LimitError
from naturalli.formats.claims import claim_from, read_claims, split_claims
from naturalli.formats.documents import corpus_files
from naturalli.formats.questions import question_from, read_questions
from naturalli.formats.records import Claim, Question, Skipped
from naturalli.formats.text import Source, name_of
from naturalli.index.locations import Location, Paths, shown
from naturalli.progress import Progress, silent
from naturalli.qa.systems import named
from naturalli.syntax.sentences import split

if TYPE_CHECKING:
    from naturalli.qa.answerer import Answerer
    from naturalli.qa.ask import OpenAnswer
    from naturalli.qa.claims.results import ClaimResult
    from naturalli.qa.report import Review
    from naturalli.qa.results import Answer


class Claims(list["ClaimResult | InputError"]):
    """A result for each claim. ``skipped`` holds the parts of the prose that claim nothing, such as questions."""

    skipped: Sequence[Skipped] = ()


class KnowledgeBase:
    """An index, a Solr URL, a file or folder of notes, or, by default, the built-in study guide.

    It is opened when it is first needed. Notes and the guide are indexed into the cache then.
    """

    def __init__(
        self,
        location: Location | None = None,
        *,
        model: Source | None = None,
        reader: str | None = None,
        progress: Progress = silent,
        **options: Unpack[Options],
    ) -> None:
        self.engine = Engine(**options)
        self.options = options
        self._location, self._model, self._reader, self._progress = location, model, reader, progress

    @classmethod
    def open(cls, location: Location | None = None, **options: Any) -> "KnowledgeBase":
        """The knowledge base, opened at once, so that a wrong location is reported here."""
        base = cls(location, **options)
        base.index  # noqa: B018
        return base

    @classmethod
    def build(
        cls,
        paths: Paths,
        out: Location,
        *,
        vectors: bool = True,
        workers: int | None = None,
        scheduler: str | None = None,
        **options: Any,
    ) -> "KnowledgeBase":
        """Index files and folders into ``out``, a folder or a Solr URL, and open the result."""
        base = cls(out, **options)
        how: dict[str, Any] = {"vectors": vectors, "workers": workers, "scheduler": scheduler}
        indexes.build(paths, out, parser=base.engine.parser_name, progress=base._progress, **how)
        return cls.open(out, **options)

    @cached_property
    def index(self) -> "indexes.Index":
        return indexes.knowledge_base(self._location, parser=self.engine.parser_name, progress=self._progress)

    @cached_property
    def answerer(self) -> "Answerer":
        """The index with the models that rank what it holds."""
        return self._answerer(self.index)

    @property
    def name(self) -> str:
        """What results call this knowledge base."""
        return self.index.name

    def __len__(self) -> int:
        return len(self.index)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the location and the options, and opens it for itself."""
        return partial(type(self), model=self._model, reader=self._reader, **self.options), (self._location,)

    def __repr__(self) -> str:
        return f"<KnowledgeBase {'the study guide' if self._location is None else shown(self._location)}>"

    def answer(
        self, question: Any, choices: Iterable[str] | None = None, *, system: str = "best", min_confidence: float = 0.0
    ) -> "Answer":
        """Answer a question, given with its choices or as a dict that holds both."""
        if isinstance(question, str):
            question = {
                "question": question,
                "choices": choices if isinstance(choices, str | dict | None) else [*choices],
            }
        return only(self.answer_batch([question], system=system, min_confidence=min_confidence))

    def answer_batch(
        self, questions: Batch, *, system: str = "best", min_confidence: float = 0.0
    ) -> list["Answer | InputError"]:
        """``answer`` for a file of questions, or for dicts."""
        if len(systems := named(system)) > 1:
            raise InputError("a question is answered by one system", "To compare them all, use evaluate.")
        return results(
            lambda batch: self.answerer.answer(batch, systems[0], min_confidence, self._progress),
            _questions_of(questions, scored=False),
            prepare=lambda batch: self.answerer,
        )

    def review(self, questions: Batch, *, system: str = "best", on_error: OnError = fail) -> "Review":
        """Where this knowledge base disagrees with a quiz's key, and which questions it does not cover."""
        from naturalli.qa.report import review

        return review(sound(self.answer_batch(keyed_questions(questions), system=system), questions, on_error))

    def ask(self, question: str, *, top: int = 5) -> "OpenAnswer":
        """Answer a question that has no choices, with at most ``top`` candidates."""
        return only(self.ask_batch([question], top=top))

    def ask_batch(self, questions: Batch, *, top: int = 5) -> list["OpenAnswer | InputError"]:
        """``ask`` for a list of questions, or a file of them."""
        from naturalli.qa.ask import ask

        def work(batch: Sequence[Claim]) -> list["OpenAnswer"]:
            answers = ask(self.answerer, [text.text for text in batch], top=top)
            return [replace(answer, id=text.id) for text, answer in zip(batch, answers, strict=True)]

        return results(work, texts_of(questions, "question"), prepare=lambda batch: self.answerer)

    def prove(self, claim: str, context: str | Sequence[str] | None = None) -> "ClaimResult":
        """Check one claim against this knowledge base, or against ``context`` alone if that is given."""
        return only(self.prove_batch([{"claim": claim, "context": context}]))

    def prove_text(self, text: str, context: str | Sequence[str] | None = None) -> Claims:
        """Split prose or Markdown into claims, and check each."""
        items = _some_claim(split_claims(text, split), None)
        texts = claim_from({"claim": text, "context": context}).context
        return self.prove_batch(replace(item, context=texts) if isinstance(item, Claim) else item for item in items)

    def prove_batch(self, claims: Batch) -> Claims:
        """``prove`` for a file of prose or of records, for strings, or for dicts."""
        from naturalli.qa.claims.checking import prove

        items = list(claims_of(claims, self._location))
        found = Claims(
            results(
                lambda batch: prove(self._answerer_for(batch), batch, progress=self._progress),
                [item for item in items if not isinstance(item, Skipped)],
                prepare=self._answerer_for,
            )
        )
        found.skipped = [item for item in items if isinstance(item, Skipped)]
        return found

    def _answerer_for(self, claims: Sequence[Claim]) -> "Answerer":
        """Claims that all bring their own context need no index, so the study guide is not built for them."""
        return self._contextual if self._location is None and all(c.context for c in claims) else self.answerer

    @cached_property
    def _contextual(self) -> "Answerer":
        return self._answerer(indexes.MemoryIndex([], self.engine.lexicon))

    def _answerer(self, index: "indexes.Index") -> "Answerer":
        from naturalli.qa.answerer import Answerer
        from naturalli.qa.model import Model

        engine, model = self.engine, None if self._model is None else Model.load(self._model)
        return Answerer(index, engine.parser, engine.lexicon, engine.settings, model, index.name, self._reader)


def _questions_of(questions: Batch, scored: bool) -> Iterator[Question | InputError]:
    return records(
        questions,
        partial(read_questions, scored=scored),
        lambda item, n: item if isinstance(item, Question) else question_from(item, str(n), scored=scored),
    )


def keyed_questions(questions: Batch) -> Iterator[Question | InputError]:
    """The questions of a file or of dicts, with an error in the place of each that has no key."""
    for question in _questions_of(questions, scored=True):
        if isinstance(question, Question) and question.key is None:
            mend = 'Give the right choice as "answer".'
            yield placed(InputError(f"question {question.id} has no answer key", mend), question)
        else:
            yield question


def claims_of(claims: Batch, notes: Location | None) -> Iterator[Claim | Skipped | InputError]:
    """The claims of a file, of strings or of dicts, with what was skipped among them."""

    def read(source: Source) -> list[Claim | Skipped | InputError]:
        items = _some_claim(read_claims(source, split), name_of(source))
        if notes is not None and _lies_among(source, notes):
            cause = f"is one of the documents in {notes}, so its claims would prove themselves"
            raise InputError(cause, "Move it out of that folder.", file=source)
        return items

    return records(
        claims, read, lambda item, n: item if isinstance(item, Claim | Skipped) else claim_from(item, str(n))
    )


def _lies_among(source: Source, notes: Location) -> bool:
    files = corpus_files([notes]) if os.path.isdir(notes) and os.path.isfile(source) else ()
    return any(isinstance(file, str) and os.path.realpath(file) == os.path.realpath(source) for file in files)


def _some_claim(items: Iterable[Claim | Skipped | InputError], file: str | None) -> list[Claim | Skipped | InputError]:
    """The items, unless there is nothing to check: silence would pass for approval."""
    items = [_unchecked(item) for item in items]
    reasons = [item.reason for item in items if isinstance(item, Skipped)]
    if len(reasons) < len(items):
        return items
    skipped = f" (skipped: {', '.join(dict.fromkeys(reasons))})" if reasons else ""
    mend = "For a question, use ask." if "question" in reasons else "Write each claim as a sentence."
    raise InputError(f"there is no claim to check{skipped}", mend, file=file)


def _unchecked(item: Claim | Skipped | InputError) -> Claim | Skipped | InputError:
    """A sentence that was too long to read is a claim left unchecked, not text without one."""
    if isinstance(item, Skipped) and item.reason == "too long":
        cause = f'the sentence that begins "{item.text[:40]}" is too long'
        return LimitError(cause, "Split it into shorter sentences.", file=item.file, place=item.place)
    return item
