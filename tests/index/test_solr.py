"""What can go wrong between the client and Solr. Servers that misbehave are played by a local mock."""

import base64
import json
import logging
import socket
import threading
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from naturalli import index
from naturalli.errors import InputError, StoreError
from naturalli.index.base import Query
from naturalli.index.locations import shown
from naturalli.index.solr.client import Client
from naturalli.index.vectors import embed

PASSWORD = "hunter" + "2"


@pytest.fixture
def mock():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.seen = self.headers["Authorization"]
            status, body = server.reply
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def fails_quietly(port, message, caplog, query=""):
    url = f"http://ann:{PASSWORD}@127.0.0.1:{port}/solr/kb{query}"
    with caplog.at_level(logging.DEBUG), pytest.raises(StoreError, match=message) as caught:
        index.open_index(url)
    assert str(caught.value).startswith(f"http://127.0.0.1:{port}/solr/kb: ")
    assert PASSWORD not in caplog.text + "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((200, json.dumps({"responseHeader": {"partialResults": True}, "response": {"docs": []}})), "partial answer"),
        ((200, '{"responseHeader": {}, "response": {"docs": ['), "cut short"),
        ((200, "<html>Welcome</html>"), "is not Solr's"),
        ((503, json.dumps({"error": {"msg": "no servers hosting shard: shard2"}})), "no servers hosting shard"),
        ((401, ""), "refused access"),
    ],
)
def test_bad_replies_are_errors_without_credentials(mock, caplog, reply, message):
    mock.reply = reply
    fails_quietly(mock.server_port, message, caplog)
    assert mock.seen == "Basic " + base64.b64encode(f"ann:{PASSWORD}".encode()).decode()


def test_a_server_that_is_down_or_slow(caplog):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        fails_quietly(silent.getsockname()[1], "cannot reach Solr", caplog)
        silent.listen()
        fails_quietly(silent.getsockname()[1], "did not answer within 1 s", caplog, "?timeout=1")


@pytest.mark.parametrize("secret", ["pw", "p@ss", "a/b", "a#b?c", "a:b%2F"])
def test_credentials_are_never_shown(secret):
    url = f"https://ann:{secret}@solr.example/solr/kb/?shards=4"
    assert shown(url) == Client(url).url == "https://solr.example/solr/kb"


@pytest.mark.parametrize("rest", ["", "/solr", "/solr/a b", "/solr/kb?shard=2", "/solr/kb?shards=0", ":port/solr/kb"])
def test_a_url_must_name_a_collection(rest):
    with pytest.raises(InputError, match="not the URL of a Solr collection"):
        Client(f"http://solr.example{rest}")


@pytest.mark.parametrize("start", ["", "htp://", "http:/"])
def test_a_mistyped_url_is_neither_echoed_nor_made_a_folder(start, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    url, notes = f"{start}ann:{PASSWORD}@solr.example:8983/solr/kb", write("a.txt", "Cats purr.")
    for attempt in (lambda: index.knowledge_base(url), lambda: index.build(notes, url), lambda: index.build(url, "i")):
        with pytest.raises(InputError, match="URL") as caught:
            attempt()
        assert PASSWORD not in str(caught.value)
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def calls(opened, size):
    keys = np.random.default_rng(0).integers(0, 2**64, 500 * size, np.uint64)
    return [
        lambda: opened.holds(keys),
        lambda: opened.postings(keys),
        lambda: opened.sentences(range(size)),
        lambda: opened.vectors(range(size)),
        lambda: opened.search([Query(["cat", "fish"])] * size, 3),
        lambda: opened.nearest(embed(["cat"] * size), 3),
        lambda: opened.frequencies([f"t{n}" for n in range(size)]),
        lambda: opened.cooccurrences([([f"t{n}"], ["cat"]) for n in range(size)]),
    ]


def test_a_batch_is_one_request_and_a_lost_shard_an_error(zoo_folder, solr_url):
    index.upload(zoo_folder, solr_url)
    opened, unused, requests = index.open_index(solr_url), index.open_index(solr_url), []
    opened._client._session.hooks["response"].append(lambda response, **_: requests.append(response.url) and None)
    for call in calls(opened, 40):
        call()
    assert len(requests) == len(calls(opened, 40))

    client = Client(solr_url)
    status = client.admin("admin/collections", action="CLUSTERSTATUS", collection=opened.collection)
    shards = status["cluster"]["collections"][opened.collection]["shards"]
    assert len(shards) == 2
    (replica,) = shards["shard2"]["replicas"].values()
    client.admin("admin/cores", action="UNLOAD", core=replica["core"])
    for call in [*calls(unused, 2), lambda: index.open_index(solr_url)]:
        with pytest.raises(StoreError):
            call()
    index.upload(zoo_folder, solr_url)
    assert len(index.open_index(solr_url).texts(range(301))) == 301


def test_someone_elses_collection_is_not_overwritten(zoo_folder, solr_url):
    client = Client(solr_url)
    client.admin("admin/collections", None, "json", action="CREATE", name=client.name, numShards=1)
    try:
        client.add(client.name, [{"id": "theirs"}])
        client.commit(client.name)
        with pytest.raises(StoreError, match="is not an index"):
            index.upload(zoo_folder, solr_url)
        assert client.select(client.name, "id:theirs")["response"]["numFound"] == 1
    finally:
        client.admin("admin/collections", None, "json", action="DELETE", name=client.name)
