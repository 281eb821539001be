import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from naturalli.formats.documents import read_corpus, sentences
from naturalli.formats.records import Passage, Skipped
from naturalli.syntax.sentences import split


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(save):
    """Reads a document as the indexer does: its sentences, their texts, and what was skipped."""

    def run(name, content=None):
        path = name if content is None else save(name, content)
        parts = read_corpus([path])
        items = [item for part in parts for item in (sentences(part, split) if isinstance(part, Passage) else [part])]
        kept = [item for item in items if isinstance(item, Passage)]
        skipped = [item for item in items if isinstance(item, Skipped)]
        return SimpleNamespace(kept=kept, texts=[item.text for item in kept], skipped=skipped)

    return run


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves a folder on loopback, in the hub's place. A file with a ``.cut`` beside it is sent only in part."""
    root, requests = tmp_path / "served", []
    root.mkdir()

    class Handler(SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            output.write(source.read(10 if (root / f"{self.path[1:]}.cut").exists() else -1))

        def log_message(self, *_):
            requests.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{httpd.server_port}"
        monkeypatch.setenv("HF_ENDPOINT", address)
        monkeypatch.setenv("NATURALLI_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield SimpleNamespace(root=root, address=address, requests=requests)
        httpd.shutdown()
