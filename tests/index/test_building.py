import dataclasses
import random
import shutil
from pathlib import Path

import numpy as np
import pytest

from naturalli import index
from naturalli.errors import InputError
from naturalli.index import cached, units, vectors, writer
from naturalli.index.base import Query
from naturalli.index.folder import commit
from naturalli.index.manifest import Manifest
from naturalli.search.keys import sentence_keys
from naturalli.search.prover import Prover


def everything(opened):
    return opened.sentences(range(len(opened)))


def age(folder, **versions):
    """Make an index look as if an earlier release had built it."""
    manifest = Manifest.read(folder)
    older = dataclasses.replace(manifest, recipe=dataclasses.replace(manifest.recipe, **versions))
    commit(folder, older)


def forbid(monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, lambda *_: pytest.fail(f"{name} was called"))


def test_headings_keep_equal_sentences_apart(write, tmp_path):
    notes = write(
        "plans.md", "# Free", "", "Backups are daily.", "", "# Pro", "", "Backups are daily.", "", "Is it fast?"
    )
    summary = index.build(notes, tmp_path / "i", vectors=False)
    assert [s.context for s in everything(index.open_index(tmp_path / "i"))] == [("Free",), ("Pro",)]
    assert summary.to_dict()["skipped"]["question"] == 1


def test_pronouns_are_resolved_within_a_document_only(write, tmp_path):
    files = [write("a.txt", "Owls are birds. They hunt at night. Bees are insects."), write("b.txt", "They hum.")]
    index.build(files, tmp_path / "i", vectors=False)
    found = everything(index.open_index(tmp_path / "i"))
    assert (found[1].text, found[1].original) == ("Owls hunt at night.", "They hunt at night.")
    assert (found[3].text, found[3].original) == ("They hum.", None)


def test_a_passage_longer_than_a_unit_loses_nothing(write, tmp_path, statements, small_units):
    index.build(write("a.txt", " ".join(statements(60))), tmp_path / "i", vectors=False, workers=1)
    assert index.open_index(tmp_path / "i").texts(range(60)) == statements(60)


def test_two_workers_share_the_work_and_write_the_same_index(write, tmp_path, statements, small_units, monkeypatch):
    corpus = write("a.txt", *statements(150))
    index.build(corpus, tmp_path / "one", workers=1)
    parsed_here, parse = [], units._parse
    monkeypatch.setattr(units, "_parse", lambda recipe, batch: parsed_here.extend(batch) or parse(recipe, batch))
    index.build(corpus, tmp_path / "two", workers=2)
    assert 0 < len(parsed_here) < 150
    assert Manifest.read(tmp_path / "two") == Manifest.read(tmp_path / "one")


def test_forty_modifiers_neither_swell_the_index_nor_lose_proofs(write, tmp_path, statements, parser, lexicon):
    adjectives = """big old red tall calm wild soft dark warm wet bold shy slow fast loud neat odd pale rich sad tame
        thin ugly vast weak wise
        young busy cold damp dull fair fat fine firm flat free glad grey hard""".split()  # noqa: SIM905
    index.build(write("a.txt", *statements(50)), tmp_path / "i", vectors=False)
    before = index.info(tmp_path / "i").bytes
    index.add(write("b.txt", f"A man fed a {', '.join(adjectives)} dog."), tmp_path / "i")
    assert index.info(tmp_path / "i").bytes - before < 8000
    claims = parser.parse(["A man fed a dog.", "A man fed a hard dog.", "A man fed a calm, grey dog."])
    assert [o.label for o in Prover(lexicon).prove(claims, index.open_index(tmp_path / "i"))] == ["entailment"] * 3


def test_any_history_of_changes_equals_a_fresh_build(write, tmp_path, statements, monkeypatch, lexicon):
    monkeypatch.setattr(writer, "SEGMENT_ROWS", 20)
    draw, pool, living = random.Random(1), statements(40), tmp_path / "living"
    held = {write("0.txt", *pool[:8]): pool[:8]}
    index.build(list(held), living, vectors=False)
    for _ in range(25):
        if len(held) > 1 and draw.random() < 0.4:
            path = draw.choice(sorted(held))
            del held[path]
            index.remove(path, living)
        else:
            lines = draw.choices(pool, k=8)
            path = write(f"{draw.randrange(7)}.txt", *lines)
            held[path] = lines
            index.add(path, living)
        opened = index.open_index(living)
        found = everything(opened)
        assert sorted(s.text for s in found) == sorted(set().union(*held.values()))
        for sentence in found:
            path, _, line = sentence.source.rpartition(":")
            assert held[path][int(line) - 1] == sentence.text
            keys = sentence_keys(sentence.tree, lexicon)
            assert (opened.postings(keys)[1] == sentence.id).sum() == len(keys)
    index.build(list(held), tmp_path / "fresh", vectors=False)
    ours, theirs = (
        i.search([Query(["fish", "cat", "eat"])], 40)[0] for i in (opened, index.open_index(tmp_path / "fresh"))
    )
    assert ours.scores == pytest.approx(theirs.scores)


def test_many_small_additions_leave_few_segments(write, tmp_path, statements):
    index.build(write("first.txt", "Cats purr."), tmp_path / "i", vectors=False)
    for number, line in enumerate(statements(31)):
        index.add(write(f"{number}.txt", line), tmp_path / "i")
    assert index.info(tmp_path / "i").segments <= 5


