import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from naturalli.errors import InputError
from naturalli.formats.questions import question_from, read_questions
from naturalli.formats.quizzes import typed_records

STEM = "Which part of a plant takes in water from the soil?"
TEXTS = ["flower", "leaf", "root", "seed"]
INLINE = f"{STEM} (A) flower (B) leaf (C) root (D) seed"
LABELLED = [{"label": label, "text": text} for label, text in zip("ABCD", TEXTS, strict=True)]
FORMS = {
    "arc.jsonl": json.dumps({"question": {"stem": STEM, "choices": LABELLED}, "answerKey": "C"}),
    "hub.jsonl": json.dumps({"question": STEM, "choices": {"text": TEXTS, "label": list("1234")}, "answerKey": "3"}),
    "labelled.json": json.dumps([{"question": STEM, "choices": dict(zip("ABCD", TEXTS, strict=True)), "key": "c"}]),
    "plain.json": json.dumps({"id": None, "question": STEM, "choices": TEXTS, "answer": "Root"}, indent=2),
    "wrapped.json": json.dumps({"questions": [{"Question": STEM, "options": TEXTS, "answer_index": 2}]}),
    "prefixed.json": json.dumps({"stem": STEM, "choices": ["A. flower", "B. leaf", "C. root", "D. seed"], "key": "C"}),
    "sciq.json": json.dumps({"question": STEM, "correct_answer": "root", "distractors": ["seed", "leaf", "flower"]}),
    "aristo.csv": f"\ufeffquestionID,AnswerKey,question\r\nq1,C,{INLINE}\r\n",
    "aristo.tsv": f"{INLINE.replace(' (', '(')}\tC\n",
    "reordered.tsv": f"C\t{INLINE}\tunit 3\n",
    "unordered.json": json.dumps(
        {"question": STEM, "choices": {"D": "seed", "C": "root", "B": "leaf", "A": "flower"}, "key": "C"}
    ),
    "aristo.txt": f"{INLINE}\tC\n",
    "sheet.csv": f"Unit 3 quiz;;;;;\r\n\r\nQuestion;A;B;C;D;Answer\r\n{STEM};flower;leaf;root;seed;c\r\n;;;;;\r\n",
    "options.csv": f"#,Question,Option 1,Option 2,Option 3,Option 4,Option 5,Correct\n1,{STEM},{','.join(TEXTS)},,3",
    "one-cell.csv": f"question,choices,answer\n{STEM},{'|'.join(TEXTS)},C) root\n",
    "headless.csv": f"{STEM},flower,leaf,root,seed,C\n",
    "pasted.txt": f"Question\tA\tB\tC\tD\tKey\n{STEM}\tflower\tleaf\troot\tseed\troot\n",
    "typed.txt": f"Unit 3 quiz\nName: ____\n\n1. {STEM}\n   a) flower\n   b) leaf\n   c) root\n   d) seed\nAnswer: c\n",
    "numbered.txt": f"1. {STEM}\n1. flower\n2. leaf\n3. root\n4. seed\nCorrect answer: 3\nExplanation: It is\nthirsty.",
    "wrapped.txt": f"Q1: {STEM[:22]}\n{STEM[22:]}\n\nA. flower\nB. leaf\n*C. root\nD. seed\n",
    "columns.txt": f"1) {STEM}\n(1) flower    (3) root\n(2) leaf      (4) seed\n\nAnswer key\n1. 3\n",
    "one-line.txt": f"{STEM}\nA. flower  B. leaf  C. root  D. seed\nAns: C",
    "inline.txt": f"{STEM} a) flower, b) leaf, c) root, d) seed\nAnswer: root\n",
    "quiz.md": f"# Quiz\n\n**1. {STEM}**\n\n- [ ] flower\n- [ ] leaf\n- [x] root\n- [ ] seed\n",
}


def summary(question):
    assert not isinstance(question, InputError), question
    texts = {choice.label: choice.text for choice in question.choices}
    return question.stem, list(texts.values()), texts.get(question.key)


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_question(save, name):
    assert [summary(question) for question in read_questions(save(name, FORMS[name]))] == [(STEM, TEXTS, "root")]


def test_the_example():
    (question,) = read_questions(Path(__file__).parents[2] / "examples" / "question.json")
    assert summary(question) == (STEM, TEXTS, None)


