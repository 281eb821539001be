import json
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from naturalli.errors import InputError
from naturalli.formats.questions import read_questions
from naturalli.index.vectors import token_ids
from naturalli.qa import cross_encoder
from naturalli.qa.model import Model
from naturalli.qa.systems import PAPER_SYSTEMS
from naturalli.search.settings import Settings

HERE = Path(__file__).parent
ROOT_QUESTION = "Which part of a plant takes in water from the soil?", "flower", "leaf", "root", "seed"


@pytest.fixture(scope="module", params=[True, False], ids=["vectors", "no vectors"])
def answerer(request, notes, science):
    return notes(*science, vectors=request.param)


@pytest.fixture
def ask(answerer, question):
    return lambda *texts, **options: answerer.answer([question(*texts)], **options)[0]


@pytest.mark.parametrize("vectors", [True, False])
def test_reasoning_over_the_users_corpus_outranks_word_overlap(tmp_path, parser, lexicon, vectors):
    from naturalli.index import build, open_index
    from naturalli.qa.answerer import Answerer

    build([HERE / "wugs.txt"], tmp_path / "index", vectors=vectors, workers=1)
    answers = Answerer(open_index(tmp_path / "index"), parser, lexicon).answer(
        list(read_questions(HERE / "wugs.jsonl"))
    )
    assert [(answer.answer, answer.best.verdict) for answer in answers] == [
        (answer.key, "proved") for answer in answers
    ]


def test_a_proved_answer_cites_its_sentence_and_passes_the_checker(ask, lexicon):
    from naturalli.logic.checker import check

    line = json.loads(json.dumps(ask(*ROOT_QUESTION).to_dict()))
    chosen = line["choices"][2]
    assert (line["answer"], line["guess"], line["knowledge_base"], chosen["verdict"]) == ("C", False, "notes", "proved")
    assert [(cited["text"], cited["source"]) for cited in chosen["evidence"]] == [
        ("Roots take in water from the soil.", "notes.txt:1")
    ]
    assert check(chosen["proof"], lexicon).label == "entailment"
    assert sum(choice["score"] for choice in line["choices"]) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("system", PAPER_SYSTEMS)
def test_each_of_the_papers_systems_answers(ask, system):
    answer = ask(*ROOT_QUESTION, system=system)
    assert (answer.best.text, answer.system) == ("root", system)


def test_soft_evidence_is_support_and_no_proof(ask):
    answer = ask("What makes ocean tides rise and fall?", "the Moon", "wind", "fish")
    assert (answer.best.text, answer.best.verdict, answer.best.proof, answer.guess) == (
        "the Moon",
        "supported",
        None,
        False,
    )
    assert "tides" in answer.best.evidence[0].text


@pytest.mark.parametrize(
    ("stem", "choices", "expected"),
    [
        ("Which does NOT conduct electricity?", ["copper", "iron", "rubber", "silver"], "rubber"),
        ("All of these conduct electricity except", ["copper", "iron", "cloth", "silver"], "cloth"),
        ("Which is least likely to conduct electricity?", ["copper", "iron", "rubber"], "rubber"),
        (
            "Which statement is false?",
            ["Frogs eat insects.", "Rubber conducts electricity."],
            "Rubber conducts electricity.",
        ),
        ("True or false: Rubber conducts electricity.", ["True", "False"], "False"),
        ("True or false: Copper conducts electricity.", ["True", "False"], "True"),
        ("Which conducts electricity?", ["copper", "iron", "silver", "all of the above"], "all of the above"),
        ("Which conducts electricity?", ["copper", "rubber", "all of the above", "none of the above"], "copper"),
        ("Which conducts electricity?", ["rubber", "none of the above"], "none of the above"),
        ("Which conducts electricity?", ["copper", "rubber", "iron", "both A and C"], "both A and C"),
        ("What does a ruler measure?", ["length", "temperature", "all of the above"], "length"),
        (
            "Which is the order of the stages of a life cycle?",
            ["larva, egg, pupa, adult", "egg, larva, pupa, adult", "egg, pupa, larva, adult"],
            "egg, larva, pupa, adult",
        ),
    ],
)
def test_question_kinds(ask, stem, choices, expected):
    answer = ask(stem, *choices)
    assert (answer.best.text, answer.guess) == (expected, False)


def test_a_sentence_about_something_else_is_no_support(ask):
    assert ask("What does a ruler measure?", "temperature", "sound").guess
    assert ask("What does a ruler measure?", "temperature", "sound", "none of the above").answer == "C"
    swapped = ask("True or false: A ruler measures temperature.", "True", "False")
    assert (swapped.best.text, swapped.choices[0].verdict) == ("False", "unsupported")


@pytest.mark.parametrize("vectors", [True, False])
def test_an_aligned_chain_is_shown_where_logic_does_not_reach(notes, question, science, vectors):
    steps = "The glimmer of a snarp comes from its velm.", "Velm is rich in copper."
    answer = notes(*steps, *science, vectors=vectors).answer(
        [question("Which metal gives a snarp its glimmer?", "iron", "copper", "silver")]
    )[0]
    assert (answer.best.text, answer.best.proof) == ("copper", None)
    assert tuple(sentence.text for sentence in answer.best.chain.sentences) == steps
    assert answer.best.chain.links == (("velm",),)


def test_a_chain_may_have_three_sentences(notes, question, science):
    steps = "The glimmer of a snarp comes from its velm.", "Velm forms out of drusk.", "Drusk is rich in copper."
    answer = notes(*steps, *science).answer([question("Which metal gives a snarp its glimmer?", "iron", "copper")])[0]
    assert tuple(sentence.text for sentence in answer.choices[1].chain.sentences) == steps


