"""A file's records, worked on a chunk at a time, and on all cores when there are enough of them."""

import logging
import pickle
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from functools import cache
from typing import Any

from naturalli.api.batches import in_file
from naturalli.cli.messages import progress
from naturalli.errors import InputError, NaturalLIError
from naturalli.render.blocks import Data

CHUNK = 100
"""Records that are worked on at once."""
SECONDS_PER_WORKER = 3.0
"""The work left for each process that makes it worth starting, since each loads the models again."""

Call = Callable[[list[Any]], Iterable[Any]]
"""A batch form of the API, which can be pickled."""
Done = list[Data | InputError]


def streamed(
    call: Call, records: Iterable[Any], file: str, workers: int | None = None, size: int | None = None
) -> Iterator[Data | InputError]:
    """Each record's result as plain data, in order. Errors get the file's name."""
    chunks = list(_chunks(records, size or CHUNK))
    done, total = 0, sum(map(len, chunks))
    for results in _worked(call, chunks, workers):
        yield from (in_file(result, file) if isinstance(result, InputError) else result for result in results)
        sys.stdout.flush()
        done += len(results)
        progress("Records done", done, total)


def _chunks(records: Iterable[Any], size: int) -> Iterator[list[Any]]:
    """A claim stays with the one before it if its pronouns may refer to that one."""
    chunk: list[Any] = []
    for record in records:
        if len(chunk) >= size and not getattr(record, "continues", False):
            yield chunk
            chunk = []
        chunk.append(record)
    if chunk:
        yield chunk


def _worked(call: Call, chunks: Sequence[list[Any]], workers: int | None) -> Iterator[Done]:
    """The first chunk loads the models. Each later one tells how long the rest would take here."""
    for number, chunk in enumerate(chunks, 1):
        start = time.process_time()
        results = _run(call, chunk)
        worth = int((time.process_time() - start) * (len(chunks) - number) / SECONDS_PER_WORKER)
        yield results
        if number > 1 and worth > 1:
            from naturalli.index.pool import default_workers

            if (processes := min(workers or default_workers(), worth)) > 1:
                yield from _shared(call, chunks[number:], processes - 1)
                return


def _shared(call: Call, chunks: Sequence[list[Any]], helpers: int) -> Iterator[Done]:
    """Keep the helpers busy, and work here on the chunks that they have no room for."""
    from naturalli.index.pool import local_executor

    executor, packed = local_executor(helpers), pickle.dumps(call)
    waiting: deque[Future[Done]] = deque()
    try:
        for number, chunk in enumerate(chunks):
            if sum(not future.done() for future in waiting) < min(2 * helpers, len(chunks) - number - 1):
                waiting.append(executor.submit(_run_packed, packed, chunk))
            else:
                waiting.append(Future())
                waiting[-1].set_result(_run(call, chunk))
            while waiting and waiting[0].done():
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    except BrokenExecutor:
        raise NaturalLIError("a worker process died, perhaps for lack of memory", "Give fewer --workers.") from None
    finally:
        executor.shutdown(kill_workers=True)


def _run(call: Call, chunk: list[Any]) -> Done:
    return [result if isinstance(result, InputError) else result.to_dict() for result in call(chunk)]


def _run_packed(packed: bytes, chunk: list[Any]) -> Done:
    from naturalli.index.pool import keep_models

    results = _run(_unpacked(packed), chunk)
    keep_models()
    return results


@cache
def _unpacked(packed: bytes) -> Call:
    """The call, which keeps its models from one chunk to the next. The first process has shown their notices."""
    logging.getLogger("naturalli").setLevel(logging.ERROR)
    return pickle.loads(packed)
