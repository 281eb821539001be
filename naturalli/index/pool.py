"""Runs work units in order: in this process, in a local pool, or on a Dask cluster."""

import gc
import os
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

import xxhash
from threadpoolctl import threadpool_limits

from naturalli.errors import InputError, StoreError, missing_extra
from naturalli.index.units import Unit, digest

MAX_DEFAULT_WORKERS = 16
CONNECT_PATIENCE = 10.0
CLUSTER_PATIENCE = 120.0
"""Seconds that a cluster may be without a worker."""

_RESUME = "Run the same command again: it resumes where it stopped."
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"], "1")
_NO_RESTARTS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}  # loky would take the pages of a mapped index for a leak


def default_workers() -> int:
    """One for each core that this process may use, up to a cap."""
    import loky

    return min(loky.cpu_count(), MAX_DEFAULT_WORKERS)


def local_executor(workers: int) -> Any:
    """Processes of one thread each, which end with this one.

    Unlike multiprocessing's, loky's workers neither run the caller's script again nor inherit a writer's lock.
    """
    import loky

    env = _ONE_THREAD | _NO_RESTARTS
    return loky.ProcessPoolExecutor(workers, initializer=_follow, initargs=(os.getpid(),), env=env)


class Pool(ExitStack):
    """Each result is also saved in ``work``, where a later run finds it.

    This process has the parser loaded already, so it is one of the local workers. The others start when there is
    enough to do.
    """

    def __init__(self, work: Path, workers: int | None, scheduler: str | None) -> None:
        super().__init__()
        if workers is not None and workers < 1:
            raise InputError(f"the number of workers is {workers}", "Give 1 or more.")
        self._work, self._workers, self._scheduler = work, workers, scheduler
        self._executor: Any = None
        self.reused = 0

    def map(self, units: Iterable[Unit]) -> Iterator[bytes]:
        """The units' results, in order. Only a few are ever under way, so memory does not grow with their number."""
        units = iter(units)
        first = list(islice(units, 4))
        if self._executor is None and (self._scheduler or len(first) == 4):
            self._executor = self._connect(self._scheduler) if self._scheduler else self._start()
        waiting: deque[tuple[Path, Any]] = deque()
        for unit in chain(first, units):
            path = self._work / digest(unit)
            saved = _load(path)
            self.reused += saved is not None
            waiting.append((path, saved or self._assign(unit, path, sum(not _ready(job) for _, job in waiting))))
            while waiting and (_ready(waiting[0][1]) or len(waiting) > self._window()):
                yield self._finish(*waiting.popleft())
        while waiting:
            yield self._finish(*waiting.popleft())

    def saved(self, digest: str) -> bytes:
        """The result of a unit that ``map`` has run."""
        if (data := _load(self._work / digest)) is None:
            raise StoreError("a saved work unit is damaged", _RESUME, file=self._work / digest)
        return data

    def _window(self) -> int:
        return 4 * max(self._threads() if self._scheduler else self._workers or 0, 1)

    def _assign(self, unit: Unit, path: Path, unfinished: int) -> Any:
        """The unit's future, or, if each other local worker has a unit in hand and one to come, its result."""
        if self._executor is None:
            return _save(path, unit.run())
        if self._scheduler or unfinished < 2 * ((self._workers or 1) - 1):
            return self._submit(unit)
        with threadpool_limits(1):
            return _save(path, unit.run())

    def _submit(self, unit: Unit) -> Any:
        try:
            return self._executor.submit(_run, unit, **({"pure": False} if self._scheduler else {}))
        except BrokenExecutor:
            raise _worker_died() from None

    def _finish(self, path: Path, outcome: Any) -> bytes:
        if isinstance(outcome, bytes):
            return outcome
        try:
            data = self._await_cluster(outcome) if self._scheduler else outcome.result()
        except BrokenExecutor:
            raise _worker_died() from None
        return _save(path, data)

    def _start(self) -> Any:
        self._workers = self._workers or default_workers()
        if self._workers == 1:
            return None
        executor = local_executor(self._workers - 1)
        self.push(lambda kind, error, trace: executor.shutdown(kill_workers=error is not None))
        return executor

    def _connect(self, address: str) -> Any:
        try:
            from distributed import Client
        except ImportError:
            raise missing_extra("dask", "indexing on a cluster") from None
        try:
            return self.enter_context(Client(address, set_as_default=False, timeout=CONNECT_PATIENCE))
        except (OSError, ValueError):
            raise StoreError("no Dask scheduler answers here", "Check its address.", file=address) from None

    def _threads(self) -> int:
        try:
            return sum(self._executor.nthreads().values())
        except (OSError, AttributeError):  # a client that has lost its scheduler has none to ask
            raise StoreError("the Dask scheduler has gone", _RESUME, file=self._scheduler) from None

    def _await_cluster(self, future: Any) -> bytes:
        """Dask runs a dead worker's units again by itself, but would wait for ever for a cluster with no workers."""
        from distributed import KilledWorker

        last_seen = time.monotonic()
        while time.monotonic() - last_seen < CLUSTER_PATIENCE:
            try:
                return future.result(timeout=1)
            except TimeoutError:
                last_seen = time.monotonic() if self._threads() else last_seen
            except (KilledWorker, CancelledError, OSError) as error:
                cause = f"the cluster lost a work unit ({type(error).__name__})"
                raise StoreError(cause, _RESUME, file=self._scheduler) from error
        raise StoreError("the cluster has no workers", f"Start some. {_RESUME}", file=self._scheduler)


_running = threading.Lock()


def _run(unit: Unit) -> bytes:
    with _running:  # a Dask worker may have several threads, and they would share one parser
        data = unit.run()
    keep_models()
    return data


@cache
def keep_models() -> None:
    """Hide what a worker has loaded from the garbage collector, which loky may run after every task."""
    gc.collect()
    gc.freeze()


def _ready(outcome: Any) -> bool:
    return isinstance(outcome, bytes) or outcome.done()


def _worker_died() -> StoreError:
    return StoreError("a worker process died, perhaps for lack of memory", f"Use fewer workers. {_RESUME}")


def _follow(parent: int) -> None:
    """End this worker when its parent ends, however that happens. Ctrl-C is the parent's to handle."""
    import signal

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _save(path: Path, data: bytes) -> bytes:
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data + xxhash.xxh3_128_digest(data))
    return data


def _load(path: Path) -> bytes | None:
    """A saved result, unless it is absent or was cut short."""
    saved = path.read_bytes() if path.is_file() else b""
    return saved[:-16] if xxhash.xxh3_128_digest(saved[:-16]) == saved[-16:] else None
