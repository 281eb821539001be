import csv
import json
import shutil

import pytest

QUESTION = {"id": 3, "question": "What do tadpoles breathe with?", "choices": ["lungs", "gills", "scales"]}


def test_the_example_is_answered_from_the_guide_which_is_marked_model_written(cli, examples):
    run = cli("answer", examples / "question.json")
    assert run.code == 0 and "Answer: C. root" in run.out and "model-written" in run.out


def test_answer_has_the_fields_of_the_contract(cli, notes):
    (result,) = cli("answer", "-", "--index", notes, "--json", stdin=json.dumps(QUESTION)).objects
    assert (result["id"], result["answer"], result["knowledge_base"]) == (3, "B", str(notes))
    choice = result["choices"][1]
    assert choice.keys() >= {"label", "text", "statement", "score", "verdict", "strict", "evidence", "proof"}
    assert (choice["verdict"], choice["evidence"][0]["text"]) == ("proved", "Tadpoles breathe with gills.")


def test_an_unsupported_answer_is_called_a_guess_and_can_be_withheld(cli, notes):
    question = json.dumps({"question": "Who wrote the novel?", "choices": ["Ann", "Bea", "Cy"]})
    assert "guess" in cli("answer", "-", "--index", notes, stdin=question).out
    run = cli("answer", "-", "--index", notes, "--min-confidence", "0.9", "--json", stdin=question)
    assert run.objects[0]["answer"] is None


def test_a_question_that_cannot_be_parsed_costs_only_itself(cli, notes):
    records = [QUESTION, QUESTION | {"question": "why " * 3000 + "?"}, QUESTION | {"choices": []}, QUESTION | {"id": 4}]
    run = cli("answer", "-", "--index", notes, "--json", stdin="\n".join(map(json.dumps, records)))
    assert (run.code, [result["id"] for result in run.objects]) == (1, [3, 4])
    assert [error.split()[1] for error in run.errors] == ["<stdin>:2:", "<stdin>:3:"]


def test_ask(cli, notes):
    (result,) = cli("ask", "What do dragonflies eat?", "--index", notes, "--json").objects
    assert result["answers"][0]["text"] == "mosquitoes"
    assert "No answer found" in cli("ask", "Who wrote the novel?", "--index", notes).out


def test_prove_splits_prose_and_names_what_it_skipped(cli, notes):
    text = "Tadpoles breathe with gills. Was it fun? Somebody saw a snake."
    run = cli("prove", text, "--index", notes, "--json")
    assert [(text[slice(*result["offsets"])], result["verdict"]) for result in run.objects] == [
        ("Tadpoles breathe with gills.", "proved"),
        ("Somebody saw a snake.", "refuted"),
    ]
    assert run.code == 0 and "skipped (question): Was it fun?" in run.err
    assert cli("prove", text, "--index", notes).out.endswith("2 checked: 1 proved, 1 refuted\n")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("The pond is 2 metres deep.", 0),
        ("The pond is 2 metres deep. The pond is 20 metres deep.", 3),
        ("Is the pond deep?", 1),
        ("The pond is 2 metres deep. The pond is " + "very " * 600 + "deep.", 1),
    ],
    ids=["all hold", "one fails", "nothing to check", "one cannot be checked"],
)
def test_the_gate_opens_only_when_every_claim_was_checked_and_holds(cli, notes, text, code):
    assert cli("prove", text, "--index", notes, "--fail-unless", "supported").code == code


def test_a_record_may_bring_its_own_context(cli):
    record = {"id": "x", "claim": "Some animals purr.", "context": "Some cats purr."}
    (result,) = cli("prove", "--file", "-", "--json", stdin=json.dumps(record)).objects
    assert (result["id"], result["label"], result["evidence"][0]["text"]) == ("x", "entailment", "Some cats purr.")


def test_claims_among_the_notes_are_not_proved_from_themselves(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("Wugs sing.")
    (tmp_path / "draft.md").write_text("Wugs fly.")
    run = cli("prove", "--file", "draft.md", "--index", ".")
    assert (run.code, run.out) == (1, "") and "draft.md: is one of the documents in ." in run.errors[0]


def test_a_report_saved_among_the_notes_states_no_facts(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("Wugs sing.")
    for _ in range(2):
        run = cli("prove", "Cats purr.", "--index", ".", "--html", "report.html", "--json")
        assert run.objects[0]["verdict"] == "unsupported"


def test_verdicts_are_saved_for_a_spreadsheet(cli, notes, tmp_path):
    cli("prove", "Maria collected snails. Somebody saw a snake.", "--index", notes, "--csv", "verdicts.csv")
    rows = list(csv.DictReader((tmp_path / "verdicts.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["id"], row["verdict"]) for row in rows] == [("1", "proved"), ("2", "refuted")]
    assert rows[1]["evidence"].startswith("Nobody saw a snake.")


@pytest.mark.parametrize(
    "arguments",
    [
        ("prove", "--file", "a.html", "--html", "./a.html"),
        ("ask", "What sings?", "--index", "a.html", "--html", "a.html"),
        ("verify", "a.csv", "Wugs sing.", "--csv", "a.csv"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_an_input_is_not_written_over(cli, tmp_path, arguments):
    (file := tmp_path / arguments[-1]).write_text("Wugs sing.")
    assert (cli(*arguments).code, file.read_text()) == (2, "Wugs sing.")


def test_review_lists_a_wrong_key_and_an_uncovered_question(cli, notes, examples, tmp_path):
    run = cli("review", examples / "quiz.csv", "--index", notes, "--csv", "report.csv")
    with open(tmp_path / "report.csv", encoding="utf-8-sig", newline="") as file:
        assert [(row["id"], row["problem"]) for row in csv.DictReader(file)] == [
            ("2", "disagrees"),
            ("3", "not covered"),
        ]
    assert run.code == 0 and "Dragonflies eat mosquitoes." in run.out


def test_review_does_not_overwrite_the_quiz(cli, notes, examples, tmp_path):
    shutil.copy(examples / "quiz.csv", tmp_path)
    assert cli("review", "quiz.csv", "--index", notes, "--csv", "./quiz.csv").code == 2
    assert (tmp_path / "quiz.csv").read_bytes() == (examples / "quiz.csv").read_bytes()


def test_an_index_is_built_grown_shrunk_and_described(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Wugs eat moss.\nDo wugs fly?\n")
    (tmp_path / "b.txt").write_text("Feps eat wugs.\n")

    def verdicts():
        run = cli("prove", "Wugs eat moss. Feps eat wugs.", "--index", "index", "--json")
        return [result["verdict"] == "proved" for result in run.objects]

    assert "question 1" in cli("index", "a.txt", "--out", "index", "--no-vectors").out
    assert verdicts() == [True, False]
    assert cli("index", "b.txt", "--out", "index", "--add", "--json").objects[0]["sentences"] == 2
    assert verdicts() == [True, True]
    assert "Removed 1 document" in cli("index", "a.txt", "--out", "index", "--remove").out
    assert verdicts() == [False, True]
    assert "holds 1 sentence" in cli("index", "--out", "index", "--refresh").out
    assert "b.txt" in cli("info", "index").out


def test_download_reports_the_cache(cli):
    (summary,) = cli("download", "--json").objects
    assert summary["sentences"] >= 8000 and summary["cache"]
