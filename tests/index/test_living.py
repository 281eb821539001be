"""Adding, removing and replacing, in both stores."""

import pytest

from naturalli import index
from naturalli.errors import InputError, StoreError
from naturalli.index.base import Query
from naturalli.index.vectors import embed
from naturalli.search.keys import sentence_keys


def cited(location):
    opened = index.open_index(location)
    return sorted((s.text, s.source.rpartition("/")[2]) for s in opened.sentences(range(len(opened))))


def test_a_duplicate_outlives_the_document_that_had_it_first(location, write, lexicon):
    first = write("a.txt", "Owls hunt mice.", "Bees make honey.", "Bees make honey.")
    second, third = write("b.txt", "Cats purr.", "Bees make honey."), write("c.txt", "Bees make honey.")
    summary = index.build([first, second], location)
    assert (summary.sentences, summary.read, summary.duplicates, summary.files) == (3, 5, 2, 2)
    assert index.add(third, location).duplicates == 1
    assert index.remove(first, location).removed == [first]
    assert cited(location) == [("Bees make honey.", "b.txt:2"), ("Cats purr.", "b.txt:1")]
    assert index.info(location).documents == {second: 2, third: 0}

    opened = index.open_index(location)
    (heir,) = opened.sentences(opened.search([Query(["honey"])], 5)[0].ids)
    assert heir.id in opened.postings(sentence_keys(heir.tree, lexicon))[1]
    assert opened.nearest(embed([heir.text]), 1)[0].ids.tolist() == [heir.id]
    assert opened.frequencies(["owl", "bee"]).tolist() == [0, 1]


def test_adding_a_changed_document_replaces_it(location, write):
    index.build([write("a.txt", "Storage is 5 GB."), write("b.txt", "Cats purr.")], location, vectors=False)
    index.add(write("a.txt", "Storage is 9 GB."), location)
    assert cited(location) == [("Cats purr.", "b.txt:1"), ("Storage is 9 GB.", "a.txt:1")]
    with pytest.raises(StoreError, match="no sentence vectors"):
        index.open_index(location).vectors([0])


def test_a_reader_keeps_its_index_while_it_is_replaced(location, write, keeps_old_generation):
    index.build(write("a.txt", "Owls hunt mice."), location, vectors=False)
    reader = index.open_index(location)
    index.build(write("b.txt", "Cats purr."), location, vectors=False)
    if keeps_old_generation:
        assert reader.texts(reader.search([Query(["owl"])], 1)[0].ids) == ["Owls hunt mice."]
    else:  # a single Solr server says so, and never mixes the two
        for read in (
            lambda: reader.texts([0]),
            lambda: reader.search([Query(["cat"])], 1),
            lambda: reader.frequencies("a"),
        ):
            with pytest.raises(StoreError, match="was replaced"):
                read()
    assert cited(location) == [("Cats purr.", "b.txt:1")]


def test_a_failed_change_changes_nothing(location, write, tmp_path):
    good = write("a.txt", "Owls hunt mice.")
    index.build(good, location, vectors=False)
    with pytest.raises(InputError, match=r"empty.txt: has no sentences"):
        index.build(write("empty.txt", ""), location, vectors=False)
    with pytest.raises(InputError, match="missing.txt: no such file"):
        index.add([write("b.txt", "Cats purr."), tmp_path / "missing.txt"], location)
    with pytest.raises(InputError, match="b.txt: the index has no such document"):
        index.remove([good, tmp_path / "b.txt"], location)
    assert cited(location) == [("Owls hunt mice.", "a.txt:1")]


def test_opening_nothing_is_an_error(location):
    with pytest.raises(StoreError, match="there is no index here"):
        index.open_index(location)
