import subprocess
import sys

import faiss
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from naturalli.index import approximate, nearest, records, vectors
from naturalli.index.analysis import terms
from naturalli.index.records import Record
from naturalli.syntax.tree import Tree, Word

short = st.text(max_size=6) | st.sampled_from(["cats", "Flies", "\ud800", "x" * 300])
words = st.builds(
    Word,
    short,
    short | st.sampled_from(["cat", "fly", "be"]),
    st.sampled_from(["NOUN", "X", "_"]),
    st.sampled_from(["NN", "``", "Nf"]),
    st.integers(-1, 300),
    st.sampled_from(["root", "xcomp", "obl:tmod"]),
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(words, max_size=6), st.sampled_from(["", " ", "  "]), short, st.lists(short, max_size=2), st.booleans())
def test_any_record_survives_packing(words, gap, noise, context, annotated):
    tree = Tree(noise + gap.join(word.form for word in words), tuple(words))
    record = Record(tree, noise, tuple(context), noise or None, annotated)
    assert records.unpack(records.pack(record)) == record
    assert records.text_of(records.pack(record)) == tree.text


def test_a_parsed_word_takes_five_bytes(parser):
    (tree,) = parser.parse(["Butterflies are making small homes, and birds watched them."])
    assert len(records.pack(Record(tree))) <= len(tree.text) + 5 * len(tree.words) + 32


def test_terms():
    assert terms("The Earth’s oceans don't FREEZE at 1.5 degrees.") == ["earth", "ocean", "freez", "1.5", "degre"]
    assert terms("Café, 1,000 cafes") == ["cafe", "1000", "cafe"]
    assert terms("It cannot be what it is!") == []


def test_a_vector_does_not_depend_on_its_batch():
    alone, (_, together, _) = vectors.embed(["Cats purr."]), vectors.embed(["Ice melts.", "Cats purr.", "sun " * 900])
    assert (alone[0] == together).all()
    assert np.linalg.norm(together) == pytest.approx(1)


def test_a_cached_model_never_loads_the_hub_client():
    vectors.download()
    code = "import sys; from naturalli.index.vectors import embed; embed(['a']); exit('huggingface_hub' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.fixture
def points(monkeypatch):
    """Vectors in 80 clumps. Over 500 make a large segment, of which a query reads about a tenth."""
    monkeypatch.setattr(nearest, "EXACT_ROWS", 500)
    monkeypatch.setattr(approximate, "PROBED", 12)
    draw = np.random.default_rng(0)
    return vectors.unit(draw.normal(size=(80, 384))[draw.integers(80, size=4300)] + draw.normal(size=(4300, 384)))


def table(points):
    return nearest.table_of(nearest.vector_arrays(vectors.quantise(points)))


def test_a_large_segment_and_a_small_one_give_most_neighbours_whatever_the_batch(points):
    tables, queries = [(0, table(points[:4000])), (4000, table(points[4000:]))], points[::43]
    assert [type(own) for _, own in tables] == [approximate.Approximate, nearest.Exact]
    found, exact = nearest.nearest(tables, queries, 10), np.argsort(-(queries @ points.T), axis=1)[:, :10]
    assert np.mean([np.isin(best, hits.ids).mean() for best, hits in zip(exact, found, strict=True)]) > 0.9
    for query, hits in zip(queries, found, strict=True):
        assert hits.scores == pytest.approx(points[hits.ids] @ query, abs=0.02)
        assert nearest.nearest(tables, query[None], 10)[0].ids.tolist() == hits.ids.tolist()
    assert nearest.nearest(tables, queries[:1], 4300)[0].ids.min() >= 0
    assert len(nearest.nearest(tables, queries[:1], 0)[0].ids) == 0


def test_a_large_segment_keeps_its_vectors_through_a_removal_and_a_merge(points):
    arrays, kept = nearest.vector_arrays(vectors.quantise(points)), np.arange(4300) % 2 == 0
    codes = nearest.table_of(arrays).codes(np.arange(4300))
    assert np.einsum("ij,ij->i", vectors.unit(codes), points).min() > 0.99
    trimmed = nearest.table_of(nearest.trimmed(arrays, kept))
    assert [hits.ids[0] for hits in trimmed.nearest(points[::40], 1)] == list(range(0, 2150, 20))
    assert (trimmed.codes(np.arange(2150)) == codes[kept]).all()
    assert (nearest.trimmed(arrays, np.arange(4300) < 9)["codes"] == codes[:9]).all()
    assert (nearest.table_of(nearest.vector_arrays(codes)).codes(np.arange(4300)) == codes).mean() > 0.999


def test_a_vector_index_is_the_same_bytes_whatever_the_threads(points):
    files, usual = [], faiss.omp_get_max_threads()
    for threads in (3, 1, usual):
        faiss.omp_set_num_threads(threads)
        files.append(nearest.vector_arrays(vectors.quantise(points))["faiss"].tobytes())
        assert faiss.omp_get_max_threads() == threads
    assert len(set(files)) == 1


def test_a_small_index_never_loads_faiss(zoo_folder):
    search = "i = naturalli.index.open_index(sys.argv[1]); i.nearest(i.vectors([0]), 3)"
    code = f"import sys, naturalli.index; {search}; exit('faiss' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, zoo_folder], check=False).returncode == 0
