import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from naturalli.index import nearest, records, vectors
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


def test_the_inverted_file_finds_most_neighbours_in_a_tenth_of_the_vectors(monkeypatch):
    monkeypatch.setattr(nearest, "EXACT_ROWS", 500)
    monkeypatch.setattr(nearest, "SCANNED", 400)
    draw = np.random.default_rng(0)
    points = vectors.unit(draw.normal(size=(80, 384))[draw.integers(80, size=4300)] + draw.normal(size=(4300, 384)))
    codes, kept = vectors.quantise(points), np.arange(4000) % 2 == 0
    large, small = nearest.vector_arrays(codes[:4000]), nearest.vector_arrays(codes[4000:])
    exact = np.argsort(-(points[::43] @ points.T), axis=1)[:, :10]
    found = nearest.Neighbours([(0, large), (4000, small)]).nearest(points[::43], 10)
    assert np.mean([np.isin(best, hits.ids).mean() for best, hits in zip(exact, found, strict=True)]) > 0.9

    trimmed = nearest.vector_arrays(codes[:4000][kept], nearest.clusters_of(large, kept))
    found = nearest.Neighbours([(0, trimmed)]).nearest(points[:4000:40], 1)
    assert [hits.ids[0] for hits in found] == list(range(0, 2000, 20))
