"""Office files, which are zip archives of XML."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from naturalli.errors import InputError, LimitError, NaturalLIError
from naturalli.formats.text import MAX_FILE, check_expansion


@contextmanager
def office_file(data: bytes, file: str, kind: str) -> Iterator[io.BytesIO]:
    """The archive, once its unpacked size is within the limits. A library's failure on it becomes an ``InputError``."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            sizes = {member.filename: member.file_size for member in archive.infolist()}
        check_expansion(len(data), sum(sizes.values()), file)
        if sum(size for name, size in sizes.items() if name.endswith(".xml")) > MAX_FILE:
            raise LimitError(f"holds over {MAX_FILE // 10**6} MB of XML", "Split it into smaller files.", file=file)
        yield io.BytesIO(data)
    except NaturalLIError:
        raise
    except Exception as error:  # these libraries let zip, XML and look-up errors of many types through
        cause = f"cannot be read as {kind} ({error})"
        raise InputError(cause, f"Save it again as {kind}, with no password.", file=file) from error
