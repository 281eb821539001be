"""Questions a second on the public corpus, beside BM25 followed by a DeBERTa entailment model.

It needs the reader extra. Both run on one thread and are timed by CPU time, with their models loaded.
For each choice the pipeline retrieves one sentence, and scores it against the stem followed by the choice.
"""

import time
from collections.abc import Callable, Sequence

from benchmarks import exams_data, peers
from naturalli.formats.records import Question
from naturalli.index.analysis import terms
from naturalli.index.base import Index, Query

WARM_UP = 8


def pipeline(index: Index) -> Callable[[Sequence[Question]], list[str | None]]:
    import torch

    torch.set_num_threads(1)

    def answer(question: Question) -> str:
        hypotheses = [f"{question.stem} {choice.text}" for choice in question.choices]
        groups = [[terms(question.stem), terms(choice.text)] for choice in question.choices]
        hits = index.search([Query(stem + choice, [stem, choice]) for stem, choice in groups], 1)
        premises = [" ".join(index.texts(own.ids.tolist())) for own in hits]
        found = peers.probabilities(list(zip(premises, hypotheses, strict=True)))
        return question.choices[int(found[:, peers.LABELS.index("entailment")].argmax())].label

    return lambda questions: list(map(answer, questions))


def main() -> None:
    options = exams_data.options(__doc__)
    options.add_argument("--questions", type=int, default=100)
    args = options.parse_args()
    answerer = exams_data.answerers(args)[exams_data.PUBLIC]
    exam = exams_data.measured(args.data, "ARC-Easy dev")
    questions = exam[WARM_UP : WARM_UP + args.questions]
    systems = {
        f"BM25, then `{peers.PEER}`": pipeline(answerer.index),
        "`best`": lambda own: [a.answer for a in answerer.answer(own)],
    }
    rows, seconds = [], []
    for name, system in systems.items():
        system(exam[:WARM_UP])
        start = time.process_time()
        answers = system(questions)
        seconds.append((time.process_time() - start) / len(questions))
        accuracy = sum(answer == question.key for answer, question in zip(answers, questions, strict=True)) / len(
            questions
        )
        rows.append([name, f"{1000 * seconds[-1]:.1f}", f"{seconds[0] / seconds[-1]:.1f}", f"{100 * accuracy:.1f}"])
    exams_data.print_table([f"{len(questions)} questions of ARC-Easy dev", "ms a question", "speed", "accuracy"], rows)


if __name__ == "__main__":
    main()
