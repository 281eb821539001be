"""What goes to standard error: errors, notices and progress. Also the exit codes."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from naturalli.render.blocks import printable

FAILED = 1
GATE_CLOSED = 3
"""A result fell short of ``--fail-unless``."""

_QUIET_SECONDS = 0.5
LOG_SECONDS = 10.0


def tell(message: str) -> None:
    """One line on standard error, after what standard output already holds."""
    progress.clear()
    sys.stdout.flush()
    print(printable(message), file=sys.stderr, flush=True)


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


@contextmanager
def log_to_stderr() -> Iterator[None]:
    """Show the library's notices, such as a download's, while a command runs."""
    logger, handler = logging.getLogger("naturalli"), _Handler(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield
    finally:
        progress.clear()
        logger.removeHandler(handler)


class _Progress:
    """A bar on a terminal, and elsewhere a line now and then. Short jobs show nothing, even within a long one."""

    def __init__(self) -> None:
        self._bars: Any = None
        self._drawn = ""
        self._since: dict[str, float] = {}

    def __call__(self, task: str, done: int, total: int | None) -> None:
        if not done:  # a task of this name may have run before, and had no total to reach
            self._since.pop(task, None)
        waited = time.monotonic() - self._since.setdefault(task, time.monotonic())
        if done == total:
            del self._since[task]
            if task == self._drawn:
                self.clear()
        elif sys.stderr.isatty() and waited > _QUIET_SECONDS:
            if task != self._drawn:
                self.clear()
                self._bars, self._drawn = _started_bar(task), task
            self._bars.update(self._bars.task_ids[0], completed=done, total=total)
        elif waited > LOG_SECONDS:
            self._since[task] = time.monotonic()
            tell(f"{task}: {done:,}" + (f" of {total:,}" if total else ""))

    def clear(self) -> None:
        """Take the bar off the screen, until there is more progress."""
        if self._bars:
            self._bars.stop()
            self._bars, self._drawn = None, ""


def _started_bar(task: str) -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    bars = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bars.add_task(printable(task), total=None)
    bars.start()
    return bars


progress = _Progress()
