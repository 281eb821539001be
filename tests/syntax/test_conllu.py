import pytest

from naturalli.errors import InputError
from naturalli.syntax import Word
from naturalli.syntax.conllu import read

SAMPLE = """\
# text = Owls don't swim.
1\tOwls\tOwl\tNOUN\tNNS\t_\t4\tnsubj\t_\t_
2-3\tdon't\t_\t_\t_\t_\t_\t_\t_\t_
2\tdo\tdo\tAUX\tVBP\t_\t4\taux\t_\t_
3\tn't\tnot\tPART\tRB\t_\t4\tadvmod\t_\t_
4\tswim\tswim\tVERB\tVB\t_\t0\troot\t_\t_
4.1\tswim\t_\t_\t_\t_\t_\t_\t_\t_

1\tMice\tmouse\tNOUN\t_\tNumber=Plur\t2\tnsubj\t_\t_
2\thid\t_\tVERB\t_\tTense=Past|VerbForm=Fin\t0\troot\t_\t_
"""


def test_words_and_text():
    first, second = read(SAMPLE.splitlines())
    assert first.text == "Owls don't swim."
    assert [word.lemma for word in first.words] == ["owl", "do", "not", "swim"]
    assert second.text == "Mice hid"
    assert second.words == (
        Word("Mice", "mouse", "NOUN", "NNS", 1, "nsubj"),
        Word("hid", "hid", "VERB", "VBD", -1, "root"),
    )


@pytest.mark.parametrize(
    "text", ["\ufeff" + SAMPLE, SAMPLE.replace("\n", "\r\n"), SAMPLE.replace("\t", "  "), f"\n\n{SAMPLE}\n \n# end\n"]
)
def test_files_as_people_save_them(text):
    assert list(read(text.splitlines(keepends=True))) == list(read(SAMPLE.splitlines()))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\t4\taux\t_\t_", "", "a.conllu:4: a CoNLL-U word has 10 columns"),
        ("\t4\taux", "\t_\taux", 'a.conllu:4: the head of "do"'),
        ("\t4\taux", "\t9\taux", "a.conllu:1: .* do not form a tree"),
        ("\t4\taux", "\t2\taux", "do not form a tree"),
        ("\t4\taux", "\t0\taux", "do not form a tree"),
        ("\n\n", "\n", "a.conllu:8: word 5 is numbered"),
    ],
)
def test_faults_name_their_line(old, new, message):
    with pytest.raises(InputError, match=message):
        list(read(SAMPLE.replace(old, new).splitlines(), "a.conllu"))
