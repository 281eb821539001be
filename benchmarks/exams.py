"""Every system's accuracy on the measured exams, then the default's calibration, proofs and guesses."""

from benchmarks import exams_data
from naturalli.qa.evaluation import ExamScore, evaluate

EXAMS = ("Regents 4 train", "Regents 8 train", "ARC-Easy dev", "ARC-Challenge dev")
REGENTS = "Regents 4 and 8 train"


def describe(score: ExamScore) -> list[str]:
    low, high = score.interval
    guesses = [answer for answer in score.answers if answer.guess]
    sure = [answer for answer in score.answers if answer.confidence >= 0.8]
    shares = [
        (score.proved, score.proved_right),
        *((len(own), sum(bool(a.correct) for a in own)) for own in (guesses, sure)),
    ]
    return [
        f"{100 * score.accuracy:.1f} ({100 * low:.1f} to {100 * high:.1f})",
        f"{score.calibration_error:.3f}",
        *(f"{100 * count / score.total:.1f} / {100 * right / max(count, 1):.1f}" for count, right in shares),
    ]


def main() -> None:
    options = exams_data.options(__doc__)
    options.add_argument("--system", default="all", choices=["all", "best"])
    args = options.parse_args()
    systems, details = [], []
    for base, answerer in exams_data.answerers(args).items():
        scores = {exam: evaluate(answerer, exams_data.measured(args.data, exam), [args.system]) for exam in EXAMS}
        for row in zip(*scores.values(), strict=True):
            systems.append([base, f"`{row[0].system}`", *(f"{100 * score.accuracy:.1f}" for score in row)])
        best = {exam: own[-1] for exam, own in scores.items()}
        regents = ExamScore("best", best.pop(EXAMS[0]).answers + best.pop(EXAMS[1]).answers)
        details += [[base, exam, *describe(score)] for exam, score in {REGENTS: regents, **best}.items()]
    exams_data.print_table(["knowledge base", "system", *EXAMS], systems)
    shares = [f"{name}: share / right" for name in ("proved", "guess", "confidence 0.8 or more")]
    exams_data.print_table(["knowledge base", "exam", "accuracy (95% interval)", "calibration error", *shares], details)


if __name__ == "__main__":
    main()
