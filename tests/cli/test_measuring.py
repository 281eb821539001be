import json

import pytest

from naturalli.qa.systems import PAPER_SYSTEMS

PAIRS = [
    ("Some cats meow.", "Some animals meow.", "entailment"),
    ("A poodle barked.", "No dog barked.", "contradiction"),
    ("No cats bark.", "No animals bark.", "neutral"),
    ("A poodle barked.", "A dog barked.", "neutral"),
    ("A poodle barked.", "A cat ran.", "entailment"),
    ("A poodle barked.", "A dog barked.", None),
]


def problems(pairs):
    return "\n".join(json.dumps({"premises": [p], "hypothesis": h, "label": label}) for p, h, label in pairs)


def test_entailment_accuracy_and_precision(cli):
    (score,) = cli("evaluate", "-", "--task", "entailment", "--json", stdin=problems(PAIRS)).objects
    assert (score["total"], score["right"], score["unlabelled"], score["two_way"]) == (5, 3, 1, False)
    assert (score["precision"], score["recall"]) == pytest.approx((2 / 3, 2 / 3))
    assert score["interval"][0] < score["accuracy"] == 0.6 < score["interval"][1]


def test_in_a_two_way_set_a_contradiction_is_a_non_entailment(cli):
    pairs = [(p, h, label if label == "entailment" else "non-entailment") for p, h, label in PAIRS[:3]]
    (score,) = cli("evaluate", "-", "--task", "entailment", "--json", stdin=problems(pairs)).objects
    assert (score["two_way"], score["accuracy"], score["precision"]) == (True, 1, 1)


def test_a_file_of_entailment_problems_needs_no_task(cli, tmp_path):
    (tmp_path / "pairs.csv").write_text("premise,hypothesis,label\nSome cats meow.,Some animals meow.,entailment\n")
    (score,) = cli("evaluate", "pairs.csv", "--json").objects
    assert (score["task"], score["right"]) == ("entailment", 1)


def test_a_key_or_label_that_cannot_be_read_stops_only_the_scoring(cli, notes):
    pair = json.dumps({"premise": "Some cats meow.", "hypothesis": "Some animals meow.", "label": 0})
    assert cli("entail", "--file", "-", "--json", stdin=pair).objects[0]["label"] == "entailment"
    assert "unknown label" in cli("evaluate", "-", "--task", "entailment", stdin=pair).errors[0]
    question = json.dumps({"question": "What do dragonflies eat?", "choices": ["algae", "mosquitoes"], "answer": 1})
    (answer,) = cli("answer", "-", "--index", notes, "--json", stdin=question).objects
    assert (answer["answer"], answer["key"]) == ("B", None)
    assert "names no choice" in cli("evaluate", "-", "--index", notes, stdin=question).errors[0]


def test_each_problem_of_an_examples_file_passes_or_fails(cli, tmp_path):
    passing = "Some cats have tails\nTRUE: Some animals have tails\n\n"
    (tmp_path / "good.examples").write_text(passing)
    (tmp_path / "bad.examples").write_text(passing + "No cats bark\nTRUE: No animals bark\n")
    assert cli("evaluate", "good.examples").code == 0
    run = cli("evaluate", "bad.examples")
    assert run.code == 3
    assert [line.split()[0] for line in run.out.splitlines()[-2:]] == ["pass", "fail"]


def test_all_systems_are_scored_and_the_settings_saved(cli, notes, examples, tmp_path):
    options = ("--system", "all", "--without", "meronymy", "--plot", "plot.png", "--json")
    scores = cli("evaluate", examples / "quiz.csv", "--index", notes, *options).objects
    assert [score["system"] for score in scores] == [*PAPER_SYSTEMS, "best"]
    assert all(score["total"] == 3 and score["settings"]["meronymy"] is False for score in scores)
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_the_page_holds_the_misses_and_not_the_hits(cli, notes, examples, tmp_path):
    assert cli("evaluate", examples / "quiz.csv", "--index", notes, "--html", "misses.html").code == 0
    page = (tmp_path / "misses.html").read_text(encoding="utf-8")
    assert "What do dragonflies eat?" in page and "What do tadpoles breathe with?" not in page


def test_a_question_without_a_key_is_reported_and_the_rest_are_scored(cli, notes):
    question = {"question": "What do dragonflies eat?", "choices": ["algae", "mosquitoes"]}
    run = cli(
        "evaluate",
        "-",
        "-i",
        notes,
        "--json",
        stdin=f"{json.dumps(question | {'answer': 'B'})}\n{json.dumps(question)}",
    )
    assert (run.code, run.objects[0]["total"], run.objects[0]["right"]) == (1, 1, 1)
    assert run.errors[0].startswith("error: <stdin>:2: ")


def test_tables_are_scored_in_tabfacts_layout(cli, tmp_path):
    (tmp_path / "all_csv").mkdir()
    (tmp_path / "all_csv" / "1.csv").write_text("city#sales\noslo#12\nlima#30\n")
    statements = ["lima have the highest sales", "oslo have the highest sales"]
    (tmp_path / "val_examples.json").write_text(json.dumps({"1.csv": [statements, [1, 0], "none"]}))
    (score,) = cli("evaluate", ".", "--task", "tables", "--json").objects
    assert (score["total"], score["accuracy"]) == (2, 1)
    assert "100.0%" in cli("evaluate", ".", "--task", "tables", "--per-question").out


def test_trained_weights_are_used_by_model(cli, examples):
    assert cli("train", "sample", "--out", "model").code == 0
    shipped, own = (
        cli("answer", examples / "question.json", "--json", *model).objects[0] for model in ([], ["--model", "model"])
    )
    assert own["answer"] == "C" and own["confidence"] != shipped["confidence"]