def test_with_no_support_the_answer_is_a_guess_that_can_be_withheld(ask):
    texts = "Who wrote the sonata?", "Blick", "Dorn", "Zell", "Quam"
    guess, withheld = ask(*texts), ask(*texts, min_confidence=0.6)
    assert guess.guess and guess.answer and guess.confidence < 0.6
    assert (withheld.answer, withheld.abstained, withheld.best) == (None, True, guess.best)


@pytest.mark.parametrize("system", ["best", "solr", "naturalli"])
def test_shuffling_the_choices_changes_nothing(answerer, question, system):
    shuffler = random.Random(0)
    for stem, *choices in (ROOT_QUESTION, ("Which is a zib?", "wix", "wox", "wux", "wex")):
        orders = [shuffler.sample(choices, len(choices)) for _ in range(6)]
        answers = answerer.answer([question(stem, *order) for order in orders], system)
        assert len({(a.best.text, frozenset((c.text, round(c.score, 9)) for c in a.choices)) for a in answers}) == 1


def test_a_batch_answers_as_single_questions_do(answerer, question):
    questions = [question(*ROOT_QUESTION), question("What does a ruler measure?", "mass", "length")]
    for together, alone in zip(
        answerer.answer(questions), [answerer.answer([one])[0] for one in questions], strict=True
    ):
        assert together.confidence == pytest.approx(alone.confidence, abs=1e-5)


@pytest.mark.parametrize("system", ["best", "naturalli+solr+classifier"])
@pytest.mark.parametrize(
    "texts",
    [
        ("?", "a", "b"),
        ("Which?", "the", "of"),
        ("What is 2 + 2?", "4", "5", "."),
        ("___", "α", "β"),
        ("Which is?", "same", "same"),
        ("except", "all of the above", "none of the above"),
        ("True or false", "true", "false"),
        ("Which letter comes first?", *"abcdefghijklmnopqrstuvwxyz"),
    ],
)
def test_odd_questions_still_get_a_distribution(ask, texts, system):
    assert sum(choice.score for choice in ask(*texts, system=system).choices) == pytest.approx(1)


def test_an_empty_knowledge_base_gives_guesses(notes, question):
    assert notes().answer([question(*ROOT_QUESTION)])[0].guess


def test_settings_act_and_are_saved_with_the_result(notes, science, question):
    answer = notes(*science, settings=replace(Settings(), shortenings=False)).answer(
        [question("What takes in water?", "roots", "leaves")]
    )[0]
    assert (answer.best.text, answer.best.verdict, answer.settings["shortenings"]) == ("roots", "supported", False)


def test_bad_options_are_refused(ask):
    with pytest.raises(InputError, match="no system called"):
        ask(*ROOT_QUESTION, system="lucene")
    with pytest.raises(InputError, match="from 0 to 1"):
        ask(*ROOT_QUESTION, min_confidence=80)


def test_answering_does_not_import_scikit_learn():
    code = "import sys, naturalli.qa.answerer as a; a.Model.load(); print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_cross_encoder_follows_the_sentences_that_it_reads():
    def favourite(sentence):
        def score(choice):
            return cross_encoder.opinion(cross_encoder.passage("What do snarps eat?", choice, [sentence]))

        return max(["moss", "beetles"], key=score)

    assert [favourite(f"A snarp feeds on {food}.") for food in ("moss", "beetles")] == ["moss", "beetles"]


def test_a_long_stem_leaves_room_for_the_choice_and_the_sentences():
    ids = cross_encoder.passage("very " * 400, "moss", ["snarp " * 400])
    assert len(ids) == cross_encoder.MAX_TOKENS and token_ids("moss")[1] in ids and ids.count(ids[-1]) == 2


def test_only_close_calls_get_a_second_look(notes, science, question):
    quiz = [question(*ROOT_QUESTION), question("Which would taste sweet?", "honey", "gravel", "iron")]
    mixes = (cross_encoder.PRIOR, cross_encoder.PRIOR | {"opinion": 1.0})
    plain, revised = (notes(*science, model=replace(Model.load(), cross_encoder=mix)).answer(quiz) for mix in mixes)
    assert revised[0].confidence == plain[0].confidence
    assert revised[1].choices[0].score > plain[1].choices[0].score


@pytest.mark.parametrize(
    ("note", "texts"),
    [
        ("Wugs hunt glorps at night.", ("What do glorps hunt?", "wugs", "moss")),
        ("Wugs are larger than glorps.", ("Which is larger than a wug?", "a glorp", "a zib")),
        ("The tarn river freezes in winter.", ("When does the tarn river flood?", "in winter", "in summer")),
        ("Zibs were once thought to be blind.", ("Zibs are", "blind", "furry")),
        ("Wugs nearly died out in 1950.", ("When did wugs die out?", "1950", "1921")),
    ],
)
def test_a_sentence_that_says_something_else_in_the_same_words_is_no_support(notes, question, note, texts):
    [answer] = notes(note, "Florn melts at 300 degrees.").answer([question(*texts)])
    assert answer.choices[0].verdict in ("unsupported", "refuted")
    assert answer.choices[0].score <= 0.751


def test_two_choices_are_compared_with_each_other(notes, question):
    [answer] = notes("Quartz is harder than talc.").answer([question("Which is softer?", "quartz", "talc")])
    assert (answer.best.statement, answer.best.verdict) == ("Talc is softer than quartz.", "proved")