def test_workbook(tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    for row in (["Unit 3 quiz"], [], ["Question", "A", "B", "C", "Answer"], ["Legs on an ant?", 4, 6, 8, "b"]):
        book.active.append(row)
    book.save(tmp_path / "quiz.xlsx")
    (question,) = read_questions(tmp_path / "quiz.xlsx")
    assert summary(question) == ("Legs on an ant?", ["4", "6", "8"], "6") and question.line == 4


def test_a_typed_quiz_of_several_kinds(save):
    quiz = """Science test

1. Rocks are sorted by
   a) how they
      formed
   b) both (a) and (c)
   c) colour
2. True or false: Ice floats on water.
3. Why is the sky blue?

Part B: True or False
4. E. coli is a virus.

Answers: 1. a, 2. True, 4-F
"""
    first, second, third, fourth = read_questions(save("quiz.txt", quiz))
    assert summary(first) == (
        "Rocks are sorted by",
        ["how they formed", "both (a) and (c)", "colour"],
        "how they formed",
    )
    assert summary(second)[1:] == (["True", "False"], "True")
    assert "quiz.txt:9: the question has no choices" in str(third)
    assert summary(fourth) == ("E. coli is a virus.", ["True", "False"], "False")


def test_labels_named_in_the_stem_are_not_choices():
    question = question_from({"question": "Balls (A) and (B) roll. Which stops? (A) the first (B) the second"})
    assert summary(question)[:2] == ("Balls (A) and (B) roll. Which stops?", ["the first", "the second"])


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"question": "Why?"}, "no choices"),
        ({"question": "Why?", "choices": ["a"]}, "only one choice"),
        ({"question": "Why?", "choices": list(range(27))}, "27 choices"),
        ({"question": "Why?", "choices": ["a", " "]}, "choice B is empty"),
        ({"question": "Why?", "choices": LABELLED + LABELLED}, "two choices have the label"),
        ({"question": "Why?", "choices": TEXTS, "answer": "E"}, "names no choice"),
        ({"question": "Why?", "choices": TEXTS, "answer": "A) root"}, "names no choice"),
        ({"question": "Why?", "choices": TEXTS, "answer": 1}, "from 0 or from 1"),
        ({"question": "Why?", "choices": {"1": "2", "2": "4"}, "answer": "2"}, "text of another"),
        ({"choices": TEXTS}, 'no "question"'),
        ("Why?", "not an object"),
    ],
)
def test_a_bad_record_is_reported_and_the_rest_are_read(save, record, message):
    good = {"id": 7, "question": STEM, "choices": TEXTS}
    first, error, last = read_questions(save("q.jsonl", "\n".join(map(json.dumps, (good, record, good)))))
    assert (first.id, last.line) == (7, 3)
    assert error.place == 2 and message in str(error)


def test_an_unquoted_comma_does_not_shift_the_columns(save):
    bad, good = read_questions(save("q.csv", "question,A,B,answer\nIn May, what grows?,oak,ice,A\nWhat?,oak,ice,A\n"))
    assert "q.csv:2: the row has more cells" in str(bad) and good.key == "A"


@pytest.mark.parametrize("name", ["q.json", "q.csv", "q.txt"])
def test_an_empty_file_is_an_error(save, name):
    with pytest.raises(InputError, match="holds no questions"):
        list(read_questions(save(name, "\n")))


phrases = st.lists(st.sampled_from(["ice", "melts", "the", "Sun", "3.5", "kg", "red"]), min_size=1, max_size=4).map(
    " ".join
)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(
    st.lists(st.tuples(phrases, st.lists(phrases, min_size=2, max_size=26)), min_size=1, max_size=4),
    st.sampled_from(["{}. ", "{}) ", "Question {}: ", ""]),
    st.sampled_from(["{}) ", "({}) ", "{}. ", "  {}. "]),
    st.sampled_from(["a", "A", "1"]),
    st.sampled_from(["\n", "\n\n"]),
)
def test_any_typed_quiz_reads_back(questions, numbering, style, first, gap):
    def label(at):
        return at + 1 if first == "1" else chr(ord(first) + at)

    typed = gap.join(
        f"{numbering.format(number)}What is {stem}?\n"
        + "\n".join(style.format(label(at)) + t for at, t in enumerate(texts))
        for number, (stem, texts) in enumerate(questions, 1)
    )
    found = [summary(question_from(record.value))[:2] for record in typed_records(typed)]
    assert found == [(f"What is {stem}?", texts) for stem, texts in questions]


def test_a_table_that_is_no_quiz_is_refused(tmp_path):
    (path := tmp_path / "repairs.csv").write_text("Date,Mechanic,Job\n2026-03-02,Ines,Brake service\n")
    with pytest.raises(InputError, match="no column holds the questions"):
        list(read_questions(path))
