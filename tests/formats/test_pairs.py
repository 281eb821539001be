import pytest

from naturalli.errors import InputError
from naturalli.formats.pairs import is_two_way, read_pairs

THREE, TWO = ("entailment", "contradiction", "neutral"), ("entailment", "non-entailment", "non-entailment")
P, H = "Cats nap.", "Pets nap."


def lines(template, labels, head="", foot=""):
    return head + "".join(template.replace("LABEL", label) + "\n" for label in labels.split()) + foot


RTE = f'<pair id="1" entailment="LABEL"><t>{P}</t><h>{H}</h></pair>'
SETS = {
    "ours.jsonl": (lines(f'{{"premises": ["{P}"], "hypothesis": "{H}", "label": "LABEL"}}', " ".join(TWO)), TWO),
    "snli.jsonl": (lines(f'{{"sentence1": "{P}", "sentence2": "{H}", "gold_label": "LABEL"}}', " ".join(THREE)), THREE),
    "scitail.jsonl": (
        lines(f'{{"premise": "{P}", "hypothesis": "{H}", "label": "LABEL"}}', "entails neutral neutral"),
        TWO,
    ),
    "scitail.tsv": (lines(f"{P}\t{H}\tLABEL", "entails neutral neutral"), TWO),
    "SICK.txt": (
        lines(f"4\t{P}\t{H}\tLABEL", " ".join(THREE).upper(), "pair_ID\tsentence_A\tsentence_B\tentailment_judgment\n"),
        THREE,
    ),
    "MED.tsv": (
        lines(f"crowd:up\t{P}\t{H}\tLABEL", "entailment neutral neutral", "genre\tsentence1\tsentence2\tgold_label\n"),
        TWO,
    ),
    "sheet.csv": (lines(f"{H};{P};LABEL", "Yes No Unknown", "My tests;;\n\nHypothesis;Premise;Label\n"), THREE),
    "rte2way.xml": (lines(RTE, "YES NO NO", "<corpus>", "</corpus>"), TWO),
    "rte3way.xml": (lines(RTE, "YES NO UNKNOWN", "<corpus>", "</corpus>"), THREE),
    "fracas.xml": (
        lines(
            f'<problem fracas_answer="LABEL"><p>\n{P}</p><q>Do they?</q><h>{H}</h></problem>',
            "yes no undef unknown",
            '<?xml version="1.0"?>\n<!DOCTYPE set SYSTEM "set.dtd">\n<set>',
            "</set>",
        ),
        THREE,
    ),
    "case.examples": (lines(f"# note\n{P}\nLABEL: {H}\n", "TRUE FALSE UNK"), THREE),
    "perfcase_rte3dev.examples": (lines(f"{P}\nLABEL: {H}\n", "TRUE FALSE FALSE"), TWO),
}


@pytest.mark.parametrize("name", SETS)
def test_each_set_as_published(save, name):
    content, labels = SETS[name]
    pairs = list(read_pairs(save(name, content)))
    assert [(pair.premises, pair.hypothesis, pair.label) for pair in pairs] == [((P,), H, label) for label in labels]
    assert is_two_way(pairs) == (labels == TWO)


def test_fracas_sections_become_tags(save):
    xml = '<set><comment class="section">1 QUANTIFIERS</comment><problem><p>A</p><p>B</p><h>C</h></problem></set>'
    assert next(read_pairs(save("f.xml", xml))).tags == ("1 quantifiers", "multi-premise")


def test_examples_settings_hold_for_what_follows(save):
    first, second = read_pairs(save("f.examples", "TRUE: Cats nap\n\n%strictCosts = true\nA b\nC d\nE f\n"))
    assert (first.premises, first.settings) == ((), ())
    assert (second.premises, second.label, second.line) == (("A b", "C d"), None, 4)
    assert second.settings == (("strictCosts", "true"),)


def test_bad_records_keep_their_place(save):
    record = '{"premise": "a", "hypothesis": "b", "label": %s}\n'
    items = list(read_pairs(save("f.jsonl", record % 1 + '{"hypothesis": "b"}\n' + record % '"-"')))
    assert "f.jsonl:1: unknown label" in str(items[0]) and 'f.jsonl:2: the record has no "premises"' in str(items[1])
    assert items[2].label is None


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        ("<a>\n<t>x & y</t></a>", "f.xml:2: broken XML"),
        ('<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', "entity"),
        ("<a>" * 100, "nested"),
        ("<a/>", "holds no entailment problems"),
    ],
)
def test_bad_xml(save, xml, message):
    with pytest.raises(InputError, match=message):
        read_pairs(save("f.xml", xml))
