"""Progress of long jobs, as a parameter: the library prints nothing, and the CLI passes a bar."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with the task's name, the units done so far, and their total where it is known."""


def silent(task: str, done: int, total: int | None) -> None:
    """Report nothing."""
