"""What each group of features adds to ``best``: the gain over a ranker that is fitted again without it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from benchmarks import exams_data, exams_fit
from naturalli.qa import blend, training
from naturalli.qa.answerer import Answerer
from naturalli.qa.evaluation import paired_difference
from naturalli.qa.features import GROUPS
from naturalli.qa.model import Ranker
from naturalli.qa.training import Lesson

EXAMS = {"Regents 4 and 8 train": ("Regents 4 train", "Regents 8 train"), "ARC-Easy dev": ("ARC-Easy dev",)}
CROSS_VALIDATED = "ARC train, cross-validated"
"""On the questions that went to the prover."""


def without_logic(full: Ranker, lessons: Sequence[Lesson]) -> Ranker:
    """Logic enters after the network, so only the blend is fitted again."""
    soft = training.held_out_scores(full.network, lessons)
    blind = [lesson._replace(signals=lesson.signals.without_logic()) for lesson in lessons]
    weights = training.fit_blend(blind, soft, blend.PRIOR)
    return Ranker(full.network, {name: weight for name, weight in weights.items() if not name.startswith("logic")})


def report(data: Path, answerers: Mapping[str, Answerer], lessons: Mapping[tuple[str, str], list[Lesson]]) -> None:
    everything = exams_fit.pooled(lessons)
    trained = [exams_data.training(data, exam) for exam in exams_fit.WEIGHTS]
    third = {question.id for questions in trained for question in questions[:: exams_fit.PROVED_EVERY]}
    columns: dict[tuple[str, str], list[Lesson]] = {}
    for base, answerer in answerers.items():
        for exam, files in EXAMS.items():
            questions = [question for file in files for question in exams_data.measured(data, file)]
            columns[base, exam] = training.gather(answerer, questions, compare=False)[0]["vectors"]
        own = [one for exam in exams_fit.WEIGHTS for one in lessons[base, exam]]
        columns[base, CROSS_VALIDATED] = [one for one in own if one.signals.reading.question.id in third]

    def marks(ranker: Ranker, logic: bool = True) -> list[list[bool]]:
        return [
            [
                exams_fit.is_right(
                    one,
                    ranker.network.score(one.features, one.fold if exam == CROSS_VALIDATED else None)[0],
                    ranker.blend,
                    logic,
                )
                for one in own
            ]
            for (_, exam), own in columns.items()
        ]

    full = training.fit_ranker(everything)
    baseline = marks(full)
    rows = [["all groups", *(f"{100 * sum(own) / len(own):.1f}" for own in baseline)]]
    for group in ("logic", *GROUPS):
        reduced = without_logic(full, everything) if group == "logic" else training.fit_ranker(everything, [group])
        gains = map(paired_difference, baseline, marks(reduced, logic=group != "logic"))
        rows.append([group, *(f"{100 * gain:+.1f} ± {100 * margin:.1f}" for gain, margin in gains)])
    exams_data.print_table(
        ["group", *(f"{base}: {exam} ({len(own):,})" for (base, exam), own in columns.items())], rows
    )


def main() -> None:
    args = exams_data.options(__doc__).parse_args()
    answerers = exams_data.answerers(args)
    report(args.data, answerers, exams_fit.gather(args.data, answerers)[0]["vectors"])


if __name__ == "__main__":
    main()
