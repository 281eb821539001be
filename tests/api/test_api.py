import gc
import json
import logging
import subprocess
import sys
from pathlib import Path

import pandas
import pytest

import naturalli
from naturalli import InputError, KnowledgeBase, LimitError
from naturalli.api.batches import results
from naturalli.api.texts import read_texts

EXAMPLES = Path(__file__).parents[2] / "examples"
MARKUP = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    return KnowledgeBase.build(EXAMPLES / "notes", tmp_path_factory.mktemp("notes") / "index", workers=1)


def test_importing_the_package_loads_none_of_it():
    code = "import naturalli, sys; print([name for name in sys.modules if name.startswith(('naturalli.', 'numpy'))])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_every_public_name_resolves_and_no_other():
    assert all(getattr(naturalli, name).__name__ == name for name in naturalli.__all__)
    assert not hasattr(naturalli, "nothing")


def test_the_library_prints_nothing_and_leaves_the_root_logger_and_the_collector_alone(capsys, notes):
    handlers, threshold = list(logging.getLogger().handlers), gc.get_threshold()
    notes.prove("Herons catch fish.")
    assert capsys.readouterr() == ("", "") and logging.getLogger().handlers == handlers
    assert gc.get_threshold() == threshold


@pytest.mark.parametrize(
    "premises",
    [
        ["The heron is a bird.", "It catches fish."],
        "The heron is a bird. It catches fish.",
        iter(["The heron is a bird.", "It catches fish."]),
    ],
    ids=["list", "paragraph", "iterator"],
)
def test_premises_are_split_and_their_pronouns_resolved(premises):
    result = naturalli.entail(premises, "The heron catches fish.")
    assert result.label == "entailment"
    assert [outcome.valid for outcome in naturalli.check(result)] == [True]


def test_a_pronoun_is_not_resolved_across_the_pairs_of_a_batch():
    pairs = [("The heron is a bird.", "The heron is a bird."), ("It catches fish.", "The heron catches fish.")]
    assert [result.label for result in naturalli.entail_batch(pairs)] == ["entailment", "neutral"]


def test_a_batch_gives_what_single_calls_give():
    pairs = [
        ("Some cats meow.", "Some animals meow."),
        ("No cats bark.", "No animals bark."),
        ("A dog ran.", "No dog ran."),
    ]
    batch = [result.to_dict() | {"id": "1"} for result in naturalli.entail_batch(pairs)]
    assert batch == [naturalli.entail(*pair).to_dict() for pair in pairs]


def test_a_bad_record_stands_in_its_place_and_a_single_call_raises():
    pair = ("Some cats meow.", "Some animals meow.")
    kinds = list(map(type, naturalli.entail_batch([pair, ("word " * 500, pair[1]), 7, pair])))
    assert kinds[1:3] == [LimitError, InputError] and kinds[0] is kinds[3] is type(naturalli.entail(*pair))
    with pytest.raises(InputError, match="premises"):
        naturalli.entail([], pair[1])


def test_one_bad_record_does_not_turn_a_batch_into_single_calls():
    calls = []

    def work(batch):
        calls.append(batch)
        if 700 in batch:
            raise InputError("is bad")
        return batch

    done = results(work, range(1024))
    assert done[:700] + done[701:] == [*range(700), *range(701, 1024)] and isinstance(done[700], InputError)
    assert len(calls) == 21


def test_a_bug_on_one_record_is_an_error_in_its_place():
    one, failed, half = results(lambda batch: [1 / number for number in batch], [1, 0, 2])
    assert (one, half) == (1, 0.5) and isinstance(failed.__cause__, ZeroDivisionError)


def test_a_missing_knowledge_base_is_raised_and_not_blamed_on_the_records(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        KnowledgeBase.open(tmp_path / "absent")
    with pytest.raises(InputError, match="no such file"):
        KnowledgeBase(tmp_path / "absent").prove_batch(["Cats purr.", "Dogs bark."])


def test_a_context_replaces_the_knowledge_base(notes):
    claim = "Dragonflies eat mosquitoes."
    assert notes.prove(claim).verdict == "proved"
    assert notes.prove(claim, context="Dragonflies have wings.").verdict == "unsupported"


def test_a_frame_is_a_table():
    frame = pandas.DataFrame({"City": ["Oslo", "Lima"], "Sales": [12, 30]})
    statements = ["Lima has the highest sales", "", "Oslo has the highest sales"]
    first, blank, last = naturalli.verify_batch(statements, frame)
    assert (first.label, type(blank), last.label, last.id) == ("supported", InputError, "refuted", "3")


def test_a_score_is_not_given_on_part_of_the_data_unasked(notes):
    question = {"question": "What do dragonflies eat?", "choices": ["algae", "mosquitoes"]}
    with pytest.raises(InputError, match="no answer key"):
        notes.review([question | {"answer": "B"}, question])


def test_every_result_is_json_and_a_notebook_picture_that_escapes_text(notes):
    entailment = naturalli.entail(["Some cats meow.", MARKUP], "Some animals meow.")
    answer = notes.answer(f"{MARKUP} What do dragonflies eat?", ["algae", MARKUP])
    pair = {"premises": [MARKUP], "hypothesis": MARKUP, "label": "neutral"}
    for result in [
        *(entailment, entailment.proof, *naturalli.check(entailment), naturalli.polarity(MARKUP)),
        *(answer, answer.choices[1], notes.ask(MARKUP), notes.prove(MARKUP), notes.review(EXAMPLES / "quiz.csv")),
        naturalli.verify(([MARKUP, "n"], [[MARKUP, 1], ["b", 2]]), "There are 2 rows"),
        *naturalli.evaluate([pair], "entailment"),
        *naturalli.evaluate(EXAMPLES / "quiz.csv", index=notes),
    ]:
        assert json.loads(json.dumps(result.to_dict())) == result.to_dict()
        picture = result._repr_html_()
        assert '<section class="naturalli">' in picture and "<script" not in picture and "://" not in picture


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("typed.txt", "\ufeff# Checks\r\n\r\n1. Oslo sold 12.\r\n- Lima sold more, by 18.\r\n"),
        ("sheet.csv", 'Checks\n\nNo;Statement\n1;Oslo sold 12.\n;\n2;"Lima sold more, by 18."\n'),
        ("records.jsonl", '{"statement": "Oslo sold 12."}\n\n{"id": null, "statement": "Lima sold more, by 18."}\n'),
    ],
)
def test_a_list_of_sentences_reads_the_same_in_every_form(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert [item.text for item in read_texts(tmp_path / name, "statement")] == [
        "Oslo sold 12.",
        "Lima sold more, by 18.",
    ]
