"""Public files, downloaded once into the cache."""

import logging
import os
import tempfile
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from naturalli.errors import InputError
from naturalli.progress import Progress, silent

log = logging.getLogger(__name__)

_TIMEOUT = 60


def hub_address(dataset: str, path: str) -> str:
    """The address of a data set's file on the Hugging Face hub, or on the mirror that ``HF_ENDPOINT`` names."""
    endpoint = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
    return f"{endpoint.rstrip('/')}/datasets/{dataset}/resolve/main/{path}"


def fetch(address: str, target: Path, progress: Progress = silent) -> Path:
    """The target, downloaded unless it is there. It lands whole or not at all."""
    if target.is_file():
        return target
    log.warning("Downloading %s to %s. This happens once.", target.name, target.parent)
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch, urlopen(address, timeout=_TIMEOUT) as reply:
            partial, size = Path(scratch, target.name), reply.length
            with partial.open("wb") as file:
                while chunk := reply.read(1 << 20):
                    file.write(chunk)
                    progress(f"Downloading {target.name}", file.tell(), size)
            if reply.headers.get_content_type() == "text/html":
                raise HTTPException("the reply is a web page, such as a network's sign-in")
            if reply.length:
                raise HTTPException("the reply was cut short")
            partial.replace(target)
    except (OSError, HTTPException, ValueError) as error:
        mend = "Check the connection and run this again, or put a copy of the file at this path."
        raise InputError(f"cannot be downloaded ({error})", mend, file=target) from error
    return target


def parquet_rows(path: Path, *columns: str) -> Iterator[dict[str, Any]]:
    """These columns of each row of a Parquet file."""
    from arro3.io import read_parquet

    try:
        with path.open("rb") as file:
            file.seek(-4, os.SEEK_END)
            if file.read() != b"PAR1":  # arro3 would panic
                raise ValueError("it does not end as a Parquet file does")
        for batch in read_parquet(str(path)):
            values = [batch.column(name).to_pylist() for name in columns]
            yield from (dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True))
    except Exception as error:  # arro3 raises plain Exception
        raise InputError(f"is not the published data ({error})", "Delete it and run this again.", file=path) from error
