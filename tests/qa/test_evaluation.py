import csv
import io
from dataclasses import replace

import pytest
from scipy.stats import binomtest

from naturalli.errors import InputError
from naturalli.qa.evaluation import ExamScore, evaluate, wilson
from naturalli.qa.plots import plot
from naturalli.qa.report import review
from naturalli.qa.systems import PAPER_SYSTEMS


@pytest.fixture(scope="module")
def scores(notes, science, question):
    quiz = [
        question("What do frogs eat?", "insects", "rocks", key="insects"),
        question("Which conducts electricity?", "rubber", "copper", key="rubber"),
        question("=Who wrote the sonata?", "Blick", "Dorn", key="Blick"),
        question("The diagram below shows a cell. What is part X?", "a wall", "a nucleus", key="a wall"),
    ]
    return evaluate(notes(*science), quiz, ["all"])


@pytest.mark.parametrize(("right", "total"), [(0, 10), (7, 10), (81, 263), (50, 50)])
def test_the_interval_is_wilsons(right, total):
    assert wilson(right, total) == pytest.approx(
        tuple(binomtest(right, total).proportion_ci(method="wilson")), abs=1e-6
    )


def test_all_is_the_papers_table_and_the_default(scores):
    assert [score.system for score in scores] == [*PAPER_SYSTEMS, "best"]
    line = scores[-1].to_dict(per_question=True)
    assert (line["total"], line["proved"], line["proved_right"], len(line["answers"])) == (4, 2, 1, 4)


def test_calibration_and_coverage(scores):
    right, wrong = scores[-1].answers[:2]
    answers = [replace(answer, confidence=0.92) for answer in (right, right, right, wrong)]
    score = ExamScore("best", [*answers, replace(wrong, confidence=0.32)])
    assert score.calibration_error == pytest.approx(0.8 * (0.92 - 0.75) + 0.2 * 0.32)
    assert (score.coverage[0], score.coverage[-1]) == ((0, 1, 0.6), (0.9, 0.8, 0.75))


def test_questions_need_keys(notes, question):
    with pytest.raises(InputError, match="no answer key"):
        evaluate(notes(), [question("What flies?", "birds", "rocks")])


def test_the_plot_names_every_system(scores, tmp_path):
    plot(scores, tmp_path / "systems.svg")
    assert all(score.system in (tmp_path / "systems.svg").read_text() for score in scores)
    with pytest.raises(InputError, match="no picture format"):
        plot(scores, tmp_path / "systems.docx")


def test_a_teacher_sees_disagreements_and_gaps_with_evidence(scores):
    found = review(scores[-1].answers)
    assert [finding.problem for finding in found.findings] == ["disagrees", "not covered", "needs figure"]
    rows = list(csv.DictReader(io.StringIO(found.to_csv())))
    assert rows[0]["key evidence"] == "Rubber does not conduct electricity. [notes.txt:9]"
    assert rows[1]["question"] == "'=Who wrote the sonata?"
