"""The errors that NaturalLI raises. Each is one line: the file, the place, the cause and the mend."""

from os import PathLike


class NaturalLIError(Exception):
    """A foreseeable failure, fit to show to a user without a traceback."""

    def __init__(
        self, cause: str, mend: str = "", *, file: str | PathLike[str] | None = None, place: int | str | None = None
    ) -> None:
        self.cause, self.mend, self.file, self.place = cause, mend, file, place
        where = ":".join(str(part) for part in (file, place) if part is not None)
        message = " ".join(f"{cause.rstrip('.')}. {mend}".splitlines()).strip()
        super().__init__(f"{where}: {message}" if where else message)

    def __reduce__(self) -> tuple[object, ...]:
        """Cross a process boundary without formatting the message twice."""
        return type(self), (self.cause, self.mend), {**self.__dict__, "args": self.args}


class InputError(NaturalLIError):
    """A file, record or argument that cannot be read or is ambiguous."""


class LimitError(InputError):
    """Input past a stated limit of size or nesting."""


class StoreError(NaturalLIError):
    """An index that is missing, damaged, locked, of a newer format or out of reach."""


class ModelError(NaturalLIError):
    """A model or an optional package that is missing or cannot be loaded."""


def missing_extra(extra: str, purpose: str) -> ModelError:
    """The error for a feature whose optional packages are not installed."""
    return ModelError(f"{purpose} needs the {extra} extra", f'In a clone of NaturalLI, run: pip install ".[{extra}]"')
