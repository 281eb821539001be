"""The operator tables: shipped as written, and well formed."""

from collections import Counter
from fractions import Fraction

import pytest

from lexicon import build, lists
from naturalli.errors import ModelError
from naturalli.lexicon import load

ANY = None
IMPLIED = {"yes", "no", "-"}
FRAMES = {"to", "that", "ing", "object-to", "object-bare", "object-from-ing"}
COLUMNS = {
    "complement_verbs": (ANY, FRAMES, IMPLIED, IMPLIED, {"up", "down", "none"}),
    "downward_predicates": (ANY, {"n", "v", "a"}),
    "intensional_verbs": (ANY,),
    "adjectives": (ANY, {"privative", "modal", "relative", "exclusive"}),
    "adverbs": (ANY, {"nonveridical", "negative", "intensifier", "vacuous"}),
    "scales": (ANY, ANY, ANY),
    "locations": (ANY, {"obj", "in", "at", "on", "within", "from"}),
    "units": (ANY, ANY, ANY),
}


def test_the_shipped_tables_are_the_sources():
    assert build.stale(build.operator_files()) == []


@pytest.mark.parametrize("name", COLUMNS)
def test_columns(name):
    for row in load().table(name):
        for cell, allowed in zip(row, COLUMNS[name], strict=True):
            assert cell and (allowed is ANY or cell in allowed), row
            assert cell == cell.lower() or name == "units", row  # Mb is not MB


def test_a_downward_complement_is_never_implied():
    assert not [row for row in load().table("complement_verbs") if (row[2], row[4]) in (("yes", "down"), ("no", "up"))]


def test_there_are_as_many_location_operators_as_in_the_paper():
    assert len({lemma for lemma, _ in load().table("locations")}) >= 81


def test_units_are_exact_and_unambiguous():
    rows = [(spelling, Fraction(row[2])) for row in load().table("units") for spelling in row[0].split("|")]
    assert max(Counter(spelling for spelling, _ in rows).values()) == 1
    factor = dict(rows)
    for large, times, small in [("lb", 16, "oz"), ("mile", 5280, "ft"), ("gallon", 8, "pint"), ("sq mi", 640, "acre")]:
        assert factor[large] == times * factor[small]
    assert factor["mph"] == factor["mile"] / factor["hour"]


def test_no_word_has_its_senses_listed_twice():
    assert max(Counter(row[:2] for row in lists.rows("senses.tsv", 4)).values()) == 1


def test_a_missing_table_names_the_mend():
    with pytest.raises(ModelError, match="--operators"):
        load().table("nothing")
