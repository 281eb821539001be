"""Batches in which a bad record costs only its own result."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from typing import Any, TypeVar

from naturalli.errors import InputError, ModelError, StoreError
from naturalli.formats.text import Source, name_of

Record = TypeVar("Record")
Result = TypeVar("Result")
Batch = Source | Iterable[Any]
"""A file, or records as its JSON would give them."""
OnError = Callable[[InputError], object]


def records(
    batch: Batch, read: Callable[[Source], Iterable[Record | InputError]], convert: Callable[[Any, int], Record]
) -> Iterator[Record | InputError]:
    """The records of a file, or the items converted. ``convert`` also gets the item's position, from 1."""
    if isinstance(batch, str | PathLike):
        yield from read(batch)
        return
    for number, item in enumerate(batch, 1):
        try:
            yield item if isinstance(item, InputError) else convert(item, number)
        except InputError as error:
            yield error


def results(
    work: Callable[[Sequence[Record]], Sequence[Result | InputError]],
    items: Iterable[Record | InputError],
    prepare: Callable[[Sequence[Record]], object] = len,
) -> list[Result | InputError]:
    """A result for each item, in order. An error stays in its place, and a record that ``work`` refuses becomes one.

    ``prepare`` loads what the whole batch needs, so that a failure there is raised, not blamed on each record.
    """
    items = list(items)
    good = [item for item in items if not isinstance(item, InputError)]
    with collecting_rarely():
        if good:
            prepare(good)
        done = iter(_isolating(work, good))
    return [item if isinstance(item, InputError) else placed(next(done), item) for item in items]


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """The garbage collector would otherwise spend a sixth of the time walking the models and the results so far."""
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and max(usual[0], 200_000))
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def only(batch: Sequence[Result | InputError]) -> Result:
    """The result of a batch of one, or its error raised."""
    (result,) = batch
    if isinstance(result, InputError):
        raise result
    return result


def fail(error: InputError) -> None:
    """The default ``on_error``: a score or a review would mislead if records were left out unnoticed."""
    raise error


def sound(items: Iterable[Record | InputError], batch: Batch, on_error: OnError) -> list[Record]:
    """The items that are not errors. The others go to ``on_error``, with the batch's file where it is one."""
    kept = []
    for item in items:
        if isinstance(item, InputError):
            on_error(in_file(item, batch) if isinstance(batch, str | PathLike) else item)
        else:
            kept.append(item)
    return kept


def in_file(error: InputError, source: Source) -> InputError:
    """The error with the name of the file that its record came from."""
    if error.file:
        return error
    line = int(str(error.place).removeprefix("line ")) if error.place else None
    return type(error)(error.cause, error.mend, file=name_of(source), place=line)


def _isolating(
    work: Callable[[Sequence[Record]], Sequence[Result | InputError]], batch: Sequence[Record]
) -> Sequence[Result | InputError]:
    """Halve a batch that is refused until the fault is alone, so that the rest still runs in batches."""
    try:
        return work(batch) if batch else []
    except (ModelError, StoreError, OSError, ImportError, MemoryError):
        raise  # no fault of a record
    except Exception as error:
        if len(batch) == 1:
            return [error if isinstance(error, InputError) else _defect(error)]
    middle = len(batch) // 2
    return [*_isolating(work, batch[:middle]), *_isolating(work, batch[middle:])]


def _defect(error: Exception) -> InputError:
    """A fault of ours on one record, which must not cost the others their results."""
    failure = InputError(f"NaturalLI failed on this input ({error!r})", "That is a bug: please report it.")
    failure.__cause__ = error
    return failure


def placed(result: Result | InputError, record: object) -> Result | InputError:
    """The result, or the error with the line of its record."""
    line = getattr(record, "line", None)
    if not isinstance(result, InputError) or line is None:
        return result
    where = ":".join(str(part) for part in (result.file, result.place) if part is not None)
    return type(result)(f"{where}: {result.cause}" if where else result.cause, result.mend, place=f"line {line}")
