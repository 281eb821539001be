import hashlib
import io
import tarfile
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from naturalli.errors import ModelError
from naturalli.syntax import load_parser
from naturalli.syntax.models import MODELS, Model, locate


def tar_zst(name):
    """A Zstandard frame of one uncompressed block, which holds a tar file of one file."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        archive.addfile(tarfile.TarInfo(name))
    data = buffer.getvalue()
    return b"\x28\xb5\x2f\xfd\x00\x38" + (len(data) << 3 | 1).to_bytes(3, "little") + data


@pytest.fixture
def channel(tmp_path, monkeypatch):
    """A local conda channel with one tiny model."""
    monkeypatch.setenv("NATURALLI_CACHE", str(tmp_path / "cache"))
    package = tmp_path / "channel/noarch/spacy-model-en_tiny-1.0-b0.conda"
    package.parent.mkdir(parents=True)
    with zipfile.ZipFile(package, "w") as archive:
        archive.writestr("info-tiny.tar.zst", tar_zst("info/index.json"))
        archive.writestr("pkg-tiny.tar.zst", tar_zst("site-packages/en_tiny/en_tiny-1.0/config.cfg"))
    model = Model("en_tiny", "1.0", "b0", hashlib.sha256(package.read_bytes()).hexdigest(), 1)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}/channel", model, package
        server.shutdown()


def test_a_model_is_announced_and_downloaded_once(channel, caplog):
    url, model, package = channel
    folder = locate(model, url)
    assert (folder / "config.cfg").is_file()
    package.unlink()
    assert locate(model, url) == folder
    assert caplog.text.count("Downloading the parser model en_tiny-1.0 (1 MB)") == 1
    assert list(folder.parent.iterdir()) == [folder]


@pytest.mark.parametrize("change", [{"sha256": "00" * 32}, {"build": "absent"}])
def test_a_failed_download_leaves_nothing(channel, tmp_path, change):
    url, model, _ = channel
    with pytest.raises(ModelError, match="could not be downloaded"):
        locate(model._replace(**change), url)
    assert list((tmp_path / "cache/models").iterdir()) == []


def test_an_installed_copy_is_preferred(channel, tmp_path, monkeypatch):
    url, model, _ = channel
    (folder := tmp_path / "site/en_tiny/en_tiny-1.0").mkdir(parents=True)
    folder.with_name("__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert locate(model, url) == folder


def test_a_folder_can_be_named(parser):
    named = load_parser(locate(MODELS["spacy"]))
    assert named.name == parser.name.replace("+tuned", "")
    assert named.parse(["Owls hunt."]) == parser.parse(["Owls hunt."])


def test_bad_names_and_folders(tmp_path):
    with pytest.raises(ModelError, match="Choose spacy, trf or stanza"):
        load_parser("spacey")
    (tmp_path / "config.cfg").touch()
    with pytest.raises(ModelError, match="not a whole English spaCy model"):
        load_parser(tmp_path)
