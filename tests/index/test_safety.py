"""Kills, full disks, rival writers and damaged files, with real processes."""

import dataclasses
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from naturalli import index
from naturalli.errors import InputError, StoreError
from naturalli.index import nearest, vectors
from naturalli.index.base import Query
from naturalli.index.manifest import HEAD, Manifest

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")

HANGING_WRITER = """
import sys, time
from naturalli import index
from naturalli.index import units

def progress(task, done, total):
    if done > 60:
        print("writing", flush=True)
        time.sleep(600)

units.UNIT_CHARACTERS = 400
index.build(sys.argv[1], sys.argv[2], vectors=False, workers=2, progress=progress)
"""


@pytest.fixture
def old(write, tmp_path):
    index.build(write("old.txt", "Owls hunt mice."), tmp_path / "index", vectors=False)
    return tmp_path / "index"


def texts(folder):
    index.info(folder)
    opened = index.open_index(folder)
    return opened.texts(range(len(opened)))


@posix
def test_a_killed_writer_leaves_the_old_index_no_lock_and_no_workers(old, write, statements, small_units, tmp_path):
    import psutil

    corpus = write("new.txt", *statements(200))
    with subprocess.Popen([sys.executable, "-c", HANGING_WRITER, corpus, old], stdout=subprocess.PIPE) as rival:
        try:
            assert rival.stdout.readline() == b"writing\n"
            workers = psutil.Process(rival.pid).children()
            assert any("LokyProcess" in " ".join(process.cmdline()) for process in workers)
            assert texts(old) == ["Owls hunt mice."]
            with pytest.raises(StoreError, match="another process is writing"):
                index.add(corpus, old)
        finally:
            rival.kill()
    assert texts(old) == ["Owls hunt mice."]
    assert index.build(corpus, old, vectors=False, workers=1).resumed >= 3
    index.build(corpus, tmp_path / "unbroken", vectors=False, workers=1)
    assert sorted(os.listdir(old)) == sorted(os.listdir(tmp_path / "unbroken"))

    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    for _ in range(3000):
        if not any(map(alive, workers)):
            break
        time.sleep(0.1)
    assert not any(map(alive, workers))


def test_at_every_step_of_a_write_the_folder_is_a_whole_index(old, write, tmp_path, monkeypatch):
    """A copy taken just before each rename and deletion is what a kill at that moment would leave."""
    copies = []

    def copying_first(action):
        def act(*args, **kwargs):
            copies.append(shutil.copytree(old, tmp_path / f"copy{len(copies)}"))
            return action(*args, **kwargs)

        return act

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", copying_first(Path.replace))
        patch.setattr(Path, "unlink", copying_first(Path.unlink))
        index.add(write("new.txt", "Cats purr."), old)
    states = [texts(copy) for copy in copies]
    assert states == sorted(states, key=len)
    assert {tuple(state) for state in states} == {("Owls hunt mice.",), ("Owls hunt mice.", "Cats purr.")}


