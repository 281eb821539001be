"""What the search says beside a label: conflicts, the step that blocked it, and the limit that it reached."""

import pytest

import naturalli
from naturalli import KnowledgeBase, Settings
from naturalli.search.prover import FEW

FACTS = """
Every dax is a fep.
Every fep is a blick.
No blick eats moss.
Tiko is a dax.
If the river floods, the road closes.
The river floods.
Ada is taller than Ben.
Ben is taller than Cleo.
The museum sells maps.
The museum does not sell maps.
No cats bark.
The nurse prescribed zorbex.
Some sailors are poets.
Every poet drinks tea.
If the kettle boils, the lamp glows.
The lamp does not glow.
The box weighs 3 kg.
The bag weighs 500 g.
"""


@pytest.fixture(scope="module", params=[0, 2 * FEW], ids=["read whole", "looked up"])
def notes(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("notes")
    padding = [f"Locker {number} holds a coat." for number in range(request.param)]
    (folder / "notes.txt").write_text("\n\n".join(FACTS.splitlines() + padding))
    return KnowledgeBase.build(folder / "notes.txt", folder / "index", vectors=False, workers=1)


@pytest.mark.parametrize(
    ("claim", "verdict", "cited"),
    [
        ("No dax eats moss.", "proved", 3),
        ("Tiko eats moss.", "refuted", 4),
        ("The road closes.", "proved", 2),
        ("Ada is taller than Cleo.", "proved", 2),
        ("Cleo is taller than Ada.", "refuted", 2),
        ("Some sailors drink tea.", "proved", 2),
        ("The kettle boils.", "refuted", 2),
        ("The box is heavier than the bag.", "proved", 2),
    ],
)
def test_a_proof_joins_sentences_of_a_knowledge_base_and_cites_each(notes, claim, verdict, cited):
    result = notes.prove(claim)
    assert (result.verdict, len({premise.source for premise in result.proof.premises})) == (verdict, cited)
    assert naturalli.check(result, index=notes)[0].confirmed


def test_only_a_search_among_many_sentences_stops_at_its_limit_of_lemmas(notes, monkeypatch):
    monkeypatch.setattr("naturalli.search.prover.MOST_LEMMAS", 1)
    result, many = notes.prove("No dax eats moss."), len(notes) > FEW
    assert (result.proof is None, "stopped at its limit of 1 lemmas" in result.reason) == (many, many)


def test_a_knowledge_base_that_proves_a_claim_and_its_denial_shows_both(notes):
    result = notes.prove("The museum sells maps.")
    assert (result.label, result.verdict) == ("neutral", "unsupported") and "both" in result.reason
    assert [(proof.label, proof.premises[0].text) for proof in result.conflict] == [
        ("entailment", "The museum sells maps."),
        ("contradiction", "The museum does not sell maps."),
    ]
    assert [check.confirmed for check in naturalli.check(result, index=notes)] == [True, True]


def test_a_users_lexicon_serves_an_index_that_was_built_without_it(notes, tmp_path):
    (tmp_path / "drugs.tsv").write_text("zorbex ⊑ NSAID\n", encoding="utf-8")
    claim = "The nurse prescribed a drug."
    result = KnowledgeBase.open(notes.name, lexicon=tmp_path / "drugs.tsv").prove(claim)
    assert (result.label, notes.prove(claim).label) == ("entailment", "neutral")
    assert naturalli.check(result, lexicon=tmp_path / "drugs.tsv")[0].valid and not naturalli.check(result)[0].valid


def test_a_users_link_obeys_polarity(tmp_path):
    (tmp_path / "drugs.tsv").write_text("zorbex ⊑ NSAID\n", encoding="utf-8")
    pair = ("Ann took no NSAID.", "Ann took no zorbex.")
    results = naturalli.entail_batch([pair, pair[::-1]], lexicon=tmp_path / "drugs.tsv")
    assert [result.label for result in results] == ["entailment", "neutral"]


@pytest.mark.parametrize(
    ("premise", "hypothesis", "words"),
    [
        ("No cats bark.", "No animals bark.", ['"cats" to "animals"', 'under "no"']),
        ("Every dog barks.", "Every animal barks.", ['"dog" to "animal"', 'under "every"']),
        ("The boy almost fell.", "The boy fell.", ["dropping", "almost"]),
        ("A dog barked.", "A brown dog barked.", ["adding", "brown"]),
    ],
)
def test_neutral_names_the_nearest_premise_and_the_blocked_step(premise, hypothesis, words):
    result = naturalli.entail(["Rain fell on the town.", premise], hypothesis)
    assert result.label == "neutral" and [part for part in (premise, *words) if part not in result.reason] == []


@pytest.mark.parametrize(
    ("limit", "named"),
    [({"max_states": 1}, "max_states"), ({"max_cost": 0.1}, "cost"), ({"max_depth": 1}, "max_depth")],
)
def test_a_limit_that_was_reached_is_named(limit, named):
    problem = ("Tiko is a dax. Every dax is a fep. Every fep is a blick. Every blick hums.", "Tiko hums.")
    assert naturalli.entail(*problem).label == "entailment"
    result = naturalli.entail(*problem, settings=Settings(**limit))
    assert result.label == "neutral" and named in result.reason


def test_an_examples_file_runs_with_its_settings(tmp_path):
    problems = [
        "# Up\nAll cats have tails\nTRUE: Some cats have tails",
        "No cats bark\nFALSE: Some cats bark",
        "Tiko is a dax\nEvery dax hums\nTRUE: Tiko hums",
        "%defaultCosts = true\nSome cats purr\nUNK: All cats purr",
        "Some cats purr\nTRUE: All cats purr",
    ]
    (tmp_path / "cats.examples").write_text("\n\n".join(problems))
    (score,) = naturalli.evaluate(tmp_path / "cats.examples")
    assert [problem.correct for problem in score.problems] == [True, True, True, True, False]


def test_a_hypothesis_without_words_is_an_error():
    with pytest.raises(naturalli.InputError, match="no words"):
        naturalli.entail("...", "...")


def test_a_hypothesis_of_several_sentences_is_named_as_the_cause():
    assert "several sentences" in naturalli.entail("Tom left. Ann sang.", "Tom left. Ann sang.").reason
