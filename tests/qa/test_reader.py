import pytest

from naturalli.errors import ModelError
from naturalli.qa.reader import Prompt, Reader

pytest.importorskip("torch")
pytest.importorskip("transformers")

SMALL = "google/flan-t5-small"


def test_the_reader_uses_its_context_whatever_the_order_of_the_choices():
    stem, context = "What color is the ball?", ["The ball is green."]
    colours = ["red", "green", "blue"]
    forward, backward = Reader(SMALL).score([Prompt(stem, colours, context), Prompt(stem, colours[::-1], context)])
    assert (forward.argmax(), forward.tolist()) == (1, backward[::-1].tolist())


def test_the_reader_moves_scores_and_never_verdicts(notes, science, question):
    questions = [question("Which is a planet?", "Mars", "a spoon"), question("What do frogs eat?", "rocks", "insects")]
    answers = notes(*science, reader=SMALL).answer_each(questions, ["best", "reader"])
    verdicts = [[choice.verdict for answer in own for choice in answer.choices] for own in answers.values()]
    assert verdicts[0] == verdicts[1]
    assert answers["best"][0].confidence != answers["reader"][0].confidence
    assert answers["reader"][1].best.text == "insects"


def test_a_folder_without_a_model_gets_a_clear_error(tmp_path):
    with pytest.raises(ModelError, match="cannot load the reader"):
        Reader(str(tmp_path)).score([Prompt("Why?", ["a", "b"])])