@posix
@pytest.mark.parametrize("room", [100, 12_000], ids=["during a unit", "during the merge"])
def test_a_full_disk_leaves_the_old_index(old, write, statements, small_units, room):
    import resource

    corpus, before = write("new.txt", *statements(250)), set(os.listdir(old))
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with pytest.raises(StoreError, match="cannot be written.*Free some space"):
            index.build(corpus, old, vectors=False, workers=1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert texts(old) == ["Owls hunt mice."]
    assert set(os.listdir(old)) - before == {"naturalli-work"}
    assert bool(index.build(corpus, old, vectors=False, workers=1).resumed) == (room > 100)
    assert texts(old) == statements(250)


def test_only_an_index_or_an_empty_folder_is_overwritten(write, tmp_path):
    corpus = write("thesis/draft.txt", "Cats purr.")
    for out in (tmp_path / "thesis", corpus):
        with pytest.raises(StoreError, match="is not an index"):
            index.build(corpus, out, vectors=False)
    assert os.listdir(tmp_path / "thesis") == ["draft.txt"]
    assert Path(corpus).read_text() == "Cats purr.\n"
    with pytest.raises(InputError):
        index.build(write("empty.txt", ""), tmp_path / "never", vectors=False)
    assert not (tmp_path / "never").exists()


def test_a_rebuild_keeps_a_users_files_in_the_folder(old, write):
    notes = write("index/README.txt", "Cats purr.")
    index.build(notes, old, vectors=False)
    assert Path(notes).exists()


def test_a_newer_format_is_neither_read_nor_replaced(old, write):
    (old / HEAD).write_text(json.dumps({"format": 99}))
    before = sorted(os.listdir(old))
    for attempt in (lambda: index.open_index(old), lambda: index.build(write("a.txt", "Cats purr."), old)):
        with pytest.raises(StoreError, match="format 99.*Upgrade"):
            attempt()
    assert sorted(os.listdir(old)) == before


@pytest.mark.parametrize("damage", ["flipped", "cut", "deleted"])
@pytest.mark.parametrize("kind", ["records", "keys", "terms", "vectors"])
def test_a_damaged_file_is_named(zoo_folder, tmp_path, kind, damage):
    folder = Path(shutil.copytree(zoo_folder, tmp_path / "i"))
    path = folder / Manifest.read(folder).segments[1].files[kind].name
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.unlink() if damage == "deleted" else path.write_bytes(data if damage == "flipped" else data[:-8])
    use = {
        "records": lambda opened: opened.texts(range(len(opened))),
        "keys": lambda opened: opened.holds(np.array([1], np.uint64)),
        "terms": lambda opened: opened.search([Query(["cat"])], 1),
        "vectors": lambda opened: opened.vectors([0]),
    }[kind]
    with pytest.raises(StoreError, match=path.name):
        use(index.open_index(folder))


@pytest.mark.parametrize(
    "edit", [lambda text: text[:50], lambda text: text.replace('"sentences": 1', '"sentences": 0')]
)
def test_a_damaged_manifest_is_named_and_can_be_rebuilt(old, write, edit):
    (old / HEAD).write_text(edit((old / HEAD).read_text()))
    with pytest.raises(StoreError, match=f"{HEAD}: the manifest is damaged"):
        index.open_index(old)
    index.build(write("a.txt", "Cats purr."), old, vectors=False)
    assert texts(old) == ["Cats purr."]


@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_bytes(file.read_bytes()[:-9])])
def test_a_damaged_list_of_segments_is_named_and_can_be_rebuilt(old, tmp_path, damage):
    (file,) = old.glob("*.manifest")
    damage(file)
    with pytest.raises(StoreError, match=file.name):
        index.open_index(old).texts([0])
    index.build(tmp_path / "old.txt", old, vectors=False)
    assert texts(old) == ["Owls hunt mice."]


def test_opening_touches_no_segment(zoo_folder, tmp_path):
    ignored = shutil.ignore_patterns("*.records", "*.keys", "*.terms", "*.vectors")
    assert len(index.open_index(shutil.copytree(zoo_folder, tmp_path / "i", ignore=ignored))) == 301


def test_readers_that_have_read_nothing_yet_keep_their_states_and_only_those(old, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = index.open_index("index")
    monkeypatch.chdir(old)
    index.refresh(old)  # commits the same manifest again
    index.build(write("a.txt", "Cats purr."), old, vectors=False)
    second = index.open_index(old)
    for text in ("Dogs bark.", "Bees hum."):
        index.build(write("a.txt", text), old, vectors=False)
    assert len(list(old.glob("*.records"))) == 3
    assert first.texts([0]) == ["Owls hunt mice."]
    del second
    index.refresh(old)
    assert len(list(old.glob("*.records"))) == len(list(old.glob("*.manifest"))) == 1
    assert first.search([Query(["owl"])], 1)[0].ids.tolist() == [0]


@pytest.mark.parametrize("writable", [True, False])
def test_a_large_index_of_the_first_format_gets_its_vector_index_if_it_can(tmp_path, monkeypatch, writable):
    """The folder ``format-1-cells`` was written by the first release, with cells from 30 vectors up."""
    folder = shutil.copytree(Path(__file__).with_name("format-1-cells"), tmp_path / "i")
    index.refresh(folder, reparse=False)  # for its keys; it is too small to need more
    old = Manifest.read(folder)
    (folder / HEAD).write_text(dataclasses.replace(old, format=1).dumps())
    monkeypatch.setattr(nearest, "EXACT_ROWS", 30)
    monkeypatch.setattr(os, "access", lambda *_, **__: writable)
    opened = index.open_index(folder)
    assert (opened.manifest.format, "faiss" in opened.segments[0]["vectors"]) == (1 + writable, writable)
    wanted = vectors.embed(opened.texts(range(40)))
    assert [hits.ids[0] for hits in opened.nearest(wanted, 1)] == list(range(40))
    assert np.einsum("ij,ij->i", opened.vectors(range(40)), wanted).min() > 0.98


def test_an_index_of_the_first_format_still_opens(tmp_path):
    """The folder ``format-1`` was written by the first release. Never rebuild it."""
    opened = index.open_index(shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "i"))
    (hunt,) = opened.sentences(opened.search([Query(["hunt"])], 5)[0].ids)
    assert (hunt.text, hunt.original, hunt.source) == ("Owls hunt mice.", "They hunt mice.", "birds.md:3")
    assert hunt.context == ("Birds",)
    assert hunt.tree.words[2] == ("mice", "mouse", "NOUN", "NNS", 1, "obj")
    assert opened.nearest(opened.vectors([hunt.id]), 1)[0].ids.tolist() == [hunt.id]
