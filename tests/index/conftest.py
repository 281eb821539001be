"""Set NATURALLI_TEST_SOLR to a Solr's base URL (``make test-solr`` does) to run the store tests against it too."""

import itertools
import os
import random
import uuid
from contextlib import contextmanager

import pytest

from naturalli import index
from naturalli.cache import cache_dir
from naturalli.index import units

SOLR = os.environ.get("NATURALLI_TEST_SOLR")

SUBJECTS = ["cats", "dogs", "owls", "frogs", "bees", "whales", "goats", "mice", "ants", "bears", "ducks", "foxes"]
VERBS = ["eat", "chase", "avoid", "find", "carry", "watch", "need"]
KINDS = ["small", "green", "fresh", "wild", "tiny", "wet"]
OBJECTS = ["seeds", "insects", "leaves", "fish", "berries", "worms", "roots", "eggs", "fish and small fish"]


def _statements(count, seed=0):
    phrases = list(itertools.product(SUBJECTS, VERBS, KINDS, OBJECTS))
    return [" ".join(words).capitalize() + "." for words in random.Random(seed).sample(phrases, count)]


def _is_cloud(url):
    from naturalli.index.solr import client, servers

    return isinstance(servers.connect(client.Client(url)), servers.Cloud)


@contextmanager
def _location(kind, folder):
    if kind == "embedded":
        yield str(folder / "index")
        return
    if not SOLR:
        pytest.skip("NATURALLI_TEST_SOLR is not set")
    from naturalli.index.solr import client, servers

    url = f"{SOLR}/test_{uuid.uuid4().hex[:8]}"
    yield url
    server = servers.connect(client.Client(url))
    if _is_cloud(url):
        server.client.admin("admin/collections", action="DELETEALIAS", name=server.client.name)
    elif server.client.name in server._names():
        server._delete(server.client.name)
    server.sweep([])


@pytest.fixture(scope="session")
def statements():
    """Makes so many distinct sentences."""
    return _statements


@pytest.fixture
def write(tmp_path):
    """Writes lines to a file under the test's folder."""

    def write(name, *lines):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return str(path)

    return write


@pytest.fixture(params=["embedded", "solr"])
def location(request, tmp_path):
    with _location(request.param, tmp_path) as location:
        yield location


@pytest.fixture
def solr_url(tmp_path):
    """A free name in a SolrCloud."""
    with _location("solr", tmp_path) as location:
        if not _is_cloud(location):
            pytest.skip("needs SolrCloud")
        yield location


@pytest.fixture
def keeps_old_generation(location):
    return not location.startswith("http") or _is_cloud(location)


@pytest.fixture
def small_units(monkeypatch):
    monkeypatch.setattr(units, "UNIT_CHARACTERS", 400)


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """An empty cache that still has the models."""
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "models").symlink_to(cache_dir("models"))
    monkeypatch.setenv("NATURALLI_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def zoo_folder(tmp_path_factory):
    """An embedded index of 300 sentences and one note, in several segments."""
    folder = tmp_path_factory.mktemp("zoo")
    (folder / "zoo.txt").write_text("\n".join(_statements(300)), encoding="utf-8")
    (folder / "plans.md").write_text("# Free plan\n\nStorage is 5 GB.\n", encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(units, "UNIT_CHARACTERS", 1000)
        patch.setattr("naturalli.index.writer.SEGMENT_ROWS", 120)
        index.build([folder / "zoo.txt", folder / "plans.md"], folder / "index", workers=1)
    return folder / "index"


@pytest.fixture(scope="session", params=["embedded", "solr", "memory"])
def zoo(request, zoo_folder, lexicon):
    """The same sentences, under the same ids, in each kind of store."""
    embedded = index.open_index(zoo_folder)
    assert len(embedded.segments) > 2
    if request.param == "solr":
        with _location("solr", None) as url:
            index.build(zoo_folder, url)
            yield index.open_index(url)
    elif request.param == "memory":
        yield index.MemoryIndex(embedded.sentences(range(len(embedded))), lexicon)
    else:
        yield embedded
