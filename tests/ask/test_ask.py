import json

import numpy as np
import pytest

import naturalli
from naturalli.errors import InputError
from naturalli.qa.ask import scorer

NOTES = """# Rowing club

The club was founded in 1962 by Helen Marsh. It has 140 members. Dana Ortiz is the treasurer.
Luis Pena coaches the juniors.

The boathouse is on Mill Lane. It opens at 6 a.m. on weekdays. Boats must be washed after every outing because salt
damages the riggers. The annual regatta takes place in June. Guests do not pay a fee.

## Adult membership

The fee is $300 a year.

## Junior membership

The fee is $120 a year.

## Equipment

A cox box is an amplifier that lets the crew hear the cox. The newest boat is called Heron.
The oars are made of carbon fibre.
"""


@pytest.fixture(scope="module", params=[True, False], ids=["vectors", "no vectors"])
def club(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    (folder / "notes.md").write_text(NOTES)
    return naturalli.KnowledgeBase.build(folder / "notes.md", folder / "index", vectors=request.param, workers=1)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who founded the club?", "Helen Marsh"),
        ("When was the club founded?", "1962"),
        ("How many members does the club have?", "140 members"),
        ("who is the treasurer", "Dana Ortiz"),
        ("Where is the boathouse?", "Mill Lane"),
        ("Why must boats be washed?", "because salt damages the riggers"),
        ("What is the fee for adult membership?", "$300 a year"),
        ("How much is junior membership?", "$120 a year"),
        ("What is a cox box?", "an amplifier that lets the crew hear the cox"),
        ("The oars are made of ____.", "carbon fibre"),
        ("Is the boathouse on Mill Lane?", "yes"),
        ("Do guests pay a fee?", "no"),
    ],
)
def test_it_answers_from_the_notes(club, question, answer):
    assert club.ask(question).answer == answer


@pytest.mark.parametrize(
    "question",
    [
        "What is the capital of France?",
        "Who is the president?",
        "Who coaches the seniors?",
        "Who coaches the veterans?",
        "What is the oldest boat called?",
        "When does the boathouse close?",
        "Where is the regatta?",
        "How old is Dana?",
        "What is the fee for student membership?",
        "Is the boathouse on Park Road?",
    ],
)
def test_it_invents_no_answer(club, question):
    result = club.ask(question)
    assert (result.answers, result.to_dict()["reason"]) == ((), "no answer found")


def test_a_sentence_that_opens_with_a_pronoun_answers_for_the_subject_before_it(club):
    answers = club.ask("When does the boathouse open?").answers
    assert {answer.text for answer in answers[:2]} == {"6 a.m.", "weekdays"}


def test_every_answer_is_a_phrase_of_its_evidence(club):
    for result in club.ask_batch(["What damages the riggers?", "What is the newest boat called?"]):
        scores = [answer.score for answer in result.answers]
        assert scores == sorted(scores, reverse=True)
        assert 0 < sum(scores) <= 1
        for answer in result.answers:
            assert any(answer.text.lower() in cited.text.lower() for cited in answer.evidence)


def test_a_proved_answer_carries_its_proof(club):
    (best,) = json.loads(json.dumps(club.ask("Who coaches the juniors?", top=1).to_dict()))["answers"]
    assert (best["text"], best["verdict"], best["proof"]["label"]) == ("Luis Pena", "proved", "entailment")


def test_no_answers_cannot_be_asked_for(club):
    with pytest.raises(InputError, match="at least 1"):
        club.ask("Who founded the club?", top=0)


def test_the_network_learns_which_feature_marks_the_answer():
    tables = list(np.random.default_rng(0).normal(size=(200, 6, 4)).astype(np.float32))
    right = [table[:, 2] == table[:, 2].max() for table in tables]
    network = scorer.fit(tables[:150], right[:150])
    unseen = zip(tables[150:], right[150:], strict=True)
    assert np.mean([marks[network.chances(table).argmax()] for table, marks in unseen]) > 0.85


@pytest.mark.parametrize(
    ("question", "backed"),
    [
        ("What is larger than glorps?", ["wugs"]),
        ("What is larger than wugs?", []),
        ("What hunts wugs?", []),
        ("When did wugs die out?", []),
        ("When was Ada Venn born?", []),
    ],
)
def test_a_sentence_that_only_shares_the_words_backs_no_answer(tmp_path, question, backed):
    notes = tmp_path / "notes.md"
    notes.write_text(
        "Wugs are larger than glorps. Wugs hunt glorps at night. Wugs nearly died out in 1950. "
        "Ada Venn discovered florn in 1921."
    )
    base = naturalli.KnowledgeBase.build(notes, tmp_path / "index", vectors=False, workers=1)
    answers = base.ask(question).answers
    assert [answer.text.lower() for answer in answers if answer.verdict.value != "unsupported"] == backed
