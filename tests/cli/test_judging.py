import json

import openpyxl
import pytest

SYLLOGISM = ("-p", "Every wug is a fep.", "-p", "All feps have wings.", "Every wug has wings.")


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        ("Some cats meow.", "Some animals meow.", "entailment"),
        ("A poodle barked.", "No dog barked.", "contradiction"),
        ("No cats bark.", "No animals bark.", "neutral"),
    ],
)
def test_entail_gives_the_label_and_a_proof_unless_neutral(cli, premise, hypothesis, label):
    run = cli("entail", "-p", premise, hypothesis, "--json")
    (result,) = run.objects
    proved = label != "neutral"
    assert (run.code, result["label"], result["strict"], bool(result["proof"])) == (0, label, proved, proved)


def test_the_picture_marks_the_changed_word_and_cites_every_premise(cli):
    assert "[animals]" in cli("entail", "-p", "Some cats meow.", "Some animals meow.").out
    picture = cli("entail", *SYLLOGISM).out
    assert "premise 1" in picture and "premise 2" in picture


def test_arcs_are_shown_on_request(cli):
    pair = ("-p", "Some cats meow.", "Some animals meow.")
    assert "nsubj cats" in cli("entail", *pair, "--arcs").out
    assert "nsubj" not in cli("entail", *pair).out


def test_strict_refuses_a_plausible_proof(cli):
    pair = ("-p", "Birds have feathers.", "Sparrows have feathers.", "--json")
    assert [(result["label"], result["strict"]) for result in cli("entail", *pair).objects] == [("entailment", False)]
    assert cli("entail", *pair, "--strict").objects[0]["label"] == "neutral"
    assert "assum" in cli("entail", *pair[:-1]).out


def test_a_users_lexicon_adds_a_proof(cli, tmp_path):
    (tmp_path / "words.tsv").write_text("wug\tforward\tfep\n")
    pair = ("-p", "Ann saw a wug.", "Ann saw a fep.", "--fail-unless", "entailment")
    assert (cli("entail", *pair).code, cli("entail", *pair, "--lexicon", "words.tsv").code) == (3, 0)


def test_researchers_switches_reach_the_search(cli):
    pair = ("-p", "Ann was born in Hawaii.", "Ann was born in the United States.", "--fail-unless", "entailment")
    assert cli("entail", *pair).code == 0
    assert cli("entail", *pair, "--without", "meronymy").code == 3
    assert cli("entail", *pair, "--limit", "max_cost=0").code == 3


def test_polarity(cli):
    (result,) = cli("polarity", "Every dog chased a cat.", "--json").objects
    marks = {word["word"]: word["polarity"] for word in result["words"]}
    assert (marks["dog"], marks["cat"]) == ("down", "up")
    assert "dog↓" in cli("polarity", "Every dog chased a cat.").out


def test_check_takes_a_commands_output_or_a_bare_proof(cli):
    line = cli("entail", *SYLLOGISM, "--json").out
    for stored in (line, json.dumps(json.loads(line)["proof"], indent=2)):
        run = cli("check", "-", stdin=stored)
        assert run.code == 0 and run.out.startswith("valid") and "unconfirmed" in run.out


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("animal", "plant"),
        ('"label": "entailment"', '"label": "contradiction"'),
        ("Some animals meow.", "All animals meow."),
    ],
)
def test_check_fails_what_was_tampered_with(cli, old, new):
    line = cli("entail", "-p", "Some cats meow.", "Some animals meow.", "--json").out
    assert old in line
    run = cli("check", "-", "--json", stdin=line + line.replace(old, new) + line)
    assert (run.code, [result["valid"] for result in run.objects]) == (1, [True, False, True])


def test_check_fails_a_result_whose_proof_is_of_something_else(cli):
    (result,) = cli("entail", "-p", "Some cats meow.", "Some animals meow.", "--json").objects
    for change in (
        {"hypothesis": "Pigs fly."},
        {"premises": ["Pigs fly."]},
        {"label": "contradiction"},
        {"proof": None},
    ):
        assert cli("check", "-", stdin=json.dumps(result | change)).code == 1, change


def test_check_with_no_proof_to_check_is_a_failure(cli):
    run = cli("check", "-", stdin=cli("entail", "-p", "No cats bark.", "No animals bark.", "--json").out)
    assert run.code == 1 and "no proof" in run.err


def test_check_confirms_premises_against_an_index(cli, notes, tmp_path):
    line = cli("prove", "Every frog has moist skin.", "--index", notes, "--json").out
    assert [(r["valid"], r["confirmed"]) for r in cli("check", "-", "-i", notes, "--json", stdin=line).objects] == [
        (True, True)
    ]
    (tmp_path / "other.txt").write_text("Every frog is an amphibian.\n")
    assert cli("index", "other.txt", "--out", "other").code == 0
    run = cli("check", "-", "--index", "other", stdin=line)
    assert run.code == 1 and "All amphibians have moist skin." in run.out


def test_verify_shows_the_cells_and_the_actual_value(cli, examples):
    statement = "3 of the 5 games were in the South American Championship"
    run = cli("verify", examples / "results.csv", statement, "--fail-unless", "supported")
    assert run.code == 3 and "refuted" in run.out and "4, not 3" in run.out
    assert run.out.count("[South American Championship]") == 4


def test_verify_reads_records_and_names_the_line_of_a_missing_table(cli):
    table = {"header": ["City", "Sales"], "rows": [["Oslo", 12], ["Lima", 30]]}
    records = [
        table | {"id": "a", "statement": "Lima has higher sales than Oslo.", "caption": None},
        {"table": "absent.csv", "statement": "Lima has the highest sales."},
        table | {"id": "b", "statement": "Oslo has higher sales than Lima."},
    ]
    run = cli("verify", "--file", "-", "--json", stdin="\n".join(map(json.dumps, records)))
    assert [(result["id"], result["label"]) for result in run.objects] == [("a", "supported"), ("b", "refuted")]
    assert run.code == 1 and run.errors[0].startswith("error: <stdin>:2: absent.csv: no such file")


def test_verify_checks_a_list_of_statements_against_a_sheet(cli, tmp_path):
    book = openpyxl.Workbook()
    for name, sales in (("North", 12), ("South", 50)):
        sheet = book.create_sheet(name)
        for row in (["City", "Sales"], ["Oslo", sales], ["Lima", 30]):
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    typed = "1. Oslo has higher sales than Lima.\r\n\r\n2. Lima has the highest sales.\r\n"
    results = cli("verify", "book.xlsx", "--sheet", "South", "--file", "-", "--json", stdin=typed).objects
    assert [result["label"] for result in results] == ["supported", "refuted"]
    assert "South!B2" in {cell["reference"] for cell in results[0]["cells"]}