def test_remove_takes_a_folder_a_deleted_file_and_the_last_document(write, tmp_path, monkeypatch):
    files = [write(name, f"Cats eat {name[-5]} fish.") for name in ("notes/a.txt", "notes/b.txt", "notes2/c.txt")]
    index.build(files, tmp_path / "i")
    shutil.rmtree(tmp_path / "notes")
    monkeypatch.chdir(tmp_path)
    assert index.remove("notes", "i").removed == files[:2]
    assert index.remove("notes2/c.txt", "i").sentences == 0
    emptied = index.open_index("i")
    assert (
        len(emptied.search([Query(["cat"])], 1)[0].ids) == len(emptied.nearest(vectors.embed(["cat"]), 1)[0].ids) == 0
    )
    assert not emptied.holds(np.array([1], np.uint64)).any()
    assert index.add(files[2], "i").sentences == 1


def test_a_project_that_moved_still_replaces_its_documents(write, tmp_path, monkeypatch):
    write("before/a.txt", "Storage is 5 GB.")
    monkeypatch.chdir(tmp_path / "before")
    index.build("a.txt", "i", vectors=False)
    monkeypatch.chdir((tmp_path / "before").rename(tmp_path / "after"))
    write("after/a.txt", "Storage is 9 GB.")
    assert index.add("a.txt", "i").removed == ["a.txt"]
    assert [s.text for s in everything(index.open_index("i"))] == ["Storage is 9 GB."]


def test_an_index_among_its_documents_is_not_one_of_them(write, tmp_path):
    write("a.txt", "Cats purr.")
    for _ in range(2):
        summary = index.build(tmp_path, tmp_path / "i", vectors=False)
        assert (summary.files, summary.skipped_files) == (1, [])


@pytest.mark.parametrize("version", ["keys", "lexicon", "analysis"])
def test_opening_derives_stale_tables_without_parsing_or_embedding(zoo_folder, tmp_path, monkeypatch, version, parser):
    folder = Path(shutil.copytree(zoo_folder, tmp_path / "i"))
    age(folder, **{version: "older"})
    assert index.info(folder).stale == (("terms",) if version == "analysis" else ("keys",))
    forbid(monkeypatch, parser, "parse")
    forbid(monkeypatch, vectors, "embed")
    assert index.open_index(folder).manifest == Manifest.read(zoo_folder)


def test_refreshing_notices_keys_that_changed_without_their_version(zoo_folder, tmp_path, monkeypatch):
    folder = Path(shutil.copytree(zoo_folder, tmp_path / "i"))
    assert index.refresh(folder).regenerated == ()
    monkeypatch.setattr(units, "sentence_keys", lambda *args: np.append(sentence_keys(*args), np.uint64(7)))
    assert index.refresh(folder).regenerated == ("keys",)
    assert len(index.open_index(folder).postings(np.array([7], np.uint64))[1]) == 301


def test_a_new_parser_keeps_the_vectors_and_given_trees(write, tmp_path, monkeypatch, parser):
    given = ["1\tDogs\tdog\tVERB\tVB\t_\t0\troot\t_\t_", "2\tbark\tbark\tNOUN\tNN\t_\t1\tobj\t_\t_"]
    index.build([write("a.txt", "Cats purr."), write("b.conllu", *given)], tmp_path / "i")
    before, parsed, parse = Manifest.read(tmp_path / "i"), [], parser.parse
    age(tmp_path / "i", parser_version="older")
    forbid(monkeypatch, vectors, "embed")
    monkeypatch.setattr(parser, "parse", lambda texts: parsed.extend(texts) or parse(texts))
    assert index.knowledge_base(tmp_path / "i").manifest == before
    assert parsed == ["Cats purr."]


def test_notes_are_indexed_again_only_where_they_change(write, tmp_path, own_cache, monkeypatch):
    def texts():
        return sorted(s.text for s in everything(index.knowledge_base(tmp_path / "notes")))

    write("notes/a.txt", "Storage is 5 GB.")
    write("notes/b.txt", "Cats purr.")
    gone = write("notes/c.txt", "Owls hoot.")
    assert texts() == ["Cats purr.", "Owls hoot.", "Storage is 5 GB."]
    parsed, parse = [], units._parse
    monkeypatch.setattr(units, "_parse", lambda recipe, batch: parsed.extend(batch) or parse(recipe, batch))
    assert len(texts()) == 3
    write("notes/a.txt", "Storage is 9 GB.")
    Path(gone).unlink()
    (tmp_path / "notes" / "broken.txt").write_bytes(b"\xff\xfe\xfa")
    assert texts() == ["Cats purr.", "Storage is 9 GB."]
    assert parsed == ["Storage is 9 GB."]
    assert sorted(path.name for path in (tmp_path / "notes").iterdir()) == ["a.txt", "b.txt", "broken.txt"]
    next(own_cache.glob("indexes/*/*.keys")).write_bytes(b"")
    assert texts() == ["Cats purr.", "Storage is 9 GB."]


def test_missing_or_empty_notes_are_errors(write, tmp_path, own_cache):
    with pytest.raises(InputError, match="no such file or folder"):
        index.knowledge_base(tmp_path / "typo")
    with pytest.raises(InputError, match="has no sentences"):
        index.knowledge_base(write("empty.txt", ""))


def test_the_guide_ships_and_is_marked_model_written(write, own_cache, monkeypatch):
    assert sum(len(path.read_text("utf-8").splitlines()) for path in cached.GUIDE.glob("*.txt")) >= 8000
    monkeypatch.setattr(cached, "GUIDE", Path(write("guide/cats.txt", "Cats purr.")).parent)
    guide = index.knowledge_base(None)
    assert [(s.source, s.model_written) for s in everything(guide)] == [("guide/cats.txt:1", True)]
    assert "study guide" in guide.name
