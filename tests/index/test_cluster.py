"""A real Dask cluster on loopback."""

import os
import signal
import socket

import distributed
import pytest

from naturalli import index
from naturalli.errors import StoreError
from naturalli.index import pool
from naturalli.index.manifest import Manifest

ON_LOOPBACK = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_the_index_is_the_same_when_a_worker_is_killed(write, tmp_path, statements, small_units, monkeypatch):
    monkeypatch.setattr(pool, "CONNECT_PATIENCE", 300)
    corpus = write("a.txt", *statements(400), *statements(20))
    index.build(corpus, tmp_path / "local", workers=1)
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **ON_LOOPBACK) as cluster:
        victims = [cluster.workers[0].pid]

        def progress(task, done, total):
            if done > 50 and victims:
                os.kill(victims.pop(), signal.SIGKILL)

        index.build(corpus, tmp_path / "remote", scheduler=cluster.scheduler_address, progress=progress)
    assert not victims
    assert Manifest.read(tmp_path / "remote") == Manifest.read(tmp_path / "local")


def test_a_cluster_without_workers_is_an_error(write, tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "CLUSTER_PATIENCE", 1)
    monkeypatch.setattr(pool, "CONNECT_PATIENCE", 300)
    with distributed.LocalCluster(n_workers=0, **ON_LOOPBACK) as cluster, pytest.raises(StoreError, match="no workers"):
        index.build(write("a.txt", "Cats purr."), tmp_path / "i", vectors=False, scheduler=cluster.scheduler_address)


def test_an_absent_scheduler_is_an_error(write, tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "CONNECT_PATIENCE", 0.3)
    with socket.socket() as deaf, pytest.raises(StoreError, match="no Dask scheduler"):
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        index.build(write("a.txt", "Cats purr."), tmp_path / "i", vectors=False, scheduler=address)
