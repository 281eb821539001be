"""Bytes to text: UTF-8 with or without a byte order mark, plain or gzipped, from a file or standard input."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import PurePath
from typing import Any, BinaryIO

from naturalli.errors import InputError, LimitError

Source = str | os.PathLike[str]
"""A file's path, or ``-`` for standard input."""

MAX_LINE = 32_000_000
"""Characters in a line."""
MAX_FILE = 256_000_000
"""Bytes in a file that has to be read whole. Files that are read line by line have no such limit."""
MAX_EXPANSION = 200
FREE_EXPANSION = 64_000_000
"""Past this many bytes, compressed data may expand ``MAX_EXPANSION`` times. Text expands three to ten times."""

_SAVE_AS_UTF8 = 'Save it as UTF-8 (in a spreadsheet, as "CSV UTF-8").'


def name_of(source: Source) -> str:
    """What messages call the source."""
    return "<stdin>" if source == "-" else os.fspath(source)


def suffix_of(source: Source) -> str:
    """The file's extension in lower case, ``.gz`` aside."""
    return PurePath(os.fspath(source).lower().removesuffix(".gz")).suffix


def check_expansion(packed: int, unpacked: int, file: str) -> None:
    """Refuse compressed data that expands as no real document does."""
    if unpacked > max(FREE_EXPANSION, packed * MAX_EXPANSION):
        raise LimitError(
            f"expands to more than {MAX_EXPANSION} times its size", "If it is sound, unpack it first.", file=file
        )


class _Counted(io.RawIOBase):
    """A stream that counts the bytes read from it, and reports the count to ``watch``."""

    def __init__(self, stream: Any, watch: Callable[[int], None] = lambda count: None) -> None:
        self.stream, self.watch, self.count = stream, watch, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self.stream.readinto1(buffer)
        self.count += size
        self.watch(self.count)
        return size


@contextmanager
def open_bytes(source: Source) -> Iterator[BinaryIO]:
    """The source's bytes, unzipped. A failure to read them becomes an ``InputError``."""
    file = name_of(source)
    try:
        with ExitStack() as stack:
            packed = _Counted(sys.stdin.buffer if source == "-" else stack.enter_context(open(source, "rb")))
            stream: Any = io.BufferedReader(packed, 1 << 16)
            if stream.peek(2).startswith(b"\x1f\x8b"):
                unpacked = _Counted(gzip.GzipFile(fileobj=stream), lambda n: check_expansion(packed.count, n, file))
                stream = io.BufferedReader(unpacked, 1 << 16)
            yield stream
    except FileNotFoundError:
        raise InputError("no such file", "Check the path.", file=file) from None
    except IsADirectoryError:
        raise InputError("is a folder", "Name a file in it.", file=file) from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short", "Copy or download it again.", file=file) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", "Check the path and its rights.", file=file) from None


def read_lines(source: Source) -> Iterator[str]:
    """The source's lines, one at a time, without their ends (LF, CRLF or CR)."""
    file, number = name_of(source), 0
    with open_bytes(source) as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8-sig")
        try:
            for number, line in enumerate(iter(partial(text.readline, MAX_LINE + 1), ""), 1):
                if "\0" in line:
                    raise InputError("is not UTF-8 text", _SAVE_AS_UTF8, file=file, place=number)
                line = line.removesuffix("\n")
                if len(line) > MAX_LINE:
                    raise LimitError(f"the line has over {MAX_LINE:,} characters", "Split it.", file=file, place=number)
                yield line.lstrip("\ufeff")  # files joined with cat keep their marks
        except UnicodeDecodeError as error:
            raise _not_utf8(error, file, number) from None


def read_bytes(source: Source) -> bytes:
    """The whole source, unzipped."""
    with open_bytes(source) as stream:
        data = stream.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        raise LimitError(f"is larger than {MAX_FILE // 10**6} MB", "Split it into smaller files.", file=name_of(source))
    return data


def decode(data: bytes, file: str) -> str:
    """UTF-8 bytes as text, with the line ends as they are."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_utf8(error, file, 0) from None
    if "\0" in text:
        raise InputError("is not UTF-8 text", _SAVE_AS_UTF8, file=file)
    return text


def read_text(source: Source) -> str:
    """The whole source as text, with the line ends as they are."""
    return decode(read_bytes(source), name_of(source))


def lines_of(text: str) -> list[str]:
    """The lines as an editor numbers them; ``str.splitlines`` also breaks at form feeds and the like."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _not_utf8(error: UnicodeDecodeError, file: str, lines_read: int) -> InputError:
    line = lines_read + error.object.count(b"\n", 0, error.start) + 1
    return InputError("is not UTF-8 text", _SAVE_AS_UTF8, file=file, place=line)
